//! An array that threads add to while others read it.
#![allow(unsafe_code)]

use std::marker::PhantomData;
use std::ptr::NonNull;

use bytemuck::Zeroable;

use crate::Error;
use crate::kernel::prefetch;
use crate::memory::{Buffer, HUGE_PAGE, with_room_to_grow};

/// It begins as zeros, and its pages cost nothing until they are touched. Items are copied as bytes, so they must have no
/// padding.
pub(super) struct Slab<T> {
    /// It is reached through `items`, except to grow.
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

    /// A buffer is aligned to a page, and does not move with its owner.
    fn items_in(bytes: &mut Buffer<u8>, length: usize) -> NonNull<[T]> {
        NonNull::slice_from_raw_parts(NonNull::from(&mut **bytes).cast(), length)
    }

    pub(super) fn len(&self) -> usize {
        self.items.len()
    }

    #[inline(always)]
    pub(super) fn items(&self) -> Items<'_, T> {
        Items { items: self.items, slab: PhantomData }
    }

    #[inline(always)]
    pub(super) fn clear(&mut self, index: u32) {
        // SAFETY: nobody else has the slab.
        unsafe { self.items().set(index, T::zeroed()) }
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

/// The items of a slab. A loop keeps this in registers, where it would read the slab's address anew after each atomic.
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

    #[inline(always)]
    pub(super) fn get(&self, index: u32) -> &'a T {
        // SAFETY: zeros are a valid item, and callers of `set` see to it that none is written while it is read.
        unsafe { self.place(index as usize).as_ref() }
    }

    /// Starts to load an item.
    #[inline(always)]
    pub(super) fn prefetch(&self, index: u32) {
        prefetch(self.items.cast::<T>().as_ptr().wrapping_add(index as usize));
    }

    /// # Safety
    ///
    /// Nobody may have a reference to this item, nor get one without synchronising with the caller afterwards.
    #[inline(always)]
    pub(super) unsafe fn set(&self, index: u32, item: T) {
        // SAFETY: as required of the caller.
        unsafe { self.place(index as usize).write(item) }
    }
}
