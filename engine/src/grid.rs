//! The plain entry point: grids as lists of rows.

use crate::{Error, PatternBuilder, Point, Size, Topology, Universe, World};

/// The next generation of a grid under Conway's rule, with every cell outside the grid dead.
///
/// A cell is alive if it is not zero, so rows of `bool` and of any integer type will do. Rows of different lengths are an
/// error. For many generations, a [`Universe`] is much faster than calling this again and again.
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
    let (mut builder, dead) = (PatternBuilder::new(), Cell::from(false));
    for (y, row) in grid.iter().map(Row::as_ref).enumerate() {
        if row.len() != width {
            return Err(Error::RaggedGrid { row: y + 1, found: row.len(), expected: width });
        }
        (0..).zip(row).filter(|(_, cell)| **cell != dead).try_for_each(|(x, _)| builder.add_cell(x, y as i64))?;
    }
    if width == 0 {
        return Ok(grid.iter().map(|_| Vec::new()).collect());
    }
    let size = Size::new(width as u64, grid.len() as u64)?;
    let mut universe = Universe::new(World::new(builder.build()).with_topology(Topology::Bounded(size)))?;
    universe.advance(1u8)?;
    let mut next = Vec::with_capacity(grid.len());
    universe.pattern()?.for_each_row(&Point::default(), size, |words| {
        next.push((0..width).map(|x| Cell::from((words[x / 64] >> (x % 64)) & 1 != 0)).collect());
        Ok::<(), Error>(())
    })?;
    Ok(next)
}
