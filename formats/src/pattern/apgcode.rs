//! A file that holds one apgcode: <https://conwaylife.com/wiki/Apgcode>. The code itself is the engine's business.

use std::io::Write;

use lifeboard_engine::{Analysis, Apgcode, ApgcodeError, States};

use super::found::Found;
use crate::text::lines::Lines;
use crate::text::notes;
use crate::{Document, Error, ErrorKind, Remedy};

pub(crate) fn could_be(text: &str) -> bool {
    let prefix = text.split_once('_').map_or("", |(prefix, _)| prefix);
    matches!(prefix.as_bytes(), [b'x', b's' | b'p' | b'q', number @ ..] if number.iter().all(u8::is_ascii_digit))
}

pub(crate) fn read(lines: &mut Lines, found: &mut Found) -> Result<States, Error> {
    let mut pattern = None;
    lines.for_each(|line| match line.text.strip_prefix('#') {
        Some(comment) => found.notes.labelled(comment.trim_start()),
        None if line.text.is_empty() => Ok(()),
        None if pattern.is_some() => Err(notes::several_patterns()),
        None => {
            let code: Apgcode = line.text.parse().map_err(|error: ApgcodeError| Error::malformed(error.to_string()))?;
            if code.as_str().starts_with("ov_") {
                return Err(Error::malformed("an oversized apgcode holds no cells"));
            }
            let rule = found.rule()?;
            let refuse = || {
                Error::malformed(format!("its layers hold states that {rule} lacks")).with_remedy(Remedy::ChooseRule)
            };
            pattern = Some(code.states(&rule).ok_or_else(refuse)?);
            Ok(())
        }
    })?;
    pattern.ok_or_else(|| Error::malformed("there is no apgcode in the input"))
}

pub(crate) fn write(document: &Document, numbered: bool, out: &mut impl Write) -> Result<(), Error> {
    let object = Analysis::default().classify(&document.world, |_| true)?.map_err(|reason| {
        let cause = format!("only a still life, an oscillator or a spaceship has an apgcode, and this {reason}");
        Error::new(ErrorKind::Unsupported, cause)
    })?;
    if object.apgcode().pattern().is_none() {
        return Err(Error::too_large("the object is too large for an apgcode; write it as RLE instead"));
    }
    if numbered {
        notes::write_generation(out, "#", document)?;
    }
    Ok(writeln!(out, "{}", object.apgcode())?)
}
