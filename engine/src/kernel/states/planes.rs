//! A rectangle of cells with states, as bit planes.
//!
//! A plane is cut into columns of 64 cells, and a column's rows lie one after another, as in a [`Window`](super::super::Window).

use std::ops::Range;

use crate::kernel::MAX_LANES;
use crate::model::area::{Area, Cell};
use crate::model::bits::{self, low_bits};

/// The words before the first column and after the last, which vectors may read.
pub(super) const MARGIN: usize = MAX_LANES;

#[derive(Clone, Default)]
pub(crate) struct Planes {
    pub(super) words: Vec<u64>,
    pub(super) count: usize,
    pub(super) width: usize,
    pub(super) height: usize,
    /// The words from one column to the next, which are whole vectors.
    pub(super) stride: usize,
}

impl Planes {
    /// Becomes so many planes of this size, all empty, and keeps its memory.
    pub(crate) fn reset(&mut self, count: usize, [width, height]: [usize; 2]) {
        let words = std::mem::take(&mut self.words);
        *self = Self { words, count, width, height, stride: height.next_multiple_of(MAX_LANES) };
        self.words.clear();
        self.words.resize(count * self.plane_length() + 2 * MARGIN, 0);
    }

    pub(crate) fn new(count: usize, size: [usize; 2]) -> Self {
        let mut planes = Self::default();
        planes.reset(count, size);
        planes
    }

    pub(crate) fn columns(&self) -> usize {
        self.width.div_ceil(64)
    }

    /// The words from one plane to the next.
    #[inline(always)]
    pub(super) fn plane_length(&self) -> usize {
        self.columns() * self.stride
    }

    #[inline(always)]
    pub(super) fn start(&self, plane: usize, column: usize) -> usize {
        MARGIN + plane * self.plane_length() + column * self.stride
    }

    #[inline(always)]
    pub(crate) fn column(&self, plane: usize, column: usize) -> &[u64] {
        &self.words[self.start(plane, column)..][..self.height]
    }

    #[inline(always)]
    pub(crate) fn column_mut(&mut self, plane: usize, column: usize) -> &mut [u64] {
        let start = self.start(plane, column);
        &mut self.words[start..][..self.height]
    }

    pub(crate) fn words(&self) -> &[u64] {
        &self.words
    }

    pub(crate) fn state(&self, cell: Cell) -> u8 {
        let bit = |plane| (self.column(plane, cell.x as usize / 64)[cell.y as usize] >> (cell.x % 64)) as u8 & 1;
        (0..self.count).fold(0, |state, plane| state | bit(plane) << plane)
    }

    /// Sets a cell that is 0.
    pub(crate) fn set(&mut self, cell: Cell, state: u8) {
        for plane in bits::ones(state.into()) {
            self.column_mut(plane as usize, cell.x as usize / 64)[cell.y as usize] |= 1 << (cell.x % 64);
        }
    }

    /// Replaces the cells from `corner` on by those of an area of `source`. `planes` are those that get its planes.
    #[inline(always)]
    pub(crate) fn copy(&mut self, planes: Range<usize>, corner: Cell, source: &Planes, area: Area) {
        let [width, height] = area.size();
        let mut done = 0;
        while done < width {
            let (from, to) = (area.first.x as usize + done, corner.x as usize + done);
            let length = (width - done).min(64 - from % 64).min(64 - to % 64);
            let (mask, turn) = (low_bits(length as u64) << (to % 64), to.wrapping_sub(from) as u32 % 64);
            for (index, plane) in planes.clone().enumerate() {
                let rows = &source.column(index, from / 64)[area.first.y as usize..][..height];
                for (word, row) in self.column_mut(plane, to / 64)[corner.y as usize..].iter_mut().zip(rows) {
                    *word ^= (*word ^ row.rotate_left(turn)) & mask;
                }
            }
            done += length;
        }
    }

    /// Sets every cell outside an area to 0.
    pub(crate) fn keep_only(&mut self, Area { first, last }: Area) {
        let count = self.count;
        for (plane, column) in (0..self.columns()).flat_map(|column| (0..count).map(move |plane| (plane, column))) {
            let before = |x: i64| low_bits((x - 64 * column as i64).max(0) as u64);
            let (mask, words) = (before(last.x + 1) & !before(first.x), self.column_mut(plane, column));
            words[..first.y as usize].fill(0);
            words[last.y as usize + 1..].fill(0);
            words.iter_mut().for_each(|word| *word &= mask);
        }
    }

    /// The bounds of the cells that differ from those of `other`, which has the same size.
    #[inline(always)]
    pub(crate) fn differences(&self, other: &Planes) -> Option<Area> {
        let mut bounds: Option<Area> = None;
        for plane in 0..self.count {
            for column in 0..self.columns() {
                let rows = || self.column(plane, column).iter().zip(other.column(plane, column)).map(|(a, b)| a ^ b);
                let columns = rows().fold(0, |all, row| all | row);
                if columns == 0 {
                    continue;
                }
                let cell = |bit: u32, y: usize| Cell { x: (64 * column + bit as usize) as i64, y: y as i64 };
                let first = cell(columns.trailing_zeros(), rows().position(|row| row != 0)?);
                let area = Area { first, last: cell(columns.ilog2(), rows().rposition(|row| row != 0)?) };
                bounds = Some(bounds.map_or(area, |bounds| bounds.union(area)));
            }
        }
        bounds
    }

    /// The cells that are not 0.
    pub(crate) fn population(&self) -> u64 {
        let length = self.plane_length();
        let occupied = |at: usize| (0..self.count).fold(0, |all, plane| all | self.words[MARGIN + plane * length + at]);
        (0..length).map(|at| u64::from(occupied(at).count_ones())).sum()
    }

    /// The bytes in a row of [`Planes::unpack`].
    #[inline(always)]
    pub(super) fn row_length(&self) -> usize {
        self.width.next_multiple_of(16)
    }

    /// Adds a plane's binary digit to a byte for each cell, in reading order.
    #[inline(always)]
    fn unpack(&self, plane: usize, bytes: &mut [u8]) {
        for (y, row) in bytes.chunks_exact_mut(self.row_length()).take(self.height).enumerate() {
            for (column, cells) in row.chunks_mut(64).enumerate() {
                let word = self.words[self.start(plane, column) + y];
                for (eight, byte) in cells.as_chunks_mut().0.iter_mut().zip(word.to_le_bytes()) {
                    *eight = (u64::from_le_bytes(*eight) | bits::spread(byte) << plane).to_le_bytes();
                }
            }
        }
    }

    /// Sets a byte for each cell to its state.
    #[inline(always)]
    pub(super) fn unpack_states(&self, bytes: &mut [u8]) {
        bytes.fill(0);
        for plane in 0..self.count {
            self.unpack(plane, bytes);
        }
    }

    /// Sets these rows of each plane from its bit of the bytes.
    #[inline(always)]
    pub(super) fn pack(&mut self, rows: Range<usize>, bytes: &[u8]) {
        let row_length = self.row_length();
        for plane in 0..self.count {
            for column in 0..self.columns() {
                let vectors = (row_length - 64 * column).min(64) / 16;
                for (y, word) in rows.clone().zip(&mut self.column_mut(plane, column)[rows.clone()]) {
                    let cells = &bytes[y * row_length + 64 * column..].as_chunks::<16>().0[..vectors];
                    *word = cells
                        .iter()
                        .rev()
                        .fold(0, |word, &cells| word << 16 | bits::digit_of_each(cells, plane as u32));
                }
            }
        }
    }
}
