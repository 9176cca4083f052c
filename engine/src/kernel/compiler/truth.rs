//! Truth tables over a cell and its eight neighbours.

use std::ops::{BitAnd, BitOr, BitXor, Not};

/// A set of the 512 neighbourhoods. In the number of one, the cell is bit 8, above the bits of
/// [`Rule::next`](crate::model::Rule::next).
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Truth([u64; 8]);

impl Truth {
    pub(super) const NEVER: Self = Self([0; 8]);

    pub(super) fn from_fn(holds: impl Fn(usize) -> bool) -> Self {
        Self(std::array::from_fn(|word| (0..64).map(|bit| u64::from(holds(64 * word + bit)) << bit).sum()))
    }

    pub(super) fn holds_when_empty(&self) -> bool {
        self.0[0] & 1 != 0
    }

    #[inline(always)]
    pub(super) fn meets(&self, other: &Self) -> bool {
        (*self & *other).0.iter().fold(0, |any, word| any | word) != 0
    }

    #[inline(always)]
    pub(super) fn count(&self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    #[inline(always)]
    pub(super) fn negated_if(self, negate: bool) -> Self {
        self ^ Self([u64::from(negate).wrapping_neg(); 8])
    }

    /// A short summary, such that the summary of `a ^ b` is the XOR of theirs.
    #[inline(always)]
    pub(super) fn checksum(&self) -> u64 {
        const ROTATIONS: [u32; 8] = [0, 7, 19, 29, 37, 43, 53, 61];
        self.0.iter().zip(ROTATIONS).fold(0, |sum, (word, rotation)| sum ^ word.rotate_left(rotation))
    }
}

macro_rules! operator {
    ($($trait:ident $method:ident),*) => {$(
        impl $trait for Truth {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(std::array::from_fn(|word| self.0[word].$method(other.0[word])))
            }
        }
    )*};
}
operator!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl Not for Truth {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self.negated_if(true)
    }
}

/// Where a signal must be 1, and where it must be 0. Elsewhere it may be either.
#[derive(Clone, Copy)]
pub(super) struct Goal {
    pub(super) on: Truth,
    pub(super) off: Truth,
}

impl Goal {
    pub(super) fn new(wanted: Truth, care: Truth) -> Self {
        Self { on: wanted & care, off: !wanted & care }
    }

    pub(super) fn care(&self) -> Truth {
        self.on | self.off
    }

    pub(super) fn within(&self, part: Truth) -> Self {
        Self { on: self.on & part, off: self.off & part }
    }

    pub(super) fn negated_if(self, negate: bool) -> Self {
        if negate { Self { on: self.off, off: self.on } } else { self }
    }
}
