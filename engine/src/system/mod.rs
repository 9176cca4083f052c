//! What all work needs, whatever its subject: errors, tuning, cancelling, memory and threads. It knows nothing of Life.

mod choices;
mod control;
mod error;
pub(crate) mod events;
pub(crate) mod memory;
pub(crate) mod threads;
mod tuning;

pub use choices::{Algorithm, Simd};
pub use control::Control;
pub use error::Error;
pub use memory::ensure as ensure_memory;
pub use threads::map_in_order;
pub use tuning::Tuning;
