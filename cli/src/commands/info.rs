//! `life info`.

use anyhow::Result;
use clap::Args;
use lifeboard_formats::report::Summary;

use crate::Console;
use crate::options::{Inputs, board_help};
use crate::report::Style;

/// Describe patterns: format, name, rule, topology, generation, population and bounds
#[derive(Args)]
#[command(after_help = "Examples:
  life info gun.rle
  life run gun.rle -g 1000 | life info --json
  life info patterns/ --recursive --csv > index.csv")]
#[command(mut_args = board_help(
    "Describe the pattern as it would be, centred on a board of this size",
    "Describe a pattern of the plane as a board: its bounds, and N dead cells on each side",
))]
pub(crate) struct Info {
    #[command(flatten)]
    style: Style,
    #[command(flatten)]
    inputs: Inputs,
}

impl Info {
    pub(crate) fn run(self, console: &mut Console) -> Result<()> {
        self.inputs.report_on_each(None, console, |loaded, path, _| {
            self.style.format(path, &Summary::of(&loaded.document, loaded.format))
        })
    }
}
