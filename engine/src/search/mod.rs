//! Runs many of Catagolue's soups, and counts what they leave.
//!
//! A `source` gives soups, which `soup` makes from their ids unless the caller supplies them. `runner` runs each to its
//! `outcome`, mostly on `boards`. When `looks` says that one may have settled, the analysis counts the ash. A `worker`
//! does that for a batch of soups, and notes the rare finds. `batches` shares the soups among threads, and a `haul`
//! adds up the results.

mod batches;
mod boards;
mod haul;
mod looks;
mod outcome;
mod runner;
mod soup;
mod source;
mod worker;

pub use haul::{Haul, LongLived, MergeError, Search, Tally};
pub use soup::{SoupSymmetry, soup};
