//! The panel for the rule, the board, and the name, author and comments.

use eframe::egui::{Button, TextEdit, Ui};
use lifeboard_engine::Topology;

use super::board_form::BoardForm;
use super::rule_form::RuleForm;
use super::widgets::field;
use crate::editor::{Action, Editor};

#[derive(Default)]
pub(super) struct Properties {
    rule: RuleForm,
    /// What is typed for the board, and the surface from which it began.
    board: Option<(Topology, BoardForm)>,
}

impl Properties {
    pub(super) fn show(&mut self, ui: &mut Ui, editor: &mut Editor) {
        self.rule.show(ui, editor);

        ui.separator();
        let present = editor.tab().topology();
        self.board.take_if(|(began_as, _)| *began_as != present);
        let (_, form) = self.board.get_or_insert_with(|| (present, BoardForm::new(present)));
        let changed = form.show(ui).filter(|&topology| topology != present);
        if ui.add_enabled(changed.is_some(), Button::new("Apply")).clicked()
            && let Some(topology) = changed
        {
            editor.send(Action::SetTopology(topology));
        }

        ui.separator();
        let mut notes = editor.tab().notes().clone();
        for (label, note) in [("Name", &mut notes.name), ("Author", &mut notes.author)] {
            let mut text = note.clone().unwrap_or_default();
            field(ui, label, TextEdit::singleline(&mut text));
            *note = (!text.is_empty()).then_some(text);
        }
        let mut comments = notes.comments.join("\n");
        if field(ui, "Comments", TextEdit::multiline(&mut comments).desired_rows(5)).changed() {
            notes.comments = comments.split('\n').filter(|_| !comments.is_empty()).map(String::from).collect();
        }
        if notes != *editor.tab().notes() {
            editor.send(Action::SetNotes(notes.into()));
        }
    }
}
