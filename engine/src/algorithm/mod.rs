//! The algorithms that advance cells. Each is a module with a [`Stepper`] and an [`Entry`], and knows of no other.

mod dense;
mod hashlife;
mod stepper;
pub(crate) mod tiles;

use std::fmt;

pub(crate) use stepper::{CELLS_PER_SQUARE, Entry, Setup, Stepper};

/// A way to run a world.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Algorithm {
    /// Every cell of a board in every generation. It is the fastest on a busy board.
    Dense,
    /// Small tiles that sleep while nothing changes. It is the fastest on chaos in the plane and on a quiet board, and
    /// serves tubes and strips. It cannot join edges with a shift or a twist.
    Tiles,
    /// Remembers the future of every square it has seen. It is the fastest on regular patterns and very long runs, and
    /// serves only the plane.
    HashLife,
}

pub(crate) const ENTRIES: &[Entry] = &[dense::ENTRY, tiles::ENTRY, hashlife::ENTRY];

pub(crate) fn entry(algorithm: Algorithm) -> &'static Entry {
    ENTRIES.iter().find(|entry| entry.algorithm == algorithm).expect("every algorithm has an entry")
}

impl fmt::Display for Algorithm {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(entry(*self).name)
    }
}
