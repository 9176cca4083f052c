//! The panel for the rule, the board, and the name, author and comments.

use eframe::egui::{Button, Label, TextEdit, Ui};
use lifeboard_engine::Topology;

use super::board_form::BoardForm;
use super::rule_form::RuleForm;
use super::widgets::field;
use crate::editor::words::paragraphs;
use crate::editor::{Action, Editor};

#[derive(Default)]
pub(super) struct Properties {
    rule: RuleForm,
    /// What is typed for the board, and the surface from which it began.
    board: Option<(Topology, BoardForm)>,
    edits_comments: bool,
}

impl Properties {
    /// They are read as paragraphs, and edited as the lines that the file has.
    fn comments(&mut self, ui: &mut Ui, comments: &mut Vec<String>) {
        if self.edits_comments || comments.is_empty() {
            let mut text = comments.join("\n");
            if field(ui, "Comments", TextEdit::multiline(&mut text).desired_rows(5)).changed() {
                *comments = text.split('\n').filter(|_| !text.is_empty()).map(String::from).collect();
                self.edits_comments = true;
            }
        } else {
            ui.weak("Comments");
            for paragraph in paragraphs(comments) {
                ui.add(Label::new(paragraph).wrap().selectable(true));
            }
        }
        if !comments.is_empty() {
            self.edits_comments ^= ui.button(if self.edits_comments { "Done" } else { "Edit the comments" }).clicked();
        }
    }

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
        self.comments(ui, &mut notes.comments);
        if notes != *editor.tab().notes() {
            editor.send(Action::SetNotes(notes.into()));
        }
    }
}
