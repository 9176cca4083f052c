//! The panel for the rule, the board, and the name, author and comments.

use eframe::egui::{ComboBox, Response, TextEdit, Ui};
use lifeboard_engine::{Rule, Size, Topology};
use lifeboard_formats::RuleSpec;

use crate::editor::Editor;

/// A text field under its label.
pub(super) fn field(ui: &mut Ui, label: &str, edit: TextEdit) -> Response {
    let label = ui.weak(label);
    ui.add(edit.desired_width(f32::INFINITY)).labelled_by(label.id)
}

/// The size and edges of a board, as they are being typed.
pub(super) struct BoardForm {
    lengths: [String; 2],
    /// `None` for the plane, else whether the edges wrap.
    wraps: Option<bool>,
}

impl BoardForm {
    pub(super) fn new(topology: Topology) -> Self {
        let lengths =
            topology.size().map_or([80, 50], |size| [size.width(), size.height()]).map(|length| length.to_string());
        Self { lengths, wraps: topology.size().map(|_| matches!(topology, Topology::Torus(_))) }
    }

    fn topology(&self) -> Result<Topology, String> {
        let Some(wraps) = self.wraps else { return Ok(Topology::Plane) };
        let [width, height] = self
            .lengths
            .each_ref()
            .map(|text| text.trim().parse().map_err(|_| format!("{text:?} is not a whole number")));
        let size = Size::new(width?, height?).map_err(|error| error.to_string())?;
        Ok(if wraps { Topology::Torus(size) } else { Topology::Bounded(size) })
    }

    /// Returns the topology, if what is typed makes one.
    pub(super) fn show(&mut self, ui: &mut Ui) -> Option<Topology> {
        ui.horizontal(|ui| {
            for (wraps, label) in [(Some(true), "Torus"), (Some(false), "Dead edges"), (None, "Plane")] {
                ui.selectable_value(&mut self.wraps, wraps, label);
            }
        });
        ui.add_enabled_ui(self.wraps.is_some(), |ui| {
            ui.columns(2, |columns| {
                for ((ui, label), text) in columns.iter_mut().zip(["Width", "Height"]).zip(&mut self.lengths) {
                    field(ui, label, TextEdit::singleline(text));
                }
            });
        });
        self.topology().map_err(|reason| ui.colored_label(ui.visuals().warn_fg_color, reason)).ok()
    }
}

#[derive(Default)]
pub(super) struct Properties {
    /// What is typed, and the setting from which it began.
    draft: Option<(RuleSpec, String, BoardForm)>,
}

impl Properties {
    pub(super) fn show(&mut self, ui: &mut Ui, editor: &mut Editor) {
        let spec = RuleSpec::of(editor.world());
        self.draft.take_if(|draft| draft.0 != spec);
        let (_, rule, form) =
            self.draft.get_or_insert_with(|| (spec.clone(), spec.rule.to_string(), BoardForm::new(spec.topology)));

        let done = field(ui, "Rule", TextEdit::singleline(rule)).lost_focus();
        match rule.parse::<Rule>() {
            Ok(rule) if done => editor.set_rule(rule),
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
                        editor.set_rule(rule);
                    }
                }
            });
        presets.response.labelled_by(label.id);

        ui.separator();
        let changed = form.show(ui).filter(|&topology| topology != spec.topology);
        if ui.add_enabled(changed.is_some(), eframe::egui::Button::new("Apply")).clicked() {
            changed.into_iter().for_each(|topology| editor.set_topology(topology));
        }

        ui.separator();
        let mut notes = (*editor.state.notes).clone();
        for (label, note) in [("Name", &mut notes.name), ("Author", &mut notes.author)] {
            let mut text = note.clone().unwrap_or_default();
            field(ui, label, TextEdit::singleline(&mut text));
            *note = (!text.is_empty()).then_some(text);
        }
        let mut comments = notes.comments.join("\n");
        if field(ui, "Comments", TextEdit::multiline(&mut comments).desired_rows(5)).changed() {
            notes.comments = comments.split('\n').filter(|_| !comments.is_empty()).map(String::from).collect();
        }
        if notes != *editor.state.notes {
            editor.set_notes(notes);
        }
    }
}
