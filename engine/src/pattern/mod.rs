//! Patterns: immutable quadtrees of shared nodes.
//!
//! A pattern is a root node and the position of its top-left cell. The root may sit anywhere, so a shift only moves
//! that position. Operations on two patterns first cut one of them along the grid of the other (`align`), and all of
//! them remember their results by node, so their cost follows the number of distinct nodes and not the cells.

mod align;
mod builder;
mod combine;
mod densities;
mod draw;
mod flat;
mod list;
pub(crate) mod node;
mod picture;
mod random;
mod scan;
pub(crate) mod states;
mod transform;

use std::fmt;
use std::hash::{Hash, Hasher};

pub use builder::PatternBuilder;
pub use combine::Combine;
pub(crate) use densities::Densities;
pub use draw::Viewport;
pub use flat::TreeNode;
use foldhash::HashSet;
use node::{LEAF_LEVEL, Node, Nodes, Shared, Store, Tree};
pub use picture::PictureError;
pub use scan::Run;
pub use states::States;

use crate::quadtree::Quadtree;
use crate::{Count, Error, Point, Rect, memory};

/// A finite set of live cells on the plane. Clones and shifts are cheap, and equal parts are stored once.
///
/// ```
/// use lifeboard_engine::{Combine, Count, Pattern, Point, Rect};
///
/// let side = Count::power_of_two(30);
/// let square = Pattern::filled(&Rect::new(Point::new(0, 0), side.clone(), side));
/// let rim = square.combine(Combine::AndNot, &square.shift(&Point::new(1, 1)));
/// assert_eq!(rim.population(), Count::from((1u64 << 31) - 1));
/// ```
#[derive(Clone, Default)]
pub struct Pattern {
    pub(crate) root: Tree,
    /// The top-left cell of the root.
    pub(crate) corner: Point,
}

impl Pattern {
    /// The pattern in which every cell of `rect` is alive.
    pub fn filled(rect: &Rect) -> Self {
        // A square at any level is full, or cut by the right edge, the bottom edge or both: bits 0 and 1 of its index.
        let mut store = Store::default();
        let lengths = [&rect.width.0, &rect.height.0];
        let [columns, rows] = lengths.map(|length| length.iter_u64_digits().next().unwrap_or(0) % 64);
        let mut squares: [Tree; 4] = std::array::from_fn(|cut| {
            let row = crate::bits::low_bits(if cut & 1 != 0 { columns } else { 64 });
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
    pub fn is_empty(&self) -> bool {
        self.root.is_none()
    }

    /// The number of live cells.
    pub fn population(&self) -> Count {
        self.sum(|node| (node.population < u64::MAX).then_some(node.population))
    }

    /// The number of leaves, if none were shared.
    pub(crate) fn leaf_count(&self) -> Count {
        self.sum(|node| (node.level == LEAF_LEVEL).then_some(1))
    }

    fn sum(&self, value: impl Fn(&Node) -> Option<u64>) -> Count {
        let Some(root) = &self.root else { return Count::default() };
        value(root).map_or_else(|| Nodes::default().sum(Shared(root), |node| value(node.0)), Count::from)
    }

    /// The smallest rectangle that holds every live cell, if there is one.
    pub fn bounds(&self) -> Option<Rect> {
        self.root.as_ref().map(|root| Nodes::default().bounds(Shared(root), root.level, &self.corner))
    }

    /// Whether the cell is alive.
    pub fn contains(&self, cell: &Point) -> bool {
        node::rows(&self.square(cell, LEAF_LEVEL))[0] & 1 != 0
    }

    /// This pattern, moved right by `offset.x` and down by `offset.y`.
    pub fn shift(&self, offset: &Point) -> Self {
        Self { root: self.root.clone(), corner: &self.corner + offset }
    }

    /// The shift that turns this pattern into `other`, if there is one.
    pub(crate) fn displacement_to(&self, other: &Pattern) -> Option<Point> {
        let shift = &other.bounds().unwrap_or_default().corner - &self.bounds().unwrap_or_default().corner;
        (self.shift(&shift) == *other).then_some(shift)
    }

    /// Checks that there is memory for a second pattern as large as this.
    ///
    /// [`Pattern::transform`] and [`Pattern::combine`] may make one and cannot fail, so like any allocation they end the
    /// program when there is none.
    pub fn ensure_memory_for_copy(&self) -> Result<(), Error> {
        self.ensure_memory_for_copies(1)
    }

    fn ensure_memory_for_copies(&self, count: u64) -> Result<(), Error> {
        let Some(root) = &self.root else { return Ok(()) };
        if root.population.saturating_mul(count * node::LEAF_BYTES) < memory::TINY {
            return Ok(());
        }
        // The tables that find the new nodes take a quarter as much again.
        memory::ensure(count * self.memory_beyond(&Self::default()) / 4 * 5)
    }

    /// An estimate of the bytes that this pattern takes beyond the parts it shares with `other`.
    pub fn memory_beyond(&self, other: &Pattern) -> u64 {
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
}

/// Patterns are equal if the same cells are alive, however they were built.
impl PartialEq for Pattern {
    fn eq(&self, other: &Self) -> bool {
        let population = |pattern: &Self| pattern.root.as_ref().map(|root| root.population);
        if node::address(&self.root) == node::address(&other.root) {
            return self.is_empty() || self.corner == other.corner;
        }
        population(self) == population(other) && self.combine(Combine::Xor, other).is_empty()
    }
}

impl Eq for Pattern {}

impl Hash for Pattern {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.bounds(), States::from(self.clone()).fingerprint()).hash(state);
    }
}

impl fmt::Debug for Pattern {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut summary = formatter.debug_struct("Pattern");
        summary.field("population", &self.population()).field("bounds", &self.bounds()).finish()
    }
}
