//! Small widgets that the forms and dialogs share.

use eframe::egui::{Align, Button, Key, Layout, Modifiers, Response, RichText, TextEdit, Ui};

/// A text field under its label.
pub(super) fn field(ui: &mut Ui, label: &str, edit: TextEdit) -> Response {
    let label = ui.weak(label);
    ui.add(edit.desired_width(f32::INFINITY)).labelled_by(label.id)
}

pub(super) fn warning(ui: &mut Ui, text: impl Into<RichText>) {
    ui.colored_label(ui.visuals().warn_fg_color, text);
}

/// A row of buttons, and which was chosen. Return chooses the first, if it is enabled, and Escape the last.
pub(super) fn choose(ui: &mut Ui, labels: &[&str], first_enabled: bool) -> Option<usize> {
    let pressed = |key| ui.input_mut(|input| input.consume_key(Modifiers::NONE, key));
    let mut choice = pressed(Key::Escape).then_some(labels.len() - 1);
    let enter = ui.input(|input| input.key_pressed(Key::Enter));
    ui.add_space(8.0);
    ui.allocate_ui_with_layout([ui.available_width(), 24.0].into(), Layout::right_to_left(Align::Center), |ui| {
        for (index, &label) in labels.iter().enumerate().rev() {
            let button = Button::new(label).selected(index == 0).min_size([72.0, 24.0].into());
            if ui.add_enabled(index > 0 || first_enabled, button).clicked() {
                choice = Some(index);
            }
        }
    });
    let choice = choice.or((enter && first_enabled).then_some(0));
    if choice.is_some() {
        // The same key must not answer the next question too.
        ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Enter));
    }
    choice
}
