//! The marks that stand for cells, and how a line of them becomes a row.

use crate::error::{Error, ErrorKind, Remedy, quoted};
use crate::text::fields::{fields, is_padding, separator};
use crate::text::lines::{Line, is_blank};
use crate::text::row::{ByteMarks, Row};

/// The usual ones first.
pub(crate) const DEAD: [char; 6] = ['0', '.', '-', '_', '░', '□'];
pub(crate) const ALIVE: [char; 11] = ['1', '*', '@', 'O', 'o', '#', 'X', 'x', '█', '■', BRIGHT];
/// A character for private use, as the mark of the number 255, which is alive in tables that come from pictures.
pub(super) const BRIGHT: char = '\u{e0ff}';
/// Marks of live cells that one file may mix.
const ALIKE: [&str; 3] = ["*@", "*Oo", "Xx"];

/// The marks in a line, if it holds nothing else.
pub(super) fn marks_in(text: &str) -> Option<Vec<char>> {
    // Nearly all rows of a large file are two marks alone, which is far quicker to tell.
    let first_of = |marks: &[char]| marks.iter().copied().find(|&mark| text.contains(mark));
    let plain = Marks { dead: first_of(&DEAD), alive: first_of(&ALIVE), ..Marks::default() };
    if mark_of(text).is_none() && plain.pack(text, &mut Row::default()) {
        return Some(plain.dead.into_iter().chain(plain.alive).collect());
    }
    let mut found = Vec::new();
    for field in fields(text) {
        let single = mark_of(field);
        for mark in single.into_iter().chain(field.chars().take_while(|_| single.is_none())) {
            if !found.contains(&mark) {
                found.push(Some(mark).filter(|mark| DEAD.contains(mark) || ALIVE.contains(mark))?);
            }
        }
    }
    Some(found)
}

/// Whether a line holds nothing but marks of cells and their separators.
pub(crate) fn is_all_marks(text: &str) -> bool {
    marks_in(text).is_some()
}

/// The mark of a field that is one cell: a single character, a truth value, or a number such as `1.0` or `0E+00`.
pub(super) fn mark_of(field: &str) -> Option<char> {
    if let Ok(mark) = field.parse() {
        return Some(mark);
    }
    if let Some(truth) = ["false", "true"].iter().position(|word| field.eq_ignore_ascii_case(word)) {
        return Some(['0', '1'][truth]);
    }
    // No such number is this long, and a long row need not be copied to find that out.
    let is_decimal = field.len() < 100 && (field.contains(['.', ',', 'e', 'E']) || field == "255");
    match is_decimal.then(|| field.replace(',', ".").parse::<f64>().ok())?? {
        0.0 => Some('0'),
        1.0 => Some('1'),
        255.0 => Some(BRIGHT),
        _ => None,
    }
}

/// The character of each state from 0, as the user gives them.
#[derive(Clone, Copy)]
pub(crate) struct Key<'k>(pub(super) &'k str);

impl<'k> Key<'k> {
    pub(crate) fn new(marks: &'k str, states: usize) -> Result<Self, Error> {
        let refuse = |cause| Error::new(ErrorKind::Unsupported, format!("the marks {} {cause}", quoted(marks)));
        let count = marks.chars().count();
        if count > states {
            let cause = format!("are for {count} states, but the rule has {states}");
            return Err(refuse(cause).with_remedy(Remedy::ChooseRule));
        }
        if count < 2 || marks.char_indices().any(|(at, mark)| marks[..at].contains(mark)) {
            return Err(refuse("must be a character for each state, with none of them twice".into()));
        }
        if marks.strip_prefix(' ').unwrap_or(marks).contains(is_padding) {
            return Err(refuse("have a character that parts cells; of those, only a space can be state 0".into()));
        }
        Ok(Self(marks))
    }
}

/// The two marks of a file. One that has not come up yet is the first of its kind that does.
#[derive(Clone, Copy, Default)]
pub(super) struct Marks<'k> {
    pub(super) dead: Option<char>,
    pub(super) alive: Option<char>,
    /// Where numbers stand for the states of a rule that has more than two, the highest of them.
    pub(super) highest: Option<u8>,
    /// Whether an empty field is a dead cell, as in a spreadsheet with no 0.
    pub(super) blank_is_dead: bool,
    /// All the marks, if the user gave them.
    pub(super) key: Option<Key<'k>>,
}

impl<'k> Marks<'k> {
    pub(super) fn digits(highest: Option<u8>) -> Self {
        Self { dead: Some('0'), alive: Some('1'), highest, ..Self::default() }
    }

    pub(super) fn keyed(key: Key<'k>) -> Self {
        Self { dead: key.0.chars().next(), alive: key.0.chars().nth(1), key: Some(key), ..Self::default() }
    }

    /// The state of a number such as `3` or `3.0`, if this file has such states.
    pub(super) fn numbered_state(self, number: &str) -> Option<u8> {
        let highest = self.highest?;
        let value = number.get(..number.len().min(100))?.replace(',', ".").parse::<f64>().ok()?;
        (value.fract() == 0.0 && (0.0..=f64::from(highest)).contains(&value)).then_some(value as u8)
    }

    /// The state of one character, if it is one of this file's.
    pub(super) fn state(&mut self, mark: char) -> Option<u8> {
        if let Some(Key(key)) = self.key {
            return key.chars().position(|known| known == mark).map(|state| state as u8);
        }
        if let Some(digit) = mark.to_digit(10).map(|digit| digit as u8).filter(|&digit| Some(digit) <= self.highest) {
            return Some(digit);
        }
        if DEAD.contains(&mark) {
            return (*self.dead.get_or_insert(mark) == mark).then_some(0);
        }
        let usual = *ALIVE.contains(&mark).then(|| self.alive.get_or_insert(mark))?;
        (usual == mark || ALIKE.iter().any(|alike| alike.contains(usual) && alike.contains(mark))).then_some(1)
    }

    /// Whether a field is one cell of this file.
    pub(super) fn is_cell(mut self, field: &str) -> bool {
        self.numbered_state(field).or_else(|| self.state(mark_of(field)?)).is_some()
    }

    pub(super) fn are_digits(self) -> bool {
        self.dead.or(self.alive).is_some_and(|mark| mark.is_ascii_digit() || mark == BRIGHT)
    }

    /// What a message says should have been there.
    fn expected(self) -> String {
        let alive = self.alive.unwrap_or(if self.are_digits() { '1' } else { 'O' });
        match self.dead.unwrap_or(if self.are_digits() { '0' } else { '.' }) {
            _ if let Some(Key(key)) = self.key => format!("one of the marks {}", quoted(key)),
            _ if let Some(highest) = self.highest => format!("a state from 0 to {highest}"),
            _ if alive == BRIGHT => "0 or 255".into(),
            '0' => format!("0 or {alive}"),
            dead => format!("a cell ({dead} or {alive})"),
        }
    }

    /// The error for a character that is no mark, at this byte offset of a line.
    pub(super) fn unexpected(self, line: Line, offset: usize) -> Error {
        let error = line.unexpected(offset, &self.expected());
        if self.are_digits() || self.key.is_some() { error } else { error.with_remedy(Remedy::GiveMarks) }
    }

    /// Packs a row that is nothing but the two marks, which nearly all rows of a large file are.
    pub(super) fn pack(self, text: &str, row: &mut Row) -> bool {
        let byte = |mark: Option<char>| u8::try_from(mark?).ok().filter(u8::is_ascii);
        // No line holds a zero byte, so that stands in for a mark that has not come up or is not ASCII.
        row.pack(text, ByteMarks { dead: byte(self.dead).unwrap_or(0), alive: byte(self.alive).unwrap_or(0) })
    }

    /// Reads a row of a board, and returns the number of empty fields before it.
    pub(super) fn read_row(&mut self, line: Line, row: &mut Row) -> Result<usize, Error> {
        if !self.blank_is_dead && self.pack(line.text, row) {
            return Ok(0);
        }
        row.clear();
        let text = if self.blank_is_dead { line.whole } else { line.text };
        let (separator, is_margin) = (separator(text), |field: &&str| field.is_empty() && !self.blank_is_dead);
        let leading = fields(text).take_while(is_margin).count();
        let filled = fields(text).filter(|field| !is_margin(field)).count();
        for field in fields(text).skip(leading).take(filled) {
            let offset = field.as_ptr().addr().saturating_sub(line.text.as_ptr().addr());
            let refuse = |cause: String| Err(line.locate(offset, Error::malformed(cause)));
            // Blanks may group the marks of a picture, but 10 among numbers is ten.
            let is_one_cell = separator.is_some() || (filled > 1 && field.contains(|mark: char| mark.is_ascii_digit()));
            // Digits that stand alone on their line are one cell each.
            let is_number = is_one_cell || (self.are_digits() && field.contains(['.', ',']));
            if let Some(state) = self.numbered_state(field).filter(|_| is_number) {
                row.push(state);
                continue;
            }
            let mark = if self.key.is_some() { field.parse().ok() } else { mark_of(field) };
            if let Some(mark) = mark.filter(|&mark| mark != BRIGHT || self.highest.is_none()) {
                match self.state(mark) {
                    Some(state) => row.push(state),
                    None if field.starts_with(mark) && field.len() == mark.len_utf8() => {
                        return Err(self.unexpected(line, offset));
                    }
                    None => return refuse(format!("{} is not {}", quoted(field), self.expected())),
                }
                continue;
            }
            match field {
                "" if self.blank_is_dead => row.push(0),
                "" => return refuse(format!("this cell is empty; write {} for a dead cell", self.dead.unwrap_or('0'))),
                "..." if self.are_digits() => {
                    return refuse("the print of an array leaves cells out here; save the array itself".into());
                }
                _ if filled > 1 && is_one_cell && field.chars().all(|mark| { *self }.state(mark).is_some()) => {
                    let states = self.highest.map(|highest| format!(" from 0 to {highest}")).unwrap_or_default();
                    return refuse(format!("{} is not one cell{states}", quoted(field)));
                }
                _ if (filled > 1 && (is_one_cell || is_missing(field)))
                    || (self.are_digits() && field.contains(['.', ',']))
                    || (separator.is_some() && is_missing(field)) =>
                {
                    return refuse(format!("{} is not {}", quoted(field), self.expected()));
                }
                _ => {
                    for (at, mark) in field.char_indices() {
                        row.push(self.state(mark).ok_or_else(|| self.unexpected(line, offset + at))?);
                    }
                }
            }
        }
        let has_indent = separator == Some('\t') && !self.blank_is_dead;
        Ok(leading + if has_indent { line.indent.matches('\t').count() } else { 0 })
    }

    /// Whether a line is meant as a row, mistyped or not: it is mostly this file's cells, or all numbers.
    pub(super) fn could_be_row(self, text: &str) -> bool {
        let marks = || text.chars().filter(|&mark| !is_padding(mark));
        let is_own = |mark: char| match self.key {
            Some(Key(key)) => key.contains(mark),
            None => [self.dead, self.alive].contains(&Some(mark)) || (self.are_digits() && matches!(mark, '0' | '1')),
        };
        let is_numbers = fields(text).all(|field| {
            field.trim_start_matches('-').bytes().all(|byte| byte.is_ascii_digit()) && !field.ends_with('-')
        });
        let cells = fields(text).filter(|field| self.is_cell(field) || is_missing(field));
        is_numbers
            || 2 * marks().filter(|&mark| is_own(mark)).count() > marks().count()
            || 2 * cells.count() > fields(text).count().max(2)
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
            let is_cell = |field: &str| is_missing(field) || self.is_cell(field);
            return is_spreadsheet_error(first_word)
                && (width.is_none() || self.blank_is_dead || fits(cells().count()))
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

/// Whether a field is what a spreadsheet, NumPy or R writes for a value that it lacks.
pub(super) fn is_missing(field: &str) -> bool {
    is_spreadsheet_error(field) || ["NaN", "nan", "NA", "N/A"].contains(&field)
}
