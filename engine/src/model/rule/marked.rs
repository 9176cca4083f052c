//! History, Super and Investigator: a two-state rule with further states that mark cells, or act on their neighbours.
//!
//! What the states do is in `kernel/states/marked.rs`.

use super::{Family, Rule, Spelling};
use crate::model::pattern::Pattern;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Markers {
    History,
    Super,
    Investigator,
}

/// Each state's name and colour. The first seven of Super are those of History.
const SUPER: [(&str, u32); 26] = [
    ("dead", 0x101014),
    ("alive", 0x00ff00),
    ("once alive", 0x0000a0),
    ("marked, alive", 0xd8ffd8),
    ("marked, dead", 0xff0000),
    ("marked at the start, alive", 0xffff00),
    ("boundary", 0x606060),
    ("second mark, alive", 0xff69b4),
    ("second mark, dead", 0x80174f),
    ("first trail, alive", 0x00bfff),
    ("first trail, dead", 0x004060),
    ("second trail, alive", 0x40e0d0),
    ("second trail, dead", 0x185a52),
    ("no trail, alive", 0xffffff),
    ("eraser", 0xff6347),
    ("no trail, alive, orange", 0xffa500),
    ("label that is erased", 0x96703c),
    ("no trail, alive, olive", 0xb4c832),
    ("cycling label, first", 0xa03ca0),
    ("no trail, alive, violet", 0xb482ff),
    ("cycling label, third", 0x503c96),
    ("no trail, alive, blue", 0x6e96ff),
    ("cycling label, second", 0x3c6478),
    ("no trail, alive, peach", 0xffc8a0),
    ("label that starts to cycle", 0x3c783c),
    ("no trail, alive, grey", 0xbebebe),
];

const INVESTIGATOR: [(&str, u32); 21] = [
    ("dead", 0x101014),
    ("alive", 0x00ec5b),
    ("kills, counts as alive", 0x00c0ff),
    ("kills, counts as dead", 0xfe0000),
    ("counts as alive", 0xfefefe),
    ("counts as dead", 0x757575),
    ("kills, alternates, alive now", 0xfe8ad8),
    ("kills, alternates, dead now", 0x96286e),
    ("gives birth, counts as alive", 0xfefe00),
    ("gives birth, counts as dead", 0x8c7800),
    ("alternates, alive now", 0xc8b4fe),
    ("alternates, dead now", 0x5a46a0),
    ("gives birth, alternates, alive now", 0xfeb450),
    ("gives birth, alternates, dead now", 0xa0500a),
    ("kills and gives birth", 0xfe00fe),
    ("counts as alive beside a live cell", 0xa0dcc8),
    ("kills, counts as alive beside a live cell", 0x0064fe),
    ("counts as alive for births", 0x96c83c),
    ("counts as alive for survivals", 0x1e8c82),
    ("alternates, alive for births now", 0xd2e696),
    ("alternates, alive for survivals now", 0x46643c),
];

impl Markers {
    /// The state of History and Super that kills its live neighbours.
    pub(crate) const BOUNDARY: u8 = 6;

    pub(super) fn states(self) -> usize {
        match self {
            Self::History => 7,
            Self::Super => SUPER.len(),
            Self::Investigator => INVESTIGATOR.len(),
        }
    }

    pub(super) fn word(self) -> &'static str {
        match self {
            Self::History => "History",
            Self::Super => "Super",
            Self::Investigator => "Investigator",
        }
    }

    pub(super) fn legend(self, state: u8) -> (&'static str, [u8; 3]) {
        let (name, color) = if self == Self::Investigator { &INVESTIGATOR[..] } else { &SUPER }[usize::from(state)];
        let [_, channels @ ..] = color.to_be_bytes();
        (name, channels)
    }
}

/// The two-state part of a rule, and its markers if it ends in their word.
pub(super) fn split(text: &str) -> Option<(&str, Markers)> {
    [Markers::History, Markers::Super, Markers::Investigator].into_iter().find_map(|markers| {
        let (base, word) = text.split_at_checked(text.len().checked_sub(markers.word().len())?)?;
        word.eq_ignore_ascii_case(markers.word()).then_some((base.trim_end(), markers))
    })
}

pub(super) fn with_markers(base: Rule, markers: Markers) -> Result<Rule, String> {
    let obstacle = match base.spelling {
        _ if base.family != Family::TwoState => "must follow a rule of two states and range 1",
        Spelling::Wolfram(_) => "cannot follow one of Wolfram's rules",
        _ if base.alternates() => "cannot follow a B0 rule whose background alternates",
        _ => return Ok(Rule { family: Family::Marked(markers), ..base }),
    };
    Err(format!("{} {obstacle}", markers.word()))
}

impl Rule {
    /// Whether it is a History, Super or Investigator rule, whose states above 1 mark cells.
    pub fn has_marks(&self) -> bool {
        matches!(self.family, Family::Marked(_))
    }

    /// The two-state rule that History, Super or Investigator adds its states to. Any other rule stays as it is.
    pub fn without_marks(&self) -> Self {
        if self.has_marks() { Self { family: Family::TwoState, ..self.clone() } } else { self.clone() }
    }

    /// The cells of a pattern that are alive, in state 1. Under History and Super those are the odd states, and under
    /// Investigator state 1. Under other rules, every state but 0 is alive.
    pub fn live_cells(&self, pattern: &Pattern) -> Pattern {
        match self.family {
            Family::Marked(Markers::Investigator) => pattern.cells_in(1),
            Family::Marked(_) => pattern.plane(0).into(),
            _ => pattern.occupied().clone().into(),
        }
    }

    /// The pattern without the states that only mark cells. Of History and Super, that leaves the live cells and the
    /// boundary.
    pub(crate) fn acting_cells(&self, pattern: &Pattern) -> Pattern {
        let Family::Marked(Markers::History | Markers::Super) = self.family else { return pattern.clone() };
        pattern.cells_in(Markers::BOUNDARY).in_state(Markers::BOUNDARY) | self.live_cells(pattern)
    }
}
