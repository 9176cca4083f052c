//! Where each cell of a board is kept.
//!
//! If neighbouring cells were neighbouring bits, every word would need shifts and carries. So a row of W words is
//! interleaved instead: cell x is bit x / W of word x % W, and its neighbours are the same bit of the words beside it.
//! Only the ends need a shift, and they get it once, in two border words. With W = 3:
//!
//! ```text
//!           border  word 0  word 1  word 2  border  padding
//!   bit 0    (-1)     0       1       2      (3)
//!   bit 1     (2)     3       4       5      (6)
//!   bit 2     (5)     6       7       8      (9)
//! ```
//!
//! The kernel knows nothing of edges: [`Layout::fill_border`] makes cell -1 and the cell past the last one dead, or
//! copies them from the far side.

use crate::kernel::RowLayout;
use crate::model::bits::{low_bits, straddle, transpose};

/// A cell within a row: the index of its word, and its bit as a mask. The mask is 0 for a cell beyond the words.
type Position = (usize, u64);

#[derive(Clone, Copy)]
pub(super) struct Layout {
    width: usize,
    /// The words that hold cells.
    pub(super) words: usize,
    /// The words from one row to the next.
    pub(super) stride: usize,
    pub(super) wraps: bool,
    /// The last cell and the two after it.
    end: [Position; 3],
}

impl Layout {
    pub(super) fn new(width: usize, wraps: bool, lanes: usize) -> Self {
        let (words, lanes) = (width.div_ceil(64), lanes.max(2));
        let mut stride = words.next_multiple_of(lanes) + lanes;
        // The kernel walks down columns, and a stride with many factors of two would crowd them into few cache sets.
        if stride.is_multiple_of(32) {
            stride += lanes;
        }
        let end = [width - 1, width, width + 1].map(|x| (1 + x % words, 1u64.unbounded_shl((x / words) as u32)));
        Self { width, words, stride, wraps, end }
    }

    #[inline(always)]
    pub(super) fn rows(&self) -> RowLayout {
        RowLayout { words: self.words, stride: self.stride }
    }

    /// The bit of a row, counted through its words, at which the kernel reads cell x, from -1 to the width.
    pub(super) fn bit_of(&self, x: i64) -> usize {
        match usize::try_from(x) {
            Err(_) => 0,
            Ok(x) if x == self.width => self.bit_of(x as i64 - 1) + 64,
            Ok(x) => 64 * (1 + x % self.words) + x / self.words,
        }
    }

    /// Fills in the border words and the cells beyond the edges, after the kernel has written a row.
    #[inline(always)]
    pub(super) fn fill_border(&self, row: &mut [u64]) {
        let [last, beyond, further] = self.end;
        let (mut first_cell, mut last_cell) = (0, 0);
        if self.wraps {
            first_cell = row[1] & 1;
            last_cell = u64::from(row[last.0] & last.1 != 0);
        }
        if beyond.1 != 0 {
            row[beyond.0] = (row[beyond.0] & !beyond.1) | (first_cell.wrapping_neg() & beyond.1);
            // The copy of the first cell must not cause births further out.
            row[further.0] &= !further.1;
            first_cell = 0;
        }
        row[0] = (row[self.words] << 1) | last_cell;
        row[self.words + 1] = (row[1] >> 1) | (first_cell << 63);
    }

    /// The words of a row with the cells beyond its end cleared.
    pub(super) fn cells<'a>(&self, row: &'a [u64]) -> impl Iterator<Item = u64> + use<'a> {
        let (full_bits, longer_words) = (self.width / self.words, self.width % self.words);
        let masks = [low_bits(full_bits as u64), low_bits(full_bits as u64 + 1)];
        row[1..=self.words].iter().enumerate().map(move |(index, word)| word & masks[usize::from(index < longer_words)])
    }

    /// Interleaves a row of plain bits into `row`, and fills its border.
    pub(super) fn pack(&self, plain: &[u64], row: &mut [u64]) {
        let word = |index: usize| plain.get(index).copied().unwrap_or(0);
        for (chunk, words) in row[1..=self.words].chunks_mut(64).enumerate() {
            let mut block = std::array::from_fn(|bit| {
                let x = bit * self.words + 64 * chunk;
                straddle(word(x / 64), word(x / 64 + 1), x as u32 % 64)
            });
            transpose(&mut block);
            words.copy_from_slice(&block[..words.len()]);
        }
        self.fill_border(row);
    }

    /// The reverse of [`Layout::pack`].
    pub(super) fn unpack(&self, row: &[u64], plain: &mut Vec<u64>) {
        plain.clear();
        plain.resize(self.words + 1, 0);
        for (chunk, words) in row[1..=self.words].chunks(64).enumerate() {
            let mut block = [0; 64];
            block[..words.len()].copy_from_slice(words);
            if block == [0; 64] {
                continue;
            }
            transpose(&mut block);
            for (bit, cells) in block.into_iter().enumerate() {
                let x = bit * self.words + 64 * chunk;
                plain[x / 64] |= cells << (x % 64);
                plain[x / 64 + 1] |= cells >> 1 >> (63 - x % 64);
            }
        }
        plain.truncate(self.words);
        plain[self.words - 1] &= low_bits((self.width - 64 * (self.words - 1)) as u64);
    }
}
