//! What the populations tell of growth.
//!
//! Let P(i) be the population. It is linear with period p if D(i) = P(i + p) - P(i) has that period itself. Only every
//! generation's population can show that, so those are counted for no longer than is needed. What they predict is
//! checked against the far future, to which HashLife leaps.

use md5::{Digest, Md5};

use super::outgrown;
use crate::analysis::AGE_PER_PERIOD;
use crate::analysis::runner::Runner;
use crate::model::World;
use crate::system::Error;

/// The age at which the populations are first searched for a period.
const FIRST_SEARCH: u64 = 256;
/// The counting ends when the populations add up to this, which takes a second or so.
const MAX_CELLS_COUNTED: u64 = 1 << 30;
/// Growth with a higher exponent is plainly not linear.
const ABOVE_LINEAR: f64 = 1.5;
/// Growth with a lower exponent cannot be told from noise.
const MIN_EXPONENT: f64 = 0.25;

/// The last eighth of a run must bring at least this share of what its second half does. At a steady rate it is 1/4.
const MIN_LATE_SHARE: f64 = 1.0 / 16.0;
/// The population of a gun or a puffer does not swing by both this many cells and this share of itself.
const MAX_SWING: f64 = 1000.0;
const MAX_SWING_SHARE: f64 = 0.125;

/// Irregular growth is called explosive from the first of these exponents, and quadratic from the second.
const IRREGULAR_EXPONENTS: [f64; 2] = [1.25, 1.9];
/// Replicators lose at least this share of their cells again and again.
const MIN_COLLAPSE_SHARE: f64 = 0.4;

/// The age near the end of a run at which a [`Trend`] wants the population too. It has the parity of the end.
pub(crate) fn late_age(end: u64) -> u64 {
    end - end / 16 * 2
}

/// The populations of a run, which tell whether it is still growing.
#[derive(Default)]
pub(crate) struct Trend {
    /// Ages that rise by a steady factor, each with its population.
    pub(crate) samples: Vec<(u64, i64)>,
    /// That at the [`late_age`]. There is none if the run was given up for its size.
    pub(crate) late: Option<i64>,
}

/// Populations that are linear, which includes those that only repeat.
pub(super) struct Linear {
    /// Those up to `age`, from when the start-up was over.
    populations: Vec<i64>,
    pub(super) age: u64,
    pub(super) period: u64,
}

impl Trend {
    /// Samples a run at ages that double. It goes on from an even generation.
    pub(super) fn take(runner: &mut Runner, limit: u64, watch: impl Fn(u64)) -> Result<Self, Error> {
        let (first, end) = (runner.population_after(0)?, limit & !1);
        let (mut trend, mut reached) = (Self::default(), 0);
        let mut population_at = |age: u64| {
            let population = runner.population_after(age - std::mem::replace(&mut reached, age))?;
            watch(age);
            i64::try_from(population).map_err(|_| Error::TooLargeToAnalyse)
        };
        for age in (0..u64::BITS).rev().map(|halvings| (limit >> halvings) & !1).filter(|&age| age > 0) {
            if age == end {
                trend.late = Some(population_at(late_age(end))?);
            }
            let population = population_at(age)?;
            trend.samples.push((age, population));
            if population as u64 > outgrown(first).max(first.saturating_mul(2)) {
                break;
            }
        }
        Ok(trend)
    }

    pub(crate) fn last_age(&self) -> u64 {
        self.samples.last().map_or(0, |&(age, _)| age)
    }

    /// The power of the generation that the population goes as, if it has risen steadily to the end. Its gains tell
    /// that, whatever it began with.
    pub(crate) fn exponent(&self) -> Option<f64> {
        let last = self.samples.last_chunk::<5>()?;
        let gains: [f64; 4] = std::array::from_fn(|index| (last[index + 1].1 - last[index].1) as f64);
        let exponent = (gains[3] / gains[1]).log(last[4].0 as f64 / last[2].0 as f64);
        let goes_on = self.late.is_none_or(|late| (last[4].1 - late) as f64 > MIN_LATE_SHARE * gains[3]);
        (gains.iter().all(|&gain| gain > 0.0) && goes_on && exponent >= MIN_EXPONENT).then_some(exponent)
    }

    /// Whether the populations keep near a line in the second half of the run. Those of replicators do not, which
    /// saves looking for linear growth.
    pub(crate) fn is_near_a_line(&self) -> bool {
        let late = self.samples.iter().filter(|(age, _)| *age >= self.last_age() / 2);
        let late = Vec::from_iter(late.map(|&(age, cells)| (age as f64, cells as f64)));
        late.array_windows().all(|[before, (age, cells), after]| {
            let on_line = before.1 + (after.1 - before.1) * (age - before.0) / (after.0 - before.0);
            (cells - on_line).abs() <= MAX_SWING.max(MAX_SWING_SHARE * on_line)
        })
    }

    /// Catagolue's code for growth that has no period, by the last three quarters of the run. It needs many samples
    /// from those, unless the run `has_outgrown` its limit of cells.
    pub(crate) fn code_of_irregular_growth(&self, has_outgrown: bool) -> Option<&'static str> {
        let first = self.samples.iter().rposition(|(age, _)| *age <= self.last_age() / 4);
        let (earlier, late) = (self.samples.get(..=first.unwrap_or(0))?, &self.samples[first.unwrap_or(0)..]);
        let collapses = late.array_windows().filter(|&&[(_, before), (_, after)]| {
            (before - after) as f64 > MAX_SWING.max(MIN_COLLAPSE_SHARE * before as f64)
        });
        let peak = |samples: &[(u64, i64)]| samples.iter().map(|&(_, cells)| cells as f64).fold(0.0, f64::max);
        let exponent = (peak(late) / peak(earlier)).log(self.last_age() as f64 / late[0].0 as f64);
        let [explosive, quadratic] = IRREGULAR_EXPONENTS;
        match exponent {
            _ if collapses.count() >= 2 => Some("zz_REPLICATOR"),
            _ if first.is_none() => has_outgrown.then_some("zz_EXPLOSIVE"),
            ..MIN_EXPONENT => None,
            _ if exponent < explosive => Some("zz_LINEAR"),
            _ if exponent < quadratic => Some("zz_EXPLOSIVE"),
            _ => Some("zz_QUADRATIC"),
        }
    }

    /// Runs the world anew until it is seen to be linear, and leaves the runner there.
    pub(super) fn linear_growth(&self, runner: &mut Runner, world: &World) -> Result<Option<Linear>, Error> {
        let [.., (_, quarter), (_, half), (last_age, last)] = self.samples[..] else { return Ok(None) };
        if last <= quarter.min(half) || self.exponent().is_some_and(|exponent| exponent > ABOVE_LINEAR) {
            return Ok(None);
        }
        let first = runner.after(world, 0)?.population().saturating_u64();
        let (mut populations, mut counted) = (vec![first as i64], first);
        let mut search_at = FIRST_SEARCH.min(last_age);
        for age in 1..=last_age {
            let population = runner.population_after(1)?;
            populations.push(population as i64);
            // A generation takes some time, however few its cells.
            counted = counted.saturating_add(population).saturating_add(FIRST_SEARCH);
            let is_last = counted > MAX_CELLS_COUNTED && age % 2 == 0;
            if age == search_at || is_last {
                let linear = Linear::find(&populations[age as usize / 2..], age);
                if is_last || linear.as_ref().is_some_and(|linear| linear.predicts(last_age, last)) {
                    return Ok(linear.filter(|linear| linear.predicts(last_age, last)));
                }
                search_at = (age + age / 4 * 2).min(last_age);
            }
        }
        Ok(None)
    }
}

impl Linear {
    fn find(populations: &[i64], age: u64) -> Option<Self> {
        let fits = |&period: &usize| {
            populations.windows(2 * period + 1).rev().all(|span| span[0] + span[2 * period] == 2 * span[period])
        };
        let period = (1..=populations.len() / AGE_PER_PERIOD as usize).find(fits)?;
        Some(Self { populations: populations.into(), age, period: period as u64 })
    }

    fn gain(&self, index: usize, generations: usize) -> i128 {
        (self.populations[index + generations] - self.populations[index]).into()
    }

    fn predicts(&self, age: u64, population: i64) -> bool {
        let ahead = age - self.age + self.populations.len() as u64 - 1;
        let (periods, index) = (ahead / self.period, (ahead % self.period) as usize);
        i128::from(periods) * self.gain(index, self.period as usize) == (population - self.populations[index]).into()
    }

    /// Catagolue's code, unless the population only repeats: <https://conwaylife.com/wiki/Apgcode>.
    pub(super) fn apgcode(&self) -> Option<String> {
        let p = self.period as usize;
        let q = (1..=p).find(|&q| (0..p).all(|index| self.gain(index, p) == self.gain(index + q, p)))?;
        let [sum, squares, cubes] =
            [1, 2, 3].map(|power| (0..p).map(|index| self.gain(index, q).pow(power)).sum::<i128>());
        let hash = u128::from_be_bytes(Md5::digest(format!("{squares}#{cubes}")).into());
        (sum > 0).then(|| format!("yl{p}_{q}_{sum}_{hash:032x}"))
    }
}
