//! Runs worlds for the analysis, and finds when one comes back.

use std::cell::{Cell, RefCell};

use foldhash::HashMap;

use crate::{Count, Error, Pattern, Point, Tuning, Universe, World};

/// Asked now and then whether to go on.
pub(super) type Poll<'a> = &'a dyn Fn() -> bool;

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

pub(super) struct Runner<'a> {
    universe: Universe,
    poll: Poll<'a>,
}

impl<'a> Runner<'a> {
    pub(super) fn new(world: World, tuning: Tuning, poll: Poll<'a>) -> Result<Self, Error> {
        Ok(Self { universe: Universe::with_tuning(world, tuning)?, poll })
    }

    pub(super) fn check(&self) -> Result<(), Error> {
        if (self.poll)() { Ok(()) } else { Err(Error::Cancelled) }
    }

    pub(super) fn advance(&mut self, generations: u64) -> Result<Pattern, Error> {
        if self.universe.advance_while(generations, |_| (self.poll)())? < generations.into() {
            return Err(Error::Cancelled);
        }
        self.universe.pattern()
    }

    pub(super) fn after(&mut self, world: &World, generations: u64) -> Result<Pattern, Error> {
        self.universe.set_world(world.clone())?;
        self.advance(generations)
    }

    /// The first generation up to `limit` in which the cells are those of the start again, and how far they moved.
    ///
    /// Looking at every generation would be slow, so it takes baby steps and giant steps: it keeps a fingerprint of
    /// each of the first n generations, and then looks only at every n-th. `watch` is told each generation looked at.
    pub(super) fn recurrence(
        &mut self,
        world: &World,
        limit: u64,
        watch: impl Fn(u64),
    ) -> Result<Option<(u64, Point)>, Error> {
        let start = world.pattern();
        // No object swells this much between its phases, and a rule that explodes would otherwise take all memory.
        let swollen = (start.population() << 6) + Count::from(10_000u16);
        let stride = limit.isqrt().clamp(1, 4096);
        let mut seen = HashMap::from_iter([(start.fingerprint(), 0)]);
        let mut age = 0;
        self.universe.set_world(world.clone())?;
        while age < limit {
            let step = if age < stride { 1 } else { stride };
            let cells = self.advance(step)?;
            age += step;
            watch(age);
            if cells.population() > swollen {
                break;
            }
            let print = cells.fingerprint();
            if let Some(earlier) = seen.get(&print) {
                // This is the first repeat, so either the start is part of the cycle or it never comes back.
                let period = age - earlier;
                let shift = start.displacement_to(&self.after(world, period)?);
                return Ok(shift.filter(|_| period <= limit).map(|shift| (period, shift)));
            }
            if age < stride {
                seen.insert(print, age);
            }
        }
        Ok(None)
    }
}
