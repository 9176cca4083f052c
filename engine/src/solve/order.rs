//! Which variable to decide next: the one that has been most active in recent conflicts, or else the first.

/// Before activities overflow, they are all divided by this.
const LARGE: f64 = 1e100;

/// A binary heap in which a variable can be found, and moved up.
pub(super) struct Order {
    heap: Vec<usize>,
    places: Vec<Option<u32>>,
    activities: Vec<f64>,
    /// It grows, in place of every activity's decay.
    increment: f64,
    decay: f64,
}

impl Order {
    pub(super) fn new(variables: usize, decay: f64, is_reversed: bool) -> Self {
        // These are far below what one conflict adds.
        let activities =
            (0..variables).map(|variable| if is_reversed { variable as f64 / LARGE } else { 0.0 }).collect();
        let mut order = Self { heap: Vec::new(), places: vec![None; variables], activities, increment: 1.0, decay };
        (0..variables).for_each(|variable| order.insert(variable));
        order
    }

    fn precedes(&self, one: usize, other: usize) -> bool {
        (self.activities[one], other) > (self.activities[other], one)
    }

    fn put(&mut self, variable: usize, place: usize) {
        (self.heap[place], self.places[variable]) = (variable, Some(place as u32));
    }

    fn move_up(&mut self, variable: usize, mut place: usize) {
        while place > 0 && self.precedes(variable, self.heap[(place - 1) / 2]) {
            self.put(self.heap[(place - 1) / 2], place);
            place = (place - 1) / 2;
        }
        self.put(variable, place);
    }

    pub(super) fn insert(&mut self, variable: usize) {
        if self.places[variable].is_none() {
            self.heap.push(variable);
            self.move_up(variable, self.heap.len() - 1);
        }
    }

    pub(super) fn pop(&mut self) -> Option<usize> {
        let (first, last) = (*self.heap.first()?, self.heap.pop()?);
        self.places[first] = None;
        if first == last {
            return Some(first);
        }
        // The gap sinks to the bottom, where the last variable most likely belongs.
        let mut place = 0;
        while let Some(&left) = self.heap.get(2 * place + 1) {
            let is_right = self.heap.get(2 * place + 2).is_some_and(|&right| self.precedes(right, left));
            let child = 2 * place + 1 + usize::from(is_right);
            self.put(self.heap[child], place);
            place = child;
        }
        self.move_up(last, place);
        Some(first)
    }

    pub(super) fn bump(&mut self, variable: usize) {
        self.activities[variable] += self.increment;
        if let Some(place) = self.places[variable] {
            self.move_up(variable, place as usize);
        }
    }

    pub(super) fn decay(&mut self) {
        self.increment /= self.decay;
        if self.increment > LARGE {
            self.activities.iter_mut().chain([&mut self.increment]).for_each(|activity| *activity /= LARGE);
        }
    }
}
