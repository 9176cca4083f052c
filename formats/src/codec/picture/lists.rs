//! A list of lists, as Python, NumPy, JSON and C write it. Its rows end at brackets, wherever the lines do.

use super::marks::mark_of;
use crate::document::notes;
use crate::error::Error;
use crate::limits;
use crate::text::fields::{fields, is_padding};
use crate::text::lines::is_blank;

pub(super) const OPENING: [char; 3] = ['[', '{', '('];
const CLOSING: [char; 3] = [']', '}', ')'];

pub(super) enum Token<'a> {
    /// What lay within an innermost pair of brackets.
    Row(&'a str),
    /// The brackets, commas and blanks around the rows.
    Punctuation(&'a str),
    /// Text before the first row or after the list, such as `grid =`.
    Around(&'a str),
    /// Text between two rows.
    Among(&'a str),
}

#[derive(Default)]
pub(super) struct Lists {
    /// Since the last bracket.
    text: String,
    depth: usize,
    just_opened: bool,
    /// The depth of the rows, once there was one, and whether the list that holds them has ended.
    row_depth: Option<usize>,
    ended: bool,
}

impl Lists {
    pub(super) fn feed(
        &mut self,
        mut line: &str,
        mut take: impl FnMut(Token) -> Result<(), Error>,
    ) -> Result<(), Error> {
        // The brackets of a declaration, as in `int grid[3][3] =`, hold no cells.
        if let Some((declared, value)) = line.split_once('=').filter(|_| self.depth == 0 && self.row_depth.is_none())
            && declared.trim_start().starts_with(char::is_alphabetic)
            && !declared.contains(['(', '{'])
        {
            self.text += &line[..=declared.len()];
            self.pass_on_other(&mut take)?;
            line = value;
        }
        for part in line.split_inclusive(|mark| OPENING.contains(&mark) || CLOSING.contains(&mark)) {
            if let Some(text) = part.strip_suffix(OPENING) {
                self.text += text;
                self.pass_on_other(&mut take)?;
                take(Token::Punctuation(&part[text.len()..]))?;
                self.depth += 1;
                self.just_opened = true;
            } else if let Some(text) = part.strip_suffix(CLOSING) {
                self.text += text;
                if std::mem::take(&mut self.just_opened) {
                    self.pass_on_row(&mut take)
                } else {
                    self.pass_on_other(&mut take)
                }?;
                take(Token::Punctuation(&part[text.len()..]))?;
                self.depth =
                    self.depth.checked_sub(1).ok_or_else(|| Error::malformed("this bracket closes no list"))?;
                self.ended |= self.row_depth.is_some_and(|rows| self.depth + 1 < rows);
            } else {
                self.text += part;
            }
        }
        if self.text.len() > limits::LINE {
            return Err(Error::too_large("the row is over the limit of 256 MiB"));
        }
        self.text.push('\n');
        if self.depth == 0 { self.pass_on_other(&mut take) } else { Ok(()) }
    }

    fn pass_on_other(&mut self, take: &mut impl FnMut(Token) -> Result<(), Error>) -> Result<(), Error> {
        let text = std::mem::take(&mut self.text);
        let (before, rest) = text.split_at(text.len() - text.trim_start_matches(is_padding).len());
        let (other, after) = rest.split_at(rest.trim_end_matches(is_padding).len());
        take(Token::Punctuation(before))?;
        match other {
            "" => return Ok(()),
            _ if self.row_depth.is_some() && !self.ended => take(Token::Among(other)),
            _ => take(Token::Around(other)),
        }?;
        take(Token::Punctuation(after))
    }

    fn pass_on_row(&mut self, take: &mut impl FnMut(Token) -> Result<(), Error>) -> Result<(), Error> {
        let whole = std::mem::take(&mut self.text).replace('\t', " ");
        let text = whole.trim_matches(is_blank);
        // The `[]` of a type, as in `new int[][]`.
        if text.is_empty() && self.row_depth.is_none() {
            return Ok(());
        }
        if self.ended {
            return Err(notes::several_patterns());
        }
        if *self.row_depth.get_or_insert(self.depth) != self.depth {
            return Err(Error::malformed("this row is nested in another number of lists than the first"));
        }
        let is_list_of_rows = text.starts_with(['"', '\'']) && fields(text).next().and_then(mark_of).is_none();
        if !is_list_of_rows {
            return take(Token::Row(&whole));
        }
        self.ended = true;
        let mut end = 0;
        for row in fields(text).filter(|row| !row.is_empty()) {
            let start = row.as_ptr().addr() - whole.as_ptr().addr();
            take(Token::Punctuation(&whole[end..start]))?;
            take(Token::Row(row))?;
            end = start + row.len();
        }
        take(Token::Punctuation(&whole[end..]))
    }

    pub(super) fn finish(&self) -> Result<(), Error> {
        if self.depth == 0 {
            Ok(())
        } else {
            Err(Error::malformed("a list is never closed, so the file may be cut off"))
        }
    }
}
