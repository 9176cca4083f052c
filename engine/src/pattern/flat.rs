//! A pattern as a flat list of quadtree nodes with 8x8 leaves, which is how macrocell files hold it.

use foldhash::HashMap;

use super::Pattern;
use super::node::{self, LEAF_BYTES, LEAF_LEVEL, Store, Tree};
use crate::bits::Block;
use crate::memory::{self, recurse};
use crate::{Error, Point};

/// A node in a list whose nodes are numbered from 1, and whose last node is the root.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TreeNode {
    /// 8x8 cells, which is level 3. Bit 8y + x is the cell in column x of row y.
    Leaf(u64),
    /// A square of 2^level cells on a side.
    Branch {
        /// At least 2, and one more than the level of each child.
        level: u32,
        /// The numbers of earlier nodes, or 0 for an empty one: north-west, north-east, south-west, south-east.
        children: [u32; 4],
    },
    /// The states of 2x2 cells in reading order, which is level 1. Only [`States`](crate::States) has nodes below 8x8.
    States([u8; 4]),
}

impl TreeNode {
    /// The node is 2^level cells on a side.
    pub fn level(&self) -> u32 {
        match self {
            Self::Leaf(_) => 3,
            Self::Branch { level, .. } => *level,
            Self::States(_) => 1,
        }
    }

    /// Whether its children are among these nodes, and of the level below its own.
    pub(super) fn follows(&self, earlier: &[Self]) -> bool {
        let Self::Branch { level, children } = *self else { return true };
        let fits =
            |child: u32| child == 0 || earlier.get(child as usize - 1).is_some_and(|child| child.level() == level - 1);
        (2..1 << 24).contains(&level) && children.into_iter().all(fits)
    }
}

/// Copies a node of at most 64x64 cells into `block`.
fn paint(nodes: &[TreeNode], number: u32, x: usize, y: usize, block: &mut Block) {
    match (number as usize).checked_sub(1).map(|index| nodes[index]) {
        None | Some(TreeNode::States(_)) => {}
        Some(TreeNode::Leaf(cells)) => {
            block[y..].iter_mut().zip(cells.to_le_bytes()).for_each(|(row, byte)| *row |= u64::from(byte) << x);
        }
        Some(TreeNode::Branch { level, children }) => {
            for (index, child) in children.into_iter().enumerate() {
                paint(nodes, child, x + ((index & 1) << (level - 1)), y + ((index >> 1) << (level - 1)), block);
            }
        }
    }
}

#[derive(Default)]
pub(super) struct Flattener {
    pub(super) nodes: Vec<TreeNode>,
    numbers: HashMap<TreeNode, u32>,
    known: HashMap<usize, u32>,
    /// Whether to stop when memory runs short.
    checked: bool,
}

impl Flattener {
    pub(super) fn checked() -> Self {
        Self { checked: true, ..Self::default() }
    }

    pub(super) fn number(&mut self, node: TreeNode) -> u32 {
        if matches!(
            node,
            TreeNode::Leaf(0) | TreeNode::States([0, 0, 0, 0]) | TreeNode::Branch { children: [0, 0, 0, 0], .. }
        ) {
            return 0;
        }
        *self.numbers.entry(node).or_insert_with(|| {
            self.nodes.push(node);
            self.nodes.len() as u32
        })
    }

    fn part(&mut self, block: &Block, x: usize, y: usize, level: u32) -> u32 {
        let node = if level == 3 {
            TreeNode::Leaf(u64::from_le_bytes(std::array::from_fn(|row| (block[y + row] >> x) as u8)))
        } else {
            let half = 1 << (level - 1);
            let children =
                std::array::from_fn(|at| self.part(block, x + (at & 1) * half, y + at / 2 * half, level - 1));
            TreeNode::Branch { level, children }
        };
        self.number(node)
    }

    /// Grows the tables ahead of the nodes of one leaf, if there is memory for that.
    pub(super) fn make_room(&mut self) -> Result<(), Error> {
        const NODES_IN_LEAF: usize = 1024 + 256 + 64 + 16 + 4 + 1;
        let count = self.nodes.len();
        if !self.checked || count + NODES_IN_LEAF <= self.numbers.capacity() {
            return Ok(());
        }
        let wanted = 2 * count + NODES_IN_LEAF;
        let bytes = wanted as u64 * (5 * size_of::<TreeNode>() as u64 / 2);
        memory::ensure(bytes)?;
        self.numbers.try_reserve(wanted - count).map_err(|_| Error::OutOfMemory { bytes })?;
        self.nodes.try_reserve_exact(self.numbers.capacity() - count).map_err(|_| Error::OutOfMemory { bytes })
    }

    fn tree(&mut self, tree: &Tree) -> Result<u32, Error> {
        let Some(node) = tree else { return Ok(0) };
        if let Some(&number) = self.known.get(&node::address(tree)) {
            return Ok(number);
        }
        let mut children = [0; 4];
        for (number, child) in children.iter_mut().zip(node.children()) {
            *number = recurse(node.level, || self.tree(child))?;
        }
        self.make_room()?;
        let number = if node.level == LEAF_LEVEL {
            self.part(node.rows(), 0, 0, LEAF_LEVEL)
        } else {
            self.number(TreeNode::Branch { level: node.level, children })
        };
        self.known.insert(node::address(tree), number);
        Ok(number)
    }
}

impl Pattern {
    /// The pattern of the last node, with its top-left cell at `corner`.
    pub fn from_tree(nodes: &[TreeNode], corner: Point) -> Result<Self, Error> {
        let leaves = nodes.iter().filter(|node| node.level() == LEAF_LEVEL).count();
        memory::ensure(leaves as u64 * LEAF_BYTES + nodes.len() as u64 * 128)?;
        let mut store = Store::default();
        let mut trees: Vec<Tree> = vec![None];
        for (index, node) in nodes.iter().enumerate() {
            if !node.follows(&nodes[..index]) || (node.level() < 4 && !matches!(node, TreeNode::Leaf(_))) {
                return Err(Error::BadTree { index: index + 1 });
            }
            trees.push(match *node {
                TreeNode::Branch { level, children } if level > LEAF_LEVEL => {
                    store.branch(children.map(|child| trees[child as usize].clone()))
                }
                _ if node.level() == LEAF_LEVEL || index + 1 == nodes.len() => {
                    let mut block = [0; 64];
                    paint(nodes, index as u32 + 1, 0, 0, &mut block);
                    store.leaf(block)
                }
                _ => None,
            });
        }
        Ok(Self::trimmed(trees.pop().flatten(), corner))
    }

    /// The distinct nodes of a square centred on `centre`, which is the top-left cell of the root's south-east quarter.
    ///
    /// The root holds every live cell and has a level of 6 or more. An empty pattern has no nodes.
    pub fn to_tree(&self, centre: &Point) -> Vec<TreeNode> {
        let mut flattener = Flattener::default();
        flattener.tree(&self.centred_on(centre).root).expect("an unchecked flattener refuses nothing");
        flattener.nodes
    }

    /// As [`Pattern::to_tree`], but lack of memory is an error. The nodes of a soup take some twenty times its own.
    pub fn try_to_tree(&self, centre: &Point) -> Result<Vec<TreeNode>, Error> {
        self.ensure_memory_for_copy()?;
        let mut flattener = Flattener::checked();
        flattener.tree(&self.centred_on(centre).root)?;
        Ok(flattener.nodes)
    }
}
