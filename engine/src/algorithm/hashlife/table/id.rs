//! The ids of nodes. Only the table makes them, which is what makes reading a node safe.

use std::sync::atomic::{AtomicU64, Ordering};

use bytemuck::Zeroable;

/// Set in the id of every leaf but the empty one.
pub(super) const LEAF: u32 = 1 << 31;

/// A node that a table has published: its index there, and whether that is the table of leaves.
///
/// A thread can get an id only from the table, from a node or a [`Memo`], or from another thread by safe means. Each of
/// those ways synchronises with the write of the node.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Zeroable)]
#[repr(transparent)]
pub(crate) struct Id(u32);

impl Id {
    /// The empty node of any level. It has index 0 in both tables, where all is zeros and nothing is ever written.
    pub(crate) const EMPTY: Self = Self(0);
    /// An id that no node has, for keys that must differ from those of all nodes. It reads as the empty leaf.
    pub(crate) const MARKER: Self = Self(LEAF);

    /// `kind` is [`LEAF`] or 0.
    #[inline(always)]
    pub(super) fn new(index: u32, kind: u32) -> Self {
        Self(if index == 0 { 0 } else { index | kind })
    }

    /// Its index in the table of this kind. In the other table, a leaf is out of bounds and a branch is index 0.
    #[inline(always)]
    pub(super) fn index_in(self, kind: u32) -> u32 {
        self.0.saturating_sub(kind)
    }

    /// Its index in its own table.
    pub(crate) fn index(self) -> usize {
        (self.0 & !LEAF) as usize
    }

    #[inline(always)]
    pub(crate) fn is_leaf(self) -> bool {
        self.0 >= LEAF
    }

    #[inline(always)]
    pub(crate) fn bits(self) -> u32 {
        self.0
    }
}

/// The last result that was computed for a node, with the key that says which result it is. Key 0 is none.
#[derive(Zeroable)]
pub(crate) struct Memo(AtomicU64);

impl Memo {
    #[inline(always)]
    pub(crate) fn get(&self) -> (u32, Id) {
        let word = self.0.load(Ordering::Acquire);
        ((word >> 32) as u32, Id(word as u32))
    }

    #[inline(always)]
    pub(crate) fn set(&self, key: u32, result: Id) {
        self.0.store(u64::from(key) << 32 | u64::from(result.0), Ordering::Release);
    }
}
