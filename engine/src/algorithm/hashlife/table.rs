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

use super::slab::{Items, Slab};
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

/// Set in every slot that is taken, so that an empty one matches no tag.
const TAKEN: u32 = 1 << 31;

#[derive(Zeroable)]
#[repr(align(16))]
struct Group([AtomicU32; GROUP]);

/// The group where the search for a hash begins, and the bits of the hash that its slot holds. `mask` has the bits of a
/// slot that hold a number.
#[inline(always)]
fn place(hash: u64, mask: u32) -> (u32, u32) {
    (hash as u32 & (mask / GROUP as u32), (hash >> 32) as u32 & !mask | TAKEN)
}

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
    /// Room for a batch of searches, which would take long to clear for each: a key's hash, and its place in the batch.
    searches: Vec<(u64, usize)>,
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

    /// Only those may be read whose numbers came from this table, and have not been collected as garbage.
    #[inline(always)]
    pub(super) fn values(&self) -> Items<'_, T> {
        self.values.items()
    }

    /// The bits of a slot that hold a number.
    #[inline(always)]
    fn mask(&self) -> u32 {
        (self.groups.len() * GROUP - 1) as u32
    }

    fn slots(&self) -> impl Iterator<Item = &AtomicU32> {
        (0..self.groups.len() as u32).flat_map(|group| &self.groups.items().get(group).0)
    }

    /// Pushes the number of each key on `numbers`, and adds those that are new. The supply must be enough for all.
    ///
    /// The slots of many keys are asked for together, and then the values that those point to. Which keys go on to the
    /// next stage cannot be foreseen, so no branch picks them.
    #[inline(always)]
    pub(super) fn intern_all(&self, keys: &[T::Key], supply: &mut Supply, is_shared: bool, numbers: &mut Vec<u32>) {
        let (values, groups, mask) = (self.values(), self.groups.items(), self.mask());
        supply.searches.resize(BATCH, (0, 0));
        let searches = &mut supply.searches[..BATCH];
        for keys in keys.chunks(BATCH) {
            let (mut found, mut occupied, mut missing) = ([0; BATCH], 0, 0);
            for (at, key) in keys.iter().enumerate() {
                let hash = T::hash(key);
                prefetch(groups.get(place(hash, mask).0));
                searches[occupied % BATCH] = (hash, at);
                occupied += usize::from(!T::zeroed().has_key(key));
            }
            for &(hash, at) in &searches[..occupied] {
                let (group, tag) = place(hash, mask);
                // Only a slot with the right tag comes out as low as a number.
                let slots = groups.get(group).0.iter().map(|slot| slot.load(Ordering::Acquire) ^ tag);
                let lowest = slots.fold(u32::MAX, u32::min);
                found[at % BATCH] = select_unpredictable(lowest <= mask, lowest, 0);
                prefetch(values.get(found[at % BATCH]));
            }
            for index in 0..occupied {
                let (hash, at) = searches[index];
                searches[missing % BATCH] = (hash, at);
                missing += usize::from(!values.get(found[at % BATCH]).has_key(&keys[at]));
            }
            for &(hash, at) in &searches[..missing] {
                found[at] = self.intern(&keys[at], hash, &mut supply.numbers, is_shared);
            }
            numbers.extend_from_slice(&found[..keys.len()]);
        }
    }

    #[inline(always)]
    #[allow(unsafe_code)]
    fn intern(&self, key: &T::Key, hash: u64, vacant: &mut Vec<u32>, is_shared: bool) -> u32 {
        let (values, groups, mask) = (self.values(), self.groups.items(), self.mask());
        let (mut group, tag) = place(hash, mask);
        loop {
            for slot in &groups.get(group).0 {
                let mut taken = slot.load(Ordering::Acquire);
                if taken == 0 {
                    let number = vacant.pop().expect("the supply is enough");
                    // SAFETY: the number was in this thread's supply, so others can learn it only from the slot.
                    unsafe { values.set(number, T::new(key)) };
                    if !is_shared {
                        slot.store(tag | number, Ordering::Release);
                        return number;
                    }
                    match slot.compare_exchange(0, tag | number, Ordering::AcqRel, Ordering::Acquire) {
                        Ok(_) => return number,
                        Err(other) => taken = other,
                    }
                    vacant.push(number);
                }
                if taken ^ tag <= mask && values.get(taken ^ tag).has_key(key) {
                    return taken ^ tag;
                }
            }
            group = (group + 1) & (mask / GROUP as u32);
        }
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
            for slot in self.slots() {
                is_taken[(slot.load(Ordering::Relaxed) & self.mask()) as usize] = true;
            }
            self.groups = Slab::zeroed(slots / GROUP)?;
            self.index(&is_taken);
        }
        Ok(())
    }

    /// Enters the chosen values in an empty index.
    fn index(&mut self, chosen: &[bool]) {
        let (values, groups, mask) = (self.values(), self.groups.items(), self.mask());
        // A batch of slots is asked for before any is needed.
        let mut batch = Vec::with_capacity(BATCH);
        for first in (1..chosen.len()).step_by(BATCH) {
            let numbers = (first..chosen.len().min(first + BATCH)).filter(|&number| chosen[number]).map(|at| at as u32);
            batch.extend(numbers.map(|number| (number, place(T::hash(values.get(number).key()), mask))));
            batch.iter().for_each(|&(_, (group, _))| prefetch(groups.get(group)));
            for (number, (mut group, tag)) in batch.drain(..) {
                // A group fills from its first slot.
                let taken = |group| groups.get(group).0.iter().filter(|slot| slot.load(Ordering::Relaxed) != 0).count();
                while taken(group) == GROUP {
                    group = (group + 1) & (mask / GROUP as u32);
                }
                groups.get(group).0[taken(group)].store(tag | number, Ordering::Relaxed);
            }
        }
    }

    /// Forgets every value that is not marked. The others keep their numbers.
    pub(super) fn keep(&mut self, marked: &[bool], numbers: &mut Numbers) {
        self.slots().for_each(|slot| slot.store(0, Ordering::Relaxed));
        self.index(marked);
        numbers.free.clear();
        numbers.free.extend((1..numbers.length as u32).rev().filter(|&number| !marked[number as usize]));
    }
}
