//! The numbers of a search for a parent, an oscillator, a ship or a catalyst.

use eframe::egui::{DragValue, Slider, Ui};

use crate::editor::Search;

/// The most that the sliders offer. More would hardly ever be found.
const MAX_GENERATIONS_BACK: u16 = 8;
const MAX_PERIOD: u16 = 30;
const MAX_RECOVERY: u16 = 100;

pub(super) fn show(ui: &mut Ui, search: &mut Search) {
    ui.spacing_mut().slider_width = 180.0;
    match search {
        Search::Parent { generations } => {
            ui.heading("Find a parent");
            ui.label(
                "Replace the pattern by one that becomes exactly it. Each generation makes that much harder to find.",
            );
            ui.add(Slider::new(generations, 1..=MAX_GENERATIONS_BACK).text("generations back"));
        }
        Search::Periodic { period, movement } => {
            ui.heading("Find an oscillator or a ship");
            ui.label("Replace the selected cells by one that stays in the selection for a period. A small box is far quicker.");
            ui.add(Slider::new(period, 1..=MAX_PERIOD).text("period"));
            ui.horizontal(|ui| {
                ui.label("In a period it moves");
                for (cells, direction) in movement.iter_mut().zip(["right", "down"]) {
                    let field = ui.add(DragValue::new(cells).range(-(*period as i16)..=*period as i16).speed(0.05));
                    field.labelled_by(ui.label(direction).id);
                }
            });
        }
        Search::Catalyst { generations, clean } => {
            ui.heading("Find a catalyst");
            ui.label("Add a still life in the selection that loses a cell to the pattern, and is whole again in time.");
            ui.add(Slider::new(generations, 1..=MAX_RECOVERY).text("generations"));
            ui.checkbox(clean, "Nothing else is left");
        }
        Search::Completion => {}
    }
}
