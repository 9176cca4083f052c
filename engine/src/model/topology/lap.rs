//! The moves between the copies of a board.
//!
//! A surface with joined edges is the plane, tiled with copies of the board that are shifted, mirrored or turned so that
//! joined edges meet. A position beyond an edge lies in such a copy.

use crate::model::area::{Area, Cell};
use crate::model::geometry::Transform;
use crate::model::pattern::Pattern;
use crate::model::state_cell::StateCell;
use crate::model::symmetry::Symmetry;

/// A move of the plane that takes each copy of the board to another: a turn or flip about (0, 0), and then a shift.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Lap {
    pub(crate) symmetry: Symmetry,
    offset: Cell,
}

impl Lap {
    pub(crate) const NONE: Self = Self::shift(Cell { x: 0, y: 0 });

    pub(super) const fn shift(offset: Cell) -> Self {
        Self { symmetry: Symmetry::IDENTITY, offset }
    }

    pub(super) fn new(transform: Transform, offset: Cell) -> Self {
        Self { symmetry: transform.into(), offset }
    }

    #[inline]
    pub(crate) fn cell(self, cell: Cell) -> Cell {
        self.symmetry.apply(cell) + self.offset
    }

    #[inline]
    pub(crate) fn carry(self, cell: StateCell) -> StateCell {
        cell.at(self.cell(cell.cell()))
    }

    #[inline]
    pub(crate) fn area(self, area: Area) -> Area {
        Area::of(self.cell(area.first)).union(Area::of(self.cell(area.last)))
    }

    pub(super) fn pattern(self, cells: &Pattern) -> Pattern {
        cells.transform(self.symmetry.transform().expect("a board is a rectangle")).shift(&self.offset.point())
    }

    pub(super) fn then(self, next: Self) -> Self {
        Self { symmetry: self.symmetry.then(next.symmetry), offset: next.cell(self.offset) }
    }

    pub(crate) fn inverse(self) -> Self {
        let symmetry = self.symmetry.inverse();
        Self { symmetry, offset: symmetry.apply(self.offset) * -1 }
    }
}
