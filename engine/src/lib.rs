//! Conway's Game of Life and its relatives: rules, patterns, and the algorithms that run them.
//!
//! This crate computes. It knows nothing of files, terminals or windows.
//!
//! A [`Pattern`] gives each cell of the plane a state. A [`World`] adds a [`Rule`], a [`Topology`] and a generation.
//! Either can be advanced in one call. A [`Universe`] runs a world step after step, and keeps what it has learnt, and a
//! [`Batch`] runs arrays of boards. An [`Analysis`] says what a world is and what it becomes, and a [`Haul`] counts what many soups leave. Famous
//! patterns are built in, each as a [`NamedPattern`].
//!
//! ```
//! use lifeboard_engine::{Pattern, Point, Size, Topology, Universe, World};
//!
//! let glider: Pattern = ".O./..O/OOO".parse()?;
//! assert_eq!(glider.advance(4)?, glider.shift(&Point::new(1, 1)));
//!
//! let torus = Topology::Torus(Size::new(8, 8)?);
//! let mut universe = Universe::new(World::new(glider.clone()).with_topology(torus))?;
//! universe.advance(32_000_000_000u64)?;
//! assert_eq!(universe.pattern()?, glider);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod algorithm;
pub mod analysis;
mod kernel;
pub mod model;
pub mod search;
pub mod solve;
pub mod system;
#[cfg(test)]
mod tests;
mod universe;

// The plain Life of the tests names this crate as its users do.
#[cfg(test)]
extern crate self as lifeboard_engine;

pub use analysis::{Analysis, NamedPattern};
pub use model::{Combine, Coord, Count, Pattern, Point, Rect, Rule, Size, Topology, Transform, World};
pub use search::{Haul, soup};
pub use system::{Algorithm, Control, Error, Tuning};
pub use universe::{Batch, Universe, next_gen};
