//! The search that sweeps across the cells and backtracks. Before each decision it tries both values of the next cells,
//! and one that leads to a conflict is ruled out.

use std::sync::Arc;

use super::assignments::Cause;
use super::problem::{Literal, Problem};
use super::search::{Search, Stop};
use super::trail::Trail;

/// The open cells that are probed before a decision. More cost more than they rule out.
const PROBED: usize = 32;
/// The first so many of them may be decided.
const CANDIDATES: usize = 8;

#[derive(Clone)]
pub(super) struct Lookahead {
    trail: Trail,
    /// The decisions up to this level stand: their other sides belong to other searches.
    floor: u32,
    /// For each level, a cell before which all have values.
    fronts: Vec<usize>,
    is_exhausted: bool,
    /// For each literal, the last pass in which it followed from a probe that held.
    held_in: Vec<u32>,
    pass: u32,
}

impl Lookahead {
    pub(super) fn new(problem: Arc<Problem>) -> Self {
        let held_in = vec![0; 2 * problem.variables];
        Self { trail: Trail::new(problem), floor: 0, fronts: vec![1], is_exhausted: false, held_in, pass: 0 }
    }

    /// How many literals follow from one, or `None` if that is a conflict.
    fn probe(&mut self, literal: Literal) -> Option<usize> {
        // What follows from a probe that held holds too, and is less worth deciding.
        if self.held_in[literal.index()] == self.pass {
            return Some(0);
        }
        let (level, before) = (self.trail.assignments.level(), self.trail.assignments.literals().len());
        self.trail.assignments.decide(literal);
        let holds = self.trail.propagate().is_ok();
        let count = self.trail.assignments.literals().len() - before;
        let pass = if holds { self.pass } else { 0 };
        self.trail.go_back_to(level, |literal| self.held_in[literal.index()] = pass);
        holds.then_some(count)
    }

    /// How much a cell is worth deciding, which is more if both values have many consequences. If one of them is a
    /// conflict, the cell gets the other.
    fn score(&mut self, cell: usize) -> Result<usize, Cause> {
        let mut score = 1;
        for literal in [true, false].map(|value| Literal::new(cell, value)) {
            let Some(count) = self.probe(literal) else {
                self.trail.assignments.assign(!literal, Cause::Decision);
                return self.trail.propagate().map(|()| 0);
            };
            score *= count + 1;
        }
        Ok(score)
    }

    fn next_open(&self, from: usize) -> Option<usize> {
        (from..self.trail.problem.cells).find(|&cell| self.trail.assignments.is_open(cell))
    }

    /// The cell that is best to decide, or `None` if every one has a value. A later probe may have given it one.
    fn look_ahead(&mut self) -> Result<Option<usize>, Cause> {
        self.trail.propagate()?;
        let level = self.trail.assignments.level() as usize;
        let Some(first) = self.next_open(self.fronts[level]) else { return Ok(None) };
        (self.fronts[level], self.pass) = (first, self.pass.wrapping_add(1).max(1));
        let (mut best, mut best_score, mut from) = (first, 0, first);
        for index in 0..PROBED {
            let Some(cell) = self.next_open(from) else { break };
            let score = self.score(cell)?;
            if index < CANDIDATES && score > best_score {
                (best, best_score) = (cell, score);
            }
            from = cell + 1;
        }
        Ok(Some(best))
    }

    fn flip(&mut self, level: u32) {
        self.trail.flip(level);
        self.fronts.truncate(level as usize + 1);
    }
}

impl Search for Lookahead {
    fn trail(&self) -> &Trail {
        &self.trail
    }

    fn run(&mut self, until: u64) -> Stop {
        while !self.is_exhausted && self.trail.work < until {
            match self.look_ahead() {
                Err(_) => self.pass_over(),
                Ok(None) => return Stop::Found,
                Ok(Some(cell)) if !self.trail.assignments.is_open(cell) => {}
                Ok(Some(cell)) => {
                    self.fronts.extend_from_within(self.fronts.len() - 1..);
                    self.trail.assignments.decide(Literal::new(cell, true));
                }
            }
        }
        if self.is_exhausted { Stop::Exhausted } else { Stop::Paused }
    }

    fn pass_over(&mut self) {
        match self.trail.assignments.level() {
            level if level == self.floor => self.is_exhausted = true,
            level => self.flip(level - 1),
        }
    }

    fn limit_population(&mut self, most: u64) {
        self.trail.limit_population(most);
    }

    fn split(&mut self) -> Option<Box<dyn Search>> {
        let mut other = (self.trail.assignments.level() > self.floor).then(|| self.clone())?;
        other.flip(self.floor);
        self.floor += 1;
        Some(Box::new(other))
    }
}
