//! Chooses a file. It is drawn in our own window, so it works where no desktop portal runs.

use std::path::{Path, PathBuf};

use eframe::egui::text::{CCursor, CCursorRange};
use eframe::egui::{Align, Button, Frame, Label, Layout, RichText, ScrollArea, TextEdit, Ui};
use lifeboard_engine::Count;
use lifeboard_formats::{Format, ImageFormat};

use super::dialogs::choose;
use super::properties::field;
use super::theme;
use crate::editor::{Action, Dialog, Editor};

pub(super) struct FileDialog {
    purpose: Dialog,
    folder: PathBuf,
    /// Whether each is a file, and its name; folders come first.
    entries: Result<Vec<(bool, PathBuf)>, String>,
    /// A name in the folder, or a whole path.
    name: String,
    format: Format,
    /// The generations of an animation.
    generations: String,
    /// A file that exists, and that the user has been asked about replacing.
    replacing: Option<PathBuf>,
    fresh: bool,
}

impl FileDialog {
    pub(super) fn new(purpose: Dialog, editor: &Editor) -> Self {
        let known = editor.storage().path(editor.tab()).and_then(|path| std::path::absolute(path).ok());
        let folder = known
            .as_deref()
            .and_then(Path::parent)
            .map(PathBuf::from)
            .or(std::env::current_dir().ok())
            .unwrap_or_default();
        let name = known.as_deref().and_then(Path::file_name).map_or_else(|| "pattern.rle".into(), PathBuf::from);
        let name = match purpose {
            Dialog::Open => PathBuf::new(),
            Dialog::Export => name.with_extension("png"),
            Dialog::SaveWorkspace => "LIFE.DAT".into(),
            _ => name,
        };
        let (name, format) = (name.to_string_lossy().into(), editor.storage().format(editor.tab()));
        let mut dialog = Self {
            purpose,
            folder: PathBuf::new(),
            entries: Ok(Vec::new()),
            name,
            format,
            generations: "60".into(),
            replacing: None,
            fresh: true,
        };
        dialog.enter(folder);
        dialog
    }

    fn enter(&mut self, folder: PathBuf) {
        let entries = std::fs::read_dir(&folder).map_err(|error| error.to_string()).map(|entries| {
            let visible = entries.flatten().filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
            let mut entries: Vec<_> =
                visible.map(|entry| (!entry.path().is_dir(), PathBuf::from(entry.file_name()))).collect();
            entries.sort_by_cached_key(|(is_file, name)| (*is_file, name.to_string_lossy().to_lowercase()));
            entries
        });
        self.entries = entries;
        self.folder = folder.canonicalize().unwrap_or(folder);
    }

    /// The folder's entries. Returns whether a file was chosen by a double click.
    fn browser(&mut self, ui: &mut Ui) -> bool {
        let (mut next, mut chosen) = (None, false);
        ui.horizontal(|ui| {
            for (label, folder) in [("Up", self.folder.parent().map(PathBuf::from)), ("Home", std::env::home_dir())] {
                if ui.add_enabled(folder.is_some(), Button::new(label)).clicked() {
                    next = folder;
                }
            }
            ui.add(Label::new(self.folder.to_string_lossy()).truncate());
        });
        let height = (ui.ctx().content_rect().height() - 320.0).clamp(80.0, 300.0);
        Frame::NONE.fill(theme::of(ui).board).corner_radius(4.0).inner_margin(4.0).show(ui, |ui| {
            let entries = self.entries.as_deref().map_err(|reason| ui.label(reason)).unwrap_or_default();
            ui.spacing_mut().item_spacing.y = 0.0;
            let list = ScrollArea::vertical()
                .id_salt(&self.folder)
                .max_height(height)
                .min_scrolled_height(height)
                .auto_shrink(false);
            list.show_rows(ui, 22.0, entries.len(), |ui, rows| {
                ui.with_layout(Layout::top_down_justified(Align::LEFT), |ui| {
                    for (is_file, name) in &entries[rows] {
                        let label = name.to_string_lossy();
                        let text = if *is_file {
                            RichText::new(&*label)
                        } else {
                            RichText::new(format!("{label}/")).color(theme::of(ui).accent)
                        };
                        let row = ui
                            .add(Button::selectable(self.name == label, text).truncate().min_size([0.0, 22.0].into()));
                        match (row.clicked(), is_file) {
                            (true, true) => (self.name, chosen) = (label.into(), row.double_clicked()),
                            (true, false) => next = Some(self.folder.join(name)),
                            _ => {}
                        }
                    }
                });
            });
        });
        next.into_iter().for_each(|folder| self.enter(folder));
        chosen
    }

    fn name_field(&mut self, ui: &mut Ui) {
        let response = field(ui, "File name or path", TextEdit::singleline(&mut self.name));
        if std::mem::take(&mut self.fresh) || ui.memory(|memory| memory.focused().is_none()) {
            // The suggested name is selected, so that typing replaces it.
            let mut state = TextEdit::load_state(ui.ctx(), response.id).unwrap_or_default();
            state
                .cursor
                .set_char_range(Some(CCursorRange::two(CCursor::new(0), CCursor::new(self.name.chars().count()))));
            state.store(ui.ctx(), response.id);
            response.request_focus();
        }
        self.format = Format::from_path(&self.name).unwrap_or(self.format);
    }

    /// The choice of format, which is the name's extension.
    fn formats(&mut self, ui: &mut Ui) {
        let choices: Vec<(&str, &str, bool)> = match self.purpose {
            Dialog::SaveAs => {
                Format::ALL.iter().map(|&format| (format.name(), format.extension(), format == self.format)).collect()
            }
            Dialog::Export => {
                ["png", "svg", "gif"].map(|kind| (kind, kind, self.name.to_lowercase().ends_with(kind))).into()
            }
            _ => return,
        };
        ui.horizontal_wrapped(|ui| {
            ui.weak("Format");
            for (label, extension, on) in choices {
                if ui.selectable_label(on, label).clicked() {
                    let name = self.name.strip_suffix(".gz").unwrap_or(&self.name);
                    self.name = Path::new(name).with_extension(extension).to_string_lossy().into();
                }
            }
        });
        if ImageFormat::from_path(&self.name) == Some(ImageFormat::Gif) && self.purpose == Dialog::Export {
            field(ui, "Generations", TextEdit::singleline(&mut self.generations));
        }
    }

    fn path(&self) -> PathBuf {
        let name = self.name.trim();
        let path = name
            .strip_prefix("~/")
            .zip(std::env::home_dir())
            .map_or_else(|| self.folder.join(name), |(rest, home)| home.join(rest));
        let extension = match self.purpose {
            _ if path.extension().is_some() || path.exists() => return path,
            Dialog::SaveAs => self.format.extension(),
            Dialog::Export => "png",
            _ => return path,
        };
        path.with_extension(extension)
    }

    fn finish(&self, path: PathBuf, ui: &Ui, editor: &mut Editor) {
        match (self.purpose, ImageFormat::from_path(&path)) {
            (Dialog::Open, _) => editor.send(Action::Open(path)),
            (Dialog::SaveWorkspace, _) => editor.send(Action::WriteSlotsTo(path)),
            (Dialog::Export, Some(format)) => {
                let mut options = theme::of(ui).render_options();
                options.generations =
                    self.generations.parse().ok().filter(|_| format == ImageFormat::Gif).unwrap_or_default();
                editor.send(Action::Export(path, format, options.into()));
            }
            _ => editor.send(Action::SaveAs(path, self.format)),
        }
    }

    /// Returns whether the dialog is done.
    pub(super) fn show(&mut self, ui: &mut Ui, editor: &mut Editor) -> bool {
        let (title, verb) = match self.purpose {
            Dialog::Open => ("Open a pattern or a workspace", "Open"),
            Dialog::Export => ("Export a picture", "Export"),
            Dialog::SaveWorkspace => ("Write the slots to a workspace", "Write"),
            _ => ("Save the pattern as", "Save"),
        };
        ui.heading(title);
        if let Some(path) = self.replacing.take() {
            ui.label(format!("{} exists. Replace it?", path.display()));
            match choose(ui, &["Replace", "Back"], true) {
                Some(0) => self.finish(path, ui, editor),
                choice => {
                    self.replacing = choice.is_none().then_some(path);
                    return false;
                }
            }
            return true;
        }
        let double_clicked = self.browser(ui);
        self.name_field(ui);
        self.formats(ui);
        let path = self.path();
        let exportable = || ImageFormat::from_path(&path).is_some() && self.generations.parse::<Count>().is_ok();
        let valid = !self.name.trim().is_empty() && (self.purpose != Dialog::Export || path.is_dir() || exportable());
        match choose(ui, &[verb, "Cancel"], valid).or((double_clicked && valid).then_some(0)) {
            None => return false,
            Some(0) if path.is_dir() => {
                self.name.clear();
                self.enter(path);
                return false;
            }
            Some(0) if self.purpose != Dialog::Open && path.exists() => {
                self.replacing = Some(path);
                return false;
            }
            Some(0) => self.finish(path, ui, editor),
            Some(_) => {}
        }
        true
    }
}
