//! Saving to the 26 slots, and fetching from them.

use lifeboard_engine::World;
use lifeboard_formats::Document;

use crate::editor::context::Context;
use crate::editor::feedback::Answer;
use crate::editor::storage::samples;
use crate::editor::tab::Change;

pub(in crate::editor) fn save(context: &mut Context, letter: char) {
    let tab = &mut context.tab;
    let cells = tab.topology().offsets_from(tab.cursor(), &tab.selected_cells());
    let done = if cells.is_empty() {
        format!("Emptied slot {letter}")
    } else {
        format!("Saved {} cells in slot {letter}", cells.population())
    };
    match tab.slots().slot(letter).map(|lost| lost.name.as_deref().unwrap_or("another pattern")) {
        Some(lost) => context.feedback.warn(format!("{done}, which held {lost}; Undo brings that back")),
        None => context.feedback.say(done),
    }
    let document = (!cells.is_empty()).then(|| Document::new(tab.world().excerpt(cells.clone())));
    tab.transact(Change::Edit("save in the slot"), |edit| edit.set_slot(letter, document));
}

pub(in crate::editor) fn rename(context: &mut Context, letter: char, name: String) {
    let Some(mut document) = context.tab.slots().slot(letter).cloned() else { return };
    document.name = (!name.is_empty()).then_some(name);
    context.tab.transact(Change::Part("name the slot", letter.into()), |edit| edit.set_slot(letter, Some(document)));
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
    context.tab.edit_cells("fetch the slot", context.tab.cells() ^ &placed);
}

/// Puts the samples back, and asks first if that would replace something.
pub(in crate::editor) fn offer_samples(context: &mut Context) {
    let changed = context.tab.slots().changes_from(&samples());
    let (empty, used): (Vec<_>, Vec<_>) =
        changed.iter().partition(|&&letter| context.tab.slots().slot(letter).is_none());
    if used.is_empty() {
        return restore_samples(context, &empty);
    }
    let only_empty = (!empty.is_empty()).then_some(("Only the empty slots", Answer::RestoreSamples(empty)));
    let choices =
        only_empty.into_iter().chain([("Replace mine", Answer::RestoreSamples(changed)), ("Cancel", Answer::Nothing)]);
    context.feedback.ask("Restore the samples?", format!("Patterns of your own are in: {}.", in_words(&used)), choices);
}

fn in_words(letters: &[char]) -> String {
    letters.iter().map(char::to_string).collect::<Vec<_>>().join(", ")
}

pub(in crate::editor) fn restore_samples(context: &mut Context, letters: &[char]) {
    if letters.is_empty() {
        return context.feedback.say("Every slot holds its sample");
    }
    let samples = samples();
    context.tab.transact(Change::Edit("restore the samples"), |edit| {
        letters.iter().for_each(|&letter| edit.set_slot(letter, samples.slot(letter).cloned()));
    });
    context.feedback.say(format!("The samples are back in: {}", in_words(letters)));
}
