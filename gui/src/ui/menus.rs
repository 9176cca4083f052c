//! The menu bar and the board's context menu, both read from the command table.

use eframe::egui::{Atom, Button, IdSalt, MenuBar, Response, ScrollArea, Ui, vec2};

use super::icons;
use super::keyboard::key_of;
use crate::editor::{Action, Command, Editor, Entry, Keymap, Menu, TABLE};

/// The room for a check mark.
const MARK: [f32; 2] = [14.0, 14.0];

/// A command as a row of a menu or of the palette.
pub(super) fn item(ui: &mut Ui, editor: &Editor, entry: &Entry, highlighted: bool) -> Response {
    let step = match entry.command {
        Command::Undo => editor.tab().next_undo(),
        Command::Redo => editor.tab().next_redo(),
        _ => None,
    };
    let (label, mark) =
        (step.map_or(entry.label.into(), |step| format!("{}: {step}", entry.label)), IdSalt::new("mark"));
    let button = Button::selectable(highlighted, (Atom::custom(mark, MARK), label)).min_size(vec2(250.0, 0.0));
    let button = button.shortcut_text(key_of(editor, entry.command).unwrap_or_default());
    let row = ui.add_enabled_ui(editor.is_enabled(entry.command), |ui| button.atom_ui(ui)).inner;
    if let Some(rect) = row.rect(mark).filter(|_| editor.is_on(entry.command) == Some(true)) {
        icons::paint(ui.painter(), rect.center(), icons::CHECK_MARK, ui.visuals().text_color());
    }
    row.response
}

/// A label that lines up with those of commands.
pub(super) fn indented(label: &str) -> (Atom<'static>, String) {
    (Atom::custom(IdSalt::new("mark"), MARK), label.into())
}

fn slot_menu(ui: &mut Ui, editor: &mut Editor, label: &str, command: fn(char) -> Command, key: fn(&char) -> char) {
    ui.menu_button(indented(label), |ui| {
        ScrollArea::vertical().max_height(400.0).show(ui, |ui| {
            for letter in 'a'..='z' {
                let name = super::slots::name(editor, letter);
                if ui.add(Button::new(name).shortcut_text(key(&letter).to_string())).clicked() {
                    editor.send(command(letter));
                }
            }
        });
    });
}

fn recent_menu(ui: &mut Ui, editor: &mut Editor) {
    ui.add_enabled_ui(!editor.settings().recent.is_empty(), |ui| {
        ui.menu_button(indented("Open recent"), |ui| {
            for path in editor.settings().recent.clone() {
                if ui
                    .button(path.file_name().unwrap_or_default().to_string_lossy())
                    .on_hover_text(path.to_string_lossy())
                    .clicked()
                {
                    editor.send(Action::Open(path));
                }
            }
        });
    });
}

fn entries(keymap: Keymap, menu: Menu) -> impl Iterator<Item = &'static Entry> {
    TABLE.iter().filter(move |entry| entry.menu == menu && entry.is_in_menu(keymap))
}

fn menu(ui: &mut Ui, editor: &mut Editor, menu: Menu) {
    let mut group = 0;
    for entry in entries(editor.keymap(), menu) {
        if std::mem::replace(&mut group, entry.group) != entry.group {
            ui.separator();
        }
        if item(ui, editor, entry, false).clicked() {
            editor.send(entry.command);
        }
        if entry.command == Command::Open {
            recent_menu(ui, editor);
        }
    }
    if menu == Menu::Workbench {
        ui.separator();
        let fetch = if editor.keymap() == Keymap::Classic { Command::FetchSlot } else { Command::FloatSlot };
        slot_menu(ui, editor, "Fetch a slot at the cursor", fetch, char::to_ascii_lowercase);
        slot_menu(ui, editor, "Save in a slot", Command::SaveSlot, char::to_ascii_uppercase);
    }
}

pub(super) fn show(ui: &mut Ui, editor: &mut Editor) {
    MenuBar::new().ui(ui, |ui| {
        let keymap = editor.keymap();
        for name in Menu::ALL.into_iter().filter(|&name| entries(keymap, name).next().is_some()) {
            let room = ui.ctx().content_rect().height() - 50.0;
            ui.menu_button(format!("{name:?}"), |ui| {
                ScrollArea::vertical().max_height(room).show(ui, |ui| menu(ui, editor, name))
            });
        }
    });
}

/// The commands for the ghost, or else for the selection, or else for the cell that was clicked.
pub(super) fn context(ui: &mut Ui, editor: &mut Editor) {
    use Command::*;
    let turns = &[TurnClockwise, FlipLeftRight, FlipTopBottom][..];
    let groups: &[&[Command]] = if editor.floating().ghost().is_some() {
        &[&[Place, FindFit, ReplaceCopies], turns, &[GhostForward, GhostBack], &[Cancel]]
    } else if editor.tab().selection().is_some() {
        &[
            &[Cut, Copy, Paste, Delete, ClearOutside],
            turns,
            &[AdvanceInside, AdvanceOutside, RewindInside, RandomFill],
            &[FindFit, FindCopies, Stabilise, FindPeriodic, FindCatalyst],
            &[Identify, Cancel],
        ]
    } else {
        &[&[Identify, RunUntilSettled], &[Paste, SelectAll, Fit]]
    };
    for (index, group) in groups.iter().enumerate() {
        if index > 0 {
            ui.separator();
        }
        items(ui, editor, group);
    }
}

pub(super) fn items(ui: &mut Ui, editor: &mut Editor, commands: &[Command]) {
    for entry in commands.iter().filter_map(|command| command.entry()) {
        if item(ui, editor, entry, false).clicked() {
            editor.send(entry.command);
        }
    }
}
