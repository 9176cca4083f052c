//! `life run`.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use clap::Args;
use lifeboard_engine::{Count, Pattern, Topology, Universe};
use lifeboard_formats::{Content, Destination, Document, Format, Loaded, Warning};

use super::partial;
use crate::console::{shell_word, usage};
use crate::options::{
    Input, Output, TuningOptions, board_help, explain, parse_count, parse_positive, take_rule_along, write_pattern,
};
use crate::progress::Progress;
use crate::report::Summary;
use crate::{Console, interrupt};

/// Advance a pattern by exactly N generations, and write the result
///
/// A run with -o far.rle that is interrupted, or runs out of memory, keeps the generation it reached in far.partial.rle.
#[derive(Args)]
#[command(after_help = "Examples:
  life run gun.rle -g 1e9 --json
  life run grid.txt -g 100 --edges wrap -o next.txt
  life run glider.rle -g 40 --every 4 -o 'frame-{gen}.rle'")]
#[command(mut_args = board_help(
    "Centre the pattern on a board of this size before the run, so that it meets the edges",
    "Run on the plane, and give the result as a board: its bounds, and N dead cells on each side. With --edges, that board is made before the run",
))]
pub(crate) struct Run {
    /// How many generations: 1000, 1_000, 1,000, 1e9 or 2^100
    #[arg(short, long, value_name = "N", value_parser = parse_count, allow_negative_numbers = true)]
    generations: Count,
    /// Write the start, every K-th generation and the last; the name of an --output must hold {gen}
    #[arg(long, value_name = "K", value_parser = parse_positive)]
    every: Option<Count>,
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    tuning: TuningOptions,
}

/// What each result of a run is written with.
struct Results {
    /// The name, author and comments, with the rule, the topology and the first generation.
    notes: Document,
    source: Format,
    format: Format,
    /// Where the next result goes, if not to stdout.
    destination: Option<Destination>,
    /// Those of the last result, which are not repeated.
    warnings: Vec<Warning>,
}

impl Results {
    fn go_to_file(&self) -> bool {
        self.destination.as_ref().is_some_and(|destination| !destination.is_stream())
    }
}

impl Run {
    /// The file of a generation's result.
    fn file_for(&self, generation: &Count) -> Option<PathBuf> {
        let file = self.output.file()?;
        let frames = file.to_str().filter(|_| self.every.is_some());
        Some(frames.map_or(file.into(), |name| name.replace("{gen}", &generation.to_string()).into()))
    }

    fn open_for(&self, generation: &Count) -> Result<Option<Destination>> {
        Ok(self.file_for(generation).map(|file| Destination::open(file, Content::Pattern)).transpose()?)
    }

    fn deliver(&self, universe: &mut Universe, results: &mut Results, console: &mut Console) -> Result<()> {
        let space = &self.input.reading.space;
        if !self.output.takes_pattern() && space.margin.is_none() {
            // The cells need not be copied out of the algorithm to be counted.
            let summary = Summary {
                generation: universe.generation().clone(),
                population: universe.population().map_err(explain)?,
                bounds: universe.bounds().map_err(explain)?,
                ..Summary::of(&results.notes, results.source)
            };
            return summary.write_json(console.stdout);
        }
        let document = results.notes.with_world(space.with_margin(universe.world().map_err(explain)?)?);
        if self.output.takes_pattern() {
            let warnings =
                write_pattern(results.destination.as_ref(), &document, results.format, self.every.is_some(), console)?;
            warnings
                .iter()
                .filter(|warning| !results.warnings.contains(warning))
                .for_each(|warning| console.warn(warning));
            results.warnings = warnings;
        }
        if self.output.json { Summary::of(&document, results.source).write_json(console.stdout) } else { Ok(()) }
    }

    /// The command that finishes the run from the file that it was kept in.
    fn sequel(&self, partial: &Path, remaining: &Count, results: &Results) -> String {
        let format = results.format;
        let mut command = format!("life run {} -g {remaining}", shell_word(partial));
        if let Some(every) = &self.every {
            command += &format!(" --every {every}");
        }
        if let Some(margin) =
            self.input.reading.space.margin.filter(|_| results.notes.world.topology() == Topology::Plane)
        {
            command += &format!(" --margin {margin}");
        }
        let output = self.output.file().unwrap_or(Path::new("-"));
        if Format::from_path(output) != Some(format) {
            command += &format!(" --to {format}");
        }
        format!("{command} -o {}", shell_word(output))
    }

    /// Keeps the generation that an unfinished run has reached, and adds to its error how to go on.
    fn keep(&self, universe: &mut Universe, results: &Results, end: &Count, cause: anyhow::Error) -> anyhow::Error {
        let generation = universe.generation().clone();
        let Some(file) = self
            .file_for(&generation)
            .filter(|_| results.go_to_file() && generation > *results.notes.world.generation())
        else {
            return cause;
        };
        let world = universe.world().map_err(anyhow::Error::from);
        match world.and_then(|world| {
            partial::save(&file, self.input.file.as_deref(), &results.notes.with_world(world), results.format)
        }) {
            Ok(partial) => {
                let sequel = self.sequel(&partial, &end.checked_sub(&generation).unwrap_or_default(), results);
                anyhow!(
                    "{cause}\nGeneration {generation} is kept in {}. This goes on from there:\n    {sequel}",
                    partial.display()
                )
            }
            Err(error) => anyhow!("{cause}\nGeneration {generation} could not be kept: {error:#}"),
        }
    }

    pub(crate) fn run(self, console: &mut Console) -> Result<()> {
        let is_numbered = |file: &Path| file.to_str().is_some_and(|name| name.contains("{gen}"));
        if self.every.is_some() && !self.output.file().is_none_or(is_numbered) {
            return Err(usage("with --every, the name of the output must hold {gen}, as in frame-{gen}.rle"));
        }
        let Loaded { document: mut notes, format: source, .. } = self.input.load(console)?;
        take_rule_along(&mut notes, self.input.file.as_deref(), self.output.file());
        let format = self.output.format(if source == Format::Apgcode { Format::Rle } else { source })?;
        if let Some(size) = notes.world.topology().size().filter(|_| self.output.takes_pattern()) {
            format.check_board(size)?;
        }
        // The universe gets the only copy of the cells, so that it can free them.
        let setting = notes.world.clone().with_pattern(Pattern::default());
        let world = std::mem::replace(&mut notes.world, setting);
        let mut universe = Universe::with_tuning(world, self.tuning.tuning()).map_err(explain)?;
        let first = universe.generation().clone();
        let end = &first + &self.generations;
        let mut results = Results { notes, source, format, destination: None, warnings: Vec::new() };

        let mut progress = Progress::new(console.interactive);
        let mut target = if self.every.is_some() { first.clone() } else { end.clone() };
        loop {
            results.destination = self.open_for(&target)?;
            let deferral = results.go_to_file().then(interrupt::Deferral::new);
            let watch = |generation: &Count| {
                let done = || generation.checked_sub(&first).unwrap_or_default().to_f64();
                progress.show(|| (done() / self.generations.to_f64(), format!("generation {generation}")));
                !interrupt::is_pending()
            };
            let step = target.checked_sub(universe.generation()).unwrap_or_default();
            if let Err(error) = universe.advance_while(step, watch) {
                return Err(self.keep(&mut universe, &results, &end, explain(error)));
            }
            let is_done = *universe.generation() == target;
            match is_done.then(|| progress.aside(|| self.deliver(&mut universe, &mut results, console))) {
                Some(Ok(())) => {}
                Some(Err(error)) if !interrupt::is_pending() => return Err(error),
                _ => return Err(self.keep(&mut universe, &results, &end, anyhow!("interrupted"))),
            }
            drop(deferral);
            match &self.every {
                Some(every) if target < end => target = (&target + every).min(end.clone()),
                _ => return Ok(()),
            }
        }
    }
}
