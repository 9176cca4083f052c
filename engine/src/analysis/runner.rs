//! Runs worlds for the analysis, and asks its caller whether to go on.

use std::cell::{Cell, RefCell};

use crate::rule::Family;
use crate::{Error, States, Tuning, Universe, World};

/// Asked now and then whether to go on.
pub(crate) type Poll<'a> = &'a dyn Fn() -> bool;

/// The caller's `keep_going`, with the share of the work that it is to be told.
pub(super) struct Progress<F> {
    keep_going: RefCell<F>,
    share: Cell<f64>,
}

impl<F: FnMut(f64) -> bool> Progress<F> {
    pub(super) fn new(keep_going: F) -> Self {
        Self { keep_going: keep_going.into(), share: Cell::new(0.0) }
    }

    pub(super) fn set(&self, age: u64, limit: u64) {
        self.share.set((age as f64 / limit as f64).min(1.0));
    }

    pub(super) fn poll(&self) -> bool {
        self.keep_going.borrow_mut()(self.share.get())
    }
}

/// A world at some age, when it has these cells.
pub(super) fn later(world: &World, age: u64, cells: &States) -> World {
    world.clone().with_states(cells.clone()).with_generation(world.generation() + &age.into())
}

pub(super) struct Runner<'a> {
    universe: Universe,
    tuning: Tuning,
    poll: Poll<'a>,
}

impl<'a> Runner<'a> {
    pub(super) fn new(world: World, tuning: Tuning, poll: Poll<'a>) -> Result<Self, Error> {
        Ok(Self { universe: Universe::with_tuning(world, tuning.clone())?, tuning, poll })
    }

    /// Another runner for the same caller, which chooses its own algorithm and so can run any world.
    pub(super) fn unforced(&self) -> Result<Self, Error> {
        Self::new(World::default(), self.tuning.unforced(), self.poll)
    }

    pub(super) fn check(&self) -> Result<(), Error> {
        if (self.poll)() { Ok(()) } else { Err(Error::Cancelled) }
    }

    fn run(&mut self, generations: u64) -> Result<(), Error> {
        let done = self.universe.advance_while(generations, |_| (self.poll)())?;
        if done < generations.into() { Err(Error::Cancelled) } else { Ok(()) }
    }

    /// The cells after so many more generations, without any states that only mark them.
    pub(super) fn advance(&mut self, generations: u64) -> Result<States, Error> {
        Ok(self.world_after(generations)?.essential_states())
    }

    /// The world after so many more generations, marks and all.
    pub(super) fn world_after(&mut self, generations: u64) -> Result<World, Error> {
        self.run(generations)?;
        self.universe.world()
    }

    /// The number of the cells that [`Runner::advance`] gives, which is far quicker to get.
    pub(super) fn population_after(&mut self, generations: u64) -> Result<u64, Error> {
        if let Family::Marked(_) = self.universe.rule().family() {
            return Ok(self.advance(generations)?.pattern().population().saturating_u64());
        }
        self.run(generations)?;
        Ok(self.universe.population()?.saturating_u64())
    }

    pub(super) fn after(&mut self, world: &World, generations: u64) -> Result<States, Error> {
        self.universe.set_world(world.clone())?;
        self.advance(generations)
    }
}
