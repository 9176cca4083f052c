//! Set operations on patterns.

use foldhash::HashMap;

use super::BitPlane;
use super::node::{self, LEAF_LEVEL, Store, Tree};
use crate::model::geometry::Rect;
use crate::system::memory::recurse;

/// How two patterns make one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Combine {
    /// The cells of either.
    Or,
    /// The cells of exactly one.
    Xor,
    /// The cells of both.
    And,
    /// The cells of the first that the second lacks.
    AndNot,
}

struct Combiner {
    how: Combine,
    store: Store,
    known: HashMap<[usize; 2], Tree>,
}

impl Combiner {
    fn combine(&mut self, a: &Tree, b: &Tree) -> Tree {
        use Combine::{And, AndNot, Or, Xor};
        let key = [a, b].map(node::address);
        let level = match (self.how, a, b) {
            (Or | Xor | AndNot, _, None) => return a.clone(),
            (Or | Xor, None, _) => return b.clone(),
            (And | AndNot, None, _) | (And, _, None) => return None,
            (Or | And, ..) if key[0] == key[1] => return a.clone(),
            (Xor | AndNot, ..) if key[0] == key[1] => return None,
            (And, _, Some(b)) if b.full => return a.clone(),
            (AndNot, _, Some(b)) if b.full => return None,
            (_, Some(a), Some(_)) => a.level,
        };
        if let Some(tree) = self.known.get(&key) {
            return tree.clone();
        }
        let tree = if level == LEAF_LEVEL {
            let (a, b) = (node::rows(a), node::rows(b));
            self.store.leaf(std::array::from_fn(|y| match self.how {
                Or => a[y] | b[y],
                Xor => a[y] ^ b[y],
                And => a[y] & b[y],
                AndNot => a[y] & !b[y],
            }))
        } else {
            let (a, b) = (node::children(a), node::children(b));
            let quarters = recurse(level, || std::array::from_fn(|index| self.combine(&a[index], &b[index])));
            self.store.branch(quarters)
        };
        self.known.insert(key, tree.clone());
        tree
    }
}

impl BitPlane {
    pub(crate) fn combine(&self, how: Combine, other: &BitPlane) -> Self {
        match (how, self.is_empty(), other.is_empty()) {
            (Combine::And, _, true) => Self::default(),
            (Combine::Or | Combine::Xor, true, _) => other.clone(),
            (_, true, _) | (_, _, true) => self.clone(),
            // The larger of the two keeps its nodes.
            _ => self.combine_on_grid(if self.level() >= other.level() { self } else { other }, how, other),
        }
    }

    /// The cells that lie inside `rect`.
    pub(crate) fn crop(&self, rect: &Rect) -> Self {
        match self.bounds() {
            Some(bounds) if !rect.contains(&bounds.corner) || !rect.contains(&bounds.last()) => {
                self.combine_on_grid(self, Combine::And, &Self::filled(rect))
            }
            _ => self.clone(),
        }
    }

    fn combine_on_grid(&self, grid: &BitPlane, how: Combine, other: &BitPlane) -> Self {
        let (corner, level) = grid.square_around(&self.extent().union(&other.extent()), grid.level());
        let mut combiner = Combiner { how, store: Store::default(), known: HashMap::default() };
        let root = combiner.combine(&self.square(&corner, level), &other.square(&corner, level));
        Self::trimmed(root, corner).recentred()
    }

    /// The same cells under a root of about their size, so that a run of edits cannot deepen the tree.
    pub(crate) fn recentred(self) -> Self {
        let Some(bounds) = self.bounds() else { return self };
        let grain = node::level_to_cover(&bounds);
        if grain + 1 >= self.level() {
            return self;
        }
        let (corner, level) = self.square_around(&bounds, grain);
        Self::trimmed(self.square(&corner, level), corner)
    }
}
