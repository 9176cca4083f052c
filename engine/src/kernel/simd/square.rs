//! The vectors that hold one of the [`squares`](crate::kernel::squares).

#[cfg(target_arch = "x86_64")]
use std::arch::x86_64::*;

use wide::u16x16;

use super::Logic;
#[cfg(target_arch = "x86_64")]
use super::{Avx2, Lanes};
use crate::kernel::squares::Square;

/// Sixteen rows of sixteen cells.
pub(crate) trait SquareVector: Logic {
    fn from_rows(rows: &Square) -> Self;
    fn rows(self) -> Square;
    /// Moves every cell one to the east, and takes in the last column of the square to the west.
    fn moved_east(self, west: Self) -> Self;
    /// Moves every cell one to the west, and takes in the first column of the square to the east.
    fn moved_west(self, east: Self) -> Self;
    /// A bit for each four rows that have no live cell.
    fn empty_quarters(self) -> usize;
}

impl Logic for u16x16 {
    #[inline(always)]
    fn splat(word: u64) -> Self {
        bytemuck::cast([word; 4])
    }
}

impl SquareVector for u16x16 {
    #[inline(always)]
    fn from_rows(rows: &Square) -> Self {
        Self::from_array(*rows)
    }
    #[inline(always)]
    fn rows(self) -> Square {
        self.to_array()
    }
    #[inline(always)]
    fn moved_east(self, west: Self) -> Self {
        self << 1u32 | west >> 15u32
    }
    #[inline(always)]
    fn moved_west(self, east: Self) -> Self {
        self >> 1u32 | east << 15u32
    }
    #[inline(always)]
    fn empty_quarters(self) -> usize {
        bytemuck::cast::<_, [u64; 4]>(self).iter().rev().fold(0, |all, &rows| all << 1 | usize::from(rows == 0))
    }
}

#[cfg(target_arch = "x86_64")]
impl SquareVector for Avx2 {
    #[inline(always)]
    fn from_rows(rows: &Square) -> Self {
        // SAFETY: the instruction set was detected, the rows fill a vector, and the load may be unaligned.
        Self(unsafe { _mm256_loadu_si256(rows.as_ptr().cast()) })
    }
    #[inline(always)]
    fn rows(self) -> Square {
        bytemuck::cast(self.0)
    }
    #[inline(always)]
    fn moved_east(self, west: Self) -> Self {
        // SAFETY: the instruction set was detected.
        unsafe { Self(_mm256_slli_epi16::<1>(self.0)) | Self(_mm256_srli_epi16::<15>(west.0)) }
    }
    #[inline(always)]
    fn moved_west(self, east: Self) -> Self {
        // SAFETY: the instruction set was detected.
        unsafe { Self(_mm256_srli_epi16::<1>(self.0)) | Self(_mm256_slli_epi16::<15>(east.0)) }
    }
    #[inline(always)]
    fn empty_quarters(self) -> usize {
        self.occupied() as usize ^ 0xf
    }
}
