//! Running, stepping and going back. Each finds the best snapshot in the timeline, and replays from it.

mod sampler;
mod simulator;
mod speed;

use std::sync::Arc;
use std::time::{Duration, Instant};

use lifeboard_engine::Count;
pub(super) use sampler::Sampler;
use simulator::Simulator;
pub(crate) use speed::Speed;

use super::feedback::Feedback;
use super::jobs::Wake;
use super::tab::{Change, Coloring, Snapshot, Tab};

/// A step that takes longer than this gets a progress bar.
const NOTICEABLE: Duration = Duration::from_millis(300);
/// How long a command waits for a step that was asked for before it, so that fast typing acts on the result.
const TYPE_AHEAD: Duration = Duration::from_millis(80);
const RANDOMISING_INTERVAL: u8 = 100;
/// A place on the timeline is taken to this many binary digits.
const SCRUB_BITS: u32 = 16;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum RunMode {
    Free,
    UntilKey,
    /// Until a key, with the centre randomised at intervals.
    Randomising,
}

pub(crate) struct Playback {
    simulator: Simulator,
    mode: Option<RunMode>,
    speed: Speed,
    pub(super) coloring: Coloring,
    /// The step of the history that the generations shown belong to, and the number that tells it from the one before.
    change: Change,
    moves: u64,
    /// The generation that the user asked for, while it is being computed.
    target: Option<Count>,
    /// When the last step was asked for, and [`Tab::replacements`] then.
    requested_at: Instant,
    replacements_at_request: u64,
    /// When a run's next step is due.
    due: Option<Instant>,
    next_randomising: Count,
    /// Whether another generation has been shown since the last `take_arrival`.
    arrived: bool,
}

impl Playback {
    pub(super) fn new(wake: Wake) -> Self {
        Self {
            simulator: Simulator::new(wake),
            mode: None,
            speed: Speed::default(),
            coloring: Coloring::Plain,
            change: Change::Part("step", 0),
            moves: 0,
            target: None,
            requested_at: Instant::now(),
            replacements_at_request: 0,
            due: None,
            next_randomising: Count::default(),
            arrived: false,
        }
    }

    pub(crate) fn mode(&self) -> Option<RunMode> {
        self.mode
    }

    pub(crate) fn speed(&self) -> &Speed {
        &self.speed
    }

    /// Pauses, and returns the speed that it had.
    pub(super) fn replace_speed(&mut self, speed: Speed) -> Speed {
        self.pause();
        std::mem::replace(&mut self.speed, speed)
    }

    /// Makes the generations that are shown from now on a new step of the history.
    pub(super) fn begin_move(&mut self, name: &'static str) {
        self.moves += 1;
        self.change = Change::Part(name, self.moves);
    }

    /// Begins a move in the history, unless the last one had this name.
    fn continue_move(&mut self, name: &'static str) {
        self.change = Change::Part(name, self.moves);
    }

    /// Keeps the next drag along the timeline from being one step of the history with the last.
    pub(super) fn end_drag(&mut self) {
        self.moves += 1;
    }

    /// How far a step has got, if it is taking long.
    pub(super) fn progress(&self) -> Option<f32> {
        (self.simulator.is_busy() && self.requested_at.elapsed() > NOTICEABLE).then(|| self.simulator.progress())
    }

    /// When to look again at a step that is under way, so that its progress gets shown.
    pub(super) fn next_progress_update(&self, now: Instant) -> Option<Instant> {
        self.simulator.is_busy().then(|| now + NOTICEABLE)
    }

    /// Whether a generation that the user asked for is still being computed.
    pub(super) fn is_seeking(&self) -> bool {
        self.simulator.is_busy() && self.mode.is_none()
    }

    /// Whether it runs, or is at a step long enough to be worth stopping.
    pub(crate) fn is_advancing(&self) -> bool {
        self.mode.is_some() || self.progress().is_some()
    }

    pub(super) fn drop_step(&mut self) {
        self.simulator.cancel();
        self.target = None;
    }

    pub(super) fn pause(&mut self) {
        self.drop_step();
        self.mode = None;
    }

    /// Whether it is in a run that lasts until a key.
    pub(crate) fn waits_for_key(&self) -> bool {
        matches!(self.mode, Some(RunMode::UntilKey | RunMode::Randomising))
    }

    pub(super) fn run(&mut self, mode: RunMode, tab: &Tab) {
        self.drop_step();
        self.begin_move("run");
        self.mode = Some(mode);
        self.due = None;
        self.next_randomising = tab.generation().clone();
    }

    pub(super) fn change_speed(&mut self, change: impl FnOnce(&mut Speed)) {
        change(&mut self.speed);
        self.due = None;
        if self.mode.is_some() && self.progress().is_some() {
            self.drop_step();
        }
    }

    pub(super) fn target(&self) -> Option<&Count> {
        self.target.as_ref()
    }

    /// The generation that is shown, or that will be once the steps typed so far are done.
    fn target_generation<'a>(&'a self, tab: &'a Tab) -> &'a Count {
        self.target.as_ref().unwrap_or(tab.generation())
    }

    pub(super) fn step(&mut self, generations: &Count, tab: &mut Tab, feedback: &mut Feedback) {
        self.continue_move("step");
        let target = tab.timeline().next_reachable(self.target_generation(tab) + generations);
        self.go_to(target, tab, feedback);
    }

    pub(super) fn step_back(&mut self, tab: &mut Tab, feedback: &mut Feedback) {
        self.continue_move("step back");
        match self.target_generation(tab).checked_sub(&1u8.into()).filter(|target| target >= tab.timeline().start()) {
            Some(target) => self.go_to(target, tab, feedback),
            None => feedback.say("This is the start"),
        }
    }

    /// Pauses, and shows a generation as soon as it is known.
    pub(super) fn go_to(&mut self, generation: Count, tab: &mut Tab, feedback: &mut Feedback) {
        self.pause();
        let target = tab.timeline().reachable(generation.clone());
        if target != generation {
            feedback.warn(format!("Generation {generation} is no longer known, so this is the start"));
        }
        self.target = Some(target.clone());
        self.seek(&target, tab);
    }

    /// Goes to a point between the start, at 0, and the furthest generation seen, at 1.
    pub(super) fn scrub(&mut self, share: f32, tab: &mut Tab, feedback: &mut Feedback) {
        let timeline = tab.timeline();
        let parts = Count::from((share.clamp(0.0, 1.0) * (1 << SCRUB_BITS) as f32) as u32);
        let age = (timeline.age(timeline.end()) * parts + Count::power_of_two(SCRUB_BITS - 1)) >> SCRUB_BITS;
        let target = timeline.reachable(timeline.start() + &age);
        if target != *self.target_generation(tab) || self.mode.is_some() {
            self.continue_move("drag in time");
            self.go_to(target, tab, feedback);
        }
    }

    fn seek(&mut self, target: &Count, tab: &mut Tab) {
        let base = tab.timeline().base_for(target, tab.shown()).clone();
        match target.checked_sub(base.generation()).filter(|generations| !generations.is_zero()) {
            Some(generations) => self.simulator.request(base, generations, self.coloring),
            None => self.show(base, tab),
        }
        self.requested_at = Instant::now();
        self.replacements_at_request = tab.replacements();
    }

    pub(super) fn show(&mut self, snapshot: Arc<Snapshot>, tab: &mut Tab) {
        self.target = None;
        if !Arc::ptr_eq(&snapshot, tab.shown()) {
            tab.show(self.change, snapshot);
            self.arrived = true;
        }
    }

    /// The step of the history that a run belongs to.
    pub(super) fn change(&self) -> Change {
        self.change
    }

    /// Whether another generation has been shown since the last call.
    pub(super) fn take_arrival(&mut self) -> bool {
        std::mem::take(&mut self.arrived)
    }

    /// An edit applies to the generation shown, so a step that began before it no longer holds.
    pub(super) fn drop_overtaken_step(&mut self, tab: &Tab) {
        if tab.replacements() != self.replacements_at_request {
            self.drop_step();
        }
    }

    /// How long a command should wait for the step under way. During a run it does not wait, and acts on the generation
    /// that the user sees.
    pub(super) fn type_ahead(&self) -> Option<Duration> {
        self.target.is_some().then(|| TYPE_AHEAD.saturating_sub(self.requested_at.elapsed()))
    }

    /// Shows the result of the step under way, if it comes within `timeout`.
    pub(super) fn take_result(&mut self, timeout: Duration, tab: &mut Tab, feedback: &mut Feedback) {
        self.drop_overtaken_step(tab);
        match self.simulator.result(timeout) {
            Some(Ok(snapshot)) => self.show(snapshot, tab),
            Some(Err(error)) => {
                self.pause();
                feedback.warn(format!("Stopped: {error}"));
            }
            None => {}
        }
    }

    pub(super) fn is_step_due(&self, now: Instant) -> bool {
        self.mode.is_some() && !self.simulator.is_busy() && self.due.is_none_or(|due| due <= now)
    }

    pub(super) fn is_randomising_due(&self, generation: &Count) -> bool {
        self.mode == Some(RunMode::Randomising) && *generation >= self.next_randomising
    }

    /// When a run will want its next step, unless it is waiting for the last.
    pub(super) fn next_step(&self) -> Option<Instant> {
        self.due.filter(|_| self.mode.is_some() && !self.simulator.is_busy())
    }

    pub(super) fn step_of_run(&mut self, now: Instant, tab: &mut Tab) {
        let interval = self.speed.interval();
        self.due = Some(self.due.map_or(now + interval, |due| (due + interval).max(now)));
        if self.is_randomising_due(tab.generation()) {
            self.next_randomising = tab.generation() + &RANDOMISING_INTERVAL.into();
        }
        let mut target = tab.generation() + &self.speed.step();
        if self.mode == Some(RunMode::Randomising) {
            target = target.min(self.next_randomising.clone());
        }
        self.seek(&tab.timeline().next_reachable(target), tab);
    }
}
