//! Computes generations, one job for each step, in a universe that is kept from one to the next.

use std::sync::Arc;
use std::time::Duration;

use lifeboard_engine::{Control, Count, Error, Pattern, Tuning, Universe};
use parking_lot::Mutex;

use crate::editor::jobs::{Job, Wake};
use crate::editor::tab::{Coloring, Snapshot, Traces};

/// An editor stays open for long, and should not grow to take half the machine as a batch job may. Where less
/// is free, the engine takes less.
const MEMORY: u64 = 2 << 30;

/// Traces take in each of the last so many generations of a step, and none before those.
const MAX_TRACED: u8 = 32;

pub(super) struct Simulator {
    /// A step that has been cancelled may still hold this for a moment.
    worker: Arc<Mutex<Worker>>,
    step: Job<Result<Arc<Snapshot>, Error>>,
    wake: Wake,
}

/// The universe, and the snapshot that it stands at.
#[derive(Default)]
struct Worker {
    universe: Option<Universe>,
    at: Option<Arc<Snapshot>>,
}

impl Worker {
    fn step(
        &mut self,
        from: &Arc<Snapshot>,
        generations: &Count,
        coloring: Coloring,
        control: &Control,
    ) -> Result<Arc<Snapshot>, Error> {
        let world = from.world.clone();
        let in_place = self.at.take().is_some_and(|at| Arc::ptr_eq(&at, from));
        let universe = match &mut self.universe {
            Some(universe) if in_place => universe,
            Some(universe) => universe.set_world(world).map(|()| universe)?,
            None => {
                let tuning = Tuning { memory: Some(MEMORY), ..Tuning::default() };
                self.universe.insert(Universe::with_tuning(world, tuning)?)
            }
        };
        universe.set_control(control.clone());
        let traces = from.traces.clone().filter(|traces| traces.coloring() == coloring);
        let mut traces = match coloring {
            Coloring::Plain => None,
            coloring => Some(traces.unwrap_or_else(|| Traces::new(coloring, &from.world))),
        };
        let traced = Count::from(if traces.is_some() { MAX_TRACED } else { 0 });
        let mut step = generations.checked_sub(&traced).unwrap_or_default().max(1u8.into());
        let end = from.generation() + generations;
        while *universe.generation() < end {
            universe.advance(std::mem::replace(&mut step, 1u8.into()))?;
            if let Some(traces) = &mut traces {
                traces.add(&universe.world()?);
                universe.set_control(control.quiet());
            }
        }
        let snapshot = Snapshot::sharing(universe.world()?, &Pattern::default(), traces.map(Traces::drawn));
        Ok(self.at.insert(snapshot).clone())
    }
}

impl Simulator {
    pub(super) fn new(wake: Wake) -> Self {
        Self { worker: Arc::default(), step: Job::default(), wake }
    }

    fn start(&mut self, work: impl FnOnce(&mut Worker, &Control) -> Result<Arc<Snapshot>, Error> + Send + 'static) {
        let (shared, wake) = (self.worker.clone(), self.wake.clone());
        self.step.start_unlisted(
            move || wake(),
            move |control| {
                let mut shared = shared.lock();
                control.check()?;
                // If the step panics, the next one gets a new universe.
                let mut worker = std::mem::take(&mut *shared);
                let result = work(&mut worker, control);
                *shared = worker;
                result
            },
        );
    }

    /// Asks for a later generation of a snapshot, in place of whatever was asked before.
    pub(super) fn request(&mut self, from: Arc<Snapshot>, generations: Count, coloring: Coloring) {
        self.start(move |worker, control| worker.step(&from, &generations, coloring, control));
    }

    pub(super) fn cancel(&mut self) {
        self.step.cancel();
    }

    pub(super) fn is_busy(&self) -> bool {
        self.step.is_running()
    }

    pub(super) fn progress(&self) -> f32 {
        self.step.progress()
    }

    /// The generation of the last request or why there is none, if that is known within `timeout`.
    pub(super) fn result(&mut self, timeout: Duration) -> Option<Result<Arc<Snapshot>, String>> {
        let result = self.step.wait(timeout)?.map_err(|panic| panic.to_string());
        Some(result.and_then(|step| step.map_err(|error| error.to_string())))
    }
}

#[cfg(test)]
mod tests {
    use lifeboard_engine::World;

    use super::*;

    #[test]
    fn a_panic_is_an_error_and_the_next_step_is_served() {
        let mut simulator = Simulator::new(Arc::new(|| ()));
        simulator.start(|_, _| panic!("a fault"));
        assert!(simulator.result(Duration::MAX).unwrap().is_err_and(|error| error.contains("a fault in Lifeboard")));
        simulator.request(Snapshot::new(World::new("OOO".parse().unwrap())), 1u8.into(), Coloring::Plain);
        let next = simulator.result(Duration::MAX).unwrap().unwrap();
        assert_eq!(*next.world.pattern(), Pattern::from_cells([(1, -1), (1, 0), (1, 1)]));
    }
}
