//! HashLife's nodes, within a budget of memory. Each distinct node exists once, so equal nodes have equal ids.
#![allow(unsafe_code)]

use bytemuck::Zeroable;

use super::leaf::Leaf;
use super::table::{Id, Memo, Node, Nodes, Pool, SideMemos, Table, fold};
use crate::model::quadtree::Quadtree;
use crate::system::events::{self, Event};
use crate::system::{Error, memory};

/// A collection keeps the memoised results if all that it keeps is at most this share of the budget.
const MAX_KEPT_WITH_RESULTS: f64 = 0.7;
/// With more than this share kept, collections would follow each other so closely that no work got done.
const MAX_KEPT: f64 = 0.875;
/// The system is asked for its free memory only once this many bytes are in use. Asking takes longer than a small run.
const BYTES_BEFORE_ASKING: u64 = 2 << 20;
/// The nodes that may be made between two collections, however few survived.
const MIN_NEW_NODES: usize = 32;
const FIRST_CAPACITY: usize = 1024;

/// Four nodes of one level: north-west, north-east, south-west, south-east.
pub(super) type Quartet = [Id; 4];

#[derive(Zeroable)]
pub(super) struct Branch {
    pub(super) children: Quartet,
    pub(super) memo: Memo,
}

#[inline(always)]
fn words(quartet: &Quartet) -> [u64; 2] {
    bytemuck::cast(quartet.map(Id::bits))
}

impl Node for Branch {
    const IS_LEAF: bool = false;
    type Key = Quartet;

    #[inline(always)]
    fn new(key: &Quartet) -> Self {
        Self { children: *key, memo: Memo::zeroed() }
    }

    fn key(&self) -> &Quartet {
        &self.children
    }

    #[inline(always)]
    fn hash(key: &Quartet) -> u64 {
        let [north, south] = words(key);
        fold(north ^ 0x243f_6a88_85a3_08d3, south ^ 0x1319_8a2e_0370_7344)
    }

    #[inline(always)]
    fn has_key(&self, key: &Quartet) -> bool {
        let ([a, b], [c, d]) = (words(&self.children), words(key));
        (a ^ c) | (b ^ d) == 0
    }
}

/// Which of the two tables.
#[derive(Clone, Copy)]
pub(super) enum NodeKind {
    Branch,
    Leaf,
}

/// What is memoised for a branch.
#[derive(Clone, Copy)]
pub(super) enum MemoKind {
    Result,
    /// StreamLife's [motion](super::motion), as a leaf.
    Motion,
}

/// The ids that one thread may give to new nodes.
pub(super) struct Pools<L> {
    pub(super) branches: Pool<Branch>,
    pub(super) leaves: Pool<L>,
}

impl<L> Pools<L> {
    /// `is_shared` says whether other threads add nodes at the same time.
    pub(super) fn new(is_shared: bool) -> Self {
        Self { branches: Pool::new(is_shared), leaves: Pool::new(is_shared) }
    }

    #[inline(always)]
    pub(super) fn has(&self, kind: NodeKind, count: usize) -> bool {
        match kind {
            NodeKind::Branch => self.branches.len() >= count,
            NodeKind::Leaf => self.leaves.len() >= count,
        }
    }
}

pub(super) struct Arena<L> {
    branches: Table<Branch>,
    leaves: Table<L>,
    /// Only for the steps of StreamLife, in which it grows with `branches`.
    motions: Option<SideMemos>,
    /// The length that each table may reach before the next collection, even over budget.
    collect_at: [usize; 2],
    /// For nodes that are added between steps.
    own_pools: Pools<L>,
    /// The budget that the user has set, if any.
    wanted: Option<u64>,
    /// That budget within what the system can spare, once the system has been asked.
    granted: Option<u64>,
}

impl<L: Leaf> Arena<L> {
    /// # Safety
    ///
    /// The arena must never be given an id or a pool of another.
    pub(super) unsafe fn new(wanted: Option<u64>) -> Result<Self, Error> {
        // SAFETY: the tables are of different kinds, and the caller keeps those of other arenas away.
        let (branches, leaves) = unsafe { (Table::new(FIRST_CAPACITY)?, Table::new(FIRST_CAPACITY)?) };
        let own_pools = Pools::new(false);
        Ok(Self { branches, leaves, motions: None, collect_at: [0; 2], own_pools, wanted, granted: None })
    }

    pub(super) fn budget(&self) -> u64 {
        self.granted.or(self.wanted).unwrap_or(u64::MAX)
    }

    #[inline(always)]
    pub(super) fn branch_table(&self) -> &Table<Branch> {
        &self.branches
    }

    #[inline(always)]
    pub(super) fn leaf_table(&self) -> &Table<L> {
        &self.leaves
    }

    #[inline(always)]
    pub(super) fn branches(&self) -> Nodes<'_, Branch> {
        self.branches.nodes()
    }

    /// Gives the memo of a branch.
    #[inline(always)]
    pub(super) fn memos<'a>(&'a self, kind: MemoKind) -> impl Fn(Id) -> &'a Memo {
        let (branches, motions) = (self.branches(), self.motions.as_ref());
        move |id| match kind {
            MemoKind::Result => &branches.get(id).memo,
            MemoKind::Motion => motions.expect("they were reserved").get(id),
        }
    }

    /// Gives a memo for its motion to every branch, and to those that the next step adds.
    pub(super) fn reserve_motions(&mut self) -> Result<(), Error> {
        let capacity = self.branches.capacity();
        match &mut self.motions {
            Some(motions) => motions.reserve(self.branches.len(), capacity)?,
            None => self.motions = Some(SideMemos::new(capacity)?),
        }
        Ok(())
    }

    pub(super) fn drop_motions(&mut self) {
        self.motions = None;
    }

    /// The children of a branch.
    #[inline(always)]
    pub(super) fn quartet(&self, id: Id) -> Quartet {
        self.branches().get(id).children
    }

    /// The children of the branch at an index, or four empty ones if it is vacant.
    pub(super) fn quartet_at(&mut self, index: usize) -> Quartet {
        self.branches.node_at(index).children
    }

    #[inline(always)]
    pub(super) fn leaf(&self, id: Id) -> &L {
        self.leaves.nodes().get(id)
    }

    /// The four leaves of a branch of the lowest level.
    #[inline(always)]
    pub(super) fn leaves_of(&self, id: Id) -> [&L; 4] {
        self.quartet(id).map(|id| self.leaf(id))
    }

    /// The children of four branches that meet in the middle.
    #[inline(always)]
    pub(super) fn innermost(&self, quartet: Quartet) -> Quartet {
        std::array::from_fn(|at| self.quartet(quartet[at])[3 - at])
    }

    /// Starts to load the children of some branches of this level.
    #[inline(always)]
    pub(super) fn prefetch_children(&self, branches: &[Id], level: u32) {
        branches.iter().for_each(|&id| self.prefetch(self.quartet(id), level - 1));
    }

    /// Starts to load four nodes of this level.
    #[inline(always)]
    pub(super) fn prefetch(&self, quartet: Quartet, level: u32) {
        let (branches, leaves) = (self.branches(), self.leaves.nodes());
        if level > L::LEVEL {
            quartet.into_iter().for_each(|id| branches.prefetch(id));
        } else {
            quartet.into_iter().for_each(|id| leaves.prefetch(id));
        }
    }

    /// The branch with these children. Between steps nodes are added whatever the budget, and none is collected.
    pub(super) fn add_branch(&mut self, children: Quartet) -> Result<Id, Error> {
        add(&mut self.branches, &mut self.own_pools.branches, &children)
    }

    pub(super) fn add_leaf(&mut self, leaf: L) -> Result<Id, Error> {
        add(&mut self.leaves, &mut self.own_pools.leaves, &leaf)
    }

    fn lens(&self) -> [usize; 2] {
        [self.branches.len(), self.leaves.len()]
    }

    fn bytes_for(&self, [branches, leaves]: [usize; 2]) -> u64 {
        let for_motion = if self.motions.is_some() { SideMemos::BYTES_PER_NODE } else { 0 };
        branches as u64 * (Table::<Branch>::BYTES_PER_NODE + for_motion) + leaves as u64 * Table::<L>::BYTES_PER_NODE
    }

    /// The memory that has been taken. Collecting garbage frees it for new nodes, not for the system.
    pub(super) fn bytes(&self) -> u64 {
        self.bytes_for(self.lens())
    }

    pub(super) fn collections(&self) -> u64 {
        self.branches.collections()
    }

    /// Whether the budget is spent, and `count` more nodes would lengthen their table past `collect_at`. Until the system
    /// has been asked for memory, the budget is at most `BYTES_BEFORE_ASKING`.
    fn is_full(&self, kind: NodeKind, count: usize) -> bool {
        let (lens, budget) = (self.lens(), self.granted.unwrap_or(self.budget().min(BYTES_BEFORE_ASKING)));
        let len_after = match kind {
            NodeKind::Branch => self.branches.len_after(count),
            NodeKind::Leaf => self.leaves.len_after(count),
        };
        self.bytes_for(lens) > budget && len_after > lens[kind as usize].max(self.collect_at[kind as usize])
    }

    /// Adds ids to a pool, unless that needs [`Arena::make_room`]. Returns whether it did.
    pub(super) fn try_refill(&self, kind: NodeKind, count: usize, pools: &mut Pools<L>) -> bool {
        // The motions fall short if there was memory only for the branches to grow.
        let motions_suffice = self.motions.as_ref().is_none_or(|motions| motions.len() >= self.branches.capacity());
        motions_suffice && !self.is_full(kind, count) && self.refill(kind, count, pools)
    }

    fn refill(&self, kind: NodeKind, count: usize, pools: &mut Pools<L>) -> bool {
        match kind {
            NodeKind::Branch => self.branches.refill(&mut pools.branches, count),
            NodeKind::Leaf => self.leaves.refill(&mut pools.leaves, count),
        }
    }

    /// Adds ids to a pool. First it collects garbage if the budget is spent, and grows if need be.
    ///
    /// # Safety
    ///
    /// Of the ids that exist, only those that can be reached from `roots` may be read afterwards.
    pub(super) unsafe fn make_room(
        &mut self,
        kind: NodeKind,
        count: usize,
        pools: &mut Pools<L>,
        roots: impl FnOnce() -> Vec<Id>,
    ) -> Result<(), Error> {
        if self.granted.is_none() && self.bytes() > BYTES_BEFORE_ASKING {
            self.granted = Some(memory::cache_budget(self.wanted));
        }
        if self.is_full(kind, count) {
            events::record(Event::GarbageCollected);
            let marks = self.mark_needed(&roots());
            // SAFETY: the caller reads only what the roots reach, and no memo that is kept leads to a freed node.
            unsafe {
                self.branches.retain(&marks[0]);
                self.leaves.retain(&marks[1]);
            }
            if let Some(motions) = &mut self.motions {
                motions.clear(self.branches.len());
            }
            let kept = count_marked(&marks);
            self.collect_at = kept.map(|count| count + count / 8 + MIN_NEW_NODES);
            if self.bytes_for(kept) as f64 > MAX_KEPT * self.budget() as f64 {
                return Err(Error::OverBudget { bytes: self.budget() });
            }
        }
        match kind {
            NodeKind::Branch => self.branches.reserve(count)?,
            NodeKind::Leaf => self.leaves.reserve(count)?,
        }
        if self.motions.is_some() {
            self.reserve_motions()?;
        }
        self.refill(kind, count, pools);
        Ok(())
    }

    /// Empties pools whose ids a collection has taken back.
    pub(super) fn drop_if_stale(&self, pools: &mut Pools<L>) {
        self.branches.drop_if_stale(&mut pools.branches);
        self.leaves.drop_if_stale(&mut pools.leaves);
    }

    pub(super) fn give_back(&self, pools: &mut Pools<L>) {
        self.branches.give_back(&mut pools.branches);
        self.leaves.give_back(&mut pools.leaves);
    }

    /// Which branches and which leaves can be reached from the roots.
    fn mark(&self, roots: &[Id], follow_results: bool) -> [Vec<bool>; 2] {
        let mut marks = self.lens().map(|len| vec![false; len]);
        // The empty node is never freed.
        marks[0][0] = true;
        marks[1][0] = true;
        let mut pending = roots.to_vec();
        while let Some(id) = pending.pop() {
            let was_marked = std::mem::replace(&mut marks[usize::from(id.is_leaf())][id.index()], true);
            if !was_marked && !id.is_leaf() {
                let branch = self.branches().get(id);
                pending.extend(branch.children);
                pending.extend(follow_results.then(|| branch.memo.get().1));
            }
        }
        marks
    }

    /// Marks what the roots need, with their results if there is room. Memos that lead elsewhere are cleared.
    #[cold]
    fn mark_needed(&mut self, roots: &[Id]) -> [Vec<bool>; 2] {
        let marks = self.mark(roots, true);
        if self.bytes_for(count_marked(&marks)) as f64 <= MAX_KEPT_WITH_RESULTS * self.budget() as f64 {
            return marks;
        }
        let marks = self.mark(roots, false);
        for index in 1..marks[0].len() {
            let memo = &self.branches.node_at(index).memo;
            let (_, result) = memo.get();
            if !marks[usize::from(result.is_leaf())][result.index()] {
                memo.set(0, Id::EMPTY);
            }
        }
        marks
    }
}

fn count_marked(marks: &[Vec<bool>; 2]) -> [usize; 2] {
    marks.each_ref().map(|marks| marks.iter().filter(|&&is_marked| is_marked).count())
}

fn add<T: Node>(table: &mut Table<T>, pool: &mut Pool<T>, key: &T::Key) -> Result<Id, Error> {
    table.drop_if_stale(pool);
    if pool.len() == 0 {
        table.reserve(1)?;
        table.refill(pool, 1);
    }
    Ok(table.intern(key, pool))
}

impl<L: Leaf> Quadtree for Arena<L> {
    type Node = Id;
    const LEAF_LEVEL: u32 = L::LEVEL;

    fn children(&self, id: Id) -> [Option<Id>; 4] {
        self.quartet(id).map(|child| (child != Id::EMPTY).then_some(child))
    }

    fn occupancy(&self, leaf: Id) -> [u64; 2] {
        self.leaf(leaf).occupancy()
    }
}
