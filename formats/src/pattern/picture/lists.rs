//! A list of lists, as Python, NumPy, JSON and C write it. Its rows end at brackets, wherever the lines do.

use super::marks::{fields, is_padding, mark_of};
use crate::Error;
use crate::text::lines::is_blank;
use crate::text::{limits, notes};

pub(super) const OPENING: [char; 3] = ['[', '{', '('];
const CLOSING: [char; 3] = [']', '}', ')'];

pub(super) enum Piece<'a> {
    /// What lay within an innermost pair of brackets.
    Row(&'a str),
    /// Any other text, such as `grid =`.
    Other(&'a str),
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
        mut take: impl FnMut(Piece) -> Result<(), Error>,
    ) -> Result<(), Error> {
        // The brackets of a declaration, as in `int grid[3][3] =`, hold no cells.
        if let Some((declared, value)) = line.split_once('=').filter(|_| self.depth == 0 && self.row_depth.is_none())
            && declared.starts_with(char::is_alphabetic)
            && !declared.contains(['(', '{'])
        {
            take(Piece::Other(&line[..=declared.len()]))?;
            line = value;
        }
        for part in line.split_inclusive(|mark| OPENING.contains(&mark) || CLOSING.contains(&mark)) {
            if let Some(text) = part.strip_suffix(OPENING) {
                self.text += text;
                self.pass_on_other(&mut take)?;
                self.depth += 1;
                self.just_opened = true;
            } else if let Some(text) = part.strip_suffix(CLOSING) {
                self.text += text;
                if std::mem::take(&mut self.just_opened) {
                    self.pass_on_row(&mut take)
                } else {
                    self.pass_on_other(&mut take)
                }?;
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
        self.text.push(' ');
        if self.depth == 0 { self.pass_on_other(&mut take) } else { Ok(()) }
    }

    fn pass_on_other(&mut self, take: &mut impl FnMut(Piece) -> Result<(), Error>) -> Result<(), Error> {
        let text = std::mem::take(&mut self.text);
        match text.trim_matches(is_padding) {
            "" => Ok(()),
            other => take(Piece::Other(other)),
        }
    }

    fn pass_on_row(&mut self, take: &mut impl FnMut(Piece) -> Result<(), Error>) -> Result<(), Error> {
        let text = std::mem::take(&mut self.text).replace('\t', " ");
        let text = text.trim_matches(is_blank);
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
            return take(Piece::Row(text));
        }
        self.ended = true;
        fields(text).filter(|row| !row.is_empty()).try_for_each(|row| take(Piece::Row(row)))
    }

    pub(super) fn finish(&self) -> Result<(), Error> {
        if self.depth == 0 {
            Ok(())
        } else {
            Err(Error::malformed("a list is never closed, so the file may be cut off"))
        }
    }
}
