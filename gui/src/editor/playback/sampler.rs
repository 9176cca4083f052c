//! Fills in the plot of the population where the generations were not shown, while nothing runs.

use std::time::{Duration, Instant};

use lifeboard_engine::{Control, Count, Error, Universe};

use super::Playback;
use crate::editor::compute::job_universe;
use crate::editor::feedback::Feedback;
use crate::editor::jobs::{Job, Jobs, Visibility};
use crate::editor::tab::Tab;

/// A timeline of fewer than 2^this generations is sampled in every one. A longer one is sampled so only in its first
/// batch, where most happens, and after that in up to 2^[`SAMPLE_BITS`] generations.
const SHORT_BITS: u64 = 15;
const SAMPLE_BITS: u64 = 10;
/// The plot gets the samples at these intervals.
const BATCH: Duration = Duration::from_millis(200);
/// What is not reached in this time is left unsampled.
const TIME_LIMIT: Duration = Duration::from_secs(20);

struct Samples {
    samples: Vec<(Count, f64)>,
    /// At the last of them.
    universe: Universe,
}

#[derive(Default)]
pub(in crate::editor) struct Sampler {
    job: Job<Result<Samples, Error>>,
    /// The revision and the last generation of the timeline that is being filled, and when to give it up.
    task: Option<((u64, Count), Instant)>,
}

/// Samples every `stride` generations after `from` and up to `last`, for as long as a batch lasts.
fn sample(
    mut universe: Universe,
    [from, last, stride]: [Count; 3],
    deadline: Instant,
    control: &Control,
) -> Result<Samples, Error> {
    let job = control.clone();
    universe.set_control(Control::watched(move |_| !job.is_cancelled() && Instant::now() < deadline));
    let (mut samples, due, mut next) = (Vec::new(), Instant::now() + BATCH, from);
    while next < last && Instant::now() < due {
        next = (&next + &stride).min(last.clone());
        let step = next.checked_sub(universe.generation()).unwrap_or_default();
        universe.advance(step)?;
        samples.push((next.clone(), universe.population()?.to_f64()));
    }
    Ok(Samples { samples, universe })
}

impl Sampler {
    pub(in crate::editor) fn tick(
        &mut self,
        tab: &mut Tab,
        playback: &Playback,
        jobs: &mut Jobs,
        feedback: &mut Feedback,
    ) {
        let task = (tab.revision(), tab.timeline().end().clone());
        if playback.mode().is_some() || playback.is_seeking() {
            return *self = Self::default();
        }
        if self.task.as_ref().is_none_or(|(known, _)| *known != task) {
            *self = Self { job: Job::default(), task: Some((task, Instant::now() + TIME_LIMIT)) };
            self.start(tab, jobs, None);
        } else if let Some(Ok(Samples { samples, universe })) = self.job.result(Duration::ZERO, feedback) {
            tab.add_samples(&samples, universe.generation().clone());
            self.start(tab, jobs, Some(universe));
        }
    }

    /// Starts the next batch, which ends before the next edit, since replay cannot cross that.
    fn start(&mut self, tab: &mut Tab, jobs: &mut Jobs, mut universe: Option<Universe>) {
        let Some((_, deadline)) = self.task else { return };
        loop {
            let timeline = tab.timeline();
            let from = timeline.sampled().clone();
            let known = timeline.next_reachable(&from + &1u8.into());
            if from >= *timeline.end() {
                return;
            }
            if timeline.next_edit(&from) == Some(&known) {
                // An edit has its own point.
                tab.add_samples(&[], known);
                universe = None;
                continue;
            }
            let before_edit = timeline.next_edit(&from).and_then(|edit| edit.checked_sub(&1u8.into()));
            let bits = timeline.age(timeline.end()).bits();
            let is_dense = bits <= SHORT_BITS || from == *timeline.start();
            let stride = Count::power_of_two(if is_dense { 0 } else { (bits - SAMPLE_BITS) as u32 });
            let base = timeline.base_for(&from, tab.shown()).clone();
            let plan = [from, before_edit.unwrap_or(timeline.end().clone()), stride];
            return self.job.start(jobs, Visibility::Background, move |control| {
                let universe = universe.map_or_else(|| job_universe(&base.world, control), Ok)?;
                sample(universe, plan, deadline, control)
            });
        }
    }
}
