//! What is done at once to the selection, or to everything when there is none.

use std::sync::{Arc, Weak};

use lifeboard_engine::{Pattern, Point, Rect, Transform};

use super::placing;
use crate::editor::camera::Camera;
use crate::editor::cells::{clip, unselected};
use crate::editor::feedback::Feedback;
use crate::editor::tab::{Change, Snapshot, Tab};

pub(in crate::editor) const NOTHING_SELECTED: &str = "Select a rectangle first";
pub(super) const SELECTION_IS_EMPTY: &str = "The selection is empty";

/// A selection that is being nudged. It is kept apart from the other cells, so that those it passes over come back.
struct Lifted {
    rect: Rect,
    chosen: Pattern,
    rest: Pattern,
}

impl Lifted {
    fn new(tab: &Tab, rect: Rect) -> Self {
        let (chosen, rest) = tab.split_by_selection();
        Self { rect, chosen, rest }
    }

    fn put_down(&self, tab: &mut Tab, feedback: &mut Feedback, offset: &Point, change: Change) {
        feedback.clear_message();
        let placed = placing::onto_board(&self.chosen.shift(offset), tab, feedback);
        let selection = clip(tab.topology(), &self.rect.shift(offset));
        tab.transact(change, |edit| {
            edit.set_cells(&self.rest | &placed);
            edit.select(selection);
        });
    }
}

/// Nudges in a row, which are one move.
pub(in crate::editor) struct Nudges {
    lifted: Lifted,
    offset: Point,
    change: Change,
    /// The generation and the selection that the last one left.
    shown: Weak<Snapshot>,
    selection: Option<Rect>,
}

pub(in crate::editor) fn nudge(tab: &mut Tab, feedback: &mut Feedback, last: &mut Option<Nudges>, step: &Point) {
    let Some(rect) = tab.selection().cloned() else { return feedback.say(NOTHING_SELECTED) };
    last.take_if(|last| last.shown.as_ptr() != Arc::as_ptr(tab.shown()) || last.selection.as_ref() != Some(&rect));
    let nudges = last.get_or_insert_with(|| Nudges {
        lifted: Lifted::new(tab, rect),
        offset: Point::default(),
        change: Change::Part("nudge", tab.revision()),
        shown: Weak::new(),
        selection: None,
    });
    nudges.offset = &nudges.offset + step;
    nudges.lifted.put_down(tab, feedback, &nudges.offset, nudges.change);
    nudges.shown = Arc::downgrade(tab.shown());
    nudges.selection = tab.selection().cloned();
}

pub(in crate::editor) fn shrink(tab: &mut Tab, feedback: &mut Feedback) {
    match tab.selection().map(|_| tab.selected_cells().bounds()) {
        Some(None) => feedback.say(SELECTION_IS_EMPTY),
        Some(bounds) => tab.select(bounds),
        None => feedback.say(NOTHING_SELECTED),
    }
}

pub(in crate::editor) fn fit(tab: &Tab, camera: &mut Camera, feedback: &mut Feedback) {
    match tab.selection() {
        Some(rect) => camera.fit(rect),
        None => feedback.say(NOTHING_SELECTED),
    }
}

pub(in crate::editor) fn clear_outside(tab: &mut Tab, feedback: &mut Feedback) {
    match tab.selection() {
        Some(_) => tab.edit_cells("clear outside", tab.selected_cells()),
        None => feedback.say(NOTHING_SELECTED),
    }
}

/// Turns or flips the chosen cells by `turn`, and places them among the others under a new selection.
pub(super) fn transform(
    tab: &mut Tab,
    feedback: &mut Feedback,
    selection: Option<Rect>,
    turn: impl Fn(&Pattern) -> Pattern,
) {
    let (chosen, rest) = tab.split_by_selection();
    if let Err(error) = chosen.ensure_memory_for_copy() {
        return feedback.warn(format!("Cannot turn it: {error}"));
    }
    let placed = placing::onto_board(&turn(&chosen), tab, feedback);
    tab.transact(Change::Edit("turn or flip"), |edit| {
        edit.set_cells(&rest | &placed);
        edit.select(selection);
    });
}

pub(in crate::editor) fn select_all(tab: &mut Tab) {
    tab.select(tab.shown().bounds.clone());
}

pub(in crate::editor) fn delete(tab: &mut Tab) {
    let rect = tab.selection().cloned().unwrap_or_else(|| tab.cursor_rect());
    tab.edit_cells("delete", unselected(tab.cells(), Some(&rect)));
}

/// Turns or flips the selection or the pattern about its own middle.
pub(in crate::editor) fn transform_in_place(tab: &mut Tab, feedback: &mut Feedback, how: Transform) {
    let Some(rect) = tab.selection().or(tab.shown().bounds.as_ref()) else { return };
    let turned = how.rect(rect);
    let offset = &rect.middle() - &turned.middle();
    let selection = tab.selection().and_then(|_| clip(tab.topology(), &turned.shift(&offset)));
    transform(tab, feedback, selection, |cells| cells.transform(how).shift(&offset));
}
