//! What changes the cells: the pointer's tools, the ghost, the selection and the keys of the workbench.

pub(super) mod board;
mod clipboard;
mod ghost;
pub(super) mod placing;
mod pointer;
pub(super) mod selection;
pub(super) mod slots;
mod symmetry;
pub(super) mod workbench;

pub(super) use clipboard::{Clipboard, Delivery, Part};
pub(crate) use ghost::{Floating, Ghost, PasteMode};
pub use pointer::Pointer;
pub(crate) use pointer::{PointerTools, Tool};
pub(crate) use symmetry::Symmetry;
