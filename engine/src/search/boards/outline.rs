//! Where on a board some patches lie, as far as their strips and their bands tell.

use crate::kernel::patches::SIDE;
use crate::model::area::{Area, Cell};

/// The empty bands or strips that set a spaceship apart from the rest.
const GAP: u32 = 2;

/// The patches in which some strips cross some bands. Each of those is a bit.
#[derive(Clone, Copy, Default)]
pub(in crate::search) struct Outline {
    pub(super) strips: u64,
    pub(super) bands: u64,
}

/// The first group of some bands or strips and the last, if gaps part them into several.
fn ends(lines: u64) -> Option<[u64; 2]> {
    let lasts = lines & !(1..=GAP).fold(0, |following, distance| following | lines >> distance);
    let last_but_one = (lasts ^ 1 << lasts.checked_ilog2()?).checked_ilog2()?;
    let up_to = |line: u32| u64::MAX >> (u64::BITS - 1 - line);
    Some([lines & up_to(lasts.trailing_zeros()), lines & !up_to(last_but_one)])
}

impl Outline {
    pub(super) fn around(area: Area) -> Self {
        let lines = |first: i64, last: i64| (2 << (last as usize / SIDE)) - (1 << (first as usize / SIDE));
        Self { strips: lines(area.first.x, area.last.x), bands: lines(area.first.y, area.last.y) }
    }

    pub(super) fn union(self, other: Self) -> Self {
        Self { strips: self.strips | other.strips, bands: self.bands | other.bands }
    }

    pub(in crate::search) fn area(self) -> Option<Area> {
        let corner = |strip: u32, band: u32| Cell { x: strip.into(), y: band.into() } * SIDE as i64;
        let end = corner(self.strips.checked_ilog2()? + 1, self.bands.checked_ilog2()? + 1);
        let first = corner(self.strips.trailing_zeros(), self.bands.trailing_zeros());
        Some(Area { first, last: end - Cell { x: 1, y: 1 } })
    }

    /// Its outermost bands or strips, where they lie apart from the rest and none is among those of `other`. Each
    /// comes with the rest.
    pub(super) fn ends_without(self, other: Self) -> impl Iterator<Item = [Self; 2]> {
        let parted = |lines: u64, other: u64| {
            ends(lines).into_iter().flatten().filter(move |end| end & other == 0).map(move |end| [end, lines ^ end])
        };
        let bands = parted(self.bands, other.bands).map(move |parts| parts.map(|bands| Self { bands, ..self }));
        bands.chain(parted(self.strips, other.strips).map(move |parts| parts.map(|strips| Self { strips, ..self })))
    }
}

#[cfg(test)]
mod tests {
    use super::ends;

    #[test]
    fn only_a_gap_of_two_parts_lines() {
        assert_eq!([0, 0b1, 0b1010_1100].map(ends), [None; 3]);
        assert_eq!(ends(0b1001), Some([0b1, 0b1000]));
        assert_eq!(ends(0b1010_0100_0110), Some([0b110, 0b1010_0000_0000]));
    }
}
