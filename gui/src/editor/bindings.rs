//! Which key gives which command: by the keymap, unless the user has bound their own.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Command, Key, Keymap, TABLE};

/// For each command that has been rebound, by its name, the keys that replace those of both keymaps.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct OwnKeys(BTreeMap<String, Vec<String>>);

impl OwnKeys {
    pub(crate) fn of(&self, command: Command) -> Option<&[String]> {
        self.0.get(&format!("{command:?}")).map(Vec::as_slice)
    }

    fn holds(&self, key: &str) -> bool {
        self.0.values().flatten().any(|own| own == key)
    }

    /// Makes a key the only one of a command, and takes it from any other. With none, the keymap's keys come back.
    pub(super) fn bind(&mut self, command: Command, key: Option<&Key>) {
        self.0.remove(&format!("{command:?}"));
        if let Some(key) = key {
            self.0.values_mut().for_each(|keys| keys.retain(|own| own != key.as_str()));
            self.0.insert(format!("{command:?}"), vec![key.to_string()]);
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Bindings<'a> {
    pub(super) keymap: Keymap,
    pub(super) own: &'a OwnKeys,
}

impl<'a> Bindings<'a> {
    pub(crate) fn keys(self, command: Command) -> Vec<&'a str> {
        match (self.own.of(command), command.entry()) {
            (Some(keys), _) => keys.iter().map(String::as_str).collect(),
            (None, Some(entry)) => entry.keys(self.keymap).filter(|key| !self.own.holds(key)).collect(),
            (None, None) => Vec::new(),
        }
    }

    pub(crate) fn command(self, key: &Key) -> Option<Command> {
        let bound = TABLE.iter().map(|entry| entry.command).find(|&command| self.keys(command).contains(&key.as_str()));
        bound.or(key.letter().map(|letter| match letter {
            'A'..='Z' => Command::SaveSlot(letter.to_ascii_lowercase()),
            _ if self.keymap == Keymap::Classic => Command::FetchSlot(letter),
            _ => Command::FloatSlot(letter),
        }))
    }
}
