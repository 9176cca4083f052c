//! The widgets. They read the editor and send it commands, and hold no state but their own.

mod bars;
mod board_form;
mod canvas;
mod census;
mod dialogs;
mod file_dialog;
mod icons;
mod joins;
mod keyboard;
mod menus;
mod palette;
mod plot;
mod properties;
mod rule_form;
mod slots;
mod states;
#[cfg(test)]
mod tests;
mod theme;
mod view;
mod window;

use std::cell::Cell;
use std::rc::Rc;
use std::time::Instant;

pub use canvas::image;
use eframe::egui::{self, CentralPanel, Frame, Panel, ScrollArea, Ui, ViewportCommand};
pub use window::run;

use crate::editor::{Action, Command, Editor, Effect};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Page {
    Slots,
    Pattern,
    Census,
}

struct App {
    editor: Editor,
    canvas: canvas::Canvas,
    dialog: Option<dialogs::Open>,
    help: bool,
    /// egui knows this only once the menus have been drawn, which is after the keys are taken.
    menu_open: bool,
    page: Page,
    thumbnails: slots::Thumbnails,
    properties: properties::Properties,
    states: states::StatePalette,
    title: String,
    /// The theme that egui was last given.
    dark: Option<bool>,
    quitting: bool,
    /// Set by the window when a key other than C or X copies or cuts.
    named_clipboard_key: Rc<Cell<bool>>,
}

impl App {
    fn new(editor: Editor) -> Self {
        Self {
            editor,
            canvas: canvas::Canvas::default(),
            dialog: None,
            help: false,
            menu_open: false,
            page: Page::Slots,
            thumbnails: slots::Thumbnails::default(),
            properties: properties::Properties::default(),
            states: states::StatePalette::default(),
            title: String::new(),
            dark: None,
            quitting: false,
            named_clipboard_key: Rc::default(),
        }
    }

    /// What must go on while the window is minimised or covered, when nothing is drawn.
    fn keep_working(&mut self, ctx: &egui::Context) {
        let closing = ctx.input(|input| input.viewport().close_requested()) && !self.quitting;
        if closing {
            self.dialog = None;
            self.editor.send(Command::Close);
        }
        let now = Instant::now();
        if let Some(due) = self.editor.tick(now) {
            ctx.request_repaint_after(due.saturating_duration_since(now));
        }
        self.carry_out_effects(ctx);
        if closing && !self.quitting {
            // There is a question to answer.
            for command in [ViewportCommand::CancelClose, ViewportCommand::Minimized(false), ViewportCommand::Focus] {
                ctx.send_viewport_cmd(command);
            }
        }
    }

    fn take_input(&mut self, ctx: &egui::Context) {
        let named_clipboard_key = self.named_clipboard_key.take();
        if let Some(path) = ctx.input(|input| input.raw.dropped_files.first().map(|file| file.path().to_owned())) {
            self.editor.send(Action::Open(path));
        }
        // The keyboard belongs to the board, unless a dialog, a menu or a text field has it.
        if self.dialog.is_none()
            && self.editor.feedback().question().is_none()
            && !self.menu_open
            && !ctx.text_edit_focused()
        {
            keyboard::feed(ctx, &mut self.editor, named_clipboard_key);
            self.canvas.hold_focus(ctx);
        }
    }

    fn carry_out_effects(&mut self, ctx: &egui::Context) {
        for effect in self.editor.take_effects() {
            ctx.request_repaint();
            match effect {
                Effect::Show(dialog) => self.open(dialog),
                Effect::WriteClipboard(text) => ctx.copy_text(text),
                Effect::ReadClipboard => ctx.send_viewport_cmd(ViewportCommand::RequestPaste),
                Effect::ShowCensus => self.page = Page::Census,
                Effect::Redraw => self.canvas = canvas::Canvas::default(),
                Effect::Quit => {
                    self.quitting = true;
                    ctx.send_viewport_cmd(ViewportCommand::Close);
                }
            }
        }
    }

    fn side_panel(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            for page in [Page::Slots, Page::Pattern, Page::Census] {
                ui.selectable_value(&mut self.page, page, format!("{page:?}"));
            }
        });
        ui.separator();
        ScrollArea::vertical().id_salt(self.page as u8).auto_shrink(false).show(ui, |ui| match self.page {
            Page::Slots => self.thumbnails.show(ui, &mut self.editor),
            Page::Census => census::show(ui, &mut self.editor),
            Page::Pattern => self.properties.show(ui, &mut self.editor),
        });
    }

    fn show(&mut self, ui: &mut Ui) {
        let ctx = ui.ctx().clone();
        self.take_input(&ctx);
        self.editor.tick(Instant::now());
        if self.dark.replace(self.editor.settings().dark) != self.dark {
            theme::apply(&ctx, self.editor.settings().dark);
            ui.set_style(ctx.global_style());
        }

        Panel::top("menus").show_separator_line(false).show(ui, |ui| menus::show(ui, &mut self.editor));
        Panel::top("tools").show(ui, |ui| bars::toolbar(ui, &mut self.editor));
        Panel::bottom("status").show(ui, |ui| bars::status(ui, &mut self.editor));
        if self.editor.settings().side_panel {
            let width = if ui.available_width() < 1000.0 { 216.0 } else { 284.0 };
            Panel::right("side").resizable(false).exact_size(width).show(ui, |ui| self.side_panel(ui));
        }
        self.states.show(ui, &mut self.editor);
        Panel::bottom("plot").resizable(false).show(ui, |ui| plot::show(ui, &mut self.editor));
        CentralPanel::default().frame(Frame::NONE).show(ui, |ui| {
            let area = ui.max_rect();
            self.canvas.show(ui, &mut self.editor);
            bars::notices(ui, area, &mut self.editor);
        });
        self.dialogs(&ctx);
        self.menu_open = ctx.any_popup_open();

        // The widgets may have started something, so the editor is asked again when it is next needed.
        let (shown, now) = (self.editor.tab().shown().clone(), Instant::now());
        if let Some(due) = self.editor.tick(now) {
            ctx.request_repaint_after(due.saturating_duration_since(now));
        }
        if !self.canvas.shows(&self.editor) || !std::sync::Arc::ptr_eq(&shown, self.editor.tab().shown()) {
            ctx.request_repaint();
        }
        self.carry_out_effects(&ctx);
        if self.title != self.editor.title() {
            self.title = self.editor.title();
            ctx.send_viewport_cmd(ViewportCommand::Title(self.title.clone()));
        }
    }
}

impl eframe::App for App {
    fn logic(&mut self, ctx: &egui::Context, _: &mut eframe::Frame) {
        self.keep_working(ctx);
    }

    fn on_exit(&mut self, _: Option<&eframe::glow::Context>) {
        if !self.quitting {
            self.editor.send(Action::ShutDown);
        }
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.show(ui);
    }
}
