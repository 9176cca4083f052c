//! Squares of 16x16 cells, for patterns whose active parts are far narrower than a word.
//!
//! A square is a vector of 256 bits, or half of a wider one. Squares lie in upright strips, so that the rows above and
//! below are the same vector read a row earlier or later. The cells to either side take shifts, and a column from the
//! next strip.

use bytemuck::{Pod, Zeroable};
use wide::u16x16;

use super::SquareVector;

pub(crate) const SIDE: usize = 16;
/// The squares in the widest vector.
pub(crate) const MOST_PER_VECTOR: usize = 2;
pub(crate) const STRIPS: usize = 128;
/// With a power of two, the middles of all strips would compete for one part of the cache. It is even, so that
/// two squares lie in a cache line in the same way in every strip.
pub(crate) const SQUARES_PER_STRIP: usize = 62;
/// The rows from one strip to the next.
const STRIDE: usize = SQUARES_PER_STRIP * SIDE;
/// A place counts rows in fours, which an instruction can scale to bytes.
const ROWS_PER_PLACE: usize = 4;
/// The rows before the first square.
const MARGIN: usize = STRIDE + MOST_PER_VECTOR * SIDE;
/// So many that no place, nor its neighbours, needs a check of bounds. The last few set one array off from
/// the next, so that the same place in each does not fall in the same part of the cache.
const ROWS: usize = (ROWS_PER_PLACE << u16::BITS) + 2 * MARGIN + 26 * SIDE;
const _: () = assert!((STRIDE | MARGIN | ROWS).is_multiple_of(MOST_PER_VECTOR * SIDE));
const _: () = assert!(STRIPS * STRIDE / ROWS_PER_PLACE <= u16::MAX as usize);

/// The leftmost cell of a row is its lowest bit.
pub(crate) type Square = [u16; SIDE];

/// A bit for each row of a square that has a live cell.
#[inline]
pub(crate) fn occupied_rows(square: &Square) -> u16 {
    !u16x16::from(*square).simd_eq(u16x16::ZERO).to_bitmask() as u16
}

/// Where a square is.
#[derive(Clone, Copy, Default)]
pub(crate) struct Place(u16);

impl Place {
    /// `band` is the number of squares above it.
    #[inline(always)]
    pub(crate) fn new(strip: usize, band: usize) -> Self {
        Self(((strip * STRIDE + band * SIDE) / ROWS_PER_PLACE) as u16)
    }

    #[inline(always)]
    pub(crate) fn below(self, bands: u16) -> Self {
        Self(self.0 + bands * (SIDE / ROWS_PER_PLACE) as u16)
    }

    #[inline(always)]
    fn first_row(self) -> usize {
        MARGIN + usize::from(self.0) * ROWS_PER_PLACE
    }
}

/// A bit for each cell of all strips.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct Plane([u16; ROWS]);

impl Plane {
    #[inline(always)]
    fn rows_from<S: SquareVector>(&self, row: usize) -> S {
        S::from_rows(&self.0[row..])
    }

    /// The square at a place, and the one below if the vector has room.
    #[inline(always)]
    pub(crate) fn get<S: SquareVector>(&self, place: Place) -> S {
        self.rows_from(place.first_row())
    }

    #[inline(always)]
    pub(crate) fn set<S: SquareVector>(&mut self, place: Place, squares: S) {
        squares.write_rows(&mut self.0[place.first_row()..]);
    }

    #[inline(always)]
    pub(crate) fn square(&self, place: Place) -> &Square {
        self.0[place.first_row()..].first_chunk().expect("it lies within")
    }

    #[inline(always)]
    pub(crate) fn square_mut(&mut self, place: Place) -> &mut Square {
        self.0[place.first_row()..].first_chunk_mut().expect("it lies within")
    }

    /// For each cell of a square, the one above it, itself and the one below it.
    #[inline(always)]
    pub(super) fn column<S: SquareVector>(&self, place: Place) -> [S; 3] {
        let row = place.first_row();
        [self.rows_from(row - 1), self.rows_from(row), self.rows_from(row + 1)]
    }

    /// For each cell of a square, the three in the row above (`line` 0), in its own (1) or in the one below (2).
    #[inline(always)]
    pub(super) fn line<S: SquareVector>(&self, place: Place, line: usize) -> [S; 3] {
        let row = place.first_row() + line - 1;
        let own: S = self.rows_from(row);
        [own.moved_east(self.rows_from(row - STRIDE)), own, own.moved_west(self.rows_from(row + STRIDE))]
    }
}

/// The even or the odd generations.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Phase {
    pub(crate) cells: Plane,
    /// A circuit may keep here the ones and twos of the sum of each cell and the two beside it. They stay as they are
    /// while a square is not stepped, and serve those above and below it.
    pub(super) sums: [Plane; 2],
}

impl Phase {
    /// Makes a square as it is in empty space.
    pub(crate) fn clear(&mut self, place: Place) {
        let Self { cells, sums: [ones, twos] } = self;
        [cells, ones, twos].into_iter().for_each(|plane| plane.square_mut(place).fill(0));
    }
}
