//! The tiles algorithm: only where something happens.
//!
//! A tile is 56x56 cells. With a halo of four cells from its neighbours it fills a 64x64 window, which is enough to know
//! the tile four generations later. If neither a tile nor its halo changed in the last such step, the next would repeat
//! it, so the tile sleeps: still lifes and oscillators of period 2 and 4 cost nothing. A tile that changed stays awake,
//! and wakes the neighbours whose halo it touched, creating them if need be. The same holds for each row, so a visit
//! computes only the rows within reach of a change: for a glider, a quarter of the tile.
//!
//! Steps read one buffer and write the other, so tiles can be visited in any order and on any thread. A row falls asleep
//! only after a step that left it as it was, so a sleeping row is the same in both.
//!
//! In steps shorter than four generations, blinkers would never sleep that way. So a short step counts as a change only
//! what differs from two steps before, which is what it overwrites. A sleeping row then alternates with the buffers.

mod bounds;
mod division;
mod fingerprint;
mod schedule;
mod spaceships;
mod store;
mod visit;

use fingerprint::Fingerprint;
use schedule::Schedule;
use spaceships::Spaceships;
use store::{HALO, SIDE, Store};
use visit::{Scratch, Visit};

use super::stepper::{CELLS_PER_BLOCK, Entry, Setup, Stepper, unless_binary};
use super::tiling::{advance_in_steps, origin_for_tiles};
use crate::kernel::{CountCells, Kernel};
use crate::model::pattern::bit_plane::{BitPlane, BitPlaneBuilder, Densities};
use crate::model::rule::Parity;
use crate::model::{Axes, Axis, Count, Pattern, Point, Rect, Rule, Viewport, bits};
use crate::system::threads::{Threads, tasks_for};
use crate::system::{Algorithm, Error};

/// A thread must be given this many tiles of B3/S23, or waking it costs more than it saves.
const MIN_TILES_PER_THREAD: usize = 192;
/// One call of `advance` ends after about this many visits under B3/S23, which take under a millisecond.
const VISITS_PER_ADVANCE: u64 = 1536;

pub(super) const ENTRY: Entry = Entry {
    algorithm: Algorithm::Tiles,
    obstacle,
    start: |pattern, setup| Ok(Box::new(Tiles::new(pattern.occupied(), setup)?)),
};

fn obstacle(rule: &Rule, axes: Axes) -> Option<&'static str> {
    let along = |axis| match axis {
        Axis::Unbounded | Axis::Dead(_) | Axis::Wrapped(_) => None,
        Axis::Shifted { .. } | Axis::Twisted { .. } | Axis::Folded(_) => {
            Some("it cannot join edges with a shift or a twist")
        }
    };
    axes.0.into_iter().find_map(along).or(unless_binary(rule))
}

struct Tiles {
    /// The cell from which positions count.
    origin: Point,
    store: Store,
    schedule: Schedule,
    /// Ships are lifted only on the plane.
    on_plane: bool,
    spaceships: Spaceships,
    /// The population one step ago and now, each if a short step led to it. Callers mostly ask for it after such steps.
    populations: [Option<u64>; 2],
    /// The parity at which the last step began. Under a rule that alternates, sleep needs that to be the same too.
    parity: Parity,
    /// It is kept up only once somebody has asked for it.
    fingerprint: Option<Fingerprint>,
    /// One for each task of a step.
    scratch_buffers: Vec<Scratch>,
    kernel: Kernel,
}

impl Tiles {
    fn new(cells: &BitPlane, setup: &Setup) -> Result<Self, Error> {
        let origin = origin_for_tiles(cells, setup.axes)?;
        let mut store = Store::new(setup, cells.leaf_count().saturating_u64())?;
        cells.for_each_leaf(&origin, |x, y, rows| store.add_block(x, y, rows, |_, _| ()))?;
        Ok(Self {
            origin,
            store,
            schedule: Schedule::default(),
            on_plane: setup.axes == Axes::PLANE,
            spaceships: Spaceships::default(),
            populations: [None; 2],
            parity: Parity::Even,
            fingerprint: None,
            scratch_buffers: Vec::new(),
            kernel: setup.kernel.clone(),
        })
    }

    /// Advances by up to [`HALO`] generations. On an error nothing has changed.
    fn step(&mut self, parity: Parity, generations: usize, threads: &Threads) -> Result<(), Error> {
        debug_assert!((1..=HALO).contains(&generations));
        let parity = self.kernel.parity_that_matters(parity);
        if std::mem::replace(&mut self.parity, parity) != parity {
            self.schedule.forget_last_step();
        }
        if self.on_plane {
            self.spaceships.review(generations, &mut self.store, &mut self.schedule, threads)?;
        }
        // Threads need the tiles in order, and so does the cache when they are many.
        let tiles_per_thread = MIN_TILES_PER_THREAD.div_ceil(self.kernel.cost() as usize);
        self.schedule.wake(&mut self.store, generations, tiles_per_thread)?;
        self.visit(generations, threads.count_for(self.schedule.visited().len() / tiles_per_thread), threads);
        self.spaceships.count_step();
        self.update_populations(generations);
        match &mut self.fingerprint {
            // In a short step, even the tiles that slept may have changed.
            _ if generations < HALO => self.fingerprint = None,
            Some(fingerprint) => fingerprint.mark_stale(&self.store, self.schedule.visited().iter().copied()),
            None => {}
        }
        Ok(())
    }

    /// Computes the tiles that are awake.
    fn visit(&mut self, generations: usize, thread_count: usize, threads: &Threads) {
        let tasks = tasks_for(thread_count);
        if self.scratch_buffers.len() < tasks {
            self.scratch_buffers.resize_with(tasks, Scratch::default);
        }
        self.schedule.visit(|awake, dirty_rows, changes| {
            debug_assert!(thread_count == 1 || awake.is_sorted(), "each task writes a range of tiles of its own");
            let tiles_per_task = awake.len().div_ceil(tasks).max(1);
            let parts = awake.chunks(tiles_per_task).zip(changes.chunks_mut(tiles_per_task));
            self.store.step(|links, before, mut unclaimed| {
                let mut first = 0;
                let visits = parts.zip(&mut self.scratch_buffers).map(|((tiles, changes), scratch)| {
                    let end = if thread_count > 1 { tiles[tiles.len() - 1] as usize + 1 } else { links.len() };
                    let (after, rest) = std::mem::take(&mut unclaimed).split_at_mut(end - first);
                    unclaimed = rest;
                    let visit = Visit { tiles, links, dirty_rows, before, after, first, changes, generations, scratch };
                    first = end;
                    visit
                });
                threads.for_each(thread_count, visits, |visit| self.kernel.run(self.parity, visit));
            });
        });
    }

    /// Works out the population after a short step from that of two steps before, if that is known.
    fn update_populations(&mut self, generations: usize) {
        let [earlier, last] = std::mem::take(&mut self.populations);
        if generations < HALO {
            let gain = self.scratch_buffers.iter_mut().flat_map(|scratch| std::mem::take(&mut scratch.gains)).sum();
            let now = earlier.map_or_else(|| self.count_cells(), |earlier| earlier.wrapping_add_signed(gain));
            self.populations = [last, Some(now)];
        }
    }

    fn count_cells(&self) -> u64 {
        if let [_, Some(population)] = self.populations {
            return population;
        }
        let flying: u64 = self.spaceships.placed_rows().map(|(_, _, rows)| bits::population(rows)).sum();
        flying + self.kernel.run(self.parity, CountCells(self.store.cells()[1..].as_flattened()))
    }

    /// The rows of each tile and ship, after the position of bit 0 of the first relative to the origin.
    fn placed_rows(&self) -> impl Iterator<Item = (i64, i64, &[u64])> {
        (1..self.store.len()).map(|tile| self.store.placed_rows(tile)).chain(self.spaceships.placed_rows())
    }
}

impl Stepper for Tiles {
    fn advance(
        &mut self,
        parity: Parity,
        limit: &Count,
        threads: &Threads,
        _: &mut dyn FnMut() -> bool,
    ) -> Result<Count, Error> {
        advance_in_steps(parity, limit, HALO, VISITS_PER_ADVANCE, |parity, generations| {
            self.step(parity, generations, threads)?;
            Ok(1 + self.schedule.visited().len() as u64 * self.kernel.cost())
        })
    }

    fn population(&self) -> Count {
        self.count_cells().into()
    }

    fn bounds(&self) -> Option<Rect> {
        let cell = |[x, y]: [i64; 2]| &self.origin + &Point::new(x, y);
        bounds::corners(&self.store, &self.schedule, &self.spaceships)
            .map(|[first, last]| Rect::spanning(&cell(first), &cell(last)))
    }

    fn draw(&self, viewport: &Viewport) -> Result<Vec<u8>, Error> {
        let mut densities = Densities::new(viewport, &self.origin);
        for (x, top, rows) in self.placed_rows() {
            if densities.shows(1, top..top + rows.len() as i64) {
                (top..).zip(rows).for_each(|(y, &row)| densities.add(0, [x, y], row));
            }
        }
        Ok(densities.into_pixels())
    }

    fn pattern(&mut self) -> Result<Pattern, Error> {
        let mut builder = BitPlaneBuilder::default();
        self.placed_rows().try_for_each(|(x, y, cells)| builder.add_rows(x, y, cells))?;
        Ok(builder.build().shift(&self.origin).into())
    }

    fn fingerprint(&mut self, _: &Threads) -> u64 {
        let tiles = self.fingerprint.get_or_insert_with(|| Fingerprint::of(&self.store)).value(&self.store);
        self.spaceships.placed_rows().fold(tiles, |sum, ship| sum ^ bits::hash(ship))
    }

    fn occupied_blocks(&self) -> f64 {
        self.store.len() as f64
    }

    fn busy_blocks(&self, _: Parity) -> f64 {
        (self.schedule.visited().len() * SIDE * SIDE) as f64 / CELLS_PER_BLOCK
    }

    fn known_period(&self) -> Option<u64> {
        let is_still =
            self.schedule.follows_full_step() && self.schedule.changes().iter().all(|changes| changes.rows == 0);
        (is_still && self.spaceships.is_empty()).then_some(HALO as u64)
    }
}
