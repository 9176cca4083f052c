//! Copies patterns into the arena and out of it.

use foldhash::HashMap;

use super::arena::Arena;
use super::leaf::Leaf;
use super::table::Id;
use crate::model::bits::Block;
use crate::model::pattern::bit_plane::node::{self, Store, Tree};
use crate::model::pattern::stack::PlaneStack;
use crate::system::Error;
use crate::system::memory::recurse;

/// Where each quarter of a node of this level begins.
fn quarters(x: usize, y: usize, level: u32) -> [(usize, usize); 4] {
    std::array::from_fn(|at| (x + ((at & 1) << (level - 1)), y + ((at >> 1) << (level - 1))))
}

impl<L: Leaf> Arena<L> {
    /// The node of this level that begins at (x, y) within a pattern's leaf.
    fn import_part(&mut self, leaf: PlaneStack, x: usize, y: usize, level: u32) -> Result<Id, Error> {
        if level == L::LEVEL {
            return self.add_leaf(L::cut(leaf.blocks(), x, y));
        }
        let mut children = [Id::EMPTY; 4];
        for (child, (x, y)) in children.iter_mut().zip(quarters(x, y, level)) {
            *child = self.import_part(leaf, x, y, level - 1)?;
        }
        self.add_branch(children)
    }

    pub(super) fn import<'a>(
        &mut self,
        stack: Option<PlaneStack<'a>>,
        known: &mut HashMap<PlaneStack<'a>, Id>,
    ) -> Result<Id, Error> {
        let Some(stack) = stack else { return Ok(Id::EMPTY) };
        if let Some(&id) = known.get(&stack) {
            return Ok(id);
        }
        let id = if stack.level() == node::LEAF_LEVEL {
            self.import_part(stack, 0, 0, node::LEAF_LEVEL)?
        } else {
            let mut children = [Id::EMPTY; 4];
            for (id, child) in children.iter_mut().zip(stack.children()) {
                *id = recurse(stack.level(), || self.import(child, known))?;
            }
            self.add_branch(children)?
        };
        known.insert(stack, id);
        Ok(id)
    }

    /// Adds one plane of a node to a block, from (x, y) on.
    fn paint(&self, id: Id, level: u32, plane: usize, (x, y): (usize, usize), block: &mut Block) {
        if level == L::LEVEL {
            return block[y..].iter_mut().zip(self.leaf(id).rows(plane)).for_each(|(row, cells)| *row |= cells << x);
        }
        for (child, corner) in self.quartet(id).into_iter().zip(quarters(x, y, level)) {
            if child != Id::EMPTY {
                self.paint(child, level - 1, plane, corner, block);
            }
        }
    }

    pub(super) fn export(
        &self,
        id: Id,
        level: u32,
        plane: usize,
        store: &mut Store,
        known: &mut HashMap<Id, Tree>,
    ) -> Result<Tree, Error> {
        if id == Id::EMPTY {
            return Ok(None);
        }
        if let Some(tree) = known.get(&id) {
            return Ok(tree.clone());
        }
        let tree = if level == node::LEAF_LEVEL {
            let mut block = Box::new([0; 64]);
            self.paint(id, level, plane, (0, 0), &mut block);
            store.leaf(block)
        } else {
            let mut trees: [Tree; 4] = Default::default();
            for (tree, child) in trees.iter_mut().zip(self.quartet(id)) {
                *tree = recurse(level, || self.export(child, level - 1, plane, store, known))?;
            }
            store.branch(trees)
        };
        node::check_memory(known.len())?;
        known.insert(id, tree.clone());
        Ok(tree)
    }
}
