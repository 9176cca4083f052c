//! `life identify`.

use anyhow::Result;
use clap::Args;
use lifeboard_engine::analysis::{self, Behaviour, Unknown};
use lifeboard_engine::search::Bulk;
use lifeboard_engine::{Analysis, Error, Topology, World};
use lifeboard_formats::report::Identity;

use crate::Console;
use crate::options::{AnalysisOptions, short_help};

/// Say what patterns are: a still life, an oscillator, a spaceship, a gun or a puffer, or one that settles
#[derive(Args)]
#[command(after_help = "Examples:
  life identify gun.rle
  life identify pulsar --full
  echo '3o!' | life identify --json
  life identify patterns/ --csv > kinds.csv")]
#[command(mut_args = short_help("--full --limit --json --csv --rule"))]
pub(crate) struct Identify {
    /// Also measure an object: populations, heat, volatility, envelope, symmetry and the rules in which it runs alike
    #[arg(long)]
    full: bool,
    #[command(flatten)]
    options: AnalysisOptions,
}

impl Identify {
    fn answer(&self, world: &World, identity: analysis::Identity, analysis: &Analysis) -> Result<Identity, Error> {
        let mut answer =
            if self.full { Identity::measured(&identity, world, analysis)? } else { Identity::of(&identity, world) };
        if let Behaviour::Unknown(reason) = &identity.behaviour {
            if let Unknown::Limit(_) = reason {
                answer.caveats.push("--limit allows more.".into());
            }
            if world.topology() != Topology::Plane {
                answer.caveats.push("It is on a board; --edges none tries it on the plane.".into());
            }
        }
        Ok(answer)
    }

    pub(crate) fn run(self, console: &mut Console) -> Result<()> {
        if self.options.reports.each {
            let answer = |world: &World, identity, analysis: &Analysis| self.answer(world, identity, analysis);
            return self.options.report_on_streams(console, Bulk::identities, answer);
        }
        self.options.report_on_files(console, |loaded, origin, console| {
            let world = &loaded.document.world;
            let answer =
                self.options.analyse(console, |analysis| self.answer(world, analysis.identify(world)?, analysis))?;
            self.options.reports.style.format(origin, &answer)
        })
    }
}
