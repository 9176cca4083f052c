//! HashLife, after Bill Gosper (1984).
//!
//! Nothing outside a square can reach its central half within a quarter of its side in generations. So that future is a
//! function of the square alone, and is stored with it. Equal squares are one node, so a pattern that repeats itself in
//! space or time is computed once, and a step of 2^k generations can cost as little as k levels of the tree.
//!
//! For two states the leaves are large, 32x32. A look-up that misses the processor's cache takes as long as several
//! generations of a 64x64 window, so below that size it is quicker to compute than to remember.
//!
//! `step` is the recursion, which `batches` feeds and a `team` of threads shares. `streams` makes StreamLife of it.

mod arena;
mod batches;
mod exchange;
mod leaf;
mod list;
mod motion;
mod slab;
mod step;
mod streams;
mod survey;
mod table;
mod team;

use arena::{Arena, EMPTY, Id, Quartet};
use foldhash::HashMap;
use leaf::{BitLeaf, Leaf, StateLeaf};
use parking_lot::Mutex;
use step::{PushResults, Recursion, Step, Unfinished, Work};
use team::Team;

use super::stepper::{Cache, Entry, Setup, Stepper, unless_binary};
use crate::events::{self, Event};
use crate::kernel::Kernel;
use crate::pattern::bit_plane::BitPlane;
use crate::pattern::bit_plane::node::{self, Store};
use crate::pattern::stack::Stack;
use crate::quadtree::Quadtree;
use crate::rule::Parity;
use crate::threads::{OnPanic, Threads};
use crate::topology::Axes;
use crate::{Algorithm, Combine, Count, Error, Pattern, Point, Rect, Rule, Viewport, bits};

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

pub(super) const ENTRY_FOR_STREAMS: Entry = Entry {
    algorithm: Algorithm::StreamLife,
    start: |states, setup| {
        let mut hashlife = HashLife::<BitLeaf>::new(states, setup)?;
        hashlife.turn_to_streams();
        Ok(Box::new(hashlife))
    },
    ..ENTRY_FOR_BITS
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

/// Each thread keeps some squares from garbage collection.
const BUDGET_PER_THREAD: u64 = 64 << 10;
/// A step of fewer squares than this is over before other threads would be of use.
const SQUARES_ALONE: u64 = 2048;
/// A small batch takes nearly as long as half of it, and threads that share one get in each other's way. So others are
/// called in at the first of these breadths, and sent away when the caller's, times their number, is below the second.
const BREADTH_TO_SHARE: f64 = 0.25;
const BREADTH_TO_PART: f64 = 0.375;
/// New cells keep the old centre unless that makes the root this many levels higher.
const MOST_LEVELS_FOR_CENTRE: u32 = 32;
/// The root has grandchildren, so that it can be told whether its border is empty, and is never smaller than a
/// pattern's leaf.
const LOWEST_ROOT: u32 = node::LEAF_LEVEL + 1;

struct HashLife<L: Leaf> {
    arena: Arena<L>,
    /// Two squares that lie over each other, with no cell in common. Only StreamLife puts any in the second.
    roots: [Id; 2],
    push_results: PushResults<L>,
    level: u32,
    /// The top-left cell of the root's south-east quarter. Padding, trimming and stepping all keep it.
    centre: Point,
    kernel: Kernel,
    /// The branches that a survey has covered.
    surveyed: usize,
}

/// From the corner of a square of this level to its centre.
fn half_diagonal(level: u32) -> Point {
    Point::new(Count::power_of_two(level - 1), Count::power_of_two(level - 1))
}

impl<L: Leaf> HashLife<L> {
    fn new(states: &Pattern, setup: &Setup) -> Result<Self, Error> {
        let arena = Arena::new(setup.memory)?;
        let mut hashlife = Self {
            arena,
            roots: [EMPTY; 2],
            push_results: |this, count, level| this.push_results(count, level),
            level: LOWEST_ROOT,
            surveyed: 0,
            centre: Point::default(),
            kernel: setup.kernel.clone(),
        };
        hashlife.load(states)?;
        Ok(hashlife)
    }

    fn occupied_roots(&self) -> impl Iterator<Item = Id> {
        self.roots.into_iter().filter(|&root| root != EMPTY)
    }

    fn export(&self) -> Result<Pattern, Error> {
        let plane = |plane| {
            let mut cells = BitPlane::default();
            for root in self.occupied_roots() {
                let tree =
                    self.arena.export(root, self.level, plane, &mut Store::default(), &mut HashMap::default())?;
                let more = BitPlane::trimmed(tree, self.corner());
                cells = if cells.is_empty() { more } else { cells.combine(Combine::Or, &more) };
            }
            Ok(cells)
        };
        Ok(Pattern::from_planes((0..self.kernel.rule().planes()).map(plane).collect::<Result<Vec<_>, Error>>()?))
    }

    /// Adds up `value` over the occupied leaves.
    fn sum(&self, value: impl Fn(&L) -> u64) -> Count {
        let of_root = |root| self.arena.sum(root, |id| Arena::<L>::is_leaf(id).then(|| value(self.arena.leaf(id))));
        self.occupied_roots().map(of_root).fold(Count::default(), |all, more| all + more)
    }

    fn corner(&self) -> Point {
        &self.centre - &half_diagonal(self.level)
    }

    /// Makes each root anew from its children.
    fn replace_roots(&mut self, make: impl Fn(&mut Arena<L>, Quartet) -> Result<Id, Error>) -> Result<(), Error> {
        let [first, second] = self.roots.map(|root| self.arena.branch(root).children());
        self.roots = [make(&mut self.arena, first)?, make(&mut self.arena, second)?];
        Ok(())
    }

    /// Doubles the root's side, with empty space all round.
    fn pad(&mut self) -> Result<(), Error> {
        self.replace_roots(|arena, [nw, ne, sw, se]| {
            let [nw, ne, sw, se] =
                [[0, 0, 0, nw], [0, 0, ne, 0], [0, sw, 0, 0], [se, 0, 0, 0]].map(|ids| arena.join(ids));
            arena.join([nw?, ne?, sw?, se?])
        })?;
        self.level += 1;
        Ok(())
    }

    /// Whether every cell lies in the root's central half.
    fn border_is_empty(&self) -> bool {
        self.occupied_roots().all(|root| {
            let quarters = self.arena.branch(root).children().map(|id| self.arena.branch(id).children());
            (0..4).all(|quarter| (0..4).all(|at| at == 3 - quarter || quarters[quarter][at] == EMPTY))
        })
    }

    /// Trims or pads the root until its border is empty and it can go 2^exponent generations, and no further.
    fn fit_root(&mut self, exponent: u32) -> Result<(), Error> {
        // Cells move at most one cell a generation, so an empty border as wide as the step holds all that can be born.
        let lowest = LOWEST_ROOT.max(exponent + 2);
        while self.level > lowest && self.border_is_empty() {
            self.replace_roots(|arena, children| arena.join(arena.innermost(children)))?;
            self.level -= 1;
        }
        while self.level < lowest || !self.border_is_empty() {
            self.pad()?;
        }
        Ok(())
    }

    /// The central half of the root after a step. `kept` outlives any garbage collection.
    fn result(
        &mut self,
        exponent: u32,
        parity: Parity,
        kept: [Id; 2],
        threads: &Threads,
        keep_going: &mut dyn FnMut() -> bool,
    ) -> Result<[Id; 2], Unfinished> {
        let mut most_threads = usize::try_from(self.arena.budget / BUDGET_PER_THREAD).unwrap_or(usize::MAX);
        let (roots, level, step) = (self.roots, self.level, Step { kernel: &self.kernel, exponent, parity });
        let mut run = |size: usize, keep_going: &mut dyn FnMut(Work) -> bool| {
            let (team, outcome) = (
                Team::new(&mut self.arena, size, [roots, kept].as_flattened()),
                Mutex::new(Err(Unfinished::Cancelled)),
            );
            let work = |number: usize, keep_going: &mut dyn FnMut(Work) -> bool| {
                let _alarm = OnPanic(|| team.abandon());
                let result = Recursion::new(team.join(number), step, keep_going).run(roots, level, self.push_results);
                let mut outcome = outcome.lock();
                if outcome.is_err() && !matches!(result, Err(Unfinished::Cancelled)) {
                    *outcome = result;
                }
            };
            threads.beside(size - 1, |helper| work(helper + 1, &mut |_| true), || work(0, keep_going));
            outcome.into_inner()
        };
        // The calling thread begins alone. The step starts again for each change, so those are made ever more seldom.
        let (mut size, mut trial) = (1, SQUARES_ALONE);
        loop {
            let (mut wanted, least) = (size, if size == 1 { BREADTH_TO_SHARE } else { BREADTH_TO_PART / size as f64 });
            let outcome = run(size, &mut |work| {
                let goes_on = keep_going();
                if goes_on && work.squares >= trial {
                    wanted = threads.count_for(if work.breadth >= least { most_threads } else { 1 });
                }
                goes_on && wanted == size
            });
            match outcome {
                Err(Unfinished::Cancelled) if wanted != size => (size, trial) = (wanted, 2 * trial),
                // One thread keeps fewer squares from being collected.
                Err(Unfinished::Failed(_)) if size > 1 => (size, most_threads) = (1, 1),
                other => return other,
            }
        }
    }
}

impl<L: Leaf> Stepper for HashLife<L> {
    /// Takes one step, of the largest power of two that divides `limit`. So the short steps of a run come first, while a
    /// growing pattern is still small.
    fn advance(
        &mut self,
        parity: Parity,
        limit: &Count,
        threads: &Threads,
        keep_going: &mut dyn FnMut() -> bool,
    ) -> Result<Count, Error> {
        events::record(Event::HashLifeRan);
        if self.roots == [EMPTY; 2] {
            return Ok(limit.clone());
        }
        let exponent = limit.0.trailing_zeros().expect("the limit is above zero") as u32;
        self.fit_root(exponent)?;
        let before = self.roots;
        // The result of a square is its central half.
        self.pad()?;
        let parity = self.kernel.parity_that_matters(parity);
        match self.result(exponent, parity, before, threads, keep_going) {
            Ok(result) => self.roots = result,
            Err(Unfinished::Cancelled) => return Ok(Count::default()),
            Err(Unfinished::Failed(error)) => return Err(*error),
        }
        self.level -= 1;
        // If this step changed nothing, nor would the rest, which are multiples of it and have the same rules.
        let repeats = self.roots == before && (exponent > 0 || !self.kernel.alternates());
        Ok(if repeats { limit.clone() } else { Count::power_of_two(exponent) })
    }

    fn population(&self) -> Count {
        self.sum(L::population)
    }

    fn bounds(&self) -> Option<Rect> {
        self.occupied_roots().map(|root| self.arena.bounds(root, self.level, &self.corner())).reduce(|a, b| a.union(&b))
    }

    /// The copy costs only what the distinct nodes cost.
    fn draw(&self, viewport: &Viewport) -> Result<Vec<u8>, Error> {
        Ok(self.export()?.draw(viewport))
    }

    fn pattern(&mut self) -> Result<Pattern, Error> {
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

    fn share_in_streams(&mut self, parity: Parity) -> Option<f64> {
        self.arena.share_in_streams(&mut self.surveyed, &self.kernel, parity)
    }

    fn turn_to_streams(&mut self) -> bool {
        L::STREAMS.map(|push_results| self.push_results = push_results).is_some()
    }

    fn as_cache(&mut self) -> Option<&mut dyn Cache> {
        Some(self)
    }
}

impl<L: Leaf> Cache for HashLife<L> {
    fn bytes(&self) -> u64 {
        self.arena.bytes()
    }

    fn load(&mut self, states: &Pattern) -> Result<(), Error> {
        let pattern = states.occupied();
        // What was learnt is of use only if the squares lie as they did, so the root keeps its centre if it can.
        let can_keep_centre = self.roots != [EMPTY; 2] && states.ensure_memory_for_copy().is_ok();
        let centred = can_keep_centre.then(|| pattern.centred_on(&self.centre));
        let centred = centred.filter(|centred| centred.level() < pattern.level() + MOST_LEVELS_FOR_CENTRE);
        let pattern = centred.as_ref().unwrap_or(pattern);
        self.roots = [self.arena.import(Stack::of(&states.squares_like(pattern)), &mut HashMap::default())?, EMPTY];
        self.level = pattern.level();
        self.centre = &pattern.corner + &half_diagonal(self.level);
        Ok(())
    }
}
