//! Saving to the 26 slots, and fetching from them.

use lifeboard_engine::{Combine, World};
use lifeboard_formats::Document;

use crate::editor::context::Context;
use crate::editor::tab::{Change, taken_from};

pub(in crate::editor) fn save(context: &mut Context, letter: char) {
    let tab = &mut context.tab;
    let states = tab.selected_cells().map(|cells| tab.topology().offsets_from(tab.cursor(), cells));
    let cells = states.pattern();
    context.feedback.say(if cells.is_empty() {
        format!("Emptied slot {letter}")
    } else {
        format!("Saved {} cells in slot {letter}", cells.population())
    });
    let document = (!cells.is_empty()).then(|| Document::new(taken_from(tab.world(), states.clone())));
    tab.transact(Change::Edit, |edit| edit.set_slot(letter, document));
}

pub(in crate::editor) fn rename(context: &mut Context, letter: char, name: String) {
    let Some(mut document) = context.tab.slots().slot(letter).cloned() else { return };
    document.name = (!name.is_empty()).then_some(name);
    context.tab.transact(Change::SlotName(letter), |edit| edit.set_slot(letter, Some(document)));
}

/// What a slot holds. Either way, the status bar says so.
pub(in crate::editor) fn look_up(context: &mut Context, letter: char) -> Option<World> {
    let Some(document) = context.tab.slots().slot(letter) else {
        context.feedback.say(format!("Slot {letter} is empty"));
        return None;
    };
    context.feedback.say(format!("Slot {letter}: {}", document.name.as_deref().unwrap_or("unnamed")));
    Some(document.world.clone())
}

pub(in crate::editor) fn fetch(context: &mut Context, letter: char) {
    let Some(world) = look_up(context, letter) else { return };
    let cells = context.adopt(&world);
    let placed = context.place(&cells.shift(context.tab.cursor()));
    context.tab.edit_cells(context.tab.cells().combine(Combine::Xor, &placed));
}
