//! A file that holds one apgcode: <https://conwaylife.com/wiki/Apgcode>. The code itself is the engine's business.

use std::io::Write;

use lifeboard_engine::analysis::{Apgcode, ApgcodeError};
use lifeboard_engine::{Analysis, Pattern, World};

use super::found::Found;
use crate::document::{Document, notes};
use crate::error::{Error, ErrorKind, Remedy};
use crate::text::lines::Lines;

/// No code that we write has a longer period, and checking one could take too long.
const MAX_PERIOD: u64 = 1 << 22;

/// Refuses cells that are not the object that their code says. A code does not name its rule, so it may be of another.
fn check(code: &Apgcode, world: &World) -> Result<(), Error> {
    let (kind, period) = code.claim();
    if period > MAX_PERIOD {
        return Err(Error::too_large("the apgcode's period is over the limit of 2^22"));
    }
    // An alternating B0 rule takes two generations to show even a still life.
    let truth = match Analysis::default().with_limit(period.max(2)).object(world)? {
        Ok(object) if (object.kind(), object.period()) == (kind, period) => return Ok(()),
        Ok(object) => format!("is a {object}"),
        Err(reason) => reason.to_string(),
    };
    let claim = if period > 1 { format!("a period {period} {kind}") } else { format!("a {kind}") };
    let cause = format!("this apgcode is that of {claim}, but under {} it {truth}", world.rule());
    Err(Error::malformed(cause).with_remedy(Remedy::ChooseRule))
}

pub(crate) fn read(lines: &mut Lines, found: &mut Found) -> Result<Pattern, Error> {
    let mut pattern = None;
    lines.for_each(|line| match line.text.strip_prefix('#') {
        Some(comment) => found.notes.labelled(comment.trim_start()),
        None if line.text.is_empty() => Ok(()),
        None if pattern.is_some() => Err(notes::several_patterns()),
        None => {
            let code: Apgcode = line
                .text
                .parse()
                .map_err(|error: ApgcodeError| Error::malformed(error.to_string()).with_remedy(Remedy::ChooseRule))?;
            if code.is_oversized() {
                return Err(Error::malformed("an oversized apgcode holds no cells"));
            }
            let rule = found.rule()?;
            let refuse = || {
                Error::malformed(format!("its layers hold states that {rule} lacks")).with_remedy(Remedy::ChooseRule)
            };
            let cells = pattern.insert(code.pattern(&rule).ok_or_else(refuse)?);
            check(&code, &World::default().with_rule(rule).with_pattern(cells.clone()))
        }
    })?;
    pattern.ok_or_else(|| Error::malformed("there is no apgcode in the input"))
}

pub(crate) fn write(document: &Document, is_frame: bool, out: &mut impl Write) -> Result<(), Error> {
    let object = Analysis::default().object(&document.world)?.map_err(|reason| {
        let cause = format!("only a still life, an oscillator or a spaceship has an apgcode, and this {reason}");
        Error::new(ErrorKind::Unsupported, cause)
    })?;
    if object.apgcode().is_oversized() {
        return Err(Error::too_large("the object is too large for an apgcode; write it as RLE instead"));
    }
    if is_frame {
        notes::write_generation(out, "#", document)?;
    }
    Ok(writeln!(out, "{}", object.apgcode())?)
}
