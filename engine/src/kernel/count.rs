//! Jobs that count.

use super::{Circuit, Job, Lanes, Window};
use crate::model::bits::{self, Block};

/// Counts live cells. It is a job only to be compiled with the processor's instructions for counting bits.
pub(crate) struct CountCells<'a>(pub(crate) &'a [u64]);

impl Job for CountCells<'_> {
    type Output = u64;

    #[inline(always)]
    fn run<L: Lanes>(self, _: &mut impl Circuit) -> u64 {
        bits::population(self.0)
    }
}

/// Counts the blocks that hold more than still lifes and oscillators of period 2 or 4.
pub(crate) struct CountChanging<'a>(pub(crate) &'a [Block]);

impl Job for CountChanging<'_> {
    type Output = usize;

    #[inline(always)]
    fn run<L: Lanes>(self, circuit: &mut impl Circuit) -> usize {
        const PERIOD: usize = 4;
        // Each generation spoils one more cell along the edges.
        const KNOWN_COLUMNS: u64 = u64::MAX >> (2 * PERIOD) << PERIOD;
        let (mut even, mut odd) = (Window::default(), Window::default());
        let mut count = 0;
        for block in self.0 {
            even.rows_mut().copy_from_slice(block);
            for _ in 0..PERIOD / 2 {
                even.step::<L>(circuit, 0, 0..64, &mut odd);
                odd.step::<L>(circuit, 1, 0..64, &mut even);
            }
            count += usize::from((PERIOD..64 - PERIOD).any(|y| (even.rows()[y] ^ block[y]) & KNOWN_COLUMNS != 0));
        }
        count
    }
}
