//! `life find`.

use std::io::{BufWriter, Write};

use anyhow::{Result, ensure};
use clap::{Args, ValueEnum, ValueHint};
use lifeboard_engine::Point;
use lifeboard_engine::analysis::{Copies, UpTo};
use lifeboard_formats::quoting::printable;
use lifeboard_formats::report::Integer;
use serde_json::json;

use crate::Console;
use crate::advice::explain;
use crate::console::{answer_by_status, named_file, usage};
use crate::options::{Input, OutputOptions, TuningOptions, parse_point, short_help};
use crate::part::Part;
use crate::report::write_json;

/// More copies than this would take minutes to list.
const MAX_LISTED: u32 = 100_000_000;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Freedom {
    /// Any turn or flip that the rule allows
    Symmetry,
    /// Any generation of an oscillator or a spaceship
    Phase,
}

/// Find, count or replace the copies of a pattern that have no other live cell next to them
///
/// Each copy is printed as a part for `life compose`. The exit status is 0 if there is one, 1 if there is none, and 2 for trouble.
#[derive(Args)]
#[command(after_help = "Examples:
  life find eater loop.rle --up-to symmetry
  life find glider far.mc --up-to symmetry,phase --count
  life find block ash.rle --replace boat -o boats.rle")]
#[command(mut_args = short_help("--up-to --count --replace --output --json"))]
pub(crate) struct Find {
    /// What to look for: a file, a name, an apgcode or any other part
    #[arg(value_parser = Part::parser(), value_hint = ValueHint::FilePath)]
    needle: Part,
    /// What may differ, between commas
    #[arg(long, value_name = "WHAT", value_delimiter = ',')]
    up_to: Vec<Freedom>,
    /// Print only the number of copies
    #[arg(long, conflicts_with = "replace")]
    count: bool,
    /// Write the pattern with this for each copy, turned and advanced as the copy is, and with the same top-left cell
    #[arg(long, value_name = "NEW", value_parser = Part::parser(), value_hint = ValueHint::FilePath)]
    replace: Option<Part>,
    /// Put NEW this far from the needle, and turn the two together, so that it lies alike at every copy
    #[arg(long, value_name = "X,Y", value_parser = parse_point, allow_hyphen_values = true, requires = "replace")]
    offset: Option<Point>,
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    output: OutputOptions,
    #[command(flatten)]
    tuning: TuningOptions,
}

impl Find {
    /// The needle, and any replacement.
    fn parts(&self) -> impl Iterator<Item = &Part> {
        std::iter::once(&self.needle).chain(&self.replace)
    }

    fn list(&self, copies: &Copies, out: &mut dyn Write) -> Result<()> {
        let (count, mut out) = (copies.count(), BufWriter::new(out));
        match (self.count, self.output.json) {
            (true, true) => write_json(&mut out, &json!({ "count": Integer::from(&count) }))?,
            (true, false) => writeln!(out, "{count}")?,
            (false, json) => {
                ensure!(
                    count <= MAX_LISTED.into(),
                    "there are {count} copies, which are too many to list; --count counts them"
                );
                copies.for_each(|copy| {
                    let [x, y] = [&copy.corner.x, &copy.corner.y].map(|at| Integer(at.clone()));
                    let part = self.needle.placed(copy).to_string();
                    match json {
                        true => write_json(&mut out, &json!({ "part": part, "x": x, "y": y })),
                        false => Ok(writeln!(out, "{}", printable(&part))?),
                    }
                })?;
            }
        }
        Ok(out.flush()?)
    }

    fn finds_any(&self, console: &mut Console) -> Result<bool> {
        let (Input { file, reading }, output) = (&self.input, &self.output);
        if self.replace.is_none() && (output.output.is_some() || output.to.is_some() || output.notes.are_given()) {
            return Err(usage("only --replace writes a pattern; keep a list with >"));
        }
        self.parts().try_for_each(|part| output.spare(&part.file))?;
        let (wishes, destination) = (output.wishes(reading.space.sets(), console)?, output.open()?);
        let (source, analysis) = (self.input.load(console)?, self.tuning.analysis(console));
        let world = reading.space.with_margin(source.document.world.clone())?;
        let needle = self.needle.load_shape(world.rule(), reading, &analysis.tuning, console)?;
        let [symmetry, phase] = [Freedom::Symmetry, Freedom::Phase].map(|freedom| self.up_to.contains(&freedom));
        let copies = analysis.find(&world, &needle, UpTo { symmetry, phase }).map_err(explain)?;
        if let Some(new) = &self.replace {
            let new = new.load_shape(world.rule(), reading, &analysis.tuning, console)?;
            let world = analysis.replace(&copies, &new, self.offset.as_ref()).map_err(explain)?;
            let (format, mut result) =
                (output.choose(&source, &world, wishes, console), source.document.with_world(world));
            output.prepare(output.file(), (file.as_deref(), &source), &mut result, format)?;
            output.deliver(destination.as_ref(), &result, format, console)?;
        } else {
            self.list(&copies, console.stdout)?;
        }
        Ok(!copies.count().is_zero())
    }

    pub(crate) fn run(self, console: &mut Console) -> Result<()> {
        let is_piped = named_file(self.input.file.as_deref()).is_none();
        if usize::from(is_piped) + self.parts().filter(|part| part.file.as_path() == "-").count() > 1 {
            return Err(usage("only one pattern can come from stdin"));
        }
        answer_by_status(self.finds_any(console))
    }
}
