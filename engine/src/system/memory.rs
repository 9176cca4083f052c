//! Large allocations that fail with an error instead of ending the program.

use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};
use std::sync::LazyLock;

use bytemuck::{Pod, Zeroable};
use memmap2::MmapMut;
use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};

use crate::system::error::Error;

/// Requests below this are not worth a look at the system, which takes a millisecond.
const SMALL: u64 = 32 << 20;
/// Requests below this are not checked at all.
pub(crate) const TINY: u64 = 1 << 20;
/// The size of a huge page.
pub(crate) const HUGE_PAGE: usize = 2 << 20;
/// What is taken to be free on a system that does not tell.
const UNKNOWN: u64 = 4 << 30;

/// The bytes in a core's first-level cache for data. Only Linux tells, and few processors have less than 32 KiB.
pub(crate) fn first_level_cache() -> usize {
    static KIB: LazyLock<Option<usize>> = LazyLock::new(|| {
        let size = std::fs::read_to_string("/sys/devices/system/cpu/cpu0/cache/index0/size").ok()?;
        size.trim_end().strip_suffix('K')?.parse().ok()
    });
    KIB.unwrap_or(32) << 10
}

/// The bytes that this process could still get without swapping.
pub(crate) fn available() -> u64 {
    let Ok(mut system) = System::new() else { return UNKNOWN };
    system.refresh_memory();
    let machine = if system.total_memory() == 0 { UNKNOWN } else { system.available_memory() };
    machine.min(left_in_control_group(&mut system).unwrap_or(u64::MAX))
}

/// What the limits of a container, a systemd unit or a Slurm job leave to this process.
fn left_in_control_group(system: &mut System) -> Option<u64> {
    let own = sysinfo::get_current_pid().ok()?;
    system.refresh_processes_specifics(
        ProcessesToUpdate::Some(&[own]),
        false,
        ProcessRefreshKind::nothing().without_tasks(),
    );
    let limits = system.process(own)?.cgroup_limits()?;
    // The group's own figure for its usage counts the page cache, which the kernel gives up on demand; `rss` does not.
    Some(limits.total_memory.saturating_sub(limits.rss))
}

/// What a cache may take: half of what is free if nobody says, and never so much that the system would end the process.
pub(crate) fn cache_budget(wanted: Option<u64>) -> u64 {
    let mut budget = match wanted {
        Some(bytes) if bytes <= SMALL => return bytes,
        Some(bytes) => bytes.min(available() / 4 * 3),
        None => available() / 2,
    };
    while budget > TINY && !can_map(2 * budget) {
        budget /= 2;
    }
    budget
}

/// An untouched mapping costs nothing, and is refused under a `ulimit` that [`available`] cannot see.
fn can_map(bytes: u64) -> bool {
    usize::try_from(bytes).is_ok_and(|bytes| MmapMut::map_anon(bytes).is_ok())
}

/// Checks that `bytes` more could be allocated and used.
pub fn ensure(bytes: u64) -> Result<(), Error> {
    let fits = bytes < TINY || (can_map(bytes) && (bytes < SMALL || bytes <= available()));
    if fits { Ok(()) } else { Err(Error::OutOfMemory { bytes }) }
}

/// Allocates more than `wanted` items. Untouched pages are free and copying is not, so it takes a lot if the system allows.
pub(crate) fn with_room_to_grow<T>(
    wanted: usize,
    mut allocate: impl FnMut(usize) -> Result<T, Error>,
) -> Result<T, Error> {
    // Windows commits a mapping whole, touched or not.
    allocate(if cfg!(windows) { 2 } else { 16 } * wanted).or_else(|_| allocate(wanted * 3 / 2))
}

/// Up to this size a buffer is on the heap. A mapping takes two system calls, and the second interrupts every thread.
const MAX_HEAP_BYTES: usize = 256 << 10;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
struct CacheLine([u64; 8]);

enum Storage {
    Heap(Vec<CacheLine>),
    Map(MmapMut),
}

/// A zeroed array that begins at a cache line. The pages of a large one cost nothing until they are touched.
pub(crate) struct Buffer<T> {
    storage: Storage,
    bytes: usize,
    item: PhantomData<T>,
}

impl<T: Pod> Buffer<T> {
    pub(crate) fn zeroed(length: usize) -> Result<Self, Error> {
        let bytes = length.saturating_mul(size_of::<T>());
        let storage = if bytes <= MAX_HEAP_BYTES {
            Storage::Heap(vec![CacheLine::zeroed(); bytes.div_ceil(size_of::<CacheLine>())])
        } else {
            let map = MmapMut::map_anon(bytes).map_err(|_| Error::OutOfMemory { bytes: bytes as u64 })?;
            #[cfg(target_os = "linux")]
            if bytes >= HUGE_PAGE {
                // Only a hint: huge pages save page faults, and TLB misses in hash tables.
                let _ = map.advise(memmap2::Advice::HugePage);
            }
            Storage::Map(map)
        };
        Ok(Self { storage, bytes, item: PhantomData })
    }

    /// Makes room for `more` items after the first `used`, which are kept.
    pub(crate) fn reserve(&mut self, used: usize, more: usize) -> Result<(), Error> {
        match used + more {
            wanted if wanted <= self.len() => Ok(()),
            wanted if 2 * wanted * size_of::<T>() <= MAX_HEAP_BYTES => self.grow(used, 2 * wanted),
            wanted => with_room_to_grow(wanted, |length| self.grow(used, length)),
        }
    }

    /// Lengthens it, and keeps at least the first `used` items.
    pub(crate) fn grow(&mut self, used: usize, length: usize) -> Result<(), Error> {
        // Linux can move whole huge pages, so that a large array is neither copied nor held twice.
        #[cfg(target_os = "linux")]
        #[allow(unsafe_code)]
        if let Storage::Map(map) = &mut self.storage
            && map.len().is_multiple_of(HUGE_PAGE)
        {
            let (bytes, options) = (length.saturating_mul(size_of::<T>()), memmap2::RemapOptions::new().may_move(true));
            // SAFETY: the map has no file whose end it could pass, and nothing borrows it.
            unsafe { map.remap(bytes, options) }.map_err(|_| Error::OutOfMemory { bytes: bytes as u64 })?;
            self.bytes = bytes;
            return Ok(());
        }
        let mut grown = Self::zeroed(length)?;
        grown[..used].copy_from_slice(&self[..used]);
        *self = grown;
        Ok(())
    }
}

impl<T: Pod> Deref for Buffer<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        bytemuck::cast_slice(match &self.storage {
            Storage::Heap(lines) => &bytemuck::cast_slice(lines)[..self.bytes],
            Storage::Map(map) => map,
        })
    }
}

impl<T: Pod> DerefMut for Buffer<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        bytemuck::cast_slice_mut(match &mut self.storage {
            Storage::Heap(lines) => &mut bytemuck::cast_slice_mut(lines)[..self.bytes],
            Storage::Map(map) => map,
        })
    }
}

/// Runs one level of a recursion over a quadtree, on a fresh stack if need be: trees can be 100,000 levels deep.
#[inline(always)]
pub(crate) fn recurse<R>(level: u32, body: impl FnOnce() -> R) -> R {
    /// The stack is looked at on every so many levels, which must fit within the reserve.
    const LEVELS_PER_CHECK: u32 = 32;
    const RESERVE: usize = 256 << 10;
    const NEW_STACK: usize = 4 << 20;
    if level.is_multiple_of(LEVELS_PER_CHECK) { stacker::maybe_grow(RESERVE, NEW_STACK, body) } else { body() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_buffer_keeps_its_items_as_it_grows_and_when_it_cannot() -> Result<(), Error> {
        for length in [100, HUGE_PAGE / 4] {
            let mut buffer = Buffer::<u32>::zeroed(length)?;
            buffer.iter_mut().zip(1..).for_each(|(item, number)| *item = number);
            assert!(buffer.grow(length, usize::MAX / 16).is_err());
            buffer.grow(length, 3 * length)?;
            assert!(buffer.iter().copied().eq((1..=length as u32).chain(std::iter::repeat_n(0, 2 * length))));
        }
        Ok(())
    }
}
