//! Runs a batch of soups on one thread, counts what they leave, and notes the rare finds among them.

use std::cmp::Reverse;
use std::ops::Range;
use std::rc::Rc;

use foldhash::HashMap;
use parking_lot::RwLock;

use super::haul::{add_longest, least_lifespan};
use super::outcome::{Outcome, Recent, Settled};
use super::runner::{SoupRunner, has_exploded};
use super::source::Source;
use super::{LongLived, Search, Tally};
use crate::analysis::{Apgcode, Object};
use crate::search::ash::Ash;
use crate::system::{Error, Tuning};

/// The rule explodes if most of the first this many soups do.
const TRIAL_SOUPS: u64 = 7;

/// What some soups in a row have left.
#[derive(Default)]
pub(super) struct BatchResult {
    pub(super) places: Range<u64>,
    pub(super) objects: Vec<(Apgcode, Tally)>,
    pub(super) unsettled: Vec<u64>,
    pub(super) growing: Vec<(String, Tally)>,
    pub(super) longest: Vec<LongLived>,
}

/// Counts objects by their address, which is quicker than by their code. Each is held, so that no other takes its address.
#[derive(Default)]
struct Objects(HashMap<*const Object, (Rc<Object>, Tally)>);

impl Objects {
    /// Adds those that a soup has left.
    fn count(&mut self, ash: &Ash, soup: u64) {
        for object in ash.objects() {
            let (_, tally) = self.0.entry(Rc::as_ptr(object)).or_insert_with(|| (object.clone(), Tally::default()));
            tally.add(1, &[soup]);
        }
    }

    /// A code may come several times.
    fn by_apgcode(self) -> Vec<(Apgcode, Tally)> {
        self.0.into_values().map(|(object, tally)| (object.apgcode().clone(), tally)).collect()
    }
}

pub(super) struct Worker<'a> {
    source: Source<'a>,
    runner: SoupRunner,
}

impl<'a> Worker<'a> {
    pub(super) fn new(search: &Search, source: Source<'a>, tuning: &Tuning) -> Result<Self, Error> {
        // A soup has no marked cells, and those that it gets do not act.
        Ok(Self { source, runner: SoupRunner::new(&search.rule.without_marks(), search.limit, &tuning.unforced())? })
    }

    /// Those of some soups that may join a list of the longest-lived. Each is given with its place. An exact lifespan
    /// costs more than the run did, so it is found only where the soup is old enough.
    fn longest(&mut self, mut settled: Vec<(u64, Settled)>, mut list: Vec<LongLived>) -> Result<Vec<LongLived>, Error> {
        let mut found = Vec::new();
        settled.sort_by_key(|(_, settled)| Reverse(settled.age));
        for (place, Settled { age, ash, recent }) in settled {
            if age < least_lifespan(&list) {
                break;
            }
            let (soup, forecast) = (self.source.soup(place), self.runner.counter.forecast(age, ash));
            let Some(lifespan) = self.runner.lifespan(&soup, recent, &forecast, least_lifespan(&list))? else {
                continue;
            };
            let population = forecast.cells(lifespan).count() as u64;
            let find = LongLived { soup: self.source.number(place), lifespan, population };
            add_longest(&mut list, [find]);
            found.push(find);
        }
        Ok(found)
    }

    /// `longest` has the longest-lived of some earlier soups.
    pub(super) fn batch(&mut self, places: Range<u64>, longest: &RwLock<Vec<LongLived>>) -> Result<BatchResult, Error> {
        let (mut batch, source) = (BatchResult { places: places.clone(), ..BatchResult::default() }, self.source);
        let (mut objects, mut long_lived, mut unsettled) = (Objects::default(), Vec::new(), Vec::new());
        let longest = || longest.read();
        let least = || least_lifespan(&longest());
        self.runner.run(
            places.map(|place| (place, source.soup(place))),
            || Recent::new(least()),
            |place, outcome| match outcome {
                Outcome::Settled(settled) => {
                    objects.count(&settled.ash, source.number(place));
                    long_lived.extend((settled.age >= least()).then_some((place, settled)));
                }
                Outcome::Unsettled(trend) => unsettled.push((place, trend)),
            },
        )?;
        for (place, trend) in unsettled {
            batch.unsettled.push(source.number(place));
            for code in self.runner.growth_codes(&source.soup(place), &trend)? {
                batch.growing.push((code, Tally { count: 1, samples: vec![source.number(place)] }));
            }
        }
        let earlier = longest().clone();
        Ok(BatchResult { objects: objects.by_apgcode(), longest: self.longest(long_lived, earlier)?, ..batch })
    }

    /// Every shard tries the same soups, so that all of them come to the same verdict.
    pub(super) fn check_rule(&mut self) -> Result<(), Error> {
        let mut exploded = 0;
        for place in 0..TRIAL_SOUPS {
            self.runner.run(
                [(place, self.source.soup(place))].into_iter(),
                || Recent::new(u64::MAX),
                |_, outcome| {
                    exploded += u64::from(matches!(outcome, Outcome::Unsettled(trend) if has_exploded(&trend)));
                },
            )?;
            if 2 * exploded > TRIAL_SOUPS {
                return Err(Error::Explodes);
            }
        }
        Ok(())
    }
}
