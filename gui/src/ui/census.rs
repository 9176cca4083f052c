//! The panel of the objects that a pattern leaves.

use eframe::egui::{Align, Button, Layout, Ui};

use super::bars::number;
use crate::editor::{Action, Command, Editor};

pub(super) fn show(ui: &mut Ui, editor: &mut Editor) {
    ui.with_layout(Layout::top_down_justified(Align::LEFT), |ui| {
        if ui.button("Run until settled").clicked() {
            editor.send(Command::RunUntilSettled);
        }
        let Some((census, marked)) = editor.census() else {
            ui.weak("This finds the lifespan, and lists the objects that are left.");
            return;
        };
        ui.label(format!("Settles at generation {}", number(census.world.generation())));
        ui.weak(if census.objects.is_empty() { "Nothing is left." } else { "Click a row to mark its objects." });
        let mut clicked = None;
        for (row, kind) in census.objects.iter().enumerate() {
            let (object, count) = (&kind.object, number(&kind.places.len()));
            let label = object.name().unwrap_or(object.apgcode().as_str());
            let button = ui.add(Button::selectable(marked == Some(row), label).shortcut_text(count).truncate());
            if button.on_hover_text(format!("{object}\n{}", object.apgcode())).clicked() {
                clicked = Some(row);
            }
        }
        if let Some(row) = clicked {
            editor.send(Action::ToggleCensusRow(row));
        }
    });
}
