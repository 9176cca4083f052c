//! `life fit`.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::{Args, ValueHint};
use lifeboard_engine::analysis::Reaction;
use lifeboard_engine::{Point, World};
use lifeboard_formats::quoting::printable;
use lifeboard_formats::report;
use serde::Serialize;

use crate::Console;
use crate::advice::explain;
use crate::options::{Reading, TuningOptions, board_help, parse_point, parse_u64, short_help};
use crate::part::Part;
use crate::report::{Report, Style};

/// Say what a piece makes, destroys, stops and moves in a scene, or try it all around a place
///
/// With --near there is a line for each distinct reaction, the cleanest first: a part that gives it, and how many do.
/// Whatever destroys a part of the scene comes after all that does not.
#[derive(Args)]
#[command(after_help = "Examples:
  life fit gun.rle eater --near 44,30
  life fit gun.rle eater@44,30,rot90")]
#[command(mut_args = board_help(
    "Centre the scene on a board of this size, whose edges then count",
    "Make a scene of the plane a board, whose edges then count: its bounds, and N dead cells on each side",
))]
#[command(mut_args = short_help("--near --reach --json"))]
pub(crate) struct Fit {
    /// A file, a name, an apgcode, or - for stdin
    #[arg(value_hint = ValueHint::FilePath)]
    scene: PathBuf,
    /// A part, as `life compose` takes it
    #[arg(value_parser = Part::parser(), value_hint = ValueHint::FilePath)]
    piece: Part,
    /// Try the piece with its middle around this cell, in each orientation and phase
    #[arg(long, value_name = "X,Y", value_parser = parse_point, allow_hyphen_values = true)]
    near: Option<Point>,
    /// How many cells from there, each way
    #[arg(long, value_name = "N", default_value_t = 6, requires = "near")]
    reach: u16,
    /// The generation at which a reaction is judged [default: 2048 to 32768, by the size of the scene]
    #[arg(long, value_name = "N", value_parser = parse_u64)]
    limit: Option<u64>,
    #[command(flatten)]
    style: Style,
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    tuning: TuningOptions,
}

#[derive(Serialize)]
struct Line {
    part: String,
    /// How many placements give it.
    count: usize,
    #[serde(flatten)]
    reaction: report::Reaction,
    /// That of the widest part.
    #[serde(skip)]
    width: usize,
}

impl Report for Line {
    fn write_text(&self, out: &mut dyn Write) -> Result<()> {
        let Self { part, count, reaction, width } = self;
        let story = match (&reaction.contact, &reaction.settled) {
            (None, _) => "No contact".into(),
            (Some(contact), None) => format!("{} (contact at {contact})", reaction.effect),
            (Some(contact), Some(settled)) => {
                format!("{} (contact at {contact}, settled at {settled})", reaction.effect)
            }
        };
        Ok(writeln!(out, "{:width$}  {count:3}  {story}", printable(part))?)
    }

    fn columns(&self) -> String {
        "part count contact settled effect".into()
    }
}

impl Fit {
    /// Each distinct reaction, with a part that gives it and the number of those.
    fn reactions(&self, scene: &World, console: &mut Console) -> Result<Vec<(Part, usize, Reaction)>> {
        let (analysis, rule) = (self.tuning.analysis(console), scene.rule());
        let Some(near) = &self.near else {
            let piece = self.piece.load(rule, &self.reading, &analysis.tuning, console)?;
            let analysis = analysis.with_limit(self.limit.unwrap_or(Reaction::usual_limit(scene, &piece)));
            return Ok(vec![(self.piece.clone(), 1, analysis.reaction(scene, &piece).map_err(explain)?)]);
        };
        let piece = self.piece.load_shape(rule, &self.reading, &analysis.tuning, console)?;
        let analysis = analysis.with_limit(self.limit.unwrap_or(Reaction::usual_limit(scene, &piece.moved_to(near))));
        let fits = analysis.fit(scene, &piece, near, self.reach).map_err(explain)?;
        ensure!(
            !fits.is_empty(),
            "within {} cells of there, the piece meets nothing that it does not touch at once",
            self.reach
        );
        let reactions = analysis.reactions(scene, &fits).map_err(explain)?;
        let parts = fits.iter().map(|fit| (self.piece.placed(fit.placements[0].clone()), fit.placements.len()));
        Ok(parts.zip(reactions).map(|((part, count), reaction)| (part, count, reaction)).collect())
    }

    pub(crate) fn run(self, console: &mut Console) -> Result<()> {
        let scene = self.reading.load_world(Some(&self.scene), console)?;
        let reactions = self.reactions(&scene, console)?;
        let width = reactions.iter().map(|(part, ..)| part.to_string().chars().count()).max().unwrap_or(0);
        let line = |(part, count, reaction): &(Part, usize, Reaction)| Line {
            part: part.to_string(),
            count: *count,
            reaction: reaction.into(),
            width,
        };
        self.style.print_all(reactions.iter().map(line), console.stdout)
    }
}
