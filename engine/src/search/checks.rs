//! When a soup may have settled, and so is worth a check.

use crate::analysis::AGE_PER_PERIOD;
use crate::search::ash::{AshCounter, Check, PATIENT};

/// Cells are counted this often, and checked once the count has stayed the same [`STEADY_COUNTS`] times, or the last
/// counts have come round again.
pub(super) const COUNT_INTERVAL: u64 = 2 * AshCounter::QUICK_PERIOD;
const STEADY_COUNTS: usize = 2;
/// After a quick check in vain, a glider is likely on its way to something. The next waits two counts, and the age
/// divided by this.
const AGE_PER_WAIT: u64 = 16;
/// A soup that runs alone is counted at most this often in the time that it has run. From the first patient check on it
/// is likely to be regular, and is counted less, so that HashLife can leap.
const COUNTS_PER_AGE: [u64; 2] = [64, 8];
/// From this age on, a soup also gets a patient check each time that its age doubles. The thorough one comes at the limit.
pub(super) const FIRST_PATIENT_CHECK: u64 = 16_384;

/// A soup whose counts go round in a cycle gets a patient check from this age on, by when a census would find as much.
const FIRST_CHECK_OF_CYCLE: u64 = PATIENT.generations * AGE_PER_PERIOD;

#[derive(Default)]
pub(super) struct Schedule {
    /// The last counts, the latest first.
    counts: [u64; STEADY_COUNTS + 1],
    /// Some earlier ones, and their age. They move up each time that it has doubled, as in Brent's method.
    anchor: ([u64; STEADY_COUNTS + 1], u64),
    next_quick_check: u64,
    last_patient_check: u64,
}

impl Schedule {
    /// How long a soup that runs alone goes from this age to its next count.
    pub(super) fn generations_to_count(age: u64) -> u64 {
        let counts = COUNTS_PER_AGE[usize::from(age >= FIRST_PATIENT_CHECK)];
        COUNT_INTERVAL << (age / counts / COUNT_INTERVAL).checked_ilog2().unwrap_or(0)
    }

    /// Takes note of a count that repeats once the soup has settled: of its cells, or of those that change.
    pub(super) fn after_count(&mut self, age: u64, count: u64, is_still: bool, limit: u64) -> Option<Check> {
        self.counts = std::array::from_fn(|index| index.checked_sub(1).map_or(count, |later| self.counts[later]));
        let is_steady = self.counts.iter().all(|&earlier| earlier == count);
        let is_cycling = !is_steady && self.counts == self.anchor.0;
        if age >= 2 * self.anchor.1 {
            self.anchor = (self.counts, age);
        }
        let first_patient_check = if is_cycling { FIRST_CHECK_OF_CYCLE } else { FIRST_PATIENT_CHECK };
        if age == limit {
            Some(Check::Thorough { age })
        } else if age >= first_patient_check.max(2 * self.last_patient_check) {
            self.last_patient_check = age;
            Some(Check::Patient)
        } else if (is_still || is_steady || is_cycling) && age >= self.next_quick_check {
            self.next_quick_check = age + 2 * COUNT_INTERVAL + age / AGE_PER_WAIT;
            Some(Check::Quick)
        } else {
            None
        }
    }
}
