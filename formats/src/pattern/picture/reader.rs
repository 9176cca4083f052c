//! Reads the lines of a picture whose style is known.

use lifeboard_engine::{Size, States, Topology};

use super::heading::Heading;
use super::lists::{Lists, Piece};
use super::marks::{Marks, is_padding};
use super::style::{Layout, Style};
use crate::error::quoted;
use crate::pattern::found::Found;
use crate::pattern::rows::{Row, StatesBuilder};
use crate::pattern::tags::parse_point;
use crate::text::lines::{Line, Lines, is_blank};
use crate::{Error, Remedy, WarningKind};

/// No ruler or comment is this long.
const LONGEST_RULER: u64 = 10_000;

struct Reader<'a, 'b> {
    style: Style,
    found: &'a mut Found<'b>,
    heading: Heading,
    builder: StatesBuilder,
    row: Row,
    /// The row that the next line is.
    y: i64,
    /// The length of the first row and the empty fields before it, once there is one.
    first_row: Option<(u64, usize)>,
    /// Whether a row so far looks as if a spreadsheet's dead cells were left empty.
    has_empty_fields: bool,
    /// Whether there was a line of empty fields since the last row. Below the last, it is only a spreadsheet's margin.
    follows_empty_row: bool,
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
        let may_be_ruler = self.row.population() == length && length <= LONGEST_RULER;
        match alive {
            _ if !may_be_ruler => false,
            Some(_) => self.style.is_board() && !fits && self.first_row.is_none(),
            None => dead == Some('0') || (!fits && self.first_row.is_none()),
        }
    }

    /// Takes a line that is a comment, and returns whether it was.
    fn take_comment(&mut self, line: Line) -> Result<bool, Error> {
        let Some(comment) = line.text.strip_prefix(['!', '#']) else { return Ok(false) };
        if line.text.starts_with('#') && self.style.layout != Layout::Lists && !self.is_comment(line) {
            return Ok(false);
        }
        if self.style.is_board() {
            self.found.notes.labelled(comment.trim_start_matches(is_blank))?;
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
        if line.text.chars().all(is_padding) {
            self.follows_empty_row |= self.first_row.is_some() && line.text.contains([',', ';']);
            return Ok(());
        }
        let line = self.heading.without_row_number(line, self.found)?;
        let mut marks = self.style.marks;
        let read = marks.read_row(line, &mut self.row);
        if self.first_row.is_none() && self.style.layout == Layout::Board && !line.text.starts_with('#') {
            // A size of 10 reads as a row too, though not as one of this board.
            let is_like_a_row = read.is_ok() && self.style.width.is_none_or(|width| width == self.row.length);
            if (!is_like_a_row && self.heading.take_numbers(line, self.style, read.is_ok(), self.found))
                || (read.is_err() && self.heading.take_title(line.text, self.style.marks, self.found))
            {
                return Ok(());
            }
        }
        let error = match read {
            Ok(leading) => {
                self.style.marks = marks;
                return self.add_board_row(line, leading);
            }
            Err(error) => error,
        };
        let is_position = self.width().is_none_or(|width| width == 2) && parse_point(line.text).is_some();
        Err(if is_position { error.with_remedy(Remedy::ReadAsPositions) } else { error })
    }

    fn add_board_row(&mut self, line: Line, leading: usize) -> Result<(), Error> {
        if self.follows_empty_row {
            return Err(Error::malformed("the row above this has only empty fields; write 0 for a dead cell"));
        }
        let length = self.row.length;
        let (width, margin) = *self.first_row.get_or_insert((length, leading));
        self.has_empty_fields |= leading != margin || line.indent.contains('\t') || line.text.ends_with(is_padding);
        if length != width {
            let advice = if self.has_empty_fields { "; write 0 for a dead cell" } else { "" };
            return Err(Error::malformed(format!(
                "this row has {length} cells, but the first row has {width}{advice}"
            )));
        }
        if leading != margin {
            return Err(Error::malformed("this row begins in another column than the first; write 0 for a dead cell"));
        }
        self.row.add_to(&mut self.builder, 0, self.y)?;
        self.y += 1;
        Size::new(width, self.y as u64)?;
        Ok(())
    }

    fn list_piece(&mut self, piece: Piece) -> Result<(), Error> {
        match piece {
            Piece::Row("") => Err(Error::malformed("this row has no cells")),
            // Alone in its list, a number would be read as several digits.
            Piece::Row(text) if self.style.marks.highest > Some(9) && text.trim().parse::<u8>().is_ok() => {
                self.list_piece(Piece::Row(&format!("{text},")))
            }
            // The row has been gathered from its lines, so a column of it is none of the file's.
            Piece::Row(text) => self
                .board_line(Line::new(text))
                .map_err(|error| error.without_column().adding(&format!(" (row {})", self.y + 1))),
            Piece::Other(text) if self.first_row.is_some() && self.style.marks.could_be_row(text) => {
                Err(Error::malformed(format!("{} lies outside the brackets of a row", quoted(text))))
            }
            Piece::Other(text) => {
                self.found.notes.count(text)?;
                self.found
                    .warn(WarningKind::TextSkipped, format!("the text {} around the rows was skipped", quoted(text)));
                Ok(())
            }
        }
    }

    fn plane_line(&mut self, line: Line) -> Result<(), Error> {
        if !line.text.is_empty() {
            let may_be_title = self.style.layout == Layout::Spaces && self.first_row.is_none();
            // A size is skipped like a title, since the plane has none.
            let is_heading = may_be_title
                && { self.style.marks }.read_row(line, &mut self.row).is_err()
                && (self.heading.take_title(line.text, self.style.marks, self.found)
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
        let spaces = self.style.layout == Layout::Spaces;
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
                Some(false)
            } else {
                marks.state(mark).filter(|&alive| alive || !spaces)
            };
            let alive = state.ok_or_else(|| line.unexpected(offset, &marks.expected()))?;
            let count = count_from.take().map_or(Ok(1), |from| line.text[from..offset].parse::<i64>());
            let end = count.ok().and_then(|count| x.checked_add(count)).ok_or(lifeboard_engine::Error::TooWide)?;
            if alive {
                self.builder.add_run(x, self.y, (end - x) as u64, 1)?;
            }
            x = end;
        }
        count_from.map_or(Ok(x as u64), |from| Err(line.unexpected(from, &marks.expected())))
    }
}

pub(crate) fn read(lines: &mut Lines, found: &mut Found, style: Style) -> Result<States, Error> {
    if style.ambiguous {
        let message = match style.layout {
            Layout::Spaces => "the blanks were read as dead cells, though they may only part the cells of a full board",
            _ => "this was read as a full board with blanks between its cells; if they are dead cells, write dots",
        };
        found.warn(WarningKind::Ambiguous, message);
    }
    let mut reader = Reader {
        style,
        found,
        heading: Heading::default(),
        builder: StatesBuilder::default(),
        row: Row::default(),
        y: 0,
        first_row: None,
        has_empty_fields: false,
        follows_empty_row: false,
    };
    let mut lists = Lists::default();
    lines.for_each(|line| match style.layout {
        _ if reader.take_comment(line)? => Ok(()),
        Layout::Board => reader.board_line(line),
        Layout::Lists => lists.feed(line.text, |piece| reader.list_piece(piece)),
        Layout::Ragged | Layout::Spaces => reader.plane_line(line),
    })?;
    lists.finish()?;
    if style.is_board() {
        let (width, _) = reader.first_row.ok_or_else(|| Error::malformed("there are no rows of cells"))?;
        let size = Size::new(width, reader.y as u64)?;
        reader.heading.check(size)?;
        reader.found.topology = Topology::Bounded(size);
    }
    reader.found.foreign |= style.layout == Layout::Lists;
    Ok(reader.builder.build())
}
