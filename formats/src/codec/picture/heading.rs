//! What may stand above the rows of a board: a title, its size, and the names or numbers of its columns.

use lifeboard_engine::Size;

use super::labels::{counted_columns, named_columns, numbers, split_label};
use super::marks::Marks;
use super::style::Style;
use crate::codec::found::Found;
use crate::document::form::Remark;
use crate::error::{Error, ErrorKind, Remedy, WarningKind, quoted};
use crate::text::fields::{fields, is_padding};
use crate::text::lines::Line;

#[derive(Default)]
pub(super) struct Heading {
    titled: bool,
    /// One number for a square, or two in either order.
    size: Vec<u64>,
    size_line: u64,
    labelled_columns: Option<usize>,
    /// The number that the next row begins with, in a table that numbers its rows too.
    row_number: Option<u64>,
}

impl Heading {
    /// Takes a line above the first row that is no row of this board, if it can be a heading. `is_row` tells that it reads
    /// as a row of another length than most.
    pub(super) fn take(
        &mut self,
        line: Line,
        style: Style,
        is_row: bool,
        found: &mut Found,
    ) -> Result<Option<Remark>, Error> {
        if fields(line.text).next().is_some_and(|first| first.eq_ignore_ascii_case("id"))
            && fields(line.text).count() > 2
        {
            let cause =
                "with an id on each row, this is a table of flattened boards; save one board in rows of its own";
            return Err(Error::new(ErrorKind::Unsupported, cause));
        }
        let text = format!("{}\n", line.whole);
        if self.take_labels(line, style, found) {
            return Ok(Some(Remark::Labels(text)));
        }
        if self.take_size(line, style, is_row) {
            return Ok(Some(Remark::Size(text)));
        }
        Ok((!is_row && self.take_title(line.text, style.marks, found)?).then_some(Remark::Text(text)))
    }

    pub(super) fn has_labels(&self) -> bool {
        self.labelled_columns.is_some()
    }

    fn take_labels(&mut self, line: Line, style: Style, found: &mut Found) -> bool {
        let (text, Style { marks, width, is_labelled, .. }) = (line.text, style);
        let is_wide_enough = |&count: &usize| count > 2 || is_labelled || width == Some(2);
        let (columns, labels) = match counted_columns(text, marks).filter(is_wide_enough) {
            None => (named_columns(line, width).filter(|_| is_labelled || !marks.could_be_row(text)), "names"),
            counted => (counted, "numbers"),
        };
        let are_labels = columns.is_some() && self.labelled_columns.is_none();
        if are_labels {
            self.labelled_columns = columns;
            found.warn(
                WarningKind::Heading,
                format!("the line {} was taken as the {labels} of the columns", quoted(text)),
            );
        }
        are_labels
    }

    fn take_size(&mut self, line: Line, Style { marks, width, .. }: Style, is_row: bool) -> bool {
        let text = line.text;
        let (Some(width), Some(size)) = (width, numbers(text)) else { return false };
        // In a grid, digits that are about as many as those of a row are a row with a fault.
        let is_one_word = !text.contains(is_padding);
        let is_faulty_row = if is_row && !size.contains(&255) {
            !is_one_word || text.starts_with('0') || 2 * text.len() as u64 >= width
        } else {
            marks.are_digits() && is_one_word && size.len() == 1 && text.len() as u64 == width
        };
        let is_size = !is_faulty_row && !size.is_empty() && !size.contains(&0) && self.size.len() + size.len() <= 2;
        if is_size {
            self.size.extend(size);
            self.size_line = line.number;
        }
        is_size
    }

    pub(super) fn skip_size(&mut self, text: &str, found: &mut Found) -> bool {
        let is_size = numbers(text).is_some_and(|numbers| numbers.len() == 2);
        if is_size {
            found.warn(
                WarningKind::TextSkipped,
                format!("the size {} was skipped, as this lies on the plane", quoted(text)),
            );
        }
        is_size
    }

    pub(super) fn take_title(&mut self, text: &str, marks: Marks, found: &mut Found) -> Result<bool, Error> {
        // Under a rule of more states, letters in a picture are more likely states.
        let may_be_states = found.rule()?.states() > 2 && !marks.are_digits() && marks.key.is_none();
        let is_title = !self.titled && !may_be_states && !marks.could_be_row(text);
        if is_title {
            self.titled = true;
            found.warn(WarningKind::Heading, format!("the line {} was taken as a title", quoted(text)));
        }
        Ok(is_title)
    }

    /// Warns of a first row whose states count up, as the numbers of the columns would.
    pub(super) fn doubt_first_row(&self, line: Line, marks: Marks, found: &mut Found) {
        if self.labelled_columns.is_none() && marks.highest.is_some() && counted_columns(line.text, marks) > Some(2) {
            let message =
                format!("the first row, {}, was read as cells; delete it if it numbers the columns", quoted(line.text));
            found.warn(WarningKind::Ambiguous, message);
        }
    }

    /// Parts a row from its name or number, which it has under labelled columns if it has one field more than they do.
    pub(super) fn split_name<'a>(
        &mut self,
        line: Line<'a>,
        found: &mut Found,
    ) -> Result<Option<(&'a str, Line<'a>)>, Error> {
        let Some((label, start)) = self.labelled_columns.and_then(|columns| split_label(line.text, columns)) else {
            return Ok(None);
        };
        match label.parse::<u64>().ok() {
            None => found.warn(WarningKind::Heading, "the first column was taken as the names of the rows"),
            Some(number) => match self.row_number.replace(number.saturating_add(1)) {
                None if number <= 1 => {
                    found.warn(WarningKind::Heading, "the first column was taken as the numbers of the rows");
                }
                Some(due) if due == number => {}
                due => {
                    let due = due.unwrap_or(0);
                    return Err(Error::malformed(format!("this row is numbered {number}, where {due} is due")));
                }
            },
        }
        Ok(Some((&line.whole[..line.indent.len() + start], line.after(start))))
    }

    /// Checks what the heading said against the rows.
    pub(super) fn check(&self, size: Size) -> Result<(), Error> {
        if let Some(columns) = self.labelled_columns.filter(|&columns| columns as u64 != size.width()) {
            return Err(Error::malformed(format!(
                "{columns} columns are labelled, but the rows have {}",
                size.width()
            )));
        }
        let (Some(&first), Some(&last)) = (self.size.first(), self.size.last()) else { return Ok(()) };
        if [(first, last), (last, first)].contains(&(size.width(), size.height())) {
            return Ok(());
        }
        let cause = format!(
            "the size is given as {first} by {last}, but there are {} rows of {} cells",
            size.height(),
            size.width()
        );
        let error = Error::malformed(cause).on_line(self.size_line);
        Err(if size.width() == 2 { error.with_remedy(Remedy::ReadAsPositions) } else { error })
    }
}
