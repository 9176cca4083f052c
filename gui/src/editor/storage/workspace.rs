//! The workspace file, which keeps the slots.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use lifeboard_formats::store::Workspace;
use lifeboard_formats::{Error, ErrorKind};

use crate::editor::feedback::Feedback;
use crate::editor::tab::Tab;

pub(in crate::editor) fn samples() -> Workspace {
    Workspace::read(include_str!("samples.ron").as_bytes()).expect("the samples are a valid workspace")
}

pub(super) struct WorkspaceFile {
    path: PathBuf,
    /// The slots as the file held them when it was last read or written.
    written: Arc<Workspace>,
    /// The user's data folder, which is made when a workspace is first written there.
    data_folder: PathBuf,
}

impl WorkspaceFile {
    pub(super) fn new(path: PathBuf, data_folder: PathBuf, tab: &Tab) -> Self {
        Self { path, written: tab.slots().clone(), data_folder }
    }

    pub(super) fn path(&self) -> &Path {
        &self.path
    }

    /// The slots that differ from the file.
    pub(super) fn changed_slots(&self, tab: &Tab) -> Vec<char> {
        tab.slots().changes_from(&self.written)
    }

    /// Takes what a file holds as the slots, and that file as the workspace.
    fn adopt(&mut self, tab: &mut Tab, path: PathBuf, slots: Workspace) {
        self.written = Arc::new(slots);
        self.path = path;
        tab.adopt_slots(self.written.clone());
    }

    /// Starts with a file. One that is missing leaves the samples; one that cannot be read is reported.
    pub(super) fn open(&mut self, tab: &mut Tab, feedback: &mut Feedback, path: PathBuf) {
        match Workspace::load(&path) {
            Ok(slots) => return self.adopt(tab, path, slots),
            Err(error) if error.kind() == ErrorKind::Io(std::io::ErrorKind::NotFound) => {}
            Err(error) => feedback
                .show_error("The workspace cannot be read", format!("{error}\n\nThe file will be left as it is.")),
        }
        self.path = path;
    }

    /// Switches to the workspace that was read from `path`.
    pub(super) fn switch(&mut self, tab: &mut Tab, feedback: &mut Feedback, path: PathBuf, slots: Workspace) {
        feedback.say(format!("The slots are now those of {}", path.display()));
        self.adopt(tab, path, slots);
    }

    /// Writes the slots that differ from `base`.
    fn write_changes(
        &mut self,
        tab: &mut Tab,
        feedback: &mut Feedback,
        path: PathBuf,
        base: &Workspace,
    ) -> Result<(), Error> {
        if path.starts_with(&self.data_folder) {
            std::fs::create_dir_all(&self.data_folder)?;
        }
        let merged = tab.slots().save_changes(base, &path)?;
        feedback.say(format!("Wrote the slots to {}", path.display()));
        self.adopt(tab, path, merged);
        Ok(())
    }

    pub(super) fn write(&mut self, tab: &mut Tab, feedback: &mut Feedback) -> Result<(), Error> {
        self.write_changes(tab, feedback, self.path.clone(), &self.written.clone())
    }

    pub(super) fn write_if_changed(&mut self, tab: &mut Tab, feedback: &mut Feedback) -> Result<(), Error> {
        if self.changed_slots(tab).is_empty() { Ok(()) } else { self.write(tab, feedback) }
    }

    /// Writes the filled slots to another file, which becomes the workspace.
    pub(super) fn write_to(&mut self, tab: &mut Tab, feedback: &mut Feedback, path: PathBuf) -> Result<(), Error> {
        self.write_changes(tab, feedback, path, &Workspace::default())
    }
}
