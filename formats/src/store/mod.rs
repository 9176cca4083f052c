//! Our own versioned files.

mod haul;
mod versioned;
mod workspace;

pub use haul::{existing_haul, existing_hauls, load_haul, load_hauls, read_haul, read_hauls, save_haul};
pub use workspace::Workspace;
pub(crate) use workspace::read_slot;
