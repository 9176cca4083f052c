//! A decision diagram, run on a byte for each cell.
//!
//! Asking for one neighbour after another would take a load from memory for each. So several layers are merged into a
//! stage, whose table is indexed by all of their cells at once. Those indices are worked out on vectors.

use crate::model::area::Cell;
use crate::model::rule::Diagram;

/// Layers are merged while the table has at most so many entries, of which few are ever in the cache.
const MAX_ENTRIES: usize = 1 << 17;
/// The cells in a vector, and the most vectors that go through a stage together.
const WIDTH: usize = 32;
const BATCH: usize = 8;

/// The cells of this generation and the next, and the work in between.
#[derive(Default)]
pub(super) struct Buffers {
    cells: Vec<u8>,
    next: Vec<u8>,
    indices: [[u16; WIDTH]; BATCH],
    nodes: [[u32; WIDTH]; BATCH],
}

impl Buffers {
    /// Room for so many cells. Before them lies one more, which the first of a row reads, and after them a vector.
    #[inline(always)]
    pub(super) fn cells(&mut self, count: usize) -> &mut [u8] {
        self.cells.resize(count + WIDTH + 2, 0);
        self.next.resize(count + WIDTH + 2, 0);
        &mut self.cells[1..=count]
    }
}

struct Stage {
    inputs: Vec<Cell>,
    /// For each node and each index, where a node of the next stage begins, or in the last stage the next state.
    /// Its length is a power of two, so that a mask can stand in for a bounds check.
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
                Some(stage) if stage.entries.len() * states <= MAX_ENTRIES && indices(stage) <= 1 << u16::BITS => {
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
        stages.iter_mut().for_each(|stage| stage.entries.resize(stage.entries.len().next_power_of_two(), 0));
        Self { states: *states as u16, stages }
    }

    pub(super) fn cost(&self) -> u64 {
        40 * self.stages.len() as u64
    }

    /// Works out the next states of so many vectors of cells from `at` on, in rows of this length.
    #[inline(always)]
    fn batch(
        &self,
        at: usize,
        vectors: usize,
        row_length: usize,
        Buffers { cells, next, indices, nodes }: &mut Buffers,
    ) {
        let (indices, nodes) = (&mut indices[..vectors], &mut nodes[..vectors]);
        let beside = |Cell { x, y }| {
            let first = at.wrapping_add_signed(y as isize * row_length as isize + x as isize);
            cells[first..][..vectors * WIDTH].as_chunks::<WIDTH>().0
        };
        for (number, Stage { inputs, entries }) in self.stages.iter().enumerate() {
            for (place, &input) in inputs.iter().enumerate() {
                let factor = if place == 0 { 0 } else { self.states };
                for (indices, states) in indices.iter_mut().zip(beside(input)) {
                    *indices = std::array::from_fn(|lane| {
                        indices[lane].wrapping_mul(factor).wrapping_add(states[lane].into())
                    });
                }
            }
            let mask = entries.len().checked_sub(1).expect("a stage has entries");
            for (nodes, indices) in nodes.iter_mut().zip(&*indices) {
                if number == 0 && indices.iter().fold(0, |all, index| all | index) == 0 {
                    *nodes = [entries[0]; WIDTH];
                } else if number == 0 {
                    for lane in 0..WIDTH {
                        nodes[lane] = entries[usize::from(indices[lane]) & mask];
                    }
                } else {
                    for lane in 0..WIDTH {
                        nodes[lane] = entries[(nodes[lane] + u32::from(indices[lane])) as usize & mask];
                    }
                }
            }
        }
        for ((next, states), own) in
            next[at..].as_chunks_mut::<WIDTH>().0.iter_mut().zip(nodes).zip(beside(Cell::default()))
        {
            *next =
                std::array::from_fn(|lane| if states[lane] == Diagram::STAYS { own[lane] } else { states[lane] as u8 });
        }
    }

    /// Advances the cells of the buffers, which are a rectangle of this size.
    #[inline(always)]
    pub(super) fn advance(&self, [row_length, height]: [usize; 2], generations: usize, buffers: &mut Buffers) {
        for spoilt in 1..=generations {
            let end = (height - spoilt) * row_length;
            for at in (spoilt * row_length..end).step_by(BATCH * WIDTH) {
                self.batch(at + 1, (end - at).div_ceil(WIDTH).min(BATCH), row_length, buffers);
            }
            std::mem::swap(&mut buffers.cells, &mut buffers.next);
        }
    }
}
