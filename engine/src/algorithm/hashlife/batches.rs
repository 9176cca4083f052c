//! Looks up what is known of some squares, and has the rest computed in batches.
//!
//! One square at a time, each look-up would wait for memory before the next is known. So squares of one level go
//! through each stage in a batch, and the look-ups of a batch wait together.
//!
//! A thread claims the squares of its batch. Another that needs one of them does its other squares first, and then
//! follows into the claimed one, where it finds smaller squares that are not claimed yet.

use std::ops::Range;
use std::sync::atomic::Ordering;

use super::arena::{EMPTY, Id};
use super::leaf::Leaf;
use super::step::{Recursion, Unfinished};
use crate::memory::recurse;

/// The most squares in a batch.
pub(super) const LARGEST_BATCH: usize = 32;
/// Squares this many levels above the leaves are work enough to be left to another thread.
const LEVELS_TO_SHARE: u32 = 4;
/// Added to a question while a thread is at work on it.
const CLAIMED: u32 = 1 << 31;

/// Some squares, and where on the stack their answers belong.
#[derive(Default)]
struct Batch {
    squares: [Id; LARGEST_BATCH],
    places: [u32; LARGEST_BATCH],
    length: usize,
}

/// One walk through the pending squares of a question.
struct Pass {
    question: u32,
    /// How far above a square its answer lies on the stack.
    count: usize,
    left: Range<usize>,
    /// Where the next square goes that another thread has claimed. There is none if those are followed.
    deferred: Option<usize>,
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
        let (start, is_shared) = (self.pending.len(), level >= L::LEVEL + LEVELS_TO_SHARE);
        self.push_known(count, question);
        for deferred in [Some(start), None] {
            let mut pass = Pass { question, count, left: start..self.pending.len(), deferred };
            let total = pass.left.len();
            while !pass.left.is_empty() {
                // Some are left for the threads that have no work of their own.
                let takers = if is_shared && deferred.is_some() { 1 + self.other_followers() } else { 1 };
                let share = if takers > 1 { total.div_ceil(takers) } else { total };
                let mut batch = Batch::default();
                self.claim(&mut pass, share.min(self.batch_size), &mut batch);
                if batch.length == 0 {
                    break;
                }
                (self.batches, self.squares) = (self.batches + 1, self.squares + batch.length as u64);
                let (height, was_following) = (self.stack.len(), self.is_following);
                self.set_following(if is_shared { deferred.is_none() } else { was_following });
                recurse(level, || compute(self, &batch.squares[..batch.length]))?;
                self.set_following(was_following);
                for (at, top) in (self.stack.len() - batch.length..self.stack.len()).enumerate() {
                    self.member.arena.branch(batch.squares[at]).remember(question, self.stack[top]);
                    self.stack[batch.places[at] as usize] = self.stack[top];
                }
                self.stack.truncate(height);
            }
            self.pending.truncate(pass.deferred.unwrap_or(start));
        }
        Ok(())
    }

    /// Pushes the answers that are known, and any square for the others, which become pending.
    #[inline(always)]
    fn push_known(&mut self, count: usize, question: u32) {
        let (first, start) = (self.stack.len() - count, self.pending.len());
        self.stack.resize(first + 2 * count, EMPTY);
        self.pending.resize(start + count, 0);
        let (branches, pending, mut unknown) = (self.member.arena.branches(), &mut self.pending[start..], 0);
        let (squares, answers) = self.stack[first..].split_at_mut(count);
        // Whether an answer is known cannot be foreseen, so this has no branch.
        for (place, (&id, slot)) in (first as u32..).zip(squares.iter().zip(answers)) {
            let (asked, answer) = branches.get(id).memo();
            *slot = answer;
            pending[unknown] = place;
            unknown += usize::from((asked != question) & (id != EMPTY));
        }
        self.pending.truncate(start + unknown);
    }

    /// Fills a batch with so many pending squares. A square that occurs twice is deferred the second time.
    #[inline(always)]
    fn claim(&mut self, pass: &mut Pass, wanted: usize, batch: &mut Batch) {
        while batch.length < wanted
            && let Some(next) = pass.left.next()
        {
            let place = self.pending[next] as usize;
            let branch = self.member.arena.branch(self.stack[place]);
            let (asked, answer) = branch.memo();
            if asked == pass.question {
                self.stack[place + pass.count] = answer;
            } else if let Some(deferred) = pass.deferred.as_mut().filter(|_| asked == pass.question | CLAIMED) {
                self.pending[*deferred] = place as u32;
                *deferred += 1;
            } else {
                // If two threads claim it at once, both compute it, and come to the same.
                branch.remember(pass.question | CLAIMED, EMPTY);
                batch.squares[batch.length] = self.stack[place];
                batch.places[batch.length] = (place + pass.count) as u32;
                batch.length += 1;
            }
        }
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
