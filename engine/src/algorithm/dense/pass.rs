//! One pass over a board, shared among threads.
//!
//! Threads take strips of rows in turn. A strip loses a row at each end with every generation, since it cannot see its
//! neighbours. A second round fills in the wedges that this leaves where two strips meet.

use std::ops::Range;

use super::sweep::{Boundary, Sweep};
use super::{ALIGNMENT_WORDS, Dense};
use crate::model::rule::Parity;
use crate::system::Error;
use crate::system::memory::Buffer;
use crate::system::threads::Threads;

/// A thread must be given this many word updates, or waking it costs more than it saves.
const MIN_SHARE: usize = 1 << 17;
/// A strip is this many times as tall as the rows that it loses at one end, so that its wedges stay apart.
const STRIP_PER_WEDGE: usize = 4;

/// Rows to be swept. The boundaries count from the first of them.
struct Region {
    rows: Range<usize>,
    top: Boundary,
    bottom: Boundary,
}

/// Takes `length` words from a slice, after passing over `skip`.
fn take<'a>(rest: &mut &'a mut [u64], skip: usize, length: usize) -> &'a mut [u64] {
    let (taken, after) = std::mem::take(rest)[skip..].split_at_mut(length);
    *rest = after;
    taken
}

/// Where each strip begins, and where the last one ends. They get ever shorter, so that `count` threads finish together
/// although there are few wedges.
fn strip_starts(rows: Range<usize>, count: usize, shortest: usize) -> Vec<usize> {
    let next = |&start: &usize| {
        let end = start + ((rows.end - start) / (2 * count - 1)).max(shortest);
        (end + shortest <= rows.end).then_some(end)
    };
    std::iter::successors(Some(rows.start), next).chain([rows.end]).collect()
}

impl Dense {
    /// Copies rows from the far side into the margins, as far as `rows` reach.
    fn fill_margins(&mut self, rows: &Range<usize>) {
        let (stride, height) = (self.layout.stride, self.size.height() as usize);
        for row in (rows.start..self.margin).chain(self.margin + height..rows.end) {
            let source = ALIGNMENT_WORDS + (self.margin + (row + height - self.margin) % height) * stride;
            self.cells.copy_within(source..source + stride, ALIGNMENT_WORDS + row * stride);
        }
    }

    pub(super) fn pass(&mut self, parity: Parity, generations: usize, threads: &Threads) -> Result<(), Error> {
        debug_assert!((1..=self.depth).contains(&generations), "the margins are too thin");
        let (height, wraps) = (self.size.height() as usize, self.wraps_vertically);
        let mut next = match self.next.take() {
            Some(next) => next,
            None => Buffer::zeroed(self.cells.len())?,
        };
        let reach = if wraps { generations } else { 1 };
        let rows = self.margin - reach..self.margin + height + reach;
        if wraps {
            self.fill_margins(&rows);
        }
        if let Some(seams) = &self.seams {
            seams.join(&self.layout, &mut self.cells[ALIGNMENT_WORDS..]);
        }

        let work = self.layout.words * height * generations * self.kernel.cost() as usize;
        let count = threads.count_for(work / MIN_SHARE);
        let starts = strip_starts(rows, count, STRIP_PER_WEDGE * (generations + 1));
        let strips = starts.len() - 1;
        let shrinking = (0..strips).map(|strip| {
            let rows = starts[strip]..starts[strip + 1];
            // The row beyond a dead edge is known in every generation.
            let top = if !wraps && strip == 0 { Boundary { row: 1, slope: 0 } } else { Boundary { row: 0, slope: 1 } };
            let bottom = if !wraps && strip + 1 == strips {
                Boundary { row: rows.len() - 1, slope: 0 }
            } else {
                Boundary { row: rows.len(), slope: -1 }
            };
            Region { rows, top, bottom }
        });
        let wedges = (1..strips).map(|strip| {
            let row = generations + 1;
            let rows = starts[strip] - row..starts[strip] + row;
            Region { rows, top: Boundary { row, slope: -1 }, bottom: Boundary { row, slope: 1 } }
        });
        self.sweep(&mut next, shrinking, parity, generations, threads, count.min(strips));
        self.sweep(&mut next, wedges, parity, generations, threads, count.min(strips - 1));

        if generations % 2 == 1 {
            std::mem::swap(&mut self.cells, &mut next);
        }
        self.next = Some(next);
        Ok(())
    }

    /// Sweeps some regions on `count` threads.
    fn sweep(
        &mut self,
        next: &mut [u64],
        regions: impl Iterator<Item = Region> + Send,
        parity: Parity,
        generations: usize,
        threads: &Threads,
        count: usize,
    ) {
        let layout = self.layout;
        let (mut even, mut odd) = (&mut self.cells[ALIGNMENT_WORDS..], &mut next[ALIGNMENT_WORDS..]);
        let mut passed = 0;
        let sweeps = regions.map(|Region { rows, top, bottom }| {
            let skip = rows.start.checked_sub(passed).expect("the regions are in order and apart") * layout.stride;
            let length = rows.len() * layout.stride;
            passed = rows.end;
            Sweep {
                layout,
                even: take(&mut even, skip, length),
                odd: take(&mut odd, skip, length),
                top,
                bottom,
                generations,
            }
        });
        threads.for_each(count, sweeps, |sweep| self.kernel.run(parity, sweep));
    }
}
