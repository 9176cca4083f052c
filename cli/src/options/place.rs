//! Positions and windows, as options give them.

use std::fmt::Display;

use anyhow::{Result, ensure};
use clap::Args;
use lifeboard_engine::{Coord, Count, Point, Rect, States, Topology};

use crate::Console;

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

/// Reads `-7,3,80x50`.
pub(crate) fn parse_rect(text: &str) -> Result<Rect, &'static str> {
    let length = |text: &str| text.parse::<Count>().ok().filter(|count| !count.is_zero());
    let rect = text.rsplit_once(',').and_then(|(corner, size)| {
        let (width, height) = size.split_once(['x', 'X', '×'])?;
        Some(Rect::new(parse_point(corner).ok()?, length(width)?, length(height)?))
    });
    rect.ok_or("expected the top-left cell, and a width and a height above zero, such as -7,3,80x50")
}

#[derive(Args)]
pub(crate) struct View {
    /// Show only this window, whose top-left cell is X,Y. It builds no walls
    #[arg(long = "view", value_name = "X,Y,WxH", value_parser = parse_rect, allow_hyphen_values = true)]
    pub(crate) window: Option<Rect>,
}

/// The cells as they come to lie on a surface: across its joined edges, and not at all beyond its dead ones.
pub(crate) fn placed(states: &States, topology: Topology, name: impl Display, console: &mut Console) -> Result<States> {
    let placed = states.map(|cells| topology.place(cells));
    let (all, kept) = (states.pattern().population(), placed.pattern().population());
    ensure!(
        !kept.is_zero() || all.is_zero(),
        "{name}: every cell would lie outside the {topology}; --edges none takes the edges away"
    );
    if let Some(lost) = all.checked_sub(&kept).filter(|lost| !lost.is_zero()) {
        console.warn(format_args!("{name}: live cells outside the {topology} were dropped: {lost}"));
    }
    Ok(placed)
}
