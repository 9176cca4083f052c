//! `life merge`.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::{Args, ValueHint};
use lifeboard_engine::Haul;
use lifeboard_formats::{Content, Destination, existing_haul, load_haul, read_haul};

use crate::Console;
use crate::objects::write_haul;

/// Add up the saved results of a search's shards
///
/// Shards that are missing or unfinished are named on stderr.
#[derive(Args)]
#[command(after_help = "Examples:
  life merge shard-*.ron
  life merge shard-*.ron -o all.ron --json")]
pub(crate) struct Merge {
    /// Files that `life search -o` or `life merge -o` wrote; stdin if there is none, or for -
    #[arg(default_value = "-", hide_default_value = true, value_name = "FILE", value_hint = ValueHint::FilePath)]
    files: Vec<PathBuf>,
    /// Also keep the sum in this file, which can be merged again
    #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    output: Option<PathBuf>,
    /// Write one JSON object in place of the text
    #[arg(long)]
    json: bool,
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
    sum.search == old.search && old.progress.iter().all(|(shard, done)| sum.progress.get(shard) >= Some(done))
}

impl Merge {
    pub(crate) fn run(self, console: &mut Console) -> Result<()> {
        let output = self.output.filter(|file| file != "-");
        let destination = output.as_ref().map(|file| Destination::open(file, Content::SearchResult)).transpose()?;
        let mut load = |file: &PathBuf| {
            if file == "-" {
                read_haul(&mut console.stdin).map_err(|error| error.in_file("stdin"))
            } else {
                load_haul(file)
            }
        };
        let mut sum = load(&self.files[0])?;
        for file in &self.files[1..] {
            sum.merge(load(file)?)
                .with_context(|| format!("{} does not go with the files before it", file.display()))?;
        }
        let unfinished = sum.progress.keys().filter(|&&shard| !sum.remaining(shard).is_empty());
        let unfinished = unfinished.map(|shard| format!("{shard}/{}", sum.search.shards)).collect();
        for (state, shards) in [("missing", missing(&sum)), ("unfinished", unfinished)] {
            if !shards.is_empty() {
                console.warn(format_args!("{state} shards: {}", shards.join(", ")));
            }
        }
        if let Some((file, destination)) = output.zip(destination) {
            ensure!(
                destination.is_stream() || existing_haul(&file)?.is_none_or(|old| supersedes(&sum, &old)),
                "{}: this holds soups that the sum lacks, and was not replaced",
                file.display()
            );
            destination.save_haul(&sum)?;
        }
        write_haul(console.stdout, &sum, self.json)
    }
}
