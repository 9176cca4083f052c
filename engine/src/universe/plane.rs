//! Runs a pattern of the plane on tiles or HashLife, as the referee decides.

use std::time::Instant;

use super::referee::{Referee, SPELLS_TO_TIME, Spell};
use super::{State, Universe};
use crate::hashlife::{HashLife, Outcome};
use crate::tiles::{HALO, TILE_BYTES, Tiles};
use crate::{Algorithm, Count, Error, Topology, memory};

/// A run of more than 2^this generations is beyond tiles, so HashLife need not prove itself by small steps first.
const BEYOND_TILES: u64 = 44;
/// HashLife's first step on credit is 2^this, the most that its leaves do at once.
const FIRST_EXPONENT: u32 = 4;

#[derive(Default)]
pub(super) struct PlaneRun {
    referee: Referee,
    /// HashLife's longest step so far was 2^this. Each may be twice the last, so that it earns credit as it goes.
    exponent: u32,
    /// The population at the start, how often it was counted since, and whether it had fallen far.
    first_population: f64,
    counts: u32,
    dying_down: bool,
    /// An algorithm that ran out of memory, and why.
    barred: Option<(Algorithm, Error)>,
    /// The algorithm that the referee wants for the next step, if it is a change.
    next: Option<Algorithm>,
}

impl PlaneRun {
    /// Prepares for other cells. After an edit they are mostly the same, so HashLife keeps the run and its account.
    pub(super) fn restart(&mut self, was_hashed: bool) {
        if was_hashed {
            (self.barred, self.next) = (None, Some(Algorithm::HashLife));
        } else if self.next != Some(Algorithm::HashLife) {
            *self = Self::default();
        }
    }
}

impl Universe {
    /// The algorithm that must be used, if there is no choice.
    fn only_choice(&self) -> Option<Algorithm> {
        let other = |(barred, _): &(Algorithm, Error)| {
            if *barred == Algorithm::Tiles { Algorithm::HashLife } else { Algorithm::Tiles }
        };
        self.tuning.algorithm.or(self.plane.barred.as_ref().map(other))
    }

    fn move_plane(&mut self, algorithm: Algorithm) -> Result<(), Error> {
        let pattern = self.rest()?;
        if algorithm == Algorithm::HashLife {
            let hashlife = match &mut self.hashlife {
                Some(hashlife) => hashlife,
                None => {
                    self.hashlife.insert(HashLife::new(&self.kernel, memory::cache_budget(self.tuning.memory))?.into())
                }
            };
            hashlife.load(&pattern)?;
            self.state = State::Hashed;
            return Ok(());
        }
        // The two share the budget, and a cache that takes much of it is not worth the room.
        let budget = self.tuning.memory.unwrap_or(u64::MAX);
        self.hashlife.take_if(|hashlife| hashlife.bytes() > (budget / 4).min(1 << 30) || self.plane.barred.is_some());
        let budget = budget - self.hashlife.as_ref().map_or(0, |hashlife| hashlife.bytes());
        self.state = State::Tiles(Tiles::new(&pattern, Topology::Plane, &self.kernel, budget)?.into());
        Ok(())
    }

    /// Takes one step of at most `remaining` generations and returns its length, or `None` if it was cancelled.
    pub(super) fn advance_plane(
        &mut self,
        remaining: &Count,
        keep_going: &mut dyn FnMut(&Count) -> bool,
    ) -> Result<Option<Count>, Error> {
        let algorithm = self.only_choice().or(self.plane.next.take()).or(self.algorithm()).unwrap_or_else(|| {
            let leaves = self.snapshot.as_ref().map_or(0.0, |cells| cells.leaf_count().to_f64());
            self.plane.first_population = self.snapshot.as_ref().map_or(0.0, |cells| cells.population().to_f64());
            let hashed = self.plane.referee.starts_with_hashlife(leaves, self.kernel.cost(), horizon(remaining));
            if hashed { Algorithm::HashLife } else { Algorithm::Tiles }
        });
        let mut attempt = || {
            if self.algorithm() != Some(algorithm) {
                self.move_plane(algorithm)?;
            }
            self.snapshot = None;
            if algorithm == Algorithm::Tiles {
                self.spell_on_tiles(remaining).map(Some)
            } else {
                self.step_of_hashlife(remaining, keep_going)
            }
        };
        match attempt() {
            // What does not fit one algorithm's memory may fit the other's.
            Err(error) if self.only_choice().is_none() => {
                self.plane.barred = Some((algorithm, error));
                Ok(Some(Count::default()))
            }
            Err(error) => Err(self
                .plane
                .barred
                .take()
                .filter(|_| algorithm == Algorithm::Tiles)
                .map_or(error, |(_, first)| first)),
            step => step,
        }
    }

    fn spell_on_tiles(&mut self, remaining: &Count) -> Result<Count, Error> {
        let State::Tiles(tiles) = &mut self.state else { unreachable!("the cells were just moved to tiles") };
        if tiles.is_asleep() && *remaining >= HALO.into() {
            return Ok(Count(&remaining.0 / HALO * HALO));
        }
        let start = Instant::now();
        let step = Self::run_tiles(tiles, u64::try_from(remaining).unwrap_or(u64::MAX), &self.kernel, &self.threads)?;
        let (seconds, count) = (start.elapsed().as_secs_f64(), (tiles.bytes() / TILE_BYTES) as f64);
        // A soup shows itself in the first few spells, and counting again would only cost time.
        if self.plane.counts < SPELLS_TO_TIME {
            self.plane.counts += 1;
            self.plane.dying_down = (tiles.population() as f64) < 0.7 * self.plane.first_population;
        }
        let spell = Spell { seconds, generations: step as f64, tiles: count, dying_down: self.plane.dying_down };
        if self.plane.referee.after_tiles(spell, horizon(remaining) - step as f64) && !tiles.is_asleep() {
            self.plane.next = Some(Algorithm::HashLife);
        }
        Ok(step.into())
    }

    fn step_of_hashlife(
        &mut self,
        remaining: &Count,
        keep_going: &mut dyn FnMut(&Count) -> bool,
    ) -> Result<Option<Count>, Error> {
        let on_credit = self.only_choice().is_none() && remaining.bits() <= BEYOND_TILES;
        let Some(hashlife) = &mut self.hashlife else { unreachable!("the cells were just moved to HashLife") };
        // The short steps come first, while a growing pattern is still small.
        let mut exponent = remaining.0.trailing_zeros().unwrap_or(0) as u32;
        if on_credit {
            exponent = exponent.min(FIRST_EXPONENT.max(self.plane.exponent + 1));
        }
        let credit = if on_credit { self.plane.referee.credit(horizon(remaining)) } else { f64::INFINITY };
        let (start, mut cancelled) = (Instant::now(), false);
        let outcome = hashlife.step(exponent, &mut || {
            cancelled = !keep_going(&self.generation);
            !cancelled && start.elapsed().as_secs_f64() < credit
        })?;
        let step = match outcome {
            Outcome::Cancelled => Count::default(),
            Outcome::Changed => Count::power_of_two(exponent),
            // So would every further step of this length.
            Outcome::Unchanged => remaining.clone() >> exponent << exponent,
        };
        if outcome != Outcome::Cancelled {
            self.plane.exponent = self.plane.exponent.max(exponent);
        }
        if on_credit {
            let (referee, left) = (&mut self.plane.referee, horizon(remaining) - step.to_f64());
            referee.after_hashlife(start.elapsed().as_secs_f64(), step.to_f64());
            // A square of 64x64 holds about two of HashLife's occupied leaves.
            if referee.credit(left) <= 0.0 && referee.evicts_hashlife(hashlife.leaf_count().to_f64() / 2.0, left) {
                self.plane.next = Some(Algorithm::Tiles);
            }
        }
        Ok((!cancelled).then_some(step))
    }
}

/// The generations to go, kept finite for the referee's sums.
fn horizon(remaining: &Count) -> f64 {
    remaining.to_f64().min(1e30)
}
