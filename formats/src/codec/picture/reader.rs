//! Reads the lines of a picture whose style is known.

use lifeboard_engine::model::PatternBuilder;
use lifeboard_engine::{Pattern, Size, Topology};

use super::heading::Heading;
use super::lists::{Lists, Token};
use super::marks::{Key, Marks};
use super::style::{Shape, Style};
use crate::codec::found::Found;
use crate::codec::tags::parse_point;
use crate::document::form::{Form, Remark};
use crate::error::{Error, Remedy, WarningKind, quoted};
use crate::format::Format;
use crate::text::fields::is_padding;
use crate::text::lines::{Line, Lines, is_blank};
use crate::text::row::Row;

/// No ruler or comment is this long.
const MAX_RULER: u64 = 10_000;

struct Reader<'a, 'b> {
    style: Style<'a>,
    form: Form,
    found: &'a mut Found<'b>,
    heading: Heading,
    builder: PatternBuilder,
    row: Row,
    /// The row that the next line is.
    y: i64,
    /// The length of the first row and the empty fields before it, once there is one.
    first_row: Option<(u64, usize)>,
    /// Whether a row so far looks as if a spreadsheet's dead cells were left empty.
    has_empty_fields: bool,
    /// Whether there was a line of empty fields since the last row. Below the last, it is only a spreadsheet's margin.
    follows_empty_row: bool,
    /// The lengths of the shortest and the longest row, which differ only where blanks are dead cells.
    lengths: (u64, u64),
    /// Whether a blank line has come since the first row, and whether one lay between two rows.
    follows_blank_line: bool,
    has_blank_line: bool,
}

impl Reader<'_, '_> {
    fn width(&self) -> Option<u64> {
        self.first_row.map(|(width, _)| width).or(self.style.width)
    }

    /// Whether a line that begins with `#` is a comment, which it is only if it cannot be a row.
    fn is_comment(&mut self, line: Line) -> bool {
        let Marks { dead, alive, .. } = self.style.marks;
        let mut marks = self.style.marks;
        if marks.read_row(line, &mut self.row).is_err() {
            return !self.style.marks.is_damaged_row(line.text, self.width(), self.first_row.is_some());
        }
        let (length, fits) = (self.row.length, Some(self.row.length) == self.width());
        let may_be_ruler = self.row.population() == length && length <= MAX_RULER;
        match alive {
            _ if !may_be_ruler => false,
            Some(_) => self.style.is_board() && !fits && self.first_row.is_none(),
            None if self.first_row.is_some() => dead == Some('0') && !fits,
            None => dead == Some('0') || !fits,
        }
    }

    /// Takes a line that is a comment, and returns whether it was.
    fn take_comment(&mut self, line: Line) -> Result<bool, Error> {
        let Some(comment) = line.text.strip_prefix(['!', '#']) else { return Ok(false) };
        let is_row = match self.style.marks.key {
            Some(Key(key)) => line.text.starts_with(|mark| key.contains(mark)),
            None => line.text.starts_with('#') && self.style.shape != Shape::Lists && !self.is_comment(line),
        };
        if is_row {
            return Ok(false);
        }
        if self.style.is_board() {
            let was_dated = self.found.notes.generation.is_some();
            self.found.notes.labelled(comment.trim_start_matches(is_blank))?;
            let is_date = self.found.notes.generation.is_some() && !was_dated;
            self.form.add_remark(if is_date { Remark::Generation } else { Remark::Note(format!("{}\n", line.whole)) });
            return Ok(true);
        }
        if self.first_row.is_none() {
            // Blank lines above or among the opening comments only set them apart.
            self.y = 0;
        }
        if !comment.is_empty() || self.first_row.is_some() || !self.found.notes.comments.is_empty() {
            self.found.notes.labelled(comment)?;
        }
        Ok(true)
    }

    fn board_line(&mut self, line: Line) -> Result<(), Error> {
        let is_empty_row = || self.style.marks.blank_is_dead && line.whole.contains([',', ';', '\t']);
        if line.text.chars().all(is_padding) && !is_empty_row() {
            match self.first_row {
                None => self.form.add_remark(Remark::Text(format!("{}\n", line.whole))),
                Some(_) if line.text.contains([',', ';']) => self.follows_empty_row = true,
                Some(_) => self.follows_blank_line = true,
            }
            return Ok(());
        }
        let (name, line) =
            self.heading.split_name(line, self.found)?.map_or((None, line), |(name, rest)| (Some(name), rest));
        let mut marks = self.style.marks;
        let read = marks.read_row(line, &mut self.row);
        if self.first_row.is_none() && self.style.shape == Shape::Board && !line.text.starts_with('#') {
            // A size of 10 reads as a row too, though not as one of this board.
            let is_like_a_row = read.is_ok() && self.style.width.is_none_or(|width| width == self.row.length);
            let are_labels_due = self.style.is_labelled && !self.heading.has_labels();
            if (is_like_a_row && !are_labels_due) || name.is_some() {
                self.heading.doubt_first_row(line, marks, self.found);
            } else if let Some(remark) = self.heading.take(line, self.style, read.is_ok(), self.found)? {
                self.form.add_remark(remark);
                return Ok(());
            }
        }
        let leading = read.map_err(|error| {
            let is_position = self.width().is_none_or(|width| width == 2) && parse_point(line.text).is_some();
            if is_position { error.with_remedy(Remedy::ReadAsPositions) } else { error }
        })?;
        self.style.marks = marks;
        self.form.row_names.extend(name.map(String::from));
        self.add_board_row(line, leading)
    }

    fn add_board_row(&mut self, line: Line, leading: usize) -> Result<(), Error> {
        if self.follows_empty_row {
            return Err(Error::malformed("the row above this has only empty fields; write 0 for a dead cell"));
        }
        let (length, blank_is_dead) = (self.row.length, self.style.marks.blank_is_dead);
        let (width, margin) = *self.first_row.get_or_insert((length, leading));
        self.has_empty_fields |= leading != margin || line.indent.contains('\t') || line.text.ends_with(is_padding);
        if length != width && !blank_is_dead {
            let advice = if self.has_empty_fields { "; write 0 for a dead cell" } else { "" };
            return Err(Error::malformed(format!(
                "this row has {length} cells, but the first row has {width}{advice}"
            )));
        }
        if leading != margin {
            return Err(Error::malformed("this row begins in another column than the first; write 0 for a dead cell"));
        }
        self.lengths = (self.lengths.0.min(length), self.lengths.1.max(length));
        self.has_blank_line |= self.follows_blank_line;
        if self.has_blank_line && self.lengths.0 != self.lengths.1 {
            return Err(Error::malformed(
                "among rows of several lengths, a blank line may be a row or not; write 0 for a dead cell",
            ));
        }
        self.row.add_to(&mut self.builder, 0, self.y)?;
        self.form.add_row(line.whole, &self.row, blank_is_dead);
        if self.style.shape == Shape::Board {
            self.form.add_punctuation("\n");
        }
        self.y += 1;
        Size::new(self.lengths.1, self.y as u64)?;
        Ok(())
    }

    fn list_token(&mut self, token: Token) -> Result<(), Error> {
        let (text, kind) = match token {
            Token::Row(text) => return self.list_row(Line::new(text)),
            Token::Punctuation(text) => {
                self.form.add_punctuation(text);
                return Ok(());
            }
            Token::Around(text) => (text, WarningKind::Heading),
            Token::Among(text) => (text, WarningKind::TextSkipped),
        };
        if self.first_row.is_some() && self.style.marks.could_be_row(text) {
            return Err(Error::malformed(format!("{} lies outside the brackets of a row", quoted(text))));
        }
        self.found.notes.count(text)?;
        self.found.warn(kind, format!("the text {} around the rows was taken as no part of them", quoted(text)));
        if kind == WarningKind::Heading {
            self.form.add_punctuation(text);
        }
        Ok(())
    }

    fn list_row(&mut self, line: Line) -> Result<(), Error> {
        if line.text.is_empty() {
            return Err(Error::malformed("this row has no cells"));
        }
        let marks = self.style.marks;
        // Alone in its list, a number would be read as several digits.
        if let Some(state) =
            marks.numbered_state(line.text).filter(|_| marks.highest > Some(9) && !line.text.contains(','))
        {
            self.row.clear();
            self.row.push(state);
            return self.add_board_row(line, 0);
        }
        // The row has been gathered from its lines, so a column of it is none of the file's.
        self.board_line(line).map_err(|error| error.without_column().adding(&format!(" (row {})", self.y + 1)))
    }

    /// The format of ours that is most like the board's.
    fn board_format(&self) -> Format {
        let key = self.style.marks.key;
        let between = self.form.punctuation.between_cells.as_deref().unwrap_or_default();
        match self.style.shape {
            Shape::Lists => Format::Json,
            _ if between.contains([',', ';']) => Format::Csv,
            _ if self.style.marks.are_digits() || key.is_some_and(|Key(key)| key.chars().count() > 2) => Format::Grid,
            _ => Format::Board,
        }
    }

    fn plane_line(&mut self, line: Line) -> Result<(), Error> {
        if !line.text.is_empty() {
            let may_be_title = self.style.shape == Shape::Spaces && self.first_row.is_none();
            // A size is skipped like a title, since the plane has none.
            let is_heading = may_be_title
                && { self.style.marks }.read_row(line, &mut self.row).is_err()
                && (self.heading.take_title(line.text, self.style.marks, self.found)?
                    || self.heading.skip_size(line.text, self.found));
            if is_heading {
                self.y = 0;
                return Ok(());
            }
            let length = self.add_plane_row(line)?;
            self.first_row.get_or_insert((length, 0));
        }
        self.y += 1;
        Ok(())
    }

    /// Returns the row's length. A number repeats the mark after it, as in David Bell's dblife.
    fn add_plane_row(&mut self, line: Line) -> Result<u64, Error> {
        let spaces = self.style.shape == Shape::Spaces;
        if spaces && (line.indent.contains('\t') || line.text.contains('\t')) {
            return Err(Error::malformed("a tab could stand for any number of dead cells; use spaces"));
        }
        let marks = &mut self.style.marks;
        let mut x = if spaces { line.indent.chars().filter(|mark| mark.is_whitespace()).count() as i64 } else { 0 };
        if marks.pack(line.text, &mut self.row) {
            self.row.add_to(&mut self.builder, x, self.y)?;
            return Ok(self.row.length);
        }
        let mut count_from = None;
        for (offset, mark) in line.text.char_indices() {
            if mark.is_ascii_digit() && !spaces {
                count_from.get_or_insert(offset);
                continue;
            }
            let state = if spaces && is_blank(mark) {
                Some(0)
            } else {
                marks.state(mark).filter(|&state| state > 0 || !spaces)
            };
            let state = state.ok_or_else(|| marks.unexpected(line, offset))?;
            let count = count_from.take().map_or(Ok(1), |from| line.text[from..offset].parse::<i64>());
            let end = count.ok().and_then(|count| x.checked_add(count)).ok_or(lifeboard_engine::Error::TooWide)?;
            self.builder.add_run(x, self.y, (end - x) as u64, state)?;
            x = end;
        }
        count_from.map_or(Ok(x as u64), |from| Err(marks.unexpected(line, from)))
    }
}

/// The cells, and the format of ours that is most like the picture's.
pub(crate) fn read(lines: &mut Lines, found: &mut Found, style: Style) -> Result<(Pattern, Format), Error> {
    if style.ambiguous {
        let cause = "the blanks may be dead cells, or may only part the cells of a full board";
        return Err(Error::malformed(cause).with_remedy(Remedy::GiveMarks));
    }
    let mut reader = Reader {
        style,
        form: Form::new(Format::Grid),
        found,
        heading: Heading::default(),
        builder: PatternBuilder::default(),
        row: Row::default(),
        y: 0,
        first_row: None,
        has_empty_fields: false,
        follows_empty_row: false,
        lengths: (u64::MAX, 0),
        follows_blank_line: false,
        has_blank_line: false,
    };
    let mut lists = Lists::default();
    lines.for_each(|line| match style.shape {
        _ if reader.take_comment(line)? => Ok(()),
        Shape::Board => reader.board_line(line),
        Shape::Lists => lists.feed(line.whole, |token| reader.list_token(token)),
        Shape::Ragged | Shape::Spaces => reader.plane_line(line),
    })?;
    lists.finish()?;
    if !style.is_board() {
        return Ok((reader.builder.build(), Format::Cells));
    }
    reader.first_row.ok_or_else(|| Error::malformed("there are no rows of cells"))?;
    let (size, format) = (Size::new(reader.lengths.1, reader.y as u64)?, reader.board_format());
    reader.heading.check(size)?;
    let Reader { mut form, builder, found, .. } = reader;
    (form.format, form.size, form.line_end) = (format, Some(size), lines.line_end);
    form.key.extend(style.marks.key.iter().flat_map(|Key(key)| key.chars()));
    (found.form, found.topology) = (Some(form), Topology::Bounded(size));
    Ok((builder.build(), format))
}
