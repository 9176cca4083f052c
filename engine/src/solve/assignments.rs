//! The literals that are true, in the order in which they became so, and why each is.

use super::problem::Literal;
use super::table::{FALSE, TRUE, UNKNOWN};

/// Why a literal is true, or why a set of values cannot be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Cause {
    /// It was decided, or else nobody will ask.
    Decision,
    /// A transition, and the place in it of the cell that was forced.
    Transition(u32, u8),
    /// A transition, and the places of the cells that are enough to force it, once those have been asked for.
    Cells(u32, u16),
    Clause(u32),
    Population,
}

#[derive(Clone, Copy)]
pub(super) struct Assignment {
    /// The decisions up to it.
    pub(super) level: u32,
    pub(super) position: u32,
    pub(super) cause: Cause,
}

#[derive(Clone)]
pub(super) struct Assignments {
    /// The table's digit for each literal.
    values: Vec<u8>,
    by_variable: Vec<Assignment>,
    literals: Vec<Literal>,
    /// The position of each decision.
    decisions: Vec<usize>,
}

impl Assignments {
    pub(super) fn new(variables: usize) -> Self {
        let by_variable = vec![Assignment { level: 0, position: 0, cause: Cause::Decision }; variables];
        Self { values: vec![UNKNOWN; 2 * variables], by_variable, literals: Vec::new(), decisions: Vec::new() }
    }

    #[inline]
    pub(super) fn value(&self, literal: Literal) -> u8 {
        self.values[literal.index()]
    }

    #[inline]
    pub(super) fn is_open(&self, variable: usize) -> bool {
        self.values[2 * variable] == UNKNOWN
    }

    #[inline]
    pub(super) fn of(&self, literal: Literal) -> Assignment {
        self.by_variable[literal.variable()]
    }

    pub(super) fn set_cause(&mut self, literal: Literal, cause: Cause) {
        self.by_variable[literal.variable()].cause = cause;
    }

    /// The number of decisions.
    pub(super) fn level(&self) -> u32 {
        self.decisions.len() as u32
    }

    pub(super) fn literals(&self) -> &[Literal] {
        &self.literals
    }

    /// The position of the decision that follows so many, if there is one.
    pub(super) fn end_of_level(&self, level: u32) -> Option<usize> {
        self.decisions.get(level as usize).copied()
    }

    #[inline]
    pub(super) fn assign(&mut self, literal: Literal, cause: Cause) {
        (self.values[literal.index()], self.values[(!literal).index()]) = (TRUE, FALSE);
        self.by_variable[literal.variable()] =
            Assignment { level: self.level(), position: self.literals.len() as u32, cause };
        self.literals.push(literal);
    }

    #[inline]
    pub(super) fn decide(&mut self, literal: Literal) {
        self.decisions.push(self.literals.len());
        self.assign(literal, Cause::Decision);
    }

    #[inline]
    pub(super) fn go_back_to(&mut self, level: u32, mut undone: impl FnMut(Literal)) {
        for literal in self.literals.drain(self.decisions[level as usize]..).rev() {
            (self.values[literal.index()], self.values[(!literal).index()]) = (UNKNOWN, UNKNOWN);
            undone(literal);
        }
        self.decisions.truncate(level as usize);
    }
}
