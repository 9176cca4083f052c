//! The one kernel behind every algorithm: a rule as a circuit of bitwise operations, on the widest vectors at hand.
//!
//! An algorithm writes its inner loop as a [`Job`], generic over [`Lanes`] (the instruction set) and [`Circuit`] (the
//! rule). [`Kernel::run`] picks both at run time and enters a copy of the loop that was compiled for them.

mod circuit;
mod frame;
mod isotropic;
mod simd;

use std::sync::Arc;

pub(crate) use circuit::{Circuit, Line};
use circuit::{Conway, LifeLike};
pub(crate) use frame::{Frame, Rows};
use isotropic::Isotropic;
pub use simd::Simd;
pub(crate) use simd::{Lanes, MAX_LANES, prefetch};

use crate::{Error, Rule};

/// An inner loop. Its `run` must be `#[inline(always)]`, as must all it calls with vectors, or the instruction set is
/// lost on the way.
pub(crate) trait Job {
    type Output;

    fn run<L: Lanes>(self, circuit: &mut impl Circuit<L>) -> Self::Output;
}

#[derive(Clone)]
enum Logic {
    Conway,
    LifeLike(LifeLike),
    Isotropic(Arc<Isotropic>),
}

/// A rule, compiled for an instruction set that this processor has.
#[derive(Clone)]
pub(crate) struct Kernel {
    processor: simd::Processor,
    logic: Logic,
    /// Runs Conway's rule on a software AVX-512, so that its layouts and circuits are tested on any processor.
    #[cfg(test)]
    emulated: bool,
}

impl Kernel {
    pub(crate) fn new(rule: &Rule, simd: Option<Simd>) -> Result<Self, Error> {
        let logic = match rule {
            _ if rule.is_life() => Logic::Conway,
            _ if rule.is_life_like() => Logic::LifeLike(LifeLike::of(rule)),
            _ => Logic::Isotropic(Arc::new(Isotropic::new(rule))),
        };
        Ok(Self {
            processor: simd::Processor::detect(simd)?,
            logic,
            #[cfg(test)]
            emulated: false,
        })
    }

    /// The words in a vector.
    pub(crate) fn lanes(&self) -> usize {
        #[cfg(test)]
        if self.emulated {
            return MAX_LANES;
        }
        self.processor.lanes()
    }

    /// About how many times longer than B3/S23 a generation takes.
    pub(crate) fn cost(&self) -> u64 {
        match &self.logic {
            Logic::Conway => 1,
            Logic::LifeLike(_) => 3,
            Logic::Isotropic(rule) => rule.cost(),
        }
    }

    #[inline]
    pub(crate) fn run<J: Job>(&self, job: J) -> J::Output {
        #[cfg(test)]
        if self.emulated {
            return job.run::<tests::Emulated>(&mut Conway);
        }
        match &self.logic {
            Logic::Conway => self.processor.run(&Conway, job),
            Logic::LifeLike(rule) => self.processor.run(rule, job),
            Logic::Isotropic(rule) => self.processor.run(&**rule, job),
        }
    }
}

#[cfg(test)]
mod tests;
