//! Lets lone spaceships fly without being computed.
//!
//! Once the chaos has thinned out, most visits would go to gliders. So if a step only moved the cells of a tile, and
//! nothing else is near, they are lifted off the tiles and kept as a shape with a velocity. Every few steps a review
//! makes sure that nothing can reach a ship before the next, even at the speed of light. If something could, the ship
//! lands on the tiles again.

use std::ops::Range;

use super::{Cells, HALO, SIDE, Tiles};
use crate::Error;
use crate::area::{Area, Cell};
use crate::area_index::AreaIndex;
use crate::bits::{self, low_bits};
use crate::events::{self, Event};

const STEPS_PER_REVIEW: i64 = 6;
const TALLEST: usize = 12;
/// Cells this far apart share a neighbour, and within a step a ship may stray by a halo from its path.
const CONTACT: i64 = 2;
const STRAY: i64 = HALO as i64;

#[derive(PartialEq)]
struct Hull {
    /// The first row is occupied, and so is bit 0 of some row.
    rows: [u64; TALLEST],
    size: [i64; 2],
}

impl Hull {
    /// The shape of a tile's cells and its corner within the tile, if there are any and all lie in these rows.
    fn of(cells: &Cells, rows: Range<usize>) -> Option<(Self, [i64; 2])> {
        let [columns, occupied] = bits::shadows(&cells[rows.clone()]);
        if columns == 0 || cells.iter().filter(|&&row| row != 0).count() != occupied.count_ones() as usize {
            return None;
        }
        let (left, top) = (columns.trailing_zeros(), rows.start + occupied.trailing_zeros() as usize);
        let mut hull = Self {
            rows: [0; TALLEST],
            size: [columns, occupied].map(|shadow| i64::from(shadow.ilog2() + 1 - shadow.trailing_zeros())),
        };
        hull.rows.iter_mut().zip(&cells[top..rows.end]).for_each(|(row, cells)| *row = cells >> left);
        Some((hull, [i64::from(left) - HALO as i64, top as i64]))
    }
}

struct Ship {
    hull: Hull,
    /// At the last review.
    corner: [i64; 2],
    /// For each step.
    velocity: [i64; 2],
}

impl Ship {
    fn corner_after(&self, steps: i64) -> [i64; 2] {
        [0, 1].map(|axis| self.corner[axis] + steps * self.velocity[axis])
    }

    /// The columns and the rows that it may cover until the next review, and a margin.
    fn path(&self, margin: i64) -> [Range<i64>; 2] {
        let (from, to, margin) = (self.corner, self.corner_after(STEPS_PER_REVIEW), margin + STRAY);
        [0, 1].map(|axis| from[axis].min(to[axis]) - margin..from[axis].max(to[axis]) + self.hull.size[axis] + margin)
    }
}

#[derive(Default)]
pub(super) struct Fleet {
    ships: Vec<Ship>,
    /// Since the last review.
    pub(super) steps: i64,
}

impl Fleet {
    pub(super) fn is_empty(&self) -> bool {
        self.ships.is_empty()
    }

    /// Each ship's rows, with the position of bit 0 of the first.
    pub(super) fn placed(&self) -> impl Iterator<Item = (i64, i64, &[u64])> {
        self.ships.iter().map(|ship| {
            let [x, y] = ship.corner_after(self.steps);
            (x, y, &ship.hull.rows[..])
        })
    }

    /// One of each two ships that may meet before the next review, in order.
    fn on_collision_course(&self) -> Vec<usize> {
        if self.ships.len() < 2 {
            return Vec::new();
        }
        let path = |ship: &Ship| {
            let [columns, rows] = ship.path(0);
            Area { first: Cell { x: columns.start, y: rows.start }, last: Cell { x: columns.end - 1, y: rows.end - 1 } }
        };
        let paths = AreaIndex::new(self.ships.iter().map(path).zip(0..));
        let may_meet = |&index: &usize| {
            let own = path(&self.ships[index]);
            let mut meets = false;
            paths.search(|other| own.distance(other) <= CONTACT, |other| meets |= other > index);
            meets
        };
        (0..self.ships.len()).filter(may_meet).collect()
    }
}

impl Tiles {
    /// Whether no tile but `own` has a cell that could reach the ship before the next review, or had one a step ago.
    fn is_clear(&self, ship: &Ship, own: u32) -> bool {
        let [columns, rows] = ship.path(CONTACT + STEPS_PER_REVIEW * HALO as i64);
        let tiles = |axis: usize, cells: &Range<i64>| {
            self.axes[axis].tile_of(cells.start)..=self.axes[axis].tile_of(cells.end - 1)
        };
        let within = |cells: &Range<i64>, tile: i64| {
            [cells.start, cells.end].map(|end| (end - tile * SIDE as i64).clamp(0, SIDE as i64))
        };
        tiles(1, &rows).all(|y| {
            tiles(0, &columns).all(|x| {
                self.numbers.get(&[x, y]).filter(|&&tile| tile != own).is_none_or(|&tile| {
                    let ([left, right], [top, bottom]) = (within(&columns, x), within(&rows, y));
                    let rows = top as usize..bottom as usize;
                    let (now, before) = (&self.cells[tile as usize][rows.clone()], &self.spare[tile as usize][rows]);
                    let occupied = now.iter().zip(before).fold(0, |all, (now, before)| all | now | before);
                    (occupied >> HALO) & low_bits(right as u64) & !low_bits(left as u64) == 0
                })
            })
        })
    }

    /// The cells of a tile as a ship, if the last step, which changed these rows, only moved them.
    fn ship_in(&self, tile: usize, changed: u64) -> Option<Ship> {
        let rows = changed.trailing_zeros() as usize..changed.checked_ilog2()? as usize + 1;
        // Most tiles fail on this, which is quick to see: a ship keeps its population.
        let count = |cells: &Cells| bits::population(&cells[rows.clone()]);
        let plausible = rows.len() <= TALLEST && count(&self.cells[tile]) == count(&self.spare[tile]);
        let (hull, now) = plausible.then(|| Hull::of(&self.cells[tile], rows.clone()))??;
        let (_, before) = Hull::of(&self.spare[tile], rows).filter(|(before, _)| *before == hull)?;
        let corner = [0, 1].map(|axis| self.records[tile].place[axis] * SIDE as i64 + now[axis]);
        Some(Ship { hull, corner, velocity: [now[0] - before[0], now[1] - before[1]] })
    }

    fn land(&mut self, index: usize) -> Result<(), Error> {
        let ship = &self.fleet.ships[index];
        let ([x, y], mut rows) = (ship.corner_after(self.fleet.steps), [0; 64]);
        rows[..TALLEST].copy_from_slice(&ship.hull.rows);
        // Its tiles are made first, so that a failure does not leave it half landed.
        let [width, height] = ship.hull.size;
        for [x, y] in [[x, y], [x + width - 1, y], [x, y + height - 1], [x + width - 1, y + height - 1]] {
            self.tile_at([self.axes[0].tile_of(x), self.axes[1].tile_of(y)])?;
        }
        self.add_leaf(x, y, &rows, Self::disturb)?;
        self.fleet.ships.swap_remove(index);
        events::record(Event::SpaceshipLanded);
        Ok(())
    }

    /// Lifts and lands ships as a step of this length needs. If it fails, it can be tried again.
    pub(super) fn review_ships(&mut self, stride: usize) -> Result<(), Error> {
        if stride != HALO || self.stride != HALO {
            (0..self.fleet.ships.len()).rev().try_for_each(|index| self.land(index))?;
            self.fleet.steps = 0;
        }
        if self.fleet.steps < STEPS_PER_REVIEW {
            return Ok(());
        }
        for ship in &mut self.fleet.ships {
            ship.corner = ship.corner_after(STEPS_PER_REVIEW);
        }
        self.fleet.steps = 0;
        // Should landing fail, the stride is unknown, and the next try lands every ship.
        self.stride = 0;
        for index in 0..self.visited.len() {
            let tile = self.visited[index];
            let Some(ship) = self.ship_in(tile as usize, self.changes[index].rows) else { continue };
            if self.is_clear(&ship, tile) {
                self.disturb(tile);
                (self.cells[tile as usize], self.spare[tile as usize]) = ([0; SIDE], [0; SIDE]);
                self.fleet.ships.push(ship);
                events::record(Event::SpaceshipLifted);
            }
        }
        // A ship that lands may be in the way of another.
        let mut landing = self.fleet.on_collision_course();
        loop {
            let threatened =
                |index: &usize| landing.binary_search(index).is_ok() || !self.is_clear(&self.fleet.ships[*index], 0);
            let threatened: Vec<_> = (0..self.fleet.ships.len()).rev().filter(threatened).collect();
            if threatened.is_empty() {
                break;
            }
            threatened.into_iter().try_for_each(|index| self.land(index))?;
            landing.clear();
        }
        self.stride = HALO;
        Ok(())
    }
}
