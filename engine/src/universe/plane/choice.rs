//! The choice between tiles and HashLife. It sees only figures, so it is tested by replaying recorded ones.
//!
//! What tiles will take can be forecast: a time for each block of 64x64 cells and each generation. What HashLife will
//! take cannot. While it meets new things it is some three times slower than tiles, and once the pattern repeats itself
//! it is nearly free. So HashLife gets an allowance, a share of the forecast that grows with the length of the run. Its
//! debt is how much longer than tiles it has taken, and it keeps the run until the debt passes the allowance.
//!
//! ```text
//!  Settling --> Tiles --> Leaping --> Climbing
//!                 ^                      |
//!                 +----------------------+
//!               the debt passes the allowance
//! ```
//!
//! A soup starts at `Settling`, and anything else at `Tiles`, which it leaves as soon as the allowance covers a trial.
//! A short run skips `Leaping`. All times are seconds.

use crate::model::Count;

/// The first guess at a generation of one block on tiles under B3/S23, until they have been timed.
const SECONDS_PER_BLOCK: f64 = 25e-9;
/// A pattern counts as this many blocks larger than it is, since a small one may grow, and is soon run either way.
const EXTRA_BLOCKS: f64 = 64.0;
/// Taking on the cells and getting going is worth this many generations, for either algorithm.
const GENERATIONS_TO_START: u64 = 512;
/// By this many generations most patterns have repeated themselves. From here on, HashLife's allowance is the whole
/// forecast. For a shorter run it is less, in proportion.
const LONG_RUN: f64 = 32_768.0;
/// This share of the time on tiles is added to the allowance, so HashLife is tried again as a run goes on.
const RETRY_SHARE: f64 = 0.05;
/// Until the allowance or the time on tiles comes to this, there is no trial: nobody would notice what it gains.
const MIN_TRIAL_SECONDS: f64 = 0.008;
/// HashLife takes about this long to set up its tables, however small the pattern.
const SECONDS_TO_SET_UP: f64 = 0.001;
/// HashLife keeps this much of the time that it has saved. That carries it over a few short steps, and yet it is soon
/// noticed when a pattern turns chaotic.
const MAX_CREDIT_SECONDS: f64 = 0.02;
/// A leap shows no progress and leaves none if it is cancelled, so it is given up after this long.
const MAX_LEAP_SECONDS: f64 = 2.0;
/// A pattern is taken for a soup if more than this share of the cells in its blocks is alive.
const SOUP_DENSITY: f64 = 0.15;
/// A soup is still settling while its population falls below this share each time that its age doubles.
const STILL_FALLING: f64 = 0.95;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Phase {
    /// Tiles run a soup, in which HashLife would learn nothing that lasts. It had this population at this age.
    Settling { age: f64, population: f64 },
    /// Tiles run until the allowance covers a trial of HashLife.
    Tiles,
    /// HashLife tries the longest steps that the run allows, which are its cheapest, and has tried for so long.
    Leaping { seconds: f64 },
    /// HashLife takes steps of up to this many generations, and twice as many each time. Each shows how it is doing.
    Climbing { step: u64 },
}

/// What to do next.
pub(super) enum Plan {
    /// One batch on tiles, of at most `limit` generations.
    Tiles { limit: Count },
    /// One step of HashLife, of at most `limit` generations, which is given up after so long.
    HashLife { limit: Count, seconds: f64 },
}

/// What can be asked about the cells as they are now. Each answer may take a pass over them.
pub(super) trait Measure {
    /// The occupied blocks.
    fn blocks(&self) -> f64;
    /// How many of those differ from each other. It is asked only before any step.
    fn distinct_blocks(&self) -> f64;
    fn population(&self) -> f64;
}

pub(super) struct Choice {
    phase: Phase,
    blocks: f64,
    /// How often each distinct block occurred at the start. HashLife computes it once, so a run is as good for it as one
    /// that is this many times longer.
    repetition: f64,
    seconds_per_block: f64,
    /// For a soup, the first guess at that time. Its ash is cheap on tiles, where it sleeps, but all new to HashLife.
    seconds_per_block_of_ash: f64,
    /// The generations on tiles, and their time, since the start.
    age_on_tiles: f64,
    seconds_on_tiles: f64,
    /// Whether tiles ran last. Their first batch after a change includes taking on the cells.
    are_tiles_warm: bool,
    debt: f64,
    /// The allowance that the last trial used. The next waits for twice as much, or it would only fail again.
    last_trial: f64,
}

/// The generations to go, or infinity for a run that tiles could never finish.
pub(super) fn length(remaining: &Count) -> f64 {
    u64::try_from(remaining).map_or(f64::INFINITY, |generations| generations as f64)
}

impl Choice {
    /// `cost_of_rule` is about how many times longer than under B3/S23 a generation takes.
    pub(super) fn new(cells: &impl Measure, cost_of_rule: u64, remaining: &Count) -> Self {
        let (blocks, population) = (cells.blocks().min(u64::MAX as f64), cells.population());
        let mut choice = Self {
            phase: Phase::Tiles,
            blocks,
            repetition: (blocks / cells.distinct_blocks()).max(1.0),
            seconds_per_block: SECONDS_PER_BLOCK * cost_of_rule as f64,
            seconds_per_block_of_ash: 0.0,
            age_on_tiles: 0.0,
            seconds_on_tiles: 0.0,
            are_tiles_warm: false,
            debt: 0.0,
            last_trial: 0.0,
        };
        if population > SOUP_DENSITY * 64.0 * 64.0 * blocks && choice.repetition < 2.0 {
            choice.phase = Phase::Settling { age: 0.0, population };
            choice.seconds_per_block_of_ash = choice.seconds_per_block;
        } else if blocks > EXTRA_BLOCKS || choice.is_long(remaining) {
            // For a short run of a small pattern the guess is poor, and tiles are soon timed.
            choice.consider_trial(remaining);
        }
        choice
    }

    pub(super) fn is_on_hashlife(&self) -> bool {
        matches!(self.phase, Phase::Leaping { .. } | Phase::Climbing { .. })
    }

    /// What tiles would take for `generations`.
    fn forecast(&self, generations: f64) -> f64 {
        self.seconds_per_block * (self.blocks + EXTRA_BLOCKS) * generations
    }

    /// HashLife's share of the forecast for a run of so many generations, from 0 to 1.
    fn patience(&self, generations: f64) -> f64 {
        (generations * self.repetition / LONG_RUN).min(1.0)
    }

    fn is_long(&self, remaining: &Count) -> bool {
        self.patience(length(remaining)) == 1.0
    }

    /// How much further HashLife may fall behind tiles.
    fn allowance_left(&self, remaining: &Count) -> f64 {
        let generations = length(remaining) + GENERATIONS_TO_START as f64;
        self.patience(generations) * self.forecast(generations) + RETRY_SHARE * self.seconds_on_tiles - self.debt
    }

    fn consider_trial(&mut self, remaining: &Count) {
        // A trial needs time to get going, half of which it earns back, and less where blocks repeat.
        let for_ash = self.seconds_per_block_of_ash * self.blocks * GENERATIONS_TO_START as f64;
        let cost_of_trying = self.forecast(GENERATIONS_TO_START as f64).max(for_ash);
        let left = self.allowance_left(remaining);
        let is_noticed = left.max(self.seconds_on_tiles) >= MIN_TRIAL_SECONDS;
        let needed = (cost_of_trying / (2.0 * self.repetition)).max(SECONDS_TO_SET_UP);
        if is_noticed && left >= needed.max(2.0 * self.last_trial) {
            self.last_trial = left;
            self.phase =
                if self.is_long(remaining) { Phase::Leaping { seconds: 0.0 } } else { Self::climbing(remaining) };
        }
    }

    /// The first step is an eighth of a short run. In a long one, it is short enough to show progress.
    fn climbing(remaining: &Count) -> Phase {
        Phase::Climbing { step: ((length(remaining).min(LONG_RUN) / 8.0) as u64).next_power_of_two() }
    }

    pub(super) fn plan(&self, remaining: &Count) -> Plan {
        // HashLife takes a step for each binary digit of a count, and a short one costs a pass over the whole pattern.
        // So tiles go on to a multiple of what they would take to start, unless that would more than double their time.
        let remainder = remaining.0.iter_u64_digits().next().unwrap_or(0) % GENERATIONS_TO_START;
        let tiles_take_remainder = self.are_tiles_warm
            && remainder > 0
            && *remaining > remainder.into()
            && self.forecast(remainder as f64) < self.seconds_on_tiles;
        let left = self.allowance_left(remaining);
        match self.phase {
            Phase::Settling { .. } | Phase::Tiles => Plan::Tiles { limit: remaining.clone() },
            _ if tiles_take_remainder => Plan::Tiles { limit: remainder.into() },
            _ if left == f64::INFINITY => Plan::HashLife { limit: remaining.clone(), seconds: left },
            // The other half of the allowance is kept for climbing.
            Phase::Leaping { seconds } => {
                Plan::HashLife { limit: remaining.clone(), seconds: (left / 2.0).min(MAX_LEAP_SECONDS - seconds) }
            }
            Phase::Climbing { step } => {
                let step = step.min(1 << remaining.0.trailing_zeros().unwrap_or(0).min(63));
                // A step pays its way only when it is done, so it may spend in advance what tiles would take for it.
                Plan::HashLife { limit: step.into(), seconds: left + self.forecast(step as f64) }
            }
        }
    }

    /// Takes note of a batch on tiles, after which `remaining` generations are to go.
    pub(super) fn after_tiles(&mut self, generations: f64, seconds: f64, remaining: &Count, cells: &impl Measure) {
        self.blocks = cells.blocks();
        self.age_on_tiles += generations;
        self.seconds_on_tiles += seconds;
        if !std::mem::replace(&mut self.are_tiles_warm, true) {
            return;
        }
        self.seconds_per_block = seconds / generations / (self.blocks + EXTRA_BLOCKS);
        match self.phase {
            Phase::Settling { age, population } if self.age_on_tiles >= (2.0 * age).max(16.0) => {
                let (age, before, population) = (self.age_on_tiles, population, cells.population());
                let is_falling = population < STILL_FALLING * before;
                self.phase = if is_falling { Phase::Settling { age, population } } else { Phase::Tiles };
            }
            Phase::Tiles => self.consider_trial(remaining),
            _ => {}
        }
    }

    /// Takes note of a step of HashLife, which has 0 generations if it was given up.
    pub(super) fn after_hashlife(&mut self, generations: f64, seconds: f64, remaining: &Count, cells: &impl Measure) {
        self.are_tiles_warm = false;
        // It may only seem slower than tiles because the pattern has grown.
        let blocks_before = self.blocks;
        if seconds > self.forecast(generations) && !remaining.is_zero() {
            self.blocks = cells.blocks().min(u64::MAX as f64);
        }
        self.debt = (self.debt + seconds - self.forecast(generations)).max(-MAX_CREDIT_SECONDS);
        if self.debt <= 0.0 || self.last_trial == f64::INFINITY {
            self.last_trial = self.debt.max(0.0);
        }
        self.phase = match self.phase {
            Phase::Leaping { .. } if generations == 0.0 => Self::climbing(remaining),
            // The step was given too little time for a pattern of this size. What it has done is not lost.
            Phase::Climbing { .. } if generations == 0.0 && self.blocks > 2.0 * blocks_before => self.phase,
            _ if generations == 0.0 || self.allowance_left(remaining) <= 0.0 => Phase::Tiles,
            Phase::Leaping { .. } if remaining.is_zero() => Phase::Leaping { seconds: 0.0 },
            Phase::Leaping { seconds: before } => Phase::Leaping { seconds: before + seconds },
            Phase::Climbing { step } => {
                Phase::Climbing { step: step.max((generations as u64).min(1 << 62).next_power_of_two() * 2) }
            }
            other => other,
        };
    }
}
