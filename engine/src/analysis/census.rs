//! Runs a pattern until it has settled, and lists what it has become.

use super::Analysis;
use super::cells::{MAX_LISTED, cells_of, ensure_listable, near_origin};
use super::classifier::Classifier;
use super::groups::Effort;
use super::growth::{Trend, late_age, outgrown};
use super::history::History;
use super::object::{Object, Occurrences};
use crate::model::{Count, Pattern, World};
use crate::system::Error;

/// The first check comes at no later age than this.
const FIRST_CHECK: u64 = 32;

/// How a run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Fate {
    /// Every object only repeats or flies away.
    Settled,
    /// The population was still rising steadily, as that of a gun or a puffer does. A board never has this fate.
    Growing,
    /// It had not settled at the limit, or a board had come to have too many cells to list.
    Active,
}

/// What a pattern becomes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Census {
    /// Whether it settled.
    pub fate: Fate,
    /// The first generation that is settled, or else the last that was run.
    pub world: World,
    /// Its live cells then. Marks do not count, and under B0 it is those that differ from the background.
    pub population: Count,
    /// Its objects, by falling count and then by apgcode; none unless it settled.
    pub objects: Vec<Occurrences>,
}

impl Census {
    /// The first generation from which every object only repeats or flies away.
    pub fn lifespan(&self) -> Option<&Count> {
        (self.fate == Fate::Settled).then(|| self.world.generation())
    }

    /// The object that it has settled into, if there is just one.
    pub fn single_object(&self) -> Option<&Object> {
        let [kind] = &self.objects[..] else { return None };
        (kind.places.len() == 1).then_some(&kind.object)
    }
}

impl Analysis {
    /// Runs a pattern until it has settled into objects that no longer interact, and lists them.
    ///
    /// Objects are the smallest groups of cells that evolve alone as they do together, and cells that touch in any
    /// phase stay together. An object is recognised if its period is at most a quarter of the limit, or 12. The run
    /// ends early once the population is over 2^24, or, except on a board, over 16 times that of the start and a
    /// million more. A pattern of over 2^24 cells is refused.
    ///
    /// It serves two-state and Generations rules of range 1, and History, Super and Investigator while no marked cell
    /// acts on a live one.
    ///
    /// Before each of the twenty or so generations that it checks, `keep_going` is told the share of the limit that
    /// has been used. If it declines, the result is [`Error::Cancelled`].
    pub fn census(&self, world: &World, mut keep_going: impl FnMut(f64) -> bool) -> Result<Census, Error> {
        // What has settled may yet fly into a boundary.
        let span = |census: &Census| {
            let age = census.world.generation().checked_sub(world.generation())?.saturating_u64();
            Some(age + if census.fate == Fate::Settled { self.capped_limit() } else { 0 })
        };
        let census = self.without_marks(world, |world| self.census_of_states(world, &mut keep_going), span)?;
        if census.world.rule() == world.rule() && !world.departs_from_golly() {
            return Ok(census);
        }
        // It was taken of the live cells alone, or against a background, and the result must keep what those lack.
        let age = census.world.generation().checked_sub(world.generation()).unwrap_or_default();
        Ok(Census { world: world.advance_with(age, &self.tuning.quiet())?, ..census })
    }

    fn census_of_states(&self, world: &World, keep_going: &mut dyn FnMut(f64) -> bool) -> Result<Census, Error> {
        let limit = self.capped_limit();
        ensure_listable(world.pattern())?;
        let (start, origin) = near_origin(world);
        let population = |cells: &Pattern| cells.population().saturating_u64();
        let (max_cells, rising) = match world.topology().size() {
            Some(_) => (MAX_LISTED, Fate::Active),
            None => (outgrown(population(world.pattern())), Fate::Growing),
        };

        let mut classifier = Classifier::new(world, &self.tuning)?;
        let mut history = History::of(&world.clone().with_pattern(start), &self.tuning)?;
        let census = |fate, age: u64, cells: Pattern, objects| {
            let generation = world.generation() + &age.into();
            let world = world.clone().with_pattern(cells.shift(&origin)).with_generation(generation);
            Census { fate, world, population: cells.population(), objects }
        };

        // Each check comes half as late again as the last, so that all of them cost little more than the last.
        let mut ages: Vec<_> =
            std::iter::successors(Some(limit), |&age| (age > FIRST_CHECK).then_some(age / 3 * 2)).collect();
        let mut trend = Trend::default();
        let (wait, rule_period) =
            (classifier.rule_on_surface.wait_for_even(world), classifier.rule_on_surface.rule_period());
        while let Some(age) = ages.pop() {
            let age = wait + age.saturating_sub(wait) / rule_period * rule_period;
            if ages.is_empty() && rising == Fate::Growing {
                trend.late = Some(population(&history.at(late_age(age))?) as i64);
            }
            let cells = history.at(age)?;
            self.report(age, limit);
            if !keep_going(age as f64 / limit.max(1) as f64) {
                return Err(Error::Cancelled);
            }
            trend.samples.push((age, population(&cells) as i64));
            if population(&cells) > max_cells {
                return Ok(census(rising, age, cells, Vec::new()));
            }
            if let Some(forecast) = history.forecast(&mut classifier, &cells_of(&cells)?, age, Effort::thorough(age))? {
                let age = history.lifespan(&forecast)?;
                return Ok(census(Fate::Settled, age, history.at(age)?, forecast.objects(age, &origin)));
            }
        }
        Ok(census(
            if trend.exponent().is_some() { rising } else { Fate::Active },
            limit,
            history.at(limit)?,
            Vec::new(),
        ))
    }
}
