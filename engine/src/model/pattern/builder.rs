//! Builds a pattern from cells, runs and rows of bits, given in any order.

use super::bit_plane::BitPlaneBuilder;
use super::{MAX_PLANES, Pattern};
use crate::model::bits;
use crate::system::Error;

/// Collects cells with their states. A cell that is added twice gets the binary digits of both states.
///
/// Its methods fail only when the pattern would not fit in memory, or would reach past the range of `i64`.
///
/// ```
/// use lifeboard_engine::Pattern;
/// use lifeboard_engine::model::PatternBuilder;
///
/// let mut glider = PatternBuilder::default();
/// glider.add_cell(1, 0, 1)?;
/// glider.add_row(0, 1, &[0b100], 1)?;
/// glider.add_run(0, 2, 3, 1)?;
/// assert_eq!(glider.build(), Pattern::from_cells([(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)]));
/// # Ok::<(), lifeboard_engine::Error>(())
/// ```
#[derive(Default)]
pub struct PatternBuilder([BitPlaneBuilder; MAX_PLANES]);

impl PatternBuilder {
    #[inline]
    fn add(&mut self, state: u8, mut add: impl FnMut(&mut BitPlaneBuilder) -> Result<(), Error>) -> Result<(), Error> {
        bits::ones(state.into()).try_for_each(|plane| add(&mut self.0[plane as usize]))
    }

    /// Adds one cell.
    pub fn add_cell(&mut self, x: i64, y: i64, state: u8) -> Result<(), Error> {
        self.add(state, |plane| plane.add_cell(x, y))
    }

    /// Adds `length` cells in a row, from (x, y) to the right.
    pub fn add_run(&mut self, x: i64, y: i64, length: u64, state: u8) -> Result<(), Error> {
        self.add(state, |plane| plane.add_run(x, y, length))
    }

    /// Adds a cell for each set bit of a row that begins at (x, y). Bit 0 of the first word is that cell.
    pub fn add_row(&mut self, x: i64, y: i64, words: &[u64], state: u8) -> Result<(), Error> {
        self.add(state, |plane| plane.add_row(x, y, words))
    }

    /// The pattern of all the cells that were added.
    pub fn build(self) -> Pattern {
        Pattern::from_planes(self.0.map(BitPlaneBuilder::build))
    }
}

impl Pattern {
    /// The pattern in which these cells are in state 1. [`PatternBuilder`] is faster for large ones.
    pub fn from_cells(cells: impl IntoIterator<Item = (i64, i64)>) -> Self {
        Self::from_states(cells.into_iter().map(|(x, y)| (x, y, 1)))
    }

    /// The pattern of these cells, each given as (x, y, state).
    pub fn from_states(cells: impl IntoIterator<Item = (i64, i64, u8)>) -> Self {
        let mut builder = PatternBuilder(std::array::from_fn(|_| BitPlaneBuilder::unchecked()));
        for (x, y, state) in cells {
            builder.add_cell(x, y, state).expect("an unchecked builder refuses nothing");
        }
        builder.build()
    }
}

impl FromIterator<(i64, i64)> for Pattern {
    fn from_iter<I: IntoIterator<Item = (i64, i64)>>(cells: I) -> Self {
        Self::from_cells(cells)
    }
}
