//! The form for a board's edges and size.

use eframe::egui::{ComboBox, TextEdit, Ui};
use lifeboard_engine::Topology;
use lifeboard_engine::model::Surface;

use super::joins;
use super::widgets::{field, warning};
use crate::editor::first_board;

const KINDS: [(Surface, &str); 9] = [
    (Surface::Torus, "Torus"),
    (Surface::Bounded, "Dead edges"),
    (Surface::Plane, "Plane"),
    (Surface::Tube, "Tube"),
    (Surface::Strip, "Strip"),
    (Surface::ShiftedTorus, "Shifted torus"),
    (Surface::KleinBottle, "Klein bottle"),
    (Surface::CrossSurface, "Cross-surface"),
    (Surface::Sphere, "Sphere"),
];

/// What is being chosen and typed.
pub(super) struct BoardForm {
    kind: Surface,
    lengths: [String; 2],
    /// The axis that a tube or a strip has a length along, or whose ends are twisted or shifted.
    marked: usize,
    shift: String,
}

impl BoardForm {
    pub(super) fn new(topology: Topology) -> Self {
        let (marked, shift) = topology.axes().marked();
        let length = |axis: usize| topology.lengths()[axis].or(first_board().lengths()[axis]).unwrap_or(1).to_string();
        Self { kind: topology.kind(), lengths: [0, 1].map(length), marked, shift: shift.to_string() }
    }

    fn has_length(&self, axis: usize) -> bool {
        match self.kind {
            Surface::Plane => false,
            Surface::Tube | Surface::Strip => axis == self.marked,
            Surface::Sphere => axis == 0,
            _ => true,
        }
    }

    fn has_shift(&self) -> bool {
        matches!(self.kind, Surface::ShiftedTorus | Surface::KleinBottle)
    }

    fn topology(&self) -> Result<Topology, String> {
        let number = |text: &str| text.trim().parse::<i64>().map_err(|_| format!("{text:?} is not a whole number"));
        let [width, height] = [0, 1].map(|axis| match number(&self.lengths[axis]) {
            _ if !self.has_length(axis) => Ok(0),
            Ok(..=0) => Err("a side needs at least one cell".into()),
            length => length,
        });
        let shift = if self.has_shift() { number(&self.shift)? } else { 0 };
        Topology::new(self.kind.axes([width?, height?], self.marked, shift)).map_err(|error| error.to_string())
    }

    /// Returns the topology, if what is typed makes one.
    pub(super) fn show(&mut self, ui: &mut Ui) -> Option<Topology> {
        let label = ui.weak("Edges");
        let chosen = KINDS.iter().find(|(kind, _)| *kind == self.kind).map_or("", |(_, label)| label);
        let kinds = ComboBox::from_id_salt("edges").selected_text(chosen).width(ui.available_width()).height(400.0);
        let kinds = kinds.show_ui(ui, |ui| {
            for (kind, label) in KINDS {
                if ui.selectable_value(&mut self.kind, kind, label).changed() {
                    self.shift = u8::from(kind == Surface::ShiftedTorus).to_string();
                    self.marked = usize::from(self.has_shift());
                }
            }
        });
        kinds.response.labelled_by(label.id);
        let sides = match self.kind {
            Surface::Tube | Surface::Strip => Some([(0, "Upright"), (1, "Lying")]),
            Surface::ShiftedTorus | Surface::KleinBottle => Some([(1, "Top and bottom"), (0, "Sides")]),
            _ => None,
        };
        if let Some(sides) = sides {
            ui.horizontal(|ui| {
                for (axis, label) in sides {
                    ui.selectable_value(&mut self.marked, axis, label);
                }
            });
        }
        ui.columns(2 + usize::from(self.has_shift()), |columns| {
            for (side, label) in ["Width", "Height"].into_iter().enumerate() {
                columns[side].add_enabled_ui(self.has_length(side), |ui| {
                    field(ui, label, TextEdit::singleline(&mut self.lengths[side]));
                });
            }
            if let Some(ui) = columns.get_mut(2) {
                field(ui, "Shift", TextEdit::singleline(&mut self.shift));
            }
        });
        let topology = self.topology().map_err(|reason| warning(ui, reason)).ok()?;
        joins::diagram(ui, topology);
        Some(topology)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_untouched_form_gives_its_surface_back() {
        for notation in "P P9,7 T9,7 T9,0 T0,7 P9,0 P0,7 T9-2,7 T9,7+3 K8*,7 K8*+1,7 K9,6*+1 C9,7 S9".split(' ') {
            let topology = notation.parse().unwrap();
            assert_eq!(BoardForm::new(topology).topology(), Ok(topology));
        }
    }
}
