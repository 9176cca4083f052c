//! What can go wrong while building or running a world.

use crate::system::choices::{Algorithm, Simd};

/// Why the engine could not do what was asked.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// A board with no cells, or with more than [`Size::MAX_CELLS`](crate::model::Size::MAX_CELLS).
    #[error("a board needs a width and a height of at least 1, and at most 2^36 cells in all")]
    BoardSize,
    /// A row of a grid differs in length from the first.
    #[error("row {row} has {found} cells, but the first row has {expected}")]
    RaggedGrid {
        /// The row, counted from 1.
        row: usize,
        /// Its length.
        found: usize,
        /// The length of the first row.
        expected: usize,
    },
    /// The system would not give the memory that the work needs.
    #[error("this needs {} MiB of memory, more than can be had", bytes.div_ceil(1 << 20))]
    OutOfMemory {
        /// How much was asked for.
        bytes: u64,
    },
    /// The pattern outgrew the budget of [`Tuning::memory`](crate::system::Tuning::memory).
    #[error("the pattern outgrew the memory budget of {} KiB", bytes.div_ceil(1 << 10))]
    OverBudget {
        /// The budget.
        bytes: u64,
    },
    /// No algorithm can run this rule on this surface.
    #[error("this cannot be run: {0}")]
    Unrunnable(&'static str),
    /// A pattern is too wide or tall to be listed cell by cell.
    #[error("the pattern is more than 2^63 cells across")]
    TooWide,
    /// A number of generations is below zero.
    #[error("the number of generations must not be negative")]
    NegativeCount,
    /// A node of a quadtree refers to a later node, or to one of the wrong level.
    #[error("node {index} of the quadtree is not valid")]
    BadTree {
        /// The node, counted from 1.
        index: usize,
    },
    /// The algorithm that was forced cannot serve this world.
    #[error("the {algorithm} algorithm cannot run this: {reason}")]
    Unsuitable {
        /// The forced algorithm.
        algorithm: Algorithm,
        /// What stands in its way.
        reason: &'static str,
    },
    /// The processor lacks the instruction set that was forced.
    #[error("this processor does not have {0}")]
    SimdUnavailable(Simd),
    /// A pattern has too many cells, or is too wide, to be taken apart into objects.
    #[error("the pattern is too large to analyse: the limits are 2^24 cells, and 2^51 across")]
    TooLargeToAnalyse,
    /// Objects cannot be told apart under this kind of rule, which is named.
    #[error("objects can be told apart under two-state and Generations rules of range 1, but not under {0}")]
    NoObjects(&'static str),
    /// The soups of a rule grow without end, so there is nothing to search.
    #[error("this rule explodes: most soups grow past 50,000 cells instead of settling, so it cannot be searched")]
    Explodes,
    /// A pattern cannot be taken back in time, for this reason.
    #[error("this cannot be rewound: {0}")]
    Irreversible(String),
    /// A needle, a piece, a ship or a target cannot serve, for this reason.
    #[error("{0}")]
    Unusable(String),
    /// The system would not start a thread.
    #[error("no thread could be started")]
    NoThreads,
    /// The work was cancelled through its [`Control`](crate::system::Control).
    #[error("the work was cancelled")]
    Cancelled,
}
