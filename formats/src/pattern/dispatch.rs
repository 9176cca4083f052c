//! Hands a file to the reader or the writer of its format.

use std::io::{BufRead, BufWriter, Read, Write};

use lifeboard_engine::Rule;

use super::detect::{Syntax, detect};
use super::found::Found;
use super::{apgcode, life105, life106, macrocell, mcell, pbm, picture, rle, size};
use crate::container::{self, Container};
use crate::text::limits::{self, Metered};
use crate::text::lines::Lines;
use crate::text::notes;
use crate::{Document, Error, Format, Loaded, Warning, WarningKind};

/// How much of a file is looked at to tell whether it is a pattern at all.
const DETECTION_BYTES: u64 = 1 << 20;
const WRITE_BUFFER_BYTES: usize = 128 << 10;

fn begins_as_pattern(source: &mut dyn BufRead) -> bool {
    let mut start = source.take(DETECTION_BYTES);
    start.fill_buf().is_ok_and(pbm::is_bitmap) || detect(&mut Lines::new(start), None).is_ok()
}

/// Whether a file begins as a pattern does, or is a zip that holds one. It may be damaged further on.
pub(crate) fn is_pattern(source: impl Read) -> bool {
    match container::open(source) {
        Ok(Container::Single(mut source)) => begins_as_pattern(&mut source),
        Ok(Container::Zip(mut zip)) => !zip.entries(begins_as_pattern).is_empty(),
        Err(_) => false,
    }
}

/// Reads a pattern. `format` and `rule` overrule what the file says.
pub(crate) fn read(source: impl Read, format: Option<Format>, rule: Option<Rule>) -> Result<Loaded, Error> {
    let mut found = Found::new(rule);
    match container::open(source)? {
        Container::Single(source) => read_unpacked(source, format, found),
        Container::Zip(mut zip) => {
            found.foreign = true;
            zip.read_only_entry(begins_as_pattern, |source| read_unpacked(source, format, found))
        }
    }
}

fn read_unpacked(mut source: impl BufRead, format: Option<Format>, mut found: Found) -> Result<Loaded, Error> {
    if pbm::is_bitmap(source.fill_buf()?) {
        let pattern = pbm::read(source, &mut found)?;
        return Ok(found.finish(pattern, Format::Grid));
    }
    let lines = &mut Lines::new(source);
    let syntax = detect(lines, format)?;
    lines.rewind_for_good();
    let (pattern, detected) = match syntax {
        Syntax::Picture(style) => (picture::read(lines, &mut found, style)?, style.format()),
        Syntax::Rle => (rle::read(lines, &mut found)?, Format::Rle),
        Syntax::MCell => (mcell::read(lines, &mut found)?, Format::Rle),
        Syntax::Life105 => (life105::read(lines, &mut found)?, Format::Life105),
        Syntax::Life106 => (life106::read(lines, &mut found)?, Format::Life106),
        Syntax::Macrocell => (macrocell::read(lines, &mut found)?, Format::Macrocell),
        Syntax::Apgcode => (apgcode::read(lines, &mut found)?, Format::Apgcode),
    };
    found.foreign |= lines.wrapping.has_block();
    if lines.wrapping.has_second_block() {
        found.warn(WarningKind::TextSkipped, "only the first block of code was read, and another follows it");
    }
    Ok(found.finish(pattern, format.unwrap_or(detected)))
}

/// Writes a pattern, and returns what it loses. If `numbered`, it goes under a comment that gives its generation.
pub(crate) fn write(
    document: &Document,
    format: Format,
    numbered: bool,
    mut out: impl Write,
) -> Result<Vec<Warning>, Error> {
    notes::check_length(document)?;
    let refusal = || limits::output_too_large(format);
    let metered = Metered { inner: &mut out as &mut dyn Write, left: limits::UNPACKED, refusal };
    let mut out = BufWriter::with_capacity(WRITE_BUFFER_BYTES, metered);
    match format {
        Format::Grid | Format::Board | Format::Cells => picture::write(document, format, numbered, &mut out),
        Format::Rle => rle::write(document, numbered, &mut out),
        Format::Life105 => life105::write(document, numbered, &mut out),
        Format::Life106 => life106::write(document, numbered, &mut out),
        Format::Macrocell => macrocell::write(document, numbered, &mut out),
        Format::Apgcode => apgcode::write(document, numbered, &mut out),
    }?;
    out.flush()?;
    let mut warnings = format.losses(&document.world);
    warnings.extend(size::beyond_golly(format, &document.world));
    Ok(warnings)
}
