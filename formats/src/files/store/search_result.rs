//! The result of a soup search, which is also its checkpoint.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::io::{Read, Write};
use std::num::NonZeroU64;
use std::path::Path;
use std::str::FromStr;

use lifeboard_engine::Haul;
use lifeboard_engine::search::{LongLived, Search, SoupSymmetry, Tally};
use serde::{Deserialize, Serialize};

use super::versioned::{Text, Versioned, read_file};
use crate::error::Error;
use crate::rules::spec::parse_rule;
use crate::text::stored_kind::StoredKind;

/// A code, the count and the samples.
type Row = (String, u64, Vec<u64>);

/// One search, under C1, with no rare finds.
#[derive(Deserialize)]
#[serde(rename = "SearchResult", deny_unknown_fields)]
struct Version1 {
    #[serde(rename = "version")]
    _version: u32,
    rule: String,
    seed: String,
    soups: u64,
    limit: u64,
    shards: NonZeroU64,
    progress: BTreeMap<u64, u64>,
    objects: Vec<Row>,
    unsettled: Vec<u64>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "SearchResult", deny_unknown_fields)]
struct Stored {
    version: u32,
    /// One for each seed.
    searches: Vec<StoredSearch>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Search", deny_unknown_fields)]
struct StoredSearch {
    rule: String,
    seed: String,
    /// Supplied soups have none.
    symmetry: Option<String>,
    soups: u64,
    limit: u64,
    shards: NonZeroU64,
    progress: BTreeMap<u64, u64>,
    objects: Vec<Row>,
    unsettled: Vec<u64>,
    growing: Vec<Row>,
    /// The soup, its lifespan and its population.
    longest: Vec<(u64, u64, u64)>,
    uncovered: u64,
}

impl Versioned for Stored {
    const KIND: StoredKind = StoredKind::SearchResult;
    const VERSION: u32 = 2;
    /// The file, its searches, their fields and the items of each.
    const LEVELS_ON_OWN_LINES: usize = 4;

    fn migrate(_: u32, text: &Text) -> Result<Self, Error> {
        let Version1 { rule, seed, soups, limit, shards, progress, objects, unsettled, .. } = text.parse()?;
        let (symmetry, uncovered) =
            (Some(SoupSymmetry::default().to_string()), progress.values().copied().fold(0, u64::saturating_add));
        let (growing, longest) = Default::default();
        let search = StoredSearch {
            rule,
            seed,
            symmetry,
            soups,
            limit,
            shards,
            progress,
            objects,
            unsettled,
            growing,
            longest,
            uncovered,
        };
        Ok(Self { version: Self::VERSION, searches: vec![search] })
    }
}

fn row((code, tally): (&impl ToString, &Tally)) -> Row {
    (code.to_string(), tally.count, tally.samples.clone())
}

fn tallies<Code: FromStr<Err: Display> + Ord>(rows: Vec<Row>) -> Result<BTreeMap<Code, Tally>, Error> {
    let mut tallies = BTreeMap::<Code, Tally>::new();
    for (text, count, samples) in rows {
        let code = text.parse().map_err(|error| Error::malformed(format!("among the objects, {error}")))?;
        if tallies.contains_key(&code) || !samples.is_sorted() {
            return Err(Error::malformed(format!("{text} is listed twice, or its samples are out of order")));
        }
        let tally = tallies.entry(code).or_default();
        tally.count = count;
        tally.samples = samples;
    }
    Ok(tallies)
}

impl StoredSearch {
    fn of(haul: &Haul) -> Self {
        let Search { seed, soups, rule, limit, shards, symmetry, .. } = haul.search.clone();
        Self {
            rule: rule.to_string(),
            seed,
            symmetry: symmetry.map(|symmetry| symmetry.to_string()),
            soups,
            limit,
            shards,
            progress: haul.progress.clone(),
            objects: haul.ranked().into_iter().map(row).collect(),
            unsettled: haul.unsettled.clone(),
            growing: haul.growing.iter().map(row).collect(),
            longest: haul.longest.iter().map(|find| (find.soup, find.lifespan, find.population)).collect(),
            uncovered: haul.uncovered,
        }
    }

    fn into_haul(self) -> Result<Haul, Error> {
        let named = |name: String| {
            SoupSymmetry::named(&name).ok_or_else(|| Error::malformed(format!("there is no symmetry {name:?}")))
        };
        let (rule, symmetry) = (parse_rule(&self.rule)?, self.symmetry.map(named).transpose()?);
        let search =
            Search { seed: self.seed, soups: self.soups, rule, limit: self.limit, shards: self.shards, symmetry };
        for (&shard, &done) in &self.progress {
            let soups = search.soups_of(shard);
            if !(1..=self.shards.get()).contains(&shard) || done > soups.end - soups.start {
                return Err(Error::malformed(format!("shard {shard}/{} cannot have {done} soups done", self.shards)));
            }
        }
        let mut haul = Haul::new(search);
        haul.progress = self.progress;
        haul.unsettled = self.unsettled;
        haul.unsettled.sort_unstable();
        haul.objects = tallies(self.objects)?;
        haul.growing = tallies(self.growing)?;
        let long_lived = |(soup, lifespan, population)| LongLived { soup, lifespan, population };
        haul.longest = self.longest.into_iter().map(long_lived).collect();
        if !haul.longest.is_sorted_by(|a, b| a.lifespan >= b.lifespan) {
            return Err(Error::malformed("the longest-lived soups are out of order"));
        }
        haul.uncovered = self.uncovered;
        Ok(haul)
    }
}

/// The result of a search, or of several that differ in their seeds.
///
/// ```
/// use lifeboard_engine::Haul;
/// use lifeboard_engine::search::Search;
/// use lifeboard_formats::store::SearchResult;
///
/// let (result, mut text) = (SearchResult(vec![Haul::new(Search::new("k_demo", 1000))]), Vec::new());
/// result.write(&mut text)?;
/// assert_eq!(SearchResult::read(&text[..])?, result);
/// # Ok::<(), lifeboard_formats::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct SearchResult(pub Vec<Haul>);

impl SearchResult {
    /// Reads one, which has at least one haul.
    pub fn read(source: impl Read) -> Result<Self, Error> {
        let Stored { searches, .. } = Stored::read(source)?;
        if searches.is_empty() {
            return Err(Error::malformed("it holds no search"));
        }
        searches.into_iter().map(StoredSearch::into_haul).collect::<Result<_, _>>().map(Self)
    }

    /// Reads the file at `path`.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        read_file(path, Self::read)
    }

    /// Writes it.
    pub fn write(&self, out: impl Write) -> Result<(), Error> {
        Stored { version: Stored::VERSION, searches: self.0.iter().map(StoredSearch::of).collect() }.write(out)
    }
}
