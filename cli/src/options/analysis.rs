//! The options of the commands that analyse patterns.

use anyhow::Result;
use clap::Args;
use lifeboard_engine::search::Bulk;
use lifeboard_engine::{Analysis, Error, World};
use lifeboard_formats::Loaded;

use super::{Reports, TuningOptions, board_help, parse_u64};
use crate::Console;
use crate::advice::explain;
use crate::report::{Formatted, Origin, Report};

#[derive(Args)]
#[command(mut_args = board_help(
    "Centre the pattern on a board of this size, whose edges then count",
    "Make a pattern of the plane a board, whose edges then count: its bounds, and N dead cells on each side",
))]
pub(crate) struct AnalysisOptions {
    /// The generations after which to give up
    #[arg(long, value_name = "N", value_parser = parse_u64, default_value_t = Analysis::default().limit)]
    pub(crate) limit: u64,
    #[command(flatten)]
    pub(crate) reports: Reports,
    #[command(flatten)]
    tuning: TuningOptions,
}

impl AnalysisOptions {
    /// Prints a report on each file.
    pub(crate) fn report_on_files(
        &self,
        console: &mut Console,
        report: impl Fn(Loaded, Origin, &mut Console) -> Result<Formatted> + Sync,
    ) -> Result<()> {
        self.reports.on_files(self.tuning.tuning().threads, console, report)
    }

    /// Prints a report on each pattern of each stream. `analyse` finds something for many, and `report` words each.
    pub(crate) fn report_on_streams<T, R: Report>(
        &self,
        console: &mut Console,
        analyse: impl Fn(&mut Bulk, &[World]) -> Result<Vec<Result<T, Error>>, Error> + Sync,
        report: impl Fn(&World, T, &Analysis) -> Result<R, Error> + Sync,
    ) -> Result<()> {
        let (analyse, report) = (&analyse, &report);
        self.reports.on_streams(&self.tuning.tuning(), console, |tuning| {
            let analysis = Analysis { limit: self.limit, tuning };
            let mut bulk = Bulk::new(analysis.clone());
            move |patterns: &[Loaded]| {
                let worlds = Vec::from_iter(patterns.iter().map(|loaded| loaded.document.world.clone()));
                let found = analyse(&mut bulk, &worlds).map_err(explain)?.into_iter().zip(&worlds);
                Ok(found
                    .map(|(found, world)| found.and_then(|found| report(world, found, &analysis)).map_err(explain))
                    .collect())
            }
        })
    }

    /// Does the work while progress is shown.
    pub(crate) fn analyse<T>(&self, console: &Console, work: impl FnOnce(&Analysis) -> Result<T, Error>) -> Result<T> {
        work(&Analysis { limit: self.limit, tuning: self.tuning.with_progress("of the limit", console) })
            .map_err(explain)
    }
}
