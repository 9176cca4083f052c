//! How fast a run goes.

use std::fmt;
use std::time::Duration;

use lifeboard_engine::Count;

/// Steps per second at the speeds below one generation a frame, and then at all others.
const RATES: [u32; 7] = [1, 2, 4, 8, 15, 30, 60];
const FIRST: usize = 5;
const FASTEST: usize = RATES.len() + 255;
/// A big step is at least 2^this generations.
const SMALLEST_BIG_STEP: u32 = 3;

/// An index into [`RATES`]; beyond them, each level doubles the generations in a step.
#[derive(Clone, Copy)]
pub(crate) struct Speed(usize);

impl Default for Speed {
    fn default() -> Self {
        Self(FIRST)
    }
}

impl Speed {
    fn exponent(self) -> u32 {
        self.0.saturating_sub(RATES.len() - 1) as u32
    }

    pub(super) fn changed_by(self, levels: isize) -> Self {
        Self(self.0.saturating_add_signed(levels).min(FASTEST))
    }

    pub(super) fn interval(self) -> Duration {
        Duration::from_secs(1) / RATES[self.0.min(RATES.len() - 1)]
    }

    pub(super) fn step(self) -> Count {
        Count::power_of_two(self.exponent())
    }

    pub(in crate::editor) fn big_step(self) -> Count {
        Count::power_of_two(self.exponent().max(SMALLEST_BIG_STEP))
    }
}

impl fmt::Display for Speed {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.exponent() {
            0 => write!(formatter, "{} per second", RATES[self.0]),
            exponent @ 1..=10 => write!(formatter, "{} per frame", 1 << exponent),
            exponent => write!(formatter, "2^{exponent} per frame"),
        }
    }
}
