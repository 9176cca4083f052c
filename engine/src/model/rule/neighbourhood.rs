//! Which of the eight nearest cells a rule looks at.
//!
//! A set of neighbours is a byte with north in bit 0, going clockwise.

use crate::model::area::Cell;
use crate::model::symmetry::Symmetry;

/// Where the neighbour of each bit lies.
pub(crate) const OFFSETS: [Cell; 8] = [
    Cell { x: 0, y: -1 },
    Cell { x: 1, y: -1 },
    Cell { x: 1, y: 0 },
    Cell { x: 1, y: 1 },
    Cell { x: 0, y: 1 },
    Cell { x: -1, y: 1 },
    Cell { x: -1, y: 0 },
    Cell { x: -1, y: -1 },
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Neighbourhood {
    Moore,
    /// Without the north-east and the south-west.
    Hexagonal,
    /// Without the corners.
    VonNeumann,
}

impl Neighbourhood {
    pub(super) fn mask(self) -> u8 {
        match self {
            Self::Moore => 0b1111_1111,
            Self::Hexagonal => 0b1101_1101,
            Self::VonNeumann => 0b0101_0101,
        }
    }

    /// Each neighbour's bit, and where it lies.
    pub(super) fn members(self) -> impl Iterator<Item = (u8, Cell)> {
        (0..8).map(|index| 1 << index).zip(OFFSETS).filter(move |(bit, _)| self.mask() & bit != 0)
    }

    /// The symmetries of its grid. Each only exchanges the neighbours.
    pub(super) fn symmetries(self) -> Vec<Symmetry> {
        if self == Self::Hexagonal { Symmetry::hexagonal() } else { Symmetry::square() }
    }
}

/// Where a symmetry takes a set of neighbours. Those that it takes further away are left out.
pub(super) fn image(neighbours: u8, symmetry: Symmetry) -> u8 {
    let sources = OFFSETS.into_iter().enumerate().filter(|(index, _)| (neighbours >> index) & 1 != 0);
    let targets = sources.filter_map(|(_, offset)| OFFSETS.iter().position(|&other| other == symmetry.apply(offset)));
    targets.fold(0, |all, index| all | 1 << index)
}
