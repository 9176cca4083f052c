//! Steps a pattern, a world or a grid in one call. For many steps of one run, a [`Universe`] is faster.

use super::Universe;
use crate::model::{Count, Pattern, Size, Topology, World};
use crate::system::{Error, Tuning};

impl Pattern {
    /// This pattern so many generations later, under Conway's rule on the plane.
    ///
    /// ```
    /// use lifeboard_engine::{Pattern, Point};
    ///
    /// let glider: Pattern = ".O./..O/OOO".parse()?;
    /// assert_eq!(glider.advance(400)?, glider.shift(&Point::new(100, 100)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn advance(&self, generations: impl TryInto<Count>) -> Result<Self, Error> {
        Ok(World::new(self.clone()).advance(generations)?.pattern().clone())
    }
}

impl World {
    /// This world so many generations later.
    pub fn advance(&self, generations: impl TryInto<Count>) -> Result<Self, Error> {
        self.advance_with(generations, &Tuning::default())
    }

    /// This world so many generations later, within the limits of a tuning and under its control.
    pub fn advance_with(&self, generations: impl TryInto<Count>, tuning: &Tuning) -> Result<Self, Error> {
        let mut universe = Universe::with_tuning(self.clone(), tuning.clone())?;
        universe.advance(generations)?;
        universe.world()
    }
}

/// The next generation of a grid under Conway's rule, with every cell outside the grid dead.
///
/// A cell is alive if it is not zero, so rows of `bool` and of any integer type will do. Rows of different lengths are an
/// error.
///
/// ```
/// let blinker = [[0, 1, 0], [0, 1, 0], [0, 1, 0]];
/// assert_eq!(lifeboard_engine::next_gen(&blinker)?, [[0, 0, 0], [1, 1, 1], [0, 0, 0]]);
/// # Ok::<(), lifeboard_engine::Error>(())
/// ```
pub fn next_gen<Cell, Row>(grid: &[Row]) -> Result<Vec<Vec<Cell>>, Error>
where
    Cell: From<bool> + PartialEq,
    Row: AsRef<[Cell]>,
{
    let width = grid.first().map_or(0, |row| row.as_ref().len());
    let (mut states, dead) = (Vec::new(), Cell::from(false));
    for (y, row) in grid.iter().map(Row::as_ref).enumerate() {
        if row.len() != width {
            return Err(Error::RaggedGrid { row: y + 1, found: row.len(), expected: width });
        }
        states.extend(row.iter().map(|cell| u8::from(*cell != dead)));
    }
    if width == 0 {
        return Ok(grid.iter().map(|_| Vec::new()).collect());
    }
    let size = Size::new(width as u64, grid.len() as u64)?;
    let board = World::new(Pattern::from_array(&states, width)?).with_topology(Topology::Bounded(size));
    let next = board.advance(1u8)?.pattern().to_array(&size.rect())?;
    Ok(next.chunks(width).map(|row| row.iter().map(|&state| Cell::from(state != 0)).collect()).collect())
}
