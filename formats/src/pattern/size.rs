//! Checks of an output's size, made before a byte of it is written.

use lifeboard_engine::{Count, Point, Rect, World};

use crate::rule_spec::golly_origin;
use crate::text::limits;
use crate::{Error, Format, Warning, WarningKind};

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

/// The rectangle that a picture of the world shows: its board, or else its bounds. It is checked against the limits.
pub(crate) fn checked_extent(world: &World, format: Format) -> Result<Rect, Error> {
    let rect = world.extent().unwrap_or_else(|| Rect::new(Point::default(), 1u8, 1u8));
    check_rect(&rect, format)?;
    Ok(rect)
}

pub(crate) fn check_rect(rect: &Rect, format: Format) -> Result<(), Error> {
    let bytes_for_cell = if matches!(format, Format::Csv | Format::Json) { 2u8 } else { 1 };
    let row = &rect.width * &bytes_for_cell.into();
    check_size(format, &(&(&row + &Count::from(1u8)) * &rect.height))?;
    if row > limits::LINE.into() {
        return Err(Error::too_large(format!(
            "as {format} a row would be over the limit of 256 MiB; write it as rle instead"
        )));
    }
    Ok(())
}

/// Refuses an output whose size depends on where the cells lie. `bytes` gives the least that a square of 64x64 takes,
/// from its rows and the dead columns before it. That is worked out only if `most` bytes would be too many.
pub(crate) fn check_squares(
    format: Format,
    world: &World,
    most: Count,
    bytes: impl Fn(&[u64; 64], u64) -> u64,
) -> Result<(), Error> {
    if most <= limits::OUTPUT.into() { Ok(()) } else { check_size(format, &world.pattern().sum_over_squares(bytes)?) }
}

/// Golly reads the positions and counts of these formats into 32 bits, and says nothing when they overflow.
pub(crate) fn beyond_golly(format: Format, world: &World) -> Option<Warning> {
    let lists_positions = matches!(format, Format::Rle | Format::Life105 | Format::Life106);
    let bounds = lists_positions.then(|| world.pattern().bounds())??;
    let origin = golly_origin(world.topology());
    let (first, last) = (&bounds.corner - &origin, &bounds.last() - &origin);
    let numbers = [first.x, first.y, last.x, last.y, bounds.width.into(), bounds.height.into()];
    let message =
        format!("Golly misreads {format} with a position or a size past 2^31; it reads macrocell (mc) of any size");
    numbers.iter().any(|number| i32::try_from(number).is_err()).then(|| Warning::new(WarningKind::BeyondGolly, message))
}
