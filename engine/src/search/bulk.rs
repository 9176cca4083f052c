//! Analyses many small patterns at the speed of a search. What is not soon settled on a board goes the usual way.

use super::Search;
use super::boards::ROOM;
use super::checks::FIRST_PATIENT_CHECK;
use super::outcome::{Outcome, Recent, Settled};
use super::runner::SoupRunner;
use super::source::Soup;
use crate::analysis::{Analysis, Behaviour, Census, Fate, Identity, NamedPattern, cells_of, pattern_of};
use crate::model::area::Area;
use crate::model::state_cell::StateCell;
use crate::model::{Point, Rule, Topology, World};
use crate::system::Error;

/// Gives the answers of an [`Analysis`] for many worlds, far quicker than one by one. It works on one thread, and
/// remembers the objects that it has seen.
///
/// ```
/// use lifeboard_engine::search::Bulk;
/// use lifeboard_engine::{Analysis, World, soup};
///
/// let soups = ["a", "b", "c"].map(|id| World::new(soup(id)));
/// let censuses = Bulk::new(Analysis::default()).censuses(&soups)?;
/// assert_eq!(censuses[1], Analysis::default().census(&soups[1], |_| true));
/// # Ok::<(), lifeboard_engine::Error>(())
/// ```
pub struct Bulk {
    analysis: Analysis,
    runner: Option<(Rule, SoupRunner)>,
}

/// A world's cells in the middle of a board.
struct OnBoard {
    cells: Vec<StateCell>,
    /// Where their positions count from.
    origin: Point,
}

impl OnBoard {
    fn of(world: &World) -> Option<Self> {
        let (rule, pattern) = (world.rule(), world.pattern());
        let is_served = world.topology() == Topology::Plane && rule.is_binary() && !rule.has_background();
        let bounds = pattern.bounds().filter(|_| is_served && pattern.population() <= Search::MAX_CELLS.into())?;
        let origin = &bounds.middle() - &ROOM.middle().point();
        let cells = cells_of(&pattern.shift(&-&origin)).ok()?;
        ROOM.encloses(Area::around(&cells)).then_some(Self { cells, origin })
    }

    fn soup(&self) -> Soup {
        Soup::Made(self.cells.iter().map(|cell| cell.cell()).collect())
    }

    fn census(self, world: &World, settled: Settled, runner: &mut SoupRunner) -> Result<Census, Error> {
        let Settled { age, ash, recent } = settled;
        let forecast = runner.counter.forecast(age, ash);
        let age = runner.lifespan(&self.soup(), recent, &forecast, 0)?.expect("none is under 0");
        let cells = Vec::from_iter(forecast.cells(age));
        let later = world.clone().with_pattern(pattern_of(&cells).shift(&self.origin));
        Ok(Census {
            fate: Fate::Settled,
            world: later.with_generation(world.generation() + &age.into()),
            population: cells.len().into(),
            objects: forecast.objects(age, &self.origin),
        })
    }
}

impl Bulk {
    /// For the limit and the tuning of an analysis.
    pub fn new(analysis: Analysis) -> Self {
        Self { analysis, runner: None }
    }

    fn runner_for(&mut self, rule: &Rule) -> Result<&mut SoupRunner, Error> {
        let limit = self.analysis.limit.min(FIRST_PATIENT_CHECK);
        let runner = match self.runner.take().filter(|(known, _)| known == rule) {
            Some((_, runner)) => runner,
            None => SoupRunner::new(rule, limit, &self.analysis.tuning.unforced())?,
        };
        Ok(&mut self.runner.insert((rule.clone(), runner)).1)
    }

    /// The census of each world that soon settles on a board.
    fn quick_censuses(&mut self, worlds: &[World]) -> Result<Vec<Option<Census>>, Error> {
        let mut censuses = Vec::with_capacity(worlds.len());
        for worlds in worlds.chunk_by(|a, b| a.rule() == b.rule()) {
            let starts = Vec::from_iter(worlds.iter().map(OnBoard::of));
            let mut outcomes = Vec::from_iter(worlds.iter().map(|_| None));
            if starts.iter().all(Option::is_none) {
                censuses.extend(worlds.iter().map(|_| None));
                continue;
            }
            let runner = self.runner_for(worlds[0].rule())?;
            let soups = (0..).zip(&starts).filter_map(|(place, start)| Some((place, start.as_ref()?.soup())));
            runner.run(soups, Recent::at_any_age, |place, outcome| outcomes[place as usize] = Some(outcome))?;
            for ((world, start), outcome) in worlds.iter().zip(starts).zip(outcomes) {
                censuses.push(match start.zip(outcome) {
                    Some((start, Outcome::Settled(settled))) => Some(start.census(world, settled, runner)?),
                    _ => None,
                });
            }
        }
        Ok(censuses)
    }

    /// The [census](Analysis::census) of each world.
    pub fn censuses(&mut self, worlds: &[World]) -> Result<Vec<Result<Census, Error>>, Error> {
        let quick = self.quick_censuses(worlds)?.into_iter().zip(worlds);
        Ok(quick.map(|(census, world)| census.map_or_else(|| self.analysis.census(world, |_| true), Ok)).collect())
    }

    /// The [identity](Analysis::identify) of each world.
    pub fn identities(&mut self, worlds: &[World]) -> Result<Vec<Result<Identity, Error>>, Error> {
        let quick = self.quick_censuses(worlds)?.into_iter().zip(worlds);
        let identity = |(census, world): (Option<Census>, &World)| match census {
            // What has yet to settle is no object.
            Some(census) if census.world.generation() > world.generation() => Ok(Identity {
                name: NamedPattern::of(world).map(|known| known.name),
                behaviour: Behaviour::Settles(census),
            }),
            _ => self.analysis.identify(world),
        };
        Ok(quick.map(identity).collect())
    }
}
