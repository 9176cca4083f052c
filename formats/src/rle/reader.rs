//! Reads the lines around an RLE body, and places the pattern.

use lifeboard_engine::{Pattern, Point};

use super::body::Body;
use crate::error::quoted;
use crate::lines::{Line, Lines, is_blank};
use crate::notes::{self, split_tag};
use crate::read::{Found, parse_generation, parse_point};
use crate::rule_spec::golly_origin;
use crate::{Error, WarningKind};

/// What follows `key =`, whatever the case and spacing.
fn value_of<'a>(text: &'a str, key: &str) -> Option<&'a str> {
    let (found, rest) = text.trim_start_matches(is_blank).split_at_checked(key.len())?;
    let value = rest.trim_start_matches(is_blank).strip_prefix('=')?;
    found.eq_ignore_ascii_case(key).then(|| value.trim_start_matches(is_blank))
}

/// The number after `key =`, and the text after it and its comma.
fn length_of<'a>(text: &'a str, key: &str) -> Option<(u64, &'a str)> {
    let value = value_of(text, key)?;
    let rest = value.trim_start_matches(|mark: char| mark.is_ascii_digit() || mark == '-');
    let number = &value[..value.len() - rest.len()];
    // A size that makes no sense is only a hint lost.
    (!number.is_empty())
        .then(|| (number.parse().unwrap_or(0), rest.trim_start_matches(|mark| mark == ',' || is_blank(mark))))
}

pub(crate) fn is_header(text: &str) -> bool {
    length_of(text, "x").is_some()
}

#[derive(Default)]
struct Reader {
    body: Body,
    /// The width and height that the header claims, once it has been read.
    size: Option<(u64, u64)>,
    position: Option<Point>,
    /// The error for the first line that is not runs, which is forgiven if a header follows: it was prose.
    stray: Option<Error>,
}

impl Reader {
    fn header(&mut self, text: &str, found: &mut Found) -> Result<(), Error> {
        let refuse =
            || Error::malformed(format!("{} is not a header such as x = 3, y = 3, rule = B3/S23", quoted(text)));
        let (width, rest) = length_of(text, "x").ok_or_else(refuse)?;
        let (height, rest) = length_of(rest, "y").ok_or_else(refuse)?;
        *self = Self {
            size: Some((width, height)),
            position: self.position.take(),
            body: self.body.restarted(),
            stray: None,
        };
        match value_of(rest, "rule").map(|rule| rule.trim_end_matches(|mark| mark == ',' || is_blank(mark))) {
            None if !rest.is_empty() => return Err(refuse()),
            None | Some("") => {}
            Some(rule) => self.body.marked = found.set_rule(rule)?,
        }
        Ok(())
    }

    fn comment(&mut self, text: &str, found: &mut Found) -> Result<(), Error> {
        match split_tag(text) {
            ("CXRLE", settings) => {
                let settings = settings.replace(is_blank, "").replace("Gen=", " Gen=").replace("Pos=", " Pos=");
                for setting in settings.split(' ') {
                    if let Some(position) = setting.strip_prefix("Pos=") {
                        let refuse =
                            || Error::malformed(format!("{} is not a position such as -1,4", quoted(position)));
                        self.position = Some(parse_point(&position.replace(',', " ")).ok_or_else(refuse)?);
                    } else if let Some(generation) = setting.strip_prefix("Gen=") {
                        found.generation = Some(parse_generation(generation)?);
                    }
                }
            }
            ("P" | "R", position) if let Some(position) = parse_point(position) => self.position = Some(position),
            ("r", rule) => self.body.marked = found.set_rule(rule)?,
            ("R", rule) if rule.parse::<crate::RuleSpec>().is_ok() => self.body.marked = found.set_rule(rule)?,
            _ => found.notes.lettered(text)?,
        }
        Ok(())
    }

    /// Takes a line after the `!`, where nothing may change the pattern.
    fn epilogue(text: &str, found: &mut Found) -> Result<(), Error> {
        if is_header(text) {
            found.warn(WarningKind::TextSkipped, "a second pattern follows the first, and was kept only as a comment");
        }
        match text.strip_prefix('#') {
            Some(comment) => found.notes.lettered(comment),
            None if text.is_empty() => Ok(()),
            None => found.notes.comment(text),
        }
    }

    fn line(&mut self, line: Line, number: u64, found: &mut Found) -> Result<(), Error> {
        match line.text.strip_prefix('#') {
            // Even prose such as "boo!" gives way to a header, unless it had rows.
            None if self.size.is_none() && !(self.body.ended && self.body.has_rows()) && is_header(line.text) => {
                self.header(line.text, found)
            }
            _ if self.body.ended => Self::epilogue(line.text, found),
            Some(comment) => self.comment(comment, found),
            None if self.stray.is_some() => Ok(()),
            None => match self.body.read(line) {
                Ok(rest) => Self::epilogue(rest.trim_start_matches(is_blank), found),
                Err(_) if is_header(line.text) => Err(notes::several_patterns()),
                Err(error) if self.size.is_none() => {
                    self.stray = Some(error.on_line(number));
                    Ok(())
                }
                Err(error) => Err(error),
            },
        }
    }

    /// Where the body's first cell goes. On a board with no position, Golly centres the size in the header.
    fn corner(&self, found: &Found) -> Point {
        let origin = golly_origin(found.topology);
        match (&self.position, self.size, found.topology.size()) {
            (Some(position), ..) => position + &origin,
            (None, Some((width @ 1.., height @ 1..)), Some(board))
                if width <= board.width() && height <= board.height() =>
            {
                &origin - &Point::new(width / 2, height / 2)
            }
            _ => Point::default(),
        }
    }
}

pub(crate) fn read(lines: &mut Lines, found: &mut Found) -> Result<Pattern, Error> {
    let (mut reader, mut number) = (Reader::default(), 0);
    lines.for_each(|line| {
        number += 1;
        reader.line(line, number, found)
    })?;
    if let Some(error) = reader.stray {
        return Err(error);
    }
    if !reader.body.ended {
        found.warn(WarningKind::Truncated, "the pattern does not end with !, so the file may be cut off");
    }
    if reader.body.has_state_6 {
        found.warn(WarningKind::StatesLost, "state 6 was read as dead, so the pattern may evolve differently");
    }
    let corner = reader.corner(found);
    Ok(reader.body.finish()?.shift(&corner))
}
