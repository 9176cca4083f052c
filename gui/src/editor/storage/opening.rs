//! Opening a file, and starting on another pattern.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use lifeboard_engine::{Topology, World};
use lifeboard_formats::store::{StoredKind, Workspace};
use lifeboard_formats::{Document, Error, Format, Loaded, Output, WarningKind, WriteOptions};

use super::Storage;
use super::files::{DiskState, PatternFile, disk_state, is_same};
use crate::editor::context::Context;
use crate::editor::feedback::{Answer, Feedback};
use crate::editor::jobs::{Jobs, Visibility};
use crate::editor::post::{self, Posted};
use crate::editor::rules::read_options;
use crate::editor::tab::{Change, Snapshot, Tab};

pub(super) struct PatternRead {
    pub(super) loaded: Loaded,
    start: Arc<Snapshot>,
    on_disk: DiskState,
}

enum Content {
    Pattern(Box<PatternRead>),
    Post(Posted),
    Workspace(Workspace),
}

pub(super) struct Opened {
    path: PathBuf,
    /// Whether it is the file from the command line.
    is_first: bool,
    content: Result<Content, Error>,
}

pub(super) fn read_pattern(path: &Path, entry: Option<String>) -> Result<PatternRead, Error> {
    // Taken first, so that a change during the reading counts as a later one.
    let on_disk = disk_state(path);
    let mut options = read_options(None);
    options.entry = entry;
    let loaded = options.load(path)?;
    Ok(PatternRead { start: Snapshot::new(loaded.document.world.clone()), loaded, on_disk })
}

fn is_workspace(path: &Path) -> bool {
    StoredKind::at(path) == Some(StoredKind::Workspace)
}

fn read(path: &Path, entry: Option<String>) -> Result<Content, Error> {
    if is_workspace(path) {
        return Workspace::load(path).map(Content::Workspace);
    }
    let pattern = read_pattern(path, entry);
    let skips_text =
        |read: &PatternRead| read.loaded.warnings.iter().any(|warning| warning.kind() == WarningKind::TextSkipped);
    if pattern.as_ref().map_or_else(|error| error.choices().is_empty(), skips_text)
        && path.is_file()
        && let Some(posted) = File::open(path).ok().and_then(|file| post::read(file, Some(path)))
        && (pattern.is_err() || posted.documents.len() > 1)
    {
        return Ok(Content::Post(posted));
    }
    pattern.map(|pattern| Content::Pattern(pattern.into()))
}

impl Storage {
    /// Takes the file from the command line, which is a pattern or a workspace, and need not exist.
    pub(in crate::editor) fn start_with(
        &mut self,
        tab: &mut Tab,
        jobs: &mut Jobs,
        feedback: &mut Feedback,
        file: Option<PathBuf>,
    ) {
        let is_for_slots = |path: &Path| is_workspace(path) || (!path.exists() && Format::from_path(path).is_none());
        let mut pattern = file;
        let workspace = pattern.take_if(|path| is_for_slots(path)).unwrap_or_else(|| self.workspace.path().into());
        self.workspace.open(tab, feedback, workspace);
        match pattern {
            Some(path) if path.exists() => self.start_reading(jobs, path, None, true),
            Some(path) => {
                self.files[0] = PatternFile { revision: self.files[0].revision, ..PatternFile::named(Some(path)) }
            }
            None => {}
        }
    }

    /// Shows a tab of a file, unless one is shown, and returns whether there is any.
    pub(super) fn show_tab_of(&self, context: &mut Context, path: &Path) -> bool {
        let file =
            [&context.tab].into_iter().chain(context.tabs()).find(|tab| is_same(self.path(tab), path)).map(Tab::file);
        if let Some(file) = file {
            context.show_tab(file);
        }
        file.is_some()
    }

    pub(in crate::editor) fn open(&mut self, context: &mut Context, path: PathBuf) {
        if self.show_tab_of(context, &path) && path.exists() {
            // Of work that was restored, it is not known what the file held.
            let known = self.files[context.tab.file()].on_disk;
            if known == disk_state(&path) || (known.is_none() && self.is_modified(&context.tab)) {
                return context.feedback.say(format!("{} is open already", path.display()));
            } else if self.is_modified(&context.tab) {
                let text = format!("{} differs from its tab, which has changes that are not saved.", path.display());
                let choices = [("Reload", Answer::Reload(path)), ("Keep mine", Answer::Nothing)];
                return context.feedback.ask("The file has changed on disk", text, choices);
            }
        }
        let post = Some((path.clone(), disk_state(&path)));
        if let Some(file) = context.tabs().into_iter().map(Tab::file).find(|&file| self.files[file].post == post) {
            context.show_tab(file);
            return context.feedback.say(format!("{} is open already", path.display()));
        }
        // The slots are written before another workspace is read, since it may be the same one.
        if is_workspace(&path)
            && let Err(error) = self.workspace.write_if_changed(&mut context.tab, &mut context.feedback)
        {
            return context.feedback.show_error("The workspace was not opened", error);
        }
        self.start_reading(&mut context.jobs, path, None, false);
    }

    /// Reads a file, or a pattern of a zip, with no question.
    pub(in crate::editor) fn read_file(&mut self, jobs: &mut Jobs, path: PathBuf, entry: Option<String>) {
        self.start_reading(jobs, path, entry, false);
    }

    fn start_reading(&mut self, jobs: &mut Jobs, path: PathBuf, entry: Option<String>, is_first: bool) {
        self.opening.start(jobs, Visibility::Shown("Opening"), move |_| Opened {
            content: read(&path, entry),
            path,
            is_first,
        });
    }

    pub(super) fn take_opened(&mut self, context: &mut Context) {
        let Some(Opened { path, is_first, content }) = self.opening.result(Duration::ZERO, &mut context.feedback)
        else {
            return;
        };
        match content {
            Ok(Content::Pattern(pattern)) => {
                self.settings.add_recent(&mut context.feedback, &path);
                self.begin_loaded(context, path, *pattern);
            }
            Ok(Content::Post(posted)) => {
                self.settings.add_recent(&mut context.feedback, &path);
                self.begin_posted(context, posted);
                self.files[context.tab.file()].post = Some((path.clone(), disk_state(&path)));
            }
            // Slots that were saved during the reading are written first, and may be missing from what was read.
            Ok(Content::Workspace(_)) if !self.changed_slots(&context.tab).is_empty() => self.open(context, path),
            Ok(Content::Workspace(slots)) => {
                self.workspace.switch(&mut context.tab, &mut context.feedback, path, slots)
            }
            Err(error) if !error.choices().is_empty() => {
                let choice = |entry: &String| (entry.clone(), Answer::OpenEntry(path.clone(), entry.clone()));
                let choices = error.choices().iter().map(choice).chain([("Cancel".into(), Answer::Nothing)]);
                context.feedback.ask("Which pattern?", format!("{} holds several.", path.display()), choices);
            }
            // Neither its name nor its content is a pattern's, so it is a damaged workspace.
            Err(_) if is_first && Format::from_path(&path).is_none() => {
                self.workspace.open(&mut context.tab, &mut context.feedback, path)
            }
            Err(error) => context.feedback.show_error("The file cannot be opened", error),
        }
    }

    pub(super) fn begin_loaded(&mut self, context: &mut Context, path: PathBuf, pattern: PatternRead) {
        let PatternRead { loaded, start, on_disk } = pattern;
        let output = Output::of(&loaded, &loaded.document.world, WriteOptions::default());
        let is_open = self.show_tab_of(context, &path);
        let file = PatternFile {
            format: Some(output.format()),
            path: Some(path),
            needs_save_as: output.check_replacing(&loaded, &loaded.document).is_err(),
            on_disk,
            ..PatternFile::default()
        };
        context.feedback.clear_message();
        if is_open {
            self.reload(context, file, &loaded.document, start);
        } else {
            self.begin(context, file, &loaded.document, start);
        }
        if !loaded.warnings.is_empty() {
            let warnings: Vec<_> = loaded.warnings.iter().map(ToString::to_string).collect();
            context.feedback.warn(format!("Opened, but {}", warnings.join("; ")));
        }
    }

    /// Puts what its file now holds in the tab that is shown, as a step that can be undone.
    fn reload(&mut self, context: &mut Context, file: PatternFile, notes: &Document, start: Arc<Snapshot>) {
        let (kept_start, topology) = (Some((Arc::downgrade(&start), file.path.clone())), context.tab.topology());
        context.playback.pause();
        context.tab.transact(Change::Edit("reload"), |edit| {
            edit.set_cursor(start.world.topology().nearest_cell(&start.world.extent().unwrap_or_default().middle()));
            edit.start_at(start);
            edit.set_notes(notes);
        });
        let (revision, generation) = (Some(context.tab.revision()), context.tab.generation().clone());
        self.files[context.tab.file()] = PatternFile { revision, generation, kept_start, ..file };
        if topology != context.tab.topology() {
            context.fit();
        }
        context.follow_script();
        context.feedback.say("Reloaded; Undo brings back what the tab held");
    }

    /// Opens each pattern in a tab that has no file, and shows the first.
    pub(in crate::editor) fn begin_posted(&mut self, context: &mut Context, Posted { documents, warnings }: Posted) {
        let first = self.files.len();
        documents.iter().for_each(|document| self.begin_document(context, document));
        context.show_tab(first);
        let opened = format!("Opened {} of its patterns", documents.len());
        match warnings.is_empty() {
            true => context.feedback.say(opened),
            false => context.feedback.warn(format!("{opened}, but {}", warnings.join("; "))),
        }
    }

    /// Opens a pattern that has no file.
    pub(in crate::editor) fn begin_document(&mut self, context: &mut Context, document: &Document) {
        self.begin(context, PatternFile::default(), document, Snapshot::new(document.world.clone()));
    }

    /// Opens an empty board with the present rule.
    pub(in crate::editor) fn begin_empty(&mut self, context: &mut Context, topology: Topology) {
        let world = World::default().with_rule(context.tab.world().rule().clone()).with_topology(topology);
        self.begin_document(context, &Document::new(world));
    }

    /// Opens a tab for a file, which is taken to hold this start. It replaces a tab that has not been used.
    pub(super) fn begin(&mut self, context: &mut Context, file: PatternFile, notes: &Document, start: Arc<Snapshot>) {
        let last = &context.tab;
        let is_unused = last.is_blank() && last.next_undo().or(last.next_redo()).is_none() && self.path(last).is_none();
        let unused = is_unused.then_some(last.file());
        let kept_start = Some((Arc::downgrade(&start), file.path.clone()));
        let tab = Tab::new(self.files.len(), notes, start, last.slots().clone());
        let nameless = context.tabs().into_iter().filter(|tab| self.path(tab).is_none() && tab.notes().name.is_none());
        let numbers = nameless.filter(|tab| Some(tab.file()) != unused).map(|tab| self.files[tab.file()].untitled + 1);
        let file = PatternFile { untitled: numbers.max().unwrap_or(0), kept_start, ..file };
        self.files.push(PatternFile { revision: Some(tab.revision()), generation: tab.generation().clone(), ..file });
        context.add_tab(tab);
        if let Some(unused) = unused {
            context.remove_tab(unused);
        }
    }
}
