//! How worlds are run for work other than playback.

use std::num::NonZeroUsize;

use lifeboard_engine::{Analysis, Control, Error, Tuning, Universe, World};

const JOB_MEMORY: u64 = 256 << 20;

/// One thread, so that the window keeps a core to itself.
pub(super) fn job_tuning(control: &Control) -> Tuning {
    Tuning { threads: Some(NonZeroUsize::MIN), memory: Some(JOB_MEMORY), control: control.quiet(), ..Tuning::default() }
}

/// An analysis that the user waits for, which may use all threads and shows its progress.
pub(super) fn analysis(control: &Control) -> Analysis {
    Analysis { tuning: Tuning { control: control.clone(), ..Tuning::default() }, ..Analysis::default() }
}

pub(super) fn job_universe(world: &World, control: &Control) -> Result<Universe, Error> {
    Universe::with_tuning(world.clone(), job_tuning(control))
}
