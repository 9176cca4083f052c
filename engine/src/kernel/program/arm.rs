//! Machine code for NEON. The function's arguments are in x0 to x3.
#![allow(clippy::useless_conversion, reason = "the assembler's macro converts every register number")]

use dynasmrt::aarch64::Aarch64Relocation;
use dynasmrt::{DynasmApi, DynasmLabelApi, VecAssembler, dynasm};

use super::allocate::{Address, Instruction, Pointer, Register, Source, Target};
use super::{Gate, Program};
use crate::system::Simd;

const NEON: Target = Target { words: 2, registers: 24, reads_memory: false };

type Assembler = VecAssembler<Aarch64Relocation>;

/// Registers 8 to 15 belong to the caller.
fn vector(register: Register) -> u8 {
    if register < 8 { register } else { register + 8 }
}

/// Puts an address's offset in x9, unless it is too large, and returns the register of its pointer.
fn offset_to_x9(code: &mut Assembler, Address(pointer, words): Address) -> Option<u8> {
    let bytes = u32::try_from(8 * words).ok()?;
    dynasm!(code; .arch aarch64; movz x9, bytes & 0xffff);
    if bytes > 0xffff {
        dynasm!(code; .arch aarch64; movk x9, bytes >> 16, lsl 16);
    }
    Some(match pointer {
        Pointer::From => 0,
        Pointer::To => 1,
        Pointer::Spills => 3,
    })
}

fn translate(code: &mut Assembler, instruction: Instruction) -> Option<()> {
    match instruction {
        Instruction::Load(to, Source::Memory(from)) => {
            let base = offset_to_x9(code, from)?;
            dynasm!(code; .arch aarch64; ldr Q(vector(to)), [X(base), x9]);
        }
        Instruction::Store(to, from) => {
            let base = offset_to_x9(code, to)?;
            dynasm!(code; .arch aarch64; str Q(vector(from)), [X(base), x9]);
        }
        Instruction::Gate(to, gate, a, Source::Register(b)) => {
            let [to, a, b] = [to, a, b].map(vector);
            match gate {
                Gate::And => dynasm!(code; .arch aarch64; and V(to).B16, V(a).B16, V(b).B16),
                Gate::Or => dynasm!(code; .arch aarch64; orr V(to).B16, V(a).B16, V(b).B16),
                Gate::Xor => dynasm!(code; .arch aarch64; eor V(to).B16, V(a).B16, V(b).B16),
                Gate::AndNot => dynasm!(code; .arch aarch64; bic V(to).B16, V(b).B16, V(a).B16),
            }
        }
        Instruction::Up(to, from) => dynasm!(code; .arch aarch64; shl V(vector(to)).D2, V(vector(from)).D2, 1),
        Instruction::Down(to, from) => dynasm!(code; .arch aarch64; ushr V(vector(to)).D2, V(vector(from)).D2, 1),
        Instruction::Load(..) | Instruction::LoadEarlier(..) | Instruction::Gate(..) | Instruction::Ternary(..) => {
            unreachable!("nothing is merged, and no gate reads memory")
        }
    }
    Some(())
}

pub(super) fn assemble(program: &Program, simd: Simd) -> Option<Vec<u8>> {
    if simd != Simd::Neon {
        return None;
    }
    let mut code = Assembler::new(0);
    dynasm!(code; .arch aarch64; start:);
    program.allocate(&NEON)?.into_iter().try_for_each(|instruction| translate(&mut code, instruction))?;
    dynasm!(code; .arch aarch64; add x0, x0, 16; add x1, x1, 16; subs x2, x2, 1; b.ne <start; ret);
    code.finalize().ok()
}
