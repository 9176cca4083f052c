//! Advances the tiles that are awake.
//!
//! A tile's own loop over a few rows would spend its time on starting and ending. So the rows that matter in many
//! frames are laid end to end on a bench, and each generation is one long loop over all of them. Where two pieces meet
//! they spoil each other's halo, which was to be thrown away anyway.

use std::ops::Range;

use super::{ALL_DIRECTIONS, CENTRE, Cells, HALO, SIDE, Shape};
use crate::bits::low_bits;
use crate::kernel::{Circuit, Job, Lanes, MAX_LANES, Rows};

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

/// The rows before the first piece, so that the whole of its frame has a place.
const LEAD: usize = 64;
/// No piece is added once the bench has this many rows. It stays well within the first cache.
const FULL: usize = LEAD + 512;
const MOST_PIECES: usize = 32;

/// Some rows of a tile, on the bench.
#[derive(Default)]
struct Piece {
    /// Where row 0 of the tile's frame would be.
    frame: usize,
    /// The rows that are computed. They see the same rows of the frame, and `2 * HALO` more.
    rows: Range<usize>,
}

/// A task's working space.
#[derive(Default)]
pub(super) struct Bench {
    rows: [Rows<{ FULL + 64 + 2 * MAX_LANES }>; 2],
    pieces: [Piece; MOST_PIECES],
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
    pub(super) bench: &'a mut Bench,
}

/// As many rows as a halo is deep.
type Band = [u64; HALO];

/// Three tiles side by side.
struct Beside<'a> {
    tiles: [&'a Cells; 3],
    west_width: u8,
    width: u8,
}

impl<'a> Beside<'a> {
    #[inline(always)]
    fn new(cells: &'a [Cells], shape: &Shape, middle: usize) -> Self {
        let tile = |direction: usize| &cells[shape.around[direction] as usize];
        let (west_width, width) = (shape.west_width & 63, shape.width & 63);
        Self { tiles: [tile(middle - 1), tile(middle), tile(middle + 1)], west_width, width }
    }

    /// The band of the middle tile that begins at row `y`, with the halo on either side.
    #[inline(always)]
    fn band(&self, y: usize) -> Band {
        let ([west, centre, east], mut band) = (self.tiles, [0; HALO]);
        for (y, row) in (y.min(SIDE - HALO)..SIDE).zip(&mut band) {
            *row = (west[y] >> self.west_width) | centre[y] | (east[y] << self.width);
        }
        band
    }
}

/// Puts these rows of a frame on the bench, and `2 * HALO` more. It may write past their end, but never before them.
#[inline(always)]
fn gather(cells: &[Cells], shape: &Shape, frame: usize, rows: Range<usize>, bench: &mut [u64]) {
    let (frame, height) = (&mut bench[frame..][..64], usize::from(shape.height).min(SIDE));
    if rows.start < HALO {
        let north = Beside::new(cells, shape, NORTH).band(usize::from(shape.north_height).wrapping_sub(HALO));
        frame[..HALO].copy_from_slice(&north);
    }
    let middle = Beside::new(cells, shape, CENTRE);
    for band in rows.start.saturating_sub(HALO) / HALO..(rows.end / HALO + 1).min(SIDE / HALO) {
        frame[HALO + band * HALO..][..HALO].copy_from_slice(&middle.band(band * HALO));
    }
    if rows.end + HALO > height {
        frame[HALO + height..][..HALO].copy_from_slice(&Beside::new(cells, shape, SOUTH).band(0));
    }
}

/// Kills whatever was born beyond a dead edge.
#[inline(always)]
fn wall_in(shape: &Shape, Piece { frame, rows }: &Piece, bench: &mut [u64]) {
    let open = |direction: usize| (shape.open >> direction) & 1 != 0;
    let left = if open(WEST) { !0 } else { !0 << HALO };
    let right = if open(EAST) { !0 } else { low_bits(u64::from(shape.width) + HALO as u64) };
    let (frame, rows) = (&mut bench[*frame..], rows.start..rows.end + 2 * HALO);
    frame[rows.clone()].iter_mut().for_each(|row| *row &= left & right);
    for (direction, wall) in [(NORTH, HALO - 1), (SOUTH, HALO + usize::from(shape.height))] {
        if !open(direction) && rows.contains(&wall) {
            frame[wall] = 0;
        }
    }
}

/// Takes a piece's rows from the bench.
#[inline(always)]
fn store<L: Lanes>(shape: &Shape, piece: &Piece, bench: &mut [u64], before: &Cells, after: &mut Cells) -> Changes {
    let (next, rows) = (&mut bench[piece.frame + HALO..][..SIDE], piece.rows.clone());
    if usize::from(shape.height) < rows.end {
        next[rows.start.max(shape.height.into())..rows.end].fill(0);
    }
    let (columns, mut changes) = (L::splat(low_bits(shape.width.into()) << HALO), Changes::default());
    for vector in rows.start / L::WORDS..rows.end.min(SIDE) / L::WORDS {
        let y = vector * L::WORDS;
        let cells = L::load(&next[y..]) & columns;
        cells.store(&mut after[y..]);
        changes.add(y, cells ^ L::load(&before[y..]), shape);
    }
    changes
}

impl Job for Visit<'_> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self, circuit: &mut impl Circuit<L>) {
        let Self { mut tiles, shapes, stirred, before, after, first, changes, generations, bench } = self;
        let (Bench { rows: [one, other], pieces }, mut changes) = (bench, changes.iter_mut());
        let (mut bench, mut spare, grain) = (one, other, L::WORDS.max(HALO));
        while !tiles.is_empty() {
            let (mut count, mut end, mut walled) = (0, LEAD, false);
            for &tile in tiles {
                let (shape, stirred) = (&{ shapes[tile as usize] }, stirred[tile as usize]);
                let top = (stirred.trailing_zeros() as usize).saturating_sub(2 * HALO) / grain * grain;
                let bottom = (64 - stirred.leading_zeros() as usize).min(SIDE).next_multiple_of(grain);
                gather(before, shape, end - top, top..bottom, bench.rows_mut());
                pieces[count] = Piece { frame: end - top, rows: top..bottom };
                count += 1;
                (end, walled) = (end + bottom - top + 2 * HALO, walled | (shape.open != ALL_DIRECTIONS));
                if end >= FULL || count == MOST_PIECES {
                    break;
                }
            }
            let batch;
            (batch, tiles) = tiles.split_at(count);
            for _ in 0..generations {
                bench.step(circuit, LEAD..end, spare);
                (bench, spare) = (spare, bench);
                for (&tile, piece) in batch.iter().zip(&*pieces).take_while(|_| walled) {
                    wall_in(&shapes[tile as usize], piece, bench.rows_mut());
                }
            }
            for ((&tile, piece), changes) in batch.iter().zip(&*pieces).zip(&mut changes) {
                let (tile, shape) = (tile as usize, &{ shapes[tile as usize] });
                *changes = store::<L>(shape, piece, bench.rows_mut(), &before[tile], &mut after[tile - first]);
            }
        }
    }
}
