//! The recursion that finds the result of a node: its central half, some generations later.
//!
//! For one node above the lowest level it is:
//!
//! 1. Find the results of its nine [ninths](super::ninths). They tile the middle of the node as a 3x3 grid.
//! 2. Join that grid into four overlapping nodes.
//! 3. If the step is a quarter of the node's side or more, the ninths went half of it, so find the results of those four
//!    for the other half. Otherwise the ninths went all of it, so take the centres of the four.
//! 4. Join the four into one, and memoise it.
//!
//! One node at a time, each look-up would wait for memory before the next is known. So up to 32 nodes of one level go
//! through each stage together, as a batch. For a batch of n, the stack grows like this, and the caller then copies
//! the top n to where it wants them and drops the rest:
//!
//! ```text
//!  | 4n corners | 5n between | 9n results | 4n joined | 4n results | n results |
//!  \________________ 1 _________________/ \___ 2 ___/ \____ 3 ___/ \___ 4 ___/
//! ```
//!
//! A thread claims the nodes of its batch, by a flag in their memos. Another thread that needs one of them does its
//! other nodes first. Then it follows into the claimed one, where it finds smaller nodes that are not claimed yet.

use std::hint::select_unpredictable;
use std::ops::Range;
use std::sync::atomic::AtomicBool;

use super::arena::{Arena, MemoKind, NodeKind, Quartet};
use super::leaf::Leaf;
use super::list::List;
use super::ninths::{grid, quartets_of, straddling};
use super::stack::Stack;
use super::table::{Id, Node};
use super::team::Member;
use crate::kernel::Kernel;
use crate::model::rule::Parity;
use crate::system::Error;
use crate::system::events::{self, Event};
use crate::system::memory::recurse;

pub(super) const MAX_BATCH: usize = 32;
/// All that a batch needs is kept from garbage collection, so a small budget allows a batch one node for this much.
const BUDGET_PER_BATCHED_NODE: u64 = 1 << 20;
/// The ids that a thread takes in advance, for each node of a batch.
const SPARE_IDS: usize = 16;
/// The results that are computed between two polls. They take under a millisecond.
const RESULTS_PER_POLL: u32 = 512;
/// Nodes this many levels above the leaves are work enough to be left to another thread.
const LEVELS_TO_SHARE: u32 = 4;
/// Set in a memo's key while a thread is computing that result. It is only a hint: a claim that a cancelled step has
/// left is never cleared, and the second pass computes that node anyway.
const CLAIMED: u32 = 1 << 31;

/// Why a step was left unfinished. The results so far stay memoised, so another try need not find them again.
#[derive(Debug)]
pub(super) enum Unfinished {
    Cancelled,
    Failed(Box<Error>),
}

impl From<Error> for Unfinished {
    fn from(error: Error) -> Self {
        Self::Failed(error.into())
    }
}

/// A step of 2^exponent generations.
#[derive(Clone, Copy)]
pub(super) struct Jump<'a> {
    pub(super) kernel: &'a Kernel,
    pub(super) exponent: u32,
    /// The parity of the first generation. Every part of a longer step is an even number of generations, so all parts
    /// start at this parity.
    pub(super) parity: Parity,
    /// StreamLife sets this when it lets two streams pass each other.
    pub(super) streams_passed: &'a AtomicBool,
}

impl Jump<'_> {
    /// The memo key for the result of a node of this level. A node goes at most a quarter of its side in generations, so
    /// all longer steps share one key. It is never 0.
    pub(super) fn memo_key(self, level: u32) -> u32 {
        2 * (self.exponent.min(level - 2) + 1) + self.parity as u32
    }
}

/// What a thread has done in a step so far.
#[derive(Clone, Copy, Default)]
pub(super) struct Work {
    pub(super) nodes: u64,
    /// The nodes that its batches would have had if all were full.
    capacity: u64,
}

impl Work {
    /// How full its batches were on average, from 0 to 1.
    pub(super) fn fullness(self) -> f64 {
        self.nodes as f64 / self.capacity as f64
    }
}

/// Pushes the results of the top so many nodes, which are of this level.
pub(super) type PushResults<L> = fn(&mut Recursion<L>, usize, u32) -> Result<(), Unfinished>;

/// The nodes of a batch, and where on the stack each lies.
#[derive(Default)]
struct Claimed {
    nodes: [Id; MAX_BATCH],
    places: [u32; MAX_BATCH],
}

/// One walk through the pending nodes of a look-up.
struct Pass {
    key: u32,
    /// How far above a node its result goes on the stack.
    distance: usize,
    /// The entries of `pending` that are still to be seen.
    left: Range<usize>,
    /// Whether nodes that another thread has claimed are taken too. Otherwise they stay pending.
    follows: bool,
    /// Where in `pending` the next one goes that stays pending.
    deferred: usize,
}

pub(super) struct Recursion<'t, 'a, L: Leaf> {
    stack: Stack<'t, 'a, L>,
    jump: Jump<'t>,
    batch_size: usize,
    /// The places on the stack of the nodes whose results are not known yet.
    pending: List<u32>,
    /// Quartets whose branches and results are both still to be found. Their nodes are on the stack or below it.
    unresolved: List<Quartet>,
    scratch: L::Scratch,
    work: Work,
    results_since_poll: u32,
    keep_going: &'t mut dyn FnMut(Work) -> bool,
}

impl<'t, 'a, L: Leaf> Recursion<'t, 'a, L> {
    pub(super) fn new(member: Member<'t, 'a, L>, jump: Jump<'t>, keep_going: &'t mut dyn FnMut(Work) -> bool) -> Self {
        let batch_size = (member.budget() / BUDGET_PER_BATCHED_NODE).clamp(1, MAX_BATCH as u64) as usize;
        Self {
            stack: Stack::new(member, SPARE_IDS * batch_size),
            jump,
            batch_size,
            pending: List::default(),
            unresolved: List::default(),
            scratch: L::Scratch::default(),
            work: Work::default(),
            results_since_poll: 0,
            keep_going,
        }
    }

    /// The results of two roots of this level.
    pub(super) fn run(mut self, roots: [Id; 2], level: u32, push: PushResults<L>) -> Result<[Id; 2], Unfinished> {
        self.stack.extend(roots.into_iter());
        let result = push(&mut self, 2, level).map(|()| *self.stack.last_chunk().expect("two were pushed"));
        self.stack.leave();
        result
    }

    #[inline(always)]
    pub(super) fn stack(&mut self) -> &mut Stack<'t, 'a, L> {
        &mut self.stack
    }

    pub(super) fn jump(&self) -> Jump<'t> {
        self.jump
    }

    /// Pushes the leaves that `list` computes, which take about as long as `cost` results of branches.
    #[inline(always)]
    pub(super) fn push_computed_leaves(
        &mut self,
        cost: u32,
        list: impl FnOnce(&Arena<L>, &List<Id>, &mut L::Scratch, &mut Vec<L>),
    ) -> Result<(), Error> {
        self.results_since_poll += cost;
        self.stack.push_leaves(|arena, stack, leaves| list(arena, stack, &mut self.scratch, leaves))
    }

    /// Stage 4: pushes `count` results, whose children are on top of the stack.
    #[inline(always)]
    pub(super) fn push_joined(&mut self, count: usize) -> Result<(), Error> {
        // Only finished results count towards a poll, so that a step which is taken up again gets further than before.
        self.results_since_poll += count as u32;
        self.stack.push_parents(count)
    }

    /// Fails if another thread has ended the step, or if it is time to ask the caller and that declines.
    #[inline(always)]
    pub(super) fn poll(&mut self) -> Result<(), Unfinished> {
        let stops =
            self.stack.member().is_over() || (self.results_since_poll >= RESULTS_PER_POLL && !self.poll_caller());
        if stops { Err(Unfinished::Cancelled) } else { Ok(()) }
    }

    #[cold]
    fn poll_caller(&mut self) -> bool {
        self.results_since_poll = 0;
        (self.keep_going)(self.work)
    }

    /// Pushes the result of each of the top `count` nodes.
    pub(super) fn push_results(&mut self, count: usize, level: u32) -> Result<(), Unfinished> {
        self.push_memoised(count, level, MemoKind::Result, self.jump.memo_key(level), |this, batch| {
            this.compute(batch, level)
        })
    }

    /// Leaves the results of a batch on top of the stack.
    #[inline(always)]
    fn compute(&mut self, batch: &[Id], level: u32) -> Result<(), Unfinished> {
        if level == L::LEVEL + 1 {
            Ok(self.compute_by_brute_force(batch)?)
        } else {
            self.compute_by_ninths(batch, level)
        }
    }

    fn compute_by_brute_force(&mut self, batch: &[Id]) -> Result<(), Error> {
        let Jump { kernel, exponent, parity, .. } = self.jump;
        let generations = 1 << exponent.min(L::LEVEL - 1);
        self.push_computed_leaves(batch.len() as u32 * L::cost(kernel), |arena, _, scratch, leaves| {
            arena.prefetch_children(batch, L::LEVEL + 1);
            for &id in batch {
                leaves.push(L::future(arena.leaves_of(id), kernel, parity, generations, scratch));
            }
        })
    }

    /// The four stages at the top of this file.
    fn compute_by_ninths(&mut self, batch: &[Id], level: u32) -> Result<(), Unfinished> {
        self.poll()?;
        let count = batch.len();
        self.stack.push_children(batch);
        let branches = self.stack.arena().branches();
        self.unresolved.extend_flat(batch.iter().map(|&id| straddling(&branches, id)));
        self.push_results_with_wanted(4 * count, 5 * count, level - 1)?;

        let list_quartets = |stack: &List<Id>, quartets: &mut List<Quartet>| {
            let (corners, between) = stack.top(9 * count).split_at(4 * count);
            let grids = corners.as_chunks().0.iter().zip(between.as_chunks().0);
            quartets.extend_flat(grids.map(|(&corners, &between)| quartets_of(grid(corners, between))));
        };
        if self.jump.exponent >= level - 2 {
            list_quartets(&self.stack, &mut self.unresolved);
            self.push_results_with_wanted(0, 4 * count, level - 1)?;
        } else {
            self.stack.push_centres(level - 2, list_quartets)?;
        }
        Ok(self.push_joined(count)?)
    }

    /// Pushes what this kind of memo has under `key` for each of the top `count` branches. Where it has nothing, `compute`
    /// leaves the values for a batch on top of the stack. The value for the empty node is the empty node.
    #[inline(always)]
    pub(super) fn push_memoised(
        &mut self,
        count: usize,
        level: u32,
        kind: MemoKind,
        key: u32,
        compute: impl Fn(&mut Self, &[Id]) -> Result<(), Unfinished>,
    ) -> Result<(), Unfinished> {
        let (first, first_pending) = (self.stack.len() - count, self.pending.len());
        self.stack.grow(count);
        self.read_memos(first..first + count, count, kind, key);
        self.compute_pending(first_pending, count, level, kind, key, compute)
    }

    /// Finds the results of the top `given` nodes of the stack, and of the last `wanted` quartets of `unresolved`, which
    /// have no ids yet. Drops those quartets, and leaves the stack as `| given | their ids | all the results |`.
    ///
    /// Most nodes without a result are new, and the hash slots tell which are without reading a node. So the new ones are
    /// computed first, and the others arrive from memory meanwhile.
    fn push_results_with_wanted(&mut self, given: usize, wanted: usize, level: u32) -> Result<(), Unfinished> {
        let (first, first_pending, all) = (self.stack.len(), self.pending.len(), given + wanted);
        let (key, compute) = (self.jump.memo_key(level), |this: &mut Self, batch: &[Id]| this.compute(batch, level));
        self.stack.reserve(NodeKind::Branch, wanted)?;
        let (arena, pools, stack) = self.stack.parts();
        arena.branch_table().prefetch_all(self.unresolved.top(wanted), &mut pools.branches);
        // `grow` exposes stale ids, perhaps of freed nodes, and the collector would follow them.
        stack.grow(wanted + all).1.fill(Id::EMPTY);
        self.read_memos(first - given..first, all, MemoKind::Result, key);
        let ((arena, pools, stack), quartets) = (self.stack.parts(), self.unresolved.top(wanted));
        arena.branch_table().guess_all(quartets, &mut pools.branches, &mut stack[first..], |at| {
            arena.prefetch(quartets[at], level - 1);
            self.pending.push((first + at) as u32);
        });
        self.compute_pending(first_pending, all, level, MemoKind::Result, key, compute)?;

        self.stack.reserve(NodeKind::Branch, wanted)?;
        self.confirm_guesses(first..first + wanted, all, key);
        self.unresolved.truncate(self.unresolved.len() - wanted);
        self.compute_pending(first_pending, all, level, MemoKind::Result, key, compute)
    }

    /// Copies the memo of the node at each of these places to `distance` above it. The nodes whose memo has another key
    /// become pending, and what is copied for them is a placeholder.
    #[inline(always)]
    fn read_memos(&mut self, places: Range<usize>, distance: usize, kind: MemoKind, key: u32) {
        let (arena, _, stack) = self.stack.parts();
        let (first_pending, memo_of) = (self.pending.len(), arena.memos(kind));
        let (pending, mut count) = (self.pending.grow(places.len()).1, 0);
        let (nodes, results) = stack[places.start..].split_at_mut(distance);
        // Whether a result is known cannot be predicted, so this loop has no branch.
        for (place, (&id, slot)) in (places.start as u32..).zip(nodes[..places.len()].iter().zip(results)) {
            let (found, result) = memo_of(id).get();
            *slot = result;
            pending[count] = place;
            count += usize::from((found != key) & (id != Id::EMPTY));
        }
        self.pending.truncate(first_pending + count);
    }

    /// Puts right the ids at these places, which are guesses for the last `wanted` quartets, and then does what
    /// [`Recursion::read_memos`] does.
    #[inline(always)]
    fn confirm_guesses(&mut self, places: Range<usize>, distance: usize, key: u32) {
        let ((arena, pools, stack), quartets) = (self.stack.parts(), self.unresolved.top(places.len()));
        let (branches, (nodes, results)) = (arena.branches(), stack[places.start..].split_at_mut(distance));
        for (place, ((quartet, id), slot)) in (places.start as u32..).zip(quartets.iter().zip(nodes).zip(results)) {
            let mut branch = branches.get(*id);
            if !branch.has_key(quartet) {
                events::record(Event::NodeMisguessed);
                *id = arena.branch_table().intern(quartet, &mut pools.branches);
                branch = branches.get(*id);
            }
            let (found, result) = branch.memo.get();
            *slot = result;
            // The product tests "another key, and not empty" in one branch, which is rarely taken. Two would be unpredictable.
            if u64::from(found ^ key) * u64::from(id.bits()) != 0 {
                self.pending.push(place);
            }
        }
    }

    /// Computes the nodes in `pending` from `first_pending` on, batch by batch. Each value is memoised, and is put
    /// `distance` above its node.
    #[inline(always)]
    fn compute_pending(
        &mut self,
        first_pending: usize,
        distance: usize,
        level: u32,
        kind: MemoKind,
        key: u32,
        compute: impl Fn(&mut Self, &[Id]) -> Result<(), Unfinished>,
    ) -> Result<(), Unfinished> {
        let is_worth_sharing = level >= L::LEVEL + LEVELS_TO_SHARE;
        // The first pass leaves out what other threads have claimed, and the second follows them into it.
        let mut follows = false;
        while self.pending.len() > first_pending {
            let left = first_pending..self.pending.len();
            let (total, mut pass) = (left.len(), Pass { key, distance, left, follows, deferred: first_pending });
            while !pass.left.is_empty() {
                // Some are left unclaimed for the threads that have no work of their own.
                let takers = if is_worth_sharing && !follows { 1 + self.stack.member().other_followers() } else { 1 };
                let share = if takers > 1 { total.div_ceil(takers) } else { total };
                let mut batch = Claimed::default();
                let length = self.claim(kind, &mut pass, share.min(self.batch_size), &mut batch);
                if length == 0 {
                    break;
                }
                self.work.nodes += length as u64;
                self.work.capacity += self.batch_size as u64;
                let height = self.stack.len();
                let was_following = is_worth_sharing.then(|| self.stack.member().set_following(follows));
                recurse(level, || compute(self, &batch.nodes[..length]))?;
                if let Some(was_following) = was_following {
                    self.stack.member().set_following(was_following);
                }
                let (arena, _, stack) = self.stack.parts();
                let (memo_of, top) = (arena.memos(kind), stack.len() - length);
                let (below, values) = stack.split_at_mut(top);
                for ((&id, &place), &mut value) in batch.nodes.iter().zip(&batch.places).zip(values) {
                    memo_of(id).set(key, value);
                    below[place as usize + distance] = value;
                }
                stack.truncate(height);
            }
            self.pending.truncate(pass.deferred);
            follows = true;
        }
        Ok(())
    }

    /// Claims up to `wanted` pending nodes for a batch, and returns how many. A node that has been computed meanwhile
    /// gets its value. One that is claimed, perhaps as an earlier node of this batch, is deferred.
    #[inline(always)]
    fn claim(&mut self, kind: MemoKind, pass: &mut Pass, wanted: usize, batch: &mut Claimed) -> usize {
        let (arena, _, stack) = self.stack.parts();
        let (memo_of, stack, pending) = (arena.memos(kind), &mut **stack, &mut *self.pending);
        let (claimed, mut length) = (pass.key | CLAIMED, 0);
        // This loop has no branch: each node is written to every list, and counted in the one where it belongs.
        while length < wanted.min(MAX_BATCH)
            && let Some(next) = pass.left.next()
        {
            let place = pending[next];
            let id = stack[place as usize];
            let memo = memo_of(id);
            let (found, value) = memo.get();
            let (is_known, is_deferred) = (found == pass.key, (found == claimed) & !pass.follows);
            // If another thread writes in between, the node is computed twice, with the same result.
            memo.set(select_unpredictable(is_known, pass.key, claimed), value);
            stack[place as usize + pass.distance] = value;
            pending[pass.deferred] = place;
            (batch.nodes[length], batch.places[length]) = (id, place);
            pass.deferred += usize::from(is_deferred);
            length += usize::from(!is_known & !is_deferred);
        }
        length
    }
}
