//! Reads a pattern row by row.
//!
//! A strip is the occupied nodes of one level that lie side by side. Splitting it into its upper and lower halves, down
//! to the leaves, visits the rows in order and skips empty space. Equal neighbours are kept as one entry with a count,
//! so a solid line of 2^60 cells stays one entry.

use super::Pattern;
use super::bit_plane::BitPlane;
use super::bit_plane::node::{LEAF_LEVEL, Nodes, Shared};
use super::stack::{PlaneStack, Stacks};
use crate::model::bits;
use crate::model::geometry::{Point, Rect};
use crate::model::number::Count;
use crate::model::quadtree::Quadtree;
use crate::model::size::Size;
use crate::system::{Error, memory};

/// Cells of one state side by side, with another state at each end. The position counts from the top-left of the bounds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Run {
    /// The first column.
    pub x: u64,
    /// The row.
    pub y: u64,
    /// The number of cells.
    pub length: u64,
    /// Their state, which is not 0.
    pub state: u8,
}

/// A node that occurs `times` times in a row. `column` counts nodes of its level.
#[derive(Clone, Copy)]
struct Stretch<N> {
    column: u64,
    times: u64,
    node: N,
}

/// The upper or lower half of a strip.
fn half<Q: Quadtree>(tree: &Q, strip: &[Stretch<Q::Node>], lower: usize) -> Result<Vec<Stretch<Q::Node>>, Error> {
    let mut half = Vec::new();
    for &Stretch { column, times, node } in strip {
        let pair = &tree.children(node)[2 * lower..][..2];
        if pair[0] == pair[1] {
            half.extend(pair[0].map(|node| Stretch { column: 2 * column, times: 2 * times, node }));
            continue;
        }
        if times > 1 {
            let bytes_each = 4 * size_of::<Stretch<Q::Node>>() as u64;
            memory::ensure(times.saturating_add(half.len() as u64).saturating_mul(bytes_each))?;
        }
        for column in 2 * column..2 * (column + times) {
            half.extend(pair[column as usize % 2].map(|node| Stretch { column, times: 1, node }));
        }
    }
    Ok(half)
}

/// Calls `visit` with each occupied strip of leaves under a root of this level, and its number, from the top down.
fn strips<Q: Quadtree, E: From<Error>>(
    tree: Q,
    root: Option<Q::Node>,
    level: u32,
    mut visit: impl FnMut(u64, &[Stretch<Q::Node>]) -> Result<(), E>,
) -> Result<(), E> {
    let mut pending = vec![(level, 0, Vec::from_iter(root.map(|node| Stretch { column: 0, times: 1, node })))];
    while let Some((level, number, strip)) = pending.pop() {
        match level {
            _ if strip.is_empty() => {}
            LEAF_LEVEL => visit(number, &strip)?,
            _ => pending.extend([
                (level - 1, 2 * number + 1, half(&tree, &strip, 1)?),
                (level - 1, 2 * number, half(&tree, &strip, 0)?),
            ]),
        }
    }
    Ok(())
}

/// A square around a pattern in which runs are looked for.
struct ScanSquare {
    corner: Point,
    level: u32,
    /// Where the bounds begin within it.
    left: u64,
    top: u64,
}

impl ScanSquare {
    fn around(pattern: &BitPlane) -> Result<Option<Self>, Error> {
        let Some(bounds) = pattern.bounds() else { return Ok(None) };
        if (&bounds.width).max(&bounds.height) > &Count::power_of_two(63) {
            return Err(Error::TooWide);
        }
        let (corner, level) = pattern.square_around(&bounds, LEAF_LEVEL);
        let margin = &bounds.corner - &corner;
        let [left, top] = [margin.x, margin.y].map(|margin| u64::try_from(&margin).expect("it is less than a leaf"));
        Ok(Some(Self { corner, level, left, top }))
    }
}

impl Pattern {
    /// Calls `visit` with each run, in reading order. Fails if the bounds are over 2^63 cells across.
    pub fn for_each_run<E: From<Error>>(&self, mut visit: impl FnMut(Run) -> Result<(), E>) -> Result<(), E> {
        if self.is_binary() {
            return self.occupied.for_each_run(visit);
        }
        let Some(ScanSquare { corner, level, left, top }) = ScanSquare::around(&self.occupied)? else { return Ok(()) };
        let roots = self.squares(&corner, level);
        strips(Stacks::default(), PlaneStack::of(&roots), level, |number, strip| {
            for row in 0..64 {
                let y = (64 * number + row as u64).wrapping_sub(top);
                let (mut start, mut current, mut end) = (0, 0, 0);
                let mut turn_to = |state: u8, x: u64| {
                    if state != current {
                        if current != 0 {
                            visit(Run { x: start - left, y, length: x - start, state: current })?;
                        }
                        (start, current) = (x, state);
                    }
                    Ok::<(), E>(())
                };
                for &Stretch { column, times, node } in strip.iter().filter(|stretch| stretch.node.occupied(row) != 0) {
                    if 64 * column != end {
                        turn_to(0, end)?;
                    }
                    let (states, changes) = (node.row(row), node.changes(row));
                    for column in column..column + if changes == 1 { 1 } else { times } {
                        bits::ones(changes)
                            .try_for_each(|x| turn_to(states[x as usize], 64 * column + u64::from(x)))?;
                    }
                    end = 64 * (column + times);
                }
                turn_to(0, end)?;
            }
            Ok(())
        })
    }

    /// Calls `visit` with each row of the rectangle of this size whose top-left cell is `corner`, from the top down.
    /// A row has a bit for each cell, which is set unless its state is 0. Bit 0 of the first word is the leftmost
    /// cell, and the bits past the row's end are 0.
    pub fn for_each_row_of_bits<E: From<Error>>(
        &self,
        corner: &Point,
        size: Size,
        mut visit: impl FnMut(&[u64]) -> Result<(), E>,
    ) -> Result<(), E> {
        memory::ensure(size.width() / 8)?;
        let inside = self.occupied.crop(&Rect::new(corner.clone(), size.width(), size.height()));
        let Point { x, y } = corner - &inside.corner;
        if [x, y].iter().any(|offset| offset.0.trailing_zeros().is_some_and(|zeros| zeros < LEAF_LEVEL.into())) {
            // The rows are read from leaves that are cut anew, in line with the corner.
            inside.ensure_memory_for_copies(1)?;
        }
        let level = size.width().max(size.height()).next_power_of_two().ilog2().max(LEAF_LEVEL);
        let mut words = vec![0; size.width().div_ceil(64) as usize];
        let mut done = 0;
        let root = inside.square(corner, level);
        strips(Nodes::default(), root.as_deref().map(Shared), level, |number, strip| {
            (done..64 * number).try_for_each(|_| visit(&words))?;
            done = (64 * number + 64).min(size.height());
            for y in 0..(done - 64 * number) as usize {
                for stretch in strip {
                    words[stretch.column as usize..][..stretch.times as usize].fill(stretch.node.0.rows()[y]);
                }
                visit(&words)?;
            }
            words.fill(0);
            Ok::<(), E>(())
        })?;
        (done..size.height()).try_for_each(|_| visit(&words))
    }
}

impl BitPlane {
    /// [`Pattern::for_each_run`] for two states, where the ends of the runs come straight from the bits of a word.
    fn for_each_run<E: From<Error>>(&self, mut visit: impl FnMut(Run) -> Result<(), E>) -> Result<(), E> {
        let Some(ScanSquare { corner, level, left, top }) = ScanSquare::around(self)? else { return Ok(()) };
        let root = self.square(&corner, level);
        strips(Nodes::default(), root.as_deref().map(Shared), level, |number, strip| {
            for row in 0..64 {
                let y = (64 * number + row as u64).wrapping_sub(top);
                // A run is held back until the next one shows that it has ended.
                let (mut start, mut end) = (0, 0);
                let mut extend = |from: u64, length: u64| {
                    if from != end {
                        if end > start {
                            visit(Run { x: start - left, y, length: end - start, state: 1 })?;
                        }
                        start = from;
                    }
                    end = from + length;
                    Ok::<(), E>(())
                };
                for &Stretch { column, times, node } in strip {
                    match node.0.rows()[row] {
                        0 => {}
                        u64::MAX => extend(64 * column, 64 * times)?,
                        word => {
                            for column in column..column + times {
                                let (mut starts, mut ends) = (word & !(word << 1), word & !(word >> 1));
                                while starts != 0 {
                                    let (first, last) = (starts.trailing_zeros(), ends.trailing_zeros());
                                    extend(64 * column + u64::from(first), u64::from(last - first + 1))?;
                                    starts &= starts - 1;
                                    ends &= ends - 1;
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
}
