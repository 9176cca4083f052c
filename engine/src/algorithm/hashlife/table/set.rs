//! A hash set of nodes with small, stable ids, to which several threads can add without a lock.
//!
//! The nodes lie in one array in order of creation, so those that are used together are close together. A node's
//! "index" is its position there. It is found through an open-addressed table of 32-bit slots, in groups of four.
//! A slot is 0 until it is filled, and then holds:
//!
//! ```text
//!  31    30                  0
//! | 1 | more hash bits | node |     The bits above the node's index are the "tag".
//! ```
//!
//! To add a node, a thread takes an index from a [`Pool`] that it alone has, writes the node there, and then publishes
//! the index by a compare-and-swap on the first empty slot of the group. Neither the node nor the slot changes again
//! until garbage is collected, which needs `&mut`, as growing does.
//!
//! A group is read by four separate loads, while other threads fill it from left to right. Such a torn read cannot add
//! a key twice. The thread counts the filled slots that it saw, say n, and tries to swap slot n. If it missed a slot
//! and saw a later one, then slot n is no later than that one and so is filled, and the swap fails. Otherwise it has
//! compared its key with slots 0 to n - 1, and the swap succeeds only if slot n is still empty.
#![allow(unsafe_code)]

use std::hint::select_unpredictable;
use std::marker::PhantomData;
use std::sync::atomic::Ordering;

use bytemuck::Zeroable;
use parking_lot::Mutex;

use super::id::{Id, LEAF};
use super::slab::{Group, Items, Slab};
use crate::algorithm::hashlife::list::List;
use crate::system::Error;

/// Indices stay below this, which leaves a bit for [`LEAF`] and one for [`FILLED`].
const MAX_NODES: usize = 1 << 30;
/// A table with fewer slots grows fourfold, and a larger one twofold.
const LARGE_INDEX: usize = 1 << 20;
/// While the slots are rebuilt, the groups of this many nodes are prefetched together.
const REBUILD_BATCH: usize = 64;
const SLOTS_PER_GROUP: usize = 4;
/// Set in every tag, so that an empty slot matches none.
const FILLED: u32 = 1 << 31;

/// XORs each slot with `tag`. A matching slot is left as its bare index; any other is larger than the mask.
#[inline(always)]
fn untag(group: &Group, tag: u32) -> [u32; SLOTS_PER_GROUP] {
    group.0.each_ref().map(|slot| slot.load(Ordering::Acquire) ^ tag)
}

#[inline(always)]
fn min(slots: [u32; SLOTS_PER_GROUP]) -> u32 {
    slots.into_iter().fold(u32::MAX, u32::min)
}

/// How many of the slots that [`untag`] gave are filled.
#[inline(always)]
fn count_filled(slots: [u32; SLOTS_PER_GROUP], tag: u32) -> usize {
    slots.into_iter().filter(|&slot| slot != tag).count()
}

/// The group where the probe for a hash begins, and its tag. `mask` has the bits of a slot that hold an index.
#[inline(always)]
fn probe(hash: u64, mask: u32) -> [u32; 2] {
    [hash as u32 & (mask / SLOTS_PER_GROUP as u32), (hash >> 32) as u32 & !mask | FILLED]
}

/// Probes grow long once half of the slots are filled.
fn max_nodes(slots: usize) -> usize {
    slots / 2
}

/// What a table holds. All zeros is the empty node.
pub(crate) trait Node: Zeroable + Send + Sync {
    const IS_LEAF: bool;
    /// The part that identifies the node.
    type Key;

    fn new(key: &Self::Key) -> Self;
    fn key(&self) -> &Self::Key;
    fn hash(key: &Self::Key) -> u64;
    fn has_key(&self, key: &Self::Key) -> bool;
}

/// Vacant indices that one thread may fill, with that thread's scratch space for a batch of look-ups.
pub(crate) struct Pool<T> {
    vacant: Vec<u32>,
    /// The table's number of collections when they were taken. A later collection takes them back.
    collections: u64,
    /// Whether other threads add nodes at the same time. If not, a plain store does for the compare-and-swap.
    is_shared: bool,
    /// The [`probe`] of each key of the batch, and the positions of the keys that matched no tag.
    probes: List<[u32; 2]>,
    unmatched: List<u32>,
    /// The table's mask when the probes were made. Growing changes it, and with it every tag.
    mask: u32,
    of: PhantomData<T>,
}

impl<T> Pool<T> {
    pub(crate) fn new(is_shared: bool) -> Self {
        let (probes, unmatched) = Default::default();
        Self { vacant: Vec::new(), collections: 0, is_shared, probes, unmatched, mask: 0, of: PhantomData }
    }

    #[inline(always)]
    pub(crate) fn len(&self) -> usize {
        self.vacant.len()
    }
}

/// The indices that are in no pool and hold no node.
#[derive(Default)]
struct FreeList {
    /// No index from this one up has ever been used.
    end: usize,
    free: Vec<u32>,
    /// How often an index has been taken and not given back.
    taken: u64,
}

impl FreeList {
    /// The `end` after `count` more are taken.
    fn end_after(&self, count: usize) -> usize {
        self.end.max(self.end - self.free.len() + count)
    }
}

pub(crate) struct Table<T> {
    /// The node at index 0 and the vacant ones are all zeros. No slot leads to a vacant one.
    nodes: Slab<T>,
    groups: Slab<Group>,
    free_list: Mutex<FreeList>,
    collections: u64,
}

/// Reads the nodes of a table.
pub(crate) struct Nodes<'a, T>(Items<'a, T>);

impl<'a, T: Node> Nodes<'a, T> {
    #[inline(always)]
    pub(crate) fn get(&self, id: Id) -> &'a T {
        let index = id.index_in(Table::<T>::KIND);
        // SAFETY: the id is of this table (see `Table::new`) and has not been collected (see `Table::retain`). So its
        // node was written before the id was published, and is not written again while the table is borrowed.
        let node = unsafe { self.0.get(index) };
        debug_assert!(index == 0 || !T::zeroed().has_key(node.key()), "the node has been collected");
        node
    }

    /// Starts to load a node.
    #[inline(always)]
    pub(crate) fn prefetch(&self, id: Id) {
        self.0.prefetch(id.bits() & !Table::<T>::KIND);
    }
}

impl<T: Node> Table<T> {
    /// What a node takes, with its share of the slots and of the free list.
    pub(crate) const BYTES_PER_NODE: u64 = size_of::<T>() as u64 + 20;
    const KIND: u32 = if T::IS_LEAF { LEAF } else { 0 };

    /// `capacity` is a power of two, from 4 on.
    ///
    /// # Safety
    ///
    /// The table must never be given an id or a pool of another table of the same kind, leaves or branches.
    pub(crate) unsafe fn new(capacity: usize) -> Result<Self, Error> {
        let (nodes, groups) = (Slab::zeroed(capacity)?, Slab::zeroed(capacity / SLOTS_PER_GROUP)?);
        let free_list = FreeList { end: 1, ..FreeList::default() }.into();
        let mut table = Self { nodes, groups, free_list, collections: 0 };
        table.rebuild_index();
        Ok(table)
    }

    #[inline(always)]
    pub(crate) fn nodes(&self) -> Nodes<'_, T> {
        Nodes(self.nodes.items())
    }

    /// The node at any index below [`Table::len`]. A vacant one is all zeros.
    pub(crate) fn node_at(&mut self, index: usize) -> &T {
        // SAFETY: nobody else has the table, and so nobody writes.
        unsafe { self.nodes.items().get(index as u32) }
    }

    /// The number of indices that have ever been handed out.
    pub(crate) fn len(&self) -> usize {
        self.free_list.lock().end
    }

    /// What [`Table::len`] would be after `count` more were.
    pub(crate) fn len_after(&self, count: usize) -> usize {
        self.free_list.lock().end_after(count)
    }

    /// How many nodes have ever been added, counting the indices in pools. Unlike [`Table::len`], it also rises when an
    /// index is used again.
    pub(crate) fn added(&self) -> u64 {
        self.free_list.lock().taken
    }

    pub(crate) fn collections(&self) -> u64 {
        self.collections
    }

    /// The bits of a slot that hold an index.
    #[inline(always)]
    fn mask(&self) -> u32 {
        (self.groups.len() * SLOTS_PER_GROUP - 1) as u32
    }

    /// Gives the group at a position.
    #[inline(always)]
    fn groups<'a>(&'a self) -> impl Fn(u32) -> &'a Group {
        let groups = self.groups.items();
        // SAFETY: a group is never `set`. It changes only through its atomics.
        move |index| unsafe { groups.get(index) }
    }

    /// What [`Table::len`] can reach before the table must grow.
    pub(crate) fn capacity(&self) -> usize {
        self.nodes.len().min(max_nodes(self.mask() as usize))
    }

    /// Empties a pool whose indices a collection has taken back.
    pub(crate) fn drop_if_stale(&self, pool: &mut Pool<T>) {
        if pool.collections != self.collections {
            pool.vacant.clear();
            pool.collections = self.collections;
        }
    }

    /// Adds `count` indices to a pool, unless the table would have to grow for that. Returns whether it did.
    pub(crate) fn refill(&self, pool: &mut Pool<T>, count: usize) -> bool {
        self.drop_if_stale(pool);
        let mut list = self.free_list.lock();
        let (old_end, end) = (list.end, list.end_after(count));
        if end > self.capacity() {
            return false;
        }
        let first_reused = list.free.len().saturating_sub(count);
        // A pool is used from its end, so this has the lowest indices used first.
        pool.vacant.splice(..0, (old_end as u32..end as u32).rev().chain(list.free.drain(first_reused..)));
        list.end = end;
        list.taken += count as u64;
        true
    }

    pub(crate) fn give_back(&self, pool: &mut Pool<T>) {
        self.drop_if_stale(pool);
        let mut list = self.free_list.lock();
        list.taken -= pool.vacant.len() as u64;
        list.free.append(&mut pool.vacant);
    }

    /// Finds the id of each key, and adds the nodes that are new. Panics if the pool runs out.
    #[inline(always)]
    pub(crate) fn intern_all(&self, keys: &[T::Key], pool: &mut Pool<T>, ids: &mut [Id]) {
        self.prefetch_all(keys, pool);
        self.guess_all(keys, pool, ids, |_| {});
        let nodes = self.nodes();
        for (key, id) in keys.iter().zip(ids) {
            if !nodes.get(*id).has_key(key) {
                *id = self.intern(key, pool);
            }
        }
    }

    /// The first stage of [`Table::intern_all`]: hashes the keys, and starts to load their groups.
    #[inline(always)]
    pub(crate) fn prefetch_all(&self, keys: &[T::Key], pool: &mut Pool<T>) {
        let (groups, mask) = (self.groups.items(), self.mask());
        pool.mask = mask;
        for (key, slot) in keys.iter().zip(pool.probes.replace(keys.len())) {
            *slot = probe(T::hash(key), mask);
            groups.prefetch(slot[0]);
        }
    }

    /// The second stage. Where a slot has the key's tag, its id is the guess, and its node starts to load. That guess is
    /// nearly always right, but the caller must check it. The other keys are interned, and `if_new` is told the position
    /// of each that is added.
    #[inline(always)]
    pub(crate) fn guess_all(&self, keys: &[T::Key], pool: &mut Pool<T>, ids: &mut [Id], mut if_new: impl FnMut(usize)) {
        assert_eq!(pool.collections, self.collections, "the pool is stale");
        let (nodes, group_at, mask) = (self.nodes.items(), self.groups(), self.mask());
        assert_eq!(pool.mask, mask, "the table has grown since the keys were hashed");
        let (probes, unmatched) = (&pool.probes[..keys.len()], pool.unmatched.replace(keys.len()));
        let ids = &mut ids[..keys.len()];
        let mut count = 0;
        // Whether a tag matches cannot be predicted, so this loop has no branch.
        for (at, (&[group, tag], id)) in (0..).zip(probes.iter().zip(&mut *ids)) {
            let best = min(untag(group_at(group), tag));
            let index = select_unpredictable(best <= mask, best, 0);
            *id = Id::new(index, Self::KIND);
            nodes.prefetch(index);
            unmatched[count] = at;
            count += usize::from(best > mask);
        }
        for at in unmatched[..count].iter().map(|&at| at as usize) {
            let vacant = pool.vacant.len();
            ids[at] = self.find_or_add(&keys[at], probes[at], &mut pool.vacant, pool.is_shared);
            if pool.vacant.len() < vacant {
                if_new(at);
            }
        }
    }

    /// Finds the id of one key, and adds its node if it is new.
    #[cold]
    pub(crate) fn intern(&self, key: &T::Key, pool: &mut Pool<T>) -> Id {
        assert_eq!(pool.collections, self.collections, "the pool is stale");
        self.find_or_add(key, probe(T::hash(key), self.mask()), &mut pool.vacant, pool.is_shared)
    }

    /// `vacant` is that of a pool that is not stale.
    #[inline(always)]
    fn find_or_add(&self, key: &T::Key, [mut group, tag]: [u32; 2], vacant: &mut Vec<u32>, is_shared: bool) -> Id {
        let (nodes, group_at, mask) = (self.nodes(), self.groups(), self.mask());
        let id = |index| Id::new(index, Self::KIND);
        loop {
            let slots = untag(group_at(group), tag);
            if min(slots) <= mask
                && let Some(index) = slots.into_iter().find(|&slot| slot <= mask && nodes.get(id(slot)).has_key(key))
            {
                return id(index);
            }
            let Some(empty) = group_at(group).0.get(count_filled(slots, tag)) else {
                group = (group + 1) & (mask / SLOTS_PER_GROUP as u32);
                continue;
            };
            let index = vacant.pop().expect("the pool is large enough");
            // SAFETY: the index was in this thread's pool and no other, and no id has been made of it.
            unsafe { nodes.0.set(index, T::new(key)) };
            if !is_shared {
                empty.store(tag | index, Ordering::Release);
                return id(index);
            }
            if empty.compare_exchange(0, tag | index, Ordering::AcqRel, Ordering::Acquire).is_ok() {
                return id(index);
            }
            // SAFETY: the swap failed, so the index is still unpublished.
            unsafe { nodes.0.set(index, T::zeroed()) };
            vacant.push(index);
        }
    }

    /// Grows if need be, so that a [`Table::refill`] of `count` indices succeeds.
    pub(crate) fn reserve(&mut self, count: usize) -> Result<(), Error> {
        let list = self.free_list.get_mut();
        let (len, wanted) = (list.end, list.end_after(count));
        if wanted >= MAX_NODES {
            return Err(Error::OutOfMemory { bytes: wanted as u64 * Self::BYTES_PER_NODE });
        }
        self.nodes.reserve(len, wanted)?;
        let mut slots = self.groups.len() * SLOTS_PER_GROUP;
        while wanted > max_nodes(slots - 1) {
            // While the slots are few, their memory matters less than the time to build them again and again.
            slots *= if slots < LARGE_INDEX { 4 } else { 2 };
        }
        if slots > self.groups.len() * SLOTS_PER_GROUP {
            self.groups = Slab::zeroed(slots / SLOTS_PER_GROUP)?;
            self.rebuild_index();
        }
        Ok(())
    }

    /// Enters every node in empty slots. The vacant ones are known by being all zeros.
    #[cold]
    fn rebuild_index(&mut self) {
        let (len, nodes, group_at, mask) = (self.len(), self.nodes.items(), self.groups(), self.mask());
        let mut batch = Vec::with_capacity(REBUILD_BATCH);
        for first in (0..len).step_by(REBUILD_BATCH) {
            for index in first as u32..len.min(first + REBUILD_BATCH) as u32 {
                // SAFETY: nobody else has the table, and so nobody writes.
                let key = unsafe { nodes.get(index) }.key();
                if index == 0 || !T::zeroed().has_key(key) {
                    let [group, tag] = probe(T::hash(key), mask);
                    self.groups.items().prefetch(group);
                    batch.push((group, tag | index));
                }
            }
            for (mut group, slot) in batch.drain(..) {
                loop {
                    match group_at(group).0.get(count_filled(untag(group_at(group), 0), 0)) {
                        Some(empty) => break empty.store(slot, Ordering::Relaxed),
                        None => group = (group + 1) & (mask / SLOTS_PER_GROUP as u32),
                    }
                }
            }
        }
    }

    /// Frees every node whose index is not marked. The others keep their ids, and all pools become stale.
    ///
    /// # Safety
    ///
    /// The id of a node that is freed must never be read again: another thread may be writing a new node there.
    pub(crate) unsafe fn retain(&mut self, marked: &[bool]) {
        self.collections += 1;
        let slots = (0..self.groups.len() as u32).map(self.groups()).flat_map(|group| &group.0);
        slots.for_each(|slot| slot.store(0, Ordering::Relaxed));
        let list = self.free_list.get_mut();
        list.free.clear();
        list.free.extend((1..list.end as u32).rev().filter(|&index| !marked[index as usize]));
        // SAFETY: nobody else has the table, and so no reference to a node exists.
        list.free.iter().for_each(|&index| unsafe { self.nodes.items().set(index, T::zeroed()) });
        self.rebuild_index();
    }
}
