//! The answer of a search.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use lifeboard_engine::Haul;
use lifeboard_engine::analysis::Apgcode;
use lifeboard_engine::search::Tally;
use serde::Serialize;

use super::Counted;

const MAX_SAMPLES: usize = 5;
const MAX_LONGEST: usize = 10;
const MAX_MISSING: usize = 100_000;

#[derive(Clone, Debug, Serialize)]
pub struct LongLived {
    pub id: String,
    pub lifespan: u64,
    pub population: u64,
}

/// The answer of `life search` and `life merge`.
#[derive(Clone, Debug, Serialize)]
pub struct Search {
    pub rule: String,
    pub seed: String,
    pub soups: u64,
    pub objects: Vec<Counted>,
    pub unsettled: Vec<String>,
    pub symmetry: Option<String>,
    pub limit: u64,
    pub longest: Vec<LongLived>,
    pub growing: Vec<Counted>,
    pub uncovered: u64,
    /// The soups that were asked for.
    pub total: u64,
    /// The first shards that are absent or unfinished.
    pub missing: Vec<u64>,
    /// Whether most soups of the rule grow without end, so that none was searched.
    pub explodes: bool,
}

/// Each code with its count and the ids of its samples, by falling count.
fn ranked<Code: Ord + ToString>(
    hauls: &[Haul],
    tallies: fn(&Haul) -> &BTreeMap<Code, Tally>,
    describe: impl Fn(&Code) -> Counted,
) -> Vec<Counted> {
    let mut sums = BTreeMap::<_, (u64, Vec<String>)>::new();
    for haul in hauls {
        for (code, tally) in tallies(haul) {
            let (count, samples) = sums.entry(code).or_default();
            *count = count.saturating_add(tally.count);
            samples.extend(tally.samples.iter().take(MAX_SAMPLES - samples.len()).map(|&soup| haul.search.id(soup)));
        }
    }
    let counted = |(code, (count, samples)): (&Code, _)| Counted {
        apgcode: code.to_string(),
        count,
        samples: Some(samples),
        ..describe(code)
    };
    let mut ranked: Vec<_> = sums.into_iter().map(counted).collect();
    ranked.sort_by_key(|object| Reverse(object.count));
    ranked
}

impl Search {
    /// The sum of some hauls that have the same rule, symmetry and limit. There must be at least one.
    pub fn of(hauls: &[Haul]) -> Self {
        let search = &hauls[0].search;
        let total = |figure: fn(&Haul) -> u64| hauls.iter().map(figure).fold(0, u64::saturating_add);
        let finds = hauls.iter().flat_map(|haul| {
            haul.longest.iter().map(|find| LongLived {
                id: haul.search.id(find.soup),
                lifespan: find.lifespan,
                population: find.population,
            })
        });
        let mut longest: Vec<_> = finds.collect();
        longest.sort_by_key(|find| Reverse(find.lifespan));
        longest.truncate(MAX_LONGEST);
        let missing = hauls.iter().flat_map(|haul| {
            let lacks = |shard: &u64| !haul.progress.contains_key(shard) || !haul.remaining(*shard).is_empty();
            (1..=haul.search.shards.get()).filter(lacks).take(MAX_MISSING)
        });
        let describe = |code: &Apgcode| Counted {
            name: code.name(&search.rule),
            period: Some(code.claim().1),
            speed: Some(code.speed(&search.rule)),
            ..Counted::default()
        };
        Self {
            explodes: false,
            rule: search.rule.to_string(),
            seed: hauls.iter().map(|haul| haul.search.seed.as_str()).collect::<Vec<_>>().join(" "),
            soups: total(Haul::soups),
            objects: ranked(hauls, |haul| &haul.objects, describe),
            unsettled: hauls.iter().flat_map(|haul| haul.unsettled.iter().map(|&soup| haul.search.id(soup))).collect(),
            symmetry: search.symmetry.map(|symmetry| symmetry.to_string()),
            limit: search.limit,
            longest,
            growing: ranked(hauls, |haul| &haul.growing, |_| Counted::default()),
            uncovered: total(|haul| haul.uncovered),
            total: total(|haul| haul.search.soups.max(haul.soups())),
            missing: BTreeSet::from_iter(missing).into_iter().take(MAX_MISSING).collect(),
        }
    }
}
