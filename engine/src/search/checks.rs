//! When a soup may have settled, and so is worth a check.

use crate::search::ash::{AshCounter, Check};

/// Cells are counted this often, and checked once the count has stayed the same [`STEADY_COUNTS`] times.
pub(super) const COUNT_INTERVAL: u64 = 2 * AshCounter::QUICK_PERIOD;
const STEADY_COUNTS: u32 = 2;
/// After a quick check in vain, a glider is likely on its way to something. The next waits two counts, and the age
/// divided by this.
const AGE_PER_WAIT: u64 = 16;
/// A soup that runs alone is counted at most this often in the time that it has run. From the first patient check on it
/// is likely to be regular, and is counted less, so that HashLife can leap.
const COUNTS_PER_AGE: [u64; 2] = [64, 8];
/// From this age on, a soup also gets a patient check each time that its age doubles. The thorough one comes at the limit.
pub(super) const FIRST_PATIENT_CHECK: u64 = 16_384;

#[derive(Default)]
pub(super) struct Schedule {
    last_count: u64,
    steady_counts: u32,
    next_quick_check: u64,
    last_patient_check: u64,
}

impl Schedule {
    /// How long a soup that runs alone goes from this age to its next count.
    pub(super) fn generations_to_count(age: u64) -> u64 {
        let counts = COUNTS_PER_AGE[usize::from(age >= FIRST_PATIENT_CHECK)];
        COUNT_INTERVAL << (age / counts / COUNT_INTERVAL).checked_ilog2().unwrap_or(0)
    }

    /// Takes note of a count that stays the same once the soup has settled: of its cells, or of those that change.
    pub(super) fn wants_quick_check(&mut self, age: u64, count: u64, is_still: bool) -> bool {
        self.steady_counts = if count == self.last_count { self.steady_counts + 1 } else { 0 };
        self.last_count = count;
        let is_wanted = (is_still || self.steady_counts >= STEADY_COUNTS) && age >= self.next_quick_check;
        if is_wanted {
            self.next_quick_check = age + 2 * COUNT_INTERVAL + age / AGE_PER_WAIT;
        }
        is_wanted
    }

    pub(super) fn after_count(&mut self, age: u64, population: u64, limit: u64) -> Option<Check> {
        if age == limit {
            return Some(Check::Thorough { age });
        }
        if age >= FIRST_PATIENT_CHECK.max(2 * self.last_patient_check) {
            self.last_patient_check = age;
            return Some(Check::Patient);
        }
        self.wants_quick_check(age, population, false).then_some(Check::Quick)
    }
}
