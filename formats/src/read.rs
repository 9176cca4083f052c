//! Reading: from a file or a stream to a document.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use lifeboard_engine::Rule;

use crate::{Error, Format, Loaded, pattern, store};

/// Ways to overrule what a file says.
///
/// ```
/// let options = lifeboard_formats::ReadOptions::default().with_format(lifeboard_formats::Format::Life106);
/// let loaded = options.read(&b"1 0\n1 1\n"[..])?;
/// assert_eq!(loaded.document.world.pattern().population(), 2u8.into());
/// # Ok::<(), lifeboard_formats::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ReadOptions {
    /// Reads this format, in place of the one that the content suggests.
    pub format: Option<Format>,
    /// Replaces the file's rule, which then need not be one that we can run.
    pub rule: Option<Rule>,
    /// Reads this slot of a [`Workspace`](crate::Workspace). An empty slot is an empty pattern.
    pub slot: Option<char>,
}

/// Reads a pattern in any format, packed with gzip or zip or not.
pub fn read(source: impl Read) -> Result<Loaded, Error> {
    ReadOptions::default().read(source)
}

/// Reads the pattern file at `path`.
pub fn load(path: impl AsRef<Path>) -> Result<Loaded, Error> {
    ReadOptions::default().load(path)
}

impl ReadOptions {
    /// Sets [`ReadOptions::format`].
    pub fn with_format(self, format: Format) -> Self {
        Self { format: Some(format), ..self }
    }

    /// Sets [`ReadOptions::rule`].
    pub fn with_rule(self, rule: Rule) -> Self {
        Self { rule: Some(rule), ..self }
    }

    /// Sets [`ReadOptions::slot`].
    pub fn with_slot(self, slot: char) -> Self {
        Self { slot: Some(slot), ..self }
    }

    /// As [`read`], with these options.
    pub fn read(&self, source: impl Read) -> Result<Loaded, Error> {
        let Some(letter) = self.slot else { return pattern::read(source, self.format, self.rule.clone()) };
        let mut loaded = store::read_slot(source, letter)?;
        if let Some(rule) = &self.rule {
            loaded.document.world = loaded.document.world.with_rule(rule.clone());
        }
        Ok(loaded)
    }

    /// As [`load`], with these options.
    pub fn load(&self, path: impl AsRef<Path>) -> Result<Loaded, Error> {
        File::open(&path).map_err(Error::from).and_then(|file| self.read(file)).map_err(|error| error.in_file(path))
    }
}
