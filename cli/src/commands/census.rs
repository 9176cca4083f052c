//! `life census`.

use anyhow::Result;
use clap::Args;
use lifeboard_engine::{Count, Fate};
use serde::Serialize;

use crate::Console;
use crate::objects::{Row, write_table};
use crate::options::{AnalysisOptions, board_help};
use crate::report::{Integer, field, write_json};

/// Run a pattern until it settles, and give its lifespan and the objects that are left
#[derive(Args)]
#[command(after_help = "Examples:
  life census acorn.rle
  life soup 80x50 --edges wrap | life census --json")]
#[command(mut_args = board_help(
    "Centre the pattern on a board of this size, whose edges then count",
    "Make a pattern of the plane a board, whose edges then count: its bounds, and N dead cells on each side",
))]
pub(crate) struct Census {
    #[command(flatten)]
    options: AnalysisOptions,
}

#[derive(Serialize)]
struct Json<'a> {
    fate: &'a str,
    lifespan: Option<Integer<&'a Count>>,
    generation: Integer<&'a Count>,
    population: Integer<Count>,
    objects: Vec<Row<'a>>,
}

impl Census {
    pub(crate) fn run(self, console: &mut Console) -> Result<()> {
        let (start, census) = self.options.analyse(console, |analysis, world, watch| analysis.census(world, watch))?;
        let (generation, population) = (census.world.generation(), census.world.pattern().population());
        let (fate, verdict) = match census.fate {
            Fate::Settled => ("settled", generation.to_string()),
            Fate::Growing => {
                ("growing", format!("none: at generation {generation} it keeps growing, as a gun or a puffer does"))
            }
            _ if *generation < start.generation() + &self.options.limit.into() => (
                "active",
                format!("unknown: at generation {generation} it has over 2^24 cells, which are too many to follow"),
            ),
            _ => ("active", format!("unknown: at generation {generation} it has not settled; --limit allows more")),
        };
        let rows = census.objects.iter();
        let objects: Vec<_> =
            rows.map(|kind| Row::new(kind.object.apgcode(), kind.object.name(), kind.places.len() as u64)).collect();
        if self.options.json {
            let (lifespan, generation) = (census.lifespan().map(Integer), Integer(generation));
            return write_json(
                console.stdout,
                &Json { fate, lifespan, generation, population: Integer(population), objects },
            );
        }
        field(console.stdout, "Lifespan:", verdict)?;
        field(console.stdout, "Population:", population)?;
        write_table(console.stdout, &objects)
    }
}
