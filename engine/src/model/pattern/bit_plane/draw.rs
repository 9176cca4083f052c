//! Draws a viewport. The descent stops at nodes the size of a pixel, so the cost follows the pixels and not the cells.

use foldhash::HashMap;

use super::BitPlane;
use super::node::{self, LEAF_LEVEL, Node, Tree};
use crate::model::bits::{self, BYTES, Block};
use crate::model::geometry::{Point, Rect};
use crate::model::number::Count;

/// Squares of 2^SPRITE pixels on a side are copied when their node comes up again.
const SPRITE: u32 = 4;

/// A rectangle of pixels, each of which shows a square of 2^scale cells on a side.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Viewport {
    pub(crate) corner: Point,
    pub(crate) width: u32,
    pub(crate) height: u32,
    pub(crate) scale: u32,
}

impl Viewport {
    /// A viewport whose top-left pixel begins at the cell `corner`.
    pub fn new(corner: Point, width: u32, height: u32, scale: u32) -> Self {
        Self { corner, width, height, scale }
    }

    /// The cells that it shows.
    pub fn rect(&self) -> Rect {
        Rect::new(self.corner.clone(), Count::from(self.width) << self.scale, Count::from(self.height) << self.scale)
    }
}

/// The shade of a pixel with `population` of its 4^scale cells alive: rounded up, so that no cell is lost.
#[inline(always)]
pub(crate) fn shade(population: u64, scale: u32) -> u8 {
    match scale {
        _ if population == 0 => 0,
        0..32 => ((u128::from(population) * 255 - 1) >> (2 * scale)) as u8 + 1,
        _ => 1,
    }
}

/// Counts the cells of a leaf in squares of 2^SCALE, for a SCALE up to 3, eight pixels to a word.
fn shade_fine<const SCALE: u32>(rows: &Block, sprite: &mut [u8; 64 * 64]) {
    for (rows, pixels) in rows.chunks_exact(1 << SCALE).zip(sprite.as_chunks_mut::<64>().0) {
        if SCALE == 0 {
            for (byte, pixels) in rows[0].to_le_bytes().into_iter().zip(pixels.as_chunks_mut().0) {
                *pixels = (bits::spread(byte) * 255).to_le_bytes();
            }
            continue;
        }
        // Each byte of a row holds several pixels; `counts[i]` sums the i-th pixel of every byte.
        let per_byte = 8 >> SCALE;
        let mut counts = [0; 4];
        for &row in rows {
            let mut sums = row - ((row >> 1) & (0x55 * BYTES));
            if SCALE >= 2 {
                sums = (sums & (0x33 * BYTES)) + ((sums >> 2) & (0x33 * BYTES));
            }
            if SCALE >= 3 {
                sums = (sums + (sums >> 4)) & (0x0f * BYTES);
            }
            for (index, count) in counts[..per_byte].iter_mut().enumerate() {
                *count += (sums >> (index << SCALE)) & (((1 << (1 << SCALE)) - 1) * BYTES);
            }
        }
        for (index, count) in counts[..per_byte].iter().enumerate() {
            // A full pixel would be 256, so it loses one.
            let shades = (count << (8 - 2 * SCALE)).wrapping_sub((count >> (2 * SCALE)) & BYTES);
            for (byte, shade) in shades.to_le_bytes().into_iter().enumerate() {
                pixels[byte * per_byte + index] = shade;
            }
        }
    }
}

/// Fills the top-left of `sprite`, whose rows are 64 apart, with the pixels of a leaf.
fn shade_leaf(rows: &Block, scale: u32, sprite: &mut [u8; 64 * 64]) {
    match scale {
        0 => shade_fine::<0>(rows, sprite),
        1 => shade_fine::<1>(rows, sprite),
        2 => shade_fine::<2>(rows, sprite),
        3 => shade_fine::<3>(rows, sprite),
        _ => {
            for (rows, pixels) in rows.chunks_exact(1 << scale).zip(sprite.chunks_exact_mut(64)) {
                for (x, pixel) in pixels[..64 >> scale].iter_mut().enumerate() {
                    let cells = |row: &u64| ((row >> (x << scale)) & ((1 << (1 << scale)) - 1)).count_ones();
                    *pixel = shade(rows.iter().map(cells).sum::<u32>().into(), scale);
                }
            }
        }
    }
}

struct Painter {
    width: i64,
    height: i64,
    scale: u32,
    pixels: Vec<u8>,
    sprite: [u8; 64 * 64],
    /// Where each node of the level that is copied was first drawn whole.
    drawn: HashMap<usize, usize>,
}

impl Painter {
    fn paint(&mut self, tree: &Tree, x: i64, y: i64) {
        let Some(node) = tree else { return };
        let zoom = node.level - self.scale;
        let side = 1 << zoom;
        if x >= self.width || y >= self.height || x + side <= 0 || y + side <= 0 {
            return;
        }
        let start = (y * self.width + x) as usize;
        if zoom == 0 {
            self.pixels[start] = if node.full { 255 } else { shade(node.population, self.scale) };
            return;
        }
        let whole = x >= 0 && y >= 0 && x + side <= self.width && y + side <= self.height;
        if whole && node.level == (self.scale + SPRITE).max(LEAF_LEVEL) {
            let first = *self.drawn.entry(node::address(tree)).or_insert(start);
            if first != start {
                for row in (0..side).map(|row| (row * self.width) as usize) {
                    self.pixels.copy_within(first + row..first + row + side as usize, start + row);
                }
                return;
            }
        }
        if node.level == LEAF_LEVEL {
            return self.paint_leaf(node, x, y, side);
        }
        for (index, child) in (0..4).zip(node.children()) {
            self.paint(child, x + (index & 1) * side / 2, y + (index >> 1) * side / 2);
        }
    }

    fn paint_leaf(&mut self, leaf: &Node, x: i64, y: i64, side: i64) {
        shade_leaf(leaf.rows(), self.scale, &mut self.sprite);
        let (left, right) = (x.max(0), (x + side).min(self.width));
        let length = (right - left) as usize;
        for row in y.max(0)..(y + side).min(self.height) {
            let source = &self.sprite[((row - y) * 64 + left - x) as usize..][..length];
            self.pixels[(row * self.width + left) as usize..][..length].copy_from_slice(source);
        }
    }
}

impl BitPlane {
    /// See [`Pattern::draw`](crate::model::Pattern::draw).
    pub(crate) fn draw(&self, viewport: &Viewport) -> Vec<u8> {
        let Viewport { width, height, scale, .. } = *viewport;
        let pixels = vec![0; width as usize * height as usize];
        let (width, height) = (width.into(), height.into());
        let mut painter = Painter { width, height, scale, pixels, sprite: [0; 64 * 64], drawn: HashMap::default() };
        // Four nodes, each at least as large as the viewport, cover it.
        let zoom = (viewport.width.max(viewport.height).max(64) - 1).ilog2() + 1;
        let offset = &self.corner - &viewport.corner;
        let [x, y] = [offset.x, offset.y].map(|cells| -(cells >> scale));
        for index in 0..4u8 {
            let node = |pixel: &crate::model::number::Coord, step: u8| ((pixel.clone() >> zoom) + step.into()) << zoom;
            let (left, top) = (node(&x, index & 1), node(&y, index >> 1));
            let tree =
                self.square(&(&self.corner + &Point::new(left.clone() << scale, top.clone() << scale)), zoom + scale);
            if let (Ok(left), Ok(top)) = (i64::try_from(&(&left - &x)), i64::try_from(&(&top - &y))) {
                painter.paint(&tree, left, top);
            }
        }
        painter.pixels
    }

    /// Draws every cell in its own pixel, by cutting the nodes anew along the pixels.
    pub(crate) fn draw_exact(&self, viewport: &Viewport) -> Vec<u8> {
        let rect = viewport.rect();
        let level = node::level_to_cover(&rect);
        Self { root: self.square(&rect.corner, level), corner: rect.corner }.draw(viewport)
    }
}
