//! Runs worlds for the analysis, in one universe so that what HashLife has learnt is kept.

use crate::model::{Pattern, World};
use crate::system::{Error, Tuning};
use crate::universe::Universe;

/// A world at some age, when it has these cells.
pub(crate) fn later(world: &World, age: u64, cells: &Pattern) -> World {
    world.clone().with_pattern(cells.clone()).with_generation(world.generation() + &age.into())
}

pub(crate) struct Runner {
    universe: Universe,
    tuning: Tuning,
}

impl Runner {
    /// Its runs are parts of an analysis, so they report no progress.
    pub(crate) fn new(world: World, tuning: &Tuning) -> Result<Self, Error> {
        Ok(Self { universe: Universe::with_tuning(world, tuning.quiet())?, tuning: tuning.quiet() })
    }

    /// Another runner under the same control, which chooses its own algorithm and so can run any world.
    pub(crate) fn unforced(&self) -> Result<Self, Error> {
        Self::new(World::default(), &self.tuning.unforced())
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        self.tuning.control.check()
    }

    /// The cells after so many more generations, without any states that only mark them.
    pub(crate) fn advance(&mut self, generations: u64) -> Result<Pattern, Error> {
        self.universe.advance(generations)?;
        let pattern = self.universe.pattern()?;
        Ok(self.universe.rule().acting_cells(&pattern))
    }

    /// The number of the cells that [`Runner::advance`] gives, which is far quicker to get.
    pub(super) fn population_after(&mut self, generations: u64) -> Result<u64, Error> {
        if self.universe.rule().has_marks() {
            return Ok(self.advance(generations)?.population().saturating_u64());
        }
        self.universe.advance(generations)?;
        Ok(self.universe.population()?.saturating_u64())
    }

    pub(crate) fn restart(&mut self, world: World) -> Result<(), Error> {
        self.universe.set_world(world)
    }

    /// Starts again from a world, and advances.
    pub(crate) fn after(&mut self, world: &World, generations: u64) -> Result<Pattern, Error> {
        self.restart(world.clone())?;
        self.advance(generations)
    }
}
