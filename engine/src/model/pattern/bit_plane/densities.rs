//! Draws a viewport from rows of bits, for cells that are not kept as a pattern.

use std::ops::Range;

use super::Viewport;
use super::draw::shade;
use crate::model::bits::low_bits;
use crate::model::geometry::Point;

/// The live cells in each pixel. Cells are given by their offset from an origin, with which the pixels are lined up.
pub(crate) struct Densities {
    width: usize,
    height: usize,
    scale: u32,
    /// The pixel of the origin. One that is far outside is only known to be far.
    origin: [i128; 2],
    counts: Vec<u64>,
}

impl Densities {
    pub(crate) fn new(viewport: &Viewport, origin: &Point) -> Self {
        const FAR: i128 = 1 << 100;
        let Point { x, y } = origin - &viewport.corner;
        let pixel = |cells: crate::model::number::Coord| {
            i128::try_from(&(cells >> viewport.scale)).map_or(FAR, |pixel| pixel.clamp(-FAR, FAR))
        };
        let (width, height) = (viewport.width as usize, viewport.height as usize);
        Self { width, height, scale: viewport.scale, origin: [pixel(x), pixel(y)], counts: vec![0; width * height] }
    }

    fn pixel(&self, axis: usize, cell: i64) -> i128 {
        self.origin[axis] + i128::from(cell >> self.scale.min(63))
    }

    /// Whether any of these columns, for axis 0, or rows, for axis 1, are in view.
    pub(crate) fn shows(&self, axis: usize, cells: Range<i64>) -> bool {
        self.pixel(axis, cells.end - 1) >= 0 && self.pixel(axis, cells.start) < [self.width, self.height][axis] as i128
    }

    /// Adds the cells of a word that begins at (x, y) and runs along `axis`.
    pub(crate) fn add(&mut self, axis: usize, mut start: [i64; 2], mut word: u64) {
        if !self.shows(axis, start[axis]..start[axis] + 64) {
            return;
        }
        while word != 0 {
            start[axis] += i64::from(word.trailing_zeros());
            word >>= word.trailing_zeros();
            let side = 1 << self.scale.min(62);
            let within_pixel = (side - start[axis].rem_euclid(side)).min(64) as u64;
            let cells = word & low_bits(within_pixel);
            word ^= cells;
            let inside = |axis: usize, length: usize| {
                usize::try_from(self.pixel(axis, start[axis])).ok().filter(|&at| at < length)
            };
            if let (Some(x), Some(y)) = (inside(0, self.width), inside(1, self.height)) {
                self.counts[y * self.width + x] += u64::from(cells.count_ones());
            }
        }
    }

    pub(crate) fn into_pixels(self) -> Vec<u8> {
        self.counts.into_iter().map(|count| shade(count, self.scale)).collect()
    }
}
