//! A file that holds one apgcode: <https://conwaylife.com/wiki/Apgcode>. The code itself is the engine's business.

use std::io::Write;

use lifeboard_engine::{Apgcode, ApgcodeError, Pattern};

use crate::lines::Lines;
use crate::read::Found;
use crate::{Document, Error, ErrorKind, notes};

pub(crate) fn could_be(text: &str) -> bool {
    let prefix = text.split_once('_').map_or("", |(prefix, _)| prefix);
    matches!(prefix.as_bytes(), [b'x', b's' | b'p' | b'q', number @ ..] if number.iter().all(u8::is_ascii_digit))
}

pub(crate) fn read(lines: &mut Lines, found: &mut Found) -> Result<Pattern, Error> {
    let mut pattern = None;
    lines.for_each(|line| match line.text.strip_prefix('#') {
        Some(comment) => found.notes.labelled(comment.trim_start()),
        None if line.text.is_empty() => Ok(()),
        None if pattern.is_some() => Err(notes::several_patterns()),
        None => {
            let code: Apgcode = line.text.parse().map_err(|error: ApgcodeError| Error::malformed(error.to_string()))?;
            pattern = Some(code.pattern());
            Ok(())
        }
    })?;
    pattern.ok_or_else(|| Error::malformed("there is no apgcode in the input"))
}

pub(crate) fn write(_: &Document, _: bool, _: &mut impl Write) -> Result<(), Error> {
    Err(Error::new(ErrorKind::Unsupported, "apgcodes can only be read"))
}
