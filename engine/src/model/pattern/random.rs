//! Random soups.

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{RngCore, SeedableRng};

use super::bit_plane::node::LEAF_BYTES;
use super::{Pattern, PatternBuilder};
use crate::model::bits::low_bits;
use crate::model::size::Size;
use crate::system::{Error, memory};

impl Pattern {
    /// A rectangle at (0, 0) in which each cell is alive with probability `density`, taken to the nearest 1/65,536.
    ///
    /// The same arguments give the same cells on every machine and in every version.
    pub fn random(size: Size, density: f64, seed: u64) -> Result<Self, Error> {
        memory::ensure(size.width().div_ceil(64) * size.height().div_ceil(64) * LEAF_BYTES)?;
        let mut generator = Xoshiro256PlusPlus::seed_from_u64(seed);
        let odds = (density.clamp(0.0, 1.0) * 65536.0).round() as u32;
        // Each binary digit of the density, from the last, halves the share of either the live or the dead cells.
        let mut word = || {
            (odds.trailing_zeros()..16).fold(if odds == 65536 { !0 } else { 0 }, |word, digit| {
                if (odds >> digit) & 1 != 0 { word | generator.next_u64() } else { word & generator.next_u64() }
            })
        };
        let mut builder = PatternBuilder::default();
        let mut row = Vec::new();
        for y in 0..size.height() {
            row.clear();
            row.extend((0..size.width()).step_by(64).map(|x| word() & low_bits(size.width() - x)));
            builder.add_row(0, y as i64, &row, 1)?;
        }
        Ok(builder.build())
    }

    /// These cells, each in a random state from 1 to `highest`, with equal chances.
    pub(crate) fn with_random_states(&self, highest: u8, seed: u64) -> Result<Self, Error> {
        let (mut generator, mut builder) = (Xoshiro256PlusPlus::seed_from_u64(seed), PatternBuilder::default());
        for (x, y) in self.cells()? {
            builder.add_cell(x, y, 1 + (generator.next_u64() % u64::from(highest)) as u8)?;
        }
        Ok(builder.build())
    }
}
