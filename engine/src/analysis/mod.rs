//! What a pattern is, and what it becomes.

mod apgcode;

pub use apgcode::{Apgcode, ApgcodeError};
