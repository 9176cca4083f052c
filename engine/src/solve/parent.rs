//! The search for a pattern that becomes a given one.

use super::builder::{BYTES_PER_CELL, Builder, Layer, Symmetry, area_within_limit, unusable};
use super::problem::Problem;
use crate::model::{Pattern, Rect, Transform, World};
use crate::system::{Error, Tuning};

/// What is asked of the cells outside the bounds of a pattern on the plane.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outside {
    /// They are dead, and every earlier generation stays within so many cells of the bounds.
    Dead {
        /// The cells on each side.
        margin: u16,
    },
    /// They may be anything. If there is no parent one generation back, the pattern is a Garden of Eden.
    Free,
}

/// A pattern that becomes a given one, in the same place.
#[derive(Clone, Debug)]
pub struct Parent {
    /// What it is to become. The result's generation is so much lower, but never below 0; under B0 it keeps its parity.
    pub world: World,
    /// How far to go back.
    pub generations: u16,
    /// On a board, the board is the space, and this plays no part.
    pub outside: Outside,
}

impl Parent {
    /// The rectangle in which cells are unknown, so many generations back; and that in which they must give the
    /// generation after.
    fn space(&self, ago: u16) -> [Rect; 2] {
        let bounds = self.world.extent().unwrap_or_default();
        match self.outside {
            Outside::Dead { margin } => [bounds.padded(margin), bounds.padded(u32::from(margin) + 1)],
            Outside::Free => [bounds.padded(ago), bounds.padded(ago.saturating_sub(1))],
        }
        .map(|rect| self.world.topology().widen(rect))
    }

    /// The box that the result lies in.
    pub fn bounds(&self) -> Rect {
        let [unknown, _] = self.space(self.generations);
        unknown
    }

    /// A world with these cells, at the time of the result.
    pub(super) fn result(&self, cells: Pattern) -> World {
        self.world.clone().with_pattern(cells).with_generation(self.world.generation_before(&self.generations.into()))
    }

    pub(super) fn problem(&self, transforms: &[Transform], tuning: &Tuning) -> Result<Problem, Error> {
        let mut builder = Builder::new(&self.result(Pattern::default()), tuning)?;
        let Some(bounds) = self.world.extent() else { return unusable("the pattern has no cells") };
        if self.generations == 0 {
            return unusable("a parent is at least a generation back");
        }
        let symmetry = Symmetry { transforms, area: area_within_limit(&self.bounds(), self.generations)? };
        builder.check_size(symmetry.area.widened(1).cell_count() * usize::from(self.generations), BYTES_PER_CELL)?;
        let kept = if builder.keeps(transforms) { symmetry } else { Symmetry::NONE };
        let mut layers = vec![Layer::known(area_within_limit(&bounds, 1)?, self.world.pattern())?];
        builder.make_symmetric(&layers[0], kept)?;
        for ago in 1..=self.generations {
            let [unknown, ruled] = self.space(ago).map(|rect| area_within_limit(&rect, self.generations));
            let earlier = builder.unknown_layer(unknown?);
            builder.make_symmetric(&earlier, if ago == self.generations { symmetry } else { kept })?;
            builder.evolve([&earlier, &layers[layers.len() - 1]], (self.generations - ago).into(), ruled?, kept)?;
            layers.push(earlier);
        }
        let mut order = Vec::from_iter(layers.iter().flat_map(Layer::entries));
        order.sort_by_key(|&(cell, _)| cell);
        Ok(builder.build(order.into_iter().map(|(_, literal)| literal), &[&layers[layers.len() - 1]]))
    }

    pub(super) fn is_answered_by(&self, parent: &World, tuning: &Tuning) -> Result<bool, Error> {
        let later = parent.advance_with(self.generations, tuning)?.pattern().clone();
        let bounds = self.world.extent().filter(|_| self.outside == Outside::Free);
        Ok(bounds.map_or(later.clone(), |bounds| later.crop(&bounds)) == *self.world.pattern())
    }
}
