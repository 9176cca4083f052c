//! Positions, sizes and windows, as options give them.

use clap::Args;
use lifeboard_engine::{Coord, Count, Point, Rect};

/// Reads `-7,3`.
pub(crate) fn parse_point(text: &str) -> Result<Point, &'static str> {
    let coordinate = |text: &str| {
        let size = Coord::from(text.strip_prefix(['-', '+']).unwrap_or(text).parse::<Count>().ok()?);
        // In `-2^10+5` it would not be clear how far the sign reaches.
        if text.starts_with('-') { (!text.contains('+')).then(|| -size) } else { Some(size) }
    };
    let fields = text.split_once(',').filter(|(_, y)| !y.contains(','));
    let point = fields.and_then(|(x, y)| Some(Point { x: coordinate(x.trim())?, y: coordinate(y.trim())? }));
    point.ok_or("expected a column and a row, such as -7,3")
}

/// Reads `80x50`, where neither may be 0.
fn parse_lengths(text: &str) -> Option<(Count, Count)> {
    let length = |text: &str| text.parse::<Count>().ok().filter(|count| !count.is_zero());
    let (width, height) = text.split_once(['x', 'X', '×'])?;
    length(width).zip(length(height))
}

/// Reads `80x50`. A board that is too large is refused later, since that is not wrong usage.
pub(crate) fn parse_size(text: &str) -> Result<(u64, u64), &'static str> {
    let (width, height) = parse_lengths(text).ok_or("expected a width and a height above zero, such as 80x50")?;
    let saturated = |length: Count| u64::try_from(&length).unwrap_or(u64::MAX);
    Ok((saturated(width), saturated(height)))
}

/// Reads `-7,3,80x50`.
pub(crate) fn parse_rect(text: &str) -> Result<Rect, &'static str> {
    let rect = text.rsplit_once(',').and_then(|(corner, size)| {
        let (width, height) = parse_lengths(size)?;
        Some(Rect::new(parse_point(corner).ok()?, width, height))
    });
    rect.ok_or("expected the top-left cell, and a width and a height above zero, such as -7,3,80x50")
}

#[derive(Args)]
pub(crate) struct View {
    /// Show only this window, whose top-left cell is X,Y. It builds no walls
    #[arg(long = "view", value_name = "X,Y,WxH", value_parser = parse_rect, allow_hyphen_values = true)]
    pub(crate) window: Option<Rect>,
}
