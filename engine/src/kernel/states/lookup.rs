//! A decision diagram, run on a byte for each cell.
//!
//! Asking for one neighbour after another would take a load from memory for each. So several layers are merged into a
//! stage, whose table is indexed by all of their cells at once. Those indices are worked out on vectors.

use super::Planes;
use crate::area::Cell;
use crate::rule::Diagram;

/// Layers are merged while the table has at most so many entries, of which few are ever in the cache.
const MOST_ENTRIES: usize = 1 << 17;
/// The cells that are done together.
const BATCH: usize = 32;

struct Stage {
    inputs: Vec<Cell>,
    /// For each node and each index, where a node of the next stage begins, or in the last stage the next state.
    entries: Vec<u32>,
}

pub(in crate::kernel) struct Lookup {
    states: u16,
    stages: Vec<Stage>,
}

impl Lookup {
    pub(super) fn new(Diagram { states, inputs, layers }: &Diagram) -> Self {
        let mut stages: Vec<Stage> = Vec::new();
        for (&input, layer) in inputs.iter().zip(layers) {
            let indices = |stage: &Stage| states.pow(stage.inputs.len() as u32 + 1);
            match stages.last_mut() {
                Some(stage) if stage.entries.len() * states <= MOST_ENTRIES && indices(stage) <= 1 << u16::BITS => {
                    let entries = stage.entries.iter().flat_map(|&node| &layer[node as usize * states..][..*states]);
                    stage.entries = entries.copied().collect();
                    stage.inputs.push(input);
                }
                _ => stages.push(Stage { inputs: vec![input], entries: layer.clone() }),
            }
        }
        for later in 1..stages.len() {
            let entries_per_node = states.pow(stages[later].inputs.len() as u32) as u32;
            stages[later - 1].entries.iter_mut().for_each(|node| *node *= entries_per_node);
        }
        Self { states: *states as u16, stages }
    }

    pub(super) fn cost(&self) -> u64 {
        40 * self.stages.len() as u64
    }

    /// The next states of the cells from `at` on, in rows of this length.
    #[inline(always)]
    fn batch(&self, cells: &[u8], at: usize, row_length: usize) -> [u32; BATCH] {
        let mut nodes = [0; BATCH];
        for stage in &self.stages {
            let mut indices = [0u16; BATCH];
            for input in &stage.inputs {
                let inputs = &cells
                    [at.wrapping_add_signed(input.y as isize * row_length as isize + input.x as isize)..][..BATCH];
                for (index, &state) in indices.iter_mut().zip(inputs) {
                    *index = *index * self.states + u16::from(state);
                }
            }
            for (node, index) in nodes.iter_mut().zip(indices) {
                *node = stage.entries[*node as usize + usize::from(index)];
            }
        }
        nodes
    }

    #[inline(always)]
    pub(super) fn advance(&self, planes: &mut Planes, generations: usize, [cells, next]: &mut [Vec<u8>; 2]) {
        let (row_length, height) = (planes.row_length(), planes.height);
        for bytes in [&mut *cells, &mut *next] {
            bytes.clear();
            bytes.resize(row_length * height + BATCH, 0);
        }
        for plane in 0..planes.count {
            planes.unpack(plane, 1 << plane, cells);
        }
        for spoilt in 1..=generations {
            for at in (spoilt * row_length + 1..(height - spoilt) * row_length - 1).step_by(BATCH) {
                let states = self.batch(cells, at, row_length);
                next[at..][..BATCH].iter_mut().zip(states).for_each(|(byte, state)| *byte = state as u8);
            }
            std::mem::swap(cells, next);
        }
        planes.pack(generations..height - generations, cells);
    }
}
