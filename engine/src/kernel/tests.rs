//! Checks the circuits on all 512 neighbourhoods, with three-input gates too, whatever the processor has.

use std::ops::{BitAnd, BitOr, BitXor};

use super::circuit::Blueprint;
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
        crate::bits::shadows(&self.0)[1]
    }
}

fn check(rule: &Rule, blueprint: &impl Blueprint) {
    let table = |holds: &dyn Fn(usize) -> bool| -> [u64; 8] {
        std::array::from_fn(|lane| (0..64).map(|bit| u64::from(holds(64 * lane + bit)) << bit).sum())
    };
    let [n, ne, e, se, s, sw, w, nw, cell] =
        std::array::from_fn(|input| Emulated(table(&|index| (index >> input) & 1 != 0)));
    let next = blueprint.circuit().next(&Line::new(nw, n, ne), &Line::new(w, cell, e), &Line::new(sw, s, se));
    assert_eq!(next.0, table(&|index| rule.next(index > 255, index as u8)), "{rule}");
}

#[test]
fn circuits_match_their_rules() {
    check(&Rule::default(), &Conway);
    for rule in
        Rule::named().map(|(_, rule)| rule).chain(["B/S", "B8/S0", "B12345678/S8"].map(|rule| rule.parse().unwrap()))
    {
        check(&rule, &Isotropic::new(&rule));
        if rule.is_life_like() {
            check(&rule, &LifeLike::of(&rule));
        }
    }
}

#[test]
fn every_algorithm_agrees_on_eight_lanes() -> Result<(), Error> {
    use crate::{Pattern, Size, Topology, dense::Dense, hashlife::HashLife, threads::Threads, tiles::Tiles};

    let portable = Kernel::new(&Rule::default(), Some(Simd::Portable))?;
    let threads = Threads::new(None);
    for (width, height) in [(1, 1), (64, 9), (511, 40), (512, 33), (513, 70), (1100, 64)] {
        let size = Size::new(width, height)?;
        let soup = Pattern::random(size, 0.4, width)?;
        let results = |kernel: &Kernel| {
            let mut tiles = Tiles::new(&soup, Topology::Plane, kernel, u64::MAX)?;
            let mut hashlife = HashLife::new(kernel, u64::MAX)?;
            let mut boards = [false, true].map(|wraps| Dense::new(&soup, size, wraps, kernel, u64::MAX).unwrap());
            hashlife.load(&soup)?;
            hashlife.step(4, &mut || true)?;
            for _ in 0..3 {
                tiles.step(4, &threads)?;
                boards.iter_mut().try_for_each(|board| board.step(5, &threads).map(drop))?;
            }
            Ok::<_, Error>([tiles.pattern()?, hashlife.pattern()?, boards[0].pattern()?, boards[1].pattern()?])
        };
        assert_eq!(results(&Kernel { emulated: true, ..portable.clone() })?, results(&portable)?, "{size}");
    }
    Ok(())
}
