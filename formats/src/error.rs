//! Errors and warnings.

use std::path::{Path, PathBuf};
use std::{fmt, io};

/// What sort of thing went wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ErrorKind {
    /// Reading or writing failed.
    Io(io::ErrorKind),
    /// The input is in no format that we know.
    Unrecognized,
    /// The input breaks the rules of its format.
    Malformed,
    /// The rule or topology cannot be run, or the format cannot hold the pattern.
    Unsupported,
    /// The input or the output is past a limit, or past the memory that can be had.
    TooLarge,
    /// The destination holds work of another kind, which must not be replaced.
    Protected,
    /// Another program is at work on the destination.
    InUse,
    /// The caller stopped the work.
    Cancelled,
}

/// Another way to get at a file that was refused. Each program has its own words for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Remedy {
    /// If its pairs of numbers are the x and y of live cells, it can be read as [`Format::Life106`](crate::Format::Life106).
    ReadAsPositions,
    /// It is a workspace, of which [`ReadOptions::slot`](crate::ReadOptions::slot) reads a slot.
    ChooseSlot,
    /// It is a search result, which [`SearchResult`](crate::store::SearchResult) reads.
    ReadAsHaul,
    /// It is a zip of several patterns, of which [`ReadOptions::entry`](crate::ReadOptions::entry) reads one.
    ChooseEntry,
    /// Its rule is unknown. [`ReadOptions::rule_folders`](crate::ReadOptions::rule_folders) may hold a file for it.
    SupplyRule,
    /// It has more states than its rule, which [`ReadOptions::rule`](crate::ReadOptions::rule) replaces.
    ChooseRule,
    /// Its marks are unknown or in doubt, and [`ReadOptions::marks`](crate::ReadOptions::marks) gives them.
    GiveMarks,
    /// It is a picture, whose dead colour [`ReadOptions::background`](crate::ReadOptions::background) gives.
    GiveBackground,
    /// Saving would lose a part of the file that it replaces, which the user may accept.
    Force,
    /// Sum over searches with different seeds.
    AllowAnySeed,
}

/// Why a file could not be read or written. Its message names the file, line and column where they are known, and holds
/// no control characters.
#[derive(Debug)]
pub struct Error(Box<Details>);

#[derive(Debug)]
struct Details {
    kind: ErrorKind,
    cause: String,
    path: Option<PathBuf>,
    /// Within a zip.
    entry: Option<String>,
    line: Option<u64>,
    column: Option<u64>,
    remedy: Option<Remedy>,
    choices: Vec<String>,
}

impl Error {
    pub(crate) fn new(kind: ErrorKind, cause: impl Into<String>) -> Self {
        Self(Box::new(Details {
            kind,
            cause: cause.into(),
            path: None,
            entry: None,
            line: None,
            column: None,
            remedy: None,
            choices: Vec::new(),
        }))
    }

    pub(crate) fn malformed(cause: impl Into<String>) -> Self {
        Self::new(ErrorKind::Malformed, cause)
    }

    pub(crate) fn too_large(cause: impl Into<String>) -> Self {
        Self::new(ErrorKind::TooLarge, cause)
    }

    /// Sets the line, unless it is known already or the error lies in another file.
    pub(crate) fn on_line(mut self, line: u64) -> Self {
        if self.0.path.is_none() && self.0.entry.is_none() {
            self.0.line.get_or_insert(line);
        }
        self
    }

    pub(crate) fn in_column(mut self, column: u64) -> Self {
        self.0.column = Some(column);
        self
    }

    /// For an error in a text that was cut from a longer one, in which it began at this line.
    pub(crate) fn counted_from(mut self, first: u64) -> Self {
        self.0.line = Some(self.0.line.map_or(first, |line| first + line - 1));
        self
    }

    pub(crate) fn without_column(mut self) -> Self {
        self.0.column = None;
        self
    }

    pub(crate) fn with_remedy(mut self, remedy: impl Into<Option<Remedy>>) -> Self {
        self.0.remedy = remedy.into();
        self
    }

    pub(crate) fn with_choices(mut self, choices: Vec<String>) -> Self {
        self.0.choices = choices;
        self
    }

    /// Adds to the end of the cause.
    pub(crate) fn adding(mut self, text: &str) -> Self {
        self.0.cause += text;
        self
    }

    /// Names the entry of a zip, unless one or another file is named already.
    pub(crate) fn in_entry(mut self, name: &str) -> Self {
        if self.0.path.is_none() {
            self.0.entry.get_or_insert_with(|| quoted(name));
        }
        self
    }

    /// Names the file in the message, unless one is named already.
    pub fn in_file(mut self, path: impl AsRef<Path>) -> Self {
        self.0.path.get_or_insert_with(|| path.as_ref().to_owned());
        self
    }

    /// What sort of thing went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// Another way to get at the file, if there is one.
    pub fn remedy(&self) -> Option<Remedy> {
        self.0.remedy
    }

    /// For [`Remedy::ChooseEntry`], the entries that the message names.
    pub fn choices(&self) -> &[String] {
        &self.0.choices
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Details { cause, path, entry, line, column, .. } = &*self.0;
        let parts = [
            path.as_ref().map(|path| path.display().to_string()),
            entry.as_ref().map(|entry| format!("entry {entry}")),
            line.map(|line| format!("line {line}")),
            column.map(|column| format!("column {column}")),
        ];
        let place: Vec<_> = parts.into_iter().flatten().collect();
        let message = if place.is_empty() { cause.clone() } else { format!("{}: {cause}", place.join(", ")) };
        formatter.write_str(&message.replace(char::is_control, " "))
    }
}

impl std::error::Error for Error {}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        // Our own readers and writers wrap their errors to pass them through `io` interfaces.
        error.downcast().unwrap_or_else(|error| Self::new(ErrorKind::Io(error.kind()), error.to_string()))
    }
}

impl From<lifeboard_engine::Error> for Error {
    fn from(error: lifeboard_engine::Error) -> Self {
        use lifeboard_engine::Error::{Cancelled, NoObjects, SimdUnavailable, Unrunnable, Unsuitable};
        let kind = match error {
            Unsuitable { .. } | SimdUnavailable(_) | Unrunnable(_) | NoObjects(_) => ErrorKind::Unsupported,
            Cancelled => ErrorKind::Cancelled,
            _ => ErrorKind::TooLarge,
        };
        Self::new(kind, error.to_string())
    }
}

/// What a warning is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WarningKind {
    /// The file may have been cut off.
    Truncated,
    /// Some text was passed over.
    TextSkipped,
    /// Some text was taken for a table's heading or surroundings, which only its own form keeps.
    Heading,
    /// Some bytes of the notes are not text.
    Undecodable,
    /// A rule file has a fault that Golly passes over too.
    RuleSlip,
    /// States, such as the marks of LifeHistory, were reduced to dead and alive.
    StatesLost,
    /// Live cells lay outside the board, or in a script.
    CellsLost,
    /// The format cannot hold the rule.
    RuleLost,
    /// The format cannot hold the topology.
    TopologyLost,
    /// The format cannot hold the position that was asked for.
    PositionLost,
    /// The format cannot hold the name, author and comments.
    NotesLost,
    /// The format holds only which object it is.
    PhaseLost,
    /// The file could be read in another way too.
    Ambiguous,
    /// Golly would misread the file.
    BeyondGolly,
}

/// Something that was lost or guessed while the work still succeeded.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Warning {
    kind: WarningKind,
    message: String,
}

impl Warning {
    pub(crate) fn new(kind: WarningKind, message: impl Into<String>) -> Self {
        Self { kind, message: message.into() }
    }

    /// What it is about.
    pub fn kind(&self) -> WarningKind {
        self.kind
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.message)
    }
}

/// Text from a file as a message shows it: in quotes, escaped, and cut short.
pub(crate) fn quoted(text: &str) -> String {
    const MAX_LENGTH: usize = 60;
    match text.char_indices().nth(MAX_LENGTH) {
        Some((end, _)) => format!("{:?}...", &text[..end]),
        None => format!("{text:?}"),
    }
}
