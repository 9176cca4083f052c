//! A running world. `backend` holds its cells, and a selector for boards or for the plane chooses the algorithm.

mod backend;
mod board;
mod cycle;
mod plane;
mod time_budget;
mod tuning;

use std::fmt;

use backend::Backend;
use board::BoardSelector;
use plane::{PlaneSelector, system_clock};
pub use tuning::Tuning;

use crate::{Algorithm, Combine, Count, Error, Pattern, Point, Rect, Rule, Topology, Viewport, World};

/// HashLife needs a level of its tree for each binary digit of a count. Beyond this many, it pays to look for a period.
const VAST_RUN_BITS: u64 = 1024;
/// A multiple of every period up to 16, and of 30 and 46.
const COMMON_PERIODS: u32 = 720_720 * 23;

/// A running world. It picks its algorithm, and changes it during a run when another would do better.
///
/// Whatever stops a run, a cancellation or an error, leaves the universe at a whole generation from which it can go on.
///
/// ```
/// use lifeboard_engine::{Count, Pattern, Point, Universe, World};
///
/// let glider = Pattern::from_cells([(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)]);
/// let mut universe = Universe::new(World::new(glider.clone()))?;
/// universe.advance(Count::power_of_two(100))?;
/// let far = Count::power_of_two(98);
/// assert_eq!(universe.pattern()?, glider.shift(&Point::new(far.clone(), far)));
/// # Ok::<(), lifeboard_engine::Error>(())
/// ```
pub struct Universe {
    backend: Backend,
    generation: Count,
    board: BoardSelector,
    plane: PlaneSelector,
}

impl Universe {
    /// Prepares to run `world`. Memory for the algorithm is taken only when it first advances.
    pub fn new(world: World) -> Result<Self, Error> {
        Self::with_tuning(world, Tuning::default())
    }

    /// As [`Universe::new`]. Fails if the tuning forces what cannot serve this world or this processor.
    pub fn with_tuning(world: World, tuning: Tuning) -> Result<Self, Error> {
        Ok(Self {
            backend: Backend::new(&world, tuning)?,
            generation: world.generation().clone(),
            board: BoardSelector::default(),
            plane: PlaneSelector::new(system_clock),
        })
    }

    /// Goes on from another world. If the rule is the same, what HashLife has learnt is kept.
    pub fn set_world(&mut self, world: World) -> Result<(), Error> {
        let last = self.algorithm();
        self.backend.set_world(&world)?;
        self.generation = world.generation().clone();
        self.board = BoardSelector::default();
        self.plane.restart(last);
        Ok(())
    }

    /// Combines the cells with `pattern`, and keeps what HashLife has learnt. Cells beyond a board's edges are dropped.
    /// States go as in [`World::with_pattern`].
    pub fn edit(&mut self, how: Combine, pattern: &Pattern) -> Result<(), Error> {
        let world = self.world()?;
        let edited = world.pattern().combine(how, pattern);
        self.set_world(world.with_pattern(edited))
    }

    /// Advances by exactly this many generations, which may be a [`Count`] or any integer that is not negative.
    pub fn advance(&mut self, generations: impl TryInto<Count>) -> Result<(), Error> {
        self.advance_while(generations, |_| true).map(drop)
    }

    /// Advances by this many generations, or until `keep_going` declines, and returns how many it was.
    ///
    /// `keep_going` is told the generation reached. It is asked every few milliseconds, or once in each pass over a huge
    /// board, so it serves both to show progress and to cancel.
    pub fn advance_while(
        &mut self,
        generations: impl TryInto<Count>,
        mut keep_going: impl FnMut(&Count) -> bool,
    ) -> Result<Count, Error> {
        let generations = generations.try_into().map_err(|_| Error::NegativeCount)?;
        // Once it has declined, it is not asked again.
        let mut going = true;
        let mut keep_going = |generation: &Count| {
            going = going && keep_going(generation);
            going
        };
        let start = self.generation.clone();
        let end = &start + &generations;
        if generations.bits() > VAST_RUN_BITS && self.backend.topology() == Topology::Plane {
            self.skip_common_periods(&generations, &mut keep_going)?;
        }
        self.advance_to(&end, &mut keep_going)?;
        Ok(Count(&self.generation.0 - start.0))
    }

    fn advance_to(&mut self, end: &Count, keep_going: &mut dyn FnMut(&Count) -> bool) -> Result<(), Error> {
        while self.generation < *end && keep_going(&self.generation) {
            let remaining = Count(&end.0 - &self.generation.0);
            let keep_going = &mut || keep_going(&self.generation);
            let step = match self.backend.topology() {
                Topology::Plane => self.plane.advance(&mut self.backend, &remaining, keep_going)?,
                _ => self.board.advance(&mut self.backend, &remaining, keep_going)?,
            };
            self.generation += &step;
        }
        Ok(())
    }

    /// Skips as many of `generations` as it can, if the pattern has a common period.
    fn skip_common_periods(
        &mut self,
        generations: &Count,
        keep_going: &mut dyn FnMut(&Count) -> bool,
    ) -> Result<(), Error> {
        let world = self.world()?;
        let mut trial = Self::with_tuning(world.clone(), self.backend.tuning().clone())?;
        let end = world.generation() + &COMMON_PERIODS.into();
        // What stops the trial will stop the run too, which then says how far it came.
        if trial.advance_to(&end, &mut |_| keep_going(world.generation())).is_err() || trial.generation < end {
            return Ok(());
        }
        let Some(shift) = world.states().displacement_to(&trial.backend.states()?) else { return Ok(()) };
        let times = Count(&generations.0 / COMMON_PERIODS);
        let [x, y] = [shift.x, shift.y].map(|cells| cells * times.clone().into());
        let moved = world.states().shift(&Point { x, y });
        self.set_world(world.with_states(moved).with_generation(&self.generation + &(times * COMMON_PERIODS.into())))
    }

    pub(crate) fn rule(&self) -> &Rule {
        self.backend.rule()
    }

    /// The generation reached.
    pub fn generation(&self) -> &Count {
        &self.generation
    }

    /// The algorithm that took the last step, unless the cells have been replaced since.
    pub fn algorithm(&self) -> Option<Algorithm> {
        self.backend.algorithm()
    }

    /// The live cells. They are copied out of the algorithm once after each advance, which can fail for lack of memory.
    ///
    /// Here and below, any cell that is not 0 counts as live. [`Universe::world`] has their states.
    pub fn pattern(&mut self) -> Result<Pattern, Error> {
        Ok(self.backend.states()?.pattern().clone())
    }

    /// The world as it is now.
    pub fn world(&mut self) -> Result<World, Error> {
        Ok(self.backend.world()?.with_generation(self.generation.clone()))
    }

    /// The number of live cells. They are counted where they are, and not copied.
    pub fn population(&mut self) -> Result<Count, Error> {
        Ok(self.backend.population())
    }

    /// The smallest rectangle that holds every live cell, if there is one.
    pub fn bounds(&mut self) -> Result<Option<Rect>, Error> {
        Ok(self.backend.bounds())
    }

    /// Draws the cells, as [`Pattern::draw`] does, without a copy of the board.
    pub fn draw(&mut self, viewport: &Viewport) -> Result<Vec<u8>, Error> {
        self.backend.draw(viewport)
    }
}

impl fmt::Debug for Universe {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut summary = formatter.debug_struct("Universe");
        summary.field("generation", &self.generation).field("algorithm", &self.algorithm()).finish_non_exhaustive()
    }
}
