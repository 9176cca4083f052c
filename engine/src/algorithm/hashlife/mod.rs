//! HashLife, after Bill Gosper (1984).
//!
//! Nothing outside a square can reach its central half within a quarter of its side in generations. So that future is a
//! function of the square alone, and is stored with it. Equal squares are one node, so a pattern that repeats itself in
//! space or time is computed once, and a step of 2^k generations can cost as little as k levels of the tree.
//!
//! For two states the leaves are large, 32x32. A look-up that misses the processor's cache takes as long as several
//! generations of a 64x64 window, so below that size it is quicker to compute than to remember.

mod arena;
mod exchange;
mod leaf;
mod step;
mod table;

use arena::{Arena, EMPTY, Id};
use foldhash::HashMap;
use leaf::{BitLeaf, Leaf, StateLeaf};
use step::{Recursion, Unfinished};

use super::stepper::{Cache, Entry, Setup, Stepper, unless_binary};
use crate::events::{self, Event};
use crate::kernel::Kernel;
use crate::pattern::node::{self, Store};
use crate::pattern::states::stack::Stack;
use crate::quadtree::Quadtree;
use crate::rule::Parity;
use crate::threads::Threads;
use crate::topology::Axes;
use crate::{Algorithm, Count, Error, Pattern, Point, Rect, Rule, States, Viewport, bits, memory};

pub(super) const ENTRY_FOR_BITS: Entry = Entry {
    algorithm: Algorithm::HashLife,
    obstacle: |rule, axes| obstacle(rule, axes).or(unless_binary(rule)),
    start: |states, setup| Ok(Box::new(HashLife::<BitLeaf>::new(states, setup)?)),
};

pub(super) const ENTRY_FOR_STATES: Entry = Entry {
    algorithm: Algorithm::HashLife,
    obstacle,
    start: |states, setup| Ok(Box::new(HashLife::<StateLeaf>::new(states, setup)?)),
};

fn obstacle(rule: &Rule, axes: Axes) -> Option<&'static str> {
    if axes != Axes::PLANE {
        Some("it needs the unbounded plane, and this surface has edges")
    } else if rule.range() > 1 || rule.fills_empty_space() {
        Some("it needs a rule of range 1 under which empty space stays empty")
    } else {
        None
    }
}

/// New cells keep the old centre unless that makes the root this many levels higher.
const MOST_LEVELS_FOR_CENTRE: u32 = 32;
/// The root has grandchildren, so that it can be told whether its border is empty, and is never smaller than a
/// pattern's leaf.
const LOWEST_ROOT: u32 = node::LEAF_LEVEL + 1;

struct HashLife<L> {
    arena: Arena<L>,
    root: Id,
    level: u32,
    /// The top-left cell of the root's south-east quarter. Padding, trimming and stepping all keep it.
    centre: Point,
    kernel: Kernel,
}

/// From the corner of a square of this level to its centre.
fn half_diagonal(level: u32) -> Point {
    Point::new(Count::power_of_two(level - 1), Count::power_of_two(level - 1))
}

impl<L: Leaf> HashLife<L> {
    fn new(states: &States, setup: &Setup) -> Result<Self, Error> {
        let arena = Arena::new(memory::cache_budget(setup.memory))?;
        let mut hashlife =
            Self { arena, root: EMPTY, level: LOWEST_ROOT, centre: Point::default(), kernel: setup.kernel.clone() };
        hashlife.load(states)?;
        Ok(hashlife)
    }

    fn export(&self) -> Result<States, Error> {
        let plane = |plane| {
            let root =
                self.arena.export(self.root, self.level, plane, &mut Store::default(), &mut HashMap::default())?;
            Ok(Pattern::trimmed(root, self.corner()))
        };
        Ok(States::from_planes((0..self.kernel.rule().planes()).map(plane).collect::<Result<Vec<_>, Error>>()?))
    }

    /// Adds up `value` over the occupied leaves.
    fn sum(&self, value: impl Fn(&L) -> u64) -> Count {
        if self.root == EMPTY {
            return Count::default();
        }
        self.arena.sum(self.root, |id| Arena::<L>::is_leaf(id).then(|| value(self.arena.leaf(id))))
    }

    fn corner(&self) -> Point {
        &self.centre - &half_diagonal(self.level)
    }

    /// Doubles the root's side, with empty space all round.
    fn pad(&mut self) -> Result<(), Error> {
        let [nw, ne, sw, se] = self.arena.branch(self.root).children();
        let [nw, ne, sw, se] =
            [[0, 0, 0, nw], [0, 0, ne, 0], [0, sw, 0, 0], [se, 0, 0, 0]].map(|ids| self.arena.join(ids));
        self.root = self.arena.join([nw?, ne?, sw?, se?])?;
        self.level += 1;
        Ok(())
    }

    /// Whether every cell lies in the root's central half.
    fn border_is_empty(&self) -> bool {
        let quarters = self.arena.branch(self.root).children().map(|id| self.arena.branch(id).children());
        (0..4).all(|quarter| (0..4).all(|at| at == 3 - quarter || quarters[quarter][at] == EMPTY))
    }

    /// Trims or pads the root until its border is empty and it can go 2^exponent generations, and no further.
    fn fit_root(&mut self, exponent: u32) -> Result<(), Error> {
        // Cells move at most one cell a generation, so an empty border as wide as the step holds all that can be born.
        let lowest = LOWEST_ROOT.max(exponent + 2);
        while self.level > lowest && self.border_is_empty() {
            self.root = self.arena.join(self.arena.innermost(self.arena.branch(self.root).children()))?;
            self.level -= 1;
        }
        while self.level < lowest || !self.border_is_empty() {
            self.pad()?;
        }
        Ok(())
    }
}

impl<L: Leaf> Stepper for HashLife<L> {
    /// Takes one step, of the largest power of two that divides `limit`. So the short steps of a run come first, while a
    /// growing pattern is still small.
    fn advance(
        &mut self,
        parity: Parity,
        limit: &Count,
        _: &Threads,
        keep_going: &mut dyn FnMut() -> bool,
    ) -> Result<Count, Error> {
        events::record(Event::HashLifeRan);
        if self.root == EMPTY {
            return Ok(limit.clone());
        }
        let exponent = limit.0.trailing_zeros().expect("the limit is above zero") as u32;
        self.fit_root(exponent)?;
        let before = self.root;
        // The result of a square is its central half.
        self.pad()?;
        let parity = self.kernel.parity_that_matters(parity);
        let recursion = Recursion::new(&mut self.arena, &self.kernel, exponent, parity, keep_going);
        match recursion.run(self.root, self.level, before) {
            Ok(result) => self.root = result,
            Err(Unfinished::Cancelled) => return Ok(Count::default()),
            Err(Unfinished::Failed(error)) => return Err(*error),
        }
        self.level -= 1;
        // If this step changed nothing, nor would the rest, which are multiples of it and have the same rules.
        let repeats = self.root == before && (exponent > 0 || !self.kernel.alternates());
        Ok(if repeats { limit.clone() } else { Count::power_of_two(exponent) })
    }

    fn population(&self) -> Count {
        self.sum(L::population)
    }

    fn bounds(&self) -> Option<Rect> {
        (self.root != EMPTY).then(|| self.arena.bounds(self.root, self.level, &self.corner()))
    }

    /// The copy costs only what the distinct nodes cost.
    fn draw(&self, viewport: &Viewport) -> Result<Vec<u8>, Error> {
        Ok(self.export()?.pattern().draw(viewport))
    }

    fn states(&mut self) -> Result<States, Error> {
        self.export()
    }

    fn fingerprint(&mut self, _: &Threads) -> u64 {
        bits::hash((self.population(), self.bounds()))
    }

    fn occupied_squares(&self) -> f64 {
        // An occupied square of 64x64 has about half of its leaves occupied.
        2.0 * self.sum(|_| 1).to_f64() / 4f64.powi((node::LEAF_LEVEL - L::LEVEL) as i32)
    }

    fn busy_squares(&self, _: Parity) -> f64 {
        self.occupied_squares()
    }

    fn as_cache(&mut self) -> Option<&mut dyn Cache> {
        Some(self)
    }
}

impl<L: Leaf> Cache for HashLife<L> {
    fn bytes(&self) -> u64 {
        self.arena.bytes()
    }

    fn load(&mut self, states: &States) -> Result<(), Error> {
        let pattern = states.pattern();
        // What was learnt is of use only if the squares lie as they did, so the root keeps its centre if it can.
        let can_keep_centre = self.root != EMPTY && states.ensure_memory_for_copy().is_ok();
        let centred = can_keep_centre.then(|| pattern.centred_on(&self.centre));
        let centred = centred.filter(|centred| centred.level() < pattern.level() + MOST_LEVELS_FOR_CENTRE);
        let pattern = centred.as_ref().unwrap_or(pattern);
        self.root = self.arena.import(Stack::of(&states.squares_like(pattern)), &mut HashMap::default())?;
        self.level = pattern.level();
        self.centre = &pattern.corner + &half_diagonal(self.level);
        Ok(())
    }
}
