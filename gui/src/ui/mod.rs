//! The widgets. They read the editor and send it commands, and hold no state but their own.

mod bars;
mod board_form;
mod browser;
mod canvas;
mod census;
mod clipboard;
mod color_form;
mod dialogs;
mod export_form;
mod file_dialog;
mod ghost;
mod help;
mod icons;
mod joins;
mod keyboard;
mod keys_form;
mod layer;
mod library;
mod menus;
mod notices;
mod palette;
mod plot;
mod properties;
mod rule_form;
mod slots;
mod solve_form;
mod state_icons;
mod states;
#[cfg(test)]
mod tests;
mod theme;
mod thumbnail;
mod view;
mod widgets;
mod window;
mod window_size;

use std::time::Instant;

use eframe::egui::{self, CentralPanel, Frame, Panel, ScrollArea, Ui, ViewportCommand};
pub use layer::image;
pub use window::run;

use crate::editor::{Action, Command, Editor, Effect, Page};

struct App {
    editor: Editor,
    canvas: canvas::Canvas,
    dialog: Option<dialogs::Open>,
    help: bool,
    /// egui knows this only once the menus have been drawn, which is after the keys are taken.
    menu_open: bool,
    page: Page,
    library: library::LibraryPanel,
    keyboard: keyboard::Keyboard,
    clipboard: clipboard::Clipboard,
    properties: properties::Properties,
    states: states::StatePalette,
    title: String,
    /// The theme that egui was last given.
    theme: Option<theme::Choice>,
    size: window_size::WindowSize,
    quitting: bool,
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
            library: library::LibraryPanel::new(),
            keyboard: keyboard::Keyboard::default(),
            clipboard: clipboard::Clipboard::default(),
            properties: properties::Properties::default(),
            states: states::StatePalette::default(),
            title: String::new(),
            theme: None,
            size: window_size::WindowSize::default(),
            quitting: false,
        }
    }

    /// Lets the editor work, and asks for a frame when it next needs one.
    fn tick(&mut self, ctx: &egui::Context) {
        let now = Instant::now();
        if let Some(due) = self.editor.tick(now) {
            ctx.request_repaint_after(due.saturating_duration_since(now));
        }
    }

    /// What must go on while the window is minimised or covered, when nothing is drawn.
    fn keep_working(&mut self, ctx: &egui::Context) {
        let closing = ctx.input(|input| input.viewport().close_requested()) && !self.quitting;
        if closing {
            self.dialog = None;
            self.editor.send(Command::Close);
        }
        self.tick(ctx);
        self.carry_out_effects(ctx);
        if closing && !self.quitting {
            // There is a question to answer.
            for command in [ViewportCommand::CancelClose, ViewportCommand::Minimized(false), ViewportCommand::Focus] {
                ctx.send_viewport_cmd(command);
            }
        }
    }

    fn take_input(&mut self, ctx: &egui::Context) {
        if let Some(path) = ctx.input(|input| input.raw.dropped_files.first().map(|file| file.path().to_owned())) {
            self.editor.send(Action::Open(path));
        }
        if self.clipboard.has_no_answer(ctx) {
            self.editor.send(Action::Warn("The clipboard holds no text".into()));
        }
        if !self.keyboard.collect(ctx) {
            return;
        }
        let has_question = self.editor.feedback().question().is_some();
        match &mut self.dialog {
            Some(dialogs::Open::Keys(form)) if form.is_listening() => {
                if let Some(Action::Key(key)) = self.keyboard.next_action() {
                    form.take_key(key, &mut self.editor);
                }
            }
            // The keyboard belongs to the board, unless a dialog, a menu or a text field has it.
            None if !has_question && !self.menu_open && !ctx.text_edit_focused() => self.feed_board(ctx),
            None if !has_question && let Some(command) = self.keyboard.take_shortcut(ctx, &self.editor) => {
                self.editor.send(command)
            }
            _ => self.keyboard.hand_to_widgets(ctx),
        }
    }

    fn feed_board(&mut self, ctx: &egui::Context) {
        while !self.editor.feedback().takes_keys()
            && let Some(action) = self.keyboard.next_action()
        {
            match self.clipboard.redirect(action) {
                Action::Key(key) if self.help && key.as_str() == "Escape" => self.help = false,
                action => self.editor.send(action),
            }
        }
        self.canvas.hold_focus(ctx);
    }

    fn carry_out_effects(&mut self, ctx: &egui::Context) {
        for effect in self.editor.take_effects() {
            ctx.request_repaint();
            match effect {
                Effect::Show(dialog) => self.open(dialog),
                Effect::WriteClipboard(text) => ctx.copy_text(text),
                Effect::OpenClipboard => self.clipboard.ask_to_open(ctx),
                Effect::ReadClipboard => ctx.send_viewport_cmd(ViewportCommand::RequestPaste),
                Effect::ShowPage(page) => {
                    self.page = page;
                    if page == Page::Library {
                        self.library.focus();
                        self.keyboard.wait_for_dialog();
                    }
                }
                Effect::Redraw => self.canvas = canvas::Canvas::default(),
                Effect::Quit => {
                    self.size.keep(&mut self.editor);
                    self.quitting = true;
                    ctx.send_viewport_cmd(ViewportCommand::Close);
                }
            }
        }
    }

    fn side_panel(&mut self, ui: &mut Ui) {
        let (editor, list) = (&mut self.editor, |name| ScrollArea::vertical().id_salt(name).auto_shrink(false));
        if !editor.fits().groups().is_empty() {
            ui.add_space(6.0);
            ui.label("Outcomes nearby, cleanest first");
            ui.separator();
            list("fits").show(ui, |ui| ghost::fits(ui, editor));
            return;
        }
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            ui.spacing_mut().button_padding.x = 6.0;
            for page in [Page::Library, Page::Slots, Page::Pattern, Page::Census] {
                ui.selectable_value(&mut self.page, page, format!("{page:?}"));
            }
        });
        ui.separator();
        match self.page {
            Page::Library => self.library.show(ui, editor),
            Page::Slots => list("slots").show(ui, |ui| slots::show(ui, editor)).inner,
            Page::Pattern => list("pattern").show(ui, |ui| self.properties.show(ui, editor)).inner,
            Page::Census => list("census").show(ui, |ui| census::show(ui, editor)).inner,
        }
    }

    fn show(&mut self, ui: &mut Ui) {
        let ctx = ui.ctx().clone();
        self.take_input(&ctx);
        self.carry_out_effects(&ctx);
        self.editor.tick(Instant::now());
        let (camera, theme) =
            (self.editor.camera().clone(), (self.editor.settings().dark, self.editor.settings().colors));
        if self.theme.replace(theme) != Some(theme) {
            theme::apply(&ctx, theme);
            ui.set_style(ctx.global_style());
        }

        let had_ghost = self.editor.floating().ghost().is_some();
        Panel::top("menus").show_separator_line(false).show(ui, |ui| menus::show(ui, &mut self.editor));
        Panel::top("tools").show(ui, |ui| bars::toolbar(ui, &mut self.editor));
        Panel::bottom("status").show(ui, |ui| bars::status(ui, &mut self.editor));
        if self.editor.settings().side_panel {
            let width = if ui.available_width() < 1000.0 { 232.0 } else { 284.0 };
            Panel::right("side").resizable(false).exact_size(width).show(ui, |ui| self.side_panel(ui));
        }
        self.states.show(ui, &mut self.editor);
        if self.editor.tabs().len() > 1 {
            Panel::top("tabs").show(ui, |ui| bars::tabs(ui, &mut self.editor));
        }
        if plot::has_curve(&self.editor) {
            Panel::bottom("plot").resizable(false).show(ui, |ui| plot::show(ui, &mut self.editor));
        }
        CentralPanel::default().frame(Frame::NONE).show(ui, |ui| {
            let area = ui.max_rect();
            self.canvas.show(ui, &mut self.editor);
            notices::show(ui, area, &mut self.editor);
        });
        self.dialogs(&ctx);
        self.menu_open = ctx.any_popup_open();

        // The widgets may have started something, so the editor is asked again when it is next needed.
        let shown = self.editor.tab().shown().clone();
        self.tick(&ctx);
        // The bars were drawn before the board took its size and the pointer's events.
        let is_stale = camera != *self.editor.camera() || had_ghost != self.editor.floating().ghost().is_some();
        if is_stale || !self.canvas.shows(&self.editor) || !std::sync::Arc::ptr_eq(&shown, self.editor.tab().shown()) {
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

    fn clear_color(&self, _: &egui::Visuals) -> [f32; 4] {
        self.canvas.background.to_normalized_gamma_f32()
    }

    fn on_exit(&mut self, _: Option<&eframe::glow::Context>) {
        if !self.quitting {
            self.size.keep(&mut self.editor);
            self.editor.send(Action::ShutDown);
        }
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.size.watch(ui.ctx(), &self.editor);
        self.show(ui);
    }
}
