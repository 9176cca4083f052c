//! The weighted sum of every cell's neighbours, at a cost that hardly depends on the range.
//!
//! The slow way adds up each neighbour. But take running sums of the cells along some direction: any line of neighbours
//! with one weight is then the difference of the sums at its two ends. With running sums of those along a second
//! direction, only the corners of a shape are left: four for a square, and eight for a diamond. These places are the
//! taps. Each of a few sets of directions is tried, and the one that leaves the least work is used.
//!
//! The rows are laid end to end, so a direction is a distance in memory. Sums may wrap round, as their differences fit.
//! Where states count for different amounts, each binary digit of those amounts is a layer of rows with its own taps.

mod vectors;

use std::ops::Range;
use std::sync::Arc;

use bytemuck::Pod;
use num_traits::AsPrimitive;
use vectors::{Batch, PlacedTaps, Sum, accumulate, spread, sum_east_and_south, within};

use super::{Planes, StateBuffers, generations};
use crate::kernel::{Lanes, MAX_LANES};
use crate::model::area::Cell;
use crate::model::rule::{RangeRule, Weights, cells_within};

const EAST: Cell = Cell { x: 1, y: 0 };
const SOUTH: Cell = Cell { x: 0, y: 1 };
const SOUTH_EAST: Cell = Cell { x: 1, y: 1 };
const SOUTH_WEST: Cell = Cell { x: -1, y: 1 };

/// The directions to try. They suit, in turn: any small neighbourhood, a circle, a square or a cross, a diamond or a
/// saltire, a hexagon, a star, a checkerboard, and Gaussian weights. East and south come first, where they take one pass.
const DIRECTIONS: [&[Cell]; 8] = [
    &[],
    &[SOUTH],
    &[EAST, SOUTH],
    &[SOUTH_EAST, SOUTH_WEST],
    &[EAST, SOUTH, SOUTH_EAST],
    &[EAST, SOUTH, SOUTH_EAST, SOUTH_WEST],
    &[Cell { x: 0, y: 2 }, Cell { x: 2, y: 0 }],
    &[EAST, SOUTH, EAST, SOUTH],
];
/// How far beyond the range a tap can lie.
const SPREAD: i64 = 3;
/// A running sum takes about as long as so many taps, and one along a row as so many unless it is the first.
const TAPS_PER_SUM: usize = 2;
const TAPS_PER_ROW_SUM: usize = 10;
/// The most words of cells whose sums are added up together.
const MAX_BATCH: usize = 8;

/// A cache line of sums, whatever their width.
#[derive(Clone, Copy, Pod, bytemuck::Zeroable)]
#[repr(C, align(64))]
struct Line([u8; 64]);

#[derive(Default)]
pub(super) struct Buffers {
    /// The cells of the layers, row after row.
    words: Vec<u64>,
    /// A scratch buffer for [`sum_east_and_south`].
    counts: Vec<u64>,
    sums: Vec<Line>,
    taps: PlacedTaps,
}

pub(in crate::kernel) struct Sums {
    rule: Arc<RangeRule>,
    directions: &'static [Cell],
    /// Where to read the running sums, and what to multiply each by.
    taps: Vec<(Cell, i32)>,
    /// What a cell in each layer counts for, and the states that are in it.
    layers: Vec<(i64, Vec<usize>)>,
    /// The highest sum less the lowest. The fewer bits that takes, the more sums a vector holds.
    span: i64,
}

/// The taps that stand for the weights after running sums along these directions.
fn taps(weights: &Weights, directions: &[Cell]) -> Vec<(Cell, i32)> {
    let (reach, side) = (weights.range + SPREAD, 2 * (weights.range + SPREAD) + 1);
    let mut factors: Vec<_> = cells_within(reach).map(|cell| weights.at(cell) as i32).collect();
    for direction in directions {
        let distance = (direction.y * side + direction.x) as usize;
        (0..factors.len() - distance).for_each(|at| factors[at] -= factors[at + distance]);
    }
    cells_within(reach).zip(factors).filter(|(_, factor)| *factor != 0).collect()
}

/// The cost of a cell, in taps.
fn work(directions: &[Cell], taps: usize) -> usize {
    let of_sum = |(index, direction): (usize, &Cell)| match direction.y != 0 || (index, *direction) == (0, EAST) {
        true => TAPS_PER_SUM,
        false => TAPS_PER_ROW_SUM,
    };
    taps + directions.iter().enumerate().map(of_sum).sum::<usize>()
}

impl Sums {
    pub(super) fn new(rule: Arc<RangeRule>) -> Self {
        let choices = DIRECTIONS.into_iter().map(|directions| (directions, taps(&rule.weights, directions)));
        let (directions, taps) =
            choices.min_by_key(|(directions, taps)| work(directions, taps.len())).expect("there are choices");
        let weights = &rule.state_weights;
        let layer =
            |digit: u32| (1 << digit, (0..weights.len()).filter(|&state| weights[state] >> digit & 1 != 0).collect());
        let layers = (0..u8::BITS).map(layer).filter(|(_, states): &(_, Vec<_>)| !states.is_empty()).collect();
        let [lowest, highest] = rule.extremes();
        Self { span: highest - lowest, rule, directions, taps, layers }
    }

    pub(super) fn cost(&self) -> u64 {
        8 + (work(self.directions, self.taps.len()) * self.layers.len()) as u64
    }

    /// Lays these rows of each layer end to end.
    #[inline(always)]
    fn list_words(
        &self,
        background: bool,
        cells: &Planes,
        rows: Range<usize>,
        found: &mut Planes,
        words: &mut Vec<u64>,
    ) {
        let columns = cells.columns();
        words.clear();
        words.resize(self.layers.len() * rows.len() * columns, 0);
        for ((_, states), layer) in self.layers.iter().zip(words.chunks_exact_mut(rows.len() * columns)) {
            for state in states {
                generations::find(state ^ usize::from(background), cells, found);
                for column in 0..columns {
                    for (row, found) in layer.chunks_exact_mut(columns).zip(&found.column(0, column)[rows.clone()]) {
                        row[column] |= found;
                    }
                }
            }
        }
    }

    /// Sets `lives` from the listed words of these rows, except within range of the first and the last. The sums of
    /// `BATCH` words fit the registers.
    #[inline(always)]
    fn decide<L: Lanes, T: Sum, const BATCH: usize>(
        &self,
        background: bool,
        cells: &Planes,
        rows: Range<usize>,
        lives: &mut Planes,
        Buffers { words, counts, sums, taps }: &mut Buffers,
    ) where
        u8: AsPrimitive<T>,
        i64: AsPrimitive<T>,
    {
        let (range, row_length) = (self.rule.weights.range as usize, 64 * cells.columns());
        let (first, distance) = ((SPREAD as usize + 1) * row_length, |cell: Cell| cell.y * row_length as i64 + cell.x);
        let end = first + 64 * words.len();
        // A batch may have more rows than there are.
        let lines = (end + (MAX_BATCH + 1) * row_length) * size_of::<T>() / size_of::<Line>();
        if sums.len() < lines {
            sums.resize(lines, Line([0; 64]));
        }
        let sums: &mut [T] = bytemuck::cast_slice_mut(&mut sums[..lines]);
        sums[..first].fill(T::zero());
        let later_directions = self.directions.strip_prefix(&[EAST, SOUTH]);
        match later_directions {
            Some(_) => sum_east_and_south::<L, T>(words, counts, &mut sums[first - row_length..], row_length),
            None => spread::<L, T>(words, &mut sums[first..]),
        }
        for &direction in later_directions.unwrap_or(self.directions) {
            accumulate::<L, T>(&mut sums[..end], first, distance(direction) as usize);
        }

        taps.clear();
        for (layer, (weight, _)) in self.layers.iter().enumerate() {
            let corner = (first + (layer * rows.len() + range) * row_length) as i64;
            for &(cell, factor) in &self.taps {
                taps.add((corner + distance(cell)) as usize, weight * i64::from(factor));
            }
        }
        // Against a live background, the bit of a live cell is 0.
        let RangeRule { births, survivals, .. } = &*self.rule;
        let (if_clear, if_set) = if background { (survivals, births) } else { (births, survivals) };
        let (count, batch) = (rows.len() - 2 * range, Batch::<T, BATCH>::new(sums, row_length));
        for column in 0..cells.columns() {
            let top = cells.start(0, column) + rows.start + range;
            let (bits, lives) = (&cells.words[top..], &mut lives.words[top..]);
            // The last batch overlaps the one before, so that it stays within its column.
            for y in (0..count).step_by(BATCH).map(|y| y.min(count.saturating_sub(BATCH))) {
                let totals = batch.totals(taps, y * row_length + 64 * column);
                let (if_clear, if_set) =
                    (within::<L, T, BATCH>(&totals, if_clear), within::<L, T, BATCH>(&totals, if_set));
                let bits: &[u64; BATCH] = bits[y..].first_chunk().expect("there is a margin");
                let lives: &mut [u64; BATCH] = lives[y..].first_chunk_mut().expect("there is a margin");
                for row in 0..BATCH {
                    lives[row] = (bits[row] & if_set[row]) | (!bits[row] & if_clear[row]);
                }
            }
        }
    }

    /// Sets the workspace's `lives` as a circuit would, from all but `spoilt` rows at the top and at the bottom.
    /// `backgrounds` are those of this generation and the next.
    #[inline(always)]
    pub(super) fn step<L: Lanes>(
        &self,
        [now, next]: [bool; 2],
        cells: &Planes,
        spoilt: usize,
        StateBuffers { alive, lives, sums: buffers, .. }: &mut StateBuffers,
    ) {
        let rows = spoilt..cells.height - spoilt;
        self.list_words(now, cells, rows.clone(), alive, &mut buffers.words);
        lives.reset(1, [cells.width, cells.height]);
        if self.span < u8::MAX.into() && L::WORDS == MAX_LANES {
            self.decide::<L, u8, MAX_BATCH>(now, cells, rows, lives, buffers);
        } else if self.span < u8::MAX.into() {
            self.decide::<L, u8, { MAX_BATCH / 2 }>(now, cells, rows, lives, buffers);
        } else if self.span < u16::MAX.into() {
            self.decide::<L, u16, { MAX_BATCH / 4 }>(now, cells, rows, lives, buffers);
        } else {
            self.decide::<L, u32, { MAX_BATCH / 8 }>(now, cells, rows, lives, buffers);
        }
        if next {
            lives.words.iter_mut().for_each(|word| *word = !*word);
        }
    }
}
