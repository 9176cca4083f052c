//! The help window, and the dialog that changes keys.

use eframe::egui::{Align, Button, Grid, Layout, RichText, ScrollArea, TextEdit, Ui};

use super::dialogs::choose;
use super::keyboard::{key_of, spelled};
use super::properties::field;
use super::theme;
use crate::editor::{Action, Command, Editor, Key, Menu, TABLE};

const LIFE: &str = "The Game of Life is a grid of cells, each alive or dead. In every generation, a live cell survives if 2 or 3 of \
its 8 neighbours are alive, and a dead cell is born if exactly 3 are. You draw the start, and the rule does the rest.";

/// What to try, each with the command that it ends with.
const FIRST_STEPS: [(&str, Command); 4] = [
    ("Draw a few cells, or type i for a glider gun. Then run it", Command::RunOrPause),
    ("Pause, and point at a cell: the status bar says why it lives or dies. Ask what an object is", Command::Identify),
    (
        "Float a pattern over yours, and see what it will do before you place it. They are in the library",
        Command::Library,
    ),
    ("Float an eater near a gun's stream, and let the editor find a fit", Command::FindFit),
];

/// What the table does not hold: the slots and the mouse.
const OTHER_KEYS: [(&str, &str); 7] = [
    ("XOR a slot onto the board, at the cursor", "a to z"),
    ("Save the board or the selection in a slot", "A to Z"),
    ("Zoom at the pointer", "Wheel"),
    ("Pan", "Right or middle drag"),
    ("Commands for the ghost or the selection", "Right click"),
    ("Place the ghost, and keep it", "Shift+click"),
    ("Fill a rectangle", "Shift+drag"),
];

fn all_keys(editor: &Editor, command: Command) -> String {
    editor.bindings().keys(command).into_iter().map(spelled).collect::<Vec<_>>().join("   ")
}

pub(super) fn show(ui: &mut Ui, editor: &Editor) {
    let heading = |ui: &mut Ui, text: &str| drop(ui.label(RichText::new(text).color(theme::of(ui).accent).size(15.0)));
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
        ui.label(format!(
            "{number}. {text}{}.",
            key_of(editor, command).map(|key| format!(" ({key})")).unwrap_or_default()
        ));
    }
    rows(ui, "Slots and mouse", &mut OTHER_KEYS.into_iter().map(|(label, keys)| (label, keys.into())));
    for menu in Menu::ALL {
        let entries = TABLE.iter().filter(|entry| entry.menu == menu);
        rows(ui, &format!("{menu:?}"), &mut entries.map(|entry| (entry.label, all_keys(editor, entry.command))));
    }
}

#[derive(Default)]
pub(super) struct KeysForm {
    query: String,
    /// The command that gets the next key.
    listening: Option<Command>,
}

impl KeysForm {
    pub(super) fn is_listening(&self) -> bool {
        self.listening.is_some()
    }

    /// Escape changes nothing.
    pub(super) fn take_key(&mut self, key: Key, editor: &mut Editor) {
        if let Some(command) = self.listening.take().filter(|_| key.as_str() != "Escape") {
            editor.send(Action::Bind(command, Some(key)));
        }
    }

    fn row(&mut self, ui: &mut Ui, editor: &mut Editor, label: &str, command: Command) {
        if editor.settings().keys.of(command).is_some() && ui.button("Reset").clicked() {
            editor.send(Action::Bind(command, None));
        }
        let is_listening = self.listening == Some(command);
        let keys = if is_listening { "Press the new key…".into() } else { all_keys(editor, command) };
        let button = Button::selectable(is_listening, label).shortcut_text(keys).truncate();
        if ui.with_layout(Layout::top_down_justified(Align::LEFT), |ui| ui.add(button)).inner.clicked() {
            self.listening = (!is_listening).then_some(command);
        }
    }

    /// Returns whether the dialog is done.
    pub(super) fn show(&mut self, ui: &mut Ui, editor: &mut Editor) -> bool {
        ui.heading("Change keys");
        field(ui, "Find a command, click it, and press its new key", TextEdit::singleline(&mut self.query))
            .request_focus();
        let (query, height) = (self.query.to_lowercase(), (ui.ctx().content_rect().height() - 240.0).min(340.0));
        ScrollArea::vertical().max_height(height).min_scrolled_height(height).auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            for entry in TABLE.iter().filter(|entry| entry.label.to_lowercase().contains(query.trim())) {
                let size = [ui.available_width(), 22.0].into();
                ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
                    self.row(ui, editor, entry.label, entry.command)
                });
            }
        });
        let warning = editor.feedback().message().filter(|message| message.is_warning);
        ui.colored_label(ui.visuals().warn_fg_color, warning.map_or("", |message| &message.text));
        choose(ui, &["Done"], true).is_some()
    }
}
