//! Numbers, geometry, patterns, rules, surfaces and worlds. Nothing here computes a generation.

pub(crate) mod area;
pub(crate) mod area_index;
pub(crate) mod bits;
mod explain;
mod geometry;
mod number;
pub(crate) mod pattern;
pub(crate) mod quadtree;
pub(crate) mod rule;
mod size;
pub(crate) mod spelling;
pub(crate) mod state_cell;
pub(crate) mod symmetry;
pub(crate) mod topology;
mod world;

pub use geometry::{Point, Rect, Transform};
pub(crate) use number::is_digits;
pub use number::{Coord, Count, NumberError};
pub use pattern::{Combine, Leaves, Pattern, PatternBuilder, PictureError, Run, TreeNode, Viewport};
pub use rule::{Icon, Rule, RuleError};
pub use size::Size;
pub use topology::{Axes, Axis, Surface, Topology, TopologyError};
pub use world::World;
