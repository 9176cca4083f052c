//! Shares work among threads: short tasks in a pool that is started on demand, and long ones with results in order.

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::system::control::Control;
use crate::system::error::Error;
use crate::system::events::{self, Event};
use crate::system::tuning::Tuning;

/// More threads than this only get in each other's way.
const MAX_THREADS: usize = 1024;
const TASKS_PER_THREAD: usize = 6;
/// The most results that wait for a slow one before them.
const MAX_WAITING: usize = 256;
/// How often a caller that waits for a result checks its control.
const POLL_INTERVAL: Duration = Duration::from_millis(20);

/// Waking a thread that sleeps can take this long, so one that expects work soon stays awake for as long.
const SPIN_TIME: Duration = Duration::from_micros(200);

/// Waits a short while for something without sleeping.
fn spin_until(is_done: impl Fn() -> bool) {
    let start = Instant::now();
    while !is_done() && start.elapsed() < SPIN_TIME {
        std::thread::yield_now();
    }
}

/// Under `ulimit -v`, the threads that leave half of the address space for the work.
fn most_threads() -> usize {
    /// glibc reserves 64 MiB for each thread's heap, and twice that while it aligns it.
    const ADDRESS_SPACE_PER_THREAD: u64 = 128 << 20;
    #[cfg(unix)]
    let limit = rustix::process::getrlimit(rustix::process::Resource::As).current;
    #[cfg(not(unix))]
    let limit = None::<u64>;
    limit.map_or(MAX_THREADS, |bytes| (bytes / 2 / ADDRESS_SPACE_PER_THREAD).clamp(1, MAX_THREADS as u64) as usize)
}

/// The threads to start if so many are `wanted`, or else one for each core. Under `ulimit -v` it may be fewer.
pub(crate) fn thread_count(wanted: Option<NonZeroUsize>) -> usize {
    wanted.or_else(|| std::thread::available_parallelism().ok()).map_or(1, NonZeroUsize::get).min(most_threads())
}

pub(crate) struct Threads {
    wanted: Option<NonZeroUsize>,
    /// `None` within if the work stays on the calling thread, as when the system gives no more.
    pool: OnceLock<Option<ThreadPool>>,
    /// How often work has been shared. Threads that have done their part watch it.
    rounds: Arc<AtomicUsize>,
}

impl Threads {
    /// `wanted` threads, or one for each core.
    pub(crate) fn new(wanted: Option<NonZeroUsize>) -> Self {
        Self { wanted, pool: OnceLock::new(), rounds: Arc::default() }
    }

    fn pool(&self) -> Option<&ThreadPool> {
        let start = || {
            let count = thread_count(self.wanted);
            if count == 1 { None } else { ThreadPoolBuilder::new().num_threads(count - 1).build().ok() }
        };
        self.pool.get_or_init(start).as_ref()
    }

    /// How many threads to use for work that could keep `shares` of them busy.
    pub(crate) fn count_for(&self, shares: usize) -> usize {
        if shares < 2 { 1 } else { self.pool().map_or(1, |pool| pool.current_num_threads() + 1).min(shares) }
    }

    /// Does `work` on the calling thread, while so many others of the pool each call `help` with their number.
    pub(crate) fn beside(&self, helpers: usize, help: impl Fn(usize) + Sync, work: impl FnOnce()) {
        let Some(pool) = (helpers > 0).then(|| self.pool()).flatten() else { return work() };
        events::record(Event::WorkShared);
        let (help, finished) = (&help, &AtomicUsize::new(0));
        let round = pool.in_place_scope(|scope| {
            for number in 0..helpers {
                scope.spawn(move |_| {
                    help(number);
                    finished.fetch_add(1, Ordering::Relaxed);
                });
            }
            let round = self.rounds.fetch_add(1, Ordering::Relaxed) + 1;
            work();
            spin_until(|| finished.load(Ordering::Relaxed) == helpers);
            round
        });
        // The next round mostly follows soon.
        for _ in 0..helpers {
            let rounds = self.rounds.clone();
            pool.spawn(move || spin_until(|| rounds.load(Ordering::Relaxed) != round));
        }
    }

    /// Does the tasks on `count` threads, the calling one among them. Each takes the next task when it is free.
    pub(crate) fn for_each<T>(&self, count: usize, tasks: impl Iterator<Item = T> + Send, work: impl Fn(T) + Sync) {
        if count <= 1 {
            return tasks.for_each(work);
        }
        let tasks = Mutex::new(tasks);
        let serve = || std::iter::from_fn(|| tasks.lock().next()).for_each(&work);
        self.beside(count - 1, |_| serve(), serve);
    }

    /// What `find` gives for the numbers below `length`, in order. A thread is used for each `min_share` of them.
    pub(crate) fn filter_map<T: Send>(
        &self,
        length: usize,
        min_share: usize,
        find: impl Fn(usize) -> Option<T> + Sync,
    ) -> Vec<T> {
        let count = self.count_for(length / min_share);
        let mut parts = Vec::from_iter((0..tasks_for(count)).map(|_| Vec::new()));
        let share = length.div_ceil(parts.len());
        self.for_each(count, parts.iter_mut().enumerate(), |(part, found)| {
            found.extend((part * share..length.min((part + 1) * share)).filter_map(&find));
        });
        parts.into_iter().flatten().collect()
    }
}

/// The tasks to cut work into for `count` threads, so that a thread that starts late or runs slowly holds up no other.
pub(crate) fn tasks_for(count: usize) -> usize {
    if count > 1 { TASKS_PER_THREAD * count } else { 1 }
}

/// Calls its function if a panic unwinds past it. Threads that work together use it to stop each other, so that the panic
/// reaches the caller and is no hang.
pub(crate) struct OnPanic<F: Fn()>(pub(crate) F);

impl<F: Fn()> Drop for OnPanic<F> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.0();
        }
    }
}

/// Works on items on all the threads of a tuning, and hands each result to `finish` on the calling thread, in the order
/// of the items. It stops at the first error of `finish`, or when the tuning's control is cancelled.
///
/// Each thread calls `worker` once for the function that does its items. It is given a tuning for one thread, whose
/// control is cancelled once no more results are wanted.
///
/// ```
/// use lifeboard_engine::{Error, Tuning, World, soup};
/// use lifeboard_engine::system::map_in_order;
///
/// let mut populations = Vec::new();
/// let worker = |tuning: Tuning| move |id| World::new(soup(id)).advance_with(100, &tuning);
/// map_in_order(&Tuning::default(), ["a", "b", "c"].into_iter(), worker, |world| {
///     populations.push(world?.pattern().population());
///     Ok::<(), Error>(())
/// })?;
/// assert_eq!(populations[1], soup("b").advance(100)?.population());
/// # Ok::<(), Error>(())
/// ```
pub fn map_in_order<Item, Output: Send, Work: FnMut(Item) -> Output, E: From<Error>>(
    tuning: &Tuning,
    items: impl Iterator<Item = Item> + Send,
    worker: impl Fn(Tuning) -> Work + Sync,
    mut finish: impl FnMut(Output) -> Result<(), E>,
) -> Result<(), E> {
    let count = thread_count(tuning.threads).min(items.size_hint().1.unwrap_or(usize::MAX)).max(1);
    let for_workers =
        Tuning { threads: Some(NonZeroUsize::MIN), control: Control::default().quiet(), ..tuning.clone() };
    let (slot_sender, slots) = mpsc::sync_channel(MAX_WAITING);
    let items = Mutex::new(items.fuse());
    std::thread::scope(|scope| {
        let _alarm = OnPanic(|| for_workers.control.cancel());
        let spawn = |slot_sender: mpsc::SyncSender<_>| {
            let (items, worker, for_workers) = (&items, &worker, &for_workers);
            // An item is taken and the slot for its result is queued under one lock, which keeps the results in order.
            let take = move || {
                let mut items = items.lock();
                let (item, (sender, slot)) = (items.next()?, mpsc::channel());
                slot_sender.send(slot).ok().map(|()| (item, sender))
            };
            std::thread::Builder::new().spawn_scoped(scope, move || {
                let _alarm = OnPanic(|| for_workers.control.cancel());
                let mut work = worker(for_workers.clone());
                while let Some((item, sender)) = take() {
                    // Nobody listens once the caller has stopped.
                    let _ = sender.send(work(item));
                }
            })
        };
        if std::iter::repeat_n(slot_sender, count).map_while(|sender| spawn(sender).ok()).count() == 0 {
            return Err(Error::NoThreads.into());
        }
        let result = slots.into_iter().try_for_each(|slot| {
            loop {
                tuning.control.check()?;
                match slot.recv_timeout(POLL_INTERVAL) {
                    Ok(output) => return finish(output),
                    Err(RecvTimeoutError::Timeout) => {}
                    // Its thread has panicked, and the scope passes that on.
                    Err(RecvTimeoutError::Disconnected) => return Err(Error::Cancelled.into()),
                }
            }
        });
        for_workers.control.cancel();
        result
    })
}
