//! How our own files begin, so that they are neither read as patterns nor replaced by them.

use super::lines::Lines;
use crate::Remedy;

/// The name of a kind of file, as its first word.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum StoredKind {
    Workspace,
    SearchResult,
}

impl StoredKind {
    /// The kind of a file whose first line, blank lines and `//` comments aside, is this.
    pub(crate) fn of_line(line: &str) -> Option<Self> {
        match line.split_once('(')?.0.trim_end() {
            "Workspace" => Some(Self::Workspace),
            "SearchResult" => Some(Self::SearchResult),
            _ => None,
        }
    }

    /// The kind of a file that begins with these lines, if it is one of ours.
    pub(crate) fn of_lines(lines: &mut Lines) -> Option<Self> {
        let mut kind = None;
        let read = lines.for_each_while(|line| {
            kind = Self::of_line(line.text);
            Ok(line.text.is_empty() || line.text.starts_with("//"))
        });
        kind.filter(|_| read.is_ok())
    }

    pub(crate) fn description(self) -> &'static str {
        match self {
            Self::Workspace => "an editor workspace",
            Self::SearchResult => "a search result",
        }
    }

    /// How to get at what it holds.
    pub(crate) fn remedy(self) -> Remedy {
        match self {
            Self::Workspace => Remedy::ChooseSlot,
            Self::SearchResult => Remedy::ReadAsHaul,
        }
    }
}
