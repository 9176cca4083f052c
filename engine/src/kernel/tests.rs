//! Checks the circuit of Life and every algorithm on eight lanes with three-input gates, whatever the processor has.

use std::ops::{BitAnd, BitOr, BitXor};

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

impl Logic for Emulated {
    const TERNARY: bool = true;

    fn splat(word: u64) -> Self {
        Self([word; 8])
    }
}

impl simd::Bytes for Emulated {}

impl Lanes for Emulated {
    const WORDS: usize = 8;
    type Patch = Self;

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
        crate::model::bits::occupancy(&self.0)[1]
    }
}

impl Emulated {
    fn with_rows(self, other: Self, combine: impl Fn(u16, u16) -> u16) -> Self {
        let [own, other]: [[u16; 32]; 2] = bytemuck::cast([self.0, other.0]);
        Self::from_rows(&std::array::from_fn::<_, 32, _>(|row| combine(own[row], other[row])))
    }
}

impl PatchVector for Emulated {
    const PATCHES: usize = 2;

    fn from_rows(rows: &[u16]) -> Self {
        Self(bytemuck::pod_read_unaligned(bytemuck::cast_slice(&rows[..32])))
    }
    fn write_rows(self, rows: &mut [u16]) {
        rows[..32].copy_from_slice(bytemuck::cast_slice(&self.0));
    }
    fn moved_east(self, west: Self) -> Self {
        self.with_rows(west, |own, west| own << 1 | west >> 15)
    }
    fn moved_west(self, east: Self) -> Self {
        self.with_rows(east, |own, east| own >> 1 | east << 15)
    }
    fn empty_quarters(self) -> usize {
        self.occupied() as usize ^ 0xff
    }
}

impl Kernel {
    /// A kernel that runs on [`Emulated`].
    pub(crate) fn emulated(rule: &Rule) -> Result<Self, Error> {
        Ok(Self { emulated: true, ..Self::new(rule, Some(Simd::Portable))? })
    }
}

#[test]
fn every_algorithm_agrees_on_eight_lanes() -> Result<(), Error> {
    use crate::algorithm::{self, Setup};
    use crate::model::{Count, Pattern, Size, Topology};
    use crate::system::Algorithm;
    use crate::system::threads::Threads;

    let sizes = [(1, 1), (64, 9), (511, 40), (512, 33), (513, 70), (1100, 64)];
    let rules = ["Life", "B02a/S1c24-k", "345/2/4", "LifeSuper", "R2,C3,S2-6,B4-7,NN"];
    for (rule, (width, height)) in rules.into_iter().flat_map(|rule| sizes.map(|size| (rule, size))) {
        let portable = Kernel::new(&rule.parse().unwrap(), Some(Simd::Portable))?;
        let emulated = Kernel::emulated(portable.rule())?;
        let size = Size::new(width, height)?;
        let planes =
            (0..portable.rule().states().ilog2()).map(|plane| Pattern::random(size, 0.4, width + u64::from(plane)));
        let soup = Pattern::from_planes(planes.collect::<Result<Vec<_>, _>>()?.iter().map(|plane| plane.plane(0)));
        for (algorithm, topology) in [
            (Algorithm::Tiles, Topology::Plane),
            (Algorithm::HashLife, Topology::Plane),
            (Algorithm::StreamLife, Topology::Plane),
            (Algorithm::Dense, Topology::Bounded(size)),
            (Algorithm::Dense, Topology::Torus(size)),
            (Algorithm::Dense, format!("C{width},{height}").parse().unwrap()),
        ] {
            // Only tiles serve every rule.
            let entry = |algorithm| algorithm::entry(Some(algorithm), portable.rule(), topology.axes());
            let Ok(entry) = entry(algorithm).or(entry(Algorithm::Tiles)) else { continue };
            let result = |kernel: &Kernel| {
                let mut stepper = (entry.start)(&soup, &Setup { axes: topology.axes(), kernel, memory: None })?;
                let mut done = Count::default();
                while let Some(remaining) = Count::from(21u8).checked_sub(&done).filter(|left| !left.is_zero()) {
                    done += &stepper.advance(Parity::of(&done), &remaining, &Threads::new(None), &mut || true)?;
                }
                stepper.pattern()
            };
            assert_eq!(result(&emulated)?, result(&portable)?, "{algorithm} on {topology}");
        }
    }
    Ok(())
}
