//! Writes a program as machine code for AVX2 or AVX-512.
//!
//! The code is a function `(from, to, vectors, spills)` by the System V convention: one loop, with the program as its
//! body. When registers run out, the value that is needed last gives way. It is put among the spills, unless it is in
//! memory already.

use iced_x86::{Code, Encoder, IcedError, Instruction, MemoryOperand, Register};

use super::ternary::INPUTS;
use super::{Gate, Operation, Program, Value};

const FROM: Register = Register::RDI;
const TO: Register = Register::RSI;
const VECTORS: Register = Register::RDX;
const SPILLS: Register = Register::RCX;
/// The vectors that the code may put aside. The circuits of random tables need under half as many.
pub(in crate::kernel) const MOST_SPILLS: usize = 192;

/// What differs between the instruction sets.
pub(in crate::kernel) struct Target {
    pub(in crate::kernel) words: usize,
    first_register: Register,
    registers: usize,
    load: Code,
    store: Code,
    up: Code,
    down: Code,
    /// Whether gates are merged into functions of three inputs.
    ternary: bool,
}

pub(in crate::kernel) const AVX2: Target = Target {
    words: 4,
    first_register: Register::YMM0,
    registers: 16,
    load: Code::VEX_Vmovdqu_ymm_ymmm256,
    store: Code::VEX_Vmovdqu_ymmm256_ymm,
    up: Code::VEX_Vpsllq_ymm_ymm_imm8,
    down: Code::VEX_Vpsrlq_ymm_ymm_imm8,
    ternary: false,
};

pub(in crate::kernel) const AVX512: Target = Target {
    words: 8,
    first_register: Register::ZMM0,
    registers: 32,
    load: Code::EVEX_Vmovdqu64_zmm_k1z_zmmm512,
    store: Code::EVEX_Vmovdqu64_zmmm512_k1z_zmm,
    up: Code::EVEX_Vpsllq_zmm_k1z_zmmm512b64_imm8,
    down: Code::EVEX_Vpsrlq_zmm_k1z_zmmm512b64_imm8,
    ternary: true,
};

/// So many words past one of the function's pointers.
#[derive(Clone, Copy, PartialEq)]
struct Address(Register, usize);

impl Address {
    /// An offset that is too large for an instruction makes the encoder fail.
    fn operand(self) -> MemoryOperand {
        MemoryOperand::with_base_displ(self.0, 8 * self.1 as i64)
    }
}

struct Assembler<'a> {
    target: &'a Target,
    /// For each value, the operations that have yet to use it, the last one first.
    users: Vec<Vec<usize>>,
    /// Where each value is in memory, if it is.
    addresses: Vec<Option<Address>>,
    /// The value that was last put in each register, and in each place among the spills.
    registers: Vec<Option<Value>>,
    spills: Vec<Value>,
    instructions: Vec<Result<Instruction, IcedError>>,
}

/// The table of a function of three inputs, once they are given in this order.
fn reordered(table: u8, order: [usize; 3]) -> u8 {
    let old_row = |row: u8| (0..3).fold(0, |old, new| old | ((INPUTS[new] >> row) & 1) << (2 - order[new]));
    (0..8).fold(0, |reordered, row| reordered | ((table >> old_row(row)) & 1) << row)
}

impl Assembler<'_> {
    fn register_of(&self, value: Value) -> Option<Register> {
        let index = self.registers.iter().position(|&held| held == Some(value))?;
        Some(self.target.first_register + index as u32)
    }

    /// When the value in a register is next needed.
    fn next_use(&self, register: usize) -> usize {
        self.registers[register].and_then(|value| self.users[value].last().copied()).unwrap_or(usize::MAX)
    }

    /// The register that is needed last, of those that do not hold a `kept` value.
    fn spare(&self, kept: &[Value]) -> usize {
        let others =
            (0..self.target.registers).filter(|&at| self.registers[at].is_none_or(|held| !kept.contains(&held)));
        others.rev().max_by_key(|&register| self.next_use(register)).expect("there are more registers than inputs")
    }

    /// Gives a register to a value, and saves what it held if that is still needed.
    fn claim(&mut self, index: usize, value: Value) -> Register {
        let register = self.target.first_register + index as u32;
        let is_needed = |value: &Value| !self.users[*value].is_empty();
        if let Some(old) = self.registers[index].replace(value).filter(is_needed)
            && self.addresses[old].is_none()
        {
            let place = self.spills.iter().position(|spilled| !is_needed(spilled)).unwrap_or(self.spills.len());
            self.spills.resize(self.spills.len().max(place + 1), old);
            self.spills[place] = old;
            let address = Address(SPILLS, place * self.target.words);
            self.addresses[old] = Some(address);
            self.instructions.push(Instruction::with2(self.target.store, address.operand(), register));
        }
        register
    }

    fn address_of(&self, value: Value) -> MemoryOperand {
        self.addresses[value].expect("a value is in a register or in memory").operand()
    }

    /// The register that holds a value, which is loaded if need be.
    fn load(&mut self, value: Value, kept: &[Value]) -> Register {
        self.register_of(value).unwrap_or_else(|| {
            let register = self.claim(self.spare(kept), value);
            self.instructions.push(Instruction::with2(self.target.load, register, self.address_of(value)));
            register
        })
    }

    /// As [`Assembler::load`], but leaves the value in memory unless it is needed again before what it would displace.
    fn load_if_worthwhile(&mut self, value: Value, kept: &[Value]) -> Option<Register> {
        let again = self.users[value].iter().nth_back(1);
        let is_worthwhile = again.is_some_and(|&again| again < self.next_use(self.spare(kept)));
        if is_worthwhile { Some(self.load(value, kept)) } else { self.register_of(value) }
    }

    /// Counts off one use of each input, and finds a register for the result, which may be that of an input.
    fn result(&mut self, value: Value, inputs: &[Value]) -> Register {
        let is_last_use = |input: &&Value| self.users[**input][0] == value;
        let reused = inputs
            .iter()
            .filter(is_last_use)
            .find_map(|&input| self.registers.iter().position(|&held| held == Some(input)));
        let register = match reused {
            Some(index) => {
                self.registers[index] = None;
                self.claim(index, value)
            }
            None => self.claim(self.spare(inputs), value),
        };
        // Not before the claim, whose spill could otherwise overwrite an input that is still to be read.
        self.count_off(inputs);
        register
    }

    fn count_off(&mut self, inputs: &[Value]) {
        for &input in inputs {
            self.users[input].pop();
        }
    }

    fn gate(&mut self, value: Value, gate: Gate, mut inputs: [Value; 2]) {
        // Only the second input can be read from memory.
        if gate != Gate::AndNot && self.register_of(inputs[1]).is_some() {
            inputs.reverse();
        }
        let code = match gate {
            Gate::And => Code::VEX_Vpand_ymm_ymm_ymmm256,
            Gate::Or => Code::VEX_Vpor_ymm_ymm_ymmm256,
            Gate::Xor => Code::VEX_Vpxor_ymm_ymm_ymmm256,
            Gate::AndNot => Code::VEX_Vpandn_ymm_ymm_ymmm256,
        };
        let (first, second) = (self.load(inputs[0], &inputs), self.load_if_worthwhile(inputs[1], &inputs));
        let result = self.result(value, &inputs);
        self.instructions.push(match second {
            Some(second) => Instruction::with3(code, result, first, second),
            None => Instruction::with3(code, result, first, self.address_of(inputs[1])),
        });
    }

    fn ternary(&mut self, value: Value, table: u8, inputs: [Value; 3]) {
        // The result overwrites the first input, so that should be one that is not needed again.
        let mut order = [0, 1, 2];
        order.sort_by_key(|&at| (self.register_of(inputs[at]).is_none(), self.users[inputs[at]][0] != value));
        let (inputs, table) = (order.map(|at| inputs[at]), u32::from(reordered(table, order)));
        let [first, second] = [inputs[0], inputs[1]].map(|input| self.load(input, &inputs));
        let third = self.load_if_worthwhile(inputs[2], &inputs);
        let result = if self.users[inputs[0]][0] == value {
            self.result(value, &inputs)
        } else {
            let copy = self.claim(self.spare(&inputs), value);
            self.count_off(&inputs);
            self.instructions.push(Instruction::with2(self.target.load, copy, first));
            copy
        };
        let code = Code::EVEX_Vpternlogq_zmm_k1z_zmm_zmmm512b64_imm8;
        self.instructions.push(match third {
            Some(third) => Instruction::with4(code, result, second, third, table),
            None => Instruction::with4(code, result, second, self.address_of(inputs[2]), table),
        });
    }

    fn shift(&mut self, value: Value, code: Code, input: Value) {
        let source = self.load(input, &[]);
        let result = self.result(value, &[input]);
        self.instructions.push(Instruction::with3(code, result, source, 1));
    }

    fn add(&mut self, value: Value, operation: Operation) {
        match operation {
            Operation::Load(offset) => self.addresses[value] = Some(Address(FROM, offset)),
            Operation::Gate(gate, inputs) => self.gate(value, gate, inputs),
            Operation::Ternary(table, inputs) => self.ternary(value, table, inputs),
            Operation::Up([input]) => self.shift(value, self.target.up, input),
            Operation::Down([input]) => self.shift(value, self.target.down, input),
            Operation::Store([input], offset) => {
                let source = self.load(input, &[]);
                self.count_off(&[input]);
                self.instructions.push(Instruction::with2(self.target.store, Address(TO, offset).operand(), source));
            }
        }
    }
}

/// The machine code, unless the program reaches too far or needs too many spills. It must be given at least one vector.
pub(in crate::kernel) fn assemble(program: &Program, target: &Target) -> Option<Vec<u8>> {
    let program = if target.ternary { &program.merged() } else { program };
    let mut assembler = Assembler {
        target,
        users: program.users(),
        addresses: vec![None; program.0.len()],
        registers: vec![None; target.registers],
        spills: Vec::new(),
        instructions: Vec::new(),
    };
    program.0.iter().enumerate().for_each(|(value, &operation)| assembler.add(value, operation));
    let step = |pointer| Instruction::with2(Code::Add_rm64_imm8, pointer, 8 * target.words as i32);
    let ending = [
        step(FROM),
        step(TO),
        Instruction::with1(Code::Dec_rm64, VECTORS),
        Instruction::with_branch(Code::Jne_rel32_64, 0),
        Ok(Instruction::with(Code::VEX_Vzeroupper)),
        Ok(Instruction::with(Code::Retnq)),
    ];
    let (mut encoder, mut length) = (Encoder::new(64), 0);
    for instruction in assembler.instructions.into_iter().chain(ending) {
        length += encoder.encode(&instruction.ok()?, length as u64).ok()?;
    }
    (assembler.spills.len() <= MOST_SPILLS).then(|| encoder.take_buffer())
}
