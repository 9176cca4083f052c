//! The options of the commands that analyse one pattern.

use anyhow::Result;
use clap::Args;
use lifeboard_engine::{Analysis, Error, World};

use super::{Input, TuningOptions, explain, parse_u64};
use crate::Console;
use crate::progress::Progress;

#[derive(Args)]
pub(crate) struct AnalysisOptions {
    /// The generations after which to give up
    #[arg(long, value_name = "N", value_parser = parse_u64, default_value_t = Analysis::default().limit)]
    pub(crate) limit: u64,
    /// Write one JSON object in place of the text
    #[arg(long)]
    pub(crate) json: bool,
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    tuning: TuningOptions,
}

impl AnalysisOptions {
    /// Reads the pattern, and does the work on it while progress is shown.
    pub(crate) fn analyse<T>(
        &self,
        console: &mut Console,
        work: impl FnOnce(&Analysis, &World, &mut dyn FnMut(f64) -> bool) -> Result<T, Error>,
    ) -> Result<(World, T)> {
        let world = self.input.reading.space.with_margin(self.input.load(console)?.document.world)?;
        let analysis = Analysis::default().with_limit(self.limit).with_tuning(self.tuning.tuning());
        let mut progress = Progress::new(console.interactive);
        let result = work(&analysis, &world, &mut |share| {
            progress.show(|| (share, "of the limit".into()));
            true
        });
        Ok((world, result.map_err(explain)?))
    }
}
