//! Reads the cells of the tiles and of the spaceships that fly above them.

use super::{HALO, Tiles};
use crate::bits;
use crate::kernel::CountCells;

impl Tiles {
    /// Whether the last full step changed nothing but the places of lone spaceships.
    pub(crate) fn only_ships_move(&self) -> bool {
        self.last_step == Some(HALO) && self.changes.iter().all(|changes| changes.rows == 0)
    }

    pub(crate) fn count_cells(&self) -> u64 {
        let flying: u64 = self.spaceships.placed_rows().map(|(_, _, rows)| bits::population(rows)).sum();
        flying + self.kernel.run(self.parity, CountCells(self.cells[1..self.links.len()].as_flattened()))
    }

    /// The rows of each tile and ship, with the position of bit 0 of the first relative to the origin.
    pub(super) fn placed_rows(&self) -> impl Iterator<Item = (i64, i64, &[u64])> {
        let tiles = self.records.iter().zip(&*self.cells).skip(1).map(|(record, cells)| {
            let [x, y] = [0, 1].map(|axis| self.divisions[axis].cells(record.place[axis]).start);
            (x - HALO as i64, y, &cells[..])
        });
        tiles.chain(self.spaceships.placed_rows())
    }

    /// Calls `visit` with each live cell, relative to the origin.
    pub(crate) fn for_each_cell(&self, mut visit: impl FnMut(i64, i64)) {
        for (left, top, cells) in self.placed_rows() {
            for (top, band) in (top..).step_by(4).zip(cells.as_chunks::<4>().0).filter(|(_, band)| **band != [0; 4]) {
                (top..).zip(band).for_each(|(y, &row)| bits::ones(row).for_each(|x| visit(left + i64::from(x), y)));
            }
        }
    }
}
