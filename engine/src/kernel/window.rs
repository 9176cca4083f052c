//! Advances rows of 64 cells on their own. Tiles and HashLife's leaves are both computed this way.
//!
//! A row is one word, so a vector holds several rows, and the rows above and below are the same memory read one word
//! off. Whatever lies outside the rows is unknown, so each generation spoils one more cell along every edge.

use std::ops::Range;

use super::{Circuit, Lanes, MAX_LANES};

/// `WORDS` words: rows of 64 cells, between margins that vectors may read.
#[derive(Clone)]
#[repr(align(64))]
pub(crate) struct Rows<const WORDS: usize>([u64; WORDS]);

/// A window of 64x64 cells onto a pattern.
pub(crate) type Window = Rows<{ 64 + 2 * MAX_LANES }>;

impl<const WORDS: usize> Default for Rows<WORDS> {
    #[inline(always)]
    fn default() -> Self {
        Self([0; WORDS])
    }
}

impl<const WORDS: usize> Rows<WORDS> {
    const COUNT: usize = WORDS - 2 * MAX_LANES;

    #[inline(always)]
    pub(crate) fn rows(&self) -> &[u64] {
        &self.0[MAX_LANES..][..Self::COUNT]
    }

    #[inline(always)]
    pub(crate) fn rows_mut(&mut self) -> &mut [u64] {
        &mut self.0[MAX_LANES..][..Self::COUNT]
    }

    /// Writes the next generation of `rows` into `next`, and of the rows that share a vector with them.
    #[inline(always)]
    pub(crate) fn step<L: Lanes>(
        &self,
        circuit: &mut impl Circuit,
        generation: usize,
        rows: Range<usize>,
        next: &mut Self,
    ) {
        let start = MAX_LANES + rows.start / L::WORDS * L::WORDS;
        let end = MAX_LANES + rows.end.min(Self::COUNT).next_multiple_of(L::WORDS);
        circuit.step_words::<L>(generation, &self.0[start - 1..end + 1], &mut next.0[start..end]);
    }
}
