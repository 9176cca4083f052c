//! The buttons of a ghost, its verdict, and the list of the fits that have been found for it.

use eframe::egui::{Align, Button, Layout, Response, RichText, Ui};
use lifeboard_engine::analysis::Fit;

use super::keyboard::{key_in_brackets, key_of};
use super::{icons, menus};
use crate::editor::words::{number, position};
use crate::editor::{Action, Command, Editor};

const MODES: [(&str, Command); 3] =
    [("Or", Command::PlaceByOr), ("Xor", Command::PlaceByXor), ("Copy", Command::PlaceByCopy)];

pub(super) fn buttons(ui: &mut Ui, editor: &mut Editor) {
    use Command::*;
    ui.spacing_mut().interact_size.y = icons::HEIGHT;
    let fit = if editor.fits().groups().is_empty() { ("Find a fit", FindFit) } else { ("Next fit", NextFit) };
    let changes = [("Turn", TurnClockwise), ("Flip", FlipLeftRight), ("Earlier", GhostBack), ("Later", GhostForward)];
    for group in [&[("Place", Place), ("Cancel", Cancel), fit][..], &changes] {
        for &(label, command) in group {
            let tip =
                format!("{}{}", command.entry().map_or("", |entry| entry.label), key_in_brackets(editor, command));
            if ui.add(Button::new(label).selected(command == Place)).on_hover_text(tip).clicked() {
                editor.send(command);
            }
        }
        ui.separator();
    }
    let mode = MODES.into_iter().find(|(_, mode)| editor.is_on(*mode) == Some(true)).map_or("", |(label, _)| label);
    ui.menu_button(format!("Mode: {mode}"), |ui| menus::items(ui, editor, &MODES.map(|(_, mode)| mode)));
}

/// Its corner, and its phase unless that is the first.
pub(super) fn place(editor: &Editor) -> Option<String> {
    let ghost = editor.floating().ghost()?;
    let corner = ghost.cells().bounds().unwrap_or_default().corner;
    let place = match editor.tab().selection() {
        Some(selection) => format!("{} from the selection", position(&(&corner - &selection.corner))),
        None => position(&corner),
    };
    Some(if ghost.phase() == 0 { place } else { format!("{place}, phase {}", ghost.phase()) })
}

pub(super) fn verdict(editor: &Editor) -> Option<RichText> {
    let preview = editor.preview();
    Some(match preview.verdict().map(|verdict| RichText::new(verdict.to_string())) {
        _ if !editor.settings().preview || editor.floating().ghost().is_none() => return None,
        Some(verdict) if preview.is_current() => verdict.strong(),
        Some(verdict) => verdict.weak(),
        None if preview.is_too_large() => RichText::new("There are too many cells for a preview").weak(),
        None if editor.playback().mode().is_some() => RichText::new("Pause for a preview").weak(),
        None if preview.is_current() => RichText::new("Its outcome cannot be worked out").weak(),
        None => RichText::new("Looking ahead…").weak(),
    })
}

/// What to do next.
pub(super) fn hint(editor: &Editor) -> String {
    let does = |command, what: &str| key_of(editor, command).map(|key| format!(" {key} {what}.")).unwrap_or_default();
    let (groups, (group, fit)) = (editor.fits().groups(), editor.fits().chosen());
    match groups.get(group) {
        None if editor.fits().is_searching() => "Finding a fit. Return places the first that is found.".into(),
        None if !editor.floating().follows_pointer() => "Drag it on, or click to place it.".into(),
        None => format!("Click or Return places it.{}", does(Command::FindFit, "finds a fit")),
        Some(chosen) => format!(
            "Return places it.{}{}",
            does(Command::FindFit, &format!("next outcome ({}/{})", group + 1, groups.len())),
            does(Command::NextFit, &format!("next fit ({}/{})", fit + 1, chosen.placements.len()))
        ),
    }
}

fn row(ui: &mut Ui, is_chosen: bool, text: String, fits: &[Fit]) -> Response {
    let count: usize = fits.iter().map(|fit| fit.placements.len()).sum();
    ui.add(Button::selectable(is_chosen, text).shortcut_text(number(&count)).wrap())
}

/// The outcomes of the last search, cleanest first, each with the number of its fits. Those that wreck one thing share a
/// row, which unfolds when it is chosen.
pub(super) fn fits(ui: &mut Ui, editor: &mut Editor) {
    let (mut clicked, chosen, mut first) = (None, editor.fits().chosen().0, 0);
    let is_new = ui.data_mut(|data| data.get_temp(ui.scope_id())) != Some(chosen);
    ui.data_mut(|data| data.insert_temp(ui.scope_id(), chosen));
    ui.spacing_mut().item_spacing.y = 1.0;
    ui.with_layout(Layout::top_down_justified(Align::LEFT), |ui| {
        for wrecks in editor.fits().wrecks().chunk_by(PartialEq::eq) {
            let indices = first..first + wrecks.len();
            first = indices.end;
            let fits = &editor.fits().groups()[indices.clone()];
            let wreck = wrecks[0].as_ref().filter(|_| fits.len() > 1);
            if wreck.is_some_and(|thing| row(ui, false, format!("Wrecks {thing}…"), fits).clicked()) {
                clicked = Some(if indices.contains(&chosen) { 0 } else { indices.start });
            }
            let rows = |ui: &mut Ui| {
                for (index, fit) in indices.clone().zip(fits) {
                    let row = row(ui, index == chosen, fit.effect.to_string(), std::slice::from_ref(fit));
                    if index == chosen && is_new {
                        row.scroll_to_me(None);
                    }
                    clicked = if row.clicked() { Some(index) } else { clicked };
                }
            };
            match wreck {
                None => drop(ui.scope(rows)),
                Some(thing) if indices.contains(&chosen) => drop(ui.indent(thing, rows)),
                Some(_) => {}
            }
        }
    });
    if let Some(index) = clicked {
        editor.send(Action::ChooseOutcome(index));
    }
}
