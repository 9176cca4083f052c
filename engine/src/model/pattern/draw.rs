//! Draws a viewport, in shades or in colour. A pixel that holds several cells gets the mean of their colours.

use foldhash::HashMap;

use super::Pattern;
use super::bit_plane::node::LEAF_LEVEL;
use super::stack::PlaneStack;
use crate::model::bits;
use crate::model::pattern::Viewport;
use crate::system::memory::recurse;

/// The sums of red, green and blue over the cells that are not 0, and their number, each as a share of all the cells.
type Mix = [f32; 4];

fn add(sum: &mut Mix, mix: Mix, share: f32) {
    sum.iter_mut().zip(mix).for_each(|(sum, part)| *sum += share * part);
}

struct Painter<'a> {
    viewport: &'a Viewport,
    colors: [Mix; 256],
    pixels: Vec<[u8; 4]>,
    known: HashMap<PlaneStack<'a>, Mix>,
    /// Room for the pixels of a leaf.
    sprite: Vec<Mix>,
}

impl<'a> Painter<'a> {
    /// Fills the sprite with the squares of a leaf that are 2^scale on a side.
    fn mix_leaf(&mut self, leaf: PlaneStack, scale: u32) {
        let (side, share) = (64 >> scale, 1.0 / (1 << (2 * scale)) as f32);
        self.sprite.clear();
        self.sprite.resize(side * side, Mix::default());
        for y in (0..64).filter(|&y| leaf.occupied(y) != 0) {
            let (states, pixels) = (leaf.row(y), &mut self.sprite[(y >> scale) * side..]);
            for x in bits::ones(leaf.occupied(y)) {
                add(&mut pixels[(x >> scale) as usize], self.colors[usize::from(states[x as usize])], share);
            }
        }
    }

    fn mix(&mut self, stack: PlaneStack<'a>) -> Mix {
        if let Some(&mix) = self.known.get(&stack) {
            return mix;
        }
        let mut sum = Mix::default();
        if stack.level() == LEAF_LEVEL {
            self.mix_leaf(stack, LEAF_LEVEL);
            sum = self.sprite[0];
        }
        for child in stack.children().into_iter().flatten() {
            add(&mut sum, recurse(stack.level(), || self.mix(child)), 0.25);
        }
        // However thinly the cells are spread, their colour must not be rounded away.
        let mix = sum.map(|part| part * (1e-20 / sum[3]).max(1.0));
        self.known.insert(stack, mix);
        mix
    }

    fn set(&mut self, x: u64, y: u64, [red, green, blue, share]: Mix) {
        if share > 0.0 && x < self.viewport.width.into() && y < self.viewport.height.into() {
            let [red, green, blue] = [red, green, blue].map(|sum| (sum / share + 0.5) as u8);
            let density = ((255.0 * share + 0.999) as u8).max(1);
            self.pixels[(y * u64::from(self.viewport.width) + x) as usize] = [red, green, blue, density];
        }
    }

    fn paint(&mut self, stack: PlaneStack<'a>, left: u64, top: u64) {
        if left >= self.viewport.width.into() || top >= self.viewport.height.into() {
            return;
        }
        let zoom = stack.level() - self.viewport.scale;
        if zoom == 0 {
            let mix = self.mix(stack);
            self.set(left, top, mix);
        } else if stack.level() == LEAF_LEVEL {
            self.mix_leaf(stack, self.viewport.scale);
            for at in 0..self.sprite.len() as u64 {
                self.set(left + at % (1 << zoom), top + (at >> zoom), self.sprite[at as usize]);
            }
        }
        for (index, child) in (0..).zip(stack.children()).filter(|_| zoom > 0) {
            if let Some(child) = child {
                self.paint(child, left + ((index & 1) << (zoom - 1)), top + ((index >> 1) << (zoom - 1)));
            }
        }
    }
}

impl Pattern {
    /// The viewport's pixels, row by row: 0 where all cells are 0, else the share of the others, from 1 to 255. From a
    /// scale of 32 on, every pixel that is neither empty nor full is 1.
    ///
    /// Its cost follows the pixels. At scale 0 the picture is exact. Above it, the picture may sit up to a pixel too far
    /// left or up, because pixels are matched with the pattern's nodes.
    pub fn draw(&self, viewport: &Viewport) -> Vec<u8> {
        self.occupied.draw(viewport)
    }

    /// The viewport's pixels, row by row. Each has the mean red, green and blue of its cells that are not 0, and then
    /// their share as in [`Pattern::draw`]. `colors` has one for each state.
    ///
    /// Every cell is in its own pixel, so the cost follows the structure of the cells in view.
    pub fn draw_in_color(&self, viewport: &Viewport, colors: &[[u8; 3]]) -> Vec<[u8; 4]> {
        let color = |state: usize| colors.get(state).copied().unwrap_or_default();
        if self.is_binary() {
            let [red, green, blue] = color(1);
            let pixel = |share| if share == 0 { [0; 4] } else { [red, green, blue, share] };
            return self.occupied.draw_exact(viewport).into_iter().map(pixel).collect();
        }
        let zoom = viewport.width.max(viewport.height).max(1 << LEAF_LEVEL).next_power_of_two().ilog2();
        let roots = self.squares(&viewport.corner, viewport.scale + zoom);
        let mut painter = Painter {
            viewport,
            colors: std::array::from_fn(|state| color(state).map(f32::from)).map(|[r, g, b]| [r, g, b, 1.0]),
            pixels: vec![[0; 4]; viewport.width as usize * viewport.height as usize],
            known: HashMap::default(),
            sprite: Vec::new(),
        };
        if let Some(root) = PlaneStack::of(&roots) {
            painter.paint(root, 0, 0);
        }
        painter.pixels
    }
}
