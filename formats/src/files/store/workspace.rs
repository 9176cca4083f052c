//! The editor's workspace: 26 slots, each a pattern whose cell (0, 0) is where the cursor was.
//!
//! A slot is stored as the lines of an RLE file, or of a macrocell file if it is large.

use std::collections::BTreeMap;
use std::io::{self, Read, Write};
use std::path::Path;

use lifeboard_engine::Count;
use serde::{Deserialize, Serialize};

use super::versioned::{Versioned, read_file};
use crate::codec;
use crate::codec::ReadOptions;
use crate::document::{Document, Loaded};
use crate::error::{Error, ErrorKind};
use crate::files::save;
use crate::format::Format;
use crate::rules::file::RuleFinder;
use crate::text::stored_kind::StoredKind;

/// A pattern with more cells is stored as macrocell, whose size follows the structure.
const MAX_CELLS_AS_RLE: u32 = 5000;

#[derive(Serialize, Deserialize)]
#[serde(rename = "Workspace", deny_unknown_fields)]
struct Stored {
    version: u32,
    slots: BTreeMap<char, Vec<String>>,
}

impl Versioned for Stored {
    const KIND: StoredKind = StoredKind::Workspace;
    const VERSION: u32 = 1;
}

/// The slots `a` to `z` of the editor. Capitals name the same slots.
///
/// ```
/// use lifeboard_formats::store::Workspace;
///
/// let mut workspace = Workspace::default();
/// workspace.set_slot('g', Some(lifeboard_formats::read(&b"bo$2bo$3o!"[..])?.document));
/// let mut text = Vec::new();
/// workspace.write(&mut text)?;
/// assert_eq!(Workspace::read(&text[..])?, workspace);
/// # Ok::<(), lifeboard_formats::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Workspace {
    slots: BTreeMap<char, Document>,
}

fn format_for(document: &Document) -> Format {
    let pattern = document.world.pattern();
    let narrow = pattern.bounds().is_none_or(|bounds| bounds.width.max(bounds.height).bits() < 32);
    if narrow && pattern.population() <= Count::from(MAX_CELLS_AS_RLE) { Format::Rle } else { Format::Macrocell }
}

impl Workspace {
    /// The pattern in a slot, if it is not empty.
    pub fn slot(&self, letter: char) -> Option<&Document> {
        self.slots.get(&letter.to_ascii_lowercase())
    }

    /// Fills or empties a slot. Anything but a letter from `a` to `z` names no slot, and changes nothing.
    ///
    /// A slot embeds any rule file, so that the workspace opens wherever it goes.
    pub fn set_slot(&mut self, letter: char, document: Option<Document>) {
        let letter = letter.to_ascii_lowercase();
        match document.filter(|_| letter.is_ascii_lowercase()) {
            Some(document) => {
                let embeds_rule = document.world.rule().definition().is_some();
                self.slots.insert(letter, Document { embeds_rule, ..document })
            }
            None => self.slots.remove(&letter),
        };
    }

    /// Reads a workspace.
    pub fn read(source: impl Read) -> Result<Self, Error> {
        let stored = Stored::read(source)?;
        let options = ReadOptions::default();
        let slots = stored.slots.into_iter().map(|(letter, lines)| {
            if !letter.is_ascii_lowercase() {
                return Err(Error::malformed(format!("there is no slot {letter:?}; they go from 'a' to 'z'")));
            }
            let loaded = codec::read(lines.join("\n").as_bytes(), &options, RuleFinder::new(None, &[]));
            Ok((
                letter,
                loaded.map_err(|error| Error::new(error.kind(), format!("in slot {letter}, {error}")))?.document,
            ))
        });
        Ok(Self { slots: slots.collect::<Result<_, _>>()? })
    }

    /// Reads the workspace file at `path`.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        read_file(path, Self::read)
    }

    /// Writes the workspace.
    pub fn write(&self, out: impl Write) -> Result<(), Error> {
        let slots = self.slots.iter().map(|(&letter, document)| {
            let mut text = Vec::new();
            codec::write_in_form(document, format_for(document), false, &mut text)?;
            Ok((letter, String::from_utf8_lossy(&text).lines().map(String::from).collect()))
        });
        Stored { version: Stored::VERSION, slots: slots.collect::<Result<_, Error>>()? }.write(out)
    }

    /// The letters of the slots that differ from those of `other`.
    pub fn changes_from(&self, other: &Workspace) -> Vec<char> {
        ('a'..='z').filter(|&letter| self.slot(letter) != other.slot(letter)).collect()
    }

    /// Saves the slots that differ from `base`, and returns what the file then holds.
    ///
    /// The file is locked and read again first, so what another program saved in other slots is kept. If there is no
    /// file, all slots are saved. A file that cannot be read is an error, and is left as it is.
    pub fn save_changes(&self, base: &Workspace, path: impl AsRef<Path>) -> Result<Workspace, Error> {
        let path = path.as_ref();
        let _lock = save::Lock::wait_for(path).map_err(|error| Error::from(error).in_file(path))?;
        let mut merged = match Self::load(path) {
            Err(error) if error.kind() == ErrorKind::Io(io::ErrorKind::NotFound) => self.clone(),
            loaded => loaded?,
        };
        for letter in self.changes_from(base) {
            merged.set_slot(letter, self.slot(letter).cloned());
        }
        save::replace(path, |file| merged.write(file))?;
        Ok(merged)
    }
}

/// Reads one slot as if it were a file of its own. An empty slot is an empty pattern.
pub(crate) fn read_slot(source: impl Read, letter: char) -> Result<Loaded, Error> {
    let document = Workspace::read(source)?.slot(letter).cloned().unwrap_or_default();
    Ok(Loaded {
        format: format_for(&document),
        document,
        path: None,
        frame: None,
        omitted: vec!["the other slots"],
        warnings: Vec::new(),
    })
}
