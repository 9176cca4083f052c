//! Checks of an output's size, made before a byte of it is written.

use lifeboard_engine::{Count, Point, Rect, Size, World};

use crate::error::Error;
use crate::format::Format;
use crate::limits;

/// Refuses, before a byte is written, an output that is known to need at least `bytes`.
pub(crate) fn check_size(format: Format, bytes: &Count) -> Result<(), Error> {
    if *bytes > limits::MAX_OUTPUT_BYTES.into() { Err(limits::output_too_large(format)) } else { Ok(()) }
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

/// The rectangle that a picture of the world shows: its board, or else its bounds. It is checked against the limits.
pub(crate) fn checked_extent(world: &World, format: Format) -> Result<Rect, Error> {
    let rect = world.extent().unwrap_or_else(|| Rect::new(Point::default(), 1u8, 1u8));
    check_rect(&rect, format)?;
    Ok(rect)
}

impl Format {
    /// Refuses a board that is too large for this format whatever its cells, so that no time is spent on running it.
    pub fn check_board(self, size: Size) -> Result<(), Error> {
        if self.is_rectangle() { check_rect(&size.rect(), self) } else { Ok(()) }
    }
}

pub(crate) fn check_rect(rect: &Rect, format: Format) -> Result<(), Error> {
    if format == Format::Pbm && &rect.width * &rect.height > limits::PIXELS.into() {
        return Err(Error::too_large(
            "as pbm the pattern would be over the limit of 2^30 pixels; write it as rle instead",
        ));
    }
    check_rows(rect, format, if matches!(format, Format::Csv | Format::Json) { 2 } else { 1 })
}

pub(crate) fn check_rows(rect: &Rect, format: Format, bytes_for_cell: usize) -> Result<(), Error> {
    let row = &rect.width * &bytes_for_cell.into();
    check_size(format, &(&(&row + &Count::from(1u8)) * &rect.height))?;
    if row > limits::LINE.into() {
        return Err(Error::too_large(format!(
            "as {format} a row would be over the limit of 256 MiB; write it as rle instead"
        )));
    }
    Ok(())
}

/// Refuses an output whose size depends on where the cells lie. `bytes` gives the least that a block of 64x64 takes,
/// from its rows and the dead columns before it. That is worked out only if `most` bytes would be too many.
pub(crate) fn check_blocks(
    format: Format,
    world: &World,
    most: Count,
    bytes: impl Fn(&[u64; 64], u64) -> u64,
) -> Result<(), Error> {
    if most <= limits::MAX_OUTPUT_BYTES.into() {
        Ok(())
    } else {
        check_size(format, &world.pattern().sum_over_blocks(bytes)?)
    }
}
