//! Runs many of Catagolue's soups, and counts what they leave.
//!
//! A `source` gives soups, which `soup` makes from their ids unless the caller supplies them. `runner` runs each to its
//! `outcome`, mostly on `boards`. When `checks` says that one may have settled, `ash` finds its objects.
//! `bitmap` knows the common ones by masks, and `escapes` follows the spaceships that have left. A `worker`
//! does that for a batch of soups, and notes the rare finds. `batches` shares the soups among threads, and a `haul`
//! adds up the results.
//!
//! `bulk` runs any small patterns in that way, and adds the `lifespan` of each. `collisions` feeds it with spaceships.

mod ash;
mod batches;
mod bitmap;
mod boards;
mod bulk;
mod checks;
mod collisions;
mod escapes;
mod haul;
mod lifespan;
mod outcome;
mod runner;
mod soup;
mod source;
mod worker;

pub use bulk::Bulk;
pub use collisions::{Collision, Collisions, Product};
pub use haul::{Haul, LongLived, MergeError, Search, Tally};
pub use soup::{SoupSymmetry, soup};
