//! How fast a run goes.

use std::fmt;
use std::time::Duration;

use lifeboard_engine::Count;

/// Steps per second at the speeds below one generation a frame, and then at all others.
const RATES: [u32; 7] = [1, 2, 4, 8, 15, 30, 60];
const FIRST: usize = 5;
const FASTEST: usize = RATES.len() + 255;
/// A big step is at least 2^this generations.
const MIN_BIG_STEP: u32 = 3;

#[derive(Clone)]
pub(crate) struct Speed {
    /// An index into [`RATES`]; beyond them, each level doubles the generations in a step.
    level: usize,
    /// The generations in a step before any doubling.
    unit: Count,
}

impl Default for Speed {
    fn default() -> Self {
        Self { level: FIRST, unit: 1u8.into() }
    }
}

impl Speed {
    fn exponent(&self) -> u32 {
        self.level.saturating_sub(RATES.len() - 1) as u32
    }

    fn rate(&self) -> u32 {
        RATES[self.level.min(RATES.len() - 1)]
    }

    pub(super) fn change_by(&mut self, levels: isize) {
        self.level = self.level.saturating_add_signed(levels).min(FASTEST);
    }

    pub(super) fn set_step(&mut self, generations: Count) {
        *self = Self { level: self.level.min(RATES.len() - 1), unit: generations.max(1u8.into()) };
    }

    pub(super) fn interval(&self) -> Duration {
        Duration::from_secs(1) / self.rate()
    }

    pub(crate) fn step(&self) -> Count {
        self.unit.clone() << self.exponent()
    }

    pub(in crate::editor) fn big_step(&self) -> Count {
        if self.unit == 1u8.into() { self.step().max(Count::power_of_two(MIN_BIG_STEP)) } else { self.step() }
    }
}

impl fmt::Display for Speed {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.exponent(), self.unit == 1u8.into()) {
            (0, true) => write!(formatter, "{} per second", self.rate()),
            (0, false) => write!(formatter, "{} × {} per s", self.rate(), self.unit),
            (1..=10, _) => write!(formatter, "{} per frame", self.step()),
            (exponent, true) => write!(formatter, "2^{exponent} per frame"),
            (exponent, false) => write!(formatter, "{}·2^{exponent} per frame", self.unit),
        }
    }
}
