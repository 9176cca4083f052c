//! Runs an unbounded pattern by the algorithm that `choice` picks, and times it.
//!
//! Two things are decided here instead. An algorithm that runs out of memory gives way to the other. And StreamLife
//! stands in for HashLife while most of its work is opposite streams of spaceships.

mod choice;
#[cfg(test)]
mod replay;

use std::time::Instant;

use choice::{Choice, Measure, Plan};

use super::backend::Backend;
use crate::model::{Count, Point};
use crate::system::{Algorithm, Error};

/// A long step of HashLife is interrupted after this many seconds, and ever less often, for a survey of its work.
const FIRST_SURVEY: f64 = 0.008;
/// StreamLife takes over from a HashLife that spends this share of its work on opposite streams. It takes twice as
/// long over the rest, so this is safely above a half, even if the sample is somewhat off.
const MIN_SHARE_IN_STREAMS: f64 = 0.58;

impl Measure for Backend {
    fn blocks(&self) -> f64 {
        self.occupied_blocks()
    }

    fn distinct_blocks(&self) -> f64 {
        self.distinct_blocks()
    }

    fn population(&self) -> f64 {
        self.population().to_f64()
    }
}

#[derive(Default)]
pub(super) struct PlaneSelector {
    /// It is made at the first step, when the length of the run is known.
    choice: Option<Choice>,
    uses_streams: bool,
    /// An algorithm that ran out of memory, and why.
    failed: Option<(Algorithm, Error)>,
}

impl PlaneSelector {
    /// Prepares for other cells. After an edit they are mostly the same, so HashLife keeps the run if it has it.
    pub(super) fn restart(&mut self) {
        *self = Self { choice: self.choice.take().filter(Choice::is_on_hashlife), ..Self::default() };
    }

    fn hashing(&self) -> Algorithm {
        if self.uses_streams { Algorithm::StreamLife } else { Algorithm::HashLife }
    }

    fn can_use(&self, backend: &Backend, algorithm: Algorithm) -> bool {
        backend.allows(algorithm) && self.failed.as_ref().is_none_or(|(failed, _)| *failed != algorithm)
    }

    /// The algorithm that must be used, unless both tiles and HashLife can be.
    fn only_choice(&self, backend: &Backend) -> Option<Algorithm> {
        if self.can_use(backend, Algorithm::Tiles) && self.can_use(backend, self.hashing()) {
            return None;
        }
        backend.candidates().find(|&algorithm| self.can_use(backend, algorithm))
    }

    /// Takes one step of at most `remaining` generations, and returns its length, which may be 0.
    pub(super) fn advance(&mut self, backend: &mut Backend, remaining: &Count) -> Result<Count, Error> {
        if let Some(period) = backend.stepper().and_then(|stepper| stepper.known_period())
            && *remaining >= period.into()
        {
            return backend.skip_cycles(period, &Point::default(), remaining);
        }
        if let Some(algorithm) = self.only_choice(backend) {
            // Where both have failed, HashLife's error says more: tiles fail on any pattern that is too wide.
            return backend.advance(algorithm, remaining, &|| true).map_err(|error| match self.failed.take() {
                Some((Algorithm::HashLife, first)) => first,
                _ => error,
            });
        }
        let mut choice = self.choice.take().unwrap_or_else(|| Choice::new(backend, backend.cost_of_rule(), remaining));
        let (plan, start) = (choice.plan(remaining), Instant::now());
        let result = match &plan {
            Plan::Tiles { limit } => backend.advance(Algorithm::Tiles, limit, &|| true),
            Plan::HashLife { limit, seconds } => self.advance_hashing(backend, limit, *seconds),
        };
        let step = match result {
            Ok(step) => step,
            Err(error) if choice::length(remaining).is_infinite() && matches!(plan, Plan::HashLife { .. }) => {
                return Err(error);
            }
            // What does not fit one algorithm's memory may fit the other's.
            Err(error) => {
                let algorithm = if let Plan::Tiles { .. } = plan { Algorithm::Tiles } else { self.hashing() };
                *self = Self { failed: Some((algorithm, error)), ..Self::default() };
                return backend.free_memory().map(|()| Count::default());
            }
        };
        let (seconds, left) = (start.elapsed().as_secs_f64(), Count(&remaining.0 - &step.0));
        match plan {
            // A step that the caller cancelled says nothing of the algorithm.
            _ if step.is_zero() && backend.tuning().control.is_cancelled() => {}
            Plan::Tiles { .. } => choice.after_tiles(step.to_f64(), seconds, &left, backend),
            Plan::HashLife { .. } => choice.after_hashlife(step.to_f64(), seconds, &left, backend),
        }
        self.choice = Some(choice);
        Ok(step)
    }

    /// One step of HashLife or StreamLife, or none if that takes longer than `seconds`.
    fn advance_hashing(&mut self, backend: &mut Backend, limit: &Count, seconds: f64) -> Result<Count, Error> {
        backend.switch_to(self.hashing())?;
        let start = Instant::now();
        let elapsed = || start.elapsed().as_secs_f64();
        loop {
            let survey = if self.uses_streams { seconds } else { (1.5 * elapsed()).max(elapsed() + FIRST_SURVEY) };
            let step = backend.advance(self.hashing(), limit, &|| elapsed() < survey.min(seconds))?;
            if let Some(share) = backend.share_in_streams() {
                self.uses_streams = share >= MIN_SHARE_IN_STREAMS && self.can_use(backend, Algorithm::StreamLife);
            }
            if !step.is_zero() || elapsed() >= seconds || backend.tuning().control.is_cancelled() {
                return Ok(step);
            }
        }
    }
}
