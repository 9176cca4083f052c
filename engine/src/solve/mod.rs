//! Solving for patterns: what came before one.
//!
//! A question becomes a `problem`: a variable for each unknown cell, and a transition for each cell in each generation.
//! One `table` says what the known cells of a transition force, under any rule. A `trail` follows that through, and
//! `learning` searches as a SAT solver does, by learning a clause from each conflict.

mod clauses;
mod learning;
mod order;
mod parent;
mod problem;
mod table;
mod trail;

pub use parent::{Outside, Parent};
