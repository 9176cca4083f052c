//! Later generations of a world, for work other than playback.

use std::num::NonZeroUsize;

use lifeboard_engine::{Error, States, Tuning, Universe, World};

use super::jobs::Control;

const JOB_MEMORY: u64 = 256 << 20;

/// One thread, so that the window keeps a core to itself.
pub(super) fn job_tuning() -> Tuning {
    Tuning::default().with_threads(NonZeroUsize::MIN).with_memory(JOB_MEMORY)
}

pub(super) fn job_universe(world: &World) -> Result<Universe, Error> {
    Universe::with_tuning(world.clone(), job_tuning())
}

/// Advances a universe and returns its world, unless the job is cancelled.
pub(super) fn advance(universe: &mut Universe, generations: u64, control: &Control) -> Result<World, Error> {
    universe.advance_while(generations, |_| !control.is_cancelled())?;
    if control.is_cancelled() { Err(Error::Cancelled) } else { universe.world() }
}

/// A world some generations later, unless the job is cancelled.
pub(super) fn after(world: &World, generations: u64, control: &Control) -> Result<World, Error> {
    advance(&mut job_universe(world)?, generations, control)
}

/// The cells a few generations later, for an edit. It may use all threads and memory, and cannot be cancelled.
pub(super) fn cells_after(world: World, generations: u64) -> Result<States, Error> {
    let mut universe = Universe::new(world)?;
    universe.advance(generations)?;
    Ok(universe.world()?.states().clone())
}
