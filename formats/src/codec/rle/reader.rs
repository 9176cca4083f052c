//! Reads the lines around an RLE body, and places the pattern.

use lifeboard_engine::{Pattern, Point, Size, Topology};

use super::body::{Body, Highest, Letters};
use super::header;
use super::header::{Header, is_header};
use crate::codec::found::Found;
use crate::codec::tags::{is_rule, parse_generation, parse_point, tag_and_value};
use crate::document::notes;
use crate::error::{Error, WarningKind, quoted};
use crate::rules::spec::golly_origin;
use crate::text::lines::{Line, Lines, is_blank};

/// The most lines of prose above a header that are kept, and the most bytes in each.
const MAX_PROSE: usize = 10_000;
const UNKNOWN_FIELDS: &str = "the fields of its header that we do not know";

#[derive(Default)]
struct Reader {
    body: Body,
    /// The width and height that the header claims, once it has been read.
    size: Option<(u64, u64)>,
    position: Option<Point>,
    /// The error for the first line that is not runs, which is forgiven if a header follows: it was prose.
    stray: Option<Error>,
    /// The lines before any header, which become comments if one follows.
    prose: Vec<String>,
}

fn letters(found: &Found) -> Letters {
    if found.may_have_states() { Letters::PrefixedFrom(b'p') } else { Letters::TwoStates }
}

impl Reader {
    fn set_rule(&mut self, rule: &str, line: Line, found: &mut Found) -> Result<(), Error> {
        found.set_rule(rule, line.number)?;
        self.body.letters = letters(found);
        Ok(())
    }

    fn header(&mut self, line: Line, found: &mut Found) -> Result<(), Error> {
        let header = Header::parse(line.text)?;
        self.prose.iter().try_for_each(|prose| found.notes.comment(prose))?;
        *self = Self {
            size: Some(header.size),
            position: self.position.take(),
            body: Body::new(letters(found)),
            ..Self::default()
        };
        if header.has_unknown_fields {
            found.omit(UNKNOWN_FIELDS);
        }
        if let Some(rule) = header.rule {
            self.set_rule(rule, line, found)?;
        } else if let Some(key) = header.skipped_rule {
            found.warn(
                WarningKind::TextSkipped,
                format!("the field {} was skipped; only \"rule\" sets the rule", quoted(key)),
            );
        }
        let rest = self.body.read(line.after(header.length))?;
        Self::after_end(rest.trim_start_matches(is_blank), found)
    }

    fn golly_settings(&mut self, settings: &str, found: &mut Found) -> Result<(), Error> {
        let refuse = |text, example| Error::malformed(format!("{} is not {example}", quoted(text)));
        let fields = header::fields(settings);
        if fields.is_none() && settings.contains('=') {
            return Err(refuse(settings, "a list such as Pos=-1,4 Gen=10"));
        }
        for (key, value) in fields.unwrap_or_default() {
            match key {
                "Pos" => {
                    self.position = Some(parse_point(value).ok_or_else(|| refuse(value, "a position such as -1,4"))?)
                }
                "Gen" => found.generation = Some(parse_generation(&value.replace(is_blank, ""))?),
                _ => found.omit(UNKNOWN_FIELDS),
            }
        }
        Ok(())
    }

    fn comment(&mut self, line: Line, found: &mut Found) -> Result<(), Error> {
        let text = &line.text[1..];
        match tag_and_value(text) {
            ("CXRLE", settings) => self.golly_settings(settings, found)?,
            ("P" | "R", position) if let Some(position) = parse_point(position) => self.position = Some(position),
            ("r", rule) => self.set_rule(rule, line, found)?,
            ("R", rule) if is_rule(rule) => self.set_rule(rule, line, found)?,
            _ => found.notes.lettered(text)?,
        }
        Ok(())
    }

    /// Takes a line after the `!`, where nothing may change the pattern.
    fn after_end(text: &str, found: &mut Found) -> Result<(), Error> {
        if is_header(text) {
            found.warn(WarningKind::TextSkipped, "a second pattern follows the first, and was kept only as a comment");
        }
        match text.strip_prefix('#') {
            Some(comment) => found.notes.lettered(comment),
            None if text.is_empty() => Ok(()),
            None => found.notes.comment(text),
        }
    }

    fn line(&mut self, line: Line, found: &mut Found) -> Result<(), Error> {
        let is_above_header = self.size.is_none() && !self.body.ended && !is_header(line.text);
        if is_above_header && !self.body.has_rows() && !line.text.is_empty() && !line.text.starts_with('#') {
            // Runs without a header may be far longer than any prose.
            self.prose.extend((line.text.len() < MAX_PROSE && self.prose.len() < MAX_PROSE).then(|| line.text.into()));
        }
        match line.text.strip_prefix('#') {
            // Even prose such as "boo!" gives way to a header, unless it had rows.
            None if self.size.is_none() && !(self.body.ended && self.body.has_rows()) && is_header(line.text) => {
                self.header(line, found)
            }
            _ if self.body.ended && found.take_definition(&[line.indent, line.text].concat(), line.number)? => Ok(()),
            _ if self.body.ended => Self::after_end(line.text, found),
            Some(_) => self.comment(line, found),
            None if self.stray.is_some() => Ok(()),
            None if is_header(line.text) => Err(notes::several_patterns()),
            None => match self.body.read(line) {
                Ok(rest) => Self::after_end(rest.trim_start_matches(is_blank), found),
                Err(error) if self.size.is_none() => {
                    self.stray = Some(error.on_line(line.number));
                    Ok(())
                }
                Err(error) => Err(error),
            },
        }
    }

    /// Where the body's first cell goes. On a board with no position, Golly centres the size in the header.
    fn corner(&self, found: &Found) -> Point {
        let origin = golly_origin(found.topology);
        let fits = |lengths: [u64; 2]| {
            lengths
                .into_iter()
                .zip(found.topology.lengths())
                .all(|(length, board)| board.is_none_or(|board| length <= board))
        };
        match (&self.position, self.size) {
            (Some(position), _) => position + &origin,
            (None, Some((width @ 1.., height @ 1..))) if found.topology != Topology::Plane && fits([width, height]) => {
                &origin - &Point::new(width / 2, height / 2)
            }
            _ => Point::default(),
        }
    }
}

pub(crate) fn read(lines: &mut Lines, found: &mut Found) -> Result<Pattern, Error> {
    let mut reader = Reader { body: Body::new(letters(found)), ..Reader::default() };
    lines.for_each(|line| reader.line(line, found))?;
    if let Some(error) = reader.stray {
        return Err(error);
    }
    if !reader.body.ended {
        found.warn(WarningKind::Truncated, "the pattern does not end with !, so the file may be cut off");
    }
    let Highest { state, line, column } = reader.body.highest;
    if let Some(error) = found.refusal_of(state)? {
        return Err(error.on_line(line).in_column(column));
    }
    let corner = reader.corner(found);
    found.frame =
        reader.size.and_then(|(width, height)| Size::new(width, height).ok()).map(|size| size.rect().shift(&corner));
    Ok(reader.body.finish()?.shift(&corner))
}
