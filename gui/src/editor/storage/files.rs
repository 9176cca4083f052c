//! The files that patterns have come from or been saved to.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Weak};
use std::time::SystemTime;

use lifeboard_engine::Count;
use lifeboard_formats::Format;

use crate::editor::tab::{Snapshot, Tab};

/// What tells whether a file has been changed: when it was written and its length, if it exists.
pub(super) type DiskState = Option<(SystemTime, u64)>;

pub(super) fn disk_state(path: &Path) -> DiskState {
    let metadata = path.metadata().ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}

pub(super) fn is_same(known: Option<&Path>, path: &Path) -> bool {
    known.is_some_and(|known| known == path || same_file::is_same_file(known, path).unwrap_or(false))
}

#[derive(Default)]
pub(super) struct PatternFile {
    pub(super) path: Option<PathBuf>,
    pub(super) format: Option<Format>,
    /// Its number among the files that have no name, from 0.
    pub(super) untitled: usize,
    /// The revision and the generation that the file holds. There is no such revision after a restore, or after a save
    /// that left out the edits of later generations.
    pub(super) revision: Option<u64>,
    pub(super) generation: Count,
    /// Whether saving would lose what loading did not keep, so that the file should not be replaced unasked.
    pub(super) needs_save_as: bool,
    pub(super) on_disk: DiskState,
    /// The post of which it is the first pattern, as that was read. Saving never goes there.
    pub(super) post: Option<(PathBuf, DiskState)>,
    /// The last start that was opened or saved, and where. A built-in pattern has no path, and needs none.
    pub(super) kept_start: Option<(Weak<Snapshot>, Option<PathBuf>)>,
}

impl PatternFile {
    /// Whether the tab's start is in some file, or is empty.
    pub(super) fn keeps_start(&self, tab: &Tab) -> bool {
        let start = tab.timeline().first_drawing();
        start.bounds.is_none() || self.kept_start.as_ref().is_some_and(|(kept, _)| kept.ptr_eq(&Arc::downgrade(start)))
    }

    /// A file that is known only by its name.
    pub(super) fn named(path: Option<PathBuf>) -> Self {
        Self { format: path.as_ref().and_then(Format::from_path), path, ..Self::default() }
    }
}
