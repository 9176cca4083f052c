//! Runs a program on any processor. Each operation is done for a block of words, so that choosing it costs little, and
//! the compiler turns the loops over a block into whatever vectors every such processor has.

use super::{Gate, Operation, Program};

const CHUNK: usize = 16;
type Chunk = [u64; CHUNK];

/// The working space of an interpreter.
#[derive(Default)]
pub(in crate::kernel) struct Registers(Vec<Chunk>);

pub(in crate::kernel) struct Interpreter {
    /// Each operation with registers for its inputs, and the register for its result.
    steps: Vec<(Operation, usize)>,
    registers: usize,
}

impl Interpreter {
    /// It takes as long for fewer words as for this many.
    pub(in crate::kernel) const CHUNK: usize = CHUNK;

    pub(in crate::kernel) fn new(program: &Program) -> Self {
        let users = program.users();
        let mut interpreter = Self { steps: Vec::new(), registers: 0 };
        let mut free = Vec::new();
        for (index, operation) in program.0.iter().enumerate() {
            let renamed = operation.map(|input| interpreter.steps[input].1);
            for (&input, register) in operation.inputs().iter().zip(renamed.inputs()) {
                if users[input][0] == index && !free.contains(register) {
                    free.push(*register);
                }
            }
            let register = free.pop().unwrap_or(interpreter.registers);
            interpreter.registers = interpreter.registers.max(register + 1);
            interpreter.steps.push((renamed, register));
        }
        interpreter
    }

    /// Does the program for each of `words` words.
    #[inline(never)]
    pub(in crate::kernel) fn run(&self, from: &[u64], to: &mut [u64], words: usize, registers: &mut Registers) {
        if registers.0.len() < self.registers {
            registers.0.resize(self.registers, [0; CHUNK]);
        }
        if words < CHUNK {
            return self.run_block(from, to, words, &mut registers.0);
        }
        // The last block overlaps the one before.
        for start in (0..words).step_by(CHUNK).map(|start| start.min(words - CHUNK)) {
            self.run_block(&from[start..], &mut to[start..], CHUNK, &mut registers.0);
        }
    }

    #[inline(always)]
    fn run_block(&self, from: &[u64], to: &mut [u64], words: usize, registers: &mut [Chunk]) {
        for &(operation, result) in &self.steps {
            let each = |gate: Gate, [a, b]: [usize; 2]| -> Chunk {
                let (a, b) = (&registers[a], &registers[b]);
                std::array::from_fn(|word| gate.apply(a[word], b[word]))
            };
            match operation {
                Operation::Load(offset) => registers[result][..words].copy_from_slice(&from[offset..][..words]),
                // An arm for each gate, so that no loop has a choice within it.
                Operation::Gate(Gate::And, inputs) => registers[result] = each(Gate::And, inputs),
                Operation::Gate(Gate::Or, inputs) => registers[result] = each(Gate::Or, inputs),
                Operation::Gate(Gate::Xor, inputs) => registers[result] = each(Gate::Xor, inputs),
                Operation::Gate(Gate::AndNot, inputs) => registers[result] = each(Gate::AndNot, inputs),
                Operation::Up([input]) => registers[result] = registers[input].map(|word| word << 1),
                Operation::Down([input]) => registers[result] = registers[input].map(|word| word >> 1),
                Operation::Ternary(..) => unreachable!("gates are merged only for AVX-512"),
                Operation::Store([input], offset) => to[offset..][..words].copy_from_slice(&registers[input][..words]),
            }
        }
    }
}
