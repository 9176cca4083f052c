//! Turns a set of patches into one list for all boards.

use super::set::Set;
use super::{Bands, STRIPS_PER_BOARD, each};
use crate::kernel::patches::{PATCHES_PER_STRIP, Place, STRIPS};
use crate::kernel::{Lanes, PatchVector};

/// Patches are listed a byte of a strip at a time, however many that has, which saves a branch.
const TOGETHER: usize = u8::BITS as usize;
const LENGTH: usize = STRIPS * PATCHES_PER_STRIP + TOGETHER;
/// A vector of two patches begins at one of these, and so fills a cache line.
const EVEN_BANDS: Bands = Bands::MAX / 3;

/// The numbers of the bits that are set in each byte.
static ONES: [[u16; TOGETHER]; 256] = {
    let (mut table, mut at) = ([[0; _]; _], 0);
    while at < TOGETHER * table.len() {
        let (byte, bit) = (at / TOGETHER, at % TOGETHER);
        if byte >> bit & 1 != 0 {
            table[byte][(byte % (1 << bit)).count_ones() as usize] = bit as u16;
        }
        at += 1;
    }
    table
};

/// Where a patch is in a [`Set`], which its [`Place`] would tell only by a division. It is given by the patch to the
/// north-west, which is the first that a change can wake. Strips count through all boards.
#[derive(Clone, Copy, Default)]
pub(super) struct Position(u16);

impl Position {
    #[inline(always)]
    fn new(strip: usize, band: usize) -> Self {
        Self((((strip - 1) << u8::BITS) + band - 1) as u16)
    }

    #[inline(always)]
    fn below(self, bands: u16) -> Self {
        Self(self.0 + bands)
    }

    #[inline(always)]
    pub(super) fn band_above(self) -> u8 {
        self.0 as u8
    }

    #[inline(always)]
    pub(super) fn strip_before(self) -> usize {
        usize::from(self.0 >> u8::BITS)
    }

    #[inline(always)]
    pub(super) fn strip(self) -> usize {
        self.strip_before() + 1
    }
}

/// Room for every patch.
pub(super) struct List {
    places: [Place; LENGTH],
    positions: [Position; LENGTH],
}

impl List {
    pub(super) fn new() -> Box<Self> {
        Box::new(Self { places: [Place::default(); _], positions: [Position::default(); _] })
    }

    /// Empties the bands of a set, and returns in order the first patches of some vectors that cover them. `note` is
    /// told of the board, the strip and the bands that are covered.
    #[inline(always)]
    pub(super) fn take<L: Lanes>(
        &mut self,
        set: &mut Set,
        mut note: impl FnMut(usize, usize, Bands),
    ) -> (&[Place], &[Position]) {
        let mut count = 0;
        for (board, strips) in set.bands.iter_mut().enumerate() {
            for strip in each(set.strips[board]) {
                let mut bands = std::mem::take(&mut strips[strip]);
                if L::Patch::PATCHES == 2 {
                    bands = (bands | bands >> 1) & EVEN_BANDS;
                }
                note(board, strip, bands | bands << (L::Patch::PATCHES - 1));
                let strip = board * STRIPS_PER_BOARD + strip;
                while bands != 0 {
                    let first = bands.trailing_zeros() as usize;
                    let byte = (bands >> first) as u8;
                    let (place, position) = (Place::new(strip, first), Position::new(strip, first));
                    let ones = ONES[usize::from(byte)];
                    let positions = ones.map(|bands| position.below(bands));
                    self.places[count..count + TOGETHER].copy_from_slice(&ones.map(|bands| place.below(bands)));
                    self.positions[count..count + TOGETHER].copy_from_slice(&positions);
                    count += byte.count_ones() as usize;
                    bands ^= Bands::from(byte) << first;
                }
            }
        }
        (&self.places[..count], &self.positions[..count])
    }
}
