//! Advances the bands that are near a change.
//!
//! All the runs of such bands are laid end to end, each with the row above and the row below it. No change can reach
//! those two within a step, so they only alternate between the two phases that the board has for them.

use super::{BAND_HEIGHT, BOARDS, Bands, HALO, Phases, STRIDE, STRIP_WIDTH, STRIPS, STRIPS_PER_BOARD, address};
use crate::bits;
use crate::kernel::{Circuit, Job, Lanes, MAX_LANES};

const COLUMNS: u64 = u64::MAX >> (2 * HALO) << HALO;
/// The columns that the strips to the west and to the east borrow.
const WEST: u64 = COLUMNS & !(COLUMNS << HALO);
const EAST: u64 = COLUMNS & !(COLUMNS >> HALO);

/// Bands of one strip, one below the other.
#[derive(Clone, Copy)]
pub(super) struct Run {
    strip: usize,
    first: usize,
    count: usize,
    /// Where its first row lies in the scratch buffers.
    start: usize,
    /// The row above it and the row below it, in even and in odd generations.
    borders: [[u64; 2]; 2],
}

impl Run {
    #[inline(always)]
    fn end(&self) -> usize {
        self.start + self.count * BAND_HEIGHT
    }
}

pub(super) struct Step<'a> {
    pub(super) cells: &'a mut [Phases],
    pub(super) dirty: &'a mut [Bands; STRIPS],
    pub(super) used: &'a mut [Bands; STRIPS],
    pub(super) changes: &'a mut [u64; BOARDS],
    pub(super) runs: &'a mut Vec<Run>,
    /// Generation n of a step is in buffer n % 3.
    pub(super) scratch: [&'a mut [u64]; 3],
    pub(super) steps: usize,
}

#[inline(always)]
fn with_halo([west, centre, east]: [u64; 3]) -> u64 {
    west >> STRIP_WIDTH | centre | east << STRIP_WIDTH
}

impl Step<'_> {
    /// Lays out the runs, and returns where they end.
    #[inline(always)]
    fn gather(&mut self) -> usize {
        self.runs.clear();
        let mut end = MAX_LANES - 1;
        for first in (0..STRIPS).step_by(64) {
            let strips = self.dirty[first..STRIPS.min(first + 64)].iter().rev();
            for strip in bits::ones(strips.fold(0, |awake, &dirty| awake << 1 | u64::from(dirty != 0))) {
                let strip = first + strip as usize;
                let dirty = std::mem::take(&mut self.dirty[strip]);
                let mut bands = dirty << 1 | dirty | dirty >> 1;
                while bands != 0 {
                    // The carry clears the lowest run, and stops at its end.
                    let carried = bands + (bands & bands.wrapping_neg());
                    let first = bands.trailing_zeros() as usize;
                    end = self.gather_run(strip, first, carried.trailing_zeros() as usize - first, end + 1) + 1;
                    bands &= carried;
                }
            }
        }
        end
    }

    #[inline(always)]
    fn gather_run(&mut self, strip: usize, first: usize, count: usize, start: usize) -> usize {
        let above = address(strip, first - 1);
        let column = |above: usize| &self.cells[above..][..count + 2];
        let (west, centre, east) = (column(above - STRIDE), column(above), column(above + STRIDE));
        let row = |band: usize, phase: usize, y: usize| {
            with_halo([west[band][phase][y], centre[band][phase][y], east[band][phase][y]])
        };
        let borders = |phase| [row(0, phase, BAND_HEIGHT - 1), row(count + 1, phase, 0)];
        let run = Run { strip, first, count, start, borders: [borders(0), borders(1)] };
        for (band, rows) in self.scratch[0][start..run.end()].as_chunks_mut().0.iter_mut().enumerate() {
            *rows = std::array::from_fn::<_, BAND_HEIGHT, _>(|y| row(band + 1, 0, y));
        }
        self.runs.push(run);
        run.end()
    }

    /// Takes the last two generations of at most 64 bands of a run from the scratch buffers, and notes where the last
    /// differs from the one before both.
    #[inline(always)]
    fn store(&mut self, Run { strip, first, count, start, .. }: Run) {
        let cells = &mut self.cells[address(strip, first)..][..count];
        let bands = |buffer: usize| self.scratch[buffer][start..][..count * BAND_HEIGHT].as_chunks::<BAND_HEIGHT>().0;
        let (odd, even, earlier) = (bands(0), bands(1), bands(2));
        let (mut changed, mut used) = ([0; 3], 0);
        for band in (0..count).rev() {
            let (odd, even, earlier) = (odd[band], even[band], earlier[band]);
            cells[band] = [std::array::from_fn(|y| even[y] & COLUMNS), std::array::from_fn(|y| odd[y] & COLUMNS)];
            used = 2 * used + u64::from((0..BAND_HEIGHT).fold(0, |all, y| all | even[y] | odd[y]) & COLUMNS != 0);
            let columns = (0..BAND_HEIGHT).fold(0, |all, y| all | (even[y] ^ earlier[y]));
            for (changed, part) in changed.iter_mut().zip([WEST, COLUMNS, EAST]) {
                *changed = 2 * *changed + u64::from(columns & part != 0);
            }
        }
        self.used[strip] &= !(Bands::from(u64::MAX >> (64 - count)) << first);
        self.used[strip] |= Bands::from(used) << first;
        // Nothing changes at the edge of a board, so it does not matter which strip lies beyond.
        for (strip, changed) in [strip.saturating_sub(1), strip, (strip + 1).min(STRIPS - 1)].into_iter().zip(changed) {
            self.dirty[strip] |= Bands::from(changed) << first;
        }
    }

    #[inline(always)]
    fn count_changes(&mut self) {
        let [_, even, earlier] = &self.scratch;
        self.changes.fill(0);
        for run in self.runs.iter() {
            let rows = even[run.start..run.end()].iter().zip(&earlier[run.start..]);
            let count: u32 = rows.map(|(even, earlier)| ((even ^ earlier) & COLUMNS).count_ones()).sum();
            self.changes[run.strip / STRIPS_PER_BOARD] += u64::from(count);
        }
    }
}

impl Job for Step<'_> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(mut self, circuit: &mut impl Circuit) {
        for _ in 0..self.steps {
            let end = self.gather().next_multiple_of(MAX_LANES);
            for generation in 0..HALO {
                let [from, to] =
                    self.scratch.get_disjoint_mut([generation % 3, (generation + 1) % 3]).expect("they differ");
                for run in self.runs.iter() {
                    [from[run.start - 1], from[run.end()]] = run.borders[generation % 2];
                }
                circuit.step_words::<L>(generation, &from[MAX_LANES - 1..=end], &mut to[MAX_LANES..end]);
            }
            for index in 0..self.runs.len() {
                let mut run = self.runs[index];
                if run.count > 64 {
                    self.store(Run { count: 64, ..run });
                    run = Run {
                        first: run.first + 64,
                        count: run.count - 64,
                        start: run.start + 64 * BAND_HEIGHT,
                        ..run
                    };
                }
                self.store(run);
            }
        }
        self.count_changes();
    }
}
