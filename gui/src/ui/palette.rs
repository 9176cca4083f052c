//! The command palette, which also finds rules and patterns.

use eframe::egui::{Align, Button, Key, Layout, Response, ScrollArea, TextEdit, Ui};

use super::menus;
use crate::editor::library::{self, Item};
use crate::editor::presets::{self, Preset};
use crate::editor::{Action, Editor, Entry, TABLE, matching};

/// A word of the labels, and other words by which people look for it.
const SYNONYMS: [(&str, &str); 15] = [
    ("turn", "rotate rotation"),
    ("flip", "mirror reflect"),
    ("mirror", "symmetry"),
    ("colour", "color"),
    ("run", "play go"),
    ("start", "reset rewind"),
    ("faster", "speed"),
    ("slower", "speed"),
    ("keys", "shortcuts settings preferences bind"),
    ("board", "grid torus size"),
    ("settled", "census lifespan"),
    ("export", "png gif svg image"),
    ("library", "patterns browse"),
    ("dark", "light"),
    ("flood", "bucket paint"),
];
const MAX_PATTERNS: usize = 30;

enum Row<'a> {
    Command(&'static Entry),
    Pattern(Item),
    Rule(&'a Preset),
}

impl Row<'_> {
    fn name(&self) -> String {
        match self {
            Self::Command(entry) => entry.label.into(),
            Self::Pattern(item) => item.name(),
            Self::Rule(preset) => preset.label.into(),
        }
    }

    fn show(&self, ui: &mut Ui, editor: &Editor, highlighted: bool) -> Response {
        let kind = match self {
            Self::Command(entry) => return menus::item(ui, editor, entry, highlighted),
            Self::Pattern(_) => "pattern",
            Self::Rule(_) => "rule",
        };
        ui.add(Button::selectable(highlighted, menus::indented(&self.name())).shortcut_text(kind))
    }

    fn action(&self) -> Action {
        match self {
            Self::Command(entry) => entry.command.into(),
            Self::Pattern(item) => Action::FloatItem(item.clone()),
            Self::Rule(preset) => Action::ChoosePreset((*preset).clone()),
        }
    }
}

pub(super) struct Palette {
    query: String,
    chosen: usize,
    presets: Vec<Preset>,
}

fn search<'a>(query: &str, editor: &Editor, presets: &'a [Preset]) -> Vec<Row<'a>> {
    let commands = TABLE.iter().filter(|entry| editor.is_enabled(entry.command)).map(Row::Command);
    if query.trim().is_empty() {
        return commands.collect();
    }
    let patterns = editor
        .library()
        .search_built_in(query, editor.tab().world().rule())
        .into_iter()
        .take(MAX_PATTERNS)
        .map(Row::Pattern);
    let other_words = |row: &Row| match row {
        Row::Command(entry) => {
            let synonyms = SYNONYMS.iter().filter(|(word, _)| entry.label.to_lowercase().contains(word));
            synonyms.map(|(_, others)| *others).collect::<Vec<_>>().join(" ")
        }
        Row::Pattern(Item::BuiltIn(known)) => library::words_for(known),
        Row::Pattern(_) => String::new(),
        Row::Rule(_) => "rule".into(),
    };
    matching(query, commands.chain(presets.iter().map(Row::Rule)).chain(patterns), |row| [row.name(), other_words(row)])
}

impl Palette {
    pub(super) fn new() -> Self {
        Self { query: String::new(), chosen: 0, presets: presets::all() }
    }

    /// Returns whether a row was picked.
    pub(super) fn show(&mut self, ui: &mut Ui, editor: &mut Editor) -> bool {
        let [up, down, enter] = [Key::ArrowUp, Key::ArrowDown, Key::Enter]
            .map(|key| ui.input_mut(|input| input.count_and_consume_key(Default::default(), key)));
        let label = ui.label("Command, rule or pattern");
        let field = ui
            .add(TextEdit::singleline(&mut self.query).hint_text("Type to search").desired_width(f32::INFINITY))
            .labelled_by(label.id);
        field.request_focus();
        let rows = search(&self.query, editor, &self.presets);
        let before = if field.changed() { 0 } else { self.chosen };
        self.chosen = (before + down).saturating_sub(up).min(rows.len().saturating_sub(1));

        let mut picked = rows.get(self.chosen).filter(|_| enter > 0);
        ScrollArea::vertical().max_height(280.0).min_scrolled_height(280.0).auto_shrink(false).show(ui, |ui| {
            ui.with_layout(Layout::top_down_justified(Align::LEFT), |ui| {
                for (index, row) in rows.iter().enumerate() {
                    let response = row.show(ui, editor, index == self.chosen);
                    if index == self.chosen && (up + down > 0 || field.changed()) {
                        response.scroll_to_me(None);
                    }
                    picked = if response.clicked() { Some(row) } else { picked };
                }
            });
        });
        if let Some(row) = picked {
            editor.send(row.action());
        }
        picked.is_some()
    }
}
