//! A generation that is ready to be shown.

use std::sync::Arc;

use lifeboard_engine::{Count, Rect, States, World};

/// The bytes that a snapshot takes besides its cells.
const OVERHEAD: u64 = 512;

pub(crate) struct Snapshot {
    pub(crate) world: World,
    pub(crate) population: Count,
    pub(crate) bounds: Option<Rect>,
    /// The memory that keeping it costs.
    pub(super) bytes: u64,
}

impl Snapshot {
    /// `kept` are cells that are kept anyway, so that what the two share is not counted twice.
    pub(in crate::editor) fn new(world: World, kept: &States) -> Arc<Self> {
        let pattern = world.pattern();
        let (population, bounds, bytes) =
            (pattern.population(), pattern.bounds(), world.states().memory_beyond(kept) + OVERHEAD);
        Arc::new(Self { world, population, bounds, bytes })
    }

    pub(crate) fn generation(&self) -> &Count {
        self.world.generation()
    }
}
