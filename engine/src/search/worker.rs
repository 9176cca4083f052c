//! Runs a batch of soups on one thread, counts what they leave, and notes the rare finds among them.

use std::cmp::Reverse;
use std::num::NonZeroUsize;
use std::ops::Range;

use foldhash::HashMap;

use super::haul::{add_longest, least_lifespan};
use super::outcome::{Outcome, Settled};
use super::runner::SoupRunner;
use super::source::Source;
use super::{LongLived, Search, Tally};
use crate::analysis::{Ash, Poll};
use crate::{Apgcode, Error, Tuning};

/// The rule explodes if most of the first this many soups do.
const TRIAL_SOUPS: u64 = 7;

/// What some soups in a row have left.
#[derive(Default)]
pub(super) struct Batch {
    pub(super) places: Range<u64>,
    pub(super) objects: HashMap<Apgcode, Tally>,
    pub(super) unsettled: Vec<u64>,
    pub(super) growing: Vec<(String, Tally)>,
    pub(super) longest: Vec<LongLived>,
}

impl Batch {
    /// Adds the objects that a soup has left.
    fn count(&mut self, ash: &Ash, soup: u64) {
        for apgcode in ash.objects() {
            match self.objects.get_mut(apgcode) {
                Some(tally) => tally.add(1, &[soup]),
                None => self.objects.entry(apgcode.clone()).or_default().add(1, &[soup]),
            }
        }
    }
}

pub(super) struct Worker<'a> {
    source: Source<'a>,
    runner: SoupRunner<'a>,
}

impl<'a> Worker<'a> {
    pub(super) fn new(search: &Search, source: Source<'a>, tuning: &Tuning, poll: Poll<'a>) -> Result<Self, Error> {
        // A soup has no marked cells, and those that it gets do not act.
        let rule = search.rule.without_markers().unwrap_or(search.rule.clone());
        let tuning = tuning.unforced().with_threads(NonZeroUsize::MIN);
        Ok(Self { source, runner: SoupRunner::new(&rule, search.limit, &tuning, poll)? })
    }

    /// The longest-lived of some soups, each given with its place. An exact lifespan costs more than the run did, so
    /// it is found only where it could be `least` or more.
    fn longest(&mut self, mut settled: Vec<(u64, Settled)>, least: u64) -> Result<Vec<LongLived>, Error> {
        let mut longest = Vec::<LongLived>::new();
        settled.sort_by_key(|(_, settled)| Reverse(settled.age));
        for (place, Settled { age, ash, recent }) in settled {
            if age < least_lifespan(&longest).max(least) {
                break;
            }
            let known = recent.with_start(&self.source.soup(place));
            let (lifespan, population) = self.runner.counter.lifespan(known, age, ash)?;
            add_longest(&mut longest, [LongLived { soup: self.source.number(place), lifespan, population }]);
        }
        Ok(longest)
    }

    /// `least` is a lifespan below which no soup is among the longest-lived.
    pub(super) fn batch(&mut self, places: Range<u64>, least: impl Fn() -> u64) -> Result<Batch, Error> {
        let (mut batch, source) = (Batch { places: places.clone(), ..Batch::default() }, self.source);
        let (mut long_lived, mut linear) = (Vec::new(), Vec::new());
        self.runner.least_lifespan = least();
        self.runner.run(places.map(|place| (place, source.soup(place))), |place, outcome| match outcome {
            Outcome::Settled(settled) => {
                batch.count(&settled.ash, source.number(place));
                long_lived.extend((settled.age >= least()).then_some((place, settled)));
            }
            Outcome::Unsettled { age, may_be_linear, .. } => {
                batch.unsettled.push(source.number(place));
                linear.extend(may_be_linear.then_some((place, age)));
            }
        })?;
        for (place, age) in linear {
            let code = self.runner.growth_code(&source.soup(place), age)?;
            batch.growing.extend(code.map(|code| (code, Tally { count: 1, samples: vec![source.number(place)] })));
        }
        Ok(Batch { longest: self.longest(long_lived, least())?, ..batch })
    }

    /// Every shard tries the same soups, so that all of them come to the same verdict.
    pub(super) fn check_rule(&mut self) -> Result<(), Error> {
        let mut exploded = 0;
        for place in 0..TRIAL_SOUPS {
            self.runner.run([(place, self.source.soup(place))].into_iter(), |_, outcome| {
                exploded += u64::from(matches!(outcome, Outcome::Unsettled { has_exploded: true, .. }));
            })?;
            if 2 * exploded > TRIAL_SOUPS {
                return Err(Error::Explodes);
            }
        }
        Ok(())
    }
}
