//! What has become of a soup.

use std::collections::BTreeMap;

use super::source::Soup;
use crate::analysis::{Trend, pattern_of};
use crate::model::Pattern;
use crate::model::state_cell::StateCell;
use crate::search::ash::Ash;

/// A soup that is older most likely grows for ever.
const LAST_KEPT: u64 = 32_768;
const KEEPING_INTERVAL: u64 = 256;
/// Where every lifespan is wanted. It is a few checks, and so about as long as a soup has been settled when one shows that.
const SHORT_INTERVAL: u64 = 96;
const GENERATIONS_KEPT: usize = 8;

pub(super) enum Outcome {
    Settled(Settled),
    /// It has reached the limit or exploded, with these populations since it left its board.
    Unsettled(Trend),
}

/// A check has found a soup settled at an age, which may be well after its lifespan.
pub(super) struct Settled {
    pub(super) age: u64,
    pub(super) ash: Ash,
    pub(super) recent: Recent,
}

/// Some of the last generations of a soup, from which its lifespan is found without running it again.
#[derive(Default)]
pub(super) struct Recent {
    /// The age from which the next is kept.
    next: u64,
    interval: u64,
    pub(super) kept: Vec<(u64, Vec<StateCell>)>,
}

impl Recent {
    /// For a soup whose lifespan is of interest only if it is `least` or more.
    pub(super) fn new(least: u64) -> Self {
        Self {
            next: KEEPING_INTERVAL.max(least.saturating_sub(KEEPING_INTERVAL)),
            interval: KEEPING_INTERVAL,
            kept: Vec::new(),
        }
    }

    /// For a soup whose lifespan is wanted whatever it is.
    pub(super) fn at_any_age() -> Self {
        Self { next: SHORT_INTERVAL, interval: SHORT_INTERVAL, kept: Vec::new() }
    }

    /// Whether to keep the cells of this age.
    pub(super) fn wants(&self, age: u64) -> bool {
        (self.next..LAST_KEPT).contains(&age)
    }

    pub(super) fn keep(&mut self, age: u64, cells: &[StateCell]) {
        self.kept.drain(..self.kept.len().saturating_sub(GENERATIONS_KEPT - 1));
        self.kept.push((age, cells.to_vec()));
        self.next = age + self.interval;
    }

    /// The cells by age.
    pub(super) fn with_start(&self, soup: &Soup) -> BTreeMap<u64, Pattern> {
        self.kept.iter().map(|(age, cells)| (*age, pattern_of(cells))).chain([(0, soup.pattern())]).collect()
    }
}
