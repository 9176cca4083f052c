//! Reads the cells of the tiles and of the spaceships that were lifted off them.

use super::{HALO, Record, Tiles};
use crate::bits;
use crate::kernel::CountCells;

/// The least and the greatest x and y.
type Corners = [[i64; 2]; 2];
const NOWHERE: Corners = [[i64::MAX; 2], [i64::MIN; 2]];

fn widen([first, last]: &mut Corners, [x, y]: [i64; 2]) {
    (*first, *last) = ([first[0].min(x), first[1].min(y)], [last[0].max(x), last[1].max(y)]);
}

/// Widens two corners to take in some rows, and says whether these have any live cell.
fn enclose([first, last]: &mut Corners, (x, y, rows): (i64, i64, &[u64])) -> bool {
    let (columns, is_occupied) = (rows.iter().fold(0, |all, row| all | row), |row: &u64| *row != 0);
    if columns == 0 {
        return false;
    }
    first[0] = first[0].min(x + i64::from(columns.trailing_zeros()));
    last[0] = last[0].max(x + i64::from(columns.ilog2()));
    if y < first[1] {
        first[1] = first[1].min(y + rows.iter().position(is_occupied).unwrap_or(0) as i64);
    }
    if y + rows.len() as i64 > last[1] {
        last[1] = last[1].max(y + rows.iter().rposition(is_occupied).unwrap_or(0) as i64);
    }
    true
}

impl Tiles {
    /// Whether the last full step changed nothing but the places of lone spaceships.
    pub(super) fn only_ships_move(&self) -> bool {
        self.last_step == Some(HALO) && self.changes.iter().all(|changes| changes.rows == 0)
    }

    pub(super) fn count_cells(&self) -> u64 {
        if let [_, Some(population)] = self.populations {
            return population;
        }
        let flying: u64 = self.spaceships.placed_rows().map(|(_, _, rows)| bits::population(rows)).sum();
        flying + self.kernel.run(self.parity, CountCells(self.cells[1..self.links.len()].as_flattened()))
    }

    fn placed_tile(&self, tile: usize) -> (i64, i64, &[u64]) {
        let [x, y] = [0, 1].map(|axis| self.divisions[axis].cells(self.records[tile].place[axis]).start);
        (x - HALO as i64, y, &self.cells[tile])
    }

    /// The rows of each tile and ship, with the position of bit 0 of the first relative to the origin.
    pub(super) fn placed_rows(&self) -> impl Iterator<Item = (i64, i64, &[u64])> {
        (1..self.links.len()).map(|tile| self.placed_tile(tile)).chain(self.spaceships.placed_rows())
    }

    /// The top-left and the bottom-right corner of the bounds, relative to the origin.
    pub(super) fn corners(&self) -> Option<Corners> {
        // What moves is mostly outermost, so the first try skips the tiles within the bounds of those that changed.
        // If occupied tiles do not reach those bounds, a second try skips only what lies between occupied ones.
        let mut guess = NOWHERE;
        for (&tile, _) in self.visited.iter().zip(&self.changes).filter(|(_, changes)| changes.rows != 0) {
            widen(&mut guess, self.records[tile as usize].place);
        }
        let (corners, occupied) = self.corners_around(guess);
        let mut both = occupied;
        if guess != NOWHERE {
            guess.into_iter().for_each(|place| widen(&mut both, place));
        }
        let corners = if both == occupied { corners } else { self.corners_around(occupied).0 };
        Some(corners).filter(|&corners| corners != NOWHERE)
    }

    /// The corners of the cells, and those of their tiles' places, without the tiles between some places.
    fn corners_around(&self, mut skipped: Corners) -> (Corners, Corners) {
        let (mut corners, mut occupied) = (NOWHERE, NOWHERE);
        self.spaceships.placed_rows().for_each(|ship| _ = enclose(&mut corners, ship));
        for (tile, &Record { place: place @ [x, y], .. }) in self.records.iter().enumerate().skip(1) {
            let [first, last] = skipped;
            let is_between = (x > first[0]) & (y > first[1]) & (x < last[0]) & (y < last[1]);
            if !is_between && enclose(&mut corners, self.placed_tile(tile)) {
                widen(&mut occupied, place);
                widen(&mut skipped, place);
            }
        }
        (corners, occupied)
    }
}
