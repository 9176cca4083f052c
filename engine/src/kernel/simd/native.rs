//! Runs a program as machine code.

use std::mem::MaybeUninit;

use memmap2::{Mmap, MmapMut};

use super::{MAX_LANES, Processor};
use crate::kernel::program::{MAX_SPILLS, Operation, Program};
use crate::system::events::{self, Event};

#[repr(align(64))]
struct Spills(#[expect(dead_code, reason = "only the machine code reads it")] [[u64; MAX_LANES]; MAX_SPILLS]);

#[cfg(not(target_arch = "x86_64"))]
type Function = unsafe extern "C" fn(from: *const u64, to: *mut u64, vectors: usize, spills: *mut Spills);
#[cfg(target_arch = "x86_64")]
type Function = unsafe extern "sysv64" fn(from: *const u64, to: *mut u64, vectors: usize, spills: *mut Spills);

pub(in crate::kernel) struct Native {
    code: Mmap,
    lanes: usize,
    /// The furthest offsets at which the program reads and writes.
    reads: usize,
    writes: usize,
}

impl Native {
    /// `None` if there is no machine code for this processor or this program, or the system forbids running it.
    pub(in crate::kernel) fn new(program: &Program, processor: Processor) -> Option<Self> {
        let bytes = program.machine_code(processor.0)?;
        let mut code = MmapMut::map_anon(bytes.len()).ok()?;
        code.copy_from_slice(&bytes);
        let mut native = Self { code: code.make_exec().ok()?, lanes: processor.lanes(), reads: 0, writes: 0 };
        #[cfg(target_arch = "aarch64")]
        dynasmrt::cache_control::synchronize_icache(&native.code);
        for operation in &program.0 {
            match *operation {
                Operation::Load(offset) => native.reads = native.reads.max(offset),
                Operation::Store(_, offset) => native.writes = native.writes.max(offset),
                _ => {}
            }
        }
        Some(native)
    }

    /// Does the program for each of `words` words, which are whole vectors.
    #[inline]
    pub(in crate::kernel) fn run(&self, from: &[u64], to: &mut [u64], words: usize) {
        let (from, to) = (&from[..self.reads + words], &mut to[..self.writes + words]);
        debug_assert!(words.is_multiple_of(self.lanes));
        let vectors = words >> self.lanes.trailing_zeros();
        if vectors > 0 {
            events::record(Event::MachineCodeRan);
            // On Arm, a thread must flush its pipeline before it runs code that another has written.
            #[cfg(target_arch = "aarch64")]
            dynasmrt::cache_control::prepare_for_execution(&self.code);
            let mut spills = MaybeUninit::uninit();
            // SAFETY: `machine_code` gave a function of this type, for an instruction set that the `Processor` has. For each
            // vector it reads and writes at the program's offsets, which the slicing above has checked. It reads a spill
            // only after writing it, and uses at most `MAX_SPILLS`.
            unsafe {
                let function = std::mem::transmute::<*const u8, Function>(self.code.as_ptr());
                function(from.as_ptr(), to.as_mut_ptr(), vectors, spills.as_mut_ptr());
            }
        }
    }
}
