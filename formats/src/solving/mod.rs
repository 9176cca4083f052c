//! The files of the solver: patterns with unknown cells, the grids of Logic Life Search, and DIMACS.

mod dimacs;
mod grid;
mod partial;

pub use dimacs::write_dimacs;
pub use grid::read_grid;
pub use partial::Partial;
