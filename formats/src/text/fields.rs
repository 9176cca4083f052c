//! Splits a line of a table into its fields.

use super::line::is_blank;

fn is_filler(mark: char) -> bool {
    is_blank(mark) || matches!(mark, '"' | '\'')
}

/// Whether a character only sets cells apart.
pub(crate) fn is_padding(mark: char) -> bool {
    is_filler(mark) || matches!(mark, ',' | ';')
}

/// Semicolons and tabs come first, because a comma between them is a decimal comma. `None` stands for blanks.
pub(crate) fn separator(text: &str) -> Option<char> {
    [';', '\t', ','].into_iter().find(|&separator| text.contains(separator))
}

/// The fields of a line, without their quotes. Between separators they may be empty.
pub(crate) fn fields(text: &str) -> impl Iterator<Item = &str> + Clone {
    let separator = separator(text);
    let parts = text.split(move |mark| separator.map_or(is_blank(mark), |separator| mark == separator));
    parts.map(|field| field.trim_matches(is_filler)).filter(move |field| separator.is_some() || !field.is_empty())
}
