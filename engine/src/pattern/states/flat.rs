//! States as a flat list of quadtree nodes with 2x2 leaves, which is how macrocell files hold them.

use foldhash::HashMap;

use super::stack::Stack;
use super::{MOST_PLANES, States};
use crate::memory::recurse;
use crate::pattern::flat::Flattener;
use crate::pattern::node::LEAF_LEVEL;
use crate::{Error, Pattern, Point, TreeNode};

/// The level of [`TreeNode::Leaf`].
const BIT_LEAF_LEVEL: u32 = 3;

/// The list for one plane. Each node keeps its number, and those up to 8x8 become leaves of bits.
fn plane_of(nodes: &[TreeNode], plane: usize) -> Result<Vec<TreeNode>, Error> {
    let quarters = |cells: [u64; 4], side: usize| {
        TreeNode::Leaf(cells[0] | cells[1] << side | cells[2] << (8 * side) | cells[3] << (9 * side))
    };
    let mut bits: Vec<TreeNode> = Vec::with_capacity(nodes.len());
    for (index, &node) in nodes.iter().enumerate() {
        if !node.follows(&nodes[..index]) {
            return Err(Error::BadTree { index: index + 1 });
        }
        let cells_of = |child: u32| match (child as usize).checked_sub(1).map(|child| bits[child]) {
            Some(TreeNode::Leaf(cells)) => cells,
            _ => 0,
        };
        bits.push(match node {
            TreeNode::States(states) => quarters(states.map(|state| u64::from((state >> plane) & 1)), 1),
            TreeNode::Leaf(cells) => TreeNode::Leaf(if plane == 0 { cells } else { 0 }),
            TreeNode::Branch { level: level @ ..=BIT_LEAF_LEVEL, children } => {
                quarters(children.map(cells_of), 1 << (level - 1))
            }
            branch => branch,
        });
    }
    Ok(bits)
}

fn part(flattener: &mut Flattener, rows: &[[u8; 64]; 64], x: usize, y: usize, level: u32) -> u32 {
    let corner = |at: usize| (x + ((at & 1) << (level - 1)), y + ((at >> 1) << (level - 1)));
    let node = if level == 1 {
        TreeNode::States([0, 1, 2, 3].map(corner).map(|(x, y)| rows[y][x]))
    } else {
        TreeNode::Branch {
            level,
            children: [0, 1, 2, 3].map(corner).map(|(x, y)| part(flattener, rows, x, y, level - 1)),
        }
    };
    flattener.number(node)
}

fn flatten<'a>(flattener: &mut Flattener, known: &mut HashMap<Stack<'a>, u32>, stack: Stack<'a>) -> Result<u32, Error> {
    if let Some(&number) = known.get(&stack) {
        return Ok(number);
    }
    let (level, mut children) = (stack.level(), [0; 4]);
    for (number, child) in children.iter_mut().zip(stack.children()) {
        *number = child.map_or(Ok(0), |child| recurse(level, || flatten(flattener, known, child)))?;
    }
    flattener.make_room()?;
    let number = if level == LEAF_LEVEL {
        part(flattener, &Box::new(std::array::from_fn(|y| stack.row(y))), 0, 0, LEAF_LEVEL)
    } else {
        flattener.number(TreeNode::Branch { level, children })
    };
    known.insert(stack, number);
    Ok(number)
}

impl States {
    /// As [`Pattern::from_tree`], and it takes [`TreeNode::States`] too.
    pub fn from_tree(nodes: &[TreeNode], corner: Point) -> Result<Self, Error> {
        if nodes.iter().all(|node| matches!(node, TreeNode::Leaf(_)) || node.level() > BIT_LEAF_LEVEL) {
            return Ok(Pattern::from_tree(nodes, corner)?.into());
        }
        let states = nodes.iter().flat_map(|node| if let TreeNode::States(states) = node { *states } else { [1; 4] });
        let count = MOST_PLANES - states.fold(1, |all, state| all | state).leading_zeros() as usize;
        let planes = (0..count).map(|plane| Pattern::from_tree(&plane_of(nodes, plane)?, corner.clone()));
        Ok(Self::from_planes(planes.collect::<Result<Vec<_>, _>>()?))
    }

    /// As [`Pattern::try_to_tree`], with [`TreeNode::States`] for leaves.
    pub fn to_tree(&self, centre: &Point) -> Result<Vec<TreeNode>, Error> {
        self.ensure_memory_for_copy()?;
        let (roots, mut flattener) = (self.squares_like(&self.occupied.centred_on(centre)), Flattener::checked());
        if let Some(root) = Stack::of(&roots) {
            flatten(&mut flattener, &mut HashMap::default(), root)?;
        }
        Ok(flattener.nodes)
    }
}
