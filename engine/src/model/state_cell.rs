//! A cell with its state, for lists of the cells that are not 0.

use std::cmp::Ordering;
use std::ops::{Add, Sub};

use crate::model::area::{Area, Cell};

/// It is as small as a [`Cell`], and sorts in reading order as quickly.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct StateCell {
    y: i64,
    /// The state is in the lowest byte.
    x_and_state: i64,
}

impl StateCell {
    #[inline]
    pub(crate) fn new(cell: Cell, state: u8) -> Self {
        Self { y: cell.y, x_and_state: cell.x << u8::BITS | i64::from(state) }
    }

    #[inline]
    pub(crate) fn cell(self) -> Cell {
        Cell { x: self.x_and_state >> u8::BITS, y: self.y }
    }

    #[inline]
    pub(crate) fn state(self) -> u8 {
        self.x_and_state as u8
    }

    /// The same state in another place.
    #[inline]
    pub(crate) fn at(self, cell: Cell) -> Self {
        Self::new(cell, self.state())
    }
}

impl Area {
    /// The bounds of some cells.
    pub(crate) fn around(cells: &[StateCell]) -> Self {
        cells.iter().map(|cell| Self::of(cell.cell())).reduce(Self::union).unwrap_or_default()
    }
}

impl Ord for StateCell {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        Cell { x: self.x_and_state, y: self.y }.cmp(&Cell { x: other.x_and_state, y: other.y })
    }
}

impl PartialOrd for StateCell {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Add<Cell> for StateCell {
    type Output = Self;

    #[inline]
    fn add(self, offset: Cell) -> Self {
        Self { y: self.y + offset.y, x_and_state: self.x_and_state + (offset.x << u8::BITS) }
    }
}

impl Sub<Cell> for StateCell {
    type Output = Self;

    #[inline]
    fn sub(self, offset: Cell) -> Self {
        self + offset * -1
    }
}
