//! StreamLife, after Adam Goucher (2018).
//!
//! Two streams of spaceships that pass each other are never twice the same, though each alone repeats. So the cells are
//! kept in two trees, of which the second has the ships that go backward. Where the two squares of a pair miss each
//! other, each is left to HashLife. Elsewhere they go through its recursion side by side, and at the bottom they are
//! run as one and parted again.
//!
//! A pair, and a square whose motion is asked for, are branches that no square could be. So they are remembered, shared
//! among threads and collected as any other is.

use super::arena::{EMPTY, Id, NO_SQUARE, Quartet};
use super::batches::LARGEST_BATCH;
use super::leaf::{BitLeaf, Leaf, Run};
use super::motion::{FindMotion, Motion, Part};
use super::step::{Recursion, Step, Unfinished, grid, quartets_of, straddling};
use crate::Error;
use crate::events::{self, Event};

/// The level of a square of four leaves.
const LOWEST: u32 = BitLeaf::LEVEL + 1;
/// Parting the cells takes about as long as this many results of leaves.
const COST_OF_PARTING: u32 = 2;

/// How the two squares of a pair are run.
#[derive(Clone, Copy, PartialEq)]
enum Treatment {
    /// They miss each other, so each is left to HashLife.
    Apart,
    /// The same, where each is in the tree of the other's direction.
    ApartAndSwapped,
    Mixed,
}

fn pair(first: Id, second: Id) -> Quartet {
    if first | second == EMPTY { [EMPTY; 4] } else { [first, second, NO_SQUARE, EMPTY] }
}

fn for_motion(square: Id) -> Quartet {
    if square == EMPTY { [EMPTY; 4] } else { [square, EMPTY, EMPTY, NO_SQUARE] }
}

impl Recursion<'_, '_, BitLeaf> {
    /// Pushes the first square of each pair, and then the second of each.
    fn push_parted(&mut self, pairs: &[Id]) {
        for side in 0..2 {
            self.stack.extend(pairs.iter().map(|&pair| self.member.arena.branch(pair).children()[side]));
        }
    }

    /// Pushes the pairs that the first and the second half of the last `count` squares make.
    fn push_paired(&mut self, count: usize) -> Result<(), Error> {
        let (firsts, seconds) = self.stack.top(count).split_at(count / 2);
        self.quartets.extend(firsts.iter().zip(seconds).map(|(&first, &second)| pair(first, second)));
        self.push_quartets()
    }

    /// As [`Recursion::push_results`], where the first half of the squares lie over the second.
    pub(super) fn push_results_of_pairs(&mut self, count: usize, level: u32) -> Result<(), Unfinished> {
        self.push_paired(count)?;
        self.push_answers(count / 2, level, self.step.question(level), |this, batch| this.of_pairs(batch, level))?;
        let start = self.stack.len() - count / 2;
        for side in 0..2 {
            for place in start..start + count / 2 {
                self.stack.push(self.member.arena.branch(self.stack[place]).children()[side]);
            }
        }
        Ok(())
    }

    /// Pushes the squares of some pairs and their motions, and tells how each pair is to be run.
    fn treatments(&mut self, batch: &[Id], level: u32) -> Result<[Treatment; LARGEST_BATCH], Unfinished> {
        let count = batch.len();
        self.push_parted(batch);
        let squares = self.stack.len() - 2 * count;
        let (below, copies) = self.stack.grow(count);
        copies.copy_from_slice(&below[squares..squares + count]);
        self.push_motions(count, level)?;
        let firsts = self.stack.len() - count;
        for at in 0..count {
            // Where the first square has no direction, that of the second does not matter.
            let matters = self.stack[squares + at] == EMPTY || self.stack[firsts + at] != EMPTY;
            self.stack.push(if matters { self.stack[squares + count + at] } else { EMPTY });
        }
        self.push_motions(count, level)?;
        let seconds = self.stack.len() - count;
        let mut treatments = [Treatment::Mixed; LARGEST_BATCH];
        for (at, treatment) in treatments[..count].iter_mut().enumerate() {
            let (first, second) =
                (self.motion(squares + at, firsts + at), self.motion(squares + count + at, seconds + at));
            if first.misses(&second) {
                if self.stack[squares + at] != EMPTY && self.stack[squares + count + at] != EMPTY {
                    events::record(Event::StreamsPassed);
                }
                let changes_sides = !first.ways()[0] && second.ways()[0] || !second.ways()[1] && first.ways()[1];
                *treatment = if changes_sides { Treatment::ApartAndSwapped } else { Treatment::Apart };
            }
        }
        Ok(treatments)
    }

    /// Leaves the results of some pairs on top of the stack, as pairs.
    fn of_pairs(&mut self, batch: &[Id], level: u32) -> Result<(), Unfinished> {
        let (count, treatments) = (batch.len(), self.treatments(batch, level)?);
        // Those that are apart keep their places, with the empty pair for each of the others.
        let (mut apart, mut mixed, mut length) = ([EMPTY; LARGEST_BATCH], [EMPTY; LARGEST_BATCH], 0);
        for (at, &id) in batch.iter().enumerate() {
            if treatments[at] == Treatment::Mixed {
                mixed[length] = id;
                length += 1;
            } else {
                apart[at] = id;
            }
        }
        self.push_parted(&apart[..count]);
        self.push_results(2 * count, level)?;
        let results = self.stack.len() - 2 * count;
        self.push_parted(&mixed[..length]);
        if level == LOWEST {
            self.of_mixed_leaves(length)?;
        } else if length > 0 {
            let mut parted = [EMPTY; 2 * LARGEST_BATCH];
            parted[..2 * length].copy_from_slice(self.stack.top(2 * length));
            self.of_mixed_branches(&parted[..2 * length], level)?;
        }
        let mut next_mixed = self.stack.len() - 2 * length;
        for (at, treatment) in treatments[..count].iter().enumerate() {
            let (first, second) = match treatment {
                Treatment::Apart => (results + at, results + count + at),
                Treatment::ApartAndSwapped => (results + count + at, results + at),
                Treatment::Mixed => {
                    next_mixed += 1;
                    (next_mixed - 1, next_mixed - 1 + length)
                }
            };
            self.quartets.push(pair(self.stack[first], self.stack[second]));
        }
        Ok(self.push_quartets()?)
    }

    /// Pushes nine overlapping squares of half the side for each square: its children, and five that straddle them.
    fn push_ninths(&mut self, batch: &[Id], level: u32) -> Result<(), Error> {
        let branches = self.member.arena.branches();
        self.member.arena.prefetch_children(batch, level);
        self.quartets.extend_flat(batch.iter().map(|&id| straddling(&branches, id)));
        let start = self.stack.len();
        self.push_quartets()?;
        let (branches, (below, grids)) = (self.member.arena.branches(), self.stack.grow(9 * batch.len()));
        for ((place, &id), &between) in grids.as_chunks_mut().0.iter_mut().zip(batch).zip(below[start..].as_chunks().0)
        {
            *place = grid(branches.get(id).children(), between);
        }
        Ok(())
    }

    /// HashLife's recursion for some parted pairs, whose ninths are paired in turn.
    fn of_mixed_branches(&mut self, parted: &[Id], level: u32) -> Result<(), Unfinished> {
        self.poll()?;
        self.push_ninths(parted, level)?;
        self.push_results_of_pairs(9 * parted.len(), level - 1)?;
        self.quartets.extend_flat(self.stack.top(9 * parted.len()).as_chunks().0.iter().copied().map(quartets_of));
        if self.step.exponent >= level - 2 {
            self.push_quartets()?;
            self.push_results_of_pairs(4 * parted.len(), level - 1)?;
        } else {
            self.push_centres(level - 2)?;
        }
        Ok(self.push_joined(parted.len())?)
    }

    /// Runs each of so many parted pairs of the lowest level as one, and pushes their results, parted too.
    fn of_mixed_leaves(&mut self, count: usize) -> Result<(), Error> {
        let (arena, Step { kernel, exponent, parity }) = (&**self.member.arena, self.step);
        let generations = 1 << exponent.min(BitLeaf::LEVEL - 1);
        let squares = self.stack.top(2 * count);
        arena.prefetch_children(squares, LOWEST);
        self.leaves.resize(2 * count, BitLeaf::default());
        for at in 0..count {
            let [first, second] = [at, count + at].map(|at| arena.branch(squares[at]).children());
            let leaves: [BitLeaf; 4] = std::array::from_fn(|quarter| {
                let (first, second) = (arena.leaf(first[quarter]), arena.leaf(second[quarter]));
                std::array::from_fn(|y| first[y] | second[y])
            });
            let part = Part(Run::new(leaves.each_ref(), &mut self.scratch), generations);
            [self.leaves[at], self.leaves[count + at]] = kernel.run(parity, part);
        }
        self.since_poll += count as u32 * (COST_OF_PARTING + BitLeaf::cost(kernel));
        self.push_leaves()
    }

    /// The motion of the square at one place on the stack, which is at another.
    fn motion(&self, square: usize, motion: usize) -> Motion {
        if self.stack[square] == EMPTY {
            Motion::ANY
        } else {
            bytemuck::cast(*self.member.arena.leaf(self.stack[motion]))
        }
    }

    /// Pushes the motion of each of the last `count` squares.
    fn push_motions(&mut self, count: usize, level: u32) -> Result<(), Unfinished> {
        self.quartets.extend(self.stack.top(count).iter().map(|&square| for_motion(square)));
        self.push_quartets()?;
        self.push_answers(count, level, 1 + self.step.parity as u32, |this, batch| {
            let mut squares = [EMPTY; LARGEST_BATCH];
            squares
                .iter_mut()
                .zip(batch)
                .for_each(|(square, &id)| *square = this.member.arena.branch(id).children()[0]);
            this.motions_of(&squares[..batch.len()], level)
        })
    }

    fn motions_of(&mut self, batch: &[Id], level: u32) -> Result<(), Unfinished> {
        self.poll()?;
        if level == LOWEST {
            let (arena, Step { kernel, parity, .. }) = (&**self.member.arena, self.step);
            arena.prefetch_children(batch, level);
            for &id in batch {
                let leaves = arena.branch(id).children().map(|id| arena.leaf(id));
                self.leaves.push(bytemuck::cast(kernel.run(parity, FindMotion(Run::new(leaves, &mut self.scratch)))));
            }
        } else {
            // The children are mostly known, and mostly show that the square has no direction.
            self.stack.extend_flat(batch.iter().map(|&id| self.member.arena.branch(id).children()));
            let children = self.stack.len() - 4 * batch.len();
            self.push_motions(4 * batch.len(), level - 1)?;
            let (motions, mut moving) = (self.stack.len() - 4 * batch.len(), [EMPTY; LARGEST_BATCH]);
            for (at, &id) in batch.iter().enumerate() {
                let may_move = (4 * at..4 * at + 4)
                    .all(|at| self.stack[children + at] == EMPTY || self.stack[motions + at] != EMPTY);
                moving[at] = if may_move { id } else { EMPTY };
            }
            let count = 9 * batch.len();
            self.push_ninths(&moving[..batch.len()], level)?;
            let ninths = self.stack.len() - count;
            self.push_motions(count, level - 1)?;
            let motions = self.stack.len() - count;
            for (first, id) in (0..count).step_by(9).zip(moving) {
                let ninth = |at| self.motion(ninths + first + at, motions + first + at);
                let motion =
                    if id == EMPTY { Motion::default() } else { Motion::of_ninths(std::array::from_fn(ninth), level) };
                self.leaves.push(bytemuck::cast(motion));
            }
        }
        self.since_poll += batch.len() as u32;
        Ok(self.push_leaves()?)
    }
}
