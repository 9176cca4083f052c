//! `life solve`: from the arguments to a question.

mod answer;

use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::{Args, Subcommand, ValueEnum, ValueHint, value_parser};
use lifeboard_engine::solve::{self, Outside, Question};
use lifeboard_engine::{Pattern, Point, Rect, Size};
use lifeboard_formats::solving::{Partial, read_grid};
use lifeboard_formats::{Document, Format, Loaded};

use self::answer::{Asking, Source};
use crate::Console;
use crate::advice::suggest;
use crate::console::{answer_by_status, input_name, named_file, open_input, usage};
use crate::options::{Input, RuleOnPlane, board_help, parse_point, parse_rect, parse_size, short_help};

/// Search for a pattern that does something, or prove that there is none
///
/// The exit status is 0 if one is found, 1 if there is none, and 2 if that is not known.
#[derive(Args)]
pub(crate) struct Solve {
    #[command(subcommand)]
    kind: Kind,
}

#[derive(Subcommand)]
enum Kind {
    Parent(Parent),
    Periodic(Periodic),
    Catalyst(Catalyst),
    Grid(Grid),
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum OutsideCells {
    Dead,
    Free,
}

/// Find a pattern that becomes exactly this one, in the same place
#[derive(Args)]
#[command(after_help = "Examples:
  life solve parent word.rle -g 3 -o noise.rle
  life solve parent orphan.rle --outside free")]
#[command(mut_args = board_help(
    "Centre the pattern on a board of this size, which is then the space",
    "Keep every earlier generation within N cells of the pattern's bounds [default: the generations]",
))]
#[command(mut_args = short_help("--generations --outside --rule --margin --smallest --seconds --output"))]
struct Parent {
    /// How many generations to go back
    #[arg(short, long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..))]
    generations: u16,
    /// What the cells outside the pattern's bounds become; with free, no parent proves a Garden of Eden
    #[arg(long, value_name = "HOW", default_value = "dead")]
    outside: OutsideCells,
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    asking: Asking,
}

/// Find a still life, an oscillator or a spaceship whose phases all lie in a box
#[derive(Args)]
#[command(after_help = "Examples:
  life solve periodic --size 9x9 --period 3
  life solve periodic --size 16x6 --period 3 --move 0,-1
  life solve periodic part.rle --margin 4 --smallest")]
#[command(mut_args = short_help("--size --margin --period --move --rule --symmetry --smallest --all --seconds --output"))]
struct Periodic {
    /// The box and the known cells: a picture with ? for unknown, LifeHistory with state 2, or LifeBellman; - is stdin
    #[arg(value_hint = ValueHint::FilePath, required_unless_present = "size")]
    file: Option<PathBuf>,
    /// The box, whose top-left cell is 0,0
    #[arg(long, value_name = "WxH", value_parser = parse_size, conflicts_with = "file")]
    size: Option<(u64, u64)>,
    /// Add N unknown cells on each side of the file's box
    #[arg(long, value_name = "N", default_value_t = 0, conflicts_with = "size")]
    margin: u16,
    /// Its exact period; 1 is a still life
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..))]
    period: u16,
    /// How far it moves in a period; 0,-1 is one cell up
    #[arg(long = "move", value_name = "X,Y", default_value = "0,0", value_parser = parse_point, allow_hyphen_values = true)]
    movement: Point,
    #[command(flatten)]
    rule: RuleOnPlane,
    #[command(flatten)]
    asking: Asking,
}

/// Find a still life that loses a cell to the pattern and is whole again in time, and write the two together
#[derive(Args)]
#[command(after_help = "Example:
  life solve catalyst glider --region 4,4,6x6 -g 16 --clean")]
#[command(mut_args = short_help("--region --generations --clean --rule --smallest --seconds --output"))]
struct Catalyst {
    /// Where the still life may lie
    #[arg(long, value_name = "X,Y,WxH", value_parser = parse_rect, allow_hyphen_values = true)]
    region: Rect,
    /// When it is whole again
    #[arg(short, long, value_name = "N", value_parser = value_parser!(u16).range(1..))]
    generations: u16,
    /// Nothing else may be left by then
    #[arg(long)]
    clean: bool,
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    asking: Asking,
}

/// Fill in a grid of Logic Life Search, and write its first generation
///
/// It has a block of rows for each generation. A cell is 0, 1, * for either, or a word that is the same wherever it
/// stands. A - before a cell negates it, and a ' after it exempts it from the rule.
#[derive(Args)]
#[command(mut_args = short_help("--rule --smallest --all --seconds --output"))]
struct Grid {
    /// The grid; stdin if it is missing or -
    #[arg(value_hint = ValueHint::FilePath)]
    file: Option<PathBuf>,
    #[command(flatten)]
    rule: RuleOnPlane,
    #[command(flatten)]
    asking: Asking,
}

/// Reads a file that is no plain pattern, or stdin.
fn read<T>(
    file: Option<&Path>,
    console: &mut Console,
    read: impl FnOnce(&mut dyn Read) -> Result<T, lifeboard_formats::Error>,
) -> Result<T> {
    read(&mut open_input(file, console.stdin)?).map_err(|error| suggest(error.in_file(input_name(file))))
}

/// Stands for a file that the result cannot take the place of, since it would lose `what`.
fn stand_in(document: Document, what: &'static str) -> Loaded {
    Loaded { document, format: Format::Rle, path: None, frame: None, omitted: vec![what], warnings: Vec::new() }
}

impl Parent {
    fn is_found(&self, console: &mut Console) -> Result<bool> {
        let space = &self.input.reading.space;
        let outside = match (self.outside, space.margin) {
            (OutsideCells::Free, Some(_)) => return Err(usage("--outside free leaves no use for --margin")),
            (OutsideCells::Free, None) => Outside::Free,
            (OutsideCells::Dead, margin) => {
                let margin = margin.map_or(Ok(self.generations), u16::try_from);
                Outside::Dead { margin: margin.map_err(|_| usage("the margin is too large"))? }
            }
        };
        let loaded = self.input.load(console)?;
        let world = loaded.document.world.without_marks();
        let question = Question::Parent(solve::Parent { world, generations: self.generations, outside });
        self.asking.ask(&question, &Source { file: self.input.file.as_deref(), loaded, sets: space.sets() }, console)
    }
}

impl Periodic {
    fn partial(&self, console: &mut Console) -> Result<Partial> {
        if let Some((width, height)) = self.size {
            let (bounds, empty) = (Size::new(width, height)?.rect(), Document::new(self.rule.empty_world()?));
            return Ok(Partial { loaded: stand_in(empty, "all of it"), unknown: Pattern::filled(&bounds), bounds });
        }
        let (file, name) = (self.file.as_deref(), input_name(self.file.as_deref()).display());
        let options = self.rule.options(named_file(file))?;
        let Partial { loaded, unknown, bounds } =
            read(file, console, |source| Partial::read(source, file.and_then(Path::parent), &options))?
                .with_margin(self.margin);
        loaded.warnings.iter().for_each(|warning| console.warn(format_args!("{name}: {warning}")));
        ensure!(
            !unknown.is_empty(),
            "{name}: no cell is unknown; mark some with ? or with state 2 of LifeHistory, or add a --margin"
        );
        Ok(Partial { loaded: stand_in(Document::new(loaded.document.world), "its unknown cells"), unknown, bounds })
    }

    fn is_found(&self, console: &mut Console) -> Result<bool> {
        let Partial { loaded, unknown, bounds } = self.partial(console)?;
        let (world, movement) = (loaded.document.world.clone(), self.movement.clone());
        let question = Question::Periodic(solve::Periodic { world, unknown, bounds, period: self.period, movement });
        self.asking.ask(&question, &Source { file: self.file.as_deref(), loaded, sets: self.rule.sets() }, console)
    }
}

impl Catalyst {
    fn is_found(&self, console: &mut Console) -> Result<bool> {
        let (loaded, space) = (self.input.load(console)?, &self.input.reading.space);
        let (world, region) = (space.with_margin(loaded.document.world.without_marks())?, self.region.clone());
        let question =
            Question::Catalyst(solve::Catalyst { world, region, generations: self.generations, clean: self.clean });
        self.asking.ask(&question, &Source { file: self.input.file.as_deref(), loaded, sets: space.sets() }, console)
    }
}

impl Grid {
    fn is_found(&self, console: &mut Console) -> Result<bool> {
        let (file, empty) = (self.file.as_deref(), self.rule.empty_world()?);
        let question = Question::Grid(read(file, console, |source| read_grid(source, empty.rule().clone()))?);
        let loaded = stand_in(Document::new(empty), "the grid");
        self.asking.ask(&question, &Source { file, loaded, sets: self.rule.sets() }, console)
    }
}

impl Solve {
    pub(crate) fn run(self, console: &mut Console) -> Result<()> {
        answer_by_status(match self.kind {
            Kind::Parent(parent) => parent.is_found(console),
            Kind::Periodic(periodic) => periodic.is_found(console),
            Kind::Catalyst(catalyst) => catalyst.is_found(console),
            Kind::Grid(grid) => grid.is_found(console),
        })
    }
}
