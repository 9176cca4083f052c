//! Checks the table with loom, which tries the orders in which threads can see each other's writes.
//!
//! `set.rs` is compiled a second time, over a slab of loom's cells and atomics. So a read of a node that does not
//! synchronise with its write is a failure here, even if no real processor would show it.
#![allow(unsafe_code)]

use bytemuck::Zeroable;
use loom::sync::Arc;
use set::{Node, Pool, Table};

use super::id::{self, Id};

#[path = "set.rs"]
#[allow(dead_code, clippy::duplicate_mod)]
mod set;

mod slab {
    use bytemuck::Zeroable;
    use loom::cell::UnsafeCell;
    use loom::sync::atomic::AtomicU32;

    use crate::system::Error;

    pub(super) struct Group(pub(super) [AtomicU32; 4]);

    pub(super) trait Blank {
        fn blank() -> Self;
    }

    impl Blank for Group {
        fn blank() -> Self {
            Self(Default::default())
        }
    }

    impl<T: Zeroable> Blank for T {
        fn blank() -> Self {
            T::zeroed()
        }
    }

    pub(super) struct Slab<T>(Vec<UnsafeCell<T>>);

    // SAFETY: loom runs one thread at a time, and fails the test at any access that would be a race.
    unsafe impl<T> Sync for Slab<T> {}

    impl<T: Blank> Slab<T> {
        pub(super) fn zeroed(length: usize) -> Result<Self, Error> {
            let mut slab = Self(Vec::new());
            slab.reserve(0, length).map(|()| slab)
        }

        pub(super) fn len(&self) -> usize {
            self.0.len()
        }

        pub(super) fn items(&self) -> Items<'_, T> {
            Items(&self.0)
        }

        pub(super) fn reserve(&mut self, _used: usize, wanted: usize) -> Result<(), Error> {
            self.0.resize_with(wanted.max(self.0.len()), || UnsafeCell::new(T::blank()));
            Ok(())
        }
    }

    pub(super) struct Items<'a, T>(&'a [UnsafeCell<T>]);

    impl<'a, T> Items<'a, T> {
        pub(super) unsafe fn get(&self, index: u32) -> &'a T {
            // SAFETY: `with` checks what the caller promises.
            self.0[index as usize].with(|item| unsafe { &*item })
        }

        pub(super) fn prefetch(&self, _index: u32) {}

        pub(super) unsafe fn set(&self, index: u32, item: T) {
            // SAFETY: `with_mut` checks what the caller promises.
            self.0[index as usize].with_mut(|place| unsafe { place.write(item) });
        }
    }
}

/// A node whose hash is so poor that all begin in one group, and those of one parity share a tag.
#[derive(Zeroable)]
struct Crowded(u32);

impl Node for Crowded {
    const IS_LEAF: bool = false;
    type Key = u32;

    fn new(key: &u32) -> Self {
        Self(*key)
    }

    fn key(&self) -> &u32 {
        &self.0
    }

    fn hash(key: &u32) -> u64 {
        u64::from(key % 2) << 60
    }

    fn has_key(&self, key: &u32) -> bool {
        self.0 == *key
    }
}

fn intern(table: &Table<Crowded>, pool: &mut Pool<Crowded>, keys: &[u32]) -> Vec<(u32, Id)> {
    let mut ids = vec![Id::EMPTY; keys.len()];
    table.intern_all(keys, pool, &mut ids);
    assert!(ids.iter().map(|&id| table.nodes().get(id).key()).eq(keys));
    keys.iter().copied().zip(ids).collect()
}

/// Has a thread for each list of keys add them to a table that holds `earlier`, and checks that each key gets one id.
fn check(earlier: &'static [u32], keys_by_thread: &'static [&'static [u32]]) {
    let mut model = loom::model::Builder::new();
    model.preemption_bound = Some(3);
    model.check(move || {
        // SAFETY: it is the only table.
        let table = Arc::new(unsafe { Table::new(32) }.unwrap());
        let pool = |keys: &[u32]| {
            let mut pool = Pool::new(true);
            assert!(table.refill(&mut pool, keys.len()));
            pool
        };
        let mut found = intern(&table, &mut pool(earlier), earlier);
        let pools = Vec::from_iter(keys_by_thread.iter().map(|keys| pool(keys)));
        let threads = Vec::from_iter(keys_by_thread.iter().zip(pools).map(|(keys, mut pool)| {
            let table = table.clone();
            loom::thread::spawn(move || intern(&table, &mut pool, keys))
        }));
        found.extend(threads.into_iter().flat_map(|thread| thread.join().unwrap()));
        assert!(found.iter().all(|a| found.iter().all(|b| (a.0 == b.0) == (a.1 == b.1))), "{found:?}");
    });
}

#[test]
fn two_threads_add_the_same_keys_in_either_order() {
    check(&[], &[&[1, 3], &[3, 1]]);
}

#[test]
fn a_group_overflows_while_two_threads_add_to_it() {
    check(&[2, 4], &[&[1, 3], &[3]]);
}

#[test]
fn a_third_thread_reads_a_group_while_two_fill_it() {
    check(&[], &[&[1], &[3], &[3]]);
}
