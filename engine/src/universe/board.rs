//! Chooses the algorithm for a board: dense while it is busy, tiles once most of it has settled, and none once it repeats.
//! It serves tubes, strips and further states too, which only tiles can run.

use super::backend::Backend;
use super::cycle::{CycleDetector, Observed};
use crate::algorithm::CELLS_PER_BLOCK;
use crate::model::{Count, Pattern, Point, Size, bits};
use crate::system::{Algorithm, Error};

/// On a smaller board, a dense generation takes no longer than a few tiles do.
const MIN_CELLS_FOR_TILES: u64 = 1 << 16;
/// The share of busy blocks below which tiles are the quicker, and above which they are the slower. A tile takes about
/// twice as long as its cells do densely, and each busy one keeps about one more awake.
const QUIET: f64 = 0.15;
const BUSY: f64 = 0.5;
/// Generations between checks of how busy a dense board is.
const CHECK_INTERVAL: u64 = 512;
/// A change of algorithm takes as long as some tens of dense generations, so a shorter run is not worth one.
const MIN_RUN_FOR_CHANGE: u64 = 128;
/// Tiles visit everything at first, so only after this many generations do they show how busy the board is.
const TILES_WARM_UP: u64 = 8;
/// The wait between checks doubles no more often than this.
const MAX_DOUBLINGS: u32 = 32;

/// Generations between the checkpoints for a cycle. On a large surface they are rarer, since each takes as long as several
/// generations, and far longer where it must copy the cells.
const CYCLE_INTERVAL: u64 = 64;
const LONG_CYCLE_INTERVAL: u64 = 512;
const MAX_CELLS_FOR_SHORT_INTERVAL: u64 = 1 << 20;
/// Cells that all move keep at least this share of their blocks busy, not counting a few that they have left.
const BUSY_IN_FLIGHT: f64 = 0.25;
const BLOCKS_LEFT_BEHIND: f64 = 32.0;

#[derive(Default)]
pub(super) struct BoardSelector {
    cycles: CycleDetector,
    /// Generations since the last check or change of algorithm.
    since_check: u64,
    /// How often tiles were given up. Each time doubles the wait for the next try.
    failed_tries: u32,
}

/// A point without its place along an endless axis.
fn across(backend: &Backend, Point { x, y }: Point) -> Point {
    let [width, height] = backend.topology().axes().lengths();
    Point { x: width.map(|_| x).unwrap_or_default(), y: height.map(|_| y).unwrap_or_default() }
}

impl Observed for Backend {
    fn interval(&self) -> u64 {
        let is_small = self.topology().size().is_some_and(|size| size.cells() <= MAX_CELLS_FOR_SHORT_INTERVAL);
        if is_small { CYCLE_INTERVAL } else { LONG_CYCLE_INTERVAL }
    }

    fn fingerprint(&mut self) -> u64 {
        let may_fly = self.topology().size().is_none()
            && self.busy_blocks() >= BUSY_IN_FLIGHT * (self.occupied_blocks() - BLOCKS_LEFT_BEHIND);
        match may_fly.then(|| self.pattern()) {
            Some(Ok(cells)) => {
                bits::hash((cells.fingerprint(), across(self, cells.bounds().unwrap_or_default().corner)))
            }
            _ => self.fingerprint(),
        }
    }

    fn displacement(&self, from: &Pattern, to: &Pattern) -> Option<Point> {
        if from == to {
            return Some(Point::default());
        }
        from.displacement_to(to).filter(|shift| across(self, shift.clone()) == Point::default())
    }

    fn pattern(&mut self) -> Result<Pattern, Error> {
        self.pattern()
    }
}

impl BoardSelector {
    fn choose(&mut self, backend: &Backend, remaining: &Count) -> Algorithm {
        let cells = backend.topology().size().map_or(0, Size::cells);
        if cells < MIN_CELLS_FOR_TILES || !backend.allows(Algorithm::Tiles) || !backend.allows(Algorithm::Dense) {
            return backend.preferred_or_allowed(Algorithm::Dense);
        }
        let by_share = |most: f64| {
            if backend.busy_blocks() <= most * cells as f64 / CELLS_PER_BLOCK {
                Algorithm::Tiles
            } else {
                Algorithm::Dense
            }
        };
        match backend.algorithm() {
            None => by_share(QUIET),
            Some(Algorithm::Tiles) if self.since_check > TILES_WARM_UP => by_share(BUSY),
            Some(Algorithm::Dense)
                if self.since_check >= CHECK_INTERVAL << self.failed_tries
                    && *remaining >= MIN_RUN_FOR_CHANGE.into() =>
            {
                self.since_check = 0;
                by_share(QUIET)
            }
            Some(algorithm) => algorithm,
        }
    }

    fn advance_by(&mut self, algorithm: Algorithm, backend: &mut Backend, limit: &Count) -> Result<Count, Error> {
        if backend.algorithm() != Some(algorithm) {
            if backend.algorithm() == Some(Algorithm::Tiles) {
                self.failed_tries = (self.failed_tries + 1).min(MAX_DOUBLINGS);
            }
            self.since_check = 0;
            self.cycles.forget_fingerprints();
        }
        backend.advance(algorithm, limit, &|| true)
    }

    /// Takes one step of at most `remaining` generations, and returns its length.
    pub(super) fn advance(&mut self, backend: &mut Backend, remaining: &Count) -> Result<Count, Error> {
        if let Some((period, shift)) = self.cycles.cycle().filter(|&(period, _)| *remaining >= period.into()) {
            return backend.skip_cycles(period, shift, remaining);
        }
        let algorithm = self.choose(backend, remaining);
        let limit = remaining.saturating_u64().min(self.cycles.generations_to_next_check(backend)).into();
        let step = match self.advance_by(algorithm, backend, &limit) {
            // Tiles take more memory than a dense board once they cover much of it.
            Err(_) if algorithm == Algorithm::Tiles && backend.allows(Algorithm::Dense) => {
                self.advance_by(Algorithm::Dense, backend, &limit)
            }
            step => step,
        }?;
        self.since_check = self.since_check.saturating_add(step.saturating_u64());
        self.cycles.observe(step.saturating_u64(), remaining, backend);
        Ok(step)
    }
}
