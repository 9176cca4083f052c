//! The unbounded plane.

use std::fmt;

use super::{Axes, Size, Surface, Topology};
use crate::Transform;

pub(super) struct Plane;

impl Surface for Plane {
    fn axes(&self) -> Axes {
        Axes::PLANE
    }

    fn edges(&self) -> &'static str {
        "none"
    }

    fn notation(&self) -> Option<String> {
        None
    }

    fn resized(&self, size: Size) -> Topology {
        Topology::Bounded(size)
    }

    fn transformed(&self, _: Transform) -> Topology {
        Topology::Plane
    }
}

impl fmt::Display for Plane {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "unbounded plane")
    }
}
