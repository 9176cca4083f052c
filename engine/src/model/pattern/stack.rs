//! The planes of a pattern as one quadtree, for work that needs whole states.

use std::marker::PhantomData;

use super::bit_plane::BitPlane;
use super::bit_plane::node::{LEAF_LEVEL, Node, Shared, Tree};
use super::{MAX_PLANES, Pattern};
use crate::model::bits::{self, Block};
use crate::model::geometry::Point;
use crate::model::quadtree::Quadtree;

/// The same square of each plane, not all of them empty.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct PlaneStack<'a>([Option<Shared<'a>>; MAX_PLANES]);

impl<'a> PlaneStack<'a> {
    /// The trees must be of one level.
    pub(crate) fn of(trees: impl IntoIterator<Item = &'a Tree>) -> Option<Self> {
        let mut nodes = [None; MAX_PLANES];
        nodes.iter_mut().zip(trees).for_each(|(node, tree)| *node = tree.as_deref().map(Shared));
        nodes.iter().any(Option::is_some).then_some(Self(nodes))
    }

    fn nodes(self) -> impl Iterator<Item = (usize, &'a Node)> {
        self.0.into_iter().enumerate().filter_map(|(plane, node)| Some((plane, node?.0)))
    }

    pub(crate) fn level(self) -> u32 {
        self.nodes().next().map_or(LEAF_LEVEL, |(_, node)| node.level)
    }

    pub(crate) fn children(self) -> [Option<Self>; 4] {
        std::array::from_fn(|index| Self::of(self.0.map(|node| node.map_or(&None, |node| &node.0.children()[index]))))
    }

    /// The rows of each plane of a leaf.
    pub(crate) fn blocks(self) -> [&'a Block; MAX_PLANES] {
        self.0.map(|node| node.map_or(&[0; 64], |node| node.0.rows()))
    }

    /// The rows of one plane in the leaf that holds a cell. Bits of its position above this level are ignored.
    pub(super) fn block_at(self, plane: usize, x: usize, y: usize) -> &'a Block {
        let mut node = self.0[plane].map(|node| node.0);
        while let Some(branch) = node.filter(|node| node.level > LEAF_LEVEL) {
            let [east, south] = [x, y].map(|position| (position >> (branch.level - 1)) & 1);
            node = branch.children()[east + 2 * south].as_deref();
        }
        node.map_or(&[0; 64], Node::rows)
    }

    /// The cells of a row of a leaf that are not 0.
    pub(crate) fn occupied(self, y: usize) -> u64 {
        self.nodes().fold(0, |all, (_, node)| all | node.rows()[y])
    }

    /// The states of a row of a leaf.
    pub(crate) fn row(self, y: usize) -> [u8; 64] {
        let mut states = [0; 8];
        for (plane, node) in self.nodes() {
            states
                .iter_mut()
                .zip(node.rows()[y].to_le_bytes())
                .for_each(|(all, byte)| *all |= bits::spread(byte) << plane);
        }
        bytemuck::cast(states.map(u64::to_le_bytes))
    }

    /// The cells of a row of a leaf whose state differs from that to their left. The first always does.
    pub(crate) fn changes(self, y: usize) -> u64 {
        self.nodes().fold(1, |all, (_, node)| all | (node.rows()[y] ^ node.rows()[y] << 1))
    }
}

/// Stacks, seen as a [`Quadtree`].
#[derive(Default)]
pub(super) struct Stacks<'a>(PhantomData<PlaneStack<'a>>);

impl<'a> Quadtree for Stacks<'a> {
    type Node = PlaneStack<'a>;
    const LEAF_LEVEL: u32 = LEAF_LEVEL;

    fn children(&self, stack: PlaneStack<'a>) -> [Option<PlaneStack<'a>>; 4] {
        stack.children()
    }

    fn occupancy(&self, leaf: PlaneStack<'a>) -> [u64; 2] {
        bits::occupancy(&std::array::from_fn::<_, 64, _>(|y| leaf.occupied(y)))
    }
}

impl Pattern {
    /// The square of each plane that has this level and this top-left cell.
    pub(super) fn squares(&self, corner: &Point, level: u32) -> Vec<Tree> {
        self.planes().iter().map(|plane| plane.square(corner, level)).collect()
    }

    /// The square of each plane that is the root of `frame`.
    pub(crate) fn squares_like(&self, frame: &BitPlane) -> Vec<Tree> {
        if self.planes.is_empty() { vec![frame.root.clone()] } else { self.squares(&frame.corner, frame.level()) }
    }
}
