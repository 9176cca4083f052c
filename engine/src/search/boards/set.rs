//! Sets of patches, with a bit for each patch.

use super::outline::Outline;
use super::{BOARDS, Bands, STRIPS_PER_BOARD, each};
use crate::kernel::{Lanes, MAX_LANES};

/// Some patches of all boards.
pub(super) struct Set {
    /// The bands of each strip of each board.
    pub(super) bands: [[Bands; STRIPS_PER_BOARD]; BOARDS],
    /// For each board, a bit for each strip that may have any.
    pub(super) strips: [u64; BOARDS],
}

/// Some strips, and those beside them.
#[inline(always)]
pub(super) fn with_neighbours(strips: u64) -> u64 {
    strips >> 1 | strips | strips << 1
}

/// The outline of some patches that lie in the strips `among`. `bands` gives a vector of strips, from any first one.
#[inline(always)]
fn outline<L: Lanes>(mut among: u64, bands: impl Fn(usize) -> L) -> Outline {
    /// So many strips mostly hold a whole soup, so that the processor foresees where the loop ends.
    const TOGETHER: usize = 16;
    let (mut strips, mut all) = (0, L::splat(0));
    while among != 0 {
        let (first, mut occupied) = ((among.trailing_zeros() as usize).min(STRIPS_PER_BOARD - TOGETHER), 0);
        for offset in (0..TOGETHER).step_by(L::WORDS) {
            let bands = bands(first + offset);
            occupied |= bands.occupied() << offset;
            all = all | bands;
        }
        strips |= occupied << first;
        among &= !(((1 << TOGETHER) - 1) << first);
    }
    let mut words = [0; MAX_LANES];
    all.store(&mut words);
    Outline { strips, bands: words.iter().fold(0, |all, bands| all | bands) }
}

impl Set {
    pub(super) const EMPTY: Self = Self { bands: [[0; _]; _], strips: [0; _] };

    pub(super) fn add(&mut self, board: usize, patches: Outline) {
        each(patches.strips).for_each(|strip| self.bands[board][strip] |= patches.bands);
        self.strips[board] |= patches.strips;
    }

    pub(super) fn clear(&mut self, board: usize) {
        each(std::mem::take(&mut self.strips[board])).for_each(|strip| self.bands[board][strip] = 0);
    }

    /// The outline of the patches of a board. It also drops the empty strips from [`Set::strips`].
    #[inline(always)]
    pub(super) fn trim<L: Lanes>(&mut self, board: usize) -> Outline {
        let outline = outline(
            self.strips[board],
            #[inline(always)]
            |first| L::load(&self.bands[board][first..]),
        );
        self.strips[board] = outline.strips;
        outline
    }

    /// The outline of those patches of a board that another set lacks.
    #[inline(always)]
    pub(super) fn outline_without<L: Lanes>(&self, other: &Self, board: usize) -> Outline {
        let (own, other) = (&self.bands[board], &other.bands[board]);
        outline(
            self.strips[board],
            #[inline(always)]
            |first| L::load(&own[first..]).and_not(L::load(&other[first..])),
        )
    }
}
