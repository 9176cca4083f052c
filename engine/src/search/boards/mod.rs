//! Small boards on which several soups run side by side.
//!
//! One soup has only a dozen vectors of cells that change, which is too little to keep the processor busy, and tiles
//! would spend most of their time on finding those. Here every place has a fixed address, and one loop serves all the
//! soups. A board is cut into upright strips and level bands, which cross in patches of 16x16 cells. A step is four
//! generations, and computes only the patches near a cell that is not as it was two generations before.

mod list;
mod outline;
mod set;
mod step;

use list::List;
use outline::Outline;
use set::{Set, with_neighbours};
use step::StepPatches;
use wide::u16x16;

use crate::kernel::patches::{MAX_PER_VECTOR, PATCHES_PER_STRIP, Patch, Phase, Place, SIDE, STRIPS};
use crate::kernel::{Kernel, PatchVector};
use crate::model::area::{Area, Cell};
use crate::model::bits;
use crate::model::rule::Parity;
use crate::model::state_cell::StateCell;
use crate::search::bitmap::Bitmap;
use crate::system::Error;
use crate::system::memory::Buffer;

/// More are no quicker, since they crowd the L1 cache.
pub(super) const BOARDS: usize = 2;
/// The generations in a step.
pub(super) const STEP: usize = 4;
const STRIPS_PER_BOARD: usize = STRIPS / BOARDS;

/// The generations for which what lies in [`ROOM`] is sure to stay clear of the edges.
pub(super) const SAFE_GENERATIONS: usize = 24;
/// The cells that may be alive when the boards advance. No change may wake the outermost vectors.
pub(super) const ROOM: Area = {
    let margin = ((SAFE_GENERATIONS + STEP).next_multiple_of(SIDE) + MAX_PER_VECTOR * SIDE) as i64;
    // With an even number of bands the middle is a corner, where a young soup wakes the fewest patches.
    let (width, height) = ((STRIPS_PER_BOARD * SIDE) as i64, (PATCHES_PER_STRIP * SIDE) as i64);
    Area { first: Cell { x: margin, y: margin }, last: Cell { x: width - 1 - margin, y: height - 1 - margin } }
};

/// Some bands, a bit for each.
type Bands = u64;

/// The numbers of some bands or strips.
#[inline(always)]
fn each(lines: u64) -> impl Iterator<Item = usize> {
    bits::ones(lines).map(|line| line as usize)
}

fn place(board: usize, strip: usize, band: usize) -> Place {
    Place::new(board * STRIPS_PER_BOARD + strip, band)
}

struct Sets {
    /// The patches that have a live cell in either phase, or lie where cells were edited since the last step.
    used: Set,
    /// Those that a change can reach in the next step.
    awake: Set,
    /// Those that have been stepped since `used` was brought up to date.
    stepped: Set,
}

/// How the last step has left a board.
#[derive(Clone, Copy, Default)]
struct Summary {
    /// The outline of the used patches, and of those among them that are asleep.
    used: Outline,
    asleep: Outline,
    /// The number of cells that are not as they were two generations ago.
    changes: u64,
}

pub(super) struct Boards {
    kernel: Kernel,
    /// The last even generation, which is the present one, and the last odd one.
    phases: Buffer<Phase>,
    sets: Sets,
    summaries: [Summary; BOARDS],
    list: Box<List>,
}

impl Boards {
    pub(super) fn new(kernel: &Kernel) -> Result<Self, Error> {
        Ok(Self {
            kernel: kernel.for_patches(),
            phases: Buffer::zeroed(2)?,
            sets: Sets { used: Set::EMPTY, awake: Set::EMPTY, stepped: Set::EMPTY },
            summaries: Default::default(),
            list: List::new(),
        })
    }

    pub(super) fn clear(&mut self, board: usize) {
        let Sets { used, awake, .. } = &mut self.sets;
        // A circuit's sums reach into the next strip.
        for strip in each(with_neighbours(used.strips[board]) | awake.strips[board]) {
            let [west, own, east] = [strip - 1, strip, strip + 1].map(|strip| used.bands[board][strip]);
            for band in each(west | own | east | awake.bands[board][strip]) {
                self.phases.iter_mut().for_each(|phase| phase.clear(place(board, strip, band)));
            }
        }
        used.clear(board);
        awake.clear(board);
        self.summaries[board] = Summary::default();
    }

    /// Brings dead cells to life and kills live ones, as an edit would.
    pub(super) fn toggle(&mut self, board: usize, cells: impl Iterator<Item = Cell>) {
        let (even, mut edited) = (&mut self.phases[0].cells, None::<Area>);
        for cell in cells {
            let [x, y] = cell.axes().map(|position| position as usize);
            even.patch_mut(place(board, x / SIDE, y / SIDE))[y % SIDE] ^= 1 << (x % SIDE);
            edited = Some(edited.map_or(Area::of(cell), |area| area.union(Area::of(cell))));
        }
        let Some(edited) = edited else { return };
        let [edited, reached] = [edited, edited.widened(STEP as i64)].map(Outline::around);
        self.sets.used.add(board, edited);
        self.sets.awake.add(board, reached);
        self.summaries[board].used = self.summaries[board].used.union(edited);
    }

    /// Advances every board by a multiple of four generations, from 4 to 24.
    pub(super) fn advance(&mut self, generations: u64) {
        debug_assert!(generations.is_multiple_of(STEP as u64) && (1..=SAFE_GENERATIONS as u64).contains(&generations));
        let Self { kernel, phases, sets, summaries, list } = self;
        let phases = phases.first_chunk_mut().expect("there are two phases");
        *summaries = kernel.run(Parity::Even, StepPatches { phases, sets, list, steps: generations as usize / STEP });
    }

    /// The number of cells that are not as they were two generations ago.
    pub(super) fn changes(&self, board: usize) -> u64 {
        self.summaries[board].changes
    }

    /// The whole patches that hold all the cells of a board.
    pub(super) fn extent(&self, board: usize) -> Option<Area> {
        self.summaries[board].used.area()
    }

    /// The outermost bands or strips of a board, where they lie apart from the rest and all change, as spaceships do.
    /// Each comes with the outline of the rest.
    pub(super) fn outliers(&self, board: usize) -> impl Iterator<Item = [Outline; 2]> + use<> {
        let Summary { used, asleep, .. } = self.summaries[board];
        used.ends_without(asleep)
    }

    /// Replaces a list by the cells of a board, in no order.
    pub(super) fn list(&self, board: usize, list: &mut Vec<StateCell>) {
        self.list_within(board, self.summaries[board].used, list);
    }

    pub(super) fn list_within(&self, board: usize, wanted: Outline, list: &mut Vec<StateCell>) {
        list.clear();
        self.for_each_patch(board, wanted, |strip, band, patch| {
            let corner = Cell { x: strip as i64, y: band as i64 } * SIDE as i64;
            for (quarter, rows) in patch.as_chunks::<4>().0.iter().enumerate() {
                let word = rows.iter().rev().fold(0, |all, &row| all << SIDE | u64::from(row));
                let offsets = each(word).map(|at| Cell { x: (at % SIDE) as i64, y: (4 * quarter + at / SIDE) as i64 });
                list.extend(offsets.map(|offset| StateCell::new(corner + offset, 1)));
            }
        });
    }

    pub(super) fn population(&self, board: usize) -> u32 {
        self.population_within(board, self.summaries[board].used)
    }

    pub(super) fn population_within(&self, board: usize, wanted: Outline) -> u32 {
        let mut count = 0;
        self.for_each_patch(board, wanted, |_, _, patch| count += u16x16::from_rows(patch).population());
        count as u32
    }

    /// Adds the cells of a board to a bitmap.
    pub(super) fn draw(&self, board: usize, bitmap: &mut Bitmap) {
        self.for_each_patch(board, self.summaries[board].used, |strip, band, patch| bitmap.add(strip, band, patch));
    }

    /// Visits the used patches within an outline, each with its strip and its band.
    fn for_each_patch(&self, board: usize, wanted: Outline, mut visit: impl FnMut(usize, usize, &Patch)) {
        let even = &self.phases[0].cells;
        for strip in each(wanted.strips) {
            for band in each(self.sets.used.bands[board][strip] & wanted.bands) {
                visit(strip, band, even.patch(place(board, strip, band)));
            }
        }
    }
}

#[cfg(test)]
mod tests;
