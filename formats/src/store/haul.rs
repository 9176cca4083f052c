//! The result of a soup search, which is also its checkpoint.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::fs::File;
use std::io::Read;
use std::num::NonZeroU64;
use std::path::Path;
use std::str::FromStr;

use lifeboard_engine::{Haul, LongLived, Search, SoupSymmetry, Tally};
use serde::{Deserialize, Serialize};

use super::versioned::{self, Version};
use crate::rule_spec::parse_rule;
use crate::text::stored_kind::StoredKind;
use crate::{Content, Destination, Error, ErrorKind, save};

/// The file, its searches, their fields and the items of each.
const LEVELS_ON_OWN_LINES: usize = 4;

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

impl Version for Version1 {
    const NUMBER: u32 = 1;
    type Previous = Self;

    fn migrate(previous: Self) -> Result<Self, Error> {
        Ok(previous)
    }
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

impl Version for Stored {
    const NUMBER: u32 = 2;
    type Previous = Version1;

    fn migrate(
        Version1 { rule, seed, soups, limit, shards, progress, objects, unsettled, .. }: Version1,
    ) -> Result<Self, Error> {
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
        Ok(Self { version: Self::NUMBER, searches: vec![search] })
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
        let mut search = Search::new(self.seed, self.soups)
            .with_rule(parse_rule(&self.rule)?)
            .with_limit(self.limit)
            .with_shards(self.shards);
        let named = |name: String| {
            SoupSymmetry::named(&name).ok_or_else(|| Error::malformed(format!("there is no symmetry {name:?}")))
        };
        search.symmetry = self.symmetry.map(named).transpose()?;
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
        for (soup, lifespan, population) in self.longest {
            let mut find = LongLived::default();
            find.soup = soup;
            find.lifespan = lifespan;
            find.population = population;
            haul.longest.push(find);
        }
        if !haul.longest.is_sorted_by(|a, b| a.lifespan >= b.lifespan) {
            return Err(Error::malformed("the longest-lived soups are out of order"));
        }
        haul.uncovered = self.uncovered;
        Ok(haul)
    }
}

fn only(hauls: Vec<Haul>) -> Result<Haul, Error> {
    let several = |hauls: Vec<Haul>| {
        Error::new(ErrorKind::Unsupported, format!("this is a sum over {} seeds, and not one search", hauls.len()))
    };
    <[Haul; 1]>::try_from(hauls).map(|[haul]| haul).map_err(several)
}

/// Reads a search result that may be a sum over seeds, and returns a haul for each. There is at least one.
pub fn read_hauls(source: impl Read) -> Result<Vec<Haul>, Error> {
    let Stored { searches, .. } = versioned::read(source, StoredKind::SearchResult)?;
    if searches.is_empty() {
        return Err(Error::malformed("it holds no search"));
    }
    searches.into_iter().map(StoredSearch::into_haul).collect()
}

/// As [`read_hauls`], from the file at `path`.
pub fn load_hauls(path: impl AsRef<Path>) -> Result<Vec<Haul>, Error> {
    File::open(&path).map_err(Error::from).and_then(read_hauls).map_err(|error| error.in_file(path))
}

/// As [`load_hauls`], but with none if there is no file there or one of another kind.
pub fn existing_hauls(path: impl AsRef<Path>) -> Result<Vec<Haul>, Error> {
    if save::stored_kind(path.as_ref()) == Some(StoredKind::SearchResult) { load_hauls(path) } else { Ok(Vec::new()) }
}

/// Reads the result of one search.
pub fn read_haul(source: impl Read) -> Result<Haul, Error> {
    only(read_hauls(source)?)
}

/// Reads the result of one search at `path`.
pub fn load_haul(path: impl AsRef<Path>) -> Result<Haul, Error> {
    only(load_hauls(&path)?).map_err(|error| error.in_file(path))
}

/// The search result at `path`, or `None` if there is no file there or one of another kind.
pub fn existing_haul(path: impl AsRef<Path>) -> Result<Option<Haul>, Error> {
    let hauls = existing_hauls(&path)?;
    (!hauls.is_empty()).then(|| only(hauls).map_err(|error| error.in_file(path))).transpose()
}

/// Saves a search result, whole or not at all. It never replaces a workspace or a pattern.
///
/// ```
/// use lifeboard_engine::{Haul, Search};
///
/// let (folder, haul) = (tempfile::tempdir()?, Haul::new(Search::new("k_demo", 1000)));
/// lifeboard_formats::save_haul(folder.path().join("demo.ron"), &haul)?;
/// assert_eq!(lifeboard_formats::load_haul(folder.path().join("demo.ron"))?, haul);
/// # Ok::<(), lifeboard_formats::Error>(())
/// ```
pub fn save_haul(path: impl AsRef<Path>, haul: &Haul) -> Result<(), Error> {
    Destination::unchecked(path.as_ref(), Content::SearchResult)?.save_haul(haul)
}

impl Destination {
    /// Saves a search result, as [`Destination::save`] does.
    pub fn save_haul(&self, haul: &Haul) -> Result<(), Error> {
        self.save_hauls(std::slice::from_ref(haul))
    }

    /// Saves the results of several seeds as one.
    pub fn save_hauls(&self, hauls: &[Haul]) -> Result<(), Error> {
        let stored = Stored { version: Stored::NUMBER, searches: hauls.iter().map(StoredSearch::of).collect() };
        self.save(|file| versioned::write(&stored, LEVELS_ON_OWN_LINES, file))
    }
}
