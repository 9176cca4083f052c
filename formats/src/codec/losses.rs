//! The one list of what each format can hold, and the warnings that follow from it.

use lifeboard_engine::model::Surface;
use lifeboard_engine::{Rect, Size, Topology, World};

use crate::document::Document;
use crate::error::{Warning, WarningKind};
use crate::format::Format;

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
    /// Where a pattern of the plane lies.
    position: bool,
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
            position: true,
            cells: true,
            states: true,
        };
        let only_cells = Holds {
            notes: false,
            rule: false,
            rule_file: false,
            surfaces: Surfaces::Plane,
            position: false,
            cells: true,
            states: false,
        };
        match self {
            Self::Rle | Self::Macrocell => all,
            Self::Life105 => Holds { rule_file: false, surfaces: Surfaces::Plane, states: false, ..all },
            Self::Cells => Holds { notes: true, ..only_cells },
            Self::Life106 => Holds { position: true, ..only_cells },
            Self::Grid | Self::Csv | Self::Json | Self::Npy => {
                Holds { surfaces: Surfaces::DeadEdges, states: true, ..only_cells }
            }
            Self::Board | Self::Pbm => Holds { surfaces: Surfaces::DeadEdges, ..only_cells },
            Self::Apgcode => Holds { cells: false, states: true, ..only_cells },
        }
    }

    /// Those that hold notes hold the generation too.
    pub(crate) fn holds_notes(self) -> bool {
        self.holds().notes
    }

    pub(crate) fn holds_states(self) -> bool {
        self.holds().states
    }

    pub(crate) fn holds_position(self) -> bool {
        self.holds().position
    }

    /// The world as this format holds it. Under B0 a table has the cells that are really alive, within the bounds if there
    /// is no board, and any other format those that differ from the background.
    pub fn view(self, world: &World) -> World {
        if !self.is_table() {
            return world.clone().against_background();
        }
        let bounds = world.extent().filter(|_| world.background() && world.topology().size().is_none());
        let board = bounds.and_then(|bounds| Some((Size::of(&bounds).ok()?, bounds)));
        let Some((size, Rect { corner, .. })) = board else { return world.clone().with_true_states() };
        let cells = world.pattern().shift(&-&corner);
        world.clone().with_topology(Topology::Bounded(size)).with_pattern(cells).with_true_states()
    }

    /// What of a document this format would lose.
    pub fn losses(self, document: &Document) -> Vec<Warning> {
        self.losses_in_form(&document.plain())
    }

    /// What a document loses in this format if a table keeps its form, which may hold its comments.
    pub(crate) fn losses_in_form(self, document: &Document) -> Vec<Warning> {
        let (holds, world) = (self.holds(), &document.world);
        let (rule, topology, has_states) = (world.rule(), world.topology(), !world.pattern().is_binary());
        let mut warnings = Vec::new();
        let mut warn = |kind, loss: String| warnings.push(Warning::new(kind, format!("the {self} format {loss}")));
        if !holds.rule && !rule.is_life() {
            let is_unreadable = holds.states && has_states;
            let result =
                if is_unreadable { "without which its states cannot be read back" } else { "and reads back as B3/S23" };
            warn(WarningKind::RuleLost, format!("cannot hold the rule {rule}, {result}"));
        } else if !holds.rule_file && rule.definition().is_some() {
            warn(WarningKind::RuleLost, format!("holds only the name of {rule}, and needs its rule file"));
        }
        if !holds.states && has_states {
            warn(WarningKind::StatesLost, format!("holds two states, so the others of {rule} are lost"));
        }
        let becomes = match holds.surfaces {
            Surfaces::Plane if topology != Topology::Plane => Some("a pattern of the unbounded plane"),
            Surfaces::DeadEdges if topology.kind() != Surface::Bounded => Some("a board with dead edges"),
            _ => None,
        };
        if let Some(becomes) = becomes {
            warn(WarningKind::TopologyLost, format!("cannot hold the {topology}, and reads back as {becomes}"));
        }
        if document.has_notes() && !holds.notes && !document.form_in(self).is_some_and(|form| form.holds_notes()) {
            warn(WarningKind::NotesLost, "cannot hold the name, author and comments".into());
        }
        if !holds.cells {
            warn(WarningKind::PhaseLost, "holds the object, and not its place, phase or orientation".into());
        }
        warnings
    }
}
