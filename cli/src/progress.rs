//! A progress bar on stderr, for work that turns out to be long while a person watches.

use std::sync::Arc;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use lifeboard_engine::{Control, Count};
use parking_lot::Mutex;

use crate::interrupt;

const DELAY: Duration = Duration::from_millis(500);
const INTERVAL: Duration = Duration::from_millis(100);
const STEPS: u64 = 10_000;

/// Clones share one bar.
#[derive(Clone)]
pub(crate) struct Progress(Option<Arc<Mutex<Bar>>>);

struct Bar {
    /// When it is next drawn.
    due: Instant,
    shown: Option<ProgressBar>,
}

impl Progress {
    pub(crate) fn new(watched: bool) -> Self {
        Self(watched.then(|| Arc::new(Bar { due: Instant::now() + DELAY, shown: None }.into())))
    }

    /// Shows the share of the work that is done and a few words, which are worked out only if they will be seen.
    pub(crate) fn show(&self, state: impl FnOnce() -> (f64, String)) {
        let Some(mut bar) = self.0.as_ref().map(|bar| bar.lock()).filter(|bar| Instant::now() >= bar.due) else {
            return;
        };
        bar.due = Instant::now() + INTERVAL;
        let bar = bar.shown.get_or_insert_with(|| {
            let style = ProgressStyle::with_template("{bar:30} {percent:>3}% {elapsed} {wide_msg}");
            let style = style.unwrap_or_else(|_| ProgressStyle::default_bar());
            ProgressBar::new(STEPS).with_style(style).with_elapsed(DELAY).with_finish(ProgressFinish::AndClear)
        });
        let (share, message) = state();
        bar.set_position((share * STEPS as f64) as u64);
        bar.set_message(message);
    }

    /// A control that shows what `state` makes of the work's progress, and cancels the work when a signal comes.
    pub(crate) fn control(&self, state: impl Fn(f64) -> (f64, String) + Send + Sync + 'static) -> Control {
        let progress = self.clone();
        Control::watched(move |share| {
            progress.show(|| state(share));
            !interrupt::is_pending()
        })
    }

    /// A control for a step of `step` generations from `start`, in a run of `total` from `first`.
    pub(crate) fn control_for_step(&self, [start, step]: [Count; 2], [first, total]: [Count; 2]) -> Control {
        const BITS: u32 = f64::MANTISSA_DIGITS;
        self.control(move |share| {
            let done = &step * &Count::from((share * (1u64 << BITS) as f64) as u64) + Count::power_of_two(BITS - 1);
            let generation = &start + &(done >> BITS);
            let age = generation.checked_sub(&first).unwrap_or_default();
            (age.to_f64() / total.to_f64(), format!("generation {generation}"))
        })
    }

    /// Takes the bar off the screen while something else is written.
    pub(crate) fn suspend<T>(&self, write: impl FnOnce() -> T) -> T {
        let shown = self.0.as_ref().and_then(|bar| bar.lock().shown.clone());
        match shown {
            Some(bar) => bar.suspend(write),
            None => write(),
        }
    }
}
