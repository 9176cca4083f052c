//! `life search`.

use std::num::NonZeroU64;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Result, bail, ensure};
use clap::{Args, ValueHint};
use lifeboard_engine::{Analysis, Haul, Topology};
use lifeboard_formats::{Content, Destination};

use crate::objects::write_haul;
use crate::options::{ProcessorOptions, explain, parse_u64, split_rule};
use crate::progress::Progress;
use crate::{Console, interrupt};

/// Checkpoints begin this far apart, and spread out to the longest interval as the search goes on.
const FIRST_INTERVAL: Duration = Duration::from_millis(500);
const LONGEST_INTERVAL: Duration = Duration::from_secs(10);

/// Count the objects that many random 16x16 soups leave
///
/// The soups are those of Catagolue's symmetry C1. `life soup --id` gives any of them back.
#[derive(Args)]
#[command(after_help = "Examples:
  life search --seed k_demo --soups 1e4
  life search --seed k_demo --soups 1e9 --shard 3/100 -o shard-3.ron")]
pub(crate) struct Search {
    /// Any text; a soup's id is this, followed by its number
    #[arg(long, value_name = "TEXT")]
    seed: String,
    /// How many soups, in all shards together
    #[arg(long, value_name = "N", value_parser = parse_u64)]
    soups: u64,
    /// Do only the I-th of K parts, counted from 1; `life merge` adds them up
    #[arg(long, value_name = "I/K", value_parser = parse_shard, default_value = "1/1")]
    shard: (u64, NonZeroU64),
    /// The rule: B36/S23, B2-a/S12, HighLife, or one of Generations such as 23/3/3
    #[arg(long, default_value = "B3/S23")]
    rule: String,
    /// The generation at which a soup is listed as unsettled
    #[arg(long, value_name = "N", value_parser = parse_u64, default_value_t = Analysis::default().limit)]
    limit: u64,
    /// Keep the result in this file as the search goes on; the same search resumes from it
    #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    output: Option<PathBuf>,
    /// Write one JSON object in place of the text
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    processor: ProcessorOptions,
}

fn parse_shard(text: &str) -> Result<(u64, NonZeroU64), &'static str> {
    let shard = text.split_once('/').and_then(|(part, parts)| part.parse().ok().zip(parts.parse::<NonZeroU64>().ok()));
    shard
        .filter(|&(part, parts)| (1..=parts.get()).contains(&part))
        .ok_or("expected I/K with I from 1 to K, such as 3/8")
}

/// The options that give a haul.
fn options_of(haul: &Haul) -> String {
    let lifeboard_engine::Search { seed, soups, rule, limit, shards, .. } = &haul.search;
    let parts = haul.progress.keys().map(u64::to_string).collect::<Vec<_>>().join(",");
    format!("--seed {seed:?} --soups {soups} --rule {rule} --limit {limit} --shard {parts}/{shards}")
}

/// The haul in the file if it is of this search, and the fresh one if there is none.
fn resume(fresh: Haul, file: &Path) -> Result<Haul> {
    let Some(saved) = lifeboard_formats::existing_haul(file)? else { return Ok(fresh) };
    ensure!(
        saved.search == fresh.search && saved.progress.keys().eq(fresh.progress.keys()),
        "{}: this holds another search ({}), and was not replaced",
        file.display(),
        options_of(&saved)
    );
    Ok(saved)
}

impl Search {
    pub(crate) fn run(self, console: &mut Console) -> Result<()> {
        let (shard, shards) = self.shard;
        let (name, topology) = split_rule(&self.rule)?;
        if topology != Topology::Plane {
            bail!("a search runs on the unbounded plane, and cannot run on a {topology}");
        }
        let search = lifeboard_engine::Search::new(&self.seed, self.soups)
            .with_rule(lifeboard_formats::ReadOptions::default().find_rule(name)?.rule)
            .with_limit(self.limit)
            .with_shards(shards);
        let mut haul = Haul::new(search);
        haul.progress.insert(shard, 0);
        let total = haul.remaining(shard).end - haul.remaining(shard).start;
        let file = self.output.as_deref().filter(|&file| file != "-");
        let destination = file.map(|file| Destination::open(file, Content::SearchResult)).transpose()?;
        // A pipe gets the result once, at the end.
        let checkpoints = destination.as_ref().filter(|destination| !destination.is_stream());
        if let Some(file) = file.filter(|_| checkpoints.is_some()) {
            haul = resume(haul, file)?;
            if haul.soups() > 0 {
                console.remark(format_args!(
                    "life: {} already holds {} of {total} soups",
                    file.display(),
                    haul.soups()
                ));
            }
        }
        let deferral = interrupt::Deferral::new();
        let save = |haul: &Haul| checkpoints.map_or(Ok(()), |destination| destination.save_haul(haul));
        let (start, resumed, mut progress) = (Instant::now(), haul.soups(), Progress::new(console.interactive));
        let (mut next_checkpoint, mut saved) = (FIRST_INTERVAL, Ok(()));
        let searched = haul.run(shard, &self.processor.tuning(), |haul| {
            progress.show(|| {
                let rate = (haul.soups() - resumed) as f64 / start.elapsed().as_secs_f64();
                (haul.soups() as f64 / total as f64, format!("{} soups, {rate:.0} per second", haul.soups()))
            });
            if start.elapsed() >= next_checkpoint {
                saved = save(haul);
                next_checkpoint = start.elapsed() + start.elapsed().min(LONGEST_INTERVAL);
            }
            saved.is_ok() && !interrupt::is_pending()
        });
        drop(progress);
        searched.map_err(explain)?;
        // The result is shown even if it cannot be saved, so that it is not lost.
        let mut saved = save(&haul);
        drop(deferral);
        interrupt::take();
        if let Some(stream) = destination.as_ref().filter(|destination| destination.is_stream()) {
            saved = stream.save_haul(&haul);
        }
        let shown = write_haul(console.stdout, &haul, self.json);
        saved?;
        shown?;
        if haul.soups() < total {
            let advice = if checkpoints.is_some() {
                "the same command goes on from there"
            } else {
                "with -o FILE, a search can be resumed"
            };
            bail!("stopped after {} of {total} soups; {advice}", haul.soups());
        }
        Ok(())
    }
}
