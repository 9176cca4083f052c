//! What the threads of one step share.
//!
//! Each runs the same recursion from the same square, and they divide the work only by the claims that they leave in
//! the arena. So none ever waits for another's result. They wait only while the arena grows or collects garbage.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use parking_lot::{Mutex, RwLock, RwLockReadGuard};

use super::arena::{Arena, Id, Kind, Supplies};
use super::leaf::Leaf;
use super::list::List;
use crate::Error;
use crate::threads::OnPanic;

pub(super) struct Team<'a, L> {
    arena: RwLock<&'a mut Arena<L>>,
    pub(super) size: usize,
    /// The squares that each thread needs while it stands aside.
    stacks: Vec<Mutex<List<Id>>>,
    /// The squares that outlive the step.
    kept: Vec<Id>,
    /// Held by the thread that makes room.
    turn: Mutex<()>,
    is_making_room: AtomicBool,
    is_over: AtomicBool,
    /// A thread that panics may leave the arena half changed, so the others must stop without touching it.
    has_panicked: AtomicBool,
    /// The threads that have nothing to do but what another has claimed.
    pub(super) followers: AtomicUsize,
}

/// One thread's hold on the arena.
pub(super) struct Member<'t, 'a, L> {
    pub(super) team: &'t Team<'a, L>,
    pub(super) arena: RwLockReadGuard<'t, &'a mut Arena<L>>,
    pub(super) supplies: Supplies,
    number: usize,
}

impl<'a, L: Leaf> Team<'a, L> {
    pub(super) fn new(arena: &'a mut Arena<L>, size: usize, kept: &[Id]) -> Self {
        Self {
            arena: arena.into(),
            size,
            stacks: (0..size).map(|_| Mutex::default()).collect(),
            kept: kept.to_vec(),
            turn: Mutex::default(),
            is_making_room: false.into(),
            is_over: false.into(),
            has_panicked: false.into(),
            followers: 0.into(),
        }
    }

    pub(super) fn join(&self, number: usize) -> Member<'_, 'a, L> {
        let (arena, mut supplies) = (self.arena.read(), Supplies::default());
        arena.renew(&mut supplies);
        supplies.is_shared = self.size > 1;
        Member { team: self, arena, supplies, number }
    }

    fn roots(&self) -> Vec<Id> {
        self.stacks.iter().flat_map(|stack| stack.lock().to_vec()).chain(self.kept.iter().copied()).collect()
    }

    /// Ends the step for all, after a panic.
    pub(super) fn abandon(&self) {
        self.has_panicked.store(true, Ordering::Relaxed);
        self.is_over.store(true, Ordering::Relaxed);
    }

    pub(super) fn is_over(&self) -> bool {
        self.is_over.load(Ordering::Relaxed)
    }
}

impl<L: Leaf> Member<'_, '_, L> {
    /// Sees that the supplies have so many ids, and takes `spare` more if it must take any. Garbage may be collected
    /// meanwhile, so the stack must lead to every square that the thread still needs.
    #[inline(always)]
    pub(super) fn ensure(&mut self, kind: Kind, count: usize, spare: usize, stack: &mut List<Id>) -> Result<(), Error> {
        if self.supplies.has(kind, count) && !self.team.is_making_room.load(Ordering::Relaxed) {
            return Ok(());
        }
        self.resupply(kind, count, spare, stack)
    }

    #[cold]
    fn resupply(&mut self, kind: Kind, count: usize, spare: usize, stack: &mut List<Id>) -> Result<(), Error> {
        let team = self.team;
        loop {
            let must_wait = team.is_making_room.load(Ordering::Relaxed);
            if !must_wait
                && (self.supplies.has(kind, count) || self.arena.take(kind, count + spare, &mut self.supplies))
            {
                return Ok(());
            }
            std::mem::swap(stack, &mut team.stacks[self.number].lock());
            // The turn is kept until it has its hold again, or the next collection could void its ids before it used any.
            let (_turn, outcome) = RwLockReadGuard::unlocked(&mut self.arena, || {
                let turn = team.turn.lock();
                let _alarm = OnPanic(|| team.abandon());
                let must_wait = must_wait || team.has_panicked.load(Ordering::Relaxed);
                let outcome = (!must_wait).then(|| {
                    team.is_making_room.store(true, Ordering::Relaxed);
                    let roots = || team.roots();
                    let outcome = team.arena.write().make_room(kind, count + spare, &mut self.supplies, roots);
                    team.is_making_room.store(false, Ordering::Relaxed);
                    outcome
                });
                (turn, outcome)
            });
            if team.has_panicked.load(Ordering::Relaxed) {
                return Err(Error::Cancelled);
            }
            std::mem::swap(stack, &mut team.stacks[self.number].lock());
            self.arena.renew(&mut self.supplies);
            if let Some(outcome) = outcome {
                return outcome;
            }
        }
    }

    /// Ends the step for all. The stack is kept from garbage collection until they have stopped.
    pub(super) fn leave(mut self, stack: List<Id>) {
        *self.team.stacks[self.number].lock() = stack;
        self.arena.give_back(&mut self.supplies);
        self.team.is_over.store(true, Ordering::Relaxed);
    }
}
