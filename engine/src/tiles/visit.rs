//! Advances the tiles that are awake.

use std::ops::Range;

use super::{ALL_DIRECTIONS, CENTRE, Cells, HALO, SIDE, Shape};
use crate::bits::low_bits;
use crate::kernel::{Circuit, Frame, Job, Lanes};

const WEST: usize = CENTRE - 1;
const EAST: usize = CENTRE + 1;
const NORTH: usize = CENTRE - 3;
const SOUTH: usize = CENTRE + 3;

/// The rows of a tile that changed: anywhere, and within the halos of its neighbours to the west and to the east.
#[derive(Clone, Copy, Default)]
pub(super) struct Changes {
    pub(super) rows: u64,
    pub(super) west: u64,
    pub(super) east: u64,
}

impl Changes {
    /// Takes note of the changed cells of the rows from `y` on.
    #[inline(always)]
    pub(super) fn add<L: Lanes>(&mut self, y: usize, changed: L, shape: &Shape) {
        let halo = low_bits(HALO as u64);
        self.rows |= changed.occupied() << y;
        self.west |= (changed & L::splat(halo << HALO)).occupied() << y;
        self.east |= (changed & L::splat(halo << (shape.width & 63))).occupied() << y;
    }
}

/// Advances some tiles by up to [`HALO`] generations, and says for each what changed.
pub(super) struct Visit<'a> {
    pub(super) tiles: &'a [u32],
    pub(super) shapes: &'a [Shape],
    pub(super) stirred: &'a [u64],
    pub(super) before: &'a [Cells],
    /// The new cells, from tile number `first` on.
    pub(super) after: &'a mut [Cells],
    pub(super) first: usize,
    pub(super) changes: &'a mut [Changes],
    pub(super) generations: usize,
}

impl Visit<'_> {
    /// Puts the rows of a tile that `rows` depend on in the frame, with the halo around them.
    #[inline(always)]
    fn gather(&self, shape: &Shape, rows: &Range<usize>, frame: &mut Frame) {
        let (west_width, width) = (shape.west_width & 63, shape.width & 63);
        let beside = |middle: usize| [middle - 1, middle, middle + 1].map(|at| &self.before[shape.around[at] as usize]);
        let join = |[west, centre, east]: [&Cells; 3], from: usize, rows: &mut [u64]| {
            let [west, centre, east] = [west, centre, east].map(|cells| &cells[from..][..HALO]);
            let joined: [u64; HALO] = std::array::from_fn(|y| (west[y] >> west_width) | centre[y] | (east[y] << width));
            rows[..HALO].copy_from_slice(&joined);
        };
        let (frame, height, middle) = (frame.rows_mut(), usize::from(shape.height).min(SIDE), beside(CENTRE));
        if rows.start < HALO {
            join(beside(NORTH), usize::from(shape.north_height).clamp(HALO, SIDE) - HALO, frame);
        }
        for band in rows.start.saturating_sub(HALO) / HALO..(rows.end + HALO).min(SIDE).div_ceil(HALO) {
            join(middle, band * HALO, &mut frame[HALO + band * HALO..]);
        }
        if rows.end + HALO > height {
            join(beside(SOUTH), 0, &mut frame[HALO + height..]);
        }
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
            // Row y of the tile sees rows y to y + 2 * HALO of the frame.
            let stirred = self.stirred[tile as usize];
            let first = (stirred.trailing_zeros() as usize).saturating_sub(2 * HALO);
            let end = (64 - stirred.leading_zeros() as usize).min(SIDE);
            let vectors = first / L::WORDS..end.div_ceil(L::WORDS);
            let rows = vectors.start * L::WORDS..vectors.end * L::WORDS;
            self.gather(shape, &rows, frame);
            for generation in 1..=self.generations {
                let margin = if generation < self.generations { HALO } else { 0 };
                frame.step(circuit, rows.start + HALO - margin..rows.end + HALO + margin, spare);
                (frame, spare) = (spare, frame);
                if shape.open != ALL_DIRECTIONS {
                    wall_in(frame, shape);
                }
            }
            let next = &mut frame.rows_mut()[HALO..HALO + SIDE];
            if usize::from(shape.height) < SIDE {
                next[shape.height.into()..].fill(0);
            }
            let (columns, mut changes) = (L::splat(low_bits(shape.width.into()) << HALO), Changes::default());
            let (before, after) = (&self.before[tile as usize], &mut self.after[tile as usize - self.first]);
            for y in vectors.map(|vector| vector * L::WORDS) {
                let cells = L::load(&next[y..]) & columns;
                cells.store(&mut after[y..]);
                changes.add(y, cells ^ L::load(&before[y..]), shape);
            }
            self.changes[index] = changes;
        }
    }
}
