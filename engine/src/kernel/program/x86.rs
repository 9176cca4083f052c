//! Machine code for AVX2 and AVX-512, by the System V convention on every system.

use foldhash::HashMap;
use iced_x86::{Code, Encoder, IcedError, Instruction as X86, MemoryOperand, Register};

use super::allocate::{Address, Instruction, Pointer, Source, Target};
use super::{Gate, Operation, Program};
use crate::system::Simd;

const FROM: Register = Register::RDI;
const TO: Register = Register::RSI;
const VECTORS: Register = Register::RDX;
const SPILLS: Register = Register::RCX;

/// What differs between the two.
struct Vectors {
    target: Target,
    first_register: Register,
    load: Code,
    store: Code,
    up: Code,
    down: Code,
}

const AVX2: Vectors = Vectors {
    target: Target { words: 4, registers: 16, reads_memory: true },
    first_register: Register::YMM0,
    load: Code::VEX_Vmovdqu_ymm_ymmm256,
    store: Code::VEX_Vmovdqu_ymmm256_ymm,
    up: Code::VEX_Vpsllq_ymm_ymm_imm8,
    down: Code::VEX_Vpsrlq_ymm_ymm_imm8,
};

const AVX512: Vectors = Vectors {
    target: Target { words: 8, registers: 32, reads_memory: true },
    first_register: Register::ZMM0,
    load: Code::EVEX_Vmovdqu64_zmm_k1z_zmmm512,
    store: Code::EVEX_Vmovdqu64_zmmm512_k1z_zmm,
    up: Code::EVEX_Vpsllq_zmm_k1z_zmmm512b64_imm8,
    down: Code::EVEX_Vpsrlq_zmm_k1z_zmmm512b64_imm8,
};

/// An offset that is too large for an instruction makes the encoder fail.
fn memory(Address(pointer, words): Address) -> MemoryOperand {
    let base = match pointer {
        Pointer::From => FROM,
        Pointer::To => TO,
        Pointer::Spills => SPILLS,
    };
    MemoryOperand::with_base_displ(base, 8 * words as i64)
}

/// Only AVX2 has gates of two inputs, since for AVX-512 all are merged.
fn code_of(gate: Gate) -> Code {
    match gate {
        Gate::And => Code::VEX_Vpand_ymm_ymm_ymmm256,
        Gate::Or => Code::VEX_Vpor_ymm_ymm_ymmm256,
        Gate::Xor => Code::VEX_Vpxor_ymm_ymm_ymmm256,
        Gate::AndNot => Code::VEX_Vpandn_ymm_ymm_ymmm256,
    }
}

fn translate(instruction: Instruction, vectors: &Vectors) -> Result<X86, IcedError> {
    const TERNARY: Code = Code::EVEX_Vpternlogq_zmm_k1z_zmm_zmmm512b64_imm8;
    let vector = |number: u8| vectors.first_register + u32::from(number);
    match instruction {
        Instruction::Load(to, Source::Register(from)) => X86::with2(vectors.load, vector(to), vector(from)),
        Instruction::Load(to, Source::Memory(from)) => X86::with2(vectors.load, vector(to), memory(from)),
        Instruction::LoadEarlier(to, later, first) => {
            let (first, lanes) =
                (MemoryOperand { is_broadcast: true, ..memory(first) }, vectors.target.words as u32 - 1);
            X86::with4(Code::EVEX_Valignq_zmm_k1z_zmm_zmmm512b64_imm8, vector(to), vector(later), first, lanes)
        }
        Instruction::Store(to, from) => X86::with2(vectors.store, memory(to), vector(from)),
        Instruction::Gate(to, gate, a, Source::Register(b)) => {
            X86::with3(code_of(gate), vector(to), vector(a), vector(b))
        }
        Instruction::Gate(to, gate, a, Source::Memory(b)) => {
            X86::with3(code_of(gate), vector(to), vector(a), memory(b))
        }
        Instruction::Ternary(a, table, b, Source::Register(c)) => {
            X86::with4(TERNARY, vector(a), vector(b), vector(c), u32::from(table))
        }
        Instruction::Ternary(a, table, b, Source::Memory(c)) => {
            X86::with4(TERNARY, vector(a), vector(b), memory(c), u32::from(table))
        }
        Instruction::Up(to, from) => X86::with3(vectors.up, vector(to), vector(from), 1),
        Instruction::Down(to, from) => X86::with3(vectors.down, vector(to), vector(from), 1),
    }
}

/// Of three loads from adjacent words, it gets the first from the second. Two of the three would otherwise span two cache
/// lines, and for a simple rule that takes longer than its gates.
fn with_fewer_loads(program: &Program) -> Program {
    let is_loaded = |offset| program.0.contains(&Operation::Load(offset));
    let (mut operations, mut known, mut numbers) = (Vec::new(), HashMap::default(), Vec::new());
    let mut add = |operation| {
        *known.entry(operation).or_insert_with(|| {
            operations.push(operation);
            operations.len() - 1
        })
    };
    for operation in &program.0 {
        let operation = match *operation {
            Operation::Load(offset) if is_loaded(offset + 1) && is_loaded(offset + 2) => {
                Operation::LoadEarlier([add(Operation::Load(offset + 1))], offset)
            }
            other => other.map(|input| numbers[input]),
        };
        numbers.push(add(operation));
    }
    Program(operations)
}

pub(super) fn assemble(program: &Program, simd: Simd) -> Option<Vec<u8>> {
    let (vectors, body) = match simd {
        Simd::Avx2 => (AVX2, program.allocate(&AVX2.target)?),
        Simd::Avx512 => (AVX512, with_fewer_loads(&program.merged()).allocate(&AVX512.target)?),
        Simd::Portable | Simd::Neon => return None,
    };
    let step = |pointer| X86::with2(Code::Add_rm64_imm8, pointer, 8 * vectors.target.words as i32);
    let ending = [
        step(FROM),
        step(TO),
        X86::with1(Code::Dec_rm64, VECTORS),
        X86::with_branch(Code::Jne_rel32_64, 0),
        Ok(X86::with(Code::VEX_Vzeroupper)),
        Ok(X86::with(Code::Retnq)),
    ];
    let (mut encoder, mut length) = (Encoder::new(64), 0);
    for instruction in body.into_iter().map(|instruction| translate(instruction, &vectors)).chain(ending) {
        length += encoder.encode(&instruction.ok()?, length as u64).ok()?;
    }
    Some(encoder.take_buffer())
}
