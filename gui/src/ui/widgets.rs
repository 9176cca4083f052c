//! Small widgets that the forms and dialogs share.

use eframe::egui::{Button, Color32, Id, Key, Modifiers, Response, RichText, TextEdit, TextStyle, TextureHandle, Ui};

/// The least size of a button in a row of choices.
const BUTTON: [f32; 2] = [72.0, 24.0];

/// A text field under its label.
pub(super) fn field(ui: &mut Ui, label: &str, edit: TextEdit) -> Response {
    let label = ui.weak(label);
    ui.add(edit.desired_width(f32::INFINITY)).labelled_by(label.id)
}

pub(super) fn warning(ui: &mut Ui, text: impl Into<RichText>) {
    ui.colored_label(ui.visuals().warn_fg_color, text);
}

/// The texture that egui keeps under an id. It is drawn again only when its subject changes.
pub(super) fn kept_texture<S: Clone + PartialEq + Send + Sync + 'static>(
    ui: &Ui,
    id: Id,
    subject: S,
    draw: impl FnOnce(&S) -> TextureHandle,
) -> TextureHandle {
    let kept = ui.data(|data| data.get_temp::<(S, TextureHandle)>(id)).filter(|(drawn, _)| *drawn == subject);
    let texture = kept.map_or_else(|| draw(&subject), |(_, texture)| texture);
    ui.data_mut(|data| data.insert_temp(id, (subject, texture.clone())));
    texture
}

/// The room that [`choose`] needs for these buttons.
pub(super) fn row_width(ui: &Ui, labels: &[&str]) -> f32 {
    let (font, spacing) = (TextStyle::Button.resolve(ui.style()), ui.spacing());
    let text = |label: &str| ui.painter().layout_no_wrap(label.into(), font.clone(), Color32::PLACEHOLDER).size().x;
    let widths = labels.iter().map(|label| (text(label) + 2.0 * spacing.button_padding.x).max(BUTTON[0]).ceil());
    widths.map(|width| width + spacing.item_spacing.x).sum::<f32>()
}

/// A row of buttons, and which was chosen. Return chooses the first, if it is enabled, and Escape the last.
pub(super) fn choose(ui: &mut Ui, labels: &[&str], first_enabled: bool) -> Option<usize> {
    let pressed = |key| ui.input_mut(|input| input.consume_key(Modifiers::NONE, key));
    let mut choice = pressed(Key::Escape).then_some(labels.len() - 1);
    let enter = ui.input(|input| input.key_pressed(Key::Enter));
    ui.add_space(8.0);
    // They are laid out from the left, so that Tab goes through them as they are read.
    ui.horizontal_wrapped(|ui| {
        ui.add_space((ui.available_width() - row_width(ui, labels)).max(0.0));
        for (index, &label) in labels.iter().enumerate() {
            let button = Button::new(label).selected(index == 0).min_size(BUTTON.into());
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
