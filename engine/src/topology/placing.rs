//! Brings points and patterns of any size onto a surface.

use num_integer::Integer;

use super::{Axes, Axis, Lap};
use crate::area::Cell;
use crate::{Combine, Coord, Pattern, Point, Rect};

/// The cells that lie within `lengths` from `corner`, along the axes that have a length.
fn crop(cells: Pattern, corner: &Point, lengths: [Option<i64>; 2]) -> Pattern {
    let Some(bounds) = (lengths != [None; 2]).then(|| cells.bounds()).flatten() else { return cells };
    cells.crop(&with_lengths(bounds, corner, lengths))
}

/// The rectangle, with `lengths` from `corner` along the axes that have a length.
pub(super) fn with_lengths(rect: Rect, corner: &Point, [width, height]: [Option<i64>; 2]) -> Rect {
    let (x, width) = width.map_or((rect.corner.x, rect.width), |width| (corner.x.clone(), (width as u64).into()));
    let (y, height) = height.map_or((rect.corner.y, rect.height), |height| (corner.y.clone(), (height as u64).into()));
    Rect { corner: Point { x, y }, width, height }
}

impl Axes {
    pub(super) fn nearest_cell(self, position: &Point) -> Point {
        let within_period = |axis: usize, position: &Coord| match (self.0[axis], self.periods()[axis]) {
            (_, Some(period)) => Coord(position.0.mod_floor(&period.into())),
            (Axis::Dead(length), _) => position.clone().clamp(0.into(), (length - 1).into()),
            _ => position.clone(),
        };
        let position = Point { x: within_period(0, &position.x), y: within_period(1, &position.y) };
        match Cell::of(&position) {
            Ok(cell) => self.lap_home(cell).cell(cell).point(),
            // Only a straight surface reaches so far.
            Err(_) => position,
        }
    }

    /// The cells that lie on the surface as they are.
    pub(crate) fn clip(self, cells: Pattern) -> Pattern {
        crop(cells, &Point::default(), self.lengths())
    }

    /// The cells after each of some laps, as far as they lie within the board's width and height from `corner`.
    fn gather(self, cells: &Pattern, laps: impl Iterator<Item = Lap>, corner: &Point) -> Pattern {
        let copies = laps.map(|lap| crop(lap.pattern(cells), corner, self.circumferences()));
        copies.fold(Pattern::default(), |all, copy| all.combine(Combine::Or, &copy))
    }

    pub(super) fn place(self, cells: &Pattern) -> Pattern {
        self.clip(self.gather(cells, self.neighbouring_laps().map(Lap::inverse), &Point::default()))
    }

    pub(super) fn offsets_from(self, origin: &Point, cells: &Pattern) -> Pattern {
        // Near a corner of a sphere or a cross-surface, the surroundings hold some cells twice and others not at all.
        if !self.0.iter().any(|axis| axis.is_straight()) {
            return cells.shift(&-origin);
        }
        let [x, y] = self.circumferences().map(|length| length.map_or(0, |length| length / 2));
        self.gather(cells, self.neighbouring_laps(), &(origin - &Point::new(x, y))).shift(&-origin)
    }
}
