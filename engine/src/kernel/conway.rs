//! B3/S23 on the shortest circuits known, a line's sum included: 8 operations of three inputs, or 19 of two.
//!
//! Counting the nine cells of a neighbourhood one by one would take some thirty operations. Instead, three cells in a
//! line are added once, and the sum serves all three neighbourhoods that hold that line.

use super::{Circuit, Lanes, RowLayout};

/// Three cells side by side, with their sums. The compiler drops whichever of these a circuit does not use.
#[derive(Clone, Copy)]
struct Line<L> {
    cells: [L; 3],
    /// The ones and twos of the sum of all three.
    sum: [L; 2],
    /// The same without the middle cell.
    ends: [L; 2],
}

/// The ones and twos of a + b + c.
#[inline(always)]
fn add<L: Lanes>(a: L, b: L, c: L) -> [L; 2] {
    if L::TERNARY {
        [L::ternary::<0x96>(a, b, c), L::ternary::<0xe8>(a, b, c)]
    } else {
        [a ^ b ^ c, (a & b) | ((a ^ b) & c)]
    }
}

impl<L: Lanes> Line<L> {
    #[inline(always)]
    fn load(words: &[u64]) -> Self {
        let words = &words[..L::WORDS + 2];
        let [before, middle, after] = [L::load(words), L::load(&words[1..]), L::load(&words[2..])];
        Self { cells: [before, middle, after], sum: add(before, after, middle), ends: [before ^ after, before & after] }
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

pub(super) struct Conway;

impl Circuit for Conway {
    #[inline(always)]
    fn step_words<L: Lanes>(&mut self, _: usize, from: &[u64], to: &mut [u64]) {
        for (near, next_words) in from.windows(L::WORDS + 2).step_by(L::WORDS).zip(to.chunks_exact_mut(L::WORDS)) {
            let column = Line::<L>::load(near);
            let [west, east] = column.sideways();
            next(&west, &column, &east).store(next_words);
        }
    }

    /// Walks down each column of vectors, so that the sums of the two rows above stay in registers.
    #[inline(always)]
    fn step_rows<L: Lanes>(&mut self, _: usize, RowLayout { stride, words }: RowLayout, from: &[u64], to: &mut [u64]) {
        for column in (0..words).step_by(L::WORDS) {
            let (mut above, mut middle) = (Line::<L>::load(&from[column..]), Line::load(&from[stride + column..]));
            let (mut from, mut to) = (&from[2 * stride..], &mut *to);
            // Three rows at a time, so that the lines take turns in their registers and none is copied.
            'column: loop {
                for _ in 0..3 {
                    let (Some((source, lower)), Some((target, rest))) =
                        (from.split_at_checked(stride), to.split_at_mut_checked(stride))
                    else {
                        break 'column;
                    };
                    let below = Line::load(&source[column..]);
                    next(&above, &middle, &below).store(&mut target[column + 1..]);
                    (above, middle, from, to) = (middle, below, lower, rest);
                }
            }
        }
    }
}
