//! Tells from a sample how much of HashLife's recent work StreamLife would have saved.

use super::arena::{Arena, Quartet};
use super::leaf::{BitLeaf, BlockRun};
use super::motion::FindShips;
use super::table::Id;
use crate::kernel::Kernel;
use crate::model::bits;
use crate::model::rule::Parity;

const MIN_SAMPLES: usize = 32;
/// Sampling goes on up to this many branches only while more than a quarter of them are opposite streams.
const MAX_SAMPLES: usize = 128;
const BLOCKS_PER_SAMPLE: usize = 12;
/// With fewer branches than this, the run may be over before a change of algorithm has paid.
const MIN_BRANCHES: usize = 50_000;
/// Recent work is judged only once it has made a branch for every so many in the table.
pub(super) const OLD_PER_NEW: usize = 3;

/// Some occupied block within a branch that is not empty. Other seeds give other blocks.
fn any_block(arena: &Arena<BitLeaf>, mut children: Quartet, seed: usize) -> [&BitLeaf; 4] {
    while !children.into_iter().any(Id::is_leaf) {
        let first = bits::hash((children, seed)) as usize % 4;
        let occupied = (first..first + 4).map(|at| children[at % 4]).find(|&id| id != Id::EMPTY);
        children = arena.quartet(occupied.expect("the branch is not empty"));
    }
    children.map(|id| arena.leaf(id))
}

/// Whether a branch seems to hold spaceships that go both ways, and nothing else.
fn is_two_streams(arena: &Arena<BitLeaf>, children: Quartet, kernel: &Kernel, parity: Parity) -> bool {
    let (mut ways, mut scratch) = ([false; 2], Default::default());
    let has_only_ships = (0..BLOCKS_PER_SAMPLE).all(|seed| {
        let run = BlockRun::new(any_block(arena, children, seed), &mut scratch);
        let [forward, backward, other] = kernel.run(parity, FindShips(run));
        ways = [ways[0] | forward, ways[1] | backward];
        !other
    });
    has_only_ships && ways == [true; 2]
}

/// The share of opposite streams among the branches from index `surveyed` on, which it then moves to the end. Returns
/// `None` if they are too few, or if a collection has mixed old and new indices. So StreamLife is never chosen after the
/// first collection.
pub(super) fn share_in_streams(
    arena: &mut Arena<BitLeaf>,
    surveyed: &mut usize,
    kernel: &Kernel,
    parity: Parity,
) -> Option<f64> {
    let new = *surveyed..arena.branch_table().len();
    if arena.collections() > 0 || new.end < MIN_BRANCHES || new.len() < new.start / OLD_PER_NEW {
        return None;
    }
    *surveyed = new.end;
    let (mut sampled, mut found) = (0, 0);
    while sampled < MIN_SAMPLES || (sampled < MAX_SAMPLES && 4 * found > sampled) {
        let children = arena.quartet_at(new.start + bits::hash(sampled) as usize % new.len());
        // A thread may have left an index vacant.
        found += usize::from(children != [Id::EMPTY; 4] && is_two_streams(arena, children, kernel, parity));
        sampled += 1;
    }
    Some(found as f64 / sampled as f64)
}
