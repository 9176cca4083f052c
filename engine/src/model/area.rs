//! Cells and rectangles whose positions fit a machine word, for work that takes cells or objects one by one.

use std::cmp::Ordering;
use std::ops::{Add, Mul, Sub};

use crate::model::geometry::{Point, Rect};
use crate::system::Error;

/// A position or a displacement. Cells sort in reading order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Cell {
    pub(crate) y: i64,
    pub(crate) x: i64,
}

impl Cell {
    /// Positions below 2^this leave room for any run, and are exact as floating-point numbers.
    const BITS: u32 = 51;

    pub(crate) fn of(point: &Point) -> Result<Self, Error> {
        let small = |coord| i64::try_from(coord).ok().filter(|value| value.unsigned_abs() >> Self::BITS == 0);
        small(&point.x).zip(small(&point.y)).map(|(x, y)| Self { x, y }).ok_or(Error::TooLargeToAnalyse)
    }

    pub(crate) fn point(self) -> Point {
        Point::new(self.x, self.y)
    }

    pub(crate) fn axes(self) -> [i64; 2] {
        [self.x, self.y]
    }
}

impl Ord for Cell {
    /// As one wide number, so that sorting has no branch to mispredict.
    fn cmp(&self, other: &Self) -> Ordering {
        let key = |cell: &Self| (i128::from(cell.y) << 64) | i128::from((cell.x ^ i64::MIN) as u64);
        key(self).cmp(&key(other))
    }
}

impl PartialOrd for Cell {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Add for Cell {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y }
    }
}

impl Sub for Cell {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y }
    }
}

impl Mul<i64> for Cell {
    type Output = Self;

    fn mul(self, times: i64) -> Self {
        Self { x: self.x * times, y: self.y * times }
    }
}

/// A rectangle, by its top-left and bottom-right cells.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Area {
    pub(crate) first: Cell,
    pub(crate) last: Cell,
}

impl Area {
    pub(crate) fn of(cell: Cell) -> Self {
        Self { first: cell, last: cell }
    }

    pub(crate) fn union(self, other: Self) -> Self {
        Self {
            first: Cell { x: self.first.x.min(other.first.x), y: self.first.y.min(other.first.y) },
            last: Cell { x: self.last.x.max(other.last.x), y: self.last.y.max(other.last.y) },
        }
    }

    pub(crate) fn encloses(self, other: Self) -> bool {
        self.union(other) == self
    }

    pub(crate) fn middle(self) -> Cell {
        Cell { x: self.first.x.midpoint(self.last.x), y: self.first.y.midpoint(self.last.y) }
    }

    pub(crate) fn widened(self, margin: i64) -> Self {
        let margin = Cell { x: margin, y: margin };
        Self { first: self.first - margin, last: self.last + margin }
    }

    /// The same area, with positions that count from `origin`.
    pub(crate) fn seen_from(self, origin: Cell) -> Self {
        self.shifted(origin * -1)
    }

    pub(crate) fn shifted(self, offset: Cell) -> Self {
        Self { first: self.first + offset, last: self.last + offset }
    }

    /// The cells that both hold, if there are any.
    #[inline]
    pub(crate) fn intersection(self, other: Self) -> Option<Self> {
        let first = Cell { x: self.first.x.max(other.first.x), y: self.first.y.max(other.first.y) };
        let last = Cell { x: self.last.x.min(other.last.x), y: self.last.y.min(other.last.y) };
        (first.x <= last.x && first.y <= last.y).then_some(Self { first, last })
    }

    /// Whether they share a cell. It has no branch to mispredict.
    #[inline]
    pub(crate) fn overlaps(self, other: Self) -> bool {
        let (before, after) = (other.last - self.first, self.last - other.first);
        before.x | before.y | after.x | after.y >= 0
    }

    pub(crate) fn contains(self, cell: Cell) -> bool {
        self.encloses(Self::of(cell))
    }

    pub(crate) fn cell_count(self) -> usize {
        self.size().iter().product()
    }

    /// In reading order.
    pub(crate) fn cells(self) -> impl Iterator<Item = Cell> {
        (self.first.y..=self.last.y).flat_map(move |y| (self.first.x..=self.last.x).map(move |x| Cell { x, y }))
    }

    /// The width and the height.
    #[inline]
    pub(crate) fn size(self) -> [usize; 2] {
        (self.last - self.first).axes().map(|length| length as usize + 1)
    }

    /// The king's moves between the nearest cells of two areas, or less if they overlap.
    pub(crate) fn distance(self, other: Self) -> i64 {
        let (before, after) = (self.first - other.last, other.first - self.last);
        before.x.max(before.y).max(after.x).max(after.y)
    }

    pub(crate) fn rect(self) -> Rect {
        Rect::spanning(&self.first.point(), &self.last.point())
    }

    /// The rectangle of an area whose positions count from `origin`.
    pub(crate) fn rect_from(self, origin: &Point) -> Rect {
        Rect { corner: &self.first.point() + origin, ..self.rect() }
    }
}
