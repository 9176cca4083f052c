//! A board whose opposite edges are joined.

use std::fmt;

use super::{Axes, Axis, Size, Surface, Topology};
use crate::Transform;

pub(super) struct Torus(pub(super) Size);

impl Surface for Torus {
    fn axes(&self) -> Axes {
        Axes(self.0.lengths().map(Axis::Wrapped))
    }

    fn edges(&self) -> &'static str {
        "wrap"
    }

    fn notation(&self) -> Option<String> {
        Some(format!("T{},{}", self.0.width(), self.0.height()))
    }

    fn resized(&self, size: Size) -> Topology {
        Topology::Torus(size)
    }

    fn transformed(&self, transform: Transform) -> Topology {
        Topology::Torus(self.0.transformed(transform))
    }
}

impl fmt::Display for Torus {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} torus", self.0)
    }
}
