//! B3/S23 on the shortest circuits that we know.
//!
//! Counting the nine cells of a neighbourhood one by one would take some thirty operations. Instead, three cells in a
//! line are added once, and the sum serves all three neighbourhoods that hold that line. That makes 19 operations of two
//! inputs, or 8 of three. Two neighbourhoods that share two lines can share more, which makes 17, or 7.5.

use super::patches::{Phase, Place};
use super::{Circuit, Lanes, Logic, MAX_LANES, PatchVector, RowLayout};
use crate::model::bits::Block;

/// Three cells side by side, with their sums. The compiler drops whichever of these a circuit does not use.
#[derive(Clone, Copy)]
struct Line<L> {
    cells: [L; 3],
    /// The ones and twos of the sum of all three.
    sum: [L; 2],
    /// The ones and twos of the sum of the two outer cells.
    ends: [L; 2],
}

/// The ones and twos of a + b + c.
#[inline(always)]
fn add<L: Logic>(a: L, b: L, c: L) -> [L; 2] {
    if L::TERNARY {
        // The instruction overwrites an input. With the twos taken from the ones, neither `a` nor `b` needs a copy.
        let ones = L::ternary::<0x96>(a, b, c);
        [ones, L::ternary::<0xd4>(b, c, ones)]
    } else {
        [a ^ b ^ c, (a & b) | ((a ^ b) & c)]
    }
}

impl<L: Lanes> Line<L> {
    #[inline(always)]
    fn load(words: &[u64]) -> Self {
        let words = &words[..L::WORDS + 2];
        let middle = L::load(&words[1..]);
        Self::new([middle.a_word_earlier(words), middle, L::load(&words[2..])])
    }

    #[inline(always)]
    fn new([before, middle, after]: [L; 3]) -> Self {
        Self { cells: [before, middle, after], sum: add(before, after, middle), ends: [before ^ after, before & after] }
    }

    /// The cells of a vector, each with those on either side in its word.
    #[inline(always)]
    fn within(cells: L) -> Self {
        Self::new([cells.up(), cells, cells.down()])
    }

    #[inline(always)]
    fn with_sum_rotated<const BY: i32>(self) -> Self {
        Self { sum: [self.sum[0].rotated::<BY>(), self.sum[1].rotated::<BY>()], ..self }
    }

    /// The lines one bit to either side, within each word.
    #[inline(always)]
    fn sideways(&self) -> [Self; 2] {
        let Self { cells: [a, b, c], sum: [d, e], ends: [f, g] } = *self;
        [
            Self { cells: [a.up(), b.up(), c.up()], sum: [d.up(), e.up()], ends: [f.up(), g.up()] },
            Self { cells: [a.down(), b.down(), c.down()], sum: [d.down(), e.down()], ends: [f.down(), g.down()] },
        ]
    }
}

/// The next state of the middle cell of three lines.
#[inline(always)]
fn next<L: Lanes>(first: &Line<L>, middle: &Line<L>, last: &Line<L>) -> L {
    let [before, alive, after] = middle.cells;
    let (a, b) = (first.sum[1], last.sum[1]);
    if L::TERNARY {
        // The neighbours number `ones + last.sum[0]` and twice `a + b + carry`. An exhaustive search gave the gates.
        let [ones, carry] = add(first.sum[0], before, after);
        let fits_one_two = L::ternary::<0x3e>(last.sum[0], ones, alive);
        let alive_with_few = L::ternary::<0x10>(alive, a, b);
        let one_two = L::ternary::<0x16>(a, b, carry);
        return L::ternary::<0xa4>(fits_one_two, alive_with_few, one_two);
    }
    // Two or three neighbours means that exactly one of the four twos is set.
    let [ones, carry] = add(first.sum[0], last.sum[0], middle.ends[0]);
    let c = middle.ends[1];
    let one_two = (a ^ b ^ c ^ carry) & ((a | b) ^ (c | carry));
    one_two & (ones | alive)
}

/// The next states of the middle cells of two lines, between two others.
#[inline(always)]
fn next_pair<L: Lanes>(first: &Line<L>, upper: &Line<L>, lower: &Line<L>, last: &Line<L>) -> [L; 2] {
    let pair = [upper.sum, lower.sum];
    let shared = begin(pair);
    [finish(shared, pair, first.sum, upper.cells[1]), finish(shared, pair, last.sum, lower.cells[1])]
}

/// The gates that need only the sums of two lines. Simulated annealing gave these and the rest.
#[inline(always)]
fn begin<L: Logic>([[a0, a1], [b0, b1]]: [[L; 2]; 2]) -> [L; 3] {
    if L::TERNARY {
        let x = L::ternary::<0xb2>(b1, b0, a1);
        [x, L::ternary::<0xe7>(x, b0, a0), L::ternary::<0x8e>(x, b1, a1)]
    } else {
        [a1 ^ b1, a1 & b1, a1 ^ b1 ^ a0]
    }
}

/// Takes in the sum of a cell's third line.
#[inline(always)]
fn finish<L: Logic>([x, y, z]: [L; 3], [[a0, _], [b0, _]]: [[L; 2]; 2], [c0, c1]: [L; 2], alive: L) -> L {
    if L::TERNARY {
        let is_wrong = L::ternary::<0xe9>(L::ternary::<0xca>(y, x, c0), z, c1);
        return L::ternary::<0x0e>(is_wrong, L::ternary::<0x96>(c0, b0, a0), alive);
    }
    let (ones_differ, is_odd) = ((a0 ^ b0) | (a0 ^ c0), a0 ^ c0 ^ b0);
    let is_wrong = ones_differ ^ x ^ c1;
    (is_wrong ^ L::splat(!0)) & (is_odd | alive) & (y ^ (z | ones_differ))
}

/// Stores the sum of each cell of a patch and the two beside it.
#[inline(always)]
fn add_lines<S: PatchVector>(Phase { cells, sums: [ones, twos] }: &mut Phase, place: Place) {
    let [west, own, east] = cells.line::<S>(place, 1);
    let sum = add(west, east, own);
    ones.set(place, sum[0]);
    twos.set(place, sum[1]);
}

/// The next generation of a patch, from its stored sums and those of the rows above and below.
#[inline(always)]
fn next_patch<S: PatchVector>(Phase { cells, sums: [ones, twos] }: &Phase, place: Place) -> S {
    let (ones, twos) = (ones.column(place), twos.column(place));
    let pair = [[ones[0], twos[0]], [ones[1], twos[1]]];
    finish(begin(pair), pair, [ones[2], twos[2]], cells.get(place))
}

pub(super) struct Conway;

impl Circuit for Conway {
    #[inline(always)]
    fn step_words<L: Lanes>(&mut self, _: usize, from: &[u64], to: &mut [u64]) {
        let (mut from, mut to) = (from, to);
        while from.len() >= L::WORDS + 2 && to.len() >= L::WORDS {
            let column = Line::<L>::load(from);
            let [west, east] = column.sideways();
            next(&west, &column, &east).store(to);
            (from, to) = (&from[L::WORDS..], &mut to[L::WORDS..]);
        }
    }

    /// Each lane takes a strip of the rows, so that the row below is the next vector and the block stays in registers.
    #[inline(always)]
    fn advance_block<L: Lanes>(&mut self, rows: &[u64], generations: usize) -> Option<Block> {
        const COUNT: usize = 64 / MAX_LANES;
        // Narrower vectors would not fit the registers, and a few generations do not repay arranging the rows.
        if L::WORDS < MAX_LANES || generations < 8 {
            return None;
        }
        let (rows, mut vectors) = (&rows[..64], [L::splat(0); COUNT]);
        for (at, vector) in vectors.iter_mut().enumerate() {
            *vector = L::load(&std::array::from_fn::<_, MAX_LANES, _>(|lane| rows[lane * COUNT + at]));
        }
        for _ in 0..generations {
            let (top, bottom) = (Line::within(vectors[0]), Line::within(vectors[COUNT - 1]));
            let (mut first, mut upper) = (bottom.with_sum_rotated::<{ MAX_LANES as i32 - 1 }>(), top);
            for at in (0..COUNT - 2).step_by(2) {
                let (lower, last) = (Line::within(vectors[at + 1]), Line::within(vectors[at + 2]));
                [vectors[at], vectors[at + 1]] = next_pair(&first, &upper, &lower, &last);
                (first, upper) = (lower, last);
            }
            [vectors[COUNT - 2], vectors[COUNT - 1]] = next_pair(&first, &upper, &bottom, &top.with_sum_rotated::<1>());
        }
        let (mut patch, mut words) = ([0; 64], [0; MAX_LANES]);
        for (at, vector) in vectors.into_iter().enumerate() {
            vector.store(&mut words);
            (0..MAX_LANES).for_each(|lane| patch[lane * COUNT + at] = words[lane]);
        }
        Some(patch)
    }

    #[inline(always)]
    fn step_patches<S: PatchVector>(
        &mut self,
        _: usize,
        list: &[Place],
        from: &mut Phase,
        mut write: impl FnMut(usize, Place, S),
    ) {
        // All sums come first, because a load that overlaps a recent store stalls.
        for &place in list {
            add_lines::<S>(from, place);
        }
        for (index, &place) in list.iter().enumerate() {
            write(index, place, next_patch(from, place));
        }
    }

    /// Walks down each column of vectors, so that the sums of the two rows above stay in registers.
    #[inline(always)]
    #[allow(unsafe_code)]
    fn step_rows<L: Lanes>(&mut self, _: usize, RowLayout { stride, words }: RowLayout, from: &[u64], to: &mut [u64]) {
        assert!(words.next_multiple_of(L::WORDS) + 2 <= stride && to.len() + 2 * stride <= from.len());
        // The columns of a band are short, so checking the bounds of each would cost a tenth of the time or more.
        let rows = to.len() / stride;
        for start in (0..words).step_by(L::WORDS) {
            // SAFETY: as asserted, each row has room for a line from here, and `from` has two rows more than are written.
            unsafe {
                let (from, to) = (from.as_ptr().add(start), to.as_mut_ptr().wrapping_add(start + 1));
                let mut column = Column { from, to, stride };
                let mut above = [column.read::<L>(), column.read()];
                // Two pairs at a time, so that the lines take turns in their registers and none is copied.
                for _ in 0..rows / 4 {
                    above = column.step_pair(above);
                    above = column.step_pair(above);
                }
                for _ in 0..rows % 4 {
                    let last = column.read();
                    column.write(next(&above[0], &above[1], &last));
                    above = [above[1], last];
                }
            }
        }
    }
}

/// Where a walk down a column of vectors reads and writes next. The caller must ensure that those rows exist.
struct Column {
    from: *const u64,
    to: *mut u64,
    stride: usize,
}

#[allow(unsafe_code)]
impl Column {
    #[inline(always)]
    unsafe fn read<L: Lanes>(&mut self) -> Line<L> {
        // SAFETY: the row exists.
        let line = Line::load(unsafe { std::slice::from_raw_parts(self.from, L::WORDS + 2) });
        self.from = self.from.wrapping_add(self.stride);
        line
    }

    #[inline(always)]
    unsafe fn write<L: Lanes>(&mut self, cells: L) {
        // SAFETY: the row exists.
        cells.store(unsafe { std::slice::from_raw_parts_mut(self.to, L::WORDS) });
        self.to = self.to.wrapping_add(self.stride);
    }

    /// Reads two lines after these, writes two rows, and returns the new lines.
    #[inline(always)]
    unsafe fn step_pair<L: Lanes>(&mut self, [first, upper]: [Line<L>; 2]) -> [Line<L>; 2] {
        // SAFETY: the rows exist.
        unsafe {
            let [lower, last] = [self.read(), self.read()];
            let [one, other] = next_pair(&first, &upper, &lower, &last);
            self.write(one);
            self.write(other);
            [lower, last]
        }
    }
}
