//! The panel for the rule, the board, and the name, author and comments.

use eframe::egui::{ComboBox, Response, TextEdit, Ui};
use lifeboard_engine::{Rule, Topology};
use lifeboard_formats::RuleSpec;

use super::board_form::BoardForm;
use crate::editor::{Action, Editor};

/// A text field under its label.
pub(super) fn field(ui: &mut Ui, label: &str, edit: TextEdit) -> Response {
    let label = ui.weak(label);
    ui.add(edit.desired_width(f32::INFINITY)).labelled_by(label.id)
}

#[derive(Default)]
pub(super) struct Properties {
    /// What is typed, and the setting from which it began.
    draft: Option<(RuleSpec, String, BoardForm)>,
}

impl Properties {
    pub(super) fn show(&mut self, ui: &mut Ui, editor: &mut Editor) {
        let spec = RuleSpec::of(editor.tab().world());
        self.draft.take_if(|draft| draft.0 != spec);
        let (_, rule, form) =
            self.draft.get_or_insert_with(|| (spec.clone(), spec.rule.to_string(), BoardForm::new(spec.topology)));

        let done = field(ui, "Rule", TextEdit::singleline(rule)).lost_focus();
        match rule.parse::<RuleSpec>() {
            Ok(typed) if done => {
                editor.send(Action::SetRule(typed.rule));
                if typed.topology != Topology::Plane {
                    editor.send(Action::SetTopology(typed.topology));
                }
            }
            Ok(_) => {}
            Err(error) => drop(ui.colored_label(ui.visuals().warn_fg_color, error.to_string())),
        }
        let preset = Rule::named().find(|(_, rule)| *rule == spec.rule).map_or("Other", |(name, _)| name);
        let label = ui.weak("Presets");
        let presets = ComboBox::from_id_salt("presets")
            .selected_text(preset)
            .width(ui.available_width())
            .height(400.0)
            .show_ui(ui, |ui| {
                for (name, rule) in Rule::named() {
                    if ui.selectable_label(name == preset, name).on_hover_text(rule.to_string()).clicked() {
                        editor.send(Action::SetRule(rule));
                    }
                }
            });
        presets.response.labelled_by(label.id);

        ui.separator();
        let changed = form.show(ui).filter(|&topology| topology != spec.topology);
        if ui.add_enabled(changed.is_some(), eframe::egui::Button::new("Apply")).clicked()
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
