//! Plans an animation: which generations it shows, how the frame moves, and how large that is.

use lifeboard_engine::analysis::Behaviour;
use lifeboard_engine::{Analysis, Coord, Count, Pattern, Point, Rect, Tuning, Universe, World};

use super::RenderOptions;
use super::canvas::Canvas;
use crate::error::{Error, ErrorKind};

/// The most frames after the first.
const MAX_FRAMES: u32 = 10_000;
/// So many frames are parted into objects to see where something happens, unless they have too many cells.
const SAMPLES: u64 = 32;
const MAX_CELLS_PARTED: u32 = 20_000;
/// The least padding around what happens. It holds what the samples miss, and the spaceships that escort a tagalong.
const MIN_PADDING: u8 = 8;
/// A loop may take this many periods of an engine, for the sake of what the engine has left.
const MAX_PERIODS: u8 = 6;
/// A loop shows at least so many cells of a wick, which is as long as the run.
const MIN_WICK: u8 = 64;

/// A steady movement.
#[derive(Clone)]
struct Motion {
    shift: Point,
    generations: Count,
}

impl Motion {
    fn none() -> Self {
        Self { shift: Point::default(), generations: 1u8.into() }
    }

    fn of((x, y): (i64, i64), period: u64) -> Self {
        Self { shift: Point::new(x, y), generations: period.into() }
    }

    fn after(&self, age: &Count) -> Point {
        let along = |cells: &Coord| cells * &age.clone().into() / self.generations.clone().into();
        Point::new(along(&self.shift.x), along(&self.shift.y))
    }

    fn keeps_up_with(&self, other: &Motion) -> bool {
        let both = &self.generations * &other.generations;
        self.after(&both) == other.after(&both)
    }
}

/// A stretch of a run, as it is seen from a frame that may move.
#[derive(Clone)]
pub(super) struct Animation {
    start: World,
    generations: Count,
    every: Count,
    camera: Motion,
    tuning: Tuning,
}

fn include(area: &mut Option<Rect>, rect: Rect) {
    *area = Some(area.as_ref().map_or(rect.clone(), |area| area.union(&rect)));
}

impl Animation {
    /// The animation that the options ask for, with its canvas.
    pub(super) fn plan(world: &World, options: &RenderOptions) -> Result<(Self, Canvas), Error> {
        let (generations, every) = (options.generations.clone(), options.every.clone().max(1u8.into()));
        let mut animation =
            Self { start: world.clone(), generations, every, camera: Motion::none(), tuning: options.tuning.clone() };
        if options.seamless {
            return animation.into_loop(options);
        }
        animation.check_length()?;
        if options.follow {
            animation.camera = match animation.motion()? {
                Some((motion, _)) => motion,
                None => animation.drift()?,
            };
        }
        let canvas = options.canvas(world, || animation.area())?;
        Ok((animation, canvas))
    }

    fn check_length(&self) -> Result<(), Error> {
        if self.generations > &self.every * &MAX_FRAMES.into() {
            return Err(Error::too_large(
                "the animation would be over the limit of 10,000 frames after the first; show only every so many generations",
            ));
        }
        Ok(())
    }

    fn analysis(&self) -> Analysis {
        Analysis { tuning: self.tuning.quiet(), ..Analysis::default() }
    }

    /// The motion in one period of an object, or of the part of a gun or a puffer that repeats; and whether it grows.
    fn motion(&self) -> Result<Option<(Motion, bool)>, Error> {
        let identity = self.analysis().identify(&self.start)?;
        let motion = identity.displacement().zip(identity.period()).map(|(shift, period)| Motion::of(shift, period));
        Ok(motion.map(|motion| (motion, matches!(identity.behaviour, Behaviour::Grows(_)))))
    }

    /// The motion of the middle of the bounds, from the first frame to the last.
    fn drift(&self) -> Result<Motion, Error> {
        let middle = |world: &World| Some(world.pattern().bounds()?.middle());
        Ok(match middle(&self.start).zip(middle(&self.after(&self.generations)?)) {
            Some((first, last)) => {
                Motion { shift: &last - &first, generations: self.generations.clone().max(1u8.into()) }
            }
            None => Motion::none(),
        })
    }

    fn after(&self, age: &Count) -> Result<World, Error> {
        Ok(self.start.advance_with(age.clone(), &self.tuning.quiet())?)
    }

    /// The cells of a generation, moved back by as much as the frame has moved.
    fn cells_in_view(&self, world: &World, age: &Count) -> Pattern {
        match self.camera.after(age) {
            offset if offset == Point::default() => world.pattern().clone(),
            offset => world.topology().place(&world.pattern().shift(&-&offset)),
        }
    }

    /// Makes it a loop of as few whole periods as will do. A gun or a puffer is first run for twice as long each
    /// time, until the picture repeats.
    fn into_loop(mut self, options: &RenderOptions) -> Result<(Self, Canvas), Error> {
        let refusal = || {
            Error::new(
                ErrorKind::Unsupported,
                "only an object, a gun or a puffer makes a loop; run the pattern until it is one",
            )
        };
        let (motion, grows) = self.motion()?.ok_or_else(refusal)?;
        let period = motion.generations.lcm(&self.every);
        let every = self.every.clone();
        let last_frame = |periods: u8| (&period * &periods.into()).checked_sub(&every).unwrap_or_default();
        self.generations = last_frame(1);
        self.camera = motion;
        self.check_length()?;
        if !grows {
            return options.canvas(&self.start, || self.bounds()).map(|canvas| (self, canvas));
        }
        let start = self.start.pattern().bounds();
        let near =
            start.as_ref().map(|start| start.padded((&start.width).max(&start.height).clone().max(MIN_WICK.into())));
        let (mut later, mut wait) = (self.clone(), Count::default());
        while wait <= self.analysis().limit.into() {
            let canvas = options.canvas(&self.start, || {
                Ok(later
                    .active_area(start.clone())?
                    .zip(near.as_ref())
                    .and_then(|(area, near)| area.intersection(near)))
            })?;
            for periods in 1..=MAX_PERIODS {
                let age = &period * &periods.into();
                let next = later.cells_in_view(&later.after(&age)?, &age);
                if next.crop(&canvas.rect()) == later.start.pattern().crop(&canvas.rect()) {
                    later.generations = last_frame(periods);
                    return later.check_length().map(|()| (later, canvas));
                }
            }
            wait = (wait << 1).max(self.camera.generations.clone());
            let world = self.after(&wait)?;
            later.start = world.clone().with_pattern(self.cells_in_view(&world, &wait));
        }
        Err(Error::new(ErrorKind::Unsupported, "the picture never repeats, so it makes no loop; try another view"))
    }

    /// Calls `visit` with the age of each frame.
    fn play(&self, mut visit: impl FnMut(&mut Universe, &Count) -> Result<(), Error>) -> Result<(), Error> {
        let mut universe = Universe::with_tuning(self.start.clone(), self.tuning.quiet())?;
        let mut age = Count::default();
        visit(&mut universe, &age)?;
        while let Some(left) = self.generations.checked_sub(&age).filter(|left| !left.is_zero()) {
            let step = left.min(self.every.clone());
            universe.advance(step.clone())?;
            age += &step;
            visit(&mut universe, &age)?;
        }
        Ok(())
    }

    /// Calls `visit` with the generation and the cells of each frame.
    pub(super) fn for_each_frame(
        &self,
        mut visit: impl FnMut(&Count, &Pattern) -> Result<(), Error>,
    ) -> Result<(), Error> {
        self.play(|universe, age| {
            self.tuning.control.report(|| age.to_f64() / self.generations.to_f64());
            let world = universe.world()?;
            visit(world.generation(), &self.cells_in_view(&world, age))
        })
    }

    /// The bounds of all the frames.
    fn bounds(&self) -> Result<Option<Rect>, Error> {
        let mut area = None;
        self.play(|universe, age| {
            if let Some(bounds) = universe.bounds() {
                include(&mut area, bounds.shift(&-&self.camera.after(age)));
            }
            Ok(())
        })?;
        Ok(area)
    }

    /// The bounds of the parts of a generation, except the objects that the frame does not keep up with.
    fn parts_that_stay(&self, world: &World) -> Vec<Rect> {
        let is_small = world.pattern().population() <= MAX_CELLS_PARTED.into();
        let Some(Ok(parts)) = is_small.then(|| self.analysis().parts_of(world)) else {
            return Vec::from_iter(world.pattern().bounds());
        };
        let staying = parts.into_iter().filter(|(object, _)| {
            object
                .as_ref()
                .is_none_or(|object| self.camera.keeps_up_with(&Motion::of(object.displacement(), object.period())))
        });
        staying.map(|(_, rect)| rect).collect()
    }

    /// The padded bounds of `start` and of what stays in the frame; `None` if nothing stays.
    fn active_area(&self, start: Option<Rect>) -> Result<Option<Rect>, Error> {
        let every = (self.generations.clone() / SAMPLES.into()).max(1u8.into());
        let mut area = None;
        Self { every, ..self.clone() }.play(|universe, age| {
            let back = -&self.camera.after(age);
            self.parts_that_stay(&universe.world()?).into_iter().for_each(|part| include(&mut area, part.shift(&back)));
            Ok(())
        })?;
        Ok(area.zip(start).map(|(area, start)| {
            let area = area.union(&start);
            area.padded(((&area.width).max(&area.height).clone() >> 3).max(MIN_PADDING.into()))
        }))
    }

    /// The cells to show: the bounds of all frames, cut to the active area.
    fn area(&self) -> Result<Option<Rect>, Error> {
        let active = self.active_area(self.start.pattern().bounds())?;
        Ok(self.bounds()?.map(|all| active.and_then(|active| all.intersection(&active)).unwrap_or(all)))
    }
}
