//! Netpbm's bitmap: <https://netpbm.sourceforge.net/doc/pbm.html>. A black pixel is a live cell.
//!
//! Its rows have nothing to do with its lines, and those of `P4` are binary, so it is read as bytes.

use std::io::{BufRead, Bytes, Write};

use lifeboard_engine::{Pattern, PatternBuilder, Size, Topology};

use super::found::Found;
use super::rows::{Row, for_each_row_of_states};
use super::size::checked_extent;
use crate::text::{limits, notes};
use crate::{Document, Error, Format};

const LONGEST_LINE: usize = 70;

pub(crate) fn is_bitmap(start: &[u8]) -> bool {
    let [b'P', b'1' | b'4', rest @ ..] = start else { return false };
    // A size must follow, or this is the title of a grid.
    let header = String::from_utf8_lossy(&rest[..rest.len().min(60)]);
    let mut words = header.split_ascii_whitespace();
    let follows = words.next().is_some_and(|word| word.starts_with(['#', '1', '2', '3', '4', '5', '6', '7', '8', '9']));
    rest.first().is_some_and(u8::is_ascii_whitespace) && follows
}

struct Source<R> {
    bytes: Bytes<R>,
    line: u64,
}

impl<R: BufRead> Source<R> {
    fn byte(&mut self) -> Result<Option<u8>, Error> {
        let byte = self.bytes.next().transpose()?;
        self.line += u64::from(byte == Some(b'\n'));
        Ok(byte)
    }

    /// The next byte that is neither blank nor in a comment.
    fn mark(&mut self) -> Result<Option<u8>, Error> {
        let mut in_comment = false;
        for _ in 0..limits::FILLER {
            match self.byte()? {
                Some(b'\n' | b'\r') => in_comment = false,
                Some(b'#') => in_comment = true,
                Some(byte) if in_comment || byte.is_ascii_whitespace() => {}
                mark => return Ok(mark),
            }
        }
        Err(limits::comments_too_long())
    }

    /// A number, and the one blank after it.
    fn length(&mut self) -> Result<u64, Error> {
        let (mut length, mut next) = (0u64, self.mark()?);
        while let Some(digit @ b'0'..=b'9') = next {
            length = length.saturating_mul(10).saturating_add((digit - b'0').into());
            next = self.byte()?;
        }
        if next.is_some_and(|byte| byte.is_ascii_whitespace()) {
            return Ok(length);
        }
        Err(Error::malformed("a PBM bitmap gives its width and height here").on_line(self.line))
    }
}

pub(crate) fn read(source: impl BufRead, found: &mut Found) -> Result<Pattern, Error> {
    let mut source = Source { bytes: source.bytes(), line: 1 };
    let is_binary = [source.byte()?, source.byte()?] == [Some(b'P'), Some(b'4')];
    let size = Size::new(source.length()?, source.length()?)?;
    let (mut builder, mut row) = (PatternBuilder::new(), Row::default());
    for y in 0..size.height() {
        let cut_off = || Error::malformed(format!("the size is given as {size}, but the bitmap ends in row {}", y + 1));
        row.clear();
        while row.length < size.width() {
            if is_binary {
                let byte = source.byte()?.ok_or_else(cut_off)?;
                (0..(size.width() - row.length).min(8)).for_each(|bit| row.push((byte << bit) & 0x80 != 0));
                continue;
            }
            match source.mark()?.ok_or_else(cut_off)? {
                digit @ (b'0' | b'1') => row.push(digit == b'1'),
                other => {
                    let cause = format!("found {:?} where 0 or 1 should be", char::from(other));
                    return Err(Error::malformed(cause).on_line(source.line));
                }
            }
        }
        builder.add_row(0, y as i64, &row.words)?;
    }
    if source.mark()?.is_some() {
        return Err(Error::malformed(format!("the size is given as {size}, but the bitmap goes on past that")));
    }
    found.topology = Topology::Bounded(size);
    found.foreign = true;
    Ok(builder.build())
}

pub(crate) fn write(document: &Document, numbered: bool, out: &mut impl Write) -> Result<(), Error> {
    let rect = checked_extent(&document.world, Format::Pbm)?;
    writeln!(out, "P1")?;
    if numbered {
        notes::write_generation(out, "# ", document)?;
    }
    writeln!(out, "{} {}", rect.width, rect.height)?;
    let mut text = Vec::new();
    for_each_row_of_states(document.world.states(), &rect, |row| {
        text.clear();
        for line in row.chunks(LONGEST_LINE) {
            text.extend(line.iter().map(|state| b'0' + state).chain(*b"\n"));
        }
        Ok(out.write_all(&text)?)
    })
}
