//! How much time HashLife may take on the plane before tiles take over.
//!
//! The cost of tiles can be foreseen: the time of a generation, times the generations to go. That of HashLife cannot, so
//! it gets a budget: a share of what the whole run would take on tiles. Its time is taken from the budget, and each
//! generation that it completes adds what tiles would have spent on it. When nothing is left, tiles take over, and their
//! time adds to the budget for another trial. So a HashLife that is faster keeps the run, and one that is slower wastes
//! no more than that share. All times are seconds.

use std::ops::AddAssign;

/// The share of the time on tiles that HashLife may waste.
const SHARE: f64 = 0.18;
/// The same before tiles have been timed, and for a pattern that is dying down. That is a soup, on which tiles will
/// soon be quicker than they are now, and HashLife has little to learn. Single generations give it little to skip, too.
const SMALL_SHARE: f64 = 0.02;
/// HashLife pays for a machine only once it has seen a whole period. So it may waste as long as tiles take for so many
/// generations, but no more than [`LARGE_SHARE`].
const TO_LEARN_A_MACHINE: f64 = 12_000.0;
/// A run of fewer generations is too short for that.
const SHORTEST_LEARNING: f64 = 1500.0;
const LARGE_SHARE: f64 = 0.6;
/// A soup is mostly settled after this many generations. Before that, HashLife would learn little that lasts.
const SETTLING: f64 = 2000.0;
/// The share of the time on tiles that goes into short trials after a failure.
const RETRIAL_SHARE: f64 = 0.08;
/// The first batches after a change of algorithm are slow, while memory and threads are got.
pub(super) const BATCHES_TO_TIME: u32 = 3;
/// A trial shorter than this is not worth a change of algorithm.
const SHORTEST_TRIAL: f64 = 0.002;
/// With a smaller budget than this at the start, it is better to time the tiles first.
const SHORTEST_FIRST_TRIAL: f64 = 0.02;
/// A longer trial counts as this long, so that the next can still be longer.
const LONGEST_TRIAL: f64 = 1e6;
/// HashLife keeps what it has saved only up to this many times its own time, so that it is noticed when a pattern turns
/// chaotic.
const MOST_SAVED: f64 = 2.0;
/// One slow batch may be the system's doing, so the estimate for a generation rises by at most this factor at a time.
const FASTEST_RISE: f64 = 1.5;
/// While HashLife runs, the cost of tiles is taken to grow with the pattern by at most this factor.
const MOST_GROWTH: f64 = 2.0;
/// The cost of switching to tiles extends a trial only if it has grown by this factor. Otherwise that could go on for ever.
const NOTABLE_RISE: f64 = 1.5;
/// HashLife is promising if its last step took at most the first of these times as long as on tiles, or at most the
/// second while the time of a generation fell to the third.
const ON_A_PAR: f64 = 1.3;
const WITHIN_REACH: f64 = 3.0;
const LEARNING: f64 = 0.75;
/// Rough costs for each occupied square of 64x64: of a generation before any was timed, of a change of algorithm, and
/// of the shortest trial, which is a change each way and one step.
const GENERATION_PER_SQUARE: f64 = 50e-9;
const CHANGE_PER_SQUARE: f64 = 4e-6;
const TRIAL_PER_SQUARE: f64 = 12e-6;

/// Some generations, and the time that they took.
#[derive(Clone, Copy, Default)]
pub(super) struct Timing {
    pub(super) seconds: f64,
    pub(super) generations: f64,
}

impl AddAssign for Timing {
    fn add_assign(&mut self, more: Self) {
        self.seconds += more.seconds;
        self.generations += more.generations;
    }
}

#[derive(Default)]
pub(super) struct TimeBudget {
    /// What a generation on tiles took when last timed, or the forecast for a pattern that has grown since.
    generation_on_tiles: f64,
    /// The squares that this holds for, and how high it may be put as they grow while HashLife runs.
    squares: f64,
    highest_forecast: f64,
    on_tiles: Timing,
    total_on_hashlife: f64,
    /// The batches on tiles since HashLife last ran.
    batches: u32,
    /// Whether HashLife gets [`SHARE`], and not [`SMALL_SHARE`].
    full_share: bool,
    /// Whether the pattern may have been built, and so have a long period.
    pub(super) may_be_machine: bool,
    /// How much longer HashLife has taken than tiles would have.
    wasted: f64,
    /// The budget that the last trial began with. The next must have twice as much, or it would only fail again.
    last_trial: f64,
    /// What HashLife has done since tiles last ran.
    trial: Timing,
    /// What a change to tiles would cost. HashLife may waste that much more.
    cost_of_leaving: f64,
    /// The time that has gone into a step of HashLife that is not done.
    unfinished: f64,
    /// What a generation took in its last step, if that is in this trial, and whether it is promising.
    generation_on_hashlife: Option<f64>,
    is_promising: bool,
    /// The total on tiles when HashLife was last given a short trial.
    at_last_retrial: f64,
}

impl TimeBudget {
    /// Whether a pattern with this many occupied squares should begin on HashLife.
    pub(super) fn starts_with_hashlife(&mut self, squares: f64, cost_of_rule: u64, remaining: f64) -> bool {
        self.cost_of_leaving = squares * CHANGE_PER_SQUARE;
        if self.on_tiles.seconds == 0.0 {
            self.generation_on_tiles = squares.max(2.0) * GENERATION_PER_SQUARE * cost_of_rule as f64;
        }
        self.allows_trial(remaining, SHORTEST_FIRST_TRIAL)
    }

    /// What HashLife may still spend without completing a generation, when `remaining` are to go.
    pub(super) fn left(&self, remaining: f64) -> f64 {
        let whole_run = self.on_tiles.seconds + self.generation_on_tiles * remaining;
        let allowed = if !self.full_share {
            SMALL_SHARE * whole_run
        } else if self.may_be_machine && whole_run >= SHORTEST_LEARNING * self.generation_on_tiles {
            (TO_LEARN_A_MACHINE * self.generation_on_tiles).clamp(SHARE * whole_run, LARGE_SHARE * whole_run)
        } else {
            SHARE * whole_run
        };
        allowed + self.cost_of_leaving - self.wasted
    }

    /// A step earns its time only when it is done, so a promising HashLife may spend that in advance.
    pub(super) fn advance_for(&self, generations: f64) -> f64 {
        if self.is_promising { generations * self.generation_on_tiles } else { 0.0 }
    }

    pub(super) fn is_spent(&self, remaining: f64) -> bool {
        // Until tiles have been timed their cost is a guess, and a change would be too dear for a small gain.
        let to_beat = self.generation_on_tiles * if self.on_tiles.seconds == 0.0 { ON_A_PAR } else { 1.0 };
        let is_ahead = self.generation_on_hashlife.is_some_and(|seconds| seconds < to_beat);
        self.left(remaining) <= 0.0 && !(self.is_promising && is_ahead)
    }

    /// Gives the full share to a pattern that has shown to be no soup, and the benefit of the doubt about tiles.
    pub(super) fn expect_regular(&mut self) {
        if !self.full_share && self.on_tiles.seconds == 0.0 {
            self.generation_on_tiles *= FASTEST_RISE;
        }
        self.full_share = true;
    }

    fn allows_trial(&mut self, remaining: f64, overhead: f64) -> bool {
        let left = self.left(remaining);
        let allowed = left >= SHORTEST_TRIAL.max(2.0 * self.last_trial) + overhead;
        if allowed {
            self.last_trial = left.min(LONGEST_TRIAL);
        }
        allowed
    }

    /// A pattern that did not suit HashLife may have settled since, and then a short trial is enough.
    fn allows_retrial(&mut self, remaining: f64, overhead: f64) -> bool {
        let grant = RETRIAL_SHARE * (self.on_tiles.seconds - self.at_last_retrial);
        let is_worth = self.generation_on_tiles * remaining > self.on_tiles.seconds / 2.0;
        let allowed =
            is_worth && grant >= SHORTEST_TRIAL + overhead && self.on_tiles.seconds >= 2.0 * self.at_last_retrial;
        if allowed {
            self.at_last_retrial = self.on_tiles.seconds;
            self.wasted -= (grant - self.left(remaining)).max(0.0);
        }
        allowed
    }

    /// Takes note of a batch on so many squares of tiles, and returns whether HashLife should have a trial.
    pub(super) fn after_tiles(&mut self, batch: Timing, squares: f64, dying_down: bool, remaining: f64) -> bool {
        let timed = batch.seconds / batch.generations;
        self.generation_on_tiles =
            if self.batches == 0 { timed } else { timed.min(FASTEST_RISE * self.generation_on_tiles) };
        self.on_tiles += batch;
        // The squares of ash and spaceships cost nothing, so the cost is taken to rise only if it has done so far.
        let over_average = self.generation_on_tiles * self.on_tiles.generations / self.on_tiles.seconds;
        (self.squares, self.highest_forecast) = (squares, self.generation_on_tiles * over_average.min(MOST_GROWTH));
        self.batches = self.batches.saturating_add(1);
        self.cost_of_leaving = 0.0;
        (self.unfinished, self.generation_on_hashlife, self.is_promising) = (0.0, None, false);
        if self.batches < BATCHES_TO_TIME {
            return false;
        }
        self.full_share = !dying_down && batch.generations > 1.0;
        let trial = std::mem::take(&mut self.trial);
        if trial.seconds < trial.generations * self.generation_on_tiles {
            // HashLife was the faster after all, and ran out only because the cost of tiles had been put too low.
            self.wasted = 0.0;
            self.last_trial = 0.0;
        }
        let (is_settling, overhead) = (dying_down && self.on_tiles.generations < SETTLING, squares * TRIAL_PER_SQUARE);
        !is_settling && (self.allows_trial(remaining, overhead) || self.allows_retrial(remaining, overhead))
    }

    pub(super) fn after_hashlife(&mut self, batch: Timing) {
        self.total_on_hashlife += batch.seconds;
        self.batches = 0;
        self.unfinished += batch.seconds;
        self.is_promising = batch.generations > 0.0 && {
            let seconds = std::mem::take(&mut self.unfinished) / batch.generations;
            let is_learning =
                self.generation_on_hashlife.replace(seconds).is_some_and(|last| seconds <= LEARNING * last);
            seconds <= self.generation_on_tiles * if is_learning { WITHIN_REACH } else { ON_A_PAR }
        };
        self.trial += batch;
        self.wasted += batch.seconds - batch.generations * self.generation_on_tiles;
        self.wasted = self.wasted.max(-MOST_SAVED * self.total_on_hashlife);
    }

    /// Whether to leave HashLife now that nothing is left, given the squares that tiles would have to take on.
    pub(super) fn ends_trial(&mut self, squares: f64, remaining: f64) -> bool {
        let cost_of_leaving = squares * CHANGE_PER_SQUARE;
        let has_risen = cost_of_leaving > NOTABLE_RISE * self.cost_of_leaving;
        self.cost_of_leaving = cost_of_leaving;
        let forecast = (self.generation_on_tiles * squares / self.squares).min(self.highest_forecast);
        let has_grown = forecast > self.generation_on_tiles;
        if has_grown {
            (self.generation_on_tiles, self.squares) = (forecast, squares);
        }
        !(has_risen || has_grown) || self.left(remaining) <= 0.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The seconds for a million generations, where tiles take 10 µs for each and HashLife takes `hashlife`.
    fn play(hashlife: f64) -> f64 {
        let mut budget = TimeBudget::default();
        let (mut remaining, mut total) = (1e6, 0.0);
        let mut hashing = budget.starts_with_hashlife(100.0, 1, remaining);
        while remaining > 0.0 {
            let batch = Timing { seconds: 100.0 * if hashing { hashlife } else { 10e-6 }, generations: 100.0 };
            remaining -= batch.generations;
            total += batch.seconds;
            if hashing {
                budget.after_hashlife(batch);
                hashing = !budget.is_spent(remaining) || !budget.ends_trial(100.0, remaining);
            } else {
                hashing = budget.after_tiles(batch, 100.0, false, remaining);
            }
        }
        total
    }

    /// Whether a trial that has just run out goes on because the squares have doubled, where the batches on tiles before
    /// it took so long.
    fn goes_on_after_growing(batches: [f64; 3]) -> bool {
        let mut budget = TimeBudget::default();
        for seconds in batches {
            budget.after_tiles(Timing { seconds, generations: 1000.0 }, 100.0, false, 1e6);
        }
        budget.after_hashlife(Timing { seconds: 1.1 * budget.left(1e6), generations: 0.0 });
        assert!(budget.is_spent(1e6));
        !budget.ends_trial(200.0, 1e6)
    }

    #[test]
    fn tiles_are_taken_to_cost_more_as_a_pattern_grows_only_if_they_have_so_far() {
        assert!(goes_on_after_growing([0.010, 0.015, 0.022]));
        assert!(!goes_on_after_growing([0.022; 3]));
    }

    #[test]
    fn stays_close_to_the_better_algorithm() {
        for hashlife in [0.01e-6, 1e-6, 7e-6, 12e-6, 100e-6, 1000e-6] {
            let best = 1e6 * f64::min(hashlife, 10e-6);
            assert!(play(hashlife) < 1.3 * best, "{hashlife}: {} against {best}", play(hashlife));
        }
    }
}
