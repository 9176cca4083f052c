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

mod division;
mod queries;
mod spaceships;
mod stepper;
mod visit;
mod wake;

use division::Division;
use foldhash::HashMap;
use spaceships::Spaceships;
pub(super) use stepper::ENTRY;
use visit::{Changes, Scratch, Visit};

use super::Setup;
use super::tiling::origin_for_tiles;
use crate::bits::{Block, low_bits};
use crate::kernel::Kernel;
use crate::memory::{self, Buffer};
use crate::pattern::bit_plane::BitPlane;
use crate::rule::Parity;
use crate::threads::{Threads, tasks_for};
use crate::topology::Axes;
use crate::{Error, Point};

/// The width of the halo, and so the generations in a full step.
const HALO: usize = 4;
const SIDE: usize = 64 - 2 * HALO;
/// The memory that a tile takes, with its entries in all the lists.
const TILE_BYTES: u64 = 1024;
/// The free memory is looked at whenever this many tiles have been added.
const TILES_PER_CHECK: usize = 1 << 15;
/// The buffers begin with room for this many tiles, which costs nothing until it is used.
const FIRST_TILES: usize = 1024;
/// A thread must be given this many tiles, or waking it costs more than it saves.
const FEWEST_TILES_PER_THREAD: usize = 192;

/// A tile's rows. Its leftmost cell is bit [`HALO`], where the window wants it.
type Cells = [u64; SIDE];
/// A set of the nine tiles of a 3x3 group, in reading order.
type Directions = u16;
const CENTRE: usize = 4;
const ALL_DIRECTIONS: Directions = 0x1ff;

/// A tile's neighbours and size: what a visit needs to know of it.
#[derive(Clone, Copy)]
struct Links {
    /// The tile and its neighbours. Tile 0 is always empty, and stands in for those that do not exist.
    around: [u32; 9],
    /// Where there is no dead edge in the way.
    open: Directions,
    /// Less than [`SIDE`] only along the edges of a board.
    width: u8,
    height: u8,
    /// The width of the tiles to the west and the height of those to the north, whether or not they exist.
    west_width: u8,
    north_height: u8,
}

impl Links {
    #[inline(always)]
    fn is_open(&self, direction: usize) -> bool {
        (self.open >> direction) & 1 != 0
    }
}

const NO_TILE: Links = Links { around: [0; 9], open: 0, width: 0, height: 0, west_width: 0, north_height: 0 };

#[derive(Clone, Copy, Default)]
struct Record {
    place: [i64; 2],
    /// The tile's share of the fingerprint, and whether that is out of date.
    hash: u64,
    stale: bool,
}

struct Tiles {
    /// The cell from which positions count.
    origin: Point,
    divisions: [Division; 2],
    on_plane: bool,
    /// The number of the tile at each place. The lists below have an entry for each number.
    numbers: HashMap<[i64; 2], u32>,
    links: Vec<Links>,
    records: Vec<Record>,
    cells: Buffer<Cells>,
    /// The cells one step ago, which the next step overwrites.
    previous: Buffer<Cells>,
    /// Numbers that are not in use.
    free: Vec<u32>,
    /// The number of tiles at which the empty ones are next given up.
    prune_at: usize,
    /// The tiles of the last step, and what changed in each.
    visited: Vec<u32>,
    changes: Vec<Changes>,
    /// The generations in the last step, since sleep holds only for steps of the same length. `None` makes the next
    /// step visit every row.
    last_step: Option<usize>,
    /// Whether the last step was the first of its length. If it was short, its changes are then no guide to sleep.
    was_first_step: bool,
    /// The population one step ago and now, each if a short step led to it. Callers mostly ask for it after such steps.
    populations: [Option<u64>; 2],
    /// The parity at which the last step began. Under a rule that alternates, sleep needs that to be the same too.
    parity: Parity,
    /// For each tile, the rows of its window that changed in the last step. `wake` sets them, and the step clears them.
    dirty_rows: Vec<u64>,
    /// Room for the next list of tiles to visit.
    woken: Vec<u32>,
    /// The fingerprint and the tiles that changed since, once somebody has asked for it.
    fingerprint: Option<(u64, Vec<u32>)>,
    /// Stays empty on a board.
    spaceships: Spaceships,
    /// One for each task of a step.
    scratch_buffers: Vec<Scratch>,
    kernel: Kernel,
    budget: u64,
}

fn step_of(direction: usize) -> [i64; 2] {
    [direction as i64 % 3 - 1, direction as i64 / 3 - 1]
}

impl Tiles {
    fn new(pattern: &BitPlane, setup: &Setup) -> Result<Self, Error> {
        let on_plane = setup.axes == Axes::PLANE;
        let budget = setup.memory.unwrap_or(u64::MAX);
        let mut tiles = Self {
            origin: origin_for_tiles(pattern, setup.axes)?,
            divisions: setup.axes.0.map(Division::of),
            on_plane,
            numbers: HashMap::default(),
            links: vec![NO_TILE],
            records: vec![Record::default()],
            cells: Buffer::zeroed(FIRST_TILES)?,
            previous: Buffer::zeroed(FIRST_TILES)?,
            free: Vec::new(),
            prune_at: 0,
            visited: Vec::new(),
            changes: Vec::new(),
            last_step: None,
            was_first_step: true,
            populations: [None; 2],
            parity: Parity::Even,
            dirty_rows: vec![0],
            woken: Vec::new(),
            fingerprint: None,
            spaceships: Spaceships::default(),
            scratch_buffers: Vec::new(),
            kernel: setup.kernel.clone(),
            budget,
        };
        // A tile overlaps up to four leaves.
        let least = pattern.leaf_count().saturating_u64().saturating_mul(TILE_BYTES / 4);
        if least > budget {
            return Err(Error::OverBudget { bytes: budget });
        }
        memory::ensure(least)?;
        pattern.for_each_leaf(&tiles.origin.clone(), |x, y, rows| tiles.add_leaf(x, y, rows, |_, _| ()))?;
        Ok(tiles)
    }

    /// Adds a square of cells, and calls `then` with each tile that got some.
    fn add_leaf(&mut self, x: i64, y: i64, rows: &Block, then: impl Fn(&mut Self, u32)) -> Result<(), Error> {
        let [across, down] = self.divisions;
        for tile_y in down.tile_of(y)..=down.tile_of(y + 63) {
            let tile_rows = down.cells(tile_y);
            let shared = tile_rows.start.max(y)..tile_rows.end.min(y + 64);
            let rows = rows.get((shared.start - y) as usize..(shared.end - y).max(0) as usize).unwrap_or_default();
            for tile_x in across.tile_of(x)..=across.tile_of(x + 63) {
                let columns = across.cells(tile_x);
                let (shift, mask) = (columns.start - x, low_bits((columns.end - columns.start).max(0) as u64));
                let part = |row: u64| {
                    (row.unbounded_shr(shift.max(0) as u32).unbounded_shl((-shift).max(0) as u32) & mask) << HALO
                };
                if part(rows.iter().fold(0, |all, row| all | row)) != 0 {
                    let tile = self.tile_at([tile_x, tile_y])? as usize;
                    let cells = &mut self.cells[tile][(shared.start - tile_rows.start) as usize..];
                    cells.iter_mut().zip(rows).for_each(|(cells, &row)| *cells |= part(row));
                    then(self, tile as u32);
                }
            }
        }
        Ok(())
    }

    fn place_beside(&self, place: [i64; 2], direction: usize) -> Option<[i64; 2]> {
        let step = step_of(direction);
        Some([self.divisions[0].beside(place[0], step[0])?, self.divisions[1].beside(place[1], step[1])?])
    }

    /// The tile at a place, which is created and linked to its neighbours if there is none.
    fn tile_at(&mut self, place: [i64; 2]) -> Result<u32, Error> {
        if let Some(&tile) = self.numbers.get(&place) {
            return Ok(tile);
        }
        let tile = self.free.pop().map_or_else(|| self.new_number(), Ok)?;
        self.numbers.insert(place, tile);
        let lengths = |step| [0, 1].map(|axis| self.divisions[axis].length_beside(place[axis], step));
        let ([width, height], [west_width, north_height]) = (lengths(0), lengths(-1));
        let mut link = Links { width, height, west_width, north_height, ..NO_TILE };
        for direction in 0..9 {
            let Some(beside) = self.place_beside(place, direction) else { continue };
            link.open |= 1 << direction;
            if let Some(&neighbour) = self.numbers.get(&beside) {
                link.around[direction] = neighbour;
                self.links[neighbour as usize].around[8 - direction] = tile;
            }
        }
        self.links[tile as usize] = link;
        self.records[tile as usize].place = place;
        Ok(tile)
    }

    /// Adds an entry to each list, and returns its number.
    fn new_number(&mut self) -> Result<u32, Error> {
        let count = self.links.len();
        if count as u64 * TILE_BYTES > self.budget || count >= u32::MAX as usize {
            return Err(Error::OverBudget { bytes: self.budget });
        }
        if count.is_multiple_of(TILES_PER_CHECK) {
            let ahead = 2 * TILES_PER_CHECK as u64 * TILE_BYTES;
            memory::ensure(ahead).map_err(|_| Error::OutOfMemory { bytes: count as u64 * TILE_BYTES + ahead })?;
        }
        self.cells.reserve(count, 1)?;
        self.previous.reserve(count, 1)?;
        self.links.push(NO_TILE);
        self.records.push(Record::default());
        self.dirty_rows.push(0);
        Ok(count as u32)
    }

    /// Advances by up to [`HALO`] generations. On an error nothing has changed.
    fn step(&mut self, parity: Parity, generations: usize, threads: &Threads) -> Result<(), Error> {
        debug_assert!((1..=HALO).contains(&generations));
        let parity = self.kernel.parity_that_matters(parity);
        if std::mem::replace(&mut self.parity, parity) != parity {
            self.last_step = None;
        }
        if self.on_plane {
            self.review_ships(generations)?;
        }
        self.wake(generations)?;
        let thread_count = threads.count_for(self.useful_threads(self.visited.len()));
        let tasks = tasks_for(thread_count);
        let tiles_per_task = self.visited.len().div_ceil(tasks).max(1);
        if self.scratch_buffers.len() < tasks {
            self.scratch_buffers.resize_with(tasks, Scratch::default);
        }
        debug_assert!(thread_count == 1 || self.visited.is_sorted(), "each task writes a range of tiles of its own");
        let (links, dirty_rows, before) = (&self.links[..], &self.dirty_rows[..], &self.cells[..]);
        let mut unclaimed = &mut self.previous[..];
        let mut first = 0;
        let parts = self.visited.chunks(tiles_per_task).zip(self.changes.chunks_mut(tiles_per_task));
        let visits = parts.zip(&mut self.scratch_buffers).map(|((tiles, changes), scratch)| {
            let end = if thread_count > 1 { tiles[tiles.len() - 1] as usize + 1 } else { links.len() };
            let (after, rest) = std::mem::take(&mut unclaimed).split_at_mut(end - first);
            unclaimed = rest;
            let visit = Visit { tiles, links, dirty_rows, before, after, first, changes, generations, scratch };
            first = end;
            visit
        });
        threads.for_each(thread_count, visits, |visit| self.kernel.run(parity, visit));
        std::mem::swap(&mut self.cells, &mut self.previous);
        self.spaceships.steps += 1;
        self.visited.iter().for_each(|&tile| self.dirty_rows[tile as usize] = 0);
        self.update_populations(generations);
        self.mark_hashes_stale(generations);
        Ok(())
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

    /// Notes which tiles the fingerprint must hash again after a step.
    fn mark_hashes_stale(&mut self, generations: usize) {
        if generations < HALO && self.fingerprint.take().is_some() {
            // Even the tiles that slept may have changed.
            self.records.iter_mut().for_each(|record| *record = Record { place: record.place, ..Record::default() });
        }
        if let Some((_, stale)) = &mut self.fingerprint {
            for &tile in &self.visited {
                if !std::mem::replace(&mut self.records[tile as usize].stale, true) {
                    stale.push(tile);
                }
            }
        }
    }

    /// How many threads a visit to so many tiles could keep busy.
    fn useful_threads(&self, tiles: usize) -> usize {
        tiles * self.kernel.cost() as usize / FEWEST_TILES_PER_THREAD
    }
}
