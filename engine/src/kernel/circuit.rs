//! Rules as circuits. Each bit of a vector is a different cell, so one operation serves hundreds of cells.
//!
//! Counting the nine cells of a neighbourhood one by one would take some thirty operations. Instead, three cells in a
//! line are added once, and the sum serves all three neighbourhoods that hold that line.

use super::Lanes;
use crate::Rule;

/// Three cells side by side, with their sums. The compiler drops whichever of these a circuit does not use.
#[derive(Clone, Copy)]
pub(crate) struct Line<L> {
    pub(super) cells: [L; 3],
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
    pub(crate) fn new(before: L, middle: L, after: L) -> Self {
        Self { cells: [before, middle, after], sum: add(before, after, middle), ends: [before ^ after, before & after] }
    }

    /// The lines one bit to either side, within each word.
    #[inline(always)]
    pub(crate) fn sideways(&self) -> [Self; 2] {
        let Self { cells: [a, b, c], sum: [d, e], ends: [f, g] } = *self;
        [
            Self { cells: [a.up(), b.up(), c.up()], sum: [d.up(), e.up()], ends: [f.up(), g.up()] },
            Self { cells: [a.down(), b.down(), c.down()], sum: [d.down(), e.down()], ends: [f.down(), g.down()] },
        ]
    }
}

/// The bits of the number of neighbours, lowest first.
#[inline(always)]
pub(super) fn count<L: Lanes>(first: &Line<L>, middle: &Line<L>, last: &Line<L>) -> [L; 4] {
    let [ones, carry] = add(first.sum[0], last.sum[0], middle.ends[0]);
    let [pairs, quads] = add(first.sum[1], last.sum[1], middle.ends[1]);
    [ones, pairs ^ carry, quads ^ (pairs & carry), quads & pairs & carry]
}

/// Gives the next state of the middle cell of three rows: those to the north, through it and to the south.
/// [`Kernel`](super::Kernel) gives a job that has columns the circuit of the transposed rule.
pub(crate) trait Circuit<L> {
    fn next(&mut self, first: &Line<L>, middle: &Line<L>, last: &Line<L>) -> L;
}

/// A rule's circuit, before the instruction set is known.
pub(super) trait Logic {
    fn circuit<L: Lanes>(&self) -> impl Circuit<L>;
}

/// B3/S23 on the shortest circuits known, a line's sum included: 8 operations of three inputs, or 19 of two.
#[derive(Clone, Copy)]
pub(super) struct Conway;

impl Logic for Conway {
    #[inline(always)]
    fn circuit<L: Lanes>(&self) -> impl Circuit<L> {
        Self
    }
}

impl<L: Lanes> Circuit<L> for Conway {
    #[inline(always)]
    fn next(&mut self, first: &Line<L>, middle: &Line<L>, last: &Line<L>) -> L {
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
}

/// Any Life-like rule, as a polynomial over GF(2) in the cell and the bits of its neighbour count.
#[derive(Clone)]
pub(super) struct LifeLike {
    /// Entry `2 * count + alive` is all ones if the product of the bits set in that index is a term.
    terms: [u64; 18],
}

impl LifeLike {
    /// About how many times longer than B3/S23 it takes.
    pub(super) const COST: u64 = 3;

    pub(super) fn of(rule: &Rule) -> Self {
        Self::new(|alive, count| rule.next(alive, ((1u16 << count) - 1) as u8))
    }

    /// `lives` gives the next state from the present one and the number of neighbours.
    pub(super) fn new(lives: impl Fn(bool, u32) -> bool) -> Self {
        let outcome = |index: usize| lives(index & 1 != 0, index as u32 / 2);
        let is_term = |index: usize| (0..=index).filter(|&part| part & index == part && outcome(part)).count() % 2;
        Self { terms: std::array::from_fn(|index| (is_term(index) as u64).wrapping_neg()) }
    }
}

impl Logic for LifeLike {
    #[inline(always)]
    fn circuit<L: Lanes>(&self) -> impl Circuit<L> {
        let mut terms = [L::splat(0); 18];
        for (vector, &term) in terms.iter_mut().zip(&self.terms) {
            *vector = L::splat(term);
        }
        Polynomial(terms)
    }
}

struct Polynomial<L>([L; 18]);

impl<L: Lanes> Circuit<L> for Polynomial<L> {
    #[inline(always)]
    fn next(&mut self, first: &Line<L>, middle: &Line<L>, last: &Line<L>) -> L {
        let [ones, twos, fours, eights] = count(first, middle, last);
        let mut by_count = [ones; 9];
        for (count, term) in by_count.iter_mut().enumerate() {
            *term = self.0[2 * count] ^ (middle.cells[1] & self.0[2 * count + 1]);
        }
        let [c0, c1, c2, c3, c4, c5, c6, c7, c8] = by_count;
        let low = c0 ^ (ones & c1) ^ (twos & (c2 ^ (ones & c3)));
        let high = c4 ^ (ones & c5) ^ (twos & (c6 ^ (ones & c7)));
        low ^ (fours & high) ^ (eights & c8)
    }
}
