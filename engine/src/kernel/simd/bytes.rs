//! Goes between a word of 64 cells and a byte for each of them.

#[cfg(target_arch = "x86_64")]
use std::arch::x86_64::*;

use bytemuck::{Pod, cast};
use num_traits::WrappingAdd;

#[cfg(target_arch = "x86_64")]
use super::{Avx2, Avx512, Lanes, Logic};
use crate::model::bits::{self, BYTES};

/// For each byte of a word, the number of bits that are set in the bytes before it.
#[inline(always)]
pub(crate) fn counts_before(word: u64) -> u64 {
    let pairs = word - ((word >> 1) & (0x55 * BYTES));
    let nibbles = (pairs & (0x33 * BYTES)) + ((pairs >> 2) & (0x33 * BYTES));
    ((nibbles + (nibbles >> 4)) & (0x0f * BYTES)).wrapping_mul(BYTES << 8)
}

/// An instruction set overrides what it has a quicker way for.
pub(crate) trait Bytes {
    /// Each bit as 0 or 1.
    #[inline(always)]
    fn spread(word: u64) -> [u8; 64] {
        cast(word.to_le_bytes().map(|byte| bits::spread(byte).to_le()))
    }

    /// For each bit, how many are set up to it, itself included. `before` is the word's [`counts_before`], which are
    /// quicker to find for many words together.
    #[inline(always)]
    fn running_counts(word: u64, before: u64) -> [u8; 64] {
        let (bytes, before) = (word.to_le_bytes(), before.to_le_bytes());
        let eight = |at: usize| (bits::spread(bytes[at]) + u64::from(before[at])).wrapping_mul(BYTES).to_le();
        cast::<[u64; 8], _>(std::array::from_fn(eight))
    }

    /// Adds integers of one, two or four bytes, going round. The compiler would take apart those that come from a vector.
    #[inline(always)]
    fn add<T: Pod + WrappingAdd>(mut sums: [T; 64], others: &[T; 64]) -> [T; 64] {
        sums.iter_mut().zip(others).for_each(|(sum, other)| *sum = sum.wrapping_add(other));
        sums
    }

    /// The top bit of each byte.
    #[inline(always)]
    fn top_bits(bytes: [u8; 64]) -> u64 {
        bits::pack(&bytes, 7)
    }
}

impl Bytes for u64 {}

#[cfg(target_arch = "aarch64")]
impl Bytes for super::Neon {}

/// Implements [`Bytes`] with an instruction that looks each byte of a vector up in a table of sixteen.
#[cfg(target_arch = "x86_64")]
macro_rules! by_shuffles {
    ($name:ident, $shuffle:ident, [$add:ident, $add16:ident, $add32:ident], $min:ident, |$value:ident| $top_bits:expr) => {
        impl $name {
            /// The bytes of a word from `first` on, each repeated to fill a lane.
            #[inline(always)]
            fn repeat_bytes(word: u64, first: usize) -> Self {
                const POSITIONS: [u64; 8] =
                    [0, BYTES, 2 * BYTES, 3 * BYTES, 4 * BYTES, 5 * BYTES, 6 * BYTES, 7 * BYTES];
                // SAFETY: the instruction set was detected.
                Self(unsafe { $shuffle(Self::splat(word).0, Self::load(&POSITIONS[first..]).0) })
            }

            /// The number of bits that are set in each byte, none of which is over 15.
            #[inline(always)]
            fn count_nibbles(self) -> Self {
                let counts = [[0x0302_0201_0201_0100, 0x0403_0302_0302_0201]; 4];
                // SAFETY: the instruction set was detected.
                Self(unsafe { $shuffle(Self::load(counts.as_flattened()).0, self.0) })
            }
        }

        impl Bytes for $name {
            #[inline(always)]
            fn spread(word: u64) -> [u8; 64] {
                let mut lanes = [0; 8];
                for first in (0..8).step_by(Self::WORDS) {
                    let own_bits = Self::repeat_bytes(word, first) & Self::splat(0x8040_2010_0804_0201);
                    // SAFETY: the instruction set was detected.
                    Self(unsafe { $min(own_bits.0, Self::splat(BYTES).0) }).store(&mut lanes[first..]);
                }
                cast(lanes)
            }

            #[inline(always)]
            fn running_counts(word: u64, before: u64) -> [u8; 64] {
                let mut lanes = [0; 8];
                for first in (0..8).step_by(Self::WORDS) {
                    let bytes = Self::repeat_bytes(word, first);
                    let low = (bytes & Self::splat(0x0f0f_0f0f_0f07_0301)).count_nibbles();
                    let high = (bytes.down().down().down().down() & Self::splat(0x0f07_0301 << 32)).count_nibbles();
                    let before = Self::repeat_bytes(before, first);
                    // SAFETY: the instruction set was detected.
                    Self(unsafe { $add($add(low.0, high.0), before.0) }).store(&mut lanes[first..]);
                }
                cast(lanes)
            }

            #[inline(always)]
            fn add<T: Pod + WrappingAdd>(mut sums: [T; 64], others: &[T; 64]) -> [T; 64] {
                for at in (0..64).step_by(size_of::<Self>() / size_of::<T>()) {
                    // SAFETY: the instruction set was detected, both arrays are whole vectors, and any bits are a `T`.
                    unsafe {
                        let (sum, other) = (sums.as_mut_ptr().add(at).cast::<Self>(), others.as_ptr().add(at));
                        let (a, b) = (sum.read_unaligned().0, other.cast::<Self>().read_unaligned().0);
                        sum.write_unaligned(Self(match size_of::<T>() {
                            1 => $add(a, b),
                            2 => $add16(a, b),
                            _ => $add32(a, b),
                        }));
                    }
                }
                sums
            }

            #[inline(always)]
            fn top_bits(bytes: [u8; 64]) -> u64 {
                let (lanes, mut word) = (cast::<_, [u64; 8]>(bytes), 0);
                for first in (0..8).step_by(Self::WORDS) {
                    let $value = Self::load(&lanes[first..]).0;
                    // SAFETY: the instruction set was detected.
                    word |= unsafe { $top_bits } << (8 * first);
                }
                word
            }
        }
    };
}

#[cfg(target_arch = "x86_64")]
by_shuffles!(
    Avx2,
    _mm256_shuffle_epi8,
    [_mm256_add_epi8, _mm256_add_epi16, _mm256_add_epi32],
    _mm256_min_epu8,
    |bytes| u64::from(_mm256_movemask_epi8(bytes).cast_unsigned())
);

#[cfg(target_arch = "x86_64")]
by_shuffles!(
    Avx512,
    _mm512_shuffle_epi8,
    [_mm512_add_epi8, _mm512_add_epi16, _mm512_add_epi32],
    _mm512_min_epu8,
    |bytes| _mm512_movepi8_mask(bytes)
);
