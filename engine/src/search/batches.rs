//! Shares the soups of a shard among threads.
//!
//! Each thread takes a batch of soups at a time. Batches are added to the haul in order, so what is done is always the
//! first soups of the shard, whatever the threads and whenever it stops.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::Duration;

use foldhash::HashMap;

use super::runner::{Outcome, SoupRunner};
use super::soup::soup_rows;
use super::{Haul, Search, Tally};
use crate::analysis::{AshCounter, Poll};
use crate::threads::Threads;
use crate::{Apgcode, Error, Tuning};

const SOUPS_PER_BATCH: u64 = 32;
/// The rule explodes if most of the first this many soups do.
const TRIAL_SOUPS: u64 = 7;
/// The caller is asked whether to go on at least this often.
const POLL_INTERVAL: Duration = Duration::from_millis(50);

/// What some soups in a row have left.
struct Batch {
    soups: Range<u64>,
    objects: HashMap<Apgcode, Tally>,
    unsettled: Vec<u64>,
}

struct Worker<'a> {
    search: &'a Search,
    runner: SoupRunner<'a>,
    counter: AshCounter<'a>,
}

impl<'a> Worker<'a> {
    fn new(search: &'a Search, tuning: &Tuning, poll: Poll<'a>) -> Result<Self, Error> {
        // A soup has no marked cells, and those that it gets do not act.
        let rule = &search.rule.without_markers().unwrap_or(search.rule.clone());
        Ok(Self {
            search,
            runner: SoupRunner::new(rule, search.limit, tuning.simd, poll)?,
            counter: AshCounter::new(rule, &tuning.clone().with_threads(NonZeroUsize::MIN), poll)?,
        })
    }

    /// Runs a soup, and calls `count` with each object if it settles.
    fn run(&mut self, soup: u64, mut count: impl FnMut(&Apgcode)) -> Result<Outcome, Error> {
        self.runner.run(&soup_rows(&self.search.id(soup)), |cells, look| self.counter.count(cells, look, &mut count))
    }

    fn batch(&mut self, soups: Range<u64>) -> Result<Batch, Error> {
        let mut objects = HashMap::<Apgcode, Tally>::default();
        let mut unsettled = Vec::new();
        for soup in soups.clone() {
            let outcome = self.run(soup, |apgcode| match objects.get_mut(apgcode) {
                Some(tally) => tally.add(1, &[soup]),
                None => objects.entry(apgcode.clone()).or_default().add(1, &[soup]),
            })?;
            if outcome != Outcome::Settled {
                unsettled.push(soup);
            }
        }
        Ok(Batch { soups, objects, unsettled })
    }

    /// Every shard tries the same soups, so that all of them come to the same verdict.
    fn check_rule(&mut self) -> Result<(), Error> {
        let mut exploded = 0;
        for soup in 0..TRIAL_SOUPS {
            exploded += u64::from(self.run(soup, |_| ())? == Outcome::Exploded);
            if 2 * exploded > TRIAL_SOUPS {
                return Err(Error::Explodes);
            }
        }
        Ok(())
    }
}

/// The soups that are still to be handed out.
struct Queue {
    soups: Range<u64>,
    batches_taken: AtomicU64,
    stopped: AtomicBool,
}

impl Queue {
    fn take(&self) -> Option<Range<u64>> {
        let number = self.batches_taken.fetch_add(1, Ordering::Relaxed);
        let start = self.soups.start.checked_add(number.checked_mul(SOUPS_PER_BATCH)?)?;
        (start < self.soups.end).then(|| start..self.soups.end.min(start.saturating_add(SOUPS_PER_BATCH)))
    }

    /// Does batches until there are none left, or the queue is stopped.
    fn work(&self, search: &Search, tuning: &Tuning, results: &Sender<Result<Batch, Error>>) -> Result<(), Error> {
        let poll = || !self.stopped.load(Ordering::Relaxed);
        let mut worker = Worker::new(search, tuning, &poll)?;
        while let Some(soups) = self.take() {
            if soups.start == self.soups.start {
                worker.check_rule()?;
            }
            // Nobody listens once the search has stopped.
            let _ = results.send(Ok(worker.batch(soups)?));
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
        if !(1..=self.search.shards.get()).contains(&shard) {
            return Ok(());
        }
        self.progress.entry(shard).or_default();
        let search = self.search.clone();
        let queue = Queue { soups: self.remaining(shard), batches_taken: 0.into(), stopped: false.into() };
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
            let result =
                if started == 0 { Err(Error::NoThreads) } else { self.add_batches(shard, &results, keep_going) };
            queue.stopped.store(true, Ordering::Relaxed);
            self.unsettled.sort_unstable();
            result
        })
    }

    /// Adds batches in the order of their soups, until the threads are done or `keep_going` declines.
    fn add_batches(
        &mut self,
        shard: u64,
        results: &Receiver<Result<Batch, Error>>,
        mut keep_going: impl FnMut(&Haul) -> bool,
    ) -> Result<(), Error> {
        let mut waiting = BTreeMap::new();
        loop {
            match results.recv_timeout(POLL_INTERVAL) {
                Ok(batch) => {
                    let batch = batch?;
                    waiting.insert(batch.soups.start, batch);
                }
                Err(RecvTimeoutError::Disconnected) => return Ok(()),
                Err(RecvTimeoutError::Timeout) => {}
            }
            while let Some(batch) = waiting.remove(&self.remaining(shard).start) {
                self.add(batch.objects, batch.unsettled);
                *self.progress.entry(shard).or_default() += batch.soups.end - batch.soups.start;
            }
            if !keep_going(self) {
                return Ok(());
            }
        }
    }
}
