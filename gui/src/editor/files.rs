//! Opening, saving, exporting and leaving.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use lifeboard_engine::{Count, Pattern, Point, Size, World};
use lifeboard_formats::{Document, Error, Format, ImageFormat, Loaded, RenderOptions, Warning, WarningKind, Workspace};

use super::camera::middle;
use super::history::Change;
use super::question::{Answer, Intent};
use super::timeline::Timeline;
use super::{Dialog, Editor, Effect, Frame, State};

const SAVING: &str = "Saving";

/// What tells whether a file has been changed: when it was written and its length, if it exists.
type DiskState = Option<(SystemTime, u64)>;

fn disk_state(path: &Path) -> DiskState {
    let metadata = path.metadata().ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}

/// A save that has been asked for, with the pattern as it was then.
#[derive(Clone)]
pub(crate) struct Save {
    path: PathBuf,
    format: Format,
    document: Document,
    /// Which of the editor's files it is of.
    file: usize,
    revision: u64,
    /// Whether it holds every edit, which it does not if some are in later generations.
    complete: bool,
    /// Whether the user has agreed to replace whatever is there.
    pub(super) replace: bool,
    then: Option<Intent>,
}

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
    on_disk: DiskState,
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
            Intent::Restore => self.restore(),
            Intent::Close => match self.write_changed_slots() {
                Ok(()) => {
                    self.finish_saving();
                    // A save that was still under way has failed.
                    if self.question.is_some() && self.is_modified() {
                        return;
                    }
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
            move |_| (disk_state(&source), lifeboard_formats::load(&source)),
            move |editor, (on_disk, loaded)| match loaded {
                Ok(Loaded { document, format, foreign, warnings, .. }) => {
                    if undoable || editor.history.can_undo() {
                        editor.remember(Change::Edit);
                    }
                    editor.add_recent(&path);
                    editor.begin(
                        document,
                        OpenFile {
                            path: Some(path),
                            format: Some(format),
                            doubtful: foreign || !warnings.is_empty(),
                            on_disk,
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
                self.save_to(path.clone(), *format, false, then);
            }
            _ => self.ask_save_path(then),
        }
    }

    pub(super) fn ask_save_path(&mut self, then: Option<Intent>) {
        self.after_save = then;
        self.effects.push(Effect::Show(Dialog::SaveAs));
    }

    /// Takes the answer of the dialog for Save As, which has asked before replacing a file.
    pub(crate) fn save_as(&mut self, path: PathBuf, format: Format) {
        let then = self.after_save.take();
        self.save_to(path, format, true, then);
    }

    fn save_to(&mut self, path: PathBuf, format: Format, replace: bool, then: Option<Intent>) {
        let document = self.document();
        let losses = format.losses(&document.world).into_iter().chain(format.lost_notes(&document));
        let mut losses: Vec<_> = losses.map(|loss| format!("T{}.", &loss.to_string()[1..])).collect();
        if format == Format::Apgcode {
            losses.push("An apgcode holds the object, and not its place, phase or orientation.".into());
        }
        let (shown, last_edit) = (self.world().generation(), self.state.timeline.latest_edit().generation());
        let complete = last_edit <= shown;
        if !complete {
            losses.push(format!(
                "The file gets generation {shown}, without what was drawn later, up to generation {last_edit}."
            ));
        }
        let save = Save {
            path,
            format,
            document,
            file: self.state.file,
            revision: self.state.revision,
            complete,
            replace,
            then: then.clone(),
        };
        if losses.is_empty() {
            return self.queue_save(save);
        }
        self.pause();
        let choices = [
            ("Save anyway", Answer::SaveAnyway(save.into())),
            ("Choose another format", Answer::ChooseFile(then)),
            ("Cancel", Answer::Nothing),
        ];
        self.ask("Saving would lose something", losses.join("\n"), choices);
    }

    /// Saves are made one at a time, so that an earlier one cannot overtake a later.
    pub(super) fn queue_save(&mut self, save: Save) {
        self.saves.push_back(save);
        self.start_next_save();
    }

    pub(super) fn start_next_save(&mut self) {
        if self.jobs.is_running(SAVING) {
            return;
        }
        let Some(save) = self.saves.pop_front() else { return };
        let now = disk_state(&save.path);
        if !save.replace && now.is_some() && now != self.files[save.file].on_disk {
            // Those behind it would meet the same question.
            let save = std::mem::take(&mut self.saves).pop_back().unwrap_or(save);
            let text = format!("{} has changed since it was opened or saved here.", save.path.display());
            let choices = [
                ("Save as…", Answer::ChooseFile(save.then.clone())),
                ("Replace it", Answer::SaveAnyway(Save { replace: true, ..save }.into())),
                ("Cancel", Answer::Nothing),
            ];
            return self.ask("The file has changed on disk", text, choices);
        }
        self.jobs.start(
            SAVING,
            false,
            move |_| (lifeboard_formats::save(&save.path, &save.document, save.format), disk_state(&save.path), save),
            |editor, (saved, on_disk, save)| match saved {
                Ok(warnings) => editor.note_saved(save, on_disk, &warnings),
                Err(error) => editor.complain("The pattern was not saved", error.to_string()),
            },
        );
    }

    fn note_saved(&mut self, save: Save, on_disk: DiskState, warnings: &[Warning]) {
        let Save { path, format, document, file, revision, complete, then, .. } = save;
        self.add_recent(&path);
        match warnings.iter().find(|warning| warning.kind() == WarningKind::BeyondGolly) {
            Some(warning) => self.warn(format!("Saved {}, but {warning}", path.display())),
            None => self.say(format!("Saved {}", path.display())),
        }
        self.files[file] = OpenFile {
            path: Some(path),
            format: Some(format),
            revision: if complete { revision } else { self.files[file].revision },
            generation: document.world.generation().clone(),
            doubtful: false,
            on_disk,
        };
        match then {
            // The user has agreed to lose what the file lacks, unless there is more by now.
            Some(intent) if revision == self.state.revision => self.carry_out(intent),
            Some(intent) => self.intend(intent),
            None => {}
        }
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

    /// For a window that is closed with no chance to ask: the slots are written, and the rest is kept as by [`Self::quit`].
    pub(crate) fn shut_down(&mut self) {
        // Slots that cannot be written are kept with the rest.
        let _ = self.write_changed_slots();
        self.quit();
    }

    fn finish_saving(&mut self) {
        self.stop_work();
        self.settle();
    }
}
