//! Runs many of Catagolue's soups, and counts what they leave.
//!
//! `soup` makes a soup, and `runner` runs it and says when its cells are worth a look. The analysis counts the ash.
//! A `worker` does that for a batch of soups, and notes the rare finds. `batches` shares the soups among threads,
//! and a `haul` adds up the results.

mod batches;
mod cells;
mod haul;
mod runner;
mod soup;
mod worker;

pub use haul::{Haul, LongLived, MergeError, Search, Tally};
pub use soup::{SoupSymmetry, soup};
