//! Advances the tiles that are awake.

use super::{ALL_DIRECTIONS, CENTRE, Cells, Directions, HALO, SIDE, Shape};
use crate::bits::low_bits;
use crate::kernel::{Circuit, Frame, Job, Lanes};

const WEST: usize = CENTRE - 1;
const EAST: usize = CENTRE + 1;
const NORTH: usize = CENTRE - 3;
const SOUTH: usize = CENTRE + 3;

/// The tiles that can see any of the given cells of a tile, itself included.
#[inline(always)]
pub(super) fn witnesses(cells: &[u64; SIDE], shape: &Shape) -> Directions {
    let (width, height) = (usize::from(shape.width), usize::from(shape.height).clamp(HALO, SIDE));
    let across = |rows: &[u64]| {
        let columns = rows.iter().fold(0, |columns, row| columns | row);
        let any = |mask: u64| Directions::from(columns & mask != 0);
        any(0xf << HALO) | (any(!0) << 1) | (any(0xf << width) << 2)
    };
    across(&cells[..HALO]) | (across(cells) << 3) | (across(&cells[height - HALO..height]) << 6)
}

/// Advances some tiles by up to [`HALO`] generations, and says for each who must look at it again.
pub(super) struct Visit<'a> {
    pub(super) tiles: &'a [u32],
    pub(super) shapes: &'a [Shape],
    pub(super) before: &'a [Cells],
    /// The new cells, from tile number `first` on.
    pub(super) after: &'a mut [Cells],
    pub(super) first: usize,
    pub(super) changes: &'a mut [Directions],
    pub(super) generations: usize,
}

impl Visit<'_> {
    /// Puts a tile in the frame, with its halo around it.
    #[inline(always)]
    fn gather(&self, shape: &Shape, frame: &mut Frame) {
        let (west_width, width) = (shape.west_width & 63, shape.width & 63);
        let (north_height, height) =
            (usize::from(shape.north_height).clamp(HALO, SIDE), usize::from(shape.height).min(SIDE));
        let join = |middle: usize, from: usize, rows: &mut [u64]| {
            let cells = |direction: usize| &self.before[shape.around[direction] as usize][from..][..rows.len()];
            let (west, centre, east) = (cells(middle - 1), cells(middle), cells(middle + 1));
            for (index, row) in rows.iter_mut().enumerate() {
                *row = (west[index] >> west_width) | centre[index] | (east[index] << width);
            }
        };
        let rows = frame.rows_mut();
        join(NORTH, north_height - HALO, &mut rows[..HALO]);
        join(CENTRE, 0, &mut rows[HALO..HALO + SIDE]);
        join(SOUTH, 0, &mut rows[HALO + height..][..HALO]);
    }
}

/// Kills whatever was born beyond a dead edge.
#[inline(always)]
fn wall_in(frame: &mut Frame, shape: &Shape) {
    let open = |direction: usize| (shape.open >> direction) & 1 != 0;
    let left = if open(WEST) { !0 } else { !0 << HALO };
    let right = if open(EAST) { !0 } else { low_bits(u64::from(shape.width) + HALO as u64) };
    let rows = frame.rows_mut();
    rows.iter_mut().for_each(|row| *row &= left & right);
    if !open(NORTH) {
        rows[HALO - 1] = 0;
    }
    if !open(SOUTH) {
        rows[HALO + usize::from(shape.height)] = 0;
    }
}

impl Job for Visit<'_> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self, circuit: &mut impl Circuit<L>) {
        let (mut frame, mut spare) = (&mut Frame::default(), &mut Frame::default());
        for (index, &tile) in self.tiles.iter().enumerate() {
            let shape = &self.shapes[tile as usize];
            self.gather(shape, frame);
            for generation in 1..=self.generations {
                if generation < self.generations {
                    frame.step(circuit, 0..64, spare);
                } else {
                    frame.step(circuit, HALO..HALO + SIDE, spare);
                }
                (frame, spare) = (spare, frame);
                if shape.open != ALL_DIRECTIONS {
                    wall_in(frame, shape);
                }
            }
            let rows = &mut frame.rows_mut()[HALO..HALO + SIDE];
            if usize::from(shape.height) < SIDE {
                rows[shape.height.into()..].fill(0);
            }
            let columns = low_bits(shape.width.into()) << HALO;
            let (before, after) = (&self.before[tile as usize], &mut self.after[tile as usize - self.first]);
            let mut changed = [0; SIDE];
            for y in 0..SIDE {
                after[y] = rows[y] & columns;
                changed[y] = after[y] ^ before[y];
            }
            self.changes[index] = witnesses(&changed, shape);
        }
    }
}
