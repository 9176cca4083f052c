//! Choices that change how fast a world runs, and never what comes of it.

use std::fmt;
use std::num::NonZeroUsize;

use crate::Simd;

/// A way to run a world.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Algorithm {
    /// Every cell of a board in every generation. It is the fastest on a busy board.
    Dense,
    /// Small tiles that sleep while nothing changes. It is the fastest on chaos in the plane, and on a quiet board.
    Tiles,
    /// Remembers the future of every square it has seen. It is the fastest on regular patterns and very long runs, and
    /// serves only the plane.
    HashLife,
}

impl fmt::Display for Algorithm {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Dense => "dense",
            Self::Tiles => "tiles",
            Self::HashLife => "hashlife",
        })
    }
}

/// How a [`Universe`](crate::Universe) goes about its work. Whatever is `None` gets the fast choice.
///
/// ```
/// let mut tuning = lifeboard_engine::Tuning::default();
/// tuning.memory = Some(512 << 20);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tuning {
    /// Forces one algorithm. By default the universe watches the run, and changes when another would do better.
    pub algorithm: Option<Algorithm>,
    /// Forces an instruction set.
    pub simd: Option<Simd>,
    /// The most threads to use. The default is one for each core.
    pub threads: Option<NonZeroUsize>,
    /// The bytes that the algorithm may take. By default HashLife takes up to half of the free memory before it collects
    /// garbage, and the others take what they need if it can be had. HashLife never takes over three quarters of it.
    pub memory: Option<u64>,
}
