//! Questions that are asked alike of a [`Pattern`](crate::model::Pattern) and of HashLife's arena.
//!
//! Both walk the tree one level at a time and visit each distinct node once, so their cost follows the structure, and
//! depth costs no stack.

use std::hash::Hash;

use foldhash::{HashMap, HashSet};
use num_bigint::{BigInt, BigUint};

use crate::model::geometry::{Point, Rect};
use crate::model::number::{Coord, Count};

/// A quadtree whose nodes are shared. A node of level k is 2^k cells on a side; empty nodes are `None`.
pub(crate) trait Quadtree {
    type Node: Copy + Eq + Hash;
    const LEAF_LEVEL: u32;

    /// North-west, north-east, south-west, south-east.
    fn children(&self, node: Self::Node) -> [Option<Self::Node>; 4];

    /// The masks of the occupied columns and rows.
    fn occupancy(&self, leaf: Self::Node) -> [u64; 2];

    /// Adds up `value` over the leaves, counting each as often as it occurs. `value` is given a node and its depth below
    /// the root. It may also answer for a larger node, which saves the descent.
    fn sum(&self, root: Self::Node, value: impl Fn(Self::Node, u32) -> Option<u64>) -> Count {
        let (mut total, mut depth) = (BigUint::ZERO, 0);
        let mut occurrences = HashMap::from_iter([(root, BigUint::from(1u8))]);
        while !occurrences.is_empty() {
            let mut below = HashMap::<_, BigUint>::default();
            for (node, times) in occurrences {
                if let Some(value) = value(node, depth) {
                    total += times * value;
                    continue;
                }
                for child in self.children(node).into_iter().flatten() {
                    *below.entry(child).or_default() += &times;
                }
            }
            (occurrences, depth) = (below, depth + 1);
        }
        Count(total)
    }

    /// The smallest rectangle around the live cells of a root whose top-left cell is `corner`.
    fn bounds(&self, root: Self::Node, level: u32, corner: &Point) -> Rect {
        let edge = |axis: usize, far: bool| {
            let mut offset = BigUint::ZERO;
            let mut outermost = HashSet::from_iter([root]);
            for half in (Self::LEAF_LEVEL..level).rev() {
                let mut sides: [HashSet<Self::Node>; 2] = Default::default();
                for &node in &outermost {
                    for (index, child) in self.children(node).into_iter().enumerate() {
                        sides[(index >> axis) & 1].extend(child);
                    }
                }
                let side = far != sides[usize::from(far)].is_empty();
                offset.set_bit(half.into(), side);
                outermost = std::mem::take(&mut sides[usize::from(side)]);
            }
            let mask = outermost.iter().fold(0, |mask, &leaf| mask | self.occupancy(leaf)[axis]);
            Coord(BigInt::from(offset + if far { mask.ilog2() } else { mask.trailing_zeros() }))
        };
        let cell = |far| corner + &Point::new(edge(0, far), edge(1, far));
        Rect::spanning(&cell(false), &cell(true))
    }
}
