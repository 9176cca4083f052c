//! Patterns as sorted lists of cells. Objects are small, and taking them apart needs each cell by itself.

use crate::model::area::Cell;
use crate::model::state_cell::StateCell;
use crate::model::{Pattern, Point, World};
use crate::system::{Error, memory};

/// The most cells that are listed: in one generation, or in all the phases of a cycle.
pub(super) const MAX_LISTED: u64 = 1 << 24;
/// What a listed cell takes, with its part in the clusters and the groups.
const BYTES_PER_CELL: u64 = 64;

/// Refuses a pattern of over [`MAX_LISTED`] cells.
pub(super) fn ensure_listable(cells: &Pattern) -> Result<(), Error> {
    if cells.population() > MAX_LISTED.into() { Err(Error::TooLargeToAnalyse) } else { Ok(()) }
}

/// The cells of a world with small positions, wherever they lie, and the origin from which those count.
pub(super) fn near_origin(world: &World) -> (Pattern, Point) {
    let origin = world.extent().unwrap_or_default().corner;
    (world.pattern().shift(&-&origin), origin)
}

/// The cells that are not 0, in order.
pub(crate) fn cells_of(states: &Pattern) -> Result<Vec<StateCell>, Error> {
    let Some(bounds) = states.bounds() else { return Ok(Vec::new()) };
    Cell::of(&bounds.last())?;
    memory::ensure(states.population().saturating_u64().saturating_mul(BYTES_PER_CELL))?;
    let (corner, mut cells) = (Cell::of(&bounds.corner)?, Vec::new());
    states.for_each_run(|run| {
        let first = StateCell::new(corner + Cell { x: run.x as i64, y: run.y as i64 }, run.state);
        cells.extend((0..run.length as i64).map(|x| first + Cell { x, y: 0 }));
        Ok::<(), Error>(())
    })?;
    Ok(cells)
}

pub(crate) fn pattern_of(cells: &[StateCell]) -> Pattern {
    Pattern::from_states(cells.iter().map(|cell| (cell.cell().x, cell.cell().y, cell.state())))
}
