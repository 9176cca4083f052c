//! Opening a file, and starting on another pattern.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use lifeboard_engine::{Point, States};
use lifeboard_formats::{Document, Error, Format, Loaded, Workspace};

use super::Storage;
use super::files::{DiskState, PatternFile, disk_state};
use crate::editor::camera::middle;
use crate::editor::context::Context;
use crate::editor::feedback::Answer;
use crate::editor::jobs::{Cancel, Wait};
use crate::editor::rules::read_options;
use crate::editor::tab::{Change, Snapshot, Transaction};

enum Content {
    Pattern(Box<Loaded>, Arc<Snapshot>, DiskState),
    Workspace(Workspace),
}

pub(super) struct Opened {
    path: PathBuf,
    /// Whether it is the file from the command line.
    is_first: bool,
    content: Result<Content, Error>,
}

fn read(path: &Path, entry: Option<String>) -> Result<Content, Error> {
    if Workspace::is_at(path) {
        return Workspace::load(path).map(Content::Workspace);
    }
    // Taken first, so that a change during the reading counts as a later one.
    let on_disk = disk_state(path);
    let mut options = read_options(None);
    options.entry = entry;
    let loaded = options.load(path)?;
    let start = Snapshot::new(loaded.document.world.clone(), &States::default());
    Ok(Content::Pattern(loaded.into(), start, on_disk))
}

impl Storage {
    /// Takes the file from the command line, which is a pattern or a workspace, and need not exist.
    pub(in crate::editor) fn start_with(&mut self, context: &mut Context, file: Option<PathBuf>) {
        let is_workspace =
            |path: &Path| Workspace::is_at(path) || (!path.exists() && Format::from_path(path).is_none());
        let mut pattern = file;
        let workspace = pattern.take_if(|path| is_workspace(path)).unwrap_or_else(|| self.workspace.path().into());
        self.workspace.open(context, workspace);
        match pattern {
            Some(path) if path.exists() => self.start_reading(context, path, None, true),
            Some(path) => {
                self.files[0] = PatternFile { revision: self.files[0].revision, ..PatternFile::named(Some(path)) }
            }
            None => {}
        }
    }

    pub(super) fn open(&mut self, context: &mut Context, path: PathBuf) {
        // The slots are written before another workspace is read, since it may be the same one.
        if Workspace::is_at(&path)
            && let Err(error) = self.workspace.write_if_changed(context)
        {
            return context.feedback.show_error("The workspace was not opened", error);
        }
        self.start_reading(context, path, None, false);
    }

    pub(in crate::editor) fn open_entry(&mut self, context: &mut Context, path: PathBuf, entry: String) {
        self.start_reading(context, path, Some(entry), false);
    }

    fn start_reading(&mut self, context: &mut Context, path: PathBuf, entry: Option<String>, is_first: bool) {
        self.opening.start(&mut context.jobs, "Opening", Cancel::Allowed, move |_| Opened {
            content: read(&path, entry),
            path,
            is_first,
        });
    }

    pub(super) fn take_opened(&mut self, context: &mut Context) {
        let Some(Opened { path, is_first, content }) = self.opening.result(Wait::No, &mut context.feedback) else {
            return;
        };
        match content {
            Ok(Content::Pattern(loaded, start, on_disk)) => {
                let format = loaded.format_for(&path);
                let Loaded { document, foreign, warnings, .. } = *loaded;
                self.settings.add_recent(&mut context.feedback, &path);
                let needs_save_as = foreign || !warnings.is_empty();
                let file = PatternFile {
                    path: Some(path),
                    format: Some(format),
                    needs_save_as,
                    on_disk,
                    ..PatternFile::default()
                };
                let change = if is_first { Change::Start } else { Change::Edit };
                self.begin(context, change, file, |edit| start_document(edit, &document, start));
                context.feedback.clear_message();
                if !warnings.is_empty() {
                    let warnings: Vec<_> = warnings.iter().map(ToString::to_string).collect();
                    context.feedback.warn(format!("Opened, but {}", warnings.join("; ")));
                }
            }
            // Slots that were saved during the reading are written first, and may be missing from what was read.
            Ok(Content::Workspace(_)) if !self.changed_slots(&context.tab).is_empty() => self.open(context, path),
            Ok(Content::Workspace(slots)) => self.workspace.switch(context, path, slots),
            Err(error) if !error.choices().is_empty() => {
                let choice = |entry: &String| (entry.clone(), Answer::OpenEntry(path.clone(), entry.clone()));
                let choices = error.choices().iter().map(choice).chain([("Cancel".into(), Answer::Nothing)]);
                context.feedback.ask("Which pattern?", format!("{} holds several.", path.display()), choices);
            }
            // Neither its name nor its content is a pattern's, so it is a damaged workspace.
            Err(_) if is_first && Format::from_path(&path).is_none() => self.workspace.open(context, path),
            Err(error) => context.feedback.show_error("The file cannot be opened", error),
        }
    }

    pub(super) fn begin_new(&mut self, context: &mut Context, document: Document) {
        let start = Snapshot::new(document.world.clone(), &States::default());
        self.begin(context, Change::Edit, PatternFile::default(), |edit| start_document(edit, &document, start));
    }

    /// Goes on to another file, whose pattern `start` sets. The file is taken to hold that pattern.
    pub(super) fn begin(
        &mut self,
        context: &mut Context,
        change: Change,
        file: PatternFile,
        start: impl FnOnce(&mut Transaction),
    ) {
        context.playback.pause();
        context.tab.transact(change, |edit| {
            edit.set_file(self.files.len());
            start(edit);
        });
        self.files.push(PatternFile {
            revision: Some(context.tab.revision()),
            generation: context.tab.generation().clone(),
            ..file
        });
        context.fit();
    }
}

pub(super) fn start_document(edit: &mut Transaction, document: &Document, start: Arc<Snapshot>) {
    edit.set_cursor(start.world.extent().map_or_else(Point::default, |extent| middle(&extent)));
    edit.set_notes(document);
    edit.start_at(start);
}
