//! A list that grows without writing its new items.

use std::ops::{Deref, DerefMut};

use bytemuck::Zeroable;

/// The recursion pushes a handful of items at a time. A `Vec` would call the C library to clear or copy each handful,
/// which takes longer than working them out.
pub(super) struct List<T> {
    /// The items beyond `length` are stale.
    items: Vec<T>,
    length: usize,
}

impl<T> Default for List<T> {
    fn default() -> Self {
        Self { items: Vec::new(), length: 0 }
    }
}

impl<T: Zeroable + Copy> List<T> {
    /// Adds `count` items, and returns the old and the new ones. The caller must write or drop all the new ones.
    #[inline(always)]
    pub(super) fn grow(&mut self, count: usize) -> (&mut [T], &mut [T]) {
        let old = self.length;
        self.length += count;
        if self.length > self.items.len() {
            self.reserve();
        }
        let (below, above) = self.items.split_at_mut(old);
        (below, &mut above[..count])
    }

    /// Replaces all the items by `count` others, which the caller must write.
    #[inline(always)]
    pub(super) fn replace(&mut self, count: usize) -> &mut [T] {
        self.length = 0;
        self.grow(count).1
    }

    #[cold]
    fn reserve(&mut self) {
        self.items.resize(2 * self.length, T::zeroed());
    }

    #[inline(always)]
    pub(super) fn push(&mut self, item: T) {
        self.grow(1).1[0] = item;
    }

    #[inline(always)]
    pub(super) fn extend(&mut self, items: impl ExactSizeIterator<Item = T>) {
        for (place, item) in self.grow(items.len()).1.iter_mut().zip(items) {
            *place = item;
        }
    }

    /// Pushes the items of each array.
    #[inline(always)]
    pub(super) fn extend_flat<const N: usize>(&mut self, groups: impl ExactSizeIterator<Item = [T; N]>) {
        for (place, group) in self.grow(N * groups.len()).1.as_chunks_mut().0.iter_mut().zip(groups) {
            *place = group;
        }
    }

    /// The last `count` items.
    #[inline(always)]
    pub(super) fn top(&self, count: usize) -> &[T] {
        &self.items[self.length - count..self.length]
    }

    #[inline(always)]
    pub(super) fn len(&self) -> usize {
        self.length
    }

    #[inline(always)]
    pub(super) fn truncate(&mut self, length: usize) {
        debug_assert!(length <= self.length);
        self.length = length;
    }
}

impl<T> Deref for List<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        &self.items[..self.length]
    }
}

impl<T> DerefMut for List<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.items[..self.length]
    }
}
