//! Works out from the start of a file which marks it is drawn with, and how they are laid out.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::labels::without_labels;
use super::lists::{Lists, OPENING, Token};
use super::marks::{ALIVE, DEAD, Key, Marks, mark_of, marks_in};
use crate::format::Format;
use crate::text::fields::{fields, separator};
use crate::text::lines::{Line, is_blank};
use crate::text::row::Row;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Shape {
    /// A full rectangle, one row to a line. Blank lines are not rows.
    Board,
    /// A full rectangle, as a list of lists.
    Lists,
    /// Plaintext, on the plane: rows may be ragged, and a blank line is a row.
    Ragged,
    /// Rows that may be ragged, with spaces for dead cells.
    Spaces,
}

#[derive(Clone, Copy)]
pub(crate) struct Style<'k> {
    pub(super) marks: Marks<'k>,
    pub(super) shape: Shape,
    /// The length of most rows, which tells a ruler or a size from a row before the first has been read.
    pub(super) width: Option<u64>,
    /// Whether the blanks could be dead cells, or could part the cells of a full board.
    pub(super) ambiguous: bool,
    /// Whether both its columns and its rows have names or numbers.
    pub(super) is_labelled: bool,
}

/// The marks that most lines are drawn with. A line that begins with `#` may be a comment, so it counts only where
/// nothing else does.
fn vote<'k>(lines: &[Line]) -> Marks<'k> {
    let (mut plain, mut hashed) = (Vec::new(), Vec::new());
    // A size such as `1 10` has the digits of a grid, and is none of its rows.
    let is_size =
        |text: &str| fields(text).count() == 2 && fields(text).any(|field| matches!(field.parse(), Ok(10..255)));
    for line in lines.iter().filter(|line| !is_size(line.text)) {
        if line.text.starts_with('#') { &mut hashed } else { &mut plain }.extend(marks_in(line.text));
    }
    let winner = |candidates: &[char], lines: &[Vec<char>]| {
        let votes = |mark: &char| lines.iter().filter(|marks| marks.contains(mark)).count();
        candidates.iter().copied().min_by_key(|mark| Reverse(votes(mark))).filter(|mark| votes(mark) > 0)
    };
    let alive = winner(&ALIVE, &plain);
    let dead =
        winner(&DEAD, &plain).or_else(|| winner(&DEAD, &hashed).filter(|_| alive.is_none_or(|alive| alive == '#')));
    let is_row_of_hashes = |marks: &Vec<char>| marks.len() == 2 && dead.is_some_and(|dead| marks.contains(&dead));
    // Among numbers, a line of # alone is more likely a ruler.
    let length = |line: &&Line| line.text.chars().count();
    let (full, other): (Vec<_>, Vec<_>) = lines.iter().partition(|line| line.text.chars().all(|mark| mark == '#'));
    let has_full_row = dead.is_some_and(|dead| dead != '0') && full.first().map(length) == other.last().map(length);
    let uses_hashes = (plain.is_empty() && !hashed.is_empty()) || hashed.iter().any(is_row_of_hashes) || has_full_row;
    Marks { dead, alive: alive.or(uses_hashes.then_some('#')), ..Marks::default() }
}

/// The rows of a list of lists, if that is what the lines hold.
fn listed_rows(lines: &[Line]) -> Option<Vec<String>> {
    lines.iter().take(3).find(|line| line.text.contains(OPENING))?;
    let (mut lists, mut rows, mut has_bare_rows) = (Lists::default(), Vec::new(), false);
    for line in lines.iter().filter(|line| !line.text.starts_with('#')) {
        // The reader reports what is wrong with the brackets.
        let _ = lists.feed(line.text, |token| {
            match token {
                Token::Row(row) => rows.push(row.to_owned()),
                Token::Around(text) | Token::Among(text) => {
                    has_bare_rows |= text == line.text && marks_in(text).is_some();
                }
                Token::Punctuation(_) => {}
            }
            Ok(())
        });
    }
    if rows.is_empty() && lists.finish().is_err() {
        // The first row is longer than the sample.
        rows.extend(lines.last().and_then(|line| line.text.rsplit(OPENING).next()).map(String::from));
    }
    (!has_bare_rows && !rows.is_empty()).then_some(rows)
}

/// The lines of a sample, sorted by whether they read as rows.
struct Sorted<'a> {
    rows: Vec<Line<'a>>,
    /// How many rows have each length.
    lengths: HashMap<u64, usize>,
    /// Those that are neither rows nor comments.
    others: Vec<Line<'a>>,
    is_titled: bool,
}

impl<'a> Sorted<'a> {
    fn new(lines: &[Line<'a>], marks: Marks) -> Self {
        let mut sorted = Self { rows: Vec::new(), lengths: HashMap::new(), others: Vec::new(), is_titled: false };
        let mut row = Row::default();
        for &line in lines {
            let is_row = { marks }.read_row(line, &mut row).is_ok() && row.length > 0;
            if line.text.starts_with('#') && !(is_row && marks.alive == Some('#')) {
                continue;
            }
            if is_row {
                sorted.rows.push(line);
                *sorted.lengths.entry(row.length).or_default() += 1;
            } else {
                sorted.is_titled |= sorted.rows.is_empty();
                sorted.others.push(line);
            }
        }
        sorted
    }

    /// Whether the lines are meant as a picture, even if it has faults for the reader to name.
    fn is_picture(&self, marks: Marks) -> bool {
        let faulty = self.others.iter().filter(|line| marks.could_be_row(line.text)).count();
        let meant_as_rows = self.rows.len() + faulty;
        let is_underline = self.rows.len() == 1 && marks.alive.is_none() && !matches!(marks.dead, Some('0' | '.'));
        meant_as_rows > 0 && meant_as_rows >= self.others.len() - faulty && !is_underline
    }

    fn width(&self) -> Option<u64> {
        self.lengths.iter().max_by_key(|&(length, count)| (count, length)).map(|(&length, _)| length)
    }

    /// Whether the rows, read with empty fields as dead cells, are a spreadsheet that has such fields and no 0.
    fn is_sheet(&self, marks: Marks, has_empty_row: bool) -> bool {
        let cells = || self.rows.iter().flat_map(|row| fields(row.whole));
        let is_alive = |field: &str| marks.is_cell(field) && mark_of(field).is_none_or(|mark| !DEAD.contains(&mark));
        // We write a comma after a number that is alone on its line.
        let is_one_column = marks.highest > Some(9) && self.rows.iter().all(|row| fields(row.whole).skip(1).eq([""]));
        // Tabs before ragged rows of stars are more likely a picture's indentation.
        (self.is_table() || marks.are_digits() || !self.is_ragged())
            && self.rows.iter().any(|row| separator(row.whole).is_some())
            && (has_empty_row || cells().any(str::is_empty))
            && cells().all(|field| field.is_empty() || is_alive(field))
            && (has_empty_row || !is_one_column)
    }

    fn is_ragged(&self) -> bool {
        self.lengths.len() > 1
    }

    fn has_blanks(&self) -> bool {
        self.rows.iter().any(|row| row.text.contains(is_blank))
    }

    fn is_unevenly_indented(&self) -> bool {
        self.rows.windows(2).any(|pair| pair[0].indent != pair[1].indent)
    }

    /// Whether the cells have separators, or are words or numbers.
    fn is_table(&self) -> bool {
        let is_word = |field: &str| field.chars().nth(1).is_some() && mark_of(field).is_some();
        self.rows.iter().any(|row| separator(row.text).is_some() || fields(row.text).any(is_word))
    }

    /// Whether all marks stand one blank apart, as in `* * *`.
    fn is_spaced_out(&self) -> bool {
        let is_spaced = |row: &Line| row.text.split(is_blank).all(|word| word.chars().count() == 1);
        !self.is_unevenly_indented() && self.rows.iter().all(is_spaced)
    }

    /// The shape of rows that have blanks and no mark for a dead cell, and whether it is in doubt.
    fn shape_of_blanks(&self, marks: Marks, plaintext: bool) -> (Shape, bool) {
        if marks.are_digits() {
            let is_padded =
                !self.is_unevenly_indented() && self.rows.windows(2).all(|pair| pair[0].text == pair[1].text);
            return (if self.is_spaced_out() || is_padded { Shape::Board } else { Shape::Spaces }, false);
        }
        (Shape::Spaces, self.is_spaced_out() && !self.is_ragged() && !plaintext)
    }

    /// Whether bare rows, with no `!` comment, lie on the plane.
    fn is_bare_plaintext(&self, marks: Marks) -> bool {
        let fits = match (marks.dead, marks.alive) {
            (None | Some('.'), Some('*' | 'O' | 'o')) => true,
            (Some('.'), None) | (None, _) => self.is_ragged() && !marks.are_digits(),
            _ => false,
        };
        fits && !self.has_blanks() && !self.is_table() && !self.is_titled
    }
}

/// What is known of a file besides its lines.
#[derive(Clone, Copy)]
pub(crate) struct Hints<'k> {
    /// Whether it has a `!` comment first.
    pub(crate) plaintext: bool,
    /// Whether it has a line of separators alone.
    pub(crate) has_empty_row: bool,
    /// The number of states of the rule.
    pub(crate) states: usize,
    pub(crate) key: Option<Key<'k>>,
}

impl<'k> Style<'k> {
    fn board(marks: Marks<'k>, width: Option<u64>) -> Self {
        Self { marks, shape: Shape::Board, width, ambiguous: false, is_labelled: false }
    }

    /// The style of a file that begins with these lines, if they are a picture. They are not blank, and the comments
    /// among them may be rows.
    pub(crate) fn of(lines: &[Line], hints: Hints<'k>) -> Option<Self> {
        let has_bracket_marks = hints.key.is_some_and(|Key(key)| key.contains(OPENING));
        if let Some(rows) = listed_rows(lines).filter(|_| !hints.plaintext && !has_bracket_marks) {
            let rows: Vec<_> = rows.iter().map(|row| Line::new(row)).collect();
            if let Some(style) = Self::of_rows(&rows, hints) {
                let marks = Marks { blank_is_dead: false, ..style.marks };
                return Some(Self { marks, shape: Shape::Lists, ambiguous: false, ..style });
            }
        }
        let labelled = without_labels(lines).filter(|_| !hints.plaintext).and_then(|rows| Self::of_rows(&rows, hints));
        let labelled = labelled.map(|style| Self { is_labelled: true, ..Self::board(style.marks, style.width) });
        labelled.or_else(|| Self::of_rows(lines, hints))
    }

    fn of_rows(lines: &[Line], Hints { plaintext, has_empty_row, states, key }: Hints<'k>) -> Option<Self> {
        if let Some(key) = key {
            let (marks, shape) = (Marks::keyed(key), if key.0.starts_with(' ') { Shape::Spaces } else { Shape::Board });
            return Some(Self { shape, ..Self::board(marks, Sorted::new(lines, marks).width()) });
        }
        let mut marks = vote(lines);
        if states > 2 && !plaintext {
            // Rows with higher states have no vote, so a ruler of # or the point of `11.` could win it.
            let numbers = Marks::digits(Some((states - 1) as u8));
            let are_numbers = || {
                let sorted = Sorted::new(lines, numbers);
                sorted.rows.len() > sorted.others.len()
            };
            if marks.are_digits()
                || marks.dead.or(marks.alive).is_none()
                || ((marks.dead.is_none() || marks.alive == Some('1')) && are_numbers())
            {
                marks = numbers;
            }
        }
        if !plaintext && (marks.dead.is_none() || marks.highest.is_some()) {
            let marks = Marks { blank_is_dead: true, ..marks };
            let sheet = Sorted::new(lines, marks);
            if sheet.is_sheet(marks, has_empty_row) && sheet.is_picture(marks) {
                return Some(Self::board(marks, None));
            }
        }
        let sorted = Sorted::new(lines, marks);
        if sorted.rows.is_empty() && !plaintext {
            // Numbers that are not all 0 and 1 are a grid with a fault in it, which the reader can name.
            marks = Marks::digits(marks.highest);
        }
        let begins_as_grid = marks.are_digits() && lines.iter().take(2).any(|line| marks.could_be_row(line.text));
        if !(plaintext || begins_as_grid || sorted.is_picture(marks)) {
            return None;
        }
        let board = Self::board(marks, sorted.width());
        if marks.dead.is_none() && (sorted.has_blanks() || sorted.is_unevenly_indented()) && !sorted.is_table() {
            let (shape, ambiguous) = sorted.shape_of_blanks(marks, plaintext);
            return Some(Self { shape, ambiguous, ..board });
        }
        let is_commented_grid =
            marks.are_digits() && !lines.iter().any(|line| line.text.contains(['.', 'O', 'o', '*']));
        let is_plaintext = if plaintext { !is_commented_grid } else { sorted.is_bare_plaintext(marks) };
        Some(if is_plaintext { board.into_plaintext() } else { board })
    }

    /// Digits in plaintext are counts, and no marks.
    fn into_plaintext(self) -> Self {
        let [dead, alive] = [self.marks.dead, self.marks.alive].map(|mark| mark.filter(|mark| !mark.is_ascii_digit()));
        Self { marks: Marks { dead, alive, ..Marks::default() }, shape: Shape::Ragged, ..self }
    }

    /// The style in which to read a file that is said to be of this format.
    pub(crate) fn forced(found: Option<Self>, format: Format) -> Self {
        let marks = Marks { dead: Some(if format == Format::Grid { '0' } else { '.' }), ..Marks::default() };
        let style = found.unwrap_or(Self::board(marks, None));
        match (format, style.shape) {
            _ if style.marks.key.is_some() => style,
            (Format::Cells, Shape::Board | Shape::Lists) if style.marks.dead.is_some() => style.into_plaintext(),
            (Format::Cells, Shape::Board | Shape::Lists) => Self { shape: Shape::Spaces, ambiguous: false, ..style },
            (Format::Grid | Format::Board, Shape::Ragged | Shape::Spaces) => {
                Self { shape: Shape::Board, ambiguous: false, ..style }
            }
            _ => Self { ambiguous: false, ..style },
        }
    }

    pub(super) fn is_board(self) -> bool {
        matches!(self.shape, Shape::Board | Shape::Lists)
    }
}
