//! Builds a bit plane from cells, runs and rows of bits, given in any order.

use foldhash::HashMap;

use super::node::{self, Store, Tree};
use super::{BitPlane, Combine};
use crate::model::bits::{Block, low_bits};
use crate::model::geometry::{Point, Rect};
use crate::system::Error;

/// From this length on, a run is built from shared nodes, so that its cost does not follow its length.
const LONG_RUN: u64 = 4096;

/// Collects cells. Adding a cell twice does no harm.
#[derive(Default)]
pub(crate) struct BitPlaneBuilder {
    /// Each leaf with its position, in units of 64 cells.
    leaves: Vec<((i64, i64), Box<Block>)>,
    index: HashMap<(i64, i64), usize>,
    recent: usize,
    /// The long runs so far, merged like a binary counter so that each takes part in few merges.
    long_runs: Vec<BitPlane>,
    long_run_count: usize,
    unchecked: bool,
}

impl BitPlaneBuilder {
    /// A builder for cells that the caller already holds in memory.
    pub(crate) fn unchecked() -> Self {
        Self { unchecked: true, ..Self::default() }
    }

    /// Adds one cell.
    pub(crate) fn add_cell(&mut self, x: i64, y: i64) -> Result<(), Error> {
        self.add_word(x >> 6, y, 1 << (x & 63))
    }

    /// Adds `length` cells in a row, from (x, y) to the right.
    pub(crate) fn add_run(&mut self, x: i64, y: i64, length: u64) -> Result<(), Error> {
        x.checked_add_unsigned(length.saturating_sub(1)).ok_or(Error::TooWide)?;
        if length >= LONG_RUN {
            return self.add_long_run(&Rect::new(Point::new(x, y), length, 1u8));
        }
        let (mut column, mut skip, mut left) = (x >> 6, (x & 63) as u64, length);
        while left > 0 {
            self.add_word(column, y, low_bits(left) << skip)?;
            (column, skip, left) = (column + 1, 0, left.saturating_sub(64 - skip));
        }
        Ok(())
    }

    /// Adds a row of cells that begins at (x, y). Bit 0 of the first word is that cell, and each word holds 64.
    pub(crate) fn add_row(&mut self, x: i64, y: i64, words: &[u64]) -> Result<(), Error> {
        let length =
            words.iter().rposition(|&word| word != 0).map_or(0, |at| 64 * at as u64 + u64::from(words[at].ilog2()));
        x.checked_add_unsigned(length).ok_or(Error::TooWide)?;
        let (skip, mut carry) = (x & 63, 0);
        for (column, &word) in (x >> 6..).zip(words.iter().chain(&[0])) {
            self.add_word(column, y, (word << skip) | carry)?;
            carry = word >> 1 >> (63 - skip);
        }
        Ok(())
    }

    /// Adds up to 64 rows of 64 cells, the first of which begins at (x, y).
    pub(crate) fn add_rows(&mut self, x: i64, y: i64, rows: &[u64]) -> Result<(), Error> {
        let (skip, top) = (x & 63, (y & 63) as usize);
        let (upper, lower) = rows.split_at(rows.len().min(64 - top));
        for (band, top, rows) in [(y >> 6, top, upper), ((y >> 6) + 1, 0, lower)] {
            let columns = rows.iter().fold(0, |columns, row| columns | row);
            if columns << skip != 0 {
                self.leaf((x >> 6, band))?[top..].iter_mut().zip(rows).for_each(|(word, row)| *word |= row << skip);
            }
            if columns >> 1 >> (63 - skip) != 0 {
                let leaf = self.leaf(((x >> 6) + 1, band))?;
                leaf[top..].iter_mut().zip(rows).for_each(|(word, row)| *word |= row >> (64 - skip));
            }
        }
        Ok(())
    }

    #[inline]
    fn add_word(&mut self, column: i64, y: i64, word: u64) -> Result<(), Error> {
        if word != 0 {
            self.leaf((column, y >> 6))?[(y & 63) as usize] |= word;
        }
        Ok(())
    }

    #[inline]
    fn leaf(&mut self, place: (i64, i64)) -> Result<&mut Block, Error> {
        // Rows come in order, so the leaf is mostly the last one used or the one made after it.
        let is_at = |index: &usize| self.leaves.get(*index).is_some_and(|leaf| leaf.0 == place);
        let guess = [self.recent, self.recent + 1].into_iter().find(is_at);
        self.recent = match guess.or_else(|| self.index.get(&place).copied()) {
            Some(index) => index,
            None => self.new_leaf(place)?,
        };
        Ok(&mut self.leaves[self.recent].1)
    }

    fn new_leaf(&mut self, place: (i64, i64)) -> Result<usize, Error> {
        self.check_memory(self.leaves.len())?;
        self.index.insert(place, self.leaves.len());
        self.leaves.push((place, Box::new([0; 64])));
        Ok(self.leaves.len() - 1)
    }

    fn check_memory(&self, leaves: usize) -> Result<(), Error> {
        if self.unchecked { Ok(()) } else { node::check_memory(leaves) }
    }

    fn add_long_run(&mut self, run: &Rect) -> Result<(), Error> {
        // A long run makes up to a few leaves and a hundred branches.
        self.long_run_count += 1;
        self.check_memory(self.long_run_count * 16 - 1)?;
        let mut merged = BitPlane::filled(run);
        for _ in 0..self.long_run_count.trailing_zeros() {
            merged = self.long_runs.pop().unwrap_or_default().combine(Combine::Or, &merged);
        }
        self.long_runs.push(merged);
        Ok(())
    }

    /// The pattern of all the cells that were added.
    pub(crate) fn build(self) -> BitPlane {
        let Self { leaves, index, long_runs, .. } = self;
        if leaves.is_empty() && long_runs.is_empty() {
            return BitPlane::default();
        }
        drop(index);
        let left = leaves.iter().map(|((x, _), _)| *x).min().unwrap_or(0);
        let top = leaves.iter().map(|((_, y), _)| *y).min().unwrap_or(0);
        let mut store = Store::default();
        let mut nodes: Vec<((i64, i64), Tree)> =
            leaves.into_iter().map(|((x, y), rows)| ((x - left, y - top), store.leaf(rows))).collect();
        while nodes.len() > 1 {
            let mut parents = HashMap::<_, [Tree; 4]>::default();
            for ((x, y), node) in nodes {
                parents.entry((x >> 1, y >> 1)).or_default()[(2 * (y & 1) + (x & 1)) as usize] = node;
            }
            nodes = parents.into_iter().map(|(place, children)| (place, store.branch(children))).collect();
        }
        let root = nodes.pop().and_then(|(_, root)| root);
        let short_runs = BitPlane { root, corner: Point::new(left << 6, top << 6) };
        long_runs.iter().fold(short_runs, |all, runs| all.combine(Combine::Or, runs))
    }
}
