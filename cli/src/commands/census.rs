//! `life census`.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::{Args, ValueHint};
use lifeboard_engine::analysis::{self, Fate, Kind};
use lifeboard_engine::search::Bulk;
use lifeboard_engine::{Analysis, Error, World};
use lifeboard_formats::{Format, Loaded, WriteOptions, report};
use serde::Serialize;

use crate::Console;
use crate::console::usage;
use crate::options::{AnalysisOptions, NoteOptions, OutputOptions, one_of, short_help, take_rule_along};
use crate::report::{Formatted, Origin, Report, census_columns, write_census};

/// Run patterns until they settle, and give the lifespan and the objects that are left
#[derive(Args)]
#[command(after_help = "Examples:
  life census acorn
  life census crash.rle --places -o ash.rle
  life census --each collisions.rle --csv
  life soup 80x50 --edges wrap | life census --json")]
#[command(mut_args = short_help("--places --output --limit --each --json --csv --rule"))]
pub(crate) struct Census {
    /// Also give the bounds of each object, in the first generation that is settled
    #[arg(long)]
    places: bool,
    /// Also write that generation to this file; - writes it to stdout, in place of the census
    #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath, conflicts_with = "each")]
    output: Option<PathBuf>,
    /// The format to write [default: by the output's extension, else as the input]
    #[arg(long, value_name = "FORMAT", value_parser = one_of::<Format>(), requires = "output")]
    to: Option<Format>,
    /// Replace the input even if a part of it would be lost
    #[arg(long, requires = "output")]
    force: bool,
    #[command(flatten)]
    notes: NoteOptions,
    #[command(flatten)]
    options: AnalysisOptions,
}

#[derive(Serialize)]
struct Outcome {
    #[serde(flatten)]
    census: report::Census,
    /// The lifespan in words, or why there is none.
    #[serde(skip)]
    lifespan: String,
    #[serde(skip)]
    has_places: bool,
}

impl Report for Outcome {
    fn write_text(&self, out: &mut dyn Write) -> Result<()> {
        write_census(out, &self.census, &self.lifespan)
    }

    fn columns(&self) -> String {
        census_columns(self.has_places)
    }
}

impl Census {
    /// The report, and the generation that it is about.
    fn outcome(&self, world: &World, console: &Console) -> Result<(Outcome, World)> {
        self.options.analyse(console, |analysis| {
            let census = analysis.census(world, |_| true)?;
            Ok((self.describe(world, &census, analysis)?, census.world))
        })
    }

    fn describe(&self, world: &World, census: &analysis::Census, analysis: &Analysis) -> Result<Outcome, Error> {
        let growth = analysis.growth_if_unsettled(world, census)?;
        let generation = census.world.generation();
        let lifespan = match (census.fate, growth.as_ref().map(|growth| growth.kind)) {
            (Fate::Settled, _) => generation.to_string(),
            (Fate::Growing, None | Some(Kind::Growing)) => {
                format!("unknown: at generation {generation} it was still growing")
            }
            (Fate::Growing, Some(kind)) => format!("none: it is a {kind}, and was run to generation {generation}"),
            _ if *generation < world.generation() + &self.options.limit.into() => {
                format!("unknown: at generation {generation} it has over 2^24 cells, which are too many to follow")
            }
            _ => format!("unknown: at generation {generation} it has not settled; --limit allows more"),
        };
        let report = report::Census::of(census, growth.as_ref(), self.places);
        Ok(Outcome { census: report, lifespan, has_places: self.places })
    }

    fn report(&self, mut loaded: Loaded, origin: Origin, console: &mut Console) -> Result<Formatted> {
        if self.output.is_none() {
            return self.options.reports.style.format(origin, &self.outcome(&loaded.document.world, console)?.0);
        }
        let options = OutputOptions {
            output: self.output.clone(),
            to: self.to,
            force: self.force,
            json: false,
            notes: self.notes.clone(),
        };
        let (input, wishes) = (
            self.options.reports.inputs.first(),
            options.wishes(self.options.reports.inputs.reading.space.sets(), console)?,
        );
        let wishes = WriteOptions { advances: true, ..wishes };
        let (destination, output) = (options.open()?, options.choose(&loaded, &loaded.document.world, wishes, console));
        options.protect(options.file(), (input, &loaded), &loaded.document, output)?;
        let (outcome, settled) = self.outcome(&loaded.document.world, console)?;
        ensure!(
            outcome.census.lifespan.is_some(),
            "there is no settled pattern to write; the lifespan is {}",
            outcome.lifespan
        );
        take_rule_along(&mut loaded.document, input, options.file());
        options.deliver(destination.as_ref(), &loaded.document.with_world(settled), output, console)?;
        if destination.is_some() {
            self.options.reports.style.format(origin, &outcome)
        } else {
            Ok(Formatted::default())
        }
    }

    pub(crate) fn run(self, console: &mut Console) -> Result<()> {
        if self.output.is_some() && self.options.reports.inputs.are_several() {
            return Err(usage("--output takes the result of one pattern, and not of several"));
        }
        if self.output.is_none() && self.notes.are_given() {
            return Err(usage("--name, --author and --comment are for the pattern that --output writes"));
        }
        if self.options.reports.each {
            let describe = |world: &World, census, analysis: &Analysis| self.describe(world, &census, analysis);
            return self.options.report_on_streams(console, Bulk::censuses, describe);
        }
        self.options.report_on_files(console, |loaded, origin, console| self.report(loaded, origin, console))
    }
}
