//! Brings points and patterns of any size onto a surface.

use num_integer::Integer;

use super::{Axes, Axis, Lap, Surface, Topology};
use crate::model::area::Cell;
use crate::model::geometry::{Point, Rect};
use crate::model::number::{Coord, Count};
use crate::model::pattern::Pattern;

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

impl Topology {
    /// The cell that a position stands for, across any joined edges; beyond a dead edge, the nearest one.
    pub fn nearest_cell(self, position: &Point) -> Point {
        let axes = self.axes();
        let within_period = |axis: usize, position: &Coord| match (axes.0[axis], axes.periods()[axis]) {
            (_, Some(period)) => Coord(position.0.mod_floor(&period.into())),
            (Axis::Dead(length), _) => position.clone().clamp(0.into(), (length - 1).into()),
            _ => position.clone(),
        };
        let position = Point { x: within_period(0, &position.x), y: within_period(1, &position.y) };
        match Cell::of(&position) {
            Ok(cell) => axes.lap_home(cell).cell(cell).point(),
            // Only a straight surface reaches so far.
            Err(_) => position,
        }
    }

    /// The cells that lie on the surface as they are.
    pub(crate) fn clip(self, cells: Pattern) -> Pattern {
        crop(cells, &Point::default(), self.axes().lengths())
    }

    /// The cell that a position is, across any joined edges. Beyond dead ones it stays where it is, and is no cell.
    pub fn across_edges(self, position: Point) -> Point {
        // No surface has both joined and dead edges.
        if self.axes().wraps() { self.nearest_cell(&position) } else { position }
    }

    /// Whether a shift by a whole length changes nothing, as on a torus or a tube.
    pub fn is_periodic(self) -> bool {
        matches!(self.kind(), Surface::Torus | Surface::Tube)
    }

    /// The cells as they come to lie here: across joined edges, and not at all beyond dead ones. Those more than a whole
    /// board away are lost. On a torus or a tube, the pattern is first brought back by whole lengths.
    pub fn place(self, cells: &Pattern) -> Pattern {
        let corner = self.is_periodic().then(|| cells.bounds()).flatten().unwrap_or_default().corner;
        let whole_lengths = |at: Coord, length: Option<u64>| match length.map(Coord::from) {
            Some(length) => at / length.clone() * length,
            None => Coord::default(),
        };
        let [width, height] = self.lengths();
        let near = cells.shift(&-&Point::new(whole_lengths(corner.x, width), whole_lengths(corner.y, height)));
        self.clip(gather(self.axes(), &near, self.axes().neighbouring_laps().map(Lap::inverse), &Point::default()))
    }

    /// As [`Topology::place`] if no cell is lost, or else the number of those for which there is no room.
    pub fn try_place(self, cells: &Pattern) -> Result<Pattern, Count> {
        let placed = self.place(cells);
        let lost = cells.population().checked_sub(&placed.population()).unwrap_or_default();
        if lost.is_zero() { Ok(placed) } else { Err(lost) }
    }

    /// The cells with their copies beyond the joined edges, as far as `margin` from the surface.
    pub(crate) fn with_surroundings(self, cells: &Pattern, margin: Count) -> Pattern {
        let Some(bounds) = cells.bounds().filter(|_| self.axes().wraps()) else { return cells.clone() };
        let window = self.widen(bounds).padded(margin);
        self.axes().neighbouring_laps().fold(Pattern::default(), |all, lap| all | lap.pattern(cells).crop(&window))
    }

    /// The cells within a rectangle, which may reach across joined edges.
    pub fn crop(self, cells: &Pattern, rect: &Rect) -> Pattern {
        cells & self.place(&Pattern::filled(rect))
    }

    /// The offsets of the cells from `origin`, taken the shorter way across joined edges. On a sphere or a
    /// cross-surface they are taken within the board.
    pub fn offsets_from(self, origin: &Point, cells: &Pattern) -> Pattern {
        // Near a corner of a sphere or a cross-surface, the surroundings hold some cells twice and others not at all.
        if matches!(self.kind(), Surface::Sphere | Surface::CrossSurface) {
            return cells.shift(&-origin);
        }
        let axes = self.axes();
        let [x, y] = axes.circumferences().map(|length| length.map_or(0, |length| length / 2));
        gather(axes, cells, axes.neighbouring_laps(), &(origin - &Point::new(x, y))).shift(&-origin)
    }
}

/// The cells after each of some laps, as far as they lie within the board's width and height from `corner`.
fn gather(axes: Axes, cells: &Pattern, laps: impl Iterator<Item = Lap>, corner: &Point) -> Pattern {
    laps.fold(Pattern::default(), |all, lap| all | crop(lap.pattern(cells), corner, axes.circumferences()))
}
