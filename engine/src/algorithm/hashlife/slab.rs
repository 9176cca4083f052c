//! An array that threads add to while others read it.
#![allow(unsafe_code)]

use std::marker::PhantomData;
use std::ptr::NonNull;

use bytemuck::Zeroable;

use crate::Error;
use crate::kernel::prefetch;
use crate::memory::{Buffer, with_room_to_grow};

/// It begins as zeros, and its pages cost nothing until they are touched.
pub(super) struct Slab<T> {
    /// Only kept, so that `items` stays valid.
    _bytes: Buffer<u8>,
    items: NonNull<[T]>,
    owned: PhantomData<T>,
}

// SAFETY: it owns its items, as a `Vec` does.
unsafe impl<T: Send> Send for Slab<T> {}
// SAFETY: through a shared reference items are only read, except as `set` allows.
unsafe impl<T: Send + Sync> Sync for Slab<T> {}

impl<T: Zeroable> Slab<T> {
    pub(super) fn zeroed(length: usize) -> Result<Self, Error> {
        let mut bytes = Buffer::<u8>::zeroed(length.saturating_mul(size_of::<T>()))?;
        // A buffer is aligned to a page, and does not move with its owner.
        let items = NonNull::slice_from_raw_parts(NonNull::from(&mut *bytes).cast(), length);
        Ok(Self { _bytes: bytes, items, owned: PhantomData })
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
            let grown = with_room_to_grow(wanted, Self::zeroed)?;
            // SAFETY: both have this many items, nobody else has either, and the old ones are not used again.
            unsafe { grown.items.cast::<T>().copy_from_nonoverlapping(self.items.cast(), used.min(self.len())) };
            *self = grown;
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
