//! The size and scale of a picture, and its pixels as indices into a palette.

use lifeboard_engine::{Count, Rect, Rule, States, Viewport};

use super::hexagons::Hexagons;
use super::options::RenderOptions;
use super::palette::Palette;
use crate::Error;

/// The most pixels that the cells take along a side. A grid adds its closing line.
const LARGEST_SIDE: u32 = 16_384;
/// Unless told otherwise, a small pattern is enlarged towards the first size, and a large one reduced below the second.
const PLEASANT_SIDE: u32 = 800;
const LARGEST_AUTOMATIC_SIDE: u32 = 2048;
const LARGEST_AUTOMATIC_CELL: u32 = 24;
const SMALLEST_CELL_WITH_GRID: u32 = 6;

pub(super) struct Canvas {
    viewport: Viewport,
    /// The size of the viewport, in squares: a square is a cell, or a block of cells in a reduced picture.
    pub(super) columns: u32,
    pub(super) rows: u32,
    /// The pixels along a square's side.
    pub(super) square: u32,
    /// How the squares lie, if they are drawn as hexagons.
    pub(super) hexagons: Option<Hexagons>,
    pub(super) grid: bool,
    pub(super) palette: Palette,
}

impl Canvas {
    pub(super) fn new(rect: &Rect, rule: &Rule, options: &RenderOptions) -> Result<Self, Error> {
        let last = |length: &Count| length.checked_sub(&1u8.into()).unwrap_or_default();
        let slant = if rule.is_hexagonal() { rect.height.clone() >> 1 } else { Count::default() };
        let longest = last((&(&rect.width + &slant)).max(&rect.height));
        let scale = if options.cell_size.is_some() {
            0
        } else {
            longest.bits().saturating_sub(LARGEST_AUTOMATIC_SIDE.ilog2().into()) as u32
        };
        let squares = |length| u32::try_from(&(last(length) >> scale)).unwrap_or(u32::MAX).saturating_add(1);
        let (columns, rows) = (squares(&rect.width), squares(&rect.height));
        let most = squares(&(&longest + &1u8.into()));
        let square = options.cell_size.unwrap_or((PLEASANT_SIDE / most).min(LARGEST_AUTOMATIC_CELL)).max(1);
        if most.saturating_mul(square) > LARGEST_SIDE {
            let cells = format!("{}x{} cells of {square} pixels", rect.width, rect.height);
            return Err(Error::too_large(format!(
                "{cells} are over the limit of {LARGEST_SIDE} pixels a side, not counting the closing line of a grid; leave the cell size to us"
            )));
        }
        // Lines between cells of one pixel would hide them all.
        let grid = square > 1 && options.grid.unwrap_or(square >= SMALLEST_CELL_WITH_GRID);
        Ok(Self {
            viewport: Viewport::new(rect.corner.clone(), columns, rows, scale),
            columns,
            rows,
            square,
            hexagons: rule.is_hexagonal().then(|| Hexagons::new(columns, rows, square)),
            grid,
            palette: Palette::new(rule, options),
        })
    }

    /// The width and height in pixels. A grid has a closing line on the right and at the bottom.
    pub(super) fn size(&self) -> [u32; 2] {
        let of_squares = || [self.columns, self.rows].map(|squares| squares * self.square);
        let cells = self.hexagons.map_or_else(of_squares, |hexagons| hexagons.size().map(|length| length as u32));
        cells.map(|length| length + u32::from(self.grid))
    }

    /// The palette entry of each square.
    pub(super) fn squares(&self, cells: &States) -> Vec<u8> {
        self.palette.draw(cells, &self.viewport)
    }

    /// The palette entry of each pixel.
    pub(super) fn pixels(&self, cells: &States) -> Vec<u8> {
        match &self.hexagons {
            Some(hexagons) => self.pixels_of_hexagons(hexagons, cells),
            None => self.pixels_of_squares(cells),
        }
    }

    fn pixels_of_hexagons(&self, hexagons: &Hexagons, cells: &States) -> Vec<u8> {
        let ([width, height], squares) = (self.size(), self.squares(cells));
        let mut pixels = Vec::with_capacity(width as usize * height as usize);
        let mut row_above = vec![None; width as usize];
        for y in 0..height {
            let mut left = None;
            for (x, above) in (0..).zip(&mut row_above) {
                let cell = hexagons.cell_at(x, y.into());
                let is_line = self.grid && (cell != left || cell != *above);
                pixels.push(if is_line { self.palette.lines() } else { cell.map_or(0, |cell| squares[cell]) });
                left = cell;
                *above = cell;
            }
        }
        pixels
    }

    fn pixels_of_squares(&self, cells: &States) -> Vec<u8> {
        let [width, height] = self.size().map(|length| length as usize);
        let (square, line) = (self.square as usize, usize::from(self.grid));
        let mut pixels = vec![self.palette.lines(); width * height];
        for (squares, band) in self.squares(cells).chunks(self.columns as usize).zip(pixels.chunks_mut(width * square))
        {
            for (&shade, pixels) in squares.iter().zip(band[line * width..].chunks_mut(square)) {
                pixels[line..].fill(shade);
            }
            (line + 1..square).for_each(|row| band.copy_within(line * width..(line + 1) * width, row * width));
        }
        pixels
    }

    pub(super) fn palette_bytes(&self) -> Vec<u8> {
        self.palette.entries.iter().flat_map(|color| color.0).collect()
    }
}
