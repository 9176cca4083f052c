//! Shares the soups of a shard among threads.
//!
//! Each thread takes a batch of soups at a time. Batches are added to the haul in order, so what is done is always the
//! first soups of the shard, whatever the threads and whenever it stops.

use std::collections::BTreeMap;
use std::num::NonZeroU64;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::Duration;

use super::haul::LONGEST_KEPT;
use super::soup::Source;
use super::worker::{Batch, Worker};
use super::{Haul, Search};
use crate::threads::Threads;
use crate::{Error, States, Tuning};

const SOUPS_PER_BATCH: u64 = 512;
/// The caller is asked whether to go on at least this often.
const POLL_INTERVAL: Duration = Duration::from_millis(50);

/// The soups that are still to be handed out.
struct Queue<'a> {
    source: Source<'a>,
    /// The lifespan of the last of the longest-lived so far, once their list is full.
    least_lifespan: AtomicU64,
    soups: Range<u64>,
    batches_taken: AtomicU64,
    stopped: AtomicBool,
}

impl Queue<'_> {
    fn take(&self) -> Option<Range<u64>> {
        let number = self.batches_taken.fetch_add(1, Ordering::Relaxed);
        let start = self.soups.start.checked_add(number.checked_mul(SOUPS_PER_BATCH)?)?;
        (start < self.soups.end).then(|| start..self.soups.end.min(start.saturating_add(SOUPS_PER_BATCH)))
    }

    /// Does batches until there are none left, or the queue is stopped.
    fn work(&self, search: &Search, tuning: &Tuning, results: &Sender<Result<Batch, Error>>) -> Result<(), Error> {
        let poll = || !self.stopped.load(Ordering::Relaxed);
        let mut worker = Worker::new(search, self.source, tuning, &poll)?;
        while let Some(soups) = self.take() {
            if soups.start == self.soups.start && search.symmetry.is_some() {
                worker.check_rule()?;
            }
            // Nobody listens once the search has stopped.
            let _ = results.send(Ok(worker.batch(soups, || self.least_lifespan.load(Ordering::Relaxed))?));
        }
        Ok(())
    }
}

impl Haul {
    /// Searches the remaining soups of a shard, until they are done or `keep_going` declines.
    ///
    /// `keep_going` is shown the haul many times a second, and a search can be resumed from any haul that it saw. A
    /// soup that passes 50,000 cells counts as unsettled. Of the tuning, only the threads and the instruction set
    /// matter, and neither changes the result. It serves the rules that a [census](crate::Analysis::census) does.
    pub fn run(&mut self, shard: u64, tuning: &Tuning, keep_going: impl FnMut(&Haul) -> bool) -> Result<(), Error> {
        let search = self.search.clone();
        let Some(symmetry) = search.symmetry.filter(|_| (1..=search.shards.get()).contains(&shard)) else {
            return Ok(());
        };
        self.run_from(Source::Ids(&search, symmetry), shard, tuning, keep_going)
    }

    /// Adds soups of the caller's to a search that has no [symmetry](Search::symmetry), as [`Haul::run`] would. Each
    /// comes with the number that it goes by, and those must rise. [`Search::soups`] grows by those that get done.
    pub fn run_supplied(
        &mut self,
        soups: &[(u64, States)],
        tuning: &Tuning,
        keep_going: impl FnMut(&Haul) -> bool,
    ) -> Result<(), Error> {
        let before = self.soups();
        self.search = Search {
            soups: before + soups.len() as u64,
            shards: NonZeroU64::MIN,
            symmetry: None,
            ..self.search.clone()
        };
        let result = self.run_from(Source::Supplied { first: before, soups }, 1, tuning, keep_going);
        self.search.soups = self.soups();
        result
    }

    fn run_from(
        &mut self,
        source: Source,
        shard: u64,
        tuning: &Tuning,
        keep_going: impl FnMut(&Haul) -> bool,
    ) -> Result<(), Error> {
        self.progress.entry(shard).or_default();
        let search = self.search.clone();
        let queue = Queue {
            source,
            least_lifespan: self.least_lifespan().into(),
            soups: self.remaining(shard),
            batches_taken: 0.into(),
            stopped: false.into(),
        };
        let (sender, results) = mpsc::channel();
        std::thread::scope(|scope| {
            let mut started = 0;
            while started < Threads::wanted(tuning.threads) {
                let (queue, search, sender) = (&queue, &search, sender.clone());
                let work = move || {
                    if let Err(error) = queue.work(search, tuning, &sender) {
                        let _ = sender.send(Err(error));
                    }
                };
                if std::thread::Builder::new().name("search".into()).spawn_scoped(scope, work).is_err() {
                    break;
                }
                started += 1;
            }
            drop(sender);
            let result = if started == 0 {
                Err(Error::NoThreads)
            } else {
                self.add_batches(shard, &queue, &results, keep_going)
            };
            queue.stopped.store(true, Ordering::Relaxed);
            self.unsettled.sort_unstable();
            result
        })
    }

    fn least_lifespan(&self) -> u64 {
        self.longest.get(LONGEST_KEPT - 1).map_or(0, |last| last.lifespan)
    }

    /// Adds batches in the order of their soups, until the threads are done or `keep_going` declines.
    fn add_batches(
        &mut self,
        shard: u64,
        queue: &Queue,
        results: &Receiver<Result<Batch, Error>>,
        mut keep_going: impl FnMut(&Haul) -> bool,
    ) -> Result<(), Error> {
        let mut waiting = BTreeMap::new();
        loop {
            match results.recv_timeout(POLL_INTERVAL) {
                Ok(batch) => {
                    let batch = batch?;
                    waiting.insert(batch.places.start, batch);
                }
                Err(RecvTimeoutError::Disconnected) => return Ok(()),
                Err(RecvTimeoutError::Timeout) => {}
            }
            while let Some(batch) = waiting.remove(&self.remaining(shard).start) {
                self.add(batch.objects, batch.unsettled);
                self.add_finds(batch.growing, batch.longest);
                *self.progress.entry(shard).or_default() += batch.places.end - batch.places.start;
                queue.least_lifespan.store(self.least_lifespan(), Ordering::Relaxed);
            }
            if !keep_going(self) {
                return Ok(());
            }
        }
    }
}
