//! The entries of a folder, in the file dialog.

use std::path::{Path, PathBuf};

use eframe::egui::{Align, Button, Frame, Key, Label, Layout, Modifiers, RichText, ScrollArea, TextEdit, Ui};

use super::theme;
use super::widgets::warning;

const NEW_FOLDER: &str = "Patterns";
const ROW_HEIGHT: f32 = 22.0;

/// What was done to an entry.
pub(super) enum Pick {
    Named(String),
    /// By a double click.
    Chosen(String),
}

pub(super) struct Browser {
    pub(super) folder: PathBuf,
    /// Whether each is a file, and its name; folders come first.
    entries: Result<Vec<(bool, String)>, String>,
    /// Only entries whose names hold this are listed.
    pub(super) filter: String,
    /// Whether a file is of the kind that the dialog is for.
    suits: fn(&Path) -> bool,
    shows_all: bool,
    /// The name of a folder that is being made, and why the last try failed.
    new_folder: Option<(String, Option<String>)>,
}

impl Browser {
    pub(super) fn new(folder: PathBuf, suits: fn(&Path) -> bool) -> Self {
        let mut browser = Self {
            folder: PathBuf::new(),
            entries: Ok(Vec::new()),
            filter: String::new(),
            suits,
            shows_all: false,
            new_folder: None,
        };
        browser.enter(folder);
        browser
    }

    pub(super) fn enter(&mut self, folder: PathBuf) {
        self.entries = std::fs::read_dir(&folder).map_err(|error| error.to_string()).map(|entries| {
            let entries = entries
                .flatten()
                .map(|entry| (!entry.path().is_dir(), entry.file_name().to_string_lossy().into_owned()));
            let mut visible: Vec<_> = entries.filter(|(_, name)| !name.starts_with('.')).collect();
            visible.sort_by_cached_key(|(is_file, name)| (*is_file, name.to_lowercase()));
            visible
        });
        self.filter.clear();
        self.new_folder = None;
        self.folder = folder.canonicalize().unwrap_or(folder);
    }

    pub(super) fn is_naming_folder(&self) -> bool {
        self.new_folder.is_some()
    }

    fn name_folder(&mut self, ui: &mut Ui) {
        let Some((name, failure)) = &mut self.new_folder else { return };
        let [enter, escape] =
            [Key::Enter, Key::Escape].map(|key| ui.input_mut(|input| input.consume_key(Modifiers::NONE, key)));
        let row = ui.horizontal(|ui| {
            let label = ui.label("Name of the folder");
            ui.add(TextEdit::singleline(name).hint_text(NEW_FOLDER)).labelled_by(label.id).request_focus();
            [ui.button("Make it").clicked() || enter, ui.button("Never mind").clicked() || escape]
        });
        if let Some(failure) = failure {
            warning(ui, &*failure);
        }
        let folder = self.folder.join(if name.trim().is_empty() { NEW_FOLDER } else { name.trim() });
        match row.inner {
            [true, _] => match std::fs::create_dir_all(&folder) {
                Ok(()) => self.enter(folder),
                Err(error) => *failure = Some(format!("{}: {error}", folder.display())),
            },
            [_, true] => self.new_folder = None,
            _ => {}
        }
    }

    pub(super) fn heading(&mut self, ui: &mut Ui, can_make_folder: bool) {
        if self.is_naming_folder() {
            // With ids of its own, or the focus would pass from its field to a button.
            return ui.push_id("new folder", |ui| self.name_folder(ui)).inner;
        }
        let goes_up = ui.input_mut(|input| input.consume_key(Modifiers::ALT, Key::ArrowUp));
        ui.horizontal(|ui| {
            for (label, folder) in [("Up", self.folder.parent().map(PathBuf::from)), ("Home", std::env::home_dir())] {
                let is_chosen =
                    ui.add_enabled(folder.is_some(), Button::new(label)).clicked() || (goes_up && label == "Up");
                if is_chosen && let Some(folder) = folder {
                    self.enter(folder);
                }
            }
            if can_make_folder && ui.button("New folder").clicked() {
                self.new_folder = Some(Default::default());
            }
            ui.checkbox(&mut self.shows_all, "All files");
            ui.add(Label::new(RichText::new(self.folder.to_string_lossy()).weak()).truncate());
        });
    }

    fn listed(&self) -> Vec<&(bool, String)> {
        let filter = self.filter.trim().to_lowercase();
        let is_listed = |(is_file, name): &&(bool, String)| {
            (!is_file || self.shows_all || (self.suits)(name.as_ref())) && name.to_lowercase().contains(&filter)
        };
        self.entries.iter().flatten().filter(is_listed).collect()
    }

    /// The list, in which the entry with this name is highlighted. The arrow keys go on from there.
    pub(super) fn list(&mut self, ui: &mut Ui, highlighted: &str, height: f32) -> Option<Pick> {
        let (listed, mut pick, mut next) = (self.listed(), None, None);
        let [up, down] = [Key::ArrowUp, Key::ArrowDown]
            .map(|key| ui.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key)));
        let mut list = ScrollArea::vertical()
            .id_salt(&self.folder)
            .max_height(height)
            .min_scrolled_height(height)
            .auto_shrink(false);
        if up + down > 0 && !listed.is_empty() {
            let passed = listed.iter().position(|(_, name)| name == highlighted).map_or(0, |index| index + 1);
            let index = (passed + down).saturating_sub(up + 1).min(listed.len() - 1);
            pick = Some(Pick::Named(listed[index].1.clone()));
            list = list.vertical_scroll_offset((index as f32 * ROW_HEIGHT - height / 2.0).max(0.0));
        }
        Frame::NONE.fill(ui.visuals().extreme_bg_color).corner_radius(4.0).inner_margin(4.0).show(ui, |ui| {
            if let Err(reason) = &self.entries {
                ui.label(reason);
            }
            ui.spacing_mut().item_spacing.y = 0.0;
            list.show_rows(ui, ROW_HEIGHT, listed.len(), |ui, rows| {
                ui.with_layout(Layout::top_down_justified(Align::LEFT), |ui| {
                    for (is_file, name) in &listed[rows] {
                        let text = if *is_file {
                            RichText::new(name)
                        } else {
                            RichText::new(format!("{name}/")).color(theme::of_panels(ui).accent)
                        };
                        let row = ui.add(
                            Button::selectable(name == highlighted, text).truncate().min_size([0.0, ROW_HEIGHT].into()),
                        );
                        match (row.clicked(), is_file) {
                            (true, true) if row.double_clicked() => pick = Some(Pick::Chosen(name.clone())),
                            (true, true) => pick = Some(Pick::Named(name.clone())),
                            (true, false) => next = Some(self.folder.join(name)),
                            _ => {}
                        }
                    }
                });
            });
        });
        if let Some(folder) = next {
            self.enter(folder);
        }
        pick
    }
}
