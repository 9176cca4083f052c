//! HashLife, after Bill Gosper (1984).
//!
//! Nothing outside a square can reach its central half within a quarter of its side in generations. So that future is a
//! function of the square alone, and is stored with it. Equal squares are one node, so a pattern that repeats itself in
//! space or time is computed once, and a step of 2^k generations can cost as little as k levels of the tree.
//!
//! The leaves are large, 32x32. A look-up that misses the processor's cache takes as long as several generations of a
//! 64x64 frame, so below that size it is quicker to compute than to remember.

mod arena;
mod step;
mod table;

use arena::{Arena, EMPTY, Id, LEAF_LEVEL};
use foldhash::HashMap;
use step::{Halt, Stepper};

use crate::kernel::Kernel;
use crate::pattern::node::Store;
use crate::quadtree::Quadtree;
use crate::{Count, Error, Pattern, Point, Rect};

/// The root has grandchildren, so that it can be told whether its rim is empty.
const LOWEST_ROOT: u32 = LEAF_LEVEL + 2;

pub(crate) struct HashLife {
    arena: Arena,
    root: Id,
    level: u32,
    /// The top-left cell of the root's south-east quarter. Padding, trimming and stepping all keep it.
    centre: Point,
    kernel: Kernel,
}

/// What came of a step.
#[derive(PartialEq)]
pub(crate) enum Outcome {
    Cancelled,
    Changed,
    Unchanged,
}

/// From the corner of a square of this level to its centre.
fn half_diagonal(level: u32) -> Point {
    Point::new(Count::power_of_two(level - 1), Count::power_of_two(level - 1))
}

impl HashLife {
    pub(crate) fn new(kernel: &Kernel, budget: u64) -> Result<Self, Error> {
        Ok(Self {
            arena: Arena::new(budget)?,
            root: EMPTY,
            level: LOWEST_ROOT,
            centre: Point::default(),
            kernel: kernel.clone(),
        })
    }

    /// Replaces the cells. What is known about the future of squares stays.
    pub(crate) fn load(&mut self, pattern: &Pattern) -> Result<(), Error> {
        // What was learnt is of use only if the squares lie as they did, so the root keeps its centre if it can.
        let centred =
            (self.root != EMPTY && pattern.ensure_memory_for_copy().is_ok()).then(|| pattern.centred_on(&self.centre));
        let pattern = centred.as_ref().filter(|centred| centred.level() < pattern.level() + 32).unwrap_or(pattern);
        self.root = self.arena.import(&pattern.root, &mut HashMap::default())?;
        self.level = pattern.level();
        self.centre = &pattern.corner + &half_diagonal(self.level);
        Ok(())
    }

    pub(crate) fn pattern(&self) -> Result<Pattern, Error> {
        let root = self.arena.export(self.root, self.level, &mut Store::default(), &mut HashMap::default())?;
        Ok(Pattern::trimmed(root, self.corner()))
    }

    fn sum(&self, value: impl Fn(&[u32]) -> u64) -> Count {
        if self.root == EMPTY {
            return Count::default();
        }
        self.arena.sum(self.root, |id| Arena::is_leaf(id).then(|| value(self.arena.leaf(id))))
    }

    pub(crate) fn population(&self) -> Count {
        self.sum(|rows| rows.iter().map(|row| u64::from(row.count_ones())).sum())
    }

    /// The number of occupied squares of 32x32.
    pub(crate) fn leaf_count(&self) -> Count {
        self.sum(|_| 1)
    }

    pub(crate) fn bounds(&self) -> Option<Rect> {
        (self.root != EMPTY).then(|| self.arena.bounds(self.root, self.level, &self.corner()))
    }

    pub(crate) fn bytes(&self) -> u64 {
        self.arena.bytes()
    }

    fn corner(&self) -> Point {
        &self.centre - &half_diagonal(self.level)
    }

    /// Doubles the root's side, with empty space all round.
    fn pad(&mut self) -> Result<(), Error> {
        let [nw, ne, sw, se] = self.arena.branch(self.root).children();
        let quarters = self.arena.join([[0, 0, 0, nw], [0, 0, ne, 0], [0, sw, 0, 0], [se, 0, 0, 0]])?;
        ([self.root], self.level) = (self.arena.join([quarters])?, self.level + 1);
        Ok(())
    }

    /// Whether every cell lies in the root's central half.
    fn rim_is_empty(&self) -> bool {
        let quarters = self.arena.branch(self.root).children().map(|id| self.arena.branch(id).children());
        (0..4).all(|quarter| (0..4).all(|at| at == 3 - quarter || quarters[quarter][at] == EMPTY))
    }

    /// Advances by 2^exponent generations, or not at all if `keep_going` declines.
    pub(crate) fn step(&mut self, exponent: u32, keep_going: &mut dyn FnMut() -> bool) -> Result<Outcome, Error> {
        if self.root == EMPTY {
            return Ok(Outcome::Unchanged);
        }
        // Cells move at most one cell a generation, so an empty rim as wide as the step holds all that can be born.
        let lowest = LOWEST_ROOT.max(exponent + 2);
        while self.level > lowest && self.rim_is_empty() {
            self.root = self.arena.centre(self.arena.branch(self.root).children(), self.level - 1)?;
            self.level -= 1;
        }
        while self.level < lowest || !self.rim_is_empty() {
            self.pad()?;
        }
        let before = self.root;
        self.pad()?;
        let (arena, kernel, roots) = (&mut self.arena, &self.kernel, vec![before, self.root]);
        let mut stepper =
            Stepper { arena, kernel, exponent, roots, keep_going, since_poll: 0, frames: Default::default() };
        match stepper.result(self.root, self.level) {
            Ok(result) => self.root = result,
            Err(Halt::Cancelled) => return Ok(Outcome::Cancelled),
            Err(Halt::Failed(error)) => return Err(*error),
        }
        self.level -= 1;
        Ok(if self.root == before { Outcome::Unchanged } else { Outcome::Changed })
    }
}
