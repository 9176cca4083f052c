//! Chooses the algorithm for an unbounded pattern: HashLife while it keeps within its time budget, and else tiles.
//! StreamLife takes the place of a HashLife that is busy with opposite streams of spaceships.

use std::sync::LazyLock;
use std::time::Instant;

use super::backend::Backend;
use super::time_budget::{BATCHES_TO_TIME, TimeBudget, Timing};
use crate::{Algorithm, Count, Error};

/// A run of more than 2^this generations is beyond tiles, so HashLife gets all the time it needs.
const BEYOND_TILES: u64 = 44;
/// HashLife's first step on trial is 2^this, the most that its leaves do at once.
const FIRST_EXPONENT: u64 = 4;
/// The seconds for which HashLife may try to do a run in one step, which shows no progress.
const LONGEST_LEAP: f64 = 2.0;
/// Such a try is interrupted after this many seconds, and ever less often, for a look at its work.
const SHORTEST_SLICE: f64 = 0.015;
/// StreamLife needs no such look, and tries for this share of the budget. The rest is left for shorter steps.
const UNBROKEN_SHARE: f64 = 0.7;
/// StreamLife takes over from a HashLife that spends this share of its work on opposite streams. It takes twice as
/// long over the rest, so this is safely above a half, even if the sample is somewhat off.
const MUCH_IN_STREAMS: f64 = 0.58;
/// A pattern repeats itself if HashLife holds it in fewer bytes than this for each square. A soup takes about 600.
const REPETITIVE: f64 = 200.0;
/// A pattern is dying down if its population falls below this share of the first.
const DYING_DOWN: f64 = 0.7;
/// The population of a replicator falls too. So a pattern no longer counts as dying down once it has spread over twice
/// its first squares, and this many more.
const SQUARES_AROUND: f64 = 64.0;
/// A pattern of fewer cells than this is taken to have a short period, if any.
const SMALLEST_MACHINE: f64 = 200.0;
/// More generations than this count as this many, which keeps the budget finite.
const HORIZON: f64 = 1e30;

/// Gives the seconds since some fixed moment.
pub(super) type Clock = fn() -> f64;

pub(super) fn system_clock() -> f64 {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    START.elapsed().as_secs_f64()
}

pub(super) struct PlaneSelector {
    clock: Clock,
    budget: TimeBudget,
    /// HashLife's longest step so far was 2^this. Each may be four times the last, so that it adds to its budget as it goes.
    exponent: u64,
    /// The seconds for which it has tried to take its longest step at once, until any step has been taken.
    leap: Option<f64>,
    /// The generations that tiles still do before a trial that is due, so that it need not begin with short steps.
    until_trial: Option<u64>,
    /// HashLife, or StreamLife in its place.
    hashing: Algorithm,
    first_population: f64,
    first_squares: f64,
    /// How often the population has been counted since, and whether it had fallen far.
    counts: u32,
    dying_down: bool,
    /// An algorithm that ran out of memory, and why.
    failed: Option<(Algorithm, Error)>,
    /// The algorithm for the next step, if it is a change.
    next: Option<Algorithm>,
}

fn horizon(remaining: &Count) -> f64 {
    remaining.to_f64().min(HORIZON)
}

impl PlaneSelector {
    pub(super) fn new(clock: Clock) -> Self {
        let budget = TimeBudget::default();
        Self {
            clock,
            budget,
            exponent: 0,
            leap: Some(0.0),
            until_trial: None,
            hashing: Algorithm::HashLife,
            first_population: 0.0,
            first_squares: 0.0,
            counts: 0,
            dying_down: false,
            failed: None,
            next: None,
        }
    }

    /// Prepares for other cells. After an edit they are mostly the same, so HashLife keeps the run and its budget.
    /// StreamLife does not, since it may not suit them or serve their rule.
    pub(super) fn restart(&mut self, last: Option<Algorithm>) {
        if self.hashing == Algorithm::HashLife && [last, self.next].contains(&Some(Algorithm::HashLife)) {
            self.failed = None;
            self.next = Some(Algorithm::HashLife);
        } else {
            *self = Self::new(self.clock);
        }
    }

    fn can_use(&self, backend: &Backend, algorithm: Algorithm) -> bool {
        backend.allows(algorithm) && self.failed.as_ref().is_none_or(|(failed, _)| *failed != algorithm)
    }

    /// The algorithm that must be used, unless both tiles and HashLife can be.
    fn only_choice(&self, backend: &Backend) -> Option<Algorithm> {
        if self.can_use(backend, Algorithm::Tiles) && self.can_use(backend, self.hashing) {
            return None;
        }
        backend.candidates().find(|&algorithm| self.can_use(backend, algorithm))
    }

    fn choose(&mut self, backend: &Backend, remaining: &Count) -> Algorithm {
        if let Some(algorithm) = self.next.take().or(backend.algorithm()) {
            return algorithm;
        }
        self.first_population = backend.population().to_f64();
        self.first_squares = backend.occupied_squares();
        self.budget.may_be_machine = self.first_population >= SMALLEST_MACHINE;
        let hashed = self.budget.starts_with_hashlife(self.first_squares, backend.cost_of_rule(), horizon(remaining));
        if hashed { self.hashing } else { Algorithm::Tiles }
    }

    /// Takes one step of at most `remaining` generations, and returns its length, which may be 0.
    pub(super) fn advance(&mut self, backend: &mut Backend, remaining: &Count) -> Result<Count, Error> {
        if let Some(period) = backend.stepper().and_then(|stepper| stepper.known_period())
            && *remaining >= period.into()
        {
            return Ok(Count(&remaining.0 / period * period));
        }
        if let Some(algorithm) = self.only_choice(backend) {
            // Where both have failed, HashLife's error says more: tiles fail on any pattern that is too wide.
            return backend.advance(algorithm, remaining, &|| true).map_err(|error| match self.failed.take() {
                Some((Algorithm::HashLife, first)) => first,
                _ => error,
            });
        }
        let algorithm = self.choose(backend, remaining);
        let step = backend.switch_to(algorithm).and_then(|()| match algorithm {
            Algorithm::Tiles => self.advance_tiles(backend, remaining),
            _ => self.advance_hashing(backend, remaining),
        });
        step.or_else(|error| {
            // What does not fit one algorithm's memory may fit the other's.
            self.failed = Some((algorithm, error));
            self.hashing = Algorithm::HashLife;
            backend.free_memory().map(|()| Count::default())
        })
    }

    fn advance_tiles(&mut self, backend: &mut Backend, remaining: &Count) -> Result<Count, Error> {
        let start = (self.clock)();
        let limit = self.until_trial.map_or(remaining.clone(), |generations| remaining.clone().min(generations.into()));
        let step = backend.advance(Algorithm::Tiles, &limit, &|| true)?;
        let batch = Timing { seconds: (self.clock)() - start, generations: step.to_f64() };
        self.leap = None;
        // The population is counted only in the first few batches, which is enough to recognise a soup.
        if self.counts < BATCHES_TO_TIME {
            self.counts += 1;
            self.dying_down = backend.population().to_f64() < DYING_DOWN * self.first_population;
        }
        let (remaining, squares) = (Count(&remaining.0 - &step.0), backend.occupied_squares());
        self.dying_down &= squares < 2.0 * self.first_squares + SQUARES_AROUND;
        if let Some(generations) = &mut self.until_trial {
            *generations -= step.saturating_u64();
        } else if self.budget.after_tiles(batch, squares, self.dying_down, horizon(&remaining)) {
            let exponent = step.saturating_u64().saturating_mul(2).checked_ilog2().unwrap_or(0);
            self.exponent = self.exponent.max(exponent.into());
            self.until_trial = Some(Count(remaining.0 % (1u64 << exponent)).saturating_u64());
        }
        if self.until_trial.take_if(|generations| *generations == 0).is_some() {
            self.next = Some(self.hashing);
        }
        Ok(step)
    }

    /// The generations of HashLife's next step, and the seconds that it may take.
    fn plan_step(&self, remaining: &Count) -> (Count, f64) {
        let (longest, is_beyond_tiles) = (remaining.0.trailing_zeros().unwrap_or(0), remaining.bits() > BEYOND_TILES);
        // Every step goes through the whole tree, so the longest is tried first. What that learns serves shorter ones too.
        if let Some(spent) = self.leap {
            let left = if is_beyond_tiles { f64::INFINITY } else { self.budget.left(horizon(remaining)) };
            if spent < left.min(LONGEST_LEAP) {
                let slice = match self.hashing {
                    Algorithm::HashLife => (spent / 2.0).max(SHORTEST_SLICE),
                    _ => (UNBROKEN_SHARE * left).min(LONGEST_LEAP - spent),
                };
                return (remaining.clone(), slice.min(left - spent));
            }
        }
        if is_beyond_tiles {
            return (remaining.clone(), f64::INFINITY);
        }
        let step = Count::power_of_two(longest.min(FIRST_EXPONENT.max(self.exponent + 2)) as u32);
        let seconds = self.budget.left(horizon(remaining)) + self.budget.advance_for(step.to_f64());
        (step, seconds)
    }

    fn advance_hashing(&mut self, backend: &mut Backend, remaining: &Count) -> Result<Count, Error> {
        if self.leap == Some(0.0)
            && backend.bytes_of_cache().is_some_and(|bytes| (bytes as f64) < REPETITIVE * self.first_squares)
        {
            self.budget.expect_regular();
        }
        let ((limit, seconds), clock, start) = (self.plan_step(remaining), self.clock, (self.clock)());
        let step = backend.advance(self.hashing, &limit, &|| clock() < start + seconds)?;
        let batch = Timing { seconds: clock() - start, generations: horizon(&step) };
        self.leap = self.leap.filter(|_| step.is_zero()).map(|spent| spent + batch.seconds);
        self.exponent = self.exponent.max(step.0.trailing_zeros().unwrap_or(0));
        self.budget.after_hashlife(batch);
        let share = backend.share_in_streams();
        if share.is_some_and(|share| share >= MUCH_IN_STREAMS) && self.can_use(backend, Algorithm::StreamLife) {
            (self.hashing, self.next) = (Algorithm::StreamLife, Some(Algorithm::StreamLife));
            self.leap = self.leap.map(|_| 0.0);
            self.budget.expect_regular();
        }
        if remaining.bits() <= BEYOND_TILES {
            let remaining = horizon(remaining) - batch.generations;
            if self.budget.is_spent(remaining) && self.budget.ends_trial(backend.occupied_squares(), remaining) {
                self.next = Some(Algorithm::Tiles);
            }
        }
        Ok(step)
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::*;
    use crate::events::{Event, happened};
    use crate::{Pattern, Tuning, Universe, World};

    thread_local! {
        static NOW: Cell<f64> = const { Cell::new(0.0) };
        static HASHLIFE_STEP: Cell<f64> = const { Cell::new(0.0) };
    }

    /// A batch on tiles takes 10 ms, and a step of HashLife what the test says.
    fn fake_clock() -> f64 {
        NOW.set(NOW.get() + if happened(Event::HashLifeRan) { HASHLIFE_STEP.get() } else { 0.01 });
        NOW.get()
    }

    /// The generations of a run that HashLife computes, if each of its steps takes this long.
    fn generations_on_hashlife(seconds: f64) -> u64 {
        HASHLIFE_STEP.set(seconds);
        let puffer: Pattern = "...O/....O/O...O/.OOOO////O/.OO/..O/..O/.O///...O/....O/O...O/.OOOO".parse().unwrap();
        let mut backend = Backend::new(&World::new(puffer), Tuning::default()).unwrap();
        let mut selector = PlaneSelector::new(fake_clock);
        let (mut remaining, mut hashed) = (1 << 15, 0);
        while remaining > 0 {
            let step = selector.advance(&mut backend, &Count::from(remaining)).unwrap().saturating_u64();
            remaining -= step;
            hashed += if backend.algorithm() == Some(Algorithm::HashLife) { step } else { 0 };
        }
        hashed
    }

    #[test]
    fn the_clock_decides_between_tiles_and_hashlife() {
        assert!(generations_on_hashlife(1e-6) > 25_000);
        assert!(generations_on_hashlife(100.0) < 100);
    }

    #[test]
    fn a_replicator_seems_to_die_down_only_until_it_has_spread() {
        let replicator: Pattern = "..OOO/.O..O/O...O/O..O/OOO".parse().unwrap();
        let mut universe = Universe::new(World::new(replicator).with_rule("HighLife".parse().unwrap())).unwrap();
        // There are 64 copies after 63 periods, and two after 64.
        universe.advance(63 * 12).unwrap();
        let mut backend = Backend::new(&universe.world().unwrap(), Tuning::default()).unwrap();
        // On a clock that stands still, HashLife gets no trial.
        let mut selector = PlaneSelector::new(|| 0.0);
        selector.advance(&mut backend, &12u8.into()).unwrap();
        assert!(selector.dying_down);
        for _ in 0..1000 {
            selector.advance(&mut backend, &12u8.into()).unwrap();
        }
        assert!(!selector.dying_down);
    }
}
