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

use super::list::List;
use super::slab::{Items, Slab};
use crate::Error;

/// Numbers stay below this, which leaves the top bit to the table's user.
const MOST_VALUES: usize = 1 << 30;
const FIRST_CAPACITY: usize = 1024;
/// An index with fewer slots grows fourfold, and a larger one twofold.
const LARGE_INDEX: usize = 1 << 20;
/// While the index is built, the slots of so many values wait for memory together.
const BATCH: usize = 64;
/// A search begins at a group of this many slots, and nearly always ends there. So it needs no branch.
const GROUP: usize = 4;

/// Set in every slot that is taken, so that an empty one matches no tag.
const TAKEN: u32 = 1 << 31;

#[derive(Zeroable)]
#[repr(align(16))]
struct Group([AtomicU32; GROUP]);

impl Group {
    /// The slots, less a tag. Only those that had this tag come out as low as a number.
    #[inline(always)]
    fn without(&self, tag: u32) -> [u32; GROUP] {
        self.0.each_ref().map(|slot| slot.load(Ordering::Acquire) ^ tag)
    }
}

#[inline(always)]
fn lowest(slots: [u32; GROUP]) -> u32 {
    slots.into_iter().fold(u32::MAX, u32::min)
}

/// How many of such slots are taken. A group fills from its first slot.
#[inline(always)]
fn taken(slots: [u32; GROUP], tag: u32) -> usize {
    slots.into_iter().filter(|&slot| slot != tag).count()
}

/// The group where the search for a hash begins, and the bits of the hash that its slot holds. `mask` has the bits of a
/// slot that hold a number.
#[inline(always)]
fn place(hash: u64, mask: u32) -> [u32; 2] {
    [hash as u32 & (mask / GROUP as u32), (hash >> 32) as u32 & !mask | TAKEN]
}

/// Searches grow long once half of the slots are taken.
fn is_too_full(values: usize, slots: usize) -> bool {
    2 * values > slots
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
    /// Room for a batch of searches: the [`place`] of each key, and which keys were not found at once.
    places: List<[u32; 2]>,
    missing: List<u32>,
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
    /// Value 0 and the vacant ones are all zeros. The vacant ones are not in the index.
    values: Slab<T>,
    groups: Slab<Group>,
}

impl<T: Value> Table<T> {
    /// What a value takes, with its share of the index and of the free list.
    pub(super) const BYTES: u64 = size_of::<T>() as u64 + 20;

    pub(super) fn new() -> Result<Self, Error> {
        let mut table = Self { values: Slab::zeroed(FIRST_CAPACITY)?, groups: Slab::zeroed(FIRST_CAPACITY / GROUP)? };
        table.index(1);
        Ok(table)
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

    /// Finds the number of each key, and adds those that are new. The supply must be enough for all.
    #[inline(always)]
    pub(super) fn intern_all(&self, keys: &[T::Key], supply: &mut Supply, is_shared: bool, numbers: &mut [u32]) {
        self.locate_all(keys, supply);
        self.guess_all(keys, supply, is_shared, numbers, |_| {});
        let values = self.values();
        for (key, number) in keys.iter().zip(numbers) {
            if !values.get(*number).has_key(key) {
                *number = self.intern_one(key, supply, is_shared);
            }
        }
    }

    /// Begins the searches for some keys. The slots of all wait for memory together.
    #[inline(always)]
    pub(super) fn locate_all(&self, keys: &[T::Key], supply: &mut Supply) {
        let (groups, mask) = (self.groups.items(), self.mask());
        for (key, slot) in keys.iter().zip(supply.places.replace(keys.len())) {
            *slot = place(T::hash(key), mask);
            groups.prefetch(slot[0]);
        }
    }

    /// Goes on with the searches that were begun last. A slot with the tag of a key is taken for that key's, which it
    /// nearly always is, and its value starts to load. The other keys are interned, and `if_new` is told the
    /// index of each that is added.
    ///
    /// What a search finds cannot be foreseen, so no branch depends on it.
    #[inline(always)]
    pub(super) fn guess_all(
        &self,
        keys: &[T::Key],
        supply: &mut Supply,
        is_shared: bool,
        numbers: &mut [u32],
        mut if_new: impl FnMut(usize),
    ) {
        let (values, groups, mask) = (self.values(), self.groups.items(), self.mask());
        let (places, missing) = (&supply.places[..keys.len()], supply.missing.replace(keys.len()));
        let numbers = &mut numbers[..keys.len()];
        let mut count = 0;
        for (at, (&[group, tag], number)) in (0..).zip(places.iter().zip(&mut *numbers)) {
            let lowest = lowest(groups.get(group).without(tag));
            *number = select_unpredictable(lowest <= mask, lowest, 0);
            values.prefetch(*number);
            missing[count] = at;
            count += usize::from(lowest > mask);
        }
        for at in missing[..count].iter().map(|&at| at as usize) {
            let vacant = supply.numbers.len();
            numbers[at] = self.intern(&keys[at], places[at], &mut supply.numbers, is_shared);
            if supply.numbers.len() < vacant {
                if_new(at);
            }
        }
    }

    /// For a key whose number was guessed wrong.
    #[cold]
    pub(super) fn intern_one(&self, key: &T::Key, supply: &mut Supply, is_shared: bool) -> u32 {
        self.intern(key, place(T::hash(key), self.mask()), &mut supply.numbers, is_shared)
    }

    #[inline(always)]
    #[allow(unsafe_code)]
    fn intern(&self, key: &T::Key, [mut group, tag]: [u32; 2], vacant: &mut Vec<u32>, is_shared: bool) -> u32 {
        let (values, groups, mask) = (self.values(), self.groups.items(), self.mask());
        loop {
            let slots = groups.get(group).without(tag);
            if lowest(slots) <= mask
                && let Some(number) = slots.into_iter().find(|&slot| slot <= mask && values.get(slot).has_key(key))
            {
                return number;
            }
            let Some(free) = groups.get(group).0.get(taken(slots, tag)) else {
                group = (group + 1) & (mask / GROUP as u32);
                continue;
            };
            let number = vacant.pop().expect("the supply is enough");
            // SAFETY: the number was in this thread's supply, so others can learn it only from the slot.
            unsafe { values.set(number, T::new(key)) };
            if !is_shared {
                free.store(tag | number, Ordering::Release);
                return number;
            }
            if free.compare_exchange(0, tag | number, Ordering::AcqRel, Ordering::Acquire).is_ok() {
                return number;
            }
            // SAFETY: it has not been published.
            unsafe { values.set(number, T::zeroed()) };
            vacant.push(number);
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
            self.groups = Slab::zeroed(slots / GROUP)?;
            self.index(length);
        }
        Ok(())
    }

    /// Enters the first so many values in an empty index. The vacant ones are known by being all zeros.
    fn index(&mut self, length: usize) {
        let (values, groups, mask) = (self.values(), self.groups.items(), self.mask());
        let mut batch = Vec::with_capacity(BATCH);
        for first in (0..length).step_by(BATCH) {
            for number in first as u32..length.min(first + BATCH) as u32 {
                let key = values.get(number).key();
                if number == 0 || !T::zeroed().has_key(key) {
                    let [group, tag] = place(T::hash(key), mask);
                    groups.prefetch(group);
                    batch.push((group, tag | number));
                }
            }
            for (mut group, slot) in batch.drain(..) {
                loop {
                    match groups.get(group).0.get(taken(groups.get(group).without(0), 0)) {
                        Some(free) => break free.store(slot, Ordering::Relaxed),
                        None => group = (group + 1) & (mask / GROUP as u32),
                    }
                }
            }
        }
    }

    /// Forgets every value that is not marked. The others keep their numbers.
    pub(super) fn keep(&mut self, marked: &[bool], numbers: &mut Numbers) {
        self.slots().for_each(|slot| slot.store(0, Ordering::Relaxed));
        numbers.free.clear();
        numbers.free.extend((1..numbers.length as u32).rev().filter(|&number| !marked[number as usize]));
        numbers.free.iter().for_each(|&number| self.values.clear(number));
        self.index(numbers.length);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A number whose hash is so poor that most tags are shared and most groups overflow.
    #[derive(Zeroable)]
    struct Crowded(u32);

    impl Value for Crowded {
        type Key = u32;

        fn new(key: &u32) -> Self {
            Self(*key)
        }

        fn key(&self) -> &u32 {
            &self.0
        }

        fn hash(key: &u32) -> u64 {
            u64::from(key % 3) << 60 | u64::from(key % 7)
        }

        fn has_key(&self, key: &u32) -> bool {
            self.0 == *key
        }
    }

    #[test]
    fn threads_agree_on_the_number_of_each_key_however_poor_the_hash() {
        let keys: Vec<u32> = (0..600).map(|at| (crate::bits::hash(at) % 250) as u32).chain([0]).collect();
        let (mut table, mut numbers) = (Table::<Crowded>::new().unwrap(), Numbers::new());
        let supplies = [(); 4].map(|()| {
            let mut supply = Supply::default();
            numbers.take(keys.len(), &mut supply);
            supply
        });
        table.grow(1, numbers.length).unwrap();
        let intern = |mut supply: Supply| {
            let mut found = vec![0; keys.len()];
            for (keys, found) in keys.chunks(20).zip(found.chunks_mut(20)) {
                table.intern_all(keys, &mut supply, true, found);
            }
            found
        };
        let found = std::thread::scope(|scope| {
            supplies.map(|supply| scope.spawn(|| intern(supply))).map(|thread| thread.join().unwrap())
        });
        assert!(found.iter().all(|other| *other == found[0]));
        assert_eq!(found[0].iter().map(|&number| table.values().get(number).0).collect::<Vec<_>>(), keys);
        assert_eq!(found[0].last(), Some(&0));
        let distinct: std::collections::HashSet<_> = keys.iter().collect();
        assert_eq!(table.slots().filter(|slot| slot.load(Ordering::Relaxed) != 0).count(), distinct.len());
    }
}
