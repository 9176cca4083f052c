//! The names or numbers of a table's columns and rows.

use super::marks::{Marks, is_all_marks, is_missing};
use crate::text::fields::{fields, is_padding, separator};
use crate::text::lines::{Line, is_blank};

pub(super) fn numbers(text: &str) -> Option<Vec<u64>> {
    let words = text.split(|mark| is_padding(mark) || matches!(mark, 'x' | '×')).filter(|word| !word.is_empty());
    words.map(|word| word.parse().ok()).collect()
}

/// The number of columns, if a line counts them from 0 or 1. Above a picture it may give only their last digits.
pub(super) fn counted_columns(text: &str, marks: Marks) -> Option<usize> {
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

/// The number of columns, if a line names them: in quotes as R does, after an empty corner as pandas does, or with a
/// name between separators for each cell of a row of this `width`.
pub(super) fn named_columns(line: Line, width: Option<u64>) -> Option<usize> {
    let has_corner = fields(line.whole).next() == Some("");
    let mut names = fields(line.whole).skip(has_corner.into());
    let count = names.clone().count();
    let is_quoted = line.text.matches('"').count() >= 2 * count;
    let is_as_wide = separator(line.text).is_some() && width == Some(count as u64);
    let is_name = |name: &str| !name.is_empty() && name.parse::<f64>().is_err() && !is_missing(name);
    let has_cells = names.clone().all(is_all_marks);
    (count > 1 && (has_corner || is_quoted || is_as_wide) && !has_cells && names.all(is_name)).then_some(count)
}

/// A row's label and the offset of its cells, if it has one field more than there are columns.
pub(super) fn split_label(text: &str, columns: usize) -> Option<(&str, usize)> {
    let (label, rest) = match separator(text) {
        Some(separator) => text.split_once(separator),
        None => text.split_once(is_blank).map(|(label, rest)| (label, rest.trim_start_matches(is_blank))),
    }?;
    let label = label.trim_matches(is_blank);
    let is_label = label.parse::<u64>().is_ok() || (label.len() > 2 && label.starts_with('"'));
    let fits = fields(rest).count() == columns || (fields(rest).count() == 1 && rest.chars().count() == columns);
    (is_label && fits).then_some((label, text.len() - rest.len()))
}

/// The rows without their labels, if the lines are a table whose columns and rows both have them.
pub(super) fn without_labels<'a>(lines: &[Line<'a>]) -> Option<Vec<Line<'a>>> {
    let mut lines = lines.iter().filter(|line| !line.text.starts_with('#'));
    let columns = lines.by_ref().take(3).find_map(|&line| {
        let has_corner =
            separator(line.whole).map_or(!line.indent.is_empty(), |_| fields(line.whole).next() == Some(""));
        // A separator at the end of every line would pass for a field more.
        let is_wide_enough = |&count: &usize| (count > 2 || has_corner) && fields(line.text).last() != Some("");
        counted_columns(line.text, Marks::digits(None)).filter(is_wide_enough).or(named_columns(line, None))
    })?;
    let mut rows = lines.map(|line| split_label(line.text, columns).map(|(_, start)| line.after(start))).peekable();
    rows.peek()?.is_some().then(|| rows.flatten().collect())
}
