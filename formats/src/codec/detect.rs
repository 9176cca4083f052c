//! Tells from the start of a file how it is wrapped, and which reader it needs.

use std::collections::HashSet;

use lifeboard_engine::analysis::Apgcode;

use super::picture::{Hints, Key, Style, is_all_marks};
use super::tags::tag_and_value;
use super::{life105, rle};
use crate::document::notes;
use crate::error::{Error, ErrorKind, Remedy, quoted};
use crate::format::Format;
use crate::limits;
use crate::text::fields::is_padding;
use crate::text::lines::{Line, Lines, is_blank};
use crate::text::stored_kind::StoredKind;
use crate::text::wrapping;
use crate::text::wrapping::Wrapping;

/// How much besides the opening comments is looked through, for an RLE header or for the marks of a picture.
const WINDOW: usize = 256 << 10;

/// A text with no more characters than this may be a picture in marks that we do not know.
const FEW_MARKS: usize = 4;

/// Gives the number of states of the rule. It is called only for a picture, which names no rule of its own.
type StateCount<'a> = &'a mut dyn FnMut() -> Result<usize, Error>;

pub(crate) enum Syntax<'k> {
    Picture(Style<'k>),
    Rle,
    MCell,
    Life105,
    Life106,
    Macrocell,
    Apgcode,
}

/// Shows `look` the lines within the window until it declines, and then goes back to the first. Returns whether the
/// opening comments were too long to look past.
fn look_ahead(lines: &mut Lines, mut look: impl FnMut(Line) -> Result<bool, Error>) -> Result<bool, Error> {
    let (mut seen, mut opening) = (0, 0);
    lines.for_each_while(|line| {
        let is_opening = line.text.starts_with(['#', '!']) || line.text.chars().all(is_padding);
        if seen == 0 && is_opening && line.text.len() <= WINDOW {
            opening += line.text.len() + usize::from(line.text.starts_with(['#', '!'])) * notes::LINE_OVERHEAD;
        } else {
            seen += line.indent.len() + line.text.len() + 1;
        }
        // So many lines of # are the rows of a picture, or else the reader will refuse them.
        Ok(look(line)? && seen < WINDOW && opening < limits::COMMENTS)
    })?;
    lines.rewind();
    Ok(opening >= limits::COMMENTS)
}

/// The syntax that a line announces, if it is the first that is no comment.
fn signature(text: &str) -> Option<Syntax<'static>> {
    match text.strip_prefix("#Life").map(|version| version.trim_start_matches(is_blank)) {
        Some(version) if version.starts_with("1.05") => Some(Syntax::Life105),
        Some(version) if version.starts_with("1.06") => Some(Syntax::Life106),
        _ if text.starts_with("[M2]") => Some(Syntax::Macrocell),
        _ if text.starts_with("#MCell") => Some(Syntax::MCell),
        _ => None,
    }
}

/// Why a file is no pattern, if a line shows what it is instead.
fn other_kind(text: &str) -> Option<&'static str> {
    const SCRIPTS: [&str; 6] =
        ["local g = golly", "g = golly", "import golly", "from golly", "from glife", "use strict;"];
    if SCRIPTS.iter().any(|start| text.starts_with(start)) {
        Some("this is a script, which only Golly can run; run it there, and save the pattern that it makes")
    } else if text.starts_with("3D version=") {
        Some("this is a pattern in three dimensions, and only two are supported")
    } else if text.starts_with("@RULE") {
        Some("this is a rule file, and holds no pattern")
    } else {
        None
    }
}

/// The quoting and the block of code that the pattern lies in. Those that come after its start are its own comments.
fn wrapping_of(lines: &mut Lines) -> Result<Wrapping, Error> {
    let (mut quoted, mut has_block) = (false, false);
    let mut block = Wrapping::new(true, true);
    look_ahead(lines, |line| {
        let text = line.text;
        let is_comment = text.starts_with(['#', '!']) && !text.starts_with("![");
        let is_inside = (has_block || !is_comment) && block.unwrap(line).is_some();
        let begins_pattern = rle::is_header(text)
            || signature(text).is_some()
            || rle::ends_row(text)
            || (is_comment && text.starts_with('!'));
        if begins_pattern && !text.starts_with('>') {
            quoted = false;
            has_block = is_inside;
            return Ok(false);
        }
        quoted |= text.starts_with('>');
        has_block |= !is_comment && wrapping::opens_block(wrapping::unquoted(line).text);
        Ok(true)
    })?;
    Ok(Wrapping::new(quoted, has_block))
}

/// The start of a file.
#[derive(Default)]
struct Sample {
    /// What a line has announced.
    syntax: Option<Syntax<'static>>,
    /// Whether a `!` comment comes first, as in plaintext, and whether a `#P` does, as in Life 1.05.
    plaintext: bool,
    placed: bool,
    /// Whether a comment follows a line of `#`, which then was a ruler.
    has_ruler: bool,
    /// Whether a comment holds an RLE header, as it does when the line ends of a file have been lost.
    has_hidden_header: bool,
    /// Whether a line has only the separators of a spreadsheet.
    has_empty_row: bool,
    /// The lines that may be rows, each with its blanks and a newline.
    text: String,
    /// Whether a line has come that does not begin with `#`.
    begun: bool,
}

impl Sample {
    fn add(&mut self, line: Line) -> Result<(), Error> {
        let text = &line.text[..line.text.floor_char_boundary(WINDOW)];
        if let Some(cause) = other_kind(text).filter(|_| !self.text.contains('!')) {
            return Err(Error::new(ErrorKind::Unrecognized, cause));
        }
        if rle::is_header(text) && !self.plaintext {
            self.syntax = Some(Syntax::Rle);
        }
        self.has_empty_row |= text.chars().all(is_padding) && line.whole.contains([',', ';', '\t']);
        if !self.begun && !self.plaintext {
            if let Some(kind) = StoredKind::of_line(text) {
                let cause = format!("this is {}, not a pattern", kind.description());
                return Err(Error::new(ErrorKind::Unrecognized, cause).with_remedy(kind.remedy()));
            }
            self.syntax = self.syntax.take().or(signature(text));
            self.plaintext = text.starts_with('!');
            let tag = text.strip_prefix('#').map(tag_and_value);
            self.placed |= tag.is_some_and(|(tag, value)| tag == "P" || life105::is_xlife(tag, value));
        }
        let is_comment = text.starts_with('!') || (text.starts_with('#') && !is_all_marks(text));
        self.has_ruler |= is_comment && !self.text.is_empty();
        self.has_hidden_header |= is_comment && text.contains(" x = ") && text.contains('$');
        if (!is_comment || (self.begun && !self.plaintext && text.starts_with('!')))
            && !text.chars().all(is_padding)
            // Comments that look like rows must leave room for the rows after them.
            && self.text.len() < if self.begun || !text.starts_with('#') { 3 * WINDOW } else { WINDOW }
        {
            self.begun |= !text.starts_with('#');
            self.text.extend([&line.whole[..line.whole.floor_char_boundary(WINDOW)], "\n"]);
        }
        Ok(())
    }

    fn style<'k>(&self, states: usize, key: Option<Key<'k>>) -> Option<Style<'k>> {
        let hints = Hints { plaintext: self.plaintext, has_empty_row: self.has_empty_row, states, key };
        Style::of(&self.text.lines().map(Line::new).collect::<Vec<_>>(), hints)
    }

    fn into_syntax(self, states: StateCount) -> Result<Syntax<'static>, Error> {
        if let Some(syntax) = self.syntax {
            return Ok(syntax);
        }
        let lines = || self.text.lines().map(|line| Line::new(line).text).filter(|text| !text.starts_with('#'));
        let first = lines().next().unwrap_or_default();
        // Lines of # alone among comments are rulers, and no picture.
        let is_drawn =
            self.text.lines().any(|line| line.trim_end() != "#") && (!self.has_ruler || self.text.contains('.'));
        let has_rows = self.begun || self.plaintext || is_drawn;
        if !has_rows && self.has_hidden_header {
            return Err(Error::malformed(
                "the header and the runs are part of a comment; put each # comment on a line of its own",
            ));
        }
        if !has_rows {
            return Err(Error::new(ErrorKind::Unrecognized, "there is no pattern in the input"));
        }
        if !self.plaintext && Apgcode::is_meant_by(first) {
            return Ok(Syntax::Apgcode);
        }
        if !self.plaintext && rle::is_body(lines(), self.text.len() >= WINDOW) {
            return Ok(Syntax::Rle);
        }
        if self.placed && !first.starts_with(['0', '1']) {
            return Ok(Syntax::Life105);
        }
        let states = states()?;
        self.style(states, None).map(Syntax::Picture).ok_or_else(|| {
            let cause = format!("this is not a pattern in any format that we read; it begins {}", quoted(first));
            let marks: HashSet<_> = lines().flat_map(str::chars).filter(|&mark| !is_padding(mark)).collect();
            let error = Error::new(ErrorKind::Unrecognized, cause);
            if marks.len() <= states.max(FEW_MARKS) { error.with_remedy(Remedy::GiveMarks) } else { error }
        })
    }
}

/// The syntax of the lines, which is that of `format` if one is given, and a picture if `marks` are. The lines are left
/// unwrapped, at their start.
pub(crate) fn detect<'k>(
    lines: &mut Lines,
    format: Option<Format>,
    marks: Option<&'k str>,
    states: StateCount,
) -> Result<Syntax<'k>, Error> {
    lines.wrapping = wrapping_of(lines)?;
    let picture = match format {
        Some(Format::Rle) => return Ok(Syntax::Rle),
        Some(Format::Life105) => return Ok(Syntax::Life105),
        Some(Format::Life106) => return Ok(Syntax::Life106),
        Some(Format::Macrocell) => return Ok(Syntax::Macrocell),
        Some(Format::Apgcode) => return Ok(Syntax::Apgcode),
        Some(binary @ (Format::Pbm | Format::Npy)) => {
            return Err(Error::new(ErrorKind::Unrecognized, format!("this does not begin as a {binary} file does")));
        }
        Some(Format::Csv | Format::Json) => Some(Format::Grid),
        Some(Format::Grid | Format::Board | Format::Cells) => format,
        None => marks.and(Some(Format::Board)),
    };
    let mut sample = Sample::default();
    let is_all_comments = look_ahead(lines, |line| {
        sample.add(line)?;
        Ok(sample.syntax.is_none() || picture.is_some())
    })?;
    if is_all_comments && sample.syntax.is_none() && sample.text.is_empty() {
        return Err(limits::comments_too_long());
    }
    let Some(format) = picture else { return sample.into_syntax(states) };
    let states = states()?;
    let key = marks.map(|marks| Key::new(marks, states)).transpose()?;
    Ok(Syntax::Picture(Style::forced(sample.style(states, key), format)))
}
