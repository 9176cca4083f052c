//! The thread that computes generations.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;

use lifeboard_engine::{Count, Error, States, Tuning, Universe};

use crate::editor::jobs::Wake;
use crate::editor::tab::{Coloring, Snapshot, Traces};

/// Progress is shared between threads as a whole number, up to this.
const PROGRESS_STEPS: f64 = 1e6;

/// An editor stays open for long, and should not grow to take half the machine as a batch job may. Where less
/// is free, the engine takes less.
const MEMORY: u64 = 2 << 30;

/// Traces take in each of the last so many generations of a step, and none before those.
const MOST_TRACED: u8 = 32;

struct Request {
    number: u64,
    from: Arc<Snapshot>,
    generations: Count,
    coloring: Coloring,
}

/// The generation, or why there is none.
pub(super) type StepResult = Result<Arc<Snapshot>, String>;

pub(super) struct Simulator {
    requests: Sender<Request>,
    results: Receiver<(u64, StepResult)>,
    /// The number of the only request that is still wanted.
    wanted: Arc<AtomicU64>,
    /// How far it has got, in millionths.
    progress: Arc<AtomicU64>,
    busy: bool,
}

/// The universe, and the snapshot that it stands at.
#[derive(Default)]
struct Worker {
    universe: Option<Universe>,
    at: Option<Arc<Snapshot>>,
}

impl Worker {
    /// Does some work. A panic becomes its error, or the editor would wait for the result for ever.
    fn guard<T>(&mut self, work: impl FnOnce(&mut Self) -> Result<T, Error>) -> Result<T, String> {
        let result = catch_unwind(AssertUnwindSafe(|| work(self))).map_err(|_| {
            *self = Self::default();
            "a fault in Lifeboard ended the step"
        })?;
        result.map_err(|error| error.to_string())
    }

    fn serve(
        &mut self,
        request: &Request,
        mut keep_going: impl FnMut(&Count) -> bool,
    ) -> Result<Option<Arc<Snapshot>>, Error> {
        let world = request.from.world.clone();
        let in_place = self.at.take().is_some_and(|at| Arc::ptr_eq(&at, &request.from));
        let universe = match &mut self.universe {
            Some(universe) if in_place => universe,
            Some(universe) => universe.set_world(world).map(|()| universe)?,
            None => self.universe.insert(Universe::with_tuning(world, Tuning::default().with_memory(MEMORY))?),
        };
        let traces = request.from.traces.clone().filter(|traces| traces.coloring() == request.coloring);
        let mut traces = match request.coloring {
            Coloring::Plain => None,
            coloring => Some(traces.unwrap_or_else(|| Traces::new(coloring, &request.from.world))),
        };
        let traced = Count::from(if traces.is_some() { MOST_TRACED } else { 0 });
        let mut step = request.generations.checked_sub(&traced).unwrap_or_default().max(1u8.into());
        let end = request.from.generation() + &request.generations;
        while *universe.generation() < end {
            if universe.advance_while(step.clone(), &mut keep_going)? < step {
                return Ok(None);
            }
            if let Some(traces) = &mut traces {
                traces.add(&universe.world()?);
            }
            step = 1u8.into();
        }
        self.at = Some(Snapshot::sharing(universe.world()?, &States::default(), traces.map(Traces::drawn)));
        Ok(self.at.clone())
    }
}

impl Simulator {
    pub(super) fn new(wake: Wake) -> Self {
        let ((requests, inbox), (outbox, results)) = (mpsc::channel::<Request>(), mpsc::channel());
        let simulator = Self { requests, results, wanted: Arc::default(), progress: Arc::default(), busy: false };
        let (wanted, progress) = (simulator.wanted.clone(), simulator.progress.clone());
        std::thread::spawn(move || {
            let mut worker = Worker::default();
            for request in inbox.iter().filter(|request| request.number == wanted.load(Ordering::Relaxed)) {
                let keep_going = |generation: &Count| {
                    let done = generation.checked_sub(request.from.generation()).unwrap_or_default();
                    progress.store(
                        (PROGRESS_STEPS * done.to_f64() / request.generations.to_f64()) as u64,
                        Ordering::Relaxed,
                    );
                    request.number == wanted.load(Ordering::Relaxed)
                };
                if let Some(result) = worker.guard(|worker| worker.serve(&request, keep_going)).transpose()
                    && outbox.send((request.number, result)).is_ok()
                {
                    wake();
                }
            }
        });
        simulator
    }

    /// Asks for a later generation of a snapshot, in place of whatever was asked before.
    pub(super) fn request(&mut self, from: Arc<Snapshot>, generations: Count, coloring: Coloring) {
        let number = self.wanted.fetch_add(1, Ordering::Relaxed) + 1;
        self.busy = self.requests.send(Request { number, from, generations, coloring }).is_ok();
    }

    pub(super) fn cancel(&mut self) {
        self.wanted.fetch_add(1, Ordering::Relaxed);
        self.busy = false;
    }

    pub(super) fn is_busy(&self) -> bool {
        self.busy
    }

    pub(super) fn progress(&self) -> f32 {
        self.progress.load(Ordering::Relaxed) as f32 / PROGRESS_STEPS as f32
    }

    /// The result of the last request, if it comes within `timeout`. Those of earlier requests are dropped.
    pub(super) fn result(&mut self, timeout: Duration) -> Option<StepResult> {
        while self.busy {
            let (number, result) = self.results.recv_timeout(timeout).ok()?;
            if number == self.wanted.load(Ordering::Relaxed) {
                self.busy = false;
                return Some(result);
            }
        }
        None
    }
}

impl Drop for Simulator {
    fn drop(&mut self) {
        self.cancel();
    }
}

#[cfg(test)]
mod tests {
    use lifeboard_engine::{Pattern, World};

    use super::*;

    #[test]
    fn a_panic_is_an_error_and_the_next_step_is_served() {
        let from = Snapshot::new(World::new(Pattern::from_cells([(0, 0), (1, 0), (2, 0)])));
        let request = Request { number: 0, from, generations: 1u8.into(), coloring: Coloring::Plain };
        let mut worker = Worker::default();
        let failed = worker.guard(|worker| worker.serve(&request, |_| true).map(|_| panic!("a fault")));
        assert!(
            failed.is_err_and(|message: String| message.contains("a fault in Lifeboard")) && worker.universe.is_none()
        );
        let next = worker.guard(|worker| worker.serve(&request, |_| true)).unwrap().unwrap();
        assert_eq!(*next.world.pattern(), Pattern::from_cells([(1, -1), (1, 0), (1, 1)]));
    }
}
