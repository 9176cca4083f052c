//! The algorithms that advance cells. Each is a module with a [`Stepper`] and an [`Entry`], and knows of no other.

mod dense;
mod general_tiles;
mod hashlife;
pub(crate) mod sliced;
mod stepper;
mod tiles;
mod tiling;

pub(crate) use dense::DenseArray;
pub(crate) use stepper::{CELLS_PER_BLOCK, Entry, Setup, Stepper};

use crate::model::{Axes, Rule};
use crate::system::Algorithm;

/// An algorithm may have several entries, of which the first that can serve a world does. The last entry serves every
/// world that any does.
const ENTRIES: &[Entry] = &[
    dense::ENTRY,
    tiles::ENTRY,
    hashlife::ENTRY_FOR_BITS,
    hashlife::ENTRY_FOR_STATES,
    hashlife::ENTRY_FOR_STREAMS,
    general_tiles::ENTRY,
];

/// The entry of an algorithm, or of any, that serves a world, or else why there is none.
pub(crate) fn entry(algorithm: Option<Algorithm>, rule: &Rule, axes: Axes) -> Result<&'static Entry, &'static str> {
    let mut reason = "";
    for entry in ENTRIES.iter().filter(|entry| algorithm.is_none_or(|algorithm| algorithm == entry.algorithm)) {
        let Some(obstacle) = (entry.obstacle)(rule, axes) else { return Ok(entry) };
        reason = obstacle;
    }
    Err(reason)
}
