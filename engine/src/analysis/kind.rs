//! The answers to "what is it?".

use std::fmt;

use strum::{EnumString, IntoStaticStr};

/// What a pattern is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, EnumString, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Kind {
    /// No cell is alive.
    Empty,
    /// It never changes.
    StillLife,
    /// It comes back in the same place.
    Oscillator,
    /// It comes back in another place.
    Spaceship,
    /// A part repeats in its place, and nothing that it sends out is on its way to meet anything.
    Gun,
    /// As a gun, but it moves, and leaves only spaceships.
    Rake,
    /// As a gun, but it moves, and leaves anything else.
    Puffer,
    /// It was still growing at the end of the run, which does not prove that it always will.
    Growing,
    /// It turns into objects, or dies.
    Settles,
    /// None of the others, within the limit.
    Unknown,
}

impl Kind {
    /// One word for programs, such as `still-life`.
    pub fn word(self) -> &'static str {
        self.into()
    }
}

/// For people, as in `still life`.
impl fmt::Display for Kind {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(if *self == Self::StillLife { "still life" } else { self.word() })
    }
}
