//! Finds among many rectangles those that are near a place, without looking at them all.
//!
//! It is a tree of bounding boxes: the rectangles are halved along their longer axis, again and again, and a search
//! enters only the halves whose box passes its test.

use crate::model::area::Area;

/// So few rectangles are quicker to test than to halve.
const LEAF_SIZE: usize = 32;

pub(crate) struct AreaIndex {
    /// Each rectangle with its number, in the order of the tree.
    items: Vec<(Area, usize)>,
    /// The box of each node that was halved. The halves of node n are 2n + 1 and 2n + 2.
    boxes: Vec<Area>,
}

impl AreaIndex {
    pub(crate) fn new(items: impl IntoIterator<Item = (Area, usize)>) -> Self {
        let mut items: Vec<_> = items.into_iter().collect();
        let mut boxes = Vec::new();
        halve(&mut items, 0, &mut boxes);
        Self { items, boxes }
    }

    /// Calls `visit` with the number of each rectangle that passes `test`. If a rectangle passes, so must any that
    /// holds it.
    pub(crate) fn search(&self, test: impl Fn(Area) -> bool, mut visit: impl FnMut(usize)) {
        self.descend(&self.items, 0, &test, &mut visit);
    }

    fn descend(
        &self,
        items: &[(Area, usize)],
        node: usize,
        test: &impl Fn(Area) -> bool,
        visit: &mut impl FnMut(usize),
    ) {
        if items.len() <= LEAF_SIZE {
            for &(area, number) in items {
                if test(area) {
                    visit(number);
                }
            }
        } else if test(self.boxes[node]) {
            let (first, second) = items.split_at(items.len() / 2);
            self.descend(first, 2 * node + 1, test, visit);
            self.descend(second, 2 * node + 2, test, visit);
        }
    }
}

fn halve(items: &mut [(Area, usize)], node: usize, boxes: &mut Vec<Area>) {
    if items.len() <= LEAF_SIZE {
        return;
    }
    let around = items.iter().fold(items[0].0, |around, item| around.union(item.0));
    if boxes.len() <= node {
        boxes.resize(node + 1, Area::default());
    }
    boxes[node] = around;
    let size = around.last - around.first;
    let axis = usize::from(size.y > size.x);
    let middle = items.len() / 2;
    items.select_nth_unstable_by_key(middle, |(area, _)| (area.first + area.last).axes()[axis]);
    let (first, second) = items.split_at_mut(middle);
    halve(first, 2 * node + 1, boxes);
    halve(second, 2 * node + 2, boxes);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::area::Cell;

    #[test]
    fn finds_neighbours_with_few_tests_however_they_are_lined_up() {
        for step in [Cell { x: 6, y: 0 }, Cell { x: 0, y: 6 }, Cell { x: 6, y: -6 }] {
            let area = |number: usize| Area::of(step * number as i64);
            let index = AreaIndex::new((0..40_000).map(|number| (area(number), number)));
            let tests = std::cell::Cell::new(0);
            let is_near = |other: Area| {
                tests.set(tests.get() + 1);
                other.distance(area(777)) <= 6
            };
            let mut found = Vec::new();
            index.search(is_near, |number| found.push(number));
            found.sort_unstable();
            assert_eq!(found, [776, 777, 778]);
            assert!(tests.get() < 100, "{} tests", tests.get());
        }
    }
}
