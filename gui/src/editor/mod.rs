//! The editor's state, and all that can be done to it. Nothing here knows of egui.
//!
//! Widgets read the parts of an [`Editor`], and change it only by sending an [`Action`]. `dispatch` hands that to the
//! part whose subject it is, and none of those knows the editor as a whole. Work that may take long runs on other
//! threads, and `Editor::tick` takes up its results.

mod action;
mod analysis;
mod bindings;
mod camera;
mod cells;
mod command;
mod compute;
mod context;
mod dispatch;
mod examples;
mod feedback;
mod jobs;
mod key;
pub(crate) mod library;
mod matching;
mod outcome;
mod playback;
mod post;
mod preferences;
pub(crate) mod presets;
mod queue;
mod random;
mod rules;
mod search;
mod storage;
mod tab;
#[cfg(test)]
pub(crate) mod tests;
mod tools;
mod viewer_script;
pub(crate) mod words;

use std::collections::VecDeque;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

pub use action::Action;
pub(crate) use analysis::Card;
use analysis::Findings;
use bindings::Bindings;
pub use camera::Camera;
pub use command::Command;
pub(crate) use command::{Entry, Menu, TABLE};
use context::{Context, FIRST_SIZE};
use feedback::Feedback;
pub(crate) use feedback::{Dialog, Effect, Page};
use jobs::Jobs;
pub use jobs::Wake;
pub use key::{Key, Keymap};
use library::Library;
use lifeboard_engine::analysis::Census;
use lifeboard_engine::{Point, Rect, Size, Topology, World};
use lifeboard_formats::Document;
pub(crate) use matching::matching;
use outcome::{Fits, Preview};
use playback::{Playback, RunMode, Sampler};
pub(crate) use rules::read_options;
pub use search::Search;
pub(crate) use storage::ExportPreview;
pub use storage::Folders;
use storage::{Settings, Storage};
use tab::Tab;
pub(crate) use tab::{Coloring, Snapshot, Traces};
pub use tools::Pointer;
pub(crate) use tools::Tool;
use tools::selection::Nudges;
use tools::{Floating, PointerTools, Tasks};

pub struct Editor {
    context: Context,
    storage: Storage,
    pointer: PointerTools,
    floating: Floating,
    tasks: Tasks,
    findings: Findings,
    nudges: Option<Nudges>,
    preview: Preview,
    fits: Fits,
    sampler: Sampler,
    library: Library,
    keymap: Keymap,
    cursor_was_used: bool,
    /// The revision at which the last example of a preset was opened.
    example: Option<u64>,
    /// Actions that wait for a task.
    waiting: VecDeque<Action>,
}

/// The torus that the editor starts with.
pub(crate) fn first_board() -> Topology {
    let [width, height] = FIRST_SIZE.map(u64::from);
    Topology::Torus(Size::new(width, height).expect("it is a small size"))
}

impl Editor {
    /// An empty torus with the sample slots, or whatever `file` holds.
    pub fn new(file: Option<PathBuf>, keymap: Option<Keymap>, folders: Folders, wake: Wake) -> Self {
        let empty = Snapshot::new(World::default().with_topology(first_board()));
        let mut context = Context {
            tab: Tab::new(0, &Document::new(World::default()), empty, Arc::new(storage::samples())),
            hidden: Vec::new(),
            playback: Playback::new(wake.clone()),
            camera: Camera::default(),
            feedback: Feedback::default(),
            jobs: Jobs::new(wake),
            seeds: random::Seeds::new(),
            chosen_state: None,
        };
        context.fit();
        let mut storage = Storage::new(&folders, &context.tab);
        context.playback.coloring = storage.settings().coloring;
        storage.start_with(&mut context.tab, &mut context.jobs, &mut context.feedback, file);
        Self {
            keymap: keymap.unwrap_or(storage.settings().keymap),
            context,
            storage,
            pointer: PointerTools::default(),
            floating: Floating::default(),
            tasks: Tasks::default(),
            findings: Findings::default(),
            nudges: None,
            preview: Preview::default(),
            fits: Fits::default(),
            sampler: Sampler::default(),
            library: Library::new(),
            cursor_was_used: false,
            example: None,
            waiting: VecDeque::new(),
        }
    }

    /// The open pattern.
    pub fn tab(&self) -> &Tab {
        &self.context.tab
    }

    /// All the tabs, in the order in which they were opened.
    pub(crate) fn tabs(&self) -> Vec<&Tab> {
        self.context.tabs()
    }

    pub fn camera(&self) -> &Camera {
        &self.context.camera
    }

    pub(crate) fn playback(&self) -> &Playback {
        &self.context.playback
    }

    pub(crate) fn feedback(&self) -> &Feedback {
        &self.context.feedback
    }

    pub(crate) fn storage(&self) -> &Storage {
        &self.storage
    }

    pub(crate) fn settings(&self) -> &Settings {
        self.storage.settings()
    }

    pub(crate) fn pointer(&self) -> &PointerTools {
        &self.pointer
    }

    pub(crate) fn floating(&self) -> &Floating {
        &self.floating
    }

    pub fn preview(&self) -> &Preview {
        &self.preview
    }

    pub(crate) fn fits(&self) -> &Fits {
        &self.fits
    }

    pub(crate) fn library(&self) -> &Library {
        &self.library
    }

    /// The card of what was last identified.
    pub(crate) fn card(&self) -> Option<&Card> {
        self.findings.card(self.tab())
    }

    pub(crate) fn bindings(&self) -> Bindings<'_> {
        Bindings { keymap: self.keymap, own: &self.settings().keys }
    }

    pub(crate) fn keymap(&self) -> Keymap {
        self.keymap
    }

    pub(crate) fn drawing_state(&self) -> u8 {
        self.context.drawing_state()
    }

    /// The cursor serves the keyboard, and would puzzle those who only use the mouse.
    pub(crate) fn shows_cursor(&self) -> bool {
        self.cursor_was_used || self.keymap == Keymap::Classic
    }

    /// The cell under the pointer.
    pub(crate) fn hovered(&self) -> Option<Point> {
        self.pointer.hovered(self.camera())
    }

    /// The last census, unless the pattern has been edited since, and the row that is marked.
    pub(crate) fn census(&self) -> Option<(&Census, Option<usize>)> {
        self.findings.census(self.tab())
    }

    /// The rectangles to mark on the board.
    pub(crate) fn marks(&self) -> &[Rect] {
        self.findings.marks(self.tab())
    }

    /// The label and the progress of work that is taking long.
    pub(crate) fn progress(&self) -> Option<(String, f32)> {
        self.context.jobs.progress().or(self.playback().progress().map(|share| ("Computing".into(), share)))
    }

    pub(crate) fn title(&self) -> String {
        let mark = if self.storage.is_modified(self.tab()) { "*" } else { "" };
        format!("{}{mark} - Lifeboard", self.storage.name(self.tab()))
    }

    pub(crate) fn take_effects(&mut self) -> Vec<Effect> {
        self.context.feedback.take_effects()
    }

    /// Does some work, and then drops the ghost, gesture, step or fits that it has made invalid.
    fn update<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let file = self.tab().file();
        let result = work(self);
        if self.tab().file() != file {
            self.floating.discard();
            self.pointer.symmetry = None;
        }
        if self.tab().file() != file || self.feedback().question().is_some() {
            self.pointer.end_gesture();
        }
        self.floating.notice_changes(&self.context.tab);
        self.context.notice_changes();
        self.fits.tick(&mut self.context.tab, &mut self.context.feedback, &mut self.floating);
        result
    }

    /// Takes up finished work and starts what is due. Returns when it should be called again, even if nothing wakes it.
    pub fn tick(&mut self, now: Instant) -> Option<Instant> {
        self.continue_queue(Duration::ZERO);
        self.update(|editor| {
            if editor.findings.take_results(&mut editor.context) {
                editor.storage.show_side_panel();
            }
            editor.context.take_step(Duration::ZERO);
            // A run waits while the user draws or answers a question, and while a job works out an edit.
            let is_held =
                editor.pointer.is_drawing() || editor.feedback().question().is_some() || editor.tasks.holds_run();
            let run = if is_held { None } else { editor.context.continue_run(now) };
            let storage = editor.storage.tick(&mut editor.context, now);
            let scroll = editor.pointer.scroll_at_edge(&mut editor.context, &mut editor.floating, now);
            editor.tick_background();
            [
                run,
                storage,
                scroll,
                editor.playback().next_progress_update(now),
                editor.context.jobs.next_progress_update(now),
            ]
            .into_iter()
            .flatten()
            .min()
        })
    }

    /// The jobs that the user does not wait for.
    fn tick_background(&mut self) {
        let Context { tab, playback, jobs, feedback, .. } = &mut self.context;
        if self.storage.settings().preview && playback.mode().is_none() {
            self.preview.tick(tab, jobs, feedback, &self.floating, &self.fits);
        } else {
            self.preview.clear();
        }
        self.sampler.tick(tab, playback, jobs, feedback);
        self.library.tick(jobs, feedback);
    }

    /// Waits until no step and no job is under way. A run goes on.
    pub fn wait_until_idle(&mut self) {
        const POLL_INTERVAL: Duration = Duration::from_micros(200);
        self.tick_background();
        while self.playback().is_seeking() || !self.context.jobs.is_empty() {
            if self.tasks.is_busy() && self.feedback().question().is_some() {
                // Its result waits for the answer.
                return;
            }
            self.tick(Instant::now());
            std::thread::sleep(POLL_INTERVAL);
        }
    }
}
