//! Runs Catagolue's soups, and counts what they leave.
//!
//! Each thread takes a batch of soups at a time, and runs them one by one on its own tiles. Batches are added to the
//! haul in order, so what is done is always the first soups of the shard, whatever the threads and whenever it stops.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use foldhash::HashMap;
use sha2::{Digest, Sha256};

use super::cells::Cell;
use super::cycle::{Group, Lab, SHORT_PERIOD};
use super::groups::Reach;
use super::runner::Poll;
use super::{Apgcode, HIGHEST_LIMIT, Haul, Search, Tally};
use crate::kernel::Kernel;
use crate::threads::Threads;
use crate::tiles::{HALO, Tiles};
use crate::{Error, Pattern, Topology, Tuning, World, bits};

const SOUPS_PER_BATCH: u64 = 32;
/// A soup with more cells than this has exploded. A switch engine leaves under half as many by the default limit.
const EXPLODED: u64 = 50_000;
/// The rule explodes if most of the first this many soups do.
const TRIAL_SOUPS: u64 = 7;
/// The cells are counted this often, and looked at once the count has stayed the same [`STEADY`] times.
const INTERVAL: u64 = 2 * SHORT_PERIOD;
const STEADY: u32 = 2;
/// From this age on, a soup is also examined for longer periods, each time that its age doubles.
const OLD: u64 = 16_384;
const QUICK: Reach = Reach { cells: 4, generations: SHORT_PERIOD };

fn soup_rows(id: &str) -> [u64; 16] {
    let digest = Sha256::digest(id);
    std::array::from_fn(|y| u16::from_be_bytes([digest[2 * y], digest[2 * y + 1]]).into())
}

/// The 16x16 soup that Catagolue makes from this id, under the symmetry C1.
///
/// Row y is the big-endian word in bytes 2y and 2y + 1 of the id's SHA-256, and column x is bit x of that word.
pub fn soup(id: &str) -> Pattern {
    Pattern::from_cells((0..).zip(soup_rows(id)).flat_map(|(y, row)| bits::ones(row).map(move |x| (x.into(), y))))
}

enum Outcome {
    Settled(Vec<Group>),
    Unsettled,
    Exploded,
}

#[derive(Default)]
struct Batch {
    objects: HashMap<Apgcode, Tally>,
    unsettled: Vec<u64>,
}

struct Worker<'a> {
    search: &'a Search,
    tiles: Tiles,
    alone: Threads,
    lab: Lab<'a>,
    cells: Vec<Cell>,
}

impl<'a> Worker<'a> {
    fn new(search: &'a Search, tuning: &Tuning, poll: Poll<'a>) -> Result<Self, Error> {
        let tuning = Tuning { threads: Some(NonZeroUsize::MIN), ..tuning.clone() };
        let kernel = Kernel::new(&search.rule, tuning.simd)?;
        Ok(Self {
            search,
            tiles: Tiles::new(&Pattern::default(), Topology::Plane, &kernel, u64::MAX)?,
            alone: Threads::new(tuning.threads),
            lab: Lab::new(&World::default().with_rule(search.rule.clone()), &tuning, poll)?,
            cells: Vec::new(),
        })
    }

    fn run(&mut self, soup: u64) -> Result<Outcome, Error> {
        self.tiles.restart(&soup_rows(&self.search.id(soup)))?;
        let limit = self.search.limit.min(HIGHEST_LIMIT);
        let (mut age, mut population, mut steady, mut next_look, mut next_study) = (0, 0, 0, 0, OLD);
        loop {
            let until = limit.min(age + INTERVAL);
            while age < until {
                let generations = (until - age).min(HALO as u64);
                self.tiles.step(generations as usize, &self.alone)?;
                age += generations;
            }
            let before = std::mem::replace(&mut population, self.tiles.population());
            steady = if population == before { steady + 1 } else { 0 };
            if population > EXPLODED {
                return Ok(Outcome::Exploded);
            }
            self.lab.runner.check()?;
            let reach = if age >= next_study.min(limit) {
                next_study *= 2;
                Reach { cells: i64::MAX, generations: age / 4 }
            } else if (steady >= STEADY || self.tiles.only_ships_move()) && age >= next_look {
                // If this fails, a glider is likely on its way to something, and will be for a while.
                next_look = age + 2 * INTERVAL + age / 16;
                QUICK
            } else {
                continue;
            };
            self.cells.clear();
            self.tiles.for_each_cell(|x, y| self.cells.push(Cell { x, y }));
            self.cells.sort_unstable();
            match self.lab.settle(&self.cells, reach)? {
                Some(groups) => return Ok(Outcome::Settled(groups)),
                None if age == limit => return Ok(Outcome::Unsettled),
                None => {}
            }
        }
    }

    fn batch(&mut self, soups: Range<u64>) -> Result<Batch, Error> {
        let mut batch = Batch::default();
        for soup in soups {
            let Outcome::Settled(groups) = self.run(soup)? else {
                batch.unsettled.push(soup);
                continue;
            };
            for (object, _) in groups.iter().flat_map(|group| group.objects(0)) {
                match batch.objects.get_mut(object.apgcode()) {
                    Some(tally) => tally.add(1, &[soup]),
                    None => batch.objects.entry(object.apgcode().clone()).or_default().add(1, &[soup]),
                }
            }
        }
        Ok(batch)
    }

    /// Every shard tries the same soups, so that all of them come to the same verdict.
    fn check_rule(&mut self) -> Result<(), Error> {
        let mut exploded = 0;
        for soup in 0..TRIAL_SOUPS {
            exploded += u64::from(matches!(self.run(soup)?, Outcome::Exploded));
            if 2 * exploded > TRIAL_SOUPS {
                return Err(Error::Explodes);
            }
        }
        Ok(())
    }
}

impl Haul {
    /// Searches the remaining soups of a shard, until they are done or `keep_going` declines.
    ///
    /// `keep_going` is shown the haul many times a second, and a search can be resumed from any haul that it saw. A
    /// soup that passes 50,000 cells counts as unsettled. Of the tuning, only the threads and the instruction set
    /// matter, and neither changes the result.
    pub fn run(&mut self, shard: u64, tuning: &Tuning, mut keep_going: impl FnMut(&Haul) -> bool) -> Result<(), Error> {
        if !(1..=self.search.shards.get()).contains(&shard) {
            return Ok(());
        }
        self.progress.entry(shard).or_default();
        let (search, soups) = (self.search.clone(), self.remaining(shard));
        let batches = (soups.end - soups.start).div_ceil(SOUPS_PER_BATCH);
        let soups_of = |batch: u64| {
            let start = soups.start + batch * SOUPS_PER_BATCH;
            start..soups.end.min(start.saturating_add(SOUPS_PER_BATCH))
        };
        let (stop, next_batch, (outbox, inbox)) = (AtomicBool::new(false), AtomicU64::new(0), mpsc::channel());
        let work = |outbox: &mpsc::Sender<_>| {
            let poll = || !stop.load(Ordering::Relaxed);
            let mut worker = Worker::new(&search, tuning, &poll)?;
            loop {
                let number = next_batch.fetch_add(1, Ordering::Relaxed);
                if number >= batches {
                    return Ok(());
                }
                if number == 0 {
                    worker.check_rule()?;
                }
                let _ = outbox.send(Ok((number, worker.batch(soups_of(number))?)));
            }
        };
        std::thread::scope(|scope| {
            let spawn = |_| {
                let (outbox, work) = (outbox.clone(), &work);
                let thread = std::thread::Builder::new().name("search".into());
                thread.spawn_scoped(scope, move || work(&outbox).map_err(|error| drop(outbox.send(Err(error))))).ok()
            };
            if (0..Threads::wanted(tuning.threads)).map_while(spawn).count() == 0 {
                return Err(Error::NoThreads);
            }
            drop(outbox);
            let (mut early, mut added) = (BTreeMap::<u64, Batch>::new(), 0);
            let result = loop {
                match inbox.recv_timeout(Duration::from_millis(50)) {
                    Ok(Ok((number, batch))) => drop(early.insert(number, batch)),
                    Ok(Err(error)) => break Err(error),
                    Err(RecvTimeoutError::Disconnected) => break Ok(()),
                    Err(RecvTimeoutError::Timeout) => {}
                }
                while let Some(batch) = early.remove(&added) {
                    self.add(batch.objects, batch.unsettled);
                    *self.progress.entry(shard).or_default() += soups_of(added).count() as u64;
                    added += 1;
                }
                if !keep_going(self) {
                    break Ok(());
                }
            };
            stop.store(true, Ordering::Relaxed);
            self.unsettled.sort_unstable();
            result
        })
    }
}
