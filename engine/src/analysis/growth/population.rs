//! What the populations tell of growth.
//!
//! Let P(i) be the population. It is linear with period p if D(i) = P(i + p) - P(i) has that period itself. Only every
//! generation's population can show that, so those are counted for no longer than is needed. What they predict is
//! checked against the far future, to which HashLife leaps.

use md5::{Digest, Md5};

use super::outgrown;
use crate::analysis::AGE_PER_PERIOD;
use crate::analysis::runner::Runner;
use crate::{Error, World};

/// The age at which the populations are first searched for a period.
const FIRST_SEARCH: u64 = 256;
/// The counting ends when the populations add up to this, which takes a second or so.
const MOST_CELLS_COUNTED: u64 = 1 << 30;
/// Growth with a higher exponent is plainly not linear.
const ABOVE_LINEAR: f64 = 1.5;
/// Growth with a lower exponent cannot be told from noise.
const LOWEST_EXPONENT: f64 = 0.25;

/// The populations at ages that double.
pub(super) struct Samples {
    populations: Vec<i64>,
    last_age: u64,
}

/// Populations that are linear, which includes those that only repeat.
pub(super) struct Linear {
    /// Those up to `age`, from when the start-up was over.
    populations: Vec<i64>,
    pub(super) age: u64,
    pub(super) period: u64,
}

impl Samples {
    /// Runs on from an even generation.
    pub(super) fn take(runner: &mut Runner, limit: u64, watch: impl Fn(u64)) -> Result<Self, Error> {
        let first = runner.population_after(0)?;
        let mut samples = Self { populations: Vec::new(), last_age: 0 };
        for age in (0..u64::BITS).rev().map(|halvings| (limit >> halvings) & !1).filter(|&age| age > 0) {
            let population = runner.population_after(age - samples.last_age)?;
            watch(age);
            samples.populations.push(i64::try_from(population).map_err(|_| Error::TooLargeToAnalyse)?);
            samples.last_age = age;
            if population > outgrown(first).max(first.saturating_mul(2)) {
                break;
            }
        }
        Ok(samples)
    }

    /// The exponent, if the population has risen steadily. Its gains tell it, whatever it began with.
    pub(super) fn exponent(&self) -> Option<f64> {
        let last = self.populations.last_chunk::<5>()?;
        let gains: [f64; 4] = std::array::from_fn(|index| (last[index + 1] - last[index]) as f64);
        let exponent = (gains[3] / gains[1]).log2() / 2.0;
        (gains.iter().all(|&gain| gain > 0.0) && exponent >= LOWEST_EXPONENT).then_some(exponent)
    }

    /// Runs the world anew until it is seen to be linear, and leaves the runner there.
    pub(super) fn linear_growth(&self, runner: &mut Runner, world: &World) -> Result<Option<Linear>, Error> {
        let Some(&[.., quarter, half, last]) = Some(&self.populations[..]) else { return Ok(None) };
        if last <= quarter.min(half) || self.exponent().is_some_and(|exponent| exponent > ABOVE_LINEAR) {
            return Ok(None);
        }
        let first = runner.after(world, 0)?.pattern().population().saturating_u64();
        let (mut populations, mut counted) = (vec![first as i64], first);
        let mut search_at = FIRST_SEARCH.min(self.last_age);
        for age in 1..=self.last_age {
            let population = runner.population_after(1)?;
            populations.push(population as i64);
            // A generation takes some time, however few its cells.
            counted = counted.saturating_add(population).saturating_add(FIRST_SEARCH);
            let is_last = counted > MOST_CELLS_COUNTED && age % 2 == 0;
            if age == search_at || is_last {
                let linear = Linear::find(&populations[age as usize / 2..], age);
                if is_last || linear.as_ref().is_some_and(|linear| linear.predicts(self.last_age, last)) {
                    return Ok(linear.filter(|linear| linear.predicts(self.last_age, last)));
                }
                search_at = (age + age / 4 * 2).min(self.last_age);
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
