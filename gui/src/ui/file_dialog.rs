//! Chooses a file. It is drawn in our own window, so it works where no desktop portal runs.

use std::path::{Path, PathBuf};

use eframe::egui::text::{CCursor, CCursorRange};
use eframe::egui::{Align, ComboBox, Label, Layout, Role, TextEdit, Ui, WidgetInfo, vec2};
use lifeboard_formats::Format;
use lifeboard_formats::render::ImageFormat;

use super::browser::{Browser, Pick};
use super::export_form::ExportForm;
use super::widgets::{choose, field};
use super::{library, thumbnail};
use crate::editor::library::{Item, is_pattern};
use crate::editor::{Action, Dialog, Editor};

const PREVIEW_WIDTH: f32 = 220.0;
/// So many of the formats have a button of their own.
const COMMON_FORMATS: usize = 3;
const FORMATS: [(Format, &str); Format::ALL.len()] = [
    (Format::Rle, "RLE, for Life programs"),
    (Format::Grid, "Grid of 0 and 1"),
    (Format::Csv, "Spreadsheet (CSV)"),
    (Format::Cells, "Plain text of O and dots"),
    (Format::Macrocell, "Macrocell, for huge patterns"),
    (Format::Board, "Grid of @ and dots"),
    (Format::Json, "Rows in JSON"),
    (Format::Npy, "NumPy array"),
    (Format::Pbm, "Bitmap (PBM)"),
    (Format::Life106, "List of coordinates (Life 1.06)"),
    (Format::Life105, "Blocks of stars (Life 1.05)"),
    (Format::Apgcode, "Catagolue's code (apgcode)"),
];

pub(super) struct FileDialog {
    purpose: Dialog,
    browser: Browser,
    /// A name in the folder, or a whole path.
    name: String,
    format: Format,
    export: ExportForm,
    /// A file that exists, and that the user has been asked about replacing.
    replacing: Option<PathBuf>,
    /// Whether the name was not typed, and so is to be selected.
    fresh: bool,
}

fn is_workspace(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("dat") || extension == "ron")
}

/// The picture and the notes of a file.
fn preview(ui: &mut Ui, editor: &mut Editor, path: PathBuf, height: f32) {
    let item = Item::File(path.clone());
    editor.send(Action::LookAt(vec![path]));
    match editor.library().content(&item) {
        Some(Ok(document)) => {
            thumbnail::show(ui, ("file", 0), &document.world, [ui.available_width(), height]);
            for line in [document.name.clone(), document.author.clone(), Some(library::figures(&document))]
                .into_iter()
                .flatten()
            {
                ui.add(Label::new(line).truncate());
            }
        }
        Some(Err(reason)) => drop(ui.weak(reason)),
        None => {}
    }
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
            Dialog::Open | Dialog::AddFolder => PathBuf::new(),
            Dialog::Export => name.with_extension("png"),
            Dialog::SaveWorkspace => "LIFE.DAT".into(),
            _ if ImageFormat::from_path(&name).is_some() => name.with_extension(Format::Grid.extension()),
            _ => name,
        };
        let (name, format) = (name.to_string_lossy().into(), editor.storage().format(editor.tab()));
        let suits: fn(&Path) -> bool = match purpose {
            Dialog::Open => |path| is_pattern(path) || is_workspace(path),
            Dialog::Export => |path| ImageFormat::from_path(path).is_some(),
            Dialog::SaveWorkspace => is_workspace,
            _ => is_pattern,
        };
        Self {
            purpose,
            browser: Browser::new(folder, suits),
            name,
            format,
            export: ExportForm::new(),
            replacing: None,
            fresh: true,
        }
    }

    /// The folder's entries, with the preview beside them. Returns whether a file was chosen by a double click.
    fn browse(&mut self, ui: &mut Ui, editor: &mut Editor) -> bool {
        self.browser.heading(ui, !matches!(self.purpose, Dialog::Open | Dialog::AddFolder));
        let height = (ui.ctx().content_rect().height() - 340.0).clamp(80.0, 300.0);
        let pick = ui.horizontal_top(|ui| {
            let column = |width: f32| (vec2(width, height), Layout::top_down(Align::LEFT));
            let (size, layout) = column(ui.available_width() - PREVIEW_WIDTH - ui.spacing().item_spacing.x);
            let pick = ui.allocate_ui_with_layout(size, layout, |ui| self.browser.list(ui, &self.name, height)).inner;
            let ((size, layout), path) = (column(PREVIEW_WIDTH), self.path());
            ui.allocate_ui_with_layout(size, layout, |ui| match self.purpose {
                Dialog::Export => {
                    self.export.preview(ui, editor, ImageFormat::from_path(&path), size - vec2(0.0, 16.0))
                }
                _ if path.is_file() && !is_workspace(&path) => preview(ui, editor, path, (height - 56.0).max(40.0)),
                _ => {}
            });
            pick
        });
        let is_chosen = matches!(pick.inner, Some(Pick::Chosen(_)));
        if let Some(Pick::Named(name) | Pick::Chosen(name)) = pick.inner {
            (self.name, self.fresh) = (name, true);
        }
        is_chosen
    }

    fn name_field(&mut self, ui: &mut Ui) {
        let response = field(
            ui,
            "Name or path. Typing filters the list, and the arrows go through it",
            TextEdit::singleline(&mut self.name),
        );
        if response.changed() {
            self.browser.filter =
                if self.name.contains(std::path::is_separator) { String::new() } else { self.name.clone() };
        }
        let is_free = ui.memory(|memory| memory.focused().is_none()) && !self.browser.is_naming_folder();
        if std::mem::take(&mut self.fresh) || is_free {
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
            Dialog::SaveAs => FORMATS.map(|(format, label)| (label, format.extension(), format == self.format)).into(),
            Dialog::Export => {
                ["png", "svg", "gif"].map(|kind| (kind, kind, self.name.to_lowercase().ends_with(kind))).into()
            }
            _ => return,
        };
        let mut offer = |ui: &mut Ui, choices: &[(&str, &str, bool)]| {
            for &(label, extension, on) in choices {
                if ui.selectable_label(on, label).clicked() {
                    let name = self.name.strip_suffix(".gz").unwrap_or(&self.name);
                    self.name = Path::new(name).with_extension(extension).to_string_lossy().into();
                }
            }
        };
        let (common, others) = choices.split_at(COMMON_FORMATS);
        ui.horizontal_wrapped(|ui| {
            ui.weak("Format");
            offer(ui, common);
            if !others.is_empty() {
                let chosen = others.iter().find(|(.., on)| *on).map_or("Others", |(label, ..)| label);
                let list = ComboBox::from_id_salt("formats").selected_text(chosen).height(400.0);
                list.show_ui(ui, |ui| offer(ui, others))
                    .response
                    .widget_info(|| WidgetInfo::labeled(Role::ComboBox, true, "Other formats"));
            }
        });
    }

    fn path(&self) -> PathBuf {
        let name = self.name.trim();
        let path = name
            .strip_prefix("~/")
            .zip(std::env::home_dir())
            .map_or_else(|| self.browser.folder.join(name), |(rest, home)| home.join(rest));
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
                if let Ok(options) = self.export.options(ui, editor, Some(format)) {
                    editor.send(Action::Export(path, format, options.into()));
                }
            }
            _ => editor.send(Action::SaveAs(path, self.format)),
        }
    }

    /// Returns whether the dialog is done.
    pub(super) fn show(&mut self, ui: &mut Ui, editor: &mut Editor) -> bool {
        let (title, verb) = match self.purpose {
            Dialog::Open => ("Open a pattern or a workspace", "Open"),
            Dialog::Export => ("Export a picture", "Export"),
            Dialog::AddFolder => ("Add a folder to the library", "Add"),
            Dialog::SaveWorkspace => ("Write the slots to a workspace", "Write"),
            _ => ("Save the pattern as", "Save"),
        };
        ui.heading(title);
        if let Some(path) = self.replacing.take() {
            let (question, consent) = match self.purpose {
                Dialog::SaveWorkspace => ("Write the filled slots over its own, and keep its others?", "Merge"),
                _ => ("Replace it?", "Replace"),
            };
            ui.label(format!("{} exists. {question}", path.display()));
            match choose(ui, &[consent, "Back"], true) {
                Some(0) => self.finish(path, ui, editor),
                choice => {
                    self.replacing = choice.is_none().then_some(path);
                    return false;
                }
            }
            return true;
        }
        let double_clicked = self.browse(ui, editor);
        self.name_field(ui);
        self.formats(ui);
        let (path, is_named) = (self.path(), !self.name.trim().is_empty());
        let valid = match self.purpose {
            Dialog::AddFolder => path.is_dir(),
            Dialog::Export => {
                self.export.fields(ui, editor, ImageFormat::from_path(&path));
                let has_failed = matches!(editor.storage().export_preview(), Some(Err(_)));
                let is_possible = !has_failed && self.export.options(ui, editor, ImageFormat::from_path(&path)).is_ok();
                is_named && (path.is_dir() || is_possible)
            }
            _ => is_named,
        };
        let verb = if is_named && path.is_dir() { "Enter" } else { verb };
        match choose(ui, &[verb, "Cancel"], valid).or((double_clicked && valid).then_some(0)) {
            None => return false,
            // Return goes into a folder that is named, and adds the one that is shown.
            Some(0) if self.purpose == Dialog::AddFolder && self.name.trim().is_empty() => {
                editor.send(Action::AddFolder(self.browser.folder.clone()));
            }
            Some(0) if path.is_dir() => {
                self.name.clear();
                self.browser.enter(path);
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
