//! The pixels of a picture, as indices into a palette.

use lifeboard_engine::model::Viewport;
use lifeboard_engine::{Count, Pattern, Point, Rect, Rule};

use super::hexagons::Hexagons;
use super::options::RenderOptions;
use super::palette::Palette;
use super::raster::Raster;
use crate::error::Error;

pub(super) struct Canvas {
    viewport: Viewport,
    pub(super) raster: Raster,
    /// The width and height in pixels. The squares lie in the middle, if they take more or less.
    pub(super) size: [u32; 2],
    pub(super) palette: Palette,
    pub(super) is_transparent: bool,
}

impl Canvas {
    /// A picture of `rect`. If a size is asked for, it shows more cells along the axes that are `open`.
    pub(super) fn new(rect: &Rect, open: [bool; 2], rule: &Rule, options: &RenderOptions) -> Result<Self, Error> {
        let (mut raster, mut corner) = (Raster::new(rect, rule, options)?, rect.corner.clone());
        if let Some(size) = options.fit.filter(|_| !rule.is_hexagonal()) {
            let taken = raster.size();
            let [left, top] = [0, 1].map(|axis| {
                if open[axis] { size[axis].saturating_sub(taken[axis]).div_ceil(2 * raster.square) } else { 0 }
            });
            raster.columns += 2 * left;
            raster.rows += 2 * top;
            corner = &corner - &Point::new(Count::from(left) << raster.scale, Count::from(top) << raster.scale);
        }
        Ok(Self {
            viewport: Viewport::new(corner, raster.columns, raster.rows, raster.scale),
            raster,
            size: options.fit.unwrap_or(raster.size()),
            palette: Palette::new(rule, options),
            is_transparent: options.transparent,
        })
    }

    /// The cells that it shows.
    pub(super) fn rect(&self) -> Rect {
        self.viewport.rect()
    }

    /// Where the picture begins, in pixels from the top-left of the squares.
    pub(super) fn origin(&self) -> [i64; 2] {
        [0, 1].map(|axis| (i64::from(self.raster.size()[axis]) - i64::from(self.size[axis])) / 2)
    }

    /// The palette entry of each square.
    pub(super) fn squares(&self, cells: &Pattern) -> Vec<u8> {
        self.palette.draw(cells, &self.viewport)
    }

    /// The palette entry of each pixel.
    pub(super) fn pixels(&self, cells: &Pattern) -> Vec<u8> {
        let pixels = match self.raster.hexagons() {
            Some(hexagons) => self.pixels_of_hexagons(&hexagons, cells),
            None => self.pixels_of_squares(cells),
        };
        if self.size == self.raster.size() { pixels } else { self.centred(&pixels) }
    }

    fn centred(&self, pixels: &[u8]) -> Vec<u8> {
        let [width, height] = self.size.map(|length| length as usize);
        let [cut, padding] = [1, -1].map(|sign| self.origin().map(|start| (sign * start).max(0) as usize));
        let mut picture = vec![0; width * height];
        let rows = pixels.chunks(self.raster.size()[0] as usize).skip(cut[1]);
        for (to, from) in picture.chunks_mut(width).skip(padding[1]).zip(rows) {
            to[padding[0]..].iter_mut().zip(&from[cut[0]..]).for_each(|(to, from)| *to = *from);
        }
        picture
    }

    fn pixels_of_hexagons(&self, hexagons: &Hexagons, cells: &Pattern) -> Vec<u8> {
        let ([width, height], squares) = (self.raster.size(), self.squares(cells));
        let mut pixels = Vec::with_capacity(width as usize * height as usize);
        let mut row_above = vec![None; width as usize];
        for y in 0..height {
            let mut left = None;
            for (x, above) in (0..).zip(&mut row_above) {
                let cell = hexagons.cell_at(x, y.into());
                let is_line = self.raster.grid && (cell != left || cell != *above);
                pixels.push(if is_line { self.palette.lines() } else { cell.map_or(0, |cell| squares[cell]) });
                left = cell;
                *above = cell;
            }
        }
        pixels
    }

    fn pixels_of_squares(&self, cells: &Pattern) -> Vec<u8> {
        let [width, height] = self.raster.size().map(|length| length as usize);
        let (square, line) = (self.raster.square as usize, usize::from(self.raster.grid));
        let mut pixels = vec![self.palette.lines(); width * height];
        for (squares, band) in
            self.squares(cells).chunks(self.raster.columns as usize).zip(pixels.chunks_mut(width * square))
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
