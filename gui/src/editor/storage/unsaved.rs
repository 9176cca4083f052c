//! The recovery file: work that no file of the user's holds.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;
use lifeboard_engine::{Count, World};
use lifeboard_formats::store::{StoredKind, Text, Versioned, Workspace};
use lifeboard_formats::{Document, Format};
use serde::{Deserialize, Serialize};

use crate::editor::rules::read_options;

#[derive(Serialize, Deserialize)]
#[serde(rename = "Tab")]
struct StoredTab {
    name: String,
    /// The file that the pattern came from.
    path: Option<String>,
    /// The last generation that was edited, as macrocell, unless that file holds it.
    pattern: Option<String>,
    /// The generation that was shown.
    generation: String,
    /// The start, as macrocell, if that is before `pattern`.
    #[serde(default)]
    start: Option<String>,
    /// Whether edits between those two were left out, so that replay does not lead from one to the other.
    #[serde(default)]
    has_gap: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Recovery")]
struct Stored {
    version: u32,
    tabs: Vec<StoredTab>,
    /// The letters of the slots that were not written, and a workspace that holds them.
    letters: String,
    slots: String,
}

/// Version 1 of the file, which holds one pattern and no tabs.
#[derive(Deserialize)]
#[serde(rename = "Recovery")]
struct Version1 {
    path: Option<String>,
    pattern: Option<String>,
    generation: String,
    letters: String,
    slots: String,
}

impl From<Version1> for Stored {
    fn from(Version1 { path, pattern, generation, letters, slots }: Version1) -> Self {
        let name = path.as_ref().and_then(|path| Path::new(path).file_name()?.to_str()).unwrap_or("Untitled").into();
        let tab =
            pattern.is_some().then_some(StoredTab { name, path, pattern, generation, start: None, has_gap: false });
        Self { version: Self::VERSION, tabs: Vec::from_iter(tab), letters, slots }
    }
}

impl Versioned for Stored {
    const KIND: StoredKind = StoredKind::Recovery;
    /// Version 2 lacks `start` and `has_gap`.
    const VERSION: u32 = 3;

    fn migrate(version: u32, text: &Text) -> Result<Self, lifeboard_formats::Error> {
        if version == 1 { text.parse::<Version1>().map(Self::from) } else { text.parse() }
    }
}

pub(super) struct UnsavedTab {
    pub(super) name: String,
    pub(super) path: Option<PathBuf>,
    pub(super) pattern: Option<Document>,
    pub(super) generation: Count,
    pub(super) start: Option<World>,
    pub(super) has_gap: bool,
}

impl UnsavedTab {
    fn stored(self) -> Result<StoredTab> {
        let as_text = |mut pattern: Document| {
            let mut text = Vec::new();
            pattern.embed_rule_unless_found(None);
            lifeboard_formats::write(&pattern, Format::Macrocell, &mut text)?;
            anyhow::Ok(String::from_utf8(text)?)
        };
        Ok(StoredTab {
            name: self.name,
            path: self.path.and_then(|path| std::path::absolute(path).ok()?.into_os_string().into_string().ok()),
            pattern: self.pattern.map(as_text).transpose()?,
            generation: self.generation.to_string(),
            start: self.start.map(Document::new).map(as_text).transpose()?,
            has_gap: self.has_gap,
        })
    }

    fn from_stored(tab: StoredTab) -> Result<Self> {
        let read = |text: String| read_options(None).read(text.as_bytes()).map(|loaded| loaded.document);
        Ok(Self {
            name: tab.name,
            path: tab.path.map(PathBuf::from),
            pattern: tab.pattern.map(read).transpose()?,
            generation: tab.generation.parse()?,
            start: tab.start.map(read).transpose()?.map(|start| start.world),
            has_gap: tab.has_gap,
        })
    }
}

pub(super) struct Unsaved {
    pub(super) tabs: Vec<UnsavedTab>,
    pub(super) letters: Vec<char>,
    pub(super) slots: Arc<Workspace>,
}

impl Unsaved {
    pub(super) fn write(self, file: &Path) -> Result<()> {
        let (mut slots, mut text) = (Workspace::default(), Vec::new());
        self.letters.iter().for_each(|&letter| slots.set_slot(letter, self.slots.slot(letter).cloned()));
        slots.write(&mut text)?;
        let stored = Stored {
            version: Stored::VERSION,
            tabs: self.tabs.into_iter().map(UnsavedTab::stored).collect::<Result<_>>()?,
            letters: self.letters.iter().collect(),
            slots: String::from_utf8(text)?,
        };
        Ok(stored.save(file)?)
    }

    pub(super) fn read(file: &Path) -> Result<Self> {
        let stored = Stored::load(file)?;
        Ok(Self {
            tabs: stored.tabs.into_iter().map(UnsavedTab::from_stored).collect::<Result<_>>()?,
            letters: stored.letters.chars().collect(),
            slots: Workspace::read(stored.slots.as_bytes())?.into(),
        })
    }

    /// What a file holds, in words: the names of its tabs, and its slots.
    pub(super) fn names(file: &Path) -> Result<Vec<String>> {
        let Stored { tabs, letters, .. } = Stored::load(file)?;
        Ok(tabs.into_iter().map(|tab| tab.name).chain(letters.chars().map(|letter| format!("slot {letter}"))).collect())
    }
}
