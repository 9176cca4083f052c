//! Any rule but Life: its circuit as machine code where we can write that, and else interpreted.

use bytemuck::{Zeroable, cast_slice, cast_slice_mut};

use super::compiler::{Addressing, Gates};
use super::patches::{Patch, Phase, Place, SIDE};
use super::program::{Interpreter, Program, Registers};
use super::simd::Processor;
use super::simd::native::Native;
use super::{Circuit, Lanes, MAX_LANES, PatchVector, RowLayout};
use crate::model::Rule;
use crate::model::rule::Parity;

/// The operations that Life takes for a vector of cells.
const OPERATIONS_OF_LIFE: usize = 19;
/// An operation takes about this many times as long when it is interpreted.
const COST_OF_INTERPRETING: usize = 3;
/// Rows that are done together share their sums. More than this gain little.
const MAX_ROWS: usize = 8;
/// A routine for several rows has at most this many operations, so that it fits the cache of decoded instructions.
const MAX_OPERATIONS: usize = 600;
/// The patches whose neighbourhoods are gathered for one run of a routine.
const GATHERED_PATCHES: usize = 16;
const WORDS_PER_PATCH: usize = size_of::<Patch>() / size_of::<u64>();
const GATHERED_WORDS: usize = GATHERED_PATCHES * WORDS_PER_PATCH;

/// The layout of cells that a rule is compiled for. Every target includes a routine for single words.
#[derive(Clone, Copy)]
pub(super) enum Target {
    Words,
    Rows(RowLayout),
    Patches,
}

enum Routine {
    Native(Native),
    Interpreted(Interpreter),
}

impl Routine {
    fn new(program: &Program, processor: Processor) -> Self {
        Native::new(program, processor).map_or_else(|| Self::Interpreted(Interpreter::new(program)), Self::Native)
    }

    fn is_interpreted(&self) -> bool {
        matches!(self, Self::Interpreted(_))
    }

    #[inline(always)]
    fn run(&self, from: &[u64], to: &mut [u64], words: usize, registers: &mut Registers) {
        match self {
            Self::Native(native) => native.run(from, to, words),
            Self::Interpreted(interpreter) => interpreter.run(from, to, words, registers),
        }
    }
}

/// The routines for a board's rows.
struct ForRows {
    stride: usize,
    single: Routine,
    /// For several rows at once, and how many.
    several: Option<(Routine, usize)>,
}

/// The routines for the generations of one parity.
struct Routines {
    words: Routine,
    rows: Option<ForRows>,
    patches: Option<Routine>,
    cost: usize,
}

impl Routines {
    fn new(rule: &Rule, layout: Target, processor: Processor) -> Self {
        // The circuit's rows are a word's bits, which are columns.
        let gates = Gates::of(&rule.transposed());
        let (words, operations) =
            (Routine::new(&gates.program(Addressing::Bits), processor), gates.operations().max(1));
        let (mut rows, mut patches) = (None, None);
        let routine = |shape| Routine::new(&Gates::of(rule).program(shape), processor);
        match layout {
            Target::Words => {}
            Target::Rows(RowLayout { stride, words: width }) => {
                let for_rows = |count| routine(Addressing::Rows { count, stride });
                let count = (MAX_OPERATIONS / operations).min(MAX_ROWS);
                let is_worthwhile = count > 1 && (!words.is_interpreted() || width >= Interpreter::CHUNK);
                let several = is_worthwhile.then(|| (for_rows(count), count));
                rows = Some(ForRows { stride, single: for_rows(1), several });
            }
            Target::Patches => patches = Some(routine(Addressing::Planes { stride: GATHERED_WORDS })),
        }
        let cost = operations * if words.is_interpreted() { COST_OF_INTERPRETING } else { 1 };
        Self { words, rows, patches, cost }
    }
}

/// The routines for even generations, and for odd ones if the rule alternates.
pub(super) struct Compiled(Vec<Routines>);

impl Compiled {
    pub(super) fn new(rule: &Rule, layout: Target, processor: Processor) -> Self {
        let parities = [Parity::Even, Parity::Odd].into_iter().take(1 + usize::from(rule.alternates()));
        Self(parities.map(|parity| Routines::new(&rule.against_background(parity), layout, processor)).collect())
    }

    /// About how many times longer than B3/S23 a generation takes.
    pub(super) fn cost(&self) -> u64 {
        (self.0[0].cost / OPERATIONS_OF_LIFE).max(1) as u64
    }

    #[inline(always)]
    pub(super) fn circuit(&self, first: Parity) -> impl Circuit {
        let routines = |parity| &self.0[parity as usize & (self.0.len() - 1)];
        CompiledCircuit {
            routines: [first, first.after(1)].map(routines),
            registers: Registers::default(),
            gathered: None,
        }
    }
}

struct CompiledCircuit<'a> {
    /// For the job's first generation, and for its second.
    routines: [&'a Routines; 2],
    registers: Registers,
    gathered: Option<Box<Gathered>>,
}

/// The 3x3 neighbourhood of each cell of some patches, and their next states.
#[derive(Zeroable)]
#[repr(C, align(64))]
struct Gathered {
    planes: [[Patch; GATHERED_PATCHES]; 9],
    next: [Patch; GATHERED_PATCHES],
}

impl Circuit for CompiledCircuit<'_> {
    #[inline(always)]
    fn step_words<L: Lanes>(&mut self, generation: usize, from: &[u64], to: &mut [u64]) {
        let words = to.len();
        self.routines[generation & 1].words.run(from, to, words, &mut self.registers);
    }

    #[inline(always)]
    fn step_patches<S: PatchVector>(
        &mut self,
        generation: usize,
        list: &[Place],
        from: &mut Phase,
        mut write: impl FnMut(usize, Place, S),
    ) {
        let routine = self.routines[generation & 1].patches.as_ref().expect("the kernel was made for patches");
        let Gathered { planes, next } = &mut **self.gathered.get_or_insert_with(|| Gathered::zeroed().into());
        let (vectors, rows) = (GATHERED_PATCHES / S::PATCHES, S::PATCHES * SIDE);
        for (first, list) in (0..).step_by(vectors).zip(list.chunks(vectors)) {
            for (at, &place) in (0..vectors).zip(list) {
                for y in 0..3 {
                    for (x, cells) in from.cells.line::<S>(place, y).into_iter().enumerate() {
                        cells.write_rows(&mut planes[3 * y + x].as_flattened_mut()[at * rows..]);
                    }
                }
            }
            let words = (list.len() * S::PATCHES * WORDS_PER_PATCH).next_multiple_of(MAX_LANES);
            routine.run(cast_slice(planes), cast_slice_mut(next), words, &mut self.registers);
            for (at, &place) in (0..vectors).zip(list) {
                write(first + at, place, S::from_rows(&next.as_flattened()[at * rows..]));
            }
        }
    }

    #[inline(always)]
    fn step_rows<L: Lanes>(&mut self, generation: usize, layout: RowLayout, from: &[u64], to: &mut [u64]) {
        let routines = self.routines[generation & 1].rows.as_ref().filter(|rows| rows.stride == layout.stride);
        let ForRows { stride, single, several } = routines.expect("the kernel was made for this board");
        let (words, mut start) = (layout.words.next_multiple_of(L::WORDS), 0);
        if let Some((several, count)) = several {
            while start + count * stride <= to.len() {
                several.run(&from[start..], &mut to[start + 1..], words, &mut self.registers);
                start += count * stride;
            }
        }
        if start < to.len() {
            // The other rows go in one run, with the words between them.
            let words = to.len() - start - stride + words;
            single.run(&from[start..], &mut to[start + 1..], words, &mut self.registers);
        }
    }
}
