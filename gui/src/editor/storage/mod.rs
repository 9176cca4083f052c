//! All that the editor keeps on the disk: patterns, the workspace, unsaved work and the settings.

mod export;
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
use std::time::{Duration, Instant};

pub(crate) use export::ExportPreview;
use files::PatternFile;
pub use folders::Folders;
use lifeboard_formats::{Error, Format};
use recovery::{Offer, Recovery};
pub(crate) use settings::Settings;
use settings::SettingsFile;
use workspace::WorkspaceFile;
pub(super) use workspace::samples;

use super::context::Context;
use super::feedback::{Answer, Feedback, Intent, SavePlan, SaveRequest};
use super::first_board;
use super::jobs::Job;
use super::tab::Tab;

pub(crate) struct Storage {
    /// Each file that has been open, since its save may outlast its tab. A [`Tab`] knows its own by its index.
    files: Vec<PatternFile>,
    workspace: WorkspaceFile,
    recovery: Recovery,
    settings: SettingsFile,
    opening: Job<opening::Opened>,
    saving: Job<saving::Saved>,
    exports: export::Exports,
    /// The saves that wait for the one under way.
    waiting_saves: VecDeque<SaveRequest>,
    /// The save that the user is naming a file for.
    being_named: SavePlan,
    /// While the window is being closed: the revisions that the user has agreed to lose.
    discarded: Vec<u64>,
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
            exports: export::Exports::default(),
            waiting_saves: VecDeque::new(),
            being_named: SavePlan::default(),
            discarded: Vec::new(),
        }
    }

    pub(crate) fn settings(&self) -> &Settings {
        self.settings.get()
    }

    pub(super) fn change_settings(&mut self, feedback: &mut Feedback, change: impl FnOnce(&mut Settings)) {
        self.settings.change(feedback, change);
    }

    /// Opens the side panel to show a result. The user did not choose this, so it is no reason to write the settings.
    pub(super) fn show_side_panel(&mut self) {
        self.settings.change_unwritten(|settings| settings.side_panel = true);
    }

    pub(crate) fn workspace_path(&self) -> &Path {
        self.workspace.path()
    }

    pub(super) fn write_slots(&mut self, tab: &mut Tab, feedback: &mut Feedback) -> Result<(), Error> {
        self.workspace.write(tab, feedback)
    }

    pub(super) fn write_slots_to(
        &mut self,
        tab: &mut Tab,
        feedback: &mut Feedback,
        path: PathBuf,
    ) -> Result<(), Error> {
        self.workspace.write_to(tab, feedback, path)
    }

    /// The latest work that an earlier editor left behind, and how many others did.
    pub(crate) fn offer(&self) -> Option<(&Offer, usize)> {
        self.recovery.offer()
    }

    /// What a tab is called.
    pub(crate) fn name(&self, tab: &Tab) -> String {
        let file = self.path(tab).and_then(Path::file_name).map(|name| name.to_string_lossy().into());
        let untitled = || match self.files[tab.file()].untitled {
            0 => "Untitled".into(),
            earlier => format!("Untitled {}", earlier + 1),
        };
        file.or(tab.notes().name.clone()).unwrap_or_else(untitled).replace(char::is_control, " ")
    }

    pub(crate) fn path(&self, tab: &Tab) -> Option<&Path> {
        self.files[tab.file()].path.as_deref()
    }

    /// The format to offer for saving.
    pub(crate) fn format(&self, tab: &Tab) -> Format {
        self.files[tab.file()].format.unwrap_or(Format::Rle)
    }

    /// Whether no file holds the start, or some edit. Other generations do not count, since running makes them again.
    pub(crate) fn is_modified(&self, tab: &Tab) -> bool {
        let file = &self.files[tab.file()];
        (file.revision != Some(tab.revision()) || !file.keeps_start(tab)) && !(file.path.is_none() && tab.is_blank())
    }

    pub(super) fn ask_to_close(&mut self, context: &mut Context) {
        self.discarded.clear();
        let unsaved = context.tabs().into_iter().filter(|tab| self.is_modified(tab));
        let names = Vec::from_iter(unsaved.map(|tab| self.name(tab)));
        if names.len() < 2 {
            return self.confirm_then(context, Intent::CloseWindow);
        }
        let text = format!("{} patterns are not saved: {}.", names.len(), names.join(", "));
        let choices = [
            ("Save all", Answer::SaveAll),
            ("Keep for next time", Answer::KeepAll),
            ("Discard all", Answer::DiscardAll),
            ("Cancel", Answer::Nothing),
        ];
        context.feedback.ask("Save the patterns?", text, choices);
    }

    fn would_lose(&self, intent: Intent, tab: &Tab) -> bool {
        self.is_modified(tab)
            && match intent {
                Intent::CloseTab(file) => file == tab.file(),
                Intent::CloseWindow | Intent::SaveAllAndClose => !self.discarded.contains(&tab.revision()),
            }
    }

    /// Does something, after asking about unsaved work if it would be lost.
    pub(super) fn confirm_then(&mut self, context: &mut Context, intent: Intent) {
        let is_lost = |tab: &&Tab| self.would_lose(intent, tab);
        let Some(tab) = [&context.tab].into_iter().chain(context.tabs()).find(is_lost) else {
            return self.carry_out(context, intent);
        };
        let (file, name) = (tab.file(), self.name(tab));
        if let Intent::SaveAllAndClose = intent {
            context.show_tab(file);
            return self.save(context, Some(intent));
        }
        let text = match self.files[file].revision == Some(tab.revision()) {
            true => format!("{name} holds a later generation, and the start is in no file."),
            false => format!("{name} has changes that are not saved."),
        };
        let choices =
            [("Save", Answer::SaveFirst(intent)), ("Don't save", Answer::Discard(intent)), ("Cancel", Answer::Nothing)];
        context.show_tab(file);
        context.feedback.ask("Save the pattern?", text, choices);
    }

    /// Goes on with an intent, once the user has said what becomes of the tab that is shown.
    pub(super) fn carry_out(&mut self, context: &mut Context, intent: Intent) {
        match intent {
            Intent::CloseTab(file) => {
                if context.hidden.is_empty() && file == context.tab.file() {
                    self.begin_empty(context, first_board());
                }
                context.remove_tab(file);
                if context.hidden.is_empty() && self.path(&context.tab).is_none() {
                    self.files[context.tab.file()].untitled = 0;
                }
            }
            Intent::CloseWindow | Intent::SaveAllAndClose => {
                // No tab goes before the last answer, which may be to cancel.
                self.discarded.push(context.tab.revision());
                if !context.tabs().into_iter().any(|tab| self.would_lose(intent, tab)) {
                    return self.close(context);
                }
                self.confirm_then(context, intent);
            }
        }
    }

    /// Takes up finished work, and keeps unsaved work when that is due. Returns when to come again.
    pub(super) fn tick(&mut self, context: &mut Context, now: Instant) -> Option<Instant> {
        self.take_opened(context);
        self.take_saved(context, Duration::ZERO);
        self.take_exported(&mut context.feedback);
        self.keep_unsaved_work_when_due(context, now)
    }
}
