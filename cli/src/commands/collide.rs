//! `life collide`.

use std::io::{BufWriter, Write};
use std::num::NonZeroU64;

use anyhow::{Result, anyhow};
use clap::{Args, ValueHint};
use lifeboard_engine::search::{Collision, Collisions, Product};
use lifeboard_engine::{Analysis, Pattern, Topology, Tuning, World};
use lifeboard_formats::quoting::printable;
use lifeboard_formats::report;
use serde::Serialize;

use crate::Console;
use crate::advice::explain;
use crate::console::usage;
use crate::options::{Reading, TuningOptions, parse_shard, parse_u64, short_help};
use crate::part::Part;
use crate::progress::Progress;
use crate::report::{Formatted, Origin, Report, Style};

/// Try every distinct collision of some gliders that can come from afar, up to symmetry and time
///
/// Each line has the parts for `life compose`, and what they leave.
#[derive(Args)]
#[command(after_help = "Examples:
  life collide --gliders 2
  life collide --gliders 3 --makes pulsar
  life collide --gliders 1 --with block --json")]
#[command(mut_args = |argument: clap::Arg| match argument.get_id().as_str() {
    "size" | "margin" | "edges" => argument.hide(true),
    _ => argument,
})]
#[command(mut_args = short_help("--gliders --with --makes --json"))]
pub(crate) struct Collide {
    /// How many gliders, or other ships
    #[arg(long, value_name = "N")]
    gliders: usize,
    /// The spaceship
    #[arg(long, value_name = "NAME", default_value = "glider", value_parser = Part::parser(), value_hint = ValueHint::FilePath)]
    ship: Part,
    /// A still life or an oscillator that takes part too
    #[arg(long, value_name = "PART", value_parser = Part::parser(), value_hint = ValueHint::FilePath)]
    with: Option<Part>,
    /// How many cells from the first two objects each further one may be when those meet
    #[arg(long, value_name = "N", default_value_t = 12)]
    spread: u8,
    /// Keep only those that leave just this, in any place, orientation and phase; `nothing` keeps those that vanish
    #[arg(long, value_name = "NAME", value_parser = Part::parser(), value_hint = ValueHint::FilePath)]
    makes: Option<Part>,
    /// Do only the I-th of K parts, counted from 1
    #[arg(long, value_name = "I/K", value_parser = parse_shard, default_value = "1/1")]
    shard: (u64, NonZeroU64),
    /// The generation at which a collision is listed as unsettled
    #[arg(long, value_name = "N", value_parser = parse_u64, default_value_t = Analysis::default().limit)]
    limit: u64,
    #[command(flatten)]
    style: Style,
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    tuning: TuningOptions,
}

#[derive(Serialize)]
struct Line {
    parts: Vec<String>,
    #[serde(flatten)]
    census: report::Census,
    /// Its objects in words.
    #[serde(skip)]
    objects: String,
}

impl Report for Line {
    fn write_text(&self, out: &mut dyn Write) -> Result<()> {
        let outcome = match &self.census.lifespan {
            Some(lifespan) => format!("{} at {lifespan}", self.objects),
            None => format!("still {} at {}", self.census.fate, self.census.generation),
        };
        Ok(writeln!(out, "{}  # {outcome}", printable(&self.parts.join(" ")))?)
    }

    fn columns(&self) -> String {
        "parts fate lifespan population objects/apgcode objects/name objects/count".into()
    }
}

impl Collide {
    /// What the collisions are to make.
    fn product(&self, part: &Part, empty: &World, console: &mut Console) -> Result<Product> {
        let cells = match part.file.to_str() {
            Some("nothing") => Pattern::default(),
            _ => part.load(empty.rule(), &self.reading, &self.tuning.tuning(), console)?,
        };
        let product = self.tuning.analysis(console).product(&empty.clone().with_pattern(cells));
        product.map_err(|error| anyhow!("{part}: {}", explain(error)))
    }

    pub(crate) fn run(self, console: &mut Console) -> Result<()> {
        let (space, tuning) = (&self.reading.space, self.tuning.tuning());
        let empty = space.empty_world()?;
        if space.with_margin(space.apply(empty.clone())?)?.topology() != Topology::Plane {
            return Err(usage("collisions happen on the unbounded plane"));
        }
        let rule = empty.rule().clone();
        let ship = self.ship.load_shape(&rule, &self.reading, &tuning, console)?;
        let target = self.with.as_ref().map(|part| part.load(&rule, &self.reading, &tuning, console)).transpose()?;
        let product = self.makes.as_ref().map(|part| self.product(part, &empty, console)).transpose()?;
        let collisions = Collisions { rule, ship, ships: self.gliders, target, spread: self.spread, shard: self.shard };

        let target = self.with.as_ref().map(Part::to_string);
        let select = |Collision { ships, census }| {
            product.as_ref().is_none_or(|product| product.is_left_by(&census)).then(|| {
                let parts =
                    target.iter().cloned().chain(ships.into_iter().map(|ship| self.ship.placed(ship).to_string()));
                let line = Line {
                    parts: parts.collect(),
                    census: report::Census::of(&census, None, false),
                    objects: census.objects_in_words(),
                };
                self.style.format(Origin::default(), &line)
            })
        };
        let (progress, mut count) = (Progress::new(console.interactive), 0u64);
        let control = progress.control(|share| (share, "of the collisions".into()));
        // A person who watches, or waits for a rare product, sees each line at once.
        let is_urgent = console.columns.is_some() || product.is_some();
        let mut out = BufWriter::with_capacity(if is_urgent { 0 } else { 1 << 16 }, &mut *console.stdout);
        let print = |line: Result<Formatted>| {
            count += 1;
            progress.suspend(|| line?.print(count == 1, &mut out))
        };
        Analysis { limit: self.limit, tuning: Tuning { control, ..tuning } }.collide(&collisions, select, print)?;
        out.flush()?;
        drop(out);
        if count == 0 {
            console.remark("life: no collision was found; a larger --spread tries more");
        }
        Ok(())
    }
}
