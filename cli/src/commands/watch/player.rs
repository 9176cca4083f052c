//! A run and the camera on it. It knows nothing of terminals.

use std::time::Duration;

use lifeboard_engine::model::Viewport;
use lifeboard_engine::{Control, Coord, Count, Error, Point, Rect, Topology, Tuning, Universe, World};

use crate::half_blocks::scale_to_fit;

/// At a speed of s there are 2^s frames a second. Above this speed the steps grow instead, which spares a slow link.
const FULL_FRAME_RATE: u32 = 4;
const FIRST_SPEED: u32 = 3;
const MAX_SPEED: u32 = 68;
/// A cell takes at most 2^2 pixels on a side.
const CLOSEST: i32 = -2;
/// A step back starts from the nearest world that was kept: the first, or one of the last few.
const STEPS_PER_CHECKPOINT: u32 = 32;
const MAX_CHECKPOINTS: usize = 32;
/// What is followed may stray so many pixels, so that its phases do not shake the picture.
const SLACK: u8 = 3;

#[derive(Clone, Copy)]
pub(super) enum Command {
    Pause,
    Step,
    StepBack,
    Restart,
    Faster,
    Slower,
    /// By so many eighths of the screen.
    Pan(i8, i8),
    /// Out by so many doublings.
    Zoom(i32),
    Fit,
    Follow,
    Help,
    Quit,
}

pub(super) struct Player {
    pub(super) universe: Universe,
    pub(super) topology: Topology,
    /// In the order of their generations.
    checkpoints: Vec<World>,
    steps: u32,
    /// The generation that it is on the way to.
    goal: Count,
    every: Count,
    speed: u32,
    /// The cell in the middle of the screen. A pixel is 2^zoom cells wide.
    centre: Point,
    pub(super) zoom: i32,
    pixels: [u32; 2],
    must_fit: bool,
    pub(super) is_following: bool,
    pub(super) is_paused: bool,
    pub(super) shows_help: bool,
    pub(super) has_quit: bool,
    /// Why the run has stopped.
    pub(super) failure: Option<Error>,
}

impl Player {
    pub(super) fn new(world: World, every: Count, tuning: Tuning) -> Result<Self, Error> {
        Ok(Self {
            universe: Universe::with_tuning(world.clone(), tuning)?,
            topology: world.topology(),
            goal: world.generation().clone(),
            checkpoints: vec![world],
            steps: 0,
            every,
            speed: FIRST_SPEED,
            centre: Point::default(),
            zoom: 0,
            pixels: [1; 2],
            must_fit: true,
            is_following: false,
            is_paused: false,
            shows_help: false,
            has_quit: false,
            failure: None,
        })
    }

    pub(super) fn generation(&self) -> &Count {
        self.universe.generation()
    }

    pub(super) fn is_busy(&self) -> bool {
        self.goal != *self.generation()
    }

    pub(super) fn frames_per_second(&self) -> u32 {
        1 << self.speed.min(FULL_FRAME_RATE)
    }

    pub(super) fn interval(&self) -> Duration {
        Duration::from_secs(1) / self.frames_per_second()
    }

    pub(super) fn step(&self) -> Count {
        self.every.clone() << self.speed.saturating_sub(FULL_FRAME_RATE)
    }

    /// The cells that so many pixels cover.
    fn cells(&self, pixels: u32) -> Count {
        (Count::from(pixels) << self.zoom.max(0).unsigned_abs()) >> self.zoom.min(0).unsigned_abs()
    }

    /// The time for the next frame has come.
    pub(super) fn tick(&mut self) {
        if !self.is_paused && !self.is_busy() {
            self.goal += &self.step();
        }
    }

    pub(super) fn apply(&mut self, command: Command) {
        if std::mem::take(&mut self.shows_help) && matches!(command, Command::Help | Command::Quit) {
            return;
        }
        let first = self.checkpoints[0].generation().clone();
        match command {
            Command::Pause if self.is_paused => self.is_paused = false,
            Command::Pause => self.stop_at(self.generation().clone()),
            Command::Step => self.stop_at(&self.goal + &self.step()),
            Command::StepBack => self.stop_at(self.goal.checked_sub(&self.step()).unwrap_or_default().max(first)),
            Command::Restart => self.stop_at(first),
            Command::Faster => self.speed = (self.speed + 1).min(MAX_SPEED),
            Command::Slower => {
                self.speed = self.speed.saturating_sub(1);
                self.goal = self.goal.clone().min(self.generation() + &self.step());
            }
            Command::Pan(x, y) => {
                let along = |steps: i8, pixels: u32| {
                    Coord::from(self.cells(pixels / 8).max(1u8.into())) * i64::from(steps).into()
                };
                self.centre = &self.centre + &Point::new(along(x, self.pixels[0]), along(y, self.pixels[1]));
                self.is_following = false;
            }
            Command::Zoom(doublings) => self.zoom = (self.zoom + doublings).max(CLOSEST),
            Command::Fit => self.must_fit = true,
            Command::Follow => self.is_following = !self.is_following,
            Command::Help => self.shows_help = true,
            Command::Quit => self.has_quit = true,
        }
    }

    fn stop_at(&mut self, generation: Count) {
        self.is_paused = true;
        self.goal = generation;
    }

    fn try_work(&mut self) -> Result<(), Error> {
        if self.goal < *self.generation() {
            self.checkpoints.retain(|world| *world.generation() <= self.goal);
            self.universe.set_world(self.checkpoints.last().expect("no goal lies before the first").clone())?;
        }
        self.universe.advance(self.goal.checked_sub(self.generation()).unwrap_or_default())?;
        self.steps += 1;
        if self.steps.is_multiple_of(STEPS_PER_CHECKPOINT) {
            if self.checkpoints.len() == MAX_CHECKPOINTS {
                drop(self.checkpoints.remove(1));
            }
            self.checkpoints.push(self.universe.world()?);
        }
        Ok(())
    }

    /// Goes on towards the goal, until it is there or is cancelled.
    pub(super) fn work(&mut self, control: Control) {
        if self.is_busy() {
            self.universe.set_control(control);
            self.failure = self.try_work().err().filter(|error| *error != Error::Cancelled);
            if self.failure.is_some() {
                self.stop_at(self.generation().clone());
            }
        }
    }

    fn fit(&mut self, rect: Rect) {
        let reduction = scale_to_fit(&rect.width, self.pixels[0]).max(scale_to_fit(&rect.height, self.pixels[1]));
        self.zoom = reduction as i32;
        // A pattern of the plane is not enlarged, since it needs room to grow.
        let fits_closer = |player: &Self| {
            [&rect.width, &rect.height]
                .into_iter()
                .zip(player.pixels)
                .all(|(length, pixels)| *length <= player.cells(pixels / 2))
        };
        while self.topology.size().is_some() && (CLOSEST + 1..=0).contains(&self.zoom) && fits_closer(self) {
            self.zoom -= 1;
        }
        self.centre = rect.middle();
    }

    /// Aims the camera for a screen of so many pixels, and returns the viewport and its width. Where cells are
    /// enlarged, the viewport has a pixel for each.
    pub(super) fn viewport(&mut self, pixels: [u32; 2]) -> (Viewport, u32) {
        self.pixels = pixels;
        let bounds = self.universe.bounds();
        if std::mem::take(&mut self.must_fit)
            && let Some(rect) = self.topology.size().map(|size| size.rect()).or(bounds.clone())
        {
            self.fit(rect);
        }
        if let Some(target) = bounds.filter(|_| self.is_following).as_ref().map(Rect::middle) {
            let slack = Coord::from(self.cells(SLACK.into()).max(2u8.into()));
            let near = |own: &Coord, target: Coord| own.clone().clamp(&target - &slack, &target + &slack);
            self.centre = Point::new(near(&self.centre.x, target.x), near(&self.centre.y, target.y));
        }
        let [width, height] = pixels.map(|pixels| pixels.div_ceil(1 << self.zoom.min(0).unsigned_abs()));
        let scale = self.zoom.max(0).unsigned_abs();
        let corner = &self.centre - &Point::new(Count::from(width / 2) << scale, Count::from(height / 2) << scale);
        (Viewport::new(corner, width, height, scale), width)
    }
}
