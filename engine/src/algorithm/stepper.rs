//! What every algorithm does.

use crate::kernel::Kernel;
use crate::model::rule::Parity;
use crate::model::{Axes, Count, Pattern, Rect, Rule, Viewport};
use crate::system::threads::Threads;
use crate::system::{Algorithm, Error};

/// The unit in which a [`Stepper`] tells how much it holds.
pub(crate) const CELLS_PER_BLOCK: f64 = 64.0 * 64.0;

/// An algorithm's row in the table of algorithms: which worlds it can run, and how to start it.
pub(crate) struct Entry {
    pub(crate) algorithm: Algorithm,
    /// Why it cannot run this rule on this surface, if it cannot.
    pub(crate) obstacle: fn(&Rule, Axes) -> Option<&'static str>,
    pub(crate) start: Start,
}

/// Builds a stepper from a pattern, in a world in which the algorithm has no obstacle.
type Start = fn(&Pattern, &Setup) -> Result<Box<dyn Stepper>, Error>;

/// What an algorithm is started with.
pub(crate) struct Setup<'a> {
    pub(crate) axes: Axes,
    pub(crate) kernel: &'a Kernel,
    /// The bytes that it may take, if the user has said.
    pub(crate) memory: Option<u64>,
}

/// The obstacle of every algorithm that keeps one bit for a cell, and sees only the nearest neighbours.
pub(super) fn unless_binary(rule: &Rule) -> Option<&'static str> {
    let obstacle = match rule.fills_empty_space() {
        true => "it needs empty space to stay empty",
        false => "it needs a rule of two states and range 1",
    };
    (!rule.is_binary()).then_some(obstacle)
}

/// An algorithm at work, with the cells in its own form.
pub(crate) trait Stepper: Send + Sync {
    /// Advances from a generation of this parity by at most `limit`, which is above zero, and returns how far it went.
    ///
    /// It returns within some milliseconds, or else polls `keep_going` that often, and returns 0 if that declines. After
    /// an error the cells are as they were.
    fn advance(
        &mut self,
        parity: Parity,
        limit: &Count,
        threads: &Threads,
        keep_going: &mut dyn FnMut() -> bool,
    ) -> Result<Count, Error>;

    fn population(&self) -> Count;

    fn bounds(&self) -> Option<Rect>;

    /// The pixels of a viewport, as [`Pattern::draw`](crate::model::Pattern::draw) gives them.
    fn draw(&self, viewport: &Viewport) -> Result<Vec<u8>, Error>;

    /// A copy of the cells.
    fn pattern(&mut self) -> Result<Pattern, Error>;

    /// A hash of the cells, which means nothing to another stepper.
    fn fingerprint(&mut self, threads: &Threads) -> u64;

    /// About how many blocks of 64x64, or tiles of nearly that size, it holds, and so what handing them to another
    /// algorithm would cost.
    fn occupied_blocks(&self) -> f64;

    /// About how many blocks keep changing, in a generation of this parity.
    fn busy_blocks(&self, parity: Parity) -> f64;

    /// A number of generations after which the cells are the same again, if it happens to know one.
    fn known_period(&self) -> Option<u64> {
        None
    }

    /// Itself as a reusable cache, if it is one.
    fn as_cache(&mut self) -> Option<&mut dyn Cache> {
        None
    }
}

/// A stepper that memoises, and so is worth keeping while another has the cells: HashLife or StreamLife.
pub(crate) trait Cache {
    fn bytes(&self) -> u64;

    /// Replaces the cells.
    fn load(&mut self, pattern: &Pattern) -> Result<(), Error>;

    /// The share of its work since it last said that went into opposite streams of spaceships, if it can tell. As
    /// StreamLife it can tell only that the share is 0, after much work in which no streams passed each other.
    fn share_in_streams(&mut self, parity: Parity) -> Option<f64>;

    /// Goes on as StreamLife or as HashLife with the cells and the results that it has.
    fn use_streams(&mut self, uses_streams: bool) -> Result<(), Error>;
}
