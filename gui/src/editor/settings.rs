//! The user's folders, and the preferences that are kept from one start to the next.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::{Editor, Keymap};

const VERSION: u32 = 1;
const MOST_RECENT_FILES: usize = 10;
const WORKSPACE: &str = "LIFE.DAT";

#[derive(Clone)]
pub struct Folders {
    /// Where the program was started, unless that is no place for a workspace.
    pub(super) current: Option<PathBuf>,
    pub(super) data: PathBuf,
    config: PathBuf,
    pub(super) state: PathBuf,
}

impl Folders {
    /// The folders that this system has for such things.
    pub(crate) fn of_user() -> Self {
        let home = std::env::home_dir().and_then(|home| home.canonicalize().ok());
        let current = std::env::current_dir()
            .ok()
            .filter(|current| current.canonicalize().ok() != home && tempfile::tempfile_in(current).is_ok());
        let Some(folders) = directories::ProjectDirs::from("", "", "lifeboard") else {
            return Self { current, ..Self::under(&std::env::temp_dir().join("lifeboard")) };
        };
        let state = folders.state_dir().unwrap_or(folders.data_local_dir()).into();
        Self { current, data: folders.data_dir().into(), config: folders.config_dir().into(), state }
    }

    /// All within one folder.
    pub fn under(root: &Path) -> Self {
        Self {
            current: Some(root.into()),
            data: root.join("data"),
            config: root.join("config"),
            state: root.join("state"),
        }
    }

    pub(super) fn default_workspace(&self) -> PathBuf {
        self.current.as_ref().unwrap_or(&self.data).join(WORKSPACE)
    }

    fn settings(&self) -> PathBuf {
        self.config.join("settings.ron")
    }
}

/// Writes one of the editor's own small files, whole or not at all.
pub(super) fn write_ron(path: &Path, value: &impl Serialize) -> anyhow::Result<()> {
    path.parent().map_or(Ok(()), std::fs::create_dir_all)?;
    let text = ron::ser::to_string_pretty(value, ron::ser::PrettyConfig::new().struct_names(true))?;
    Ok(lifeboard_formats::save_with(path, |out| Ok(writeln!(out, "{text}")?))?)
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Settings {
    version: u32,
    pub(super) keymap: Keymap,
    pub(crate) dark: bool,
    pub(crate) grid_lines: bool,
    pub(crate) side_panel: bool,
    /// The latest first.
    pub(crate) recent: Vec<PathBuf>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            version: VERSION,
            keymap: Keymap::Standard,
            dark: true,
            grid_lines: true,
            side_panel: true,
            recent: Vec::new(),
        }
    }
}

impl Settings {
    /// The settings in the user's file, or the defaults if there is none.
    pub(super) fn load(folders: &Folders) -> anyhow::Result<Self> {
        let text = match std::fs::read_to_string(folders.settings()) {
            Err(error) if error.kind() == std::io::ErrorKind::NotFound => return Ok(Self::default()),
            text => text?,
        };
        Ok(ron::from_str(&text)?)
    }
}

impl Editor {
    /// Changes the settings, and their file unless that is one that we cannot read or is of a newer Lifeboard.
    pub(super) fn change_settings(&mut self, change: impl Fn(&mut Settings)) {
        let stored = Settings::load(&self.folders);
        if let Ok(stored) = &stored {
            // Another editor may have added recent files since this one started.
            self.settings.recent = stored.recent.clone();
        }
        change(&mut self.settings);
        self.settings.version = VERSION;
        let written = stored.and_then(|stored| {
            anyhow::ensure!(stored.version == VERSION, "it is of a newer Lifeboard");
            write_ron(&self.folders.settings(), &self.settings)
        });
        if let Err(error) = written {
            self.warn(format!(
                "The settings were not kept, and {} is left as it is: {error}",
                self.folders.settings().display()
            ));
        }
    }

    pub(super) fn add_recent(&mut self, path: &Path) {
        // RON has no way to write a name that is not Unicode.
        let Some(path) = std::path::absolute(path).ok().filter(|path| path.to_str().is_some()) else { return };
        self.change_settings(|settings| {
            settings.recent.retain(|recent| *recent != path);
            settings.recent.insert(0, path.clone());
            settings.recent.truncate(MOST_RECENT_FILES);
        });
    }
}
