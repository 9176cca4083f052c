//! Runs a program on any processor. Each operation is done for a block of words, so that choosing it costs little, and
//! on whatever vectors every such processor has.

use std::cell::Cell;

use bytemuck::{Zeroable, cast_slice, cast_slice_mut};
use wide::u64x2;

use super::{Gate, Operation, Program};

/// The words that an operation does without a branch, and the most that it does at a time.
const CHUNK: usize = 16;
const BLOCK: usize = 4 * CHUNK;

type Chunk = [u64x2; CHUNK / 2];
type Register = [Chunk; BLOCK / CHUNK];

/// The working space of an interpreter.
#[derive(Default)]
pub(in crate::kernel) struct Registers(Vec<Register>);

/// Sets the first chunks of a register from those of others, any of which may be the same.
#[inline(always)]
fn combine<const N: usize>(
    registers: &mut [Register],
    chunks: usize,
    (result, inputs): (usize, [usize; N]),
    gates: impl Fn([u64x2; N]) -> u64x2,
) {
    let registers = Cell::from_mut(registers).as_slice_of_cells();
    let (result, inputs) = (registers[result].as_array_of_cells(), inputs.map(|at| registers[at].as_array_of_cells()));
    for (chunk, result) in result.iter().enumerate().take(chunks) {
        for (at, result) in result.as_array_of_cells().iter().enumerate() {
            result.set(gates(inputs.map(|input| input[chunk].as_array_of_cells()[at].get())));
        }
    }
}

/// Evaluates `$body` with `$apply` as the function of a gate, in an arm for each, so that no loop has a choice within it.
macro_rules! with_gate {
    ($gate:expr, |$apply:ident| $body:expr) => {
        with_gate!($gate, $apply, $body, a, b, And => a & b, Or => a | b, Xor => a ^ b, AndNot => !a & b)
    };
    ($gate:expr, $apply:ident, $body:expr, $a:ident, $b:ident, $($name:ident => $value:expr),*) => {
        match $gate {
            $(Gate::$name => {
                let $apply = |$a: u64x2, $b: u64x2| $value;
                $body
            })*
        }
    };
}

/// It has registers for its inputs.
#[derive(Clone, Copy)]
enum Step {
    Single(Operation),
    /// A gate whose second input is another gate. That saves storing the inner result and loading it again.
    Nested(Gate, Gate, [usize; 3]),
}

pub(in crate::kernel) struct Interpreter {
    /// Each with the register for its result.
    steps: Vec<(Step, usize)>,
    registers: usize,
}

/// The step that does an operation together with the one before, whose result only it uses.
fn nested((inner, result): (Step, usize), outer: Operation) -> Option<Step> {
    let (Step::Single(Operation::Gate(inner, [b, c])), Operation::Gate(outer, inputs)) = (inner, outer) else {
        return None;
    };
    match inputs {
        [a, second] if second == result => Some(Step::Nested(outer, inner, [a, b, c])),
        [_, a] if outer != Gate::AndNot => Some(Step::Nested(outer, inner, [a, b, c])),
        _ => None,
    }
}

impl Interpreter {
    /// It takes as long for fewer words as for this many.
    pub(in crate::kernel) const CHUNK: usize = CHUNK;

    pub(in crate::kernel) fn new(program: &Program) -> Self {
        let users = program.users();
        let mut interpreter = Self { steps: Vec::new(), registers: 0 };
        let (mut free, mut register_of) = (Vec::new(), Vec::new());
        for (index, operation) in program.0.iter().enumerate() {
            let renamed = operation.map(|input| register_of[input]);
            for (&input, register) in operation.inputs().iter().zip(renamed.inputs()) {
                if users[input][0] == index && !free.contains(register) {
                    free.push(*register);
                }
            }
            let register = free.pop().unwrap_or(interpreter.registers);
            interpreter.registers = interpreter.registers.max(register + 1);
            register_of.push(register);
            let earlier = interpreter.steps.last().filter(|_| users[index - 1] == [index]);
            let step = earlier.and_then(|&earlier| nested(earlier, renamed));
            if step.is_some() {
                interpreter.steps.pop();
            }
            interpreter.steps.push((step.unwrap_or(Step::Single(renamed)), register));
        }
        interpreter
    }

    /// Does the program for each of `words` words.
    #[inline(never)]
    pub(in crate::kernel) fn run(&self, from: &[u64], to: &mut [u64], words: usize, registers: &mut Registers) {
        if registers.0.len() < self.registers {
            registers.0.resize(self.registers, Register::zeroed());
        }
        for start in (0..words).step_by(BLOCK) {
            self.run_block(&from[start..], &mut to[start..], BLOCK.min(words - start), &mut registers.0);
        }
    }

    #[inline(always)]
    fn run_block(&self, from: &[u64], to: &mut [u64], words: usize, registers: &mut [Register]) {
        let chunks = words.div_ceil(CHUNK);
        for &(step, result) in &self.steps {
            match step {
                Step::Nested(outer, inner, inputs) => with_gate!(outer, |outer| with_gate!(inner, |inner| {
                    combine(registers, chunks, (result, inputs), |[a, b, c]| outer(a, inner(b, c)));
                })),
                Step::Single(Operation::Gate(gate, inputs)) => {
                    with_gate!(gate, |gate| combine(registers, chunks, (result, inputs), |[a, b]| gate(a, b)));
                }
                Step::Single(Operation::Up(input)) => combine(registers, chunks, (result, input), |[a]| a << 1u32),
                Step::Single(Operation::Down(input)) => combine(registers, chunks, (result, input), |[a]| a >> 1u32),
                Step::Single(Operation::Ternary(..)) => unreachable!("gates are merged only for AVX-512"),
                Step::Single(Operation::Load(offset) | Operation::LoadEarlier(_, offset)) => {
                    cast_slice_mut(&mut registers[result])[..words].copy_from_slice(&from[offset..][..words]);
                }
                Step::Single(Operation::Store([input], offset)) => {
                    to[offset..][..words].copy_from_slice(&cast_slice(&registers[input])[..words]);
                }
            }
        }
    }
}
