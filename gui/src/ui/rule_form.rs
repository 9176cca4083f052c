//! The field for a rule, and the presets.

use eframe::egui::{ComboBox, RichText, TextEdit, Ui};
use lifeboard_engine::{Rule, Topology};
use lifeboard_formats::RuleSpec;

use super::widgets::{field, warning};
use crate::editor::presets::{self, Preset};
use crate::editor::{Action, Editor, read_options};

/// What is typed over a rule, and what that comes to. It is looked up only when it changes, since that may read a file.
struct Draft {
    began_as: Rule,
    text: String,
    meaning: Option<Result<RuleSpec, String>>,
}

#[derive(Default)]
pub(super) struct RuleForm {
    draft: Option<Draft>,
    presets: Vec<Preset>,
}

impl RuleForm {
    fn field(&mut self, ui: &mut Ui, editor: &mut Editor, rule: &Rule) {
        self.draft.take_if(|draft| draft.began_as != *rule);
        let Draft { text, meaning, .. } =
            self.draft.get_or_insert_with(|| Draft { began_as: rule.clone(), text: rule.to_string(), meaning: None });
        let response = field(ui, "Rule", TextEdit::singleline(text));
        if response.changed() {
            let options = read_options(editor.storage().path(editor.tab()));
            let look_up = || options.find_rule(text.trim()).map_err(|error| error.to_string());
            *meaning = (text.trim() != rule.to_string()).then(look_up);
        }
        match meaning {
            Some(Ok(typed)) if response.lost_focus() => {
                editor.send(Action::SetRule(typed.rule.clone()));
                if typed.topology != Topology::Plane {
                    editor.send(Action::SetTopology(typed.topology));
                }
                self.draft = None;
            }
            Some(Err(error)) => warning(ui, &*error),
            _ => {}
        }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, editor: &mut Editor) {
        let rule = editor.tab().world().rule().clone();
        self.field(ui, editor, &rule);
        if self.presets.is_empty() {
            self.presets = presets::all();
        }
        let chosen = self.presets.iter().find(|preset| preset.rule == rule);
        let label = ui.weak("Presets");
        let list = ComboBox::from_id_salt("presets").selected_text(chosen.map_or("Other", |preset| preset.label));
        let list = list.width(ui.available_width()).height(400.0).show_ui(ui, |ui| {
            for group in self.presets.chunk_by(|a, b| a.description().is_some() == b.description().is_some()) {
                ui.weak(if group[0].description().is_some() { "Classics" } else { "More" });
                for preset in group {
                    let tip = preset.description().map_or_else(|| preset.rule.to_string(), String::from);
                    if ui.selectable_label(preset.rule == rule, preset.label).on_hover_text(tip).clicked() {
                        editor.send(Action::ChoosePreset(preset.clone()));
                    }
                }
            }
        });
        list.response.labelled_by(label.id);
        if let Some(description) = chosen.and_then(|preset| preset.description()) {
            ui.label(RichText::new(description).weak());
        }
        if let Some(preset) = chosen.filter(|_| ui.button("Open its example").clicked()) {
            editor.send(Action::OpenExample(preset.clone()));
        }
    }
}
