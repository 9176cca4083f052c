//! What changes the cells: the pointer's tools, the ghost, the selection and the keys of the workbench.

pub(super) mod board;
mod clipboard;
mod ghost;
mod pointer;
pub(super) mod selection;
pub(super) mod slots;
pub(super) mod workbench;

pub(super) use clipboard::Clipboard;
pub(crate) use ghost::{Floating, PasteMode};
pub use pointer::Pointer;
pub(crate) use pointer::{PointerTools, Tool};
