//! Turns the bit sets of all boards into one list of squares.

use super::{BOARDS, Bands, STRIPS_PER_BOARD, Strips, each};
use crate::kernel::squares::{Place, SQUARES_PER_STRIP, STRIPS};
use crate::kernel::{Lanes, SquareVector};

/// Squares are listed a byte of a strip at a time, however many that has, which saves a branch.
const TOGETHER: usize = u8::BITS as usize;
const LENGTH: usize = STRIPS * SQUARES_PER_STRIP + TOGETHER;
/// A vector of two squares begins at one of these, and so fills a cache line.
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

/// A square's strip among those of all boards, and its band. Its [`Place`] would give them only by a division.
#[derive(Clone, Copy, Default)]
pub(super) struct Position(u16);

impl Position {
    #[inline(always)]
    pub(super) fn strip(self) -> usize {
        usize::from(self.0 >> u8::BITS)
    }

    #[inline(always)]
    pub(super) fn band(self) -> u8 {
        self.0 as u8
    }
}

/// Room for every square.
pub(super) struct List {
    places: [Place; LENGTH],
    positions: [Position; LENGTH],
}

/// A bit for each strip that has a square.
#[inline(always)]
pub(super) fn occupied<L: Lanes>(strips: &Strips) -> u64 {
    let mut occupied = 0;
    for at in (0..STRIPS_PER_BOARD).step_by(L::WORDS) {
        occupied |= L::load(&strips[at..]).occupied() << at;
    }
    occupied
}

impl List {
    pub(super) fn new() -> Box<Self> {
        Box::new(Self { places: [Place::default(); _], positions: [Position::default(); _] })
    }

    /// Empties some sets, and returns in order the first squares of some vectors that cover them. `note` is told of the
    /// board, the strip and the bands that are covered.
    #[inline(always)]
    pub(super) fn take<L: Lanes>(
        &mut self,
        boards: &mut [Strips; BOARDS],
        mut note: impl FnMut(usize, usize, Bands),
    ) -> (&[Place], &[Position]) {
        let mut count = 0;
        for (board, strips) in boards.iter_mut().enumerate() {
            for strip in each(occupied::<L>(strips)) {
                let mut bands = std::mem::take(&mut strips[strip]);
                if L::Square::SQUARES == 2 {
                    bands = (bands | bands >> 1) & EVEN_BANDS;
                }
                note(board, strip, bands | bands << (L::Square::SQUARES - 1));
                let strip = board * STRIPS_PER_BOARD + strip;
                while bands != 0 {
                    let first = bands.trailing_zeros() as usize;
                    let byte = (bands >> first) as u8;
                    let (place, position) = (Place::new(strip, first), (strip << u8::BITS | first) as u16);
                    let ones = ONES[usize::from(byte)];
                    self.places[count..][..TOGETHER].copy_from_slice(&ones.map(|bands| place.below(bands)));
                    self.positions[count..][..TOGETHER].copy_from_slice(&ones.map(|bands| Position(position + bands)));
                    count += byte.count_ones() as usize;
                    bands ^= Bands::from(byte) << first;
                }
            }
        }
        (&self.places[..count], &self.positions[..count])
    }
}
