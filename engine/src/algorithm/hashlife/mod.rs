//! HashLife, after Bill Gosper (1984).
//!
//! The universe is a quadtree. A node of level k is 2^k cells on a side, and is either a leaf of cells or a branch of
//! four nodes. For 2^(k-2) generations, nothing outside a node can affect its central square of side 2^(k-1). So that
//! future, the node's "result", is a function of the node alone, and is memoised in it. Equal nodes are stored once, so
//! a pattern that repeats itself in space or time is computed once, and a step of 2^k generations can cost as little as
//! k levels of the tree.
//!
//! For two states the leaves are large, 32x32. A look-up that misses the processor's cache takes as long as several
//! generations of 64x64 cells, so below that size it is quicker to compute than to memoise.
//!
//! Each module builds on those above it:
//!
//! | Module | Job |
//! |---|---|
//! | `list` | A vector that grows without initialising |
//! | `table` | A hash set of nodes that threads add to without a lock |
//! | `leaf` | The cells of a leaf, and their future by brute force |
//! | `arena` | The tables of branches and of leaves, their budget, and garbage collection |
//! | `exchange`, `ninths` | Patterns into and out of the arena; the nine overlapping parts of a node |
//! | `team`, `stack` | What the threads of a step share, and what each has of its own |
//! | `recursion` | The algorithm itself, in batches |
//! | `sharing` | How many threads a step gets |
//! | `motion`, `streams`, `survey` | StreamLife, and whether it would pay |

mod arena;
mod exchange;
mod leaf;
mod list;
mod motion;
mod ninths;
mod recursion;
mod sharing;
mod stack;
mod streams;
mod survey;
mod table;
mod team;
#[cfg(test)]
mod tests;

use std::sync::atomic::{AtomicBool, Ordering};

use arena::{Arena, Quartet};
use foldhash::HashMap;
use leaf::{BitLeaf, Leaf, StateLeaf};
use recursion::{Jump, PushResults, Unfinished};
use sharing::Task;
use table::Id;

use super::stepper::{Cache, Entry, Setup, Stepper, unless_binary};
use crate::kernel::Kernel;
use crate::model::pattern::bit_plane::BitPlane;
use crate::model::pattern::bit_plane::node::{self, Store};
use crate::model::pattern::stack::PlaneStack;
use crate::model::quadtree::Quadtree;
use crate::model::rule::Parity;
use crate::model::{Axes, Combine, Count, Pattern, Point, Rect, Rule, Viewport, bits};
use crate::system::threads::Threads;
use crate::system::{Algorithm, Error};

const EMPTY: Id = Id::EMPTY;

pub(super) const ENTRY_FOR_BITS: Entry = Entry {
    algorithm: Algorithm::HashLife,
    obstacle: |rule, axes| obstacle(rule, axes).or(unless_binary(rule)),
    start: |pattern, setup| Ok(Box::new(HashLife::<BitLeaf>::new(pattern, setup)?)),
};

pub(super) const ENTRY_FOR_STATES: Entry = Entry {
    algorithm: Algorithm::HashLife,
    obstacle,
    start: |pattern, setup| Ok(Box::new(HashLife::<StateLeaf>::new(pattern, setup)?)),
};

pub(super) const ENTRY_FOR_STREAMS: Entry = Entry {
    algorithm: Algorithm::StreamLife,
    start: |pattern, setup| {
        let mut hashlife = HashLife::<BitLeaf>::new(pattern, setup)?;
        hashlife.use_streams(true)?;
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

/// New cells keep the old centre unless that makes the root this many levels higher.
const MAX_LEVELS_FOR_CENTRE: u32 = 32;
/// The root has grandchildren, so that it can be told whether its border is empty, and is never smaller than a
/// pattern's leaf.
const MIN_ROOT_LEVEL: u32 = node::LEAF_LEVEL + 1;

struct HashLife<L: Leaf> {
    arena: Arena<L>,
    /// Two nodes that lie over each other, with no cell in common. Only StreamLife puts any in the second.
    roots: [Id; 2],
    uses_streams: bool,
    /// How many branches had been added when two streams last passed each other, or when StreamLife took over.
    last_passing: u64,
    level: u32,
    /// The top-left cell of the root's south-east quarter. Padding, trimming and stepping all keep it.
    centre: Point,
    kernel: Kernel,
    /// The number of branches at the last survey.
    surveyed: usize,
}

/// A kind of leaf, with StreamLife's parts if that serves it.
trait MaybeStreams: Leaf {
    const PUSH_RESULTS_OF_PAIRS: Option<PushResults<Self>> = None;

    fn share_in_streams(_: &mut HashLife<Self>, _: Parity) -> Option<f64> {
        None
    }
}

impl MaybeStreams for StateLeaf {}

impl MaybeStreams for BitLeaf {
    const PUSH_RESULTS_OF_PAIRS: Option<PushResults<Self>> = Some(streams::push_results);

    fn share_in_streams(hashlife: &mut HashLife<Self>, parity: Parity) -> Option<f64> {
        survey::share_in_streams(&mut hashlife.arena, &mut hashlife.surveyed, &hashlife.kernel, parity)
    }
}

/// From the corner of a node of this level to its centre.
fn half_diagonal(level: u32) -> Point {
    Point::new(Count::power_of_two(level - 1), Count::power_of_two(level - 1))
}

impl<L: MaybeStreams> HashLife<L> {
    fn new(pattern: &Pattern, setup: &Setup) -> Result<Self, Error> {
        // SAFETY: no id or pool ever leaves a `HashLife`, which has one arena.
        #[allow(unsafe_code)]
        let arena = unsafe { Arena::new(setup.memory)? };
        let mut hashlife = Self {
            arena,
            roots: [EMPTY; 2],
            uses_streams: false,
            last_passing: 0,
            level: MIN_ROOT_LEVEL,
            surveyed: 0,
            centre: Point::default(),
            kernel: setup.kernel.clone(),
        };
        hashlife.load(pattern)?;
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

    /// Adds up `value` over the occupied nodes of a level.
    fn sum(&self, level: u32, value: impl Fn(Id) -> u64) -> Count {
        let of_root = |root| self.arena.sum(root, |id, depth| (depth + level == self.level).then(|| value(id)));
        self.occupied_roots().map(of_root).fold(Count::default(), |all, more| all + more)
    }

    fn corner(&self) -> Point {
        &self.centre - &half_diagonal(self.level)
    }

    /// Makes each root anew from its children.
    fn replace_roots(&mut self, make: impl Fn(&mut Arena<L>, Quartet) -> Result<Id, Error>) -> Result<(), Error> {
        let [first, second] = self.roots.map(|root| self.arena.quartet(root));
        self.roots = [make(&mut self.arena, first)?, make(&mut self.arena, second)?];
        Ok(())
    }

    /// Doubles the root's side, with empty space all round.
    fn pad(&mut self) -> Result<(), Error> {
        self.replace_roots(|arena, [nw, ne, sw, se]| {
            let [nw, ne, sw, se] = [
                [EMPTY, EMPTY, EMPTY, nw],
                [EMPTY, EMPTY, ne, EMPTY],
                [EMPTY, sw, EMPTY, EMPTY],
                [se, EMPTY, EMPTY, EMPTY],
            ]
            .map(|ids| arena.add_branch(ids));
            arena.add_branch([nw?, ne?, sw?, se?])
        })?;
        self.level += 1;
        Ok(())
    }

    /// Whether every cell lies in the root's central half.
    fn border_is_empty(&self) -> bool {
        self.occupied_roots().all(|root| {
            let quarters = self.arena.quartet(root).map(|id| self.arena.quartet(id));
            (0..4).all(|quarter| (0..4).all(|at| at == 3 - quarter || quarters[quarter][at] == EMPTY))
        })
    }

    /// Makes the root the smallest that has an empty border at least 2^exponent cells wide.
    fn fit_root(&mut self, exponent: u32) -> Result<(), Error> {
        // Cells move at most one cell a generation, so an empty border as wide as the step holds all that can be born.
        let min_level = MIN_ROOT_LEVEL.max(exponent + 2);
        while self.level > min_level && self.border_is_empty() {
            self.replace_roots(|arena, children| arena.add_branch(arena.innermost(children)))?;
            self.level -= 1;
        }
        while self.level < min_level || !self.border_is_empty() {
            self.pad()?;
        }
        Ok(())
    }
}

impl<L: MaybeStreams> Stepper for HashLife<L> {
    /// Takes one step, of the largest power of two that divides `limit`. So the short steps of a run come first, while a
    /// growing pattern is still small.
    fn advance(
        &mut self,
        parity: Parity,
        limit: &Count,
        threads: &Threads,
        keep_going: &mut dyn FnMut() -> bool,
    ) -> Result<Count, Error> {
        if self.roots == [EMPTY; 2] {
            return Ok(limit.clone());
        }
        let exponent = limit.0.trailing_zeros().expect("the limit is above zero") as u32;
        self.fit_root(exponent)?;
        let before = self.roots;
        // The result of a node is its central half.
        self.pad()?;
        if self.uses_streams {
            self.arena.reserve_motions()?;
        }
        let (parity, streams_passed) = (self.kernel.parity_that_matters(parity), &AtomicBool::new(false));
        let jump = Jump { kernel: &self.kernel, exponent, parity, streams_passed };
        let push_results = L::PUSH_RESULTS_OF_PAIRS
            .filter(|_| self.uses_streams)
            .unwrap_or(|recursion, count, level| recursion.push_results(count, level));
        let task = Task { roots: self.roots, level: self.level, jump, push_results, kept: before };
        let result = task.run(&mut self.arena, threads, keep_going);
        if streams_passed.load(Ordering::Relaxed) {
            self.last_passing = self.arena.branch_table().added();
        }
        match result {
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
        self.sum(L::LEVEL, |leaf| self.arena.leaf(leaf).population())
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

    fn occupied_blocks(&self) -> f64 {
        self.sum(node::LEAF_LEVEL, |_| 1).to_f64()
    }

    fn busy_blocks(&self, _: Parity) -> f64 {
        self.occupied_blocks()
    }

    fn as_cache(&mut self) -> Option<&mut dyn Cache> {
        Some(self)
    }
}

impl<L: MaybeStreams> Cache for HashLife<L> {
    fn bytes(&self) -> u64 {
        self.arena.bytes()
    }

    fn load(&mut self, pattern: &Pattern) -> Result<(), Error> {
        let cells = pattern.occupied();
        // Memoised results are of use only if the nodes lie as they did, so the root keeps its centre if it can.
        let can_keep_centre = self.roots != [EMPTY; 2] && pattern.ensure_memory_for_copy().is_ok();
        let centred = can_keep_centre.then(|| cells.centred_on(&self.centre));
        let centred = centred.filter(|centred| centred.level() < cells.level() + MAX_LEVELS_FOR_CENTRE);
        let cells = centred.as_ref().unwrap_or(cells);
        self.roots = [self.arena.import(PlaneStack::of(&pattern.squares_like(cells)), &mut HashMap::default())?, EMPTY];
        self.level = cells.level();
        self.centre = &cells.corner + &half_diagonal(self.level);
        Ok(())
    }

    fn share_in_streams(&mut self, parity: Parity) -> Option<f64> {
        if !self.uses_streams {
            return L::share_in_streams(self, parity);
        }
        // Streams that pass within a memoised result are not seen, so a few new branches show nothing.
        let branches = self.arena.branch_table();
        (branches.added() - self.last_passing >= (branches.len() / survey::OLD_PER_NEW) as u64).then_some(0.0)
    }

    fn use_streams(&mut self, uses_streams: bool) -> Result<(), Error> {
        if self.uses_streams && !uses_streams {
            // Only StreamLife can step a second tree, and a survey must not meet its pairs.
            self.load(&self.export()?)?;
            self.surveyed = self.arena.branch_table().len();
            self.arena.drop_motions();
        }
        (self.uses_streams, self.last_passing) = (uses_streams, self.arena.branch_table().added());
        Ok(())
    }
}
