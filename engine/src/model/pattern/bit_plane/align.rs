//! Cuts a square at any position out of a pattern.
//!
//! A square that is off the grid lies within a quartet, 2x2 nodes of its own level. Each of its quarters lies within a
//! quartet of their children, and so on down to the leaves, where bits are shifted. A regular pattern has few
//! distinct quartets.

use foldhash::HashMap;
use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::BitPlane;
use super::node::{self, LEAF_LEVEL, Store, Tree};
use crate::model::bits::straddle;
use crate::model::geometry::{Point, Rect};
use crate::model::number::Count;
use crate::system::memory::recurse;

/// North-west, north-east, south-west, south-east.
type Quartet<'a> = [&'a Tree; 4];

struct Cutter {
    /// Where the square begins within the top quartet. Below that, only the low bits count.
    offset: [BigUint; 2],
    /// The level up to which each offset is a whole number of nodes.
    aligned: [u64; 2],
    store: Store,
    known: HashMap<[usize; 4], Tree>,
}

impl Cutter {
    /// The quartet, one level down, that holds the given quarter of the square.
    fn descend<'a>(&self, quartet: Quartet<'a>, level: u32, quarter: usize) -> Quartet<'a> {
        let [left, top] = [0, 1].map(|axis| usize::from(self.offset[axis].bit((level - 1).into())));
        std::array::from_fn(|index| {
            let (x, y) = (left + (quarter & 1) + (index & 1), top + (quarter >> 1) + (index >> 1));
            &node::children(quartet[(y & 2) | (x >> 1)])[((y & 1) << 1) | (x & 1)]
        })
    }

    fn cut(&mut self, mut quartet: Quartet<'_>, level: u32) -> Tree {
        let [whole_x, whole_y] = self.aligned.map(|aligned| aligned >= level.into());
        if whole_x && whole_y {
            return quartet[0].clone();
        }
        // Nodes that the square does not reach must not tell quartets apart.
        for (index, tree) in quartet.iter_mut().enumerate() {
            if (whole_x && index & 1 != 0) || (whole_y && index & 2 != 0) {
                *tree = &None;
            }
        }
        let key = quartet.map(node::address);
        if key == [0; 4] {
            return None;
        }
        if let Some(tree) = self.known.get(&key) {
            return tree.clone();
        }
        let tree = if level == LEAF_LEVEL {
            let [x, y] = [0, 1].map(|axis| (self.offset[axis].iter_u32_digits().next().unwrap_or(0) % 64) as usize);
            let rows = quartet.map(node::rows);
            self.store.leaf(std::array::from_fn(|row| {
                let (west, row) = ((y + row) / 64 * 2, (y + row) % 64);
                straddle(rows[west][row], rows[west + 1][row], x as u32)
            }))
        } else {
            let quarters = recurse(level, || {
                std::array::from_fn(|quarter| self.cut(self.descend(quartet, level, quarter), level - 1))
            });
            self.store.branch(quarters)
        };
        self.known.insert(key, tree.clone());
        tree
    }
}

impl BitPlane {
    /// The square of this level whose top-left cell is `corner`.
    pub(crate) fn square(&self, corner: &Point, level: u32) -> Tree {
        let mut store = Store::default();
        let top = level.max(self.level());
        let Point { x, y } = corner - &self.corner;
        // The root is in the quartet's first column if the square begins within it, and in the second if just before.
        let place = |offset: &num_bigint::BigInt| (-(offset >> top)).to_usize().filter(|&place| place < 2);
        let index = place(&x.0)? + 2 * place(&y.0)?;
        let root = (self.level()..top).fold(self.root.clone(), |root, _| store.branch([root, None, None, None]));
        let mut quartet = [&None; 4];
        quartet[index] = &root;

        let offset = [x.0, y.0].map(|offset| (&offset - ((&offset >> top) << top)).into_parts().1);
        let aligned = offset.each_ref().map(|offset| offset.trailing_zeros().unwrap_or(u64::MAX));
        let mut cutter = Cutter { offset, aligned, store, known: HashMap::default() };
        for level in (level + 1..=top).rev() {
            quartet = cutter.descend(quartet, level, 0);
        }
        cutter.cut(quartet, level)
    }

    /// The same cells under the smallest root whose south-east quarter begins at `centre`.
    pub(crate) fn centred_on(&self, centre: &Point) -> Self {
        let Some(bounds) = self.bounds() else { return Self::default() };
        let (before, after) = (&(centre - &bounds.corner) - &Point::new(1, 1), &bounds.last() - centre);
        let reach = [before.x, before.y, after.x, after.y].into_iter().max().unwrap_or_default();
        let level = (reach.0.bits() as u32 + 1).max(LEAF_LEVEL);
        let half = Count::power_of_two(level - 1);
        let corner = centre - &Point::new(half.clone(), half);
        Self { root: self.square(&corner, level), corner }
    }

    /// The smallest square around `rect` that shares this pattern's nodes of level `grain` and below.
    pub(crate) fn square_around(&self, rect: &Rect, grain: u32) -> (Point, u32) {
        let Point { x, y } = &rect.corner - &self.corner;
        let corner = &self.corner + &Point::new(x >> grain << grain, y >> grain << grain);
        let reach = &rect.last() - &corner;
        (corner, (reach.x.0.bits().max(reach.y.0.bits()) as u32).max(grain))
    }

    /// The square that the root covers.
    pub(crate) fn extent(&self) -> Rect {
        let side = Count::power_of_two(self.level());
        Rect::new(self.corner.clone(), side.clone(), side)
    }
}
