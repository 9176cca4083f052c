//! The one list of what each format can hold, and the warnings that follow from it.

use lifeboard_engine::{Topology, World};

use crate::{Document, Format, Warning, WarningKind};

/// The surfaces that a format can hold.
#[derive(Clone, Copy, PartialEq)]
enum Surfaces {
    Any,
    Plane,
    DeadEdges,
}

struct Holds {
    /// The name, author and comments.
    notes: bool,
    rule: bool,
    /// The definition of a rule that has one.
    rule_file: bool,
    surfaces: Surfaces,
    /// What it writes reads back at a generation of the same parity, or means the same at generation 0.
    parity: bool,
    /// The cells as they are, and not only the object that they are a phase of.
    cells: bool,
    /// States above 1.
    states: bool,
}

impl Format {
    fn holds(self) -> Holds {
        let all = Holds {
            notes: true,
            rule: true,
            rule_file: true,
            surfaces: Surfaces::Any,
            parity: true,
            cells: true,
            states: true,
        };
        let only_cells = Holds {
            notes: false,
            rule: false,
            rule_file: false,
            surfaces: Surfaces::Plane,
            parity: false,
            cells: true,
            states: false,
        };
        match self {
            Self::Rle | Self::Macrocell => all,
            Self::Life105 => Holds { rule_file: false, surfaces: Surfaces::Plane, states: false, ..all },
            Self::Cells => Holds { rule: false, rule_file: false, surfaces: Surfaces::Plane, states: false, ..all },
            Self::Life106 => only_cells,
            Self::Grid | Self::Csv | Self::Json | Self::Npy => {
                Holds { surfaces: Surfaces::DeadEdges, states: true, ..only_cells }
            }
            Self::Board | Self::Pbm => Holds { surfaces: Surfaces::DeadEdges, ..only_cells },
            Self::Apgcode => Holds { parity: true, cells: false, states: true, ..only_cells },
        }
    }

    pub(crate) fn loses_states(self, world: &World) -> bool {
        !self.holds().states && world.states().planes().len() > 1
    }

    /// What writing this world would lose that changes how it evolves.
    pub fn losses(self, world: &World) -> Vec<Warning> {
        let (holds, topology) = (self.holds(), world.topology());
        let mut warnings = Vec::new();
        if !holds.rule && !world.rule().is_life() {
            let has_states = holds.states && world.states().planes().len() > 1;
            let result =
                if has_states { "without which its states cannot be read back" } else { "and reads back as B3/S23" };
            let message = format!("the {self} format cannot hold the rule {}, {result}", world.rule());
            warnings.push(Warning::new(WarningKind::RuleLost, message));
        } else if !holds.rule_file && world.rule().definition().is_some() {
            let message = format!("the {self} format holds only the name of {}, and needs its rule file", world.rule());
            warnings.push(Warning::new(WarningKind::RuleLost, message));
        }
        if self.loses_states(world) {
            let message = format!("the {self} format holds two states, so the others of {} are lost", world.rule());
            warnings.push(Warning::new(WarningKind::StatesLost, message));
        }
        if !holds.parity && world.rule().background(world.generation()) != world.rule().background(&0u8.into()) {
            let message = format!(
                "the {self} format cannot hold the generation, and under {} these cells mean something else in an even one",
                world.rule()
            );
            warnings.push(Warning::new(WarningKind::GenerationLost, message));
        }
        let becomes = match holds.surfaces {
            Surfaces::Plane if topology != Topology::Plane => "a pattern of the unbounded plane",
            Surfaces::DeadEdges if !matches!(topology, Topology::Bounded(_)) => "a board with dead edges",
            _ => return warnings,
        };
        let message = format!("the {self} format cannot hold the {topology}, and reads back as {becomes}");
        warnings.push(Warning::new(WarningKind::TopologyLost, message));
        warnings
    }

    /// As [`Format::losses`], and what else of a document would be lost that the user may have meant to keep.
    pub fn all_losses(self, document: &Document) -> Vec<Warning> {
        let holds = self.holds();
        let mut warnings = self.losses(&document.world);
        if !holds.notes && (document.name.is_some() || document.author.is_some() || !document.comments.is_empty()) {
            let message = format!("the {self} format cannot hold the name, author and comments");
            warnings.push(Warning::new(WarningKind::NotesLost, message));
        }
        if !holds.cells {
            let message = format!("the {self} format holds the object, and not its place, phase or orientation");
            warnings.push(Warning::new(WarningKind::PhaseLost, message));
        }
        warnings
    }
}
