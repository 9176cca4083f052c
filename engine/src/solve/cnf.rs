//! A problem as plain clauses, which any SAT solver takes.

use super::builder::{simplified, unusable};
use super::problem::{Literal, Problem};
use crate::model::Point;
use crate::system::Error;

/// The most variables that a bound on population may add.
const MAX_COUNTERS: u64 = 1 << 26;

/// A question in conjunctive normal form. As in DIMACS, variables count from 1, and a negative number is a negation.
pub struct Cnf {
    problem: Problem,
    /// It is less than the cells of the result.
    max_population: Option<usize>,
}

fn number(literal: Literal) -> i64 {
    (literal.variable() as i64 + 1) * if literal.is_positive() { 1 } else { -1 }
}

impl Cnf {
    pub(super) fn new(problem: Problem, max_population: Option<u64>) -> Result<Self, Error> {
        let cells = problem.shown[0].len() as u64;
        match max_population.filter(|&most| most < cells) {
            Some(most) if most * cells > MAX_COUNTERS => {
                unusable("this bound on population would take over 2^26 variables")
            }
            most => Ok(Self { problem, max_population: most.map(|most| most as usize) }),
        }
    }

    /// How many variables there are.
    pub fn variables(&self) -> usize {
        self.problem.variables + self.max_population.unwrap_or(0) * self.problem.shown[0].len()
    }

    /// Each cell of the result that may be alive, with the literal that says so.
    pub fn cells(&self) -> impl Iterator<Item = (Point, i64)> {
        self.problem.shown[0].iter().map(|&(cell, literal)| (cell.point(), number(literal)))
    }

    /// A sequential counter. It has a variable for "at least so many of the cells up to this one are alive".
    fn counter(&self, most: usize) -> impl Iterator<Item = Vec<Literal>> {
        let at_least = move |count: usize, cells: usize| match count {
            0 => Literal::ALIVE,
            _ if cells == 0 || count > most => Literal::DEAD,
            _ => Literal::new(self.problem.variables + (cells - 1) * most + count - 1, true),
        };
        self.problem.result().enumerate().flat_map(move |(before, cell)| {
            (1..=most + 1).flat_map(move |count| {
                let now = at_least(count, before + 1);
                [vec![!at_least(count, before), now], vec![!at_least(count - 1, before), !cell, now]]
            })
        })
    }

    /// The clauses, which are made as they are asked for.
    pub fn clauses(&self) -> impl Iterator<Item = Vec<i64>> {
        let conflicts = self.problem.table.least_conflicts();
        let of_rule = self.problem.transitions.iter().flat_map(move |cells| {
            let ruled_out = |conflict: &Vec<_>| {
                conflict.iter().map(|&(place, is_alive): &(usize, bool)| cells[place].negated_if(is_alive)).collect()
            };
            Vec::from_iter(conflicts.iter().map(ruled_out))
        });
        let counter = self.max_population.into_iter().flat_map(|most| self.counter(most));
        let all = self.problem.clauses.iter().cloned().chain(of_rule).chain(counter).filter_map(simplified);
        [vec![Literal::ALIVE]].into_iter().chain(all).map(|clause| clause.into_iter().map(number).collect())
    }
}
