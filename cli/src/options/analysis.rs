//! The options of the commands that analyse patterns.

use std::path::Path;

use anyhow::Result;
use clap::Args;
use lifeboard_engine::{Analysis, Error, Tuning};
use lifeboard_formats::Loaded;

use super::{Inputs, TuningOptions, parse_u64};
use crate::Console;
use crate::advice::explain;
use crate::progress::Progress;
use crate::report::{Formatted, Style};

#[derive(Args)]
pub(crate) struct AnalysisOptions {
    /// The generations after which to give up
    #[arg(long, value_name = "N", value_parser = parse_u64, default_value_t = Analysis::default().limit)]
    pub(crate) limit: u64,
    #[command(flatten)]
    pub(crate) style: Style,
    #[command(flatten)]
    pub(crate) inputs: Inputs,
    #[command(flatten)]
    tuning: TuningOptions,
}

impl AnalysisOptions {
    /// Analyses each input, and prints the reports in their order.
    pub(crate) fn report_on_each(
        &self,
        console: &mut Console,
        report: impl Fn(Loaded, Option<&Path>, &mut Console) -> Result<Formatted> + Sync,
    ) -> Result<()> {
        self.inputs.report_on_each(self.tuning.tuning().threads, console, report)
    }

    /// Does the work while progress is shown.
    pub(crate) fn analyse<T>(&self, console: &Console, work: impl FnOnce(&Analysis) -> Result<T, Error>) -> Result<T> {
        let control = Progress::new(console.interactive).control(|share| (share, "of the limit".into()));
        work(&Analysis { limit: self.limit, tuning: Tuning { control, ..self.tuning.tuning() } }).map_err(explain)
    }
}
