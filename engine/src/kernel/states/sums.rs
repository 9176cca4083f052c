//! The weighted sum of every cell's neighbours, at a cost that hardly depends on the range.
//!
//! The slow way adds up each neighbour. But take running sums of the cells along some direction: any line of neighbours
//! with one weight is then the difference of the sums at its two ends. With running sums of those along a second
//! direction, only the corners of a shape are left: four for a square, and eight for a diamond. These places are the
//! taps. Each of a few sets of directions is tried, and the one that leaves the least work is used.
//!
//! The rows are laid end to end, so a direction is a distance in memory. Sums may wrap round, as their differences fit.

use std::sync::Arc;

use num_traits::{AsPrimitive, PrimInt, WrappingAdd, WrappingMul, WrappingSub};

use super::{MARGIN, Planes, StateBuffers, generations};
use crate::kernel::Lanes;
use crate::model::area::Cell;
use crate::model::rule::{RangeRule, Weights, cells_within};

const EAST: Cell = Cell { x: 1, y: 0 };
const SOUTH: Cell = Cell { x: 0, y: 1 };
const SOUTH_EAST: Cell = Cell { x: 1, y: 1 };
const SOUTH_WEST: Cell = Cell { x: -1, y: 1 };

/// The directions to try. They suit, in turn: any small neighbourhood, a circle, a square or a cross, a diamond or a
/// saltire, a hexagon, a star, a checkerboard, and Gaussian weights.
const DIRECTIONS: [&[Cell]; 8] = [
    &[],
    &[SOUTH],
    &[SOUTH, EAST],
    &[SOUTH_EAST, SOUTH_WEST],
    &[SOUTH, EAST, SOUTH_EAST],
    &[SOUTH, EAST, SOUTH_EAST, SOUTH_WEST],
    &[Cell { x: 0, y: 2 }, Cell { x: 2, y: 0 }],
    &[SOUTH, EAST, SOUTH, EAST],
];
/// How far beyond the range a tap can lie.
const SPREAD: i64 = 3;
/// A running sum takes about as long as so many taps, and one along a row as so many.
const TAPS_PER_SUM: usize = 2;
const TAPS_PER_ROW_SUM: usize = 10;
/// The cells that are done together.
const BATCH: usize = 64;
/// The sums that a running sum along a row carries forward at once.
const VECTOR: usize = 16;

/// An unsigned integer that is wide enough for a rule's sums.
trait Sum: PrimInt + WrappingAdd + WrappingSub + WrappingMul + From<u8> + 'static {}

impl Sum for u8 {}
impl Sum for u16 {}
impl Sum for u32 {}

#[derive(Default)]
pub(super) struct Buffers {
    of_8_bits: [Vec<u8>; 2],
    of_16_bits: [Vec<u16>; 2],
    of_32_bits: [Vec<u32>; 2],
}

pub(in crate::kernel) struct Sums {
    rule: Arc<RangeRule>,
    directions: &'static [Cell],
    /// Where to read the running sums, and what to multiply each by.
    taps: Vec<(Cell, i32)>,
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
    taps + directions
        .iter()
        .map(|direction| if direction.y == 0 { TAPS_PER_ROW_SUM } else { TAPS_PER_SUM })
        .sum::<usize>()
}

/// Replaces each value by the sum of itself and all those that lie a multiple of `distance` before it.
#[inline(always)]
fn accumulate<T: Sum>([values, spare]: &mut [Vec<T>; 2], mut distance: usize) {
    // Near values lie in one vector. Adding each to the next leaves a running sum over twice the distance to be done.
    while distance < VECTOR {
        spare.resize(values.len(), T::zero());
        spare[..distance].copy_from_slice(&values[..distance]);
        for (sum, (value, earlier)) in spare[distance..].iter_mut().zip(values[distance..].iter().zip(&*values)) {
            *sum = value.wrapping_add(earlier);
        }
        std::mem::swap(values, spare);
        distance *= 2;
    }
    if distance == VECTOR {
        let mut sums = [T::zero(); VECTOR];
        for vector in values.as_chunks_mut::<VECTOR>().0 {
            sums = std::array::from_fn(|lane| sums[lane].wrapping_add(&vector[lane]));
            *vector = sums;
        }
        return;
    }
    let mut lines = values.chunks_mut(distance);
    let mut earlier = lines.next().unwrap_or_default();
    for line in lines {
        line.iter_mut().zip(&*earlier).for_each(|(value, earlier)| *value = value.wrapping_add(earlier));
        earlier = line;
    }
}

impl Sums {
    pub(super) fn new(rule: Arc<RangeRule>) -> Self {
        let choices = DIRECTIONS.into_iter().map(|directions| (directions, taps(&rule.weights, directions)));
        let (directions, taps) =
            choices.min_by_key(|(directions, taps)| work(directions, taps.len())).expect("there are choices");
        let [lowest, highest] = rule.extremes();
        Self { span: highest - lowest, rule, directions, taps }
    }

    pub(super) fn cost(&self) -> u64 {
        20 + 2 * work(self.directions, self.taps.len()) as u64
    }

    /// Replaces what each cell counts for by 1 if its sum gives a birth, plus 2 if it gives a survival.
    #[inline(always)]
    fn decide<T: Sum>(&self, bytes: &mut [u8], row_length: usize, height: usize, buffers: &mut [Vec<T>; 2])
    where
        i64: AsPrimitive<T>,
    {
        let range = self.rule.weights.range as usize;
        let distance = |cell: Cell| cell.y as isize * row_length as isize + cell.x as isize;
        let padding = (SPREAD as usize + 1) * row_length + range + BATCH;
        buffers[0].clear();
        buffers[0].resize(padding, T::zero());
        buffers[0].extend(bytes.iter().map(|&value| <T as From<u8>>::from(value)));
        buffers[0].resize((bytes.len() + 2 * padding).next_multiple_of(VECTOR), T::zero());
        for &direction in self.directions {
            accumulate(buffers, distance(direction) as usize);
        }
        for at in (range * row_length..(height - range) * row_length).step_by(BATCH) {
            let mut sums = [T::zero(); BATCH];
            for &(cell, factor) in &self.taps {
                let values = &buffers[0][(padding + at).wrapping_add_signed(distance(cell))..];
                let pairs = sums.iter_mut().zip(&values[..BATCH]);
                // x86 cannot multiply vectors of bytes, so the usual factors have loops without multiplication.
                match factor {
                    1 => pairs.for_each(|(sum, value)| *sum = sum.wrapping_add(value)),
                    -1 => pairs.for_each(|(sum, value)| *sum = sum.wrapping_sub(value)),
                    _ => pairs.for_each(|(sum, value)| {
                        *sum = sum.wrapping_add(&value.wrapping_mul(&i64::from(factor).as_()))
                    }),
                }
            }
            let mut outcomes = [0; BATCH];
            for (flag, spans) in [(1, &self.rule.births), (2, &self.rule.survivals)] {
                for span in spans {
                    let (low, length): (T, T) =
                        (i64::from(*span.start()).as_(), i64::from(span.end() - span.start()).as_());
                    for (outcome, sum) in outcomes.iter_mut().zip(&sums) {
                        *outcome |= if sum.wrapping_sub(&low) <= length { flag } else { 0 };
                    }
                }
            }
            bytes[at..][..BATCH].copy_from_slice(&outcomes);
        }
    }

    /// Sets the workspace's `lives` as a circuit would. `backgrounds` are those of this generation and the next.
    #[inline(always)]
    pub(super) fn step<L: Lanes>(&self, backgrounds: [bool; 2], cells: &Planes, workspace: &mut StateBuffers) {
        let StateBuffers { alive, lives, next: outcomes, bytes, sums, .. } = workspace;
        let (size, row_length, range) =
            ([cells.width, cells.height], cells.row_length(), self.rule.weights.range as usize);
        bytes.clear();
        bytes.resize(row_length * cells.height + BATCH, 0);
        for (state, &weight) in self.rule.state_weights.iter().enumerate().filter(|(_, weight)| **weight > 0) {
            generations::find(state ^ usize::from(backgrounds[0]), cells, alive);
            alive.unpack(0, weight, bytes);
        }
        if self.span < u8::MAX.into() {
            self.decide(bytes, row_length, cells.height, &mut sums.of_8_bits);
        } else if self.span < u16::MAX.into() {
            self.decide(bytes, row_length, cells.height, &mut sums.of_16_bits);
        } else {
            self.decide(bytes, row_length, cells.height, &mut sums.of_32_bits);
        }
        outcomes.reset(2, size);
        outcomes.pack(range..cells.height - range, bytes);
        lives.reset(1, size);
        let [now, next] = backgrounds.map(|is_alive| if is_alive { !0 } else { 0 });
        let (now, next, length) = (L::splat(now), L::splat(next), cells.plane_length());
        for at in (MARGIN..MARGIN + length).step_by(L::WORDS) {
            let is_alive = L::load(&cells.words[at..]) ^ now;
            let (born, survives) = (L::load(&outcomes.words[at..]), L::load(&outcomes.words[at + length..]));
            (((is_alive & survives) | born.and_not(is_alive)) ^ next).store(&mut lives.words[at..]);
        }
    }
}
