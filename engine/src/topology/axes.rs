//! How the two axes of a surface end, and the geometry that follows from it.

use num_integer::Integer;

use super::Size;
use crate::area::{Area, Cell};
use crate::{Combine, Coord, Pattern, Point, Rect};

/// How one axis ends. Its cells count from 0.
///
/// Whatever depends on this matches it in full. So a new kind of edge does not compile until each algorithm either serves
/// it or refuses it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Axis {
    Unbounded,
    /// After this many cells, at an edge beyond which all is dead.
    Dead(i64),
    /// After this many cells, where it begins again.
    Wrapped(i64),
}

impl Axis {
    pub(crate) fn length(self) -> Option<i64> {
        match self {
            Self::Unbounded => None,
            Self::Dead(length) | Self::Wrapped(length) => Some(length),
        }
    }

    /// Its length, if it wraps.
    #[inline]
    pub(crate) fn circumference(self) -> Option<i64> {
        match self {
            Self::Unbounded | Self::Dead(_) => None,
            Self::Wrapped(length) => Some(length),
        }
    }

    /// The position on the axis that any position stands for, unless it is beyond a dead edge.
    #[inline]
    pub(crate) fn locate(self, position: i64) -> Option<i64> {
        match self {
            Self::Unbounded => Some(position),
            Self::Dead(length) => (0..length).contains(&position).then_some(position),
            Self::Wrapped(length) => Some(position.rem_euclid(length)),
        }
    }

    fn nearest(self, position: &Coord) -> Coord {
        match self {
            Self::Unbounded => position.clone(),
            Self::Dead(length) => position.clone().clamp(0.into(), (length - 1).into()),
            Self::Wrapped(length) => Coord(position.0.mod_floor(&length.into())),
        }
    }

    /// Whether cells from `first` to `last` evolve as if the axis had no end, given that cells up to `contact` apart
    /// share a neighbour.
    fn has_room(self, first: i64, last: i64, contact: i64) -> bool {
        match self {
            Self::Unbounded => true,
            Self::Dead(length) => first >= 0 && last < length,
            Self::Wrapped(length) => last - first + contact < length,
        }
    }
}

/// The x and the y axis.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Axes(pub(crate) [Axis; 2]);

/// The offset that moves the widest empty stretch of a ring to its seam.
fn gap_to_seam(mut positions: Vec<i64>, length: i64) -> i64 {
    positions.sort_unstable();
    let Some(&last) = positions.last() else { return 0 };
    let before = std::iter::once(last - length).chain(positions.iter().copied());
    let widest = before.zip(&positions).map(|(before, &after)| (after - before, after)).max();
    widest.map_or(0, |(gap, after)| gap / 2 - after)
}

impl Axes {
    pub(crate) const PLANE: Self = Self([Axis::Unbounded; 2]);

    pub(crate) fn size(self) -> Option<Size> {
        let [width, height] = self.0.map(Axis::length);
        Some(Size::new(width? as u64, height? as u64).expect("the lengths of a board are those of its size"))
    }

    pub(crate) fn circumferences(self) -> [Option<i64>; 2] {
        self.0.map(Axis::circumference)
    }

    pub(crate) fn wraps(self) -> bool {
        self.circumferences() != [None; 2]
    }

    pub(crate) fn has_dead_edges(self) -> bool {
        self.0.iter().any(|axis| axis.length().is_some() && axis.circumference().is_none())
    }

    /// The cell that a position stands for, unless it is beyond a dead edge.
    #[inline]
    pub(crate) fn locate(self, cell: Cell) -> Option<Cell> {
        Some(Cell { x: self.0[0].locate(cell.x)?, y: self.0[1].locate(cell.y)? })
    }

    /// The cells that some positions stand for, in order.
    pub(crate) fn locate_all(self, cells: impl IntoIterator<Item = Cell>) -> Vec<Cell> {
        let mut located: Vec<_> = cells.into_iter().filter_map(|cell| self.locate(cell)).collect();
        located.sort();
        located
    }

    pub(super) fn nearest_cell(self, position: &Point) -> Point {
        Point { x: self.0[0].nearest(&position.x), y: self.0[1].nearest(&position.y) }
    }

    /// Whether the ends of the axes make no difference to cells within an area, which act up to `contact` apart.
    pub(crate) fn has_room(self, area: Area, contact: i64) -> bool {
        (0..2).all(|axis| self.0[axis].has_room(area.first.axes()[axis], area.last.axes()[axis], contact))
    }

    /// The whole laps that bring `area` nearest to `anchor`.
    #[inline]
    pub(crate) fn laps_towards(self, anchor: Area, area: Area) -> Cell {
        let twice_apart = ((anchor.first + anchor.last) - (area.first + area.last)).axes();
        let laps = |axis: usize| match self.0[axis].circumference() {
            Some(length) => (twice_apart[axis] + length).div_euclid(2 * length) * length,
            None => 0,
        };
        Cell { x: laps(0), y: laps(1) }
    }

    /// As [`Area::distance`], by the shortest way.
    #[inline]
    pub(crate) fn distance(self, a: Area, b: Area) -> i64 {
        a.distance(b.shifted(self.laps_towards(a, b)))
    }

    /// The offsets of a cell's copies up to one lap away, itself included.
    pub(crate) fn neighbouring_laps(self) -> Vec<Cell> {
        let [across, down] =
            self.circumferences().map(|length| length.map_or(vec![0], |length| vec![-length, 0, length]));
        down.iter().flat_map(|&y| across.iter().map(move |&x| Cell { x, y })).collect()
    }

    /// The cells, moved round so that the seams cut them as little as can be.
    pub(crate) fn clear_of_seams(self, cells: &[Cell]) -> Vec<Cell> {
        if !self.wraps() {
            return cells.to_vec();
        }
        let offset = |axis: usize| {
            let positions = || cells.iter().map(|cell| cell.axes()[axis]).collect();
            self.0[axis].circumference().map_or(0, |length| gap_to_seam(positions(), length))
        };
        let offset = Cell { x: offset(0), y: offset(1) };
        self.locate_all(cells.iter().map(|&cell| cell + offset))
    }

    /// The cells that lie within `lengths` from `corner`, along the axes that have a length.
    fn crop(cells: Pattern, corner: &Point, lengths: [Option<i64>; 2]) -> Pattern {
        let Some(mut window) = (lengths != [None; 2]).then(|| cells.bounds()).flatten() else { return cells };
        if let Some(width) = lengths[0] {
            window = Rect::new(Point::new(corner.x.clone(), window.corner.y), width as u64, window.height);
        }
        if let Some(height) = lengths[1] {
            window = Rect::new(Point::new(window.corner.x, corner.y.clone()), window.width, height as u64);
        }
        cells.crop(&window)
    }

    /// The cells that lie on the surface as they are.
    pub(crate) fn clip(self, cells: Pattern) -> Pattern {
        Self::crop(cells, &Point::default(), self.0.map(Axis::length))
    }

    /// The cells, brought by up to one lap into the lap that begins at `corner`.
    pub(super) fn fold(self, cells: &Pattern, corner: &Point) -> Pattern {
        let copies = self
            .neighbouring_laps()
            .into_iter()
            .map(|lap| Self::crop(cells.shift(&lap.point()), corner, self.circumferences()));
        copies.fold(Pattern::default(), |all, copy| all.combine(Combine::Or, &copy))
    }
}
