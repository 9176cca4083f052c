//! The two kinds of leaf: large ones of a bit for each cell, and small ones of states.

use std::ops::Range;

use super::table::{Node, fold};
use crate::kernel::{Circuit, Job, Kernel, Lanes, Planes, StateBuffers, Window};
use crate::model::bits::{self, Block};
use crate::model::pattern::MAX_PLANES;
use crate::model::rule::Parity;

/// The cells of a node of the lowest level. All zeros is the empty one.
pub(super) trait Leaf: Node<Key = Self> + Copy {
    /// It is 2^LEVEL cells on a side.
    const LEVEL: u32;
    /// Working space for [`Leaf::future`].
    type Scratch: Default;

    /// The leaf whose top-left cell is (x, y) within the bit planes of 64x64 cells.
    fn cut(planes: [&Block; MAX_PLANES], x: usize, y: usize) -> Self;

    /// The rows of one plane.
    fn rows(&self, plane: usize) -> impl Iterator<Item = u64>;

    /// The masks of the occupied columns and rows.
    fn occupancy(&self) -> [u64; 2];

    fn population(&self) -> u64;

    /// The leaf in the middle of four.
    fn centre(leaves: [&Self; 4]) -> Self;

    /// About how many results of branches take as long as one [`Leaf::future`].
    fn cost(kernel: &Kernel) -> u32;

    /// The leaf in the middle of four after some generations, at most half a leaf's side, by brute force.
    fn future(
        leaves: [&Self; 4],
        kernel: &Kernel,
        parity: Parity,
        generations: usize,
        scratch: &mut Self::Scratch,
    ) -> Self;
}

#[inline(always)]
fn hash_pairs<const N: usize>(pairs: [[u64; 2]; N]) -> u64 {
    const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
    let mixed = (1..)
        .zip(pairs)
        .map(|(at, [a, b]): (u64, _)| fold(a ^ ODD.wrapping_mul(at), b ^ ODD.wrapping_mul(at + 8).rotate_left(29)));
    fold(mixed.fold(0, u64::wrapping_add), ODD)
}

/// 32 rows of 32 cells.
pub(super) type BitLeaf = [u32; 32];

impl Node for BitLeaf {
    const IS_LEAF: bool = true;
    type Key = Self;

    #[inline(always)]
    fn new(key: &Self) -> Self {
        *key
    }

    fn key(&self) -> &Self {
        self
    }

    #[inline(always)]
    fn hash(key: &Self) -> u64 {
        hash_pairs::<8>(bytemuck::cast(*key))
    }

    #[inline(always)]
    fn has_key(&self, key: &Self) -> bool {
        self.iter().zip(key).fold(0, |difference, (a, b)| difference | (a ^ b)) == 0
    }
}

/// A block, which is the 64x64 cells of four leaves, as it is run by brute force.
pub(super) struct BlockRun<'a> {
    window: &'a mut Window,
    next: &'a mut Window,
    generation: usize,
    /// The rows that a cell can have reached, from the first step on.
    occupied: Range<usize>,
}

impl<'a> BlockRun<'a> {
    #[inline(always)]
    pub(super) fn new(leaves: [&BitLeaf; 4], [window, next]: &'a mut [Window; 2]) -> Self {
        for (half, rows) in window.rows_mut().as_chunks_mut::<32>().0.iter_mut().enumerate() {
            let (west, east) = (leaves[2 * half], leaves[2 * half + 1]);
            // In a copy they overlap nothing, and so are joined as vectors.
            let mut joined = [0; 32];
            for y in 0..32 {
                joined[y] = u64::from(west[y]) | (u64::from(east[y]) << 32);
            }
            *rows = joined;
        }
        Self { window, next, generation: 0, occupied: 0..0 }
    }

    #[inline(always)]
    pub(super) fn rows(&self) -> &Block {
        self.window.rows().try_into().expect("a window has 64 rows")
    }

    /// Computes the next generation of some rows, which must lie within those of the last call.
    #[inline(always)]
    pub(super) fn step<L: Lanes>(&mut self, circuit: &mut impl Circuit, rows: Range<usize>) {
        if self.generation == 0 {
            self.next.rows_mut().fill(0);
            let rows = self.window.rows();
            let ends = rows.iter().position(|&row| row != 0).zip(rows.iter().rposition(|&row| row != 0));
            self.occupied = ends.map_or(0..0, |(top, bottom)| top..bottom + 1);
        }
        self.occupied = self.occupied.start.saturating_sub(1)..self.occupied.end + 1;
        let first = self.occupied.start.max(rows.start);
        self.window.step::<L>(circuit, self.generation, first..self.occupied.end.min(rows.end).max(first), self.next);
        std::mem::swap(&mut self.window, &mut self.next);
        self.generation += 1;
    }

    /// The middle in a generation up to 16. Only the rows that can still reach it are computed.
    #[inline(always)]
    pub(super) fn middle<L: Lanes>(mut self, circuit: &mut impl Circuit, generation: usize) -> BitLeaf {
        if let Some(block) = circuit.advance_block::<L>(self.rows(), generation - self.generation) {
            return middle_of(&block);
        }
        for reach in (0..generation - self.generation).rev() {
            self.step::<L>(circuit, 16 - reach..48 + reach);
        }
        middle_of(self.rows())
    }
}

#[inline(always)]
fn middle_of(rows: &[u64]) -> BitLeaf {
    let mut leaf = [0; 32];
    leaf.iter_mut().zip(&rows[16..48]).for_each(|(cells, row)| *cells = (row >> 16) as u32);
    leaf
}

/// The middle of four leaves after so many generations.
struct Middle<'a> {
    leaves: [&'a BitLeaf; 4],
    generations: usize,
    windows: &'a mut [Window; 2],
    result: &'a mut BitLeaf,
}

impl Job for Middle<'_> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self, circuit: &mut impl Circuit) {
        *self.result = BlockRun::new(self.leaves, self.windows).middle::<L>(circuit, self.generations);
    }
}

impl Leaf for BitLeaf {
    const LEVEL: u32 = 5;
    type Scratch = [Window; 2];

    fn cut(planes: [&Block; MAX_PLANES], x: usize, y: usize) -> Self {
        std::array::from_fn(|row| (planes[0][y + row] >> x) as u32)
    }

    fn rows(&self, _: usize) -> impl Iterator<Item = u64> {
        self.iter().map(|&row| row.into())
    }

    fn occupancy(&self) -> [u64; 2] {
        bits::occupancy(self)
    }

    fn population(&self) -> u64 {
        self.iter().map(|row| u64::from(row.count_ones())).sum()
    }

    #[inline(always)]
    fn centre([nw, ne, sw, se]: [&Self; 4]) -> Self {
        let mut leaf = [0; 32];
        for y in 0..16 {
            leaf[y] = (nw[y + 16] >> 16) | (ne[y + 16] << 16);
            leaf[y + 16] = (sw[y] >> 16) | (se[y] << 16);
        }
        leaf
    }

    fn cost(kernel: &Kernel) -> u32 {
        kernel.cost() as u32
    }

    #[inline(always)]
    fn future(
        leaves: [&Self; 4],
        kernel: &Kernel,
        parity: Parity,
        generations: usize,
        windows: &mut [Window; 2],
    ) -> Self {
        let mut result = [0; 32];
        kernel.run(parity, Middle { leaves, generations, windows, result: &mut result });
        result
    }
}

/// 4x4 cells, as a word for each row with a byte for each cell. A cell takes far longer to compute than one of two
/// states, so it pays to memoise smaller nodes.
pub(super) type StateLeaf = [u32; 4];

impl Node for StateLeaf {
    const IS_LEAF: bool = true;
    type Key = Self;

    #[inline(always)]
    fn new(key: &Self) -> Self {
        *key
    }

    fn key(&self) -> &Self {
        self
    }

    #[inline(always)]
    fn hash(key: &Self) -> u64 {
        hash_pairs::<1>(bytemuck::cast(*key))
    }

    #[inline(always)]
    fn has_key(&self, key: &Self) -> bool {
        self == key
    }
}

/// A bit for each cell that is not 0, in each row.
fn occupied(leaf: &StateLeaf) -> [u8; 4] {
    leaf.map(|row| bits::gather([4, 2, 1].into_iter().fold(row, |row, shift| row | row >> shift).into()))
}

/// The 8x8 cells of four leaves, with a word for each row.
fn joined(leaves: [&StateLeaf; 4]) -> [u64; 8] {
    std::array::from_fn(|y| u64::from(leaves[y / 4 * 2][y % 4]) | u64::from(leaves[y / 4 * 2 + 1][y % 4]) << 32)
}

fn middle(rows: &[u64; 8]) -> StateLeaf {
    std::array::from_fn(|y| (rows[y + 2] >> 16) as u32)
}

impl Leaf for StateLeaf {
    const LEVEL: u32 = 2;
    type Scratch = (Planes, StateBuffers);

    fn cut(planes: [&Block; MAX_PLANES], x: usize, y: usize) -> Self {
        let digits =
            |row: usize| (0..).zip(planes).map(move |(plane, block)| bits::spread((block[row] >> x) as u8) << plane);
        std::array::from_fn(|row| digits(y + row).sum::<u64>() as u32)
    }

    fn rows(&self, plane: usize) -> impl Iterator<Item = u64> {
        self.iter().map(move |&row| bits::gather(u64::from(row) >> plane).into())
    }

    fn occupancy(&self) -> [u64; 2] {
        bits::occupancy(&occupied(self))
    }

    fn population(&self) -> u64 {
        u32::from_le_bytes(occupied(self)).count_ones().into()
    }

    fn centre(leaves: [&Self; 4]) -> Self {
        middle(&joined(leaves))
    }

    fn cost(_: &Kernel) -> u32 {
        1
    }

    fn future(
        leaves: [&Self; 4],
        kernel: &Kernel,
        parity: Parity,
        generations: usize,
        (window, room): &mut Self::Scratch,
    ) -> Self {
        let mut rows = joined(leaves);
        kernel.advance_square(parity, &mut rows, generations, window, room);
        middle(&rows)
    }
}
