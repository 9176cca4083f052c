//! The algorithms that advance cells. Each is a module with a [`Stepper`] and an [`Entry`], and knows of no other.

mod dense;
mod general_tiles;
mod hashlife;
mod stepper;
mod tiles;
mod tiling;

use std::fmt;

pub(crate) use stepper::{CELLS_PER_SQUARE, Entry, Setup, Stepper};

use crate::Rule;
use crate::topology::Axes;

/// A way to run a world.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Algorithm {
    /// Every cell of a board in every generation. It is the fastest on a busy board, and serves rules of two
    /// states and range 1.
    Dense,
    /// Small tiles that sleep while nothing changes. It is the fastest on chaos in the plane and on a quiet board, and
    /// serves every rule and surface.
    Tiles,
    /// Remembers the future of every square it has seen. It is the fastest on regular patterns and very long runs, and
    /// serves rules of range 1 on the plane.
    HashLife,
    /// HashLife that keeps opposite streams of spaceships apart. It is the fastest where such streams pass each other,
    /// as in a Demonoid, and serves rules of two states and range 1 on the plane.
    StreamLife,
}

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

impl Algorithm {
    pub(crate) const ALL: [Self; 4] = [Self::Dense, Self::Tiles, Self::HashLife, Self::StreamLife];
}

/// The entry of an algorithm, or of any, that serves a world, or else why there is none.
pub(crate) fn entry(algorithm: Option<Algorithm>, rule: &Rule, axes: Axes) -> Result<&'static Entry, &'static str> {
    let mut reason = "";
    for entry in ENTRIES.iter().filter(|entry| algorithm.is_none_or(|algorithm| algorithm == entry.algorithm)) {
        let Some(obstacle) = (entry.obstacle)(rule, axes) else { return Ok(entry) };
        reason = obstacle;
    }
    Err(reason)
}

impl fmt::Display for Algorithm {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Dense => "dense",
            Self::Tiles => "tiles",
            Self::HashLife => "hashlife",
            Self::StreamLife => "streamlife",
        })
    }
}
