//! Advances the bands that are near a change.
//!
//! Each run of dirty bands is taken with a band more at either end, and all the runs are laid end to end. Four
//! generations spoil the outer half of those end bands, which no change could reach anyway.

use super::{BAND_HEIGHT, BOARDS, Band, Bands, HALO, STRIDE, STRIP_WIDTH, STRIPS, STRIPS_PER_BOARD, address};
use crate::bits;
use crate::kernel::{Circuit, Job, Lanes};

const COLUMNS: u64 = u64::MAX >> (2 * HALO) << HALO;
/// The columns that the strips to the west and to the east borrow.
const WEST: u64 = COLUMNS & !(COLUMNS << HALO);
const EAST: u64 = COLUMNS & !(COLUMNS >> HALO);

/// The cells of a band that a step gets right: within a run, at its top, and at its bottom.
#[repr(align(64))]
struct Unspoiled([Band; 4]);

static UNSPOILED: Unspoiled = {
    let (mut masks, mut row) = ([[COLUMNS; BAND_HEIGHT]; 4], 0);
    while row < BAND_HEIGHT {
        masks[if row < HALO { 1 } else { 2 }][row] = 0;
        row += 1;
    }
    Unspoiled(masks)
};

pub(super) struct Step<'a> {
    pub(super) cells: &'a mut [Band],
    pub(super) dirty: &'a mut [Bands; STRIPS],
    pub(super) used: &'a mut [Bands; STRIPS],
    pub(super) changes: &'a mut [u64; BOARDS],
    pub(super) scratch: [&'a mut [Band]; 2],
    pub(super) steps: usize,
}

/// A strip, and those of its bands that are computed.
type Work = (usize, Bands);

/// Lays the bands end to end with their halos, after one that is left out, and returns where they end.
#[inline(always)]
fn gather(cells: &[Band], work: &[Work], scratch: &mut [Band]) -> usize {
    let mut end = 1;
    for &(strip, bands) in work {
        let beside = &cells[address(strip, 0) - STRIDE..][..3 * STRIDE];
        for band in bits::ones(bands).map(|band| band as usize) {
            let [west, centre, east] = [beside[band], beside[STRIDE + band], beside[2 * STRIDE + band]];
            scratch[end] = std::array::from_fn(|y| west[y] >> STRIP_WIDTH | centre[y] | east[y] << STRIP_WIDTH);
            end += 1;
        }
    }
    end
}

impl Step<'_> {
    /// Takes the new bands from the scratch buffer, and notes where they differ. It counts the cells that do if told to.
    #[inline(always)]
    fn store<L: Lanes, const COUNTS: bool>(&mut self, work: &[Work]) {
        let mut next = 1;
        for &(strip, bands) in work {
            let cells = &mut self.cells[address(strip, 0)..][..STRIDE];
            let (tops, bottoms) = (bands & !(bands << 1), bands & !(bands >> 1));
            let (mut changed, mut count) = ([0; 3], 0);
            for band in bits::ones(bands) {
                let unspoiled = &UNSPOILED.0[(((tops >> band) & 1) | ((bottoms >> band) & 1) << 1) as usize];
                let (old, new) = (&mut cells[band as usize], &self.scratch[0][next]);
                next += 1;
                let mut differences = L::splat(0);
                for y in (0..BAND_HEIGHT).step_by(L::WORDS) {
                    let before = L::load(&old[y..]);
                    let difference = (L::load(&new[y..]) ^ before) & L::load(&unspoiled[y..]);
                    (before ^ difference).store(&mut old[y..]);
                    differences = differences | difference;
                    if COUNTS {
                        let mut rows = Band::default();
                        difference.store(&mut rows);
                        count += bits::population(&rows[..L::WORDS]);
                    }
                }
                let parts = [differences & L::splat(WEST), differences, differences & L::splat(EAST)];
                for (changed, part) in changed.iter_mut().zip(parts) {
                    *changed |= Bands::from(part.occupied() != 0) << band;
                }
            }
            // Nothing changes at the edge of a board, so it does not matter which strip lies beyond.
            self.dirty[strip.saturating_sub(1)] |= changed[0];
            self.dirty[strip] |= changed[1];
            self.dirty[(strip + 1).min(STRIPS - 1)] |= changed[2];
            self.used[strip] |= changed[1];
            if COUNTS {
                self.changes[strip / STRIPS_PER_BOARD] += count;
            }
        }
    }
}

impl Job for Step<'_> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(mut self, circuit: &mut impl Circuit) {
        let mut work = [Work::default(); STRIPS];
        for steps_left in (0..self.steps).rev() {
            let mut count = 0;
            for first in (0..STRIPS).step_by(64) {
                let vectors = self.dirty[first..STRIPS.min(first + 64)].chunks_exact(L::WORDS).rev();
                let mut awake = 0;
                for strips in vectors {
                    awake = awake << L::WORDS | L::load(strips).occupied();
                }
                for strip in bits::ones(awake).map(|strip| first + strip as usize) {
                    let dirty = std::mem::take(&mut self.dirty[strip]);
                    work[count] = (strip, dirty << 1 | dirty | dirty >> 1);
                    count += 1;
                }
            }
            let end = BAND_HEIGHT * gather(self.cells, &work[..count], self.scratch[0]);
            for generation in 0..HALO {
                let [from, to] = &mut self.scratch;
                let (from, to) = (from.as_flattened(), to.as_flattened_mut());
                circuit.step_words::<L>(generation, &from[BAND_HEIGHT - 1..end + 1], &mut to[BAND_HEIGHT..end]);
                self.scratch.swap(0, 1);
            }
            if steps_left > 0 {
                self.store::<L, false>(&work[..count]);
            } else {
                self.changes.fill(0);
                self.store::<L, true>(&work[..count]);
            }
        }
    }
}
