//! The one way to follow long work and to cancel it.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use crate::system::error::Error;

/// A handle that is shared by some work and by whoever waits for it, on any thread. The work reports its progress, and
/// ends with [`Error::Cancelled`] soon after [`Control::cancel`].
///
/// ```
/// use lifeboard_engine::{Error, Tuning, World};
///
/// let tuning = Tuning::default();
/// tuning.control.clone().cancel();
/// assert_eq!(World::new("OOO".parse()?).advance_with(1, &tuning), Err(Error::Cancelled));
/// # Ok::<(), lifeboard_engine::model::PictureError>(())
/// ```
#[derive(Clone, Default)]
pub struct Control {
    shared: Arc<Shared>,
    /// Whether progress that is reported to this handle is dropped.
    is_quiet: bool,
}

#[derive(Default)]
struct Shared {
    is_cancelled: AtomicBool,
    /// The bits of an `f64`.
    progress: AtomicU64,
    watcher: Option<Box<dyn Fn(f64) -> bool + Send + Sync>>,
}

impl Control {
    /// A control for a caller that has no other thread to watch from. Each [check](Control::check) tells `watcher` the
    /// progress, and cancels the work if that returns false.
    pub fn watched(watcher: impl Fn(f64) -> bool + Send + Sync + 'static) -> Self {
        Self { shared: Shared { watcher: Some(Box::new(watcher)), ..Shared::default() }.into(), is_quiet: false }
    }

    /// A handle for a part of the work. It is cancelled with the whole, and its progress is not that of the whole.
    pub fn quiet(&self) -> Self {
        Self { is_quiet: true, ..self.clone() }
    }

    /// Asks the work to stop. That cannot be taken back.
    pub fn cancel(&self) {
        self.shared.is_cancelled.store(true, Ordering::Relaxed);
    }

    /// Whether the work has been asked to stop.
    pub fn is_cancelled(&self) -> bool {
        self.shared.is_cancelled.load(Ordering::Relaxed)
    }

    /// The share of the work that is done, from 0 to 1.
    pub fn progress(&self) -> f64 {
        f64::from_bits(self.shared.progress.load(Ordering::Relaxed))
    }

    /// For the work to set its progress. `share` is not called if the handle is quiet.
    pub fn report(&self, share: impl FnOnce() -> f64) {
        if !self.is_quiet {
            // A count beyond the range of `f64` gives NaN, which `max` turns into 0.
            self.shared.progress.store(0f64.max(share()).min(1.0).to_bits(), Ordering::Relaxed);
        }
    }

    /// For the work to call every few milliseconds. Fails once it is cancelled.
    pub fn check(&self) -> Result<(), Error> {
        if !self.is_cancelled() && self.shared.watcher.as_ref().is_some_and(|watcher| !watcher(self.progress())) {
            self.cancel();
        }
        if self.is_cancelled() { Err(Error::Cancelled) } else { Ok(()) }
    }
}

impl fmt::Debug for Control {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut summary = formatter.debug_struct("Control");
        summary.field("progress", &self.progress()).field("is_cancelled", &self.is_cancelled()).finish()
    }
}
