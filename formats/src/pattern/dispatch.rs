//! Hands a file to the reader or the writer of its format.

use std::io::{BufRead, BufWriter, Read, Write};

use super::detect::{Syntax, detect};
use super::found::Found;
use super::{apgcode, life105, life106, macrocell, mcell, npy, pbm, picture, rle, size};
use crate::container::{self, Container, Zip};
use crate::rule_file::RuleFinder;
use crate::text::limits::{self, Metered};
use crate::text::lines::Lines;
use crate::text::notes;
use crate::{Document, Error, ErrorKind, Format, Loaded, ReadOptions, RuleSpec, Warning, WarningKind};

/// How much of a file is looked at to tell whether it is a pattern at all.
const DETECTION_BYTES: u64 = 1 << 20;
const WRITE_BUFFER_BYTES: usize = 128 << 10;

fn begins_as_pattern(source: &mut dyn BufRead) -> bool {
    let mut start = source.take(DETECTION_BYTES);
    start.fill_buf().is_ok_and(|start| pbm::is_bitmap(start) || npy::is_array(start))
        || detect(&mut Lines::new(start), None, &mut || Ok(2)).is_ok()
}

/// Whether a file begins as a pattern does, or is a zip that holds one. It may be damaged further on.
pub(crate) fn is_pattern(source: impl Read) -> bool {
    match container::open(source) {
        Ok(Container::Single(mut source)) => begins_as_pattern(&mut source),
        Ok(Container::Zip(bytes)) => Zip::new(&bytes).is_ok_and(|mut zip| !zip.entries(begins_as_pattern).is_empty()),
        Err(_) => false,
    }
}

/// Reads a pattern.
pub(crate) fn read(source: impl Read, options: &ReadOptions, finder: RuleFinder) -> Result<Loaded, Error> {
    match container::open(source)? {
        Container::Single(_) if options.entry.is_some() => {
            Err(Error::new(ErrorKind::Unsupported, "this is no zip, so it has no entries"))
        }
        Container::Single(source) => read_unpacked(source, options.format, Found::new(options, finder)?),
        Container::Zip(bytes) => {
            let (mut zip, mut finder) = (Zip::new(&bytes)?, finder);
            let index = zip.choose(options.entry.as_deref(), begins_as_pattern)?;
            finder.zip = Some((zip.clone(), index));
            let mut found = Found::new(options, finder)?;
            found.foreign = true;
            zip.read_entry(index, |source| read_unpacked(source, options.format, found))
        }
    }
}

/// Gives a pattern that has been read the rule that the options ask for, just as if it had come from a file.
pub(crate) fn replace_rule(loaded: Loaded, options: &ReadOptions, finder: RuleFinder) -> Result<Loaded, Error> {
    let (mut found, world) = (Found::new(options, finder)?, &loaded.document.world);
    found.set_rule(&RuleSpec::of(world).to_string(), 1)?;
    let highest = (1..=(world.rule().states() - 1) as u8).rfind(|&state| !world.states().cells_in(state).is_empty());
    if let Some(error) = found.refusal_of(highest.unwrap_or(0))? {
        return Err(error);
    }
    let Loaded { document, warnings, .. } = found.finish(world.states().clone(), loaded.format)?;
    let world = document.world.with_generation(world.generation().clone());
    Ok(Loaded { document: loaded.document.with_world(world), warnings, ..loaded })
}

fn read_unpacked(mut source: impl BufRead, format: Option<Format>, mut found: Found) -> Result<Loaded, Error> {
    if npy::is_array(source.fill_buf()?) {
        let states = npy::read(source, &mut found)?;
        return found.finish(states, Format::Npy);
    }
    if pbm::is_bitmap(source.fill_buf()?) {
        let pattern = pbm::read(source, &mut found)?;
        return found.finish(pattern.into(), Format::Grid);
    }
    let lines = &mut Lines::new(source);
    let syntax = detect(lines, format, &mut || Ok(found.rule()?.states()))?;
    lines.rewind_for_good();
    let (states, detected) = match syntax {
        Syntax::Picture(style) => (picture::read(lines, &mut found, style)?, style.format()),
        Syntax::Rle => (rle::read(lines, &mut found)?, Format::Rle),
        Syntax::MCell => (mcell::read(lines, &mut found)?, Format::Rle),
        Syntax::Life105 => (life105::read(lines, &mut found)?.into(), Format::Life105),
        Syntax::Life106 => (life106::read(lines, &mut found)?.into(), Format::Life106),
        Syntax::Macrocell => (macrocell::read(lines, &mut found)?, Format::Macrocell),
        Syntax::Apgcode => (apgcode::read(lines, &mut found)?, Format::Apgcode),
    };
    found.foreign |= lines.wrapping.has_block();
    if lines.wrapping.has_second_block() {
        found.warn(WarningKind::TextSkipped, "only the first block of code was read, and another follows it");
    }
    found.finish(states, format.unwrap_or(detected))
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
    let mut warnings = format.losses(&document.world);
    let flat = format.loses_states(&document.world).then(|| document.with_world(document.world.flattened()));
    let document = flat.as_ref().unwrap_or(document);
    match format {
        Format::Grid | Format::Board | Format::Cells | Format::Csv | Format::Json => {
            picture::write(document, format, numbered, &mut out)
        }
        Format::Pbm => pbm::write(document, numbered, &mut out),
        Format::Npy => npy::write(&document.world, &mut out),
        Format::Rle => rle::write(document, numbered, &mut out),
        Format::Life105 => life105::write(document, numbered, &mut out),
        Format::Life106 => life106::write(document, numbered, &mut out),
        Format::Macrocell => macrocell::write(document, numbered, &mut out),
        Format::Apgcode => apgcode::write(document, numbered, &mut out),
    }?;
    out.flush()?;
    warnings.extend(size::beyond_golly(format, &document.world));
    Ok(warnings)
}
