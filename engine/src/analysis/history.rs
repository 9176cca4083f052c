//! The run of a pattern, which is kept so as to go back for the generation in which it settled.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use num_integer::Integer;

use super::cells::cells_of;
use super::classifier::Classifier;
use super::cycle::Group;
use super::encounters::ByVelocity;
use super::groups::Effort;
use super::object::Occurrences;
use super::rule_on_surface::RuleOnSurface;
use super::runner::{Runner, later};
use crate::model::state_cell::StateCell;
use crate::model::{Pattern, Point, World};
use crate::system::{Error, Tuning};

/// Spaceships that take longer than this to circle a torus are not followed.
const MAX_ORBIT: u64 = 1 << 26;
const CHECKS_PER_ORBIT: u64 = 16;
/// The first age that the search for a lifespan tries, unless a kept one serves.
const FIRST_GUESS: u64 = 1024;

/// The number from `first` to `last` that ends in the most binary zeros. Runs between such ages need no short steps.
fn roundest(first: u64, last: u64) -> u64 {
    let low_digits = (first.saturating_sub(1) ^ last).checked_ilog2().unwrap_or(0);
    last >> low_digits << low_digits
}

/// The run of a pattern. Ages count from its start.
pub(crate) struct History {
    /// Gives the rule, the surface and the generation at age 0. The cells are in `kept`.
    start: World,
    kept: BTreeMap<u64, Pattern>,
    runner: Runner,
    /// The age at which the runner stands.
    reached: Option<u64>,
}

/// The groups that were found at some age, and so a forecast for every other.
pub(crate) struct Forecast {
    pub(crate) rule_on_surface: RuleOnSurface,
    pub(crate) groups: Vec<Group>,
    pub(crate) age: u64,
}

impl Forecast {
    pub(crate) fn time(&self, age: u64) -> i64 {
        age as i64 - self.age as i64
    }

    /// The cells at an age, in no order.
    pub(crate) fn cells(&self, age: u64) -> impl Iterator<Item = StateCell> {
        self.groups.iter().flat_map(move |group| group.cells(self.time(age)))
    }

    /// The generations after which every group is back in its place on a closed surface.
    pub(super) fn orbit(&self) -> Option<u64> {
        let mut orbit: u64 = 1;
        for group in &self.groups {
            let mut periods = 1;
            for (lap, shift) in self.rule_on_surface.axes.periods().into_iter().zip(group.shift().axes()) {
                // What moves along an axis that does not wrap never comes back.
                let length = lap.or((shift == 0).then_some(1))?;
                periods = periods.lcm(&(length / length.gcd(&shift)));
            }
            let own = Some(periods.checked_mul(group.period())? as u64).filter(|&own| own <= MAX_ORBIT)?;
            orbit = Some(orbit.lcm(&own)).filter(|&orbit| orbit <= MAX_ORBIT)?;
        }
        Some(orbit)
    }

    /// The ages after `from` at which two groups that have just met would not be as forecast, the latest first.
    pub(crate) fn disturbances(&self, from: u64) -> Vec<u64> {
        let mut ages = Vec::new();
        for (a, b, times) in
            ByVelocity::new(&self.groups, &self.rule_on_surface).encounters(self.time(from) as f64..=-1.0)
        {
            let pair = |time| {
                self.rule_on_surface.axes.locate_all(self.groups[a].cells(time).chain(self.groups[b].cells(time)))
            };
            let times = *times.start() as i64..=*times.end() as i64;
            let disturbed = times.filter(|&time| self.rule_on_surface.step(time, &pair(time)) != pair(time + 1));
            ages.extend(disturbed.map(|time| self.age.saturating_add_signed(time + 1)));
        }
        ages.sort_unstable_by_key(|&age| Reverse(age));
        ages
    }

    pub(crate) fn objects(&self, age: u64, origin: &Point) -> Vec<Occurrences> {
        let mut kinds = BTreeMap::new();
        for (object, area) in self.groups.iter().flat_map(|group| group.objects_at(self.time(age))) {
            let axes = self.rule_on_surface.axes;
            let area = axes.lap_home(if axes.is_twisted() { area.middle() } else { area.first }).area(area);
            let new = || Occurrences { object: object.clone(), places: Vec::new() };
            kinds.entry(object.apgcode()).or_insert_with(new).places.push(area.rect_from(origin));
        }
        let mut objects: Vec<_> = kinds.into_values().collect();
        objects
            .iter_mut()
            .for_each(|kind| kind.places.sort_by_key(|place| (place.corner.y.clone(), place.corner.x.clone())));
        objects.sort_by_key(|kind| Reverse(kind.places.len()));
        objects
    }
}

impl History {
    /// `kept` has the cells at age 0, and at any others.
    pub(crate) fn new(start: World, kept: BTreeMap<u64, Pattern>, runner: Runner) -> Self {
        Self { start, kept, runner, reached: None }
    }

    /// The run of a world, of which only the start is known yet.
    pub(super) fn of(start: &World, tuning: &Tuning) -> Result<Self, Error> {
        Ok(Self::new(start.clone(), [(0, start.pattern().clone())].into(), Runner::new(start.clone(), tuning)?))
    }

    pub(crate) fn at(&mut self, age: u64) -> Result<Pattern, Error> {
        let (&from, cells) = self.kept.range(..=age).next_back().expect("the start is always kept");
        if from == age {
            return Ok(cells.clone());
        }
        // Setting up a run takes as long as some hundred generations.
        let cells = match self.reached.take() {
            Some(reached) if reached == from => self.runner.advance(age - from)?,
            _ => self.runner.after(&later(&self.start, from, cells), age - from)?,
        };
        self.reached = Some(age);
        self.kept.insert(age, cells.clone());
        Ok(cells)
    }

    fn agrees(&mut self, forecast: &Forecast, age: u64) -> Result<bool, Error> {
        let cells = self.at(age)?;
        Ok(cells.population() == forecast.cells(age).count().into()
            && cells_of(&cells)? == forecast.rule_on_surface.axes.locate_all(forecast.cells(age)))
    }

    /// The first age from which the forecast holds for good.
    pub(crate) fn lifespan(&mut self, forecast: &Forecast) -> Result<u64, Error> {
        let mut earliest = 0;
        'search: loop {
            let mut latest = forecast.age;
            while earliest < latest {
                // A kept age needs no run, so the latest in the upper half is tried first.
                let kept = self.kept.range(earliest.midpoint(latest)..latest).next_back();
                // Otherwise the ages double, so that no run goes far past a short lifespan.
                let middle =
                    kept.map_or(roundest(earliest, (latest - 1).min(2 * earliest + FIRST_GUESS)), |(&age, _)| age);
                if self.agrees(forecast, middle)? { latest = middle } else { earliest = middle + 1 }
            }
            // A passing spaceship can raise a spark that leaves no trace, which bisection may have stepped over.
            for age in forecast.disturbances(latest) {
                if !self.agrees(forecast, age)? {
                    earliest = age + 1;
                    continue 'search;
                }
            }
            return Ok(latest);
        }
    }

    /// The forecast from some age, if the pattern has settled by then.
    pub(crate) fn forecast(
        &mut self,
        classifier: &mut Classifier,
        cells: &[StateCell],
        age: u64,
        effort: Effort,
    ) -> Result<Option<Forecast>, Error> {
        let Some(groups) = classifier.settled_groups(cells, effort)? else { return Ok(None) };
        let forecast = Forecast { rule_on_surface: classifier.rule_on_surface.clone(), groups, age };
        let axes = classifier.rule_on_surface.axes;
        // Along a twisted surface a spaceship goes on, but it may come to meet itself.
        let slides = forecast.groups.iter().all(|group| axes.allows_shift(group.shift()));
        let keeps_pace = forecast.groups.iter().all(|group| group.keeps_pace_with(&forecast.groups[0]));
        let holds = if axes.is_closed() { (slides && keeps_pace) || self.survives_orbit(&forecast)? } else { slides };
        if holds {
            return Ok(Some(forecast));
        }
        // A spaceship will meet something, and the board as a whole may repeat even so, as when it bounces.
        Ok(classifier
            .classify_on_board(cells, effort.generations)?
            .map(|all| Forecast { groups: vec![all], ..forecast }))
    }

    /// Round a closed surface spaceships come back, so only a run can show that they miss everything.
    fn survives_orbit(&mut self, forecast: &Forecast) -> Result<bool, Error> {
        let Some(orbit) = forecast.orbit() else { return Ok(false) };
        // A collision shows early, and saves the rest of the run.
        for check in 1..=CHECKS_PER_ORBIT {
            if !self.agrees(forecast, forecast.age + orbit * check / CHECKS_PER_ORBIT)? {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

#[cfg(test)]
mod tests {
    use super::roundest;

    #[test]
    fn the_roundest_number_has_the_most_zeros_at_its_end() {
        for (first, last) in (1..70).flat_map(|first| (first..70).map(move |last| (first, last))) {
            assert_eq!(Some(roundest(first, last)), (first..=last).max_by_key(|number| number.trailing_zeros()));
        }
        assert_eq!([0, 1, 6].map(|last| roundest(0, last)), [0, 1, 4]);
    }
}
