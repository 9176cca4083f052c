//! Union-find.

/// Room for this many items saves most sets from growing: a common object has fewer cells.
const USUAL_SET: usize = 8;

/// Disjoint sets of the numbers from 0. The least number of each set stands for it.
#[derive(Clone, Default)]
pub(super) struct Sets(Vec<u32>);

impl Sets {
    pub(super) fn new(count: usize) -> Self {
        Self((0..count as u32).collect())
    }

    /// Adds the next number, in a set of its own.
    pub(super) fn add(&mut self) {
        self.0.push(self.0.len() as u32);
    }

    pub(super) fn clear(&mut self) {
        self.0.clear();
    }

    pub(super) fn find(&mut self, mut item: usize) -> usize {
        while self.0[item] as usize != item {
            self.0[item] = self.0[self.0[item] as usize];
            item = self.0[item] as usize;
        }
        item
    }

    pub(super) fn join(&mut self, a: usize, b: usize) {
        let (a, b) = (self.find(a), self.find(b));
        self.0[a.max(b)] = a.min(b) as u32;
    }

    /// The set of each item, numbered from 0 in order of appearance, and the number of sets.
    pub(super) fn labels(mut self) -> (Vec<u32>, usize) {
        let mut count = 0;
        // A parent is never greater than its child, so it has its label by then.
        for item in 0..self.0.len() {
            let parent = self.0[item] as usize;
            self.0[item] = if parent == item { count } else { self.0[parent] };
            count += u32::from(parent == item);
        }
        (self.0, count as usize)
    }

    /// The items of each set, in their order.
    pub(super) fn gather<T>(self, items: impl IntoIterator<Item = T>) -> Vec<Vec<T>> {
        let (labels, count) = self.labels();
        let mut sets: Vec<Vec<T>> = (0..count).map(|_| Vec::with_capacity(USUAL_SET)).collect();
        labels.into_iter().zip(items).for_each(|(label, item)| sets[label as usize].push(item));
        sets
    }
}
