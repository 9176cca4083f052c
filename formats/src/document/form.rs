//! How a table was laid out, so that a later generation of it can be written in the same way.
//!
//! ```text
//! # mine               above
//! grid = [[0, 1, 0],   opening "grid = [[", between_cells ", "
//!         [0, 1, 0]]   between_rows "],\n        [", closing "]]\n"
//! # the end            below
//! ```

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

use lifeboard_engine::Size;

use crate::format::Format;
use crate::text::fields::{fields, is_padding};
use crate::text::row::Row;

/// A line of a table that holds no cells. Each text has its newline.
#[derive(Debug)]
pub(crate) enum Remark {
    /// A title or blank lines.
    Text(String),
    /// A comment, which is among the document's notes too.
    Note(String),
    /// The comment that gives the generation.
    Generation,
    Size(String),
    /// The names or numbers of the columns.
    Labels(String),
}

/// What stands around the cells. A table of one column or one row does not show all of it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Punctuation {
    pub(crate) opening: String,
    pub(crate) row_start: String,
    pub(crate) between_cells: Option<String>,
    pub(crate) row_end: String,
    pub(crate) between_rows: Option<String>,
    pub(crate) closing: String,
}

#[derive(Debug)]
pub(crate) struct Form {
    pub(crate) format: Format,
    pub(crate) above: Vec<Remark>,
    /// The comments that came after the first row.
    pub(crate) below: Vec<Remark>,
    pub(crate) punctuation: Punctuation,
    /// How a dead and a live cell were written, if there was one.
    pub(crate) spellings: [Option<String>; 2],
    /// The marks that the user gave, if any.
    pub(crate) key: Vec<char>,
    /// Each with the separator after it.
    pub(crate) row_names: Vec<String>,
    pub(crate) line_end: &'static str,
    pub(crate) size: Option<Size>,
    notes_hash: u64,
    rows: u64,
}

fn hash_of(notes: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(notes)
}

/// The start and the end of each cell in a row of `length` cells. Quotes around a cell are part of it.
fn spans(text: &str, length: u64, blank_is_dead: bool) -> Box<dyn Iterator<Item = (usize, usize)> + '_> {
    let cells = fields(text).filter(move |field| blank_is_dead || !field.is_empty());
    if cells.clone().count() as u64 != length {
        let marks = text.char_indices().filter(|&(_, mark)| !is_padding(mark));
        return Box::new(marks.map(|(at, mark)| (at, at + mark.len_utf8())));
    }
    Box::new(cells.map(move |field| {
        let start = field.as_ptr().addr() - text.as_ptr().addr();
        let (before, after) = (&text[..start], &text[start + field.len()..]);
        let quotes = usize::from(before.ends_with(['"', '\'']) && after.starts_with(['"', '\'']));
        (start - quotes, start + field.len() + quotes)
    }))
}

impl Form {
    pub(crate) fn new(format: Format) -> Self {
        Self {
            format,
            above: Vec::new(),
            below: Vec::new(),
            punctuation: Punctuation::default(),
            spellings: [None, None],
            key: Vec::new(),
            row_names: Vec::new(),
            line_end: "\n",
            size: None,
            notes_hash: 0,
            rows: 0,
        }
    }

    pub(crate) fn add_remark(&mut self, remark: Remark) {
        let remarks = if self.rows == 0 { &mut self.above } else { &mut self.below };
        match (remarks.last_mut(), remark) {
            (Some(Remark::Text(text)), Remark::Text(more)) => *text += &more,
            (_, remark) => remarks.push(remark),
        }
    }

    /// Takes text that lies outside the rows. It closes the table unless another row follows.
    pub(crate) fn add_punctuation(&mut self, text: &str) {
        self.punctuation.closing += text;
    }

    /// Learns from the text of a row whatever the rows so far have not shown.
    pub(crate) fn add_row(&mut self, text: &str, row: &Row, blank_is_dead: bool) {
        let punctuation = &mut self.punctuation;
        match self.rows {
            0 => punctuation.opening = std::mem::take(&mut punctuation.closing),
            1 => punctuation.between_rows = Some(std::mem::take(&mut punctuation.closing)),
            _ => punctuation.closing.clear(),
        }
        self.rows += 1;
        let is_new = |state: usize, is_there: fn(&Row) -> bool| self.spellings[state].is_none() && is_there(row);
        let has_new_state = is_new(0, |row| row.population() < row.length) || is_new(1, |row| row.population() > 0);
        if !has_new_state && (punctuation.between_cells.is_some() || row.length < 2) {
            return;
        }
        let mut last_end = 0;
        for (x, (start, end)) in (0..).zip(spans(text, row.length, blank_is_dead)) {
            if x == 0 && self.rows == 1 {
                punctuation.row_start = text[..start].into();
            } else if x == 1 {
                punctuation.between_cells.get_or_insert_with(|| text[last_end..start].into());
            }
            if let Some(spelling @ None) = self.spellings.get_mut(usize::from(row.state(x))) {
                *spelling = Some(text[start..end].into());
            }
            last_end = end;
        }
        if self.rows == 1 {
            punctuation.row_end = text[last_end..].into();
        }
    }

    /// The form of a table that has been read, with the notes that were found in it.
    pub(crate) fn finished(self, notes: impl Hash) -> Self {
        Self { notes_hash: hash_of(notes), ..self }
    }

    /// Whether it has a place for a name, an author and comments.
    pub(crate) fn holds_notes(&self) -> bool {
        self.above.iter().chain(&self.below).any(|remark| matches!(remark, Remark::Note(_)))
    }

    pub(crate) fn holds_generation(&self) -> bool {
        self.above.iter().chain(&self.below).any(|remark| matches!(remark, Remark::Generation))
    }

    /// Whether it has labels of rows or columns that a board of this size would lose.
    pub(crate) fn loses_labels_at(&self, size: Option<Size>) -> bool {
        size != self.size && self.above.iter().any(|remark| matches!(remark, Remark::Labels(_)))
    }

    /// That of an array in which 255 stands for 1.
    pub(crate) fn bright_array() -> Self {
        Self::new(Format::Npy)
    }

    /// Whether these are still the notes that were read.
    pub(crate) fn has_notes(&self, notes: impl Hash) -> bool {
        self.notes_hash == hash_of(notes)
    }
}
