//! Turns and flips.

use foldhash::HashMap;

use super::BitPlane;
use super::node::{self, LEAF_LEVEL, Store, Tree};
use crate::model::bits;
use crate::model::geometry::Transform;
use crate::system::memory::recurse;

struct Transformer {
    steps: [bool; 3],
    store: Store,
    known: HashMap<usize, Tree>,
}

impl Transformer {
    fn turn(&mut self, tree: &Tree) -> Tree {
        let node = tree.as_ref()?;
        if let Some(turned) = self.known.get(&node::address(tree)) {
            return turned.clone();
        }
        let [swap, negate_x, negate_y] = self.steps;
        let turned = if node.level == LEAF_LEVEL {
            let mut rows = *node.rows();
            if swap {
                bits::transpose(&mut rows);
            }
            if negate_x {
                rows = rows.map(u64::reverse_bits);
            }
            if negate_y {
                rows.reverse();
            }
            self.store.leaf(rows)
        } else {
            let source = |index: usize| {
                let (x, y) = ((index & 1) ^ usize::from(negate_x), (index >> 1) ^ usize::from(negate_y));
                &node.children()[if swap { 2 * x + y } else { 2 * y + x }]
            };
            let quarters = recurse(node.level, || std::array::from_fn(|index| self.turn(source(index))));
            self.store.branch(quarters)
        };
        self.known.insert(node::address(tree), turned.clone());
        turned
    }
}

impl BitPlane {
    /// This pattern, turned or flipped about the cell (0, 0).
    pub(crate) fn transform(&self, transform: Transform) -> Self {
        if transform == Transform::Identity {
            return self.clone();
        }
        let mut transformer =
            Transformer { steps: transform.steps(), store: Store::default(), known: HashMap::default() };
        Self { root: transformer.turn(&self.root), corner: transform.rect(&self.extent()).corner }
    }
}
