//! Small boards on which several soups run side by side.
//!
//! One soup has only a dozen vectors of cells that change, which is too little to keep the processor busy, and tiles
//! would spend most of their time on finding those. Here every place has a fixed address, and one loop serves all the
//! soups. A board is cut into upright strips, and a strip into bands of four rows. A step is four generations,
//! and computes only what lies near a cell that is not as it was two generations before.

mod step;

use step::{Run, Step};

use crate::Error;
use crate::area::{Area, Cell};
use crate::bits;
use crate::kernel::{Kernel, MAX_LANES};
use crate::memory::Buffer;
use crate::rule::Parity;
use crate::state_cell::StateCell;

/// More gain nothing, and would not fit the first cache.
pub(super) const BOARDS: usize = 8;
/// The columns that a strip borrows on either side, and so the generations in a step.
const HALO: usize = 4;
const STRIP_WIDTH: usize = 64 - 2 * HALO;
const STRIPS_PER_BOARD: usize = 11;
const STRIPS: usize = BOARDS * STRIPS_PER_BOARD;
const BAND_HEIGHT: usize = HALO;
const BANDS_PER_STRIP: usize = Bands::BITS as usize;
/// The bands from one strip to the next. With a power of two, the middles of all would compete for one part of the cache.
const STRIDE: usize = BANDS_PER_STRIP + 5;

/// A board's cells.
pub(super) const WHOLE: Area = Area {
    first: Cell { x: 0, y: 0 },
    last: Cell { x: (STRIPS_PER_BOARD * STRIP_WIDTH) as i64 - 1, y: (BANDS_PER_STRIP * BAND_HEIGHT) as i64 - 1 },
};
/// The strips and the bands along each edge that make up the margin.
const MARGIN_STRIPS: usize = 2;
const MARGIN_BANDS: usize = 18;
/// All but the margin.
pub(super) const CORE: Area = {
    let (x, y) = ((MARGIN_STRIPS * STRIP_WIDTH) as i64, (MARGIN_BANDS * BAND_HEIGHT) as i64);
    Area { first: Cell { x, y }, last: Cell { x: WHOLE.last.x - x, y: WHOLE.last.y - y } }
};

/// Rows whose leftmost cell is bit [`HALO`].
type Band = [u64; BAND_HEIGHT];
/// Some of the bands of one strip, a bit for each.
type Bands = u128;
/// A band in the last even generation, which is the present one, and in the last odd one.
type Phases = [Band; 2];

/// The index of a band. There is an empty strip before the first, and one after the last.
#[inline(always)]
fn address(strip: usize, band: usize) -> usize {
    (strip + 1) * STRIDE + band
}

/// The bands of one of a board's strips that are within so many strips or bands of an edge.
fn rim(strip: usize, strips: usize, bands: usize) -> Bands {
    let is_between = (strips..STRIPS_PER_BOARD - strips).contains(&strip);
    if is_between { !(Bands::MAX >> (2 * bands) << bands) } else { Bands::MAX }
}

/// The numbers of some bands.
fn each(bands: Bands) -> impl Iterator<Item = usize> {
    let half = move |first: usize| bits::ones((bands >> first) as u64).map(move |band| first + band as usize);
    half(0).chain(half(64))
}

pub(super) struct Boards {
    kernel: Kernel,
    cells: Buffer<Phases>,
    /// For each strip, the bands in which a cell, or one of the halo, is not as it was two generations ago.
    dirty: [Bands; STRIPS],
    /// The bands that may have a live cell.
    used: [Bands; STRIPS],
    /// For each board, the number of such cells.
    changes: [u64; BOARDS],
    runs: Vec<Run>,
    scratch: [Buffer<u64>; 3],
}

impl Boards {
    pub(super) fn new(kernel: Kernel) -> Result<Self, Error> {
        let rows = || Buffer::zeroed(STRIPS * STRIDE * BAND_HEIGHT + 2 * MAX_LANES);
        Ok(Self {
            kernel,
            cells: Buffer::zeroed((STRIPS + 2) * STRIDE)?,
            dirty: [0; STRIPS],
            used: [0; STRIPS],
            changes: [0; BOARDS],
            runs: Vec::new(),
            scratch: [rows()?, rows()?, rows()?],
        })
    }

    pub(super) fn clear(&mut self, board: usize) {
        for strip in board * STRIPS_PER_BOARD..(board + 1) * STRIPS_PER_BOARD {
            for band in each(std::mem::take(&mut self.used[strip])) {
                self.cells[address(strip, band)] = Phases::default();
            }
            self.dirty[strip] = 0;
        }
    }

    /// Brings dead cells to life and kills live ones, as an edit would.
    pub(super) fn toggle(&mut self, board: usize, cells: impl Iterator<Item = Cell>) {
        for cell in cells {
            let [x, y] = cell.axes().map(|position| position as usize);
            let (strip, band) = (|x| board * STRIPS_PER_BOARD + x / STRIP_WIDTH, y / BAND_HEIGHT);
            self.cells[address(strip(x), band)][0][y % BAND_HEIGHT] ^= 1 << (HALO + x % STRIP_WIDTH);
            self.used[strip(x)] |= 1 << band;
            self.dirty[strip(x - HALO)] |= 1 << band;
            self.dirty[strip(x + HALO)] |= 1 << band;
        }
    }

    /// Advances every board by a multiple of four generations. No cell may come within three bands of an edge.
    pub(super) fn advance(&mut self, generations: u64) {
        debug_assert!(generations.is_multiple_of(HALO as u64));
        let Self { kernel, cells, dirty, used, changes, runs, scratch } = self;
        let steps = generations as usize / HALO;
        kernel.run(
            Parity::Even,
            Step { cells, dirty, used, changes, runs, scratch: scratch.each_mut().map(|rows| &mut **rows), steps },
        );
    }

    /// The number of cells that are not as they were two generations ago.
    pub(super) fn changes(&self, board: usize) -> u64 {
        self.changes[board]
    }

    /// Replaces a list by the cells of a board, in order.
    pub(super) fn list(&mut self, board: usize, list: &mut Vec<StateCell>) {
        self.list_bands(board, |_| Bands::MAX, list);
    }

    /// The same for the cells in the margin and beside it, if there may be any in the margin. Else the list is empty.
    pub(super) fn list_margin(&mut self, board: usize, list: &mut Vec<StateCell>) {
        let used = &self.used[board * STRIPS_PER_BOARD..][..STRIPS_PER_BOARD];
        let in_margin =
            (0..).zip(used).fold(0, |all, (strip, used)| all | used & rim(strip, MARGIN_STRIPS, MARGIN_BANDS));
        list.clear();
        if in_margin != 0 {
            self.list_bands(board, |strip| rim(strip, MARGIN_STRIPS + 1, MARGIN_BANDS + 4), list);
        }
    }

    fn list_bands(&mut self, board: usize, wanted: impl Fn(usize) -> Bands, list: &mut Vec<StateCell>) {
        /// A bit for each row of a band in each strip of a board, in reading order.
        type Rows = u64;
        const BITS_PER_ROW: usize = Rows::BITS as usize / BAND_HEIGHT;
        let first = board * STRIPS_PER_BOARD;
        let (mut occupied, mut occupied_bands): ([Rows; BANDS_PER_STRIP], Bands) = ([0; BANDS_PER_STRIP], 0);
        for (strip, used) in self.used[first..][..STRIPS_PER_BOARD].iter_mut().enumerate() {
            occupied_bands |= *used & wanted(strip);
            for band in each(*used & wanted(strip)) {
                let [even, odd] = self.cells[address(first + strip, band)];
                let rows = even.iter().rev().fold(0, |rows: Rows, &row| rows << BITS_PER_ROW | Rows::from(row != 0));
                occupied[band] |= rows << strip;
                *used ^= Bands::from(odd.iter().fold(rows, |all, row| all | row) == 0) << band;
            }
        }
        list.clear();
        for band in each(occupied_bands) {
            for at in bits::ones(occupied[band]).map(|at| at as usize) {
                let (row, strip) = (at / BITS_PER_ROW, at % BITS_PER_ROW);
                let (left, y) = ((strip * STRIP_WIDTH) as i64 - HALO as i64, (band * BAND_HEIGHT + row) as i64);
                let columns = bits::ones(self.cells[address(first + strip, band)][0][row]);
                list.extend(columns.map(|x| StateCell::new(Cell { x: left + i64::from(x), y }, 1)));
            }
        }
    }
}
