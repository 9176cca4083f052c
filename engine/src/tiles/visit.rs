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

/// The rows before the first piece, so that the whole of its frame has a place; they also take what is not wanted.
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

/// A thread's working space.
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

/// A band of a tile, with the halo from the same rows of the tiles to the west and east.
#[inline(always)]
fn join(west: &Band, centre: &Band, east: &Band, shape: &Shape) -> Band {
    let mut band = *centre;
    for y in 0..HALO {
        band[y] |= (west[y] >> (shape.west_width & 63)) | (east[y] << (shape.width & 63));
    }
    band
}

#[inline(always)]
fn beside<'a>(cells: &'a [Cells], shape: &Shape, middle: usize) -> [&'a Cells; 3] {
    let tile = |direction: usize| &cells[shape.around[direction] as usize];
    [tile(middle - 1), tile(middle), tile(middle + 1)]
}

/// The halo above or below, from the rows of those tiles that begin at `y`.
#[inline(always)]
fn halo(cells: &[Cells], shape: &Shape, middle: usize, y: usize) -> Band {
    let band = |cells: &Cells| *cells[y.min(SIDE - HALO)..].first_chunk().expect("a band lies within its tile");
    let [west, centre, east] = beside(cells, shape, middle);
    join(&band(west), &band(centre), &band(east), shape)
}

/// Puts a piece on the bench. It may write past the piece's end, but never before its start.
#[inline(always)]
fn gather(cells: &[Cells], shape: &Shape, frame: usize, rows: Range<usize>, bench: &mut [u64]) {
    let north = halo(cells, shape, NORTH, usize::from(shape.north_height).wrapping_sub(HALO));
    bench[std::hint::select_unpredictable(rows.start < HALO, frame, 0)..][..HALO].copy_from_slice(&north);
    let bands = rows.start.saturating_sub(HALO) / HALO..(rows.end / HALO + 1).min(SIDE / HALO);
    let [west, centre, east] = beside(cells, shape, CENTRE);
    let (west, centre, east) = (west.as_chunks().0, centre.as_chunks().0, east.as_chunks().0);
    let own: &mut [Band] = bench[frame + HALO..][..SIDE].as_chunks_mut().0;
    for band in bands {
        own[band] = join(&west[band], &centre[band], &east[band], shape);
    }
    bench[frame + HALO + usize::from(shape.height)..][..HALO].copy_from_slice(&halo(cells, shape, SOUTH, 0));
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
