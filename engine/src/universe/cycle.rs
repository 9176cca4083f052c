//! Notices that a board repeats, exactly and in bounded memory.
//!
//! Brent's method runs on fingerprints, taken at regular checkpoints: each is compared with an anchor, which moves up
//! after twice as long each time. A match only suggests a period. It is proved by keeping one copy of the board, running
//! for that period and comparing every cell, so a collision of fingerprints costs time and never a wrong result.
//!
//! Along a tube or a strip, the cells may come back in another place.

use crate::model::{Count, Pattern, Point};
use crate::system::Error;

/// What the detector needs to see of a board.
pub(super) trait Observed {
    /// The generations between checkpoints, which are even. The period that is found is a multiple of this and of the
    /// true one.
    fn interval(&self) -> u64;
    fn fingerprint(&mut self) -> u64;
    fn pattern(&mut self) -> Result<Pattern, Error>;
    /// How far one pattern is from another, if it is the same but for a shift that changes nothing on this surface.
    fn displacement(&self, from: &Pattern, to: &Pattern) -> Option<Point>;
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
        shift: Point,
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
    pub(super) fn generations_to_next_check(&self, board: &impl Observed) -> u64 {
        if self.cycle().is_some() { u64::MAX } else { board.interval() - self.age % board.interval() }
    }

    /// A number of generations after which the board is the same, and how far it has moved then, once that is proved.
    pub(super) fn cycle(&self) -> Option<(u64, &Point)> {
        if let Stage::Proved { period, shift } = &self.stage { Some((*period, shift)) } else { None }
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
        if generations == 0 || !self.age.is_multiple_of(board.interval()) {
            return;
        }
        let age = self.age;
        self.stage = match &self.stage {
            Stage::Start => Stage::Seeking { anchor: board.fingerprint(), moves_after: board.interval() },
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
                let shift = board.pattern().ok().and_then(|now| board.displacement(before, &now));
                shift.map_or(Stage::Start, |shift| Stage::Proved { period: age, shift })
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
        fn interval(&self) -> u64 {
            64
        }

        fn displacement(&self, from: &Pattern, to: &Pattern) -> Option<Point> {
            (from == to).then(Point::default)
        }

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
        detector.cycle().map(|(period, _)| period)
    }

    #[test]
    fn equal_fingerprints_are_not_taken_on_trust() {
        assert_eq!(period_found(i64::MAX), None);
        assert_eq!(period_found(16), Some(64));
    }
}
