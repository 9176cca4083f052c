//! The parts of the editor that every subject works on, and what takes several of them at once.

use std::time::{Duration, Instant};

use lifeboard_engine::{Count, Pattern, Point, Rect, Rule};

use super::camera::Camera;
use super::feedback::Feedback;
use super::jobs::Jobs;
use super::playback::{Playback, Speed};
use super::presets;
use super::random::{Seeds, randomised, square_around};
use super::tab::Tab;
use super::viewer_script::Script;

/// The board that the editor starts with, and the view of an empty plane.
pub(super) const FIRST_SIZE: [u8; 2] = [80, 50];
/// The side of the square that a randomising run fills.
const RANDOMISED_SIDE: u8 = 5;
/// The share of live cells in the workbench's random squares.
const WORKBENCH_DENSITY: f64 = 0.5;

/// A tab that is not shown.
pub(super) struct HiddenTab {
    tab: Tab,
    camera: Camera,
    speed: Speed,
    /// The generation that was being computed for it, which goes on when it is shown again.
    target: Option<Count>,
}

pub(super) struct Context {
    pub(super) tab: Tab,
    /// The other tabs, of which the last was shown latest.
    pub(super) hidden: Vec<HiddenTab>,
    pub(super) playback: Playback,
    pub(super) camera: Camera,
    pub(super) feedback: Feedback,
    pub(super) jobs: Jobs,
    pub(super) seeds: Seeds,
    /// The state that was last chosen to draw in, and under which rule.
    pub(super) chosen_state: Option<(Rule, u8)>,
}

impl Context {
    pub(super) fn drawing_state(&self) -> u8 {
        match (&self.chosen_state, self.tab.world().rule()) {
            (_, rule) if rule.states() == 2 => 1,
            (Some((chosen_for, state)), rule) if chosen_for == rule => *state,
            (_, rule) => presets::usual_state(rule),
        }
    }

    pub(super) fn choose_state(&mut self, state: u8) {
        let rule = self.tab.world().rule();
        self.chosen_state = Some((rule.clone(), state.min(rule.highest_state())));
        let state = self.drawing_state();
        self.feedback.say(match self.tab.world().rule().state_name(state) {
            Some(name) => format!("Drawing in state {state}, {name}"),
            None => format!("Drawing in state {state}"),
        });
    }

    /// Goes round the rule's states, by a step of 1 or -1.
    pub(super) fn cycle_state(&mut self, step: isize) {
        let states = self.tab.world().rule().states() as isize;
        self.choose_state((isize::from(self.drawing_state()) + step).rem_euclid(states) as u8);
    }

    /// The board, or the view along an endless axis.
    pub(super) fn board_or_view(&self) -> Rect {
        self.tab.topology().widen(self.camera.visible())
    }

    pub(super) fn centre(&self) -> Point {
        self.board_or_view().middle()
    }

    /// Shows the whole board, or the whole pattern on the plane.
    pub(super) fn fit(&mut self) {
        let [width, height] = FIRST_SIZE;
        let around_cursor = || Rect::new(self.tab.cursor() - &Point::new(width / 2, height / 2), width, height);
        let world = self.tab.world();
        self.camera.set_hexagonal(world.rule().is_hexagonal());
        let rect = world.extent().unwrap_or_else(|| world.topology().widen(around_cursor()));
        if world.topology().size().is_some() { self.camera.fit_board(&rect) } else { self.camera.fit(&rect) }
    }

    /// The cells with a small square made random, unless that fails.
    pub(super) fn randomised_around(&mut self, centre: &Point, side: u8) -> Option<Pattern> {
        let cells = randomised(self.tab.world(), &square_around(centre, side), WORKBENCH_DENSITY, self.seeds.next());
        cells.map_err(|error| self.feedback.warn(format!("Cannot fill it: {error}"))).ok()
    }

    /// Goes to a generation, as a step of the history with this name.
    pub(super) fn go_to(&mut self, name: &'static str, generation: Count) {
        self.playback.begin_move(name);
        self.playback.go_to(generation, &mut self.tab, &mut self.feedback);
    }

    /// Undoes or redoes by `step`. `words` are what to say before the name of the step, and if there is none.
    pub(super) fn move_in_history(&mut self, step: fn(&mut Tab) -> Option<&'static str>, words: [&str; 2]) {
        let before = self.tab.topology();
        let Some(name) = step(&mut self.tab) else { return self.feedback.say(words[1]) };
        self.feedback.say(format!("{} {name}", words[0]));
        self.playback.pause();
        if before != self.tab.topology() {
            self.fit();
        }
    }

    /// Cancels the step and the jobs under way.
    pub(super) fn stop_work(&mut self) {
        self.jobs.cancel();
        self.playback.pause();
    }

    /// Shows a generation that has been computed, or is within `timeout`.
    pub(super) fn take_step(&mut self, timeout: Duration) {
        self.playback.take_result(timeout, &mut self.tab, &mut self.feedback);
        self.notice_changes();
    }

    /// Drops a step that an edit has overtaken, and follows a pattern that has moved on.
    pub(super) fn notice_changes(&mut self) {
        self.playback.drop_overtaken_step(&self.tab);
        self.camera.set_hexagonal(self.tab.world().rule().is_hexagonal());
        if self.playback.take_arrival() {
            self.camera.follow(self.tab.shown().bounds.as_ref());
        }
    }

    /// Asks for the next generation of a run if it is due, and returns when to come again.
    pub(super) fn continue_run(&mut self, now: Instant) -> Option<Instant> {
        if self.playback.is_step_due(now) {
            if self.playback.is_randomising_due(self.tab.generation())
                && let Some(cells) = self.randomised_around(&self.centre(), RANDOMISED_SIDE)
            {
                self.tab.transact(self.playback.change(), |edit| edit.set_cells(cells));
            }
            self.playback.step_of_run(now, &mut self.tab);
        }
        self.playback.next_step()
    }

    /// All the tabs, in the order in which they were opened.
    pub(super) fn tabs(&self) -> Vec<&Tab> {
        let mut tabs: Vec<_> = self.hidden.iter().map(|hidden| &hidden.tab).chain([&self.tab]).collect();
        tabs.sort_by_key(|tab| tab.file());
        tabs
    }

    /// The generation that a tab shows, or will once it has been computed.
    pub(super) fn target_generation<'a>(&'a self, tab: &'a Tab) -> &'a Count {
        let hidden = self.hidden.iter().find(|hidden| hidden.tab.file() == tab.file());
        hidden.map_or(self.playback.target(), |hidden| hidden.target.as_ref()).unwrap_or(tab.generation())
    }

    /// Shows a tab, and returns the one that was shown. All share their slots.
    fn exchange(&mut self, HiddenTab { mut tab, mut camera, speed, target }: HiddenTab) -> HiddenTab {
        tab.adopt_slots(self.tab.slots().clone());
        camera.resize(self.camera.screen());
        let last = HiddenTab {
            target: self.playback.target().cloned(),
            speed: self.playback.replace_speed(speed),
            tab: std::mem::replace(&mut self.tab, tab),
            camera: std::mem::replace(&mut self.camera, camera),
        };
        if let Some(target) = target {
            self.go_to("go to the generation", target);
        }
        last
    }

    pub(super) fn add_tab(&mut self, tab: Tab) {
        let last = self.exchange(HiddenTab { tab, camera: Camera::default(), speed: Speed::default(), target: None });
        self.hidden.push(last);
        self.fit();
        self.follow_script();
    }

    /// Takes the view, the speed and the labels from a script for LifeViewer in the comments.
    pub(super) fn follow_script(&mut self) {
        let Script { zoom, offset, rate, step, labels } = Script::of(&self.tab.notes().comments);
        let bounds = self.tab.shown().bounds.clone().unwrap_or_default();
        if zoom.is_some() || offset.is_some() {
            let [x, y] = offset.unwrap_or_default().map(|cells| cells.round() as i64);
            self.camera.show(&(&bounds.middle() + &Point::new(x, y)), zoom);
        }
        // With a step alone, LifeViewer takes one in each frame.
        if let Some(rate) = rate.or(step.map(|_| f64::INFINITY)) {
            self.playback.replace_speed(Speed::new(rate as u32, (step.unwrap_or(1.0) as u64).into()));
        }
        self.tab.labels = labels.into_iter().map(|(cell, text)| (&bounds.corner + &cell, text)).collect();
    }

    pub(super) fn show_tab(&mut self, file: usize) {
        if let Some(index) = self.hidden.iter().position(|hidden| hidden.tab.file() == file) {
            let next = self.hidden.remove(index);
            let last = self.exchange(next);
            self.hidden.push(last);
        }
    }

    /// Goes round the tabs, by a step of 1 or -1.
    pub(super) fn cycle_tabs(&mut self, step: isize) {
        let tabs = self.tabs();
        let present = tabs.partition_point(|tab| tab.file() < self.tab.file());
        self.show_tab(tabs[(present as isize + step).rem_euclid(tabs.len() as isize) as usize].file());
    }

    /// Drops a tab, unless it is the only one. If it was shown, the one that was shown before it comes back.
    pub(super) fn remove_tab(&mut self, file: usize) {
        if self.tab.file() == file
            && let Some(previous) = self.hidden.last()
        {
            self.show_tab(previous.tab.file());
        }
        for closed in self.hidden.extract_if(.., |hidden| hidden.tab.file() == file) {
            self.tab.inherit_slots(&closed.tab);
        }
    }
}
