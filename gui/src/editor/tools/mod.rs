//! What changes the cells: the pointer's tools, the ghost, the selection and the keys of the workbench.

pub(super) mod board;
mod clipboard;
pub(super) mod edits;
mod flood;
mod ghost;
pub(super) mod placing;
mod pointer;
pub(super) mod selection;
pub(super) mod slots;
mod solving;
mod symmetry;
mod tasks;
pub(super) mod workbench;

pub(super) use ghost::PasteMode;
pub(crate) use ghost::{Floating, Ghost};
pub(super) use pointer::Click;
pub use pointer::Pointer;
pub(crate) use pointer::{PointerTools, Tool};
pub(super) use symmetry::Symmetry;
pub(super) use tasks::{Delivery, Tasks};
