//! A circuit while it is being searched for: AND and XOR gates with free negation, each with its truth table.

use std::ops::Not;

use super::truth::Truth;

/// A node, or its negation.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Signal(u16);

impl Signal {
    pub(super) const ZERO: Self = Self(0);

    pub(super) fn of(node: usize) -> Self {
        Self(2 * node as u16)
    }

    /// The cell with this bit in the number of a neighbourhood.
    pub(super) fn input(bit: usize) -> Self {
        Self::of(1 + bit)
    }

    pub(super) fn node(self) -> usize {
        usize::from(self.0 / 2)
    }

    pub(super) fn is_negated(self) -> bool {
        self.0 & 1 != 0
    }

    pub(super) fn negated_if(self, negate: bool) -> Self {
        Self(self.0 ^ u16::from(negate))
    }
}

impl Not for Signal {
    type Output = Self;

    fn not(self) -> Self {
        self.negated_if(true)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Node {
    /// Zero, or a cell.
    Given,
    And([Signal; 2]),
    Xor([Signal; 2]),
}

impl Node {
    pub(super) fn inputs(&self) -> &[Signal] {
        match self {
            Self::Given => &[],
            Self::And(inputs) | Self::Xor(inputs) => inputs,
        }
    }

    pub(super) fn map(self, mut change: impl FnMut(Signal) -> Signal) -> Self {
        match self {
            Self::Given => self,
            Self::And([a, b]) => Self::And([change(a), change(b)]),
            Self::Xor([a, b]) => Self::Xor([change(a), change(b)]),
        }
    }

    /// What a gate gives, if the nodes have these truth tables.
    #[inline(always)]
    pub(super) fn evaluate(self, truths: &[Truth]) -> Truth {
        let truth = |signal: Signal| truths[signal.node()].negated_if(signal.is_negated());
        match self {
            Self::Given => Truth::NEVER,
            Self::And([a, b]) => truth(a) & truth(b),
            Self::Xor([a, b]) => truth(a) ^ truth(b),
        }
    }
}

/// Each node comes after its inputs.
#[derive(Clone)]
pub(super) struct Network {
    pub(super) nodes: Vec<Node>,
    pub(super) truths: Vec<Truth>,
    /// The number of leading nodes, which cost little or nothing and are never changed.
    pub(super) fixed: usize,
    pub(super) output: Signal,
}

impl Network {
    /// Zero and the nine cells.
    pub(super) fn new() -> Self {
        let cells = (0..9).map(|bit| Truth::from_fn(|number| (number >> bit) & 1 != 0));
        let truths: Vec<_> = [Truth::NEVER].into_iter().chain(cells).collect();
        Self { nodes: vec![Node::Given; truths.len()], fixed: truths.len(), truths, output: Signal::ZERO }
    }

    pub(super) fn truth(&self, signal: Signal) -> Truth {
        self.truths[signal.node()].negated_if(signal.is_negated())
    }

    /// Adds a gate, unless it would only pass on an input or a constant.
    pub(super) fn add(&mut self, gate: Node) -> Signal {
        let one = !Signal::ZERO;
        match gate {
            Node::And([a, b]) if a == Signal::ZERO || b == Signal::ZERO || a == !b => Signal::ZERO,
            Node::And([a, b] | [b, a]) if a == one || a == b => b,
            Node::Xor([a, b] | [b, a]) if a.node() == 0 => b.negated_if(a == one),
            _ => {
                self.truths.push(gate.evaluate(&self.truths));
                self.nodes.push(gate);
                Signal::of(self.nodes.len() - 1)
            }
        }
    }

    pub(super) fn and(&mut self, a: Signal, b: Signal) -> Signal {
        self.add(Node::And([a, b]))
    }

    pub(super) fn or(&mut self, a: Signal, b: Signal) -> Signal {
        !self.and(!a, !b)
    }

    pub(super) fn xor(&mut self, a: Signal, b: Signal) -> Signal {
        self.add(Node::Xor([a, b]))
    }

    /// The ones and the twos of a + b.
    pub(super) fn half_sum(&mut self, a: Signal, b: Signal) -> [Signal; 2] {
        [self.xor(a, b), self.and(a, b)]
    }

    /// The ones and the twos of c and a half sum.
    pub(super) fn sum(&mut self, [ones, twos]: [Signal; 2], c: Signal) -> [Signal; 2] {
        let [ones, carry] = self.half_sum(ones, c);
        [ones, self.or(twos, carry)]
    }

    pub(super) fn gates(&self) -> usize {
        self.nodes.len() - self.fixed
    }

    /// Only what the output needs, after one node has been replaced by a signal that does not depend on it.
    pub(super) fn rebuilt(&self, replaced: Option<(usize, Signal)>) -> Self {
        let mut network = Self {
            nodes: Vec::with_capacity(self.nodes.len() + 2),
            truths: Vec::with_capacity(self.nodes.len() + 2),
            ..*self
        };
        network.nodes.extend(&self.nodes[..self.fixed]);
        network.truths.extend(&self.truths[..self.fixed]);
        let mut copies: Vec<_> =
            (0..self.nodes.len()).map(|node| (node < self.fixed).then(|| Signal::of(node))).collect();
        network.output = self.copy(self.output, replaced, &mut copies, &mut network);
        network
    }

    fn copy(
        &self,
        signal: Signal,
        replaced: Option<(usize, Signal)>,
        copies: &mut [Option<Signal>],
        to: &mut Self,
    ) -> Signal {
        let copy = copies[signal.node()].unwrap_or_else(|| match replaced {
            Some((node, replacement)) if node == signal.node() => self.copy(replacement, replaced, copies, to),
            _ => {
                let gate = self.nodes[signal.node()].map(|input| self.copy(input, replaced, copies, to));
                to.add(gate)
            }
        });
        copies[signal.node()] = Some(copy);
        copy.negated_if(signal.is_negated())
    }
}
