//! Solving for patterns: what came before one, what repeats in a box, and what recovers from a blow.
//!
//! A [`Question`] becomes a `problem`: a variable for each unknown cell, and a transition for each cell in each
//! generation. One `table` says what the known cells of a transition force, under any rule, and a `trail` follows that
//! through. Three searches stand on it: `learning` learns a clause from each conflict, as a SAT solver does,
//! `lookahead` sweeps across the box and backtracks, and `strips` follows all partial spaceships at once. A `portfolio`
//! lets several take turns.

mod assignments;
mod builder;
mod catalyst;
mod clauses;
mod cnf;
mod conflict;
mod grid;
mod learning;
mod lookahead;
mod order;
mod parent;
mod periodic;
mod phases;
mod plan;
mod portfolio;
mod problem;
mod proof;
mod question;
mod search;
mod solver;
mod strips;
mod table;
mod trail;

pub use builder::MAX_CELLS;
pub use catalyst::Catalyst;
pub use cnf::Cnf;
pub use grid::{Grid, GridCell, Term};
pub use parent::{Outside, Parent};
pub use periodic::Periodic;
pub use question::Question;
pub use solver::Solver;
