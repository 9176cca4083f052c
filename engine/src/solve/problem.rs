//! What is asked of a search, whatever the question was.

use std::ops::Not;
use std::sync::Arc;

use super::table::{FALSE, Forced, TRUE, Table, WEIGHTS};
use crate::model::Pattern;
use crate::model::area::Cell;

/// A variable, or its negation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Literal(u32);

impl Literal {
    /// Variable 0 is always true, which gives the known cells.
    pub(super) const ALIVE: Self = Self(0);
    pub(super) const DEAD: Self = Self(1);

    pub(super) fn new(variable: usize, value: bool) -> Self {
        Self(2 * variable as u32 + u32::from(!value))
    }

    pub(super) fn known(is_alive: bool) -> Self {
        Self::new(0, is_alive)
    }

    pub(super) fn is_known(self) -> bool {
        self.variable() == 0
    }

    pub(super) fn variable(self) -> usize {
        self.index() / 2
    }

    pub(super) fn is_positive(self) -> bool {
        self.0.is_multiple_of(2)
    }

    pub(super) fn negated_if(self, condition: bool) -> Self {
        Self(self.0 ^ u32::from(condition))
    }

    /// For tables with an entry for each literal.
    pub(super) fn index(self) -> usize {
        self.0 as usize
    }
}

impl Not for Literal {
    type Output = Self;

    fn not(self) -> Self {
        self.negated_if(true)
    }
}

/// The eight neighbours of a cell in the order of [`Rule::next`](crate::model::Rule::next), the cell, and the cell a
/// generation later.
pub(super) type Transition = [Literal; 10];

/// The table's key for a transition of which only the constants are known.
pub(super) fn key_of_known(cells: &[Literal]) -> u16 {
    let digit = |cell: Literal| u16::from(if cell.is_positive() { TRUE } else { FALSE });
    cells.iter().zip(WEIGHTS).filter(|(cell, _)| cell.is_known()).map(|(&cell, weight)| weight * digit(cell)).sum()
}

/// A variable's part in a transition: what it adds to the key when it is true, and when it is false.
#[derive(Clone, Copy)]
pub(super) struct Use {
    pub(super) transition: u32,
    pub(super) weights: [u16; 2],
}

/// The uses of each variable, one variable after another.
pub(super) struct Uses {
    all: Vec<Use>,
    starts: Vec<u32>,
}

impl Uses {
    pub(super) fn new(variables: usize, transitions: &[Transition]) -> Self {
        let mut starts = vec![0; variables + 1];
        transitions.iter().flatten().filter(|cell| !cell.is_known()).for_each(|cell| starts[cell.variable()] += 1);
        (0..variables).for_each(|variable| starts[variable + 1] += starts[variable]);
        let mut all = vec![Use { transition: 0, weights: [0; 2] }; starts[variables] as usize];
        // Each variable's share is filled from its end, which leaves the counter at its start.
        for (transition, cells) in transitions.iter().enumerate().rev() {
            for (cell, weight) in cells.iter().zip(WEIGHTS).filter(|(cell, _)| !cell.is_known()) {
                let digits = if cell.is_positive() { [TRUE, FALSE] } else { [FALSE, TRUE] };
                starts[cell.variable()] -= 1;
                all[starts[cell.variable()] as usize] =
                    Use { transition: transition as u32, weights: digits.map(|digit| weight * u16::from(digit)) };
            }
        }
        Self { all, starts }
    }

    #[inline]
    pub(super) fn of(&self, variable: usize) -> &[Use] {
        &self.all[self.starts[variable] as usize..self.starts[variable + 1] as usize]
    }
}

/// Where a cell lies in a sweep. Each phase has rows of its own, and all share the columns.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Place {
    pub(super) row: usize,
    pub(super) column: usize,
}

/// The generations that a problem shows. The first is the result.
pub(super) type Solution = Vec<Pattern>;

pub(super) struct Problem {
    pub(super) table: Arc<Table>,
    pub(super) variables: usize,
    /// The variables below this are cells, in the order in which to decide them. The others only help to state clauses:
    /// once the cells are decided and nothing conflicts, they have values that fit.
    pub(super) cells: usize,
    /// For each of those, if the problem has a sweep.
    pub(super) places: Vec<Place>,
    pub(super) transitions: Vec<Transition>,
    pub(super) uses: Uses,
    pub(super) clauses: Vec<Vec<Literal>>,
    /// The cells of each generation of a [`Solution`], but for those that are known to be dead.
    pub(super) shown: Vec<Vec<(Cell, Literal)>>,
    /// For each literal, the cells that it adds to the population of the result.
    pub(super) weights: Vec<u32>,
}

impl Problem {
    /// The cells of the result, a literal for each.
    pub(super) fn result(&self) -> impl Iterator<Item = Literal> {
        self.shown[0].iter().map(|&(_, literal)| literal)
    }

    /// Whether every transition holds.
    pub(super) fn obeys_rule(&self, is_true: impl Fn(Literal) -> bool) -> bool {
        let key = |cells: &Transition| key_of_known(&cells.map(|cell| Literal::known(is_true(cell))));
        self.transitions.iter().all(|cells| self.table.forced(key(cells)) != Forced::CONFLICT)
    }

    pub(super) fn solution(&self, is_true: impl Fn(Literal) -> bool) -> Solution {
        let alive = |&(Cell { x, y }, literal): &(Cell, Literal)| is_true(literal).then_some((x, y));
        self.shown.iter().map(|cells| Pattern::from_cells(cells.iter().filter_map(alive))).collect()
    }
}
