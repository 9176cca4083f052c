//! The one kernel behind every algorithm: a rule as a circuit of bitwise operations, on the widest vectors at hand. Each
//! bit of a vector is a different cell, so one operation serves hundreds of cells.
//!
//! An algorithm writes its inner loop as a [`Job`], generic over [`Lanes`] (the instruction set) and [`Circuit`] (the
//! rule). [`Kernel::run`] picks both at run time and enters a copy of the loop that was compiled for them.
//! Rules with more states or a longer range are such jobs too, in `states`.

mod compiled;
mod compiler;
mod conway;
mod count;
pub(crate) mod patches;
mod program;
mod rule_cache;
mod simd;
mod states;
mod window;

use std::sync::Arc;

use compiled::{Compiled, Target};
use conway::Conway;
pub(crate) use count::{CountCells, CountChanging};
use patches::{Phase, Place};
use rule_cache::RuleCache;
pub(crate) use simd::{Lanes, Logic, MAX_LANES, PatchVector, prefetch};
use states::Method;
pub(crate) use states::{Planes, StateBuffers};
pub(crate) use window::{Rows, Window};

use crate::model::Rule;
use crate::model::bits::Block;
use crate::model::rule::Parity;
use crate::system::{Error, Simd};

/// The range of the rules that a circuit can serve: it sees three lines of three cells.
pub(crate) const RANGE: i64 = 1;

/// Rows in which a cell's neighbours to the west and east are the same bit of the words on either side. Each row has a
/// border word, `words` words of cells, another border word, and padding to a whole number of vectors and one more.
#[derive(Clone, Copy)]
pub(crate) struct RowLayout {
    pub(crate) words: usize,
    /// The words from one row to the next.
    pub(crate) stride: usize,
}

/// Computes a generation. Generations count from the first of the job.
pub(crate) trait Circuit {
    /// Steps rows of one word each, whose number is a multiple of the lanes. `from` has a row more at each end.
    fn step_words<L: Lanes>(&mut self, generation: usize, from: &[u64], to: &mut [u64]);

    /// A block of 64 such rows after some generations, if the circuit has a quicker way than one at a time. Each spoils
    /// one more cell along every edge.
    #[inline(always)]
    fn advance_block<L: Lanes>(&mut self, _rows: &[u64], _generations: usize) -> Option<Block> {
        None
    }

    /// Steps rows in the layout given to [`Kernel::for_rows`]. `from` has a row more at each end. Border words and padding are spoiled.
    fn step_rows<L: Lanes>(&mut self, generation: usize, layout: RowLayout, from: &[u64], to: &mut [u64]);

    /// Steps patches, with a kernel from [`Kernel::for_patches`]. Gives `write` the index, the place and the next generation of each vector of a
    /// list, which is in order and has no patch twice. Any other patch, with the columns beside it, must be as it was
    /// when last listed in this phase.
    fn step_patches<S: PatchVector>(
        &mut self,
        generation: usize,
        list: &[Place],
        from: &mut Phase,
        write: impl FnMut(usize, Place, S),
    );
}

/// An inner loop. Its `run` must be `#[inline(always)]`, as must all it calls with vectors, or the instruction set is
/// lost on the way.
pub(crate) trait Job {
    type Output;

    fn run<L: Lanes>(self, circuit: &mut impl Circuit) -> Self::Output;
}

/// A rule, compiled for an instruction set that this processor has.
#[derive(Clone)]
pub(crate) struct Kernel {
    processor: simd::Processor,
    rule: Rule,
    method: Arc<Method>,
    cost: u64,
    /// `None` for Life, whose circuit is in `conway`, and where the method needs none.
    compiled: Option<Arc<Compiled>>,
    /// Runs on a software AVX-512, so that its layouts and circuits are tested on any processor.
    #[cfg(test)]
    emulated: bool,
}

impl Kernel {
    pub(crate) fn new(rule: &Rule, simd: Option<Simd>) -> Result<Self, Error> {
        static CACHE: RuleCache<(Rule, simd::Processor), Arc<Compiled>> = RuleCache::new();
        let processor = simd::Processor::detect(simd)?;
        let method = Method::of(rule);
        let is_life = rule.is_life() || (!rule.alternates() && rule.against_background(Parity::Even).is_life());
        let compile = || Arc::new(Compiled::new(rule, Target::Words, processor));
        let compiled =
            (!is_life && method.uses_circuit()).then(|| CACHE.get_or_make((rule.clone(), processor), compile));
        Ok(Self {
            processor,
            rule: rule.clone(),
            cost: compiled.as_ref().map_or(1, |compiled| compiled.cost()) + method.cost(rule),
            method: method.into(),
            compiled,
            #[cfg(test)]
            emulated: false,
        })
    }

    /// The kernel for a board in this layout, which may be stored with rows and columns exchanged.
    pub(crate) fn for_rows(&self, layout: RowLayout, transposed: bool) -> Self {
        let rule = if transposed { self.rule.transposed() } else { self.rule.clone() };
        self.for_layout(rule, Target::Rows(layout))
    }

    /// The kernel for [`patches`].
    pub(crate) fn for_patches(&self) -> Self {
        self.for_layout(self.rule.clone(), Target::Patches)
    }

    fn for_layout(&self, rule: Rule, layout: Target) -> Self {
        let compiled = self.compiled.as_ref().map(|_| Compiled::new(&rule, layout, self.processor).into());
        Self { rule, compiled, ..self.clone() }
    }

    pub(crate) fn rule(&self) -> &Rule {
        &self.rule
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
        self.cost
    }

    /// Runs a job that begins in a generation of this parity.
    #[inline]
    pub(crate) fn run<J: Job>(&self, parity: Parity, job: J) -> J::Output {
        #[cfg(test)]
        if self.emulated {
            return match &self.compiled {
                None => job.run::<tests::Emulated>(&mut Conway),
                Some(compiled) => job.run::<tests::Emulated>(&mut compiled.circuit(parity)),
            };
        }
        match &self.compiled {
            None => self.processor.run(&mut Conway, job),
            Some(compiled) => self.processor.run(&mut compiled.circuit(parity), job),
        }
    }

    pub(crate) fn alternates(&self) -> bool {
        self.rule.alternates()
    }

    /// The parity of a generation as far as the rule cares: always even, unless it alternates.
    pub(crate) fn parity_that_matters(&self, parity: Parity) -> Parity {
        if self.alternates() { parity } else { Parity::Even }
    }
}

#[cfg(test)]
mod tests;
