//! Opening, saving, exporting and leaving.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use lifeboard_engine::{Count, Pattern, Point, Size, World};
use lifeboard_formats::{Document, Error, Format, ImageFormat, Loaded, RenderOptions, Workspace};

use super::camera::middle;
use super::history::Change;
use super::question::{Answer, Intent};
use super::timeline::Timeline;
use super::{Dialog, Editor, Effect, Frame, State};

/// Where a pattern came from or was last saved.
#[derive(Default)]
pub(super) struct OpenFile {
    pub(super) path: Option<PathBuf>,
    format: Option<Format>,
    /// What is on the disk.
    revision: u64,
    generation: Count,
    /// Whether loading lost or guessed something, so that the file should not be replaced unasked.
    doubtful: bool,
}

impl OpenFile {
    /// A file whose content is not known, so that saving asks before replacing it.
    pub(super) fn at(path: Option<PathBuf>) -> Self {
        Self { format: path.as_ref().and_then(Format::from_path), path, doubtful: true, ..Self::default() }
    }
}

impl Editor {
    fn file(&self) -> &OpenFile {
        &self.files[self.state.file]
    }

    pub(crate) fn path(&self) -> Option<&Path> {
        self.file().path.as_deref()
    }

    /// The format to offer for saving.
    pub(crate) fn format(&self) -> Format {
        self.file().format.unwrap_or(Format::Rle)
    }

    /// Whether there are edits that no file holds. Generations do not count, since running makes them again.
    pub(crate) fn is_modified(&self) -> bool {
        let blank = || self.path().is_none() && self.state.timeline.frames().all(|frame| frame.bounds.is_none());
        self.state.revision != self.file().revision && !blank()
    }

    pub(crate) fn title(&self) -> String {
        let name = self.path().and_then(Path::file_name).map_or("Untitled".into(), |name| name.to_string_lossy());
        format!("{}{} - Lifeboard", name.replace(char::is_control, " "), if self.is_modified() { "*" } else { "" })
    }

    pub(super) fn document(&self) -> Document {
        self.state.notes.with_world(self.world().clone())
    }

    /// Takes the file from the command line, which is a pattern or a workspace.
    pub(super) fn start_with(&mut self, file: Option<PathBuf>) {
        let is_pattern = |path: &PathBuf| {
            !Workspace::is_at(path) && (Format::from_path(path).is_some() || lifeboard_formats::load(path).is_ok())
        };
        match file {
            Some(path) if is_pattern(&path) => {
                self.open_workspace(self.workspace_path.clone());
                if path.exists() {
                    self.load(path, false);
                } else {
                    self.files[0] =
                        OpenFile { format: Format::from_path(&path), path: Some(path), ..OpenFile::default() };
                }
            }
            workspace => self.open_workspace(workspace.unwrap_or_else(|| self.workspace_path.clone())),
        }
    }

    /// Does something, after asking about unsaved work if it would be lost.
    pub(crate) fn intend(&mut self, intent: Intent) {
        match intent {
            Intent::Open(path) if Workspace::is_at(&path) => self.switch_workspace(path),
            intent if self.is_modified() => {
                let choices = [
                    ("Save", Answer::SaveFirst(intent.clone())),
                    ("Don't save", Answer::Discard(intent)),
                    ("Cancel", Answer::Nothing),
                ];
                self.ask("Save the pattern?", "It has changes that are not saved.".into(), choices);
            }
            intent => self.carry_out(intent),
        }
    }

    pub(super) fn carry_out(&mut self, intent: Intent) {
        match intent {
            Intent::New(topology) => {
                self.remember(Change::Edit);
                self.begin(
                    Document::new(World::default().with_rule(self.world().rule().clone()).with_topology(topology)),
                    OpenFile::default(),
                );
            }
            Intent::Open(path) => self.load(path, true),
            Intent::Close => match self.write_changed_slots() {
                Ok(()) => {
                    self.finish_saving();
                    self.recovery.discard();
                    self.effects.push(Effect::Quit);
                }
                Err(error) => self.refuse_to_leave(&error),
            },
        }
    }

    /// Starts on another pattern, as part of the change that was last remembered.
    pub(super) fn begin(&mut self, document: Document, file: OpenFile) {
        self.pause();
        self.revise();
        let frame = Frame::new(document.world.clone(), &Pattern::default());
        let area = frame.world.topology().size().map(Size::rect).or(frame.bounds.clone());
        self.files.push(OpenFile { revision: self.state.revision, generation: frame.generation().clone(), ..file });
        self.state = State {
            timeline: Timeline::new(&frame),
            cursor: area.map_or_else(Point::default, |area| middle(&area)),
            selection: None,
            notes: Arc::new(document.with_world(World::default())),
            file: self.files.len() - 1,
            ..self.state.clone()
        };
        self.show(frame);
        (self.ghost, self.gesture) = (None, None);
        self.fit();
    }

    fn load(&mut self, path: PathBuf, undoable: bool) {
        let source = path.clone();
        self.jobs.start(
            "Opening",
            true,
            |_| lifeboard_formats::load(source),
            move |editor, loaded| match loaded {
                Ok(Loaded { document, format, warnings, .. }) => {
                    if undoable || editor.history.can_undo() {
                        editor.remember(Change::Edit);
                    }
                    editor.add_recent(&path);
                    editor.begin(
                        document,
                        OpenFile {
                            path: Some(path),
                            format: Some(format),
                            doubtful: !warnings.is_empty(),
                            ..OpenFile::default()
                        },
                    );
                    editor.message = None;
                    if !warnings.is_empty() {
                        editor.warn(format!(
                            "Opened, but {}",
                            warnings.iter().map(ToString::to_string).collect::<Vec<_>>().join("; ")
                        ));
                    }
                }
                Err(error) => editor.complain("The file cannot be opened", error.to_string()),
            },
        );
    }

    pub(super) fn save(&mut self, then: Option<Intent>) {
        match self.file() {
            OpenFile { path: Some(path), format: Some(format), doubtful: false, generation, .. }
                if generation == self.world().generation() =>
            {
                self.save_to(path.clone(), *format, then);
            }
            _ => self.ask_save_path(then),
        }
    }

    pub(super) fn ask_save_path(&mut self, then: Option<Intent>) {
        self.after_save = then;
        self.effects.push(Effect::Show(Dialog::SaveAs));
    }

    /// Takes the answer of the dialog for Save As.
    pub(crate) fn save_as(&mut self, path: PathBuf, format: Format) {
        let then = self.after_save.take();
        self.save_to(path, format, then);
    }

    fn save_to(&mut self, path: PathBuf, format: Format, then: Option<Intent>) {
        let mut losses: Vec<String> = format.losses(self.world()).iter().map(ToString::to_string).collect();
        if *self.state.notes != Document::default() && matches!(format, Format::Grid | Format::Board | Format::Life106)
        {
            losses.push(format!("the {format} format cannot hold the name, author and comments"));
        }
        if losses.is_empty() {
            return self.write_pattern(path, format, then);
        }
        self.pause();
        let choices = [
            ("Save anyway", Answer::SaveAnyway(path, format, then.clone())),
            ("Choose another format", Answer::ChooseFile(then)),
            ("Cancel", Answer::Nothing),
        ];
        let text = losses.iter().map(|loss| format!("T{}.", &loss[1..])).collect::<Vec<_>>().join("\n");
        self.ask("Saving would lose something", text, choices);
    }

    pub(super) fn write_pattern(&mut self, path: PathBuf, format: Format, then: Option<Intent>) {
        let (document, index, target) = (self.document(), self.state.file, path.clone());
        let (revision, generation) = (self.state.revision, self.world().generation().clone());
        self.jobs.start(
            "Saving",
            false,
            move |_| lifeboard_formats::save(target, &document, format),
            move |editor, saved| match saved {
                Ok(_) => {
                    editor.add_recent(&path);
                    editor.say(format!("Saved {}", path.display()));
                    editor.files[index] =
                        OpenFile { path: Some(path), format: Some(format), revision, generation, doubtful: false };
                    then.into_iter().for_each(|intent| editor.intend(intent));
                }
                Err(error) => editor.complain("The pattern was not saved", error.to_string()),
            },
        );
    }

    /// Writes a picture of the selection, or of everything.
    pub(crate) fn export(&mut self, path: PathBuf, format: ImageFormat, mut options: RenderOptions) {
        let mut document = self.document();
        if self.state.selection.is_some() {
            document.world = World::new(self.split_by_selection().0).with_rule(self.world().rule().clone());
        }
        options.grid = (!self.settings.grid_lines).then_some(false);
        let target = path.clone();
        self.jobs.start(
            "Exporting",
            true,
            move |control| {
                lifeboard_formats::save_with(target, |out| {
                    options.render_while(&document, format, out, |share| control.keep_going(share))
                })
            },
            move |editor, exported| match exported {
                Ok(()) => editor.say(format!("Exported {}", path.display())),
                Err(error) => editor.complain("The picture was not exported", error.to_string()),
            },
        );
    }

    fn refuse_to_leave(&mut self, error: &Error) {
        let choices = [
            ("Write them elsewhere…", Answer::ChooseWorkspace),
            ("Quit without writing", Answer::Quit),
            ("Cancel", Answer::Nothing),
        ];
        self.ask("The slots were not written", error.to_string(), choices);
    }

    /// Writes the slots and leaves, without a question unless that fails.
    pub(super) fn exit(&mut self) {
        match self.write_slots() {
            Ok(()) => self.quit(),
            Err(error) => self.refuse_to_leave(&error),
        }
    }

    /// Leaves at once. What is unsaved is kept to be offered at the next start.
    pub(super) fn quit(&mut self) {
        self.finish_saving();
        self.keep_unsaved_work_now();
        self.effects.push(Effect::Quit);
    }

    fn finish_saving(&mut self) {
        self.stop_work();
        self.settle();
    }
}
