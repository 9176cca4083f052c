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
    note: String,
}

impl Progress {
    pub(crate) fn new(watched: bool) -> Self {
        Self(
            watched
                .then(|| Arc::new(Bar { due: Instant::now() + DELAY, shown: None, note: "searching".into() }.into())),
        )
    }

    /// Lets `draw` change the bar, if it is due. The first time, the bar is made from a template of indicatif.
    fn redraw(&self, template: &str, draw: impl FnOnce(&ProgressBar, &str)) {
        let Some(mut bar) = self.0.as_ref().map(|bar| bar.lock()).filter(|bar| Instant::now() >= bar.due) else {
            return;
        };
        let Bar { due, shown, note } = &mut *bar;
        *due = Instant::now() + INTERVAL;
        let shown = shown.get_or_insert_with(|| {
            let style = ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
            ProgressBar::new(STEPS).with_style(style).with_elapsed(DELAY).with_finish(ProgressFinish::AndClear)
        });
        draw(shown, note);
    }

    /// Shows the share of the work that is done and a few words, which are worked out only if they will be seen.
    pub(crate) fn show(&self, state: impl FnOnce() -> (f64, String)) {
        self.redraw("{bar:30} {percent:>3}% {elapsed} {wide_msg}", |bar, _| {
            let (share, message) = state();
            bar.set_position((share * STEPS as f64) as u64);
            bar.set_message(message);
        });
    }

    /// Shows the time and the note, for work whose end cannot be foreseen.
    pub(crate) fn show_note(&self) {
        self.redraw("{spinner} {elapsed} {wide_msg}", |bar, note| {
            bar.set_message(note.to_owned());
            bar.tick();
        });
    }

    pub(crate) fn set_note(&self, note: String) {
        if let Some(bar) = &self.0 {
            bar.lock().note = note;
        }
    }

    /// Takes the bar off the screen, until it is shown again.
    pub(crate) fn clear(&self) {
        if let Some(bar) = &self.0 {
            bar.lock().shown = None;
        }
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
