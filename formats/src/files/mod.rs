//! Files on the disk: loading, saving without loss, locks, and our own versioned stores.

pub(crate) mod output;
pub(crate) mod read;
pub mod save;
pub mod sequence;
pub mod store;
mod word;
