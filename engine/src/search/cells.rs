//! The cells of the soup that is being run.

use std::num::NonZeroUsize;

use super::soup::Soup;
use crate::algorithm::Setup;
use crate::algorithm::tiles::{HALO, Tiles};
use crate::analysis::cells_of;
use crate::area::Cell;
use crate::kernel::Kernel;
use crate::rule::Parity;
use crate::state_cell::StateCell;
use crate::threads::Threads;
use crate::topology::Axes;
use crate::{Algorithm, Error, Pattern, Rule, Simd, Tuning, Universe, World};

pub(super) enum SoupCells {
    /// With two states, one soup after another runs on the same tiles.
    Bits {
        tiles: Box<Tiles>,
        kernel: Box<Kernel>,
        one_thread: Threads,
    },
    States {
        universe: Box<Universe>,
        rule: Rule,
    },
}

fn tiles_of(pattern: &Pattern, kernel: &Kernel) -> Result<Tiles, Error> {
    Tiles::new(pattern, &Setup { axes: Axes::PLANE, kernel, memory: None })
}

impl SoupCells {
    pub(super) fn new(rule: &Rule, simd: Option<Simd>) -> Result<Self, Error> {
        let threads = Some(NonZeroUsize::MIN);
        if rule.is_binary() {
            let kernel = Box::new(Kernel::new(rule, simd)?);
            return Ok(Self::Bits {
                tiles: tiles_of(&Pattern::default(), &kernel)?.into(),
                kernel,
                one_thread: Threads::new(threads),
            });
        }
        let tuning = Tuning { algorithm: Some(Algorithm::Tiles), simd, threads, memory: None };
        let universe = Universe::with_tuning(World::default().with_rule(rule.clone()), tuning)?;
        Ok(Self::States { universe: universe.into(), rule: rule.clone() })
    }

    pub(super) fn restart(&mut self, soup: &Soup) -> Result<(), Error> {
        match (self, soup) {
            (Self::Bits { tiles, .. }, Soup::Rows(rows)) => tiles.restart(rows),
            (Self::Bits { tiles, kernel, .. }, Soup::Cells(cells)) => {
                tiles_of(cells.pattern(), kernel).map(|new| **tiles = new)
            }
            (Self::States { universe, rule }, _) => {
                universe.set_world(World::default().with_rule(rule.clone()).with_states(soup.states()))
            }
        }
    }

    /// Advances from an even generation, and returns the population.
    pub(super) fn advance(&mut self, generations: u64) -> Result<u64, Error> {
        match self {
            Self::Bits { tiles, one_thread, .. } => {
                for done in (0..generations).step_by(HALO) {
                    tiles.step(Parity::Even, HALO.min((generations - done) as usize), one_thread)?;
                }
                Ok(tiles.count_cells())
            }
            Self::States { universe, .. } => {
                universe.advance(generations)?;
                Ok(universe.population()?.saturating_u64())
            }
        }
    }

    /// Whether it is known that nothing changes but the places of lone spaceships.
    pub(super) fn only_ships_move(&self) -> bool {
        matches!(self, Self::Bits { tiles, .. } if tiles.only_ships_move())
    }

    /// Replaces a list by the cells, in order.
    pub(super) fn list(&mut self, list: &mut Vec<StateCell>) -> Result<(), Error> {
        match self {
            Self::Bits { tiles, .. } => {
                list.clear();
                tiles.for_each_cell(|x, y| list.push(StateCell::new(Cell { x, y }, 1)));
                list.sort_unstable();
            }
            Self::States { universe, .. } => *list = cells_of(universe.world()?.states())?,
        }
        Ok(())
    }
}
