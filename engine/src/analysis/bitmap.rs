//! Parts the cells of a small two-state pattern into clusters, and knows the common ones by a mask.
//!
//! The first cell in reading order always begins a cluster. The cells next to it suggest a few shapes that have been
//! seen before, and one comparison shows whether such a shape is there with nothing near it. Any other cluster is
//! gathered cell by cell.

use super::classifier::Classifier;
use super::cycle::Group;
use super::groups::Parts;
use crate::area::{Area, Cell};
use crate::bits;
use crate::kernel::RANGE;
use crate::state_cell::StateCell;

/// Cells further apart than this are in different clusters.
const CONTACT: i64 = 2 * RANGE;
/// The cells of a [`Window`], as seen from the first cell of a cluster. There is nothing above that cell.
const WINDOW: Area = Area { first: Cell { x: -7, y: 0 }, last: Cell { x: 8, y: 7 } };
/// A key has a bit for each cell that is in contact with the first and comes after it.
const KEY_BITS: u32 = 12;
/// The common shapes are met first, so little is lost by keeping no more.
const MOST_SHAPES_PER_KEY: usize = 8;

/// Eight rows of 16 cells.
type Window = [u16; 8];

fn key(window: &Window) -> usize {
    let near = |y: usize| usize::from(window[y] >> (-CONTACT - WINDOW.first.x)) & 0b11111;
    near(0) >> 3 | near(1) << 2 | near(2) << 7
}

/// A cluster that repeats, and that fits a window with all that is in contact with it.
#[derive(Clone)]
struct Shape {
    cells: Window,
    surroundings: Window,
    /// Its first cell is at (0, 0).
    group: Group,
}

impl Shape {
    fn of(group: &Group, first: Cell) -> Option<Self> {
        let (mut cells, mut surroundings) = (Window::default(), Window::default());
        for cell in group.cells(0).map(|cell| cell.cell() - first) {
            let near = Area::of(cell).widened(CONTACT);
            if near.first.x < WINDOW.first.x || near.last.x > WINDOW.last.x || near.last.y > WINDOW.last.y {
                return None;
            }
            cells[cell.y as usize] |= 1 << (cell.x - WINDOW.first.x);
            for y in near.first.y.max(0)..=near.last.y {
                surroundings[y as usize] |= 0b11111 << (near.first.x - WINDOW.first.x);
            }
        }
        Some(Self { cells, surroundings, group: group.shifted(first * -1) })
    }

    fn is_in(&self, window: &Window) -> bool {
        std::array::from_fn(|y| window[y] & self.surroundings[y]) == self.cells
    }
}

/// Rows of bits, which are filled for each look and emptied by it. It serves one rule.
pub(crate) struct Bitmap {
    bytes: Vec<u8>,
    bytes_per_row: usize,
    /// Where each word that was added begins.
    word_starts: Vec<Cell>,
    /// By their key.
    shapes: Vec<Vec<Shape>>,
}

impl Bitmap {
    /// For cells within an area that lies at least eight cells from either axis, on the positive side.
    pub(crate) fn new(area: Area) -> Self {
        debug_assert!(area.first.x >= 8 && area.first.y >= 8);
        let bytes_per_row = (area.last.x as usize).div_ceil(8) + size_of::<u64>();
        let bytes = vec![0; bytes_per_row * (area.last.y + WINDOW.last.y + 1) as usize];
        Self { bytes, bytes_per_row, word_starts: Vec::new(), shapes: vec![Vec::new(); 1 << KEY_BITS] }
    }

    /// Adds up to 56 cells of a row, from `left` on. Words must come in reading order.
    #[inline]
    pub(crate) fn add(&mut self, left: Cell, word: u64) {
        self.toggle(left, word);
        self.word_starts.push(left);
    }

    #[inline]
    fn index(&self, cell: Cell) -> usize {
        cell.y as usize * self.bytes_per_row + cell.x as usize / 8
    }

    /// At least 56 cells from `left` on.
    #[inline]
    fn word(&self, left: Cell) -> u64 {
        u64::from_le_bytes(*self.bytes[self.index(left)..].first_chunk().expect("rows have room")) >> (left.x & 7)
    }

    #[inline]
    fn toggle(&mut self, left: Cell, word: u64) {
        let index = self.index(left);
        let bytes = self.bytes[index..].first_chunk_mut().expect("rows have room");
        *bytes = (u64::from_le_bytes(*bytes) ^ word << (left.x & 7)).to_le_bytes();
    }

    /// Takes away the cluster of a cell.
    fn take_cluster(&mut self, first: Cell) -> Vec<StateCell> {
        let (mut cells, mut done) = (Vec::with_capacity(16), 0);
        cells.push(StateCell::new(first, 1));
        self.toggle(first, 1);
        while let Some(corner) = cells.get(done).map(|cell| Area::of(cell.cell()).widened(CONTACT).first) {
            let near = (0..5).fold(0, |near, y| {
                let left = corner + Cell { x: 0, y };
                let row = self.word(left) & 0b11111;
                self.toggle(left, row);
                near | row << (8 * y)
            });
            let offsets = bits::ones(near).map(|at| Cell { x: (at % 8).into(), y: (at / 8).into() });
            cells.extend(offsets.map(|offset| StateCell::new(corner + offset, 1)));
            done += 1;
        }
        cells.sort_unstable();
        cells
    }

    /// Takes away all cells, and adds their clusters to `parts`.
    pub(super) fn take_clusters(&mut self, classifier: &mut Classifier, parts: &mut Parts) {
        for index in 0..self.word_starts.len() {
            let left = self.word_starts[index];
            while let Some(x) = bits::ones(self.word(left)).next() {
                let first = left + Cell { x: x.into(), y: 0 };
                let row = |y: usize| first + WINDOW.first + Cell { x: 0, y: y as i64 };
                let window = std::array::from_fn(|y| self.word(row(y)) as u16);
                if let Some(shape) = self.shapes[key(&window)].iter().find(|shape| shape.is_in(&window)) {
                    parts.add_group(shape.group.shifted(first));
                    shape.cells.into_iter().enumerate().for_each(|(y, cells)| self.toggle(row(y), cells.into()));
                    continue;
                }
                let cells = self.take_cluster(first);
                let Some(group) = classifier.with_short_period(&cells) else {
                    parts.add_cluster(cells);
                    continue;
                };
                let shapes = &mut self.shapes[key(&window)];
                if shapes.len() < MOST_SHAPES_PER_KEY {
                    shapes.extend(Shape::of(&group, first));
                }
                parts.add_group(group);
            }
        }
        self.word_starts.clear();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::cells_of;
    use crate::analysis::clusters::clusters;
    use crate::{Error, Point, Tuning, Universe, World, soup};

    #[test]
    fn clusters_are_those_of_a_list_whatever_shapes_have_been_learnt() -> Result<(), Error> {
        let mut classifier = Classifier::new(&World::default(), &Tuning::default(), &|| true)?;
        let mut bitmap = Bitmap::new(Area { first: Cell { x: 8, y: 8 }, last: Cell { x: 400, y: 400 } });
        for seed in 0..200 {
            let mut universe = Universe::new(World::new(soup(&seed.to_string()).shift(&Point::new(200, 200))))?;
            universe.advance(seed + 100u32)?;
            let cells = cells_of(universe.world()?.states())?;
            cells.iter().for_each(|cell| bitmap.add(cell.cell(), 1));
            let mut parts = Parts::default();
            bitmap.take_clusters(&mut classifier, &mut parts);
            let expected = clusters(&cells, CONTACT);
            assert_eq!(Vec::from_iter((0..expected.len()).map(|part| parts.cells(part).clone())), expected, "{seed}");
            assert!(bitmap.bytes.iter().all(|&byte| byte == 0));
        }
        assert!(bitmap.shapes.iter().flatten().count() > 20, "few shapes were known by a mask");
        Ok(())
    }
}
