//! Reading: from a file or a stream to a document.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use crate::codec::ReadOptions;
use crate::document::Loaded;
use crate::error::Error;
use crate::files::store;
use crate::rules::file::RuleFinder;
use crate::rules::spec::RuleSpec;
use crate::{codec, container};

/// Reads a pattern in any format, packed with gzip or zip or not.
pub fn read(source: impl Read) -> Result<Loaded, Error> {
    ReadOptions::default().read(source)
}

/// Reads the pattern file at `path`.
pub fn load(path: impl AsRef<Path>) -> Result<Loaded, Error> {
    ReadOptions::default().load(path)
}

impl ReadOptions {
    /// Reads a pattern from a stream.
    pub fn read(&self, source: impl Read) -> Result<Loaded, Error> {
        self.read_beside(source, None)
    }

    /// Reads the pattern file at `path`. Rule files are sought beside it.
    pub fn load(&self, path: impl AsRef<Path>) -> Result<Loaded, Error> {
        let path = path.as_ref();
        let load = || {
            let mut file = File::open(path)?;
            container::check_size(&mut file)?;
            self.read_beside(file, path.parent())
        };
        Ok(Loaded { path: Some(path.into()), ..load().map_err(|error| error.in_file(path))? })
    }

    /// The rule of a name or a notation, with any suffix for a board, as for a pattern that has no file.
    pub fn find_rule(&self, text: &str) -> Result<RuleSpec, Error> {
        RuleSpec::parse_with(text, |name| Ok(RuleFinder::new(None, &self.rule_folders).find(name)?.rule))
    }

    pub(crate) fn read_beside(&self, source: impl Read, folder: Option<&Path>) -> Result<Loaded, Error> {
        let finder = RuleFinder::new(folder, &self.rule_folders);
        let Some(letter) = self.slot else { return codec::read(source, self, finder) };
        let loaded = store::read_slot(source, letter)?;
        let is_other = |name: &String| *name != loaded.document.world.rule().to_string();
        if self.rule_name.as_ref().map_or(self.rule.is_some(), is_other) {
            return codec::replace_rule(loaded, self, finder);
        }
        Ok(loaded)
    }
}
