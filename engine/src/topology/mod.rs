//! The surfaces that a pattern can live on.
//!
//! A surface is its two [`Axes`]. Its names and all its geometry are worked out from how those end, so nothing else does
//! arithmetic at an edge.

mod axes;
mod lap;
mod nearness;
mod notation;
mod placing;
mod size;

use std::fmt;

pub(crate) use axes::{Axes, Axis};
pub(crate) use lap::Lap;
pub use notation::TopologyError;
pub use size::Size;

use crate::{Pattern, Point, Rect, Transform};

/// The surface on which a pattern lives.
///
/// ```
/// use lifeboard_engine::{Point, Topology};
///
/// let bottle: Topology = "K80*,50".parse()?;
/// assert_eq!(bottle.nearest_cell(&Point::new(0, -1)), Point::new(79, 49));
/// # Ok::<(), lifeboard_engine::TopologyError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Topology {
    /// The unbounded plane.
    #[default]
    Plane,
    /// A board outside which every cell is dead.
    Bounded(Size),
    /// A board whose opposite edges are joined. On a tiny one, a neighbour counts once for each direction in which it
    /// is seen.
    Torus(Size),
    /// Any other that Golly has. It is made by parsing Golly's notation.
    Other(Surface),
}

/// A tube, a strip, a shifted torus, a Klein bottle, a cross-surface or a sphere.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Surface(Axes);

impl Topology {
    /// The surface with these axes, whose shifts are reduced as Golly reduces them.
    fn of(axes: Axes) -> Self {
        let lengths = axes.lengths();
        let axes = Axes([0, 1].map(|axis| match (axes.0[axis], lengths[1 - axis]) {
            (Axis::Shifted { length, shift }, Some(other)) if shift % other == 0 => Axis::Wrapped(length),
            (Axis::Shifted { length, shift }, Some(other)) => Axis::Shifted { length, shift: shift % other },
            (Axis::Twisted { length, shift }, Some(other)) => {
                Axis::Twisted { length, shift: (shift % other != 0 && other % 2 == 0).into() }
            }
            (unshifted, _) => unshifted,
        }));
        match (axes.0, axes.size()) {
            ([Axis::Unbounded, Axis::Unbounded], _) => Self::Plane,
            ([Axis::Dead(_), Axis::Dead(_)], Some(size)) => Self::Bounded(size),
            ([Axis::Wrapped(_), Axis::Wrapped(_)], Some(size)) => Self::Torus(size),
            _ => Self::Other(Surface(axes)),
        }
    }

    pub(crate) fn axes(self) -> Axes {
        match self {
            Self::Plane => Axes::PLANE,
            Self::Bounded(size) => Axes(size.lengths().map(Axis::Dead)),
            Self::Torus(size) => Axes(size.lengths().map(Axis::Wrapped)),
            Self::Other(Surface(axes)) => axes,
        }
    }

    /// The surface turned or flipped, or the nearest to that which Golly has.
    pub(crate) fn transformed(self, transform: Transform) -> Self {
        let [swap, negate_x, negate_y] = transform.steps();
        let mut axes = self.axes().0.map(|axis| match axis {
            Axis::Shifted { length, shift } if negate_x != negate_y => Axis::Shifted { length, shift: -shift },
            other => other,
        });
        if swap {
            axes.reverse();
        }
        Self::of(Axes(axes))
    }

    /// Whether [`World::transformed`](crate::World::transformed) keeps the same edges joined. It cannot always on a
    /// sphere or a shifted Klein bottle, since Golly has these only one way round.
    pub fn can_turn(self, transform: Transform) -> bool {
        let [_, negate_x, negate_y] = transform.steps();
        match self.transformed(transform).axes().0 {
            [Axis::Folded(_), _] => negate_x == negate_y,
            [Axis::Twisted { shift: 1, .. }, _] => !negate_y,
            [_, Axis::Twisted { shift: 1, .. }] => !negate_x,
            _ => true,
        }
    }

    /// The size of the board, if this is one. A tube or a strip is not.
    pub fn size(self) -> Option<Size> {
        self.axes().size()
    }

    /// The width and the height, where they are finite.
    pub fn lengths(self) -> [Option<u64>; 2] {
        self.axes().lengths().map(|length| length.map(i64::unsigned_abs))
    }

    /// The rectangle, made to reach from edge to edge along each axis that has a length.
    pub fn widen(self, rect: Rect) -> Rect {
        placing::with_lengths(rect, &Point::default(), self.axes().lengths())
    }

    /// A board of another size with the same edges. The plane becomes a board with dead edges. A tube or a strip stays
    /// endless, and a sphere takes the shorter side.
    pub fn resized(self, size: Size) -> Self {
        if self == Self::Plane {
            return Self::Bounded(size);
        }
        let lengths = size.lengths();
        Self::of(Axes([0, 1].map(|axis| match (self.axes().0[axis], lengths[axis]) {
            (Axis::Unbounded, _) => Axis::Unbounded,
            (Axis::Dead(_), length) => Axis::Dead(length),
            (Axis::Wrapped(_), length) => Axis::Wrapped(length),
            (Axis::Shifted { shift, .. }, length) => Axis::Shifted { length, shift },
            (Axis::Twisted { shift, .. }, length) => Axis::Twisted { length, shift },
            (Axis::Folded(_), _) => Axis::Folded(lengths[0].min(lengths[1])),
        })))
    }

    /// The word for its edges, what it is called, and its letter in Golly's notation.
    fn names(self) -> (&'static str, &'static str, char) {
        use Axis::*;
        match self.axes().0 {
            [Unbounded, Unbounded] => ("none", "unbounded plane", 'P'),
            [Dead(_), Dead(_)] => ("dead", "board with dead edges", 'P'),
            [Wrapped(_), Wrapped(_)] => ("wrap", "torus", 'T'),
            [Folded(_), _] | [_, Folded(_)] => ("sphere", "sphere", 'S'),
            [Twisted { .. }, Twisted { .. }] => ("cross", "cross-surface", 'C'),
            [Twisted { .. }, _] | [_, Twisted { .. }] => ("klein", "Klein bottle", 'K'),
            [Shifted { .. }, _] | [_, Shifted { .. }] => ("shifted", "shifted torus", 'T'),
            [Wrapped(_), _] | [_, Wrapped(_)] => ("tube", "tube", 'T'),
            [Dead(_), _] | [_, Dead(_)] => ("strip", "strip", 'P'),
        }
    }

    /// One word for the edges: `none`, `dead`, `wrap`, `tube`, `strip`, `shifted`, `klein`, `cross` or `sphere`.
    pub fn edges(self) -> &'static str {
        self.names().0
    }

    /// As Golly writes it after a rule and a colon, such as `T80,50`. The plane needs no such suffix.
    pub fn notation(self) -> Option<String> {
        (self != Self::Plane).then(|| notation::print(self.names().2, self.axes()))
    }

    /// The cell that a position stands for, across any joined edges; beyond a dead edge, the nearest one.
    pub fn nearest_cell(self, position: &Point) -> Point {
        self.axes().nearest_cell(position)
    }

    /// The cells as they come to lie here: across joined edges, and not at all beyond dead ones. Those more than a whole
    /// board away are lost.
    pub fn place(self, cells: &Pattern) -> Pattern {
        self.axes().place(cells)
    }

    /// The offsets of the cells from `origin`, taken the shorter way across joined edges. On a sphere or a
    /// cross-surface they are taken within the board.
    pub fn offsets_from(self, origin: &Point, cells: &Pattern) -> Pattern {
        self.axes().offsets_from(origin, cells)
    }
}

impl fmt::Display for Topology {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (_, name, _) = self.names();
        match self.lengths() {
            [None, None] => formatter.write_str(name),
            [Some(width), None] => write!(formatter, "{name} of width {width}"),
            [None, Some(height)] => write!(formatter, "{name} of height {height}"),
            [Some(width), Some(height)] => write!(formatter, "{width}x{height} {name}"),
        }?;
        // The size alone does not say which edges are shifted or twisted.
        match self.notation().filter(|notation| notation.contains(['*', '+', '-'])) {
            Some(notation) => write!(formatter, " ({notation})"),
            None => Ok(()),
        }
    }
}
