//! How the two axes of a surface end, and so which cell a position beyond an edge stands for.

use num_integer::Integer;

use super::Lap;
use crate::model::area::Cell;
use crate::model::geometry::Transform;
use crate::model::size::Size;
use crate::model::state_cell::StateCell;

/// How one axis ends. Its cells count from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Axis {
    /// It never does.
    #[default]
    Unbounded,
    /// After this many cells, at an edge beyond which all is dead.
    Dead(i64),
    /// After this many cells, where it begins again.
    Wrapped(i64),
    /// It begins again, out of line.
    Shifted {
        /// Its cells.
        length: i64,
        /// What goes past the end comes back this much further along the other axis.
        shift: i64,
    },
    /// It begins again, and what goes past either end comes back mirrored along the other axis.
    Twisted {
        /// Its cells.
        length: i64,
        /// The mirror image lies this much less far along the other axis.
        shift: i64,
    },
    /// After this many cells, as does the other axis. The two starts are joined, and so are the two ends.
    Folded(i64),
}

impl Axis {
    pub(crate) fn length(self) -> Option<i64> {
        match self {
            Self::Unbounded => None,
            Self::Dead(length) | Self::Wrapped(length) | Self::Folded(length) => Some(length),
            Self::Shifted { length, .. } | Self::Twisted { length, .. } => Some(length),
        }
    }

    /// Its length, if its ends are joined to something.
    #[inline]
    pub(super) fn circumference(self) -> Option<i64> {
        self.length().filter(|_| !matches!(self, Self::Dead(_)))
    }

    /// Whether its ends leave the other axis alone.
    #[inline]
    pub(crate) fn is_straight(self) -> bool {
        matches!(self, Self::Unbounded | Self::Dead(_) | Self::Wrapped(_))
    }
}

/// The x and the y axis.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Axes(pub [Axis; 2]);

/// The cell that is `along` an axis and `across` it.
fn on_axis(axis: usize, along: i64, across: i64) -> Cell {
    if axis == 0 { Cell { x: along, y: across } } else { Cell { x: across, y: along } }
}

/// The copies of a sphere's board are turned about its corners, so they repeat after two in each direction.
fn lap_home_on_sphere(side: i64, cell: Cell) -> Lap {
    let [across, down] = cell.axes().map(|position| position.div_euclid(side));
    let to_corner = Lap::shift(Cell { x: across + (across & 1), y: down + (down & 1) } * -side);
    to_corner.then(match [across & 1, down & 1] {
        [0, 0] => Lap::NONE,
        [0, _] => Lap::new(Transform::Rotate90, Cell { x: -1, y: 0 }),
        [_, 0] => Lap::new(Transform::Rotate270, Cell { x: 0, y: -1 }),
        _ => Lap::new(Transform::Rotate180, Cell { x: -1, y: -1 }),
    })
}

impl Axes {
    pub(crate) const PLANE: Self = Self([Axis::Unbounded; 2]);

    pub(crate) fn lengths(self) -> [Option<i64>; 2] {
        self.0.map(Axis::length)
    }

    /// The axis that is shifted or twisted, or else the only one with a length, or else y; and its shift. With the kind
    /// and the lengths, that is all that [`Surface::axes`](super::Surface::axes) needs.
    pub fn marked(self) -> (usize, i64) {
        match self.0 {
            [_, Axis::Shifted { shift, .. } | Axis::Twisted { shift, .. }] => (1, shift),
            [Axis::Shifted { shift, .. } | Axis::Twisted { shift, .. }, _] => (0, shift),
            [Axis::Dead(_) | Axis::Wrapped(_), Axis::Unbounded] => (0, 0),
            _ => (1, 0),
        }
    }

    pub(crate) fn size(self) -> Option<Size> {
        let [width, height] = self.lengths();
        Some(Size::new(width? as u64, height? as u64).expect("the lengths of a board are those of its size"))
    }

    #[inline]
    pub(crate) fn circumferences(self) -> [Option<i64>; 2] {
        self.0.map(Axis::circumference)
    }

    /// Whether any edges are joined.
    #[inline]
    pub fn wraps(self) -> bool {
        self.circumferences() != [None; 2]
    }

    /// Whether all edges are joined, so that whatever moves comes round again.
    pub(crate) fn is_closed(self) -> bool {
        !self.circumferences().contains(&None)
    }

    #[inline]
    pub(crate) fn is_straight(self) -> bool {
        self.0[0].is_straight() && self.0[1].is_straight()
    }

    /// Whether some copies of the board are mirrored or turned.
    pub(crate) fn is_twisted(self) -> bool {
        self.0.iter().any(|axis| matches!(axis, Axis::Twisted { .. } | Axis::Folded(_)))
    }

    /// Whether cells that are moved by `shift` evolve as they did.
    pub(crate) fn allows_shift(self, shift: Cell) -> bool {
        let allows = |axis: usize| !self.is_twisted() && !matches!(self.0[axis], Axis::Dead(_));
        (0..2).all(|axis| shift.axes()[axis] == 0 || allows(axis))
    }

    /// Whether every place is like every other.
    pub(crate) fn is_uniform(self) -> bool {
        self.allows_shift(Cell { x: 1, y: 1 })
    }

    /// How far along each axis a position first stands for the same cell again, the same way round, if it ever does.
    pub(crate) fn periods(self) -> [Option<i64>; 2] {
        [0, 1].map(|axis| match self.0[axis] {
            Axis::Unbounded | Axis::Dead(_) => None,
            Axis::Wrapped(length) => Some(length),
            Axis::Twisted { length, .. } | Axis::Folded(length) => Some(2 * length),
            Axis::Shifted { length, shift } => {
                self.0[1 - axis].length().map(|other| length * (other / other.gcd(&shift)))
            }
        })
    }

    /// The lap that brings a position between the ends of one axis.
    fn lap_along(self, axis: usize, cell: Cell) -> Lap {
        let Some(length) = self.0[axis].circumference() else { return Lap::NONE };
        let laps = cell.axes()[axis].div_euclid(length);
        let back = |across: i64| on_axis(axis, -laps * length, across);
        match (self.0[axis], self.0[1 - axis].length()) {
            (Axis::Shifted { shift, .. }, Some(other)) => {
                Lap::shift(back((i128::from(laps) * i128::from(shift) % i128::from(other)) as i64))
            }
            (Axis::Twisted { shift, .. }, Some(other)) if laps & 1 != 0 => {
                Lap::new([Transform::FlipVertical, Transform::FlipHorizontal][axis], back(other - 1 - shift))
            }
            _ => Lap::shift(back(0)),
        }
    }

    /// The lap that brings a position onto the board, unless it is beyond a dead edge.
    pub(crate) fn lap_home(self, cell: Cell) -> Lap {
        if let Axis::Folded(side) = self.0[0] {
            return lap_home_on_sphere(side, cell);
        }
        // Going round either axis may move the cell off the other.
        [1, 0, 1].into_iter().fold(Lap::NONE, |lap, axis| lap.then(self.lap_along(axis, lap.cell(cell))))
    }

    #[inline]
    pub(crate) fn contains(self, cell: Cell) -> bool {
        (0..2).all(|axis| self.0[axis].length().is_none_or(|length| (0..length).contains(&cell.axes()[axis])))
    }

    /// The cell that a position stands for, unless it is beyond a dead edge.
    #[inline]
    pub(crate) fn locate(self, cell: Cell) -> Option<Cell> {
        if self.contains(cell) {
            return Some(cell);
        }
        Some(self.lap_home(cell).cell(cell)).filter(|&cell| self.contains(cell))
    }

    /// The cells that some positions stand for, in order.
    pub(crate) fn locate_all(self, cells: impl IntoIterator<Item = StateCell>) -> Vec<StateCell> {
        let mut located: Vec<_> =
            cells.into_iter().filter_map(|cell| Some(cell.at(self.locate(cell.cell())?))).collect();
        located.sort();
        located
    }

    /// The laps from the board to itself, which comes first, and to the copies around it.
    pub(crate) fn neighbouring_laps(self) -> impl Iterator<Item = Lap> + Clone {
        let middles = move |axis: usize| {
            let (length, count) = self.0[axis].circumference().map_or((0, 1), |length| (length, 3));
            [0, -1, 1].into_iter().take(count).map(move |step| step * length + length / 2)
        };
        middles(1).flat_map(move |y| middles(0).map(move |x| self.lap_home(Cell { x, y }).inverse()))
    }
}
