//! The editor's state, and all that can be done to it. Nothing here knows of egui.
//!
//! Commands, keys and pointer events come in; effects go out. Work that may take long runs on other threads, and
//! `Editor::tick` takes up its results. The other modules each add the commands of one subject.

mod analysis;
mod board;
mod camera;
mod command;
mod dispatch;
mod files;
mod frame;
mod ghost;
mod history;
mod jobs;
mod key;
mod pointer;
mod question;
mod recovery;
mod selection;
mod settings;
mod simulator;
mod slots;
#[cfg(test)]
pub(crate) mod tests;
mod time;
mod timeline;
mod workbench;

use std::collections::VecDeque;
use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

pub use camera::Camera;
pub use command::Command;
pub(crate) use command::{Entry, Menu, TABLE};
pub(crate) use frame::Frame;
pub(crate) use key::Key;
pub use key::Keymap;
use lifeboard_engine::{Pattern, Point, Rect, Size, Topology, World};
use lifeboard_formats::{Document, Workspace};
pub use pointer::Pointer;
pub(crate) use pointer::Tool;
pub(crate) use question::Intent;
pub use settings::Folders;
pub(crate) use time::Run;

/// Called from any thread when `Editor::tick` has something to take up.
pub type Wake = Arc<dyn Fn() + Send + Sync>;

/// Something that only the window can do.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Effect {
    Show(Dialog),
    WriteClipboard(String),
    /// Answered by [`Editor::paste`].
    ReadClipboard,
    ShowCensus,
    Redraw,
    Quit,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Dialog {
    NewBoard,
    Open,
    SaveAs,
    Export,
    SaveWorkspace,
    GoTo,
    Palette,
    Help,
}

/// Everything that undo brings back. Clones are cheap.
#[derive(Clone)]
pub(crate) struct State {
    /// The generation shown.
    pub(crate) frame: Arc<Frame>,
    pub(crate) timeline: timeline::Timeline,
    pub(crate) cursor: Point,
    pub(crate) selection: Option<Rect>,
    pub(crate) slots: Arc<Workspace>,
    /// The name, author and comments; its world is empty.
    pub(crate) notes: Arc<Document>,
    /// Which of the editor's files this is a state of.
    file: usize,
    /// Differs between any two states whose edits differ.
    revision: u64,
}

/// A line in the status bar.
pub(crate) struct Message {
    pub(crate) text: String,
    pub(crate) is_warning: bool,
}

pub struct Editor {
    pub(crate) state: State,
    history: history::History,
    pub(crate) clock: time::Clock,
    pub camera: Camera,
    pub(crate) following: bool,
    pub(crate) tool: Tool,
    /// Where the pointer is over the board, in pixels.
    pub(crate) pointer: Option<[f32; 2]>,
    gesture: Option<pointer::Gesture>,
    pub(crate) ghost: Option<ghost::Ghost>,
    landing: ghost::Landing,
    pub(crate) keymap: Keymap,
    pub(crate) settings: settings::Settings,
    folders: Folders,
    files: Vec<files::OpenFile>,
    /// Those that wait for the one under way.
    saves: VecDeque<files::Save>,
    pub(crate) workspace_path: PathBuf,
    /// The slots as the workspace file held them when it was last read or written.
    written_slots: Arc<Workspace>,
    pub(crate) recovery: recovery::Recovery,
    pub(crate) jobs: jobs::Jobs,
    findings: analysis::Findings,
    pub(crate) question: Option<question::Question>,
    /// What to do once the save that the user is naming a file for has succeeded.
    after_save: Option<Intent>,
    pub(crate) message: Option<Message>,
    effects: Vec<Effect>,
    revisions: u64,
    /// Of the next random cells.
    seed: u64,
}

impl Editor {
    /// An empty 80x50 torus with the sample slots, or whatever `file` holds.
    pub fn new(file: Option<PathBuf>, keymap: Option<Keymap>, folders: Folders, wake: Wake) -> Self {
        let torus = Size::new(80, 50).map_or(Topology::Plane, Topology::Torus);
        let frame = Frame::new(World::default().with_topology(torus), &Pattern::default());
        let (slots, settings) = (Arc::new(slots::samples()), settings::Settings::load(&folders).unwrap_or_default());
        let mut editor = Self {
            state: State {
                timeline: timeline::Timeline::new(&frame),
                frame,
                cursor: Point::new(40, 25),
                selection: None,
                slots: slots.clone(),
                notes: Arc::default(),
                file: 0,
                revision: 0,
            },
            history: history::History::default(),
            clock: time::Clock::new(wake.clone()),
            camera: Camera::default(),
            following: false,
            tool: Tool::Pencil,
            pointer: None,
            gesture: None,
            ghost: None,
            landing: ghost::Landing::Or,
            keymap: keymap.unwrap_or(settings.keymap),
            settings,
            files: vec![files::OpenFile::default()],
            saves: VecDeque::new(),
            workspace_path: folders.default_workspace(),
            written_slots: slots,
            recovery: recovery::Recovery::new(&folders.state),
            folders,
            jobs: jobs::Jobs::new(wake),
            findings: analysis::Findings::default(),
            question: None,
            after_save: None,
            message: None,
            effects: Vec::new(),
            revisions: 0,
            seed: RandomState::new().hash_one(()),
        };
        editor.fit();
        editor.start_with(file);
        editor
    }

    /// The generation shown.
    pub fn world(&self) -> &World {
        &self.state.frame.world
    }

    /// Takes up finished work and starts what is due. Returns when it should be called again, even if nothing wakes it.
    pub(crate) fn tick(&mut self, now: Instant) -> Option<Instant> {
        while let Some(finish) = self.jobs.finished() {
            finish(self);
        }
        self.start_next_save();
        let due = [self.tick_clock(now), self.tick_recovery(now), self.jobs.next_look(now)];
        due.into_iter().flatten().min()
    }

    /// Waits until no step and no job is under way. A run goes on.
    pub fn settle(&mut self) {
        while self.is_seeking() || !self.jobs.is_empty() || !self.saves.is_empty() {
            self.tick(Instant::now());
            std::thread::sleep(std::time::Duration::from_micros(200));
        }
    }

    pub(crate) fn take_effects(&mut self) -> Vec<Effect> {
        std::mem::take(&mut self.effects)
    }

    fn say(&mut self, text: impl Into<String>) {
        self.message = Some(Message { text: text.into(), is_warning: false });
    }

    pub(crate) fn warn(&mut self, text: impl Into<String>) {
        self.message = Some(Message { text: text.into(), is_warning: true });
    }
}
