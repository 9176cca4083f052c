//! A running world: its cells in the form of whichever algorithm is at work, and the moves between algorithms.

mod board;
mod cycle;
mod plane;
mod referee;
mod tuning;

use std::fmt;

use board::BoardRun;
use plane::PlaneRun;
pub use tuning::{Algorithm, Tuning};

use crate::dense::Dense;
use crate::hashlife::HashLife;
use crate::kernel::Kernel;
use crate::threads::Threads;
use crate::tiles::{self, Tiles};
use crate::{Combine, Count, Error, Pattern, Rect, Topology, Viewport, World};

/// A spell on tiles ends after about this many visits, which take a millisecond or so.
const VISITS_PER_SPELL: usize = 4096;

/// HashLife needs a level of its tree for each binary digit of a count. Beyond this many, it pays to look for a period.
const VAST_RUN_BITS: u64 = 1024;
/// A multiple of every period up to 16, and of 30 and 46.
const COMMON_PERIODS: u32 = 720_720 * 23;

/// Who holds the cells.
enum State {
    /// Nobody has started on them: they are in the snapshot.
    Resting,
    Dense(Box<Dense>),
    Tiles(Box<Tiles>),
    /// [`Universe::hashlife`] does.
    Hashed,
}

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
    /// The rule and the topology, without cells.
    setting: World,
    generation: Count,
    tuning: Tuning,
    kernel: Kernel,
    threads: Threads,
    state: State,
    /// The cells as a pattern, if they have been asked for since the last step.
    snapshot: Option<Pattern>,
    /// It outlives edits and spells on tiles, for the sake of what it has learnt.
    hashlife: Option<Box<HashLife>>,
    board: BoardRun,
    plane: PlaneRun,
}

/// Checks that a forced algorithm can serve a topology.
fn check_fit(algorithm: Option<Algorithm>, topology: Topology) -> Result<(), Error> {
    let reason = match (algorithm, topology.size()) {
        (Some(Algorithm::Dense), None) => "it needs a board, and this is the unbounded plane",
        (Some(Algorithm::HashLife), Some(_)) => "it needs the unbounded plane, and this is a board",
        (Some(Algorithm::Tiles), Some(size)) if size.width().min(size.height()) < tiles::HALO as u64 => {
            "it needs a board of at least 4x4"
        }
        _ => return Ok(()),
    };
    algorithm.map_or(Ok(()), |algorithm| Err(Error::Unsuitable { algorithm, reason }))
}

impl Universe {
    /// Prepares to run `world`. Memory for the algorithm is taken only when it first advances.
    pub fn new(world: World) -> Result<Self, Error> {
        Self::with_tuning(world, Tuning::default())
    }

    /// As [`Universe::new`]. Fails if the tuning forces what cannot serve this world or this processor.
    pub fn with_tuning(world: World, tuning: Tuning) -> Result<Self, Error> {
        check_fit(tuning.algorithm, world.topology())?;
        Ok(Self {
            generation: world.generation().clone(),
            kernel: Kernel::new(world.rule(), tuning.simd)?,
            threads: Threads::new(tuning.threads),
            tuning,
            state: State::Resting,
            snapshot: Some(world.pattern().clone()),
            setting: world.with_pattern(Pattern::default()),
            hashlife: None,
            board: BoardRun::default(),
            plane: PlaneRun::default(),
        })
    }

    /// Goes on from another world. If the rule is the same, what HashLife has learnt is kept.
    pub fn set_world(&mut self, world: World) -> Result<(), Error> {
        check_fit(self.tuning.algorithm, world.topology())?;
        if world.rule() != self.setting.rule() {
            self.kernel = Kernel::new(world.rule(), self.tuning.simd)?;
            self.hashlife = None;
        }
        self.plane.restart(self.hashed().is_some());
        (self.state, self.snapshot, self.board) = (State::Resting, Some(world.pattern().clone()), BoardRun::default());
        self.generation = world.generation().clone();
        self.setting = world.with_pattern(Pattern::default());
        Ok(())
    }

    /// Combines the cells with `pattern`, and keeps what HashLife has learnt. Cells beyond a board's edges are dropped.
    pub fn edit(&mut self, how: Combine, pattern: &Pattern) -> Result<(), Error> {
        let world = self.world()?;
        let edited = world.pattern().combine(how, pattern);
        self.set_world(world.with_pattern(edited))
    }

    /// Advances by exactly this many generations.
    pub fn advance(&mut self, generations: impl Into<Count>) -> Result<(), Error> {
        self.advance_while(generations, |_| true).map(drop)
    }

    /// Advances by this many generations, or until `keep_going` declines, and returns how many it was.
    ///
    /// `keep_going` is told the generation reached. It is asked every few milliseconds, or once in each pass over a huge
    /// board, so it serves both to show progress and to cancel.
    pub fn advance_while(
        &mut self,
        generations: impl Into<Count>,
        mut keep_going: impl FnMut(&Count) -> bool,
    ) -> Result<Count, Error> {
        let (mut remaining, mut done) = (generations.into(), Count::default());
        if remaining.bits() > VAST_RUN_BITS && self.setting.topology().size().is_none() {
            done = self.skip_common_periods(&remaining, &mut keep_going)?;
            remaining.0 -= &done.0;
        }
        while !remaining.is_zero() && keep_going(&self.generation) {
            let step = match self.setting.topology().size() {
                Some(size) => Some(self.advance_board(size, &remaining)?),
                None => self.advance_plane(&remaining, &mut keep_going)?,
            };
            let Some(step) = step else { break };
            remaining.0 -= &step.0;
            done += &step;
            self.generation += &step;
        }
        Ok(done)
    }

    /// Skips as many of `generations` as it can if the pattern has a common period, and returns how many.
    fn skip_common_periods(
        &mut self,
        generations: &Count,
        keep_going: &mut dyn FnMut(&Count) -> bool,
    ) -> Result<Count, Error> {
        let world = self.world()?;
        let mut trial = Self::with_tuning(world.clone(), self.tuning.clone())?;
        let mut ask = |_: &Count| keep_going(world.generation());
        let ran = trial.advance_while(COMMON_PERIODS, &mut ask as &mut dyn FnMut(&Count) -> bool);
        // What stops the trial will stop the run too, which then says how far it came.
        let later = ran.ok().filter(|ran| *ran == COMMON_PERIODS.into()).and_then(|_| trial.pattern().ok());
        let Some(shift) = later.and_then(|later| world.pattern().displacement_to(&later)) else {
            return Ok(Count::default());
        };
        let times = Count(&generations.0 / COMMON_PERIODS);
        let [x, y] = [shift.x, shift.y].map(|cells| cells * times.clone().into());
        let skipped = times * COMMON_PERIODS.into();
        let moved = world.pattern().shift(&crate::Point { x, y });
        self.set_world(world.with_pattern(moved).with_generation(&self.generation + &skipped))?;
        Ok(skipped)
    }

    /// A spell on tiles of at most `limit` generations. Returns its length.
    fn run_tiles(tiles: &mut Tiles, limit: u64, kernel: &Kernel, threads: &Threads) -> Result<u64, Error> {
        let (mut done, mut visits) = (0, 0);
        while done < limit && visits < VISITS_PER_SPELL {
            let generations = (limit - done).min(tiles::HALO as u64);
            match tiles.step(generations as usize, threads) {
                Ok(()) => done += generations,
                // The generations so far must be counted; the next spell meets the error again.
                Err(_) if done > 0 => break,
                Err(error) => return Err(error),
            }
            visits += 1 + tiles.activity() * kernel.cost() as usize;
        }
        Ok(done)
    }

    /// Takes the cells from the algorithm and frees it.
    fn rest(&mut self) -> Result<Pattern, Error> {
        let pattern = self.pattern()?;
        self.state = State::Resting;
        Ok(pattern)
    }

    /// The generation reached.
    pub fn generation(&self) -> &Count {
        &self.generation
    }

    /// The algorithm that took the last step, unless the cells have been replaced since.
    pub fn algorithm(&self) -> Option<Algorithm> {
        match self.state {
            State::Resting => None,
            State::Dense(_) => Some(Algorithm::Dense),
            State::Tiles(_) => Some(Algorithm::Tiles),
            State::Hashed => Some(Algorithm::HashLife),
        }
    }

    /// The live cells. They are copied out of the algorithm once after each advance, which can fail for lack of memory.
    pub fn pattern(&mut self) -> Result<Pattern, Error> {
        let pattern = match (self.snapshot.take(), &mut self.state, &self.hashlife) {
            (Some(pattern), ..) => pattern,
            (_, State::Dense(dense), _) => dense.pattern()?,
            (_, State::Tiles(tiles), _) => tiles.pattern()?,
            (_, _, hashlife) => hashlife.as_ref().map_or(Ok(Pattern::default()), |hashlife| hashlife.pattern())?,
        };
        Ok(self.snapshot.insert(pattern).clone())
    }

    /// The world as it is now.
    pub fn world(&mut self) -> Result<World, Error> {
        Ok(self.setting.clone().with_pattern(self.pattern()?).with_generation(self.generation.clone()))
    }

    fn hashed(&self) -> Option<&HashLife> {
        self.hashlife.as_deref().filter(|_| matches!(self.state, State::Hashed))
    }

    /// The number of live cells.
    pub fn population(&mut self) -> Result<Count, Error> {
        match (&self.state, self.hashed()) {
            (State::Tiles(tiles), _) => Ok(tiles.population().into()),
            (_, Some(hashlife)) => Ok(hashlife.population()),
            _ => Ok(self.pattern()?.population()),
        }
    }

    /// The smallest rectangle that holds every live cell, if there is one.
    pub fn bounds(&mut self) -> Result<Option<Rect>, Error> {
        match (&self.state, self.hashed()) {
            (State::Tiles(tiles), _) => Ok(tiles.bounds()),
            (_, Some(hashlife)) => Ok(hashlife.bounds()),
            _ => Ok(self.pattern()?.bounds()),
        }
    }

    /// Draws the cells, as [`Pattern::draw`] does.
    pub fn draw(&mut self, viewport: &Viewport) -> Result<Vec<u8>, Error> {
        Ok(self.pattern()?.draw(viewport))
    }
}

impl fmt::Debug for Universe {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut summary = formatter.debug_struct("Universe");
        summary.field("generation", &self.generation).field("algorithm", &self.algorithm()).finish_non_exhaustive()
    }
}
