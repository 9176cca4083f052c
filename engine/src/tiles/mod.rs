//! The tiles algorithm: only where something happens.
//!
//! A tile is 56x56 cells. With a halo of four cells from its neighbours it fills a 64x64 frame, which is enough to know
//! the tile four generations later. If neither a tile nor its halo changed in the last such step, the next would repeat
//! it, so the tile sleeps: still lifes and oscillators of period 2 and 4 cost nothing. A tile that changed stays awake,
//! and wakes the neighbours whose halo it touched, creating them if need be. The same holds for each row, so a visit
//! computes only the rows within reach of a change: for a glider, a quarter of the tile.
//!
//! Steps read one buffer and write the other, so tiles can be visited in any order and on any thread. A row falls asleep
//! only after a step that left it as it was, so a sleeping row is the same in both.

mod axis;
mod ships;
mod visit;
mod wake;

use axis::Axis;
use foldhash::HashMap;
use ships::Fleet;
use visit::{Bench, Changes, Visit};

use crate::bits::{self, Block, low_bits};
use crate::kernel::{Circuit, Frame, Job, Kernel, Lanes};
use crate::memory::{self, Buffer};
use crate::threads::{Threads, tasks_for};
use crate::{Algorithm, Error, Pattern, PatternBuilder, Point, Rect, Topology};

/// The width of the halo, and so the generations in a full step.
pub(crate) const HALO: usize = 4;
pub(crate) const SIDE: usize = 64 - 2 * HALO;
/// What a tile takes in all.
pub(crate) const TILE_BYTES: u64 = 1024;
/// The level of the largest pattern whose positions leave room to grow within `i64`.
const HIGHEST_LEVEL: u32 = 60;
/// A thread must be given this many tiles, or waking it costs more than it saves.
const FEWEST_TILES_PER_THREAD: usize = 192;

/// A tile's rows. Its leftmost cell is bit [`HALO`], where the frame wants it.
type Cells = [u64; SIDE];
/// A set of the nine tiles of a 3x3 group, in reading order.
type Directions = u16;
const CENTRE: usize = 4;
const ALL_DIRECTIONS: Directions = 0x1ff;

/// What a visit needs to know of a tile.
#[derive(Clone, Copy)]
struct Shape {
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

const NO_TILE: Shape = Shape { around: [0; 9], open: 0, width: 0, height: 0, west_width: 0, north_height: 0 };

#[derive(Clone, Copy, Default)]
struct Record {
    place: [i64; 2],
    /// The tile's share of the fingerprint, and whether that is out of date.
    hash: u64,
    stale: bool,
}

pub(crate) struct Tiles {
    origin: Point,
    axes: [Axis; 2],
    on_plane: bool,
    numbers: HashMap<[i64; 2], u32>,
    shapes: Vec<Shape>,
    records: Vec<Record>,
    cells: Buffer<Cells>,
    spare: Buffer<Cells>,
    free: Vec<u32>,
    /// The number of tiles at which the empty ones are next given up.
    crowded: usize,
    /// The tiles of the last step, and what changed in each.
    visited: Vec<u32>,
    changes: Vec<Changes>,
    /// The generations in the last step. Sleep holds only for steps of the same length.
    stride: usize,
    /// For each tile, the rows of its frame that changed in the last step. A visit clears them.
    stirred: Vec<u64>,
    /// Room for the next list of tiles to visit.
    woken: Vec<u32>,
    /// The fingerprint and the tiles that changed since, once somebody has asked for it.
    fingerprint: Option<(u64, Vec<u32>)>,
    /// Stays empty on a board.
    fleet: Fleet,
    /// One for each task of a step.
    benches: Vec<Bench>,
    kernel: Kernel,
    budget: u64,
}

fn step_of(direction: usize) -> [i64; 2] {
    [direction as i64 % 3 - 1, direction as i64 / 3 - 1]
}

impl Tiles {
    /// On a board, both sides must be at least [`HALO`].
    pub(crate) fn new(pattern: &Pattern, topology: Topology, kernel: &Kernel, budget: u64) -> Result<Self, Error> {
        let pattern = &pattern.clone().recentred();
        if pattern.level() > HIGHEST_LEVEL {
            let reason = "the pattern is more than 2^59 cells across";
            return Err(Error::Unsuitable { algorithm: Algorithm::Tiles, reason });
        }
        let mut tiles = Self {
            origin: if topology == Topology::Plane { pattern.corner.clone() } else { Point::default() },
            axes: Axis::of(topology),
            on_plane: topology == Topology::Plane,
            numbers: HashMap::default(),
            shapes: vec![NO_TILE],
            records: vec![Record::default()],
            cells: Buffer::zeroed(32)?,
            spare: Buffer::zeroed(32)?,
            free: Vec::new(),
            crowded: 0,
            visited: Vec::new(),
            changes: Vec::new(),
            stride: 0,
            stirred: vec![0],
            woken: Vec::new(),
            fingerprint: None,
            fleet: Fleet::default(),
            benches: Vec::new(),
            kernel: kernel.clone(),
            budget,
        };
        let least = u64::try_from(&pattern.leaf_count()).unwrap_or(u64::MAX).saturating_mul(TILE_BYTES / 4);
        if least > budget {
            return Err(Error::OverBudget { bytes: budget });
        }
        memory::ensure(least)?;
        pattern.for_each_leaf(&tiles.origin.clone(), |x, y, rows| tiles.add_leaf(x, y, rows, |_, _| ()))?;
        Ok(tiles)
    }

    /// Starts again on the plane with a few short rows in the middle of one tile, and keeps the memory.
    pub(crate) fn restart(&mut self, rows: &[u64; 16]) -> Result<(), Error> {
        for buffer in [&mut self.cells, &mut self.spare] {
            buffer[..self.shapes.len()].fill([0; SIDE]);
        }
        self.numbers = HashMap::with_capacity_and_hasher(64, Default::default());
        self.shapes.truncate(1);
        self.records.truncate(1);
        self.stirred.truncate(1);
        self.free.clear();
        self.fleet = Fleet::default();
        (self.stride, self.crowded, self.fingerprint) = (0, 0, None);
        let (tile, margin) = (self.tile_at([0, 0])? as usize, (SIDE - rows.len()) / 2);
        self.cells[tile][margin..].iter_mut().zip(rows).for_each(|(cells, row)| *cells = row << (HALO + margin));
        Ok(())
    }

    /// Adds a square of cells, and calls `then` with each tile that got some.
    fn add_leaf(&mut self, x: i64, y: i64, rows: &Block, then: impl Fn(&mut Self, u32)) -> Result<(), Error> {
        let [across, down] = self.axes;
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
        Some([self.axes[0].beside(place[0], step[0])?, self.axes[1].beside(place[1], step[1])?])
    }

    /// The tile at a place, which is created and linked to its neighbours if there is none.
    fn tile_at(&mut self, place: [i64; 2]) -> Result<u32, Error> {
        if let Some(&tile) = self.numbers.get(&place) {
            return Ok(tile);
        }
        let tile = self.free.pop().map_or_else(|| self.extend(), Ok)?;
        self.numbers.insert(place, tile);
        let lengths = |step| [0, 1].map(|axis| self.axes[axis].length_beside(place[axis], step));
        let ([width, height], [west_width, north_height]) = (lengths(0), lengths(-1));
        let mut shape = Shape { width, height, west_width, north_height, ..NO_TILE };
        for direction in 0..9 {
            let Some(beside) = self.place_beside(place, direction) else { continue };
            shape.open |= 1 << direction;
            if let Some(&neighbour) = self.numbers.get(&beside) {
                shape.around[direction] = neighbour;
                self.shapes[neighbour as usize].around[8 - direction] = tile;
            }
        }
        self.shapes[tile as usize] = shape;
        self.records[tile as usize].place = place;
        Ok(tile)
    }

    fn extend(&mut self) -> Result<u32, Error> {
        let count = self.shapes.len();
        if count as u64 * TILE_BYTES > self.budget || count >= u32::MAX as usize {
            return Err(Error::OverBudget { bytes: self.budget });
        }
        if count.is_multiple_of(1 << 15) {
            memory::ensure(TILE_BYTES << 16)
                .map_err(|_| Error::OutOfMemory { bytes: (count as u64 + (1 << 16)) * TILE_BYTES })?;
        }
        self.cells.reserve(count, 1)?;
        self.spare.reserve(count, 1)?;
        self.shapes.push(NO_TILE);
        self.records.push(Record::default());
        self.stirred.push(0);
        Ok(count as u32)
    }

    /// Advances by up to [`HALO`] generations. On an error nothing has changed.
    pub(crate) fn step(&mut self, generations: usize, threads: &Threads) -> Result<(), Error> {
        if self.on_plane {
            self.review_ships(generations)?;
        }
        self.wake(generations, self.kernel.cost() as usize)?;
        let (shapes, before, mut after, mut first) = (&self.shapes[..], &self.cells[..], &mut self.spare[..], 0);
        let shares = threads.count_for(self.visited.len() * self.kernel.cost() as usize / FEWEST_TILES_PER_THREAD);
        let tasks = tasks_for(shares);
        let share = self.visited.len().div_ceil(tasks).max(1);
        if self.benches.len() < tasks {
            self.benches.resize_with(tasks, Bench::default);
        }
        let parts = self.visited.chunks(share).zip(self.changes.chunks_mut(share)).zip(&mut self.benches);
        let visits = parts.map(|((tiles, changes), bench)| {
            let end = tiles.last().filter(|_| shares > 1).map_or(shapes.len(), |&last| last as usize + 1);
            let (ours, rest) = std::mem::take(&mut after).split_at_mut(end - first);
            after = rest;
            Visit {
                tiles,
                shapes,
                stirred: &self.stirred,
                before,
                after: ours,
                first: std::mem::replace(&mut first, end),
                changes,
                generations,
                bench,
            }
        });
        threads.for_each(shares, visits, |visit| self.kernel.run(visit));
        std::mem::swap(&mut self.cells, &mut self.spare);
        self.fleet.steps += 1;
        self.visited.iter().for_each(|&tile| self.stirred[tile as usize] = 0);
        if let Some((_, stale)) = &mut self.fingerprint {
            stale.extend(
                self.visited.iter().filter(|&&tile| !std::mem::replace(&mut self.records[tile as usize].stale, true)),
            );
        }
        Ok(())
    }

    /// The number of tiles that the last step visited.
    pub(crate) fn activity(&self) -> usize {
        self.visited.len()
    }

    /// Whether further full steps would change nothing.
    pub(crate) fn is_asleep(&self) -> bool {
        self.fleet.is_empty() && self.only_ships_move()
    }

    /// Whether the last full step changed nothing but the places of lone spaceships.
    pub(crate) fn only_ships_move(&self) -> bool {
        self.stride == HALO && self.changes.iter().all(|changes| changes.rows == 0)
    }

    pub(crate) fn bytes(&self) -> u64 {
        self.shapes.len() as u64 * TILE_BYTES
    }

    /// A hash of the cells, whose cost follows what has changed since it was last asked for.
    pub(crate) fn fingerprint(&mut self) -> u64 {
        let (sum, stale) = self.fingerprint.get_or_insert_with(|| (0, self.numbers.values().copied().collect()));
        for tile in stale.drain(..) {
            let (record, cells) = (&mut self.records[tile as usize], &self.cells[tile as usize]);
            let hash = if *cells == [0; SIDE] { 0 } else { bits::hash((record.place, cells)) };
            *sum ^= std::mem::replace(&mut record.hash, hash) ^ hash;
            record.stale = false;
        }
        *sum
    }

    pub(crate) fn population(&self) -> u64 {
        let flying: u64 = self.fleet.placed().map(|(_, _, rows)| bits::population(rows)).sum();
        flying + self.kernel.run(CountCells(self.cells[1..self.shapes.len()].as_flattened()))
    }

    /// The rows of each tile and ship, with the position of bit 0 of the first relative to the origin.
    fn placed(&self) -> impl Iterator<Item = (i64, i64, &[u64])> {
        let tiles = self.records.iter().zip(&*self.cells).skip(1).map(|(record, cells)| {
            let [x, y] = [0, 1].map(|axis| self.axes[axis].cells(record.place[axis]).start);
            (x - HALO as i64, y, &cells[..])
        });
        tiles.chain(self.fleet.placed())
    }

    pub(crate) fn bounds(&self) -> Option<Rect> {
        let (mut first, mut last) = ([i64::MAX; 2], [i64::MIN; 2]);
        for (x, y, rows) in self.placed() {
            let columns = rows.iter().fold(0, |all, row| all | row);
            let occupied = |row: &u64| *row != 0;
            if let (1.., Some(top), Some(bottom)) =
                (columns, rows.iter().position(occupied), rows.iter().rposition(occupied))
            {
                first = [first[0].min(x + i64::from(columns.trailing_zeros())), first[1].min(y + top as i64)];
                last = [last[0].max(x + i64::from(columns.ilog2())), last[1].max(y + bottom as i64)];
            }
        }
        let cell = |[x, y]: [i64; 2]| &self.origin + &Point::new(x, y);
        (first <= last).then(|| Rect::spanning(&cell(first), &cell(last)))
    }

    /// Calls `visit` with each live cell, relative to the origin.
    pub(crate) fn for_each_cell(&self, mut visit: impl FnMut(i64, i64)) {
        for (left, top, cells) in self.placed() {
            for (top, band) in (top..).step_by(4).zip(cells.as_chunks::<4>().0).filter(|(_, band)| **band != [0; 4]) {
                (top..).zip(band).for_each(|(y, &row)| bits::ones(row).for_each(|x| visit(left + i64::from(x), y)));
            }
        }
    }

    pub(crate) fn pattern(&self) -> Result<Pattern, Error> {
        let mut builder = PatternBuilder::new();
        self.placed().try_for_each(|(x, y, cells)| builder.add_rows(x, y, cells))?;
        Ok(builder.build().shift(&self.origin))
    }
}

/// Counts live cells. It is a job only to be compiled with the processor's instructions for counting bits.
struct CountCells<'a>(&'a [u64]);

impl Job for CountCells<'_> {
    type Output = u64;

    #[inline(always)]
    fn run<L: Lanes>(self, _: &mut impl Circuit<L>) -> u64 {
        bits::population(self.0)
    }
}

/// Counts the squares in which a tile would stay awake.
pub(crate) struct CountRestless<'a>(pub(crate) &'a [Block]);

impl Job for CountRestless<'_> {
    type Output = usize;

    #[inline(always)]
    fn run<L: Lanes>(self, circuit: &mut impl Circuit<L>) -> usize {
        let (mut frame, mut spare, mut count) = (Frame::default(), Frame::default(), 0);
        for square in self.0 {
            frame.rows_mut().copy_from_slice(square);
            for _ in 0..HALO / 2 {
                frame.step(circuit, 0..64, &mut spare);
                spare.step(circuit, 0..64, &mut frame);
            }
            count +=
                usize::from((HALO..HALO + SIDE).any(|y| ((frame.rows()[y] ^ square[y]) >> HALO) << (2 * HALO) != 0));
        }
        count
    }
}
