//! Calls that may take long, and what they raise.

use std::ffi::CString;
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};
use std::{io, thread};

use lifeboard_engine::{Control, Error, Tuning};
use lifeboard_formats::{ErrorKind, Remedy};
use parking_lot::Mutex;
use pyo3::exceptions::{PyMemoryError, PyUserWarning, PyValueError};
use pyo3::prelude::*;

/// How often a long call takes the interpreter back, to see whether Ctrl+C was typed.
const SIGNAL_INTERVAL: Duration = Duration::from_millis(50);

/// What the user has allowed, or 0.
static THREADS: AtomicUsize = AtomicUsize::new(0);
static MEMORY: AtomicUsize = AtomicUsize::new(0);
/// The calls that are under way, on any thread.
static CALLS: AtomicUsize = AtomicUsize::new(0);
static CORES: LazyLock<usize> = LazyLock::new(|| thread::available_parallelism().map_or(1, NonZeroUsize::get));

/// An exception. The errors of the libraries become one through `?`.
pub(crate) struct Failure(PyErr);

pub(crate) type Result<T> = std::result::Result<T, Failure>;

pub(crate) fn invalid(message: impl ToString) -> Failure {
    Failure(PyValueError::new_err(message.to_string()))
}

impl From<Failure> for PyErr {
    fn from(failure: Failure) -> Self {
        failure.0
    }
}

impl From<PyErr> for Failure {
    fn from(error: PyErr) -> Self {
        Self(error)
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        match error {
            Error::OutOfMemory { .. } | Error::OverBudget { .. } => Self(PyMemoryError::new_err(error.to_string())),
            _ => invalid(error),
        }
    }
}

impl From<lifeboard_formats::Error> for Failure {
    fn from(error: lifeboard_formats::Error) -> Self {
        let advice = match error.remedy() {
            Some(Remedy::ChooseRule) => "; rule= gives it another rule",
            Some(Remedy::Force) => "; write another file, or force=True replaces it all the same",
            Some(Remedy::AllowAnySeed) => "; any_seed=True sums over seeds",
            Some(Remedy::SupplyRule) => "; LIFEBOARD_RULES adds a folder",
            _ => "",
        };
        let message = format!("{error}{advice}");
        match error.kind() {
            ErrorKind::Io(kind) => Self(io::Error::new(kind, message).into()),
            ErrorKind::Protected | ErrorKind::InUse => Self(io::Error::other(message).into()),
            _ => invalid(message),
        }
    }
}

/// Warns at the line that called the Python half.
pub(crate) fn warn(py: Python, messages: impl IntoIterator<Item = impl ToString>) -> Result<()> {
    for message in messages {
        let message = CString::new(message.to_string().replace('\0', " ")).unwrap_or_default();
        PyErr::warn(py, &py.get_type::<PyUserWarning>(), &message, 2)?;
    }
    Ok(())
}

#[pyfunction]
pub(crate) fn configure(threads: usize, memory: usize) {
    THREADS.store(threads, Ordering::Relaxed);
    MEMORY.store(memory, Ordering::Relaxed);
}

/// For the child of a fork, which has none of the other threads.
#[pyfunction]
pub(crate) fn forget_calls() {
    CALLS.store(0, Ordering::Relaxed);
}

/// A call that is under way, with its share of the threads and the memory.
struct Share(Tuning);

impl Share {
    /// No thread outlives its call, so that a forked child misses none.
    fn take(control: Control) -> Self {
        let calls = CALLS.fetch_add(1, Ordering::Relaxed) + 1;
        let threads = NonZeroUsize::new(THREADS.load(Ordering::Relaxed)).map_or(*CORES, NonZeroUsize::get);
        let memory = NonZeroUsize::new(MEMORY.load(Ordering::Relaxed)).map(|bytes| (bytes.get() / calls) as u64);
        Self(Tuning { threads: NonZeroUsize::new((threads / calls).max(1)), memory, control, ..Tuning::default() })
    }
}

impl Drop for Share {
    fn drop(&mut self) {
        CALLS.fetch_sub(1, Ordering::Relaxed);
    }
}

/// Does work while other Python threads run. Its control is cancelled after `limit`, and by what a signal raises.
pub(crate) fn detached_for<T: Send>(
    py: Python,
    limit: Duration,
    work: impl FnOnce(Tuning) -> Result<T> + Send,
) -> Result<T> {
    let (caller, started, raised) = (thread::current().id(), Instant::now(), Arc::new(Mutex::new(None)));
    let (seen, next_check) = (raised.clone(), Mutex::new(SIGNAL_INTERVAL));
    let share = Share::take(Control::watched(move |_| {
        let elapsed = started.elapsed();
        if thread::current().id() == caller && elapsed >= *next_check.lock() {
            *next_check.lock() = elapsed + SIGNAL_INTERVAL;
            if let Some(Err(error)) = Python::try_attach(|py| py.check_signals()) {
                *seen.lock() = Some(error);
                return false;
            }
        }
        elapsed < limit
    }));
    let result = py.detach(|| work(share.0.clone()));
    raised.lock().take().map_or(result, |error| Err(error.into()))
}

pub(crate) fn detached<T: Send>(py: Python, work: impl FnOnce(Tuning) -> Result<T> + Send) -> Result<T> {
    detached_for(py, Duration::MAX, work)
}
