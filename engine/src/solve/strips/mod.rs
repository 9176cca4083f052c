//! The search for a spaceship that follows all partial ships at once, a row at a time.
//!
//! What happens at the left of a partial ship hardly matters at its right, yet a search that backtracks tries each right
//! side again for each left one. Here a partial ship is cut into overlapping strips, and each strip is kept once, in a
//! `graph`. The idea is that of Keith Amling's LLSSS. It pays in memory, and gives up when that runs out.
//!
//! The graph knows the rule, by its `checks`, but no clauses. So this suits only a problem whose clauses say no more
//! than that some cell is alive, and break symmetries. There is a graph for each cell that can be the first live one.

mod checks;
mod graph;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use checks::Layout;
use graph::{Graph, TooLarge};

use super::assignments::Cause;
use super::problem::{Literal, Problem};
use super::search::{Search, Stop};
use super::table::{FALSE, TRUE};
use super::trail::Trail;

pub(super) struct Strips {
    /// Its one decision, if it has one, is the first live cell.
    trail: Trail,
    layout: Layout,
    graph: Option<Graph>,
    memory: u64,
    /// `Paused` until it is over.
    stop: Stop,
}

impl Strips {
    /// There is none if a transition does not fit three columns, as under a diagonal symmetry.
    pub(super) fn new(problem: Arc<Problem>, memory: u64) -> Option<Self> {
        let layout = Layout::new(&problem)?;
        Some(Self { trail: Trail::new(problem), layout, graph: None, memory, stop: Stop::Paused })
    }

    /// Decides that the first open cell is alive, unless one is known to be. It is false if no cell is left to try.
    fn choose_first_cell(&mut self) -> bool {
        while self.trail.propagate().is_ok() {
            let Trail { problem, assignments, .. } = &mut self.trail;
            if problem.result().any(|cell| assignments.value(cell) == TRUE) {
                return true;
            }
            let Some(cell) = (1..problem.cells).find(|&cell| assignments.is_open(cell)) else { break };
            assignments.decide(Literal::new(cell, true));
            if self.trail.propagate().is_ok() {
                return true;
            }
            self.trail.flip(0);
        }
        false
    }

    /// Puts a partial ship on the trail, if it is a whole one with all later cells dead.
    fn accept(&mut self, is_alive: impl Fn(usize) -> bool) -> bool {
        let Trail { problem, assignments, .. } = &mut self.trail;
        let is_true = |literal: Literal| (literal.is_known() || is_alive(literal.variable())) == literal.is_positive();
        let cells = (1..problem.cells).map(|cell| Literal::new(cell, is_alive(cell)));
        if cells.clone().any(|cell| assignments.value(cell) == FALSE) || !problem.obeys_rule(is_true) {
            return false;
        }
        for cell in cells {
            if assignments.is_open(cell.variable()) {
                assignments.assign(cell, Cause::Decision);
            }
        }
        true
    }

    /// Does a small part of the work.
    fn advance(&mut self) -> Result<Stop, TooLarge> {
        let Some(graph) = &mut self.graph else {
            self.graph = Some(Graph::new(self.layout.columns(), self.memory));
            return Ok(if self.choose_first_cell() { Stop::Paused } else { Stop::Exhausted });
        };
        self.trail.work += graph.advance(|row, column| self.layout.check(&self.trail, row, column))?;
        let Some(rows) = graph.whole_rows() else { return Ok(Stop::Paused) };
        if graph.is_empty() {
            self.graph = None;
            if self.trail.assignments.level() == 0 {
                return Ok(Stop::Exhausted);
            }
            self.trail.flip(0);
        } else if rows.is_multiple_of(self.layout.reach)
            && let Some(columns) = graph.path_that_ends_empty(self.layout.reach)
        {
            let problem = self.trail.problem.clone();
            let place = |cell: usize| problem.places[cell];
            if self.accept(|cell| columns[place(cell).column].get(place(cell).row) == Some(&true)) {
                return Ok(Stop::Found);
            }
        }
        Ok(Stop::Paused)
    }
}

impl Search for Strips {
    fn trail(&self) -> &Trail {
        &self.trail
    }

    fn run(&mut self, until: u64) -> Stop {
        while self.stop == Stop::Paused && self.trail.work < until {
            self.stop = self.advance().unwrap_or(Stop::GaveUp);
        }
        self.stop
    }

    /// It cannot tell the next ship from this one, so it leaves that to the others.
    fn pass_over(&mut self) {
        self.stop = Stop::GaveUp;
    }

    /// It cannot count cells.
    fn limit_population(&mut self, most: u64) {
        if most < u64::MAX {
            self.stop = Stop::GaveUp;
        }
    }
}
