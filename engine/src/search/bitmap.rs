//! Parts the cells of a small two-state pattern into clusters, and knows the common ones by a mask.
//!
//! The first cell in reading order always begins a cluster. The cells next to it suggest a few shapes that have been
//! seen before, and one comparison shows whether such a shape is there with nothing near it. Any other cluster is
//! gathered cell by cell.

use wide::u16x16;

use crate::analysis::classifier::Classifier;
use crate::analysis::cycle::Group;
use crate::analysis::groups::Parts;
use crate::kernel::RANGE;
use crate::kernel::patches::{Patch, SIDE, occupied_rows};
use crate::model::area::{Area, Cell};
use crate::model::bits;
use crate::model::state_cell::StateCell;

/// Cells further apart than this are in different clusters.
const CONTACT: i64 = 2 * RANGE;
/// The patch in which a shape is sought, as seen from its first cell. There is nothing above that cell.
const WINDOW: Area = Area { first: Cell { x: -7, y: 0 }, last: Cell { x: 8, y: 15 } };
/// A key has a bit for each cell that is in contact with the first and comes after it.
const KEY_BITS: u32 = 12;
/// The common shapes are met first, so little is lost by keeping no more.
const MAX_SHAPES_PER_KEY: usize = 16;
const MAX_STRIPS: usize = u64::BITS as usize;
/// The cells in contact with one, in the top-left corner of a patch.
const NEAR: Patch = [31, 31, 31, 31, 31, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0];

fn key(window: &Patch) -> usize {
    let near = |y: usize| usize::from(window[y] >> (-CONTACT - WINDOW.first.x)) & 0b11111;
    near(0) >> 3 | near(1) << 2 | near(2) << 7
}

/// A cluster that repeats, and that fits a window with all that is in contact with it.
#[derive(Clone)]
struct Shape {
    cells: u16x16,
    surroundings: u16x16,
    /// Its first cell is at (0, 0).
    group: Group,
}

impl Shape {
    fn of(group: &Group, first: Cell) -> Option<Self> {
        let (mut cells, mut surroundings) = (Patch::default(), Patch::default());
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
        Some(Self { cells: cells.into(), surroundings: surroundings.into(), group: group.shifted(first * -1) })
    }

    fn is_in(&self, window: u16x16) -> bool {
        window & self.surroundings == self.cells
    }
}

/// Cells in upright strips as wide as a patch, which are added for each check and taken away by it. It serves one rule.
pub(super) struct Bitmap {
    rows: Vec<u16>,
    rows_per_strip: usize,
    /// For each band of patches, the strips in which one was added.
    bands: Vec<u64>,
    /// By their key.
    shapes: Vec<Vec<Shape>>,
}

impl Bitmap {
    /// For cells within an area that lies at least a patch from either axis.
    pub(super) fn new(area: Area) -> Self {
        debug_assert!(area.first.x.min(area.first.y) >= SIDE as i64 && area.last.x < (MAX_STRIPS * SIDE) as i64);
        let [strips, bands] = area.last.axes().map(|last| last as usize / SIDE + 3);
        let (rows, shapes) = (vec![0; strips * bands * SIDE], vec![Vec::new(); 1 << KEY_BITS]);
        Self { rows, rows_per_strip: bands * SIDE, bands: vec![0; bands], shapes }
    }

    #[inline]
    pub(super) fn add(&mut self, strip: usize, band: usize, patch: &Patch) {
        *self.rows_from(strip, band * SIDE) = *patch;
        self.bands[band] |= 1 << strip;
    }

    #[inline]
    fn rows_from(&mut self, strip: usize, y: usize) -> &mut Patch {
        self.rows[strip * self.rows_per_strip + y..].first_chunk_mut().expect("there is a margin")
    }

    /// The patch that has any cell for its top-left one.
    #[inline]
    fn window(&mut self, corner: Cell) -> u16x16 {
        let [x, y] = corner.axes().map(|position| position as usize);
        let (west, east) = (u16x16::from(*self.rows_from(x / SIDE, y)), u16x16::from(*self.rows_from(x / SIDE + 1, y)));
        west >> (x % SIDE) as u32 | east << 1u32 << (SIDE - 1 - x % SIDE) as u32
    }

    /// Takes away some cells of such a patch.
    #[inline]
    fn remove(&mut self, corner: Cell, cells: u16x16) {
        let [x, y] = corner.axes().map(|position| position as usize);
        let parts = [cells << (x % SIDE) as u32, cells >> 1u32 >> (SIDE - 1 - x % SIDE) as u32];
        for (strip, part) in (x / SIDE..).zip(parts) {
            let rows = self.rows_from(strip, y);
            *rows = (u16x16::from(*rows) ^ part).into();
        }
    }

    /// The first cell of a band, in reading order.
    #[inline]
    fn first_in(&mut self, band: usize) -> Option<Cell> {
        let strips = bits::ones(self.bands[band]).map(|strip| strip as usize);
        // The first row of each patch and its strip, as one number, so that no branch picks the least.
        let top =
            |strip| occupied_rows(self.rows_from(strip, band * SIDE)).trailing_zeros() as usize * MAX_STRIPS + strip;
        let top = strips.map(top).min().filter(|&top| top / MAX_STRIPS < SIDE)?;
        let (strip, y) = (top % MAX_STRIPS, band * SIDE + top / MAX_STRIPS);
        Some(Cell { x: (strip * SIDE) as i64 + i64::from(self.rows_from(strip, y)[0].trailing_zeros()), y: y as i64 })
    }

    /// Takes away the cluster of a cell.
    fn take_cluster(&mut self, first: Cell) -> Vec<StateCell> {
        // The first cell is found again as the first of its own surroundings.
        let (mut cells, mut done, mut around) = (Vec::with_capacity(32), 0, Some(first));
        while let Some(corner) = around.map(|cell| Area::of(cell).widened(CONTACT).first) {
            let near = self.window(corner) & u16x16::from(NEAR);
            self.remove(corner, near);
            let packed = near.as_array()[..5].iter().rev().fold(0, |all, &row| all << 8 | u64::from(row));
            let offsets = bits::ones(packed).map(|at| Cell { x: (at % 8).into(), y: (at / 8).into() });
            cells.extend(offsets.map(|offset| StateCell::new(corner + offset, 1)));
            done += 1;
            around = cells.get(done).map(|cell| cell.cell());
        }
        cells.sort_unstable();
        cells
    }

    /// Takes away all cells, and adds their clusters to `parts`.
    pub(super) fn take_clusters(&mut self, classifier: &mut Classifier, parts: &mut Parts) {
        for band in 0..self.bands.len() {
            while let Some(first) = self.first_in(band) {
                let window = self.window(first + WINDOW.first);
                let key = key(window.as_array());
                if let Some(shape) = self.shapes[key].iter().find(|shape| shape.is_in(window)) {
                    parts.add_group(shape.group.shifted(first));
                    self.remove(first + WINDOW.first, shape.cells);
                    continue;
                }
                let cells = self.take_cluster(first);
                let Some(group) = classifier.with_short_period(&cells) else {
                    parts.add_cluster(cells);
                    continue;
                };
                if self.shapes[key].len() < MAX_SHAPES_PER_KEY {
                    self.shapes[key].extend(Shape::of(&group, first));
                }
                parts.add_group(group);
            }
        }
        self.bands.fill(0);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::cells_of;
    use crate::analysis::clusters::clusters;
    use crate::model::{Point, World};
    use crate::search::soup::soup;
    use crate::system::{Error, Tuning};
    use crate::universe::Universe;

    #[test]
    fn clusters_are_those_of_a_list_whatever_shapes_have_been_learnt() -> Result<(), Error> {
        let mut classifier = Classifier::new(&World::default(), &Tuning::default())?;
        let mut bitmap = Bitmap::new(Area { first: Cell { x: 16, y: 16 }, last: Cell { x: 400, y: 400 } });
        for seed in 0..200 {
            let mut universe = Universe::new(World::new(soup(&seed.to_string()).shift(&Point::new(200, 200))))?;
            universe.advance(seed + 100u32)?;
            let cells = cells_of(universe.world()?.pattern())?;
            for [x, y] in cells.iter().map(|cell| cell.cell().axes().map(|position| position as usize)) {
                let mut patch = *bitmap.rows_from(x / SIDE, y / SIDE * SIDE);
                patch[y % SIDE] |= 1 << (x % SIDE);
                bitmap.add(x / SIDE, y / SIDE, &patch);
            }
            let mut parts = Parts::default();
            bitmap.take_clusters(&mut classifier, &mut parts);
            let expected = clusters(&cells, CONTACT);
            assert_eq!(Vec::from_iter((0..expected.len()).map(|part| parts.cells(part).clone())), expected, "{seed}");
            assert!(bitmap.rows.iter().all(|&row| row == 0));
        }
        assert!(bitmap.shapes.iter().flatten().count() > 20, "few shapes were known by a mask");
        Ok(())
    }
}
