//! Works out from the changes of one step which rows of which tiles the next must visit.

use super::visit::Changes;
use super::{CENTRE, Cells, HALO, Links, NO_TILE, SIDE, Tiles};
use crate::Error;
use crate::bits::{self, low_bits};

/// Sorting a tile takes as long as looking through this many for the dirty ones.
const SCAN_PER_SORT: usize = 16;
/// So few empty tiles are not worth giving up.
const FEWEST_TO_PRUNE: usize = 16;

/// Where some rows of a tile show in the windows to the north.
#[inline(always)]
fn north(rows: u64, link: &Links) -> u64 {
    (rows & low_bits(HALO as u64)) << ((HALO as u8 + link.north_height) & 63)
}

#[inline(always)]
fn south(rows: u64, link: &Links) -> u64 {
    rows >> (link.height.wrapping_sub(HALO as u8) & 63)
}

/// The rows of each surrounding window in which a tile's changes show.
#[inline(always)]
fn reach(changes: Changes, link: &Links) -> [u64; 9] {
    let across = [changes.west, changes.rows, changes.east];
    std::array::from_fn(|direction| match direction / 3 {
        0 => north(across[direction % 3], link),
        1 => across[direction % 3] << HALO,
        _ => south(across[direction % 3], link),
    })
}

impl Tiles {
    /// Gives up the tiles that are empty and asleep, such as those that a glider has left behind.
    fn prune(&mut self) {
        self.numbers.retain(|_, &mut tile| {
            let is_occupied = |cells: &[Cells]| cells[tile as usize] != [0; SIDE];
            let needed = self.dirty_rows[tile as usize] != 0 || is_occupied(&self.cells) || is_occupied(&self.previous);
            if !needed {
                let around = std::mem::replace(&mut self.links[tile as usize], NO_TILE).around;
                (0..9).for_each(|direction| self.links[around[direction] as usize].around[8 - direction] = 0);
                self.free.push(tile);
            }
            needed
        });
        self.prune_at = self.numbers.len() * 3 / 2 + FEWEST_TO_PRUNE;
    }

    /// Takes every live cell of a tile as changed.
    pub(super) fn mark_changed(&mut self, tile: u32) {
        let (link, mut changes) = (&self.links[tile as usize], Changes::default());
        let occupied = self.cells[tile as usize].iter().enumerate().filter(|(_, row)| **row != 0);
        occupied.for_each(|(y, &row)| changes.add(y, row, link));
        self.visited.push(tile);
        self.changes.push(changes);
    }

    /// Takes every live cell as changed. What repeats under steps of one length need not under those of another.
    fn wake_all(&mut self) {
        self.visited.clear();
        self.changes.clear();
        for tile in 1..self.links.len() {
            if self.links[tile].open != 0 {
                self.mark_changed(tile as u32);
            }
        }
    }

    /// Creates the tiles that the changes reach.
    #[cold]
    fn create_neighbours(&mut self, tile: usize, reach: [u64; 9]) -> Result<(), Error> {
        for direction in (0..9).filter(|&direction| reach[direction] != 0) {
            if self.links[tile].around[direction] == 0
                && let Some(place) = self.place_beside(self.records[tile].place, direction)
            {
                self.tile_at(place)?;
            }
        }
        Ok(())
    }

    /// Marks the rows that the changes reach, from `index` on, and lists their tiles after the first `count`. It stops
    /// at a change that reaches where there is no tile yet.
    #[inline(always)]
    fn mark(&mut self, index: &mut usize, count: &mut usize) -> Option<(usize, [u64; 9])> {
        self.woken.resize(self.woken.len().max(self.links.len() + 1), 0);
        let (woken, dirty_rows) = (&mut self.woken[..], &mut self.dirty_rows[..]);
        let mut mark_dirty = |tile: u32, rows: u64| {
            // The entry is overwritten unless the tile is new to the list, so there is no branch to mispredict.
            woken[*count] = tile;
            *count += usize::from((dirty_rows[tile as usize] == 0) & (rows != 0));
            dirty_rows[tile as usize] |= rows;
        };
        for (&tile, &changes) in self.visited.iter().zip(&self.changes).skip(*index) {
            let link = &self.links[tile as usize];
            mark_dirty(tile, if self.last_step.is_none() { !0 } else { changes.rows << HALO });
            if changes.west | changes.east | north(changes.rows, link) | south(changes.rows, link) != 0 {
                let reach = reach(changes, link);
                let wanted = reach.iter().rev().fold(0, |wanted, &rows| (wanted << 1) | u64::from(rows != 0));
                for direction in bits::ones(wanted & u64::from(link.open) & !(1 << CENTRE)) {
                    match link.around[direction as usize] {
                        0 => return Some((tile as usize, reach)),
                        neighbour => mark_dirty(neighbour, reach[direction as usize]),
                    }
                }
            }
            *index += 1;
        }
        None
    }

    /// Lists the tiles that a step of this length must visit. If it fails, it can be tried again.
    pub(super) fn wake(&mut self, generations: usize) -> Result<(), Error> {
        let is_first_step = self.last_step != Some(generations);
        if is_first_step || (generations < HALO && self.was_first_step) {
            self.last_step = None;
            self.wake_all();
        }
        let (mut index, mut count) = (0, 0);
        while let Some((tile, reach)) = self.mark(&mut index, &mut count) {
            self.create_neighbours(tile, reach).inspect_err(|_| self.dirty_rows.fill(0))?;
        }
        if self.numbers.len() > self.prune_at {
            self.prune();
        }
        self.visited.clear();
        // Threads need the tiles in order, and so does the cache when they are many.
        if self.useful_threads(count) == 0 {
            self.visited.extend(&self.woken[..count]);
        } else if count * SCAN_PER_SORT < self.dirty_rows.len() {
            self.visited.extend(&self.woken[..count]);
            self.visited.sort_unstable();
        } else {
            count = 0;
            for (tile, &dirty_rows) in (0..).zip(&self.dirty_rows) {
                self.woken[count] = tile;
                count += usize::from(dirty_rows != 0);
            }
            self.visited.extend(&self.woken[..count]);
        }
        self.changes.resize(count, Changes::default());
        (self.last_step, self.was_first_step) = (Some(generations), is_first_step);
        Ok(())
    }
}
