//! Runs a pattern until it has settled, and then goes back for the generation in which it did.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use num_integer::Integer;

use super::cells::{MOST_LISTED, cells_of};
use super::classifier::{Classifier, Group};
use super::encounters::ByVelocity;
use super::groups::Effort;
use super::growth::outgrown;
use super::marks::KeepGoing;
use super::rule_on_surface::RuleOnSurface;
use super::runner::{Progress, Runner, later};
use super::{AGE_PER_PERIOD, Analysis, HIGHEST_LIMIT, Object};
use crate::state_cell::StateCell;
use crate::{Count, Error, Point, Rect, States, World};

/// Spaceships that take longer than this to circle a torus are not followed.
const LONGEST_ORBIT: u64 = 1 << 26;
const CHECKS_PER_ORBIT: u64 = 16;
/// The first look comes at no later age than this.
const FIRST_LOOK: u64 = 32;
/// A population is rising steadily if it has gained more at each of the last so many looks.
const RISING_LOOKS: usize = 4;

/// How a run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Fate {
    /// Every object only repeats or flies away.
    Settled,
    /// The population was still rising steadily, as that of a gun or a puffer does. A board never has this fate.
    Growing,
    /// It had not settled at the limit, or a board had come to have too many cells to list.
    Active,
}

/// The objects of a census that have the same apgcode.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Occurrences {
    /// One of them.
    pub object: Object,
    /// The bounds of each, in reading order. They may reach over joined edges: on a torus, the right and the bottom one.
    pub places: Vec<Rect>,
}

/// What a pattern becomes.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Census {
    /// Whether it settled.
    pub fate: Fate,
    /// The first generation that is settled, or else the last that was run.
    pub world: World,
    /// Its objects, by falling count and then by apgcode; none unless it settled.
    pub objects: Vec<Occurrences>,
}

impl Census {
    /// The first generation from which every object only repeats or flies away.
    pub fn lifespan(&self) -> Option<&Count> {
        (self.fate == Fate::Settled).then(|| self.world.generation())
    }
}

/// The run of a pattern. Ages count from its start.
struct History<'a> {
    start: World,
    kept: BTreeMap<u64, States>,
    runner: Runner<'a>,
}

/// The groups that were found at some age, and so a forecast for every other.
struct Forecast {
    rule_on_surface: RuleOnSurface,
    groups: Vec<Group>,
    age: u64,
}

impl Forecast {
    fn time(&self, age: u64) -> i64 {
        age as i64 - self.age as i64
    }

    /// The generations after which every group is back in its place on a closed surface.
    fn orbit(&self) -> Option<u64> {
        let mut orbit: u64 = 1;
        for group in &self.groups {
            let mut periods = 1;
            for (lap, shift) in self.rule_on_surface.axes.periods().into_iter().zip(group.shift().axes()) {
                // What moves along an axis that does not wrap never comes back.
                let length = lap.or((shift == 0).then_some(1))?;
                periods = periods.lcm(&(length / length.gcd(&shift)));
            }
            let own = Some(periods.checked_mul(group.period())? as u64).filter(|&own| own <= LONGEST_ORBIT)?;
            orbit = Some(orbit.lcm(&own)).filter(|&orbit| orbit <= LONGEST_ORBIT)?;
        }
        Some(orbit)
    }

    /// The ages after `from` at which two groups that have just met would not be as forecast, the latest first.
    fn disturbances(&self, from: u64) -> Vec<u64> {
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

    fn objects(&self, age: u64, origin: &Point) -> Vec<Occurrences> {
        let mut kinds = BTreeMap::new();
        for (object, area) in self.groups.iter().flat_map(|group| group.objects(self.time(age))) {
            let axes = self.rule_on_surface.axes;
            let area = axes.lap_home(if axes.is_twisted() { area.middle() } else { area.first }).area(area);
            let new = || Occurrences { object: object.clone(), places: Vec::new() };
            let place = Rect { corner: &area.first.point() + origin, ..area.rect() };
            kinds.entry(object.apgcode()).or_insert_with(new).places.push(place);
        }
        let mut objects: Vec<_> = kinds.into_values().collect();
        objects
            .iter_mut()
            .for_each(|kind| kind.places.sort_by_key(|place| (place.corner.y.clone(), place.corner.x.clone())));
        objects.sort_by_key(|kind| Reverse(kind.places.len()));
        objects
    }
}

impl History<'_> {
    fn at(&mut self, age: u64) -> Result<States, Error> {
        let (&from, cells) = self.kept.range(..=age).next_back().expect("the start is always kept");
        let cells = self.runner.after(&later(&self.start, from, cells), age - from)?;
        self.kept.insert(age, cells.clone());
        Ok(cells)
    }

    fn agrees(&mut self, forecast: &Forecast, age: u64) -> Result<bool, Error> {
        let cells = self.at(age)?;
        let expected = || forecast.groups.iter().flat_map(|group| group.cells(forecast.time(age)));
        Ok(cells.pattern().population() == expected().count().into()
            && cells_of(&cells)? == forecast.rule_on_surface.axes.locate_all(expected()))
    }

    /// The first age from which the forecast holds for good.
    fn lifespan(&mut self, forecast: &Forecast) -> Result<u64, Error> {
        let mut earliest = 0;
        'search: loop {
            let mut latest = forecast.age;
            while earliest < latest {
                let middle = earliest.midpoint(latest);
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
    fn forecast(
        &mut self,
        classifier: &mut Classifier,
        cells: &[StateCell],
        age: u64,
    ) -> Result<Option<Forecast>, Error> {
        let effort = Effort { cells: i64::MAX, generations: age / AGE_PER_PERIOD };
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

impl Analysis {
    /// Runs a pattern until it has settled into objects that no longer interact, and lists them.
    ///
    /// Objects are the smallest groups of cells that evolve alone as they do together, and cells that touch in any
    /// phase stay together. An object is recognised if its period is at most a quarter of the limit, or 12. The run
    /// ends early once the population is over 16 times that of the start and a million more, or on a board over
    /// 2^24. A pattern of over 2^24 cells is refused.
    ///
    /// It serves two-state and Generations rules of range 1, and History, Super and Investigator while no marked cell
    /// acts on a live one.
    pub fn census(&self, world: &World, mut keep_going: impl FnMut(f64) -> bool) -> Result<Census, Error> {
        // What has settled may yet fly into a boundary.
        let span = |census: &Census| {
            let age = census.world.generation().checked_sub(world.generation())?.saturating_u64();
            Some(age + if census.fate == Fate::Settled { self.limit.min(HIGHEST_LIMIT) } else { 0 })
        };
        self.without_marks(world, &mut keep_going, |world, keep_going| self.census_of_states(world, keep_going), span)
    }

    fn census_of_states(&self, world: &World, keep_going: KeepGoing) -> Result<Census, Error> {
        let (progress, limit) = (Progress::new(keep_going), self.limit.min(HIGHEST_LIMIT));
        let poll = || progress.poll();
        // Positions are kept small, wherever the pattern lies.
        let origin = world.extent().unwrap_or_default().corner;
        let start = world.clone().with_states(world.states().shift(&-&origin));
        let population = |cells: &States| cells.pattern().population().saturating_u64();
        if population(world.states()) > MOST_LISTED {
            return Err(Error::TooLargeToAnalyse);
        }
        let (most_cells, rising) = match world.topology().size() {
            Some(_) => (MOST_LISTED, Fate::Active),
            None => (outgrown(population(world.states())), Fate::Growing),
        };

        let mut classifier = Classifier::new(world, &self.tuning, &poll)?;
        let kept = BTreeMap::from([(0, start.states().clone())]);
        let runner = Runner::new(start.clone(), self.tuning.clone(), &poll)?;
        let mut history = History { start, kept, runner };
        let census = |fate, age: u64, cells: States, objects| {
            let generation = world.generation() + &age.into();
            Census { fate, world: world.clone().with_states(cells.shift(&origin)).with_generation(generation), objects }
        };

        // Each look comes half as late again as the last, so that all of them cost little more than the last.
        let mut ages: Vec<_> =
            std::iter::successors(Some(limit), |&age| (age > FIRST_LOOK).then_some(age / 3 * 2)).collect();
        let mut populations = Vec::new();
        let (wait, rule_period) =
            (classifier.rule_on_surface.wait_for_even(world), classifier.rule_on_surface.rule_period());
        while let Some(age) = ages.pop() {
            let age = wait + age.saturating_sub(wait) / rule_period * rule_period;
            let cells = history.at(age)?;
            progress.set(age, limit);
            populations.push(i128::from(population(&cells)));
            if population(&cells) > most_cells {
                return Ok(census(rising, age, cells, Vec::new()));
            }
            if let Some(forecast) = history.forecast(&mut classifier, &cells_of(&cells)?, age)? {
                let age = history.lifespan(&forecast)?;
                return Ok(census(Fate::Settled, age, history.at(age)?, forecast.objects(age, &origin)));
            }
        }
        let gains: Vec<_> = populations.windows(2).rev().take(RISING_LOOKS).map(|pair| pair[1] - pair[0]).collect();
        let growing = gains.len() == RISING_LOOKS
            && gains[RISING_LOOKS - 1] > 0
            && gains.is_sorted_by(|later, earlier| later > earlier);
        Ok(census(if growing { rising } else { Fate::Active }, limit, history.at(limit)?, Vec::new()))
    }
}
