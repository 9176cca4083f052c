//! Running, stepping and going back. Each is a seek: find the best keyframe, and replay from it.

use std::fmt;
use std::sync::Arc;
use std::time::{Duration, Instant};

use lifeboard_engine::Count;

use super::history::Change;
use super::simulator::Simulator;
use super::{Editor, Frame, Wake};

/// Frames per second at the speeds below one generation a frame, and then at all others.
const RATES: [u32; 7] = [1, 2, 4, 8, 15, 30, 60];
const FASTEST: usize = RATES.len() + 255;
/// How long a command waits for a step that was typed before it, so that fast typing acts on the right generation.
const TYPE_AHEAD: Duration = Duration::from_millis(80);
/// A step that takes longer than this gets a progress bar.
const NOTICEABLE: Duration = Duration::from_millis(300);
const STIR_INTERVAL: u8 = 100;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Run {
    Free,
    UntilKey,
    /// Until a key, with the centre randomised at intervals.
    Stirring,
}

/// An index into [`RATES`]; beyond them, each level doubles the generations in a frame.
#[derive(Clone, Copy)]
pub(crate) struct Speed(usize);

impl Speed {
    fn exponent(self) -> u32 {
        self.0.saturating_sub(RATES.len() - 1) as u32
    }

    fn interval(self) -> Duration {
        Duration::from_secs(1) / RATES[self.0.min(RATES.len() - 1)]
    }

    /// As many generations as a frame has, and at least 8.
    pub(super) fn big_step(self) -> Count {
        Count::power_of_two(self.exponent().max(3))
    }
}

impl fmt::Display for Speed {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.exponent() {
            0 => write!(formatter, "{} per second", RATES[self.0]),
            exponent @ 1..=10 => write!(formatter, "{} per frame", 1 << exponent),
            exponent => write!(formatter, "2^{exponent} per frame"),
        }
    }
}

pub(crate) struct Clock {
    simulator: Simulator,
    pub(crate) run: Option<Run>,
    pub(crate) speed: Speed,
    /// The generation that the user asked for, while it is being computed.
    target: Option<Count>,
    /// When the last step was asked for.
    asked: Instant,
    /// When a run's next step is due.
    due: Option<Instant>,
    next_stir: Count,
}

impl Clock {
    pub(super) fn new(wake: Wake) -> Self {
        let simulator = Simulator::new(wake);
        Self {
            simulator,
            run: None,
            speed: Speed(5),
            target: None,
            asked: Instant::now(),
            due: None,
            next_stir: Count::default(),
        }
    }

    /// How far a step has got, if it is taking long.
    pub(crate) fn progress(&self) -> Option<f32> {
        (self.simulator.is_busy() && self.asked.elapsed() > NOTICEABLE).then(|| self.simulator.progress())
    }
}

impl Editor {
    pub(super) fn is_seeking(&self) -> bool {
        self.clock.simulator.is_busy() && self.clock.run.is_none()
    }

    /// Whether it runs, or is at a step long enough to be worth stopping.
    pub(crate) fn is_advancing(&self) -> bool {
        self.clock.run.is_some() || self.clock.progress().is_some()
    }

    pub(super) fn drop_step(&mut self) {
        self.clock.simulator.cancel();
        self.clock.target = None;
    }

    pub(super) fn pause(&mut self) {
        self.drop_step();
        self.clock.run = None;
    }

    pub(super) fn run(&mut self, run: Run) {
        self.drop_step();
        (self.clock.run, self.clock.due, self.clock.next_stir) = (Some(run), None, self.world().generation().clone());
    }

    pub(super) fn change_speed(&mut self, levels: isize) {
        self.clock.speed = Speed(self.clock.speed.0.saturating_add_signed(levels).min(FASTEST));
        self.clock.due = None;
        if self.clock.run.is_some() && self.clock.progress().is_some() {
            self.drop_step();
        }
    }

    /// The generation that is shown, or that will be once the steps typed so far are done.
    fn heading_for(&self) -> &Count {
        self.clock.target.as_ref().unwrap_or(self.world().generation())
    }

    pub(super) fn step(&mut self, generations: &Count) {
        let target = self.heading_for() + generations;
        self.go_to(self.state.timeline.next_reachable(target));
    }

    pub(super) fn step_back(&mut self) {
        match self.heading_for().checked_sub(&1u8.into()).filter(|target| target >= self.state.timeline.start()) {
            Some(target) => self.go_to(target),
            None => self.say("This is the start"),
        }
    }

    /// Pauses, and shows a generation as soon as it is known.
    pub fn go_to(&mut self, generation: Count) {
        self.pause();
        let target = self.state.timeline.reachable(generation.clone());
        if target != generation {
            self.warn(format!("Generation {generation} is no longer known, so this is the start"));
        }
        self.clock.target = Some(target.clone());
        self.seek(&target);
    }

    /// Goes to a point between the start, at 0, and the furthest generation seen, at 1.
    pub(crate) fn scrub(&mut self, share: f32) {
        let timeline = &self.state.timeline;
        let scaled = timeline.age(timeline.end()) * Count::from((share.clamp(0.0, 1.0) * 65536.0) as u32);
        let target = timeline.reachable(timeline.start() + &((scaled + 32768u32.into()) >> 16));
        if target != *self.heading_for() || self.clock.run.is_some() {
            self.go_to(target);
        }
    }

    fn seek(&mut self, target: &Count) {
        let base = self.state.timeline.base_for(target, &self.state.frame).clone();
        match target.checked_sub(base.generation()).filter(|generations| !generations.is_zero()) {
            Some(generations) => self.clock.simulator.request(base, generations),
            None => self.arrive(base),
        }
        self.clock.asked = Instant::now();
    }

    pub(super) fn arrive(&mut self, frame: Arc<Frame>) {
        self.clock.target = None;
        if !Arc::ptr_eq(&frame, &self.state.frame) {
            self.remember(Change::Time);
            self.state.timeline.visit(&frame);
            self.show(frame);
            self.keep_following();
        }
    }

    fn take_outcome(&mut self, patience: Duration) {
        match self.clock.simulator.outcome(patience) {
            Some(Ok(frame)) => self.arrive(frame),
            Some(Err(error)) => {
                self.pause();
                self.warn(format!("Stopped: {error}"));
            }
            None => {}
        }
    }

    pub(super) fn await_step(&mut self) {
        if self.clock.target.is_some() {
            self.take_outcome(TYPE_AHEAD.saturating_sub(self.clock.asked.elapsed()));
        }
    }

    pub(super) fn tick_clock(&mut self, now: Instant) -> Option<Instant> {
        self.take_outcome(Duration::ZERO);
        if self.clock.simulator.is_busy() {
            return Some(now + NOTICEABLE);
        }
        // A run holds its breath while the user draws, or answers a question.
        let run = self.clock.run.filter(|_| !self.is_drawing() && self.question.is_none())?;
        if self.clock.due.is_none_or(|due| due <= now) {
            let interval = self.clock.speed.interval();
            self.clock.due = Some(self.clock.due.map_or(now + interval, |due| (due + interval).max(now)));
            let mut target = self.world().generation() + &Count::power_of_two(self.clock.speed.exponent());
            if run == Run::Stirring {
                if *self.world().generation() >= self.clock.next_stir {
                    self.remember(Change::Time);
                    self.stir();
                    self.clock.next_stir = self.world().generation() + &STIR_INTERVAL.into();
                }
                target = target.min(self.clock.next_stir.clone());
            }
            self.seek(&self.state.timeline.next_reachable(target));
        }
        self.clock.due
    }
}
