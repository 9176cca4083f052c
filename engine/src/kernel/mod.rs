//! The one kernel behind every algorithm: a rule as a circuit of bitwise operations, on the widest vectors at hand.
//!
//! An algorithm writes its inner loop as a [`Job`], generic over [`Lanes`] (the instruction set) and [`Circuit`] (the
//! rule). [`Kernel::run`] picks both at run time and enters a copy of the loop that was compiled for them.

mod circuit;
mod count;
mod exceptions;
mod simd;
mod window;

use std::sync::Arc;

pub(crate) use circuit::{Circuit, Line};
use circuit::{Conway, LifeLike};
pub(crate) use count::{CountCells, CountChanging};
use exceptions::WithExceptions;
pub use simd::Simd;
pub(crate) use simd::{Lanes, MAX_LANES, prefetch};
pub(crate) use window::{Rows, Window};

use crate::{Error, Rule, Transform};

/// The range of the rules that a circuit can serve: it sees three lines of three cells.
pub(crate) const RANGE: i64 = 1;

/// Which way the three lines that a circuit is given run.
pub(crate) enum Direction {
    /// Rows from north to south, each from west to east.
    Rows,
    /// Columns from west to east, each from north to south.
    Columns,
}

/// An inner loop. Its `run` must be `#[inline(always)]`, as must all it calls with vectors, or the instruction set is
/// lost on the way.
pub(crate) trait Job {
    type Output;
    const LINES: Direction;

    fn run<L: Lanes>(self, circuit: &mut impl Circuit<L>) -> Self::Output;
}

/// The logic for a rule, by the quickest means that serves it.
#[derive(Clone)]
enum Compiled {
    Conway,
    LifeLike(LifeLike),
    WithExceptions(Arc<WithExceptions>),
}

impl Compiled {
    fn new(rule: &Rule) -> Self {
        if rule.is_life() {
            Self::Conway
        } else if rule.is_life_like() {
            Self::LifeLike(LifeLike::of(rule))
        } else {
            Self::WithExceptions(Arc::new(WithExceptions::new(rule)))
        }
    }
}

/// A rule, compiled for an instruction set that this processor has.
#[derive(Clone)]
pub(crate) struct Kernel {
    processor: simd::Processor,
    for_rows: Compiled,
    /// Columns are the rows of the transposed pattern, so this is the transposed rule.
    for_columns: Compiled,
    /// Runs Conway's rule on a software AVX-512, so that its layouts and circuits are tested on any processor.
    #[cfg(test)]
    emulated: bool,
}

impl Kernel {
    pub(crate) fn new(rule: &Rule, simd: Option<Simd>) -> Result<Self, Error> {
        let for_rows = Compiled::new(rule);
        let transposed = rule.transformed(Transform::FlipDiagonal);
        Ok(Self {
            processor: simd::Processor::detect(simd)?,
            for_columns: if transposed == *rule { for_rows.clone() } else { Compiled::new(&transposed) },
            for_rows,
            #[cfg(test)]
            emulated: false,
        })
    }

    /// The kernel for cells that are stored with rows and columns exchanged.
    pub(crate) fn transposed(&self) -> Self {
        Self { for_rows: self.for_columns.clone(), for_columns: self.for_rows.clone(), ..*self }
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
        match &self.for_rows {
            Compiled::Conway => 1,
            Compiled::LifeLike(_) => LifeLike::COST,
            Compiled::WithExceptions(logic) => logic.cost(),
        }
    }

    #[inline]
    pub(crate) fn run<J: Job>(&self, job: J) -> J::Output {
        #[cfg(test)]
        if self.emulated {
            return job.run::<tests::Emulated>(&mut Conway);
        }
        let compiled = match J::LINES {
            Direction::Rows => &self.for_rows,
            Direction::Columns => &self.for_columns,
        };
        match compiled {
            Compiled::Conway => self.processor.run(&Conway, job),
            Compiled::LifeLike(logic) => self.processor.run(logic, job),
            Compiled::WithExceptions(logic) => self.processor.run(&**logic, job),
        }
    }
}

#[cfg(test)]
mod tests;
