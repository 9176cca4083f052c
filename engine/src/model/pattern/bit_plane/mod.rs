//! One bit for each cell of the plane, as an immutable quadtree of shared nodes.
//!
//! A bit plane is a root node and the position of its top-left cell. The root may sit anywhere, so a shift only moves
//! that position. An operation on two planes first cuts one of them along the grid of the other (`align`). Every
//! operation memoises its results by node, so its cost follows the number of distinct nodes and not of cells.

mod align;
mod builder;
mod combine;
mod densities;
mod draw;
pub(crate) mod node;
mod sums;
mod transform;

pub(crate) use builder::BitPlaneBuilder;
pub use combine::Combine;
pub(crate) use densities::Densities;
pub use draw::Viewport;
use foldhash::HashSet;
use node::{LEAF_LEVEL, Node, Nodes, Shared, Store, Tree};

use crate::model::bits::Block;
use crate::model::geometry::{Point, Rect};
use crate::model::number::Count;
use crate::model::quadtree::Quadtree;
use crate::system::{Error, memory};

/// A finite set of cells. Clones and shifts are cheap, and equal parts are stored once.
#[derive(Clone, Default)]
pub(crate) struct BitPlane {
    pub(crate) root: Tree,
    /// The top-left cell of the root.
    pub(crate) corner: Point,
}

impl BitPlane {
    /// The pattern in which every cell of `rect` is alive.
    pub(crate) fn filled(rect: &Rect) -> Self {
        // A square at any level is full, or cut by the right edge, the bottom edge or both: bits 0 and 1 of its index.
        let mut store = Store::default();
        let lengths = [&rect.width.0, &rect.height.0];
        let [columns, rows] = lengths.map(|length| length.iter_u64_digits().next().unwrap_or(0) % 64);
        let mut squares: [Tree; 4] = std::array::from_fn(|cut| {
            let row = crate::model::bits::low_bits(if cut & 1 != 0 { columns } else { 64 });
            store.leaf(std::array::from_fn(|y| if cut & 2 == 0 || (y as u64) < rows { row } else { 0 }))
        });
        for level in u64::from(LEAF_LEVEL)..rect.width.bits().max(rect.height.bits()) {
            let child = |cut: usize, quadrant: usize| {
                let mut child_cut = 0;
                for axis in (0..2).filter(|axis| (cut >> axis) & 1 != 0) {
                    match ((quadrant >> axis) & 1 != 0).cmp(&lengths[axis].bit(level)) {
                        std::cmp::Ordering::Less => {}
                        std::cmp::Ordering::Equal => child_cut |= 1 << axis,
                        std::cmp::Ordering::Greater => return None,
                    }
                }
                squares[child_cut].clone()
            };
            squares = std::array::from_fn(|cut| store.branch(std::array::from_fn(|quadrant| child(cut, quadrant))));
        }
        Self::trimmed(squares[3].take(), rect.corner.clone())
    }

    /// The pattern with this root, less the levels at the top that hold a single child.
    pub(crate) fn trimmed(mut root: Tree, corner: Point) -> Self {
        let mut offset = Point::default();
        while let Some(node) = &root {
            let mut occupied = node.children().iter().enumerate().filter(|(_, child)| child.is_some());
            let (Some((index, child)), None) = (occupied.next(), occupied.next()) else { break };
            offset.x.0.set_bit((node.level - 1).into(), index & 1 != 0);
            offset.y.0.set_bit((node.level - 1).into(), index & 2 != 0);
            root = child.clone();
        }
        Self { root, corner: &corner + &offset }
    }

    pub(crate) fn level(&self) -> u32 {
        self.root.as_ref().map_or(LEAF_LEVEL, |root| root.level)
    }

    /// Whether no cell is alive.
    pub(crate) fn is_empty(&self) -> bool {
        self.root.is_none()
    }

    /// The number of live cells.
    pub(crate) fn population(&self) -> Count {
        self.sum(|node| (node.population < u64::MAX).then_some(node.population))
    }

    /// The number of leaves, if none were shared.
    pub(crate) fn leaf_count(&self) -> Count {
        self.sum(|node| (node.level == LEAF_LEVEL).then_some(1))
    }

    /// The number of leaves as they are stored, each once.
    pub(crate) fn distinct_leaves(&self) -> usize {
        let mut nodes = HashSet::from_iter(self.root.as_deref().map(Shared));
        for _ in LEAF_LEVEL..self.level() {
            nodes = nodes.into_iter().flat_map(|node| Nodes::default().children(node)).flatten().collect();
        }
        nodes.len()
    }

    fn sum(&self, value: impl Fn(&Node) -> Option<u64>) -> Count {
        let Some(root) = &self.root else { return Count::default() };
        value(root).map_or_else(|| Nodes::default().sum(Shared(root), |node, _| value(node.0)), Count::from)
    }

    /// The smallest rectangle that holds every live cell, if there is one.
    pub(crate) fn bounds(&self) -> Option<Rect> {
        self.root.as_ref().map(|root| Nodes::default().bounds(Shared(root), root.level, &self.corner))
    }

    /// Whether the cell is alive.
    pub(crate) fn contains(&self, cell: &Point) -> bool {
        node::rows(&self.square(cell, LEAF_LEVEL))[0] & 1 != 0
    }

    /// This pattern, moved right by `offset.x` and down by `offset.y`.
    pub(crate) fn shift(&self, offset: &Point) -> Self {
        Self { root: self.root.clone(), corner: &self.corner + offset }
    }

    /// Checks that there is memory for `count` more planes as large as this.
    pub(crate) fn ensure_memory_for_copies(&self, count: u64) -> Result<(), Error> {
        let Some(root) = &self.root else { return Ok(()) };
        if root.population.saturating_mul(count * node::LEAF_BYTES) < memory::TINY {
            return Ok(());
        }
        // The tables that find the new nodes take a quarter as much again.
        memory::ensure(count * self.memory_beyond(&Self::default()) / 4 * 5)
    }

    /// An estimate of the bytes that this pattern takes beyond the parts it shares with `other`.
    pub(crate) fn memory_beyond(&self, other: &BitPlane) -> u64 {
        // Both trees are opened a level at a time, and a shared node is not opened, so the cost follows the difference.
        let [mut ours, mut theirs] =
            [self, other].map(|pattern| HashSet::from_iter(pattern.root.as_deref().map(Shared)));
        let mut bytes = 0;
        for level in (LEAF_LEVEL..=self.level().max(other.level())).rev() {
            ours.retain(|node| !theirs.remove(node));
            let size = if level == LEAF_LEVEL { node::LEAF_BYTES } else { size_of::<Node>() as u64 + 32 };
            bytes += size * ours.iter().filter(|node| node.0.level == level).count() as u64;
            for nodes in [&mut ours, &mut theirs] {
                let opened: Vec<_> = nodes.extract_if(|node| node.0.level == level).collect();
                nodes.extend(opened.into_iter().flat_map(|node| Nodes::default().children(node)).flatten());
            }
        }
        bytes
    }

    /// Calls `visit` with each leaf and its offset from `origin`. Fails if a leaf may be 2^62 cells from there.
    pub(crate) fn for_each_leaf(
        &self,
        origin: &Point,
        mut visit: impl FnMut(i64, i64, &Block) -> Result<(), Error>,
    ) -> Result<(), Error> {
        // A root may be far larger than its cells, and begin far from them.
        let tight = self.clone().recentred();
        let Some(root) = tight.root.as_deref() else { return Ok(()) };
        let offset = &tight.corner - origin;
        let near =
            |offset| i64::try_from(offset).ok().filter(|offset| offset.unsigned_abs() < 1 << 61 && root.level < 62);
        let (left, top) = near(&offset.x).zip(near(&offset.y)).ok_or(Error::TooWide)?;
        let mut pending = vec![(left, top, root)];
        while let Some((x, y, node)) = pending.pop() {
            if node.level == LEAF_LEVEL {
                visit(x, y, node.rows())?;
            }
            let half = 1 << (node.level - 1);
            for (index, child) in [0, 1, 2, 3].into_iter().zip(node.children()).rev() {
                pending.extend(child.as_deref().map(|child| (x + (index & 1) * half, y + (index >> 1) * half, child)));
            }
        }
        Ok(())
    }
}

/// Planes are equal if they have the same cells, however they were built.
impl PartialEq for BitPlane {
    fn eq(&self, other: &Self) -> bool {
        let population = |pattern: &Self| pattern.root.as_ref().map(|root| root.population);
        if node::address(&self.root) == node::address(&other.root) {
            return self.is_empty() || self.corner == other.corner;
        }
        population(self) == population(other) && self.combine(Combine::Xor, other).is_empty()
    }
}

impl Eq for BitPlane {}
