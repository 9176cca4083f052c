//! The hash table of nodes. Outside this module, HashLife's `unsafe` only passes on the contracts of `Table::new` and
//! `Table::retain`.

mod id;
#[cfg(test)]
mod model;
mod set;
mod side;
mod slab;

pub(super) use id::{Id, Memo};
pub(super) use set::{Node, Nodes, Pool, Table};
pub(super) use side::SideMemos;

/// Mixes two words by the halves of their product.
#[inline(always)]
pub(super) fn fold(a: u64, b: u64) -> u64 {
    let product = u128::from(a) * u128::from(b);
    product as u64 ^ (product >> 64) as u64
}
