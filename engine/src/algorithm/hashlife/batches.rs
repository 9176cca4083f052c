//! Looks up what is known of some squares, and has the rest computed in batches.
//!
//! One square at a time, each look-up would wait for memory before the next is known. So squares of one level go
//! through each stage in a batch, and the look-ups of a batch wait together.
//!
//! A thread claims the squares of its batch. Another that needs one of them does its other squares first, and then
//! follows into the claimed one, where it finds smaller squares that are not claimed yet.

use std::hint::select_unpredictable;
use std::ops::Range;
use std::sync::atomic::Ordering;

use super::arena::{EMPTY, Id, Kind};
use super::leaf::Leaf;
use super::step::{Recursion, Unfinished};
use super::table::Value;
use crate::memory::recurse;

/// The most squares in a batch.
pub(super) const LARGEST_BATCH: usize = 32;
/// Squares this many levels above the leaves are work enough to be left to another thread.
const LEVELS_TO_SHARE: u32 = 4;
/// Added to a question while a thread is at work on it.
const CLAIMED: u32 = 1 << 31;

/// Some squares, and where on the stack they lie.
#[derive(Default)]
struct Batch {
    squares: [Id; LARGEST_BATCH],
    places: [u32; LARGEST_BATCH],
}

/// One walk through the pending squares of a question.
struct Pass {
    question: u32,
    /// How far above a square its answer lies on the stack.
    count: usize,
    left: Range<usize>,
    /// Whether squares that are claimed already are taken too. Otherwise they stay pending.
    follows: bool,
    /// Where the next one goes that stays pending.
    deferred: usize,
}

impl<L: Leaf> Recursion<'_, '_, L> {
    /// Pushes the answer to a question for each of the last `count` branches on the stack. Where they are not known,
    /// `compute` leaves those of a batch on top of the stack. The answer for the empty square is the empty square.
    #[inline(always)]
    pub(super) fn push_answers(
        &mut self,
        count: usize,
        level: u32,
        question: u32,
        compute: impl Fn(&mut Self, &[Id]) -> Result<(), Unfinished>,
    ) -> Result<(), Unfinished> {
        let (first, start) = (self.stack.len() - count, self.pending.len());
        self.stack.grow(count);
        self.read_answers(first..first + count, count, question);
        self.compute_pending(start, count, level, question, compute)
    }

    /// The same for the last `given` branches on the stack and the last `count` of the `wanted` quartets, whose branches
    /// are pushed first. Those quartets are dropped.
    ///
    /// Most squares without an answer are new, and the index alone tells which are. So those are computed first, and
    /// the others arrive from memory meanwhile.
    #[inline(always)]
    pub(super) fn push_answers_for_wanted(
        &mut self,
        [given, count]: [usize; 2],
        level: u32,
        question: u32,
        compute: impl Fn(&mut Self, &[Id]) -> Result<(), Unfinished>,
    ) -> Result<(), Unfinished> {
        let (first, start, all) = (self.stack.len(), self.pending.len(), given + count);
        self.ensure(Kind::Branches, count)?;
        self.member.arena.locate_all(self.wanted.top(count), &mut self.member.supplies);
        // This is done while the index loads. Garbage may be collected before every answer is in.
        self.stack.grow(count + all).1.fill(EMPTY);
        self.read_answers(first - given..first, all, question);
        let (arena, quartets) = (&**self.member.arena, self.wanted.top(count));
        arena.guess_all(quartets, &mut self.member.supplies, &mut self.stack[first..], |at| {
            arena.prefetch(quartets[at], level - 1);
            self.pending.push((first + at) as u32);
        });
        self.compute_pending(start, all, level, question, &compute)?;

        self.ensure(Kind::Branches, count)?;
        self.confirm_guesses(first..first + count, all, question);
        self.wanted.truncate(self.wanted.len() - count);
        self.compute_pending(start, all, level, question, &compute)
    }

    /// Computes the answers of the squares that are pending from `start` on, and puts each `count` above its square.
    #[inline(always)]
    fn compute_pending(
        &mut self,
        start: usize,
        count: usize,
        level: u32,
        question: u32,
        compute: impl Fn(&mut Self, &[Id]) -> Result<(), Unfinished>,
    ) -> Result<(), Unfinished> {
        let is_shared = level >= L::LEVEL + LEVELS_TO_SHARE;
        let mut follows = false;
        while self.pending.len() > start {
            let mut pass = Pass { question, count, left: start..self.pending.len(), follows, deferred: start };
            let total = pass.left.len();
            while !pass.left.is_empty() {
                // Some are left for the threads that have no work of their own.
                let takers = if is_shared && !follows { 1 + self.other_followers() } else { 1 };
                let share = if takers > 1 { total.div_ceil(takers) } else { total };
                let mut batch = Batch::default();
                let length = self.claim(&mut pass, share.min(self.batch_size), &mut batch);
                if length == 0 {
                    break;
                }
                (self.batches, self.squares) = (self.batches + 1, self.squares + length as u64);
                let (height, was_following) = (self.stack.len(), self.is_following);
                self.set_following(if is_shared { follows } else { was_following });
                recurse(level, || compute(self, &batch.squares[..length]))?;
                self.set_following(was_following);
                let (branches, top) = (self.member.arena.branches(), self.stack.len() - length);
                let (below, answers) = self.stack.split_at_mut(top);
                for ((&id, &place), &mut answer) in batch.squares.iter().zip(&batch.places).zip(answers) {
                    branches.get(id).remember(question, answer);
                    below[place as usize + count] = answer;
                }
                self.stack.truncate(height);
            }
            self.pending.truncate(pass.deferred);
            follows = true;
        }
        Ok(())
    }

    /// Puts the answers that are known `count` above some squares, and any square for the others, which become pending.
    #[inline(always)]
    fn read_answers(&mut self, places: Range<usize>, count: usize, question: u32) {
        let (start, branches) = (self.pending.len(), self.member.arena.branches());
        let (pending, mut unknown) = (self.pending.grow(places.len()).1, 0);
        let (squares, answers) = self.stack[places.start..].split_at_mut(count);
        // Whether an answer is known cannot be foreseen, so this has no branch.
        for (place, (&id, slot)) in (places.start as u32..).zip(squares[..places.len()].iter().zip(answers)) {
            let (asked, answer) = branches.get(id).memo();
            *slot = answer;
            pending[unknown] = place;
            unknown += usize::from((asked != question) & (id != EMPTY));
        }
        self.pending.truncate(start + unknown);
    }

    /// The same for the guesses at the last of the `wanted` quartets, which are put right first.
    #[inline(always)]
    fn confirm_guesses(&mut self, places: Range<usize>, count: usize, question: u32) {
        let (arena, quartets) = (&**self.member.arena, self.wanted.top(places.len()));
        let (branches, (squares, answers)) = (arena.branches(), self.stack[places.start..].split_at_mut(count));
        for (place, ((quartet, id), slot)) in (places.start as u32..).zip(quartets.iter().zip(squares).zip(answers)) {
            let mut branch = branches.get(*id);
            if !branch.has_key(quartet) {
                *id = arena.join_one(quartet, &mut self.member.supplies);
                branch = branches.get(*id);
            }
            let (asked, answer) = branch.memo();
            *slot = answer;
            // Few squares are both unanswered and occupied. Two tests would be two branches that cannot be foreseen.
            if u64::from(asked ^ question) * u64::from(*id) != 0 {
                self.pending.push(place);
            }
        }
    }

    /// Fills a batch with at most so many pending squares, and tells how many. A square that occurs twice is deferred
    /// the second time.
    #[inline(always)]
    fn claim(&mut self, pass: &mut Pass, wanted: usize, batch: &mut Batch) -> usize {
        let (branches, stack, pending) = (self.member.arena.branches(), &mut *self.stack, &mut *self.pending);
        let (claimed, mut length) = (pass.question | CLAIMED, 0);
        // This too has no branch: each square is written to every list, and counted in the one where it belongs.
        while length < wanted.min(LARGEST_BATCH)
            && let Some(next) = pass.left.next()
        {
            let place = pending[next];
            let id = stack[place as usize];
            let (asked, answer) = branches.get(id).memo();
            let (is_known, is_deferred) = (asked == pass.question, (asked == claimed) & !pass.follows);
            // If another thread writes in between, the square is computed twice, and comes to the same.
            branches.get(id).remember(select_unpredictable(is_known, pass.question, claimed), answer);
            stack[place as usize + pass.count] = answer;
            pending[pass.deferred] = place;
            (batch.squares[length], batch.places[length]) = (id, place);
            pass.deferred += usize::from(is_deferred);
            length += usize::from(!is_known & !is_deferred);
        }
        length
    }

    #[inline(always)]
    fn other_followers(&self) -> usize {
        self.member.team.followers.load(Ordering::Relaxed) - usize::from(self.is_following)
    }

    #[inline(always)]
    fn set_following(&mut self, is_following: bool) {
        let followers = &self.member.team.followers;
        match (std::mem::replace(&mut self.is_following, is_following), is_following) {
            (false, true) => _ = followers.fetch_add(1, Ordering::Relaxed),
            (true, false) => _ = followers.fetch_sub(1, Ordering::Relaxed),
            _ => {}
        }
    }
}
