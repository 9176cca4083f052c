//! Runs a batch of soups on one thread, counts what they leave, and notes the rare finds among them.

use std::cmp::Reverse;
use std::num::NonZeroUsize;
use std::ops::Range;

use foldhash::HashMap;

use super::haul::{LONGEST_KEPT, add_longest};
use super::outcome::{Outcome, Settled};
use super::runner::{Observer, SoupRunner};
use super::soup::{Soup, Source};
use super::{LongLived, Search, Tally};
use crate::analysis::Poll;
use crate::{Analysis, Apgcode, Error, Rule, Tuning, World};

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

/// Collects what becomes of the soups of a batch.
struct Collector<'a> {
    source: Source<'a>,
    objects: HashMap<Apgcode, Tally>,
    outcomes: Vec<(u64, Outcome)>,
}

impl Observer for Collector<'_> {
    fn object(&mut self, place: u64, apgcode: &Apgcode) {
        let number = self.source.number(place);
        match self.objects.get_mut(apgcode) {
            Some(tally) => tally.add(1, &[number]),
            None => self.objects.entry(apgcode.clone()).or_default().add(1, &[number]),
        }
    }

    fn outcome(&mut self, place: u64, outcome: Outcome) {
        self.outcomes.push((place, outcome));
    }
}

pub(super) struct Worker<'a> {
    source: Source<'a>,
    rule: Rule,
    runner: SoupRunner<'a>,
    tuning: Tuning,
    poll: Poll<'a>,
}

impl<'a> Worker<'a> {
    pub(super) fn new(search: &Search, source: Source<'a>, tuning: &Tuning, poll: Poll<'a>) -> Result<Self, Error> {
        // A soup has no marked cells, and those that it gets do not act.
        let rule = search.rule.without_markers().unwrap_or(search.rule.clone());
        let tuning = Tuning { algorithm: None, ..tuning.clone() }.with_threads(NonZeroUsize::MIN);
        Ok(Self { source, runner: SoupRunner::new(&rule, search.limit, &tuning, poll)?, tuning, rule, poll })
    }

    fn run(&mut self, places: Range<u64>) -> Result<Collector<'a>, Error> {
        let source = self.source;
        let mut collector = Collector { source, objects: HashMap::default(), outcomes: Vec::new() };
        self.runner.run(places.map(|place| (place, source.soup(place))), &mut collector)?;
        Ok(collector)
    }

    /// Catagolue's code for a soup's growth, as far as it shows by this age.
    fn growth_code(&self, soup: &Soup, age: u64) -> Result<Option<String>, Error> {
        let world = World::default().with_rule(self.rule.clone()).with_states(soup.states());
        let analysis = Analysis { limit: age, tuning: self.tuning.clone() };
        Ok(analysis.growth(&world, |_| (self.poll)())?.and_then(|growth| growth.apgcode))
    }

    /// The longest-lived of some soups, each given with its place. An exact lifespan costs more than the run did, so
    /// it is found only where it could be `least` or more.
    fn longest(&mut self, mut settled: Vec<(u64, Settled)>, least: u64) -> Result<Vec<LongLived>, Error> {
        let mut longest = Vec::<LongLived>::new();
        settled.sort_by_key(|(_, settled)| Reverse(settled.age));
        for (place, Settled { age, look, recent }) in settled {
            if age < longest.get(LONGEST_KEPT - 1).map_or(least, |last| last.lifespan.max(least)) {
                break;
            }
            let (soup, found) = (
                self.source.number(place),
                self.runner.counter.lifespan(recent.with_start(&self.source.soup(place)), age, look)?,
            );
            add_longest(&mut longest, found.map(|(lifespan, population)| LongLived { soup, lifespan, population }));
        }
        Ok(longest)
    }

    /// `least` is a lifespan below which no soup is among the longest-lived.
    pub(super) fn batch(&mut self, places: Range<u64>, least: impl Fn() -> u64) -> Result<Batch, Error> {
        let Collector { objects, outcomes, .. } = self.run(places.clone())?;
        let (mut batch, mut settled) = (Batch { places, objects, ..Batch::default() }, Vec::new());
        for (place, outcome) in outcomes {
            match outcome {
                Outcome::Settled(how) => settled.push((place, how)),
                Outcome::Unsettled { age, may_be_linear, .. } => {
                    let number = self.source.number(place);
                    batch.unsettled.push(number);
                    if may_be_linear && let Some(code) = self.growth_code(&self.source.soup(place), age)? {
                        batch.growing.push((code, Tally { count: 1, samples: vec![number] }));
                    }
                }
            }
        }
        Ok(Batch { longest: self.longest(settled, least())?, ..batch })
    }

    /// Every shard tries the same soups, so that all of them come to the same verdict.
    pub(super) fn check_rule(&mut self) -> Result<(), Error> {
        let mut exploded = 0;
        for place in 0..TRIAL_SOUPS {
            exploded += u64::from(matches!(
                self.run(place..place + 1)?.outcomes[..],
                [(_, Outcome::Unsettled { has_exploded: true, .. })]
            ));
            if 2 * exploded > TRIAL_SOUPS {
                return Err(Error::Explodes);
            }
        }
        Ok(())
    }
}
