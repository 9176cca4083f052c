//! Patterns that never stop growing.
//!
//! `population` tells from the numbers of cells alone whether the growth is linear, and when its start-up is over.
//! `engine` then looks at the cells for the part that repeats, and for what it leaves. `meetings` looks beyond the
//! limit for anything that would disturb that, and `codes` takes each growing object by itself.

mod codes;
mod engine;
mod meetings;
mod population;

use std::fmt;

pub(crate) use population::{Trend, late_age};

use super::cells::{MAX_LISTED, near_origin};
use super::classifier::Classifier;
use super::rule_on_surface::RuleOnSurface;
use super::runner::{Runner, later};
use super::{Analysis, Kind, Object};
use crate::analysis::library::NamedPattern;
use crate::model::{Count, Topology, Transform, World};
use crate::system::Error;

/// No famous gun or puffer loses more than half of its population and this many cells.
const SWING: u64 = 500;

/// The population at which a pattern that began with `first` cells is taken to grow for good, and is run no further.
pub(super) fn outgrown(first: u64) -> u64 {
    first.saturating_mul(16).saturating_add(1_000_000).min(MAX_LISTED)
}

/// How a pattern grows, once any start-up is over.
#[derive(Clone, Debug, PartialEq)]
pub struct Growth {
    /// A gun, a rake or a puffer, or else [`Kind::Growing`].
    pub kind: Kind,
    /// The generation to which it was run.
    pub generation: Count,
    /// About the later generation in which a part of it may meet another, and so change the growth.
    pub meeting: Option<Count>,
    /// That of the part that repeats.
    pub period: Option<u64>,
    /// How far that part moves right and down in a period, unless there are several that go different ways.
    pub displacement: Option<(i64, i64)>,
    /// The speed, such as `c/2 orthogonal`, if all the parts that move have the same.
    pub speed: Option<String>,
    /// The objects that each period adds, and how many of each, by falling count and then by apgcode.
    pub output: Vec<(Object, u64)>,
    /// Catagolue's code for each object that grows linearly, such as `yl144_1_16_afb5f3db909e60548f086e22ee3353ac`.
    /// The ash around it plays no part.
    pub codes: Vec<String>,
    /// The name of the famous pattern of Life of which it is a generation.
    pub name: Option<&'static str>,
    /// The population goes as the generation to this power. It is an estimate, unless there is a code.
    pub exponent: f64,
    /// Whether the run was given up for its size.
    pub(super) has_outgrown: bool,
}

impl Growth {
    /// The code that all its growing objects have, if there is such a one.
    pub fn apgcode(&self) -> Option<&str> {
        self.codes.first().filter(|&first| self.codes.iter().all(|code| code == first)).map(String::as_str)
    }
}

/// Says what it is in a few words, without its name: `period 20 rake, c/2 orthogonal`.
impl fmt::Display for Growth {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.period {
            Some(period) => write!(formatter, "period {period} {}", self.kind)?,
            None if !self.codes.is_empty() => write!(formatter, "linear growth")?,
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
    pub fn growth(&self, world: &World) -> Result<Option<Growth>, Error> {
        if world.topology().size().is_some() {
            return Ok(None);
        }
        let span = |growth: &Option<Growth>| growth.as_ref().map(|_| self.capped_limit());
        self.without_marks(world, |world| self.growth_of_states(world), span)
    }

    fn growth_of_states(&self, world: &World) -> Result<Option<Growth>, Error> {
        let limit = self.capped_limit();
        let rule_on_surface = RuleOnSurface::of(world);
        // Positions are kept small, and ages count from an even generation.
        let world = world.clone().with_pattern(near_origin(world).0);
        let mut runner = Runner::new(world.clone(), &self.tuning)?;
        let wait = rule_on_surface.wait_for_even(&world);
        let world = later(&world, wait, &runner.advance(wait)?);

        let trend = Trend::take(&mut runner, limit, |age| self.report(age, limit))?;
        let growth = Growth {
            kind: Kind::Growing,
            generation: world.generation() + &trend.last_age().into(),
            meeting: None,
            period: None,
            displacement: None,
            speed: None,
            output: Vec::new(),
            codes: Vec::new(),
            name: None,
            exponent: 1.0,
            has_outgrown: trend.late.is_none(),
        };
        let Some(linear) = trend.linear_growth(&mut runner, &world)? else {
            return Ok(trend.exponent().map(|exponent| Growth { exponent, ..growth }));
        };
        let Some(code) = linear.apgcode() else { return Ok(None) };
        let growth = Growth { codes: vec![code], ..growth };
        if rule_on_surface.unlisted_family().is_some() {
            return Ok(Some(growth));
        }
        let late = later(&world, linear.age, &runner.advance(0)?);
        let mut classifier = Classifier::new(&world, &self.tuning)?;
        let Some(engine) = classifier.engine_of(&late, linear.period)? else { return Ok(Some(growth)) };

        let surveyed = engine.survey.world.generation();
        let checked = growth.generation.checked_sub(surveyed).unwrap_or_default().saturating_u64();
        if let Some(time) = meetings::first_after(&engine, &rule_on_surface, checked) {
            return Ok(Some(Growth { meeting: Some(surveyed + &time.into()), codes: Vec::new(), ..growth }));
        }
        let codes = classifier.codes(&engine.survey, linear.age, checked)?.unwrap_or(growth.codes.clone());
        let growth = engine.describe(Growth { codes, ..growth });
        Ok(Some(Growth { name: famous_ancestor(&mut runner, &world, &growth, limit)?, ..growth }))
    }
}

/// The name of the famous gun or puffer that a world of Life is, in any phase and with all that it has made so far.
/// The code only says which one to try, since many patterns share a code.
fn famous_ancestor(
    runner: &mut Runner,
    world: &World,
    growth: &Growth,
    limit: u64,
) -> Result<Option<&'static str>, Error> {
    let is_life = world.rule().is_life() && world.topology() == Topology::Plane;
    let known = growth.apgcode().filter(|_| is_life).and_then(NamedPattern::with_code);
    let Some((known, period)) = known.zip(growth.period) else { return Ok(None) };
    // After a period, even an earlier phase than the famous one has come to that.
    let cells = runner.after(world, period)?;
    let population = cells.population().saturating_u64();
    let turned = Transform::ALL.map(|turn| cells.transform(turn));
    runner.restart(World::new(known.pattern()))?;
    for age in 0..limit {
        let own = runner.population_after(age.min(1))?;
        if own > 2 * population + SWING {
            break;
        }
        if own == population {
            let descendant = runner.advance(0)?;
            if turned.iter().any(|cells| descendant.displacement_to(cells).is_some()) {
                return Ok(Some(known.name));
            }
        }
    }
    Ok(None)
}
