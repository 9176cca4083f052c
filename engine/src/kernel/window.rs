//! Advances rows of 64 cells on their own. Tiles and HashLife's leaves are both computed this way.
//!
//! A row is one word, so a vector holds several rows, and the rows above and below are the same memory read one word
//! off. Whatever lies outside the rows is unknown, so each generation spoils one more cell along every edge.

use std::ops::Range;

use super::{Circuit, Lanes, Line, MAX_LANES};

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
    pub(crate) const COUNT: usize = WORDS - 2 * MAX_LANES;

    #[inline(always)]
    pub(crate) fn rows(&self) -> &[u64] {
        &self.0[MAX_LANES..][..Self::COUNT]
    }

    #[inline(always)]
    pub(crate) fn rows_mut(&mut self) -> &mut [u64] {
        &mut self.0[MAX_LANES..][..Self::COUNT]
    }

    /// Writes the next generation of `rows` into `next`, and of the rows that share a vector with them. The circuit
    /// must be for [`Direction::Columns`](super::Direction::Columns).
    #[inline(always)]
    pub(crate) fn step<L: Lanes>(&self, circuit: &mut impl Circuit<L>, rows: Range<usize>, next: &mut Self) {
        for vector in rows.start / L::WORDS..rows.end.min(Self::COUNT).div_ceil(L::WORDS) {
            let at = MAX_LANES + vector * L::WORDS;
            let near = &self.0[at - 1..][..L::WORDS + 2];
            let column = Line::new(L::load(near), L::load(&near[1..]), L::load(&near[2..]));
            let [west, east] = column.sideways();
            circuit.next(&west, &column, &east).store(&mut next.0[at..]);
        }
    }
}
