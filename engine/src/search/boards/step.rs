//! Advances the bands that are near a change, where they lie.
//!
//! No change can reach the rows next to such bands within a step, so those only alternate between the two phases that
//! the board has for them. Each loop here runs over one list of the bands of all boards: loops over the few bands of
//! one strip would end where the processor cannot foresee it, and that costs more than the rule does.

use super::{
    BAND_HEIGHT, BANDS_PER_STRIP, BOARDS, Bands, COLUMNS, HALO, Rows, STRIDE, STRIP_WIDTH, STRIPS, Strips, address,
    strips,
};
use crate::bits;
use crate::kernel::{Circuit, Job, Lanes};

/// The columns that the strips to the west and to the east borrow.
const WEST: u64 = COLUMNS & !(COLUMNS << HALO);
const EAST: u64 = COLUMNS & !(COLUMNS >> HALO);
/// Bands are listed this many at a time, whether or not a strip has so many, which saves a branch.
const LISTED_TOGETHER: usize = 6;

/// For each set of rows that have changed in a band, a bit for the band above, for itself and for the band below, if
/// the change can reach it in a step.
const REACHED: [u8; 1 << BAND_HEIGHT] = {
    let (mut table, mut rows) = ([0; _], 1);
    while rows < table.len() {
        table[rows] = (rows % (1 << HALO) != 0) as u8 | 0b10 | ((rows >> (BAND_HEIGHT - HALO) != 0) as u8) << 2;
        rows += 1;
    }
    table
};

/// Where a band is, in one word. The ranges of its parts spare every check of bounds.
#[derive(Clone, Copy, Default)]
pub(super) struct Place(u32);

impl Place {
    #[inline(always)]
    fn new(strip: usize, band: u32) -> Self {
        Self(((strip << 24) + address(strip - 1, 0)) as u32 + band * ((1 << 16) + BAND_HEIGHT as u32))
    }

    #[inline(always)]
    fn address(self) -> usize {
        usize::from(self.0 as u16) + STRIDE
    }

    #[inline(always)]
    fn band(self) -> u32 {
        (self.0 >> 16) % Bands::BITS
    }

    #[inline(always)]
    fn strip(self) -> usize {
        (self.0 >> 24) as usize % STRIPS
    }
}

/// Room for every band.
pub(super) type List = [Place; STRIPS * BANDS_PER_STRIP];

/// Room for the rows above and below every run of bands, counted from [`FIRST_BORDER`].
pub(super) type Borders = [u16; STRIPS * BANDS_PER_STRIP + 2];
/// The first row of the second strip. [`ROOM`](super::ROOM) keeps every band that is awake beyond it.
const FIRST_BORDER: usize = STRIDE;

pub(super) struct Step<'a> {
    pub(super) even: &'a mut Rows,
    pub(super) odd: &'a mut Rows,
    pub(super) awake: &'a mut Strips,
    pub(super) used: &'a mut Strips,
    pub(super) list: &'a mut List,
    pub(super) borders: &'a mut Borders,
    pub(super) steps: usize,
}

/// A bit for each word that has one of some bits.
#[inline(always)]
fn occupied<L: Lanes, const WORDS: usize>(words: &[u64; WORDS], bits: u64) -> u64 {
    let mut occupied = 0;
    for at in (0..WORDS).step_by(L::WORDS) {
        occupied |= (L::load(&words[at..]) & L::splat(bits)).occupied() << at;
    }
    occupied
}

/// Writes the places of some bands into a list, and returns that part of it.
#[inline(always)]
fn list<'a, L: Lanes>(strips: &Strips, list: &'a mut List) -> &'a [Place] {
    let mut count = 0;
    for strip in bits::ones(occupied::<L, _>(strips, Bands::MAX)).map(|strip| strip as usize) {
        let mut bands = strips[strip];
        while bands != 0 {
            let places = &mut list[count..][..LISTED_TOGETHER];
            count += LISTED_TOGETHER.min(bands.count_ones() as usize);
            for place in places {
                *place = Place::new(strip, bands.trailing_zeros());
                bands &= bands.wrapping_sub(1);
            }
        }
    }
    &list[..count]
}

#[inline(always)]
fn band(rows: &Rows, at: usize) -> [u64; BAND_HEIGHT] {
    *rows[at..].first_chunk().expect("it lies within")
}

#[inline(always)]
fn step_band<L: Lanes>(circuit: &mut impl Circuit, generation: usize, from: &Rows, to: &mut Rows, at: usize) {
    circuit.step_words::<L>(generation, &from[at - 1..][..BAND_HEIGHT + 2], &mut to[at..][..BAND_HEIGHT]);
}

/// Gives some rows the columns that they borrow from the strips beside them.
#[inline(always)]
fn fetch_halos<const COUNT: usize>(rows: &mut Rows, at: usize) {
    let read = |at: usize| *rows[at..].first_chunk::<COUNT>().expect("it lies within");
    let (west, mut own, east) = (read(at - STRIDE), read(at), read(at + STRIDE));
    for y in 0..COUNT {
        own[y] = (own[y] & COLUMNS) | (west[y] & EAST) >> STRIP_WIDTH | (east[y] & WEST) << STRIP_WIDTH;
    }
    rows[at..][..COUNT].copy_from_slice(&own);
}

/// Fetches the halos of some bands, and returns the rows above and below each run of them.
#[inline(always)]
fn fetch_halos_of_bands<'a>(rows: &mut Rows, list: &[Place], borders: &'a mut Borders) -> &'a [u16] {
    let (mut count, mut end) = (0, FIRST_BORDER);
    for place in list {
        fetch_halos::<BAND_HEIGHT>(rows, place.address());
        // Where a run ends cannot be foreseen, so this has no branch.
        borders[count..][..2].copy_from_slice(&[end, place.address() - 1].map(|row| (row - FIRST_BORDER) as u16));
        count += 2 * usize::from(place.address() != end);
        end = place.address() + BAND_HEIGHT;
    }
    borders[count] = (end - FIRST_BORDER) as u16;
    // No run ends before the first.
    &borders[1..=count]
}

impl Step<'_> {
    /// Tells `note` of the cells of each band that are not as they were two generations ago.
    #[inline(always)]
    fn step<L: Lanes>(&mut self, circuit: &mut impl Circuit, mut note: impl FnMut(Place, [u64; BAND_HEIGHT])) {
        let (even, odd) = (&mut *self.even, &mut *self.odd);
        let list = list::<L>(self.awake, self.list);
        // The rows above and below a run of bands are asleep, and are read in both phases.
        for &row in fetch_halos_of_bands(even, list, self.borders) {
            fetch_halos::<1>(even, usize::from(row) + FIRST_BORDER);
            fetch_halos::<1>(odd, usize::from(row) + FIRST_BORDER);
        }
        for generation in 0..HALO - 1 {
            let (from, to) = if generation % 2 == 0 { (&*even, &mut *odd) } else { (&*odd, &mut *even) };
            for place in list {
                step_band::<L>(circuit, generation, from, to, place.address());
            }
        }
        let mut reached = [[0; STRIPS + 1]; 3];
        for &place in list {
            let mut changed = band(even, place.address());
            step_band::<L>(circuit, HALO - 1, odd, even, place.address());
            for y in (0..BAND_HEIGHT).step_by(L::WORDS) {
                (L::load(&changed[y..]) ^ L::load(&even[place.address() + y..])).store(&mut changed[y..]);
            }
            for (reached, columns) in reached.iter_mut().zip([WEST, COLUMNS, EAST]) {
                let rows = occupied::<L, _>(&changed, columns) as u8;
                reached[place.strip()] |= Bands::from(REACHED[usize::from(rows)]) << place.band();
            }
            note(place, changed);
        }
        let [west, own, east] = &reached;
        for strip in 1..STRIPS {
            self.awake[strip] = (east[strip - 1] | own[strip] | west[strip + 1]) >> 1;
        }
    }
}

impl Job for Step<'_> {
    /// For each board, the number of cells that are not as they were two generations ago.
    type Output = [u64; BOARDS];

    #[inline(always)]
    fn run<L: Lanes>(mut self, circuit: &mut impl Circuit) -> Self::Output {
        let (mut stepped, mut changes) = (*self.awake, [0; STRIPS]);
        for _ in 1..self.steps {
            self.step::<L>(circuit, |_, _| ());
            stepped.iter_mut().zip(&*self.awake).for_each(|(stepped, awake)| *stepped |= awake);
        }
        self.step::<L>(
            circuit,
            #[inline(always)]
            |place, changed| {
                changes[place.strip()] +=
                    changed.iter().map(|row| u64::from((row & COLUMNS).count_ones())).sum::<u64>();
            },
        );
        self.used.iter_mut().zip(&stepped).for_each(|(used, stepped)| *used &= !stepped);
        for place in list::<L>(&stepped, self.list) {
            let [even, odd] = [&self.even, &self.odd].map(|rows| band(rows, place.address()));
            let is_used = occupied::<L, _>(&even, COLUMNS) | occupied::<L, _>(&odd, COLUMNS) != 0;
            self.used[place.strip()] |= Bands::from(is_used) << place.band();
        }
        std::array::from_fn(|board| changes[strips(board)].iter().sum())
    }
}
