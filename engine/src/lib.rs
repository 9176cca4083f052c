//! Conway's Game of Life and its relatives: rules, patterns, and the algorithms that run them.
//!
//! This crate computes. It knows nothing of files, terminals or windows.
//!
//! A [`Pattern`] gives each cell of the plane a state. A [`World`] adds a
//! [`Rule`], a [`Topology`] and a generation. A [`Universe`] runs a world, and picks the algorithm itself. An
//! [`Analysis`] says what a world is and what it becomes, and a [`Haul`] counts what many soups leave. Famous
//! patterns are built in, each as a [`NamedPattern`].
//!
//! ```
//! use lifeboard_engine::{Pattern, Size, Topology, Universe, World};
//!
//! let glider: Pattern = ".O./..O/OOO".parse()?;
//! let torus = Topology::Torus(Size::new(8, 8)?);
//! let mut universe = Universe::new(World::new(glider.clone()).with_topology(torus))?;
//! universe.advance(32_000_000_000u64)?;
//! assert_eq!(universe.pattern()?, glider);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod algorithm;
mod analysis;
mod area;
mod area_index;
mod bits;
mod control;
mod error;
mod events;
mod geometry;
mod kernel;
mod library;
mod memory;
mod number;
mod pattern;
mod quadtree;
mod rule;
mod search;
mod state_cell;
mod symmetry;
#[cfg(test)]
mod tests;
mod threads;
mod topology;
mod tuning;
mod universe;
mod world;

// The plain Life of the tests names this crate as its users do.
#[cfg(test)]
extern crate self as lifeboard_engine;

pub use analysis::{
    Analysis, Apgcode, ApgcodeError, Behaviour, Census, Fate, Growth, Identity, Kind, Measures, Object, Occurrences,
    Unknown,
};
pub use control::Control;
pub use error::Error;
pub use geometry::{Point, Rect, Transform};
pub use library::NamedPattern;
pub use number::{Coord, Count, NumberError};
pub use pattern::{Combine, Leaves, Pattern, PatternBuilder, PictureError, Run, TreeNode, Viewport};
pub use rule::{Rule, RuleError};
pub use search::{Haul, LongLived, MergeError, Search, SoupSymmetry, Tally, soup};
pub use threads::map_in_order;
pub use topology::{Axes, Axis, Size, Surface, Topology, TopologyError};
pub use tuning::{Algorithm, Simd, Tuning};
pub use universe::{Universe, next_gen};
pub use world::World;
