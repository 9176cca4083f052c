//! Any rule on nine cells, as a decision diagram that is evaluated for a whole vector of cells at once.
//!
//! Most isotropic rules are Life-like but for a few neighbourhoods. So the diagram may also ask for the bits of the
//! neighbour count: once that is known, few neighbourhoods are left, and few questions tell them apart.

use super::circuit::{Blueprint, count};
use super::{Circuit, Lanes, Line};
use crate::Rule;

/// Values 0 and 1 are the constants. Then come the inputs: the eight neighbours clockwise from north, the cell, and
/// the four bits of the count. The gates follow.
const FIRST_INPUT: usize = 2;
const FIRST_GATE: usize = 15;

/// A set of the 512 neighbourhoods.
type Table = [u64; 8];

fn table(holds: impl Fn(usize) -> bool) -> Table {
    std::array::from_fn(|word| (0..64).map(|bit| u64::from(holds(64 * word + bit)) << bit).sum())
}

fn select(by: &Table, dead: &Table, live: &Table) -> Table {
    std::array::from_fn(|word| dead[word] ^ ((dead[word] ^ live[word]) & by[word]))
}

/// Each gate picks between two earlier values by an input.
pub(super) struct Diagram {
    /// The input, the value if it is 0, and the value if it is 1.
    gates: Vec<[u8; 3]>,
    output: u8,
}

struct Draft {
    wanted: Table,
    /// Where each value is 1.
    values: Vec<Table>,
    gates: Vec<[usize; 3]>,
    /// Whether a value is reused if it is right for the neighbourhoods at hand, and not only if it is the same gate.
    thrifty: bool,
}

impl Draft {
    /// A value that is right for the neighbourhoods in `open`, asking for inputs in this order.
    fn decide(&mut self, open: &Table, order: &[usize]) -> usize {
        let is_right = |value: &Table| (0..8).all(|word| (value[word] ^ self.wanted[word]) & open[word] == 0);
        let usable = if self.thrifty { self.values.len() } else { FIRST_INPUT };
        if let Some(value) = self.values[..usable].iter().position(is_right) {
            return value;
        }
        let (input, rest) = (FIRST_INPUT + order[0], &order[1..]);
        let parts = [select(&self.values[input], open, &[0; 8]), select(&self.values[input], &[0; 8], open)];
        if parts.contains(open) {
            return self.decide(open, rest);
        }
        let [dead, live] = parts.map(|part| self.decide(&part, rest));
        if dead == live {
            return dead;
        }
        let known = self.gates.iter().position(|&gate| gate == [input, dead, live]);
        known.map(|gate| FIRST_GATE + gate).unwrap_or_else(|| {
            self.gates.push([input, dead, live]);
            self.values.push(select(&self.values[input], &self.values[dead], &self.values[live]));
            self.values.len() - 1
        })
    }
}

impl Diagram {
    /// The smallest diagram that exchanging inputs in the order of asking finds.
    pub(super) fn new(rule: &Rule) -> Self {
        let inputs = |index: usize| index | ((index as u8).count_ones() as usize) << 9;
        let mut values = vec![[0; 8], [!0; 8]];
        values.extend((0..FIRST_GATE - FIRST_INPUT).map(|input| table(|index| (inputs(index) >> input) & 1 != 0)));
        let wanted = table(|index| rule.next(index > 255, index as u8));
        let draft = |order: &[usize], thrifty| {
            let mut draft = Draft { wanted, values: values.clone(), gates: Vec::new(), thrifty };
            let output = draft.decide(&[!0; 8], order);
            (draft.gates, output)
        };
        // An ordered diagram on nine cells has at most 143 gates, so the best one is always numbered by bytes.
        let mut order = [11, 10, 9, 8, 12, 0, 4, 2, 6, 1, 5, 3, 7];
        let mut best = draft(&order, true);
        for (a, b) in (0..order.len()).flat_map(|a| (0..a).map(move |b| (a, b))) {
            order.swap(a, b);
            let attempt = draft(&order, true);
            if attempt.0.len() < best.0.len() { best = attempt } else { order.swap(a, b) }
        }
        let (gates, output) =
            std::cmp::min_by_key(best, draft(&[8, 0, 1, 2, 3, 4, 5, 6, 7], false), |draft| draft.0.len());
        Self { gates: gates.into_iter().map(|gate| gate.map(|value| value as u8)).collect(), output: output as u8 }
    }

    /// About how many times longer than B3/S23 it takes.
    pub(super) fn cost(&self) -> u64 {
        2 + self.gates.len() as u64 / 4
    }
}

impl Blueprint for Diagram {
    #[inline(always)]
    fn circuit<L: Lanes>(&self) -> impl Circuit<L> {
        let mut values = [L::splat(0); 256];
        values[1] = L::splat(!0);
        Evaluator { diagram: self, values }
    }
}

struct Evaluator<'a, L> {
    diagram: &'a Diagram,
    /// 256 of them, so that a byte is always in bounds.
    values: [L; 256],
}

impl<L: Lanes> Circuit<L> for Evaluator<'_, L> {
    #[inline(always)]
    fn next(&mut self, first: &Line<L>, middle: &Line<L>, last: &Line<L>) -> L {
        let ([nw, n, ne], [w, cell, e], [sw, s, se]) = (first.cells, middle.cells, last.cells);
        let [ones, twos, fours, eights] = count(first, middle, last);
        let inputs = [n, ne, e, se, s, sw, w, nw, cell, ones, twos, fours, eights];
        self.values[FIRST_INPUT..FIRST_GATE].copy_from_slice(&inputs);
        for (index, &[input, dead, live]) in (FIRST_GATE..256).zip(&self.diagram.gates) {
            let (dead, live) = (self.values[usize::from(dead)], self.values[usize::from(live)]);
            self.values[index] = dead ^ ((dead ^ live) & self.values[usize::from(input)]);
        }
        self.values[usize::from(self.diagram.output)]
    }
}
