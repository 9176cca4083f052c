//! The result of a soup search, which is also its checkpoint.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::Read;
use std::num::NonZeroU64;
use std::path::Path;

use lifeboard_engine::{Apgcode, Haul, Search};
use serde::{Deserialize, Serialize};

use super::versioned::{self, Version};
use crate::rule_spec::parse_rule;
use crate::text::stored_kind::StoredKind;
use crate::{Content, Destination, Error, save};

#[derive(Serialize, Deserialize)]
#[serde(rename = "SearchResult", deny_unknown_fields)]
struct Stored {
    version: u32,
    rule: String,
    seed: String,
    soups: u64,
    limit: u64,
    shards: NonZeroU64,
    progress: BTreeMap<u64, u64>,
    /// The apgcode, the count and the samples.
    objects: Vec<(String, u64, Vec<u64>)>,
    unsettled: Vec<u64>,
}

impl Version for Stored {
    const NUMBER: u32 = 1;
    type Previous = Self;

    fn migrate(previous: Self) -> Result<Self, Error> {
        Ok(previous)
    }
}

impl Stored {
    fn of(haul: &Haul) -> Self {
        let Search { seed, soups, rule, limit, shards, .. } = haul.search.clone();
        let objects =
            haul.ranked().into_iter().map(|(code, tally)| (code.to_string(), tally.count, tally.samples.clone()));
        Self {
            version: Stored::NUMBER,
            rule: rule.to_string(),
            seed,
            soups,
            limit,
            shards,
            progress: haul.progress.clone(),
            objects: objects.collect(),
            unsettled: haul.unsettled.clone(),
        }
    }

    fn into_haul(self) -> Result<Haul, Error> {
        let search = Search::new(self.seed, self.soups)
            .with_rule(parse_rule(&self.rule)?)
            .with_limit(self.limit)
            .with_shards(self.shards);
        for (&shard, &done) in &self.progress {
            let soups = search.soups_of(shard);
            if !(1..=self.shards.get()).contains(&shard) || done > soups.end - soups.start {
                return Err(Error::malformed(format!("shard {shard}/{} cannot have {done} soups done", self.shards)));
            }
        }
        let mut haul = Haul::new(search);
        haul.progress = self.progress;
        haul.unsettled = self.unsettled;
        for (code, count, samples) in self.objects {
            let apgcode =
                code.parse::<Apgcode>().map_err(|error| Error::malformed(format!("among the objects, {error}")))?;
            if haul.objects.contains_key(&apgcode) || !samples.is_sorted() {
                return Err(Error::malformed(format!("{apgcode} is listed twice, or its samples are out of order")));
            }
            let tally = haul.objects.entry(apgcode).or_default();
            tally.count = count;
            tally.samples = samples;
        }
        Ok(haul)
    }
}

/// Reads a search result.
pub fn read_haul(source: impl Read) -> Result<Haul, Error> {
    versioned::read::<Stored>(source, StoredKind::SearchResult)?.into_haul()
}

/// Reads the search result at `path`.
pub fn load_haul(path: impl AsRef<Path>) -> Result<Haul, Error> {
    File::open(&path).map_err(Error::from).and_then(read_haul).map_err(|error| error.in_file(path))
}

/// The search result at `path`, or `None` if there is no file there or one of another kind.
pub fn existing_haul(path: impl AsRef<Path>) -> Result<Option<Haul>, Error> {
    (save::stored_kind(path.as_ref()) == Some(StoredKind::SearchResult)).then(|| load_haul(path)).transpose()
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
        self.save(|file| versioned::write(&Stored::of(haul), 2, file))
    }
}
