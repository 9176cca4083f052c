//! The instruction sets. Calling them is `unsafe`, and is done only here.
//!
//! The vector types are private, and only [`Processor::run`] hands one to a job. A `Processor` exists only after its
//! instruction set was detected, so wherever a vector exists, its instructions do too.
#![allow(unsafe_code)]

mod bytes;
pub(super) mod native;
mod patch;

#[cfg(target_arch = "aarch64")]
use std::arch::aarch64::*;
#[cfg(target_arch = "x86_64")]
use std::arch::x86_64::*;
use std::ops::{BitAnd, BitOr, BitXor};

pub(crate) use bytes::{Bytes, counts_before};
pub(crate) use patch::{MAX_PER_VECTOR, PatchVector, SIDE};

use super::{Circuit, Job};
use crate::system::{Error, Simd};

/// The words in the widest vector.
pub(crate) const MAX_LANES: usize = 8;

/// These came with AVX2, and the code around the vectors is quicker with them.
#[cfg(target_arch = "x86_64")]
fn has_bit_instructions() -> bool {
    is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
        && is_x86_feature_detected!("lzcnt")
        && is_x86_feature_detected!("popcnt")
}

impl Simd {
    /// The instruction sets of this processor, the fastest last.
    pub fn available() -> impl Iterator<Item = Self> {
        [Self::Portable, Self::Neon, Self::Avx2, Self::Avx512].into_iter().filter(|simd| match simd {
            Self::Portable => true,
            #[cfg(target_arch = "aarch64")]
            Self::Neon => std::arch::is_aarch64_feature_detected!("neon"),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2 => is_x86_feature_detected!("avx2") && has_bit_instructions(),
            #[cfg(target_arch = "x86_64")]
            Self::Avx512 => {
                is_x86_feature_detected!("avx512bw") && is_x86_feature_detected!("avx512vl") && has_bit_instructions()
            }
            _ => false,
        })
    }
}

/// Bits that each go through the same gates.
pub(crate) trait Logic: Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self> {
    /// Whether [`Logic::ternary`] is one instruction.
    const TERNARY: bool = false;

    /// The same word all over.
    fn splat(word: u64) -> Self;

    /// The bits that `other` lacks.
    #[inline(always)]
    fn and_not(self, other: Self) -> Self {
        self & (other ^ Self::splat(!0))
    }

    /// The function of three bits whose value for (a, b, c) is bit 4a + 2b + c of `TABLE`.
    #[inline(always)]
    fn ternary<const TABLE: i32>(a: Self, b: Self, c: Self) -> Self {
        (0..8).filter(|row| (TABLE >> row) & 1 != 0).fold(Self::splat(0), |result, row| {
            let agrees = |input: Self, bit: i32| input ^ Self::splat(if row & bit != 0 { 0 } else { !0 });
            result | (agrees(a, 4) & agrees(b, 2) & agrees(c, 1))
        })
    }
}

/// A vector of 64-bit words.
pub(crate) trait Lanes: Logic + Bytes {
    const WORDS: usize;
    /// What the same instruction set has for whole patches.
    type Patch: PatchVector;

    /// Reads the first words of the slice.
    fn load(words: &[u64]) -> Self;
    /// Writes the first words of the slice.
    fn store(self, words: &mut [u64]);
    /// Shifts each word one bit up.
    fn up(self) -> Self;
    /// Shifts each word one bit down.
    fn down(self) -> Self;
    /// A bit for each word that is not zero.
    fn occupied(self) -> u64;

    /// Reads the first words of a slice, given the vector that begins at its second word.
    #[inline(always)]
    fn a_word_earlier(self, words: &[u64]) -> Self {
        Self::load(words)
    }

    /// Moves each word `BY` lanes towards the first. Those that leave come round to the last.
    #[inline(always)]
    fn rotated<const BY: i32>(self) -> Self {
        let mut words = [0; MAX_LANES];
        self.store(&mut words);
        words[..Self::WORDS].rotate_left(BY as usize % Self::WORDS);
        Self::load(&words)
    }
}

impl Logic for u64 {
    #[inline(always)]
    fn splat(word: u64) -> Self {
        word
    }
}

impl Lanes for u64 {
    const WORDS: usize = 1;
    type Patch = wide::u16x16;

    #[inline(always)]
    fn load(words: &[u64]) -> Self {
        words[0]
    }
    #[inline(always)]
    fn store(self, words: &mut [u64]) {
        words[0] = self;
    }
    #[inline(always)]
    fn up(self) -> Self {
        self << 1
    }
    #[inline(always)]
    fn down(self) -> Self {
        self >> 1
    }
    #[inline(always)]
    fn occupied(self) -> u64 {
        (self != 0).into()
    }
}

/// Declares a vector type by its intrinsics, and `$enter`, which runs a job with its instruction set switched on.
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
macro_rules! vector {
    (
        $name:ident($register:ty), $words:literal, $patch:ty, $feature:literal, $enter:ident,
        $splat:ident, $load:ident, $store:ident, $up:ident, $down:ident, |$value:ident| $occupied:expr,
        [$($operator:ident $method:ident $intrinsic:ident),*] $(, $ternary:ident, $align:ident)?
    ) => {
        #[derive(Clone, Copy)]
        struct $name($register);

        #[target_feature(enable = $feature)]
        fn $enter<J: Job>(circuit: &mut impl Circuit, job: J) -> J::Output {
            job.run::<$name>(circuit)
        }

        $(impl $operator for $name {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                // SAFETY: the vector's instruction set was detected; see the module's comment.
                Self(unsafe { $intrinsic(self.0, other.0) })
            }
        })*

        impl Logic for $name {
            #[inline(always)]
            fn splat(word: u64) -> Self {
                // SAFETY: the instruction set was detected.
                Self(unsafe { $splat(word as _) })
            }
            $(
                const TERNARY: bool = true;

                #[inline(always)]
                fn ternary<const TABLE: i32>(a: Self, b: Self, c: Self) -> Self {
                    // SAFETY: the instruction set was detected.
                    Self(unsafe { $ternary::<TABLE>(a.0, b.0, c.0) })
                }
            )?
        }

        impl Lanes for $name {
            const WORDS: usize = $words;
            type Patch = $patch;

            #[inline(always)]
            fn load(words: &[u64]) -> Self {
                // SAFETY: the instruction set was detected, slicing checks the length, and the load may be unaligned.
                Self(unsafe { $load(words[..$words].as_ptr().cast()) })
            }
            #[inline(always)]
            fn store(self, words: &mut [u64]) {
                // SAFETY: as for `load`.
                unsafe { $store(words[..$words].as_mut_ptr().cast(), self.0) }
            }
            #[inline(always)]
            fn up(self) -> Self {
                // SAFETY: the instruction set was detected.
                Self(unsafe { $up::<1>(self.0) })
            }
            #[inline(always)]
            fn down(self) -> Self {
                // SAFETY: the instruction set was detected.
                Self(unsafe { $down::<1>(self.0) })
            }
            #[inline(always)]
            fn occupied(self) -> u64 {
                let $value = self.0;
                // SAFETY: the instruction set was detected.
                unsafe { $occupied }
            }
            $(
                #[inline(always)]
                fn a_word_earlier(self, words: &[u64]) -> Self {
                    // A vector this wide would be read from two cache lines, which takes longer than a shift.
                    // SAFETY: the instruction set was detected.
                    Self(unsafe { $align::<{ $words - 1 }>(self.0, Self::splat(words[0]).0) })
                }
                #[inline(always)]
                fn rotated<const BY: i32>(self) -> Self {
                    // SAFETY: the instruction set was detected.
                    Self(unsafe { $align::<BY>(self.0, self.0) })
                }
            )?
        }
    };
}

#[cfg(target_arch = "aarch64")]
vector!(
    Neon(uint64x2_t), 2, wide::u16x16, "neon", enter_neon,
    vdupq_n_u64, vld1q_u64, vst1q_u64, vshlq_n_u64, vshrq_n_u64,
    |words| u64::from(vgetq_lane_u64::<0>(words) != 0) | (u64::from(vgetq_lane_u64::<1>(words) != 0) << 1),
    [BitAnd bitand vandq_u64, BitOr bitor vorrq_u64, BitXor bitxor veorq_u64]
);

#[cfg(target_arch = "x86_64")]
vector!(
    Avx2(__m256i), 4, Avx2, "avx2,bmi1,bmi2,lzcnt,popcnt", enter_avx2,
    _mm256_set1_epi64x, _mm256_loadu_si256, _mm256_storeu_si256, _mm256_slli_epi64, _mm256_srli_epi64,
    |words| _mm256_movemask_pd(_mm256_castsi256_pd(_mm256_cmpeq_epi64(words, _mm256_setzero_si256()))) as u64 ^ 0xf,
    [BitAnd bitand _mm256_and_si256, BitOr bitor _mm256_or_si256, BitXor bitxor _mm256_xor_si256]
);

#[cfg(target_arch = "x86_64")]
vector!(
    Avx512(__m512i), 8, Avx512, "avx512bw,avx512vl,bmi1,bmi2,lzcnt,popcnt", enter_avx512,
    _mm512_set1_epi64, _mm512_loadu_si512, _mm512_storeu_si512, _mm512_slli_epi64, _mm512_srli_epi64,
    |words| _mm512_test_epi64_mask(words, words).into(),
    [BitAnd bitand _mm512_and_si512, BitOr bitor _mm512_or_si512, BitXor bitxor _mm512_xor_si512],
    _mm512_ternarylogic_epi64, _mm512_alignr_epi64
);

/// Asks for a value to be brought into the cache, without waiting for it.
#[inline(always)]
pub(crate) fn prefetch<T>(value: *const T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has SSE, and a prefetch reads nothing.
    unsafe {
        let first = value.cast::<i8>();
        _mm_prefetch::<_MM_HINT_T0>(first);
        // A value may end in the next cache line.
        if size_of::<T>() > align_of::<T>() {
            _mm_prefetch::<_MM_HINT_T0>(first.wrapping_add(size_of::<T>() - 1));
        }
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = value;
}

/// An instruction set that this processor is known to have.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Processor(Simd);

impl Processor {
    /// The wanted instruction set, or else the fastest.
    pub(super) fn detect(wanted: Option<Simd>) -> Result<Self, Error> {
        match wanted {
            Some(simd) if !Simd::available().any(|available| available == simd) => Err(Error::SimdUnavailable(simd)),
            _ => Ok(Self(wanted.or_else(|| Simd::available().last()).unwrap_or(Simd::Portable))),
        }
    }

    pub(super) fn lanes(self) -> usize {
        match self.0 {
            Simd::Portable => 1,
            Simd::Neon => 2,
            Simd::Avx2 => 4,
            Simd::Avx512 => 8,
        }
    }

    #[inline]
    pub(super) fn run<J: Job>(self, circuit: &mut impl Circuit, job: J) -> J::Output {
        match self.0 {
            #[cfg(target_arch = "aarch64")]
            // SAFETY: `detect` found NEON.
            Simd::Neon => unsafe { enter_neon(circuit, job) },
            #[cfg(target_arch = "x86_64")]
            // SAFETY: `detect` found AVX2.
            Simd::Avx2 => unsafe { enter_avx2(circuit, job) },
            #[cfg(target_arch = "x86_64")]
            // SAFETY: `detect` found AVX-512.
            Simd::Avx512 => unsafe { enter_avx512(circuit, job) },
            _ => enter_portable(circuit, job),
        }
    }
}

#[inline(never)]
fn enter_portable<J: Job>(circuit: &mut impl Circuit, job: J) -> J::Output {
    job.run::<u64>(circuit)
}
