//! A set of values with small, stable numbers, to which several threads can add.
//!
//! The values lie in one array in order of creation, so those in use together are close together. The index is an
//! open-addressed table of 32-bit slots. A number needs only the low bits of its slot; the rest hold more bits of the
//! hash, so a search seldom looks at a value that is not the one it wants.
//!
//! A thread writes a value under a number that it alone has, and then publishes that in a slot. The value does not
//! change again until garbage is collected, which needs the table to itself, as growing does.

use std::hint::select_unpredictable;
use std::sync::atomic::{AtomicU32, Ordering};

use bytemuck::Zeroable;

use super::slab::Slab;
use crate::Error;
use crate::kernel::prefetch;

/// Numbers stay below this, which leaves the top bit to the table's user.
const MOST_VALUES: usize = 1 << 30;
const FIRST_CAPACITY: usize = 1024;
/// An index with fewer slots grows fourfold, and a larger one twofold.
const LARGE_INDEX: usize = 1 << 22;
/// The searches that wait for memory together.
const BATCH: usize = 64;
/// A search begins at a group of this many slots, and nearly always ends there. So it needs no branch.
const GROUP: usize = 4;

type Group = [AtomicU32; GROUP];

/// Searches grow long once two thirds of the slots are taken.
fn is_too_full(values: usize, slots: usize) -> bool {
    3 * values > 2 * slots
}

/// Mixes two words by the halves of their product.
#[inline(always)]
pub(super) fn fold(a: u64, b: u64) -> u64 {
    let product = u128::from(a) * u128::from(b);
    product as u64 ^ (product >> 64) as u64
}

pub(super) trait Value: Zeroable + Send + Sync {
    /// The part that identifies the value.
    type Key;

    fn new(key: &Self::Key) -> Self;
    fn key(&self) -> &Self::Key;
    fn hash(key: &Self::Key) -> u64;
    fn has_key(&self, key: &Self::Key) -> bool;
}

/// Vacant numbers that one thread may give to new values. They are void once garbage has been collected.
#[derive(Default)]
pub(super) struct Supply {
    numbers: Vec<u32>,
    /// Room for a batch of searches, which would take long to clear for each.
    hashes: Vec<u64>,
}

impl Supply {
    #[inline(always)]
    pub(super) fn len(&self) -> usize {
        self.numbers.len()
    }
}

/// Which numbers of a table are vacant.
pub(super) struct Numbers {
    /// Those ever used.
    pub(super) length: usize,
    free: Vec<u32>,
}

impl Numbers {
    pub(super) fn new() -> Self {
        Self { length: 1, free: Vec::new() }
    }

    pub(super) fn in_use(&self) -> usize {
        self.length - self.free.len()
    }

    /// The length after so many more are taken.
    pub(super) fn length_after(&self, count: usize) -> usize {
        self.length.max(self.in_use() + count)
    }

    pub(super) fn take(&mut self, count: usize, supply: &mut Supply) {
        let length = self.length_after(count);
        let reused = self.free.drain(self.free.len().saturating_sub(count)..);
        // They are used from the end, and the lowest first.
        supply.numbers.splice(..0, (self.length as u32..length as u32).rev().chain(reused));
        self.length = length;
    }

    pub(super) fn give_back(&mut self, supply: &mut Supply) {
        self.free.append(&mut supply.numbers);
    }
}

pub(super) struct Table<T> {
    /// Value 0 is all zeros, and is not in the index.
    values: Slab<T>,
    groups: Slab<Group>,
}

impl<T: Value> Table<T> {
    /// What a value takes, with its share of the index and of the free list.
    pub(super) const BYTES: u64 = size_of::<T>() as u64 + 16;

    pub(super) fn new() -> Result<Self, Error> {
        Ok(Self { values: Slab::zeroed(FIRST_CAPACITY)?, groups: Slab::zeroed(FIRST_CAPACITY / GROUP)? })
    }

    /// The number must have come from this table, and its value must not have been collected as garbage.
    #[inline(always)]
    pub(super) fn get(&self, number: u32) -> &T {
        self.values.get(number as usize)
    }

    /// The bits of a slot that hold a number.
    #[inline(always)]
    fn mask(&self) -> u32 {
        (self.groups.len() * GROUP - 1) as u32
    }

    /// The group where the search for a hash begins, and the bits of the hash that its slot holds.
    #[inline(always)]
    fn place(&self, hash: u64) -> (usize, u32) {
        (hash as usize & (self.groups.len() - 1), (hash >> 32) as u32 & !self.mask())
    }

    /// The slots in the order of a search.
    #[inline(always)]
    fn slots_from(&self, group: usize) -> impl Iterator<Item = &AtomicU32> {
        (group..).flat_map(|group| self.groups.get(group & (self.groups.len() - 1)))
    }

    /// Pushes the number of each key on `numbers`, and adds those that are new. The supply must be enough for all.
    ///
    /// The slots of many keys are asked for together, and then the values that those point to.
    #[inline(always)]
    pub(super) fn intern_all(&self, keys: &[T::Key], supply: &mut Supply, is_shared: bool, numbers: &mut Vec<u32>) {
        let (mut missing, mask) = ([0u8; BATCH], self.mask());
        supply.hashes.resize(BATCH, 0);
        for keys in keys.chunks(BATCH) {
            let hashes = &mut supply.hashes[..keys.len()];
            for (hash, key) in hashes.iter_mut().zip(keys) {
                *hash = T::hash(key);
                prefetch(self.groups.get(self.place(*hash).0));
            }
            let first = numbers.len();
            numbers.extend(hashes.iter().map(|&hash| {
                let (group, tag) = self.place(hash);
                // Only a slot with the right tag comes out as low as a number. An empty one that does gives 0.
                let lowest =
                    self.groups.get(group).iter().map(|slot| (slot.load(Ordering::Acquire) ^ tag).wrapping_sub(1));
                let lowest = lowest.fold(u32::MAX, u32::min);
                let number = select_unpredictable(lowest < mask, lowest.wrapping_add(1), 0);
                prefetch(self.get(number));
                number
            }));
            let (numbers, mut count) = (&mut numbers[first..], 0);
            for (at, (key, &number)) in keys.iter().zip(&*numbers).enumerate() {
                missing[count % BATCH] = at as u8;
                count += usize::from(!self.get(number).has_key(key));
            }
            for at in missing[..count].iter().map(|&at| usize::from(at)) {
                numbers[at] = self.intern(&keys[at], supply.hashes[at], supply, is_shared);
            }
        }
    }

    #[inline(always)]
    #[allow(unsafe_code)]
    fn intern(&self, key: &T::Key, hash: u64, supply: &mut Supply, is_shared: bool) -> u32 {
        if self.get(0).has_key(key) {
            return 0;
        }
        let (group, tag) = self.place(hash);
        for slot in self.slots_from(group) {
            let mut taken = slot.load(Ordering::Acquire);
            if taken == 0 {
                let number = supply.numbers.pop().expect("the supply is enough");
                // SAFETY: the number was vacant and in this thread's supply, so others can learn it only from the slot.
                unsafe { self.values.set(number as usize, T::new(key)) };
                if !is_shared {
                    slot.store(tag | number, Ordering::Release);
                    return number;
                }
                match slot.compare_exchange(0, tag | number, Ordering::AcqRel, Ordering::Acquire) {
                    Ok(_) => return number,
                    Err(other) => taken = other,
                }
                supply.numbers.push(number);
            }
            if taken ^ tag <= self.mask() && self.get(taken ^ tag).has_key(key) {
                return taken ^ tag;
            }
        }
        unreachable!("the slots go round for ever")
    }

    /// Whether it can hold this many values without growing.
    pub(super) fn holds(&self, length: usize) -> bool {
        length <= self.values.len() && !is_too_full(length, self.mask() as usize)
    }

    /// Makes room for `wanted` values, where `length` numbers have been used.
    #[cold]
    pub(super) fn grow(&mut self, length: usize, wanted: usize) -> Result<(), Error> {
        if wanted >= MOST_VALUES {
            return Err(Error::OutOfMemory { bytes: wanted as u64 * Self::BYTES });
        }
        self.values.reserve(length, wanted)?;
        let mut slots = self.groups.len() * GROUP;
        while is_too_full(wanted, slots - 1) {
            // While the index is small, its memory matters less than the time to build it again and again.
            slots *= if slots < LARGE_INDEX { 4 } else { 2 };
        }
        if slots > self.groups.len() * GROUP {
            // Some numbers are vacant in the threads' supplies.
            let mut is_taken = vec![false; length];
            for slot in self.slots_from(0).take(self.groups.len() * GROUP) {
                is_taken[(slot.load(Ordering::Relaxed) & self.mask()) as usize] = true;
            }
            self.groups = Slab::zeroed(slots / GROUP)?;
            self.index(&is_taken);
        }
        Ok(())
    }

    /// Enters the chosen values in an empty index.
    fn index(&mut self, chosen: &[bool]) {
        // A batch of slots is asked for before any is needed.
        let mut batch = Vec::with_capacity(BATCH);
        for first in (1..chosen.len()).step_by(BATCH) {
            let numbers = (first..chosen.len().min(first + BATCH)).filter(|&number| chosen[number]);
            batch.extend(numbers.map(|number| (number as u32, self.place(T::hash(self.values.get(number).key())))));
            batch.iter().for_each(|&(_, (group, _))| prefetch(self.groups.get(group)));
            for (number, (mut group, tag)) in batch.drain(..) {
                // A group fills from its first slot.
                let taken =
                    |group| self.groups.get(group).iter().filter(|slot| slot.load(Ordering::Relaxed) != 0).count();
                while taken(group) == GROUP {
                    group = (group + 1) & (self.groups.len() - 1);
                }
                self.groups.get(group)[taken(group)].store(tag | number, Ordering::Relaxed);
            }
        }
    }

    /// Forgets every value that is not marked. The others keep their numbers.
    pub(super) fn keep(&mut self, marked: &[bool], numbers: &mut Numbers) {
        self.slots_from(0).take(self.groups.len() * GROUP).for_each(|slot| slot.store(0, Ordering::Relaxed));
        self.index(marked);
        numbers.free.clear();
        numbers.free.extend((1..numbers.length as u32).rev().filter(|&number| !marked[number as usize]));
    }
}
