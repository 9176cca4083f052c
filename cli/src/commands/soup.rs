//! `life soup`.

use std::hash::{BuildHasher, RandomState};
use std::io::{BufWriter, Write};

use anyhow::{Result, ensure};
use clap::Args;
use lifeboard_engine::{Rule, Size, Topology, World};
use lifeboard_formats::report::Summary;
use lifeboard_formats::{Boards, Document, Format, Output, WarningKind};

use crate::Console;
use crate::advice::explain;
use crate::console::usage;
use crate::options::{OutputOptions, Space, Symmetry, board_help, parse_size, parse_u64, short_help};
use crate::report::write_json;
use crate::saving::save_or_print;

/// Make a random board, or give back a soup of a search
///
/// A board is written as a grid, or as RLE if a grid could not hold its rule or edges. A soup of a search lies on the
/// plane, and is written as RLE.
#[derive(Args)]
#[command(after_help = "Examples:
  life soup 80x50 --seed 7 --density 0.3
  life soup 4096x4096 --edges wrap | life run -g 1000 --json
  life soup --id k_demo7 | life census")]
#[command(mut_arg("force", |force| force.hide(true)))]
#[command(mut_args = board_help(
    "Centre the soup on a board of this size",
    "For a soup of the plane, as with --id: make it a board with N dead cells on each side",
))]
#[command(mut_args = short_help("--id --seed --density --rule --edges --output --to"))]
pub(crate) struct Soup {
    /// The width and height
    #[arg(value_name = "WxH", value_parser = parse_size, required_unless_present = "id", conflicts_with = "symmetry")]
    dimensions: Option<(u64, u64)>,
    /// The soup with this id, as `life search` and Catagolue make it
    #[arg(long, conflicts_with_all = ["dimensions", "seed", "density"])]
    id: Option<String>,
    #[command(flatten)]
    symmetry: Symmetry,
    /// The same seed gives the same board [default: a new one each time]
    #[arg(long, value_name = "N", value_parser = parse_u64)]
    seed: Option<u64>,
    /// The chance that a cell is alive: 0.3 or 30%. Under a rule table, it is then in any state but 0
    #[arg(long, default_value = "0.5", value_parser = parse_density)]
    density: f64,
    /// Make this many, as one NumPy array; each has the seed after that of the one before
    #[arg(long, value_name = "N", value_parser = parse_u64, conflicts_with_all = ["id", "json", "size", "margin", "edges", "name", "author", "comments"])]
    count: Option<u64>,
    #[command(flatten)]
    space: Space,
    #[command(flatten)]
    output: OutputOptions,
}

fn parse_density(text: &str) -> Result<f64, String> {
    let (number, whole) = text.strip_suffix('%').map_or((text, 1.0), |percent| (percent, 100.0));
    let density = number.parse::<f64>().map(|number| number / whole);
    density.ok().filter(|density| (0.0..=1.0).contains(density)).ok_or_else(|| "expected 0 to 1, or 0% to 100%".into())
}

impl Soup {
    /// The soup of a search.
    fn with_id(&self, id: &str, empty: World, console: &mut Console) -> Result<Document> {
        let is_supplied = id.rsplit_once(':').is_some_and(|(_, line)| line.parse::<u64>().is_ok());
        ensure!(
            !is_supplied || self.symmetry.is_given(),
            "{id} is the id of a supplied soup, which lies at that line of the search's --input; if the seed itself ends in \
             a colon, give its --symmetry"
        );
        let cells = self.symmetry.under(empty.rule(), console).soup(id);
        let mut document = Document::new(self.space.with_margin(self.space.apply(empty.with_pattern(cells))?)?);
        document.name = Some(id.into());
        Ok(document)
    }

    fn seed(&self) -> u64 {
        self.seed.unwrap_or_else(|| RandomState::new().hash_one(()))
    }

    fn write_boards(
        &self,
        count: u64,
        size: Size,
        rule: &Rule,
        out: &mut dyn Write,
    ) -> Result<u64, lifeboard_formats::Error> {
        let (seed, mut out) = (self.seed(), BufWriter::new(out));
        Boards::write_header(&[count], size, &mut out)?;
        for index in 0..count {
            out.write_all(&rule.random_soup(size, self.density, seed.wrapping_add(index))?.to_array(&size.rect())?)?;
        }
        Ok(out.flush().map(|()| seed)?)
    }

    pub(crate) fn run(self, console: &mut Console) -> Result<()> {
        let (wishes, destination) = (self.output.wishes(self.space.sets(), console)?, self.output.open()?);
        let empty = self.space.empty_world()?;
        let Some((width, height)) = self.dimensions else {
            let document = self.with_id(self.id.as_deref().unwrap_or_default(), empty, console)?;
            return self.output.deliver(destination.as_ref(), &document, Output::new(Format::Rle, wishes), console);
        };
        let size = Size::new(width, height)?;
        if let Some(count) = self.count {
            if Output::new(Format::Npy, wishes).format() != Format::Npy
                || (destination.is_none() && console.columns.is_some())
            {
                return Err(usage("--count makes a NumPy array; write it to a pipe, or to a file that ends in .npy"));
            }
            let seed =
                save_or_print(destination.as_ref(), console, |out| self.write_boards(count, size, empty.rule(), out))?;
            if self.seed.is_none() {
                console.remark(format_args!("life: --seed {seed} gives these soups again"));
            }
            return Ok(());
        }
        let board = empty.with_topology(Topology::Bounded(size));
        let fits_grid = Format::Grid.losses(&Document::new(self.space.apply(board.clone())?)).is_empty();
        if self.space.ignores_margin(&board)? {
            console.warn("--margin does nothing to a board; --size centres it on a larger one");
        }
        let output =
            Output::new(if fits_grid && !self.output.notes.are_given() { Format::Grid } else { Format::Rle }, wishes);
        if self.output.takes_pattern() {
            output.format().check_board(size)?;
        }
        let seed = self.seed();
        let cells = board.rule().random_soup(size, self.density, seed).map_err(explain)?;
        let world = self.space.apply(output.format().view(&board).with_pattern(cells))?;
        let plain = Document::new(self.space.with_margin(world)?);
        let mut noted = plain.clone();
        noted.comments.push(format!("life soup {size} --seed {seed} --density {}", self.density));
        let loses_note = output.losses(&noted).iter().any(|loss| loss.kind() == WarningKind::NotesLost);
        if loses_note && self.seed.is_none() && !self.output.json {
            console.remark(format_args!("life: --seed {seed} gives this soup again"));
        }
        self.output.write(destination.as_ref(), if loses_note { &plain } else { &noted }, output, console)?;
        if self.output.json {
            write_json(console.stdout, &Summary::of(&self.output.notes.apply(noted), output.format()))
        } else {
            Ok(())
        }
    }
}
