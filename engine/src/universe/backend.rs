//! The cells of a universe, in the hands of whichever algorithm is at work.

use strum::VariantArray;

use crate::algorithm::{self, Entry, Setup, Stepper};
use crate::kernel::Kernel;
use crate::model::rule::Parity;
use crate::model::{Count, Pattern, Point, Rect, Rule, Topology, Viewport, World};
use crate::system::threads::Threads;
use crate::system::{Algorithm, Control, Error, Tuning};

/// A cache is kept while another algorithm runs if it takes at most this, and at most a quarter of the budget.
const MAX_IDLE_CACHE: u64 = 1 << 30;

struct Started {
    algorithm: Algorithm,
    stepper: Box<dyn Stepper>,
}

enum Cells {
    /// No algorithm holds the cells.
    Stopped(Pattern),
    /// The pattern is a copy, if one has been asked for since the last step.
    Running(Started, Option<Pattern>),
}

pub(super) struct Backend {
    /// The world without its cells, and its rule as it acts there.
    empty_world: World,
    rule: Rule,
    tuning: Tuning,
    kernel: Kernel,
    threads: Threads,
    cells: Cells,
    /// The parity of the current generation. Where it matters, cycles are skipped only by an even number.
    parity: Parity,
    /// A stepper that no longer has the cells, and is kept for what it has learnt.
    idle_cache: Option<Started>,
}

/// Checks that the algorithm that is forced can serve a world, or else that any can.
fn check_served(world: &World, forced: Option<Algorithm>) -> Result<(), Error> {
    let rule = world.acting_rule();
    let entry = |algorithm| algorithm::entry(algorithm, &rule, world.topology().axes());
    entry(None).map_err(Error::Unrunnable)?;
    match forced {
        Some(algorithm) => entry(forced).map(drop).map_err(|reason| Error::Unsuitable { algorithm, reason }),
        None => Ok(()),
    }
}

impl Backend {
    pub(super) fn new(world: &World, tuning: Tuning) -> Result<Self, Error> {
        check_served(world, tuning.algorithm)?;
        let rule = world.acting_rule();
        Ok(Self {
            empty_world: world.clone().with_pattern(Pattern::default()),
            kernel: Kernel::new(&rule, tuning.simd)?,
            rule,
            threads: Threads::new(tuning.threads),
            tuning,
            cells: Cells::Stopped(world.pattern().clone()),
            parity: Parity::of(world.generation()),
            idle_cache: None,
        })
    }

    pub(super) fn set_world(&mut self, world: &World) -> Result<(), Error> {
        check_served(world, self.tuning.algorithm)?;
        self.stop_with(world.pattern().clone());
        let rule = world.acting_rule();
        if rule != self.rule {
            self.kernel = Kernel::new(&rule, self.tuning.simd)?;
            self.rule = rule;
            self.idle_cache = None;
        }
        self.empty_world = world.clone().with_pattern(Pattern::default());
        self.parity = Parity::of(world.generation());
        Ok(())
    }

    pub(super) fn rule(&self) -> &Rule {
        &self.rule
    }

    pub(super) fn topology(&self) -> Topology {
        self.empty_world.topology()
    }

    pub(super) fn tuning(&self) -> &Tuning {
        &self.tuning
    }

    pub(super) fn set_control(&mut self, control: Control) {
        self.tuning.control = control;
    }

    /// About how many times longer than under B3/S23 a generation takes.
    pub(super) fn cost_of_rule(&self) -> u64 {
        self.kernel.cost()
    }

    /// The algorithms that may be used, by the tuning and by what they can serve.
    pub(super) fn candidates(&self) -> impl Iterator<Item = Algorithm> {
        Algorithm::VARIANTS.iter().copied().filter(|&algorithm| self.allows(algorithm))
    }

    pub(super) fn allows(&self, algorithm: Algorithm) -> bool {
        self.tuning.algorithm.is_none_or(|forced| forced == algorithm) && self.entry(algorithm).is_some()
    }

    fn entry(&self, algorithm: Algorithm) -> Option<&'static Entry> {
        algorithm::entry(Some(algorithm), &self.rule, self.topology().axes()).ok()
    }

    /// This algorithm if it may be used, and else one that may.
    pub(super) fn preferred_or_allowed(&self, algorithm: Algorithm) -> Algorithm {
        if self.allows(algorithm) {
            algorithm
        } else {
            self.candidates().next().expect("a world without one is refused")
        }
    }

    pub(super) fn algorithm(&self) -> Option<Algorithm> {
        match &self.cells {
            Cells::Stopped(_) => None,
            Cells::Running(started, _) => Some(started.algorithm),
        }
    }

    pub(super) fn stepper(&self) -> Option<&dyn Stepper> {
        match &self.cells {
            Cells::Stopped(_) => None,
            Cells::Running(started, _) => Some(&*started.stepper),
        }
    }

    /// Frees the algorithm at work, or keeps it as the idle cache.
    fn stop_with(&mut self, pattern: Pattern) {
        if let Cells::Running(mut started, _) = std::mem::replace(&mut self.cells, Cells::Stopped(pattern))
            && started.stepper.as_cache().is_some()
        {
            self.idle_cache = Some(started);
        }
    }

    /// Gives up all that is kept besides the cells.
    pub(super) fn free_memory(&mut self) -> Result<(), Error> {
        let pattern = self.pattern()?;
        self.cells = Cells::Stopped(pattern);
        self.idle_cache = None;
        Ok(())
    }

    /// What is left of the budget beside the idle cache, which is given up if it takes too much.
    fn budget_beside_cache(&mut self) -> Option<u64> {
        let cache = self.idle_cache.as_mut().and_then(|idle| idle.stepper.as_cache());
        let bytes = cache.map_or(0, |cache| cache.bytes());
        if bytes > self.tuning.memory.map_or(u64::MAX, |budget| budget / 4).min(MAX_IDLE_CACHE) {
            self.idle_cache = None;
            return self.tuning.memory;
        }
        self.tuning.memory.map(|budget| budget - bytes)
    }

    /// Hands the cells to an algorithm, unless it has them. If that fails, the cells are unchanged.
    pub(super) fn switch_to(&mut self, algorithm: Algorithm) -> Result<(), Error> {
        debug_assert!(self.allows(algorithm));
        if self.algorithm() == Some(algorithm) {
            return Ok(());
        }
        // HashLife and StreamLife turn into each other with all that they have memoised.
        let uses_streams = algorithm == Algorithm::StreamLife;
        let is_cache = uses_streams || algorithm == Algorithm::HashLife;
        if let Cells::Running(started, _) = &mut self.cells
            && let Some(cache) = started.stepper.as_cache().filter(|_| is_cache)
        {
            cache.use_streams(uses_streams)?;
            started.algorithm = algorithm;
            return Ok(());
        }
        let pattern = self.pattern()?;
        self.stop_with(pattern.clone());
        let mut idle = self.idle_cache.take_if(|_| is_cache).map(|idle| Started { algorithm, ..idle });
        if let Some(cache) = idle.as_mut().and_then(|idle| idle.stepper.as_cache()) {
            cache.load(&pattern)?;
            cache.use_streams(uses_streams)?;
        }
        let started = match idle {
            Some(started) => started,
            None => {
                let setup =
                    Setup { memory: self.budget_beside_cache(), axes: self.topology().axes(), kernel: &self.kernel };
                let entry = self.entry(algorithm).expect("the algorithm is allowed");
                Started { algorithm, stepper: (entry.start)(&pattern, &setup)? }
            }
        };
        self.cells = Cells::Running(started, Some(pattern));
        Ok(())
    }

    /// Takes one step by this algorithm, of at most `limit` generations, and returns its length. That is 0 if the
    /// work is cancelled, or if `has_time` declines.
    pub(super) fn advance(
        &mut self,
        algorithm: Algorithm,
        limit: &Count,
        has_time: &dyn Fn() -> bool,
    ) -> Result<Count, Error> {
        debug_assert!(!limit.is_zero());
        self.switch_to(algorithm)?;
        let Cells::Running(started, copy) = &mut self.cells else {
            unreachable!("an algorithm has just taken the cells")
        };
        *copy = None;
        let keep_going = &mut || self.tuning.control.check().is_ok() && has_time();
        let step = started.stepper.advance(self.parity, limit, &self.threads, keep_going)?;
        self.parity = self.parity.after(Parity::of(&step) as usize);
        Ok(step)
    }

    /// Skips the whole periods within `limit`, in each of which the cells move by `shift`, and returns their length.
    pub(super) fn skip_cycles(&mut self, period: u64, shift: &Point, limit: &Count) -> Result<Count, Error> {
        let times = Count(&limit.0 / period);
        if *shift != Point::default() {
            let [x, y] = [&shift.x, &shift.y].map(|cells| cells.clone() * times.clone().into());
            let moved = self.pattern()?.shift(&Point { x, y });
            self.stop_with(moved);
        }
        Ok(times * period.into())
    }

    pub(super) fn pattern(&mut self) -> Result<Pattern, Error> {
        match &mut self.cells {
            Cells::Stopped(pattern) | Cells::Running(_, Some(pattern)) => Ok(pattern.clone()),
            Cells::Running(started, copy) => Ok(copy.insert(started.stepper.pattern()?).clone()),
        }
    }

    pub(super) fn world(&mut self) -> Result<World, Error> {
        Ok(self.empty_world.clone().with_pattern(self.pattern()?))
    }

    /// Answers a query from the pattern if there is a copy of it, and else from the algorithm.
    fn query<T>(&self, pattern: impl FnOnce(&Pattern) -> T, stepper: impl FnOnce(&dyn Stepper) -> T) -> T {
        match &self.cells {
            Cells::Stopped(cells) | Cells::Running(_, Some(cells)) => pattern(cells),
            Cells::Running(started, None) => stepper(&*started.stepper),
        }
    }

    pub(super) fn population(&self) -> Count {
        self.query(Pattern::population, |stepper| stepper.population())
    }

    pub(super) fn bounds(&self) -> Option<Rect> {
        self.query(Pattern::bounds, |stepper| stepper.bounds())
    }

    pub(super) fn draw(&self, viewport: &Viewport) -> Result<Vec<u8>, Error> {
        self.query(|pattern| Ok(pattern.draw(viewport)), |stepper| stepper.draw(viewport))
    }

    /// About how many blocks hold cells.
    pub(super) fn occupied_blocks(&self) -> f64 {
        self.query(|pattern| pattern.occupied().leaf_count().to_f64(), |stepper| stepper.occupied_blocks())
    }

    /// About how many blocks keep changing. Until an algorithm has the cells, all count as busy.
    pub(super) fn busy_blocks(&self) -> f64 {
        self.stepper().map_or_else(|| self.occupied_blocks(), |stepper| stepper.busy_blocks(self.parity))
    }

    /// How many of the occupied blocks differ from each other, if no algorithm has them yet. Otherwise all count.
    pub(super) fn distinct_blocks(&self) -> f64 {
        self.query(|pattern| pattern.occupied().distinct_leaves() as f64, |stepper| stepper.occupied_blocks())
    }

    /// The share of HashLife's recent work that went into opposite streams of spaceships, if it can tell.
    pub(super) fn share_in_streams(&mut self) -> Option<f64> {
        let Cells::Running(started, _) = &mut self.cells else { return None };
        started.stepper.as_cache()?.share_in_streams(self.parity)
    }

    /// A hash of the cells, which holds only while the same algorithm has them.
    pub(super) fn fingerprint(&mut self) -> u64 {
        match &mut self.cells {
            Cells::Stopped(pattern) => pattern.fingerprint(),
            Cells::Running(started, _) => started.stepper.fingerprint(&self.threads),
        }
    }
}
