//! Runs one soup after another on the same tiles, and stops each whenever it may have settled.

use std::num::NonZeroUsize;

use crate::algorithm::Setup;
use crate::algorithm::tiles::{HALO, Tiles};
use crate::analysis::{AshCounter, HIGHEST_LIMIT, Look, Poll};
use crate::area::Cell;
use crate::kernel::Kernel;
use crate::rule::Parity;
use crate::threads::Threads;
use crate::topology::Axes;
use crate::{Error, Pattern, Rule, Simd};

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
    Settled,
    Unsettled,
    Exploded,
}

pub(super) struct SoupRunner<'a> {
    tiles: Tiles,
    one_thread: Threads,
    limit: u64,
    poll: Poll<'a>,
    /// Room for the list of cells.
    cells: Vec<Cell>,
}

impl<'a> SoupRunner<'a> {
    pub(super) fn new(rule: &Rule, limit: u64, simd: Option<Simd>, poll: Poll<'a>) -> Result<Self, Error> {
        let setup = Setup { axes: Axes::PLANE, kernel: &Kernel::new(rule, simd)?, memory: None };
        Ok(Self {
            tiles: Tiles::new(&Pattern::default(), &setup)?,
            one_thread: Threads::new(Some(NonZeroUsize::MIN)),
            // Under a rule that alternates, objects are looked for in even generations.
            limit: limit.min(HIGHEST_LIMIT) & !u64::from(rule.alternates()),
            poll,
            cells: Vec::new(),
        })
    }

    fn advance(&mut self, mut generations: u64) -> Result<(), Error> {
        while generations > 0 {
            let step = generations.min(HALO as u64);
            self.tiles.step(Parity::Even, step as usize, &self.one_thread)?;
            generations -= step;
        }
        if (self.poll)() { Ok(()) } else { Err(Error::Cancelled) }
    }

    fn sorted_cells(&mut self) -> &[Cell] {
        self.cells.clear();
        self.tiles.for_each_cell(|x, y| self.cells.push(Cell { x, y }));
        self.cells.sort_unstable();
        &self.cells
    }

    /// Runs a soup until `has_settled` says so of its cells, or up to the limit.
    pub(super) fn run(
        &mut self,
        rows: &[u64; 16],
        mut has_settled: impl FnMut(&[Cell], Look) -> Result<bool, Error>,
    ) -> Result<Outcome, Error> {
        self.tiles.restart(rows)?;
        let mut age = 0;
        let mut last_population = 0;
        let mut steady_counts = 0;
        let mut next_quick_look = 0;
        let mut next_thorough_look = FIRST_THOROUGH_LOOK;
        loop {
            let generations = COUNT_INTERVAL.min(self.limit - age);
            self.advance(generations)?;
            age += generations;
            let population = self.tiles.count_cells();
            if population > MOST_CELLS {
                return Ok(Outcome::Exploded);
            }
            steady_counts = if population == last_population { steady_counts + 1 } else { 0 };
            last_population = population;

            let look = if age >= next_thorough_look.min(self.limit) {
                next_thorough_look *= 2;
                Look::Thorough { age }
            } else if (steady_counts >= STEADY_COUNTS || self.tiles.only_ships_move()) && age >= next_quick_look {
                next_quick_look = age + 2 * COUNT_INTERVAL + age / AGE_PER_WAIT;
                Look::Quick
            } else {
                continue;
            };
            if has_settled(self.sorted_cells(), look)? {
                return Ok(Outcome::Settled);
            }
            if age == self.limit {
                return Ok(Outcome::Unsettled);
            }
        }
    }
}
