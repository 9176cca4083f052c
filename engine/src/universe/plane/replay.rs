//! Plays the [`Choice`] against recorded times, with no clock and no cells.
//!
//! The constants were tuned on the patterns of `tuning.tsv`, and those of `held_out.tsv` judge them. Both come from the
//! benchmark `traces` of `lifeboard-cli`. A line is a pattern's name, the number of its distinct blocks, and five
//! series, whose times are microseconds:
//!
//! | Series | Entry k |
//! |---|---|
//! | blocks, population | The figure at generation 2^k. The population's entry 0 is that of the start. |
//! | tiles, steps | The time from generation 2^(k-1) to 2^k, on tiles and in one step of HashLife |
//! | leaps | The time of a fresh HashLife from the start to generation 4^k, in one step |

use super::choice::{Choice, Measure, Plan};
use crate::model::Count;

/// The start of a process takes about as long, so no user could tell a smaller difference.
const UNNOTICED: f64 = 0.003;

struct Trace {
    name: &'static str,
    distinct_blocks: f64,
    blocks: Vec<f64>,
    populations: Vec<f64>,
    tiles: Vec<f64>,
    steps: Vec<f64>,
    leaps: Vec<f64>,
}

fn traces(table: &'static str) -> impl Iterator<Item = Trace> {
    table.lines().map(|line| {
        let mut fields = line.split('\t');
        let name = fields.next().unwrap();
        let mut series =
            |unit: f64| Vec::from_iter(fields.next().unwrap().split(' ').map(|n| unit * n.parse::<f64>().unwrap()));
        let (distinct_blocks, blocks, populations) = (series(1.0)[0], series(1.0), series(1.0));
        Trace {
            name,
            distinct_blocks,
            blocks,
            populations,
            tiles: series(1e-6),
            steps: series(1e-6),
            leaps: series(1e-6),
        }
    })
}

/// The seconds from the start to a generation. Beyond a series, each doubling costs what the last did, and at least twice.
fn until(series: &[f64], generation: u64) -> f64 {
    let (&[before, last], end) = (series.last_chunk().unwrap(), series.len() as i32 - 1);
    let share_done = |k: i32| if k == 0 { generation as f64 } else { generation as f64 / 2f64.powi(k - 1) - 1.0 };
    let cost =
        |k: i32| series.get(k as usize).copied().unwrap_or_else(|| last * (last / before).max(2.0).powi(k - end));
    (0..64).take_while(|&k| share_done(k) > 0.0).map(|k| share_done(k).min(1.0) * cost(k)).sum()
}

impl Trace {
    /// What a fresh HashLife takes for one step from the start.
    fn leap(&self, generations: u64) -> f64 {
        let exponent = generations.ilog2() as usize;
        match self.leaps.get(exponent.div_ceil(2)) {
            Some(longer) => (longer * self.leaps[exponent / 2]).sqrt(),
            None => until(&self.steps, generations),
        }
    }

    fn better_forced(&self, generations: u64) -> f64 {
        until(&self.tiles, generations).min(self.leap(generations))
    }
}

/// A run as the trace says that it would go.
struct Replay<'a> {
    trace: &'a Trace,
    generation: u64,
    seconds: f64,
    is_on_tiles: Option<bool>,
    /// HashLife's time in steps that were done, which have filled its cache.
    learnt: f64,
    /// The generation that a step had come to when it was given up. All before it is memoised.
    reached: f64,
}

impl Measure for Replay<'_> {
    fn blocks(&self) -> f64 {
        self.now(&self.trace.blocks)
    }

    fn distinct_blocks(&self) -> f64 {
        self.trace.distinct_blocks
    }

    fn population(&self) -> f64 {
        self.now(&self.trace.populations)
    }
}

impl<'a> Replay<'a> {
    fn new(trace: &'a Trace) -> Self {
        Self { trace, generation: 0, seconds: 0.0, is_on_tiles: None, learnt: 0.0, reached: 0.0 }
    }

    fn now(&self, series: &[f64]) -> f64 {
        series[(self.generation.max(1).ilog2() as usize).min(series.len() - 1)]
    }

    fn cost(&self, series: &[f64], generations: u64) -> f64 {
        until(series, self.generation + generations) - until(series, self.generation)
    }

    /// A change of algorithm copies the cells out and in, at some 4 µs a block.
    fn change_to(&mut self, is_on_tiles: bool) {
        if self.is_on_tiles.replace(is_on_tiles) == Some(!is_on_tiles) {
            self.seconds += 4e-6 * self.blocks();
        }
    }

    /// A batch takes about a millisecond.
    fn tiles(&mut self, limit: u64) -> u64 {
        self.change_to(true);
        let batches = std::iter::successors(Some(4), |batch| Some(2 * batch));
        let batch = { batches }.find(|&batch| batch >= limit || self.cost(&self.trace.tiles, batch) >= 1e-3);
        let generations = batch.unwrap().min(limit);
        self.seconds += self.cost(&self.trace.tiles, generations);
        generations
    }

    fn hashlife(&mut self, limit: u64, seconds: f64) -> u64 {
        self.change_to(false);
        let (trace, step) = (self.trace, 1 << limit.trailing_zeros());
        // After tiles, it has still to learn what the recorded HashLife knew, and does so three times slower than they run.
        let to_learn = trace.leap(step).min(3.0 * self.cost(&trace.tiles, step.min(2048))) - self.learnt;
        let cost = if self.generation == 0 { trace.leap(step) } else { self.cost(&trace.steps, step).max(to_learn) };
        let (start, end) = (self.generation as f64, (self.generation + step) as f64);
        let from = self.reached.clamp(start, end);
        let cost = cost * (end - from) / step as f64;
        self.seconds += cost.min(seconds.max(0.0));
        if cost > seconds {
            self.reached = from + (end - from) * seconds.max(0.0) / cost;
            return 0;
        }
        self.learnt += cost;
        step
    }
}

/// The seconds of a run under the automatic choice, in calls of `every` generations.
fn play(trace: &Trace, generations: u64, every: u64) -> f64 {
    let mut run = Replay::new(trace);
    let remaining = |run: &Replay| Count::from(every - run.generation % every);
    let mut choice = Choice::new(&run, 1, &remaining(&run));
    while run.generation < generations && run.seconds < 10.0 {
        let (before, start) = (remaining(&run), run.seconds);
        let plan = choice.plan(&before);
        let step = match &plan {
            Plan::Tiles { limit } => run.tiles(limit.saturating_u64()),
            Plan::HashLife { limit, seconds } => run.hashlife(limit.saturating_u64(), *seconds),
        };
        run.generation += step;
        let left = before.checked_sub(&step.into()).unwrap();
        match plan {
            Plan::Tiles { .. } => choice.after_tiles(step as f64, run.seconds - start, &left, &run),
            Plan::HashLife { .. } => choice.after_hashlife(step as f64, run.seconds - start, &left, &run),
        }
    }
    run.seconds
}

/// For each trace, the first run of 4^k generations that takes the better algorithm 50 ms, and how many times longer the
/// automatic choice takes for it. The worst come last.
fn ratios(traces: impl Iterator<Item = Trace>) -> Vec<(f64, &'static str)> {
    let mut ratios = Vec::from_iter(traces.filter_map(|trace| {
        let generations = (4..=13).map(|k| 1 << (2 * k)).find(|&run| trace.better_forced(run) >= 0.05)?;
        let (automatic, best) = (play(&trace, generations, generations), trace.better_forced(generations));
        Some(((automatic + UNNOTICED) / (best + UNNOTICED), trace.name))
    }));
    ratios.sort_by(|a, b| a.0.total_cmp(&b.0));
    ratios
}

#[test]
fn it_stays_near_the_better_algorithm_also_on_patterns_that_it_was_not_tuned_on() {
    for table in [include_str!("tuning.tsv"), include_str!("held_out.tsv")] {
        let ratios = ratios(traces(table));
        let (within, worst) = (ratios.iter().filter(|(ratio, _)| *ratio <= 1.3).count(), &ratios[ratios.len() - 12..]);
        assert!(ratios.len() > 50 && 100 * within >= 85 * ratios.len(), "{within} of {}: {worst:?}", ratios.len());
        assert!(worst.iter().all(|(ratio, _)| *ratio <= 2.5), "{worst:?}");
    }
}

/// A pattern of 100 blocks, for which tiles take 2.5 µs a generation, and HashLife so many times as long.
fn steady(slowdown: f64) -> Trace {
    let series = |factor: f64| Vec::from_iter((0..20).map(|k: i32| 2.5e-6 * factor * 2f64.powi((k - 1).max(0))));
    let leaps = Vec::from_iter((0..10).map(|k| 2.5e-6 * slowdown * 4f64.powi(k)));
    let (blocks, populations) = (vec![100.0], vec![5000.0]);
    Trace { name: "", distinct_blocks: 100.0, blocks, populations, tiles: series(1.0), steps: series(slowdown), leaps }
}

#[test]
fn a_hashlife_that_never_learns_is_left_within_its_allowance() {
    let trace = steady(100.0);
    for (every, max_ratio) in [(1 << 20, 3.0), (1 << 12, 1.2), (16, 1.1)] {
        let ratio = play(&trace, 1 << 20, every) / until(&trace.tiles, 1 << 20);
        assert!(ratio <= max_ratio, "{ratio} in steps of {every}");
    }
}

#[test]
fn a_quick_hashlife_is_found_even_in_short_steps() {
    let trace = steady(0.01);
    assert!(play(&trace, 1 << 22, 64) < 0.1 * until(&trace.tiles, 1 << 22));
}

#[test]
fn a_vast_run_is_one_leap_whatever_came_before() {
    let (trace, vast) = (steady(0.01), Count::power_of_two(100));
    let run = Replay::new(&trace);
    let after_a_short_run = Choice::new(&run, 1, &20_000u16.into());
    assert!(after_a_short_run.is_on_hashlife());
    assert!(matches!(after_a_short_run.plan(&vast), Plan::HashLife { limit, .. } if limit == vast));
}

#[test]
fn hashlife_is_tried_again_after_a_vast_run_was_cancelled() {
    let (trace, long) = (steady(100.0), Count::power_of_two(40));
    let run = Replay::new(&trace);
    let mut choice = Choice::new(&run, 1, &Count::power_of_two(100));
    while choice.is_on_hashlife() {
        choice.after_hashlife(1.0, 0.1, &Count::default(), &run);
    }
    (0..2).for_each(|_| choice.after_tiles(512.0, 1e-3, &long, &run));
    assert!(choice.is_on_hashlife());
}

#[test]
fn a_step_that_was_given_up_is_taken_up_again_only_if_the_pattern_has_grown() {
    for (blocks_later, stays) in [(100.0, false), (1000.0, true)] {
        let (trace, remaining) = (Trace { blocks: vec![100.0, blocks_later], ..steady(1.0) }, Count::from(20_000u16));
        let mut run = Replay::new(&trace);
        let mut choice = Choice::new(&run, 1, &remaining);
        assert!(choice.is_on_hashlife());
        run.generation = 2;
        choice.after_hashlife(0.0, 0.05, &remaining, &run);
        assert_eq!(choice.is_on_hashlife(), stays);
    }
}
