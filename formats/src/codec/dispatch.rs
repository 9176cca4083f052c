//! Hands a file to the reader or the writer of its format.

use std::io::{BufRead, BufWriter, Read, Write};

use super::detect::{Syntax, detect};
use super::found::Found;
use super::golly::{beyond_golly, is_dead_beyond};
use super::options::ReadOptions;
use super::{apgcode, image, life105, life106, macrocell, mcell, npy, picture, rle};
use crate::container::{Container, Zip};
use crate::document::{Document, Loaded, notes};
use crate::error::{Error, ErrorKind, Warning, WarningKind};
use crate::format::Format;
use crate::limits::Metered;
use crate::rules::file::RuleFinder;
use crate::rules::spec::RuleSpec;
use crate::text::lines::Lines;
use crate::{container, limits};

/// How much of a file is looked at to tell whether it is a pattern at all.
const DETECTION_BYTES: u64 = 1 << 20;
const WRITE_BUFFER_BYTES: usize = 128 << 10;

fn begins_as_pattern(source: &mut dyn BufRead) -> bool {
    let mut start = source.take(DETECTION_BYTES);
    start.fill_buf().is_ok_and(|start| image::is_netpbm(start) || npy::is_array(start))
        || detect(&mut Lines::rewindable(start), None, None, &mut || Ok(2)).is_ok()
}

/// Whether a file begins as a pattern does. It may be damaged further on. A PNG, a GIF or a BMP does not count.
pub(crate) fn is_pattern(source: impl Read) -> bool {
    container::gunzipped(source).is_ok_and(|mut source| begins_as_pattern(&mut source))
}

/// Reads a pattern.
pub(crate) fn read(source: impl Read, options: &ReadOptions, finder: RuleFinder) -> Result<Loaded, Error> {
    match container::open(source)? {
        Container::Single(_) if options.entry.is_some() => {
            Err(Error::new(ErrorKind::Unsupported, "this is no zip, so it has no entries"))
        }
        Container::Single(source) => read_unpacked(source, options, Found::new(options, finder)?),
        Container::Zip(bytes) => {
            let (mut zip, mut finder) = (Zip::new(&bytes)?, finder);
            let index = zip.choose(options.entry.as_deref(), begins_as_pattern)?;
            finder.zip = Some((zip.clone(), index));
            let mut found = Found::new(options, finder)?;
            found.omit("the zip");
            zip.read_entry(index, |source| read_unpacked(source, options, found))
        }
    }
}

/// Gives a pattern that has been read the rule that the options ask for, just as if it had come from a file.
pub(crate) fn replace_rule(loaded: Loaded, options: &ReadOptions, finder: RuleFinder) -> Result<Loaded, Error> {
    let (mut found, world) = (Found::new(options, finder)?, &loaded.document.world);
    found.set_rule(&RuleSpec::of(world).to_string(), 1)?;
    if let Some(error) = found.refusal_of(world.pattern().highest_state())? {
        return Err(error);
    }
    let Loaded { document, warnings, .. } = found.finish(world.pattern().clone(), loaded.format)?;
    let world = document.world.with_generation(world.generation().clone());
    Ok(Loaded { document: loaded.document.with_world(world), warnings, ..loaded })
}

fn read_unpacked(mut source: impl BufRead, options: &ReadOptions, mut found: Found) -> Result<Loaded, Error> {
    if npy::is_array(source.fill_buf()?) {
        let states = npy::read(source, &mut found)?;
        return found.finish(states, Format::Npy);
    }
    if image::is_image(source.fill_buf()?) {
        let (pattern, format) = image::read(source, options.background, &mut found)?;
        return found.finish(pattern, format);
    }
    let lines = &mut Lines::rewindable(source);
    let syntax = detect(lines, options.format, options.marks.as_deref(), &mut || Ok(found.rule()?.states()))?;
    lines.rewind_for_good();
    let (states, format) = match syntax {
        Syntax::Picture(style) => picture::read(lines, &mut found, style)?,
        Syntax::Rle => (rle::read(lines, &mut found)?, Format::Rle),
        Syntax::MCell => (mcell::read(lines, &mut found)?, Format::Rle),
        Syntax::Life105 => (life105::read(lines, &mut found)?, Format::Life105),
        Syntax::Life106 => (life106::read(lines, &mut found)?, Format::Life106),
        Syntax::Macrocell => (macrocell::read(lines, &mut found)?, Format::Macrocell),
        Syntax::Apgcode => (apgcode::read(lines, &mut found)?, Format::Apgcode),
    };
    if lines.wrapping.has_block() {
        found.omit("the text around its block of code");
    }
    if let Some(line) = lines.undecodable {
        found
            .warn(WarningKind::Undecodable, format!("line {line} has bytes that are not UTF-8, which became \u{fffd}"));
    }
    if lines.wrapping.has_second_block() {
        found.warn(WarningKind::TextSkipped, "only the first block of code was read, and another follows it");
    }
    found.finish(states, format)
}

/// Writes a pattern in a format's plain form, and returns what the format could not hold.
///
/// A pattern of the plane that is written as a grid or a board becomes a board the size of its bounds.
pub fn write(document: &Document, format: Format, out: impl Write) -> Result<Vec<Warning>, Error> {
    write_in_form(&document.plain(), format, false, out)
}

/// Writes a pattern in the form that it has, and returns what it loses. A frame of a run goes under a comment that
/// gives its generation.
pub(crate) fn write_in_form(
    document: &Document,
    format: Format,
    is_frame: bool,
    mut out: impl Write,
) -> Result<Vec<Warning>, Error> {
    notes::check_length(document)?;
    let refusal = || limits::output_too_large(format);
    let metered = Metered { inner: &mut out as &mut dyn Write, left: limits::UNPACKED, refusal };
    let mut out = BufWriter::with_capacity(WRITE_BUFFER_BYTES, metered);
    let mut warnings = format.losses_in_form(document);
    warnings.extend(beyond_golly(format, &document.world));
    let is_dead_beyond = is_dead_beyond(&document.world);
    let world = format.view(&document.world);
    let document = &document.with_world(if format.holds_states() {
        world
    } else {
        world.clone().with_pattern(world.live_cells())
    });
    match format {
        Format::Grid | Format::Board | Format::Cells | Format::Csv | Format::Json => {
            picture::write(document, format, is_frame, &mut out)
        }
        Format::Pbm => image::write_pbm(document, is_frame, &mut out),
        Format::Npy => npy::write(document, &mut out),
        Format::Rle => rle::write(document, is_frame, is_dead_beyond, &mut out),
        Format::Life105 => life105::write(document, is_frame, &mut out),
        Format::Life106 => life106::write(document, is_frame, &mut out),
        Format::Macrocell => macrocell::write(document, is_frame, is_dead_beyond, &mut out),
        Format::Apgcode => apgcode::write(document, is_frame, &mut out),
    }?;
    out.flush()?;
    Ok(warnings)
}
