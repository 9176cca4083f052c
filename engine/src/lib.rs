//! Conway's Game of Life and its relatives: rules, patterns, and the algorithms that run them.
//!
//! This crate computes. It knows nothing of files, terminals or windows.
//!
//! A [`Pattern`] is a set of live cells, and [`States`] gives each cell one of up to 256 states. A [`World`] adds a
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
mod error;
mod events;
mod geometry;
mod grid;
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
mod universe;
mod world;

// The plain Life of the tests names this crate as its users do.
#[cfg(test)]
extern crate self as lifeboard_engine;

pub use algorithm::Algorithm;
pub use analysis::{
    Analysis, Apgcode, ApgcodeError, Behaviour, Census, Fate, Growth, Identity, Kind, Measures, Object, Occurrences,
    Unknown,
};
pub use error::Error;
pub use geometry::{Point, Rect, Transform};
pub use grid::next_gen;
pub use kernel::Simd;
pub use library::NamedPattern;
pub use number::{Coord, Count, NumberError};
pub use pattern::{Combine, Pattern, PatternBuilder, PictureError, Run, States, TreeNode, Viewport};
pub use rule::{Rule, RuleError};
pub use search::{Haul, LongLived, MergeError, Search, SoupSymmetry, Tally, soup};
pub use threads::thread_count;
pub use topology::{Size, Surface, Topology, TopologyError};
pub use universe::{Tuning, Universe};
pub use world::World;
