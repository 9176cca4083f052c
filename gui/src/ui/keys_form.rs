//! The dialog that changes keys.

use eframe::egui::{Align, Button, Layout, ScrollArea, TextEdit, Ui};

use super::keyboard::all_keys;
use super::widgets::{choose, field, warning};
use crate::editor::{Action, Command, Editor, Key, TABLE};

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
        let message = editor.feedback().message().filter(|message| message.is_warning);
        warning(ui, message.map_or("", |message| &message.text));
        choose(ui, &["Done"], true).is_some()
    }
}
