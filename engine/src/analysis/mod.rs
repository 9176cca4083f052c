//! What a pattern is, and what it becomes.
//!
//! `identity` puts the answer together. `recurrence` finds when a pattern comes back, which is all that an object needs.
//! A `census` runs a pattern until `groups` can split the cells of one generation into groups that each repeat alone
//! (`classifier`) and never meet (`encounters`). `history` goes back for the first such generation. `split` then divides
//! each group into its objects. What never settles is left to `growth`.
//!
//! For builders, `pieces` takes any generation apart, which `parts`, `whole`, `rewind` and `reaction` rest on. `find` needs
//! no objects.

mod apgcode;
mod birth;
mod cells;
mod census;
pub(crate) mod classifier;
pub(crate) mod clusters;
pub(crate) mod cycle;
mod disjoint_sets;
pub(crate) mod encounters;
mod find;
pub(crate) mod groups;
mod growth;
pub(crate) mod history;
mod identify;
mod identity;
mod kind;
mod library;
mod marks;
mod measures;
mod names;
mod object;
mod parts;
mod pieces;
pub(crate) mod poses;
mod reaction;
mod recurrence;
mod rewind;
pub(crate) mod rule_on_surface;
mod runner;
mod split;
mod whole;

pub use apgcode::{Apgcode, ApgcodeError};
pub(crate) use cells::{cells_of, pattern_of};
pub use census::{Census, Fate};
pub(crate) use find::piece_for;
pub use find::{Copies, UpTo};
pub use growth::Growth;
pub(crate) use growth::Trend;
pub use identity::{Behaviour, Identity};
pub use kind::Kind;
pub use library::NamedPattern;
pub use measures::Measures;
pub use object::{Object, Occurrences};
pub use parts::Part;
pub use poses::{Placement, Pose};
pub use reaction::{Change, Effect, Fit, Reaction, Subject, in_words};
pub use recurrence::Unknown;

use crate::model::World;
use crate::system::{Error, Tuning};

/// How far [`Analysis::identify`] and [`Analysis::census`] look.
///
/// The tuning's control is told the share of the limit that has been used.
///
/// ```
/// use lifeboard_engine::{Analysis, Pattern, World};
///
/// let r_pentomino = World::new(Pattern::from_cells([(1, 0), (2, 0), (0, 1), (1, 1), (1, 2)]));
/// let census = Analysis::default().census(&r_pentomino, |_progress| true)?;
/// assert_eq!(census.lifespan(), Some(&1103u16.into()));
/// assert_eq!((census.objects[0].object.name(), census.objects[0].places.len()), (Some("block"), 8));
/// # Ok::<(), lifeboard_engine::Error>(())
/// ```
#[derive(Clone, Debug)]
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

impl Analysis {
    /// Sets [`Analysis::limit`].
    pub fn with_limit(self, limit: u64) -> Self {
        Self { limit, ..self }
    }

    /// The object that the pattern is, if it comes back. [`Analysis::identify`] goes on to say what else it does.
    pub fn identity_of(&self, world: &World) -> Result<Option<Object>, Error> {
        Ok(self.object(world)?.ok())
    }

    fn report(&self, age: u64, of: u64) {
        self.tuning.control.report(|| age as f64 / of as f64);
    }

    fn capped_limit(&self) -> u64 {
        self.limit.min(MAX_LIMIT)
    }
}

/// About twice the lifespan of the longest-lived soup that is known.
pub(crate) const DEFAULT_LIMIT: u64 = 100_000;
/// Up to here, the position of a spaceship is exact as a floating-point number.
pub(crate) const MAX_LIMIT: u64 = 1 << 48;
/// A period is looked for only if the run is this many times as long.
pub(crate) const AGE_PER_PERIOD: u64 = 4;
