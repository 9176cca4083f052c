//! A generation that is ready to be shown.

use std::sync::Arc;

use lifeboard_engine::{Count, Pattern, Rect, World};

use super::traces::Traces;

/// The bytes that a snapshot takes besides its cells.
const OVERHEAD: u64 = 512;

pub(crate) struct Snapshot {
    pub(crate) world: World,
    pub(crate) population: Count,
    pub(crate) bounds: Option<Rect>,
    /// Those of the generations that led to it, if they were asked for.
    pub(crate) traces: Option<Traces>,
    /// The memory that keeping it costs.
    pub(super) bytes: u64,
}

impl Snapshot {
    pub(in crate::editor) fn new(world: World) -> Arc<Self> {
        Self::sharing(world, &Pattern::default(), None)
    }

    /// `kept` are cells that are kept anyway, so that what the two share is not counted twice.
    pub(in crate::editor) fn sharing(world: World, kept: &Pattern, traces: Option<Traces>) -> Arc<Self> {
        let bytes = world.pattern().memory_beyond(kept) + traces.as_ref().map_or(0, Traces::bytes) + OVERHEAD;
        Arc::new(Self {
            population: world.pattern().population(),
            bounds: world.pattern().bounds(),
            world,
            traces,
            bytes,
        })
    }

    pub(crate) fn generation(&self) -> &Count {
        self.world.generation()
    }
}
