//! The command palette.

use eframe::egui::{Align, Key, Layout, ScrollArea, TextEdit, Ui};

use crate::editor::{Editor, TABLE};

#[derive(Default)]
pub(super) struct Palette {
    query: String,
    chosen: usize,
}

impl Palette {
    /// Returns whether a command was run.
    pub(super) fn show(&mut self, ui: &mut Ui, editor: &mut Editor) -> bool {
        let [up, down, enter] = [Key::ArrowUp, Key::ArrowDown, Key::Enter]
            .map(|key| ui.input_mut(|input| input.consume_key(Default::default(), key)));
        let label = ui.label("Command");
        let field = ui
            .add(TextEdit::singleline(&mut self.query).hint_text("Type to search").desired_width(f32::INFINITY))
            .labelled_by(label.id);
        field.request_focus();
        let query = self.query.to_lowercase();
        let mut matches: Vec<_> = TABLE.iter().filter(|entry| editor.is_enabled(entry.command)).collect();
        matches.retain(|entry| query.split_whitespace().all(|word| entry.label.to_lowercase().contains(word)));
        matches.sort_by_key(|entry| !entry.label.to_lowercase().starts_with(&query));
        self.chosen = if field.changed() { 0 } else { (self.chosen + usize::from(down)).saturating_sub(up.into()) }
            .min(matches.len().saturating_sub(1));

        let mut picked = matches.get(self.chosen).filter(|_| enter);
        ScrollArea::vertical().max_height(280.0).min_scrolled_height(280.0).auto_shrink(false).show(ui, |ui| {
            ui.with_layout(Layout::top_down_justified(Align::LEFT), |ui| {
                for (index, entry) in matches.iter().enumerate() {
                    let row = super::menus::item(ui, editor, entry, index == self.chosen);
                    if index == self.chosen && (up || down) {
                        row.scroll_to_me(None);
                    }
                    picked = if row.clicked() { Some(entry) } else { picked };
                }
            });
        });
        picked.map(|entry| editor.send(entry.command)).is_some()
    }
}
