//! Patches of 16x16 cells, for patterns whose active parts are far narrower than a word.
//!
//! A patch is a vector of 256 bits, or half of a wider one. Patches lie in upright strips, so that the rows above and
//! below are the same vector, a row earlier or later. The cells to either side take shifts, and a column from the
//! next strip.

use bytemuck::{Pod, Zeroable};
use wide::u16x16;

use super::simd::PatchVector;
pub(crate) use super::simd::{MAX_PER_VECTOR, SIDE};

pub(crate) const STRIPS: usize = 128;
/// Not a power of two, or the middles of all strips would compete for one part of the cache. It is even, so that
/// two patches lie in a cache line in the same way in every strip.
pub(crate) const PATCHES_PER_STRIP: usize = 62;
/// The rows from one strip to the next.
const STRIDE: usize = PATCHES_PER_STRIP * SIDE;
/// A place counts rows in fours, which an instruction can scale to bytes.
const ROWS_PER_PLACE: usize = 4;
/// The rows before the first patch.
const MARGIN: usize = STRIDE + MAX_PER_VECTOR * SIDE;
/// Enough rows that no place, nor its neighbours, needs a bounds check. The last few offset each array from
/// the next, so that the same place in each does not fall in the same part of the cache.
const ROWS: usize = (ROWS_PER_PLACE << u16::BITS) + 2 * MARGIN + 26 * SIDE;
const _: () = assert!((STRIDE | MARGIN | ROWS).is_multiple_of(MAX_PER_VECTOR * SIDE));
const _: () = assert!(STRIPS * STRIDE / ROWS_PER_PLACE <= u16::MAX as usize);

/// The leftmost cell of a row is its lowest bit.
pub(crate) type Patch = [u16; SIDE];

/// A bit for each row of a patch that has a live cell.
#[inline]
pub(crate) fn occupied_rows(patch: &Patch) -> u16 {
    !u16x16::from(*patch).simd_eq(u16x16::ZERO).to_bitmask() as u16
}

/// The position of a patch, as an offset into a [`Plane`].
#[derive(Clone, Copy, Default)]
pub(crate) struct Place(u16);

impl Place {
    /// `band` is the number of patches above it.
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
    fn rows_from<S: PatchVector>(&self, row: usize) -> S {
        S::from_rows(&self.0[row..])
    }

    /// The patch at a place, and the one below if the vector has room.
    #[inline(always)]
    pub(crate) fn get<S: PatchVector>(&self, place: Place) -> S {
        self.rows_from(place.first_row())
    }

    #[inline(always)]
    pub(crate) fn set<S: PatchVector>(&mut self, place: Place, patches: S) {
        patches.write_rows(&mut self.0[place.first_row()..]);
    }

    #[inline(always)]
    pub(crate) fn patch(&self, place: Place) -> &Patch {
        self.0[place.first_row()..].first_chunk().expect("it lies within")
    }

    #[inline(always)]
    pub(crate) fn patch_mut(&mut self, place: Place) -> &mut Patch {
        self.0[place.first_row()..].first_chunk_mut().expect("it lies within")
    }

    /// For each cell of a patch, the one above it, itself and the one below it.
    #[inline(always)]
    pub(super) fn column<S: PatchVector>(&self, place: Place) -> [S; 3] {
        S::column(&self.0[place.first_row() - S::PATCHES * SIDE..])
    }

    /// For each cell of a patch, the three in the row above (`line` 0), in its own (1) or in the one below (2).
    #[inline(always)]
    pub(super) fn line<S: PatchVector>(&self, place: Place, line: usize) -> [S; 3] {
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
    /// while a patch is not stepped, and serve those above and below it.
    pub(super) sums: [Plane; 2],
}

impl Phase {
    /// Makes a patch as it is in empty space.
    pub(crate) fn clear(&mut self, place: Place) {
        let Self { cells, sums: [ones, twos] } = self;
        [cells, ones, twos].into_iter().for_each(|plane| plane.patch_mut(place).fill(0));
    }
}
