//! SIGINT, SIGTERM and SIGHUP. They end the program at once, except while it has work to keep or a file to clear away.

use std::io::{self, Read, Write};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock};
use std::thread;
use std::time::Duration;

use signal_hook::consts::{SIGINT, SIGTERM};

struct Signals {
    /// Whether a signal ends the program at once.
    fatal: Arc<AtomicBool>,
    /// The signal that came, or 0.
    pending: Arc<AtomicUsize>,
}

/// SIGHUP, unless `nohup` has had it ignored. A handler would undo that.
#[cfg(unix)]
#[allow(unsafe_code)]
fn hang_up() -> Option<i32> {
    // SAFETY: `sigaction` is plain data, and with no new action the call only writes the current one into it.
    let current = unsafe {
        let mut current: libc::sigaction = std::mem::zeroed();
        libc::sigaction(libc::SIGHUP, std::ptr::null(), &mut current);
        current
    };
    (current.sa_sigaction != libc::SIG_IGN).then_some(libc::SIGHUP)
}

#[cfg(not(unix))]
fn hang_up() -> Option<i32> {
    None
}

static SIGNALS: LazyLock<Signals> = LazyLock::new(|| {
    let signals = Signals { fatal: Arc::new(true.into()), pending: Arc::default() };
    for signal in [SIGINT, SIGTERM].into_iter().chain(hang_up()) {
        // Without a handler, a signal ends the program as it would any other.
        let _ = signal_hook::flag::register_conditional_default(signal, signals.fatal.clone())
            .and_then(|_| signal_hook::flag::register_usize(signal, signals.pending.clone(), signal as usize));
    }
    signals
});

/// While it lives, a signal is only noted. Its holder must ask [`is_pending`] often, and never wait for a pipe.
pub(crate) struct Deferral {
    was_fatal: bool,
}

impl Deferral {
    pub(crate) fn new() -> Self {
        Self { was_fatal: SIGNALS.fatal.swap(false, Ordering::SeqCst) }
    }
}

impl Drop for Deferral {
    fn drop(&mut self) {
        SIGNALS.fatal.store(self.was_fatal, Ordering::SeqCst);
    }
}

fn pending() -> Option<&'static AtomicUsize> {
    LazyLock::get(&SIGNALS).map(|signals| &*signals.pending)
}

pub(crate) fn is_pending() -> bool {
    pending().is_some_and(|signal| signal.load(Ordering::Relaxed) != 0)
}

/// The signal that came, which then counts as dealt with.
pub(crate) fn take() -> Option<i32> {
    Some(pending()?.swap(0, Ordering::SeqCst) as i32).filter(|&signal| signal != 0)
}

/// Ends the program by the signal that came, if one did, so that a shell's loop stops too.
pub(crate) fn reraise() {
    if let Some(signal) = take() {
        let _ = signal_hook::low_level::emulate_default_handler(signal);
    }
}

/// Lets a deferred signal end the program after a second, for work that may be stuck in a write to a terminal.
pub(crate) fn limit_deferral() -> io::Result<()> {
    const GRACE: Duration = Duration::from_secs(1);
    let watch = || {
        while !is_pending() {
            thread::sleep(GRACE);
        }
        thread::sleep(GRACE);
        reraise();
    };
    thread::Builder::new().spawn(watch).map(drop)
}

/// A reader that may block for ever, such as a pipe. A signal that comes during a read is not deferred.
pub(crate) struct Interruptible<R>(pub(crate) R);

impl<R: Read> Read for Interruptible<R> {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        let _restores = Deferral { was_fatal: SIGNALS.fatal.swap(true, Ordering::SeqCst) };
        self.0.read(bytes)
    }
}

/// A new file, which is given up when a signal comes. Signals are deferred from its first byte on.
pub(crate) struct Abandonable<'a> {
    pub(crate) out: &'a mut dyn Write,
    pub(crate) deferral: &'a mut Option<Deferral>,
}

impl Write for Abandonable<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.deferral.get_or_insert_with(Deferral::new);
        if is_pending() { Err(io::Error::other("interrupted, and left as it was")) } else { self.out.write(bytes) }
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
