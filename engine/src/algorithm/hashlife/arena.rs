//! HashLife's nodes: each distinct square exists once, under a 32-bit id.

use bytemuck::{Pod, Zeroable};

use super::leaf::Leaf;
use super::table::{Table, Value, fold};
use crate::Error;
use crate::events::{self, Event};
use crate::kernel::prefetch;
use crate::quadtree::Quadtree;

/// A square. 0 is the empty square of any level, and leaves have their top bit set.
pub(super) type Id = u32;
pub(super) const EMPTY: Id = 0;
const LEAF: Id = 1 << 31;

/// The share of the budget that may survive a collection: with the results kept, and at all. With more, collections
/// would follow each other so closely that no work got done.
const MOST_KEPT_WITH_RESULTS: f64 = 0.7;
const MOST_KEPT: f64 = 0.875;
/// The nodes that may be made between two collections, however few survived.
const FEWEST_NEW_NODES: usize = 32;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Branch {
    key: Key,
    /// The central half of the square, after the step that `step` stands for: its length and the parity at its start.
    /// A `step` of 0 means that it is not known.
    pub(super) result: Id,
    pub(super) step: u32,
}

/// The two northern and the two southern children. As wide words they are hashed and compared without a detour
/// through memory, where a wide read would have to wait for narrow writes.
type Key = [u64; 2];

#[inline(always)]
fn leaf_id(number: u32) -> Id {
    if number == 0 { EMPTY } else { number | LEAF }
}

impl Branch {
    #[inline(always)]
    fn new(&[nw, ne, sw, se]: &[Id; 4]) -> Self {
        let key = [u64::from(nw) | (u64::from(ne) << 32), u64::from(sw) | (u64::from(se) << 32)];
        Self { key, result: EMPTY, step: 0 }
    }

    /// North-west, north-east, south-west, south-east.
    #[inline(always)]
    pub(super) fn children(&self) -> [Id; 4] {
        let [north, south] = self.key;
        [north as Id, (north >> 32) as Id, south as Id, (south >> 32) as Id]
    }
}

impl Value for Branch {
    #[inline(always)]
    fn hash(&self) -> u64 {
        let [north, south] = self.key;
        fold(fold(north ^ 0x243f_6a88_85a3_08d3, south ^ 0x1319_8a2e_0370_7344), 0x9e37_79b9_7f4a_7c15)
    }

    #[inline(always)]
    fn same_as(&self, other: &Self) -> bool {
        (self.key[0] ^ other.key[0]) | (self.key[1] ^ other.key[1]) == 0
    }
}

pub(super) struct Arena<L> {
    branches: Table<Branch>,
    leaves: Table<L>,
    /// The branches and leaves that may be in use before garbage is collected, even though the budget is spent.
    collect_at: [usize; 2],
    pub(super) budget: u64,
}

impl<L: Leaf> Arena<L> {
    pub(super) fn new(budget: u64) -> Result<Self, Error> {
        Ok(Self { branches: Table::new()?, leaves: Table::new()?, collect_at: [0; 2], budget })
    }

    #[inline(always)]
    pub(super) fn branch(&self, id: Id) -> &Branch {
        self.branches.get(id)
    }

    #[inline(always)]
    pub(super) fn remember(&mut self, id: Id, step: u32, result: Id) {
        let branch = self.branches.get_mut(id);
        branch.step = step;
        branch.result = result;
    }

    #[inline(always)]
    pub(super) fn leaf(&self, id: Id) -> &L {
        self.leaves.get(id & !LEAF)
    }

    /// Starts to load the children of a branch of this level.
    #[inline(always)]
    pub(super) fn prefetch_children(&self, branch: &Branch, level: u32) {
        for id in branch.children() {
            if level > L::LEVEL + 1 { prefetch(self.branch(id)) } else { prefetch(self.leaf(id)) }
        }
    }

    /// The branch with these children.
    pub(super) fn join(&mut self, children: [Id; 4]) -> Result<Id, Error> {
        self.branches.intern(&Branch::new(&children))
    }

    /// Empties `quartets`, and pushes the branch of each on `ids`.
    pub(super) fn join_all(&mut self, quartets: &mut Vec<[Id; 4]>, ids: &mut Vec<Id>) -> Result<(), Error> {
        self.branches.intern_all(quartets, Branch::new, |number| ids.push(number))?;
        quartets.clear();
        Ok(())
    }

    pub(super) fn add_leaf(&mut self, leaf: &L) -> Result<Id, Error> {
        self.leaves.intern(leaf).map(leaf_id)
    }

    /// Empties `leaves`, and pushes the id of each on `ids`.
    pub(super) fn add_leaves(&mut self, leaves: &mut Vec<L>, ids: &mut Vec<Id>) -> Result<(), Error> {
        self.leaves.intern_all(leaves, |leaf| *leaf, |number| ids.push(leaf_id(number)))?;
        leaves.clear();
        Ok(())
    }

    /// The children of four branches that meet in the middle.
    #[inline(always)]
    pub(super) fn innermost(&self, quarters: [Id; 4]) -> [Id; 4] {
        std::array::from_fn(|at| self.branch(quarters[at]).children()[3 - at])
    }

    /// The memory that has been taken. Collecting garbage frees it for new nodes, not for the system.
    pub(super) fn bytes(&self) -> u64 {
        Self::bytes_for([self.branches.len(), self.leaves.len()])
    }

    fn bytes_for([branches, leaves]: [usize; 2]) -> u64 {
        branches as u64 * Table::<Branch>::BYTES + leaves as u64 * Table::<L>::BYTES
    }

    /// Whether new nodes would take memory beyond the budget.
    #[inline(always)]
    pub(super) fn is_full(&self) -> bool {
        let exhausted = |in_use: usize, length: usize, collect_at: usize| in_use >= length.max(collect_at);
        self.bytes() > self.budget
            && (exhausted(self.branches.in_use(), self.branches.len(), self.collect_at[0])
                || exhausted(self.leaves.in_use(), self.leaves.len(), self.collect_at[1]))
    }

    /// Which branches and leaves can be reached from the roots.
    fn mark(&self, roots: &[Id], follow_results: bool) -> [Vec<bool>; 2] {
        let mut marks = [vec![false; self.branches.len()], vec![false; self.leaves.len()]];
        // The empty square is never freed.
        marks[0][0] = true;
        marks[1][0] = true;
        let mut pending = roots.to_vec();
        while let Some(id) = pending.pop() {
            let was_marked = std::mem::replace(&mut marks[usize::from(Self::is_leaf(id))][(id & !LEAF) as usize], true);
            if !was_marked && !Self::is_leaf(id) {
                let branch = self.branch(id);
                pending.extend(branch.children());
                if follow_results {
                    pending.push(branch.result);
                }
            }
        }
        marks
    }

    /// Frees every node that the roots do not need. Results are kept if there is room, since they save computing.
    #[cold]
    pub(super) fn collect_garbage(&mut self, roots: &[Id]) -> Result<(), Error> {
        events::record(Event::GarbageCollected);
        let count =
            |marks: &[Vec<bool>; 2]| marks.each_ref().map(|marks| marks.iter().filter(|&&marked| marked).count());
        let mut marks = self.mark(roots, true);
        if Self::bytes_for(count(&marks)) as f64 > MOST_KEPT_WITH_RESULTS * self.budget as f64 {
            marks = self.mark(roots, false);
            for id in 1..self.branches.len() as Id {
                let result = self.branch(id).result;
                if !marks[usize::from(result >= LEAF)][(result & !LEAF) as usize] {
                    self.remember(id, 0, EMPTY);
                }
            }
        }
        self.branches.keep(&marks[0]);
        self.leaves.keep(&marks[1]);
        let needed = count(&marks);
        self.collect_at = needed.map(|count| count + count / 8 + FEWEST_NEW_NODES);
        if Self::bytes_for(needed) as f64 > MOST_KEPT * self.budget as f64 {
            Err(Error::OverBudget { bytes: self.budget })
        } else {
            Ok(())
        }
    }

    pub(super) fn is_leaf(id: Id) -> bool {
        id >= LEAF
    }
}

impl<L: Leaf> Quadtree for Arena<L> {
    type Node = Id;
    const LEAF_LEVEL: u32 = L::LEVEL;

    fn children(&self, id: Id) -> [Option<Id>; 4] {
        self.branch(id).children().map(|child| (child != EMPTY).then_some(child))
    }

    fn occupancy(&self, leaf: Id) -> [u64; 2] {
        self.leaf(leaf).occupancy()
    }
}
