//! The panel of the library: patterns to float or to open.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use eframe::egui::{ComboBox, Key, Response, Role, ScrollArea, TextEdit, Ui, WidgetInfo};
use lifeboard_engine::Rule;
use lifeboard_formats::Document;

use super::{icons, thumbnail};
use crate::editor::library::{Item, Library, golly_folder};
use crate::editor::words::{number, paragraphs};
use crate::editor::{Action, Command, Editor};

/// A tip shows so many paragraphs of comments.
const MAX_PARAGRAPHS: usize = 3;

const KINDS: [(&str, &str); 4] =
    [("Ships", "spaceship"), ("Oscillators", "oscillator"), ("Guns", "gun"), ("Circuits", "circuit")];

/// The result of a search. A folder may hold too many patterns to search it in every frame.
struct Found {
    /// The query, the rule, the subfolder and the library's revision.
    of: (String, Rule, PathBuf, u64),
    items: Rc<[Item]>,
}

pub(super) struct LibraryPanel {
    query: String,
    found: Option<Found>,
    /// The folder that is shown, or the subfolder of it that has been entered.
    place: PathBuf,
    golly: Option<PathBuf>,
    wants_focus: bool,
    /// A click and its time, which waits to see whether a second follows. Floating may ask a question, which would
    /// get in the way of that.
    click: Option<(Item, f64)>,
}

/// The size, the cells and the rule, in one line.
pub(super) fn figures(document: &Document) -> String {
    let (cells, rule) = (document.world.pattern(), document.world.rule());
    let bounds = cells.bounds().unwrap_or_default();
    format!("{}x{}, {} cells, {rule}", number(&bounds.width), number(&bounds.height), number(&cells.population()))
}

fn describe(ui: &mut Ui, item: &Item, content: Option<Result<&Document, &String>>) {
    ui.strong(item.name());
    match content {
        Some(Ok(document)) => {
            ui.weak(figures(document));
            for line in document.author.iter().chain(paragraphs(&document.comments).iter().take(MAX_PARAGRAPHS)) {
                ui.label(line);
            }
        }
        Some(Err(reason)) => drop(ui.label(reason)),
        None => {}
    }
    ui.weak("Click it, or drag it onto the board. A double click opens it.");
}

fn card(ui: &mut Ui, editor: &Editor, (index, item): (usize, &Item), width: f32) -> Response {
    let (content, place) = (editor.library().content(item), ("library", index));
    let content = content.as_ref().map(Result::as_deref);
    let world = content.and_then(Result::ok).map(|document| &document.world);
    let card = match item {
        Item::BuiltIn(_) | Item::Example(_) => thumbnail::card(ui, place, world, &item.name(), width),
        Item::File(_) => thumbnail::row(ui, place, world, &item.name()),
        Item::Folder(_) => {
            let row = thumbnail::row(ui, place, None, &item.name());
            let middle = row.rect.left_center() + [thumbnail::ROW_HEIGHT / 2.0, 0.0].into();
            icons::paint(ui.painter(), middle, icons::FOLDER, ui.visuals().text_color());
            return row;
        }
    };
    card.on_hover_ui(|ui| describe(ui, item, content))
}

impl LibraryPanel {
    pub(super) fn new() -> Self {
        Self {
            query: String::new(),
            found: None,
            place: PathBuf::new(),
            golly: golly_folder(),
            wants_focus: false,
            click: None,
        }
    }

    /// Starts a new search.
    pub(super) fn focus(&mut self) {
        self.query.clear();
        self.wants_focus = true;
    }

    fn search(&mut self, library: &Library, rule: &Rule) -> Rc<[Item]> {
        let of = (self.query.clone(), rule.clone(), self.place.clone(), library.revision());
        self.found.take_if(|found| found.of != of);
        let items = || library.search(&self.query, rule, &self.place).into();
        self.found.get_or_insert_with(|| Found { of, items: items() }).items.clone()
    }

    /// The commonest searches, for the mouse.
    fn kinds(&mut self, ui: &mut Ui) {
        ui.horizontal_wrapped(|ui| {
            (ui.spacing_mut().item_spacing.x, ui.spacing_mut().button_padding.x) = (2.0, 4.0);
            for (label, word) in KINDS {
                let is_on = self.query == word;
                if ui.selectable_label(is_on, label).clicked() {
                    self.query = if is_on { String::new() } else { word.into() };
                }
            }
        });
    }

    /// The way back from a subfolder.
    fn way_up(&mut self, ui: &mut Ui, folder: &Path) {
        match self.place.strip_prefix(folder).map(|below| below.to_string_lossy().into_owned()) {
            Err(_) => self.place = folder.into(),
            Ok(below) if below.is_empty() => {}
            Ok(below) => {
                ui.horizontal_wrapped(|ui| {
                    if ui.button("Up").clicked() {
                        self.place.pop();
                    }
                    ui.label(below);
                });
            }
        }
    }

    fn source_name(&self, folder: Option<&Path>) -> String {
        match folder {
            None => "Built in".into(),
            Some(_) if folder == self.golly.as_deref() => "Golly's collection".into(),
            Some(folder) => folder.file_name().unwrap_or(folder.as_os_str()).to_string_lossy().into(),
        }
    }

    fn sources(&mut self, ui: &mut Ui, editor: &mut Editor) {
        let (shown, own) = (editor.library().folder().map(PathBuf::from), editor.settings().folders.clone());
        let list = ComboBox::from_id_salt("source").selected_text(self.source_name(shown.as_deref())).truncate();
        let list = list.width(ui.available_width()).show_ui(ui, |ui| {
            let golly = self.golly.iter().filter(|golly| !own.contains(golly));
            for folder in [None].into_iter().chain(golly.chain(&own).cloned().map(Some)) {
                if ui.selectable_label(folder == shown, self.source_name(folder.as_deref())).clicked() {
                    self.query.clear();
                    editor.send(Action::Browse(folder));
                }
            }
            ui.separator();
            if ui.selectable_label(false, "Add a folder…").clicked() {
                editor.send(Command::AddFolder);
            }
            if let Some(folder) = shown.filter(|folder| own.contains(folder))
                && ui.selectable_label(false, "Take this folder off the list").clicked()
            {
                editor.send(Action::ForgetFolder(folder));
            }
        });
        list.response.widget_info(|| WidgetInfo::labeled(Role::ComboBox, true, "Source"));
    }

    fn take_click(&mut self, ui: &Ui, editor: &mut Editor, item: &Item, card: &Response) {
        if let Item::Folder(path) = item {
            if card.clicked() {
                self.place.clone_from(path);
            }
            return;
        }
        thumbnail::take_drag(card, editor, || Action::FloatItem(item.clone()));
        if card.double_clicked() {
            self.click = None;
            editor.send(Action::OpenItem(item.clone()));
        } else if card.clicked() {
            self.click = Some((item.clone(), ui.input(|input| input.time)));
        }
    }

    fn float_clicked(&mut self, ui: &Ui, editor: &mut Editor) {
        let (now, delay) =
            (ui.input(|input| input.time), ui.ctx().options(|options| options.input_options.max_double_click_delay));
        match self.click.take_if(|(_, time)| now - *time > delay || editor.hovered().is_some()) {
            Some((item, _)) => editor.send(Action::FloatItem(item)),
            None if self.click.is_some() => ui.ctx().request_repaint(),
            None => {}
        }
    }

    fn cards(&mut self, ui: &mut Ui, editor: &mut Editor, items: &[Item]) {
        ui.spacing_mut().item_spacing = [thumbnail::CARD_GAP; 2].into();
        // The names of files are too long for cards.
        let (is_folder, mut files) = (editor.library().folder().is_some(), Vec::new());
        let (columns, width) = if is_folder { (1, ui.available_width()) } else { thumbnail::columns(ui) };
        let height = if is_folder { thumbnail::ROW_HEIGHT } else { thumbnail::CARD_HEIGHT };
        let list = ScrollArea::vertical().id_salt((&self.query, &self.place, is_folder)).auto_shrink(false);
        list.show_rows(ui, height, items.len().div_ceil(columns), |ui, rows| {
            for row in rows {
                ui.horizontal(|ui| {
                    for (index, item) in items.iter().enumerate().skip(row * columns).take(columns) {
                        let card = card(ui, editor, (index, item), width);
                        self.take_click(ui, editor, item, &card);
                        if let Item::File(path) = item {
                            files.push(path.clone());
                        }
                    }
                });
            }
        });
        editor.send(Action::LookAt(files));
    }

    pub(super) fn show(&mut self, ui: &mut Ui, editor: &mut Editor) {
        self.sources(ui, editor);
        let field = ui.add(
            TextEdit::singleline(&mut self.query).hint_text("Search: gun, p46, c/4…").desired_width(f32::INFINITY),
        );
        field.widget_info(|| WidgetInfo::labeled(Role::TextInput, true, "Search the library"));
        if std::mem::take(&mut self.wants_focus) {
            field.request_focus();
        }
        if let Some(folder) = editor.library().folder() {
            self.way_up(ui, folder);
        } else {
            self.kinds(ui);
        }
        let items = self.search(editor.library(), editor.tab().world().rule());
        match items.first() {
            Some(first)
                if field.lost_focus() && ui.input_mut(|input| input.consume_key(Default::default(), Key::Enter)) =>
            {
                editor.send(Action::FloatItem(first.clone()));
            }
            Some(_) => {}
            None => drop(ui.weak(if editor.library().is_listing() { "Looking…" } else { "No pattern is found." })),
        }
        self.cards(ui, editor, &items);
        self.float_clicked(ui, editor);
    }
}
