//! What is asked of a search, whatever the question was.

use std::ops::Not;

use crate::model::Rule;
use crate::system::Error;

/// The most transitions in a problem.
pub(super) const MAX_TRANSITIONS: u64 = 1 << 22;

/// A variable, or its negation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Literal(u32);

impl Literal {
    /// Variable 0 is always true, which gives the known cells.
    pub(super) const ALIVE: Self = Self(0);
    pub(super) const DEAD: Self = Self(1);

    pub(super) fn new(variable: usize, value: bool) -> Self {
        Self(2 * variable as u32 + u32::from(!value))
    }

    pub(super) fn variable(self) -> usize {
        self.index() / 2
    }

    pub(super) fn is_positive(self) -> bool {
        self.0.is_multiple_of(2)
    }

    /// For tables with an entry for each literal.
    pub(super) fn index(self) -> usize {
        self.0 as usize
    }
}

impl Not for Literal {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}

/// The eight neighbours of a cell in the order of [`Rule::next`], the cell, and the cell a generation later.
pub(super) type Transition = [Literal; 10];

pub(super) struct Problem {
    pub(super) rule: Rule,
    pub(super) variables: usize,
    pub(super) transitions: Vec<Transition>,
    /// At most `max_population` of these variables are true.
    pub(super) counted: Vec<usize>,
    pub(super) max_population: usize,
}

impl Problem {
    pub(super) fn new(rule: &Rule) -> Result<Self, Error> {
        let obstacles = [
            (rule.states() > 2, "has more than two states"),
            (rule.range() > 1, "has a range above 1"),
            (rule.has_background(), "brings empty space to life"),
        ];
        if let Some((_, obstacle)) = obstacles.into_iter().find(|(holds, _)| *holds) {
            return Err(Error::Unusable(format!("nothing can be solved for under {rule}, which {obstacle}")));
        }
        Ok(Self {
            rule: rule.clone(),
            variables: 1,
            transitions: Vec::new(),
            counted: Vec::new(),
            max_population: usize::MAX,
        })
    }

    pub(super) fn unknown_cell(&mut self) -> Literal {
        self.variables += 1;
        Literal::new(self.variables - 1, true)
    }
}
