//! Work that runs on a thread of its own. Whoever starts a job keeps it, and takes up its result.

use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, Weak};
use std::time::{Duration, Instant};

use super::feedback::Feedback;

/// How often the progress is shown anew. A job that is quicker than this is never shown.
const PROGRESS_INTERVAL: Duration = Duration::from_millis(200);

/// Called from any thread when the editor has something to take up.
pub type Wake = Arc<dyn Fn() + Send + Sync>;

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
        !self.is_cancelled()
    }

    pub(super) fn is_cancelled(&self) -> bool {
        self.cancelled.load(Ordering::Relaxed)
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    /// Its progress is shown under this label, and the user can cancel it.
    Shown(&'static str),
    /// It is shown, and never cancelled.
    Saving,
    /// The user did not ask for it, and neither sees it nor waits for it.
    Background,
}

struct Status {
    kind: Kind,
    started: Instant,
    control: Arc<Control>,
}

/// Nobody is left to take the result, so the work may stop.
impl Drop for Status {
    fn drop(&mut self) {
        self.control.cancelled.store(true, Ordering::Relaxed);
    }
}

/// All the jobs under way, to be shown or cancelled together.
pub(crate) struct Jobs {
    running: Vec<Weak<Status>>,
    wake: Wake,
}

impl Jobs {
    pub(super) fn new(wake: Wake) -> Self {
        Self { running: Vec::new(), wake }
    }

    fn wanted(&self) -> impl Iterator<Item = Arc<Status>> {
        self.running.iter().filter_map(Weak::upgrade).filter(|job| !job.control.is_cancelled())
    }

    /// Cancels all that can be, and returns whether there was any.
    pub(super) fn cancel(&mut self) -> bool {
        let mut any = false;
        for job in self.wanted().filter(|job| matches!(job.kind, Kind::Shown(_))) {
            job.control.cancelled.store(true, Ordering::Relaxed);
            any = true;
        }
        any
    }

    pub(super) fn is_empty(&self) -> bool {
        self.wanted().next().is_none()
    }

    pub(super) fn next_progress_update(&self, now: Instant) -> Option<Instant> {
        self.wanted().any(|job| job.kind != Kind::Background).then(|| now + PROGRESS_INTERVAL)
    }

    /// The label and the progress of a job that is taking long.
    pub(super) fn progress(&self) -> Option<(&'static str, f32)> {
        self.wanted().filter(|job| job.started.elapsed() >= PROGRESS_INTERVAL).find_map(|job| {
            let label = match job.kind {
                Kind::Shown(label) => label,
                Kind::Saving => "Saving",
                Kind::Background => return None,
            };
            Some((label, f32::from_bits(job.control.share.load(Ordering::Relaxed))))
        })
    }
}

/// How long to wait for a result.
#[derive(Clone, Copy)]
pub(super) enum Wait {
    No,
    UntilDone,
}

/// A place for one job at a time, whose result is a `T`.
pub(super) struct Job<T>(Option<(Arc<Status>, Receiver<T>)>);

impl<T> Default for Job<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T: Send + 'static> Job<T> {
    /// Starts `work`, and cancels what was under way here.
    pub(super) fn start(&mut self, jobs: &mut Jobs, kind: Kind, work: impl FnOnce(&Control) -> T + Send + 'static) {
        let control = Arc::new(Control::default());
        let status = Arc::new(Status { kind, started: Instant::now(), control: control.clone() });
        jobs.running.retain(|job| job.strong_count() > 0);
        jobs.running.push(Arc::downgrade(&status));
        let (sender, result) = mpsc::channel();
        self.0 = Some((status, result));
        let wake = jobs.wake.clone();
        std::thread::spawn(move || {
            if sender.send(work(&control)).is_ok() {
                wake();
            }
        });
    }

    pub(super) fn is_running(&self) -> bool {
        self.0.as_ref().is_some_and(|(status, _)| !status.control.is_cancelled())
    }

    /// The result, once there is one and unless the job was cancelled.
    pub(super) fn result(&mut self, wait: Wait, feedback: &mut Feedback) -> Option<T> {
        let (status, result) = self.0.take().filter(|(status, _)| !status.control.is_cancelled())?;
        let timeout = match wait {
            Wait::No => Duration::ZERO,
            Wait::UntilDone => Duration::MAX,
        };
        match result.recv_timeout(timeout) {
            Ok(value) => return Some(value),
            Err(RecvTimeoutError::Timeout) => self.0 = Some((status, result)),
            Err(RecvTimeoutError::Disconnected) => feedback.warn("The work failed through a fault in Lifeboard"),
        }
        None
    }
}
