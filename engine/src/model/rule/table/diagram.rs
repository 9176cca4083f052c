//! A rule of range 1 as a decision diagram: a tree that asks for one cell after another, and shares equal branches.

use std::hash::Hash;

use foldhash::HashMap;

use crate::model::area::Cell;

/// The most entries in all the layers.
pub(super) const MAX_ENTRIES: usize = 1 << 24;

pub(crate) struct Diagram {
    pub(crate) states: usize,
    /// The cell that each layer asks for, from the one whose next state is wanted.
    pub(crate) inputs: Vec<Cell>,
    /// Each node of a layer has an entry for each state. That is a node of the next layer, or in the last one the
    /// next state or [`Diagram::STAYS`]. The first layer has one node.
    pub(crate) layers: Vec<Vec<u32>>,
}

/// A way to work out the next state from one input after another.
pub(super) trait Reading {
    /// What is remembered of the inputs so far. The fewer values it takes, the quicker a diagram is built.
    type Memory: Eq + Hash;

    /// Takes in the state of input number `input`. `None` gives up.
    fn read(&mut self, memory: &Self::Memory, input: usize, state: u8) -> Option<Self::Memory>;

    /// The next state, once all inputs are read. `None` if the cell stays as it is.
    fn outcome(&self, memory: &Self::Memory) -> Option<u8>;
}

struct Builder<R: Reading> {
    reading: R,
    diagram: Diagram,
    /// For each layer, the node for each memory, and the node with each list of entries.
    by_memory: Vec<HashMap<R::Memory, u32>>,
    by_entries: Vec<HashMap<Vec<u32>, u32>>,
}

impl<R: Reading> Builder<R> {
    fn entry(&mut self, memory: R::Memory, layer: usize) -> Option<u32> {
        if layer == self.diagram.inputs.len() {
            return Some(self.reading.outcome(&memory).map_or(Diagram::STAYS, u32::from));
        }
        if let Some(&node) = self.by_memory[layer].get(&memory) {
            return Some(node);
        }
        let mut entries = Vec::with_capacity(self.diagram.states);
        for state in 0..self.diagram.states {
            let next = self.reading.read(&memory, layer, state as u8)?;
            entries.push(self.entry(next, layer + 1)?);
        }
        let fresh = self.by_entries[layer].len() as u32;
        let node = *self.by_entries[layer].entry(entries).or_insert_with_key(|entries| {
            self.diagram.layers[layer].extend(entries);
            fresh
        });
        self.by_memory[layer].insert(memory, node);
        (self.diagram.layers.iter().map(Vec::len).sum::<usize>() <= MAX_ENTRIES).then_some(node)
    }
}

impl Diagram {
    /// Stands for the cell's own state, so that states which stay under the same conditions share their nodes.
    pub(crate) const STAYS: u32 = 256;

    /// `None` if it is over the limit, or the reading gives up.
    pub(super) fn build<R: Reading>(states: usize, inputs: Vec<Cell>, reading: R, start: R::Memory) -> Option<Self> {
        let mut builder = Builder {
            reading,
            by_memory: inputs.iter().map(|_| HashMap::default()).collect(),
            by_entries: vec![HashMap::default(); inputs.len()],
            diagram: Self { states, layers: vec![Vec::new(); inputs.len()], inputs },
        };
        builder.entry(start, 0)?;
        Some(builder.diagram)
    }

    /// The next state of a cell, given the state at each offset from it.
    pub(crate) fn next(&self, state_at: impl Fn(Cell) -> u8) -> u8 {
        let layers = self.layers.iter().zip(&self.inputs);
        let last =
            layers.fold(0, |node, (layer, &cell)| layer[node as usize * self.states + usize::from(state_at(cell))]);
        if last == Self::STAYS { state_at(Cell::default()) } else { last as u8 }
    }
}
