//! One line of text, and errors that point into it.

use crate::error::{Error, quoted};

/// A line without its end and the blanks around it.
#[derive(Clone, Copy)]
pub(crate) struct Line<'a> {
    pub(crate) text: &'a str,
    /// The blanks that were cut from its start.
    pub(crate) indent: &'a str,
    /// The text with the blanks on both sides.
    pub(crate) whole: &'a str,
    /// Counted from 1, or 0 if it is not known.
    pub(crate) number: u64,
    /// The characters before the indentation, such as quoting marks.
    skipped: usize,
}

impl<'a> Line<'a> {
    #[inline]
    pub(crate) fn new(whole: &'a str) -> Self {
        let rest = whole.trim_start_matches(is_blank);
        Self {
            text: rest.trim_end_matches(is_blank),
            indent: &whole[..whole.len() - rest.len()],
            whole,
            number: 0,
            skipped: 0,
        }
    }

    /// The characters before a byte offset of the text.
    fn characters_before(&self, offset: usize) -> usize {
        self.skipped + self.indent.chars().count() + self.text.char_indices().take_while(|&(at, _)| at < offset).count()
    }

    /// What follows a byte offset of the text, as a line of its own.
    pub(crate) fn after(self, offset: usize) -> Self {
        let rest = &self.whole[self.indent.len() + offset..];
        Self { number: self.number, skipped: self.characters_before(offset), ..Self::new(rest) }
    }

    /// What comes before a byte offset of the text.
    pub(crate) fn before(self, offset: usize) -> Self {
        Self { number: self.number, skipped: self.skipped, ..Self::new(&self.whole[..self.indent.len() + offset]) }
    }

    /// Places an error at a byte offset of the text.
    pub(crate) fn locate(&self, offset: usize, error: Error) -> Error {
        error.in_column(self.column(offset))
    }

    /// The column of a byte offset of the text, counted from 1.
    pub(crate) fn column(&self, offset: usize) -> u64 {
        self.characters_before(offset) as u64 + 1
    }

    /// The error for a character that does not belong at this byte offset.
    pub(crate) fn unexpected(&self, offset: usize, expected: &str) -> Error {
        let found: String = self.text[self.text.floor_char_boundary(offset)..].chars().take(1).collect();
        let cause = match found.parse() {
            Ok(char::REPLACEMENT_CHARACTER) => format!("found a byte that is not UTF-8 where {expected} should be"),
            _ => format!("found {} where {expected} should be", quoted(&found)),
        };
        self.locate(offset, Error::malformed(cause))
    }
}

/// Whether a character is white space, or one of the invisible marks that editors leave behind.
pub(crate) fn is_blank(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{feff}' | '\u{200b}' | '\u{1a}')
}
