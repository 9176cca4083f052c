//! Choices that change how fast a world runs, and never what comes of it.

use std::num::NonZeroUsize;

use super::choices::{Algorithm, Simd};
use crate::system::control::Control;

/// How a [`Universe`](crate::universe::Universe) goes about its work. Whatever is `None` gets the fast choice.
///
/// ```
/// use lifeboard_engine::{Tuning, World};
///
/// let tuning = Tuning { memory: Some(512 << 20), ..Tuning::default() };
/// let block = World::new("OO/OO".parse()?).advance_with(1_000_000, &tuning)?;
/// assert_eq!(block.pattern().population(), 4u8.into());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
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
    /// Cancels the work, and is told how far it has come. Clones of a tuning share it, so after a cancellation put in a
    /// new one.
    pub control: Control,
}

impl Tuning {
    /// This tuning for a part of the work, which can be cancelled and reports no progress of its own.
    pub fn quiet(&self) -> Self {
        Self { control: self.control.quiet(), ..self.clone() }
    }

    /// This tuning with no algorithm forced, so that it can run any world.
    pub(crate) fn unforced(&self) -> Self {
        Self { algorithm: None, ..self.clone() }
    }
}
