//! What the threads of one step share.
//!
//! Each thread runs the same recursion from the same root, and holds a read lock on the arena while it does. They
//! divide the work only by the claims that they leave in memos, so none ever waits for another's result.
//!
//! They wait only while the arena grows or collects garbage. The thread that needs that raises a flag and takes the
//! write lock. The others see the flag at their next allocation, park their stacks with the team, and let go.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use parking_lot::{Mutex, RwLock, RwLockReadGuard};

use super::arena::{Arena, NodeKind, Pools};
use super::leaf::Leaf;
use super::list::List;
use super::table::Id;
use crate::system::Error;
use crate::system::threads::OnPanic;

pub(super) struct Team<'a, L> {
    arena: RwLock<&'a mut Arena<L>>,
    /// The stack of each thread that is waiting or has left. With `kept`, these are the roots for garbage collection.
    parked: Vec<Mutex<List<Id>>>,
    /// The nodes that must outlive the step.
    kept: Vec<Id>,
    /// Held by the thread that makes room. The others wait on it.
    turn: Mutex<()>,
    is_making_room: AtomicBool,
    is_over: AtomicBool,
    /// A thread that panics may leave the arena half changed, so the others must stop without touching it.
    has_panicked: AtomicBool,
    /// The number of threads that have nothing to do but what another has claimed.
    followers: AtomicUsize,
}

/// One thread's hold on the arena.
pub(super) struct Member<'t, 'a, L> {
    team: &'t Team<'a, L>,
    arena: RwLockReadGuard<'t, &'a mut Arena<L>>,
    pools: Pools<L>,
    number: usize,
    is_following: bool,
}

impl<'a, L: Leaf> Team<'a, L> {
    pub(super) fn new(arena: &'a mut Arena<L>, size: usize, kept: &[Id]) -> Self {
        Self {
            arena: arena.into(),
            parked: (0..size).map(|_| Mutex::default()).collect(),
            kept: kept.to_vec(),
            turn: Mutex::default(),
            is_making_room: false.into(),
            is_over: false.into(),
            has_panicked: false.into(),
            followers: 0.into(),
        }
    }

    /// Each thread joins with its own number, which is below the team's size.
    pub(super) fn join(&self, number: usize) -> Member<'_, 'a, L> {
        let (arena, mut pools) = (self.arena.read(), Pools::new(self.parked.len() > 1));
        arena.drop_if_stale(&mut pools);
        Member { team: self, arena, pools, number, is_following: false }
    }

    fn roots(&self) -> Vec<Id> {
        self.parked.iter().flat_map(|stack| stack.lock().to_vec()).chain(self.kept.iter().copied()).collect()
    }

    /// Ends the step for all, after a panic.
    pub(super) fn abandon(&self) {
        self.has_panicked.store(true, Ordering::Relaxed);
        self.is_over.store(true, Ordering::Relaxed);
    }
}

impl<L: Leaf> Member<'_, '_, L> {
    #[inline(always)]
    pub(super) fn arena(&self) -> &Arena<L> {
        &self.arena
    }

    #[inline(always)]
    pub(super) fn arena_and_pools(&mut self) -> (&Arena<L>, &mut Pools<L>) {
        (&self.arena, &mut self.pools)
    }

    /// This thread's share of the arena's budget.
    pub(super) fn budget(&self) -> u64 {
        self.arena.budget() / self.team.parked.len() as u64
    }

    /// Whether some thread has finished the step, or given it up.
    #[inline(always)]
    pub(super) fn is_over(&self) -> bool {
        self.team.is_over.load(Ordering::Relaxed)
    }

    /// The number of other threads that have nothing to do but what another has claimed.
    #[inline(always)]
    pub(super) fn other_followers(&self) -> usize {
        self.team.followers.load(Ordering::Relaxed) - usize::from(self.is_following)
    }

    /// Says whether this thread is at work on what another has claimed, and returns whether it was.
    #[inline(always)]
    pub(super) fn set_following(&mut self, is_following: bool) -> bool {
        let was_following = std::mem::replace(&mut self.is_following, is_following);
        match (was_following, is_following) {
            (false, true) => _ = self.team.followers.fetch_add(1, Ordering::Relaxed),
            (true, false) => _ = self.team.followers.fetch_sub(1, Ordering::Relaxed),
            _ => {}
        }
        was_following
    }

    /// Sees that the pool has `count` ids, and takes `spare` more if it must take any.
    ///
    /// # Safety
    ///
    /// Garbage may be collected meanwhile, so `stack` must lead to every node that the thread will still read.
    #[inline(always)]
    #[allow(unsafe_code)]
    pub(super) unsafe fn reserve(
        &mut self,
        kind: NodeKind,
        count: usize,
        spare: usize,
        stack: &mut List<Id>,
    ) -> Result<(), Error> {
        if self.pools.has(kind, count) && !self.team.is_making_room.load(Ordering::Relaxed) {
            return Ok(());
        }
        // SAFETY: as the caller promises.
        unsafe { self.refill(kind, count, spare, stack) }
    }

    /// The slow path of [`Member::reserve`], with its requirement.
    #[cold]
    #[allow(unsafe_code)]
    unsafe fn refill(&mut self, kind: NodeKind, count: usize, spare: usize, stack: &mut List<Id>) -> Result<(), Error> {
        let team = self.team;
        loop {
            let another_is_making_room = team.is_making_room.load(Ordering::Relaxed);
            if !another_is_making_room
                && (self.pools.has(kind, count) || self.arena.try_refill(kind, count + spare, &mut self.pools))
            {
                return Ok(());
            }
            std::mem::swap(stack, &mut team.parked[self.number].lock());
            // Keep `turn` until we have the read lock again. Otherwise another thread could collect first, and empty the
            // pool that we have just filled.
            let (_turn, outcome) = RwLockReadGuard::unlocked(&mut self.arena, || {
                let turn = team.turn.lock();
                let _alarm = OnPanic(|| team.abandon());
                if another_is_making_room || team.has_panicked.load(Ordering::Relaxed) {
                    return (turn, None);
                }
                team.is_making_room.store(true, Ordering::Relaxed);
                let mut arena = team.arena.write();
                // SAFETY: no thread has the read lock, and each parks its stack before it lets go of that.
                let outcome = unsafe { arena.make_room(kind, count + spare, &mut self.pools, || team.roots()) };
                team.is_making_room.store(false, Ordering::Relaxed);
                (turn, Some(outcome))
            });
            if team.has_panicked.load(Ordering::Relaxed) {
                return Err(Error::Cancelled);
            }
            std::mem::swap(stack, &mut team.parked[self.number].lock());
            self.arena.drop_if_stale(&mut self.pools);
            if let Some(outcome) = outcome {
                return outcome;
            }
        }
    }

    /// Ends the step for all. The stack is kept from garbage collection until they have stopped.
    pub(super) fn leave(mut self, stack: List<Id>) {
        *self.team.parked[self.number].lock() = stack;
        self.arena.give_back(&mut self.pools);
        self.team.is_over.store(true, Ordering::Relaxed);
    }
}
