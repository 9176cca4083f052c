//! Any rule on nine cells: the nearest Life-like rule, and a list of the neighbourhoods that are exceptions to it.
//!
//! Once the number of neighbours is known, a neighbourhood is told by its live cells alone, or by its dead ones, and of
//! one of those there are at most four. So each exception costs one product of four literals.

use super::circuit::{LifeLike, Logic, count};
use super::{Circuit, Lanes, Line};
use crate::Rule;

/// Literal 2i is input i, and 2i + 1 its complement. The inputs are the eight neighbours clockwise from north, the
/// cell, and the three low bits of the count.
type Literal = u8;
type Product = [Literal; 4];
const CELL: u8 = 8;

fn literal(input: u8, value: bool) -> Literal {
    2 * input + u8::from(!value)
}

/// The exceptions among the neighbourhoods with one state of the cell and one count.
struct Class {
    members: Product,
    exceptions: Vec<Product>,
}

pub(super) struct WithExceptions {
    usual: LifeLike,
    classes: Vec<Class>,
}

impl WithExceptions {
    pub(super) fn new(rule: &Rule) -> Self {
        let with_count = |count: u32| (0..=u8::MAX).filter(move |neighbours| neighbours.count_ones() == count);
        let usual = |alive: bool, count: u32| {
            2 * with_count(count).filter(|&neighbours| rule.next(alive, neighbours)).count() > with_count(count).count()
        };
        let class = |(alive, count): (bool, u32)| {
            let product = |neighbours: u8| {
                let telling: Vec<_> = (0..8).filter(|input| ((neighbours >> input) & 1 != 0) == (count <= 4)).collect();
                std::array::from_fn(|index| literal(telling[index % telling.len()], count <= 4))
            };
            let exceptions =
                with_count(count).filter(|&neighbours| rule.next(alive, neighbours) != usual(alive, count));
            let bit = |bit: u8| literal(CELL + 1 + bit, (count >> bit) & 1 != 0);
            Class {
                members: [literal(CELL, alive), bit(0), bit(1), bit(2)],
                exceptions: exceptions.map(product).collect(),
            }
        };
        let classes = (1..8).flat_map(|count| [(false, count), (true, count)]).map(class);
        Self { usual: LifeLike::new(usual), classes: classes.filter(|class| !class.exceptions.is_empty()).collect() }
    }

    /// About how many times longer than B3/S23 it takes.
    pub(super) fn cost(&self) -> u64 {
        LifeLike::COST + 1 + self.classes.iter().map(|class| 1 + class.exceptions.len() as u64).sum::<u64>() / 2
    }
}

impl Logic for WithExceptions {
    #[inline(always)]
    fn circuit<L: Lanes>(&self) -> impl Circuit<L> {
        Evaluator { usual: self.usual.circuit(), classes: &self.classes, literals: [L::splat(0); 256] }
    }
}

struct Evaluator<'a, L, C> {
    usual: C,
    classes: &'a [Class],
    /// 256 of them, so that a byte is always in bounds.
    literals: [L; 256],
}

impl<L: Lanes, C> Evaluator<'_, L, C> {
    #[inline(always)]
    fn product(&self, &[a, b, c, d]: &Product) -> L {
        let literals = &self.literals;
        (literals[usize::from(a)] & literals[usize::from(b)]) & (literals[usize::from(c)] & literals[usize::from(d)])
    }
}

impl<L: Lanes, C: Circuit<L>> Circuit<L> for Evaluator<'_, L, C> {
    #[inline(always)]
    fn next(&mut self, first: &Line<L>, middle: &Line<L>, last: &Line<L>) -> L {
        let ([nw, n, ne], [w, cell, e], [sw, s, se]) = (first.cells, middle.cells, last.cells);
        // This circuit is slow enough that a branch pays, where cells are sparse.
        if (nw | n | ne | w | cell | e | sw | s | se).occupied() == 0 {
            return cell;
        }
        let [ones, twos, fours, _] = count(first, middle, last);
        let inputs = [n, ne, e, se, s, sw, w, nw, cell, ones, twos, fours];
        for (pair, &input) in self.literals.as_chunks_mut().0.iter_mut().zip(&inputs) {
            *pair = [input, input ^ L::splat(!0)];
        }
        let mut next = self.usual.next(first, middle, last);
        for class in self.classes {
            let (members, mut exceptional) = (self.product(&class.members), L::splat(0));
            if members.occupied() != 0 {
                for exception in &class.exceptions {
                    exceptional = exceptional | self.product(exception);
                }
                next = next ^ (exceptional & members);
            }
        }
        next
    }
}
