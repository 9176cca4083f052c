//! Lays a network over the words of an algorithm, as a program.
//!
//! What is worked out from one row alone is the same for all three neighbourhoods that hold that row, so the program
//! does it once. A program has no negation either: each value is the form of its node that is 0 in empty space.

use foldhash::HashMap;

use super::network::{Network, Node, Signal};
use crate::kernel::program::{Gate, Operation, Program, Value};
use crate::model::area::Cell;
use crate::model::rule::OFFSETS;

/// Where a program finds the neighbours.
#[derive(Clone, Copy)]
pub(in crate::kernel) enum Addressing {
    /// Those within a row are in the words on either side, and the other rows in the bits on either side. Word 0 is
    /// written from words 0 to 2.
    Bits,
    /// Rows lie `stride` words apart, and `count` of them are written. Word 0 is written from words 0 to 2 of rows 0 to 2.
    Rows { count: usize, stride: usize },
    /// The nine cells are in nine planes, in reading order, which lie `stride` words apart.
    Planes { stride: usize },
}

struct Unroller<'a> {
    network: &'a Network,
    shape: Addressing,
    /// For each node that depends on one row only, how far down that is.
    own_rows: Vec<Option<i64>>,
    /// The value of each node in each row, before any shift.
    known: Vec<Option<Value>>,
    numbers: HashMap<Operation, Value>,
    operations: Vec<Operation>,
}

fn offset_of(node: usize) -> Cell {
    OFFSETS.get(node.wrapping_sub(Signal::input(0).node())).copied().unwrap_or_default()
}

impl Unroller<'_> {
    fn add(&mut self, operation: Operation) -> Value {
        *self.numbers.entry(operation).or_insert_with(|| {
            self.operations.push(operation);
            self.operations.len() - 1
        })
    }

    /// The value of a node for the cell that is written in `row`.
    fn shifted(&mut self, node: usize, row: usize) -> Value {
        let value = self.unshifted(node, row);
        match (self.shape, self.own_rows[node]) {
            (Addressing::Bits, Some(-1)) => self.add(Operation::Up([value])),
            (Addressing::Bits, Some(1)) => self.add(Operation::Down([value])),
            _ => value,
        }
    }

    fn unshifted(&mut self, node: usize, row: usize) -> Value {
        let index = row * self.network.nodes.len() + node;
        if let Some(value) = self.known[index] {
            return value;
        }
        let gate = self.network.nodes[node];
        let mut input = |signal: Signal| match self.own_rows[node] {
            Some(_) => self.unshifted(signal.node(), row),
            None => self.shifted(signal.node(), row),
        };
        let operation = match gate {
            Node::Given if node == Signal::ZERO.node() => Operation::Gate(Gate::Xor, [input(Signal::input(0)); 2]),
            Node::Given => {
                let [x, y] = offset_of(node).axes().map(|offset| (1 + offset) as usize);
                Operation::Load(match self.shape {
                    Addressing::Bits => x,
                    Addressing::Rows { stride, .. } => (row + y) * stride + x,
                    Addressing::Planes { stride } => (3 * y + x) * stride,
                })
            }
            Node::Xor(signals) => Operation::gate(Gate::Xor, signals.map(input)),
            Node::And(signals) => {
                let [a, b] = signals.map(input);
                match signals.map(|signal| self.network.truth(signal).holds_when_empty()) {
                    [false, false] => Operation::gate(Gate::And, [a, b]),
                    [true, false] => Operation::gate(Gate::AndNot, [a, b]),
                    [false, true] => Operation::gate(Gate::AndNot, [b, a]),
                    [true, true] => Operation::gate(Gate::Or, [a, b]),
                }
            }
        };
        let value = self.add(operation);
        self.known[index] = Some(value);
        value
    }
}

impl Network {
    pub(super) fn unroll(&self, shape: Addressing) -> Program {
        let mut own_rows: Vec<Option<i64>> = Vec::new();
        for (index, node) in self.nodes.iter().enumerate() {
            own_rows.push(match node.inputs() {
                [a, b] => own_rows[a.node()].filter(|&row| own_rows[b.node()] == Some(row)),
                _ => Some(offset_of(index).y),
            });
        }
        let (count, stride) = if let Addressing::Rows { count, stride } = shape { (count, stride) } else { (1, 0) };
        let known = vec![None; count * self.nodes.len()];
        let mut unroller =
            Unroller { network: self, shape, own_rows, known, numbers: HashMap::default(), operations: Vec::new() };
        for row in 0..count {
            let next = unroller.shifted(self.output.node(), row);
            unroller.add(Operation::Store([next], row * stride));
        }
        Program(unroller.operations)
    }
}
