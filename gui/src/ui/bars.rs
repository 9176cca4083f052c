//! The toolbar, the tabs and the status bar.

use eframe::egui::{Align, Button, Label, Layout, ProgressBar, RichText, Role, ScrollArea, Ui, WidgetInfo};
use lifeboard_engine::model::Surface;

use super::keyboard::key_of;
use super::{ghost, icons, states};
use crate::editor::presets::name_of;
use crate::editor::words::{number, position};
use crate::editor::{Action, Command, Editor, Keymap};

fn buttons(ui: &mut Ui, editor: &mut Editor, commands: &[Command]) {
    for &command in commands {
        icons::button(ui, editor, command);
    }
}

fn speed(ui: &mut Ui, editor: &mut Editor) {
    buttons(ui, editor, &[Command::Slower]);
    let speed = Button::new(editor.playback().speed().to_string()).frame_when_inactive(false).truncate();
    if ui.add_sized([100.0, icons::HEIGHT], speed).on_hover_text("Set the step size").clicked() {
        editor.send(Command::StepSize);
    }
    buttons(ui, editor, &[Command::Faster]);
}

fn zoom(ui: &mut Ui, editor: &mut Editor) {
    buttons(ui, editor, &[Command::ZoomOut]);
    let zoom = match editor.camera().scale() {
        0 => format!("{} px", editor.camera().square()),
        scale @ 1..=10 => format!("1:{}", 1 << scale),
        scale => format!("1:2^{scale}"),
    };
    ui.add_sized([44.0, icons::HEIGHT], Label::new(zoom).truncate());
    buttons(ui, editor, &[Command::ZoomIn, Command::Fit]);
}

/// While there is a ghost, its buttons take the place of the tools, so that the board is neither covered nor moved.
pub(super) fn toolbar(ui: &mut Ui, editor: &mut Editor) {
    use Command::*;
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        if editor.floating().ghost().is_some() {
            ghost::buttons(ui, editor);
            ui.separator();
            buttons(ui, editor, &[RunOrPause, Step]);
            ui.separator();
            return zoom(ui, editor);
        }
        let has_states = editor.is_enabled(Pick);
        let tools = Vec::from_iter([Pencil, Line, Rectangle, Fill].into_iter().chain(has_states.then_some(Pick)));
        for group in
            [&tools[..], &[Select, Pan], &[ClearBoard, RandomFill, Undo, Redo], &[Rewind, StepBack, RunOrPause, Step]]
        {
            buttons(ui, editor, group);
            ui.separator();
        }
        speed(ui, editor);
        ui.separator();
        zoom(ui, editor);
        buttons(ui, editor, &[Follow]);
    });
    ui.add_space(2.0);
}

pub(super) fn tabs(ui: &mut Ui, editor: &mut Editor) {
    let (mut action, width) = (None, ui.available_width());
    ScrollArea::horizontal().show(ui, |ui| {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            for tab in editor.tabs() {
                let (name, is_shown) = (editor.storage().name(tab), tab.file() == editor.tab().file());
                let mark = if editor.storage().is_modified(tab) { "*" } else { "" };
                let title = ui.selectable_label(is_shown, format!("{name}{mark}"));
                // A tab is scrolled into view when it comes to be shown, and when the room changes.
                if is_shown && ui.data_mut(|data| data.get_temp(ui.scope_id())) != Some((tab.file(), width)) {
                    ui.data_mut(|data| data.insert_temp(ui.scope_id(), (tab.file(), width)));
                    title.scroll_to_me(Some(Align::Center));
                }
                let close = ui.add(Button::new("×").small().frame_when_inactive(false));
                close.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("Close {name}")));
                if close.clicked() || title.middle_clicked() {
                    action = Some(Action::CloseTab(tab.file()));
                } else if title.clicked() {
                    action = Some(Action::ShowTab(tab.file()));
                }
                ui.add_space(8.0);
            }
        });
    });
    if let Some(action) = action {
        editor.send(action);
    }
}

/// What to try, while there is no message and no explanation.
fn hint(editor: &Editor) -> String {
    let help = key_of(editor, Command::Help).map(|key| format!(" {key} helps.")).unwrap_or_default();
    match (editor.floating().ghost(), editor.tab().selection()) {
        (Some(_), _) => ghost::hint(editor),
        (None, Some(_)) => "Drag the selection to move it. A right click has more.".into(),
        (None, None) => format!("Draw with the mouse, or take a pattern from the library.{help}"),
    }
}

/// Why the cell under the pointer will be what it will.
fn explanation(editor: &Editor) -> Option<String> {
    let is_wanted =
        editor.camera().scale() == 0 && editor.floating().ghost().is_none() && editor.playback().mode().is_none();
    editor.tab().world().explain(&editor.hovered().filter(|_| is_wanted && editor.tab().shown().bounds.is_some())?)
}

pub(super) fn status(ui: &mut Ui, editor: &mut Editor) {
    let fact = |ui: &mut Ui, label: &str, value: String| {
        ui.weak(label);
        ui.label(value);
        ui.add_space(8.0);
    };
    let (world, roomy) = (editor.tab().world(), ui.available_width() > 1000.0);
    ui.horizontal(|ui| {
        fact(ui, "Generation", number(world.generation()));
        fact(ui, "Population", number(&editor.tab().shown().population));
        if let Some(place) = ghost::place(editor) {
            fact(ui, "Ghost", place);
        } else if editor.shows_cursor() {
            fact(ui, "Cursor", position(editor.tab().cursor()));
        }
        if let Some(rect) = editor.tab().selection() {
            fact(ui, "Selection", format!("{}x{}", number(&rect.width), number(&rect.height)));
        }
        if let Some(cell) = editor.hovered().filter(|_| roomy) {
            fact(ui, "Pointer", position(&cell));
        }
        if let Some(cell) = editor.hovered().filter(|_| world.rule().states() > 2) {
            fact(ui, "State", states::label(world.rule(), world.pattern().state(&cell)));
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let edges = match (world.topology().kind(), world.topology().size()) {
                (Surface::Bounded, Some(size)) => format!("{size} dead edges"),
                (Surface::Plane, _) => "plane".into(),
                _ => world.topology().to_string(),
            };
            let keys = if editor.keymap() == Keymap::Classic { "   ·   classic keys" } else { "" };
            let text = format!("{}   ·   {edges}{keys}", name_of(world.rule()));
            ui.add(Label::new(RichText::new(text).weak()).truncate()).on_hover_text(world.rule().to_string());
        });
    });
    // The second line is always there, so that the board does not jump when a message comes.
    ui.horizontal(|ui| {
        if let Some((label, share)) = editor.progress() {
            if share > 0.0 {
                ui.add(ProgressBar::new(share).desired_width(120.0).desired_height(8.0));
            }
            ui.label(label);
            if ui.small_button("Stop").clicked() {
                editor.send(Action::StopWork);
            }
        }
        let (explanation, message) = (explanation(editor), editor.feedback().message());
        let warning = message.filter(|message| message.is_warning);
        let text = match message {
            _ if warning.is_some() => None,
            _ if editor.playback().waits_for_key() => Some(RichText::new("Running until a key is typed")),
            Some(message) => Some(RichText::new(&message.text)),
            None => explanation.is_none().then(|| RichText::new(hint(editor)).weak()),
        };
        let warning = warning.map(|warning| RichText::new(&warning.text).color(ui.visuals().warn_fg_color));
        for text in [warning, ghost::verdict(editor), text, explanation.map(|text| RichText::new(text).weak())]
            .into_iter()
            .flatten()
        {
            ui.add(Label::new(text).truncate());
            ui.add_space(12.0);
        }
    });
}
