//! Work that runs on a thread of its own, and ends by changing the editor.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::time::{Duration, Instant};

use super::{Editor, Wake};

/// How often the progress is shown anew. A job that is quicker than this is never shown.
const GLANCE: Duration = Duration::from_millis(200);

/// What a job does to the editor when it is done.
pub(super) type Finish = Box<dyn FnOnce(&mut Editor) + Send>;

/// How a job and the editor talk while it runs.
#[derive(Default)]
pub(super) struct Control {
    cancelled: AtomicBool,
    share: AtomicU32,
}

impl Control {
    /// Reports the share of the work that is done, and returns whether to go on.
    pub(super) fn keep_going(&self, share: f64) -> bool {
        self.share.store((share as f32).to_bits(), Ordering::Relaxed);
        !self.cancelled.load(Ordering::Relaxed)
    }
}

struct Job {
    label: &'static str,
    /// A save is always seen through.
    cancellable: bool,
    started: Instant,
    control: Arc<Control>,
    result: Receiver<Finish>,
}

pub(crate) struct Jobs {
    running: Vec<Job>,
    wake: Wake,
}

impl Jobs {
    pub(super) fn new(wake: Wake) -> Self {
        Self { running: Vec::new(), wake }
    }

    /// Starts `work`, whose result is given to `finish`. It replaces a job with the same label that can be cancelled.
    pub(super) fn start<T: Send + 'static>(
        &mut self,
        label: &'static str,
        cancellable: bool,
        work: impl FnOnce(&Control) -> T + Send + 'static,
        finish: impl FnOnce(&mut Editor, T) + Send + 'static,
    ) {
        self.cancel_where(|job| job.label == label);
        let ((outbox, result), control, wake) =
            (mpsc::channel::<Finish>(), Arc::<Control>::default(), self.wake.clone());
        self.running.push(Job { label, cancellable, started: Instant::now(), control: control.clone(), result });
        std::thread::spawn(move || {
            let outcome = work(&control);
            if outbox.send(Box::new(|editor| finish(editor, outcome))).is_ok() {
                wake();
            }
        });
    }

    fn cancel_where(&mut self, chosen: impl Fn(&Job) -> bool) -> bool {
        let cancelled = self.running.extract_if(.., |job| job.cancellable && chosen(job));
        cancelled.map(|job| job.control.cancelled.store(true, Ordering::Relaxed)).count() > 0
    }

    /// Cancels all that can be, and returns whether there was any.
    pub(super) fn cancel(&mut self) -> bool {
        self.cancel_where(|_| true)
    }

    pub(super) fn is_running(&self, label: &str) -> bool {
        self.running.iter().any(|job| job.label == label)
    }

    pub(super) fn is_empty(&self) -> bool {
        self.running.is_empty()
    }

    pub(super) fn finished(&mut self) -> Option<Finish> {
        let (at, finish) = self.running.iter().enumerate().find_map(|(at, job)| match job.result.try_recv() {
            Ok(finish) => Some((at, finish)),
            Err(TryRecvError::Empty) => None,
            Err(TryRecvError::Disconnected) => Some((
                at,
                Box::new(|editor: &mut Editor| editor.warn("The work failed through a fault in Lifeboard")) as Finish,
            )),
        })?;
        self.running.remove(at);
        Some(finish)
    }

    pub(super) fn next_look(&self, now: Instant) -> Option<Instant> {
        (!self.is_empty()).then(|| now + GLANCE)
    }

    /// The label and the progress of a job that is taking long.
    pub(crate) fn progress(&self) -> Option<(&'static str, f32)> {
        let job = self.running.iter().find(|job| job.started.elapsed() >= GLANCE)?;
        Some((job.label, f32::from_bits(job.control.share.load(Ordering::Relaxed))))
    }
}
