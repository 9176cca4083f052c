//! `life run`.

use anyhow::Result;
use clap::Args;
use lifeboard_engine::{Count, Pattern, Universe};
use lifeboard_formats::{Format, Loaded};

use crate::Console;
use crate::console::usage;
use crate::options::{Input, Output, TuningOptions, check_folder, explain, parse_count, parse_positive};
use crate::progress::Progress;
use crate::report::Summary;

/// Advance a pattern by exactly N generations, and write the result
#[derive(Args)]
#[command(after_help = "Examples:
  life run gun.rle -g 1e9 --json
  life run grid.txt -g 100 --edges wrap -o next.txt
  life run glider.rle -g 40 --every 4 -o 'frame-{gen}.rle'")]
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

impl Run {
    pub(crate) fn run(self, console: &mut Console) -> Result<()> {
        if let Some(file) = self.output.file() {
            if self.every.is_some() && !file.to_str().is_some_and(|name| name.contains("{gen}")) {
                return Err(usage("with --every, the name of the output must hold {gen}, as in frame-{gen}.rle"));
            }
            check_folder(file)?;
        }
        let Loaded { document: mut notes, format: source, .. } = self.input.load(console)?;
        let format = self.output.format(if source == Format::Apgcode { Format::Rle } else { source })?;
        if let Some(size) = notes.world.topology().size().filter(|_| self.output.takes_pattern()) {
            format.check_board(size)?;
        }
        // The universe gets the only copy of the cells, so that it can free them.
        let setting = notes.world.clone().with_pattern(Pattern::default());
        let world = std::mem::replace(&mut notes.world, setting);
        let mut universe = Universe::with_tuning(world, self.tuning.tuning()).map_err(explain)?;

        let mut progress = Progress::new(console.interactive);
        let (first, mut remaining) = (notes.world.generation(), self.generations.clone());
        let mut step = if self.every.is_some() { Count::default() } else { remaining.clone() };
        let mut warned = Vec::new();
        loop {
            let watch = |generation: &Count| {
                let done = || generation.checked_sub(first).unwrap_or_default().to_f64();
                progress.show(|| (done() / self.generations.to_f64(), format!("generation {generation}")));
                true
            };
            remaining =
                remaining.checked_sub(&universe.advance_while(step, watch).map_err(explain)?).unwrap_or_default();
            progress.aside(|| {
                if self.output.takes_pattern() {
                    let world = self.input.reading.space.with_margin(universe.world().map_err(explain)?)?;
                    let warnings =
                        self.output.write(&notes.with_world(world), format, self.every.is_some(), console)?;
                    warnings
                        .iter()
                        .filter(|warning| !warned.contains(*warning))
                        .for_each(|warning| console.warn(warning));
                    warned = warnings;
                }
                if self.output.json {
                    let (population, bounds) =
                        (universe.population().map_err(explain)?, universe.bounds().map_err(explain)?);
                    let generation = universe.generation().clone();
                    Summary { generation, population, bounds, ..Summary::of(&notes, source) }
                        .write_json(console.stdout)?;
                }
                anyhow::Ok(())
            })?;
            match &self.every {
                Some(every) if !remaining.is_zero() => step = every.min(&remaining).clone(),
                _ => return Ok(()),
            }
        }
    }
}
