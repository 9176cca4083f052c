//! A second memo for each branch, beside the table, so that the nodes stay small where it is not needed.
#![allow(unsafe_code)]

use super::id::{Id, Memo};
use super::slab::Slab;
use crate::system::Error;

pub(crate) struct SideMemos(Slab<Memo>);

impl SideMemos {
    /// What it takes for each branch.
    pub(crate) const BYTES_PER_NODE: u64 = size_of::<Memo>() as u64;

    pub(crate) fn new(capacity: usize) -> Result<Self, Error> {
        Slab::zeroed(capacity).map(Self)
    }

    pub(crate) fn len(&self) -> usize {
        self.0.len()
    }

    /// Makes room for the branches below `capacity`, and keeps the memos of the first `used`.
    pub(crate) fn reserve(&mut self, used: usize, capacity: usize) -> Result<(), Error> {
        self.0.reserve(used, capacity)
    }

    /// The memo of a branch.
    #[inline(always)]
    pub(crate) fn get(&self, id: Id) -> &Memo {
        // SAFETY: a memo is never `set` as an item. It changes only through its atomic.
        unsafe { self.0.items().get(id.bits()) }
    }

    /// Forgets the memos of the first `used` branches.
    pub(crate) fn clear(&mut self, used: usize) {
        (1..used as u32).for_each(|index| self.get(Id::new(index, 0)).set(0, Id::EMPTY));
    }
}
