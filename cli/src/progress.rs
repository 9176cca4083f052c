//! A progress bar on stderr, for work that turns out to be long while a person watches.

use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

const DELAY: Duration = Duration::from_millis(500);
const INTERVAL: Duration = Duration::from_millis(100);
const STEPS: u64 = 10_000;

pub(crate) struct Progress {
    /// When the bar is next drawn; never, if nobody watches.
    due: Option<Instant>,
    bar: Option<ProgressBar>,
}

impl Progress {
    pub(crate) fn new(watched: bool) -> Self {
        Self { due: watched.then(|| Instant::now() + DELAY), bar: None }
    }

    /// Shows the share of the work that is done and a few words, which are worked out only if they will be seen.
    pub(crate) fn show(&mut self, state: impl FnOnce() -> (f64, String)) {
        if self.due.is_none_or(|due| Instant::now() < due) {
            return;
        }
        self.due = Some(Instant::now() + INTERVAL);
        let bar = self.bar.get_or_insert_with(|| {
            let style = ProgressStyle::with_template("{bar:30} {percent:>3}% {elapsed} {wide_msg}");
            let style = style.unwrap_or_else(|_| ProgressStyle::default_bar());
            ProgressBar::new(STEPS).with_style(style).with_elapsed(DELAY).with_finish(ProgressFinish::AndClear)
        });
        let (share, message) = state();
        bar.set_position((share * STEPS as f64) as u64);
        bar.set_message(message);
    }

    /// Takes the bar off the screen while something else is written.
    pub(crate) fn suspend<T>(&self, write: impl FnOnce() -> T) -> T {
        match &self.bar {
            Some(bar) => bar.suspend(write),
            None => write(),
        }
    }
}
