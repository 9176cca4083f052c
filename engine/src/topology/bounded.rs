//! A board outside which every cell is dead.

use std::fmt;

use super::{Axes, Axis, Size, Surface, Topology};
use crate::Transform;

pub(super) struct Bounded(pub(super) Size);

impl Surface for Bounded {
    fn axes(&self) -> Axes {
        Axes(self.0.lengths().map(Axis::Dead))
    }

    fn edges(&self) -> &'static str {
        "dead"
    }

    fn notation(&self) -> Option<String> {
        Some(format!("P{},{}", self.0.width(), self.0.height()))
    }

    fn resized(&self, size: Size) -> Topology {
        Topology::Bounded(size)
    }

    fn transformed(&self, transform: Transform) -> Topology {
        Topology::Bounded(self.0.transformed(transform))
    }
}

impl fmt::Display for Bounded {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} board with dead edges", self.0)
    }
}
