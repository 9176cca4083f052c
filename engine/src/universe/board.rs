//! Runs a board: densely while it is busy, on tiles once most of it has settled, and not at all once it repeats.

use super::cycle::{CycleWatch, Watched};
use super::{State, Universe};
use crate::dense::Dense;
use crate::tiles::{CountRestless, HALO, SIDE, Tiles};
use crate::{Algorithm, Count, Error, Pattern, Size};

/// On a smaller board, a dense generation takes no longer than a few tiles do.
const FEWEST_CELLS_FOR_TILES: u64 = 1 << 16;
/// A tile takes about twice as long as its cells do densely, and each restless one keeps about one more awake.
const QUIET: f64 = 0.15;
const BUSY: f64 = 0.5;
/// Generations between looks at a dense board.
const SURVEY_INTERVAL: u64 = 512;

#[derive(Default)]
pub(super) struct BoardRun {
    cycles: CycleWatch,
    since_survey: u64,
    /// How often tiles were given up. Each time doubles the wait for the next try.
    retreats: u32,
}

impl Watched for State {
    fn fingerprint(&mut self) -> u64 {
        match self {
            State::Dense(dense) => dense.fingerprint(),
            State::Tiles(tiles) => tiles.fingerprint(),
            State::Resting | State::Hashed => unreachable!("a board is watched only after a step"),
        }
    }

    fn pattern(&mut self) -> Result<Pattern, Error> {
        match self {
            State::Dense(dense) => dense.pattern(),
            State::Tiles(tiles) => tiles.pattern(),
            State::Resting | State::Hashed => unreachable!("a board is watched only after a step"),
        }
    }
}

impl Universe {
    /// The algorithm that the board should move to, if any.
    fn choose_for_board(&mut self, size: Size, remaining: &Count) -> Option<Algorithm> {
        let free = self.tuning.algorithm.is_none()
            && size.cells() >= FEWEST_CELLS_FOR_TILES
            && size.width().min(size.height()) >= HALO as u64;
        let places = (size.width().div_ceil(SIDE as u64) * size.height().div_ceil(SIDE as u64)) as f64;
        // A move takes as long as some tens of dense generations.
        let long_run = *remaining >= Count::from(SURVEY_INTERVAL / 4);
        match &self.state {
            State::Resting | State::Hashed => {
                let sparse =
                    free && self.snapshot.as_ref().is_some_and(|cells| cells.leaf_count().to_f64() < QUIET * places);
                Some(self.tuning.algorithm.unwrap_or(if sparse { Algorithm::Tiles } else { Algorithm::Dense }))
            }
            State::Dense(dense)
                if free && long_run && self.board.since_survey >= SURVEY_INTERVAL << self.board.retreats =>
            {
                self.board.since_survey = 0;
                let squares: Vec<_> =
                    [0.1, 0.3, 0.5, 0.7, 0.9].into_iter().flat_map(|share| dense.band(share)).collect();
                (self.kernel.run(CountRestless(&squares)) as f64 <= QUIET * squares.len() as f64)
                    .then_some(Algorithm::Tiles)
            }
            State::Tiles(tiles)
                if free && self.board.since_survey > 2 * HALO as u64 && tiles.activity() as f64 > BUSY * places =>
            {
                Some(Algorithm::Dense)
            }
            _ => None,
        }
    }

    fn move_board(&mut self, algorithm: Algorithm, size: Size) -> Result<(), Error> {
        if matches!(self.state, State::Tiles(_)) {
            self.board.retreats = (self.board.retreats + 1).min(32);
        }
        let (pattern, topology, budget) =
            (self.rest()?, self.setting.topology(), self.tuning.memory.unwrap_or(u64::MAX));
        let tiles = || Ok(State::Tiles(Tiles::new(&pattern, topology, &self.kernel, budget)?.into()));
        let dense = || Ok(State::Dense(Dense::new(&pattern, size, topology.wraps(), &self.kernel, budget)?.into()));
        let may_fall_back = self.tuning.algorithm.is_none();
        self.state = match algorithm {
            Algorithm::Tiles => tiles().or_else(|error: Error| if may_fall_back { dense() } else { Err(error) })?,
            _ => dense()?,
        };
        self.board.since_survey = 0;
        self.board.cycles.forget_fingerprints();
        Ok(())
    }

    /// Takes one step of at most `remaining` generations, and returns its length.
    pub(super) fn advance_board(&mut self, size: Size, remaining: &Count) -> Result<Count, Error> {
        if let Some(period) = self.board.cycles.period().filter(|&period| *remaining >= period.into()) {
            return Ok(Count(&remaining.0 / period * period));
        }
        if let Some(algorithm) = self.choose_for_board(size, remaining) {
            self.move_board(algorithm, size)?;
        }
        self.snapshot = None;
        let limit = u64::try_from(remaining).unwrap_or(u64::MAX).min(self.board.cycles.leeway());
        let step = match &mut self.state {
            State::Dense(dense) => dense.step(limit, &self.threads)?,
            State::Tiles(tiles) => match Self::run_tiles(tiles, limit, &self.kernel, &self.threads) {
                Err(_) if self.tuning.algorithm.is_none() => {
                    return self.move_board(Algorithm::Dense, size).map(|()| Count::default());
                }
                step => step?,
            },
            State::Resting | State::Hashed => unreachable!("an algorithm was just chosen"),
        };
        self.board.since_survey += step;
        self.board.cycles.observe(step, remaining, &mut self.state);
        Ok(step.into())
    }
}
