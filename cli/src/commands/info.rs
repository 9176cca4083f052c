//! `life info`.

use anyhow::Result;
use clap::Args;

use crate::Console;
use crate::options::{Input, board_help};
use crate::report::Summary;

/// Describe a pattern: format, name, rule, topology, generation, population and bounds
#[derive(Args)]
#[command(after_help = "Examples:
  life info gun.rle
  life run gun.rle -g 1000 | life info --json")]
#[command(mut_args = board_help(
    "Describe the pattern as it would be, centred on a board of this size",
    "Describe a pattern of the plane as a board: its bounds, and N dead cells on each side",
))]
pub(crate) struct Info {
    /// Write one JSON object in place of the text
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    input: Input,
}

impl Info {
    pub(crate) fn run(self, console: &mut Console) -> Result<()> {
        let mut loaded = self.input.load(console)?;
        loaded.document.world = self.input.reading.space.with_margin(loaded.document.world)?;
        let summary = Summary::of(&loaded.document, loaded.format);
        if self.json { summary.write_json(console.stdout) } else { summary.write_text(console.stdout) }
    }
}
