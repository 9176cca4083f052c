//! `life identify`.

use anyhow::Result;
use clap::Args;
use lifeboard_engine::{Object, ObjectKind, Topology};
use serde::Serialize;

use crate::Console;
use crate::options::{AnalysisOptions, board_help};
use crate::report::{field, write_json};

/// Say whether a pattern is a still life, an oscillator or a spaceship, with its name and apgcode
#[derive(Args)]
#[command(after_help = "Examples:
  life identify glider.rle
  echo '3o!' | life identify --json")]
#[command(mut_args = board_help(
    "Centre the pattern on a board of this size, whose edges then count",
    "Make a pattern of the plane a board, whose edges then count: its bounds, and N dead cells on each side",
))]
pub(crate) struct Identify {
    #[command(flatten)]
    options: AnalysisOptions,
}

#[derive(Serialize)]
struct Json<'a> {
    kind: String,
    name: Option<&'a str>,
    apgcode: Option<&'a str>,
    period: Option<u64>,
    dx: Option<i64>,
    dy: Option<i64>,
    speed: Option<String>,
}

impl<'a> Json<'a> {
    fn of(object: Option<&'a Object>) -> Self {
        let (dx, dy) = object.map(Object::displacement).unzip();
        Self {
            kind: object.map_or("unknown".into(), |object| object.kind().to_string().replace(' ', "-")),
            name: object.and_then(Object::name),
            apgcode: object.map(|object| object.apgcode().as_str()),
            period: object.map(Object::period),
            dx,
            dy,
            speed: object.and_then(Object::speed),
        }
    }
}

impl Identify {
    pub(crate) fn run(self, console: &mut Console) -> Result<()> {
        let (world, object) =
            self.options.analyse(console, |analysis, world, watch| analysis.classify(world, watch))?;
        let out = &mut *console.stdout;
        if self.options.json {
            return write_json(out, &Json::of(object.as_ref().ok()));
        }
        let object = match object {
            Ok(object) => object,
            Err(reason) => {
                field(out, "Kind:", "unknown")?;
                field(out, "", format_args!("It {reason}."))?;
                if world.topology() != Topology::Plane {
                    field(out, "", "It is on a board; --edges none tries it on the plane.")?;
                }
                if (world.rule().states(), world.rule().range()) == (2, 1) {
                    field(out, "", "`life census` tells what it becomes.")?;
                }
                return Ok(());
            }
        };
        field(out, "Kind:", object.kind())?;
        if let Some(name) = object.name() {
            field(out, "Name:", name)?;
        }
        field(out, "Apgcode:", object.apgcode())?;
        if matches!(object.kind(), ObjectKind::Oscillator | ObjectKind::Spaceship) {
            field(out, "Period:", object.period())?;
        }
        if let (Some(speed), (dx, dy)) = (object.speed(), object.displacement()) {
            field(out, "Speed:", speed)?;
            field(out, "Moves:", format_args!("({dx}, {dy}) in each period"))?;
        }
        Ok(())
    }
}
