//! Patterns as sorted lists of cells. Objects are small, and taking them apart needs each cell by itself.

use crate::area::Cell;
use crate::{Error, Pattern, memory};

/// The most cells that are listed: in one generation, or in all the phases of a cycle.
pub(super) const MOST_LISTED: u64 = 1 << 24;
/// What a listed cell takes, with its part in the clusters and the groups.
const BYTES_PER_CELL: u64 = 64;

/// The live cells, in order.
pub(super) fn cells_of(pattern: &Pattern) -> Result<Vec<Cell>, Error> {
    let Some(bounds) = pattern.bounds() else { return Ok(Vec::new()) };
    Cell::of(&bounds.last())?;
    memory::ensure(pattern.population().saturating_u64().saturating_mul(BYTES_PER_CELL))?;
    let (corner, mut cells) = (Cell::of(&bounds.corner)?, Vec::new());
    pattern.for_each_run(|run| {
        cells.extend((run.x..run.x + run.length).map(|x| corner + Cell { x: x as i64, y: run.y as i64 }));
        Ok::<(), Error>(())
    })?;
    Ok(cells)
}

pub(super) fn pattern_of(cells: &[Cell]) -> Pattern {
    Pattern::from_cells(cells.iter().map(|cell| (cell.x, cell.y)))
}
