//! The scale of a picture, and the size of its cells.

use lifeboard_engine::{Count, Rect, Rule};

use super::hexagons::Hexagons;
use super::options::RenderOptions;
use crate::error::Error;

/// The most pixels that the cells take along a side. A grid adds its closing line.
const MAX_SIDE: u32 = 16_384;
/// Unless told otherwise, a small pattern is enlarged towards the first size, and a large one reduced below the second.
const PLEASANT_SIDE: u32 = 800;
const MAX_AUTOMATIC_SIDE: u32 = 2048;
const MAX_AUTOMATIC_CELL: u32 = 24;
const MIN_CELL_WITH_GRID: u32 = 6;

/// Rows of squares, each of which is a block of 2^scale cells on a side.
#[derive(Clone, Copy)]
pub(super) struct Raster {
    pub(super) scale: u32,
    pub(super) columns: u32,
    pub(super) rows: u32,
    /// The pixels along a square's side.
    pub(super) square: u32,
    pub(super) grid: bool,
    is_hexagonal: bool,
}

fn less_one(length: &Count) -> Count {
    length.checked_sub(&1u8.into()).unwrap_or_default()
}

fn squares(length: &Count, scale: u32) -> u32 {
    u32::try_from(&(less_one(length) >> scale)).unwrap_or(u32::MAX).saturating_add(1)
}

impl Raster {
    pub(super) fn new(rect: &Rect, rule: &Rule, options: &RenderOptions) -> Result<Self, Error> {
        let slant = if rule.is_hexagonal() { rect.height.clone() >> 1 } else { Count::default() };
        let longest = (&rect.width + &slant).max(rect.height.clone());
        let scale_within = |side: u32| less_one(&longest).bits().saturating_sub(side.ilog2().into()) as u32;
        let raster = |scale, square| Self {
            scale,
            columns: squares(&rect.width, scale),
            rows: squares(&rect.height, scale),
            square,
            // Lines between cells of one pixel would hide them all.
            grid: square > 1 && options.grid.unwrap_or(square >= MIN_CELL_WITH_GRID),
            is_hexagonal: rule.is_hexagonal(),
        };
        if let Some([width, height]) = options.fit {
            if width.min(height) == 0 || width.max(height) > MAX_SIDE {
                return Err(Error::too_large(format!("a picture has 1 to {MAX_SIDE} pixels a side")));
            }
            let enlarged = (2..=width.max(height) / squares(&longest, 0)).rev().map(|square| raster(0, square));
            let reduced = (scale_within(MAX_SIDE)..scale_within(1)).map(|scale| raster(scale, 1));
            let fits = |raster: &Self| raster.size()[0] <= width && raster.size()[1] <= height;
            return Ok(enlarged.chain(reduced).find(fits).unwrap_or(raster(scale_within(1), 1)));
        }
        let scale = if options.cell_size.is_some() { 0 } else { scale_within(MAX_AUTOMATIC_SIDE) };
        let most = squares(&longest, scale);
        let square = options.cell_size.unwrap_or((PLEASANT_SIDE / most).min(MAX_AUTOMATIC_CELL)).max(1);
        if most.saturating_mul(square) > MAX_SIDE {
            let cells = format!("{}x{} cells of {square} pixels", rect.width, rect.height);
            return Err(Error::too_large(format!(
                "{cells} are over the limit of {MAX_SIDE} pixels a side, not counting the closing line of a grid; leave the cell size to us"
            )));
        }
        Ok(raster(scale, square))
    }

    /// How the squares lie, if they are drawn as hexagons.
    pub(super) fn hexagons(&self) -> Option<Hexagons> {
        self.is_hexagonal.then(|| Hexagons::new(self.columns, self.rows, self.square))
    }

    /// The width and height in pixels. A grid has a closing line on the right and at the bottom.
    pub(super) fn size(&self) -> [u32; 2] {
        let of_squares = || [self.columns, self.rows].map(|squares| squares * self.square);
        let cells = self.hexagons().map_or_else(of_squares, |hexagons| hexagons.size().map(|length| length as u32));
        cells.map(|length| length + u32::from(self.grid))
    }
}
