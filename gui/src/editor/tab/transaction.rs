//! The one way to edit the cells, rule, surface, notes or slots of an open pattern.

use std::sync::Arc;

use lifeboard_engine::{Pattern, Point, Rect, World};
use lifeboard_formats::Document;

use super::snapshot::Snapshot;
use super::state::State;
use super::timeline::Timeline;
use super::traces::Coloring;

/// A change in the making. All that is done to it is undone together, as are the transactions of one gesture.
pub(in crate::editor) struct Transaction<'a> {
    pub(super) state: &'a mut State,
    /// What the revision becomes if the pattern or its notes change.
    pub(super) revision: u64,
}

impl Transaction<'_> {
    /// Replaces the generation shown with one that was prepared elsewhere, and drops its future.
    pub(in crate::editor) fn set_snapshot(&mut self, snapshot: Arc<Snapshot>) {
        self.drop_future_of(&snapshot);
        self.state.shown = snapshot;
    }

    pub(in crate::editor) fn set_world(&mut self, world: World) {
        self.set_snapshot(Snapshot::sharing(world, self.state.kept_cells(), None));
    }

    pub(in crate::editor) fn set_cells(&mut self, cells: Pattern) {
        let shown = &self.state.shown;
        // Trails outlast an edit, since they show where there is room to build.
        let traces = shown.traces.clone().filter(|traces| traces.coloring() == Coloring::Trails);
        self.set_snapshot(Snapshot::sharing(shown.world.clone().with_pattern(cells), self.state.kept_cells(), traces));
    }

    /// Forgets all that was edited or computed after a generation.
    pub(in crate::editor) fn drop_future_of(&mut self, snapshot: &Arc<Snapshot>) {
        self.state.timeline.edit(snapshot);
        self.state.revision = self.revision;
    }

    /// Makes a generation the start, with no past and no future.
    pub(in crate::editor) fn start_at(&mut self, snapshot: Arc<Snapshot>) {
        self.state.timeline = Timeline::new(&snapshot);
        self.state.shown = snapshot;
        self.state.selection = None;
        self.state.revision = self.revision;
    }

    /// Takes the name, author and comments of a document.
    pub(in crate::editor) fn set_notes(&mut self, notes: &Document) {
        self.state.notes = Arc::new(notes.with_world(World::default()));
        self.state.revision = self.revision;
    }

    pub(in crate::editor) fn set_slot(&mut self, letter: char, document: Option<Document>) {
        Arc::make_mut(&mut self.state.slots).set_slot(letter, document);
    }

    pub(in crate::editor) fn set_cursor(&mut self, cursor: Point) {
        self.state.cursor = cursor;
    }

    pub(in crate::editor) fn select(&mut self, selection: Option<Rect>) {
        self.state.selection = selection;
    }
}
