//! What the ways to search have in common.

use super::problem::Literal;
use super::trail::Trail;

/// Why a search has returned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stop {
    /// It has done its work, and can go on.
    Paused,
    /// Its trail holds a solution.
    Found,
    /// Its share of the problem has no more solutions.
    Exhausted,
    /// It cannot go on, and has proved nothing.
    GaveUp,
}

pub(super) trait Search: Send {
    fn trail(&self) -> &Trail;

    /// Goes on until the trail's count of work reaches `until`, at the latest.
    fn run(&mut self, until: u64) -> Stop;

    /// Leaves the result that has been found, and never comes back to it.
    fn pass_over(&mut self);

    /// From now on, only results of at most so many cells count.
    fn limit_population(&mut self, most: u64);

    /// Hands a part of what it has left to do to a new search.
    fn split(&mut self) -> Option<Box<dyn Search>> {
        None
    }

    /// The good clauses that it has learnt since it was last asked.
    fn lessons(&mut self) -> Vec<Lesson> {
        Vec::new()
    }

    /// Takes in what another search has learnt about the same problem.
    fn study(&mut self, _lessons: &[Lesson]) {}
}

/// A clause, and the number of levels that its literals were of.
pub(super) type Lesson = (Vec<Literal>, u32);
