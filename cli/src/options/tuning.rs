//! The options that change how fast a run goes.

use std::num::NonZeroUsize;

use clap::{Args, ValueEnum};
use lifeboard_engine::{Algorithm, Simd, Tuning};

#[derive(Clone, Copy, ValueEnum)]
enum Engine {
    Auto,
    Dense,
    Tiles,
    Hashlife,
    Streamlife,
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
    // A bare 512 is far more likely to be a slip than a budget of 512 bytes.
    const SMALLEST: u64 = 64 << 10;
    let bytes = parse_size::Config::new().with_binary().parse_size(text.trim());
    bytes
        .ok()
        .filter(|&bytes| bytes >= SMALLEST)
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
            Engine::Streamlife => Some(Algorithm::StreamLife),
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
