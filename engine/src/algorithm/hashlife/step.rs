//! The recursion that finds the future of a square.

use super::arena::{Branch, Id, Kind, Quartet};
use super::batches::LARGEST_BATCH;
use super::leaf::Leaf;
use super::list::List;
use super::slab::Items;
use super::team::Member;
use crate::Error;
use crate::kernel::Kernel;
use crate::rule::Parity;

/// The results that are computed between two questions whether to go on. They take under a millisecond.
const RESULTS_PER_POLL: u32 = 512;

/// All that a batch needs is kept from garbage collection, so each of its squares takes this much of the budget.
const BUDGET_PER_SQUARE: u64 = 1 << 20;
/// The ids that a thread takes in advance, for each square of a batch.
const SPARE_IDS: usize = 16;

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

#[derive(Clone, Copy)]
pub(super) struct Step<'a> {
    pub(super) kernel: &'a Kernel,
    /// It is 2^exponent generations.
    pub(super) exponent: u32,
    /// That of the first generation. A step is divided only into even parts, so each of those begins with it too.
    pub(super) parity: Parity,
}

impl Step<'_> {
    /// What is asked of a square of this level for its result. It is never 0, and leaves the top bit free.
    pub(super) fn question(self, level: u32) -> u32 {
        2 * (self.exponent.min(level - 2) + 1) + self.parity as u32
    }
}

/// What a thread has done in a step so far.
pub(super) struct Work {
    pub(super) squares: u64,
    /// How full its batches were on average, from 0 to 1.
    pub(super) breadth: f64,
}

/// Pushes the results of the last so many squares on the stack, which are of this level.
pub(super) type PushResults<L> = fn(&mut Recursion<L>, usize, u32) -> Result<(), Unfinished>;

pub(super) struct Recursion<'t, 'a, L: Leaf> {
    pub(super) member: Member<'t, 'a, L>,
    pub(super) step: Step<'t>,
    keep_going: &'t mut dyn FnMut(Work) -> bool,
    /// The batches so far, and their squares.
    pub(super) batches: u64,
    pub(super) squares: u64,
    pub(super) since_poll: u32,
    pub(super) batch_size: usize,
    /// Whether its innermost batch is one that another thread has claimed.
    pub(super) is_following: bool,
    /// Every square that the recursion still needs. Garbage collection starts from these.
    pub(super) stack: List<Id>,
    /// The places on the stack of the squares whose results were not known.
    pub(super) pending: List<u32>,
    /// The quartets whose results are being found. Each of their squares must be on the stack, or part of one that is.
    pub(super) wanted: List<Quartet>,
    /// Branches and leaves on their way into the arena.
    pub(super) quartets: List<Quartet>,
    pub(super) leaves: Vec<L>,
    pub(super) scratch: L::Scratch,
}

impl<'t, 'a, L: Leaf> Recursion<'t, 'a, L> {
    pub(super) fn new(member: Member<'t, 'a, L>, step: Step<'t>, keep_going: &'t mut dyn FnMut(Work) -> bool) -> Self {
        let budget = member.arena.budget / member.team.size as u64;
        Self {
            batch_size: (budget / BUDGET_PER_SQUARE).clamp(1, LARGEST_BATCH as u64) as usize,
            member,
            step,
            keep_going,
            batches: 0,
            squares: 0,
            since_poll: 0,
            is_following: false,
            stack: List::default(),
            pending: List::default(),
            wanted: List::default(),
            quartets: List::default(),
            leaves: Vec::new(),
            scratch: L::Scratch::default(),
        }
    }

    /// The central halves of two squares after the step.
    pub(super) fn run(
        mut self,
        squares: [Id; 2],
        level: u32,
        push_results: PushResults<L>,
    ) -> Result<[Id; 2], Unfinished> {
        self.stack.extend(squares.into_iter());
        let result = push_results(&mut self, 2, level).map(|()| *self.stack.last_chunk().expect("two were pushed"));
        self.member.leave(self.stack);
        result
    }

    /// Sees that so many nodes can be added. Garbage may be collected meanwhile.
    #[inline(always)]
    pub(super) fn ensure(&mut self, kind: Kind, count: usize) -> Result<(), Error> {
        self.member.ensure(kind, count, SPARE_IDS * self.batch_size, &mut self.stack)
    }

    /// Empties `quartets`, and pushes their branches.
    pub(super) fn push_quartets(&mut self) -> Result<(), Error> {
        self.ensure(Kind::Branches, self.quartets.len())?;
        let ids = self.stack.grow(self.quartets.len()).1;
        self.member.arena.join_all(&self.quartets, &mut self.member.supplies, ids);
        self.quartets.truncate(0);
        Ok(())
    }

    /// Empties `leaves`, and pushes them.
    pub(super) fn push_leaves(&mut self) -> Result<(), Error> {
        self.ensure(Kind::Leaves, self.leaves.len())?;
        let ids = self.stack.grow(self.leaves.len()).1;
        self.member.arena.add_leaves(&self.leaves, &mut self.member.supplies, ids);
        self.leaves.clear();
        Ok(())
    }

    #[inline(always)]
    pub(super) fn poll(&mut self) -> Result<(), Unfinished> {
        let stops = self.member.team.is_over() || (self.since_poll >= RESULTS_PER_POLL && !self.ask());
        if stops { Err(Unfinished::Cancelled) } else { Ok(()) }
    }

    #[cold]
    fn ask(&mut self) -> bool {
        self.since_poll = 0;
        let breadth = self.squares as f64 / (self.batch_size as u64 * self.batches) as f64;
        (self.keep_going)(Work { squares: self.squares, breadth })
    }

    /// For each of the last `count` squares on the stack, pushes its central half after the step, or after a quarter of
    /// its side in generations if that is less.
    pub(super) fn push_results(&mut self, count: usize, level: u32) -> Result<(), Unfinished> {
        self.push_answers(count, level, self.step.question(level), |this, batch| this.of_squares(batch, level))
    }

    /// The same for so many squares on the stack, and then so many of the `wanted` quartets.
    fn push_results_of_wanted(&mut self, counts: [usize; 2], level: u32) -> Result<(), Unfinished> {
        let question = self.step.question(level);
        self.push_answers_for_wanted(counts, level, question, |this, batch| this.of_squares(batch, level))
    }

    #[inline(always)]
    fn of_squares(&mut self, batch: &[Id], level: u32) -> Result<(), Unfinished> {
        if level == L::LEVEL + 1 { Ok(self.of_leaves(batch)?) } else { self.of_branches(batch, level) }
    }

    /// Leaves the results of some squares of four leaves on top of the stack.
    fn of_leaves(&mut self, batch: &[Id]) -> Result<(), Error> {
        let (arena, Step { kernel, exponent, parity }) = (&**self.member.arena, self.step);
        arena.prefetch_children(batch, L::LEVEL + 1);
        for &id in batch {
            let leaves = arena.branch(id).children().map(|id| arena.leaf(id));
            self.leaves.push(L::future(leaves, kernel, parity, 1 << exponent.min(L::LEVEL - 1), &mut self.scratch));
        }
        self.since_poll += batch.len() as u32 * L::cost(kernel);
        self.push_leaves()
    }

    /// Pushes the middle of each of the quartets, whose squares are of this level.
    pub(super) fn push_centres(&mut self, level: u32) -> Result<(), Error> {
        let arena = &**self.member.arena;
        if level == L::LEVEL {
            self.leaves.extend(self.quartets.iter().map(|ids| L::centre(ids.map(|id| arena.leaf(id)))));
            self.quartets.truncate(0);
            return self.push_leaves();
        }
        self.quartets.iter_mut().for_each(|quartet| *quartet = arena.innermost(*quartet));
        self.push_quartets()
    }

    /// Leaves the results of some larger squares on top of the stack.
    ///
    /// The ninths of a square give a 3x3 grid of results. Its four 2x2 quartets are advanced in turn, or only trimmed
    /// if the step is already complete.
    fn of_branches(&mut self, batch: &[Id], level: u32) -> Result<(), Unfinished> {
        self.poll()?;
        let (branches, count) = (self.member.arena.branches(), batch.len());
        self.stack.extend_flat(batch.iter().map(|&id| branches.get(id).children()));
        self.wanted.extend_flat(batch.iter().map(|&id| straddling(&branches, id)));
        self.push_results_of_wanted([4 * count, 5 * count], level - 1)?;
        let (corners, between) = self.stack.top(9 * count).split_at(4 * count);
        let grids = corners.as_chunks().0.iter().zip(between.as_chunks().0);
        let quartets = grids.map(|(&corners, &between)| quartets_of(grid(corners, between)));
        if self.step.exponent >= level - 2 {
            self.wanted.extend_flat(quartets);
            self.push_results_of_wanted([0, 4 * count], level - 1)?;
        } else {
            self.quartets.extend_flat(quartets);
            self.push_centres(level - 2)?;
        }
        Ok(self.push_joined(count)?)
    }

    /// Pushes the results of a batch of so many squares, whose quarters are on top of the stack.
    #[inline(always)]
    pub(super) fn push_joined(&mut self, count: usize) -> Result<(), Error> {
        self.ensure(Kind::Branches, count)?;
        let (below, ids) = self.stack.grow(count);
        self.member.arena.join_all(below[below.len() - 4 * count..].as_chunks().0, &mut self.member.supplies, ids);
        // Only finished work counts, so that a step which is taken up again gets further than before.
        self.since_poll += count as u32;
        Ok(())
    }
}

/// The five squares of half the side that straddle the children of a square.
#[inline(always)]
pub(super) fn straddling(branches: &Items<Branch>, id: Id) -> [Quartet; 5] {
    let [a, b, c, d] = branches.get(id).children();
    let [a, b, c, d] = [
        branches.get(a).children(),
        branches.get(b).children(),
        branches.get(c).children(),
        branches.get(d).children(),
    ];
    [
        [a[1], b[0], a[3], b[2]],
        [a[2], a[3], c[0], c[1]],
        [a[3], b[2], c[1], d[0]],
        [b[2], b[3], d[0], d[1]],
        [c[1], d[0], c[3], d[2]],
    ]
}

/// The children of a square and those that straddle them, row by row.
#[inline(always)]
pub(super) fn grid([nw, ne, sw, se]: Quartet, [north, west, middle, east, south]: [Id; 5]) -> [Id; 9] {
    [nw, north, ne, west, middle, east, sw, south, se]
}

#[inline(always)]
pub(super) fn quartets_of([nw, north, ne, west, middle, east, sw, south, se]: [Id; 9]) -> [Quartet; 4] {
    [[nw, north, west, middle], [north, ne, middle, east], [west, middle, sw, south], [middle, east, south, se]]
}
