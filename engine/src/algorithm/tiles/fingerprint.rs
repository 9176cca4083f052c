//! A hash of all the tiles, whose cost follows what has changed since it was last asked for.

use super::store::{SIDE, Store};
use crate::model::bits;

#[derive(Default)]
pub(super) struct Fingerprint {
    /// The XOR of the `shares`.
    sum: u64,
    /// For each tile, its hash when it was last hashed, and whether it is listed as stale.
    shares: Vec<(u64, bool)>,
    stale: Vec<u32>,
}

impl Fingerprint {
    pub(super) fn of(store: &Store) -> Self {
        let mut fingerprint = Self::default();
        fingerprint.mark_stale(store, 0..store.len() as u32);
        fingerprint
    }

    pub(super) fn mark_stale(&mut self, store: &Store, tiles: impl IntoIterator<Item = u32>) {
        self.shares.resize(store.len(), (0, false));
        for tile in tiles {
            if !std::mem::replace(&mut self.shares[tile as usize].1, true) {
                self.stale.push(tile);
            }
        }
    }

    pub(super) fn value(&mut self, store: &Store) -> u64 {
        for tile in self.stale.drain(..).map(|tile| tile as usize) {
            let cells = &store.cells()[tile];
            let hash = if *cells == [0; SIDE] { 0 } else { bits::hash((store.places()[tile], cells)) };
            self.sum ^= self.shares[tile].0 ^ hash;
            self.shares[tile] = (hash, false);
        }
        self.sum
    }
}
