//! The form for a board's edges and size.

use eframe::egui::{ComboBox, TextEdit, Ui};
use lifeboard_engine::Topology;

use super::joins;
use super::widgets::{field, warning};
use crate::editor::first_board;

/// The words of [`Topology::edges`], each with its label.
const KINDS: [(&str, &str); 9] = [
    ("wrap", "Torus"),
    ("dead", "Dead edges"),
    ("none", "Plane"),
    ("tube", "Tube"),
    ("strip", "Strip"),
    ("shifted", "Shifted torus"),
    ("klein", "Klein bottle"),
    ("cross", "Cross-surface"),
    ("sphere", "Sphere"),
];

/// What is being chosen and typed.
pub(super) struct BoardForm {
    kind: &'static str,
    lengths: [String; 2],
    /// Which of the lengths a tube or a strip has, or the twist or the shift belongs to.
    side: usize,
    shift: String,
}

impl BoardForm {
    pub(super) fn new(topology: Topology) -> Self {
        let (side, shift) = joins::marked_side(topology);
        let length = |axis: usize| topology.lengths()[axis].or(first_board().lengths()[axis]).unwrap_or(1).to_string();
        Self { kind: topology.edges(), lengths: [0, 1].map(length), side, shift: shift.to_string() }
    }

    fn has_length(&self, side: usize) -> bool {
        match self.kind {
            "none" => false,
            "tube" | "strip" => side == self.side,
            "sphere" => side == 0,
            _ => true,
        }
    }

    fn has_shift(&self) -> bool {
        matches!(self.kind, "shifted" | "klein")
    }

    /// Goes by way of Golly's notation.
    fn topology(&self) -> Result<Topology, String> {
        let not_whole = |text: &str| format!("{text:?} is not a whole number");
        let [width, height] = [0, 1].map(|side| {
            let text = &self.lengths[side];
            let length = match text.trim().parse::<u64>() {
                _ if !self.has_length(side) => 0,
                Ok(0) => return Err("a side needs at least one cell".into()),
                parsed => parsed.map_err(|_| not_whole(text))?,
            };
            if side != self.side || !self.has_shift() {
                return Ok(length.to_string());
            }
            let shift: i64 = self.shift.trim().parse().map_err(|_| not_whole(&self.shift))?;
            Ok::<_, String>(format!("{length}{}{shift:+}", if self.kind == "klein" { "*" } else { "" }))
        });
        let notation = match self.kind {
            "sphere" => format!("S{}", width?),
            "klein" => format!("K{},{}", width?, height?),
            "cross" => format!("C{},{}", width?, height?),
            "wrap" | "tube" | "shifted" => format!("T{},{}", width?, height?),
            _ => format!("P{},{}", width?, height?),
        };
        notation.parse::<Topology>().map_err(|error| error.to_string())
    }

    /// Returns the topology, if what is typed makes one.
    pub(super) fn show(&mut self, ui: &mut Ui) -> Option<Topology> {
        let label = ui.weak("Edges");
        let chosen = KINDS.iter().find(|(kind, _)| *kind == self.kind).map_or("", |(_, label)| label);
        let kinds = ComboBox::from_id_salt("edges").selected_text(chosen).width(ui.available_width()).height(400.0);
        let kinds = kinds.show_ui(ui, |ui| {
            for (kind, label) in KINDS {
                if ui.selectable_value(&mut self.kind, kind, label).changed() {
                    self.shift = u8::from(kind == "shifted").to_string();
                }
            }
        });
        kinds.response.labelled_by(label.id);
        let sides = match self.kind {
            "tube" | "strip" => Some(["Upright", "Lying"]),
            "shifted" | "klein" => Some(["Top and bottom", "Sides"]),
            _ => None,
        };
        if let Some(sides) = sides {
            ui.horizontal(|ui| {
                for (side, label) in sides.into_iter().enumerate() {
                    ui.selectable_value(&mut self.side, side, label);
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
