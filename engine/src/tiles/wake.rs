//! Works out from the changes of one step which rows of which tiles the next must visit.

use super::visit::Changes;
use super::{CENTRE, FEWEST_TILES_PER_THREAD, HALO, NO_TILE, SIDE, Shape, Tiles};
use crate::Error;
use crate::bits::{self, low_bits};

/// Where some rows of a tile show in the frames to the north.
#[inline(always)]
fn north(rows: u64, shape: &Shape) -> u64 {
    (rows & low_bits(HALO as u64)) << ((HALO as u8 + shape.north_height) & 63)
}

#[inline(always)]
fn south(rows: u64, shape: &Shape) -> u64 {
    rows >> (shape.height.wrapping_sub(HALO as u8) & 63)
}

/// The rows of each surrounding frame in which a tile's changes show.
#[inline(always)]
fn reach(changes: Changes, shape: &Shape) -> [u64; 9] {
    let across = [changes.west, changes.rows, changes.east];
    std::array::from_fn(|direction| match direction / 3 {
        0 => north(across[direction % 3], shape),
        1 => across[direction % 3] << HALO,
        _ => south(across[direction % 3], shape),
    })
}

impl Tiles {
    /// Gives up the tiles that are empty and asleep, such as those that a glider has left behind.
    fn prune(&mut self) {
        self.numbers.retain(|_, &mut tile| {
            let needed = self.stirred[tile as usize] != 0 || self.cells[tile as usize] != [0; SIDE];
            if !needed {
                let around = std::mem::replace(&mut self.shapes[tile as usize], NO_TILE).around;
                (0..9).for_each(|direction| self.shapes[around[direction] as usize].around[8 - direction] = 0);
                self.free.push(tile);
            }
            needed
        });
        self.crowded = self.numbers.len() * 3 / 2 + 16;
    }

    /// Takes every live cell of a tile as changed.
    pub(super) fn disturb(&mut self, tile: u32) {
        let (shape, mut changes) = (&self.shapes[tile as usize], Changes::default());
        let occupied = self.cells[tile as usize].iter().enumerate().filter(|(_, row)| **row != 0);
        occupied.for_each(|(y, &row)| changes.add(y, row, shape));
        self.visited.push(tile);
        self.changes.push(changes);
    }

    /// What slept under one stride need not under another.
    fn wake_all(&mut self) {
        self.visited.clear();
        self.changes.clear();
        for tile in 1..self.shapes.len() {
            if self.shapes[tile].open != 0 {
                self.disturb(tile as u32);
            }
        }
    }

    /// Creates the tiles that the changes reach.
    #[cold]
    fn spread(&mut self, tile: usize, reach: [u64; 9]) -> Result<(), Error> {
        for direction in (0..9).filter(|&direction| reach[direction] != 0) {
            if self.shapes[tile].around[direction] == 0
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
        self.woken.resize(self.woken.len().max(self.shapes.len() + 1), 0);
        let (woken, stirred) = (&mut self.woken[..], &mut self.stirred[..]);
        let mut stir = |tile: u32, rows: u64| {
            // The entry is overwritten unless the tile is new to the list, so there is no branch to mispredict.
            woken[*count] = tile;
            *count += usize::from((stirred[tile as usize] == 0) & (rows != 0));
            stirred[tile as usize] |= rows;
        };
        for (&tile, &changes) in self.visited.iter().zip(&self.changes).skip(*index) {
            let shape = &self.shapes[tile as usize];
            stir(tile, if self.stride == 0 { !0 } else { changes.rows << HALO });
            if changes.west | changes.east | north(changes.rows, shape) | south(changes.rows, shape) != 0 {
                let reach = reach(changes, shape);
                let wanted = reach.iter().rev().fold(0, |wanted, &rows| (wanted << 1) | u64::from(rows != 0));
                for direction in bits::ones(wanted & u64::from(shape.open) & !(1 << CENTRE)) {
                    match shape.around[direction as usize] {
                        0 => return Some((tile as usize, reach)),
                        neighbour => stir(neighbour, reach[direction as usize]),
                    }
                }
            }
            *index += 1;
        }
        None
    }

    /// Lists the tiles that a step of this length must visit. If it fails, it can be tried again.
    pub(super) fn wake(&mut self, stride: usize, cost: usize) -> Result<(), Error> {
        if stride != self.stride {
            self.stride = 0;
            self.wake_all();
        }
        let (mut index, mut count) = (0, 0);
        while let Some((tile, reach)) = self.mark(&mut index, &mut count) {
            self.spread(tile, reach).inspect_err(|_| self.stirred.fill(0))?;
        }
        if self.numbers.len() > self.crowded {
            self.prune();
        }
        self.visited.clear();
        // Threads need the tiles in order, and so does the cache when they are many.
        if count * cost < FEWEST_TILES_PER_THREAD {
            self.visited.extend(&self.woken[..count]);
        } else if count * 16 < self.stirred.len() {
            self.visited.extend(&self.woken[..count]);
            self.visited.sort_unstable();
        } else {
            count = 0;
            for (tile, &stirred) in (0..).zip(&self.stirred) {
                self.woken[count] = tile;
                count += usize::from(stirred != 0);
            }
            self.visited.extend(&self.woken[..count]);
        }
        self.changes.resize(count, Changes::default());
        self.stride = stride;
        Ok(())
    }
}
