//! Our own versioned files.

mod haul;
mod versioned;
mod workspace;

pub use haul::{existing_haul, load_haul, read_haul, save_haul};
pub use workspace::Workspace;
pub(crate) use workspace::read_slot;
