//! A circuit as a list of operations on vectors, which is done once for each vector along a run of words.
#![cfg_attr(not(target_arch = "x86_64"), allow(dead_code, reason = "only AVX-512 has gates of three inputs"))]

mod allocate;
#[cfg(target_arch = "aarch64")]
mod arm;
mod interpreter;
mod ternary;
#[cfg(test)]
mod tests;
#[cfg(target_arch = "x86_64")]
mod x86;

pub(super) use allocate::MAX_SPILLS;
pub(super) use interpreter::{Interpreter, Registers};

use crate::system::Simd;

/// The result of an operation, by its place in the list.
pub(super) type Value = usize;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Gate {
    And,
    Or,
    Xor,
    /// The second input, where the first is 0.
    AndNot,
}

impl Gate {
    #[inline(always)]
    fn apply(self, a: u64, b: u64) -> u64 {
        match self {
            Self::And => a & b,
            Self::Or => a | b,
            Self::Xor => a ^ b,
            Self::AndNot => !a & b,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Operation {
    /// Reads the old cells, so many words on.
    Load(usize),
    /// A load that is given the result of the load from the next word.
    LoadEarlier([Value; 1], usize),
    Gate(Gate, [Value; 2]),
    /// Shifts each word one bit up, or down.
    Up([Value; 1]),
    Down([Value; 1]),
    /// Any function of three values, given by its truth table.
    Ternary(u8, [Value; 3]),
    /// Writes the new cells, so many words on.
    Store([Value; 1], usize),
}

impl Operation {
    /// A gate with its inputs in order where that makes no difference, so that equal gates compare equal.
    pub(super) fn gate(gate: Gate, [a, b]: [Value; 2]) -> Self {
        Self::Gate(gate, if gate == Gate::AndNot || a <= b { [a, b] } else { [b, a] })
    }

    fn inputs(&self) -> &[Value] {
        match self {
            Self::Load(_) => &[],
            Self::Gate(_, inputs) => inputs,
            Self::Up(inputs) | Self::Down(inputs) | Self::LoadEarlier(inputs, _) | Self::Store(inputs, _) => inputs,
            Self::Ternary(_, inputs) => inputs,
        }
    }

    fn map(self, rename: impl FnMut(Value) -> Value) -> Self {
        match self {
            Self::Load(_) => self,
            Self::LoadEarlier(inputs, offset) => Self::LoadEarlier(inputs.map(rename), offset),
            Self::Gate(gate, inputs) => Self::Gate(gate, inputs.map(rename)),
            Self::Up(inputs) => Self::Up(inputs.map(rename)),
            Self::Down(inputs) => Self::Down(inputs.map(rename)),
            Self::Ternary(table, inputs) => Self::Ternary(table, inputs.map(rename)),
            Self::Store(inputs, offset) => Self::Store(inputs.map(rename), offset),
        }
    }
}

/// Each operation comes after its inputs.
#[derive(Clone)]
pub(super) struct Program(pub(super) Vec<Operation>);

impl Program {
    /// A function `(from, to, vectors, spills)` that does the program for one or more vectors. There is none if we have
    /// no assembler for the instruction set, or the program reaches too far or needs too many spills.
    pub(super) fn machine_code(&self, simd: Simd) -> Option<Vec<u8>> {
        std::cfg_select! {
            target_arch = "x86_64" => x86::assemble(self, simd),
            target_arch = "aarch64" => arm::assemble(self, simd),
            _ => None,
        }
    }

    /// The number of operations, without loads and stores.
    pub(super) fn operations(&self) -> usize {
        self.0.iter().filter(|operation| !matches!(operation, Operation::Load(_) | Operation::Store(..))).count()
    }

    /// For each value, the operations that use it, the last one first.
    fn users(&self) -> Vec<Vec<usize>> {
        let mut users = vec![Vec::new(); self.0.len()];
        for (index, operation) in self.0.iter().enumerate().rev() {
            operation.inputs().iter().for_each(|&input| users[input].push(index));
        }
        users
    }
}
