//! Reads a pattern row by row.
//!
//! A strip is the occupied nodes of one level that lie side by side. Splitting it into its upper and lower halves, down
//! to the leaves, visits the rows in order and skips empty space. Equal neighbours are kept as one entry with a count,
//! so a solid line of 2^60 cells stays one entry.

use super::Pattern;
use super::node::{self, LEAF_LEVEL, Node, Tree};
use crate::bits::{Block, low_bits};
use crate::{Count, Error, Point, Rect, Size, memory};

/// Live cells side by side, with a dead cell at each end. The position counts from the top-left of the bounds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Run {
    /// The first column.
    pub x: u64,
    /// The row.
    pub y: u64,
    /// The number of cells.
    pub length: u64,
}

/// A node that occurs `times` times in a row. `column` counts nodes of its level.
#[derive(Clone, Copy)]
struct Stretch<'a> {
    column: u64,
    times: u64,
    node: &'a Node,
}

/// The upper or lower half of a strip.
fn half<'a>(strip: &[Stretch<'a>], lower: usize) -> Result<Vec<Stretch<'a>>, Error> {
    let mut half = Vec::new();
    for &Stretch { column, times, node } in strip {
        let pair = &node.children()[2 * lower..][..2];
        if node::address(&pair[0]) == node::address(&pair[1]) {
            half.extend(pair[0].as_deref().map(|node| Stretch { column: 2 * column, times: 2 * times, node }));
            continue;
        }
        if times > 1 {
            memory::ensure(times.saturating_add(half.len() as u64).saturating_mul(4 * size_of::<Stretch>() as u64))?;
        }
        for column in 2 * column..2 * (column + times) {
            half.extend(pair[column as usize % 2].as_deref().map(|node| Stretch { column, times: 1, node }));
        }
    }
    Ok(half)
}

/// Calls `visit` with each occupied strip of leaves and its number, from the top down.
fn strips<E: From<Error>>(root: &Tree, mut visit: impl FnMut(u64, &[Stretch]) -> Result<(), E>) -> Result<(), E> {
    let mut pending = vec![(0, Vec::from_iter(root.as_deref().map(|node| Stretch { column: 0, times: 1, node })))];
    while let Some((number, strip)) = pending.pop() {
        match strip.first().map(|first| first.node.level) {
            None => {}
            Some(LEAF_LEVEL) => visit(number, &strip)?,
            Some(_) => pending.extend([(2 * number + 1, half(&strip, 1)?), (2 * number, half(&strip, 0)?)]),
        }
    }
    Ok(())
}

impl Pattern {
    /// Calls `visit` with each row of the rectangle of this size whose top-left cell is `corner`, from the top down.
    /// Bit 0 of a row's first word is its leftmost cell, and the bits past its end are 0.
    pub fn for_each_row<E: From<Error>>(
        &self,
        corner: &Point,
        size: Size,
        mut visit: impl FnMut(&[u64]) -> Result<(), E>,
    ) -> Result<(), E> {
        memory::ensure(size.width() / 8)?;
        let inside = self.crop(&Rect::new(corner.clone(), size.width(), size.height()));
        let level = size.width().max(size.height()).next_power_of_two().ilog2().max(LEAF_LEVEL);
        let mut words = vec![0; size.width().div_ceil(64) as usize];
        let mut done = 0;
        strips(&inside.square(corner, level), |number, strip| {
            (done..64 * number).try_for_each(|_| visit(&words))?;
            done = (64 * number + 64).min(size.height());
            for y in 0..(done - 64 * number) as usize {
                for stretch in strip {
                    words[stretch.column as usize..][..stretch.times as usize].fill(stretch.node.rows()[y]);
                }
                visit(&words)?;
            }
            words.fill(0);
            Ok::<(), E>(())
        })?;
        (done..size.height()).try_for_each(|_| visit(&words))
    }

    /// Calls `visit` with each run of live cells, in reading order. Fails if the bounds are over 2^63 cells across.
    pub fn for_each_run<E: From<Error>>(&self, mut visit: impl FnMut(Run) -> Result<(), E>) -> Result<(), E> {
        let Some(bounds) = self.bounds() else { return Ok(()) };
        if (&bounds.width).max(&bounds.height) > &Count::power_of_two(63) {
            return Err(Error::TooWide.into());
        }
        let (corner, level) = self.square_around(&bounds, LEAF_LEVEL);
        let margin = &bounds.corner - &corner;
        let [left, top] = [margin.x, margin.y].map(|margin| u64::try_from(&margin).unwrap_or(0));
        strips(&self.square(&corner, level), |number, strip| {
            for row in 0..64 {
                let y = (64 * number + row as u64).wrapping_sub(top);
                // A run is held back until the next one shows that it has ended.
                let (mut start, mut end) = (0, 0);
                let mut extend = |from: u64, length: u64| {
                    if from != end {
                        if end > start {
                            visit(Run { x: start - left, y, length: end - start })?;
                        }
                        start = from;
                    }
                    end = from + length;
                    Ok::<(), E>(())
                };
                for &Stretch { column, times, node } in strip {
                    match node.rows()[row] {
                        0 => {}
                        u64::MAX => extend(64 * column, 64 * times)?,
                        word => {
                            for column in column..column + times {
                                let (mut starts, mut ends) = (word & !(word << 1), word & !(word >> 1));
                                while starts != 0 {
                                    let (first, last) = (starts.trailing_zeros(), ends.trailing_zeros());
                                    extend(64 * column + u64::from(first), u64::from(last - first + 1))?;
                                    (starts, ends) = (starts & (starts - 1), ends & (ends - 1));
                                }
                            }
                        }
                    }
                }
                extend(u64::MAX, 0)?;
            }
            Ok(())
        })
    }

    /// A lower bound on the number of runs, whose cost follows the structure. It lets a writer refuse at once a
    /// pattern that it could never finish.
    pub fn fewest_runs(&self) -> Count {
        let changes = |row: &u64| u64::from(((row ^ (row >> 1)) & low_bits(63)).count_ones());
        self.sum(|node| (node.level == LEAF_LEVEL).then(|| node.rows().iter().map(changes).sum())) >> 1
    }

    /// Calls `visit` with each leaf and its offset from the root's corner. The root's level must be below 63.
    pub(crate) fn for_each_leaf(
        &self,
        mut visit: impl FnMut(i64, i64, &Block) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let mut pending = Vec::from_iter(self.root.as_deref().map(|root| (0, 0, root)));
        while let Some((x, y, node)) = pending.pop() {
            if node.level == LEAF_LEVEL {
                visit(x, y, node.rows())?;
            }
            let half = 1 << (node.level - 1);
            for (index, child) in [0, 1, 2, 3].into_iter().zip(node.children()).rev() {
                pending.extend(child.as_deref().map(|child| (x + (index & 1) * half, y + (index >> 1) * half, child)));
            }
        }
        Ok(())
    }
}
