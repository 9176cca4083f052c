//! The dialogs, and the editor's questions.

use eframe::egui::{self, Align, Button, Id, Layout, Modal, ScrollArea, Slider, TextEdit, Ui, Window};
use lifeboard_engine::Count;

use super::board_form::BoardForm;
use super::file_dialog::FileDialog;
use super::keys_form::KeysForm;
use super::palette::Palette;
use super::widgets::{choose, field, row_width};
use super::{App, color_form, help, solve_form};
use crate::editor::{Action, Dialog, Editor, Search, first_board};

const MAX_BUTTONS_IN_A_ROW: usize = 4;

/// A dialog that is open, with what has been typed in it.
pub(super) enum Open {
    NewBoard(BoardForm),
    GoTo(String),
    StepSize(String),
    Rewind(String),
    Solve(Search),
    Density(u8),
    Colors,
    Keys(KeysForm),
    File(Box<FileDialog>),
    Palette(Palette),
}

/// Offers choices, all but the last in a list, and returns the one that was taken.
fn choose_from_list(ui: &mut Ui, labels: &[&str]) -> Option<usize> {
    let (last, mut choice) = (labels.len() - 1, None);
    ScrollArea::vertical().max_height(300.0).show(ui, |ui| {
        ui.with_layout(Layout::top_down_justified(Align::LEFT), |ui| {
            for (index, &label) in labels[..last].iter().enumerate() {
                if ui.add(Button::new(label).truncate()).clicked() {
                    choice = Some(index);
                }
            }
        });
    });
    choose(ui, &labels[last..], true).map(|_| last).or(choice)
}

fn modal<T>(ctx: &egui::Context, id: &str, width: f32, content: impl FnOnce(&mut Ui) -> T) -> egui::ModalResponse<T> {
    let id = Id::unique(id);
    let size = || ctx.memory(|memory| memory.area_rect(id)).map(|rect| rect.size());
    let before = size();
    let shown = Modal::new(id).frame(egui::Frame::popup(&ctx.global_style()).inner_margin(14.0)).show(ctx, |ui| {
        ui.set_width(width.min(ctx.content_rect().width() - 60.0));
        content(ui)
    });
    // It is centred by the size that it had in the frame before.
    if size() != before {
        ctx.request_repaint();
    }
    shown
}

/// The buttons of a form, whose action is none while it is not valid. Returns whether it is done.
fn submit(ui: &mut Ui, editor: &mut Editor, verb: &str, action: Option<Action>) -> bool {
    let choice = choose(ui, &[verb, "Cancel"], action.is_some());
    if let (Some(action), Some(0)) = (action, choice) {
        editor.send(action);
    }
    choice.is_some()
}

fn new_board(ui: &mut Ui, form: &mut BoardForm, editor: &mut Editor) -> bool {
    ui.heading("New board");
    let topology = form.show(ui);
    submit(ui, editor, "Create", topology.map(Action::NewBoard))
}

fn go_to(ui: &mut Ui, text: &mut String, editor: &mut Editor) -> bool {
    ui.heading("Go to generation");
    field(ui, "A number such as 1000, 1e9 or 2^30; +100 counts from here", TextEdit::singleline(text)).request_focus();
    let target = match text.trim().strip_prefix('+') {
        Some(more) => more.parse::<Count>().map(|more| editor.tab().world().generation() + &more),
        None => text.parse(),
    };
    submit(ui, editor, "Go", target.ok().map(Action::GoTo))
}

fn step_size(ui: &mut Ui, text: &mut String, editor: &mut Editor) -> bool {
    ui.heading("Step size");
    let edit = TextEdit::singleline(text).hint_text(editor.playback().speed().step().to_string());
    field(ui, "The generations in a big step and in each step of a run, such as 30", edit).request_focus();
    let step = text.parse::<Count>().ok().filter(|step| !step.is_zero());
    submit(ui, editor, "Set", step.map(Action::SetStep))
}

fn rewind(ui: &mut Ui, text: &mut String, editor: &mut Editor) -> bool {
    ui.heading("Rewind the selection");
    let label = "The generations to go back. It must be objects that have not met in that time";
    field(ui, label, TextEdit::singleline(text)).request_focus();
    let generations = text.parse::<Count>().ok();
    submit(ui, editor, "Rewind", generations.map(Action::RewindSelection))
}

fn solve(ui: &mut Ui, search: &mut Search, editor: &mut Editor) -> bool {
    solve_form::show(ui, search);
    submit(ui, editor, "Search", Some(Action::Solve(*search)))
}

fn density(ui: &mut Ui, percent: &mut u8, editor: &mut Editor) -> bool {
    ui.heading("Random fill");
    ui.spacing_mut().slider_width = 180.0;
    ui.add(Slider::new(percent, 1..=100).suffix("%").text("alive"));
    submit(ui, editor, "Fill", Some(Action::FillAtDensity(*percent)))
}

impl App {
    pub(super) fn open(&mut self, dialog: Dialog) {
        self.dialog = Some(match dialog {
            Dialog::Help => return self.help ^= true,
            Dialog::NewBoard => {
                let present = self.editor.tab().topology();
                Open::NewBoard(BoardForm::new(if present.size().is_some() { present } else { first_board() }))
            }
            Dialog::GoTo => Open::GoTo(String::new()),
            Dialog::Palette => Open::Palette(Palette::new()),
            Dialog::StepSize => Open::StepSize(String::new()),
            Dialog::Rewind => Open::Rewind(String::new()),
            Dialog::Solve(search) => Open::Solve(search),
            Dialog::Density => Open::Density(self.editor.settings().density),
            Dialog::Colors => Open::Colors,
            Dialog::Keys => Open::Keys(KeysForm::default()),
            Dialog::Open | Dialog::SaveAs | Dialog::Export | Dialog::SaveWorkspace | Dialog::AddFolder => {
                Open::File(FileDialog::new(dialog, &self.editor).into())
            }
        });
        self.keyboard.wait_for_dialog();
    }

    pub(super) fn dialogs(&mut self, ctx: &egui::Context) {
        let editor = &mut self.editor;
        let window = Window::new("Help and keys").id(Id::unique("help")).open(&mut self.help).collapsible(false);
        window
            .default_pos([40.0, 80.0])
            .default_width(520.0)
            .default_height(ctx.content_rect().height() - 220.0)
            .show(ctx, |ui| ScrollArea::vertical().show(ui, |ui| help::show(ui, editor)));

        if let Some(question) = editor.feedback().question() {
            let labels: Vec<&str> = question.choices.iter().map(|(label, _)| label.as_str()).collect();
            let shown = modal(ctx, "question", 440.0, |ui| {
                ui.heading(question.title);
                ui.label(&question.text);
                if labels.len() > MAX_BUTTONS_IN_A_ROW || row_width(ui, &labels) > ui.available_width() {
                    choose_from_list(ui, &labels)
                } else {
                    choose(ui, &labels, true)
                }
            });
            if let Some(choice) = shown.inner {
                editor.send(Action::Answer(choice));
            }
            return;
        }
        let done = match &mut self.dialog {
            None => false,
            Some(Open::NewBoard(form)) => modal(ctx, "new board", 300.0, |ui| new_board(ui, form, editor)).inner,
            Some(Open::GoTo(text)) => modal(ctx, "go to", 360.0, |ui| go_to(ui, text, editor)).inner,
            Some(Open::StepSize(text)) => modal(ctx, "step size", 360.0, |ui| step_size(ui, text, editor)).inner,
            Some(Open::Rewind(text)) => modal(ctx, "rewind", 360.0, |ui| rewind(ui, text, editor)).inner,
            Some(Open::Solve(search)) => modal(ctx, "solve", 360.0, |ui| solve(ui, search, editor)).inner,
            Some(Open::Density(percent)) => modal(ctx, "density", 320.0, |ui| density(ui, percent, editor)).inner,
            Some(Open::Colors) => modal(ctx, "colors", 360.0, |ui| color_form::show(ui, editor)).inner,
            Some(Open::Keys(form)) => modal(ctx, "keys", 520.0, |ui| form.show(ui, editor)).inner,
            Some(Open::File(dialog)) => modal(ctx, "file", 680.0, |ui| dialog.show(ui, editor)).inner,
            Some(Open::Palette(palette)) => {
                let shown = modal(ctx, "palette", 420.0, |ui| palette.show(ui, editor));
                shown.should_close() || shown.inner
            }
        };
        if done {
            self.dialog = None;
            self.editor.send(Action::PreviewExport(None));
            self.keyboard.wait_for_dialog();
            ctx.request_repaint();
        }
    }
}
