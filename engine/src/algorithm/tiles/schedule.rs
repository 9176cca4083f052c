//! Works out from the changes of one step which rows of which tiles the next must visit.

use super::store::{CENTRE, HALO, Links, Store};
use super::visit::Changes;
use crate::model::bits::low_bits;
use crate::system::Error;

/// Sorting a tile takes as long as scanning this many for the dirty ones.
const SCANS_PER_SORT: usize = 16;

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

#[derive(Default)]
pub(super) struct Schedule {
    /// The tiles of the last step, and what changed in each. After `wake`, the tiles of the next.
    visited: Vec<u32>,
    changes: Vec<Changes>,
    /// The generations in the last step, since sleep holds only for steps of the same length. `None` makes the next
    /// step visit every row.
    last_step: Option<usize>,
    /// Whether the last step was the first of its length. If it was short, its changes are then no guide to sleep.
    was_first_step: bool,
    /// For each tile, the rows of its window that changed in the last step. `wake` sets them, and `visit` clears them.
    dirty_rows: Vec<u64>,
    /// Scratch space for the next list of tiles to visit.
    woken: Vec<u32>,
}

impl Schedule {
    pub(super) fn visited(&self) -> &[u32] {
        &self.visited
    }

    /// What changed in each of the visited tiles.
    pub(super) fn changes(&self) -> &[Changes] {
        &self.changes
    }

    /// Whether the last step was of [`HALO`] generations.
    pub(super) fn follows_full_step(&self) -> bool {
        self.last_step == Some(HALO)
    }

    /// Makes the next step visit every row.
    pub(super) fn forget_last_step(&mut self) {
        self.last_step = None;
    }

    /// Takes every live cell of a tile as changed.
    pub(super) fn mark_changed(&mut self, store: &Store, tile: u32) {
        let (link, mut changes) = (&store.links()[tile as usize], Changes::default());
        let occupied = store.cells()[tile as usize].iter().enumerate().filter(|(_, row)| **row != 0);
        occupied.for_each(|(y, &row)| changes.add(y, row, link));
        self.visited.push(tile);
        self.changes.push(changes);
    }

    /// Takes every live cell as changed. What repeats under steps of one length need not under those of another.
    fn wake_all(&mut self, store: &Store) {
        self.visited.clear();
        self.changes.clear();
        for tile in (1..store.len()).filter(|&tile| store.links()[tile].open != 0) {
            self.mark_changed(store, tile as u32);
        }
    }

    /// Marks the rows that the changes reach, from `index` on. If `LISTS`, it also lists their tiles after the first
    /// `count`. It stops at a change that reaches where there is no tile yet.
    fn mark<const LISTS: bool>(
        &mut self,
        links: &[Links],
        index: &mut usize,
        count: &mut usize,
    ) -> Option<(usize, [u64; 9])> {
        self.woken.resize(links.len() + 1, 0);
        self.dirty_rows.resize(links.len(), 0);
        let (woken, dirty_rows) = (&mut self.woken[..], &mut self.dirty_rows[..]);
        let own_rows = if self.last_step.is_none() { !0 } else { 0 };
        for (&tile, &changes) in self.visited.iter().zip(&self.changes).skip(*index) {
            let link = &links[tile as usize];
            let mut reach = reach(changes, link);
            reach[CENTRE] |= own_rows;
            // Among many busy tiles, which neighbours a change reaches cannot be predicted, so all are marked, if only
            // with no rows.
            for (&tile, &rows) in link.around.iter().zip(&reach) {
                if LISTS {
                    if rows == 0 {
                        continue;
                    }
                    woken[*count] = tile;
                    *count += usize::from((dirty_rows[tile as usize] == 0) & (tile != 0));
                }
                dirty_rows[tile as usize] |= rows;
            }
            let is_lacking =
                |direction| link.is_open(direction) && link.around[direction] == 0 && reach[direction] != 0;
            if std::mem::take(&mut dirty_rows[0]) != 0 && (0..9).any(is_lacking) {
                return Some((tile as usize, reach));
            }
            *index += 1;
        }
        None
    }

    /// Lists the tiles that a step of this length must visit, in order if there are at least `min_sorted`. If it fails,
    /// it can be tried again.
    pub(super) fn wake(&mut self, store: &mut Store, generations: usize, min_sorted: usize) -> Result<(), Error> {
        let is_first_step = self.last_step != Some(generations);
        if is_first_step || (generations < HALO && self.was_first_step) {
            self.last_step = None;
            self.wake_all(store);
        }
        let (mut index, mut count) = (0, 0);
        let scans = self.visited.len() >= min_sorted && self.visited.len() * SCANS_PER_SORT >= store.len();
        let mark = if scans { Self::mark::<false> } else { Self::mark::<true> };
        while let Some((tile, reach)) = mark(self, store.links(), &mut index, &mut count) {
            let mut reached = (0..9).filter(|&direction| reach[direction] != 0);
            let created = reached.try_for_each(|direction| store.create_neighbour(tile, direction));
            created.inspect_err(|_| self.dirty_rows.fill(0))?;
        }
        store.prune_if_due(|tile| self.dirty_rows[tile] != 0);
        if scans {
            for (tile, &dirty_rows) in (0..).zip(&self.dirty_rows) {
                self.woken[count] = tile;
                count += usize::from(dirty_rows != 0);
            }
        } else if count >= min_sorted {
            self.woken[..count].sort_unstable();
        }
        self.visited.clear();
        self.visited.extend(&self.woken[..count]);
        self.changes.resize(count, Changes::default());
        (self.last_step, self.was_first_step) = (Some(generations), is_first_step);
        Ok(())
    }

    /// Gives `step` the tiles to visit, the dirty rows of all tiles, and a place for the changes of each visit.
    pub(super) fn visit(&mut self, step: impl FnOnce(&[u32], &[u64], &mut [Changes])) {
        step(&self.visited, &self.dirty_rows, &mut self.changes);
        self.visited.iter().for_each(|&tile| self.dirty_rows[tile as usize] = 0);
    }
}
