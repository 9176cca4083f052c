//! Keeps unsaved work in the user's state folder, and offers it back at the next start.
//!
//! Each editor writes a file of its own, and holds a lock beside it. The system drops the lock however the editor ends,
//! so a file whose lock can be taken was left behind.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::thread::JoinHandle;
use std::time::{Duration, Instant, SystemTime};

use anyhow::{Result, ensure};
use lifeboard_engine::Count;
use lifeboard_formats::{Document, Format, Workspace};
use serde::{Deserialize, Serialize};

use super::Editor;
use super::files::OpenFile;
use super::history::Change;
use super::settings::write_ron;

const VERSION: u32 = 1;
/// How long a change may stay only in memory.
const DELAY: Duration = Duration::from_millis(500);

#[derive(Serialize, Deserialize)]
#[serde(rename = "Recovery")]
struct Stored {
    version: u32,
    /// The file that the pattern came from.
    path: Option<String>,
    /// The last generation that was edited, as macrocell, if the pattern was not saved.
    pattern: Option<String>,
    /// The generation that was shown.
    generation: String,
    /// The letters of the slots that were not written, and a workspace that holds them.
    letters: String,
    slots: String,
}

/// Work that no file of the user's holds.
#[derive(Clone)]
struct Unsaved {
    path: Option<PathBuf>,
    pattern: Option<Document>,
    generation: Count,
    letters: Vec<char>,
    slots: Arc<Workspace>,
}

impl Unsaved {
    fn write(&self, file: &Path) -> Result<()> {
        let mut slots = Workspace::default();
        self.letters.iter().for_each(|&letter| slots.set_slot(letter, self.slots.slot(letter).cloned()));
        let (mut pattern_text, mut slots_text) = (Vec::new(), Vec::new());
        slots.write(&mut slots_text)?;
        self.pattern.iter().try_for_each(|pattern| {
            lifeboard_formats::write(pattern, Format::Macrocell, &mut pattern_text).map(drop)
        })?;
        let stored = Stored {
            version: VERSION,
            path: self
                .path
                .as_ref()
                .and_then(|path| std::path::absolute(path).ok()?.into_os_string().into_string().ok()),
            pattern: self.pattern.is_some().then_some(String::from_utf8(pattern_text)?),
            generation: self.generation.to_string(),
            letters: self.letters.iter().collect(),
            slots: String::from_utf8(slots_text)?,
        };
        write_ron(file, &stored)
    }

    fn read(file: &Path) -> Result<Self> {
        let stored: Stored = ron::from_str(&fs::read_to_string(file)?)?;
        ensure!(stored.version == VERSION, "it has version {}, which needs a newer Lifeboard", stored.version);
        Ok(Self {
            path: stored.path.map(PathBuf::from),
            pattern: stored
                .pattern
                .map(|text| lifeboard_formats::read(text.as_bytes()))
                .transpose()?
                .map(|loaded| loaded.document),
            generation: stored.generation.parse()?,
            letters: stored.letters.chars().collect(),
            slots: Workspace::read(stored.slots.as_bytes())?.into(),
        })
    }
}

/// A recovery file, with its lock held.
struct Claim {
    file: PathBuf,
    _lock: File,
}

impl Claim {
    fn take(file: PathBuf) -> Option<Self> {
        let lock = File::create(file.with_extension("lock")).ok()?;
        // Where locks do not work at all, going on without one loses nothing.
        (!matches!(lock.try_lock(), Err(fs::TryLockError::WouldBlock))).then_some(Self { file, _lock: lock })
    }

    fn remove(self) {
        // A file that cannot be removed is only offered once more.
        let _ = [fs::remove_file(&self.file), fs::remove_file(self.file.with_extension("lock"))];
    }
}

/// What tells one state of the unsaved work from another.
type Stamp = (Option<u64>, Option<Count>, Vec<char>, usize);

pub(crate) struct Recovery {
    folder: PathBuf,
    own: Option<Claim>,
    /// What earlier editors left, the latest last.
    left_behind: Vec<Claim>,
    written: Option<Stamp>,
    due: Option<Instant>,
    writer: Option<JoinHandle<Result<()>>>,
}

impl Recovery {
    pub(super) fn new(state_folder: &Path) -> Self {
        let folder = state_folder.join("recovery");
        let entries = fs::read_dir(&folder).into_iter().flatten().flatten().map(|entry| entry.path());
        let mut files: Vec<_> =
            entries.filter(|file| file.extension().is_some_and(|extension| extension == "ron")).collect();
        files.sort();
        Self {
            folder,
            own: None,
            left_behind: files.into_iter().filter_map(Claim::take).collect(),
            written: None,
            due: None,
            writer: None,
        }
    }

    /// How many earlier editors left work behind.
    pub(crate) fn offers(&self) -> usize {
        self.left_behind.len()
    }

    fn join(&mut self) -> Result<()> {
        self.writer.take().and_then(|writer| writer.join().ok()).unwrap_or(Ok(()))
    }

    fn write(&mut self, unsaved: Unsaved) -> Result<()> {
        if self.own.is_none() {
            fs::create_dir_all(&self.folder)?;
            let time = SystemTime::now().duration_since(SystemTime::UNIX_EPOCH)?.as_nanos();
            self.own = Claim::take(self.folder.join(format!("{time}-{}.ron", std::process::id())));
        }
        let file = self
            .own
            .as_ref()
            .map(|own| own.file.clone())
            .ok_or_else(|| anyhow::anyhow!("{} cannot be written", self.folder.display()))?;
        self.writer = Some(std::thread::spawn(move || unsaved.write(&file)));
        Ok(())
    }

    /// Removes this editor's own file.
    pub(super) fn discard(&mut self) {
        let _ = self.join();
        self.own.take().into_iter().for_each(Claim::remove);
    }

    /// Turns down the latest offer.
    pub(crate) fn decline(&mut self) {
        self.left_behind.pop().into_iter().for_each(Claim::remove);
    }
}

impl Editor {
    fn stamp(&self) -> Option<Stamp> {
        let (modified, letters) = (self.is_modified(), self.changed_slots());
        // A run would rewrite the file all the time, for the sake of one number.
        let generation = (modified && self.clock.run.is_none()).then(|| self.world().generation().clone());
        let slots = if letters.is_empty() { 0 } else { Arc::as_ptr(&self.state.slots).addr() };
        (modified || slots != 0).then_some((modified.then_some(self.state.revision), generation, letters, slots))
    }

    fn keep_unsaved_work(&mut self) -> Result<()> {
        let earlier = self.recovery.join();
        (self.recovery.written, self.recovery.due) = (self.stamp(), None);
        if self.recovery.written.is_none() {
            self.recovery.discard();
            return Ok(());
        }
        let edit = self.state.timeline.latest_edit();
        let generation = self.world().generation().max(edit.generation()).clone();
        let pattern = self.is_modified().then(|| self.state.notes.with_world(edit.world.clone()));
        let path = self.path().map(PathBuf::from);
        self.recovery
            .write(Unsaved {
                path,
                pattern,
                generation,
                letters: self.changed_slots(),
                slots: self.state.slots.clone(),
            })
            .and(earlier)
    }

    /// Returns only when the file is on the disk.
    pub(super) fn keep_unsaved_work_now(&mut self) {
        if let Err(error) = self.keep_unsaved_work().and_then(|()| self.recovery.join()) {
            eprintln!("life-gui: the unsaved work could not be kept: {error}");
        }
    }

    pub(super) fn tick_recovery(&mut self, now: Instant) -> Option<Instant> {
        if self.stamp() == self.recovery.written {
            return None;
        }
        let due = *self.recovery.due.get_or_insert(now + DELAY);
        if now < due || self.recovery.writer.as_ref().is_some_and(|writer| !writer.is_finished()) {
            return Some(due.max(now + DELAY / 10));
        }
        if let Err(error) = self.keep_unsaved_work() {
            self.warn(format!("Unsaved work cannot be kept against a crash: {error}"));
        }
        None
    }

    /// Takes up the latest offer. It can be undone.
    pub(crate) fn restore(&mut self) {
        let Some(claim) = self.recovery.left_behind.pop() else { return };
        let unsaved = match Unsaved::read(&claim.file) {
            Ok(unsaved) => unsaved,
            Err(error) => {
                return self.complain("The work cannot be restored", format!("{}: {error}", claim.file.display()));
            }
        };
        self.remember(Change::Edit);
        unsaved.letters.iter().for_each(|&letter| self.set_slot(letter, unsaved.slots.slot(letter).cloned()));
        if let Some(document) = unsaved.pattern {
            self.begin(document, OpenFile::at(unsaved.path));
            self.revise();
            self.go_to(unsaved.generation);
        }
        // The old file goes only once this editor's own holds the work.
        if self.keep_unsaved_work().and_then(|()| self.recovery.join()).is_ok() {
            claim.remove();
        }
    }
}
