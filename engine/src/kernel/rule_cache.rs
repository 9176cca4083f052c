//! Keeps what was compiled for the last few rules, since analysis, solving and editing start many universes with one.

use parking_lot::Mutex;

const CAPACITY: usize = 16;

pub(super) struct RuleCache<K, V>(Mutex<Vec<(K, V)>>);

impl<K: PartialEq, V: Clone> RuleCache<K, V> {
    pub(super) const fn new() -> Self {
        Self(Mutex::new(Vec::new()))
    }

    pub(super) fn get_or_make(&self, key: K, make: impl FnOnce() -> V) -> V {
        let mut entries = self.0.lock();
        if let Some((_, value)) = entries.iter().find(|(known, _)| *known == key) {
            return value.clone();
        }
        let value = make();
        entries.truncate(CAPACITY - 1);
        entries.insert(0, (key, value.clone()));
        value
    }
}
