//! `life search`.

use std::num::NonZeroU64;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Result, bail, ensure};
use clap::{Args, ValueHint};
use lifeboard_engine::{Analysis, Control, Error, Haul, Topology, Tuning};
use lifeboard_formats::quoting::shell_quoted;
use lifeboard_formats::report;
use lifeboard_formats::save::{Content, Destination};
use lifeboard_formats::store::{SearchResult, StoredKind};

use crate::advice::explain;
use crate::console::{input_name, named_file};
use crate::options::{ProcessorOptions, Symmetry, parse_shard, parse_u64, short_help, split_rule};
use crate::progress::Progress;
use crate::report::Style;
use crate::{Console, interrupt, supplied};

/// Checkpoints begin this far apart, and spread out to the longest interval as the search goes on.
const FIRST_INTERVAL: Duration = Duration::from_millis(500);
const MAX_INTERVAL: Duration = Duration::from_secs(10);

/// Count the objects that many soups leave, and list the rare finds
///
/// The soups are Catagolue's, of which `life soup --id` gives any back, or else your own.
#[derive(Args)]
#[command(after_help = "Examples:
  life search --seed k_demo --soups 1e4
  life search --seed k_demo --soups 1e9 --shard 3/100 -o shard-3.ron
  life search --seed k_demo --soups 1e4 --symmetry D8_1
  life search --input collisions.rle")]
#[command(mut_args = short_help("--seed --soups --symmetry --input --shard --rule --output --json"))]
pub(crate) struct Search {
    /// Any text; a soup's id is this, followed by its number
    #[arg(long, value_name = "TEXT", required_unless_present = "input")]
    seed: Option<String>,
    /// How many soups, in all shards together; more than an unsharded result has extends that
    #[arg(long, value_name = "N", value_parser = parse_u64, required_unless_present = "input")]
    soups: Option<u64>,
    #[command(flatten)]
    symmetry: Symmetry,
    /// Take the RLE patterns in this file as the soups, or those on stdin for -; a soup's id ends in its line
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, conflicts_with_all = ["soups", "shard", "symmetry"])]
    input: Option<PathBuf>,
    /// Do only the I-th of K parts, counted from 1; `life merge` adds them up
    #[arg(long, value_name = "I/K", value_parser = parse_shard, default_value = "1/1")]
    shard: (u64, NonZeroU64),
    /// The rule: B36/S23, B2-a/S12, HighLife, or one of Generations such as 23/3/3 [default: B3/S23]
    #[arg(long)]
    rule: Option<String>,
    /// The generation at which a soup is listed as unsettled
    #[arg(long, value_name = "N", value_parser = parse_u64, default_value_t = Analysis::default().limit)]
    limit: u64,
    /// Keep the result in this file as the search goes on; the same search resumes from it
    #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    output: Option<PathBuf>,
    #[command(flatten)]
    style: Style,
    #[command(flatten)]
    processor: ProcessorOptions,
}

/// The options of the search that a haul came from, for a message.
fn options_of(haul: &Haul) -> String {
    let lifeboard_engine::search::Search { seed, soups, rule, limit, shards, symmetry, .. } = &haul.search;
    let symmetry = match symmetry {
        None => return "of supplied soups, which is never resumed".into(),
        Some(symmetry) if *symmetry == Default::default() => String::new(),
        Some(symmetry) => format!(" --symmetry {symmetry}"),
    };
    let parts = haul.progress.keys().map(u64::to_string).collect::<Vec<_>>().join(",");
    format!(
        "--seed {} --soups {soups} --rule {rule} --limit {limit} --shard {parts}/{shards}{symmetry}",
        shell_quoted(seed)
    )
}

fn load_haul(file: &Path) -> Result<Haul> {
    match <[Haul; 1]>::try_from(SearchResult::load(file)?.0) {
        Ok([haul]) => Ok(haul),
        Err(hauls) => bail!("{}: this is a sum over {} seeds, and not one search", file.display(), hauls.len()),
    }
}

fn save_haul(destination: &Destination, haul: &Haul) -> Result<(), lifeboard_formats::Error> {
    destination.save(|out| SearchResult(vec![haul.clone()]).write(out))
}

/// The haul that was saved in a file, if it is of this search or of its first soups.
fn resume(fresh: Haul, mut saved: Haul, file: &Path) -> Result<Haul> {
    let options = options_of(&saved);
    if saved.search.symmetry.is_none() && saved.soups() == 0 {
        return Ok(fresh);
    }
    if saved.search.shards == NonZeroU64::MIN {
        saved.search.soups = saved.soups().max(fresh.search.soups);
    }
    ensure!(
        saved.search == fresh.search
            && fresh.search.symmetry.is_some()
            && saved.progress.keys().eq(fresh.progress.keys()),
        "{}: this holds another search ({}), and was not replaced",
        file.display(),
        options
    );
    Ok(saved)
}

impl Search {
    /// With no soups done.
    fn fresh_haul(&self, console: &mut Console) -> Result<Haul> {
        let (name, topology) = split_rule(self.rule.as_deref().unwrap_or("B3/S23"))?;
        if topology != Topology::Plane {
            bail!("a search runs on the unbounded plane, and cannot run on a {topology}");
        }
        // The colon keeps the id of a supplied soup from being taken for one that `life soup` gives back.
        let supplied =
            |input| format!("{}:", self.seed.clone().unwrap_or(input_name(Some(input)).display().to_string()));
        let seed = self.input.as_deref().map(supplied).or(self.seed.clone());
        let rule = lifeboard_formats::ReadOptions::default().find_rule(name)?.rule;
        let mut haul = Haul::new(lifeboard_engine::search::Search {
            seed: seed.unwrap_or_default(),
            soups: self.soups.unwrap_or(0),
            limit: self.limit,
            shards: self.shard.1,
            symmetry: self.input.is_none().then(|| self.symmetry.under(&rule, console)),
            rule,
        });
        haul.progress.insert(self.shard.0, 0);
        Ok(haul)
    }

    /// Runs soups until all `total` are done, a signal comes or a `checkpoint` fails. The errors are as those of
    /// [`supplied::search`].
    fn search(
        &self,
        haul: &mut Haul,
        total: u64,
        checkpoint: impl Fn(&Haul) -> bool,
        console: &mut Console,
    ) -> Result<Result<()>> {
        let (start, resumed, progress) = (Instant::now(), haul.soups(), Progress::new(console.interactive));
        let tuning = Tuning { control: Control::watched(|_| !interrupt::is_pending()), ..self.processor.tuning() };
        let mut next_checkpoint = FIRST_INTERVAL;
        let after_batch = |haul: &Haul| {
            progress.show(|| {
                let done = haul.soups();
                let rate = (done - resumed) as f64 / start.elapsed().as_secs_f64();
                (done as f64 / total.max(done).max(1) as f64, format!("{done} soups, {rate:.0} per second"))
            });
            if start.elapsed() >= next_checkpoint {
                if !checkpoint(haul) {
                    tuning.control.cancel();
                }
                next_checkpoint = start.elapsed() + start.elapsed().min(MAX_INTERVAL);
            }
        };
        match &self.input {
            Some(input) => supplied::search(input, haul, self.rule.is_some(), &tuning, console, after_batch),
            None => match haul.run(self.shard.0, &tuning, after_batch) {
                Ok(()) | Err(Error::Cancelled) => Ok(Ok(())),
                Err(error) => Err(explain(error)),
            },
        }
    }

    pub(crate) fn run(self, console: &mut Console) -> Result<()> {
        let (shard, mut haul) = (self.shard.0, self.fresh_haul(console)?);
        let total = haul.remaining(shard).end - haul.remaining(shard).start;
        let file = named_file(self.output.as_deref());
        let destination = file.map(|file| Destination::open(file, Content::SearchResult)).transpose()?;
        // A pipe gets the result once, at the end.
        let checkpoints = destination.as_ref().filter(|destination| !destination.is_stream());
        let stored = checkpoints.and(file).filter(|file| StoredKind::at(file).is_some()).map(load_haul).transpose()?;
        if let Some((stored, file)) = stored.clone().zip(file) {
            haul = resume(haul, stored, file)?;
            if haul.soups() > 0 {
                console.remark(format_args!(
                    "life: {} already holds {} of {total} soups",
                    file.display(),
                    haul.soups()
                ));
            }
        }
        let deferral = interrupt::Deferral::new();
        let save = |haul: &Haul| checkpoints.map_or(Ok(()), |destination| save_haul(destination, haul));
        let outcome = match self.search(&mut haul, total, |haul| save(haul).is_ok(), console) {
            Err(error) if error.downcast_ref() == Some(&Error::Explodes) => {
                let report = report::Search { explodes: true, ..report::Search::of(&[haul]) };
                return self.style.print(report, console.stdout);
            }
            outcome => outcome?,
        };
        // The result is shown even if it cannot be saved, so that it is not lost.
        let mut saved = if stored.as_ref() == Some(&haul) { Ok(()) } else { save(&haul) };
        drop(deferral);
        interrupt::take();
        if let Some(stream) = destination.as_ref().filter(|destination| destination.is_stream()) {
            saved = save_haul(stream, &haul);
        }
        let shown = self.style.print(report::Search::of(std::slice::from_ref(&haul)), console.stdout);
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
        outcome
    }
}
