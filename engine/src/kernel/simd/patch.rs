//! The vectors that hold one or two of the [`patches`](crate::kernel::patches).

#[cfg(target_arch = "x86_64")]
use std::arch::x86_64::*;

use wide::u16x16;

use super::Logic;
#[cfg(target_arch = "x86_64")]
use super::{Avx2, Avx512, Lanes};

/// A patch is this many cells on a side.
pub(crate) const SIDE: usize = 16;
/// The patches in the widest vector.
pub(crate) const MAX_PER_VECTOR: usize = 2;

/// Rows of sixteen cells: a patch, or two that lie one above the other.
pub(crate) trait PatchVector: Logic {
    const PATCHES: usize = 1;

    /// Reads the first rows of the slice.
    fn from_rows(rows: &[u16]) -> Self;
    /// Writes the first rows of the slice.
    fn write_rows(self, rows: &mut [u16]);
    /// Moves every cell one to the east, and takes in the last column of the patch to the west.
    fn moved_east(self, west: Self) -> Self;
    /// Moves every cell one to the west, and takes in the first column of the patch to the east.
    fn moved_west(self, east: Self) -> Self;
    /// A bit for each four rows that have no live cell.
    fn empty_quarters(self) -> usize;

    /// Reads the middle one of three vectors that follow each other: from a row earlier, as it is, and from a row later.
    #[inline(always)]
    fn column(rows: &[u16]) -> [Self; 3] {
        let first = Self::PATCHES * SIDE;
        [Self::from_rows(&rows[first - 1..]), Self::from_rows(&rows[first..]), Self::from_rows(&rows[first + 1..])]
    }

    #[inline(always)]
    fn population(self) -> u64 {
        let mut words = [0u64; MAX_PER_VECTOR * SIDE / 4];
        self.write_rows(bytemuck::cast_slice_mut(&mut words));
        words.iter().map(|word| u64::from(word.count_ones())).sum()
    }
}

impl Logic for u16x16 {
    #[inline(always)]
    fn splat(word: u64) -> Self {
        bytemuck::cast([word; 4])
    }
}

impl PatchVector for u16x16 {
    #[inline(always)]
    fn from_rows(rows: &[u16]) -> Self {
        Self::from_array(*rows.first_chunk().expect("they fill a patch"))
    }
    #[inline(always)]
    fn write_rows(self, rows: &mut [u16]) {
        rows[..SIDE].copy_from_slice(self.as_array());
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
impl PatchVector for Avx2 {
    #[inline(always)]
    fn from_rows(rows: &[u16]) -> Self {
        // SAFETY: the instruction set was detected, slicing checks the length, and the load may be unaligned.
        Self(unsafe { _mm256_loadu_si256(rows[..SIDE].as_ptr().cast()) })
    }
    #[inline(always)]
    fn write_rows(self, rows: &mut [u16]) {
        // SAFETY: as for `from_rows`.
        unsafe { _mm256_storeu_si256(rows[..SIDE].as_mut_ptr().cast(), self.0) }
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

#[cfg(target_arch = "x86_64")]
impl PatchVector for Avx512 {
    const PATCHES: usize = 2;

    #[inline(always)]
    fn from_rows(rows: &[u16]) -> Self {
        // SAFETY: the instruction set was detected, slicing checks the length, and the load may be unaligned.
        Self(unsafe { _mm512_loadu_si512(rows[..2 * SIDE].as_ptr().cast()) })
    }
    #[inline(always)]
    fn write_rows(self, rows: &mut [u16]) {
        // SAFETY: as for `from_rows`.
        unsafe { _mm512_storeu_si512(rows[..2 * SIDE].as_mut_ptr().cast(), self.0) }
    }
    #[inline(always)]
    fn moved_east(self, west: Self) -> Self {
        // SAFETY: the instruction set was detected.
        unsafe { Self(_mm512_slli_epi16::<1>(self.0)) | Self(_mm512_srli_epi16::<15>(west.0)) }
    }
    #[inline(always)]
    fn moved_west(self, east: Self) -> Self {
        // SAFETY: the instruction set was detected.
        unsafe { Self(_mm512_srli_epi16::<1>(self.0)) | Self(_mm512_slli_epi16::<15>(east.0)) }
    }
    #[inline(always)]
    fn empty_quarters(self) -> usize {
        self.occupied() as usize ^ 0xff
    }
    /// A load across two cache lines counts twice, and stalls if either was just written. So whole vectors are permuted.
    #[inline(always)]
    fn column(rows: &[u16]) -> [Self; 3] {
        const NUMBERS: [u16; 4 * SIDE] = {
            let (mut numbers, mut row) = ([0; _], 0);
            while row < numbers.len() {
                numbers[row] = row as u16;
                row += 1;
            }
            numbers
        };
        let (above, own) = (Self::from_rows(rows), Self::from_rows(&rows[2 * SIDE..]));
        let below = Self::from_rows(&rows[4 * SIDE..]);
        let (earlier, later) = (Self::from_rows(&NUMBERS[2 * SIDE - 1..]), Self::from_rows(&NUMBERS[1..]));
        // SAFETY: the instruction set was detected.
        unsafe {
            let earlier = _mm512_permutex2var_epi16(above.0, earlier.0, own.0);
            [Self(earlier), own, Self(_mm512_permutex2var_epi16(own.0, later.0, below.0))]
        }
    }
}
