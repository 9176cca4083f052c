//! Runs one step on as many threads as it can keep busy.

use parking_lot::Mutex;

use super::arena::Arena;
use super::leaf::Leaf;
use super::recursion::{Jump, PushResults, Recursion, Unfinished, Work};
use super::table::Id;
use super::team::Team;
use crate::system::threads::{OnPanic, Threads};

/// Each thread keeps some nodes from garbage collection, so a small budget allows one thread for this much.
const BUDGET_PER_THREAD: u64 = 64 << 10;
/// A step of fewer nodes than this is over before other threads would be of use.
const NODES_ALONE: u64 = 2048;
/// Threads that share small batches get in each other's way. So others are called in only if the caller's batches are
/// this full.
const MIN_FULLNESS_ALONE: f64 = 0.25;
/// They are sent away again if its batches, times the number of threads, are less full than this.
const MIN_FULLNESS_SHARED: f64 = 0.375;

/// One step from two roots.
pub(super) struct Task<'a, L: Leaf> {
    pub(super) roots: [Id; 2],
    pub(super) level: u32,
    pub(super) jump: Jump<'a>,
    pub(super) push_results: PushResults<L>,
    /// Nodes besides the roots that must outlive the step.
    pub(super) kept: [Id; 2],
}

impl<L: Leaf> Task<'_, L> {
    /// Runs it on a team of `size` threads. Only the calling one asks `keep_going`.
    fn run_on(
        &self,
        size: usize,
        arena: &mut Arena<L>,
        threads: &Threads,
        keep_going: &mut dyn FnMut(Work) -> bool,
    ) -> Result<[Id; 2], Unfinished> {
        let team = Team::new(arena, size, [self.roots, self.kept].as_flattened());
        let outcome = Mutex::new(Err(Unfinished::Cancelled));
        let work = |number: usize, keep_going: &mut dyn FnMut(Work) -> bool| {
            let _alarm = OnPanic(|| team.abandon());
            let recursion = Recursion::new(team.join(number), self.jump, keep_going);
            let result = recursion.run(self.roots, self.level, self.push_results);
            // The first thread to end cancels the others, so a result or a failure says more than a cancellation.
            let mut outcome = outcome.lock();
            if outcome.is_err() && !matches!(result, Err(Unfinished::Cancelled)) {
                *outcome = result;
            }
        };
        threads.beside(size - 1, |helper| work(helper + 1, &mut |_| true), || work(0, keep_going));
        outcome.into_inner()
    }

    /// The results of the roots. The calling thread begins alone, and the step starts again whenever the number of
    /// threads changes. That loses little, since its results so far are memoised.
    pub(super) fn run(
        &self,
        arena: &mut Arena<L>,
        threads: &Threads,
        keep_going: &mut dyn FnMut() -> bool,
    ) -> Result<[Id; 2], Unfinished> {
        let mut max_threads = usize::try_from(arena.budget() / BUDGET_PER_THREAD).unwrap_or(usize::MAX);
        let (mut size, mut nodes_before_change) = (1, NODES_ALONE);
        loop {
            let min_fullness = if size == 1 { MIN_FULLNESS_ALONE } else { MIN_FULLNESS_SHARED / size as f64 };
            let mut wanted = size;
            let outcome = self.run_on(size, arena, threads, &mut |work| {
                let goes_on = keep_going();
                if goes_on && work.nodes >= nodes_before_change {
                    wanted = threads.count_for(if work.fullness() >= min_fullness { max_threads } else { 1 });
                }
                goes_on && wanted == size
            });
            match outcome {
                Err(Unfinished::Cancelled) if wanted != size => {
                    size = wanted;
                    nodes_before_change *= 2;
                }
                // One thread needs less memory.
                Err(Unfinished::Failed(_)) if size > 1 => (size, max_threads) = (1, 1),
                other => return other,
            }
        }
    }
}
