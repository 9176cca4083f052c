//! What is done at once to the selection, or to everything when there is none.

use lifeboard_engine::{Combine, Pattern, Rect, Transform};

use super::board::clip;
use crate::editor::camera::middle;
use crate::editor::context::Context;
use crate::editor::tab::Change;

/// Turns or flips the chosen cells by `turn`, and places them among the others under a new selection.
pub(super) fn transform(context: &mut Context, selection: Option<Rect>, turn: impl Fn(&Pattern) -> Pattern) {
    let (chosen, rest) = context.tab.split_by_selection();
    if let Err(error) = chosen.ensure_memory_for_copy() {
        return context.feedback.warn(format!("Cannot turn it: {error}"));
    }
    let placed = context.place(&chosen.map(turn));
    context.tab.transact(Change::Edit, |edit| {
        edit.set_cells(rest.combine(Combine::Or, &placed));
        edit.select(selection);
    });
}

pub(in crate::editor) fn select_all(context: &mut Context) {
    context.tab.select(context.tab.shown().bounds.clone());
}

pub(in crate::editor) fn delete(context: &mut Context) {
    let tab = &mut context.tab;
    let rect = tab.selection().cloned().unwrap_or_else(|| tab.cursor_rect());
    tab.edit_cells(tab.cells().combine(Combine::AndNot, &Pattern::filled(&rect).into()));
}

/// Turns or flips the selection or the pattern about its own middle.
pub(in crate::editor) fn transform_in_place(context: &mut Context, how: Transform) {
    let tab = &context.tab;
    let Some(rect) = tab.selection().or(tab.shown().bounds.as_ref()) else { return };
    let turned = how.rect(rect);
    let offset = &middle(rect) - &middle(&turned);
    let turned = Rect { corner: &turned.corner + &offset, ..turned };
    let selection = tab.selection().and_then(|_| clip(tab.topology(), &turned));
    transform(context, selection, |cells| cells.transform(how).shift(&offset));
}
