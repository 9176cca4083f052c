//! What a pattern is, and what it becomes.
//!
//! `recurrence` finds when a pattern comes back. `groups` parts the cells of one generation into groups that each repeat
//! alone and never meet, and `split` parts such a group into its objects. A `census` runs a pattern until that
//! succeeds, and a `search` does so for many soups.

mod apgcode;
mod cells;
mod census;
mod cycle;
mod groups;
mod haul;
mod identify;
mod names;
mod object;
mod recurrence;
mod runner;
mod search;
mod split;

pub use apgcode::{Apgcode, ApgcodeError};
pub use census::{Census, Fate, Occurrences};
pub use haul::{Haul, MergeError, Search, Tally};
pub use object::{Object, ObjectKind};
pub use recurrence::Unknown;
pub use search::soup;

use crate::Tuning;

/// How far [`Analysis::identify`] and [`Analysis::census`] look.
///
/// Each takes a function `keep_going`, which is told the share of the limit that has been used. If it declines, the
/// result is [`Error::Cancelled`](crate::Error::Cancelled).
///
/// ```
/// use lifeboard_engine::{Analysis, Pattern, World};
///
/// let r_pentomino = World::new(Pattern::from_cells([(1, 0), (2, 0), (0, 1), (1, 1), (1, 2)]));
/// let census = Analysis::default().census(&r_pentomino, |_| true)?;
/// assert_eq!(census.lifespan(), Some(&1103u16.into()));
/// assert_eq!((census.objects[0].object.name(), census.objects[0].places.len()), (Some("block"), 8));
/// # Ok::<(), lifeboard_engine::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Analysis {
    /// The generations after which to give up. A limit over 2^48 counts as that.
    pub limit: u64,
    /// How the pattern is run.
    pub tuning: Tuning,
}

impl Default for Analysis {
    fn default() -> Self {
        Self { limit: DEFAULT_LIMIT, tuning: Tuning::default() }
    }
}

/// About twice the lifespan of the longest-lived soup that is known.
const DEFAULT_LIMIT: u64 = 100_000;
/// Up to here, the position of a spaceship is exact as a floating-point number.
const HIGHEST_LIMIT: u64 = 1 << 48;
