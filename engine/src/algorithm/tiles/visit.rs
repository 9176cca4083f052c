//! Advances the tiles that are awake.
//!
//! A tile's own loop over a few rows would spend its time on starting and ending. So the rows that matter in many
//! windows are laid end to end in a scratch buffer, and each generation is one long loop over all of them. Where two
//! segments meet they spoil each other's halo, which is thrown away anyway.

use std::ops::Range;

use super::store::{ALL_DIRECTIONS, CENTRE, Cells, HALO, Links, SIDE};
use crate::kernel::{Circuit, Job, Lanes, MAX_LANES, Rows, prefetch};
use crate::model::bits::low_bits;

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
    pub(super) fn add<L: Lanes>(&mut self, y: usize, changed: L, link: &Links) {
        let halo = low_bits(HALO as u64);
        self.rows |= changed.occupied() << y;
        self.west |= (changed & L::splat(halo << HALO)).occupied() << y;
        self.east |= (changed & L::splat(halo << (link.width & 63))).occupied() << y;
    }
}

/// The rows before the first segment, so that the whole of its window has a place.
const FIRST_ROW: usize = 64;
/// No segment is added once the scratch buffer has this many rows. It stays well within the first-level cache.
const LAST_START: usize = FIRST_ROW + 512;
const MAX_SEGMENTS: usize = 32;
/// So many visits ahead, the rows of a tile begin to load. Its links do so twice as far ahead.
const PREFETCH_DISTANCE: usize = 6;
/// Fewer tiles than this stay in the cache.
const MIN_TILES_TO_PREFETCH: usize = 1024;

/// Some rows of a tile, in the scratch buffer.
#[derive(Default)]
struct Segment {
    /// Where row 0 of the tile's window would be.
    window: usize,
    /// The rows that are computed. They see the same rows of the window, and `2 * HALO` more.
    rows: Range<usize>,
}

/// A task's working space.
#[derive(Default)]
pub(super) struct Scratch {
    rows: [Rows<{ LAST_START + 64 + 2 * MAX_LANES }>; 2],
    segments: [Segment; MAX_SEGMENTS],
    /// How many more live cells short steps wrote than they overwrote.
    pub(super) gains: [i64; MAX_LANES],
}

/// Advances some tiles by up to [`HALO`] generations, and says for each what changed.
pub(super) struct Visit<'a> {
    pub(super) tiles: &'a [u32],
    pub(super) links: &'a [Links],
    pub(super) dirty_rows: &'a [u64],
    pub(super) before: &'a [Cells],
    /// The new cells, from tile number `first` on.
    pub(super) after: &'a mut [Cells],
    pub(super) first: usize,
    pub(super) changes: &'a mut [Changes],
    pub(super) generations: usize,
    pub(super) scratch: &'a mut Scratch,
}

/// As many rows as a halo is deep.
type Band = [u64; HALO];

/// Three tiles side by side.
struct TileRow<'a> {
    tiles: [&'a Cells; 3],
    west_width: u8,
    width: u8,
}

impl<'a> TileRow<'a> {
    #[inline(always)]
    fn new(cells: &'a [Cells], link: &Links, middle: usize) -> Self {
        let tile = |direction: usize| &cells[link.around[direction] as usize];
        let (west_width, width) = (link.west_width & 63, link.width & 63);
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

/// The rows of a tile that the dirty rows of its window can reach, rounded out to multiples of `grain`.
#[inline(always)]
fn rows_to_compute(dirty_rows: u64, grain: usize) -> Range<usize> {
    let top = (dirty_rows.trailing_zeros() as usize).saturating_sub(2 * HALO) / grain * grain;
    top..(64 - dirty_rows.leading_zeros() as usize).min(SIDE).next_multiple_of(grain)
}

/// Starts to load most of what a visit to these rows of a tile reads and writes.
#[inline(always)]
fn prefetch_rows(before: &[Cells], after: &Cells, link: &Links, rows: Range<usize>) {
    let tile = |direction: usize| before.as_ptr().wrapping_add(link.around[direction] as usize);
    let tiles = [tile(WEST), tile(CENTRE), tile(EAST), after];
    for y in (rows.start.saturating_sub(MAX_LANES)..(rows.end + HALO).min(SIDE)).step_by(MAX_LANES) {
        for cells in tiles {
            prefetch(cells.cast::<u64>().wrapping_add(y));
        }
    }
    for (middle, y, is_read) in [(NORTH, SIDE - HALO, rows.start < HALO), (SOUTH, 0, rows.end + HALO > SIDE)] {
        for direction in (middle - 1..=middle + 1).filter(|_| is_read) {
            prefetch(tile(direction).cast::<u64>().wrapping_add(y));
        }
    }
}

/// Puts these rows of a window in the scratch buffer, and `2 * HALO` more. It may write past their end, but never
/// before them.
#[inline(always)]
fn gather(cells: &[Cells], link: &Links, window: usize, rows: Range<usize>, scratch: &mut [u64]) {
    let (window, height) = (&mut scratch[window..][..64], usize::from(link.height).min(SIDE));
    if rows.start < HALO {
        let north = TileRow::new(cells, link, NORTH).band(usize::from(link.north_height).wrapping_sub(HALO));
        window[..HALO].copy_from_slice(&north);
    }
    let middle = TileRow::new(cells, link, CENTRE);
    for band in rows.start.saturating_sub(HALO) / HALO..(rows.end / HALO + 1).min(SIDE / HALO) {
        window[HALO + band * HALO..][..HALO].copy_from_slice(&middle.band(band * HALO));
    }
    if rows.end + HALO > height {
        window[HALO + height..][..HALO].copy_from_slice(&TileRow::new(cells, link, SOUTH).band(0));
    }
    if usize::from(link.width.min(link.height)) < HALO {
        repeat_thin_tile(link, window, rows.start..rows.end + 2 * HALO);
    }
}

/// Round an axis that is shorter than a halo is deep, the halo holds several copies of the tile.
#[cold]
fn repeat_thin_tile(link: &Links, window: &mut [u64], rows: Range<usize>) {
    let (width, height) = (usize::from(link.width), usize::from(link.height));
    let source = |at: usize, length: usize| HALO + (at + HALO * length - HALO) % length;
    if height < HALO && link.is_open(NORTH) {
        (0..height + 2 * HALO).for_each(|y| window[y] = window[source(y, height)]);
    }
    if width < HALO && link.is_open(WEST) {
        for row in &mut window[rows] {
            *row = (0..width + 2 * HALO).fold(0, |all, x| all | ((*row >> source(x, width)) & 1) << x);
        }
    }
}

/// Clears whatever was born beyond a dead edge.
#[inline(always)]
fn clear_beyond_edges(link: &Links, Segment { window, rows }: &Segment, scratch: &mut [u64]) {
    let left = if link.is_open(WEST) { !0 } else { !0 << HALO };
    let right = if link.is_open(EAST) { !0 } else { low_bits(u64::from(link.width) + HALO as u64) };
    let (window, rows) = (&mut scratch[*window..], rows.start..rows.end + 2 * HALO);
    window[rows.clone()].iter_mut().for_each(|row| *row &= left & right);
    for (direction, outside) in [(NORTH, HALO - 1), (SOUTH, HALO + usize::from(link.height))] {
        if !link.is_open(direction) && rows.contains(&outside) {
            window[outside] = 0;
        }
    }
}

/// What the new rows of a tile are compared with.
enum Baseline<'a> {
    LastStep(&'a Cells),
    /// The rows that they overwrite. The gain in population is added up, lane by lane.
    StepBefore(&'a mut [i64; MAX_LANES]),
}

/// Takes a segment's rows from the scratch buffer.
#[inline(always)]
fn store<L: Lanes>(
    link: &Links,
    segment: &Segment,
    scratch: &mut [u64],
    mut baseline: Baseline,
    after: &mut Cells,
) -> Changes {
    let (next, rows) = (&mut scratch[segment.window + HALO..][..SIDE], segment.rows.clone());
    if usize::from(link.height) < rows.end {
        next[rows.start.max(link.height.into())..rows.end].fill(0);
    }
    let (columns, mut changes) = (L::splat(low_bits(link.width.into()) << HALO), Changes::default());
    for vector in rows.start / L::WORDS..rows.end.min(SIDE) / L::WORDS {
        let y = vector * L::WORDS;
        let cells = L::load(&next[y..]) & columns;
        let earlier = match &mut baseline {
            Baseline::LastStep(before) => L::load(&before[y..]),
            Baseline::StepBefore(gains) => {
                cells.store(&mut next[y..]);
                for ((gain, new), old) in gains.iter_mut().zip(&next[y..][..L::WORDS]).zip(&after[y..][..L::WORDS]) {
                    *gain += i64::from(new.count_ones()) - i64::from(old.count_ones());
                }
                L::load(&after[y..])
            }
        };
        changes.add(y, cells ^ earlier, link);
        cells.store(&mut after[y..]);
    }
    changes
}

impl Job for Visit<'_> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self, circuit: &mut impl Circuit) {
        let Self { mut tiles, links, dirty_rows, before, after, first, changes, generations, scratch } = self;
        let (Scratch { rows: [one, other], segments, gains }, mut changes) = (scratch, changes.iter_mut());
        let (mut scratch, mut previous, grain) = (one, other, L::WORDS.max(HALO));
        while !tiles.is_empty() {
            let (mut count, mut end, mut has_edge) = (0, FIRST_ROW, false);
            for &tile in tiles {
                if links.len() >= MIN_TILES_TO_PREFETCH
                    && let Some(&far) = tiles.get(count + 2 * PREFETCH_DISTANCE)
                {
                    let near = tiles[count + PREFETCH_DISTANCE] as usize;
                    prefetch(&links[far as usize]);
                    prefetch_rows(before, &after[near - first], &links[near], rows_to_compute(dirty_rows[near], grain));
                }
                let link = &{ links[tile as usize] };
                let Range { start: top, end: bottom } = rows_to_compute(dirty_rows[tile as usize], grain);
                gather(before, link, end - top, top..bottom, scratch.rows_mut());
                segments[count] = Segment { window: end - top, rows: top..bottom };
                count += 1;
                end += bottom - top + 2 * HALO;
                has_edge |= link.open != ALL_DIRECTIONS;
                if end >= LAST_START || count == MAX_SEGMENTS {
                    break;
                }
            }
            let batch;
            (batch, tiles) = tiles.split_at(count);
            for generation in 0..generations {
                scratch.step::<L>(circuit, generation, FIRST_ROW..end, previous);
                (scratch, previous) = (previous, scratch);
                for (&tile, segment) in batch.iter().zip(&*segments).take_while(|_| has_edge) {
                    clear_beyond_edges(&links[tile as usize], segment, scratch.rows_mut());
                }
            }
            for ((&tile, segment), changes) in batch.iter().zip(&*segments).zip(&mut changes) {
                let (tile, link) = (tile as usize, &{ links[tile as usize] });
                let after = &mut after[tile - first];
                // Two calls, so that neither loop has to ask.
                *changes = match generations {
                    HALO => store::<L>(link, segment, scratch.rows_mut(), Baseline::LastStep(&before[tile]), after),
                    _ => store::<L>(link, segment, scratch.rows_mut(), Baseline::StepBefore(gains), after),
                };
            }
        }
    }
}
