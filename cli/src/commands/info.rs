//! `life info`.

use anyhow::Result;
use clap::Args;
use lifeboard_engine::Tuning;
use lifeboard_formats::Loaded;
use lifeboard_formats::report::Summary;

use crate::Console;
use crate::options::{Reports, board_help, short_help};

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
#[command(mut_args = short_help("--json --csv --recursive"))]
pub(crate) struct Info {
    #[command(flatten)]
    reports: Reports,
}

impl Info {
    pub(crate) fn run(self, console: &mut Console) -> Result<()> {
        let summary = |loaded: &Loaded| Summary::of(&loaded.document, loaded.format);
        if self.reports.each {
            let summaries = |patterns: &[Loaded]| Ok(patterns.iter().map(summary).map(Ok).collect());
            return self.reports.on_streams(&Tuning::default(), console, |_| summaries);
        }
        self.reports.on_files(None, console, |loaded, origin, _| self.reports.style.format(origin, &summary(&loaded)))
    }
}
