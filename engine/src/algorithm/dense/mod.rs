//! The dense algorithm: every cell of a board, one bit each, in every generation.
//!
//! Above and below the board lie margins of spare rows. With dead edges they stay empty. Where the columns wrap, each
//! pass begins by copying rows from the far side into them, one for each generation of the pass.

mod array;
mod layout;
mod pass;
mod seams;
mod sweep;

use std::sync::atomic::{AtomicU64, Ordering};

pub(crate) use array::DenseArray;
use layout::Layout;
use seams::Seams;

use super::stepper::{CELLS_PER_BLOCK, Entry, Setup, Stepper, unless_binary};
use crate::kernel::{CountChanging, Kernel, MAX_LANES};
use crate::model::bits::{self, Block};
use crate::model::pattern::bit_plane::Densities;
use crate::model::rule::Parity;
use crate::model::{Axes, Axis, Count, Pattern, PatternBuilder, Point, Rect, Rule, Size, Transform, Viewport};
use crate::system::memory::{self, Buffer};
use crate::system::threads::Threads;
use crate::system::{Algorithm, Error};

pub(super) const ENTRY: Entry =
    Entry { algorithm: Algorithm::Dense, obstacle, start: |pattern, setup| Ok(Box::new(Dense::new(pattern, setup)?)) };

fn obstacle(rule: &Rule, axes: Axes) -> Option<&'static str> {
    let along = |axis| match axis {
        Axis::Unbounded => Some("it needs a board, and this surface is endless"),
        Axis::Dead(_) | Axis::Wrapped(_) | Axis::Shifted { .. } | Axis::Twisted { .. } | Axis::Folded(_) => None,
    };
    axes.0.into_iter().find_map(along).or(unless_binary(rule))
}

/// Words before the first row, which put each row's first word of cells on a vector boundary.
const ALIGNMENT_WORDS: usize = MAX_LANES - 1;
/// The generations in a pass. With fewer, a huge board would mostly wait for memory.
const MIN_PASS_DEPTH: usize = 16;
const MAX_PASS_DEPTH: usize = 64;
/// A pass of this many word updates takes some 50 ms, and can be cancelled only at its end.
const MAX_PASS_WORK: usize = 5 << 24;
/// A board is stored transposed if that takes less than this share of the words.
const WORTH_TRANSPOSING: f64 = 0.8;
/// A board is at least this many times as tall as each margin, since the margins are extra work.
const HEIGHT_PER_MARGIN_ROW: usize = 32;
/// Threads need strips that are several times as tall as a pass is deep, so a deep pass needs this many rows for each
/// of its generations.
const HEIGHT_PER_GENERATION: usize = 16;
/// A second buffer of more words than this is given up while the board is copied out.
const MAX_IDLE_BUFFER: usize = 1 << 22;
/// A thread takes about this many words of a fingerprint at a time.
const WORDS_PER_HASH: usize = 1 << 17;
/// Where bands are sampled to tell how busy the board is, as shares of its height.
const SAMPLED_BANDS: [f64; 5] = [0.1, 0.3, 0.5, 0.7, 0.9];

struct Dense {
    /// The size as it is stored, which is transposed where that wastes less padding.
    size: Size,
    transposed: bool,
    layout: Layout,
    /// Whether the last row, as stored, is followed by the first.
    wraps_vertically: bool,
    /// For edges that are neither dead nor plainly wrapped.
    seams: Option<Seams>,
    /// The generations in a full pass.
    depth: usize,
    /// The spare rows above the board, and below it.
    margin: usize,
    cells: Buffer<u64>,
    /// The buffer for odd generations. The first pass allocates it, by when the pattern may have been freed.
    next: Option<Buffer<u64>>,
    /// For the board as it is stored.
    kernel: Kernel,
}

fn pass_depth(words: usize, height: usize, wraps_vertically: bool, kernel: &Kernel) -> usize {
    let mut depth = (MAX_PASS_WORK / (words * kernel.cost() as usize)).clamp(MIN_PASS_DEPTH, MAX_PASS_DEPTH);
    if wraps_vertically {
        depth = depth.min(height / HEIGHT_PER_MARGIN_ROW).max(1);
    }
    depth = depth.min((height / HEIGHT_PER_GENERATION).max(MIN_PASS_DEPTH));
    // A power of two fits evenly between the checks for a cycle, with no short pass left over.
    1 << depth.ilog2()
}

impl Dense {
    fn new(pattern: &Pattern, setup: &Setup) -> Result<Self, Error> {
        let size = setup.axes.size().expect("a surface without a size is an obstacle");
        let lanes = setup.kernel.lanes();
        let words_for =
            |size: Size| Layout::new(size.width() as usize, false, lanes).stride as f64 * (size.height() + 2) as f64;
        let transposed = words_for(size.transposed()) < WORTH_TRANSPOSING * words_for(size);
        let mut axes = setup.axes;
        if transposed {
            axes.0.reverse();
        }
        let [wraps_horizontally, wraps_vertically] =
            axes.circumferences().map(|length| length.is_some() && axes.is_straight());
        let size = if transposed { size.transposed() } else { size };

        let layout = Layout::new(size.width() as usize, wraps_horizontally, lanes);
        let kernel = setup.kernel.for_rows(layout.rows(), transposed);
        let height = size.height() as usize;
        let depth =
            if axes.is_straight() { pass_depth(layout.stride * height, height, wraps_vertically, &kernel) } else { 1 };
        let margin = if wraps_vertically { depth } else { 1 };
        let length = ALIGNMENT_WORDS + layout.stride * (height + 2 * margin);
        let bytes = 2 * (length * size_of::<u64>()) as u64 + if axes.is_straight() { 0 } else { Seams::bytes(size) };
        match setup.memory {
            Some(budget) if bytes > budget => return Err(Error::OverBudget { bytes: budget }),
            _ => memory::ensure(bytes)?,
        }
        let seams = (!axes.is_straight()).then(|| Seams::new(axes, size, &layout));

        let mut cells = Buffer::zeroed(length)?;
        let mut rows = cells[ALIGNMENT_WORDS..].chunks_exact_mut(layout.stride).skip(margin);
        transposed_if(transposed, pattern.clone())?.for_each_row_of_bits(&Point::default(), size, |plain| {
            // The pages of empty rows are left untouched.
            if let Some(row) = rows.next().filter(|_| plain.iter().any(|&word| word != 0)) {
                layout.pack(plain, row);
            }
            Ok::<(), Error>(())
        })?;
        Ok(Self { size, transposed, layout, wraps_vertically, seams, depth, margin, cells, next: None, kernel })
    }

    fn rows(&self) -> impl Iterator<Item = &[u64]> {
        self.cells[ALIGNMENT_WORDS..]
            .chunks_exact(self.layout.stride)
            .skip(self.margin)
            .take(self.size.height() as usize)
    }

    /// A band of 64 rows that begins some share of the way down, as blocks from left to right.
    fn band(&self, share_of_height: f64) -> Vec<Block> {
        let top = (self.size.height().saturating_sub(64) as f64 * share_of_height) as usize;
        let mut blocks = vec![[0; 64]; self.layout.words];
        let mut plain = Vec::new();
        for (y, row) in self.rows().skip(top).take(64).enumerate() {
            self.layout.unpack(row, &mut plain);
            blocks.iter_mut().zip(&plain).for_each(|(block, &word)| block[y] = word);
        }
        blocks
    }

    /// Where a cell of the stored board lies in the world.
    fn world_position(&self, x: i64, y: i64) -> [i64; 2] {
        if self.transposed { [y, x] } else { [x, y] }
    }
}

fn transposed_if(transposed: bool, pattern: Pattern) -> Result<Pattern, Error> {
    if !transposed {
        return Ok(pattern);
    }
    pattern.ensure_memory_for_copy()?;
    Ok(pattern.transform(Transform::FlipDiagonal))
}

impl Stepper for Dense {
    fn advance(
        &mut self,
        parity: Parity,
        limit: &Count,
        threads: &Threads,
        _: &mut dyn FnMut() -> bool,
    ) -> Result<Count, Error> {
        let generations = limit.saturating_u64().min(self.depth as u64);
        self.pass(parity, generations as usize, threads)?;
        Ok(generations.into())
    }

    fn population(&self) -> Count {
        let words = self.rows().flat_map(|row| self.layout.cells(row));
        words.map(|word| u64::from(word.count_ones())).sum::<u64>().into()
    }

    fn bounds(&self) -> Option<Rect> {
        let mut all_rows = vec![0; self.layout.stride];
        let mut occupied = None;
        for (y, row) in (0..).zip(self.rows()) {
            let mut any = 0;
            for (all, word) in all_rows[1..].iter_mut().zip(self.layout.cells(row)) {
                *all |= word;
                any |= word;
            }
            if any != 0 {
                occupied = Some((occupied.map_or(y, |(top, _)| top), y));
            }
        }
        let (top, bottom) = occupied?;
        let mut columns = Vec::new();
        self.layout.unpack(&all_rows, &mut columns);
        let first = columns.iter().position(|&word| word != 0)?;
        let last = columns.iter().rposition(|&word| word != 0)?;
        let left = 64 * first as i64 + i64::from(columns[first].trailing_zeros());
        let right = 64 * last as i64 + i64::from(columns[last].ilog2());
        let [from, to] =
            [self.world_position(left, top), self.world_position(right, bottom)].map(|[x, y]| Point::new(x, y));
        Some(Rect::spanning(&from, &to))
    }

    fn draw(&self, viewport: &Viewport) -> Result<Vec<u8>, Error> {
        let mut densities = Densities::new(viewport, &Point::default());
        let along = usize::from(self.transposed);
        let mut plain = Vec::new();
        for (y, row) in (0..).zip(self.rows()) {
            if densities.shows(1 - along, y..y + 1) {
                self.layout.unpack(row, &mut plain);
                (0..)
                    .step_by(64)
                    .zip(&plain)
                    .for_each(|(x, &word)| densities.add(along, self.world_position(x, y), word));
            }
        }
        Ok(densities.into_pixels())
    }

    fn pattern(&mut self) -> Result<Pattern, Error> {
        self.next.take_if(|next| next.len() > MAX_IDLE_BUFFER);
        let mut builder = PatternBuilder::default();
        let mut plain = Vec::new();
        for (y, row) in (0..).zip(self.rows()) {
            self.layout.unpack(row, &mut plain);
            builder.add_row(0, y, &plain, 1)?;
        }
        transposed_if(self.transposed, builder.build())
    }

    fn fingerprint(&mut self, threads: &Threads) -> u64 {
        let (stride, height, hash) = (self.layout.stride, self.size.height() as usize, AtomicU64::new(0));
        let words = &self.cells[ALIGNMENT_WORDS + self.margin * stride..][..height * stride];
        let parts = words.chunks(WORDS_PER_HASH.next_multiple_of(stride)).enumerate();
        threads.for_each(threads.count_for(parts.len()), parts, |(index, part)| {
            let rows = part.chunks_exact(stride).map(|row| &row[1..=self.layout.words]);
            hash.fetch_xor(rows.fold(index as u64, |hash, row| bits::hash((hash, row))), Ordering::Relaxed);
        });
        hash.into_inner()
    }

    fn occupied_blocks(&self) -> f64 {
        self.size.cells() as f64 / CELLS_PER_BLOCK
    }

    fn busy_blocks(&self, parity: Parity) -> f64 {
        let blocks: Vec<_> = SAMPLED_BANDS.into_iter().flat_map(|share| self.band(share)).collect();
        self.occupied_blocks() * self.kernel.run(parity, CountChanging(&blocks)) as f64 / blocks.len() as f64
    }
}
