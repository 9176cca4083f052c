//! What is done at once to the selection, or to everything when there is none.

use std::sync::{Arc, Weak};

use lifeboard_engine::{Pattern, Point, Rect, Transform};

use crate::editor::cells::{clip, unselected};
use crate::editor::context::Context;
use crate::editor::tab::{Change, Snapshot, Tab};

pub(super) const NOTHING_SELECTED: &str = "Select a rectangle first";

/// A selection that is being moved. It is kept apart from the other cells, so that those it passes over come back.
pub(super) struct Lifted {
    rect: Rect,
    chosen: Pattern,
    rest: Pattern,
}

impl Lifted {
    pub(super) fn new(tab: &Tab, rect: Rect) -> Self {
        let (chosen, rest) = tab.split_by_selection();
        Self { rect, chosen, rest }
    }

    pub(super) fn put_down(&self, context: &mut Context, offset: &Point, change: Change) {
        context.feedback.clear_message();
        let placed = context.place(&self.chosen.shift(offset));
        let selection = clip(context.tab.topology(), &Rect { corner: &self.rect.corner + offset, ..self.rect.clone() });
        context.tab.transact(change, |edit| {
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

pub(in crate::editor) fn nudge(context: &mut Context, last: &mut Option<Nudges>, step: &Point) {
    let tab = &context.tab;
    let Some(rect) = tab.selection().cloned() else { return context.feedback.say(NOTHING_SELECTED) };
    last.take_if(|last| last.shown.as_ptr() != Arc::as_ptr(tab.shown()) || last.selection.as_ref() != Some(&rect));
    let nudges = last.get_or_insert_with(|| Nudges {
        lifted: Lifted::new(tab, rect),
        offset: Point::default(),
        change: Change::Part("nudge", tab.revision()),
        shown: Weak::new(),
        selection: None,
    });
    nudges.offset = &nudges.offset + step;
    nudges.lifted.put_down(context, &nudges.offset, nudges.change);
    nudges.shown = Arc::downgrade(context.tab.shown());
    nudges.selection = context.tab.selection().cloned();
}

pub(in crate::editor) fn shrink(context: &mut Context) {
    match context.tab.selection().map(|_| context.tab.selected_cells().bounds()) {
        Some(None) => context.feedback.say("The selection is empty"),
        Some(bounds) => context.tab.select(bounds),
        None => context.feedback.say(NOTHING_SELECTED),
    }
}

pub(in crate::editor) fn fit(context: &mut Context) {
    match context.tab.selection() {
        Some(rect) => context.camera.fit(rect),
        None => context.feedback.say(NOTHING_SELECTED),
    }
}

pub(in crate::editor) fn clear_outside(context: &mut Context) {
    match context.tab.selection() {
        Some(_) => context.tab.edit_cells("clear outside", context.tab.selected_cells()),
        None => context.feedback.say(NOTHING_SELECTED),
    }
}

/// Turns or flips the chosen cells by `turn`, and places them among the others under a new selection.
pub(super) fn transform(context: &mut Context, selection: Option<Rect>, turn: impl Fn(&Pattern) -> Pattern) {
    let (chosen, rest) = context.tab.split_by_selection();
    if let Err(error) = chosen.ensure_memory_for_copy() {
        return context.feedback.warn(format!("Cannot turn it: {error}"));
    }
    let placed = context.place(&turn(&chosen));
    context.tab.transact(Change::Edit("turn or flip"), |edit| {
        edit.set_cells(&rest | &placed);
        edit.select(selection);
    });
}

pub(in crate::editor) fn select_all(context: &mut Context) {
    context.tab.select(context.tab.shown().bounds.clone());
}

pub(in crate::editor) fn delete(context: &mut Context) {
    let tab = &mut context.tab;
    let rect = tab.selection().cloned().unwrap_or_else(|| tab.cursor_rect());
    tab.edit_cells("delete", unselected(tab.cells(), Some(&rect)));
}

/// Turns or flips the selection or the pattern about its own middle.
pub(in crate::editor) fn transform_in_place(context: &mut Context, how: Transform) {
    let tab = &context.tab;
    let Some(rect) = tab.selection().or(tab.shown().bounds.as_ref()) else { return };
    let turned = how.rect(rect);
    let offset = &rect.middle() - &turned.middle();
    let turned = Rect { corner: &turned.corner + &offset, ..turned };
    let selection = tab.selection().and_then(|_| clip(tab.topology(), &turned));
    transform(context, selection, |cells| cells.transform(how).shift(&offset));
}
