//! The field for a rule, and the presets.

use eframe::egui::{ComboBox, RichText, TextEdit, Ui};
use lifeboard_engine::{Rule, Topology};
use lifeboard_formats::RuleSpec;

use super::widgets::{field, warning};
use crate::editor::{Action, Editor, read_options};

/// The rules that a course is likely to visit: a label, a name that finds the rule, and what to know or to try.
/// One whose file is not installed is left out.
const CLASSICS: [[&str; 3]; 14] = [
    ["Life", "Life", "Conway's rule: a cell is born with 3 neighbours, and survives with 2 or 3."],
    ["HighLife", "HighLife", "Life with births at 6 too. It has a small pattern that copies itself."],
    ["Seeds", "Seeds", "No cell survives, yet almost everything explodes. Draw three cells and run."],
    ["Day and Night", "Day and Night", "Dead and live cells behave alike. Fill the board at random."],
    ["Maze", "Maze", "A few random cells grow into corridors."],
    ["Hexagonal Life", "Hexagonal Life", "Each cell has six neighbours."],
    ["Rule 30", "Rule 30", "One dimension, with time running down. A single cell makes chaos."],
    ["Brian's Brain", "Brian's Brain", "A cell fires, and must then rest. Random cells send ships in all directions."],
    ["Star Wars", "Star Wars", "Dying cells fade over two generations. Random cells build forts and fleets."],
    ["WireWorld", "WireWorld", "Electronics. Draw a loop of wire, and on it a head with a tail behind."],
    ["Langton's Ant", "Langtons-Ant", "Draw one ant. After about 10,000 steps it builds a highway."],
    ["Langton's Loops", "Langtons-Loops", "Loops that reproduce. Golly's collection has one, in Loops."],
    ["Bosco's Rule", "Bosco's Rule", "Larger than Life: a cell sees 5 cells each way. Random cells hatch bugs."],
    ["LifeHistory", "LifeHistory", "Life that marks every cell that has lived, with states for notes."],
];

pub(super) struct Preset {
    pub(super) label: &'static str,
    pub(super) rule: Rule,
    /// A classic has one.
    description: Option<&'static str>,
}

/// The classics, and then the other rules that have names.
pub(super) fn presets() -> Vec<Preset> {
    let found = |[label, name, description]: [&'static str; 3]| {
        Some(Preset { label, rule: read_options(None).find_rule(name).ok()?.rule, description: Some(description) })
    };
    let others = Rule::named().filter(|(label, _)| CLASSICS.iter().all(|classic| classic[0] != *label));
    let others = others.map(|(label, rule)| Preset { label, rule, description: None });
    CLASSICS.into_iter().filter_map(found).chain(others).collect()
}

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
            self.presets = presets();
        }
        let chosen = self.presets.iter().find(|preset| preset.rule == rule);
        let label = ui.weak("Presets");
        let list = ComboBox::from_id_salt("presets").selected_text(chosen.map_or("Other", |preset| preset.label));
        let list = list.width(ui.available_width()).height(400.0).show_ui(ui, |ui| {
            for group in self.presets.chunk_by(|a, b| a.description.is_some() == b.description.is_some()) {
                ui.weak(if group[0].description.is_some() { "Classics" } else { "More" });
                for preset in group {
                    let tip = preset.description.map_or_else(|| preset.rule.to_string(), String::from);
                    if ui.selectable_label(preset.rule == rule, preset.label).on_hover_text(tip).clicked() {
                        editor.send(Action::SetRule(preset.rule.clone()));
                    }
                }
            }
        });
        list.response.labelled_by(label.id);
        if let Some(description) = chosen.and_then(|preset| preset.description) {
            ui.label(RichText::new(description).weak());
        }
    }
}
