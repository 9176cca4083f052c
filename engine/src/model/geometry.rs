//! Points, rectangles and the symmetries of the square. x grows to the right and y downward.

use std::ops::{Add, Neg, Sub};

use crate::model::number::{Coord, Count};

/// The position of a cell, or a displacement.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Point {
    /// The column.
    pub x: Coord,
    /// The row.
    pub y: Coord,
}

impl Point {
    /// The point in column `x` of row `y`.
    pub fn new(x: impl Into<Coord>, y: impl Into<Coord>) -> Self {
        Self { x: x.into(), y: y.into() }
    }
}

impl Add for &Point {
    type Output = Point;

    fn add(self, other: &Point) -> Point {
        Point { x: &self.x + &other.x, y: &self.y + &other.y }
    }
}

impl Sub for &Point {
    type Output = Point;

    fn sub(self, other: &Point) -> Point {
        Point { x: &self.x - &other.x, y: &self.y - &other.y }
    }
}

impl Neg for &Point {
    type Output = Point;

    fn neg(self) -> Point {
        &Point::default() - self
    }
}

/// A rectangle of cells.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rect {
    /// The top-left cell.
    pub corner: Point,
    /// The number of columns.
    pub width: Count,
    /// The number of rows.
    pub height: Count,
}

impl Rect {
    /// The rectangle whose top-left cell is `corner`.
    pub fn new(corner: Point, width: impl Into<Count>, height: impl Into<Count>) -> Self {
        Self { corner, width: width.into(), height: height.into() }
    }

    /// The smallest rectangle that holds both cells.
    pub fn spanning(a: &Point, b: &Point) -> Self {
        let length = |a: &Coord, b: &Coord| Count((a - b).0.into_parts().1 + 1u8);
        let corner = Point::new((&a.x).min(&b.x).clone(), (&a.y).min(&b.y).clone());
        Self { corner, width: length(&a.x, &b.x), height: length(&a.y, &b.y) }
    }

    /// The smallest rectangle that holds both. Each must have at least one cell.
    pub fn union(&self, other: &Rect) -> Self {
        let (first, last) = (Self::spanning(&self.corner, &other.corner), Self::spanning(&self.last(), &other.last()));
        Self::spanning(&first.corner, &last.last())
    }

    /// The cells that both hold, if there are any.
    pub fn intersection(&self, other: &Rect) -> Option<Self> {
        let first = Self::spanning(&self.corner, &other.corner).last();
        let last = Self::spanning(&self.last(), &other.last()).corner;
        (first.x <= last.x && first.y <= last.y).then(|| Self::spanning(&first, &last))
    }

    /// This rectangle, moved by an offset.
    pub fn shift(&self, offset: &Point) -> Self {
        Self { corner: &self.corner + offset, ..self.clone() }
    }

    /// This rectangle with so many more cells on each side.
    pub fn padded(&self, margin: impl Into<Count>) -> Self {
        let margin = margin.into();
        let margin = Point::new(margin.clone(), margin);
        Self::spanning(&(&self.corner - &margin), &(&self.last() + &margin))
    }

    /// The middle cell, or the one to the south-east of the middle.
    pub fn middle(&self) -> Point {
        &self.corner + &Point::new(self.width.clone() >> 1, self.height.clone() >> 1)
    }

    /// The bottom-right cell.
    pub fn last(&self) -> Point {
        &(&self.corner + &Point::new(self.width.clone(), self.height.clone())) - &Point::new(1, 1)
    }

    /// Whether the cell lies inside.
    pub fn contains(&self, cell: &Point) -> bool {
        let last = self.last();
        (&self.corner.x..=&last.x).contains(&&cell.x) && (&self.corner.y..=&last.y).contains(&&cell.y)
    }
}

/// One of the eight symmetries of the square. Each keeps the cell (0, 0) in place.
///
/// Each has a word, such as `rot90` or `flip-horizontal`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Transform {
    /// Changes nothing.
    #[strum(to_string = "rot0")]
    Identity,
    /// A quarter turn clockwise: (x, y) becomes (-y, x).
    #[strum(to_string = "rot90")]
    Rotate90,
    /// A half turn: (x, y) becomes (-x, -y).
    #[strum(to_string = "rot180")]
    Rotate180,
    /// A quarter turn anticlockwise: (x, y) becomes (y, -x).
    #[strum(to_string = "rot270")]
    Rotate270,
    /// Swaps left and right: (x, y) becomes (-x, y).
    FlipHorizontal,
    /// Swaps top and bottom: (x, y) becomes (x, -y).
    FlipVertical,
    /// (x, y) becomes (y, x).
    FlipDiagonal,
    /// (x, y) becomes (-y, -x).
    FlipAntidiagonal,
}

impl Transform {
    /// All eight symmetries.
    pub const ALL: [Self; 8] = [
        Self::Identity,
        Self::Rotate90,
        Self::Rotate180,
        Self::Rotate270,
        Self::FlipHorizontal,
        Self::FlipVertical,
        Self::FlipDiagonal,
        Self::FlipAntidiagonal,
    ];

    /// The turn or flip that has this word. The error lists them.
    pub fn named(word: &str) -> Result<Self, String> {
        let [_identity, steps @ ..] = Self::ALL;
        let found = steps.into_iter().find(|&step| <&str>::from(step).eq_ignore_ascii_case(word.trim()));
        found.ok_or_else(|| format!("{word:?} is no step; there are {}", steps.map(<&str>::from).join(", ")))
    }

    /// The steps that make it up, in order: swap the axes, negate x, negate y.
    pub(crate) fn steps(self) -> [bool; 3] {
        match self {
            Self::Identity => [false, false, false],
            Self::Rotate90 => [true, true, false],
            Self::Rotate180 => [false, true, true],
            Self::Rotate270 => [true, false, true],
            Self::FlipHorizontal => [false, true, false],
            Self::FlipVertical => [false, false, true],
            Self::FlipDiagonal => [true, false, false],
            Self::FlipAntidiagonal => [true, true, true],
        }
    }

    /// Whether widths become heights.
    pub fn swaps_axes(self) -> bool {
        self.steps()[0]
    }

    pub(crate) fn apply<T: Neg<Output = T>>(self, x: T, y: T) -> (T, T) {
        let [swap, negate_x, negate_y] = self.steps();
        let (x, y) = if swap { (y, x) } else { (x, y) };
        (if negate_x { -x } else { x }, if negate_y { -y } else { y })
    }

    /// Where a cell goes.
    pub fn point(self, cell: &Point) -> Point {
        let (x, y) = self.apply(cell.x.clone(), cell.y.clone());
        Point { x, y }
    }

    /// Where a rectangle with at least one cell goes.
    pub fn rect(self, rect: &Rect) -> Rect {
        Rect::spanning(&self.point(&rect.corner), &self.point(&rect.last()))
    }
}
