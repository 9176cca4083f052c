//! Edges that are joined with a shift or a twist.
//!
//! The board is kept as if its edges were dead, and before each generation every cell of the ring around it is copied
//! from the cell that it stands for. Rows that were advanced beyond such an edge would need a mirrored rule, so a pass is
//! one generation deep.

use super::layout::Layout;
use crate::model::area::Cell;
use crate::model::{Axes, Size};

/// A bit and the one that it is a copy of, counted from the start of the row above the board.
type BitCopy = [usize; 2];

pub(super) struct Seams {
    /// The cells above and below the board.
    rows: Vec<BitCopy>,
    /// Those to its left and right, with the corners.
    columns: Vec<BitCopy>,
}

fn copy(copies: &[BitCopy], words: &mut [u64]) {
    for &[target, source] in copies {
        let cell = (words[source / 64] >> (source % 64)) & 1;
        words[target / 64] = words[target / 64] & !(1 << (target % 64)) | cell << (target % 64);
    }
}

impl Seams {
    /// The memory that the seams of a board take.
    pub(super) fn bytes(size: Size) -> u64 {
        2 * (size.width() + size.height() + 2) * size_of::<BitCopy>() as u64
    }

    /// `axes` and `size` are those of the board as it is stored.
    pub(super) fn new(axes: Axes, size: Size, layout: &Layout) -> Self {
        let [width, height] = size.lengths();
        let bit = |cell: Cell| (cell.y + 1) as usize * layout.stride * 64 + layout.bit_of(cell.x);
        let copy = |cell: Cell| Some([bit(cell), bit(axes.locate(cell)?)]);
        // Each copy goes to another word than the last, so that it need not wait for it.
        let rows = (0..width).flat_map(|x| [-1, height].map(|y| Cell { x, y }));
        let columns = (-1..=height).flat_map(|y| [-1, width].map(|x| Cell { x, y }));
        Self { rows: rows.filter_map(copy).collect(), columns: columns.filter_map(copy).collect() }
    }

    /// Fills the ring around the board. `words` are its rows and one more at each end.
    pub(super) fn join(&self, layout: &Layout, words: &mut [u64]) {
        copy(&self.rows, words);
        for start in [0, words.len() - layout.stride] {
            layout.fill_border(&mut words[start..][..layout.stride]);
        }
        copy(&self.columns, words);
    }
}
