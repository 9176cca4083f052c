//! One thread's stack of nodes, and the ways of adding new nodes to it.
//!
//! The recursion is a stack machine, because garbage may be collected whenever a node is added, and the stacks are all
//! that the collector knows of. Hence its one rule: **an id that is read after a `push_*` or a `reserve` must be on the
//! stack, or be a descendant of a node that is.** The contract of `Table::retain` rests on `recursion.rs` and
//! `streams.rs` keeping this rule. A debug build catches a collected id until its place is used again.

use std::ops::{Deref, DerefMut};

use super::arena::{Arena, NodeKind, Pools, Quartet};
use super::leaf::Leaf;
use super::list::List;
use super::table::Id;
use super::team::Member;
use crate::system::Error;

pub(super) struct Stack<'t, 'a, L> {
    member: Member<'t, 'a, L>,
    ids: List<Id>,
    /// The ids that are taken in advance whenever a pool runs out.
    spare_ids: usize,
    /// The keys of branches and leaves on their way into the arena.
    quartets: List<Quartet>,
    leaves: Vec<L>,
}

impl<'t, 'a, L: Leaf> Stack<'t, 'a, L> {
    pub(super) fn new(member: Member<'t, 'a, L>, spare_ids: usize) -> Self {
        Self { member, ids: List::default(), spare_ids, quartets: List::default(), leaves: Vec::new() }
    }

    #[inline(always)]
    pub(super) fn member(&mut self) -> &mut Member<'t, 'a, L> {
        &mut self.member
    }

    #[inline(always)]
    pub(super) fn arena(&self) -> &Arena<L> {
        self.member.arena()
    }

    /// The arena, this thread's pools and the ids, to be used side by side.
    #[inline(always)]
    pub(super) fn parts(&mut self) -> (&Arena<L>, &mut Pools<L>, &mut List<Id>) {
        let (arena, pools) = self.member.arena_and_pools();
        (arena, pools, &mut self.ids)
    }

    /// Sees that `count` nodes can be added.
    #[inline(always)]
    #[allow(unsafe_code)]
    pub(super) fn reserve(&mut self, kind: NodeKind, count: usize) -> Result<(), Error> {
        // SAFETY: by the rule at the top of this file, the ids lead to every node that this thread will still read.
        unsafe { self.member.reserve(kind, count, self.spare_ids, &mut self.ids) }
    }

    /// Pushes the four children of each branch.
    #[inline(always)]
    pub(super) fn push_children(&mut self, branches: &[Id]) {
        let nodes = self.member.arena().branches();
        self.ids.extend_flat(branches.iter().map(|&id| nodes.get(id).children));
    }

    /// Pushes a branch for each quartet that `list` adds. It is given the arena and the stack.
    #[inline(always)]
    pub(super) fn push_branches(
        &mut self,
        list: impl FnOnce(&Arena<L>, &List<Id>, &mut List<Quartet>),
    ) -> Result<(), Error> {
        list(self.member.arena(), &self.ids, &mut self.quartets);
        self.intern_quartets()
    }

    fn intern_quartets(&mut self) -> Result<(), Error> {
        self.reserve(NodeKind::Branch, self.quartets.len())?;
        let (arena, pools) = self.member.arena_and_pools();
        arena.branch_table().intern_all(&self.quartets, &mut pools.branches, self.ids.grow(self.quartets.len()).1);
        self.quartets.truncate(0);
        Ok(())
    }

    /// Pushes each leaf that `list` adds. It is given the arena and the stack.
    #[inline(always)]
    pub(super) fn push_leaves(&mut self, list: impl FnOnce(&Arena<L>, &List<Id>, &mut Vec<L>)) -> Result<(), Error> {
        list(self.member.arena(), &self.ids, &mut self.leaves);
        self.intern_leaves()
    }

    fn intern_leaves(&mut self) -> Result<(), Error> {
        self.reserve(NodeKind::Leaf, self.leaves.len())?;
        let (arena, pools) = self.member.arena_and_pools();
        arena.leaf_table().intern_all(&self.leaves, &mut pools.leaves, self.ids.grow(self.leaves.len()).1);
        self.leaves.clear();
        Ok(())
    }

    /// Pushes the node in the middle of each quartet that `list` adds, whose nodes are of this level, as the middle is.
    #[inline(always)]
    pub(super) fn push_centres(
        &mut self,
        level: u32,
        list: impl FnOnce(&List<Id>, &mut List<Quartet>),
    ) -> Result<(), Error> {
        list(&self.ids, &mut self.quartets);
        let arena = self.member.arena();
        if level == L::LEVEL {
            self.leaves.extend(self.quartets.iter().map(|ids| L::centre(ids.map(|id| arena.leaf(id)))));
            self.quartets.truncate(0);
            return self.intern_leaves();
        }
        self.quartets.iter_mut().for_each(|quartet| *quartet = arena.innermost(*quartet));
        self.intern_quartets()
    }

    /// Pushes `count` branches, whose children are the top `4 * count` ids.
    #[inline(always)]
    pub(super) fn push_parents(&mut self, count: usize) -> Result<(), Error> {
        self.reserve(NodeKind::Branch, count)?;
        let ((arena, pools), (below, ids)) = (self.member.arena_and_pools(), self.ids.grow(count));
        arena.branch_table().intern_all(below[below.len() - 4 * count..].as_chunks().0, &mut pools.branches, ids);
        Ok(())
    }

    /// Ends the step for all threads.
    pub(super) fn leave(self) {
        self.member.leave(self.ids);
    }
}

impl<L> Deref for Stack<'_, '_, L> {
    type Target = List<Id>;

    #[inline(always)]
    fn deref(&self) -> &List<Id> {
        &self.ids
    }
}

impl<L> DerefMut for Stack<'_, '_, L> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut List<Id> {
        &mut self.ids
    }
}
