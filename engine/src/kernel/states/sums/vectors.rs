//! Arithmetic on the sums of 64 cells at a time, in loops that the compiler turns into vectors.

use std::ops::RangeInclusive;

use bytemuck::Pod;
use num_traits::{AsPrimitive, PrimInt, WrappingAdd, WrappingMul, WrappingSub};

use crate::kernel::Lanes;

/// An unsigned integer that is wide enough for a rule's sums.
pub(super) trait Sum: PrimInt + Pod + WrappingAdd + WrappingSub + WrappingMul {}

impl Sum for u8 {}
impl Sum for u16 {}
impl Sum for u32 {}

/// Adds to each of the 64 values from `at` on the one that lies `distance` before it.
#[inline(always)]
fn add_earlier<T: Sum>(values: &mut [T], at: usize, distance: usize) {
    // In a copy they overlap nothing, and so are added as vectors.
    let mut sums: [T; 64] = *values[at..].first_chunk().expect("it is a whole word");
    for (sum, earlier) in sums.iter_mut().zip(&values[at - distance..][..64]) {
        *sum = sum.wrapping_add(earlier);
    }
    values[at..][..64].copy_from_slice(&sums);
}

/// Replaces each value from `first` on by the sum of itself and all those that lie a multiple of `distance` before it.
/// The values before the first are 0.
#[inline(always)]
pub(super) fn accumulate<T: Sum>(values: &mut [T], first: usize, mut distance: usize) {
    let words = first / 64..values.len() / 64;
    // Near values are added together. Adding each to the next leaves a running sum over twice the distance to be done.
    while distance < 64 {
        for word in words.clone().rev() {
            add_earlier(values, 64 * word, distance);
        }
        distance *= 2;
    }
    for word in words {
        add_earlier(values, 64 * word, distance);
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

/// Applies `update` to some totals, with the values from the start of so many rows.
#[inline(always)]
fn take_in<T: Sum>(totals: &mut [[T; 64]], values: &[T], row_length: usize, update: impl Fn(T, T) -> T) {
    for (y, totals) in totals.iter_mut().enumerate() {
        for (total, &value) in totals.iter_mut().zip(&values[y * row_length..][..64]) {
            *total = update(*total, value);
        }
    }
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

    /// What the taps add up to for the first 64 cells of some rows.
    #[inline(always)]
    pub(super) fn totals<T: Sum, const ROWS: usize>(&self, sums: &[T], row_length: usize) -> [[T; 64]; ROWS]
    where
        i64: AsPrimitive<T>,
    {
        let mut totals = [[T::zero(); 64]; ROWS];
        for &at in &self.added {
            take_in(&mut totals, &sums[at..], row_length, |total, value| total.wrapping_add(&value));
        }
        for &at in &self.subtracted {
            take_in(&mut totals, &sums[at..], row_length, |total, value| total.wrapping_sub(&value));
        }
        for &(at, factor) in &self.multiplied {
            let factor: T = factor.as_();
            take_in(&mut totals, &sums[at..], row_length, |total, value| {
                total.wrapping_add(&value.wrapping_mul(&factor))
            });
        }
        totals
    }
}

/// Sets a bit for each sum that lies in one of some spans.
#[inline(always)]
pub(super) fn mark_within<L: Lanes, T: Sum, const BATCH: usize>(
    sums: &[[T; 64]; BATCH],
    spans: &[RangeInclusive<u32>],
    words: &mut [u64],
) where
    i64: AsPrimitive<T>,
{
    // How far each sum lies beyond the end of the nearest span, going round.
    let mut excesses = [[T::one(); 64]; BATCH];
    for span in spans {
        let (low, length): (T, T) = (i64::from(*span.start()).as_(), i64::from(span.end() - span.start()).as_());
        for (excess, sum) in excesses.as_flattened_mut().iter_mut().zip(sums.as_flattened()) {
            *excess = sum.wrapping_sub(&low).saturating_sub(length).min(*excess);
        }
    }
    for (word, excesses) in words[..BATCH].iter_mut().zip(&excesses) {
        let mut flags = [0; 64];
        flags.iter_mut().zip(excesses).for_each(|(flag, excess)| *flag = if excess.is_zero() { !0 } else { 0 });
        *word = L::top_bits(flags);
    }
}
