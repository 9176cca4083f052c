//! The table's memory: arrays that begin as zeros, and that threads add to while others read them.
#![allow(unsafe_code)]

use std::marker::PhantomData;
use std::ptr::NonNull;
use std::sync::atomic::AtomicU32;

use bytemuck::Zeroable;

use crate::kernel::prefetch;
use crate::system::Error;
use crate::system::memory::{Buffer, HUGE_PAGE, with_room_to_grow};

/// Four slots of the index, which lie in one cache line.
#[derive(Zeroable)]
#[repr(align(16))]
pub(super) struct Group(pub(super) [AtomicU32; 4]);

/// An array whose pages cost nothing until they are touched. Items are copied as bytes, so they must have no padding.
pub(super) struct Slab<T> {
    /// Owns the memory. Only `reserve` uses it; all else goes through `items`.
    bytes: Buffer<u8>,
    items: NonNull<[T]>,
    owned: PhantomData<T>,
}

// SAFETY: it owns its items, as a `Vec` does.
unsafe impl<T: Send> Send for Slab<T> {}
// SAFETY: through a shared reference items are only read, except as `set` allows.
unsafe impl<T: Send + Sync> Sync for Slab<T> {}

impl<T: Zeroable> Slab<T> {
    pub(super) fn zeroed(length: usize) -> Result<Self, Error> {
        let mut bytes = Buffer::zeroed(Self::bytes_for(length))?;
        Ok(Self { items: Self::items_in(&mut bytes, length), bytes, owned: PhantomData })
    }

    /// A large slab is whole huge pages, which can grow without being copied.
    fn bytes_for(length: usize) -> usize {
        let bytes = length.saturating_mul(size_of::<T>());
        if bytes < HUGE_PAGE { bytes } else { bytes.checked_next_multiple_of(HUGE_PAGE).unwrap_or(bytes) }
    }

    /// A buffer is aligned to a cache line, and does not move with its owner.
    fn items_in(bytes: &mut Buffer<u8>, length: usize) -> NonNull<[T]> {
        const { assert!(align_of::<T>() <= 64) };
        NonNull::slice_from_raw_parts(NonNull::from(&mut **bytes).cast(), length)
    }

    pub(super) fn len(&self) -> usize {
        self.items.len()
    }

    #[inline(always)]
    pub(super) fn items(&self) -> Items<'_, T> {
        Items { items: self.items, slab: PhantomData }
    }

    /// Makes room for at least `wanted` items, and keeps the first `used`.
    pub(super) fn reserve(&mut self, used: usize, wanted: usize) -> Result<(), Error> {
        if wanted > self.len() {
            let used = used.min(self.len()) * size_of::<T>();
            let grow = |length| self.bytes.grow(used, Self::bytes_for(length)).map(|()| length);
            let length = with_room_to_grow(wanted, grow)?;
            self.items = Self::items_in(&mut self.bytes, length);
        }
        Ok(())
    }
}

/// A view of a slab's items. A loop keeps it in registers; through `&Slab` it would reload the pointer after each atomic.
pub(super) struct Items<'a, T> {
    items: NonNull<[T]>,
    slab: PhantomData<&'a T>,
}

impl<'a, T> Items<'a, T> {
    #[inline(always)]
    fn place(&self, index: usize) -> NonNull<T> {
        assert!(index < self.items.len());
        // SAFETY: the index is in bounds.
        unsafe { self.items.cast().add(index) }
    }

    /// # Safety
    ///
    /// Any `set` of this item must happen before the call, or after the reference is gone.
    #[inline(always)]
    pub(super) unsafe fn get(&self, index: u32) -> &'a T {
        // SAFETY: zeros are a valid item, and the caller rules out a write at the same time.
        unsafe { self.place(index as usize).as_ref() }
    }

    /// Starts to load an item.
    #[inline(always)]
    pub(super) fn prefetch(&self, index: u32) {
        prefetch(self.items.cast::<T>().as_ptr().wrapping_add(index as usize));
    }

    /// # Safety
    ///
    /// No reference to this item may exist, and any later `get` or `set` of it must synchronise with the caller.
    #[inline(always)]
    pub(super) unsafe fn set(&self, index: u32, item: T) {
        // SAFETY: as required of the caller.
        unsafe { self.place(index as usize).write(item) }
    }
}
