//! `life census`.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::{Args, ValueHint};
use lifeboard_engine::{Count, Fate, Growth, Kind, Occurrences, Rect, World};
use lifeboard_formats::{Format, Loaded, Wishes};
use serde::Serialize;

use crate::console::usage;
use crate::objects::{Row, name_and_code, write_table};
use crate::options::{AnalysisOptions, OutputOptions, board_help, format_parser, take_rule_along};
use crate::report::{Formatted, Integer, Record, Report, describe, field};
use crate::{Console, growth};

/// Run patterns until they settle, and give the lifespan and the objects that are left
#[derive(Args)]
#[command(after_help = "Examples:
  life census acorn
  life census crash.rle --places -o ash.rle
  life soup 80x50 --edges wrap | life census --json")]
#[command(mut_args = board_help(
    "Centre the pattern on a board of this size, whose edges then count",
    "Make a pattern of the plane a board, whose edges then count: its bounds, and N dead cells on each side",
))]
pub(crate) struct Census {
    /// Also give the bounds of each object, in the first generation that is settled
    #[arg(long)]
    places: bool,
    /// Also write that generation to this file; - writes it to stdout, in place of the census
    #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    output: Option<PathBuf>,
    /// The format to write [default: by the output's extension, else as the input]
    #[arg(long, value_name = "FORMAT", value_parser = format_parser(), requires = "output")]
    to: Option<Format>,
    /// Replace the input even if a part of it would be lost
    #[arg(long, requires = "output")]
    force: bool,
    #[command(flatten)]
    options: AnalysisOptions,
}

struct Outcome {
    census: lifeboard_engine::Census,
    growth: Option<Growth>,
    /// The generation at the limit.
    end: Count,
    has_places: bool,
}

#[derive(Serialize)]
struct Json<'a> {
    fate: &'a str,
    lifespan: Option<Integer<&'a Count>>,
    generation: Integer<&'a Count>,
    population: Integer<&'a Count>,
    objects: Vec<Row<'a>>,
    growth: Option<growth::Json<'a>>,
}

impl Outcome {
    fn fate(&self) -> &'static str {
        match self.census.fate {
            Fate::Settled => "settled",
            Fate::Growing => "growing",
            _ => "active",
        }
    }

    fn lifespan(&self) -> String {
        let generation = self.census.world.generation();
        match self.census.fate {
            Fate::Settled => generation.to_string(),
            Fate::Growing => match self.growth.as_ref().filter(|growth| growth.kind != Kind::Growing) {
                Some(growth) => format!("none: it is a {}, and was run to generation {generation}", growth.kind),
                None => format!("unknown: at generation {generation} it was still growing"),
            },
            _ if *generation < self.end => {
                format!("unknown: at generation {generation} it has over 2^24 cells, which are too many to follow")
            }
            _ => format!("unknown: at generation {generation} it has not settled; --limit allows more"),
        }
    }

    fn rows(&self) -> Vec<Row<'_>> {
        let rows =
            self.census.objects.iter().map(|kind| Row::of(kind).with_places(self.has_places.then_some(&kind.places)));
        rows.collect()
    }

    /// The row for a kind of object, or for one of them in its place.
    fn record(&self, kind: Option<&Occurrences>, place: Option<&Rect>) -> Record {
        let record = Record::default()
            .text("fate", Some(self.fate()))
            .number("lifespan", self.census.lifespan())
            .number("population", Some(&self.census.population))
            .text("apgcode", kind.map(|kind| kind.object.apgcode()))
            .text("name", kind.and_then(|kind| kind.object.name()));
        let record = if self.has_places {
            record.bounds(place)
        } else {
            record.number("count", kind.map(|kind| kind.places.len()))
        };
        growth::add_columns(record, self.growth.as_ref())
    }
}

impl Report for Outcome {
    fn write_text(&self, out: &mut dyn Write) -> Result<()> {
        field(out, "Lifespan:", self.lifespan())?;
        field(out, "Population:", &self.census.population)?;
        if let Some(growth) = &self.growth {
            field(out, "Growth:", growth)?;
            growth::write_text(out, growth)?;
        }
        write_table(out, &self.rows())?;
        for kind in self.census.objects.iter().filter(|_| self.has_places) {
            writeln!(out, "\n{}", name_and_code(&kind.object))?;
            kind.places.iter().try_for_each(|place| writeln!(out, "  {}", describe(place)))?;
        }
        Ok(())
    }

    fn json(&self) -> impl Serialize {
        Json {
            fate: self.fate(),
            lifespan: self.census.lifespan().map(Integer),
            generation: Integer(self.census.world.generation()),
            population: Integer(&self.census.population),
            objects: self.rows(),
            growth: self.growth.as_ref().map(growth::json),
        }
    }

    fn records(&self) -> Vec<Record> {
        let mut records = Vec::new();
        for kind in &self.census.objects {
            let listed = if self.has_places { kind.places.len() } else { 1 };
            records.extend(kind.places[..listed].iter().map(|place| self.record(Some(kind), Some(place))));
        }
        if records.is_empty() { vec![self.record(None, None)] } else { records }
    }
}

impl Census {
    fn outcome(&self, world: &World, console: &Console) -> Result<Outcome> {
        self.options.analyse(console, |analysis, watch| {
            let census = analysis.census(world, &mut *watch)?;
            Ok(Outcome {
                growth: if census.fate == Fate::Settled { None } else { growth::find(analysis, world, watch)? },
                end: world.generation() + &self.options.limit.into(),
                has_places: self.places,
                census,
            })
        })
    }

    fn report(&self, mut loaded: Loaded, path: Option<&Path>, console: &mut Console) -> Result<Formatted> {
        if self.output.is_none() {
            return self.options.style.format(path, &self.outcome(&loaded.document.world, console)?);
        }
        let options = OutputOptions { output: self.output.clone(), to: self.to, force: self.force, json: false };
        let (input, wishes) =
            (self.options.inputs.first(), options.wishes(&self.options.inputs.reading.space, console)?);
        let wishes = Wishes { advances: true, ..wishes };
        let (destination, output) = (options.open()?, options.choose(&loaded, &loaded.document.world, wishes, console));
        options.protect(options.file(), (input, &loaded), &loaded.document, output)?;
        let outcome = self.outcome(&loaded.document.world, console)?;
        ensure!(
            outcome.census.fate == Fate::Settled,
            "there is no settled pattern to write; the lifespan is {}",
            outcome.lifespan()
        );
        take_rule_along(&mut loaded.document, input, options.file());
        options.deliver(
            destination.as_ref(),
            &loaded.document.with_world(outcome.census.world.clone()),
            output,
            console,
        )?;
        if destination.is_some() { self.options.style.format(path, &outcome) } else { Ok(Formatted::default()) }
    }

    pub(crate) fn run(self, console: &mut Console) -> Result<()> {
        if self.output.is_some() && self.options.inputs.are_several() {
            return Err(usage("--output takes the result of one pattern, and not of several"));
        }
        self.options.report_on_each(console, |loaded, path, console| self.report(loaded, path, console))
    }
}
