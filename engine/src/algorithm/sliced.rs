//! Up to 64 small boards at once, with a word for each cell and a bit of it for each board.
//!
//! The neighbours of a cell are then whole words, so the kernel runs on them as on the rows of a dense board. Around the
//! cells lies a ring of words, which are copied from the cells that they stand for before each generation. That serves
//! every surface alike.

use crate::kernel::{Circuit, Job, Kernel, Lanes, MAX_LANES, RowLayout};
use crate::model::area::{Area, Cell};
use crate::model::rule::Parity;
use crate::model::{Axes, Rule, Size};
use crate::system::{Error, Simd};

/// The boards in a group.
pub(crate) const BOARDS: usize = u64::BITS as usize;

#[derive(Clone)]
pub(crate) struct Sliced {
    kernel: Kernel,
    /// Whether the kernel gives the opposite of each state, as it does if empty space comes alive.
    is_inverted: bool,
    layout: RowLayout,
    height: usize,
    /// Each word of the ring, and the one that it is a copy of.
    ring: Vec<[u32; 2]>,
}

impl Sliced {
    /// For a rule with two states, a range of 1 and no background, and a board of less than 2^24 cells.
    pub(crate) fn new(rule: &Rule, axes: Axes, size: Size, simd: Option<Simd>) -> Result<Self, Error> {
        let kernel = Kernel::new(&rule.against_background(Parity::Even), simd)?;
        let ([width, height], lanes) = (size.lengths(), kernel.lanes().max(2));
        let layout = RowLayout { words: width as usize, stride: (width as usize).next_multiple_of(lanes) + lanes };
        let board = Area { first: Cell::default(), last: Cell { x: width - 1, y: height - 1 } };
        let word = |Cell { x, y }| ((y + 1) * layout.stride as i64 + x + 1) as u32;
        // The word after the last row is always 0.
        let dead = Cell { x: -1, y: height + 1 };
        let around = board.widened(1).cells().filter(|&cell| !board.contains(cell));
        let ring = around.map(|cell| [cell, axes.locate(cell).unwrap_or(dead)].map(word)).collect();
        let is_inverted = rule.fills_empty_space();
        Ok(Self { kernel: kernel.for_rows(layout, false), is_inverted, layout, height: height as usize, ring })
    }

    /// What a generation of a group costs, in words, with the padding and the ring.
    pub(crate) fn work(&self) -> u64 {
        const OVERHEAD: usize = 64;
        (self.layout.stride * self.height * self.kernel.cost() as usize + 2 * self.ring.len() + OVERHEAD) as u64
    }

    /// Writes the later states of up to [`BOARDS`] boards. It gives the bits that any cell had, which should be 0 or 1.
    pub(crate) fn advance(&self, boards: &[u8], generations: u64, later: &mut [u8]) -> u8 {
        self.kernel.run(Parity::Even, Group { sliced: self, boards, generations, later })
    }
}

struct Group<'a> {
    sliced: &'a Sliced,
    boards: &'a [u8],
    generations: u64,
    later: &'a mut [u8],
}

/// The words of the cells, row by row.
#[inline(always)]
fn rows(words: &mut [u64], RowLayout { words: width, stride }: RowLayout) -> impl Iterator<Item = &mut [u64]> {
    words.chunks_exact_mut(stride).skip(1).map(move |row| &mut row[1..=width])
}

impl Job for Group<'_> {
    type Output = u8;

    /// Eight boards at a time pass through a byte for each cell, so that most of the packing is done on narrow lanes.
    #[inline(always)]
    fn run<L: Lanes>(self, circuit: &mut impl Circuit) -> u8 {
        let Sliced { layout, height, ref ring, is_inverted, .. } = *self.sliced;
        let (cells, length) = (layout.words * height, layout.stride * (height + 2));
        let (mut bytes, spacing) = (vec![0u8; cells], (length + 1).next_multiple_of(MAX_LANES));
        let mut words = vec![0u64; 2 * spacing + MAX_LANES];
        // The first cell of each row, which is its second word, lies on a vector boundary.
        let start = words[1..].as_ptr().align_offset(MAX_LANES * size_of::<u64>()).min(MAX_LANES);
        let (mut now, mut next) = words[start..].split_at_mut(spacing);

        let mut seen = 0;
        for (shift, eight) in (0..).step_by(8).zip(self.boards.chunks(8 * cells)) {
            bytes.fill(0);
            for board in eight.chunks_exact(cells).rev() {
                for (byte, &state) in bytes.iter_mut().zip(board) {
                    (*byte, seen) = (byte.wrapping_add(*byte) | state, seen | state);
                }
            }
            for (row, bytes) in rows(now, layout).zip(bytes.chunks_exact(layout.words)) {
                row.iter_mut().zip(bytes).for_each(|(word, &byte)| *word |= u64::from(byte) << shift);
            }
        }

        for _ in 0..self.generations {
            ring.iter().for_each(|&[target, source]| now[target as usize] = now[source as usize]);
            let written = &mut next[layout.stride..length - layout.stride];
            circuit.step_rows::<L>(0, layout, &now[..length], written);
            if is_inverted {
                written.iter_mut().for_each(|word| *word = !*word);
            }
            std::mem::swap(&mut now, &mut next);
        }

        for (shift, eight) in (0..).step_by(8).zip(self.later.chunks_mut(8 * cells)) {
            for (row, bytes) in rows(now, layout).zip(bytes.chunks_exact_mut(layout.words)) {
                bytes.iter_mut().zip(row).for_each(|(byte, word)| *byte = (*word >> shift) as u8);
            }
            for (bit, board) in (0..8).zip(eight.chunks_exact_mut(cells)) {
                board.iter_mut().zip(&bytes).for_each(|(state, byte)| *state = u8::from(byte & 1 << bit != 0));
            }
        }
        seen
    }
}
