//! Tells how much of HashLife's recent work StreamLife would have saved.

use super::arena::{Arena, EMPTY, Id};
use super::leaf::Leaf;
use crate::bits;
use crate::kernel::Kernel;
use crate::rule::Parity;

/// Branches are sampled up to the most only while more than one in so few is found.
const FEWEST_SAMPLED: usize = 32;
const MOST_SAMPLED: usize = 128;
const FEW: usize = 4;
const PARTS_SAMPLED: usize = 12;
/// With fewer branches than this, the run may be over before a change of algorithm has paid.
const FEWEST_BRANCHES: usize = 100_000;

impl<L: Leaf> Arena<L> {
    /// Some occupied square of four leaves within a branch.
    fn any_part(&self, mut id: Id, seed: usize) -> [&L; 4] {
        loop {
            let children = self.branch(id).children();
            if children.into_iter().any(Self::is_leaf) {
                return children.map(|id| self.leaf(id));
            }
            let first = bits::hash((id, seed)) as usize % 4;
            id = (first..first + 4)
                .map(|at| children[at % 4])
                .find(|&id| id != EMPTY)
                .expect("only one branch is empty");
        }
    }

    /// Whether a branch seems to hold spaceships that go both ways, and nothing else.
    fn is_two_streams(&self, id: Id, kernel: &Kernel, parity: Parity) -> bool {
        let mut ways = [false; 2];
        let has_only_ships = (0..PARTS_SAMPLED).all(|seed| {
            let [forward, backward, other] = L::ships(self.any_part(id, seed), kernel, parity);
            ways = [ways[0] | forward, ways[1] | backward];
            !other
        });
        has_only_ships && ways == [true; 2]
    }

    /// The share of such branches among those made since `surveyed` had been, which it moves up.
    pub(super) fn share_in_streams(&self, surveyed: &mut usize, kernel: &Kernel, parity: Parity) -> Option<f64> {
        let new = *surveyed..self.branches_in_order()?;
        if new.end < FEWEST_BRANCHES || new.len() < new.start / 3 {
            return None;
        }
        *surveyed = new.end;
        // A thread may have left an id unused.
        let is_in_streams =
            |id: Id| self.branch(id).children() != [EMPTY; 4] && self.is_two_streams(id, kernel, parity);
        let (mut sampled, mut found) = (0, 0);
        while sampled < FEWEST_SAMPLED || (sampled < MOST_SAMPLED && found * FEW > sampled) {
            found += usize::from(is_in_streams((new.start + bits::hash(sampled) as usize % new.len()) as Id));
            sampled += 1;
        }
        Some(found as f64 / sampled as f64)
    }
}
