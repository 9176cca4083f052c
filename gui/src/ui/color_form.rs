//! The choice of colours for dead and live cells.

use eframe::egui::color_picker::color_edit_button_srgb;
use eframe::egui::{Role, Ui, WidgetInfo};

use super::theme;
use super::widgets::choose;
use crate::editor::{Action, Editor};

const SCHEMES: [(&str, Option<[[u8; 3]; 2]>); 6] = [
    ("As the theme", None),
    ("Black on white", Some([[255, 255, 255], [0, 0, 0]])),
    ("White on black", Some([[0, 0, 0], [255, 255, 255]])),
    ("Yellow on blue", Some([[8, 24, 88], [255, 228, 64]])),
    ("Green screen", Some([[4, 16, 6], [70, 245, 90]])),
    ("Ink on paper", Some([[246, 238, 218], [72, 44, 24]])),
];

/// Returns whether the dialog is done.
pub(super) fn show(ui: &mut Ui, editor: &mut Editor) -> bool {
    ui.heading("Colours");
    let mut chosen = editor.settings().colors;
    ui.horizontal_wrapped(|ui| {
        for (label, colors) in SCHEMES {
            ui.selectable_value(&mut chosen, colors, label);
        }
    });
    let shown = [theme::of(ui).board, theme::of(ui).alive].map(|color| [color.r(), color.g(), color.b()]);
    ui.horizontal(|ui| {
        for (state, label) in ["Dead cells", "Live cells"].into_iter().enumerate() {
            let mut colors = shown;
            ui.label(label);
            let button = color_edit_button_srgb(ui, &mut colors[state]);
            button.widget_info(|| WidgetInfo::labeled(Role::ColorWell, true, label));
            if button.changed() {
                chosen = Some(colors);
            }
        }
    });
    if editor.tab().world().rule().state_color(0).is_some() {
        ui.weak("This rule has colours of its own, which it keeps.");
    }
    if chosen != editor.settings().colors {
        editor.send(Action::SetColors(chosen));
    }
    choose(ui, &["Done"], true).is_some()
}
