//! The dense algorithm: every cell of a board, one bit each, in every generation.
//!
//! Above and below the board lie margins of spare rows. With dead edges they stay empty. On a torus each pass begins by
//! copying rows from the far side into them, one for each generation of the pass.
//!
//! Threads take strips in turn. A strip loses a row at each end with every generation, since it cannot see its
//! neighbours; a second round fills in the wedges that this leaves at the seams.

mod layout;
mod sweep;

use std::ops::Range;

use layout::Layout;
use sweep::{Edge, Sweep};

use crate::bits::{self, Block};
use crate::kernel::{Kernel, MAX_LANES};
use crate::memory::{self, Buffer};
use crate::threads::{Threads, tasks_for};
use crate::{Error, Pattern, PatternBuilder, Point, Size, Transform};

/// Words before the first row, which put each row's first word of cells on a vector boundary.
const LEAD: usize = MAX_LANES - 1;
/// The generations in a pass. With fewer, a huge board would mostly wait for memory.
const SHALLOWEST_PASS: usize = 16;
const DEEPEST_PASS: usize = 64;
/// A pass of this many word updates takes some 50 ms, and can be cancelled only at its end.
const LONGEST_PASS: usize = 5 << 24;
/// A thread must be given this many word updates, or waking it costs more than it saves.
const SHORTEST_SHARE: usize = 1 << 17;

pub(crate) struct Dense {
    /// The size as it is stored, which is transposed where that wastes less padding.
    size: Size,
    transposed: bool,
    layout: Layout,
    /// The generations in a full pass.
    depth: usize,
    margin: usize,
    cells: Buffer<u64>,
    /// The second buffer, which is given up while a huge board is copied out.
    spare: Option<Buffer<u64>>,
    kernel: Kernel,
}

impl Dense {
    /// The second buffer is left to the first step, by when the pattern can have been freed.
    pub(crate) fn new(pattern: &Pattern, size: Size, wraps: bool, kernel: &Kernel, budget: u64) -> Result<Self, Error> {
        let layout_for = |size: Size| Layout::new(size.width() as usize, wraps, kernel.lanes());
        let words_for = |size: Size| layout_for(size).stride as u64 * (size.height() + 2);
        let transposed = 5 * words_for(size.transposed()) < 4 * words_for(size);
        let size = if transposed { size.transposed() } else { size };
        let (layout, height) = (layout_for(size), size.height() as usize);

        let mut depth =
            (LONGEST_PASS / (layout.stride * height * kernel.cost() as usize)).clamp(SHALLOWEST_PASS, DEEPEST_PASS);
        if wraps {
            // The margins are extra work, so they must be thin beside the board.
            depth = depth.min(height / 32).max(1);
        }
        // Threads need strips that are several times as tall as a pass is deep.
        depth = depth.min((height / 16).max(SHALLOWEST_PASS));
        // Then passes fit evenly between the looks for a cycle, with no short one left over.
        let depth = 1 << depth.ilog2();
        let margin = if wraps { depth } else { 1 };
        let length = LEAD + layout.stride * (height + 2 * margin);
        let bytes = 16 * length as u64;
        if bytes > budget {
            return Err(Error::OverBudget { bytes: budget });
        }
        memory::ensure(bytes)?;
        let mut cells = Buffer::zeroed(length)?;
        let mut rows = cells[LEAD..].chunks_exact_mut(layout.stride).skip(margin);
        if transposed {
            pattern.ensure_memory_for_copy()?;
        }
        let pattern = pattern.transform(if transposed { Transform::FlipDiagonal } else { Transform::Identity });
        pattern.for_each_row(&Point::default(), size, |plain| {
            if let Some(row) = rows.next().filter(|_| plain.iter().any(|&word| word != 0)) {
                layout.pack(plain, row);
            }
            Ok::<(), Error>(())
        })?;
        Ok(Self { size, transposed, layout, depth, margin, cells, spare: None, kernel: kernel.clone() })
    }

    fn rows(&self) -> impl Iterator<Item = &[u64]> {
        self.cells[LEAD..].chunks_exact(self.layout.stride).skip(self.margin).take(self.size.height() as usize)
    }

    pub(crate) fn pattern(&mut self) -> Result<Pattern, Error> {
        self.spare.take_if(|spare| spare.len() > 1 << 22);
        let (mut builder, mut plain) = (PatternBuilder::new(), Vec::new());
        for (y, row) in (0..).zip(self.rows()) {
            self.layout.unpack(row, &mut plain);
            builder.add_row(0, y, &plain)?;
        }
        let pattern = builder.build();
        if !self.transposed {
            return Ok(pattern);
        }
        pattern.ensure_memory_for_copy()?;
        Ok(pattern.transform(Transform::FlipDiagonal))
    }

    /// A hash of the cells.
    pub(crate) fn fingerprint(&self) -> u64 {
        self.rows().fold(0, |hash, row| bits::hash((hash, &row[1..=self.layout.words])))
    }

    /// A band of 64 rows from `top` down, as squares from left to right. It may come from the transposed board.
    pub(crate) fn band(&self, share_of_height: f64) -> Vec<Block> {
        let top = (self.size.height().saturating_sub(64) as f64 * share_of_height) as usize;
        let (mut squares, mut plain) = (vec![[0; 64]; self.layout.words], Vec::new());
        for (y, row) in self.rows().skip(top).take(64).enumerate() {
            self.layout.unpack(row, &mut plain);
            squares.iter_mut().zip(&plain).for_each(|(square, &word)| square[y] = word);
        }
        squares
    }

    /// Makes one pass of at most `limit` generations, and returns how many it took.
    pub(crate) fn step(&mut self, limit: u64, threads: &Threads) -> Result<u64, Error> {
        let generations = limit.min(self.depth as u64) as usize;
        let (layout, height) = (self.layout, self.size.height() as usize);
        let mut spare = self.spare.take().map_or_else(|| Buffer::zeroed(self.cells.len()), Ok)?;
        let reach = if layout.wraps { generations } else { 1 };
        let rows = self.margin - reach..self.margin + height + reach;
        if layout.wraps {
            for row in (rows.start..self.margin).chain(self.margin + height..rows.end) {
                let source = LEAD + (self.margin + (row + height - self.margin) % height) * layout.stride;
                self.cells.copy_within(source..source + layout.stride, LEAD + row * layout.stride);
            }
        }

        let work = layout.words * height * generations * self.kernel.cost() as usize;
        let count = threads.count_for(work / SHORTEST_SHARE);
        let strips = tasks_for(count).min(height / (4 * generations + 4)).max(1);
        let seam = |index: usize| rows.start + rows.len() * index / strips;
        let shrinking = (0..strips).map(|index| {
            let range = seam(index)..seam(index + 1);
            let (mut top, mut bottom) = (Edge { row: 0, slope: 1 }, Edge { row: range.len(), slope: -1 });
            if !layout.wraps && index == 0 {
                top = Edge { row: 1, slope: 0 };
            }
            if !layout.wraps && index + 1 == strips {
                bottom = Edge { row: range.len() - 1, slope: 0 };
            }
            (range, top, bottom)
        });
        let wedges = (1..strips).map(|index| {
            let row = generations + 1;
            (seam(index) - row..seam(index) + row, Edge { row, slope: -1 }, Edge { row, slope: 1 })
        });
        self.sweep(&mut spare, shrinking, generations, threads, count.min(strips));
        self.sweep(&mut spare, wedges, generations, threads, count.min(strips - 1));

        if generations % 2 == 1 {
            std::mem::swap(&mut self.cells, &mut spare);
        }
        self.spare = Some(spare);
        Ok(generations as u64)
    }

    /// Sweeps ranges of rows that are in order and apart. Their edges count rows from the start of the range.
    fn sweep(
        &mut self,
        spare: &mut [u64],
        ranges: impl Iterator<Item = (Range<usize>, Edge, Edge)> + Send,
        generations: usize,
        threads: &Threads,
        count: usize,
    ) {
        fn take<'a>(rest: &mut &'a mut [u64], skip: usize, length: usize) -> &'a mut [u64] {
            let (taken, after) = std::mem::take(rest)[skip..].split_at_mut(length);
            *rest = after;
            taken
        }
        let layout = self.layout;
        let (mut even, mut odd, mut passed) = (&mut self.cells[LEAD..], &mut spare[LEAD..], 0);
        let sweeps = ranges.map(|(range, top, bottom)| {
            let (skip, length) = ((range.start - passed) * layout.stride, range.len() * layout.stride);
            passed = range.end;
            let (even, odd) = (take(&mut even, skip, length), take(&mut odd, skip, length));
            Sweep { layout, even, odd, top, bottom, generations }
        });
        threads.for_each(count, sweeps, |sweep| self.kernel.run(sweep));
    }
}
