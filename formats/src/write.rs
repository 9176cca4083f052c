//! Writing: the checks and warnings that all formats share, then the format's own writer.

use std::io::{BufWriter, Write};

use lifeboard_engine::{Count, Rect, Size, Topology, World};

use crate::limits::{self, Metered};
use crate::{
    Document, Error, Format, Warning, WarningKind, apgcode, cells, grid, life105, life106, macrocell, notes, picture,
    rle,
};

/// Writes a pattern, and returns what the format could not hold.
///
/// A pattern of the plane that is written as a grid or a board becomes a board the size of its bounds.
pub fn write(document: &Document, format: Format, out: impl Write) -> Result<Vec<Warning>, Error> {
    write_as(document, format, false, out)
}

/// As [`write()`], under a comment that gives the generation. One such frame reads back as a pattern; several in one
/// file are refused.
pub fn write_frame(document: &Document, format: Format, out: impl Write) -> Result<Vec<Warning>, Error> {
    write_as(document, format, true, out)
}

fn write_as(document: &Document, format: Format, frame: bool, mut out: impl Write) -> Result<Vec<Warning>, Error> {
    notes::check_length(document)?;
    let left = if format == Format::Macrocell { limits::UNPACKED } else { limits::OUTPUT };
    let metered = Metered { inner: &mut out as &mut dyn Write, left, refusal: || limits::output_too_large(format) };
    let mut out = BufWriter::with_capacity(128 << 10, metered);
    match format {
        Format::Grid | Format::Board => grid::write(document, format, frame, &mut out),
        Format::Rle => rle::write(document, frame, &mut out),
        Format::Cells => cells::write(document, frame, &mut out),
        Format::Life105 => life105::write(document, frame, &mut out),
        Format::Life106 => life106::write(document, frame, &mut out),
        Format::Macrocell => macrocell::write(document, frame, &mut out),
        Format::Apgcode => apgcode::write(document, frame, &mut out),
    }?;
    out.flush()?;
    Ok(format.losses(&document.world))
}

impl Format {
    /// Refuses a board that is too large for this format whatever its cells, so that no time is spent on running it.
    pub fn check_board(self, size: Size) -> Result<(), Error> {
        match self {
            Self::Grid | Self::Board | Self::Cells => picture::check_rect(&size.rect(), self),
            _ => Ok(()),
        }
    }

    /// What writing this world would lose that changes how it evolves.
    pub fn losses(self, world: &World) -> Vec<Warning> {
        let mut warnings = Vec::new();
        if !world.rule().is_life() && !matches!(self, Self::Rle | Self::Macrocell | Self::Life105) {
            let message = format!("the {self} format cannot hold the rule {}, and reads back as B3/S23", world.rule());
            warnings.push(Warning::new(WarningKind::RuleLost, message));
        }
        let becomes = match (self, world.topology()) {
            (Self::Rle | Self::Macrocell, _) | (Self::Grid | Self::Board, Topology::Bounded(_)) => None,
            (Self::Grid | Self::Board, _) => Some("a board with dead edges"),
            (_, Topology::Plane) => None,
            _ => Some("a pattern of the unbounded plane"),
        };
        warnings.extend(becomes.map(|becomes| {
            let message =
                format!("the {self} format cannot hold the {}, and reads back as {becomes}", world.topology());
            Warning::new(WarningKind::TopologyLost, message)
        }));
        warnings
    }
}

/// Refuses, before a byte is written, an output that is known to need at least `bytes`.
pub(crate) fn check_size(format: Format, bytes: &Count) -> Result<(), Error> {
    if *bytes > limits::OUTPUT.into() { Err(limits::output_too_large(format)) } else { Ok(()) }
}

/// The bounds of a pattern that is to be listed run by run, or an empty rectangle.
pub(crate) fn listed_bounds(format: Format, world: &World) -> Result<Rect, Error> {
    let bounds = world.pattern().bounds().unwrap_or_default();
    if (&bounds.width).max(&bounds.height) > &limits::SPAN.into() {
        let cause =
            format!("the pattern is over the {format} limit of 2^63 cells across; write it as macrocell (mc) instead");
        return Err(Error::too_large(cause));
    }
    Ok(bounds)
}
