//! Runs a batch of soups on one thread, counts what they leave, and notes the rare finds among them.

use std::cmp::Reverse;
use std::num::NonZeroUsize;
use std::ops::Range;

use foldhash::HashMap;

use super::haul::{LONGEST_KEPT, add_longest};
use super::runner::{Outcome, SoupRunner};
use super::soup::Soup;
use super::{LongLived, Search, Tally};
use crate::analysis::{AshCounter, Poll};
use crate::{Analysis, Apgcode, Error, Rule, Tuning, World};

/// The rule explodes if most of the first this many soups do.
const TRIAL_SOUPS: u64 = 7;

/// Gives the soup at a place in the search, with its number.
pub(super) type Source<'a> = &'a (dyn Fn(u64) -> (u64, Soup) + Sync);

/// What some soups in a row have left.
#[derive(Default)]
pub(super) struct Batch {
    pub(super) places: Range<u64>,
    pub(super) objects: HashMap<Apgcode, Tally>,
    pub(super) unsettled: Vec<u64>,
    pub(super) growing: Vec<(String, Tally)>,
    pub(super) longest: Vec<LongLived>,
}

pub(super) struct Worker<'a> {
    source: Source<'a>,
    rule: Rule,
    runner: SoupRunner<'a>,
    counter: AshCounter<'a>,
    analysis: Analysis,
    poll: Poll<'a>,
}

impl<'a> Worker<'a> {
    pub(super) fn new(search: &Search, source: Source<'a>, tuning: &Tuning, poll: Poll<'a>) -> Result<Self, Error> {
        // A soup has no marked cells, and those that it gets do not act.
        let rule = search.rule.without_markers().unwrap_or(search.rule.clone());
        let tuning = Tuning { algorithm: None, ..tuning.clone() }.with_threads(NonZeroUsize::MIN);
        Ok(Self {
            source,
            runner: SoupRunner::new(&rule, search.limit, tuning.simd, poll)?,
            counter: AshCounter::new(&rule, &tuning, poll)?,
            analysis: Analysis { limit: search.limit, tuning },
            rule,
            poll,
        })
    }

    /// Runs a soup, and calls `count` with each object if it settles.
    fn run(&mut self, soup: &Soup, mut count: impl FnMut(&Apgcode)) -> Result<Outcome, Error> {
        self.runner.run(soup, |cells, look| self.counter.count(cells, look, &mut count))
    }

    fn world(&self, soup: &Soup) -> World {
        World::default().with_rule(self.rule.clone()).with_states(soup.states())
    }

    fn growth_code(&self, soup: &Soup) -> Result<Option<String>, Error> {
        Ok(self.analysis.growth(&self.world(soup), |_| (self.poll)())?.and_then(|growth| growth.apgcode))
    }

    /// The longest-lived of some soups, each given by its place and an age by which it has settled. An exact lifespan
    /// costs far more than that age did, so it is found only where it could be `least` or more.
    fn longest(&self, mut ages: Vec<(u64, u64)>, least: u64) -> Result<Vec<LongLived>, Error> {
        let mut longest = Vec::<LongLived>::new();
        ages.sort_by_key(|&(_, age)| Reverse(age));
        for (place, age) in ages {
            if age < longest.get(LONGEST_KEPT - 1).map_or(least, |last| last.lifespan.max(least)) {
                break;
            }
            let (soup, start) = (self.source)(place);
            let census = self.analysis.census(&self.world(&start), |_| (self.poll)())?;
            let population = census.world.pattern().population().saturating_u64();
            add_longest(
                &mut longest,
                census.lifespan().map(|lifespan| LongLived { soup, lifespan: lifespan.saturating_u64(), population }),
            );
        }
        Ok(longest)
    }

    /// `least` is a lifespan below which no soup is among the longest-lived.
    pub(super) fn batch(&mut self, places: Range<u64>, least: impl Fn() -> u64) -> Result<Batch, Error> {
        let (mut batch, mut ages) = (Batch { places: places.clone(), ..Batch::default() }, Vec::new());
        for place in places {
            let (number, soup) = (self.source)(place);
            let outcome = self.run(&soup, |apgcode| match batch.objects.get_mut(apgcode) {
                Some(tally) => tally.add(1, &[number]),
                None => batch.objects.entry(apgcode.clone()).or_default().add(1, &[number]),
            })?;
            if let Outcome::Settled { age } = outcome {
                ages.push((place, age));
            } else {
                batch.unsettled.push(number);
                batch
                    .growing
                    .extend(self.growth_code(&soup)?.map(|code| (code, Tally { count: 1, samples: vec![number] })));
            }
        }
        Ok(Batch { longest: self.longest(ages, least())?, ..batch })
    }

    /// Every shard tries the same soups, so that all of them come to the same verdict.
    pub(super) fn check_rule(&mut self) -> Result<(), Error> {
        let mut exploded = 0;
        for place in 0..TRIAL_SOUPS {
            exploded += u64::from(self.run(&(self.source)(place).1, |_| ())? == Outcome::Exploded);
            if 2 * exploded > TRIAL_SOUPS {
                return Err(Error::Explodes);
            }
        }
        Ok(())
    }
}
