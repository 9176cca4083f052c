//! HashLife's nodes: each distinct square exists once, under a 32-bit id.

use std::sync::atomic::{AtomicU64, Ordering};

use bytemuck::Zeroable;
use parking_lot::Mutex;

use super::leaf::Leaf;
use super::slab::Items;
use super::table::{Numbers, Supply, Table, Value, fold};
use crate::events::{self, Event};
use crate::quadtree::Quadtree;
use crate::{Error, memory};

/// A square. 0 is the empty square of any level, and leaves have their top bit set.
pub(super) type Id = u32;
pub(super) const EMPTY: Id = 0;
const LEAF: Id = 1 << 31;

/// The share of the budget that may survive a collection: with the results kept, and at all. With more, collections
/// would follow each other so closely that no work got done.
const MOST_KEPT_WITH_RESULTS: f64 = 0.7;
const MOST_KEPT: f64 = 0.875;
/// The bytes that are taken before the system is asked how many it can spare.
const TAKEN_UNASKED: u64 = 2 << 20;
/// The nodes that may be made between two collections, however few survived.
const FEWEST_NEW_NODES: usize = 32;

/// An id that no square has.
pub(super) const NO_SQUARE: Id = LEAF;

/// North-west, north-east, south-west, south-east.
pub(super) type Quartet = [Id; 4];

#[derive(Zeroable)]
pub(super) struct Branch {
    children: Quartet,
    /// The last question that was asked of the square in the high half, where 0 is none, and its answer in the low one.
    memo: AtomicU64,
}

impl Branch {
    #[inline(always)]
    pub(super) fn children(&self) -> Quartet {
        self.children
    }

    /// The question and the answer.
    #[inline(always)]
    pub(super) fn memo(&self) -> (u32, Id) {
        let memo = self.memo.load(Ordering::Acquire);
        ((memo >> 32) as u32, memo as Id)
    }

    #[inline(always)]
    pub(super) fn remember(&self, question: u32, answer: Id) {
        self.memo.store(u64::from(question) << 32 | u64::from(answer), Ordering::Release);
    }
}

impl Value for Branch {
    type Key = Quartet;

    #[inline(always)]
    fn new(key: &Quartet) -> Self {
        Self { children: *key, memo: 0.into() }
    }

    fn key(&self) -> &Quartet {
        &self.children
    }

    #[inline(always)]
    fn hash(key: &Quartet) -> u64 {
        let [north, south]: [u64; 2] = bytemuck::cast(*key);
        fold(north ^ 0x243f_6a88_85a3_08d3, south ^ 0x1319_8a2e_0370_7344)
    }

    #[inline(always)]
    fn has_key(&self, key: &Quartet) -> bool {
        let ([a, b], [c, d]): ([u64; 2], [u64; 2]) = (bytemuck::cast(self.children), bytemuck::cast(*key));
        (a ^ c) | (b ^ d) == 0
    }
}

/// The two tables, as an index.
#[derive(Clone, Copy)]
pub(super) enum Kind {
    Branches,
    Leaves,
}

/// The ids that one thread may give to new nodes of each kind.
#[derive(Default)]
pub(super) struct Supplies {
    ids: [Supply; 2],
    /// Whether other threads add nodes at the same time.
    pub(super) is_shared: bool,
    /// The collections that there had been when they were taken.
    collections: u64,
}

impl Supplies {
    #[inline(always)]
    pub(super) fn has(&self, kind: Kind, count: usize) -> bool {
        self.ids[kind as usize].len() >= count
    }
}

pub(super) struct Arena<L> {
    branches: Table<Branch>,
    leaves: Table<L>,
    numbers: Mutex<[Numbers; 2]>,
    /// The branches and leaves that may be in use before garbage is collected, even though the budget is spent.
    collect_at: [usize; 2],
    collections: u64,
    /// Saves allocating for each single node.
    spare: Supplies,
    pub(super) budget: u64,
    /// The budget that the user wants.
    wanted: Option<u64>,
    /// Whether the system has been asked what it can spare. That takes longer than a small run.
    has_asked: bool,
}

impl<L: Leaf> Arena<L> {
    pub(super) fn new(wanted: Option<u64>) -> Result<Self, Error> {
        let numbers = [Numbers::new(), Numbers::new()].into();
        Ok(Self {
            branches: Table::new()?,
            leaves: Table::new()?,
            numbers,
            collect_at: [0; 2],
            collections: 0,
            spare: Default::default(),
            budget: wanted.unwrap_or(u64::MAX),
            wanted,
            has_asked: false,
        })
    }

    #[inline(always)]
    pub(super) fn branches(&self) -> Items<'_, Branch> {
        self.branches.values()
    }

    #[inline(always)]
    pub(super) fn branch(&self, id: Id) -> &Branch {
        self.branches().get(id)
    }

    #[inline(always)]
    pub(super) fn leaf(&self, id: Id) -> &L {
        self.leaves.values().get(id & !LEAF)
    }

    /// Starts to load the children of some branches of this level.
    #[inline(always)]
    pub(super) fn prefetch_children(&self, branches: &[Id], level: u32) {
        branches.iter().for_each(|&id| self.prefetch(self.branch(id).children, level - 1));
    }

    /// Starts to load four squares of this level.
    #[inline(always)]
    pub(super) fn prefetch(&self, squares: Quartet, level: u32) {
        let (branches, leaves) = (self.branches(), self.leaves.values());
        if level > L::LEVEL {
            squares.into_iter().for_each(|id| branches.prefetch(id));
        } else {
            squares.into_iter().for_each(|id| leaves.prefetch(id & !LEAF));
        }
    }

    /// Finds the branch of each quartet. The supplies must be enough for all.
    #[inline(always)]
    pub(super) fn join_all(&self, quartets: &[Quartet], supplies: &mut Supplies, ids: &mut [Id]) {
        self.branches.intern_all(quartets, &mut supplies.ids[Kind::Branches as usize], supplies.is_shared, ids);
    }

    /// Begins that, as [`Table::locate_all`].
    #[inline(always)]
    pub(super) fn locate_all(&self, quartets: &[Quartet], supplies: &mut Supplies) {
        self.branches.locate_all(quartets, &mut supplies.ids[Kind::Branches as usize]);
    }

    /// Goes on with it, as [`Table::guess_all`].
    #[inline(always)]
    pub(super) fn guess_all(
        &self,
        quartets: &[Quartet],
        supplies: &mut Supplies,
        ids: &mut [Id],
        if_new: impl FnMut(usize),
    ) {
        self.branches.guess_all(quartets, &mut supplies.ids[Kind::Branches as usize], supplies.is_shared, ids, if_new);
    }

    /// Finds the branch of a quartet for which the guess was wrong.
    pub(super) fn join_one(&self, quartet: &Quartet, supplies: &mut Supplies) -> Id {
        events::record(Event::SquareMisguessed);
        self.branches.intern_one(quartet, &mut supplies.ids[Kind::Branches as usize], supplies.is_shared)
    }

    /// As [`Arena::join_all`], for leaves.
    pub(super) fn add_leaves(&self, leaves: &[L], supplies: &mut Supplies, ids: &mut [Id]) {
        self.leaves.intern_all(leaves, &mut supplies.ids[Kind::Leaves as usize], supplies.is_shared, ids);
        ids.iter_mut().for_each(|id| *id |= if *id == EMPTY { 0 } else { LEAF });
    }

    /// Adds one node outside a step, whatever the budget.
    fn add(&mut self, kind: Kind, add: impl FnOnce(&Self, &mut Supplies, &mut [Id])) -> Result<Id, Error> {
        let (mut supplies, mut ids) = (std::mem::take(&mut self.spare), [EMPTY]);
        self.grow_and_take(kind, 1, &mut supplies)?;
        add(self, &mut supplies, &mut ids);
        self.give_back(&mut supplies);
        self.spare = supplies;
        Ok(ids[0])
    }

    /// The branch with these children.
    pub(super) fn join(&mut self, children: Quartet) -> Result<Id, Error> {
        self.add(Kind::Branches, |arena, supplies, ids| arena.join_all(&[children], supplies, ids))
    }

    pub(super) fn add_leaf(&mut self, leaf: L) -> Result<Id, Error> {
        self.add(Kind::Leaves, |arena, supplies, ids| arena.add_leaves(&[leaf], supplies, ids))
    }

    /// The children of four branches that meet in the middle.
    #[inline(always)]
    pub(super) fn innermost(&self, quarters: Quartet) -> Quartet {
        std::array::from_fn(|at| self.branch(quarters[at]).children()[3 - at])
    }

    /// The memory that has been taken. Collecting garbage frees it for new nodes, not for the system.
    pub(super) fn bytes(&self) -> u64 {
        Self::bytes_for(self.numbers.lock().each_ref().map(|numbers| numbers.length))
    }

    /// The number of branches, as long as their ids tell the order in which they were made.
    pub(super) fn branches_in_order(&self) -> Option<usize> {
        (self.collections == 0).then(|| self.numbers.lock()[Kind::Branches as usize].length)
    }

    fn bytes_for([branches, leaves]: [usize; 2]) -> u64 {
        branches as u64 * Table::<Branch>::BYTES + leaves as u64 * Table::<L>::BYTES
    }

    /// Whether so many new nodes would take memory beyond the budget.
    fn is_full(&self, numbers: &[Numbers; 2], kind: Kind, count: usize) -> bool {
        let own = &numbers[kind as usize];
        let budget = if self.has_asked { self.budget } else { self.budget.min(TAKEN_UNASKED) };
        Self::bytes_for(numbers.each_ref().map(|numbers| numbers.length)) > budget
            && own.length_after(count) > own.length.max(self.collect_at[kind as usize])
    }

    /// Adds ids to a supply, unless that needs [`Arena::make_room`].
    pub(super) fn take(&self, kind: Kind, count: usize, supplies: &mut Supplies) -> bool {
        let mut numbers = self.numbers.lock();
        let length = numbers[kind as usize].length_after(count);
        let holds = match kind {
            Kind::Branches => self.branches.holds(length),
            Kind::Leaves => self.leaves.holds(length),
        };
        let has_room = holds && !self.is_full(&numbers, kind, count);
        if has_room {
            numbers[kind as usize].take(count, &mut supplies.ids[kind as usize]);
        }
        has_room
    }

    /// Adds ids to a supply, after growing, and collecting what the roots do not need if the budget is spent.
    pub(super) fn make_room(
        &mut self,
        kind: Kind,
        count: usize,
        supplies: &mut Supplies,
        roots: impl FnOnce() -> Vec<Id>,
    ) -> Result<(), Error> {
        if !self.has_asked && self.bytes() > TAKEN_UNASKED {
            self.has_asked = true;
            self.budget = memory::cache_budget(self.wanted);
        }
        if self.is_full(&self.numbers.lock(), kind, count) {
            self.collect_garbage(&roots())?;
        }
        self.grow_and_take(kind, count, supplies)
    }

    fn grow_and_take(&mut self, kind: Kind, count: usize, supplies: &mut Supplies) -> Result<(), Error> {
        self.renew(supplies);
        let numbers = &mut self.numbers.get_mut()[kind as usize];
        let (length, wanted) = (numbers.length, numbers.length_after(count));
        match kind {
            Kind::Branches if !self.branches.holds(wanted) => self.branches.grow(length, wanted)?,
            Kind::Leaves if !self.leaves.holds(wanted) => self.leaves.grow(length, wanted)?,
            _ => {}
        }
        numbers.take(count, &mut supplies.ids[kind as usize]);
        Ok(())
    }

    /// Drops the supplies if a collection has taken them back.
    pub(super) fn renew(&self, supplies: &mut Supplies) {
        if supplies.collections != self.collections {
            events::record(Event::GarbageCollected);
            (supplies.ids, supplies.collections) = (Default::default(), self.collections);
        }
    }

    pub(super) fn give_back(&self, supplies: &mut Supplies) {
        self.renew(supplies);
        self.numbers.lock().iter_mut().zip(&mut supplies.ids).for_each(|(numbers, supply)| numbers.give_back(supply));
    }

    /// Which branches and leaves can be reached from the roots.
    fn mark(&self, roots: &[Id], follow_results: bool) -> [Vec<bool>; 2] {
        let mut marks = self.numbers.lock().each_ref().map(|numbers| vec![false; numbers.length]);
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
                    pending.push(branch.memo().1);
                }
            }
        }
        marks
    }

    /// Frees every node that the roots do not need. Results are kept if there is room, since they save computing.
    #[cold]
    fn collect_garbage(&mut self, roots: &[Id]) -> Result<(), Error> {
        self.collections += 1;
        let count =
            |marks: &[Vec<bool>; 2]| marks.each_ref().map(|marks| marks.iter().filter(|&&marked| marked).count());
        let mut marks = self.mark(roots, true);
        if Self::bytes_for(count(&marks)) as f64 > MOST_KEPT_WITH_RESULTS * self.budget as f64 {
            marks = self.mark(roots, false);
            for id in 1..marks[0].len() as Id {
                let (_, result) = self.branch(id).memo();
                if !marks[usize::from(result >= LEAF)][(result & !LEAF) as usize] {
                    self.branch(id).remember(0, EMPTY);
                }
            }
        }
        let [branches, leaves] = self.numbers.get_mut();
        self.branches.keep(&marks[0], branches);
        self.leaves.keep(&marks[1], leaves);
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
