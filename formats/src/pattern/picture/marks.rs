//! The marks that stand for cells, and how a line of them becomes a row.

use crate::Error;
use crate::error::quoted;
use crate::pattern::rows::{ByteMarks, Row};
use crate::text::lines::{Line, is_blank};

/// The usual ones first.
pub(super) const DEAD: [char; 6] = ['0', '.', '-', '_', '░', '□'];
pub(super) const ALIVE: [char; 10] = ['1', '*', '@', 'O', 'o', '#', 'X', 'x', '█', '■'];
/// Marks of live cells that one file may mix.
const ALIKE: [&str; 3] = ["*@", "*Oo", "Xx"];

fn is_filler(mark: char) -> bool {
    is_blank(mark) || matches!(mark, '"' | '\'')
}

/// Whether a character only sets cells apart.
pub(crate) fn is_padding(mark: char) -> bool {
    is_filler(mark) || matches!(mark, ',' | ';')
}

/// Semicolons and tabs come first, because a comma between them is a decimal comma. `None` stands for blanks.
pub(super) fn separator(text: &str) -> Option<char> {
    [';', '\t', ','].into_iter().find(|&separator| text.contains(separator))
}

/// The fields of a line, without their quotes. Between separators they may be empty.
pub(super) fn fields(text: &str) -> impl Iterator<Item = &str> + Clone {
    let separator = separator(text);
    let parts = text.split(move |mark| separator.map_or(is_blank(mark), |separator| mark == separator));
    parts.map(|field| field.trim_matches(is_filler)).filter(move |field| separator.is_some() || !field.is_empty())
}

/// The mark of a field that is one cell: a single character, a truth value, or a number such as `1.0` or `0E+00`.
pub(super) fn mark_of(field: &str) -> Option<char> {
    if let Ok(mark) = field.parse() {
        return Some(mark);
    }
    if let Some(truth) = ["false", "true"].iter().position(|word| field.eq_ignore_ascii_case(word)) {
        return Some(['0', '1'][truth]);
    }
    // No number that is 0 or 1 is this long, and a long row need not be copied to find that out.
    let is_decimal = field.len() < 100 && field.contains(['.', ',', 'e', 'E']);
    match is_decimal.then(|| field.replace(',', ".").parse::<f64>().ok())?? {
        0.0 => Some('0'),
        1.0 => Some('1'),
        _ => None,
    }
}

/// The two marks of a file. One that has not come up yet is the first of its kind that does.
#[derive(Clone, Copy, Default)]
pub(super) struct Marks {
    pub(super) dead: Option<char>,
    pub(super) alive: Option<char>,
    /// Where numbers stand for the states of a rule that has more than two, the highest of them.
    pub(super) highest: Option<u8>,
}

impl Marks {
    pub(super) const DIGITS: Self = Self { dead: Some('0'), alive: Some('1'), highest: None };

    /// The state of a number such as `3` or `3.0`, if this file has such states.
    fn numbered_state(self, number: &str) -> Option<u8> {
        let highest = self.highest?;
        let value = number.get(..number.len().min(100))?.replace(',', ".").parse::<f64>().ok()?;
        (value.fract() == 0.0 && (0.0..=f64::from(highest)).contains(&value)).then_some(value as u8)
    }

    /// The state of one character, if it is one of this file's.
    fn state_of(&mut self, mark: char) -> Option<u8> {
        let digit = mark.to_digit(10).map(|digit| digit as u8).filter(|&digit| Some(digit) <= self.highest);
        digit.or_else(|| self.state(mark).map(u8::from))
    }

    pub(super) fn are_digits(self) -> bool {
        self.dead.or(self.alive).is_some_and(|mark| mark.is_ascii_digit())
    }

    /// Whether a mark is alive, if it is one of this file's.
    pub(super) fn state(&mut self, mark: char) -> Option<bool> {
        if DEAD.contains(&mark) {
            return (*self.dead.get_or_insert(mark) == mark).then_some(false);
        }
        let usual = *ALIVE.contains(&mark).then(|| self.alive.get_or_insert(mark))?;
        (usual == mark || ALIKE.iter().any(|alike| alike.contains(usual) && alike.contains(mark))).then_some(true)
    }

    /// What a message says should have been there.
    pub(super) fn expected(self) -> String {
        let alive = self.alive.unwrap_or(if self.are_digits() { '1' } else { 'O' });
        match self.dead.unwrap_or(if self.are_digits() { '0' } else { '.' }) {
            _ if let Some(highest) = self.highest => format!("a state from 0 to {highest}"),
            '0' => format!("0 or {alive}"),
            dead => format!("a cell ({dead} or {alive})"),
        }
    }

    /// Packs a row that is nothing but the two marks, which nearly all rows of a large file are.
    pub(super) fn pack(self, text: &str, row: &mut Row) -> bool {
        let byte = |mark: Option<char>| u8::try_from(mark?).ok();
        // No line holds a zero byte, so that stands in for a mark that has not come up or is not ASCII.
        row.pack(text, ByteMarks { dead: byte(self.dead).unwrap_or(0), alive: byte(self.alive).unwrap_or(0) })
    }

    /// Reads a row of a board, and returns the number of empty fields before it.
    pub(super) fn read_row(&mut self, line: Line, row: &mut Row) -> Result<usize, Error> {
        if self.pack(line.text, row) {
            return Ok(0);
        }
        row.clear();
        let separator = separator(line.text);
        let leading = fields(line.text).take_while(|field| field.is_empty()).count();
        let filled = fields(line.text).filter(|field| !field.is_empty()).count();
        for field in fields(line.text).skip(leading).take(filled) {
            let offset = field.as_ptr().addr() - line.text.as_ptr().addr();
            let refuse = |cause: String| line.locate(offset, Error::malformed(cause));
            // Digits that stand alone on their line are one cell each.
            let is_one_cell = filled > 1 || separator.is_some() || field.contains('.');
            if let Some(state) = self.numbered_state(field).filter(|_| is_one_cell) {
                row.push(state);
                continue;
            }
            if let Some(mark) = mark_of(field) {
                row.push(self.state_of(mark).ok_or_else(|| line.unexpected(offset, &self.expected()))?);
                continue;
            }
            let has_digits = field.contains(|mark: char| mark.is_ascii_digit());
            match field {
                "" => {
                    return Err(refuse(format!(
                        "this cell is empty; write {} for a dead cell",
                        self.dead.unwrap_or('0')
                    )));
                }
                "..." if self.are_digits() => {
                    return Err(refuse("the print of an array leaves cells out here; save the array itself".into()));
                }
                _ if (self.are_digits() && field.contains(['.', ',']))
                    || (field.starts_with('#') && separator.is_some()) =>
                {
                    return Err(refuse(format!("{} is not {}", quoted(field), self.expected())));
                }
                _ => {}
            }
            for (at, mark) in field.char_indices() {
                row.push(self.state_of(mark).ok_or_else(|| line.unexpected(offset + at, &self.expected()))?);
            }
            // Blanks may group the marks of a picture, but 10 among numbers is ten.
            if filled > 1 && (has_digits || separator.is_some()) {
                let states = self.highest.map(|highest| format!(" from 0 to {highest}")).unwrap_or_default();
                return Err(refuse(format!("{} is not one cell{states}", quoted(field))));
            }
        }
        Ok(leading + if separator == Some('\t') { line.indent.matches('\t').count() } else { 0 })
    }

    /// Whether a line is meant as a row, mistyped or not: it is mostly this file's cells, or all numbers.
    pub(super) fn could_be_row(self, text: &str) -> bool {
        let marks = || text.chars().filter(|&mark| !is_padding(mark));
        let cells = marks().filter(|&mark| {
            Some(mark) == self.dead || Some(mark) == self.alive || (self.are_digits() && matches!(mark, '0' | '1'))
        });
        let is_numbers = fields(text).all(|field| {
            field.trim_start_matches('-').bytes().all(|byte| byte.is_ascii_digit()) && !field.ends_with('-')
        });
        let cell_fields =
            fields(text).filter(|field| mark_of(field).is_some_and(|mark| { self }.state(mark).is_some()));
        is_numbers || 2 * cells.count() > marks().count() || 2 * cell_fields.count() > fields(text).count().max(2)
    }

    /// Whether a line that begins with `#`, and is no row, is what is left of one. A row that was commented out is not.
    pub(super) fn is_damaged_row(self, text: &str, width: Option<u64>, among_rows: bool) -> bool {
        let fits = |count: usize| Some(count as u64) == width;
        let first_word = text.split(is_padding).next().unwrap_or_default();
        let is_own = |mark: char| { self }.state(mark).is_some();
        if self.alive == Some('#') {
            // A row with a slip in it or text after it, or one within a frame.
            let is_any_mark = |mark| is_blank(mark) || DEAD.contains(&mark) || ALIVE.contains(&mark);
            let has_dead = self.dead.is_some_and(|dead| first_word.contains(dead));
            let is_mostly_own =
                2 * first_word.chars().filter(|&mark| is_own(mark)).count() > first_word.chars().count();
            if (has_dead && is_mostly_own) || (fits(text.chars().count()) && text.chars().all(is_any_mark)) {
                return true;
            }
        }
        if first_word.len() < text.len() {
            let cells = || fields(text).filter(|field| !field.is_empty());
            let is_cell = |field: &str| is_spreadsheet_error(field) || mark_of(field).is_some_and(is_own);
            return is_spreadsheet_error(first_word)
                && (width.is_none() || fits(cells().count()))
                && cells().all(is_cell);
        }
        // Cells drawn with # where the other rows have another mark. Among ragged rows, they may have any length.
        let others = text.replace('#', "");
        let is_drawn = !others.is_empty() && others.chars().all(is_own);
        let could_be_ragged = among_rows && !self.are_digits() && others.chars().all(|mark| Some(mark) == self.dead);
        let is_lone_error = fits(1) && is_spreadsheet_error(text) && text.contains(['/', '!', '?']);
        (is_drawn && (fits(text.chars().count()) || could_be_ragged)) || is_lone_error
    }
}

/// Whether a field is like `#N/A`, `#DIV/0!`, or the `###` of a narrow column.
fn is_spreadsheet_error(field: &str) -> bool {
    field
        .strip_prefix('#')
        .is_some_and(|code| code.len() > 1 && code.starts_with(|mark: char| mark.is_uppercase() || mark == '#'))
}
