//! A board from and to an array with a byte for each cell, with no pattern between.

use std::sync::atomic::{AtomicU8, Ordering};

use super::{ALIGNMENT_WORDS, Dense};
use crate::algorithm::stepper::Setup;
use crate::model::rule::Parity;
use crate::model::{Pattern, bits};
use crate::system::threads::Threads;
use crate::system::{Control, Error};

/// A thread takes about this many cells at a time.
const CELLS_PER_TASK: usize = 1 << 20;

pub(crate) struct DenseArray(Dense);

impl DenseArray {
    /// There is none for a board so narrow that it is better stored transposed.
    pub(crate) fn new(setup: &Setup) -> Result<Option<Self>, Error> {
        Ok(Some(Dense::new(&Pattern::default(), setup)?).filter(|dense| !dense.transposed).map(Self))
    }

    /// Gives `work` each band of stored rows with the same rows of an array, which `bands` cuts into so many cells each.
    fn for_each_band<B: Send, Bands: ExactSizeIterator<Item = B> + Send>(
        &mut self,
        threads: &Threads,
        bands: impl FnOnce(usize) -> Bands,
        work: impl Fn(&mut [u64], B) + Sync,
    ) {
        let Dense { size, layout, margin, cells, .. } = &mut self.0;
        let rows = CELLS_PER_TASK.div_ceil(size.width() as usize);
        let (stored, bands) =
            (&mut cells[ALIGNMENT_WORDS + *margin * layout.stride..], bands(rows * size.width() as usize));
        let tasks = stored.chunks_mut(rows * layout.stride).zip(bands);
        threads.for_each(threads.count_for(tasks.len()), tasks, |(words, band)| work(words, band));
    }

    /// Takes these cells, and gives the bits that any of them had, which should be 0 or 1.
    pub(crate) fn read(&mut self, states: &[u8], threads: &Threads) -> u8 {
        let (layout, width, seen) = (self.0.layout, self.0.size.width() as usize, AtomicU8::new(0));
        self.for_each_band(
            threads,
            |cells| states.chunks(cells),
            |words, band| {
                let mut plain = Vec::new();
                for (stored, row) in words.chunks_mut(layout.stride).zip(band.chunks(width)) {
                    plain.clear();
                    plain.extend(row.chunks(64).map(|states| bits::pack(states, 0)));
                    layout.pack(&plain, stored);
                }
                seen.fetch_or(band.iter().fold(0, |all, state| all | state), Ordering::Relaxed);
            },
        );
        seen.into_inner()
    }

    /// For a rule without a background.
    pub(crate) fn advance(&mut self, generations: usize, threads: &Threads, control: &Control) -> Result<(), Error> {
        (0..generations).step_by(self.0.depth).try_for_each(|done| {
            control.check()?;
            self.0.pass(Parity::Even, self.0.depth.min(generations - done), threads)
        })
    }

    pub(crate) fn write(&mut self, states: &mut [u8], threads: &Threads) {
        let (layout, width) = (self.0.layout, self.0.size.width() as usize);
        self.for_each_band(
            threads,
            |cells| states.chunks_mut(cells),
            |words, band| {
                let mut plain = Vec::new();
                for (stored, row) in words.chunks(layout.stride).zip(band.chunks_mut(width)) {
                    layout.unpack(stored, &mut plain);
                    bits::unpack(&plain, row);
                }
            },
        );
    }
}
