//! Everything that undo brings back.

use std::sync::Arc;

use lifeboard_engine::{Pattern, Point, Rect};
use lifeboard_formats::Document;
use lifeboard_formats::store::Workspace;

use super::snapshot::Snapshot;
use super::timeline::Timeline;

/// Clones are cheap.
#[derive(Clone)]
pub(super) struct State {
    pub(super) shown: Arc<Snapshot>,
    pub(super) timeline: Timeline,
    pub(super) cursor: Point,
    pub(super) selection: Option<Rect>,
    pub(super) slots: Arc<Workspace>,
    /// The name, author and comments; its world is empty.
    pub(super) notes: Arc<Document>,
    /// Differs between any two states whose edits differ, in one tab or in two.
    pub(super) revision: u64,
}

impl State {
    /// The cells after the last edit, whose memory is already counted.
    pub(super) fn kept_cells(&self) -> &Pattern {
        self.timeline.last_edit(self.shown.generation()).world.pattern()
    }
}
