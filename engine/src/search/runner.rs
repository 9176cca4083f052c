//! Runs one soup after another, and stops each whenever it may have settled.

use super::cells::SoupCells;
use super::soup::Soup;
use crate::analysis::{AshCounter, HIGHEST_LIMIT, Look, Poll};
use crate::state_cell::StateCell;
use crate::{Error, Rule, Simd};

/// A soup with more cells than this has exploded. A switch engine leaves under half as many by the default limit.
const MOST_CELLS: u64 = 50_000;
/// The cells are counted this often, and looked at once the count has stayed the same [`STEADY_COUNTS`] times.
const COUNT_INTERVAL: u64 = 2 * AshCounter::QUICK_PERIOD;
const STEADY_COUNTS: u32 = 2;
/// After a quick look in vain, a glider is likely on its way to something. The next waits two counts, and this fraction
/// of the age.
const AGE_PER_WAIT: u64 = 16;
/// From this age on, a soup also gets a thorough look each time that its age doubles.
const FIRST_THOROUGH_LOOK: u64 = 16_384;

#[derive(PartialEq)]
pub(super) enum Outcome {
    /// By this age, which may be well after its lifespan.
    Settled {
        age: u64,
    },
    Unsettled,
    Exploded,
}

pub(super) struct SoupRunner<'a> {
    cells: SoupCells,
    limit: u64,
    poll: Poll<'a>,
    /// Room for the list of cells.
    list: Vec<StateCell>,
}

impl<'a> SoupRunner<'a> {
    pub(super) fn new(rule: &Rule, limit: u64, simd: Option<Simd>, poll: Poll<'a>) -> Result<Self, Error> {
        Ok(Self {
            cells: SoupCells::new(rule, simd)?,
            // Under a rule that alternates, objects are looked for in even generations.
            limit: limit.min(HIGHEST_LIMIT) & !u64::from(rule.alternates()),
            poll,
            list: Vec::new(),
        })
    }

    /// Runs a soup until `has_settled` says so of its cells, or up to the limit.
    pub(super) fn run(
        &mut self,
        soup: &Soup,
        mut has_settled: impl FnMut(&[StateCell], Look) -> Result<bool, Error>,
    ) -> Result<Outcome, Error> {
        self.cells.restart(soup)?;
        let mut age = 0;
        let mut last_population = 0;
        let mut steady_counts = 0;
        let mut next_quick_look = 0;
        let mut next_thorough_look = FIRST_THOROUGH_LOOK;
        loop {
            let generations = COUNT_INTERVAL.min(self.limit - age);
            let population = self.cells.advance(generations)?;
            if !(self.poll)() {
                return Err(Error::Cancelled);
            }
            age += generations;
            if population > MOST_CELLS {
                return Ok(Outcome::Exploded);
            }
            steady_counts = if population == last_population { steady_counts + 1 } else { 0 };
            last_population = population;

            let look = if age >= next_thorough_look.min(self.limit) {
                next_thorough_look *= 2;
                Look::Thorough { age }
            } else if (steady_counts >= STEADY_COUNTS || self.cells.only_ships_move()) && age >= next_quick_look {
                next_quick_look = age + 2 * COUNT_INTERVAL + age / AGE_PER_WAIT;
                Look::Quick
            } else {
                continue;
            };
            self.cells.list(&mut self.list)?;
            if has_settled(&self.list, look)? {
                return Ok(Outcome::Settled { age });
            }
            if age == self.limit {
                return Ok(Outcome::Unsettled);
            }
        }
    }
}
