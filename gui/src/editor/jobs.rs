//! Work that runs on a thread of its own. Whoever starts a job keeps it, and takes up its result.

use std::fmt;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, Weak};
use std::time::{Duration, Instant};

use lifeboard_engine::Control;

use super::feedback::Feedback;

/// How often the progress is shown anew. A job that is quicker than this is never shown.
const PROGRESS_INTERVAL: Duration = Duration::from_millis(200);

/// Called from any thread when the editor has something to take up.
pub type Wake = Arc<dyn Fn() + Send + Sync>;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Visibility {
    /// Its progress is shown under this label, and the user can cancel it.
    Shown(&'static str),
    /// It is shown, and never cancelled.
    Saving,
    /// The user did not ask for it, and neither sees it nor waits for it.
    Background,
}

struct Status {
    kind: Visibility,
    started: Instant,
    control: Control,
}

/// Nobody is left to take the result, so the work may stop.
impl Drop for Status {
    fn drop(&mut self) {
        self.control.cancel();
    }
}

/// All the jobs under way, to be shown or cancelled together.
pub(super) struct Jobs {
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
    pub(super) fn cancel(&self) -> bool {
        let mut any = false;
        for job in self.wanted().filter(|job| matches!(job.kind, Visibility::Shown(_))) {
            job.control.cancel();
            any = true;
        }
        any
    }

    pub(super) fn is_empty(&self) -> bool {
        self.wanted().next().is_none()
    }

    pub(super) fn next_progress_update(&self, now: Instant) -> Option<Instant> {
        self.wanted().any(|job| job.kind != Visibility::Background).then(|| now + PROGRESS_INTERVAL)
    }

    /// The label and the progress of a job that is taking long. One that cannot tell its progress shows its time.
    pub(super) fn progress(&self) -> Option<(String, f32)> {
        self.wanted().filter(|job| job.started.elapsed() >= PROGRESS_INTERVAL).find_map(|job| {
            let label = match job.kind {
                Visibility::Shown(label) => label,
                Visibility::Saving => "Saving",
                Visibility::Background => return None,
            };
            let (share, seconds) = (job.control.progress() as f32, job.started.elapsed().as_secs());
            Some((if share == 0.0 && seconds > 0 { format!("{label}, {seconds} s") } else { label.into() }, share))
        })
    }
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
    pub(super) fn start(
        &mut self,
        jobs: &mut Jobs,
        kind: Visibility,
        work: impl FnOnce(&Control) -> T + Send + 'static,
    ) {
        let wake = jobs.wake.clone();
        let status = self.spawn(kind, move || wake(), work);
        jobs.running.retain(|job| job.strong_count() > 0);
        jobs.running.push(status);
    }

    /// Starts work that is not among the [`Jobs`], because whoever keeps it shows and cancels it in a way of its own.
    pub(super) fn start_unlisted(
        &mut self,
        wake: impl FnOnce() + Send + 'static,
        work: impl FnOnce(&Control) -> T + Send + 'static,
    ) {
        self.spawn(Visibility::Background, wake, work);
    }

    fn spawn(
        &mut self,
        kind: Visibility,
        wake: impl FnOnce() + Send + 'static,
        work: impl FnOnce(&Control) -> T + Send + 'static,
    ) -> Weak<Status> {
        let (control, (sender, result)) = (Control::default(), mpsc::channel());
        let status = Status { kind, started: Instant::now(), control: control.clone() };
        std::thread::spawn(move || {
            if sender.send(work(&control)).is_ok() {
                wake();
            }
        });
        Arc::downgrade(&self.0.insert((status.into(), result)).0)
    }

    pub(super) fn cancel(&mut self) {
        self.0 = None;
    }

    pub(super) fn is_running(&self) -> bool {
        self.0.as_ref().is_some_and(|(status, _)| !status.control.is_cancelled())
    }

    pub(super) fn progress(&self) -> f32 {
        self.0.as_ref().map_or(0.0, |(status, _)| status.control.progress() as f32)
    }

    /// How the job ended, if it does so within `timeout` and was not cancelled.
    pub(super) fn wait(&mut self, timeout: Duration) -> Option<Result<T, Panicked>> {
        let (status, result) = self.0.take().filter(|(status, _)| !status.control.is_cancelled())?;
        match result.recv_timeout(timeout) {
            Ok(value) => Some(Ok(value)),
            Err(RecvTimeoutError::Disconnected) => Some(Err(Panicked)),
            Err(RecvTimeoutError::Timeout) => {
                self.0 = Some((status, result));
                None
            }
        }
    }

    /// The result, if it comes within `timeout`. A panic becomes a warning.
    pub(super) fn result(&mut self, timeout: Duration, feedback: &mut Feedback) -> Option<T> {
        self.wait(timeout)?.map_err(|panic| feedback.warn(format!("The work failed: {panic}"))).ok()
    }
}

#[derive(Debug)]
pub(super) struct Panicked;

impl fmt::Display for Panicked {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a fault in Lifeboard ended it")
    }
}
