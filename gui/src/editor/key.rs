//! Keys, as our own type.

use std::fmt;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Keymap {
    #[default]
    Standard,
    /// The keys of Steve Ward's LIFE (1980).
    Classic,
}

/// A key with its modifiers, spelt as the command table spells it: `g`, `G`, `Left`, `Ctrl+Shift+Z`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Key(String);

impl Key {
    /// A character that was typed. Shift is already part of it.
    pub(crate) fn typed(character: char) -> Self {
        Self(character.into())
    }

    /// A key that types nothing, or any key with Ctrl or Alt. Cmd counts as Ctrl.
    pub(crate) fn named(name: &str, ctrl: bool, alt: bool, shift: bool) -> Self {
        let modifiers = [(ctrl, "Ctrl+"), (alt, "Alt+"), (shift, "Shift+")].into_iter().filter(|(held, _)| *held);
        Self(modifiers.map(|(_, prefix)| prefix).chain([name]).collect())
    }

    pub(crate) fn as_str(&self) -> &str {
        &self.0
    }

    pub(crate) fn letter(&self) -> Option<char> {
        self.0.parse().ok().filter(char::is_ascii_alphabetic)
    }
}

impl fmt::Display for Key {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}
