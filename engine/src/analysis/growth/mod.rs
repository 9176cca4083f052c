//! Patterns that never stop growing.
//!
//! `population` tells from the numbers of cells alone whether the growth is linear, and when its start-up is over.
//! `engine` then looks at the cells for the part that repeats, and for what it leaves.

mod engine;
mod population;

use std::fmt;

use super::cells::MOST_LISTED;
use super::classifier::Classifier;
use super::marks::KeepGoing;
use super::rule_on_surface::RuleOnSurface;
use super::runner::{Progress, Runner, later};
use super::{Analysis, Object};
use crate::{Error, NamedPattern, World};

/// The population at which a pattern that began with `first` cells is taken to grow for good, and is run no further.
pub(super) fn outgrown(first: u64) -> u64 {
    first.saturating_mul(16).saturating_add(1_000_000).min(MOST_LISTED)
}

/// The ways to grow.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum GrowthKind {
    /// It stays, and sends things out.
    Gun,
    /// It moves, and leaves only spaceships.
    Rake,
    /// It moves, and leaves anything else.
    Puffer,
    /// No part was found that repeats.
    #[default]
    Other,
}

impl fmt::Display for GrowthKind {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::Gun => "gun",
            Self::Rake => "rake",
            Self::Puffer => "puffer",
            Self::Other => "other",
        })
    }
}

/// How a pattern grows, once any start-up is over.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Growth {
    /// What kind of growth it is.
    pub kind: GrowthKind,
    /// That of the part that repeats.
    pub period: Option<u64>,
    /// How far that part moves right and down in a period, unless there are several that go different ways.
    pub displacement: Option<(i64, i64)>,
    /// As [`Object::speed`], if all the parts that move have the same.
    pub speed: Option<String>,
    /// The objects that each period adds, and how many of each, by falling count and then by apgcode.
    pub output: Vec<(Object, u64)>,
    /// Catagolue's code, such as `yl144_1_16_afb5f3db909e60548f086e22ee3353ac`, if the growth is linear.
    pub apgcode: Option<String>,
    /// The name of the famous pattern of Life that has this code.
    pub name: Option<&'static str>,
    /// The population goes as the generation to this power. It is an estimate, unless there is a code.
    pub exponent: f64,
}

/// Says what it is in a few words, without its name: `period 20 rake, c/2 orthogonal`.
impl fmt::Display for Growth {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.period {
            Some(period) => write!(formatter, "period {period} {}", self.kind)?,
            None if self.apgcode.is_some() => write!(formatter, "linear growth")?,
            None => write!(formatter, "growth with an exponent of about {:.1}", self.exponent)?,
        }
        self.speed.iter().try_for_each(|speed| write!(formatter, ", {speed}"))
    }
}

impl Analysis {
    /// How a pattern grows, or `None` if it does not, as far as the limit shows. Nothing grows on a board.
    ///
    /// Linear growth is recognised if its period is at most an eighth of the limit, and its start-up at most half.
    /// Guns, rakes and puffers are told apart under the rules that [`Analysis::census`] serves.
    ///
    /// ```
    /// use lifeboard_engine::{Analysis, NamedPattern, World};
    ///
    /// let gun = NamedPattern::find("Gosper gun").expect("it is built in").pattern();
    /// let growth = Analysis::default().growth(&World::new(gun), |_| true)?.expect("a gun grows");
    /// assert_eq!(growth.to_string(), "period 30 gun");
    /// assert_eq!((growth.output[0].0.name(), growth.output[0].1), (Some("glider"), 1));
    /// # Ok::<(), lifeboard_engine::Error>(())
    /// ```
    pub fn growth(&self, world: &World, mut keep_going: impl FnMut(f64) -> bool) -> Result<Option<Growth>, Error> {
        if world.topology().size().is_some() {
            return Ok(None);
        }
        let span = |growth: &Option<Growth>| growth.as_ref().map(|_| self.capped_limit());
        self.without_marks(world, &mut keep_going, |world, keep_going| self.growth_of_states(world, keep_going), span)
    }

    fn growth_of_states(&self, world: &World, keep_going: KeepGoing) -> Result<Option<Growth>, Error> {
        let (progress, limit) = (Progress::new(keep_going), self.capped_limit());
        let poll = || progress.poll();
        let rule_on_surface = RuleOnSurface::of(world);
        // Positions are kept small, and ages count from an even generation.
        let world = world.clone().with_states(world.states().shift(&-&world.extent().unwrap_or_default().corner));
        let mut runner = Runner::new(world.clone(), self.tuning.clone(), &poll)?;
        let wait = rule_on_surface.wait_for_even(&world);
        let world = later(&world, wait, &runner.advance(wait)?);

        let samples = population::Samples::take(&mut runner, limit, |age| progress.set(age, limit))?;
        let Some(linear) = samples.linear_growth(&mut runner, &world)? else {
            return Ok(samples.exponent().map(|exponent| Growth { exponent, ..Growth::default() }));
        };
        let Some(apgcode) = linear.apgcode() else { return Ok(None) };
        let name = NamedPattern::with_code(&apgcode).filter(|_| world.rule().is_life()).map(|known| known.name);
        let mut growth = Growth::default();
        if rule_on_surface.unlisted_family().is_none() {
            let late = later(&world, linear.age, &runner.advance(0)?);
            growth = Classifier::new(&world, &self.tuning, &poll)?.engine_of(&late, linear.period)?.unwrap_or(growth);
        }
        Ok(Some(Growth { apgcode: Some(apgcode), name, exponent: 1.0, ..growth }))
    }
}
