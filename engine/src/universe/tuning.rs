//! Choices that change how fast a world runs, and never what comes of it.

use std::num::NonZeroUsize;

use crate::{Algorithm, Simd};

/// How a [`Universe`](crate::Universe) goes about its work. Whatever is `None` gets the fast choice.
///
/// ```
/// let tuning = lifeboard_engine::Tuning::default().with_memory(512 << 20);
/// assert_eq!(tuning.memory, Some(512 << 20));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tuning {
    /// Forces one algorithm. By default the universe watches the run, and changes when another would do better.
    pub algorithm: Option<Algorithm>,
    /// Forces an instruction set.
    pub simd: Option<Simd>,
    /// The most threads to use. The default is one for each core.
    pub threads: Option<NonZeroUsize>,
    /// The bytes that the algorithm may take. By default HashLife takes up to half of the free memory before it collects
    /// garbage, and the others take what they need if it can be had. Whatever the budget, HashLife keeps within three
    /// quarters of the free memory.
    pub memory: Option<u64>,
}

impl Tuning {
    /// Sets [`Tuning::algorithm`].
    pub fn with_algorithm(self, algorithm: Algorithm) -> Self {
        Self { algorithm: Some(algorithm), ..self }
    }

    /// Sets [`Tuning::simd`].
    pub fn with_simd(self, simd: Simd) -> Self {
        Self { simd: Some(simd), ..self }
    }

    /// Sets [`Tuning::threads`].
    pub fn with_threads(self, threads: NonZeroUsize) -> Self {
        Self { threads: Some(threads), ..self }
    }

    /// Sets [`Tuning::memory`].
    pub fn with_memory(self, memory: u64) -> Self {
        Self { memory: Some(memory), ..self }
    }

    /// The same with no algorithm forced, so that it can run any world.
    pub(crate) fn unforced(&self) -> Self {
        Self { algorithm: None, ..self.clone() }
    }
}
