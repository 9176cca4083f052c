//! `life merge`.

use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use clap::{Args, ValueHint};
use lifeboard_engine::Haul;
use lifeboard_engine::search::Search;
use lifeboard_formats::report;
use lifeboard_formats::save::{Content, Destination};
use lifeboard_formats::store::{SearchResult, StoredKind};

use crate::Console;
use crate::report::{Origin, Style};

/// Add up the saved results of a search's shards, or of several searches
///
/// Shards that are missing or unfinished are named on stderr.
#[derive(Args)]
#[command(after_help = "Examples:
  life merge shard-*.ron
  life merge shard-*.ron -o all.ron --json
  life merge --any-seed monday.ron tuesday.ron")]
pub(crate) struct Merge {
    /// Files that `life search -o` or `life merge -o` wrote; stdin if there is none, or for -
    #[arg(default_value = "-", hide_default_value = true, value_name = "FILE", value_hint = ValueHint::FilePath)]
    files: Vec<PathBuf>,
    /// Sum searches of different seeds too, if they have the same rule, symmetry and limit
    #[arg(long)]
    any_seed: bool,
    /// Also keep the sum in this file, which can be merged again
    #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    output: Option<PathBuf>,
    #[command(flatten)]
    style: Style,
}

/// The shards that were never begun, as `2/8` or `4/8 to 6/8`.
fn missing(haul: &Haul) -> Vec<String> {
    let shards = haul.search.shards.get();
    let present = || haul.progress.keys().map(|&shard| u128::from(shard));
    let gaps = std::iter::once(0).chain(present()).zip(present().chain([u128::from(shards) + 1]));
    let name = |(before, after): (u128, u128)| match after - before {
        2 => format!("{}/{shards}", before + 1),
        3 => format!("{}/{shards}, {}/{shards}", before + 1, before + 2),
        _ => format!("{}/{shards} to {}/{shards}", before + 1, after - 1),
    };
    gaps.filter(|(before, after)| after - before > 1).map(name).collect()
}

/// Whether `sum` holds all that `old` does.
fn supersedes(sum: &Haul, old: &Haul) -> bool {
    let is_extended = old.search.shards.get() == 1 && sum.search.soups > old.search.soups;
    let mut search = old.search.clone();
    search.soups = if is_extended { sum.search.soups } else { search.soups };
    let covered = |haul: &Haul| haul.soups().saturating_sub(haul.uncovered);
    sum.search == search
        && covered(sum) >= covered(old)
        && old.progress.iter().all(|(shard, done)| sum.progress.get(shard) >= Some(done))
}

/// An id that both would have, as the seeds `k` and `k1` both have `k10`.
fn shared_id(short: &Search, long: &Search) -> Option<String> {
    let digits =
        long.seed.strip_prefix(&short.seed).filter(|digits| digits.starts_with(|first| matches!(first, '1'..='9')))?;
    let first: u64 = format!("{digits}0").parse().ok()?;
    (first < short.soups && long.soups > 0 && short.symmetry.is_some()).then(|| long.id(0))
}

/// Adds a haul to those that are there, which stay in the order of their seeds.
fn add(sum: &mut Vec<Haul>, haul: Haul, any_seed: bool) -> Result<()> {
    let place = match sum.binary_search_by(|known| known.search.seed.cmp(&haul.search.seed)) {
        Ok(_) if haul.search.symmetry.is_none() => {
            bail!("its soups have the same ids as another's; give each search its own --seed")
        }
        Ok(same) => return Ok(sum[same].merge(haul)?),
        Err(place) => place,
    };
    for known in sum.iter().map(|known| &known.search) {
        let symmetry_of =
            |search: &Search| search.symmetry.map_or("none (supplied soups)".into(), |own| own.to_string());
        let facts = |search: &Search| [search.rule.to_string(), symmetry_of(search), search.limit.to_string()];
        for (name, (ours, theirs)) in
            ["rule", "symmetry", "limit"].into_iter().zip(facts(known).into_iter().zip(facts(&haul.search)))
        {
            ensure!(ours == theirs, "its {name} is {theirs}, not {ours}");
        }
        ensure!(any_seed, "its seed is {:?}, not {:?}; --any-seed sums over seeds", haul.search.seed, known.seed);
        if let Some(id) = shared_id(known, &haul.search).or_else(|| shared_id(&haul.search, known)) {
            bail!("the soup {id} would be counted twice, since one seed is the other with digits after it");
        }
    }
    sum.insert(place, haul);
    Ok(())
}

fn warn_of_gaps(console: &mut Console, haul: &Haul, names_seed: bool) {
    let unfinished = haul.progress.keys().filter(|&&shard| !haul.remaining(shard).is_empty());
    let unfinished = unfinished.map(|shard| format!("{shard}/{}", haul.search.shards)).collect();
    let of = if names_seed { format!(" of {}", haul.search.seed) } else { String::new() };
    for (state, shards) in [("missing", missing(haul)), ("unfinished", unfinished)] {
        if !shards.is_empty() {
            console.warn(format_args!("{state} shards{of}: {}", shards.join(", ")));
        }
    }
}

impl Merge {
    pub(crate) fn run(self, console: &mut Console) -> Result<()> {
        let output = self.output.filter(|file| file != "-");
        let destination = output.as_ref().map(|file| Destination::open(file, Content::SearchResult)).transpose()?;
        let mut load = |file: &PathBuf| {
            if file == "-" {
                SearchResult::read(&mut console.stdin).map_err(|error| error.in_file("stdin"))
            } else {
                SearchResult::load(file)
            }
        };
        let mut sum = Vec::new();
        for file in &self.files {
            // The first file may be a sum over seeds already.
            let any_seed = self.any_seed || sum.is_empty();
            let added = load(file)?.0.into_iter().try_for_each(|haul| add(&mut sum, haul, any_seed));
            added.with_context(|| format!("{} does not go with the files before it", file.display()))?;
        }
        sum.iter().for_each(|haul| warn_of_gaps(console, haul, sum.len() > 1));
        if let Some((file, destination)) = output.zip(destination) {
            ensure!(
                StoredKind::at(&file).is_none()
                    || destination.is_stream()
                    || SearchResult::load(&file)?.0.iter().all(|old| sum.iter().any(|haul| supersedes(haul, old))),
                "{}: this holds soups that the sum lacks, and was not replaced",
                file.display()
            );
            destination.save(|out| SearchResult(sum.clone()).write(out))?;
        }
        self.style.format(Origin::default(), &report::Search::of(&sum))?.print(true, console.stdout)
    }
}
