//! Random soups.

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{RngCore, SeedableRng};

use super::node::LEAF_BYTES;
use super::{Pattern, PatternBuilder, States};
use crate::bits::{self, low_bits};
use crate::rule::Family;
use crate::{Error, Rule, Size, memory};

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
        let mut builder = PatternBuilder::new();
        let mut row = Vec::new();
        for y in 0..size.height() {
            row.clear();
            row.extend((0..size.width()).step_by(64).map(|x| word() & low_bits(size.width() - x)));
            builder.add_row(0, y as i64, &row)?;
        }
        Ok(builder.build())
    }
}

impl States {
    /// The cells of [`Pattern::random`], as a soup for a rule. Under a table each is in any state but 0, with equal
    /// chances. Under other rules, whose higher states are only the traces or marks of live cells, each is in state 1.
    pub fn random(size: Size, density: f64, seed: u64, rule: &Rule) -> Result<Self, Error> {
        let cells = Pattern::random(size, density, seed)?;
        if !matches!(rule.family(), Family::Table(_)) || rule.states() == 2 {
            return Ok(cells.into());
        }
        let mut generator = Xoshiro256PlusPlus::seed_from_u64(!seed);
        let mut planes: Vec<_> = (0..rule.planes()).map(|_| PatternBuilder::new()).collect();
        for (x, y) in cells.cells()? {
            let state = 1 + generator.next_u64() % (rule.states() as u64 - 1);
            bits::ones(state).try_for_each(|plane| planes[plane as usize].add_cell(x, y))?;
        }
        Ok(Self::from_planes(planes.into_iter().map(PatternBuilder::build)))
    }
}
