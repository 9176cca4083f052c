//! Small boards on which several soups run side by side.
//!
//! One soup has only a dozen vectors of cells that change, which is too little to keep the processor busy, and tiles
//! would spend most of their time on finding those. Here every place has a fixed address, and one loop serves all the
//! soups. A board is cut into upright strips, and a strip into bands of eight rows. A step is four generations,
//! and computes only what lies near a cell that is not as it was two generations before.

mod step;

use std::ops::Range;

use step::{Borders, List, Step};

use crate::Error;
use crate::analysis::Bitmap;
use crate::area::{Area, Cell};
use crate::bits;
use crate::kernel::{Kernel, MAX_LANES};
use crate::memory::Buffer;
use crate::rule::Parity;
use crate::state_cell::StateCell;

/// More would not fit the L1 cache.
pub(super) const BOARDS: usize = 4;
/// The columns that a strip borrows on either side, and so the generations in a step.
const HALO: usize = 4;
const STRIP_WIDTH: usize = 64 - 2 * HALO;
/// The bits of a row that are a strip's own.
const COLUMNS: u64 = u64::MAX >> (2 * HALO) << HALO;
const STRIPS_PER_BOARD: usize = 16;
const STRIPS: usize = BOARDS * STRIPS_PER_BOARD;
const BAND_HEIGHT: usize = MAX_LANES;
const BANDS_PER_STRIP: usize = Bands::BITS as usize;
/// The rows from one strip to the next. With a power of two, the middles of all would compete for one part of the cache.
const STRIDE: usize = (BANDS_PER_STRIP + 3) * BAND_HEIGHT;
/// So many that no address of 16 bits, nor its neighbours, needs a check of bounds.
const ROWS: usize = (1 << u16::BITS) + 2 * STRIDE + BAND_HEIGHT;
const _: () = assert!(STRIPS * STRIDE <= u16::MAX as usize);

/// The generations for which what lies in [`ROOM`] is sure to stay clear of the edges.
const SAFE_GENERATIONS: usize = 24;
/// The cells that may be alive when the boards advance.
pub(super) const ROOM: Area = {
    let (x, y) = (STRIP_WIDTH as i64, (SAFE_GENERATIONS + 2 * BAND_HEIGHT) as i64);
    let (width, height) = ((STRIPS_PER_BOARD * STRIP_WIDTH) as i64, (BANDS_PER_STRIP * BAND_HEIGHT) as i64);
    // The first strip is never stepped, so that all others have one to their west. The middle is that of a strip.
    Area { first: Cell { x: 2 * x, y }, last: Cell { x: width - 1 - x, y: height - 1 - y } }
};
/// The empty bands that set a spaceship apart from the rest.
const GAP: u32 = 4;

/// The strips of all boards, end to end. The leftmost cell of a row is bit [`HALO`], and the bits beyond
/// [`COLUMNS`] mean nothing between steps.
type Rows = [u64; ROWS];
/// Some of the bands of one strip, a bit for each.
type Bands = u64;
/// Some of the bands of each strip.
type Strips = [Bands; STRIPS];

/// The index of a band's first row.
#[inline(always)]
fn address(strip: usize, band: usize) -> usize {
    strip * STRIDE + band * BAND_HEIGHT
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
    bits::ones(bands).map(|band| band as usize)
}

pub(super) struct Boards {
    kernel: Kernel,
    /// The last even generation, which is the present one, and the last odd one.
    phases: Buffer<u64>,
    /// The bands that a change can reach in the next step.
    awake: Strips,
    /// The bands that have a live cell in either phase, or have been edited since the last step.
    used: Strips,
    changes: [u64; BOARDS],
    list: List,
    borders: Borders,
}

impl Boards {
    pub(super) fn new(kernel: Kernel) -> Result<Self, Error> {
        let phases = Buffer::zeroed(2 * ROWS)?;
        Ok(Self {
            kernel,
            phases,
            awake: [0; _],
            used: [0; _],
            changes: [0; _],
            list: [Default::default(); _],
            borders: [0; _],
        })
    }

    pub(super) fn clear(&mut self, board: usize) {
        for strip in strips(board) {
            for band in each(std::mem::take(&mut self.used[strip])) {
                self.phases.chunks_exact_mut(ROWS).for_each(|rows| rows[address(strip, band)..][..BAND_HEIGHT].fill(0));
            }
            self.awake[strip] = 0;
        }
    }

    /// Brings dead cells to life and kills live ones, as an edit would.
    pub(super) fn toggle(&mut self, board: usize, cells: impl Iterator<Item = Cell>) {
        let (first, even) = (strips(board).start, &mut *self.phases);
        for cell in cells {
            let [x, y] = cell.axes().map(|position| position as usize);
            let reached = 1 << ((y - HALO) / BAND_HEIGHT) | 1 << ((y + HALO) / BAND_HEIGHT);
            even[address(first + x / STRIP_WIDTH, 0) + y] ^= 1 << (HALO + x % STRIP_WIDTH);
            for column in [x - HALO, x + HALO] {
                self.awake[first + column / STRIP_WIDTH] |= reached;
            }
            self.used[first + x / STRIP_WIDTH] |= 1 << (y / BAND_HEIGHT);
        }
    }

    /// Advances every board by a multiple of four generations, from 4 to 24.
    pub(super) fn advance(&mut self, generations: u64) {
        debug_assert!(generations.is_multiple_of(HALO as u64) && (1..=SAFE_GENERATIONS as u64).contains(&generations));
        let Self { kernel, phases, awake, used, changes, list, borders } = self;
        let [even, odd] = phases.as_chunks_mut().0 else { unreachable!("there are two phases") };
        let steps = generations as usize / HALO;
        *changes = kernel.run(Parity::Even, Step { even, odd, awake, used, list, borders, steps });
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
        let all_change = |end: Bands| strips(board).all(|strip| end & self.used[strip] & !self.awake[strip] == 0);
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

    /// Adds the cells of a board to a bitmap.
    pub(super) fn draw(&self, board: usize, bitmap: &mut Bitmap) {
        self.for_each_word(board, self.used_bands(board), |left, word| bitmap.add(left, word));
    }

    fn list_within(&self, board: usize, wanted: Bands, list: &mut Vec<StateCell>) {
        list.clear();
        self.for_each_word(board, wanted, |left, word| {
            list.extend(bits::ones(word).map(|x| StateCell::new(left + Cell { x: x.into(), y: 0 }, 1)));
        });
    }

    /// Visits the rows of strips that have cells in some bands, in reading order, with the place of their first bit.
    fn for_each_word(&self, board: usize, wanted: Bands, mut visit: impl FnMut(Cell, u64)) {
        let (first, even) = (strips(board).start, &*self.phases);
        // For each row of the board, a bit for each strip in which it has a cell.
        let mut occupied = [[0u16; BAND_HEIGHT]; BANDS_PER_STRIP];
        for strip in strips(board) {
            for band in each(self.used[strip] & wanted) {
                for (strips, row) in occupied[band].iter_mut().zip(&even[address(strip, band)..][..BAND_HEIGHT]) {
                    *strips |= u16::from(row & COLUMNS != 0) << (strip - first);
                }
            }
        }
        for band in each(wanted) {
            for (half, rows) in occupied[band].as_chunks::<4>().0.iter().enumerate() {
                for at in each(rows.iter().rev().fold(0, |all, &strips| all << u16::BITS | u64::from(strips))) {
                    let (y, strip) = (band * BAND_HEIGHT + 4 * half + at / 16, at % 16);
                    let left = Cell { x: (strip * STRIP_WIDTH) as i64, y: y as i64 };
                    visit(left, (even[address(first + strip, 0) + y] & COLUMNS) >> HALO);
                }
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
