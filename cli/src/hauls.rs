//! The result of `search` or `merge`: the sum of a haul for each seed, as JSON and as text.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::io::Write;

use anyhow::Result;
use lifeboard_engine::{Haul, Search, Tally};
use serde::Serialize;

use crate::console::{printable, shell_quoted};
use crate::objects::{Row, write_table};
use crate::report::{field, fields, write_json};

const MOST_SAMPLES: usize = 5;
const MOST_LONGEST: usize = 10;
const MAX_MISSING: usize = 100_000;

#[derive(Serialize)]
struct Longest {
    id: String,
    lifespan: u64,
    population: u64,
}

#[derive(Serialize)]
struct Sum<'a> {
    rule: String,
    seed: String,
    soups: u64,
    objects: Vec<Row<'a>>,
    unsettled: Vec<String>,
    symmetry: Option<String>,
    limit: u64,
    longest: Vec<Longest>,
    growing: Vec<Row<'a>>,
    uncovered: u64,
    /// The soups that were asked for.
    total: u64,
    missing: Vec<u64>,
}

pub(crate) fn symmetry_of(search: &Search) -> String {
    search.symmetry.map_or("none (supplied soups)".into(), |symmetry| symmetry.to_string())
}

fn total(hauls: &[Haul], figure: impl Fn(&Haul) -> u64) -> u64 {
    hauls.iter().map(figure).fold(0, u64::saturating_add)
}

/// Each code with its count and the ids of its samples, by falling count.
fn ranked<Code: Ord>(hauls: &[Haul], tallies: fn(&Haul) -> &BTreeMap<Code, Tally>) -> Vec<(&Code, (u64, Vec<String>))> {
    let mut sums = BTreeMap::<_, (u64, Vec<String>)>::new();
    for haul in hauls {
        for (code, tally) in tallies(haul) {
            let (count, samples) = sums.entry(code).or_default();
            *count = count.saturating_add(tally.count);
            samples.extend(tally.samples.iter().take(MOST_SAMPLES - samples.len()).map(|&soup| haul.search.id(soup)));
        }
    }
    let mut sums = Vec::from_iter(sums);
    sums.sort_by_key(|(_, (count, _))| Reverse(*count));
    sums
}

/// The first shards that are absent or unfinished in any of the hauls.
fn missing(hauls: &[Haul]) -> Vec<u64> {
    let lacking = hauls.iter().flat_map(|haul| {
        let lacks = |shard: &u64| !haul.progress.contains_key(shard) || !haul.remaining(*shard).is_empty();
        (1..=haul.search.shards.get()).filter(lacks).take(MAX_MISSING)
    });
    BTreeSet::from_iter(lacking).into_iter().take(MAX_MISSING).collect()
}

/// How to get a sample of a search back.
fn way_back(search: &Search, id: &str) -> String {
    let Some(symmetry) = search.symmetry else {
        return "each id ends in the line of the input at which its soup begins".into();
    };
    let [id, rule] = [id, &search.rule.to_string()].map(shell_quoted);
    format!("life soup --id={id} --symmetry {symmetry} --rule {rule}")
}

impl<'a> Sum<'a> {
    fn new(hauls: &'a [Haul]) -> Self {
        let search = &hauls[0].search;
        let finds = hauls.iter().flat_map(|haul| {
            haul.longest.iter().map(|find| Longest {
                id: haul.search.id(find.soup),
                lifespan: find.lifespan,
                population: find.population,
            })
        });
        let mut longest: Vec<_> = finds.collect();
        longest.sort_by_key(|find| Reverse(find.lifespan));
        longest.truncate(MOST_LONGEST);
        let (objects, growing) =
            (ranked(hauls, |haul| &haul.objects).into_iter(), ranked(hauls, |haul| &haul.growing).into_iter());
        Self {
            rule: search.rule.to_string(),
            seed: hauls.iter().map(|haul| haul.search.seed.as_str()).collect::<Vec<_>>().join(" "),
            soups: total(hauls, Haul::soups),
            objects: objects
                .map(|(code, (count, ids))| Row::sampled(code.as_str(), code.name(&search.rule), count, ids))
                .collect(),
            unsettled: hauls.iter().flat_map(|haul| haul.unsettled.iter().map(|&soup| haul.search.id(soup))).collect(),
            symmetry: search.symmetry.map(|symmetry| symmetry.to_string()),
            limit: search.limit,
            longest,
            growing: growing.map(|(code, (count, ids))| Row::sampled(code, None, count, ids)).collect(),
            uncovered: total(hauls, |haul| haul.uncovered),
            total: total(hauls, |haul| haul.search.soups.max(haul.soups())),
            missing: missing(hauls),
        }
    }

    fn write_finds(&self, out: &mut dyn Write) -> Result<()> {
        if self.uncovered > 0 {
            writeln!(
                out,
                "\nThe longest-lived and the growing leave out {} soups that an older Lifeboard did.",
                self.uncovered
            )?;
        }
        if !self.longest.is_empty() {
            writeln!(out, "\nLifespan  Population  Soup")?;
        }
        for Longest { id, lifespan, population } in &self.longest {
            writeln!(out, "{lifespan:>8}  {population:>10}  {}", printable(id))?;
        }
        write_table(out, &self.growing)
    }
}

/// The hauls have the same rule, symmetry and limit, and there is at least one.
pub(crate) fn write_hauls(out: &mut dyn Write, hauls: &[Haul], json: bool) -> Result<()> {
    let sum = Sum::new(hauls);
    if json {
        return write_json(out, &sum);
    }
    field(out, "Rule:", &sum.rule)?;
    field(out, "Seed:", &sum.seed)?;
    let of = if sum.soups < sum.total { format!(" of {}", sum.total) } else { String::new() };
    field(out, "Soups:", format_args!("{}{of}", sum.soups))?;
    field(
        out,
        "Objects:",
        hauls.iter().flat_map(|haul| haul.objects.values()).map(|tally| u128::from(tally.count)).sum::<u128>(),
    )?;
    field(out, "Unsettled:", if sum.unsettled.is_empty() { "none".into() } else { sum.unsettled.join(" ") })?;
    write_table(out, &sum.objects)?;
    writeln!(out)?;
    field(out, "Symmetry:", symmetry_of(&hauls[0].search))?;
    field(out, "Limit:", sum.limit)?;
    let rarest = sum.objects.last().and_then(Row::sample).or(sum.unsettled.first().map(String::as_str));
    fields(out, "Sample:", rarest.map(|id| way_back(&hauls[0].search, id)))?;
    sum.write_finds(out)
}
