//! The user's folders.

use std::path::{Path, PathBuf};

const WORKSPACE: &str = "LIFE.DAT";

#[derive(Clone)]
pub struct Folders {
    /// Where the program was started, unless that is no place for a workspace.
    current: Option<PathBuf>,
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

    pub(super) fn settings(&self) -> PathBuf {
        self.config.join("settings.ron")
    }
}
