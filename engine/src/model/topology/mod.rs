//! The surfaces that a pattern can live on.
//!
//! A surface is its two [`Axes`]. Its names and all its geometry are worked out from how those end, so nothing else does
//! arithmetic at an edge.

mod axes;
mod lap;
mod nearness;
mod notation;
mod placing;

use std::fmt;

pub use axes::{Axes, Axis};
pub(crate) use lap::Lap;
pub use notation::TopologyError;
use strum::{IntoStaticStr, VariantArray};

use crate::model::geometry::{Point, Rect, Transform};
use crate::model::size::Size;

/// The kinds of surface; a [`Topology`] is one of them with its size. Each has a word for programs, which says what its edges do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Surface {
    /// The unbounded plane.
    #[strum(to_string = "none")]
    Plane,
    /// A board outside which every cell is dead.
    #[strum(to_string = "dead")]
    Bounded,
    /// A board whose opposite edges are joined. On a tiny one, a neighbour counts once for each direction in which it
    /// is seen.
    #[strum(to_string = "wrap")]
    Torus,
    /// One axis is endless, and the ends of the other are joined.
    Tube,
    /// One axis is endless, and the other has dead edges.
    Strip,
    /// A torus with one pair of edges joined out of line.
    #[strum(to_string = "shifted")]
    ShiftedTorus,
    /// A torus with one pair of edges joined the other way round.
    #[strum(to_string = "klein")]
    KleinBottle,
    /// A torus with both pairs of edges joined the other way round.
    #[strum(to_string = "cross")]
    CrossSurface,
    /// A square whose top is joined to its left side, and whose bottom to its right side.
    Sphere,
}

impl Surface {
    /// The kind that has this word. `plane` and `torus` are understood too.
    pub fn named(word: &str) -> Option<Self> {
        let aliases = [("plane", Self::Plane), ("torus", Self::Torus)];
        let mut all = Self::VARIANTS.iter().map(|&kind| (kind.into(), kind)).chain(aliases);
        all.find(|&(known, _): &(&str, _)| known == word).map(|(_, kind)| kind)
    }

    /// Its axes, for these lengths. The ends of the axis `marked` are those that are shifted or twisted, or the only
    /// ones of a tube or a strip. A sphere takes the longer length.
    pub fn axes(self, lengths: [i64; 2], marked: usize, shift: i64) -> Axes {
        Axes([0, 1].map(|axis| match (self, lengths[axis], axis == marked) {
            (Self::Plane, ..) | (Self::Tube | Self::Strip, _, false) => Axis::Unbounded,
            (Self::Bounded | Self::Strip, length, _) => Axis::Dead(length),
            (Self::ShiftedTorus, length, true) => Axis::Shifted { length, shift },
            (Self::KleinBottle, length, true) => Axis::Twisted { length, shift },
            (Self::Torus | Self::Tube | Self::ShiftedTorus | Self::KleinBottle, length, _) => Axis::Wrapped(length),
            (Self::CrossSurface, length, _) => Axis::Twisted { length, shift: 0 },
            (Self::Sphere, ..) => Axis::Folded(lengths[0].max(lengths[1])),
        }))
    }
}

/// The surface on which a pattern lives: how its two axes end. The default is the unbounded plane.
///
/// ```
/// use lifeboard_engine::model::{Axes, Axis, Surface};
/// use lifeboard_engine::{Point, Topology};
///
/// let bottle = Topology::new(Axes([Axis::Wrapped(80), Axis::Twisted { length: 50, shift: 0 }]))?;
/// assert_eq!((bottle, bottle.kind()), ("K80*,50".parse()?, Surface::KleinBottle));
/// assert_eq!(bottle.nearest_cell(&Point::new(0, -1)), Point::new(79, 49));
/// # Ok::<(), lifeboard_engine::model::TopologyError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Topology(Axes);

/// The three common surfaces, spelt as their [kinds](Surface) are.
#[allow(non_snake_case, non_upper_case_globals)]
impl Topology {
    /// The unbounded plane.
    pub const Plane: Self = Self(Axes::PLANE);

    /// A board outside which every cell is dead.
    pub fn Bounded(size: Size) -> Self {
        Self(Axes(size.lengths().map(Axis::Dead)))
    }

    /// A board whose opposite edges are joined.
    pub fn Torus(size: Size) -> Self {
        Self(Axes(size.lengths().map(Axis::Wrapped)))
    }
}

impl Topology {
    /// The surface with these axes, if it is one that Golly has and within [`Size::MAX_CELLS`].
    pub fn new(axes: Axes) -> Result<Self, TopologyError> {
        let [width, height] = axes.lengths().map(|length| u64::try_from(length.unwrap_or(1)).unwrap_or(0));
        Size::new(width, height).map_err(|_| TopologyError::BadSize)?;
        let (marked, shift) = axes.marked();
        if Self(axes).kind().axes([width as i64, height as i64], marked, shift) != axes {
            return Err(TopologyError::Inconsistent("no surface has these two kinds of edge"));
        }
        Ok(Self::reduced(axes))
    }

    /// The usual surface of a kind with the lengths of this one, which has all that it needs. One of that kind stays.
    pub fn with_kind(self, kind: Surface) -> Result<Self, TopologyError> {
        if self.kind() == kind {
            return Ok(self);
        }
        let lengths = self.lengths().map(|length| length.unwrap_or(0) as i64);
        // A tube or a strip keeps its width if there is one. Otherwise the top and the bottom are shifted or twisted.
        let marked = usize::from(lengths[0] == 0 || !matches!(kind, Surface::Tube | Surface::Strip));
        Self::new(kind.axes(lengths, marked, (kind == Surface::ShiftedTorus).into()))
    }

    /// The surface with these axes, whose shifts are reduced as Golly reduces them.
    fn reduced(axes: Axes) -> Self {
        let lengths = axes.lengths();
        Self(Axes([0, 1].map(|axis| match (axes.0[axis], lengths[1 - axis]) {
            (Axis::Shifted { length, shift }, Some(other)) if shift % other == 0 => Axis::Wrapped(length),
            (Axis::Shifted { length, shift }, Some(other)) => Axis::Shifted { length, shift: shift % other },
            (Axis::Twisted { length, shift }, Some(other)) => {
                Axis::Twisted { length, shift: (shift % other != 0 && other % 2 == 0).into() }
            }
            (unshifted, _) => unshifted,
        })))
    }

    /// How its x and y axes end.
    pub fn axes(self) -> Axes {
        self.0
    }

    /// Which kind of surface it is.
    pub fn kind(self) -> Surface {
        use Axis::*;
        match self.0.0 {
            [Unbounded, Unbounded] => Surface::Plane,
            [Dead(_), Dead(_)] => Surface::Bounded,
            [Wrapped(_), Wrapped(_)] => Surface::Torus,
            [Folded(_), _] | [_, Folded(_)] => Surface::Sphere,
            [Twisted { .. }, Twisted { .. }] => Surface::CrossSurface,
            [Twisted { .. }, _] | [_, Twisted { .. }] => Surface::KleinBottle,
            [Shifted { .. }, _] | [_, Shifted { .. }] => Surface::ShiftedTorus,
            [Wrapped(_), _] | [_, Wrapped(_)] => Surface::Tube,
            [Dead(_), _] | [_, Dead(_)] => Surface::Strip,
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
        Self::reduced(Axes(axes))
    }

    /// Whether [`World::transformed`](crate::model::World::transformed) keeps the same edges joined. It cannot always on a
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
        Self::reduced(Axes([0, 1].map(|axis| match (self.axes().0[axis], lengths[axis]) {
            (Axis::Unbounded, _) => Axis::Unbounded,
            (Axis::Dead(_), length) => Axis::Dead(length),
            (Axis::Wrapped(_), length) => Axis::Wrapped(length),
            (Axis::Shifted { shift, .. }, length) => Axis::Shifted { length, shift },
            (Axis::Twisted { shift, .. }, length) => Axis::Twisted { length, shift },
            (Axis::Folded(_), _) => Axis::Folded(lengths[0].min(lengths[1])),
        })))
    }
}

impl fmt::Display for Topology {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = match self.kind() {
            Surface::Plane => "unbounded plane",
            Surface::Bounded => "board with dead edges",
            Surface::Torus => "torus",
            Surface::Tube => "tube",
            Surface::Strip => "strip",
            Surface::ShiftedTorus => "shifted torus",
            Surface::KleinBottle => "Klein bottle",
            Surface::CrossSurface => "cross-surface",
            Surface::Sphere => "sphere",
        };
        match self.lengths() {
            [None, None] => formatter.write_str(name),
            [Some(width), None] => write!(formatter, "{name} of width {width}"),
            [None, Some(height)] => write!(formatter, "{name} of height {height}"),
            [Some(width), Some(height)] => write!(formatter, "{width}x{height} {name}"),
        }?;
        // The size alone does not say which edges are shifted or twisted.
        match self.notation().filter(|_| matches!(self.kind(), Surface::ShiftedTorus | Surface::KleinBottle)) {
            Some(notation) => write!(formatter, " ({notation})"),
            None => Ok(()),
        }
    }
}
