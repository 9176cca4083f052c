//! Every form of a program against the table that it was made from. Machine code is decoded and run in software, so that
//! the code for AVX-512 is tested on any x86 processor.

use proptest::prelude::*;

use super::allocate::{Address, Instruction, Pointer, Target};
use super::{Interpreter, Registers};
use crate::kernel::compiler::{Addressing, Gates};
use crate::model::Rule;
use crate::model::rule::{OFFSETS, Parity};
use crate::system::Simd;
use crate::tests::plain;

const WORDS: usize = 16;
const STRIDE: usize = 24;
const ROWS: usize = 3;
const WORDS_READ: usize = 9 * STRIDE;

#[cfg(target_arch = "x86_64")]
fn emulate(program: &super::Program, (simd, lanes): (Simd, usize), from: &[u64]) -> Vec<u64> {
    use iced_x86::{Decoder, Mnemonic, OpKind, Register};

    let code: Vec<_> = Decoder::new(64, &program.machine_code(simd).unwrap(), 0).into_iter().collect();
    let pointers = [Register::RDI, Register::RSI, Register::RCX];
    let pointer = |register| pointers.iter().position(|&known| known == register).unwrap();
    let mut memory = [from.to_vec(), vec![0; ROWS * STRIDE], vec![0; super::MAX_SPILLS * lanes]];
    let (mut offsets, mut vectors, mut at) = ([0; 3], WORDS / lanes, 0);
    let mut registers = vec![vec![0; lanes]; 32];
    loop {
        let instruction = code[at];
        at += 1;
        let place = || {
            let base = pointer(instruction.memory_base());
            let start = offsets[base] + instruction.memory_displacement64() as usize / 8;
            (base, start..start + lanes)
        };
        let read = |operand: u32, lane: usize| match instruction.op_kind(operand) {
            OpKind::Memory if instruction.is_broadcast() => memory[place().0][place().1.start],
            OpKind::Memory => memory[place().0][place().1][lane],
            _ => registers[instruction.op_register(operand).number()][lane],
        };
        let compute = |lane| match instruction.mnemonic() {
            Mnemonic::Vmovdqu | Mnemonic::Vmovdqu64 => read(1, lane),
            Mnemonic::Vpand => read(1, lane) & read(2, lane),
            Mnemonic::Vpandn => !read(1, lane) & read(2, lane),
            Mnemonic::Vpor => read(1, lane) | read(2, lane),
            Mnemonic::Vpxor => read(1, lane) ^ read(2, lane),
            Mnemonic::Vpsllq => read(1, lane) << instruction.immediate8(),
            Mnemonic::Vpsrlq => read(1, lane) >> instruction.immediate8(),
            Mnemonic::Valignq => match lane + usize::from(instruction.immediate8()) {
                low if low < lanes => read(2, low),
                high => read(1, high - lanes),
            },
            Mnemonic::Vpternlogq => {
                let inputs = [0, 1, 2].map(|operand| read(operand, lane));
                let row = |bit: u32| inputs.iter().fold(0, |row, input| 2 * row + ((input >> bit) & 1));
                (0..64).map(|bit| ((u64::from(instruction.immediate8()) >> row(bit)) & 1) << bit).sum()
            }
            other => panic!("{other:?} is not expected"),
        };
        match instruction.mnemonic() {
            Mnemonic::Add => offsets[pointer(instruction.op0_register())] += instruction.immediate(1) as usize / 8,
            Mnemonic::Dec => vectors -= 1,
            Mnemonic::Jne if vectors > 0 => {
                at = code.iter().position(|to| to.ip() == instruction.near_branch64()).unwrap()
            }
            Mnemonic::Jne | Mnemonic::Vzeroupper => {}
            Mnemonic::Ret => return memory[1].clone(),
            _ if instruction.op0_kind() == OpKind::Memory => {
                let (words, (base, range)): (Vec<_>, _) = ((0..lanes).map(compute).collect(), place());
                memory[base][range].copy_from_slice(&words);
            }
            _ => registers[instruction.op0_register().number()] = (0..lanes).map(compute).collect(),
        }
    }
}

/// What a program of this shape should write.
fn expected(rule: &Rule, shape: Addressing, from: &[u64]) -> Vec<u64> {
    let cell = |word: usize, bit: i64, x: i64, y: i64| {
        let (word, bit) = match shape {
            Addressing::Bits => (word as i64 + 1 + x, bit + y),
            Addressing::Rows { .. } => (word as i64 + (1 + y) * STRIDE as i64 + 1 + x, bit),
            Addressing::Planes { .. } => (word as i64 + (4 + 3 * y + x) * STRIDE as i64, bit),
        };
        (0..64).contains(&bit) && (from[word as usize] >> bit) & 1 != 0
    };
    let next = |word: usize, bit: i64| {
        let neighbours = OFFSETS.iter().rev().fold(0, |all, at| all << 1 | u8::from(cell(word, bit, at.x, at.y)));
        u64::from(rule.next(cell(word, bit, 0, 0), neighbours)) << bit
    };
    let rows = if let Addressing::Rows { count, .. } = shape { count } else { 1 };
    let is_written = |word: usize| word % STRIDE < WORDS && word / STRIDE < rows;
    (0..ROWS * STRIDE).map(|word| if is_written(word) { (0..64).map(|bit| next(word, bit)).sum() } else { 0 }).collect()
}

fn check(rule: &Rule, from: &[u64]) {
    for shape in
        [Addressing::Bits, Addressing::Rows { count: ROWS, stride: STRIDE }, Addressing::Planes { stride: STRIDE }]
    {
        let (program, expected) = (Gates::of(rule).program(shape), expected(rule, shape, from));
        let mut interpreted = vec![0; ROWS * STRIDE];
        Interpreter::new(&program).run(from, &mut interpreted, WORDS, &mut Registers::default());
        assert_eq!(interpreted, expected);
        #[cfg(target_arch = "x86_64")]
        for target in [(Simd::Avx2, 4), (Simd::Avx512, 8)] {
            assert_eq!(emulate(&program, target, from), expected);
        }
    }
}

proptest! {
    #![proptest_config(plain::seeded(100))]

    #[test]
    fn every_form_of_a_program_follows_its_rule(rule in plain::rules(), from in prop::collection::vec(any::<u64>(), WORDS_READ)) {
        check(&rule.against_background(Parity::Odd), &from);
    }
}

#[test]
fn there_is_no_machine_code_for_rows_that_lie_too_far_apart() {
    let program = Gates::of(&Rule::default()).program(Addressing::Rows { count: 1, stride: 1 << 29 });
    assert!([Simd::Neon, Simd::Avx2, Simd::Avx512].into_iter().all(|simd| program.machine_code(simd).is_none()));
}

#[test]
fn a_large_circuit_spills_and_still_follows_its_rule() {
    let (rule, shape) = ("Dominoplex".parse().unwrap(), Addressing::Rows { count: ROWS, stride: STRIDE });
    let body = Gates::of(&rule).program(shape).allocate(&Target { words: 4, registers: 16, reads_memory: true });
    let is_spill =
        |instruction: &Instruction| matches!(instruction, Instruction::Store(Address(Pointer::Spills, _), _));
    assert!(body.unwrap().iter().any(is_spill));
    check(&rule, &Vec::from_iter((0..WORDS_READ).map(crate::model::bits::hash)));
}

#[test]
fn circuits_are_small() {
    // The operations for a vector of cells, of two inputs and of three. Life's circuit has 17 and 7.5.
    for (name, most) in [
        ("B/S", [1, 1]),
        ("W110", [5, 3]),
        ("B2/S013V", [12, 8]),
        ("B2/S34H", [26, 18]),
        ("HighLife", [23, 14]),
        ("Morley", [28, 16]),
        ("tlife", [33, 21]),
        ("Snowflakes", [80, 50]),
    ] {
        let program = Gates::of(&name.parse().unwrap()).program(Addressing::Rows { count: 8, stride: STRIDE });
        assert!(program.operations() / 8 <= most[0], "{name}");
        assert!(program.merged().operations() / 8 <= most[1], "{name}");
    }
}
