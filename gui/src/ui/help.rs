//! The help window.

use eframe::egui::{Grid, RichText, Ui};

use super::keyboard::{all_keys, key_in_brackets};
use super::theme;
use crate::editor::{Command, Editor, Menu, TABLE};

const LIFE: &str = "The Game of Life is a grid of cells, each alive or dead. In every generation, a live cell survives if 2 or 3 of \
its 8 neighbours are alive, and a dead cell is born if exactly 3 are. You draw the start, and the rule does the rest.";

/// What to try, each with the command that it ends with.
const FIRST_STEPS: [(&str, Command); 4] = [
    ("Draw a few cells, or type i and Return for a glider gun. Then run it", Command::RunOrPause),
    ("Pause, and point at a cell: the status bar says why it lives or dies. Ask what an object is", Command::Identify),
    (
        "Float a pattern over yours, and see what it will do before you place it. They are in the library",
        Command::Library,
    ),
    ("Float an eater near a gun's stream, and let the editor find a fit", Command::FindFit),
];

/// What the table does not hold: the slots and the mouse.
const OTHER_KEYS: [(&str, &str); 8] = [
    ("Float a slot at the cursor; the classic keys XOR it", "a to z"),
    ("Save the board or the selection in a slot", "A to Z"),
    ("Zoom at the pointer", "Wheel"),
    ("Take a whole object or gun", "Click with Select"),
    ("Pan", "Right or middle drag"),
    ("Commands for the ghost or the selection", "Right click"),
    ("Place the ghost, and keep it", "Shift+click"),
    ("Fill a rectangle", "Shift+drag"),
];

pub(super) fn show(ui: &mut Ui, editor: &Editor) {
    let heading =
        |ui: &mut Ui, text: &str| drop(ui.label(RichText::new(text).color(theme::of_panels(ui).accent).size(15.0)));
    let rows = |ui: &mut Ui, title: &str, rows: &mut dyn Iterator<Item = (&str, String)>| {
        ui.add_space(6.0);
        heading(ui, title);
        Grid::new(title).min_col_width(250.0).spacing([8.0, 4.0]).show(ui, |ui| {
            for (label, keys) in rows.filter(|(_, keys)| !keys.is_empty()) {
                ui.label(label);
                ui.label(RichText::new(keys).monospace());
                ui.end_row();
            }
        });
    };
    heading(ui, "What this is");
    ui.label(LIFE);
    ui.add_space(6.0);
    heading(ui, "What to try");
    for (number, (text, command)) in (1..).zip(FIRST_STEPS) {
        ui.label(format!("{number}. {text}{}.", key_in_brackets(editor, command)));
    }
    rows(ui, "Slots and mouse", &mut OTHER_KEYS.into_iter().map(|(label, keys)| (label, keys.into())));
    for menu in Menu::ALL {
        let entries = TABLE.iter().filter(|entry| entry.menu == menu);
        rows(ui, &format!("{menu:?}"), &mut entries.map(|entry| (entry.label, all_keys(editor, entry.command))));
    }
}
