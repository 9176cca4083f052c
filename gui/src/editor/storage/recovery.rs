//! Keeps unsaved work in the user's state folder, and offers it back at the next start.
//!
//! Each editor writes a file of its own, and holds a lock beside it. The system drops the lock however the editor ends,
//! so a file whose lock can be taken was left behind.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant, SystemTime};

use anyhow::{Context, Result, anyhow};
use lifeboard_engine::Count;
use lifeboard_formats::save::Lock;
use lifeboard_formats::store::Workspace;

use super::unsaved::Unsaved;
use crate::editor::jobs::Job;

/// How long a change may stay only in memory.
const DELAY: Duration = Duration::from_millis(500);
/// How soon to look again while the last write is still under way.
const RETRY: Duration = Duration::from_millis(50);

/// A recovery file, with its lock held.
pub(super) struct LockedFile {
    pub(super) path: PathBuf,
    _lock: Lock,
}

impl LockedFile {
    fn lock(path: PathBuf) -> Option<Self> {
        Some(Self { _lock: Lock::try_for(&path).ok()??, path })
    }

    pub(super) fn remove(self) {
        // A file that cannot be removed is only offered once more.
        let _ = fs::remove_file(&self.path);
    }
}

/// The work that an earlier editor left behind.
pub(crate) struct Offer {
    pub(super) file: LockedFile,
    /// The names of its tabs and slots.
    pub(crate) names: Vec<String>,
    pub(crate) written: Option<SystemTime>,
}

impl Offer {
    fn new(file: LockedFile) -> Self {
        let written = file.path.metadata().and_then(|metadata| metadata.modified()).ok();
        // What is wrong with a file is said when it is restored.
        Self { names: Unsaved::names(&file.path).unwrap_or_default(), written, file }
    }
}

/// What tells one state of the unsaved work from another. The default stands for none.
#[derive(Default, PartialEq)]
pub(super) struct Stamp {
    /// For each tab that is kept: its revision, whether that is unsaved, and its generation.
    pub(super) tabs: Vec<(u64, bool, Option<Count>)>,
    /// The slots that are unsaved, and their workspace if there are any.
    pub(super) letters: Vec<char>,
    pub(super) slots: Option<Arc<Workspace>>,
}

pub(super) struct Recovery {
    folder: PathBuf,
    own: Option<LockedFile>,
    /// The latest work that another editor left behind.
    offer: Option<Offer>,
    /// The files that were left before that, the latest last. Each is read only when it comes to be offered.
    earlier: Vec<LockedFile>,
    written: Stamp,
    due: Option<Instant>,
    writer: Job<Result<()>>,
    /// Why the last write failed, until that has been told.
    failure: Option<anyhow::Error>,
}

impl Recovery {
    pub(super) fn new(state_folder: &Path) -> Self {
        let folder = state_folder.join("recovery");
        let mut files = Vec::new();
        if let Ok(entries) = fs::read_dir(&folder) {
            files.extend(entries.flatten().map(|entry| entry.path()));
        }
        files.retain(|file| file.extension().is_some_and(|extension| extension == "ron"));
        files.sort();
        let mut earlier: Vec<_> = files.into_iter().filter_map(LockedFile::lock).collect();
        let offer = earlier.pop().map(Offer::new);
        Self {
            folder,
            own: None,
            offer,
            earlier,
            written: Stamp::default(),
            due: None,
            writer: Job::default(),
            failure: None,
        }
    }

    /// The latest offer, and the number of those before it.
    pub(super) fn offer(&self) -> Option<(&Offer, usize)> {
        self.offer.as_ref().map(|offer| (offer, self.earlier.len()))
    }

    /// Takes the latest offer, which stays on the disk until it is removed.
    pub(super) fn take_offer(&mut self) -> Option<Offer> {
        std::mem::replace(&mut self.offer, self.earlier.pop().map(Offer::new))
    }

    /// When the work with this stamp should be written, unless it has been.
    pub(super) fn due(&mut self, stamp: &Stamp, now: Instant) -> Option<Instant> {
        if *stamp == self.written {
            return None;
        }
        let due = *self.due.get_or_insert(now + DELAY);
        self.wait(Duration::ZERO);
        Some(if self.writer.is_running() { due.max(now + RETRY) } else { due })
    }

    fn wait(&mut self, timeout: Duration) {
        if let Some(ended) = self.writer.wait(timeout) {
            self.failure = ended.unwrap_or_else(|panic| Err(anyhow!("{panic}"))).err();
        }
    }

    /// Waits for the write under way.
    pub(super) fn finish(&mut self) -> Result<()> {
        self.wait(Duration::MAX);
        self.failure.take().map_or(Ok(()), Err)
    }

    fn own_path(&mut self) -> Result<PathBuf> {
        if self.own.is_none() {
            fs::create_dir_all(&self.folder)?;
            let time = SystemTime::now().duration_since(SystemTime::UNIX_EPOCH)?.as_nanos();
            self.own = LockedFile::lock(self.folder.join(format!("{time}-{}.ron", std::process::id())));
        }
        Ok(self.own.as_ref().with_context(|| format!("{} cannot be written", self.folder.display()))?.path.clone())
    }

    /// Starts to write the work, or removes the file if there is none. An error may be that of the write before.
    pub(super) fn keep(&mut self, stamp: Stamp, unsaved: Unsaved) -> Result<()> {
        let earlier = self.finish();
        self.written = stamp;
        self.due = None;
        if self.written == Stamp::default() {
            self.discard();
            return Ok(());
        }
        let path = self.own_path()?;
        self.writer.start_unlisted(|| (), move |_| unsaved.write(&path));
        earlier
    }

    /// Removes this editor's own file.
    pub(super) fn discard(&mut self) {
        // Whether the last write succeeded no longer matters.
        let _ = self.finish();
        if let Some(own) = self.own.take() {
            own.remove();
        }
    }
}
