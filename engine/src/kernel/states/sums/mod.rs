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

use std::sync::Arc;

use bytemuck::Pod;
use num_traits::AsPrimitive;
use vectors::{PlacedTaps, Sum, accumulate, mark_within};

use super::{MARGIN, Planes, StateBuffers, generations};
use crate::kernel::Lanes;
use crate::model::area::Cell;
use crate::model::rule::{RangeRule, Weights, cells_within};

const EAST: Cell = Cell { x: 1, y: 0 };
const SOUTH: Cell = Cell { x: 0, y: 1 };
const SOUTH_EAST: Cell = Cell { x: 1, y: 1 };
const SOUTH_WEST: Cell = Cell { x: -1, y: 1 };

/// The directions to try. They suit, in turn: any small neighbourhood, a circle, a square or a cross, a diamond or a
/// saltire, a hexagon, a star, a checkerboard, and Gaussian weights. East comes first, where it is only a count of bits.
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
const MAX_BATCH: usize = 4;

/// A cache line of sums, whatever their width.
#[derive(Clone, Copy, Pod, bytemuck::Zeroable)]
#[repr(C, align(64))]
struct Line([u8; 64]);

#[derive(Default)]
pub(super) struct Buffers {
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

    /// Writes the running sums of the layers from `first` on, with zeros before them.
    #[inline(always)]
    fn run_sums<L: Lanes, T: Sum>(&self, layers: &Planes, sums: &mut [T], first: usize)
    where
        u8: AsPrimitive<T>,
        i64: AsPrimitive<T>,
    {
        let (columns, later_directions) = (layers.columns(), self.directions.strip_prefix(&[EAST]));
        sums[..first].fill(T::zero());
        let (mut rows, mut before) = (sums[first..].as_chunks_mut::<64>().0.chunks_exact_mut(columns), 0i64);
        for layer in layers.words[MARGIN..].chunks_exact(layers.plane_length()).take(layers.count) {
            for (y, row) in (0..layers.height).zip(&mut rows) {
                for (column, sums) in row.iter_mut().enumerate() {
                    let word = layer[column * layers.stride + y];
                    if later_directions.is_some() {
                        let counts = sums.iter_mut().zip(L::running_counts(word));
                        counts.for_each(|(sum, count)| *sum = count.as_().wrapping_add(&before.as_()));
                        before += i64::from(word.count_ones());
                    } else {
                        sums.iter_mut().zip(L::spread(word)).for_each(|(sum, bit)| *sum = bit.as_());
                    }
                }
            }
        }
        let end = first + 64 * columns * layers.height * layers.count;
        for direction in later_directions.unwrap_or(self.directions) {
            accumulate(&mut sums[..end], first, (direction.y * 64 * columns as i64 + direction.x) as usize);
        }
    }

    /// Sets the two planes of `outcomes` to the cells whose sum gives a birth and a survival, in the rows that are out
    /// of range of the top and the bottom. The sums of `BATCH` words fit the registers.
    #[inline(always)]
    fn decide<L: Lanes, T: Sum, const BATCH: usize>(
        &self,
        layers: &Planes,
        outcomes: &mut Planes,
        buffers: &mut Buffers,
    ) where
        u8: AsPrimitive<T>,
        i64: AsPrimitive<T>,
    {
        let (range, height, row_length) = (self.rule.weights.range as usize, layers.height, 64 * layers.columns());
        let first = (SPREAD as usize + 1) * row_length;
        // A batch may have more rows than there are.
        let length = first + (layers.count * height + MAX_BATCH + 1) * row_length;
        let lines = length * size_of::<T>() / size_of::<Line>();
        if buffers.sums.len() < lines {
            buffers.sums.resize(lines, Line([0; 64]));
        }
        let (sums, taps): (&mut [T], _) = (bytemuck::cast_slice_mut(&mut buffers.sums[..lines]), &mut buffers.taps);
        self.run_sums::<L, T>(layers, sums, first);

        taps.clear();
        for (layer, (weight, _)) in self.layers.iter().enumerate() {
            let corner = first + layer * height * row_length;
            for &(cell, factor) in &self.taps {
                let distance = cell.y * row_length as i64 + cell.x;
                taps.add(
                    (corner + range * row_length).wrapping_add_signed(distance as isize),
                    weight * i64::from(factor),
                );
            }
        }
        let (rows, plane_length) = (height - 2 * range, outcomes.plane_length());
        for column in 0..layers.columns() {
            // The last batch overlaps the one before, so that it stays within its column.
            for y in (0..rows).step_by(BATCH).map(|y| y.min(rows.saturating_sub(BATCH))) {
                let totals = taps.totals::<T, BATCH>(&sums[y * row_length + 64 * column..], row_length);
                let at = MARGIN + column * outcomes.stride + range + y;
                mark_within::<L, T, BATCH>(&totals, &self.rule.births, &mut outcomes.words[at..]);
                mark_within::<L, T, BATCH>(&totals, &self.rule.survivals, &mut outcomes.words[at + plane_length..]);
            }
        }
    }

    /// Sets the workspace's `lives` as a circuit would. `backgrounds` are those of this generation and the next.
    #[inline(always)]
    pub(super) fn step<L: Lanes>(&self, backgrounds: [bool; 2], cells: &Planes, workspace: &mut StateBuffers) {
        let StateBuffers { alive, lives, next: outcomes, sums: buffers, .. } = workspace;
        let (size, length) = ([cells.width, cells.height], cells.plane_length());
        // Until the outcomes are known, `lives` is free to hold the layers.
        let layers = &mut *lives;
        layers.reset(self.layers.len(), size);
        for ((_, states), layer) in self.layers.iter().zip(layers.words[MARGIN..].chunks_mut(length)) {
            for state in states {
                generations::find(state ^ usize::from(backgrounds[0]), cells, alive);
                layer.iter_mut().zip(&alive.words[MARGIN..]).for_each(|(word, found)| *word |= found);
            }
        }
        outcomes.reset(2, size);
        if self.span < u8::MAX.into() {
            self.decide::<L, u8, MAX_BATCH>(layers, outcomes, buffers);
        } else if self.span < u16::MAX.into() {
            self.decide::<L, u16, { MAX_BATCH / 2 }>(layers, outcomes, buffers);
        } else {
            self.decide::<L, u32, { MAX_BATCH / 4 }>(layers, outcomes, buffers);
        }
        lives.reset(1, size);
        let [now, next] = backgrounds.map(|is_alive| if is_alive { !0 } else { 0 });
        let (now, next) = (L::splat(now), L::splat(next));
        for at in (MARGIN..MARGIN + length).step_by(L::WORDS) {
            let is_alive = L::load(&cells.words[at..]) ^ now;
            let (born, survives) = (L::load(&outcomes.words[at..]), L::load(&outcomes.words[at + length..]));
            (((is_alive & survives) | born.and_not(is_alive)) ^ next).store(&mut lives.words[at..]);
        }
    }
}
