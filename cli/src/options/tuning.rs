//! The options that change how fast a run goes.

use std::num::NonZeroUsize;

use clap::Args;
use lifeboard_engine::system::{Algorithm, Simd};
use lifeboard_engine::{Analysis, Tuning};

use super::auto_or_one_of;
use crate::Console;
use crate::progress::Progress;

/// An option that is always given a value, of which `None` stands for `auto`. The alias keeps clap from taking it for
/// an option that may be left out.
type OrAuto<T> = Option<T>;

#[derive(Args)]
#[command(next_help_heading = "Tuning (never changes a result)")]
pub(crate) struct ProcessorOptions {
    /// The instruction set
    #[arg(long, default_value = "auto", value_parser = auto_or_one_of::<Simd>())]
    simd: OrAuto<Simd>,
    /// The most threads to use [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
}

#[derive(Args)]
#[command(next_help_heading = "Tuning (never changes a result)")]
pub(crate) struct TuningOptions {
    /// The algorithm
    #[arg(long, default_value = "auto", value_parser = auto_or_one_of::<Algorithm>())]
    engine: OrAuto<Algorithm>,
    #[command(flatten)]
    processor: ProcessorOptions,
    /// The algorithm's memory budget, such as 512M or 4G [default: by the free memory]
    #[arg(long, value_name = "SIZE", value_parser = parse_memory)]
    memory: Option<u64>,
}

fn parse_memory(text: &str) -> Result<u64, String> {
    // A bare 512 is far more likely to be a slip than a budget of 512 bytes.
    const MIN_BYTES: u64 = 64 << 10;
    let bytes = parse_size::Config::new().with_binary().parse_size(text.trim());
    bytes
        .ok()
        .filter(|&bytes| bytes >= MIN_BYTES)
        .ok_or_else(|| "expected a size of 64K or more, such as 512M or 4G".into())
}

impl TuningOptions {
    /// A tuning that shows the work's progress, with a note beside the bar.
    pub(crate) fn with_progress(&self, note: &'static str, console: &Console) -> Tuning {
        let control = Progress::new(console.interactive).control(move |share| (share, note.into()));
        Tuning { control, ..self.tuning() }
    }

    /// An analysis with the usual limit that shows its progress.
    pub(crate) fn analysis(&self, console: &Console) -> Analysis {
        Analysis { tuning: self.with_progress("", console), ..Analysis::default() }
    }

    pub(crate) fn tuning(&self) -> Tuning {
        Tuning { algorithm: self.engine, memory: self.memory, ..self.processor.tuning() }
    }
}

impl ProcessorOptions {
    pub(crate) fn tuning(&self) -> Tuning {
        Tuning { simd: self.simd, threads: self.threads, ..Tuning::default() }
    }
}
