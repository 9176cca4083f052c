//! The tiles that exist: their cells now and one step ago, and their links to each other.

use foldhash::HashMap;

use super::division::Division;
pub(super) use super::division::{HALO, SIDE};
use crate::algorithm::Setup;
use crate::model::bits::{Block, low_bits};
use crate::system::Error;
use crate::system::memory::{self, Buffer};

/// The memory that a tile takes, with its entries in all the lists.
const TILE_BYTES: u64 = 1024;
/// The free memory is checked whenever this many tiles have been added.
const TILES_PER_CHECK: usize = 1 << 15;
/// The buffers begin with room for this many tiles.
const FIRST_TILES: usize = 16;
/// Fewer empty tiles than this are not worth giving up.
const MIN_TO_PRUNE: usize = 16;

/// A tile's rows. Its leftmost cell is bit [`HALO`], where the window wants it.
pub(super) type Cells = [u64; SIDE];
/// A set of the nine tiles of a 3x3 group, in reading order.
pub(super) type Directions = u16;
pub(super) const CENTRE: usize = 4;
pub(super) const ALL_DIRECTIONS: Directions = 0x1ff;

/// A tile's neighbours and size: what a visit needs to know of it.
#[derive(Clone, Copy)]
pub(super) struct Links {
    /// The tile and its neighbours. Tile 0 is always empty, and stands in for those that do not exist.
    pub(super) around: [u32; 9],
    /// Where there is no dead edge in the way.
    pub(super) open: Directions,
    /// Less than [`SIDE`] only along the edges of a board.
    pub(super) width: u8,
    pub(super) height: u8,
    /// The width of the tiles to the west and the height of those to the north, whether or not they exist.
    pub(super) west_width: u8,
    pub(super) north_height: u8,
}

impl Links {
    #[inline(always)]
    pub(super) fn is_open(&self, direction: usize) -> bool {
        (self.open >> direction) & 1 != 0
    }
}

const NO_TILE: Links = Links { around: [0; 9], open: 0, width: 0, height: 0, west_width: 0, north_height: 0 };

/// Tiles are known by a number. Each list has an entry for each number.
pub(super) struct Store {
    divisions: [Division; 2],
    numbers: HashMap<[i64; 2], u32>,
    places: Vec<[i64; 2]>,
    links: Vec<Links>,
    cells: Buffer<Cells>,
    /// The cells one step ago, which the next step overwrites.
    previous: Buffer<Cells>,
    /// Numbers that are not in use.
    free: Vec<u32>,
    /// The number of tiles at which the empty ones are next given up.
    prune_at: usize,
    budget: u64,
}

fn step_of(direction: usize) -> [i64; 2] {
    [direction as i64 % 3 - 1, direction as i64 / 3 - 1]
}

impl Store {
    /// An empty store, for a pattern with this many leaves.
    pub(super) fn new(setup: &Setup, leaves: u64) -> Result<Self, Error> {
        let budget = setup.memory.unwrap_or(u64::MAX);
        // A tile overlaps up to four leaves.
        let min_bytes = leaves.saturating_mul(TILE_BYTES / 4);
        if min_bytes > budget {
            return Err(Error::OverBudget { bytes: budget });
        }
        memory::ensure(min_bytes)?;
        Ok(Self {
            divisions: setup.axes.0.map(Division::of),
            numbers: HashMap::default(),
            places: vec![[0; 2]],
            links: vec![NO_TILE],
            cells: Buffer::zeroed(FIRST_TILES)?,
            previous: Buffer::zeroed(FIRST_TILES)?,
            free: Vec::new(),
            prune_at: 0,
            budget,
        })
    }

    /// The number of entries in each list.
    #[inline(always)]
    pub(super) fn len(&self) -> usize {
        self.links.len()
    }

    #[inline(always)]
    pub(super) fn links(&self) -> &[Links] {
        &self.links
    }

    #[inline(always)]
    pub(super) fn places(&self) -> &[[i64; 2]] {
        &self.places
    }

    #[inline(always)]
    pub(super) fn cells(&self) -> &[Cells] {
        &self.cells[..self.len()]
    }

    #[inline(always)]
    pub(super) fn previous(&self) -> &[Cells] {
        &self.previous[..self.len()]
    }

    /// Lets `step` compute the next cells from the links and the present cells, over those of one step ago.
    pub(super) fn step(&mut self, step: impl FnOnce(&[Links], &[Cells], &mut [Cells])) {
        step(&self.links, &self.cells, &mut self.previous);
        std::mem::swap(&mut self.cells, &mut self.previous);
    }

    /// Empties a tile, now and one step ago.
    pub(super) fn clear(&mut self, tile: usize) {
        self.cells[tile] = [0; SIDE];
        self.previous[tile] = [0; SIDE];
    }

    /// The place of the tile that holds a cell.
    pub(super) fn place_of(&self, cell: [i64; 2]) -> [i64; 2] {
        [0, 1].map(|axis| self.divisions[axis].tile_of(cell[axis]))
    }

    /// The tile at a place, if there is one.
    pub(super) fn find(&self, place: [i64; 2]) -> Option<usize> {
        self.numbers.get(&place).map(|&tile| tile as usize)
    }

    /// The rows of a tile, after the position of bit 0 of the first.
    pub(super) fn placed_rows(&self, tile: usize) -> (i64, i64, &[u64]) {
        let [x, y] = [0, 1].map(|axis| self.divisions[axis].cells(self.places[tile][axis]).start);
        (x - HALO as i64, y, &self.cells[tile])
    }

    /// Adds 64x64 cells, and calls `then` with each tile that got some.
    pub(super) fn add_block(
        &mut self,
        x: i64,
        y: i64,
        rows: &Block,
        mut then: impl FnMut(&Self, u32),
    ) -> Result<(), Error> {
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
    pub(super) fn tile_at(&mut self, place: [i64; 2]) -> Result<u32, Error> {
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
        self.places[tile as usize] = place;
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
        self.places.push([0; 2]);
        Ok(count as u32)
    }

    /// Creates the neighbour of a tile in a direction, unless it exists or a dead edge is in the way.
    pub(super) fn create_neighbour(&mut self, tile: usize, direction: usize) -> Result<(), Error> {
        if self.links[tile].around[direction] == 0
            && let Some(place) = self.place_beside(self.places[tile], direction)
        {
            self.tile_at(place)?;
        }
        Ok(())
    }

    /// Now and then, gives up the tiles that are empty and not awake, such as those that a glider has left behind.
    pub(super) fn prune_if_due(&mut self, is_awake: impl Fn(usize) -> bool) {
        if self.numbers.len() <= self.prune_at {
            return;
        }
        self.numbers.retain(|_, &mut tile| {
            let is_occupied = |cells: &[Cells]| cells[tile as usize] != [0; SIDE];
            let needed = is_awake(tile as usize) || is_occupied(&self.cells) || is_occupied(&self.previous);
            if !needed {
                let around = std::mem::replace(&mut self.links[tile as usize], NO_TILE).around;
                (0..9).for_each(|direction| self.links[around[direction] as usize].around[8 - direction] = 0);
                self.free.push(tile);
            }
            needed
        });
        self.prune_at = self.numbers.len() * 3 / 2 + MIN_TO_PRUNE;
    }
}
