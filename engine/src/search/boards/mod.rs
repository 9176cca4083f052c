//! Small boards on which several soups run side by side.
//!
//! One soup has only a dozen vectors of cells that change, which is too little to keep the processor busy, and tiles
//! would spend most of their time on finding those. Here every place has a fixed address, and one loop serves all the
//! soups. A board is cut into upright strips, and a strip into bands of four rows. A step is four generations,
//! and computes only what lies near a cell that is not as it was two generations before.

mod step;

use std::ops::Range;

use step::{Run, Step};

use crate::Error;
use crate::area::{Area, Cell};
use crate::bits;
use crate::kernel::{Kernel, MAX_LANES};
use crate::memory::Buffer;
use crate::rule::Parity;
use crate::state_cell::StateCell;

/// More would not fit the first cache.
pub(super) const BOARDS: usize = 4;
/// The columns that a strip borrows on either side, and so the generations in a step.
const HALO: usize = 4;
const STRIP_WIDTH: usize = 64 - 2 * HALO;
const STRIPS_PER_BOARD: usize = 15;
const STRIPS: usize = BOARDS * STRIPS_PER_BOARD;
const BAND_HEIGHT: usize = HALO;
const BANDS_PER_STRIP: usize = Bands::BITS as usize;
/// The bands from one strip to the next. With a power of two, the middles of all would compete for one part of the cache.
const STRIDE: usize = BANDS_PER_STRIP + 5;

/// The generations for which what lies in [`ROOM`] is sure to stay clear of the edges.
const SAFE_GENERATIONS: usize = 24;
/// The cells that may be alive when the boards advance.
pub(super) const ROOM: Area = {
    let (x, y) = (STRIP_WIDTH as i64, (SAFE_GENERATIONS + 3 * BAND_HEIGHT) as i64);
    let (width, height) = ((STRIPS_PER_BOARD * STRIP_WIDTH) as i64, (BANDS_PER_STRIP * BAND_HEIGHT) as i64);
    Area { first: Cell { x, y }, last: Cell { x: width - 1 - x, y: height - 1 - y } }
};
/// The empty bands that set a spaceship apart from the rest.
const GAP: u32 = 8;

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

fn strips(board: usize) -> Range<usize> {
    board * STRIPS_PER_BOARD..(board + 1) * STRIPS_PER_BOARD
}

/// The bands up to the first that is followed by a gap, counting from the lowest bit.
fn before_gap(bands: Bands) -> Bands {
    let ends = bands & !(1..=GAP).fold(0, |following, distance| following | bands >> distance);
    bands & (ends ^ ends.wrapping_sub(1))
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
    /// The bands that have a live cell in either phase, or have been edited since the last step.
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
        for strip in strips(board) {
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

    /// Advances every board by a multiple of four generations, up to 24.
    pub(super) fn advance(&mut self, generations: u64) {
        debug_assert!(generations.is_multiple_of(HALO as u64) && generations <= SAFE_GENERATIONS as u64);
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

    /// The bands that are used in any strip.
    fn used_bands(&self, board: usize) -> Bands {
        self.used[strips(board)].iter().fold(0, |all, used| all | used)
    }

    /// The whole strips and bands that hold all the cells of a board.
    pub(super) fn extent(&self, board: usize) -> Option<Area> {
        self.extent_within(board, Bands::MAX)
    }

    fn extent_within(&self, board: usize, wanted: Bands) -> Option<Area> {
        let used = self.used[strips(board)].iter().rev();
        let strips = used.fold(0, |strips, used| strips << 1 | u32::from(used & wanted != 0));
        let bands = self.used_bands(board) & wanted;
        let corner = |strip: u32, band: u32| Cell {
            x: STRIP_WIDTH as i64 * i64::from(strip),
            y: BAND_HEIGHT as i64 * i64::from(band),
        };
        let end = corner(strips.checked_ilog2()? + 1, bands.checked_ilog2()? + 1);
        Some(Area { first: corner(strips.trailing_zeros(), bands.trailing_zeros()), last: end - Cell { x: 1, y: 1 } })
    }

    /// The bands at the top of a board and at its bottom, if they lie apart from the rest and all change, as spaceships do.
    pub(super) fn outliers(&self, board: usize) -> [Option<Bands>; 2] {
        let bands = self.used_bands(board);
        let near_change = |strip: usize| self.dirty[strip] << 1 | self.dirty[strip] | self.dirty[strip] >> 1;
        let all_change = |end: Bands| strips(board).all(|strip| end & self.used[strip] & !near_change(strip) == 0);
        let ends = [before_gap(bands), before_gap(bands.reverse_bits()).reverse_bits()];
        ends.map(|end| (end != bands && all_change(end)).then_some(end))
    }

    /// Replaces a list by the cells in some bands, and returns the extent of the rest.
    pub(super) fn list_apart(&self, board: usize, bands: Bands, list: &mut Vec<StateCell>) -> Option<Area> {
        self.list_within(board, bands, list);
        self.extent_within(board, !bands)
    }

    /// Replaces a list by the cells of a board, in order.
    pub(super) fn list(&self, board: usize, list: &mut Vec<StateCell>) {
        self.list_within(board, self.used_bands(board), list);
    }

    fn list_within(&self, board: usize, wanted: Bands, list: &mut Vec<StateCell>) {
        /// A bit for each row of a band in each strip of a board, in reading order.
        type Rows = u64;
        const BITS_PER_ROW: usize = Rows::BITS as usize / BAND_HEIGHT;
        let (first, mut occupied) = (strips(board).start, [0; BANDS_PER_STRIP]);
        for strip in strips(board) {
            for band in each(self.used[strip] & wanted) {
                let rows = self.cells[address(strip, band)][0].iter().rev();
                occupied[band] |=
                    rows.fold(0, |rows: Rows, &row| rows << BITS_PER_ROW | Rows::from(row != 0)) << (strip - first);
            }
        }
        list.clear();
        for band in each(wanted) {
            for at in bits::ones(occupied[band]).map(|at| at as usize) {
                let (row, strip) = (at / BITS_PER_ROW, at % BITS_PER_ROW);
                let (left, y) = ((strip * STRIP_WIDTH) as i64 - HALO as i64, (band * BAND_HEIGHT + row) as i64);
                let columns = bits::ones(self.cells[address(first + strip, band)][0][row]);
                list.extend(columns.map(|x| StateCell::new(Cell { x: left + i64::from(x), y }, 1)));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::cells_of;
    use crate::{Combine, Pattern, Simd, Universe, World, soup};

    #[test]
    fn boards_go_as_universes_do_between_edits() -> Result<(), Error> {
        let simds = Simd::available();
        for (simd, rule) in simds.flat_map(|simd| ["B3/S23", "B36/S125", "B0123478/S01234678"].map(|rule| (simd, rule)))
        {
            let world = World::default().with_rule(rule.parse().unwrap());
            let mut boards = Boards::new(Kernel::new(world.rule(), Some(simd))?)?;
            let mut universes = (0..BOARDS).map(|_| Universe::new(world.clone())).collect::<Result<Vec<_>, _>>()?;
            let mut list = Vec::new();
            for round in 0..12 {
                for (board, universe) in universes.iter_mut().enumerate() {
                    let place = bits::hash((round, board));
                    let offset = ROOM.middle() + Cell { x: (place % 120) as i64, y: (place / 120 % 60) as i64 };
                    let edit = if round % 3 == 0 {
                        soup(&place.to_string()).shift(&offset.point())
                    } else {
                        Pattern::default()
                    };
                    boards.toggle(board, cells_of(&edit.clone().into())?.into_iter().map(StateCell::cell));
                    universe.edit(Combine::Xor, &edit)?;
                    universe.advance(SAFE_GENERATIONS)?;
                }
                boards.advance(SAFE_GENERATIONS as u64);
                for (board, universe) in universes.iter_mut().enumerate() {
                    boards.list(board, &mut list);
                    assert_eq!(list, cells_of(universe.world()?.states())?, "{rule} on {simd}");
                }
            }
        }
        Ok(())
    }
}
