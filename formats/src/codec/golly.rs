//! What we can write and read back, but Golly would take another way.

use lifeboard_engine::World;
use lifeboard_engine::model::Surface;

use crate::error::{Warning, WarningKind};
use crate::format::Format;
use crate::rules::spec::golly_origin;

/// Whether a world under B0 has dead cells beyond its edges, where Golly has the background.
pub(crate) fn is_dead_beyond(world: &World) -> bool {
    world.departs_from_golly() && world.topology().kind() == Surface::Bounded
}

/// Golly reads the positions and counts of some formats into 32 bits, and says nothing when they overflow.
fn overflows(format: Format, world: &World) -> bool {
    let lists_positions = matches!(format, Format::Rle | Format::Life105 | Format::Life106);
    let Some(bounds) = lists_positions.then(|| world.pattern().bounds()).flatten() else { return false };
    let origin = golly_origin(world.topology());
    let (first, last) = (&bounds.corner - &origin, &bounds.last() - &origin);
    let numbers = [first.x, first.y, last.x, last.y, bounds.width.into(), bounds.height.into()];
    numbers.iter().any(|number| i32::try_from(number).is_err())
}

pub(crate) fn beyond_golly(format: Format, world: &World) -> Option<Warning> {
    let (rule, holds_surface) = (world.rule(), matches!(format, Format::Rle | Format::Macrocell));
    let alternates = rule.background(&0u8.into()) != rule.background(&1u8.into());
    let message = if overflows(format, world) {
        format!("Golly misreads {format} with a position or a size past 2^31; it reads macrocell (mc) of any size")
    } else if format == Format::Macrocell && (rule.range() > 1 || alternates) {
        format!("Golly cannot open macrocell under {rule}; it reads rle")
    } else if holds_surface && is_dead_beyond(world) {
        "Golly has the background of B0 beyond the edges, where this board is dead, so it runs this differently".into()
    } else if holds_surface && world.is_one_dimensional() {
        format!("Golly runs {rule} down the plane, and not along the one row of this board")
    } else {
        return None;
    };
    Some(Warning::new(WarningKind::BeyondGolly, message))
}
