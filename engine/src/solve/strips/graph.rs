//! All partial patterns of so many rows, as the paths through a graph.
//!
//! A node is a strip: the cells of two adjacent columns. An edge joins two strips that share a column, if the three
//! columns obey the rule. Every node and edge lies on a path from the first layer of nodes to the last.
//!
//! ```text
//!   columns   0   1   2   3
//!   layer 0   [---]
//!   layer 1       [---]
//!   layer 2           [---]
//! ```
//!
//! With a further row a node has up to four children, and an edge up to eight. A pass from left to right finds those
//! that a path can reach. A pass back keeps those from which it can go on, and makes them the new graph.

use super::checks::{Check, Extensions, History};
use crate::model::bits;

/// Bit n stands for the child whose two new cells are the binary digits of n.
type Children = u8;
const ALL_CHILDREN: Children = 0b1111;

/// The work of setting out on a pass. Each edge adds one to that.
const WORK_PER_PASS: u64 = 2000;
/// What the new edges of a layer take while they are made, with their nodes and the scratch buffers.
const WORKING_BYTES_PER_EDGE: usize = 40;

/// The graph or one of its checks would take too much memory.
pub(super) struct TooLarge;

/// The children of an edge's left node that its extensions lead from.
fn left_ends(extensions: Extensions) -> Children {
    (extensions | extensions >> 4) & ALL_CHILDREN
}

/// The extensions that lead from some children of the left node.
fn leading_from(children: Children) -> Extensions {
    children | children << 4
}

/// The extensions that lead to each set of children of the right node.
const LEADING_TO: [Extensions; 16] =
    [0x00, 0x03, 0x0c, 0x0f, 0x30, 0x33, 0x3c, 0x3f, 0xc0, 0xc3, 0xcc, 0xcf, 0xf0, 0xf3, 0xfc, 0xff];

/// The children of an edge's right node that its extensions lead to.
fn right_ends(extensions: Extensions) -> Children {
    (0..4).fold(0, |all, child| all | u8::from(extensions & LEADING_TO[1 << child] != 0) << child)
}

/// The bits that are set in each byte. The oldest x86 processors have no instruction for it.
const COUNTS: [u8; 256] = {
    let (mut counts, mut byte) = ([0; 256], 0usize);
    while byte < 256 {
        counts[byte] = byte.count_ones() as u8;
        byte += 1;
    }
    counts
};

/// For each set of the first three children, a hexadecimal digit for each child: how many of the set come before it.
const RANKS: [u16; 8] = [0x0000, 0x1110, 0x1100, 0x2210, 0x1000, 0x2110, 0x2100, 0x3210];

#[derive(Clone, Default)]
struct Layer {
    nodes: Vec<[History; 2]>,
    /// The children of each node that are still in question.
    children: Vec<Children>,
    /// Once they are made, the id of each node's first child.
    first_child: Vec<u32>,
    /// The children that the nodes of each earlier row had. With these, a node's cells can be traced to the top.
    past: Vec<Vec<Children>>,
    /// To the next layer, as the ids of the two nodes.
    edges: Vec<[u32; 2]>,
    /// The children of each edge that are still in question.
    extensions: Vec<Extensions>,
}

impl Layer {
    fn bytes(&self) -> usize {
        let past: usize = self.past.iter().map(Vec::len).sum();
        let per_node = size_of::<[History; 2]>() + size_of::<Children>() + size_of::<u32>();
        past + per_node * self.nodes.len() + (size_of::<[u32; 2]>() + size_of::<Extensions>()) * self.edges.capacity()
    }

    /// For each node, its share of the index into a check's table. `columns` are the check's that the nodes hold.
    fn indices(&self, check: &Check, columns: [Option<usize>; 2]) -> Vec<u32> {
        /// So many nodes stay in the cache while each input is taken from all of them, which is done on vectors.
        const CHUNK: usize = 512;
        let mut indices = vec![0; self.nodes.len()];
        for (indices, nodes) in indices.chunks_mut(CHUNK).zip(self.nodes.chunks(CHUNK)) {
            for (bit, &(column, age)) in check.inputs.iter().enumerate() {
                let Some(side) = columns.iter().position(|&own| own == Some(column)) else { continue };
                indices.iter_mut().zip(nodes).for_each(|(index, node)| *index |= (node[side] >> age & 1) << bit);
            }
        }
        indices
    }

    /// Replaces the nodes by their children.
    fn grow(&mut self) {
        let parents = self.nodes.clone();
        self.nodes.clear();
        self.first_child.clear();
        for (&[left, right], &children) in parents.iter().zip(&self.children) {
            self.first_child.push(self.nodes.len() as u32);
            self.nodes
                .extend(bits::ones(children.into()).map(|child| [left << 1 | child & 1, right << 1 | child >> 1]));
        }
        self.past.push(self.children.clone());
    }

    /// The id of each child of a node that has been replaced.
    #[inline]
    fn child_ids(&self, parent: u32) -> impl Fn(u32) -> u32 + use<> {
        let (first, children) = (self.first_child[parent as usize], self.children[parent as usize]);
        let ranks = u32::from(RANKS[usize::from(children) % RANKS.len()]);
        move |child| first + (ranks >> (4 * child) & 0b1111)
    }

    /// The cells of a node's two columns, from the top.
    fn trace(&self, mut node: usize) -> [Vec<bool>; 2] {
        let mut columns = [vec![false; self.past.len()], vec![false; self.past.len()]];
        for (row, parents) in self.past.iter().enumerate().rev() {
            let family = |(parent, &children)| bits::ones(u64::from(children)).map(move |child| (parent, child));
            let (parent, child) = parents.iter().enumerate().flat_map(family).nth(node).expect("a node has a parent");
            (node, columns[0][row], columns[1][row]) = (parent, child & 1 == 1, child >> 1 == 1);
        }
        columns
    }
}

pub(super) struct Graph {
    layers: Vec<Layer>,
    rows: usize,
    /// How many passes over the edges of a layer have been made towards the next row.
    passes: usize,
    memory: u64,
    /// A scratch buffer for the edges that have children.
    parents: Vec<([u32; 2], Extensions)>,
}

impl Graph {
    /// The pattern of no rows, in at least three columns.
    pub(super) fn new(columns: usize, memory: u64) -> Self {
        let mut layers = vec![Layer { nodes: vec![[0; 2]], edges: vec![[0; 2]], ..Layer::default() }; columns - 1];
        layers[columns - 2].edges.clear();
        Self { layers, rows: 0, passes: 0, memory, parents: Vec::new() }
    }

    /// The number of rows, unless one is being added.
    pub(super) fn whole_rows(&self) -> Option<usize> {
        (self.passes == 0).then_some(self.rows)
    }

    pub(super) fn is_empty(&self) -> bool {
        self.layers[0].nodes.is_empty()
    }

    /// Makes one of the passes that add a row, and returns its work. `check` is given that row and a column.
    pub(super) fn advance(&mut self, check: impl FnOnce(usize, usize) -> Option<Check>) -> Result<u64, TooLarge> {
        let count = self.layers.len() - 1;
        let index = self.passes.min(2 * count - 1 - self.passes);
        let work = WORK_PER_PASS + self.layers[index].edges.len() as u64;
        if self.passes < count {
            self.reach(index, &check(self.rows, index).ok_or(TooLarge)?);
        } else {
            self.renew(index)?;
        }
        self.passes = (self.passes + 1) % (2 * count);
        self.rows += usize::from(self.passes == 0);
        Ok(work)
    }

    /// Finds the children of a layer's edges, and of the next layer's nodes, that a path from the left reaches.
    fn reach(&mut self, index: usize, check: &Check) {
        let [left, right] = self.layers.get_disjoint_mut([index, index + 1]).expect("they differ");
        if index == 0 {
            left.children = vec![ALL_CHILDREN; left.nodes.len()];
        }
        right.children = vec![0; right.nodes.len()];
        let (from, to) = (left.indices(check, [Some(0), Some(1)]), right.indices(check, [None, Some(2)]));
        let right_ends: [Children; 256] = std::array::from_fn(|extensions| right_ends(extensions as u8));
        let (table, starts, ends) = (&check.table[..], &left.children[..], &mut right.children[..]);
        left.extensions.clear();
        left.extensions.extend(left.edges.iter().map(|edge| {
            let [start, end] = edge.map(|node| node as usize);
            let extensions = table[(from[start] | to[end]) as usize] & leading_from(starts[start]);
            ends[end] |= right_ends[usize::from(extensions)];
            extensions
        }));
    }

    /// Keeps the children of a layer's edges and nodes from which a path goes on to the right. It lists the edges that
    /// have any in `parents`, and returns how many they have in all.
    fn prune(&mut self, index: usize) -> usize {
        let [left, right] = self.layers.get_disjoint_mut([index, index + 1]).expect("they differ");
        let (starts, ends) = (&mut left.children[..], &right.children[..]);
        starts.fill(0);
        self.parents.resize(left.edges.len(), Default::default());
        let (parents, mut kept, mut count) = (&mut self.parents[..], 0, 0);
        for (&edge, &extensions) in left.edges.iter().zip(&left.extensions) {
            let extensions = extensions & LEADING_TO[usize::from(ends[edge[1] as usize] & ALL_CHILDREN)];
            starts[edge[0] as usize] |= left_ends(extensions);
            // Each is written and some are kept, since a branch here could not be foreseen.
            parents[kept] = (edge, extensions);
            kept += usize::from(extensions != 0);
            count += usize::from(COUNTS[usize::from(extensions)]);
        }
        self.parents.truncate(kept);
        count
    }

    /// Replaces the edges and nodes of a layer by their children.
    fn renew(&mut self, index: usize) -> Result<(), TooLarge> {
        let count = self.prune(index);
        let bytes = self.layers.iter().map(Layer::bytes).sum::<usize>() + count * WORKING_BYTES_PER_EDGE;
        if bytes as u64 > self.memory || count > u32::MAX as usize {
            return Err(TooLarge);
        }
        if index + 2 == self.layers.len() {
            self.layers[index + 1].grow();
        }
        self.layers[index].grow();
        let mut edges = std::mem::take(&mut self.layers[index].edges);
        edges.clear();
        edges.reserve_exact(count);
        let (left, right) = (&self.layers[index], &self.layers[index + 1]);
        for &([start, end], extensions) in &self.parents {
            let (from, to) = (left.child_ids(start), right.child_ids(end));
            edges.extend(bits::ones(extensions.into()).map(|new| [from(new & 0b11), to(new >> 1)]));
        }
        self.layers[index].edges = edges;
        Ok(())
    }

    /// The columns of a pattern whose last so many rows are empty.
    pub(super) fn path_that_ends_empty(&self, rows: usize) -> Option<Vec<Vec<bool>>> {
        let ends_empty = |&[left, right]: &[History; 2]| (left | right).trailing_zeros() as usize >= rows;
        // For each layer, the nodes from which such a path goes on to the right.
        let mut open = Vec::from_iter(self.layers.iter().map(|layer| vec![false; layer.nodes.len()]));
        *open.last_mut()? = self.layers.last()?.nodes.iter().map(ends_empty).collect();
        for (index, layer) in self.layers.iter().enumerate().rev().skip(1) {
            for [start, end] in layer.edges.iter().map(|edge| edge.map(|node| node as usize)) {
                if open[index + 1][end] && ends_empty(&layer.nodes[start]) {
                    open[index][start] = true;
                }
            }
        }
        let mut node = open[0].iter().position(|&is_open| is_open)?;
        let mut columns = Vec::from(self.layers[0].trace(node));
        for (index, [layer, next]) in self.layers.array_windows().enumerate() {
            let goes_on = |&&[start, end]: &&[u32; 2]| start as usize == node && open[index + 1][end as usize];
            node = layer.edges.iter().find(goes_on)?[1] as usize;
            let [_, column] = next.trace(node);
            columns.push(column);
        }
        Some(columns)
    }
}
