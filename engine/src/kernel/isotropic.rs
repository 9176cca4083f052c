//! Any rule on nine cells, as a binary decision diagram that is evaluated for a whole vector of cells at once.

use foldhash::HashMap;

use super::circuit::Blueprint;
use super::{Circuit, Lanes, Line};
use crate::Rule;

/// Values 0 and 1 are the constants, then come the eight neighbours clockwise from north, the cell, and the gates.
const FIRST_CELL: u8 = 2;
const FIRST_GATE: usize = 11;

/// Each gate picks between two earlier values by a cell. A diagram on nine cells has at most 141 gates.
pub(super) struct Diagram {
    /// The cell, the value if it is dead, and the value if it is alive.
    gates: Vec<[u8; 3]>,
    output: u8,
}

impl Diagram {
    /// The smallest diagram that exchanging cells in the order of asking finds.
    pub(super) fn new(rule: &Rule) -> Self {
        let mut order = [8, 0, 1, 2, 3, 4, 5, 6, 7];
        let mut best = Self::in_order(rule, &order);
        for (a, b) in (0..9).flat_map(|a| (0..a).map(move |b| (a, b))) {
            order.swap(a, b);
            let diagram = Self::in_order(rule, &order);
            if diagram.gates.len() < best.gates.len() {
                best = diagram;
            } else {
                order.swap(a, b);
            }
        }
        best
    }

    fn in_order(rule: &Rule, order: &[u8]) -> Self {
        let mut diagram = Self { gates: Vec::new(), output: 0 };
        diagram.output = diagram.decide(rule, order, 0, &mut HashMap::default());
        diagram
    }

    /// The value that finishes the decision, given that the cells in `alive` live and those in `order` are still open.
    fn decide(&mut self, rule: &Rule, order: &[u8], alive: u16, known: &mut HashMap<[u8; 3], u8>) -> u8 {
        let Some((&cell, rest)) = order.split_first() else { return rule.next(alive > 255, alive as u8).into() };
        match [
            FIRST_CELL + cell,
            self.decide(rule, rest, alive, known),
            self.decide(rule, rest, alive | (1 << cell), known),
        ] {
            [_, dead, live] if dead == live => dead,
            [cell, 0, 1] => cell,
            gate => *known.entry(gate).or_insert_with(|| {
                self.gates.push(gate);
                (FIRST_GATE + self.gates.len() - 1) as u8
            }),
        }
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
        self.values[FIRST_CELL.into()..FIRST_GATE].copy_from_slice(&[n, ne, e, se, s, sw, w, nw, cell]);
        for (index, &[cell, dead, live]) in (FIRST_GATE..256).zip(&self.diagram.gates) {
            let (dead, live) = (self.values[usize::from(dead)], self.values[usize::from(live)]);
            self.values[index] = dead ^ ((dead ^ live) & self.values[usize::from(cell)]);
        }
        self.values[usize::from(self.diagram.output)]
    }
}
