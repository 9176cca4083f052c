//! How our own files begin, so that they are neither read as patterns nor replaced by them.

use crate::error::Remedy;

/// One of our own files, which begins with this name.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum StoredKind {
    /// The editor's slots.
    Workspace,
    /// What a search has found.
    SearchResult,
    /// The editor's unsaved work.
    Recovery,
    /// The editor's preferences.
    Settings,
}

impl StoredKind {
    /// The kind of a file whose first line, blank lines and `//` comments aside, is this.
    pub(crate) fn of_line(line: &str) -> Option<Self> {
        match line.split_once('(')?.0.trim_end() {
            "Workspace" => Some(Self::Workspace),
            "SearchResult" => Some(Self::SearchResult),
            "Recovery" => Some(Self::Recovery),
            "Settings" => Some(Self::Settings),
            _ => None,
        }
    }

    pub(crate) fn description(self) -> &'static str {
        match self {
            Self::Workspace => "an editor workspace",
            Self::SearchResult => "a search result",
            Self::Recovery => "unsaved work of the editor",
            Self::Settings => "the settings of the editor",
        }
    }

    /// How to get at what it holds.
    pub(crate) fn remedy(self) -> Option<Remedy> {
        match self {
            Self::Workspace => Some(Remedy::ChooseSlot),
            Self::SearchResult => Some(Remedy::ReadAsHaul),
            Self::Recovery | Self::Settings => None,
        }
    }
}
