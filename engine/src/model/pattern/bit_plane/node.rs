//! The nodes of a pattern, and the store that makes equal ones the same.

use std::hash::{Hash, Hasher};
use std::marker::PhantomData;
use std::sync::Arc;

use foldhash::HashSet;

use crate::model::bits::{self, Block};
use crate::model::geometry::Rect;
use crate::model::quadtree::Quadtree;
use crate::system::Error;
use crate::system::memory::{self, recurse};

/// Leaves are 64x64, so that a soup costs little more than its one bit per cell.
pub(crate) const LEAF_LEVEL: u32 = 6;
/// What a leaf takes, with its node, its share of the branches and the allocator's overhead.
pub(crate) const LEAF_BYTES: u64 = 720;

/// Memory is asked for ahead, for as many leaves again but at most this many.
const LEAVES_PER_CHECK: usize = 1 << 16;

/// To be called before each new leaf of a pattern that has `leaves` so far.
pub(crate) fn check_memory(leaves: usize) -> Result<(), Error> {
    if !(leaves + 1).is_power_of_two() && !(leaves + 1).is_multiple_of(LEAVES_PER_CHECK) {
        return Ok(());
    }
    // The branches above the leaves, and the tables that find them, take about a third as much.
    let ahead = (leaves.min(LEAVES_PER_CHECK) + leaves / 3) as u64 * LEAF_BYTES;
    memory::ensure(ahead).map_err(|_| Error::OutOfMemory { bytes: leaves as u64 * LEAF_BYTES + ahead })
}

/// A level whose squares are wider and taller than `rect`.
pub(crate) fn level_to_cover(rect: &Rect) -> u32 {
    (rect.width.bits().max(rect.height.bits()) as u32).max(LEAF_LEVEL)
}

/// A square of cells; `None` is an empty square of any level.
pub(crate) type Tree = Option<Arc<Node>>;

const NO_CHILDREN: &[Tree; 4] = &[None, None, None, None];

pub(crate) struct Node {
    pub(crate) level: u32,
    /// Whether every cell is alive.
    pub(crate) full: bool,
    /// Saturates at `u64::MAX`.
    pub(crate) population: u64,
    /// Of the cells, so it is the same for equal nodes of different stores.
    pub(crate) hash: u64,
    kind: Contents,
}

enum Contents {
    Leaf(Box<Block>),
    /// North-west, north-east, south-west, south-east.
    Branch([Tree; 4]),
}

impl Node {
    /// The cells of a leaf; a branch has none of its own.
    pub(crate) fn rows(&self) -> &Block {
        match &self.kind {
            Contents::Leaf(rows) => rows,
            Contents::Branch(_) => &[0; 64],
        }
    }

    pub(crate) fn children(&self) -> &[Tree; 4] {
        match &self.kind {
            Contents::Leaf(_) => NO_CHILDREN,
            Contents::Branch(children) => children,
        }
    }
}

pub(crate) fn rows(tree: &Tree) -> &Block {
    tree.as_deref().map_or(&[0; 64], Node::rows)
}

pub(crate) fn children(tree: &Tree) -> &[Tree; 4] {
    tree.as_deref().map_or(NO_CHILDREN, Node::children)
}

/// Identifies a node for as long as it lives; operations remember their results under it.
pub(crate) fn address(tree: &Tree) -> usize {
    tree.as_ref().map_or(0, |node| Arc::as_ptr(node).addr())
}

impl Drop for Node {
    fn drop(&mut self) {
        if let Contents::Branch(children) = &mut self.kind {
            recurse(self.level, || children.fill(None));
        }
    }
}

impl Hash for Node {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.hash);
    }
}

/// Shallow: branches are equal if they have the very same children.
impl PartialEq for Node {
    fn eq(&self, other: &Self) -> bool {
        match (&self.kind, &other.kind) {
            (Contents::Leaf(ours), Contents::Leaf(theirs)) => ours == theirs,
            (Contents::Branch(ours), Contents::Branch(theirs)) => {
                ours.iter().map(address).eq(theirs.iter().map(address))
            }
            _ => false,
        }
    }
}

impl Eq for Node {}

/// Makes the nodes of one operation, sharing those that are equal.
#[derive(Default)]
pub(crate) struct Store(HashSet<Arc<Node>>);

impl Store {
    pub(crate) fn leaf(&mut self, rows: impl Into<Box<Block>>) -> Tree {
        let rows = rows.into();
        let population = bits::population(&*rows);
        let (full, hash) = (population == 64 * 64, bits::hash(&rows));
        self.share(Node { level: LEAF_LEVEL, full, population, hash, kind: Contents::Leaf(rows) })
    }

    pub(crate) fn branch(&mut self, children: [Tree; 4]) -> Tree {
        let nodes = || children.iter().flatten();
        self.share(Node {
            level: nodes().next()?.level + 1,
            full: nodes().filter(|child| child.full).count() == 4,
            population: nodes().fold(0, |sum, child| child.population.saturating_add(sum)),
            hash: bits::hash(children.each_ref().map(|child| child.as_ref().map_or(0, |child| child.hash))),
            kind: Contents::Branch(children),
        })
    }

    fn share(&mut self, node: Node) -> Tree {
        if node.population == 0 {
            return None;
        }
        Some(self.0.get(&node).cloned().unwrap_or_else(|| {
            let node = Arc::new(node);
            self.0.insert(node.clone());
            node
        }))
    }
}

/// A node that is compared by its address.
#[derive(Clone, Copy)]
pub(crate) struct Shared<'a>(pub(crate) &'a Node);

impl Hash for Shared<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        std::ptr::hash(self.0, state);
    }
}

impl PartialEq for Shared<'_> {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.0, other.0)
    }
}

impl Eq for Shared<'_> {}

/// The nodes of patterns, seen as a [`Quadtree`].
#[derive(Default)]
pub(crate) struct Nodes<'a>(PhantomData<&'a Node>);

impl<'a> Quadtree for Nodes<'a> {
    type Node = Shared<'a>;
    const LEAF_LEVEL: u32 = LEAF_LEVEL;

    fn children(&self, node: Shared<'a>) -> [Option<Shared<'a>>; 4] {
        node.0.children().each_ref().map(|child| child.as_deref().map(Shared))
    }

    fn occupancy(&self, leaf: Shared<'a>) -> [u64; 2] {
        bits::occupancy(leaf.0.rows())
    }
}
