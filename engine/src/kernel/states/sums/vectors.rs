//! Arithmetic on the sums of 64 cells at a time, on vectors.

use std::cell::Cell;
use std::ops::RangeInclusive;

use bytemuck::Pod;
use num_traits::{AsPrimitive, PrimInt, WrappingAdd, WrappingMul, WrappingSub};

use crate::kernel::Lanes;
use crate::kernel::simd::counts_before;

/// An unsigned integer that is wide enough for a rule's sums.
pub(super) trait Sum: PrimInt + Pod + WrappingAdd + WrappingSub + WrappingMul {}

impl Sum for u8 {}
impl Sum for u16 {}
impl Sum for u32 {}

#[inline(always)]
fn widened<T: Sum>(bytes: [u8; 64]) -> [T; 64]
where
    u8: AsPrimitive<T>,
{
    let mut values = [T::zero(); 64];
    values.iter_mut().zip(bytes).for_each(|(value, byte)| *value = byte.as_());
    values
}

/// Writes each bit as 0 or 1.
#[inline(always)]
pub(super) fn spread<L: Lanes, T: Sum>(words: &[u64], values: &mut [T])
where
    u8: AsPrimitive<T>,
{
    for (values, &word) in values.as_chunks_mut().0.iter_mut().zip(words) {
        *values = widened(L::spread(word));
    }
}

/// Writes the running sums of the bits along the rows and then down the columns, after a first row of zeros. `counts`
/// is a scratch buffer.
#[inline(always)]
pub(super) fn sum_east_and_south<L: Lanes, T: Sum>(
    words: &[u64],
    counts: &mut Vec<u64>,
    sums: &mut [T],
    row_length: usize,
) where
    u8: AsPrimitive<T>,
    i64: AsPrimitive<T>,
{
    counts.resize(words.len(), 0);
    for (counts, &word) in counts.iter_mut().zip(words) {
        *counts = counts_before(word);
    }
    let (sums, mut before) = (Cell::from_mut(sums.as_chunks_mut::<64>().0).as_slice_of_cells(), 0i64);
    for ((sums, above), (&word, &counts)) in sums[row_length / 64..].iter().zip(sums).zip(words.iter().zip(&*counts)) {
        let along_row = L::add(widened(L::running_counts(word, counts)), &[before.as_(); 64]);
        sums.set(L::add(along_row, &above.get()));
        before += i64::from(word.count_ones());
    }
}

/// Adds to each of the 64 values from `at` on the one that lies `distance` before it.
#[inline(always)]
fn add_earlier<L: Lanes, T: Sum>(values: &mut [T], at: usize, distance: usize) {
    let values = &mut values[at - distance..at + 64];
    let (earlier, own) = values.first_chunk().zip(values.last_chunk()).expect("they hold a word");
    let sums = L::add(*own, earlier);
    values[distance..].copy_from_slice(&sums);
}

/// Replaces each value from `first` on by the sum of itself and all those that lie a multiple of `distance` before it.
/// The values before the first are 0.
#[inline(always)]
pub(super) fn accumulate<L: Lanes, T: Sum>(values: &mut [T], first: usize, mut distance: usize) {
    let words = first / 64..values.len() / 64;
    // Near values are added together. Adding each to the next leaves a running sum over twice the distance to be done.
    while distance < 64 {
        for word in words.clone().rev() {
            add_earlier::<L, T>(values, 64 * word, distance);
        }
        distance *= 2;
    }
    for word in words {
        add_earlier::<L, T>(values, 64 * word, distance);
    }
}

/// Taps as positions in an array of sums, by their factor. x86 cannot multiply vectors of bytes, so the usual factors
/// have loops without multiplication.
#[derive(Default)]
pub(super) struct PlacedTaps {
    added: Vec<usize>,
    subtracted: Vec<usize>,
    multiplied: Vec<(usize, i64)>,
}

impl PlacedTaps {
    pub(super) fn clear(&mut self) {
        self.added.clear();
        self.subtracted.clear();
        self.multiplied.clear();
    }

    #[inline]
    pub(super) fn add(&mut self, position: usize, factor: i64) {
        match factor {
            1 => self.added.push(position),
            -1 => self.subtracted.push(position),
            _ => self.multiplied.push((position, factor)),
        }
    }
}

/// The running sums as seen from each of some adjacent rows. All have one length, so one check of bounds serves all.
pub(super) struct Batch<'a, T, const ROWS: usize>([&'a [T]; ROWS]);

impl<'a, T: Sum, const ROWS: usize> Batch<'a, T, ROWS> {
    #[inline(always)]
    pub(super) fn new(sums: &'a [T], row_length: usize) -> Self {
        let (length, mut rows) = (sums.len() - (ROWS - 1) * row_length, [sums; ROWS]);
        for (y, row) in rows.iter_mut().enumerate() {
            *row = &sums[y * row_length..][..length];
        }
        Self(rows)
    }

    /// Applies `update` to the totals, with the values from `at` on.
    #[inline(always)]
    fn take_in(&self, totals: &mut [[T; 64]; ROWS], at: usize, update: impl Fn(T, T) -> T) {
        for (totals, row) in totals.iter_mut().zip(self.0) {
            for (total, &value) in totals.iter_mut().zip(&row[at..][..64]) {
                *total = update(*total, value);
            }
        }
    }

    /// What the taps add up to for 64 cells of each row, from `first` on.
    #[inline(always)]
    pub(super) fn totals(&self, taps: &PlacedTaps, first: usize) -> [[T; 64]; ROWS]
    where
        i64: AsPrimitive<T>,
    {
        let mut totals = [[T::zero(); 64]; ROWS];
        for &at in &taps.added {
            self.take_in(&mut totals, first + at, |total, value| total.wrapping_add(&value));
        }
        for &at in &taps.subtracted {
            self.take_in(&mut totals, first + at, |total, value| total.wrapping_sub(&value));
        }
        for &(at, factor) in &taps.multiplied {
            let factor: T = factor.as_();
            self.take_in(&mut totals, first + at, |total, value| total.wrapping_add(&value.wrapping_mul(&factor)));
        }
        totals
    }
}

/// A bit for each sum that lies in one of some spans.
#[inline(always)]
pub(super) fn within<L: Lanes, T: Sum, const ROWS: usize>(
    sums: &[[T; 64]; ROWS],
    spans: &[RangeInclusive<u32>],
) -> [u64; ROWS]
where
    i64: AsPrimitive<T>,
{
    let mut words = [0; ROWS];
    for span in spans {
        let (low, length): (T, T) = (i64::from(*span.start()).as_(), i64::from(span.end() - span.start()).as_());
        for (word, sums) in words.iter_mut().zip(sums) {
            let mut flags = [0; 64];
            for (flag, sum) in flags.iter_mut().zip(sums) {
                *flag = if sum.wrapping_sub(&low) <= length { !0 } else { 0 };
            }
            *word |= L::top_bits(flags);
        }
    }
    words
}
