//! Trails and ages: what the generations before one leave to be seen in it.
//!
//! Level n of the trails holds the cells that were alive in any of the last n + 1 generations, and the last level those
//! that ever were. Level n of the ages holds the cells that had one live state in all of them. So each level follows from the
//! one below it a generation earlier, whatever the rule.

use lifeboard_engine::{Combine, Pattern, World};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) enum Coloring {
    #[default]
    Plain,
    Trails,
    Ages,
}

#[derive(Clone)]
pub(crate) struct Traces {
    coloring: Coloring,
    /// The cells of the last generation.
    last: Pattern,
    levels: [Pattern; Traces::LEVELS],
    /// A cell's state is 1 more than its lowest level of the trails, or its highest of the ages.
    pub(crate) picture: Pattern,
}

impl Traces {
    pub(crate) const LEVELS: usize = 12;

    /// Trails or ages that begin with this world.
    pub(in crate::editor) fn new(coloring: Coloring, world: &World) -> Self {
        debug_assert_ne!(coloring, Coloring::Plain);
        let cells = world.live_cells();
        let level = |index| if index == 0 || coloring == Coloring::Trails { cells.clone() } else { Pattern::default() };
        Self { coloring, last: world.pattern().clone(), levels: std::array::from_fn(level), picture: cells }
    }

    pub(crate) fn coloring(&self) -> Coloring {
        self.coloring
    }

    /// Takes in the next generation. The picture waits for [`Traces::drawn`].
    pub(in crate::editor) fn add(&mut self, world: &World) {
        let (cells, last) = (world.live_cells(), std::mem::replace(&mut self.last, world.pattern().clone()));
        let is_trail = self.coloring == Coloring::Trails;
        if is_trail {
            self.levels[Self::LEVELS - 2] = self.levels[Self::LEVELS - 1].clone();
        }
        self.levels.rotate_right(1);
        self.levels[0] = cells.clone();
        let (how, cells) =
            if is_trail { (Combine::Or, cells) } else { (Combine::And, cells - last.differences(&self.last)) };
        for level in &mut self.levels[1..] {
            *level = level.combine(how, &cells);
        }
    }

    pub(in crate::editor) fn drawn(self) -> Self {
        let mut layers: Vec<_> = self.levels.iter().zip(1..).collect();
        // The smaller sets are painted over the larger.
        if self.coloring == Coloring::Trails {
            layers.reverse();
        }
        let paint = |picture: Pattern, (cells, state): (&Pattern, u8)| &picture | cells.in_state(state);
        Self { picture: layers.into_iter().fold(Pattern::default(), paint), ..self }
    }

    pub(super) fn bytes(&self) -> u64 {
        let levels = self.levels.windows(2).map(|pair| pair[1].memory_beyond(&pair[0]));
        levels.sum::<u64>() + self.picture.memory_beyond(&Pattern::default())
    }
}
