//! Saving to the 26 slots, and fetching from them.

use lifeboard_engine::World;
use lifeboard_formats::Document;

use super::{PasteMode, placing};
use crate::editor::feedback::{Answer, Feedback};
use crate::editor::storage::samples;
use crate::editor::tab::{Change, Tab};

pub(in crate::editor) fn save(tab: &mut Tab, feedback: &mut Feedback, letter: char) {
    let cells = tab.topology().offsets_from(tab.cursor(), &tab.selected_cells());
    let done = if cells.is_empty() {
        format!("Emptied slot {letter}")
    } else {
        format!("Saved {} cells in slot {letter}", cells.population())
    };
    match tab.slots().slot(letter).map(|lost| lost.name.as_deref().unwrap_or("another pattern")) {
        Some(lost) => feedback.warn(format!("{done}, which held {lost}; Undo brings that back")),
        None => feedback.say(done),
    }
    let document = (!cells.is_empty()).then(|| Document::new(tab.world().excerpt(cells.clone())));
    tab.transact(Change::Edit("save in the slot"), |edit| edit.set_slot(letter, document));
}

pub(in crate::editor) fn rename(tab: &mut Tab, letter: char, name: String) {
    let Some(mut document) = tab.slots().slot(letter).cloned() else { return };
    document.name = (!name.is_empty()).then_some(name);
    tab.transact(Change::Part("name the slot", letter.into()), |edit| edit.set_slot(letter, Some(document)));
}

/// What a slot holds. Either way, the status bar says so.
pub(in crate::editor) fn look_up(tab: &Tab, feedback: &mut Feedback, letter: char) -> Option<World> {
    let Some(document) = tab.slots().slot(letter) else {
        feedback.say(format!("Slot {letter} is empty"));
        return None;
    };
    feedback.say(format!("Slot {letter}: {}", document.name.as_deref().unwrap_or("unnamed")));
    Some(document.world.clone())
}

pub(in crate::editor) fn fetch(tab: &mut Tab, feedback: &mut Feedback, letter: char) {
    let Some(world) = look_up(tab, feedback, letter) else { return };
    let cells = placing::adopt(&world, tab, feedback);
    let placed = placing::onto_board(&cells.shift(tab.cursor()), tab, feedback);
    tab.edit_cells("fetch the slot", PasteMode::Xor.apply(tab.world(), &placed));
}

/// Puts the samples back, and asks first if that would replace something.
pub(in crate::editor) fn offer_samples(tab: &mut Tab, feedback: &mut Feedback) {
    let changed = tab.slots().changes_from(&samples());
    let (empty, used): (Vec<_>, Vec<_>) = changed.iter().partition(|&&letter| tab.slots().slot(letter).is_none());
    if used.is_empty() {
        return restore_samples(tab, feedback, &empty);
    }
    let only_empty = (!empty.is_empty()).then_some(("Only the empty slots", Answer::RestoreSamples(empty)));
    let choices =
        only_empty.into_iter().chain([("Replace mine", Answer::RestoreSamples(changed)), ("Cancel", Answer::Nothing)]);
    feedback.ask("Restore the samples?", format!("Patterns of your own are in: {}.", in_words(&used)), choices);
}

fn in_words(letters: &[char]) -> String {
    letters.iter().map(char::to_string).collect::<Vec<_>>().join(", ")
}

pub(in crate::editor) fn restore_samples(tab: &mut Tab, feedback: &mut Feedback, letters: &[char]) {
    if letters.is_empty() {
        return feedback.say("Every slot holds its sample");
    }
    let samples = samples();
    tab.transact(Change::Edit("restore the samples"), |edit| {
        letters.iter().for_each(|&letter| edit.set_slot(letter, samples.slot(letter).cloned()));
    });
    feedback.say(format!("The samples are back in: {}", in_words(letters)));
}
