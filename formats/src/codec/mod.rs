//! The pattern formats, on readers and writers, one module to each. `dispatch` picks among them, and none of them imports it.

mod apgcode;
mod detect;
mod dispatch;
mod found;
mod golly;
mod image;
mod life105;
mod life106;
mod losses;
mod macrocell;
mod mcell;
mod npy;
mod options;
mod picture;
mod rle;
mod size;
mod tags;

pub use dispatch::write;
pub(crate) use dispatch::{is_pattern, read, replace_rule, write_in_form};
pub use npy::{Boards, write_array};
pub use options::ReadOptions;
pub(crate) use picture::{ALIVE, DEAD};
pub(crate) use rle::{is_header, may_begin_runs, rule_in_header};
