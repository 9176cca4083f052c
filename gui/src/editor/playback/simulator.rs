//! The thread that computes generations.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;

use lifeboard_engine::{Count, Error, States, Tuning, Universe};

use crate::editor::jobs::Wake;
use crate::editor::tab::Snapshot;

/// Progress is shared between threads as a whole number, up to this.
const PROGRESS_STEPS: f64 = 1e6;

/// An editor stays open for long, and should not grow to take half the machine as a batch job may. Where less
/// is free, the engine takes less.
const MEMORY: u64 = 2 << 30;

struct Request {
    number: u64,
    from: Arc<Snapshot>,
    generations: Count,
}

pub(super) type Outcome = Result<Arc<Snapshot>, Error>;

pub(super) struct Simulator {
    requests: Sender<Request>,
    outcomes: Receiver<(u64, Outcome)>,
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
        if universe.advance_while(request.generations.clone(), &mut keep_going)? == request.generations {
            self.at = Some(Snapshot::new(universe.world()?, &States::default()));
        }
        Ok(self.at.clone())
    }
}

impl Simulator {
    pub(super) fn new(wake: Wake) -> Self {
        let ((requests, inbox), (outbox, outcomes)) = (mpsc::channel::<Request>(), mpsc::channel());
        let simulator = Self { requests, outcomes, wanted: Arc::default(), progress: Arc::default(), busy: false };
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
                if let Some(outcome) = worker.serve(&request, keep_going).transpose()
                    && outbox.send((request.number, outcome)).is_ok()
                {
                    wake();
                }
            }
        });
        simulator
    }

    /// Asks for a later generation of a snapshot, in place of whatever was asked before.
    pub(super) fn request(&mut self, from: Arc<Snapshot>, generations: Count) {
        let number = self.wanted.fetch_add(1, Ordering::Relaxed) + 1;
        self.busy = self.requests.send(Request { number, from, generations }).is_ok();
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

    /// The outcome of the last request, if it comes within `patience`. Those of earlier requests are dropped.
    pub(super) fn outcome(&mut self, patience: Duration) -> Option<Outcome> {
        while self.busy {
            let (number, outcome) = self.outcomes.recv_timeout(patience).ok()?;
            if number == self.wanted.load(Ordering::Relaxed) {
                self.busy = false;
                return Some(outcome);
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
