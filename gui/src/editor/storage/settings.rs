//! The preferences that are kept from one start to the next.

use std::path::{Path, PathBuf};

use lifeboard_formats::store::{StoredKind, Versioned};
use lifeboard_formats::{Error, ErrorKind};
use serde::{Deserialize, Serialize};

use crate::editor::bindings::OwnKeys;
use crate::editor::feedback::Feedback;
use crate::editor::key::Keymap;
use crate::editor::tab::Coloring;

const MAX_RECENT_FILES: usize = 10;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Settings {
    version: u32,
    pub(in crate::editor) keymap: Keymap,
    pub(crate) dark: bool,
    pub(crate) grid_lines: bool,
    pub(crate) side_panel: bool,
    /// The latest first.
    pub(crate) recent: Vec<PathBuf>,
    /// Whether the outcome of a ghost is worked out.
    pub(crate) preview: bool,
    pub(crate) coloring: Coloring,
    /// The user's folders in the library.
    pub(crate) folders: Vec<PathBuf>,
    pub(crate) keys: OwnKeys,
    /// The live cells in a hundred, of a random fill.
    pub(crate) density: u8,
    /// Red, green and blue of dead cells and of live ones, in place of the theme's.
    pub(crate) colors: Option<[[u8; 3]; 2]>,
    /// The window's width and height, once the user has changed them.
    pub(crate) window: Option<[u32; 2]>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            version: Self::VERSION,
            keymap: Keymap::Standard,
            dark: true,
            grid_lines: true,
            side_panel: true,
            recent: Vec::new(),
            preview: true,
            coloring: Coloring::Plain,
            folders: Vec::new(),
            keys: OwnKeys::default(),
            density: 50,
            colors: None,
            window: None,
        }
    }
}

impl Versioned for Settings {
    const KIND: StoredKind = StoredKind::Settings;
    /// Version 1 lacks the fields from `preview` on, and version 2 those from `density` on.
    const VERSION: u32 = 3;
}

/// The settings in a file, or the defaults if there is none.
fn load(path: &Path) -> Result<Settings, Error> {
    match Settings::load(path) {
        Err(error) if error.kind() == ErrorKind::Io(std::io::ErrorKind::NotFound) => Ok(Settings::default()),
        loaded => loaded,
    }
}

/// The settings in force, and the file that keeps them.
pub(super) struct SettingsFile {
    path: PathBuf,
    settings: Settings,
}

impl SettingsFile {
    /// A file that cannot be read gives the defaults, and is reported at the first change.
    pub(super) fn open(path: PathBuf) -> Self {
        Self { settings: Settings { version: Settings::VERSION, ..load(&path).unwrap_or_default() }, path }
    }

    pub(super) fn get(&self) -> &Settings {
        &self.settings
    }

    /// Changes the settings without writing the file. The next write includes the change.
    pub(super) fn change_unwritten(&mut self, change: impl FnOnce(&mut Settings)) {
        change(&mut self.settings);
    }

    /// Changes the settings, and their file unless that is one that we cannot read or is of a newer Lifeboard.
    pub(super) fn change(&mut self, feedback: &mut Feedback, change: impl FnOnce(&mut Settings)) {
        let stored = load(&self.path);
        if let Ok(stored) = &stored {
            // Another editor may have added recent files since this one started.
            self.settings.recent = stored.recent.clone();
        }
        change(&mut self.settings);
        if let Err(error) = stored.and_then(|_| self.settings.save(&self.path)) {
            feedback.warn(format!("The settings were not kept, and their file is left as it is: {error}"));
        }
    }

    pub(super) fn add_recent(&mut self, feedback: &mut Feedback, path: &Path) {
        // RON has no way to write a name that is not Unicode.
        let Some(path) = std::path::absolute(path).ok().filter(|path| path.to_str().is_some()) else { return };
        self.change(feedback, |settings| {
            settings.recent.retain(|recent| *recent != path);
            settings.recent.insert(0, path);
            settings.recent.truncate(MAX_RECENT_FILES);
        });
    }
}
