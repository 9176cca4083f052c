//! All that the editor keeps on the disk: patterns, the workspace, unsaved work and the settings.

mod files;
mod folders;
mod leaving;
mod opening;
mod recovery;
mod saving;
mod settings;
mod unsaved;
mod workspace;

use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::time::Instant;

use files::PatternFile;
pub use folders::Folders;
use lifeboard_engine::World;
use lifeboard_formats::{Document, Error, Format, Workspace};
use recovery::Recovery;
pub(crate) use settings::Settings;
use settings::SettingsFile;
use workspace::WorkspaceFile;
pub(super) use workspace::samples;

use super::context::Context;
use super::feedback::{Answer, Feedback, Intent, SaveRequest};
use super::jobs::{Job, Wait};
use super::tab::Tab;

pub(crate) struct Storage {
    /// Each file that has been open, since undo can go back to it. A [`Tab`] knows its own by its index.
    files: Vec<PatternFile>,
    workspace: WorkspaceFile,
    recovery: Recovery,
    settings: SettingsFile,
    opening: Job<opening::Opened>,
    saving: Job<saving::Saved>,
    exporting: Job<saving::Exported>,
    /// The saves that wait for the one under way.
    waiting_saves: VecDeque<SaveRequest>,
    /// What to do once the save that the user is naming a file for has succeeded.
    after_save: Option<Intent>,
}

impl Storage {
    pub(super) fn new(folders: &Folders, tab: &Tab) -> Self {
        Self {
            files: vec![PatternFile { revision: Some(tab.revision()), ..PatternFile::default() }],
            workspace: WorkspaceFile::new(folders.default_workspace(), folders.data.clone(), tab),
            recovery: Recovery::new(&folders.state),
            settings: SettingsFile::open(folders.settings()),
            opening: Job::default(),
            saving: Job::default(),
            exporting: Job::default(),
            waiting_saves: VecDeque::new(),
            after_save: None,
        }
    }

    pub(crate) fn settings(&self) -> &Settings {
        self.settings.get()
    }

    pub(super) fn change_settings(&mut self, feedback: &mut Feedback, change: impl FnOnce(&mut Settings)) {
        self.settings.change(feedback, change);
    }

    /// For a result that is shown there. The user did not choose this, so it is no reason to write the settings.
    pub(super) fn show_side_panel(&mut self) {
        self.settings.change_unwritten(|settings| settings.side_panel = true);
    }

    pub(crate) fn workspace_path(&self) -> &Path {
        self.workspace.path()
    }

    pub(super) fn write_slots(&mut self, context: &mut Context) -> Result<(), Error> {
        self.workspace.write(context)
    }

    pub(super) fn write_slots_to(&mut self, context: &mut Context, path: PathBuf) -> Result<(), Error> {
        self.workspace.write_to(context, path)
    }

    /// A number that rises whenever another pattern is begun.
    pub(super) fn files_opened(&self) -> usize {
        self.files.len()
    }

    /// How many earlier editors left work behind.
    pub(crate) fn recoverable_count(&self) -> usize {
        self.recovery.recoverable_count()
    }

    pub(crate) fn path(&self, tab: &Tab) -> Option<&Path> {
        self.files[tab.file()].path.as_deref()
    }

    /// The format to offer for saving.
    pub(crate) fn format(&self, tab: &Tab) -> Format {
        self.files[tab.file()].format.unwrap_or(Format::Rle)
    }

    /// Whether there are edits that no file holds. Generations do not count, since running makes them again.
    pub(super) fn is_modified(&self, tab: &Tab) -> bool {
        let file = &self.files[tab.file()];
        file.revision != Some(tab.revision()) && !(file.path.is_none() && tab.is_blank())
    }

    /// Does something, after asking about unsaved work if it would be lost.
    pub(super) fn confirm_then(&mut self, context: &mut Context, intent: Intent) {
        // Another workspace leaves the pattern as it is.
        let keeps_pattern = matches!(&intent, Intent::Open(path) if Workspace::is_at(path));
        if keeps_pattern || !self.is_modified(&context.tab) {
            return self.carry_out(context, intent);
        }
        let choices = [
            ("Save", Answer::SaveFirst(intent.clone())),
            ("Don't save", Answer::Discard(intent)),
            ("Cancel", Answer::Nothing),
        ];
        context.feedback.ask("Save the pattern?", "It has changes that are not saved.".into(), choices);
    }

    pub(super) fn carry_out(&mut self, context: &mut Context, intent: Intent) {
        match intent {
            Intent::New(topology) => {
                let world = World::default().with_rule(context.tab.world().rule().clone()).with_topology(topology);
                self.begin_new(context, Document::new(world));
            }
            Intent::Open(path) => self.open(context, path),
            Intent::Restore => self.restore(context),
            Intent::Close => self.close(context),
        }
    }

    /// Takes up finished work, and keeps unsaved work when that is due. Returns when to come again.
    pub(super) fn tick(&mut self, context: &mut Context, now: Instant) -> Option<Instant> {
        self.take_opened(context);
        self.take_saved(context, Wait::No);
        self.take_exported(context);
        self.keep_unsaved_work_when_due(context, now)
    }
}
