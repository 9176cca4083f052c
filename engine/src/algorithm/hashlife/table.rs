//! A set of values with small, stable numbers.
//!
//! The values lie in one array in order of creation, so those in use together are close together. The index is an
//! open-addressed table of 32-bit slots. A number needs only the low bits of its slot; the rest hold more bits of the
//! hash, so a search seldom looks at a value that is not the one it wants.

use bytemuck::Pod;

use crate::Error;
use crate::kernel::prefetch;
use crate::memory::Buffer;

/// Numbers stay below this, which leaves the top bit to the table's user.
const MOST_VALUES: usize = 1 << 30;
const FIRST_CAPACITY: usize = 1024;
/// An index with fewer slots grows fourfold, and a larger one twofold.
const LARGE_INDEX: usize = 1 << 22;
/// The slots that are fetched at once.
const BATCH: usize = 64;

/// Searches grow long once two thirds of the slots are taken.
#[inline(always)]
fn is_too_full(values: usize, slots: usize) -> bool {
    3 * values > 2 * slots
}

/// The slot where the search for a hash begins, and the bits of the hash that its slot holds.
#[inline(always)]
fn place(hash: u64, mask: usize) -> (usize, u32) {
    (hash as usize & mask, (hash >> 32) as u32 & !(mask as u32))
}

/// Mixes two words by the halves of their product.
#[inline(always)]
pub(super) fn fold(a: u64, b: u64) -> u64 {
    let product = u128::from(a) * u128::from(b);
    product as u64 ^ (product >> 64) as u64
}

pub(super) trait Value: Pod {
    /// The hash of the part that identifies the value.
    fn hash(&self) -> u64;
    fn same_as(&self, other: &Self) -> bool;
}

pub(super) struct Table<T> {
    /// Value 0 is all zeros, and is not in the index.
    values: Buffer<T>,
    /// The values ever used. Those in `free` are vacant.
    length: usize,
    free: Vec<u32>,
    slots: Buffer<u32>,
}

impl<T: Value> Table<T> {
    /// What a value takes, with its share of the index and of the free list.
    pub(super) const BYTES: u64 = size_of::<T>() as u64 + 16;

    pub(super) fn new() -> Result<Self, Error> {
        Ok(Self {
            values: Buffer::zeroed(FIRST_CAPACITY)?,
            length: 1,
            free: Vec::new(),
            slots: Buffer::zeroed(FIRST_CAPACITY)?,
        })
    }

    #[inline(always)]
    pub(super) fn get(&self, number: u32) -> &T {
        &self.values[number as usize]
    }

    #[inline(always)]
    pub(super) fn get_mut(&mut self, number: u32) -> &mut T {
        &mut self.values[number as usize]
    }

    pub(super) fn len(&self) -> usize {
        self.length
    }

    #[inline(always)]
    pub(super) fn in_use(&self) -> usize {
        self.length - self.free.len()
    }

    /// The number of the value, which is added if it is new.
    pub(super) fn intern(&mut self, value: &T) -> Result<u32, Error> {
        self.intern_hashed(value, value.hash())
    }

    /// Interns the value of each item. Their slots are asked for together, and then the values that those point to.
    #[inline(always)]
    pub(super) fn intern_all<I>(
        &mut self,
        items: &[I],
        value_of: impl Fn(&I) -> T,
        mut found: impl FnMut(u32),
    ) -> Result<(), Error> {
        let (mut hashes, mut candidates) = ([0; BATCH], [0; BATCH]);
        for items in items.chunks(BATCH) {
            let (slots, values) = (&*self.slots, &*self.values);
            let mask = slots.len() - 1;
            for (hash, item) in hashes.iter_mut().zip(items) {
                *hash = value_of(item).hash();
                prefetch(&slots[*hash as usize & mask]);
            }
            for (candidate, &hash) in candidates.iter_mut().zip(&hashes[..items.len()]) {
                let (mut at, tag) = place(hash, mask);
                while slots[at] != 0 && (slots[at] ^ tag) as usize > mask {
                    at = (at + 1) & mask;
                }
                *candidate = slots[at] & mask as u32;
                prefetch(&values[*candidate as usize]);
            }
            for ((item, &hash), &candidate) in items.iter().zip(&hashes).zip(&candidates) {
                let value = value_of(item);
                found(if self.get(candidate).same_as(&value) { candidate } else { self.intern_hashed(&value, hash)? });
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn intern_hashed(&mut self, value: &T, hash: u64) -> Result<u32, Error> {
        if value.same_as(&T::zeroed()) {
            return Ok(0);
        }
        let (slots, values) = (&*self.slots, &*self.values);
        let mask = slots.len() - 1;
        let (mut at, tag) = place(hash, mask);
        while slots[at] != 0 {
            let number = slots[at] ^ tag;
            if number as usize <= mask && values[number as usize].same_as(value) {
                return Ok(number);
            }
            at = (at + 1) & mask;
        }
        let number = match self.free.pop() {
            Some(number) => number,
            None if self.length == values.len() || is_too_full(self.length, mask) => {
                return self.grow_and_intern(value, hash);
            }
            None => {
                self.length += 1;
                self.length as u32 - 1
            }
        };
        self.values[number as usize] = *value;
        self.slots[at] = tag | number;
        Ok(number)
    }

    #[cold]
    fn grow_and_intern(&mut self, value: &T, hash: u64) -> Result<u32, Error> {
        if self.length >= MOST_VALUES {
            return Err(Error::OutOfMemory { bytes: self.length as u64 * Self::BYTES });
        }
        self.values.reserve(self.length, 1)?;
        if is_too_full(self.length, self.slots.len() - 1) {
            // While the index is small, its memory matters less than the time to build it again and again.
            self.slots = Buffer::zeroed(self.slots.len() * if self.slots.len() < LARGE_INDEX { 4 } else { 2 })?;
            self.index(|_| true);
        }
        self.intern_hashed(value, hash)
    }

    /// Enters the chosen values in an empty index.
    fn index(&mut self, chosen: impl Fn(usize) -> bool) {
        let (slots, values) = (&mut *self.slots, &self.values[..self.length]);
        let mask = slots.len() - 1;
        // A batch of slots is asked for before any is needed.
        let mut batch = Vec::with_capacity(BATCH);
        for first in (1..values.len()).step_by(BATCH) {
            let numbers = (first..values.len().min(first + BATCH)).filter(|&number| chosen(number));
            batch.extend(numbers.map(|number| (number as u32, values[number].hash())));
            batch.iter().for_each(|&(_, hash)| prefetch(&slots[hash as usize & mask]));
            for (number, hash) in batch.drain(..) {
                let (mut at, tag) = place(hash, mask);
                while slots[at] != 0 {
                    at = (at + 1) & mask;
                }
                slots[at] = tag | number;
            }
        }
    }

    /// Forgets every value that is not marked. The others keep their numbers.
    pub(super) fn keep(&mut self, marked: &[bool]) {
        self.slots.fill(0);
        self.index(|number| marked[number]);
        self.free.clear();
        self.free.extend((1..self.length as u32).rev().filter(|&number| !marked[number as usize]));
    }
}
