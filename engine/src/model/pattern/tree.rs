//! A pattern as a flat list of quadtree nodes, which is how macrocell files hold it.

use foldhash::HashMap;

use super::bit_plane::BitPlane;
use super::bit_plane::node::{LEAF_BYTES, LEAF_LEVEL, Store, Tree};
use super::stack::PlaneStack;
use super::{MAX_PLANES, Pattern};
use crate::model::bits::Block;
use crate::model::geometry::Point;
use crate::system::Error;
use crate::system::memory::{self, recurse};

/// The level of [`TreeNode::Leaf`].
const BIT_LEAF_LEVEL: u32 = 3;

/// A node in a list whose nodes are numbered from 1, and whose last node is the root.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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
    /// The states of 2x2 cells in reading order, which is level 1.
    States([u8; 4]),
}

/// Which kind of leaf a list of nodes has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Leaves {
    /// [`TreeNode::Leaf`], which tells only which cells are not 0.
    Bits,
    /// [`TreeNode::States`].
    States,
}

impl TreeNode {
    /// The node is 2^level cells on a side.
    pub fn level(&self) -> u32 {
        match self {
            Self::Leaf(_) => BIT_LEAF_LEVEL,
            Self::Branch { level, .. } => *level,
            Self::States(_) => 1,
        }
    }

    /// Whether its children are among these nodes, and of the level below its own.
    fn follows(&self, earlier: &[Self]) -> bool {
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

/// The list for one plane. Each node keeps its number, and those up to 8x8 become leaves of bits.
fn plane_of(nodes: &[TreeNode], plane: usize) -> Vec<TreeNode> {
    let quarters = |cells: [u64; 4], side: usize| {
        TreeNode::Leaf(cells[0] | cells[1] << side | cells[2] << (8 * side) | cells[3] << (9 * side))
    };
    let mut bits: Vec<TreeNode> = Vec::with_capacity(nodes.len());
    for &node in nodes {
        let cells_of = |child: u32| match (child as usize).checked_sub(1).map(|child| bits[child]) {
            Some(TreeNode::Leaf(cells)) => cells,
            _ => 0,
        };
        bits.push(match node {
            TreeNode::States(states) => quarters(states.map(|state| u64::from((state >> plane) & 1)), 1),
            TreeNode::Leaf(cells) => TreeNode::Leaf(if plane == 0 { cells } else { 0 }),
            TreeNode::Branch { level: level @ ..=BIT_LEAF_LEVEL, children } => {
                quarters(children.map(cells_of), 1 << (level - 1))
            }
            branch => branch,
        });
    }
    bits
}

/// The bit plane of the last node of a list whose leaves are bits.
fn unflatten(nodes: &[TreeNode], corner: Point) -> Result<BitPlane, Error> {
    let leaves = nodes.iter().filter(|node| node.level() == LEAF_LEVEL).count();
    memory::ensure(leaves as u64 * LEAF_BYTES + nodes.len() as u64 * 128)?;
    let mut store = Store::default();
    let mut trees: Vec<Tree> = vec![None];
    for (index, node) in nodes.iter().enumerate() {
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
    Ok(BitPlane::trimmed(trees.pop().flatten(), corner))
}

/// Lists each distinct node once, after its children.
struct Flattener<'a> {
    leaves: Leaves,
    nodes: Vec<TreeNode>,
    numbers: HashMap<TreeNode, u32>,
    known: HashMap<PlaneStack<'a>, u32>,
}

impl<'a> Flattener<'a> {
    fn number(&mut self, node: TreeNode) -> u32 {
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

    /// The square of this level at (x, y) within 64x64 cells. `leaf` gives the node of a square that is one.
    fn part(&mut self, x: usize, y: usize, level: u32, leaf: &impl Fn(usize, usize, u32) -> Option<TreeNode>) -> u32 {
        let node = leaf(x, y, level).unwrap_or_else(|| {
            let half = 1 << (level - 1);
            let child = |at: usize| self.part(x + at % 2 * half, y + at / 2 * half, level - 1, leaf);
            TreeNode::Branch { level, children: std::array::from_fn(child) }
        });
        self.number(node)
    }

    fn block(&mut self, block: PlaneStack) -> u32 {
        match self.leaves {
            Leaves::Bits => {
                let rows: Block = std::array::from_fn(|y| block.occupied(y));
                self.part(0, 0, LEAF_LEVEL, &|x, y, level| {
                    let bytes = || std::array::from_fn(|row| (rows[y + row] >> x) as u8);
                    (level == BIT_LEAF_LEVEL).then(|| TreeNode::Leaf(u64::from_le_bytes(bytes())))
                })
            }
            Leaves::States => {
                let rows = Vec::from_iter((0..64).map(|y| block.row(y)));
                self.part(0, 0, LEAF_LEVEL, &|x, y, level| {
                    (level == 1).then(|| TreeNode::States(std::array::from_fn(|at| rows[y + at / 2][x + at % 2])))
                })
            }
        }
    }

    /// Grows the tables ahead of the nodes of 64x64 cells, if there is memory for that.
    fn make_room(&mut self) -> Result<(), Error> {
        const NODES_IN_BLOCK: usize = 1024 + 256 + 64 + 16 + 4 + 1;
        let count = self.nodes.len();
        if count + NODES_IN_BLOCK <= self.numbers.capacity() {
            return Ok(());
        }
        let wanted = 2 * count + NODES_IN_BLOCK;
        let bytes = wanted as u64 * (5 * size_of::<TreeNode>() as u64 / 2);
        memory::ensure(bytes)?;
        self.numbers.try_reserve(wanted - count).map_err(|_| Error::OutOfMemory { bytes })?;
        self.nodes.try_reserve_exact(self.numbers.capacity() - count).map_err(|_| Error::OutOfMemory { bytes })
    }

    fn flatten(&mut self, stack: Option<PlaneStack<'a>>) -> Result<u32, Error> {
        let Some(stack) = stack else { return Ok(0) };
        if let Some(&number) = self.known.get(&stack) {
            return Ok(number);
        }
        let (level, mut children) = (stack.level(), [0; 4]);
        for (number, child) in children.iter_mut().zip(stack.children()) {
            *number = recurse(level, || self.flatten(child))?;
        }
        self.make_room()?;
        let number =
            if level == LEAF_LEVEL { self.block(stack) } else { self.number(TreeNode::Branch { level, children }) };
        self.known.insert(stack, number);
        Ok(number)
    }
}

impl Pattern {
    /// The pattern of the last node, with its top-left cell at `corner`.
    pub fn from_tree(nodes: &[TreeNode], corner: Point) -> Result<Self, Error> {
        if let Some(index) = (0..nodes.len()).find(|&index| !nodes[index].follows(&nodes[..index])) {
            return Err(Error::BadTree { index: index + 1 });
        }
        if nodes.iter().all(|node| matches!(node, TreeNode::Leaf(_)) || node.level() > BIT_LEAF_LEVEL) {
            return unflatten(nodes, corner).map(Self::from);
        }
        let states = nodes.iter().flat_map(|node| if let TreeNode::States(states) = node { *states } else { [1; 4] });
        let count = MAX_PLANES - states.fold(1, |all, state| all | state).leading_zeros() as usize;
        let planes = (0..count).map(|plane| unflatten(&plane_of(nodes, plane), corner.clone()));
        Ok(Self::from_planes(planes.collect::<Result<Vec<_>, _>>()?))
    }

    /// The distinct nodes of a square centred on `centre`, which is the top-left cell of the root's south-east quarter.
    ///
    /// The root holds every cell and has a level of 6 or more. An empty pattern has no nodes. Those of a soup take some
    /// twenty times its own memory.
    pub fn to_tree(&self, centre: &Point, leaves: Leaves) -> Result<Vec<TreeNode>, Error> {
        self.ensure_memory_for_copy()?;
        let roots = self.squares_like(&self.occupied.centred_on(centre));
        let mut flattener =
            Flattener { leaves, nodes: Vec::new(), numbers: HashMap::default(), known: HashMap::default() };
        flattener.flatten(PlaneStack::of(&roots))?;
        Ok(flattener.nodes)
    }
}
