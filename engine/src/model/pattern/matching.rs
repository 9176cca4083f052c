//! Finds the copies of one pattern in another, and stamps a pattern at many places.
//!
//! A copy whose top-left cell lies in a node lies within that node and its three neighbours to the east and south, as
//! long as the node is larger than the copy. So the copies in a node depend on that quartet alone, and are memoised
//! by it. In the smallest such node, each cell of the needle rules out positions 64 at a time.

use foldhash::{HashMap, HashSet};

use super::Pattern;
use super::bit_plane::BitPlane;
use super::bit_plane::node::{LEAF_LEVEL, Store, Tree, level_to_cover};
use super::stack::PlaneStack;
use crate::model::area::Area;
use crate::model::bits::{self, Block};
use crate::model::geometry::Point;
use crate::model::number::Count;
use crate::model::state_cell::StateCell;
use crate::system::memory::recurse;
use crate::system::{Control, Error};

/// North-west, north-east, south-west, south-east.
type Quartet<'a> = [Option<PlaneStack<'a>>; 4];

/// A bit that a copy must have, at an offset from the cell that is north-west of its top-left one.
struct Probe {
    x: usize,
    y: usize,
    plane: usize,
    is_set: bool,
}

/// The bits of a needle's cells, and of the empty cells next to them. Those that are set come first, since they rule
/// out most.
fn probes(needle: &[StateCell], planes: usize) -> Vec<Probe> {
    let mut seen = HashSet::from_iter(needle.iter().map(|cell| cell.cell()));
    let around = needle.iter().flat_map(|cell| Area::of(cell.cell()).widened(1).cells());
    let empty = around.filter(|&cell| seen.insert(cell)).map(|cell| StateCell::new(cell, 0));
    let bits_of = |cell: StateCell| {
        let [x, y] = cell.cell().axes().map(|offset| (offset + 1) as usize);
        (0..planes).map(move |plane| Probe { x, y, plane, is_set: (cell.state() >> plane) & 1 != 0 })
    };
    let mut probes = Vec::from_iter(needle.iter().copied().chain(empty).flat_map(bits_of));
    probes.sort_by_key(|probe| !probe.is_set);
    probes
}

struct Matcher<'a> {
    probes: Vec<Probe>,
    /// The lowest level whose nodes are larger than the needle with the cells next to it.
    level: u32,
    store: Store,
    known: HashMap<Quartet<'a>, Tree>,
    control: &'a Control,
}

impl<'a> Matcher<'a> {
    /// The positions within the first node of a quartet at which every probe holds.
    fn positions(&mut self, quartet: Quartet<'a>, level: u32) -> Result<Tree, Error> {
        if quartet == [None; 4] {
            return Ok(None);
        }
        if level == LEAF_LEVEL {
            return Ok(self.positions_in(&quartet, [0, 0], level));
        }
        if let Some(tree) = self.known.get(&quartet) {
            return Ok(tree.clone());
        }
        self.control.check()?;
        let tree = if level == self.level {
            self.positions_in(&quartet, [0, 0], level)
        } else {
            let children = quartet.map(|node| node.map_or([None; 4], PlaneStack::children));
            self.quarters(|x, y| children[(y & 2) | (x >> 1)][((y & 1) << 1) | (x & 1)], level)?
        };
        self.known.insert(quartet, tree.clone());
        Ok(tree)
    }

    /// The positions within a node of this level, given the 3x3 nodes of the level below that begin at its corner.
    fn quarters(&mut self, grid: impl Fn(usize, usize) -> Option<PlaneStack<'a>>, level: u32) -> Result<Tree, Error> {
        let mut quarters: [Tree; 4] = Default::default();
        for (at, quarter) in quarters.iter_mut().enumerate() {
            let quartet = std::array::from_fn(|node| grid((at & 1) + (node & 1), (at >> 1) + (node >> 1)));
            *quarter = recurse(level, || self.positions(quartet, level - 1))?;
        }
        Ok(self.store.branch(quarters))
    }

    /// The positions within a square that begins at `[x, y]` in a quartet of the lowest level.
    fn positions_in(&mut self, quartet: &Quartet<'a>, [x, y]: [usize; 2], level: u32) -> Tree {
        if level > LEAF_LEVEL {
            let half = 1 << (level - 1);
            let quarter =
                |at: usize| self.positions_in(quartet, [x + (at & 1) * half, y + (at >> 1) * half], level - 1);
            let quarters = std::array::from_fn(quarter);
            return self.store.branch(quarters);
        }
        let (mut rows, mut rows_left): (Block, u64) = ([!0; 64], !0);
        for probe in &self.probes {
            let (left, top) = (x + probe.x, y + probe.y);
            let blocks: [&Block; 4] = std::array::from_fn(|at| {
                let (x, y) = (left + 64 * (at & 1), top + 64 * (at >> 1));
                let node = quartet.get((x >> self.level) + 2 * (y >> self.level)).copied().flatten();
                node.map_or(&[0; 64], |node| node.block_at(probe.plane, x, y))
            });
            for row in bits::ones(rows_left).map(|row| row as usize) {
                let (west, y) = ((top % 64 + row) / 64 * 2, (top + row) % 64);
                let cells = bits::straddle(blocks[west][y], blocks[west + 1][y], (left % 64) as u32);
                rows[row] &= if probe.is_set { cells } else { !cells };
                rows_left &= !(u64::from(rows[row] == 0) << row);
            }
            if rows_left == 0 {
                return None;
            }
        }
        self.store.leaf(rows)
    }
}

/// All of some patterns together. They are joined in pairs, so that none is copied often.
fn union(patterns: impl Iterator<Item = Result<Pattern, Error>>) -> Result<Pattern, Error> {
    let mut pending: Vec<Pattern> = Vec::new();
    for (index, pattern) in patterns.enumerate() {
        let pairs = pending.drain(pending.len() - index.trailing_ones() as usize..);
        let joined = pairs.rev().fold(pattern?, |later, earlier| earlier | later);
        joined.ensure_memory_for_copy()?;
        pending.push(joined);
    }
    Ok(pending.into_iter().rev().fold(Pattern::default(), |later, earlier| earlier | later))
}

impl Pattern {
    /// The top-left cell of each copy of a needle that has no other cell next to it. The needle's cells count from the
    /// top-left of its bounds, and are not all 0.
    pub(crate) fn copies_of(&self, needle: &[StateCell], control: &Control) -> Result<Self, Error> {
        if needle.iter().any(|cell| usize::from(cell.state()) >> self.planes().len() != 0) {
            return Ok(Self::default());
        }
        let level = level_to_cover(&Area::around(needle).widened(1).rect());
        let (corner, top) = (&self.occupied.corner, level.max(self.occupied.level()));
        self.ensure_memory_for_copy()?;
        let roots = self.squares(corner, top);
        let probes = probes(needle, self.planes().len());
        let mut matcher = Matcher { probes, level, store: Store::default(), known: HashMap::default(), control };
        // A position may lie just before the root, so the root is the middle of a 3x3 grid.
        let root = matcher.quarters(|x, y| PlaneStack::of(&roots).filter(|_| (x, y) == (1, 1)), top + 1)?;
        let side = Count::power_of_two(top);
        Ok(BitPlane::trimmed(root, &(corner - &Point::new(side.clone(), side)) + &Point::new(1, 1)).into())
    }

    /// This pattern, shifted to each cell of `places`.
    pub(crate) fn stamped(&self, places: &Self, control: &Control) -> Result<Self, Error> {
        // Either can be shifted by the cells of the other, so the smaller is listed.
        let are_places_few = places.population() <= self.population();
        let listed = if are_places_few { places } else { self };
        let (corner, mut cells) = (listed.bounds().unwrap_or_default().corner, Vec::new());
        listed.for_each_run(|run| {
            cells.extend((run.x..run.x + run.length).map(|x| (&corner + &Point::new(x, run.y), run.state)));
            control.check()
        })?;
        union(cells.into_iter().map(|(offset, state)| {
            control.check()?;
            Ok(if are_places_few { self.shift(&offset) } else { places.in_state(state).shift(&offset) })
        }))
    }
}
