//! Lets lone spaceships fly without being computed.
//!
//! Once little else is active, most visits would go to gliders. So if a step only moved the cells of a tile, and
//! nothing else is near, they are lifted off the tiles and kept as a shape with a velocity. Every few steps a review
//! makes sure that nothing can reach a ship before the next, even at the speed of light. If something could, the ship
//! lands on the tiles again.

use std::ops::Range;

use super::schedule::Schedule;
use super::store::{Cells, HALO, SIDE, Store};
use crate::kernel;
use crate::model::area::{Area, Cell};
use crate::model::area_index::AreaIndex;
use crate::model::bits::{self, low_bits};
use crate::system::Error;
use crate::system::events::{self, Event};
use crate::system::threads::Threads;

/// A thread must be given this many ships or tiles to review, or waking it costs more than it saves.
const MIN_SHARE: usize = 256;
const STEPS_PER_REVIEW: i64 = 6;
/// The most rows in a spaceship that is lifted.
const MAX_HEIGHT: usize = 12;
/// Cells this far apart share a neighbour.
const CONTACT: i64 = 2 * kernel::RANGE;
/// A cell this far from a ship's path could touch it before the next review.
const DANGER: i64 = CONTACT + STEPS_PER_REVIEW * HALO as i64;
/// How far a spaceship may be from its straight path within a step.
const DEVIATION: i64 = HALO as i64;

#[derive(PartialEq)]
struct Shape {
    /// The first row is occupied, and so is bit 0 of some row.
    rows: [u64; MAX_HEIGHT],
    size: [i64; 2],
}

impl Shape {
    /// The shape of a tile's cells and its corner within the tile, if there are any and all lie in these rows.
    fn of(cells: &Cells, rows: Range<usize>) -> Option<(Self, [i64; 2])> {
        let [columns, occupied] = bits::occupancy(&cells[rows.clone()]);
        if columns == 0 || cells.iter().filter(|&&row| row != 0).count() != occupied.count_ones() as usize {
            return None;
        }
        let (left, top) = (columns.trailing_zeros(), rows.start + occupied.trailing_zeros() as usize);
        let mut shape = Self {
            rows: [0; MAX_HEIGHT],
            size: [columns, occupied].map(|mask| i64::from(mask.ilog2() + 1 - mask.trailing_zeros())),
        };
        shape.rows.iter_mut().zip(&cells[top..rows.end]).for_each(|(row, cells)| *row = cells >> left);
        Some((shape, [i64::from(left) - HALO as i64, top as i64]))
    }
}

struct Spaceship {
    shape: Shape,
    /// Its top-left cell at the last review.
    corner: [i64; 2],
    /// In cells for each step.
    velocity: [i64; 2],
}

impl Spaceship {
    /// The cells of a tile as a ship, if the last step, which changed these rows, only moved them.
    fn in_tile(store: &Store, tile: usize, changed: u64) -> Option<Self> {
        let rows = changed.trailing_zeros() as usize..changed.checked_ilog2()? as usize + 1;
        // Most tiles fail on this, which is quick to see: a ship keeps its population.
        let count = |cells: &Cells| bits::population(&cells[rows.clone()]);
        if rows.len() > MAX_HEIGHT || count(&store.cells()[tile]) != count(&store.previous()[tile]) {
            return None;
        }
        let (shape, now) = Shape::of(&store.cells()[tile], rows.clone())?;
        let (_, before) = Shape::of(&store.previous()[tile], rows).filter(|(before, _)| *before == shape)?;
        let corner = [0, 1].map(|axis| store.places()[tile][axis] * SIDE as i64 + now[axis]);
        Some(Self { shape, corner, velocity: [now[0] - before[0], now[1] - before[1]] })
    }

    /// Whether no tile but `own` has a cell that could reach it before the next review, or had one a step ago.
    fn is_clear(&self, store: &Store, own: Option<usize>) -> bool {
        let Area { first, last } = self.path(DANGER);
        let (columns, rows) = (first.x..last.x + 1, first.y..last.y + 1);
        let (first, last) = (store.place_of(first.axes()), store.place_of(last.axes()));
        let within = |cells: &Range<i64>, tile: i64| {
            [cells.start, cells.end].map(|end| (end - tile * SIDE as i64).clamp(0, SIDE as i64))
        };
        (first[1]..=last[1]).all(|y| {
            (first[0]..=last[0]).all(|x| {
                store.find([x, y]).filter(|&tile| Some(tile) != own).is_none_or(|tile| {
                    let ([left, right], [top, bottom]) = (within(&columns, x), within(&rows, y));
                    let rows = top as usize..bottom as usize;
                    let (now, before) = (&store.cells()[tile][rows.clone()], &store.previous()[tile][rows]);
                    let occupied = now.iter().zip(before).fold(0, |all, (now, before)| all | now | before);
                    (occupied >> HALO) & low_bits(right as u64) & !low_bits(left as u64) == 0
                })
            })
        })
    }

    fn corner_after(&self, steps: i64) -> [i64; 2] {
        [0, 1].map(|axis| self.corner[axis] + steps * self.velocity[axis])
    }

    fn area_after(&self, steps: i64) -> Area {
        let ([x, y], [width, height]) = (self.corner_after(steps), self.shape.size);
        Area { first: Cell { x, y }, last: Cell { x: x + width - 1, y: y + height - 1 } }
    }

    /// The cells that it may cover until the next review, and a margin.
    fn path(&self, margin: i64) -> Area {
        self.area_after(0).union(self.area_after(STEPS_PER_REVIEW)).widened(margin + DEVIATION)
    }
}

#[derive(Default)]
pub(super) struct Spaceships {
    ships: Vec<Spaceship>,
    /// The steps since the last review.
    steps: i64,
}

impl Spaceships {
    pub(super) fn is_empty(&self) -> bool {
        self.ships.is_empty()
    }

    /// Each ship's rows, with the position of bit 0 of the first.
    pub(super) fn placed_rows(&self) -> impl Iterator<Item = (i64, i64, &[u64])> {
        self.ships.iter().map(|ship| {
            let [x, y] = ship.corner_after(self.steps);
            (x, y, &ship.shape.rows[..])
        })
    }

    /// For each ship, whether something could reach it before the next review.
    fn threatened(&self, store: &Store, threads: &Threads) -> Vec<bool> {
        let path = |index: usize| self.ships[index].path(0);
        let paths = AreaIndex::new((0..self.ships.len()).map(path).zip(0..));
        let is_in_danger = |&index: &usize| {
            let (own, mut meets) = (path(index), false);
            // It is enough that one of two ships lands, since the other then follows.
            paths.search(|other| own.distance(other) <= CONTACT, |other| meets |= other > index);
            meets || !self.ships[index].is_clear(store, None)
        };
        let mut pending = threads.filter_map(self.ships.len(), MIN_SHARE, |index| Some(index).filter(is_in_danger));
        let mut threatened = vec![false; self.ships.len()];
        while let Some(index) = pending.pop() {
            // A ship that lands may be in the way of others.
            if !std::mem::replace(&mut threatened[index], true) {
                let landed = self.ships[index].area_after(0);
                paths.search(|other| landed.distance(other) <= DANGER, |other| pending.push(other));
            }
        }
        threatened
    }

    pub(super) fn count_step(&mut self) {
        self.steps += 1;
    }

    fn land(&mut self, index: usize, store: &mut Store, schedule: &mut Schedule) -> Result<(), Error> {
        let ship = &self.ships[index];
        let ([x, y], mut rows) = (ship.corner_after(self.steps), [0; 64]);
        rows[..MAX_HEIGHT].copy_from_slice(&ship.shape.rows);
        // Its tiles are made first, so that a failure does not leave it half landed.
        let [width, height] = ship.shape.size;
        for corner in [[x, y], [x + width - 1, y], [x, y + height - 1], [x + width - 1, y + height - 1]] {
            store.tile_at(store.place_of(corner))?;
        }
        store.add_block(x, y, &rows, |store, tile| schedule.mark_changed(store, tile))?;
        self.ships.swap_remove(index);
        events::record(Event::SpaceshipLanded);
        Ok(())
    }

    /// Lifts and lands ships as a step of this length needs. After a failure, the next try lands every ship.
    pub(super) fn review(
        &mut self,
        generations: usize,
        store: &mut Store,
        schedule: &mut Schedule,
        threads: &Threads,
    ) -> Result<(), Error> {
        if generations != HALO || !schedule.follows_full_step() {
            (0..self.ships.len()).rev().try_for_each(|index| self.land(index, store, schedule))?;
            self.steps = 0;
        }
        if self.steps < STEPS_PER_REVIEW {
            return Ok(());
        }
        for ship in &mut self.ships {
            ship.corner = ship.corner_after(STEPS_PER_REVIEW);
        }
        self.steps = 0;
        self.lift_lone_ships(store, schedule, threads);
        self.land_threatened_ships(store, schedule, threads).inspect_err(|_| schedule.forget_last_step())
    }

    fn lift_lone_ships(&mut self, store: &mut Store, schedule: &mut Schedule, threads: &Threads) {
        let lone = threads.filter_map(schedule.visited().len(), MIN_SHARE, |index| {
            let tile = schedule.visited()[index] as usize;
            let ship = Spaceship::in_tile(store, tile, schedule.changes()[index].rows)?;
            ship.is_clear(store, Some(tile)).then_some((tile, ship))
        });
        for (tile, ship) in lone {
            schedule.mark_changed(store, tile as u32);
            store.clear(tile);
            self.ships.push(ship);
            events::record(Event::SpaceshipLifted);
        }
    }

    fn land_threatened_ships(
        &mut self,
        store: &mut Store,
        schedule: &mut Schedule,
        threads: &Threads,
    ) -> Result<(), Error> {
        let threatened = self.threatened(store, threads);
        (0..threatened.len())
            .rev()
            .filter(|&index| threatened[index])
            .try_for_each(|index| self.land(index, store, schedule))
    }
}
