//! How a trial ends, in one line.

use std::fmt;

use lifeboard_engine::Count;

use crate::editor::words::number;

#[derive(Clone, PartialEq)]
pub(super) enum Ending {
    Settled {
        lifespan: u64,
        /// The objects that are left, or the cells if there is a period.
        size: u64,
        /// The period with which all that was there at the start comes back, if it does.
        period: Option<u64>,
        /// The new objects in words: those that the board would not have by itself, and that do not just come back.
        names: Option<String>,
    },
    Growing,
    Active,
    /// The rule has no census.
    Unknown,
}

impl Ending {
    /// Its description without any generation, by which fits are grouped.
    pub(super) fn label(&self) -> String {
        match self {
            Self::Settled { period: Some(period), names: None, .. } => format!("Stable, period {period}"),
            Self::Settled { period: Some(period), names: Some(names), .. } => {
                format!("Stable, period {period}, and leaves {names}")
            }
            Self::Settled { names: None, .. } => "Vanishes".into(),
            Self::Settled { names: Some(names), .. } => format!("Leaves {names}"),
            Self::Growing => "Keeps growing".into(),
            Self::Active => "Stays active".into(),
            Self::Unknown => "Makes contact".into(),
        }
    }

    /// The cleanest is the lowest.
    pub(super) fn rank(&self) -> (u8, u64) {
        match *self {
            Self::Settled { period: Some(_), names: None, size, .. } => (0, size),
            Self::Settled { period: Some(_), size, .. } => (1, size),
            Self::Settled { size, .. } => (2, size),
            Self::Growing => (3, 0),
            Self::Active | Self::Unknown => (4, 0),
        }
    }
}

pub(crate) struct Verdict {
    /// The generation from which ages count, and the last age that was looked at.
    pub(super) start: Count,
    pub(super) limit: u64,
    pub(super) contact: Option<u64>,
    /// There is none where the piece touches nothing of what is on the board.
    pub(super) ending: Option<Ending>,
}

impl Verdict {
    /// Whether a longer trial could not change it.
    pub(super) fn is_final(&self) -> bool {
        matches!(self.ending, Some(Ending::Settled { .. } | Ending::Unknown))
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let at = |age: u64| number(&(&self.start + &age.into()));
        let ending = match &self.ending {
            None => return write!(formatter, "No contact up to generation {}", at(self.limit)),
            Some(ending @ Ending::Settled { period: Some(_), .. }) => return formatter.write_str(&ending.label()),
            Some(Ending::Settled { lifespan, names: None, .. }) => format!(" vanishes at {}", at(*lifespan)),
            Some(Ending::Settled { lifespan: 0, names: Some(names), .. }) => format!(" stays {names}"),
            Some(Ending::Settled { lifespan, names: Some(names), .. }) => {
                format!(" settles at {} into {names}", at(*lifespan))
            }
            Some(Ending::Growing) => " keeps growing".into(),
            Some(Ending::Active) => format!(" is still active at {}", at(self.limit)),
            Some(Ending::Unknown) => String::new(),
        };
        match (self.contact, ending.is_empty()) {
            (Some(age), true) => write!(formatter, "First contact at {}", at(age)),
            (Some(age), false) => write!(formatter, "First contact at {},{ending}", at(age)),
            (None, true) => formatter.write_str("No contact"),
            (None, false) => write!(formatter, "Alone, it{ending}"),
        }
    }
}
