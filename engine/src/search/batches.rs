//! Shares the soups of a shard among threads.
//!
//! Each thread takes a batch of soups at a time. Batches are added to the haul in order, so what is done is always the
//! first soups of the shard, whatever the threads and whenever it stops.

use std::collections::BTreeMap;
use std::num::NonZeroU64;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{PoisonError, RwLock};
use std::time::{Duration, Instant};

use super::source::Source;
use super::worker::{Batch, Worker};
use super::{Haul, LongLived, Search};
use crate::threads::{OnPanic, thread_count};
use crate::{Error, States, Tuning, World};

/// What a batch should take. The last soups of one leave boards idle, and all of it is lost when the search stops.
const TIME_PER_BATCH: Duration = Duration::from_millis(200);
const FEWEST_PER_BATCH: u64 = 32;
/// A few quick soups say little about the rest, so a batch is at most this many times the one before.
const MOST_GROWTH: f64 = 8.0;
/// The caller is asked whether to go on at least this often.
const POLL_INTERVAL: Duration = Duration::from_millis(50);

/// The soups that are still to be handed out.
struct Queue<'a> {
    source: Source<'a>,
    /// Those of the haul.
    longest: RwLock<Vec<LongLived>>,
    soups: Range<u64>,
    first_free: AtomicU64,
    threads: u64,
    stopped: AtomicBool,
}

impl Queue<'_> {
    fn stop(&self) {
        self.stopped.store(true, Ordering::Relaxed);
    }

    /// Towards the end batches shrink, so that the threads finish together.
    fn take(&self, wanted: u64) -> Option<Range<u64>> {
        let end = |start: u64| {
            let left = self.soups.end - start;
            start + wanted.min(left / self.threads).max(FEWEST_PER_BATCH).min(left)
        };
        let taken = |start| (start < self.soups.end).then(|| end(start));
        self.first_free.fetch_update(Ordering::Relaxed, Ordering::Relaxed, taken).ok().map(|start| start..end(start))
    }

    /// Does batches until there are none left, or the queue is stopped.
    fn work(&self, search: &Search, tuning: &Tuning, results: &Sender<Result<Batch, Error>>) -> Result<(), Error> {
        let poll = || !self.stopped.load(Ordering::Relaxed);
        let mut worker = Worker::new(search, self.source, tuning, &poll)?;
        let mut size = FEWEST_PER_BATCH;
        while let Some(soups) = self.take(size) {
            if soups.start == self.soups.start && search.symmetry.is_some() {
                worker.check_rule()?;
            }
            let (count, start) = (soups.end - soups.start, Instant::now());
            let batch = worker.batch(soups, &self.longest)?;
            size = (count as f64 * TIME_PER_BATCH.div_duration_f64(start.elapsed()).min(MOST_GROWTH)) as u64;
            // Nobody listens once the search has stopped.
            let _ = results.send(Ok(batch));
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
        let world = &World::default().with_rule(self.search.rule.clone());
        let before = self.soups();
        self.search = Search {
            soups: before + soups.len() as u64,
            shards: NonZeroU64::MIN,
            symmetry: None,
            ..self.search.clone()
        };
        let result = self.run_from(Source::Supplied { first: before, soups, world }, 1, tuning, keep_going);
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
            longest: self.longest.clone().into(),
            soups: self.remaining(shard),
            first_free: self.remaining(shard).start.into(),
            threads: thread_count(tuning.threads) as u64,
            stopped: false.into(),
        };
        let (sender, results) = mpsc::channel();
        std::thread::scope(|scope| {
            let _alarm = OnPanic(|| queue.stop());
            let mut started = 0;
            while started < thread_count(tuning.threads) {
                let (queue, search, sender) = (&queue, &search, sender.clone());
                let work = move || {
                    let _alarm = OnPanic(|| queue.stop());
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
            queue.stop();
            result
        })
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
                self.add(batch.objects, batch.unsettled, batch.growing, batch.longest);
                *self.progress.entry(shard).or_default() += batch.places.end - batch.places.start;
                queue.longest.write().unwrap_or_else(PoisonError::into_inner).clone_from(&self.longest);
            }
            if !keep_going(self) {
                return Ok(());
            }
        }
    }
}
