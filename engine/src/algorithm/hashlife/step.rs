//! The recursion that finds the future of a square.
//!
//! One square at a time, each look-up would wait for memory before the next is known. So squares of one level go
//! through each stage in a batch, and the look-ups of a batch wait together.

use super::arena::{Arena, EMPTY, Id};
use super::leaf::Leaf;
use crate::Error;
use crate::kernel::Kernel;
use crate::memory::recurse;
use crate::rule::Parity;

/// The results that are computed between two questions whether to go on. They take about a millisecond.
const RESULTS_PER_POLL: u32 = 2048;

/// The most squares in a batch.
const LARGEST_BATCH: usize = 32;
/// All that a batch needs is kept from garbage collection, so each of its squares takes this much of the budget.
const BUDGET_PER_SQUARE: u64 = 1 << 20;

/// Why a step was left unfinished. The results found so far are kept, so that another try need not find them again.
pub(super) enum Unfinished {
    Cancelled,
    Failed(Box<Error>),
}

impl From<Error> for Unfinished {
    fn from(error: Error) -> Self {
        Self::Failed(error.into())
    }
}

pub(super) struct Recursion<'a, L: Leaf> {
    arena: &'a mut Arena<L>,
    kernel: &'a Kernel,
    /// The step is 2^exponent generations.
    exponent: u32,
    /// That of the first generation. A step is divided only into even parts, so each of those begins with it too.
    parity: Parity,
    keep_going: &'a mut dyn FnMut() -> bool,
    since_poll: u32,
    batch_size: usize,
    /// Every square that the recursion still needs. Garbage collection starts from these.
    stack: Vec<Id>,
    /// Branches and leaves on their way into the arena.
    quartets: Vec<[Id; 4]>,
    leaves: Vec<L>,
    scratch: L::Scratch,
}

impl<'a, L: Leaf> Recursion<'a, L> {
    pub(super) fn new(
        arena: &'a mut Arena<L>,
        kernel: &'a Kernel,
        exponent: u32,
        parity: Parity,
        keep_going: &'a mut dyn FnMut() -> bool,
    ) -> Self {
        Self {
            batch_size: (arena.budget / BUDGET_PER_SQUARE).clamp(1, LARGEST_BATCH as u64) as usize,
            arena,
            kernel,
            exponent,
            parity,
            keep_going,
            since_poll: 0,
            stack: Vec::new(),
            quartets: Vec::new(),
            leaves: Vec::new(),
            scratch: L::Scratch::default(),
        }
    }

    /// The central half of a square after the step. `kept` outlives any garbage collection.
    pub(super) fn run(mut self, square: Id, level: u32, kept: Id) -> Result<Id, Unfinished> {
        self.stack.extend([kept, square]);
        self.push_results(1, level)?;
        Ok(self.stack[2])
    }

    /// For each of the last `count` squares on the stack, pushes its central half after the step, or after a quarter of
    /// its side in generations if that is less.
    fn push_results(&mut self, count: usize, level: u32) -> Result<(), Unfinished> {
        let exponent = self.exponent.min(level - 2);
        let step = 2 * (exponent + 1) + self.parity as u32;
        let (mut next, end) = (self.stack.len() - count, self.stack.len());
        while next < end {
            let (first, mut batch, mut length) = (next, [EMPTY; LARGEST_BATCH], 0);
            while next < end && length < self.batch_size {
                let (id, branch) = (self.stack[next], self.arena.branch(self.stack[next]));
                let is_known = branch.step == step || id == EMPTY;
                if !is_known && !batch.contains(&id) {
                    self.arena.prefetch_children(branch, level);
                    batch[length] = id;
                    length += 1;
                }
                self.stack.push(if is_known { branch.result } else { EMPTY });
                next += 1;
            }
            let (batch, height) = (&batch[..length], self.stack.len());
            if batch.is_empty() {
                break;
            } else if level == L::LEVEL + 1 {
                self.of_leaves(batch, 1 << exponent)?;
            } else {
                recurse(level, || self.of_branches(batch, level))?;
            }
            for (&id, &result) in batch.iter().zip(&self.stack[self.stack.len() - length..]) {
                self.arena.remember(id, step, result);
            }
            self.stack.truncate(height);
            let (squares, results) = self.stack[first..].split_at_mut(count);
            for (result, &id) in results.iter_mut().zip(&*squares).filter(|(result, _)| **result == EMPTY) {
                *result = self.arena.branch(id).result;
            }
        }
        Ok(())
    }

    /// Leaves the results of some squares of four leaves on top of the stack.
    fn of_leaves(&mut self, batch: &[Id], generations: usize) -> Result<(), Error> {
        for &id in batch {
            let leaves = self.arena.branch(id).children().map(|id| self.arena.leaf(id));
            self.leaves.push(L::future(leaves, self.kernel, self.parity, generations, &mut self.scratch));
        }
        self.since_poll += batch.len() as u32 * L::cost(self.kernel);
        self.arena.add_leaves(&mut self.leaves, &mut self.stack)
    }

    /// Pushes nine overlapping squares of half the side for each square: its children, and five that straddle them.
    fn push_ninths(&mut self, batch: &[Id]) -> Result<(), Error> {
        for &id in batch {
            let [a, b, c, d] = self.arena.branch(id).children().map(|child| self.arena.branch(child).children());
            self.quartets.extend([
                [a[1], b[0], a[3], b[2]],
                [a[2], a[3], c[0], c[1]],
                [a[3], b[2], c[1], d[0]],
                [b[2], b[3], d[0], d[1]],
                [c[1], d[0], c[3], d[2]],
            ]);
        }
        let start = self.stack.len();
        self.arena.join_all(&mut self.quartets, &mut self.stack)?;
        for (index, &id) in batch.iter().enumerate() {
            let [nw, ne, sw, se] = self.arena.branch(id).children();
            let [north, west, middle, east, south] = self.stack[start..].as_chunks().0[index];
            self.stack.extend([nw, north, ne, west, middle, east, sw, south, se]);
        }
        Ok(())
    }

    /// Pushes the middle of each of the quartets, whose squares are of this level.
    fn push_centres(&mut self, level: u32) -> Result<(), Error> {
        if level == L::LEVEL {
            self.leaves.extend(self.quartets.drain(..).map(|ids| L::centre(ids.map(|id| self.arena.leaf(id)))));
            return self.arena.add_leaves(&mut self.leaves, &mut self.stack);
        }
        self.quartets.iter_mut().for_each(|quartet| *quartet = self.arena.innermost(*quartet));
        self.arena.join_all(&mut self.quartets, &mut self.stack)
    }

    /// Leaves the results of some larger squares on top of the stack.
    ///
    /// The ninths of a square give a 3x3 grid of results. Its four 2x2 quartets are advanced in turn, or only trimmed
    /// if the step is already complete.
    fn of_branches(&mut self, batch: &[Id], level: u32) -> Result<(), Unfinished> {
        if self.since_poll >= RESULTS_PER_POLL {
            self.since_poll = 0;
            if !(self.keep_going)() {
                return Err(Unfinished::Cancelled);
            }
        }
        if self.arena.is_full() {
            self.arena.collect_garbage(&self.stack)?;
        }
        self.push_ninths(batch)?;
        self.push_results(9 * batch.len(), level - 1)?;
        for grid in self.stack[self.stack.len() - 9 * batch.len()..].as_chunks::<9>().0 {
            self.quartets.extend([0, 1, 3, 4].map(|at| [grid[at], grid[at + 1], grid[at + 3], grid[at + 4]]));
        }
        if self.exponent >= level - 2 {
            self.arena.join_all(&mut self.quartets, &mut self.stack)?;
            self.push_results(4 * batch.len(), level - 1)?;
        } else {
            self.push_centres(level - 2)?;
        }
        self.quartets.extend(self.stack[self.stack.len() - 4 * batch.len()..].as_chunks::<4>().0);
        // Only finished work counts, so that a step which is taken up again gets further than before.
        self.since_poll += batch.len() as u32;
        Ok(self.arena.join_all(&mut self.quartets, &mut self.stack)?)
    }
}
