//! One open pattern, with its past and its future in generations (`timeline`) and in edits (`history`).

mod history;
mod plot;
mod snapshot;
mod state;
mod timeline;
mod traces;
mod transaction;

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

pub(super) use history::Change;
use history::History;
use lifeboard_engine::{Count, Pattern, Point, Rect, Topology, World};
use lifeboard_formats::Document;
use lifeboard_formats::store::Workspace;
pub(crate) use snapshot::Snapshot;
use state::State;
pub(crate) use timeline::Timeline;
pub(crate) use traces::{Coloring, Traces};
use transaction::Transaction;

use super::cells::{selected, unselected};

pub struct Tab {
    file: usize,
    state: State,
    history: History,
    /// How often the generation shown has been replaced by an edit, undo or redo.
    replacements: u64,
    /// The texts that its comments put at some cells.
    pub(crate) labels: Vec<(Point, String)>,
}

fn next_revision() -> u64 {
    static LAST: AtomicU64 = AtomicU64::new(0);
    LAST.fetch_add(1, Ordering::Relaxed)
}

impl Tab {
    /// A tab for the notes of a document and its first generation, with the cursor in the middle.
    pub(super) fn new(file: usize, notes: &Document, shown: Arc<Snapshot>, slots: Arc<Workspace>) -> Self {
        let state = State {
            timeline: Timeline::new(&shown),
            cursor: shown.world.extent().map_or_else(Point::default, |extent| extent.middle()),
            shown,
            selection: None,
            slots,
            notes: Arc::new(notes.with_world(World::default())),
            revision: next_revision(),
        };
        Self { file, state, history: History::default(), replacements: 0, labels: Vec::new() }
    }

    /// The generation shown.
    pub(crate) fn shown(&self) -> &Arc<Snapshot> {
        &self.state.shown
    }

    pub fn world(&self) -> &World {
        &self.state.shown.world
    }

    pub(crate) fn cells(&self) -> &Pattern {
        self.world().pattern()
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

    /// The index of its file in the storage, which also tells it from every other tab.
    pub(crate) fn file(&self) -> usize {
        self.file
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
    pub(super) fn kept_cells(&self) -> &Pattern {
        self.state.kept_cells()
    }

    pub(super) fn selected_cells(&self) -> Pattern {
        selected(self.cells(), self.selection())
    }

    /// The selected cells, and the others.
    pub(super) fn split_by_selection(&self) -> (Pattern, Pattern) {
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
        apply(&mut Transaction { state: &mut self.state, revision: next_revision() });
        self.replacements += u64::from(!Arc::ptr_eq(&before.shown, &self.state.shown));
        self.history.record(change, before, &mut self.state);
    }

    /// Replaces the cells as one step of the history, unless that changes nothing.
    pub(super) fn edit_cells(&mut self, name: &'static str, cells: Pattern) {
        if cells != *self.cells() {
            self.transact(Change::Edit(name), |edit| edit.set_cells(cells));
        }
    }

    /// Shows another generation of the same timeline.
    pub(super) fn show(&mut self, change: Change, snapshot: Arc<Snapshot>) {
        let before = self.state.clone();
        self.state.timeline.visit(&snapshot);
        self.state.shown = snapshot;
        self.history.record(change, before, &mut self.state);
    }

    /// Shows a later edit that was restored, as [`Timeline::resume`] takes it. It is no step of the history.
    pub(super) fn resume(&mut self, edit: Arc<Snapshot>, has_gap: bool) {
        self.state.timeline.resume(&edit, has_gap);
        self.state.shown = edit;
    }

    /// As [`Timeline::add_samples`].
    pub(super) fn add_samples(&mut self, samples: &[(Count, f64)], last: Count) {
        self.state.timeline.add_samples(samples, last);
    }

    /// The name of the step that Undo would take back.
    pub(crate) fn next_undo(&self) -> Option<&'static str> {
        self.history.next_undo()
    }

    pub(crate) fn next_redo(&self) -> Option<&'static str> {
        self.history.next_redo()
    }

    /// Returns the name of the step, if there was one.
    pub(super) fn undo(&mut self) -> Option<&'static str> {
        self.history.undo(&mut self.state).inspect(|_| self.replacements += 1)
    }

    pub(super) fn redo(&mut self) -> Option<&'static str> {
        self.history.redo(&mut self.state).inspect(|_| self.replacements += 1)
    }

    /// Takes over what a tab that is closed has done to the slots, as one step that can still be undone.
    pub(super) fn inherit_slots(&mut self, closed: &Tab) {
        let Some(first) = closed.history.oldest().map(|state| &state.slots) else { return };
        let (letters, present) = (first.changes_from(closed.slots()), self.slots().clone());
        if !letters.is_empty() {
            let mut before = (*present).clone();
            letters.iter().for_each(|&letter| before.set_slot(letter, first.slot(letter).cloned()));
            self.adopt_slots(before.into());
            self.transact(Change::Edit("save in the slot"), |edit| edit.state.slots = present);
        }
    }

    /// Takes the slots of a workspace file or of another tab, where they may have been changed.
    pub(super) fn adopt_slots(&mut self, slots: Arc<Workspace>) {
        // Earlier states get those changes too, or undo would take them for ours and write the old slots back. What
        // this tab has itself replaced stays, for undo to bring back.
        for letter in slots.changes_from(&self.state.slots) {
            for state in
                self.history.states_mut().filter(|state| state.slots.slot(letter) == self.state.slots.slot(letter))
            {
                Arc::make_mut(&mut state.slots).set_slot(letter, slots.slot(letter).cloned());
            }
        }
        self.state.slots = slots;
    }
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
