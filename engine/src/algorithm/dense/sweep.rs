//! Several generations in one pass over a range of rows.
//!
//! Even generations live in one buffer and odd ones in the other. A band of rows that fits the cache is advanced again
//! and again, sliding up one row each time, because that is how far its lower neighbours are known. Then the next band
//! follows. So memory is read once per pass, and not once per generation.

use super::layout::Layout;
use crate::kernel::{Circuit, Job, Lanes};
use crate::system::memory;

/// Each band sums two rows that it does not advance, so it should have no fewer than this.
const MIN_BAND_ROWS: usize = 12;
/// A band too wide for that has this many rows, and uses the second-level cache.
const ROWS_OF_WIDE_BAND: usize = 36;

/// A boundary between rows that moves by `slope` rows with each generation.
#[derive(Clone, Copy)]
pub(super) struct Boundary {
    pub(super) row: usize,
    pub(super) slope: isize,
}

impl Boundary {
    #[inline(always)]
    fn at(self, generation: usize) -> usize {
        self.row.wrapping_add_signed(self.slope * generation as isize)
    }
}

/// Advances the rows between two boundaries. The rows just outside them must be known for the generation before.
pub(super) struct Sweep<'a> {
    pub(super) layout: Layout,
    pub(super) even: &'a mut [u64],
    pub(super) odd: &'a mut [u64],
    pub(super) top: Boundary,
    pub(super) bottom: Boundary,
    pub(super) generations: usize,
}

impl Job for Sweep<'_> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self, circuit: &mut impl Circuit) {
        let Self { layout, even, odd, top, bottom, generations } = self;
        let stride = layout.stride;
        let end = bottom.at(generations) + generations;
        // A band and the two rows around it fit the first-level cache in both buffers.
        let band_words = memory::first_level_cache() / (2 * size_of::<u64>());
        let band_rows = match (band_words / stride).saturating_sub(2) {
            _ if even.len() <= 2 * band_words => end,
            ..MIN_BAND_ROWS => ROWS_OF_WIDE_BAND,
            // Rows are done in groups.
            rows => rows / 4 * 4,
        };
        for band in (top.row..end).step_by(band_rows) {
            for generation in 1..=generations {
                let first = band.saturating_sub(generation).max(top.at(generation));
                let last = (band + band_rows).saturating_sub(generation).min(bottom.at(generation));
                if first < last {
                    let (from, to) = if generation % 2 == 1 { (&*even, &mut *odd) } else { (&*odd, &mut *even) };
                    let to = &mut to[first * stride..last * stride];
                    circuit.step_rows::<L>(
                        generation - 1,
                        layout.rows(),
                        &from[(first - 1) * stride..(last + 1) * stride],
                        to,
                    );
                    to.chunks_exact_mut(stride).for_each(|row| layout.fill_border(row));
                }
            }
        }
    }
}
