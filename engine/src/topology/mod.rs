//! The surfaces that a pattern can live on.
//!
//! Each surface is a module with a [`Surface`], which gives its names and says how its two axes end. All geometry is
//! worked out from those [`Axes`], so nothing else does arithmetic at an edge.

mod axes;
mod bounded;
mod notation;
mod plane;
mod size;
mod torus;

use std::fmt;

pub(crate) use axes::{Axes, Axis};
pub use notation::TopologyError;
pub use size::Size;

use crate::{Pattern, Point, Transform};

/// The surface on which a pattern lives.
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
}

/// What tells one surface from another. `Display` describes it in a few words.
trait Surface: fmt::Display {
    fn axes(&self) -> Axes;
    /// One word for its edges.
    fn edges(&self) -> &'static str;
    /// As Golly writes it after a rule and a colon, unless it needs no such suffix.
    fn notation(&self) -> Option<String>;
    fn resized(&self, size: Size) -> Topology;
    fn transformed(&self, transform: Transform) -> Topology;
}

impl Topology {
    fn with_surface<T>(self, question: impl FnOnce(&dyn Surface) -> T) -> T {
        match self {
            Self::Plane => question(&plane::Plane),
            Self::Bounded(size) => question(&bounded::Bounded(size)),
            Self::Torus(size) => question(&torus::Torus(size)),
        }
    }

    pub(crate) fn axes(self) -> Axes {
        self.with_surface(|surface| surface.axes())
    }

    pub(crate) fn transformed(self, transform: Transform) -> Self {
        self.with_surface(|surface| surface.transformed(transform))
    }

    /// The size of the board, if this is one.
    pub fn size(self) -> Option<Size> {
        self.axes().size()
    }

    /// A board of another size with the same edges. The plane becomes a board with dead edges.
    pub fn resized(self, size: Size) -> Self {
        self.with_surface(|surface| surface.resized(size))
    }

    /// One word for the edges: `none`, `dead` or `wrap`.
    pub fn edges(self) -> &'static str {
        self.with_surface(|surface| surface.edges())
    }

    /// As Golly writes it after a rule and a colon, such as `T80,50`. The plane needs no such suffix.
    pub fn notation(self) -> Option<String> {
        self.with_surface(|surface| surface.notation())
    }

    /// The cell that a position stands for, across any joined edges; beyond a dead edge, the nearest one.
    pub fn nearest_cell(self, position: &Point) -> Point {
        self.axes().nearest_cell(position)
    }

    /// The cells as they come to lie here: across joined edges, and not at all beyond dead ones. Those more than a whole
    /// board away are lost.
    pub fn place(self, cells: &Pattern) -> Pattern {
        self.axes().clip(self.axes().fold(cells, &Point::default()))
    }

    /// The offsets of the cells from `origin`, taken the shorter way across joined edges.
    pub fn offsets_from(self, origin: &Point, cells: &Pattern) -> Pattern {
        let [x, y] = self.axes().circumferences().map(|length| -length.map_or(0, |length| length / 2));
        self.axes().fold(&cells.shift(&-origin), &Point::new(x, y))
    }
}

impl fmt::Display for Topology {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.with_surface(|surface| surface.fmt(formatter))
    }
}
