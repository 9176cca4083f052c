//! B0: empty space comes alive, so a pattern holds the cells that differ from that background.
//!
//! The algorithms run a rule for those cells, which may differ between even and odd generations. A board can hold the
//! live cells instead: see [`World::with_true_states`](crate::model::World::with_true_states).

use super::{Rule, Spelling};
use crate::model::number::Count;

/// What state 0 stands for.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Background {
    Dead,
    Alive,
    Alternating,
}

impl Background {
    /// By whether a cell among dead ones is born, and whether one among live ones survives.
    pub(super) fn of(is_born: bool, survives: bool) -> Self {
        match (is_born, survives) {
            (false, _) => Self::Dead,
            (true, true) => Self::Alive,
            (true, false) => Self::Alternating,
        }
    }
}

/// Whether a generation is even or odd, which matters to a rule that [alternates](Rule::alternates).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Parity {
    #[default]
    Even,
    Odd,
}

impl Parity {
    pub(crate) fn of(generation: &Count) -> Self {
        Self::Even.after(generation.0.bit(0).into())
    }

    #[inline(always)]
    pub(crate) fn after(self, generations: usize) -> Self {
        if (self as usize ^ generations) & 1 == 0 { Self::Even } else { Self::Odd }
    }
}

impl Rule {
    /// Whether empty space is alive in this generation, so that a pattern holds the dead cells.
    pub fn background(&self, generation: &Count) -> bool {
        self.background_at(Parity::of(generation))
    }

    pub(crate) fn background_at(&self, parity: Parity) -> bool {
        self.background == Background::Alive || (self.alternates() && parity == Parity::Odd)
    }

    /// Whether it has two states and B0, so that a pattern's cells need not be the live ones.
    pub fn has_background(&self) -> bool {
        self.background != Background::Dead && self.states() == 2
    }

    /// The same rule for cells that are the live ones. With B0 it fills empty space, and so runs only on a board.
    pub(crate) fn without_background(&self) -> Self {
        Self { background: Background::Dead, ..self.clone() }
    }

    /// Whether empty space is alive in odd generations, so that the same cells evolve differently in odd and even ones.
    pub(crate) fn alternates(&self) -> bool {
        self.background == Background::Alternating
    }

    /// Its table as a two-state rule for the cells that differ from the background, in a generation of this
    /// parity. It has no B0: a rule that [fills empty space](Rule::fills_empty_space) gets its results inverted.
    pub(crate) fn against_background(&self, parity: Parity) -> Self {
        let now = self.background_at(parity);
        let next = self.background_at(parity.after(1)) || self.fills_empty_space();
        Self::new(self.neighbourhood, Spelling::Map, |differs, neighbours| {
            self.next(differs != now, if now { !neighbours } else { neighbours }) != next
        })
    }
}
