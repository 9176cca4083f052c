//! `life merge`.

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::{Args, ValueHint};
use lifeboard_engine::Haul;
use lifeboard_formats::report;
use lifeboard_formats::save::{Content, Destination};
use lifeboard_formats::store::SearchResult;

use crate::Console;
use crate::advice::suggest;
use crate::console::named_file;
use crate::report::Style;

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
        let output = named_file(self.output.as_deref());
        let destination = output.map(|file| Destination::open(file, Content::SearchResult)).transpose()?;
        let mut load = |file: &PathBuf| {
            if file == "-" {
                SearchResult::read(&mut console.stdin).map_err(|error| error.in_file("stdin"))
            } else {
                SearchResult::load(file)
            }
        };
        let mut sum = SearchResult(Vec::new());
        for file in &self.files {
            sum.add(load(file)?, self.any_seed)
                .map_err(suggest)
                .with_context(|| format!("{} does not go with the files before it", file.display()))?;
        }
        sum.0.iter().for_each(|haul| warn_of_gaps(console, haul, sum.0.len() > 1));
        output.zip(destination).map_or(Ok(()), |(file, destination)| sum.save(file, &destination))?;
        self.style.print(report::Search::of(&sum.0), console.stdout)
    }
}
