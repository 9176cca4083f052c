//! The colours of a picture: at most 256, of which the first is for dead cells and the last for lines.

use std::collections::HashMap;

use lifeboard_engine::model::Viewport;
use lifeboard_engine::{Pattern, Rule};

use super::RenderOptions;
use crate::color::Color;

/// The shades from nearly empty to full that a block of cells of one colour can have.
const SHADES: usize = 14;
/// The entries between the first and the last.
const MAX_FOR_CELLS: usize = 254;
/// States without a colour of their own go through these, and fade by so much on the way.
const GRADIENT: [Color; 4] =
    [Color([47, 123, 232]), Color([150, 80, 210]), Color([232, 80, 100]), Color([245, 170, 50])];
const FADING: f32 = 0.3;

impl RenderOptions {
    /// The colour of each state of a rule. Those above 1 have the rule's own, or else lie along a gradient.
    pub fn colors(&self, rule: &Rule) -> Vec<Color> {
        let own = |state: usize| rule.state_color(state as u8).filter(|_| self.rule_colors || state > 1).map(Color);
        let dead = own(0).unwrap_or(self.dead);
        // Where only the background is the rule's, live cells must not come to match it.
        let alive = own(1).unwrap_or(if dead.is_dark() == self.dead.is_dark() { self.alive } else { self.dead });
        let along_gradient = |state: usize| {
            let share = (state - 2) as f32 / (rule.states() - 2).max(2) as f32;
            let place = share * (GRADIENT.len() - 1) as f32;
            GRADIENT[place as usize].towards(GRADIENT[place as usize + 1], place.fract()).towards(dead, FADING * share)
        };
        [dead, alive]
            .into_iter()
            .chain((2..rule.states()).map(|state| own(state).unwrap_or_else(|| along_gradient(state))))
            .collect()
    }
}

/// The shade of a density, from 0 for empty to `shades` for full. Life is sparse, so the root spreads the low densities
/// over more of the shades.
fn shade(density: u8, shades: usize) -> usize {
    ((f32::from(density) / 255.0).sqrt() * shades as f32).ceil() as usize
}

pub(super) struct Palette {
    pub(super) entries: Vec<Color>,
    states: Vec<[u8; 3]>,
    /// How many entries in a row are shades of one colour.
    shades: usize,
}

impl Palette {
    pub(super) fn new(rule: &Rule, options: &RenderOptions) -> Self {
        let states = options.colors(rule);
        let (dead, shades) = (states[0], (MAX_FOR_CELLS / (states.len() - 1)).clamp(1, SHADES));
        // Even one cell in a large block must be seen.
        let share =
            |shade: usize| if shade + 1 == shades { 1.0 } else { 0.4 + 0.6 * shade as f32 / (shades - 1) as f32 };
        let cells =
            states[1..].iter().flat_map(|&color| (0..shades).map(move |shade| dead.towards(color, share(shade))));
        let contrast = if states.len() == 2 { states[1] } else { Color([if dead.is_dark() { 255 } else { 0 }; 3]) };
        let lines = options.grid_color.unwrap_or(dead.towards(contrast, 0.12));
        let entries = [dead].into_iter().chain(cells.take(MAX_FOR_CELLS)).chain([lines]).collect();
        Self { entries, states: states.iter().map(|color| color.0).collect(), shades }
    }

    pub(super) fn line_color(&self) -> Color {
        self.entries[usize::from(self.lines())]
    }

    /// The entry for lines.
    pub(super) fn lines(&self) -> u8 {
        (self.entries.len() - 1) as u8
    }

    /// The entry for each pixel of a viewport. A block of several states gets the one that is most like their mean.
    pub(super) fn draw(&self, cells: &Pattern, viewport: &Viewport) -> Vec<u8> {
        let shades: [u8; 256] = std::array::from_fn(|density| shade(density as u8, self.shades) as u8);
        let nearest = |mean: [u8; 3]| {
            let distance =
                |color: &[u8; 3]| (0..3).map(|at| u32::from(color[at].abs_diff(mean[at])).pow(2)).sum::<u32>();
            let colors = self.states[1..].iter().take(MAX_FOR_CELLS).zip(0..);
            colors.min_by_key(|(color, _)| distance(color)).map_or(0, |(_, index)| index * self.shades as u8)
        };
        // Neighbouring pixels mostly have the same colour, which saves the look-up.
        let (mut known, mut last) = (HashMap::new(), None);
        let entry = |[mean @ .., density]: [u8; 4]| {
            if density == 0 {
                return 0;
            }
            let (_, first) = *last.insert(
                last.filter(|(color, _)| *color == mean)
                    .unwrap_or_else(|| (mean, *known.entry(mean).or_insert_with(|| nearest(mean)))),
            );
            first + shades[usize::from(density)]
        };
        cells.draw_in_color(viewport, &self.states).into_iter().map(entry).collect()
    }
}
