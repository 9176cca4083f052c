//! A running world. `backend` holds its cells, and a selector for boards or for the plane chooses the algorithm.

mod backend;
mod batch;
mod board;
mod cycle;
mod one_call;
mod plane;

use std::fmt;

use backend::Backend;
pub use batch::Batch;
use board::BoardSelector;
pub use one_call::next_gen;
use plane::PlaneSelector;

use crate::model::{Count, Pattern, Rect, Rule, Topology, Viewport, World};
use crate::system::{Algorithm, Control, Error, Tuning};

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

    /// A universe that computes as `tuning` says. Fails if the tuning forces what cannot serve this world or this processor.
    pub fn with_tuning(world: World, tuning: Tuning) -> Result<Self, Error> {
        Ok(Self {
            backend: Backend::new(&world, tuning)?,
            generation: world.generation().clone(),
            board: BoardSelector::default(),
            plane: PlaneSelector::default(),
        })
    }

    /// Goes on from another world. If the rule is the same, what HashLife has learnt is kept.
    pub fn set_world(&mut self, world: World) -> Result<(), Error> {
        self.backend.set_world(&world)?;
        self.generation = world.generation().clone();
        self.board = BoardSelector::default();
        self.plane.restart();
        Ok(())
    }

    /// Replaces the [control](Tuning::control), as after a cancellation.
    pub fn set_control(&mut self, control: Control) {
        self.backend.set_control(control);
    }

    /// Advances by exactly this many generations, which may be a [`Count`] or any integer that is not negative.
    ///
    /// The [control](Tuning::control) is told the share of them that is done, and is checked every few milliseconds,
    /// or once in each pass over a huge board.
    pub fn advance(&mut self, generations: impl TryInto<Count>) -> Result<(), Error> {
        let generations = generations.try_into().map_err(|_| Error::NegativeCount)?;
        let end = &self.generation + &generations;
        if generations.bits() > VAST_RUN_BITS && self.backend.topology() == Topology::Plane {
            self.skip_common_periods(&generations)?;
        }
        while self.generation < end {
            let (remaining, control) = (Count(&end.0 - &self.generation.0), &self.backend.tuning().control);
            control.report(|| 1.0 - remaining.to_f64() / generations.to_f64());
            control.check()?;
            let step = match self.backend.topology() {
                Topology::Plane => self.plane.advance(&mut self.backend, &remaining)?,
                _ => self.board.advance(&mut self.backend, &remaining)?,
            };
            self.generation += &step;
        }
        self.backend.tuning().control.report(|| 1.0);
        Ok(())
    }

    /// Skips as many of `generations` as it can, if the pattern has a common period.
    fn skip_common_periods(&mut self, generations: &Count) -> Result<(), Error> {
        let world = self.world()?;
        // Whatever stops the trial will stop the run too.
        let Ok(later) = world.advance_with(COMMON_PERIODS, &self.backend.tuning().quiet()) else { return Ok(()) };
        let Some(shift) = world.pattern().displacement_to(later.pattern()) else { return Ok(()) };
        self.generation += &self.backend.skip_cycles(COMMON_PERIODS.into(), &shift, generations)?;
        self.plane.restart();
        Ok(())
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

    /// The cells. They are copied out of the algorithm once after each advance, which can fail for lack of memory.
    pub fn pattern(&mut self) -> Result<Pattern, Error> {
        self.backend.pattern()
    }

    /// The world as it is now.
    pub fn world(&mut self) -> Result<World, Error> {
        Ok(self.backend.world()?.with_generation(self.generation.clone()))
    }

    /// The number of cells that are not 0. They are counted where they are, and not copied.
    pub fn population(&self) -> Result<Count, Error> {
        Ok(self.backend.population())
    }

    /// The smallest rectangle that holds every cell that is not 0, if there is one.
    pub fn bounds(&self) -> Option<Rect> {
        self.backend.bounds()
    }

    /// Draws the cells, as [`Pattern::draw`] does, without a copy of the board.
    pub fn draw(&self, viewport: &Viewport) -> Result<Vec<u8>, Error> {
        self.backend.draw(viewport)
    }
}

impl fmt::Debug for Universe {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut summary = formatter.debug_struct("Universe");
        summary.field("generation", &self.generation).field("algorithm", &self.algorithm()).finish_non_exhaustive()
    }
}
