//! How fast a run goes.

use std::fmt;
use std::time::Duration;

use lifeboard_engine::Count;

/// The steps per second that Faster and Slower go through. Beyond the last, they double the generations in a step.
const RATES: [u32; 7] = [1, 2, 4, 8, 15, 30, MAX_RATE];
const MAX_RATE: u32 = 60;
const FIRST_RATE: u32 = 30;
const MAX_EXPONENT: u32 = 256;
/// A big step is at least 2^this generations.
const MIN_BIG_STEP: u32 = 3;

#[derive(Clone)]
pub(crate) struct Speed {
    rate: u32,
    /// A step is 2^exponent units, of so many generations each.
    exponent: u32,
    unit: Count,
}

impl Default for Speed {
    fn default() -> Self {
        Self::new(FIRST_RATE, 1u8.into())
    }
}

impl Speed {
    /// So many steps in a second, of so many generations.
    pub(in crate::editor) fn new(rate: u32, step: Count) -> Self {
        Self { rate: rate.clamp(1, MAX_RATE), exponent: 0, unit: step.max(1u8.into()) }
    }

    pub(in crate::editor) fn faster(&mut self) {
        if self.rate == MAX_RATE {
            self.exponent = (self.exponent + 1).min(MAX_EXPONENT);
        } else {
            self.rate = RATES.into_iter().find(|&rate| rate > self.rate).unwrap_or(MAX_RATE);
        }
    }

    pub(in crate::editor) fn slower(&mut self) {
        if self.exponent > 0 {
            self.exponent -= 1;
        } else {
            self.rate = RATES.into_iter().rfind(|&rate| rate < self.rate).unwrap_or(1);
        }
    }

    pub(in crate::editor) fn set_step(&mut self, generations: Count) {
        *self = Self::new(self.rate, generations);
    }

    pub(super) fn interval(&self) -> Duration {
        Duration::from_secs(1) / self.rate
    }

    pub(crate) fn step(&self) -> Count {
        self.unit.clone() << self.exponent
    }

    pub(in crate::editor) fn big_step(&self) -> Count {
        if self.unit == 1u8.into() { self.step().max(Count::power_of_two(MIN_BIG_STEP)) } else { self.step() }
    }
}

impl fmt::Display for Speed {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.exponent, self.unit == 1u8.into()) {
            (0, true) => write!(formatter, "{} per second", self.rate),
            (0, false) => write!(formatter, "{} × {} per s", self.rate, self.unit),
            (1..=10, _) => write!(formatter, "{} per frame", self.step()),
            (exponent, true) => write!(formatter, "2^{exponent} per frame"),
            (exponent, false) => write!(formatter, "{}·2^{exponent} per frame", self.unit),
        }
    }
}
