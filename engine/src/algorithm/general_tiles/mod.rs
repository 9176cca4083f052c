//! Tiles for any rule on any surface.
//!
//! A tile holds a bit plane for each binary digit of a state. A cell can change in a step only if one within its reach
//! changed in the last, so the changes of each step say which parts of which tiles the next must visit. A visit gathers
//! such a part and its surroundings in a window, across whatever edges, and has the kernel advance that.
//!
//! `tiles` does the same for two states on straight surfaces, and is quicker for knowing that.

mod grid;
mod stepper;
mod visit;

use std::sync::{Mutex, PoisonError};

use foldhash::HashMap;
use grid::{Grid, Place};
pub(super) use stepper::ENTRY;
use visit::{Scratch, StepInputs, Task, Visit};

use super::Setup;
use super::tiling::origin_for_tiles;
use crate::kernel::{Kernel, Planes};
use crate::model::area::{Area, Cell};
use crate::model::rule::Parity;
use crate::model::{Axes, Pattern, Point};
use crate::system::threads::{Threads, tasks_for};
use crate::system::{Error, memory};

/// The generations in a full step, at range 1 and unless edges are twisted. Oscillators whose period divides it sleep.
const DEPTH: usize = 8;
/// Up to this range a step is two generations, so that oscillators of period 2 sleep. Further out, the halo costs too much.
const MAX_RANGE_FOR_TWO_GENERATIONS: usize = 8;
/// The rows of a tile at range 1.
const HEIGHT: usize = 112;
/// At a longer range, a tile is at least this many times as wide as a step reaches, and at least this large.
const SIDE_PER_REACH: usize = 3;
const MIN_WIDE_TILE: [usize; 2] = [200, 128];
/// A thread must be given as much work as this many cell updates of B3/S23, or waking it costs more than it saves.
const MIN_SHARE: u64 = 1 << 22;

struct Tile {
    cells: Planes,
    /// Its share of the fingerprint, if that has been asked for since it changed.
    hash: Option<u64>,
}

struct GeneralTiles {
    /// The cell from which positions count.
    origin: Point,
    grid: Grid,
    /// None of them is empty.
    tiles: HashMap<Place, Tile>,
    empty: Planes,
    /// The generations in a full step.
    depth: usize,
    /// The length of the last step and the parity at its start. Sleep holds only while steps are alike.
    last_step: Option<(usize, Parity)>,
    /// What changed in the last step.
    changed: Vec<Area>,
    /// The scratch buffers that no task is using.
    scratch_buffers: Mutex<Vec<Scratch>>,
    kernel: Kernel,
    budget: u64,
    /// The tiles for which the system is known to have memory.
    room_for: usize,
}

/// The generations in a full step.
fn depth(range: usize, axes: Axes) -> usize {
    match range {
        // What is advanced beyond a twisted edge would need a mirrored rule.
        _ if axes.is_twisted() => 1,
        1 => DEPTH,
        ..=MAX_RANGE_FOR_TWO_GENERATIONS => 2,
        _ => 1,
    }
}

fn tile_size(range: usize, depth: usize) -> [usize; 2] {
    if range == 1 {
        return [64 - 2 * DEPTH, HEIGHT];
    }
    let reach = range * depth;
    let [width, height] = MIN_WIDE_TILE.map(|length| length.max(SIDE_PER_REACH * reach));
    [(width + 2 * reach).next_multiple_of(64) - 2 * reach, height]
}

impl GeneralTiles {
    fn new(states: &Pattern, setup: &Setup) -> Result<Self, Error> {
        let rule = setup.kernel.rule();
        let depth = depth(rule.range() as usize, setup.axes);
        let tile_size = tile_size(rule.range() as usize, depth);
        let mut tiles = Self {
            origin: origin_for_tiles(states.occupied(), setup.axes)?,
            grid: Grid::new(setup.axes, tile_size),
            tiles: HashMap::default(),
            empty: Planes::new(rule.planes(), tile_size),
            depth,
            last_step: None,
            changed: Vec::new(),
            scratch_buffers: Mutex::default(),
            kernel: setup.kernel.clone(),
            budget: setup.memory.unwrap_or(u64::MAX),
            room_for: 0,
        };
        let cells = states.occupied().leaf_count().saturating_u64().saturating_mul(64 * 64);
        tiles.make_room((cells / (tile_size[0] * tile_size[1]) as u64) as usize)?;
        let (origin, mut leaf) = (tiles.origin.clone(), Planes::new(1, [64, 64]));
        for (plane, pattern) in states.planes().iter().enumerate() {
            pattern.for_each_leaf(&origin, |x, y, rows| {
                leaf.column_mut(0, 0).copy_from_slice(rows);
                tiles.add_leaf(plane, Cell { x, y }, &leaf);
                tiles.make_room(tiles.tiles.len())
            })?;
        }
        tiles.tiles.retain(|_, tile| tile.cells.differences(&tiles.empty).is_some());
        Ok(tiles)
    }

    fn add_leaf(&mut self, plane: usize, first: Cell, leaf: &Planes) {
        let Some(area) = (Area { first, last: first + Cell { x: 63, y: 63 } }).intersection(self.grid.board) else {
            return;
        };
        self.grid.for_each_piece(area, |piece| {
            let tile = self.tiles.entry(piece.place).or_insert_with(|| Tile { cells: self.empty.clone(), hash: None });
            let corner = piece.area.first - self.grid.corner(piece.place);
            tile.cells.copy(plane..plane + 1, corner, leaf, piece.area.seen_from(first));
        });
    }

    /// Checks that there is memory for `count` tiles in all.
    fn make_room(&mut self, count: usize) -> Result<(), Error> {
        let each = size_of_val(self.empty.words()) + 2 * size_of::<(Place, Tile)>();
        let bytes = |count: usize| (count as u64).saturating_mul(each as u64);
        if bytes(count) > self.budget {
            return Err(Error::OverBudget { bytes: self.budget });
        }
        if count > self.room_for {
            let wanted = count.saturating_add(count / 4);
            memory::ensure(bytes(wanted - self.tiles.len()))
                .map_err(|_| Error::OutOfMemory { bytes: bytes(wanted) })?;
            self.room_for = wanted;
        }
        Ok(())
    }

    /// The bounds of the cells of each tile.
    fn occupied_areas(&self) -> impl Iterator<Item = Area> {
        let area = |(&place, tile): (&Place, &Tile)| {
            Some(tile.cells.differences(&self.empty)?.shifted(self.grid.corner(place)))
        };
        self.tiles.iter().filter_map(area)
    }

    /// The parts of tiles that are within reach of a change.
    fn wake(&mut self, generations: usize, parity: Parity) -> Result<Vec<Visit>, Error> {
        if self.last_step != Some((generations, parity)) {
            self.last_step = None;
            self.changed = self.occupied_areas().collect();
            if self.kernel.rule().fills_empty_space() {
                let [across, down] =
                    [0, 1].map(|axis| self.grid.board.size()[axis].div_ceil(self.grid.tile_size[axis]));
                self.make_room(across * down)?;
                self.changed = vec![self.grid.board];
            }
        }
        let mut awake = HashMap::<Place, Area>::with_capacity_and_hasher(2 * self.changed.len(), Default::default());
        for changed in &self.changed {
            self.grid.for_each_piece(changed.widened(self.kernel.rule().range() * generations as i64), |piece| {
                let area = piece.lap.area(piece.area);
                awake.entry(piece.place).and_modify(|all| *all = all.union(area)).or_insert(area);
            });
        }
        let mut visits = Vec::from_iter(awake.into_iter().map(|(place, area)| Visit { place, area, result: None }));
        // In order, a thread finds the neighbours of a tile in its cache.
        visits.sort_unstable_by_key(|visit| visit.place);
        Ok(visits)
    }

    /// Advances by up to `depth` generations, and returns the work that it was, in cell updates of B3/S23. On an error
    /// nothing has changed.
    fn step(&mut self, parity: Parity, generations: usize, threads: &Threads) -> Result<u64, Error> {
        let parity = self.kernel.parity_that_matters(parity);
        let mut visits = self.wake(generations, parity)?;
        self.make_room(self.tiles.len() + visits.len())?;
        let reach = self.kernel.rule().range() * generations as i64;
        let cells: usize = visits.iter().map(|visit| visit.area.widened(reach).size().iter().product::<usize>()).sum();
        let work = (cells * generations) as u64 * self.kernel.cost();

        let count = threads.count_for(((work / MIN_SHARE) as usize).min(visits.len()));
        let visits_per_task = visits.len().div_ceil(tasks_for(count)).max(1);
        let Self { grid, tiles, empty, kernel, scratch_buffers, .. } = &*self;
        let step = &StepInputs { grid, tiles, empty, kernel, parity, generations };
        let idle = || scratch_buffers.lock().unwrap_or_else(PoisonError::into_inner);
        threads.for_each(count, visits.chunks_mut(visits_per_task), |visits| {
            let mut scratch = idle().pop().unwrap_or_default();
            kernel.run(parity, Task { step, visits, scratch: &mut scratch });
            idle().push(scratch);
        });

        self.changed.clear();
        for Visit { place, result, .. } in visits {
            let Some((cells, changed)) = result else { continue };
            self.changed.push(changed);
            if cells.words().iter().any(|&word| word != 0) {
                self.tiles.insert(place, Tile { cells, hash: None });
            } else {
                self.tiles.remove(&place);
            }
        }
        self.last_step = Some((generations, parity));
        Ok(work)
    }
}
