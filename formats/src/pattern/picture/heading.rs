//! What may stand above the rows of a board: a title, its size, and the numbers of its columns.

use lifeboard_engine::Size;

use super::marks::{Marks, fields, is_padding};
use super::style::Style;
use crate::error::quoted;
use crate::pattern::found::Found;
use crate::text::lines::Line;
use crate::{Error, Remedy, WarningKind};

#[derive(Default)]
pub(super) struct Heading {
    titled: bool,
    /// One number for a square, or two in either order.
    size: Vec<u64>,
    size_line: u64,
    numbered_columns: Option<usize>,
    /// The number that the next row begins with, in a table that numbers its rows too.
    row_number: Option<u64>,
}

fn numbers(text: &str) -> Option<Vec<u64>> {
    let words = text.split(|mark| is_padding(mark) || matches!(mark, 'x' | '×')).filter(|word| !word.is_empty());
    words.map(|word| word.parse().ok()).collect()
}

/// The number of columns, if a line counts them from 0 or 1. Above a picture it may give only their last digits.
fn counted_columns(text: &str, marks: Marks) -> Option<usize> {
    let counts = |first: u64, modulus: u64, numbers: &[u64]| {
        (first..).zip(numbers).all(|(due, &number)| due % modulus == number)
    };
    let digits: Option<Vec<u64>> =
        text.chars().filter(|&mark| !is_padding(mark)).map(|mark| Some(mark.to_digit(10)?.into())).collect();
    let candidates = [(numbers(text), u64::MAX), (digits.filter(|_| !marks.are_digits()), 10)];
    candidates.into_iter().find_map(|(numbers, modulus)| {
        numbers
            .filter(|numbers| numbers.len() > 1 && (counts(0, modulus, numbers) || counts(1, modulus, numbers)))
            .map(|numbers| numbers.len())
    })
}

impl Heading {
    /// Takes a line of numbers above the first row, and returns whether it could. `is_row` tells that it also reads as a
    /// row, of another length than most.
    pub(super) fn take_numbers(&mut self, line: Line, style: Style, is_row: bool, found: &mut Found) -> bool {
        let (text, Style { marks, width, .. }) = (line.text, style);
        let has_corner = text.starts_with(is_padding);
        let is_wide_enough = |&count: &usize| count > 2 || width == Some(2 + u64::from(has_corner));
        if let Some(columns) =
            counted_columns(text, marks).filter(is_wide_enough).filter(|_| self.numbered_columns.is_none())
        {
            self.numbered_columns = Some(columns);
            found.warn(
                WarningKind::TextSkipped,
                format!("the line {} was taken as the numbers of the columns", quoted(text)),
            );
            return true;
        }
        let (Some(width), Some(size)) = (width, numbers(text)) else { return false };
        // In a grid, digits that are about as many as those of a row are a row with a fault.
        let is_one_word = !text.contains(is_padding);
        let is_faulty_row = if is_row {
            !is_one_word || text.starts_with('0') || 2 * text.len() as u64 >= width
        } else {
            marks.are_digits() && is_one_word && text.len() as u64 == width
        };
        let is_size = !is_faulty_row && !size.is_empty() && self.size.len() + size.len() <= 2;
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

    pub(super) fn take_title(&mut self, text: &str, marks: Marks, found: &mut Found) -> bool {
        let is_title = !self.titled && !marks.could_be_row(text);
        if is_title {
            self.titled = true;
            found.warn(WarningKind::TextSkipped, format!("the line {} was taken as a title", quoted(text)));
        }
        is_title
    }

    /// The line without its own number, which it has under numbered columns if it has one field more than they do.
    pub(super) fn without_row_number<'a>(&mut self, line: Line<'a>, found: &mut Found) -> Result<Line<'a>, Error> {
        let Some(columns) = self.numbered_columns else { return Ok(line) };
        let end = line.text.find(is_padding).unwrap_or(line.text.len());
        let rest = line.after(line.text.len() - line.text[end..].trim_start_matches(is_padding).len());
        let is_numbered = fields(rest.text).count() == columns
            || (fields(rest.text).count() == 1 && rest.text.chars().count() == columns);
        let Some(number) = line.text[..end].parse::<u64>().ok().filter(|_| is_numbered) else { return Ok(line) };
        match self.row_number.replace(number.saturating_add(1)) {
            None if number <= 1 => {
                found.warn(WarningKind::TextSkipped, "the first column was taken as the numbers of the rows")
            }
            Some(due) if due == number => {}
            due => {
                return Err(Error::malformed(format!(
                    "this row is numbered {number}, where {} is due",
                    due.unwrap_or(0)
                )));
            }
        }
        Ok(rest)
    }

    /// Checks what the heading said against the rows.
    pub(super) fn check(&self, size: Size) -> Result<(), Error> {
        if let Some(columns) = self.numbered_columns.filter(|&columns| columns as u64 != size.width()) {
            return Err(Error::malformed(format!(
                "{columns} columns are numbered, but the rows have {}",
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
