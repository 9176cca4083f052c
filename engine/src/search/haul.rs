//! What a search has found, in a form that adds up to the same whatever the order of the parts.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::num::NonZeroU64;
use std::ops::Range;

use super::SoupSymmetry;
use crate::analysis::{Apgcode, DEFAULT_LIMIT};
use crate::model::Rule;

const MAX_SAMPLES: usize = 5;
const MAX_KEPT: usize = 10;

/// Which soups are searched, and how.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Search {
    /// A soup's id is this, followed by its number.
    pub seed: String,
    /// The soups of all shards together. They are numbered from 0.
    pub soups: u64,
    /// The rule.
    pub rule: Rule,
    /// The generation at which a soup counts as unsettled.
    pub limit: u64,
    /// The number of parts that the soups are cut into.
    pub shards: NonZeroU64,
    /// How a soup is made from its id. There is none if the soups are [supplied](Haul::run_supplied).
    pub symmetry: Option<SoupSymmetry>,
}

impl Search {
    /// A soup with more cells than this has exploded. A switch engine leaves under half as many by the default limit.
    pub const MAX_CELLS: u64 = 50_000;

    /// A search of Life under C1, in one shard.
    pub fn new(seed: impl Into<String>, soups: u64) -> Self {
        Self {
            seed: seed.into(),
            soups,
            rule: Rule::default(),
            limit: DEFAULT_LIMIT,
            shards: NonZeroU64::MIN,
            symmetry: Some(SoupSymmetry::default()),
        }
    }

    /// The id of a soup, from which [`SoupSymmetry::soup`] gives its cells.
    pub fn id(&self, soup: u64) -> String {
        format!("{}{soup}", self.seed)
    }

    /// The soups of a shard. Shards are numbered from 1; any other number has none.
    pub fn soups_of(&self, shard: u64) -> Range<u64> {
        let (soups, shards) = (u128::from(self.soups), self.shards.get());
        let end_of = |shard: u64| (soups * u128::from(shard.min(shards)) / u128::from(shards)) as u64;
        end_of(shard.saturating_sub(1))..end_of(shard)
    }
}

/// How often an object was found.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// In all the soups.
    pub count: u64,
    /// The numbers of the first few soups that left one, in order.
    pub samples: Vec<u64>,
}

impl Tally {
    pub(super) fn add(&mut self, count: u64, samples: &[u64]) {
        self.count = self.count.saturating_add(count);
        for &soup in samples {
            if self.samples.get(MAX_SAMPLES - 1).is_none_or(|&last| soup < last)
                && let Err(at) = self.samples.binary_search(&soup)
            {
                self.samples.insert(at, soup);
                self.samples.truncate(MAX_SAMPLES);
            }
        }
    }
}

/// One of the longest-lived soups of a search.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct LongLived {
    /// Its number.
    pub soup: u64,
    /// As a [census](crate::analysis::Census::lifespan) gives it.
    pub lifespan: u64,
    /// In that generation.
    pub population: u64,
}

/// Adds to a list of the longest-lived, and keeps it sorted and short.
pub(super) fn add_longest(longest: &mut Vec<LongLived>, more: impl IntoIterator<Item = LongLived>) {
    longest.extend(more);
    longest.sort_by_key(|find| (Reverse(find.lifespan), find.soup));
    longest.truncate(MAX_KEPT);
}

/// The lifespan that a soup needs to enter such a list, which is 0 until the list is full.
pub(super) fn least_lifespan(longest: &[LongLived]) -> u64 {
    longest.get(MAX_KEPT - 1).map_or(0, |last| last.lifespan)
}

/// The result of a search so far, or of some of its shards.
///
/// ```
/// use lifeboard_engine::{Haul, Tuning};
/// use lifeboard_engine::search::Search;
///
/// let mut haul = Haul::new(Search::new("k_demo", 100));
/// haul.run(1, &Tuning::default(), |_| ())?;
/// assert_eq!((haul.soups(), haul.ranked()[0].0.as_str()), (100, "xs4_33"));
/// # Ok::<(), lifeboard_engine::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Haul {
    /// What is searched.
    pub search: Search,
    /// For each shard that was begun, how many of its soups are done. Those are always its first.
    pub progress: BTreeMap<u64, u64>,
    /// What the soups that settled left.
    pub objects: BTreeMap<Apgcode, Tally>,
    /// The numbers of the soups that did not settle, in order.
    pub unsettled: Vec<u64>,
    /// The objects in those that grow linearly, by their [codes](crate::analysis::Growth::codes).
    pub growing: BTreeMap<String, Tally>,
    /// The ten longest-lived of the soups that settled, the longest first. A tie goes to the earlier soup.
    pub longest: Vec<LongLived>,
    /// How many of the soups were done by a Lifeboard that kept neither of those two lists.
    pub uncovered: u64,
}

/// Why two hauls cannot be added up.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct MergeError(String);

impl Haul {
    /// A haul with no soups done.
    pub fn new(search: Search) -> Self {
        Self {
            search,
            progress: BTreeMap::new(),
            objects: BTreeMap::new(),
            unsettled: Vec::new(),
            growing: BTreeMap::new(),
            longest: Vec::new(),
            uncovered: 0,
        }
    }

    /// The number of soups that are done.
    pub fn soups(&self) -> u64 {
        self.progress.values().fold(0, |sum, &done| sum.saturating_add(done))
    }

    /// The soups of a shard that are still to do.
    pub fn remaining(&self, shard: u64) -> Range<u64> {
        let Range { start, end } = self.search.soups_of(shard);
        start.saturating_add(self.progress.get(&shard).copied().unwrap_or(0)).min(end)..end
    }

    /// The objects by falling count, and then by apgcode.
    pub fn ranked(&self) -> Vec<(&Apgcode, &Tally)> {
        let mut objects: Vec<_> = self.objects.iter().collect();
        objects.sort_by_key(|(_, tally)| Reverse(tally.count));
        objects
    }

    /// Adds other shards of the same search. On an error nothing has changed.
    pub fn merge(&mut self, other: Haul) -> Result<(), MergeError> {
        let facts = |Search { seed, soups, rule, limit, shards, symmetry }: &Search| {
            let symmetry = symmetry.map_or("none".into(), |symmetry| symmetry.to_string());
            [rule.to_string(), format!("{seed:?}"), soups.to_string(), limit.to_string(), shards.to_string(), symmetry]
        };
        let names = ["rule", "seed", "number of soups", "limit", "number of shards", "symmetry"];
        let mut pairs = names.into_iter().zip(facts(&self.search).into_iter().zip(facts(&other.search)));
        if let Some((name, (ours, theirs))) = pairs.find(|(_, (ours, theirs))| ours != theirs) {
            return Err(MergeError(format!("its {name} is {theirs}, not {ours}")));
        }
        if let Some(shard) = other.progress.keys().find(|shard| self.progress.contains_key(shard)) {
            return Err(MergeError(format!("shard {shard}/{} would be counted twice", self.search.shards)));
        }
        self.progress.extend(other.progress);
        self.add(other.objects, other.unsettled, other.growing, other.longest);
        self.uncovered = self.uncovered.saturating_add(other.uncovered);
        Ok(())
    }

    /// Adds what some more soups have left.
    pub(super) fn add(
        &mut self,
        objects: impl IntoIterator<Item = (Apgcode, Tally)>,
        unsettled: Vec<u64>,
        growing: impl IntoIterator<Item = (String, Tally)>,
        longest: Vec<LongLived>,
    ) {
        for (apgcode, tally) in objects {
            self.objects.entry(apgcode).or_default().add(tally.count, &tally.samples);
        }
        // The new soups mostly come after all the others, which then need no sorting.
        let in_order = unsettled.iter().min().map(|first| self.unsettled.partition_point(|soup| soup < first));
        self.unsettled.extend(unsettled);
        if let Some(in_order) = in_order {
            self.unsettled[in_order..].sort_unstable();
        }
        for (code, tally) in growing {
            self.growing.entry(code).or_default().add(tally.count, &tally.samples);
        }
        add_longest(&mut self.longest, longest);
    }
}
