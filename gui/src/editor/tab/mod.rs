//! One open pattern, with its past and its future in generations (`timeline`) and in edits (`history`).

mod history;
mod snapshot;
mod state;
mod timeline;
mod transaction;

use std::sync::Arc;

pub(crate) use history::Change;
use history::History;
use lifeboard_engine::{Combine, Count, Pattern, Point, Rect, States, Topology, World};
use lifeboard_formats::{Document, Workspace};
pub(crate) use snapshot::Snapshot;
use state::State;
pub(crate) use timeline::Timeline;
pub(crate) use transaction::Transaction;

pub struct Tab {
    state: State,
    history: History,
    /// The last revision that was given out.
    revisions: u64,
    /// How often the generation shown has been replaced by other means than time.
    replacements: u64,
}

impl Tab {
    pub(super) fn new(world: World, cursor: Point, slots: Arc<Workspace>) -> Self {
        let shown = Snapshot::new(world, &States::default());
        let timeline = Timeline::new(&shown);
        let state =
            State { shown, timeline, cursor, selection: None, slots, notes: Arc::default(), file: 0, revision: 0 };
        Self { state, history: History::default(), revisions: 0, replacements: 0 }
    }

    /// The generation shown.
    pub(crate) fn shown(&self) -> &Arc<Snapshot> {
        &self.state.shown
    }

    pub fn world(&self) -> &World {
        &self.state.shown.world
    }

    pub(crate) fn cells(&self) -> &States {
        self.world().states()
    }

    pub(crate) fn topology(&self) -> Topology {
        self.world().topology()
    }

    pub(crate) fn generation(&self) -> &Count {
        self.world().generation()
    }

    pub(crate) fn timeline(&self) -> &Timeline {
        &self.state.timeline
    }

    pub(crate) fn cursor(&self) -> &Point {
        &self.state.cursor
    }

    pub(crate) fn cursor_rect(&self) -> Rect {
        Rect::new(self.state.cursor.clone(), 1u8, 1u8)
    }

    pub(crate) fn selection(&self) -> Option<&Rect> {
        self.state.selection.as_ref()
    }

    pub(crate) fn slots(&self) -> &Arc<Workspace> {
        &self.state.slots
    }

    /// The name, author and comments, in a document whose world is empty.
    pub(crate) fn notes(&self) -> &Document {
        &self.state.notes
    }

    pub(super) fn document(&self) -> Document {
        self.state.notes.with_world(self.world().clone())
    }

    /// Which of the files that have been open this is.
    pub(super) fn file(&self) -> usize {
        self.state.file
    }

    /// A number that differs between any two states whose edits differ.
    pub(super) fn revision(&self) -> u64 {
        self.state.revision
    }

    /// A number that changes whenever an edit or undo replaces the generation shown.
    pub(super) fn replacements(&self) -> u64 {
        self.replacements
    }

    /// Whether no generation that is kept has a live cell.
    pub(super) fn is_blank(&self) -> bool {
        self.state.timeline.snapshots().all(|snapshot| snapshot.bounds.is_none())
    }

    /// As [`State::kept_cells`].
    pub(super) fn kept_cells(&self) -> &States {
        self.state.kept_cells()
    }

    pub(super) fn selected_cells(&self) -> States {
        selected(self.cells(), self.selection())
    }

    /// The selected cells, and the others.
    pub(super) fn split_by_selection(&self) -> (States, States) {
        (self.selected_cells(), unselected(self.cells(), self.selection()))
    }

    /// Moving the cursor or the selection alone is no step of the history.
    pub(super) fn set_cursor(&mut self, cursor: Point) {
        self.state.cursor = cursor;
    }

    pub(super) fn select(&mut self, selection: Option<Rect>) {
        self.state.selection = selection;
    }

    /// Makes a change that can be undone.
    pub(super) fn transact(&mut self, change: Change, apply: impl FnOnce(&mut Transaction)) {
        let before = self.state.clone();
        self.revisions += 1;
        apply(&mut Transaction { state: &mut self.state, revision: self.revisions });
        self.replacements += u64::from(!Arc::ptr_eq(&before.shown, &self.state.shown));
        self.history.record(change, before, &mut self.state);
    }

    /// Replaces the cells as one step of the history, unless that changes nothing.
    pub(super) fn edit_cells(&mut self, cells: States) {
        if cells != *self.cells() {
            self.transact(Change::Edit, |edit| edit.set_cells(cells));
        }
    }

    /// Shows another generation of the same timeline.
    pub(super) fn show(&mut self, snapshot: Arc<Snapshot>) {
        let before = self.state.clone();
        self.state.timeline.visit(&snapshot);
        self.state.shown = snapshot;
        self.history.record(Change::Time, before, &mut self.state);
    }

    pub(super) fn can_undo(&self) -> bool {
        self.history.can_undo()
    }

    pub(super) fn can_redo(&self) -> bool {
        self.history.can_redo()
    }

    /// Returns whether there was a step to undo.
    pub(super) fn undo(&mut self) -> bool {
        let undone = self.history.undo(&mut self.state);
        self.replacements += u64::from(undone);
        undone
    }

    pub(super) fn redo(&mut self) -> bool {
        let redone = self.history.redo(&mut self.state);
        self.replacements += u64::from(redone);
        redone
    }

    /// Takes the slots of a workspace file, which others may have changed.
    pub(super) fn adopt_slots(&mut self, slots: Arc<Workspace>) {
        // Earlier states get those changes too, or undo would take them for ours and write the old slots back.
        for letter in slots.changes_from(&self.state.slots) {
            for state in self.history.states_mut() {
                Arc::make_mut(&mut state.slots).set_slot(letter, slots.slot(letter).cloned());
            }
        }
        self.state.slots = slots;
    }
}

/// The cells within a selection, or all if there is none.
pub(super) fn selected(cells: &States, selection: Option<&Rect>) -> States {
    selection.map_or_else(|| cells.clone(), |rect| cells.crop(rect))
}

/// The cells that [`selected`] leaves.
pub(super) fn unselected(cells: &States, selection: Option<&Rect>) -> States {
    selection.map_or_else(States::default, |rect| cells.combine(Combine::AndNot, &Pattern::filled(rect).into()))
}

#[cfg(test)]
impl Tab {
    pub(super) fn set_history_budget(&mut self, bytes: u64) {
        self.history.budget = bytes;
    }

    pub(super) fn history_bytes(&self) -> u64 {
        self.history.bytes(&self.state)
    }
}

/// Some cells by themselves on the plane, with all that they need to evolve as in `world`: its rule, and an odd
/// generation if that changes the background.
pub(super) fn taken_from(world: &World, cells: States) -> World {
    let rule = world.rule();
    let is_odd = rule.background(world.generation()) != rule.background(&Count::default());
    World::default().with_rule(rule.clone()).with_states(cells).with_generation(u8::from(is_odd))
}
