//! Puts the values of a program in a processor's registers.
//!
//! When they run out, the value that is needed last is evicted. It is spilled, unless it is in memory already.

use std::cmp::Reverse;

use super::ternary::INPUTS;
use super::{Gate, Operation, Program, Value};

/// The most vectors that may be spilled. The circuits of random tables need under half as many.
pub(in crate::kernel) const MAX_SPILLS: usize = 192;

/// What the allocation must know of an instruction set.
pub(super) struct Target {
    pub(super) words: usize,
    pub(super) registers: usize,
    /// Whether the last input of a gate can be in memory.
    pub(super) reads_memory: bool,
}

pub(super) type Register = u8;

/// The old cells, the new ones, or the spills.
#[derive(Clone, Copy)]
pub(super) enum Pointer {
    From,
    To,
    Spills,
}

/// So many words past a pointer.
#[derive(Clone, Copy)]
pub(super) struct Address(pub(super) Pointer, pub(super) usize);

#[derive(Clone, Copy)]
pub(super) enum Source {
    Register(Register),
    Memory(Address),
}

/// Each has its destination first.
#[derive(Clone, Copy)]
pub(super) enum Instruction {
    Load(Register, Source),
    /// Takes one word from memory, and the rest from a register.
    LoadEarlier(Register, Register, Address),
    Store(Address, Register),
    Gate(Register, Gate, Register, Source),
    /// The destination is the first input too.
    Ternary(Register, u8, Register, Source),
    Up(Register, Register),
    Down(Register, Register),
}

struct Allocator<'a> {
    target: &'a Target,
    /// For each value, the operations that have yet to use it, the last one first.
    users: Vec<Vec<usize>>,
    /// Where each value is in memory, if it is.
    addresses: Vec<Option<Address>>,
    /// The value that was last put in each register, and in each place among the spills.
    registers: Vec<Option<Value>>,
    spills: Vec<Value>,
    instructions: Vec<Instruction>,
}

/// The table of a function of three inputs, once they are given in this order.
fn reordered(table: u8, order: [usize; 3]) -> u8 {
    let old_row = |row: u8| (0..3).fold(0, |old, new| old | ((INPUTS[new] >> row) & 1) << (2 - order[new]));
    (0..8).fold(0, |reordered, row| reordered | ((table >> old_row(row)) & 1) << row)
}

impl Allocator<'_> {
    fn register_of(&self, value: Value) -> Option<Register> {
        self.registers.iter().position(|&held| held == Some(value)).map(|index| index as Register)
    }

    fn source_of(&self, value: Value) -> Source {
        let in_memory = || Source::Memory(self.addresses[value].expect("a value is in a register or in memory"));
        self.register_of(value).map_or_else(in_memory, Source::Register)
    }

    /// When the value in a register is next needed.
    fn next_use(&self, register: Register) -> usize {
        self.registers[usize::from(register)].and_then(|value| self.users[value].last().copied()).unwrap_or(usize::MAX)
    }

    /// The register that is needed last, of those that do not hold a `kept` value.
    fn spare(&self, kept: &[Value]) -> Register {
        let others = (0..).zip(&self.registers).filter(|(_, held)| held.is_none_or(|held| !kept.contains(&held)));
        let others = others.map(|(register, _)| register);
        others.min_by_key(|&register| Reverse(self.next_use(register))).expect("there are more registers than inputs")
    }

    /// Gives a spare register to a value, and saves what it held if that is still needed.
    fn claim(&mut self, value: Value, kept: &[Value]) -> Register {
        let register = self.spare(kept);
        let is_needed = |value: &Value| !self.users[*value].is_empty();
        if let Some(old) = self.registers[usize::from(register)].replace(value).filter(is_needed)
            && self.addresses[old].is_none()
        {
            let place = self.spills.iter().position(|spilled| !is_needed(spilled)).unwrap_or(self.spills.len());
            self.spills.resize(self.spills.len().max(place + 1), old);
            self.spills[place] = old;
            let address = Address(Pointer::Spills, place * self.target.words);
            self.addresses[old] = Some(address);
            self.instructions.push(Instruction::Store(address, register));
        }
        register
    }

    /// The register that holds a value, which is loaded if need be.
    fn load(&mut self, value: Value, kept: &[Value]) -> Register {
        let source = self.source_of(value);
        if let Source::Register(register) = source {
            return register;
        }
        let register = self.claim(value, kept);
        self.instructions.push(Instruction::Load(register, source));
        register
    }

    /// Where a gate reads its last input. It stays in memory, unless it is needed again before what it would displace.
    fn last_input(&mut self, value: Value, kept: &[Value]) -> Source {
        let again = self.users[value].iter().nth_back(1);
        if !self.target.reads_memory || again.is_some_and(|&again| again < self.next_use(self.spare(kept))) {
            self.load(value, kept);
        }
        self.source_of(value)
    }

    /// The register for a result: that of one of the `reusable` inputs if this is its last use, and else a spare one.
    fn result(&mut self, value: Value, reusable: &[Value], inputs: &[Value]) -> Register {
        let mut dying = reusable.iter().filter(|&&input| self.users[input][0] == value);
        let register = dying.find_map(|&input| self.register_of(input)).unwrap_or_else(|| self.claim(value, inputs));
        self.registers[usize::from(register)] = Some(value);
        register
    }

    fn gate(&mut self, value: Value, gate: Gate, mut inputs: [Value; 2]) -> Instruction {
        if gate != Gate::AndNot && self.register_of(inputs[1]).is_some() {
            inputs.reverse();
        }
        let (first, second) = (self.load(inputs[0], &inputs), self.last_input(inputs[1], &inputs));
        Instruction::Gate(self.result(value, &inputs, &inputs), gate, first, second)
    }

    fn ternary(&mut self, value: Value, table: u8, inputs: [Value; 3]) -> Instruction {
        // The result overwrites the first input, so that should be one that is not needed again.
        let mut order = [0, 1, 2];
        order.sort_by_key(|&at| (self.register_of(inputs[at]).is_none(), self.users[inputs[at]][0] != value));
        let inputs = order.map(|at| inputs[at]);
        let [first, second] = [inputs[0], inputs[1]].map(|input| self.load(input, &inputs));
        let third = self.last_input(inputs[2], &inputs);
        let result = self.result(value, &inputs[..1], &inputs);
        if result != first {
            self.instructions.push(Instruction::Load(result, Source::Register(first)));
        }
        Instruction::Ternary(result, reordered(table, order), second, third)
    }

    fn shift(&mut self, value: Value, shift: impl Fn(Register, Register) -> Instruction, input: Value) -> Instruction {
        let source = self.load(input, &[]);
        shift(self.result(value, &[input], &[input]), source)
    }

    fn add(&mut self, value: Value, operation: Operation) {
        let instruction = match operation {
            Operation::Load(offset) => return self.addresses[value] = Some(Address(Pointer::From, offset)),
            Operation::LoadEarlier([input], offset) => {
                let address = *self.addresses[value].insert(Address(Pointer::From, offset));
                self.shift(value, |to, from| Instruction::LoadEarlier(to, from, address), input)
            }
            Operation::Gate(gate, inputs) => self.gate(value, gate, inputs),
            Operation::Ternary(table, inputs) => self.ternary(value, table, inputs),
            Operation::Up([input]) => self.shift(value, Instruction::Up, input),
            Operation::Down([input]) => self.shift(value, Instruction::Down, input),
            Operation::Store([input], offset) => {
                Instruction::Store(Address(Pointer::To, offset), self.load(input, &[]))
            }
        };
        self.instructions.push(instruction);
        // Only now, or a spill could overwrite an input that was still to be read.
        for &input in operation.inputs() {
            self.users[input].pop();
        }
    }
}

impl Program {
    /// The instructions for one vector, unless they need too many spills.
    pub(super) fn allocate(&self, target: &Target) -> Option<Vec<Instruction>> {
        let mut allocator = Allocator {
            target,
            users: self.users(),
            addresses: vec![None; self.0.len()],
            registers: vec![None; target.registers],
            spills: Vec::new(),
            instructions: Vec::new(),
        };
        self.0.iter().enumerate().for_each(|(value, &operation)| allocator.add(value, operation));
        (allocator.spills.len() <= MAX_SPILLS).then_some(allocator.instructions)
    }
}
