//! Shares the soups of a shard among threads.
//!
//! Each thread takes a batch of soups at a time. Batches are added to the haul in order, so what is done is always the
//! first soups of the shard, whatever the threads and whenever it stops.

use std::num::NonZeroU64;
use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use parking_lot::RwLock;

use super::source::Source;
use super::worker::{BatchResult, Worker};
use super::{Haul, Search};
use crate::model::{Pattern, World};
use crate::system::threads::{map_in_order, thread_count};
use crate::system::{Error, Tuning};

/// What a batch should take. The last soups of one leave boards idle, and all of it is lost when the search stops.
const TIME_PER_BATCH: Duration = Duration::from_millis(200);
const MIN_BATCH: u64 = 32;
/// A few quick soups say little about the rest, so a batch is at most this many times the one before.
const MAX_GROWTH: f64 = 8.0;

/// Cuts soups into batches of the size that is wanted when each is taken. Towards the end they shrink, so that the
/// threads finish together.
fn batches(mut soups: Range<u64>, wanted: &AtomicU64, threads: u64) -> impl Iterator<Item = Range<u64>> {
    std::iter::from_fn(move || {
        let (first, left) = (soups.start, soups.end - soups.start);
        soups.start += wanted.load(Ordering::Relaxed).min(left / threads).max(MIN_BATCH).min(left);
        (left > 0).then_some(first..soups.start)
    })
}

impl Haul {
    /// Searches the remaining soups of a shard, until they are done or the tuning's control is cancelled.
    ///
    /// `after_batch` is shown the haul several times a second, and a search can be resumed from any haul that it saw. A
    /// soup that passes 50,000 cells counts as unsettled. Of the tuning, only the threads and the instruction set
    /// matter, and neither changes the result. It serves the rules that a [census](crate::analysis::Analysis::census) does.
    pub fn run(&mut self, shard: u64, tuning: &Tuning, after_batch: impl FnMut(&Haul)) -> Result<(), Error> {
        let search = self.search.clone();
        let Some(symmetry) = search.symmetry.filter(|_| (1..=search.shards.get()).contains(&shard)) else {
            return Ok(());
        };
        self.run_from(Source::Ids(&search, symmetry), shard, tuning, after_batch)
    }

    /// Adds soups of the caller's to a search that has no [symmetry](Search::symmetry), as [`Haul::run`] would. Each
    /// comes with the number that it goes by, and those must rise. [`Search::soups`] grows by those that get done.
    pub fn run_supplied(
        &mut self,
        soups: &[(u64, Pattern)],
        tuning: &Tuning,
        after_batch: impl FnMut(&Haul),
    ) -> Result<(), Error> {
        let world = &World::default().with_rule(self.search.rule.clone());
        let before = self.soups();
        self.search = Search {
            soups: before + soups.len() as u64,
            shards: NonZeroU64::MIN,
            symmetry: None,
            ..self.search.clone()
        };
        let result = self.run_from(Source::Supplied { first: before, soups, world }, 1, tuning, after_batch);
        self.search.soups = self.soups();
        result
    }

    fn run_from(
        &mut self,
        source: Source,
        shard: u64,
        tuning: &Tuning,
        mut after_batch: impl FnMut(&Haul),
    ) -> Result<(), Error> {
        self.progress.entry(shard).or_default();
        let (search, soups) = (&self.search.clone(), self.remaining(shard));
        let (first, size, longest) = (soups.start, &AtomicU64::new(MIN_BATCH), &RwLock::new(self.longest.clone()));
        let worker = |tuning: Tuning| {
            let mut worker = Worker::new(search, source, &tuning);
            move |soups: Range<u64>| {
                let worker = worker.as_mut().map_err(|error| error.clone())?;
                if soups.start == first && search.symmetry.is_some() {
                    worker.check_rule()?;
                }
                let (count, start) = (soups.end - soups.start, Instant::now());
                let batch = worker.batch(soups, longest)?;
                let growth = TIME_PER_BATCH.div_duration_f64(start.elapsed()).min(MAX_GROWTH);
                size.store((count as f64 * growth) as u64, Ordering::Relaxed);
                Ok(batch)
            }
        };
        let batches = batches(soups, size, thread_count(tuning.threads) as u64);
        map_in_order(tuning, batches, worker, |batch: Result<BatchResult, Error>| {
            let batch = batch?;
            self.add(batch.objects, batch.unsettled, batch.growing, batch.longest);
            *self.progress.entry(shard).or_default() += batch.places.end - batch.places.start;
            longest.write().clone_from(&self.longest);
            after_batch(self);
            Ok(())
        })
    }
}
