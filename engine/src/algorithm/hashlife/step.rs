//! The recursion that finds the future of a square.

use super::arena::{Arena, EMPTY, Id};
use super::leaf::Leaf;
use crate::Error;
use crate::kernel::Kernel;
use crate::memory::recurse;
use crate::rule::Parity;

/// The results that are computed between two questions whether to go on. They take about a millisecond.
const RESULTS_PER_POLL: u32 = 2048;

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
    pub(super) arena: &'a mut Arena<L>,
    pub(super) kernel: &'a Kernel,
    /// The step is 2^exponent generations.
    pub(super) exponent: u32,
    /// That of the first generation. A step is divided only into even parts, so each of those begins with it too.
    pub(super) parity: Parity,
    /// Every square that the recursion still needs. Garbage collection starts from these.
    pub(super) roots: Vec<Id>,
    pub(super) keep_going: &'a mut dyn FnMut() -> bool,
    pub(super) since_poll: u32,
    pub(super) scratch: L::Scratch,
}

impl<L: Leaf> Recursion<'_, L> {
    /// The central half of a square, after the step or after a quarter of its side in generations, whichever is less.
    #[inline(always)]
    pub(super) fn result(&mut self, id: Id, level: u32) -> Result<Id, Unfinished> {
        let exponent = self.exponent.min(level - 2);
        let step = 2 * (exponent + 1) + self.parity as u32;
        let branch = self.arena.branch(id);
        if branch.step == step || id == EMPTY {
            return Ok(branch.result);
        }
        let children = branch.children();
        let result = if level == L::LEVEL + 1 {
            self.of_leaves(children, 1 << exponent)?
        } else {
            recurse(level, || self.of_branches(children, level))?
        };
        self.arena.remember(id, step, result);
        Ok(result)
    }

    fn of_leaves(&mut self, leaves: [Id; 4], generations: usize) -> Result<Id, Unfinished> {
        let leaves = leaves.map(|id| self.arena.leaf(id));
        let result = L::future(leaves, self.kernel, self.parity, generations, &mut self.scratch);
        self.since_poll += self.kernel.cost() as u32;
        Ok(self.arena.add_leaf(&result)?)
    }

    /// The results of some squares. They stay among the roots until the caller is done.
    #[inline(always)]
    fn results<const N: usize>(&mut self, mut ids: [Id; N], level: u32) -> Result<[Id; N], Unfinished> {
        self.roots.extend(ids);
        for id in &mut ids {
            *id = self.result(*id, level)?;
            self.roots.push(*id);
        }
        Ok(ids)
    }

    /// The children of the five squares that straddle four others: north, west, middle, east and south.
    #[inline(always)]
    fn inner(&self, [nw, ne, sw, se]: [Id; 4]) -> [[Id; 4]; 5] {
        let children = |id| self.arena.branch(id).children();
        let (a, b, c, d) = (children(nw), children(ne), children(sw), children(se));
        [
            [a[1], b[0], a[3], b[2]],
            [a[2], a[3], c[0], c[1]],
            [a[3], b[2], c[1], d[0]],
            [b[2], b[3], d[0], d[1]],
            [c[1], d[0], c[3], d[2]],
        ]
    }

    /// Nine overlapping squares of half the side give a 3x3 grid of results. Its four 2x2 quartets are advanced in turn, or
    /// only trimmed if the step is already complete.
    fn of_branches(&mut self, [nw, ne, sw, se]: [Id; 4], level: u32) -> Result<Id, Unfinished> {
        self.since_poll += 1;
        if self.since_poll >= RESULTS_PER_POLL {
            self.since_poll = 0;
            if !(self.keep_going)() {
                return Err(Unfinished::Cancelled);
            }
        }
        if self.arena.is_full() {
            self.arena.collect_garbage(&self.roots)?;
        }
        let kept = self.roots.len();
        let [north, west, middle, east, south] = self.arena.join(self.inner([nw, ne, sw, se]))?;
        let grid = self.results([nw, north, ne, west, middle, east, sw, south, se], level - 1)?;
        let quartets = [0, 1, 3, 4].map(|at| [grid[at], grid[at + 1], grid[at + 3], grid[at + 4]]);
        let mut quarters = [EMPTY; 4];
        if self.exponent >= level - 2 {
            let squares = self.arena.join(quartets)?;
            quarters = self.results(squares, level - 1)?;
        } else {
            for (quarter, quartet) in quarters.iter_mut().zip(quartets) {
                *quarter = self.arena.centre(quartet, level - 2)?;
            }
        }
        self.roots.truncate(kept);
        Ok(self.arena.join([quarters])?[0])
    }
}
