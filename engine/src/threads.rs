//! A pool of threads that is started only when there is work for it.

use std::num::NonZeroUsize;
use std::sync::OnceLock;

use rayon::{ThreadPool, ThreadPoolBuilder};

/// More threads than this only get in each other's way.
const MOST_THREADS: usize = 1024;

pub(crate) struct Threads {
    wanted: Option<NonZeroUsize>,
    /// `None` within if the work stays on the calling thread, as when the system gives no more.
    pool: OnceLock<Option<ThreadPool>>,
}

impl Threads {
    /// `wanted` threads, or one for each core.
    pub(crate) fn new(wanted: Option<NonZeroUsize>) -> Self {
        Self { wanted, pool: OnceLock::new() }
    }

    /// The number of threads that `wanted` stands for.
    pub(crate) fn wanted(wanted: Option<NonZeroUsize>) -> usize {
        wanted.or_else(|| std::thread::available_parallelism().ok()).map_or(1, NonZeroUsize::get).min(MOST_THREADS)
    }

    fn pool(&self) -> Option<&ThreadPool> {
        let start = || {
            let count = Self::wanted(self.wanted);
            (count > 1).then(|| ThreadPoolBuilder::new().num_threads(count - 1).build().ok())?
        };
        self.pool.get_or_init(start).as_ref()
    }

    /// How many threads to use for work that could keep `shares` of them busy.
    pub(crate) fn count_for(&self, shares: usize) -> usize {
        if shares < 2 { 1 } else { self.pool().map_or(1, |pool| pool.current_num_threads() + 1).min(shares) }
    }

    /// Does the tasks, on the pool if `count` threads are wanted. The calling thread takes the first itself.
    pub(crate) fn for_each<T: Send>(&self, count: usize, mut tasks: impl Iterator<Item = T>, work: impl Fn(T) + Sync) {
        let Some(pool) = (count > 1).then(|| self.pool()).flatten() else { return tasks.for_each(work) };
        let work = &work;
        pool.in_place_scope(|scope| {
            let first = tasks.next();
            tasks.for_each(|task| scope.spawn(move |_| work(task)));
            first.map(work);
        });
    }
}
