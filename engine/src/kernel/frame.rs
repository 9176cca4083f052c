//! Advances a square of 64x64 cells on its own. Tiles and HashLife's leaves are both computed this way.
//!
//! A row is one word, so a vector holds several rows, and the rows above and below are the same memory read one word
//! off. Whatever lies outside the square is unknown, so each generation spoils one more cell along every edge.

use std::ops::Range;

use super::{Circuit, Lanes, Line, MAX_LANES};
use crate::bits::Block;

/// 64 rows, between margins that vectors may read.
#[derive(Clone)]
#[repr(align(64))]
pub(crate) struct Frame([u64; 64 + 2 * MAX_LANES]);

impl Default for Frame {
    #[inline(always)]
    fn default() -> Self {
        Self([0; 64 + 2 * MAX_LANES])
    }
}

impl Frame {
    #[inline(always)]
    pub(crate) fn rows(&self) -> &Block {
        self.0[MAX_LANES..].first_chunk().expect("a frame holds 64 rows")
    }

    #[inline(always)]
    pub(crate) fn rows_mut(&mut self) -> &mut Block {
        self.0[MAX_LANES..].first_chunk_mut().expect("a frame holds 64 rows")
    }

    /// Writes the next generation of `rows` into `next`, and of the rows that share a vector with them.
    #[inline(always)]
    pub(crate) fn step<L: Lanes>(&self, circuit: &mut impl Circuit<L>, rows: Range<usize>, next: &mut Frame) {
        for vector in rows.start / L::WORDS..rows.end.min(64).div_ceil(L::WORDS) {
            let at = MAX_LANES + vector * L::WORDS;
            let column = Line::new(L::load(&self.0[at - 1..]), L::load(&self.0[at..]), L::load(&self.0[at + 1..]));
            let [west, east] = column.sideways();
            circuit.next(&west, &column, &east).store(&mut next.0[at..]);
        }
    }
}
