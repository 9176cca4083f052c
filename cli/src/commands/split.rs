//! `life split`.

use std::io::{BufWriter, Write};
use std::path::Path;

use anyhow::Result;
use clap::Args;
use lifeboard_engine::analysis::{self, Object, Placement, Pose};
use lifeboard_engine::{Pattern, Point, Rule, World};
use lifeboard_formats::quoting::shell_quoted;
use lifeboard_formats::report::Bounds;
use lifeboard_formats::{Document, Format};
use serde::Serialize;

use crate::Console;
use crate::advice::explain;
use crate::options::{Input, TuningOptions, short_help};
use crate::part::Part;
use crate::report::{Report, Style};

/// Print the parts of a pattern as it stands, a line each, as `life compose` takes them
///
/// Objects are divided as in a census, and go by name or else by apgcode. Other cells go by nearness, as runs of RLE.
#[derive(Args)]
#[command(after_help = "Examples:
  life split synthesis.rle
  life split loop.rle | grep -v glider | life compose --parts - -o empty-loop.rle")]
#[command(mut_args = short_help("--json"))]
pub(crate) struct Split {
    #[command(flatten)]
    style: Style,
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    tuning: TuningOptions,
}

#[derive(Serialize)]
struct Line<'a> {
    part: String,
    name: Option<&'static str>,
    apgcode: Option<&'a str>,
    bounds: Bounds,
}

impl Report for Line<'_> {
    fn write_text(&self, out: &mut dyn Write) -> Result<()> {
        Ok(writeln!(out, "{}", self.part)?)
    }

    fn columns(&self) -> String {
        "part name apgcode bounds/x bounds/y bounds/width bounds/height".into()
    }
}

/// The runs of an RLE, in one word.
fn runs(cells: &Pattern, rule: &Rule) -> Result<String> {
    let (world, mut text) =
        (World::default().with_rule(rule.clone()).with_pattern(cells.moved_to(&Point::default())), Vec::new());
    lifeboard_formats::write(&Document::new(world), Format::Rle, &mut text)?;
    Ok(String::from_utf8(text)?.lines().skip_while(|line| !line.starts_with("x =")).skip(1).collect())
}

fn line<'a>(analysis::Part { cells, object, pose }: &'a analysis::Part, rule: &Rule) -> Result<Line<'a>> {
    let (name, apgcode) =
        (object.as_ref().and_then(Object::name), object.as_ref().map(|object| object.apgcode().as_str()));
    // A file of the same name would be read in its place.
    let word = name.or(apgcode).map(|word| Part::named(Path::new(word))).filter(|part| !part.file.is_file());
    let (word, pose) = match word.zip(*pose) {
        Some(known) => known,
        None => (Part::named(Path::new(&runs(cells, rule)?)), Pose::PLAIN),
    };
    let bounds = cells.bounds().unwrap_or_default();
    let part = word.placed(Placement { pose, corner: bounds.corner.clone() }).to_string();
    Ok(Line { part, name, apgcode, bounds: (&bounds).into() })
}

impl Split {
    pub(crate) fn run(self, console: &mut Console) -> Result<()> {
        let world = self.input.load_world(console)?;
        let parts = self.tuning.analysis(console).split(&world).map_err(explain)?;
        let lines = parts.iter().map(|part| line(part, world.rule())).collect::<Result<Vec<_>>>()?;
        if !world.rule().is_life() {
            console.remark(format_args!("life: these parts need --rule {}", shell_quoted(world.rule().to_string())));
        }
        let mut out = BufWriter::new(&mut *console.stdout);
        self.style.print_all(lines, &mut out)?;
        Ok(out.flush()?)
    }
}
