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

impl Settings {
    /// Takes the lists that another editor has changed since `base`, so that what is added here joins them.
    fn adopt_lists(&mut self, base: &Self, stored: &Self) {
        self.recent.clone_from(&stored.recent);
        if stored.folders != base.folders {
            self.folders.clone_from(&stored.folders);
        }
        if stored.keys != base.keys {
            self.keys.clone_from(&stored.keys);
        }
    }

    /// What to write. A choice that has not been changed here since `base` stays as another editor may have stored it.
    fn merged(&self, base: &Self, stored: &Self) -> Self {
        fn latest<T: PartialEq>(own: T, base: T, stored: T) -> T {
            if own == base { stored } else { own }
        }
        Self {
            keymap: latest(self.keymap, base.keymap, stored.keymap),
            dark: latest(self.dark, base.dark, stored.dark),
            grid_lines: latest(self.grid_lines, base.grid_lines, stored.grid_lines),
            side_panel: latest(self.side_panel, base.side_panel, stored.side_panel),
            preview: latest(self.preview, base.preview, stored.preview),
            coloring: latest(self.coloring, base.coloring, stored.coloring),
            density: latest(self.density, base.density, stored.density),
            colors: latest(self.colors, base.colors, stored.colors),
            window: latest(self.window, base.window, stored.window),
            ..self.clone()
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
    /// Those that were in force at the start, or at the last write.
    base: Settings,
}

impl SettingsFile {
    /// A file that cannot be read gives the defaults, and is reported at the first change.
    pub(super) fn open(path: PathBuf) -> Self {
        let settings = Settings { version: Settings::VERSION, ..load(&path).unwrap_or_default() };
        Self { path, base: settings.clone(), settings }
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
            self.settings.adopt_lists(&self.base, stored);
        }
        change(&mut self.settings);
        match stored.and_then(|stored| self.settings.merged(&self.base, &stored).save(&self.path)) {
            Ok(()) => self.base.clone_from(&self.settings),
            Err(error) => {
                feedback.warn(format!("The settings were not kept, and their file is left as it is: {error}"))
            }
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
