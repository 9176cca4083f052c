//! The commands that change the settings.

use std::path::PathBuf;

use super::storage::Settings;
use super::{Coloring, Command, Editor, Key, Keymap};

impl Editor {
    pub(super) fn change_settings(&mut self, change: impl FnOnce(&mut Settings)) {
        self.storage.change_settings(&mut self.context.feedback, change);
    }

    pub(super) fn set_keymap(&mut self, keymap: Keymap) {
        self.keymap = keymap;
        self.change_settings(|settings| settings.keymap = keymap);
    }

    pub(super) fn bind(&mut self, command: Command, key: Option<&Key>) {
        let previous = key.and_then(|key| self.bindings().command(key)).filter(|&other| other != command);
        self.context.feedback.clear_message();
        if let Some((key, previous)) = key.zip(previous) {
            let label = previous.entry().map_or("Its slot", |entry| entry.label);
            self.context.feedback.warn(format!("{key} is taken from: {label}"));
        }
        self.change_settings(|settings| settings.keys.bind(command, key));
    }

    pub(super) fn toggle_coloring(&mut self, chosen: Coloring) {
        let coloring = if self.settings().coloring == chosen { Coloring::Plain } else { chosen };
        self.context.playback.coloring = coloring;
        if coloring != Coloring::Plain && self.playback().mode().is_none() {
            self.context.feedback.say("This shows as the pattern runs or steps");
        }
        self.change_settings(|settings| settings.coloring = coloring);
    }

    pub(super) fn add_folder(&mut self, folder: PathBuf) {
        self.library.browse(&mut self.context.jobs, Some(folder.clone()));
        self.show_page(super::Page::Library);
        // RON has no way to write a name that is not Unicode.
        if folder.to_str().is_some() && !self.settings().folders.contains(&folder) {
            self.change_settings(|settings| {
                // Another editor may have added it in the meantime.
                settings.folders.retain(|known| *known != folder);
                settings.folders.push(folder);
            });
        }
    }
}
