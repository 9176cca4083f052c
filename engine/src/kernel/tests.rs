//! Checks the circuits on all 512 neighbourhoods, with three-input gates too, whatever the processor has.

use std::ops::{BitAnd, BitOr, BitXor};

use super::circuit::Logic;
use super::*;

/// AVX-512 in software: eight words, and the circuits for three-input gates.
#[derive(Clone, Copy)]
pub(super) struct Emulated([u64; 8]);

macro_rules! operator {
    ($($trait:ident $method:ident),*) => {$(
        impl $trait for Emulated {
            type Output = Self;
            fn $method(self, other: Self) -> Self {
                Self(std::array::from_fn(|lane| self.0[lane].$method(other.0[lane])))
            }
        }
    )*};
}
operator!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl Lanes for Emulated {
    const WORDS: usize = 8;
    const TERNARY: bool = true;

    fn splat(word: u64) -> Self {
        Self([word; 8])
    }
    fn load(words: &[u64]) -> Self {
        Self(words[..8].try_into().unwrap())
    }
    fn store(self, words: &mut [u64]) {
        words[..8].copy_from_slice(&self.0);
    }
    fn up(self) -> Self {
        Self(self.0.map(|word| word << 1))
    }
    fn down(self) -> Self {
        Self(self.0.map(|word| word >> 1))
    }
    fn occupied(self) -> u64 {
        crate::bits::occupancy(&self.0)[1]
    }
}

fn check(rule: &Rule, logic: &impl Logic) {
    let table = |holds: &dyn Fn(usize) -> bool| -> [u64; 8] {
        std::array::from_fn(|lane| (0..64).map(|bit| u64::from(holds(64 * lane + bit)) << bit).sum())
    };
    let [n, ne, e, se, s, sw, w, nw, cell] =
        std::array::from_fn(|input| Emulated(table(&|index| (index >> input) & 1 != 0)));
    let next = logic.circuit().next(&Line::new(nw, n, ne), &Line::new(w, cell, e), &Line::new(sw, s, se));
    assert_eq!(next.0, table(&|index| rule.next(index > 255, index as u8)), "{rule}");
}

#[test]
fn circuits_match_their_rules() {
    check(&Rule::default(), &Conway);
    for rule in
        Rule::named().map(|(_, rule)| rule).chain(["B/S", "B8/S0", "B12345678/S8"].map(|rule| rule.parse().unwrap()))
    {
        check(&rule, &WithExceptions::new(&rule));
        if rule.is_life_like() {
            check(&rule, &LifeLike::of(&rule));
        }
    }
}

#[test]
fn every_algorithm_agrees_on_eight_lanes() -> Result<(), Error> {
    use crate::algorithm::{self, Setup};
    use crate::threads::Threads;
    use crate::{Algorithm, Count, Pattern, Size, Topology};

    let rule = Rule::default();
    let portable = Kernel::new(&rule, Some(Simd::Portable))?;
    let emulated = Kernel { emulated: true, ..portable.clone() };
    for (width, height) in [(1, 1), (64, 9), (511, 40), (512, 33), (513, 70), (1100, 64)] {
        let size = Size::new(width, height)?;
        let soup = Pattern::random(size, 0.4, width)?;
        for (algorithm, topology) in [
            (Algorithm::Tiles, Topology::Plane),
            (Algorithm::HashLife, Topology::Plane),
            (Algorithm::Dense, Topology::Bounded(size)),
            (Algorithm::Dense, Topology::Torus(size)),
        ] {
            let result = |kernel: &Kernel| {
                let mut stepper =
                    (algorithm::entry(algorithm).start)(&soup, &Setup { axes: topology.axes(), kernel, memory: None })?;
                let mut remaining = Count::from(21u8);
                while !remaining.is_zero() {
                    remaining.0 -= stepper.advance(&remaining, &Threads::new(None), &mut || true)?.0;
                }
                stepper.pattern()
            };
            assert_eq!(result(&emulated)?, result(&portable)?, "{algorithm} on {topology}");
        }
    }
    Ok(())
}
