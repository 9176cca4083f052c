//! The menu bar and the help window, both read from the command table.

use eframe::egui::{self, Button, Grid, MenuBar, RichText, ScrollArea, Ui};

use super::keyboard::spelled;
use crate::editor::{Action, Command, Editor, Entry, Menu, TABLE};

/// A command as a row of a menu or of the palette.
pub(super) fn item(ui: &mut Ui, editor: &Editor, entry: &Entry, highlighted: bool) -> egui::Response {
    let key = entry.keys(editor.keymap()).next().map(spelled).unwrap_or_default();
    let button = Button::selectable(highlighted, entry.label).shortcut_text(key).min_size(egui::vec2(250.0, 0.0));
    ui.add_enabled(editor.is_enabled(entry.command), button)
}

fn slot_menu(ui: &mut Ui, editor: &mut Editor, label: &str, command: fn(char) -> Command, key: fn(&char) -> char) {
    ui.menu_button(label, |ui| {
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
        ui.menu_button("Open recent", |ui| {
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

fn menu(ui: &mut Ui, editor: &mut Editor, menu: Menu) {
    let mut group = 0;
    for entry in TABLE.iter().filter(|entry| entry.menu == menu) {
        if std::mem::replace(&mut group, entry.group) != entry.group {
            ui.separator();
        }
        if item(ui, editor, entry, editor.is_on(entry.command) == Some(true)).clicked() {
            editor.send(entry.command);
        }
        if entry.command == Command::Open {
            recent_menu(ui, editor);
        }
    }
    if menu == Menu::Workbench {
        ui.separator();
        slot_menu(ui, editor, "Fetch a slot at the cursor", Command::FetchSlot, char::to_ascii_lowercase);
        slot_menu(ui, editor, "Save in a slot", Command::SaveSlot, char::to_ascii_uppercase);
    }
}

pub(super) fn show(ui: &mut Ui, editor: &mut Editor) {
    MenuBar::new().ui(ui, |ui| {
        for name in Menu::ALL {
            ui.menu_button(format!("{name:?}"), |ui| menu(ui, editor, name));
        }
    });
}

/// What the table does not hold: the slots and the mouse.
const OTHER_KEYS: [(&str, &str); 6] = [
    ("XOR a slot onto the board, at the cursor", "a to z"),
    ("Save the board or the selection in a slot", "A to Z"),
    ("Zoom at the pointer", "Wheel"),
    ("Pan", "Right or middle drag"),
    ("Place the ghost, and keep it", "Shift+click"),
    ("Fill a rectangle", "Shift+drag"),
];

pub(super) fn help(ui: &mut Ui, editor: &Editor) {
    let row = |ui: &mut Ui, label: &str, keys: &str| {
        ui.label(label);
        ui.label(RichText::new(keys).monospace());
        ui.end_row();
    };
    let heading = |ui: &mut Ui, text: &str| {
        ui.label(RichText::new(text).color(super::theme::of(ui).accent).size(15.0));
        ui.end_row();
    };
    Grid::new("keys").spacing([24.0, 4.0]).show(ui, |ui| {
        heading(ui, "Slots and mouse");
        OTHER_KEYS.iter().for_each(|(label, keys)| row(ui, label, keys));
        for menu in Menu::ALL {
            heading(ui, &format!("{menu:?}"));
            for entry in TABLE.iter().filter(|entry| entry.menu == menu && entry.keys(editor.keymap()).next().is_some())
            {
                row(ui, entry.label, &entry.keys(editor.keymap()).map(spelled).collect::<Vec<_>>().join("   "));
            }
        }
    });
}
