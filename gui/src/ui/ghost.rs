//! The bar of a ghost with its verdict, and the list of the fits that have been found for it.

use eframe::egui::{Align, Button, Layout, RichText, Ui};

use super::bars::position;
use super::keyboard::key_of;
use crate::editor::words::number;
use crate::editor::{Action, Command, Editor};

fn buttons(ui: &mut Ui, editor: &mut Editor, commands: &[(&str, Command)]) {
    for &(label, command) in commands {
        let button = match editor.is_on(command) {
            Some(on) => ui.selectable_label(on, label),
            None => ui.button(label),
        };
        let tip = format!(
            "{} {}",
            command.entry().map_or("", |entry| entry.label),
            key_of(editor, command).unwrap_or_default()
        );
        if button.on_hover_text(tip).clicked() {
            editor.send(command);
        }
    }
}

fn verdict(editor: &Editor) -> Option<RichText> {
    let preview = editor.preview();
    Some(match preview.verdict().map(|verdict| RichText::new(verdict.to_string())) {
        _ if !editor.settings().preview => return None,
        Some(verdict) if preview.is_current() => verdict.strong(),
        Some(verdict) => verdict.weak(),
        None if preview.is_too_large() => RichText::new("There are too many cells for a preview").weak(),
        None if editor.playback().mode().is_some() => RichText::new("Pause for a preview").weak(),
        None if preview.is_current() => RichText::new("Its outcome cannot be worked out").weak(),
        None => RichText::new("Looking ahead…").weak(),
    })
}

/// What the keys do next.
fn keys(editor: &Editor) -> String {
    let does = |command, what: &str| key_of(editor, command).map(|key| format!(" {key} {what}.")).unwrap_or_default();
    let (groups, (group, fit)) = (editor.fits().groups(), editor.fits().chosen());
    match groups.get(group) {
        None if editor.fits().is_searching() => "Finding a fit. Return places the first that is found.".into(),
        None => format!("Click or Return places it.{}", does(Command::FindFit, "finds a fit")),
        Some(chosen) => format!(
            "Return places it.{}{}",
            does(Command::FindFit, &format!("next outcome ({}/{})", group + 1, groups.len())),
            does(Command::NextFit, &format!("next fit ({}/{})", fit + 1, chosen.placements.len()))
        ),
    }
}

pub(super) fn bar(ui: &mut Ui, editor: &mut Editor) {
    use Command::*;
    let Some(ghost) = editor.floating().ghost() else { return };
    let (phase, corner) = (ghost.phase(), ghost.cells().bounds().unwrap_or_default().corner);
    let place = match editor.tab().selection() {
        Some(selection) => format!("{} from the selection", position(&(&corner - &selection.corner))),
        None => format!("at {}", position(&corner)),
    };
    ui.horizontal_wrapped(|ui| {
        buttons(
            ui,
            editor,
            &[("Turn", TurnClockwise), ("Flip", FlipLeftRight), ("Earlier", GhostBack), ("Later", GhostForward)],
        );
        ui.separator();
        buttons(ui, editor, &[("Or", PlaceByOr), ("Xor", PlaceByXor), ("Copy", PlaceByCopy)]);
        ui.separator();
        buttons(ui, editor, &[("Cancel", Cancel)]);
    });
    if let Some(verdict) = verdict(editor) {
        ui.label(verdict.size(14.0));
    }
    ui.weak(format!("Phase {phase}, {place}. {}", keys(editor)));
}

/// The outcomes of the last search, cleanest first, each with the number of its fits.
pub(super) fn fits(ui: &mut Ui, editor: &mut Editor) {
    let (mut clicked, chosen) = (None, editor.fits().chosen().0);
    let is_new = ui.data_mut(|data| data.get_temp(ui.scope_id())) != Some(chosen);
    ui.data_mut(|data| data.insert_temp(ui.scope_id(), chosen));
    ui.spacing_mut().item_spacing.y = 1.0;
    ui.with_layout(Layout::top_down_justified(Align::LEFT), |ui| {
        for (index, group) in editor.fits().groups().iter().enumerate() {
            let row = ui.add(
                Button::selectable(index == chosen, group.effect.to_string())
                    .shortcut_text(number(&group.placements.len()))
                    .wrap(),
            );
            if index == chosen && is_new {
                row.scroll_to_me(None);
            }
            if row.clicked() {
                clicked = Some(index);
            }
        }
    });
    if let Some(index) = clicked {
        editor.send(Action::ChooseOutcome(index));
    }
}
