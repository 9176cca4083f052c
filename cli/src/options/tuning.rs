//! The options that change how fast a run goes.

use std::num::NonZeroUsize;

use anyhow::anyhow;
use clap::{Args, ValueEnum};
use lifeboard_engine::{Algorithm, Error, Simd, Tuning};

#[derive(Clone, Copy, ValueEnum)]
enum Engine {
    Auto,
    Dense,
    Tiles,
    Hashlife,
}

#[derive(Clone, Copy, ValueEnum)]
enum Instructions {
    Auto,
    Portable,
    Avx2,
    Avx512,
    Neon,
}

#[derive(Args)]
#[command(next_help_heading = "Tuning (never changes a result)")]
pub(crate) struct ProcessorOptions {
    /// The instruction set
    #[arg(long, default_value = "auto")]
    simd: Instructions,
    /// The most threads to use [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
}

#[derive(Args)]
#[command(next_help_heading = "Tuning (never changes a result)")]
pub(crate) struct TuningOptions {
    /// The algorithm
    #[arg(long, default_value = "auto")]
    engine: Engine,
    #[command(flatten)]
    processor: ProcessorOptions,
    /// The algorithm's memory budget, such as 512M or 4G [default: by the free memory]
    #[arg(long, value_name = "SIZE", value_parser = parse_memory)]
    memory: Option<u64>,
}

fn parse_memory(text: &str) -> Result<u64, String> {
    let lower_case = text.to_ascii_lowercase();
    let (number, unit) = lower_case.split_at(lower_case.find(char::is_alphabetic).unwrap_or(lower_case.len()));
    let power = ["", "k", "m", "g", "t"]
        .iter()
        .position(|prefix| unit.strip_prefix(prefix).is_some_and(|rest| ["", "b", "ib"].contains(&rest)));
    let bytes = number.trim().parse::<f64>().ok().zip(power).map(|(number, power)| number * 1024f64.powi(power as i32));
    // A bare 512 is far more likely to be a slip than a budget of 512 bytes.
    bytes
        .filter(|&bytes| bytes >= 65536.0)
        .map(|bytes| bytes as u64)
        .ok_or_else(|| "expected a size of 64K or more, such as 512M or 4G".into())
}

impl TuningOptions {
    pub(crate) fn tuning(&self) -> Tuning {
        let mut tuning = self.processor.tuning();
        tuning.algorithm = match self.engine {
            Engine::Auto => None,
            Engine::Dense => Some(Algorithm::Dense),
            Engine::Tiles => Some(Algorithm::Tiles),
            Engine::Hashlife => Some(Algorithm::HashLife),
        };
        tuning.memory = self.memory;
        tuning
    }
}

impl ProcessorOptions {
    pub(crate) fn tuning(&self) -> Tuning {
        let mut tuning = Tuning::default();
        tuning.simd = match self.simd {
            Instructions::Auto => None,
            Instructions::Portable => Some(Simd::Portable),
            Instructions::Avx2 => Some(Simd::Avx2),
            Instructions::Avx512 => Some(Simd::Avx512),
            Instructions::Neon => Some(Simd::Neon),
        };
        tuning.threads = self.threads;
        tuning
    }
}

/// Adds to an error of the engine what the user can do about it.
pub(crate) fn explain(error: Error) -> anyhow::Error {
    match error {
        Error::OverBudget { .. } => {
            anyhow!("{error}; allow more with --memory, leave --engine on auto, or run fewer generations")
        }
        Error::OutOfMemory { .. } => {
            anyhow!("{error}; use a smaller board or fewer generations, or only describe the result with --json")
        }
        Error::Unsuitable { .. } => anyhow!("{error}; leave --engine on auto"),
        Error::SimdUnavailable(_) => anyhow!("{error}; leave --simd on auto"),
        _ => error.into(),
    }
}
