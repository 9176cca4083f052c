//! The recovery file: work that no file of the user's holds.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, ensure};
use lifeboard_engine::Count;
use lifeboard_formats::{Document, Format, Workspace};
use serde::{Deserialize, Serialize};

use super::folders::write_ron;
use crate::editor::rules::{embed_unless_found, read_options};

const VERSION: u32 = 1;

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

pub(super) struct Unsaved {
    pub(super) path: Option<PathBuf>,
    pub(super) pattern: Option<Document>,
    pub(super) generation: Count,
    pub(super) letters: Vec<char>,
    pub(super) slots: Arc<Workspace>,
}

impl Unsaved {
    pub(super) fn write(&self, file: &Path) -> Result<()> {
        let mut slots = Workspace::default();
        self.letters.iter().for_each(|&letter| slots.set_slot(letter, self.slots.slot(letter).cloned()));
        let (mut pattern_text, mut slots_text) = (Vec::new(), Vec::new());
        slots.write(&mut slots_text)?;
        if let Some(pattern) = &self.pattern {
            let mut pattern = pattern.clone();
            embed_unless_found(&mut pattern, None);
            lifeboard_formats::write(&pattern, Format::Macrocell, &mut pattern_text)?;
        }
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

    pub(super) fn read(file: &Path) -> Result<Self> {
        let stored: Stored = ron::from_str(&fs::read_to_string(file)?)?;
        ensure!(stored.version == VERSION, "it has version {}, which needs a newer Lifeboard", stored.version);
        Ok(Self {
            path: stored.path.map(PathBuf::from),
            pattern: stored
                .pattern
                .map(|text| read_options(None).read(text.as_bytes()))
                .transpose()?
                .map(|loaded| loaded.document),
            generation: stored.generation.parse()?,
            letters: stored.letters.chars().collect(),
            slots: Workspace::read(stored.slots.as_bytes())?.into(),
        })
    }
}
