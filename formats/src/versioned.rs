//! Our own files: RON, as one named structure with a `version` field.

use std::fs::File;
use std::io::{Read, Write};
use std::path::Path;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::lines::Lines;
use crate::{Error, ErrorKind};

/// Our files are read whole, so they have a limit of their own.
const LARGEST: usize = 1 << 30;

/// The name of a kind of file, as its first word.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Kind {
    Workspace,
    SearchResult,
}

impl Kind {
    /// The kind of a file whose first line, blank lines and `//` comments aside, is this.
    pub(crate) fn of_line(line: &str) -> Option<Self> {
        match line.split_once('(')?.0.trim_end() {
            "Workspace" => Some(Self::Workspace),
            "SearchResult" => Some(Self::SearchResult),
            _ => None,
        }
    }

    pub(crate) fn of_file(path: &Path) -> Option<Self> {
        // Opening a pipe would block, and take data meant for its reader.
        let file = path.is_file().then(|| File::open(path).ok())??;
        let mut lines = Lines::new(file.take(1 << 16)).ok()?;
        while let Some(line) = lines.next().ok()? {
            if !line.text.is_empty() && !line.text.starts_with("//") {
                return Self::of_line(line.text);
            }
        }
        None
    }

    pub(crate) fn description(self) -> &'static str {
        match self {
            Self::Workspace => "an editor workspace",
            Self::SearchResult => "a search result",
        }
    }

    /// How to get at what it holds.
    pub(crate) fn advice(self) -> &'static str {
        match self {
            Self::Workspace => "name one of its slots with --slot",
            Self::SearchResult => "`life merge` shows it",
        }
    }
}

fn too_large() -> Error {
    Error::too_large("the file is over the limit of 1 GiB")
}

fn parse<T: DeserializeOwned>(text: &str) -> Result<T, Error> {
    ron::from_str(text).map_err(|error| {
        let start = error.span.start;
        Error::malformed(error.code.to_string()).on_line(start.line as u64).in_column(start.col as u64)
    })
}

/// Reads a file of this kind and version.
pub(crate) fn read<T: DeserializeOwned>(source: impl Read, kind: Kind, version: u32) -> Result<T, Error> {
    let (mut text, mut found) = (String::new(), None);
    Lines::new(source)?.for_each(|line| {
        if found.is_none() && !line.text.is_empty() && !line.text.starts_with("//") {
            found = Kind::of_line(line.text).filter(|&found| found == kind);
            found.ok_or_else(|| Error::new(ErrorKind::Unrecognized, format!("this is not {}", kind.description())))?;
        }
        text.extend([line.indent, line.text, "\n"]);
        if text.len() > LARGEST { Err(too_large()) } else { Ok(()) }
    })?;
    found
        .ok_or_else(|| Error::new(ErrorKind::Unrecognized, format!("this is empty, and not {}", kind.description())))?;

    // The version is read alone first, since a later one may have changed all else.
    #[derive(Deserialize)]
    struct Workspace {
        version: u32,
    }
    #[derive(Deserialize)]
    struct SearchResult {
        version: u32,
    }
    let found = match kind {
        Kind::Workspace => parse::<Workspace>(&text)?.version,
        Kind::SearchResult => parse::<SearchResult>(&text)?.version,
    };
    if found != version {
        let cause =
            format!("this file has version {found}, and this Lifeboard knows only {version}; a newer one can read it");
        return Err(Error::new(ErrorKind::Unsupported, cause));
    }
    parse(&text)
}

/// Writes a value with one line for each item down to `depth`.
pub(crate) fn write(value: &impl Serialize, depth: usize, mut out: impl Write) -> Result<(), Error> {
    let style = ron::ser::PrettyConfig::new().struct_names(true).new_line("\n").depth_limit(depth);
    let text = ron::ser::to_string_pretty(value, style).map_err(|error| Error::malformed(error.to_string()))? + "\n";
    if text.len() > LARGEST {
        return Err(too_large());
    }
    Ok(out.write_all(text.as_bytes())?)
}
