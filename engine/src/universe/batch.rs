//! Many boards of one rule and one surface, as arrays with a byte for each cell.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::Universe;
use crate::algorithm::sliced::{BOARDS, Sliced};
use crate::algorithm::{DenseArray, Setup};
use crate::kernel::Kernel;
use crate::model::{Count, Pattern, Rule, Size, Topology, World};
use crate::system::threads::{Threads, thread_count};
use crate::system::{Error, Tuning, map_in_order};

/// A larger board would push a word for each of its cells out of the cache.
const MAX_SLICED_CELLS: u64 = 1 << 16;
/// The most work for a group of sliced boards. It takes under a second, cannot be cancelled and skips no cycle.
const MAX_SLICED_WORK: u64 = 1 << 30;
/// To start a universe takes about as long as so many words take to step.
const WORK_OF_STARTING: u64 = 1 << 16;
/// A longer run may repay a universe, which passes over what has settled and skips cycles.
const MAX_DENSE_RUN: u64 = 1024;
/// A thread must be given this many words to step or cells to pack, or starting it costs more than it saves.
const MIN_SHARE: u64 = 1 << 21;

/// Advances boards that lie one after another in an array, each row after row. Cells are true states, under B0 too.
///
/// Small boards with two states share vectors, and any boards share the threads.
///
/// ```
/// use lifeboard_engine::{Batch, Rule, Size, Topology, Tuning};
///
/// let batch = Batch::new(&Rule::default(), Topology::Bounded(Size::new(3, 3)?))?;
/// let (blinkers, mut later) = ([[0, 1, 0, 0, 1, 0, 0, 1, 0]; 100], [[0; 9]; 100]);
/// batch.advance(blinkers.as_flattened(), 1u8, later.as_flattened_mut(), &Tuning::default())?;
/// assert_eq!(later[99], [0, 0, 0, 1, 1, 1, 0, 0, 0]);
/// # Ok::<(), lifeboard_engine::Error>(())
/// ```
#[derive(Clone)]
pub struct Batch {
    empty: World,
    size: Size,
    sliced: Option<Sliced>,
    /// For a rule that the dense algorithm serves.
    kernel: Option<Kernel>,
}

impl Batch {
    /// Fails unless the surface is a board on which the rule can be run.
    pub fn new(rule: &Rule, topology: Topology) -> Result<Self, Error> {
        let size = topology.size().ok_or(Error::Unrunnable("an array is a board, and this surface is endless"))?;
        let empty = World::default().with_topology(topology).with_true_states().with_rule(rule.clone());
        Universe::new(empty.clone())?;
        let is_small = rule.states() == 2 && rule.range() == 1 && size.cells() <= MAX_SLICED_CELLS;
        let sliced = is_small.then(|| Sliced::new(&empty.acting_rule(), topology.axes(), size, None)).transpose()?;
        let kernel = empty.acting_rule().is_binary().then(|| Kernel::new(&empty.acting_rule(), None)).transpose()?;
        Ok(Self { empty, size, sliced, kernel })
    }

    /// A board as a world.
    pub fn world(&self, states: &[u8]) -> Result<World, Error> {
        let cells = Pattern::from_array(states, self.size.width() as usize)?;
        self.check_state(cells.highest_state())?;
        Ok(self.empty.clone().with_pattern(cells))
    }

    fn check_state(&self, state: u8) -> Result<(), Error> {
        let (rule, highest) = (self.empty.rule(), self.empty.rule().highest_state());
        let lacks =
            || Error::Unusable(format!("a cell has state {state}, but {rule} has only the states 0 to {highest}"));
        if state > highest { Err(lacks()) } else { Ok(()) }
    }

    /// Checks cells that should be 0 or 1, by the bits that were seen in any of them.
    fn check_bits(&self, seen: u8, states: &[u8]) -> Result<(), Error> {
        if seen <= 1 { Ok(()) } else { self.check_state(states.iter().copied().max().unwrap_or(0)) }
    }

    /// Writes each board, so many generations on, to its place in `later`. It fails if a cell has a state that the rule
    /// lacks.
    ///
    /// # Panics
    ///
    /// Unless both arrays hold the same whole number of boards.
    pub fn advance(
        &self,
        boards: &[u8],
        generations: impl TryInto<Count>,
        later: &mut [u8],
        tuning: &Tuning,
    ) -> Result<(), Error> {
        let (cells, generations) = (self.size.cells(), generations.try_into().map_err(|_| Error::NegativeCount)?);
        assert!(
            boards.len() == later.len() && (boards.len() as u64).is_multiple_of(cells),
            "these are no whole boards"
        );
        let (count, steps) = (boards.len() as u64 / cells, generations.saturating_u64());
        // A group takes as long with one board as with all, and a universe has about half as many cells in a word.
        let alone = WORK_OF_STARTING.saturating_add(cells.saturating_mul(steps) / (BOARDS as u64 / 2));
        let most = alone.saturating_mul(count.min(BOARDS as u64)).min(MAX_SLICED_WORK);
        match self.sliced.as_ref().filter(|sliced| sliced.work().saturating_mul(steps) <= most && !is_forced(tuning)) {
            Some(sliced) => self.advance_in_groups(sliced, boards, steps, later, tuning),
            None => self.advance_each(boards, &generations, later, tuning),
        }
    }

    fn advance_in_groups(
        &self,
        sliced: &Sliced,
        boards: &[u8],
        generations: u64,
        later: &mut [u8],
        tuning: &Tuning,
    ) -> Result<(), Error> {
        let length = BOARDS * self.size.cells() as usize;
        let done = AtomicUsize::new(0);
        let (groups, failure) = (boards.chunks(length).zip(later.chunks_mut(length)), OnceLock::new());
        let work = (boards.len() as u64).saturating_mul(generations + 8) / BOARDS as u64;
        let threads = Threads::new(tuning.threads);
        let count = threads.count_for(groups.len().min((work / MIN_SHARE) as usize));
        let total = groups.len() as f64;
        threads.for_each(count, groups.take_while(|_| failure.get().is_none()), |(boards, later)| {
            let seen = sliced.advance(boards, generations, later);
            tuning.control.report(|| done.fetch_add(1, Ordering::Relaxed) as f64 / total);
            if let Err(error) = self.check_bits(seen, boards).and(tuning.control.check()) {
                failure.get_or_init(|| error);
            }
        });
        failure.into_inner().map_or(Ok(()), Err)
    }

    /// The dense algorithm by itself, if it suits the board and the run.
    fn dense_array(&self, generations: &Count, tuning: &Tuning) -> Result<Option<DenseArray>, Error> {
        match self.kernel.as_ref().filter(|_| *generations <= MAX_DENSE_RUN.into() && !is_forced(tuning)) {
            Some(kernel) => {
                DenseArray::new(&Setup { kernel, axes: self.empty.topology().axes(), memory: tuning.memory })
            }
            None => Ok(None),
        }
    }

    fn advance_each(&self, boards: &[u8], generations: &Count, later: &mut [u8], tuning: &Tuning) -> Result<(), Error> {
        let cells = self.size.cells() as usize;
        let mut pairs = boards.chunks(cells).zip(later.chunks_mut(cells));
        let worker = |tuning: Tuning| {
            // These are kept from board to board, with their compiled rule.
            let (mut dense, mut kept) = (self.dense_array(generations, &tuning), None);
            let threads = Threads::new(tuning.threads);
            move |(board, later): (&[u8], &mut [u8])| {
                if let Some(dense) = dense.as_mut().map_err(|error| error.clone())? {
                    self.check_bits(dense.read(board, &threads), board)?;
                    dense.advance(generations.saturating_u64() as usize, &threads, &tuning.control)?;
                    dense.write(later, &threads);
                    return Ok(());
                }
                let universe =
                    kept.take().map_or_else(|| Universe::with_tuning(self.empty.clone(), tuning.clone()), Ok)?;
                let (universe, mut rows) = (kept.insert(universe), later.chunks_mut(self.size.width() as usize));
                universe.set_world(self.world(board)?)?;
                universe.advance(generations.clone())?;
                universe.pattern()?.for_each_row(&self.size.rect(), |row| {
                    rows.next().into_iter().for_each(|states| states.copy_from_slice(row));
                    Ok(())
                })
            }
        };
        // With fewer boards than threads, each board shares its own work among them.
        if pairs.len() < thread_count(tuning.threads).max(2) {
            return pairs.try_for_each(worker(tuning.clone()));
        }
        map_in_order(tuning, pairs, worker, |result| result)
    }
}

fn is_forced(tuning: &Tuning) -> bool {
    tuning.algorithm.is_some() || tuning.simd.is_some()
}
