//! The size of a board.

use std::fmt;

use crate::model::geometry::{Point, Rect};
use crate::system::Error;

/// The width and height of a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    width: u64,
    height: u64,
}

impl Size {
    /// The most cells that a board can have.
    pub const MAX_CELLS: u64 = 1 << 36;

    /// Checks that a board of this size has at least one cell and at most [`Size::MAX_CELLS`].
    pub fn new(width: u64, height: u64) -> Result<Self, Error> {
        match width.checked_mul(height) {
            Some(1..=Self::MAX_CELLS) => Ok(Self { width, height }),
            _ => Err(Error::BoardSize),
        }
    }

    /// The size of a board that is as large as `rect`.
    pub fn of(rect: &Rect) -> Result<Self, Error> {
        let length = |count| u64::try_from(count).map_err(|_| Error::BoardSize);
        Self::new(length(&rect.width)?, length(&rect.height)?)
    }

    /// The number of columns.
    pub fn width(self) -> u64 {
        self.width
    }

    /// The number of rows.
    pub fn height(self) -> u64 {
        self.height
    }

    /// The board's cells. Its top-left cell is (0, 0).
    pub fn rect(self) -> Rect {
        Rect::new(Point::default(), self.width, self.height)
    }

    /// This size with width and height exchanged.
    pub fn transposed(self) -> Self {
        Self { width: self.height, height: self.width }
    }

    pub(crate) fn lengths(self) -> [i64; 2] {
        [self.width as i64, self.height as i64]
    }

    pub(crate) fn cells(self) -> u64 {
        self.width * self.height
    }
}

impl fmt::Display for Size {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}x{}", self.width, self.height)
    }
}
