//! Notices that a board repeats, exactly and in bounded memory.
//!
//! Brent's method runs on fingerprints, taken at regular checkpoints: each is compared with an anchor, which moves up
//! after twice as long each time. A match only suggests a period. It is proved by keeping one copy of the board, running
//! for that period and comparing every cell, so a collision of fingerprints costs time and never a wrong result.

use crate::model::{Count, Pattern};
use crate::system::Error;

/// Generations between checkpoints. The period that is found is a multiple of this and of the true one.
const INTERVAL: u64 = 64;

/// What the detector needs to see of a board.
pub(super) trait Observed {
    fn fingerprint(&mut self) -> u64;
    fn pattern(&mut self) -> Result<Pattern, Error>;
}

#[derive(Default)]
enum Stage {
    #[default]
    Start,
    Seeking {
        anchor: u64,
        /// The age at which the anchor moves up.
        moves_after: u64,
    },
    Proving {
        board: Pattern,
        period: u64,
    },
    Proved {
        period: u64,
    },
}

#[derive(Default)]
pub(super) struct CycleDetector {
    stage: Stage,
    /// Generations since the stage began.
    age: u64,
}

impl CycleDetector {
    /// How far the board may go before it must be checked.
    pub(super) fn generations_to_next_check(&self) -> u64 {
        if self.period().is_some() { u64::MAX } else { INTERVAL - self.age % INTERVAL }
    }

    /// A number of generations after which the board is the same, once that is proved.
    pub(super) fn period(&self) -> Option<u64> {
        if let Stage::Proved { period } = self.stage { Some(period) } else { None }
    }

    /// Starts the search again, because another algorithm has other fingerprints.
    pub(super) fn forget_fingerprints(&mut self) {
        if let Stage::Seeking { .. } = self.stage {
            *self = Self::default();
        }
    }

    /// Takes note of a step. `remaining` is the generations that were wanted before it.
    pub(super) fn observe(&mut self, generations: u64, remaining: &Count, board: &mut impl Observed) {
        self.age = self.age.wrapping_add(generations);
        if generations == 0 || !self.age.is_multiple_of(INTERVAL) {
            return;
        }
        let age = self.age;
        self.stage = match &self.stage {
            Stage::Start => Stage::Seeking { anchor: board.fingerprint(), moves_after: INTERVAL },
            &Stage::Seeking { anchor, moves_after } => match board.fingerprint() {
                // The proof takes one more period, and copies of the board; it must have more than that to save.
                print if print == anchor && *remaining >= Count::from(2 * age) => {
                    board.pattern().map_or(Stage::Start, |board| Stage::Proving { board, period: age })
                }
                print if print == anchor => Stage::Seeking { anchor, moves_after },
                print if age >= moves_after => Stage::Seeking { anchor: print, moves_after: 2 * moves_after },
                _ => return,
            },
            Stage::Proving { board: before, period } if age == *period => {
                if board.pattern().is_ok_and(|now| now == *before) {
                    Stage::Proved { period: age }
                } else {
                    Stage::Start
                }
            }
            Stage::Proving { .. } | Stage::Proved { .. } => return,
        };
        self.age = 0;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A cell that walks round a ring, or for ever. Its fingerprints all collide.
    struct Walker {
        x: i64,
        ring: i64,
    }

    impl Observed for Walker {
        fn fingerprint(&mut self) -> u64 {
            7
        }

        fn pattern(&mut self) -> Result<Pattern, Error> {
            Ok(crate::model::Pattern::from_cells([(self.x % self.ring, 0)]))
        }
    }

    fn period_found(ring: i64) -> Option<u64> {
        let (mut detector, mut walker) = (CycleDetector::default(), Walker { x: 0, ring });
        for _ in 0..2000 {
            walker.x += 1;
            detector.observe(1, &Count::from(u64::MAX), &mut walker);
        }
        detector.period()
    }

    #[test]
    fn equal_fingerprints_are_not_taken_on_trust() {
        assert_eq!(period_found(i64::MAX), None);
        assert_eq!(period_found(16), Some(INTERVAL));
    }
}
