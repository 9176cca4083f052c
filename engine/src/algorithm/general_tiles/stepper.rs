//! General tiles as one of the algorithms.

use super::GeneralTiles;
use crate::algorithm::stepper::{CELLS_PER_BLOCK, Entry, Stepper};
use crate::algorithm::tiling::advance_in_steps;
use crate::model::area::Area;
use crate::model::pattern::bit_plane::BitPlaneBuilder;
use crate::model::rule::Parity;
use crate::model::{Axes, Count, Pattern, Rect, Rule, Viewport, bits};
use crate::system::threads::Threads;
use crate::system::{Algorithm, Error};

/// One call of `advance` ends after about as much work as this many cell updates of B3/S23, which take a millisecond.
const WORK_PER_ADVANCE: u64 = 1 << 25;
/// What a step counts for, however few its cells.
const WORK_PER_STEP: u64 = 1 << 15;
/// Where a step is one generation, a busy tile takes about as long as this many areas of its size do on a dense board.
const COST_OF_SHALLOW_STEPS: f64 = 16.0;

pub(in crate::algorithm) const ENTRY: Entry = Entry {
    algorithm: Algorithm::Tiles,
    obstacle,
    start: |pattern, setup| Ok(Box::new(GeneralTiles::new(pattern, setup)?)),
};

fn obstacle(rule: &Rule, axes: Axes) -> Option<&'static str> {
    if rule.range() > 1 && !axes.is_straight() {
        Some("a rule with a range above 1 cannot cross edges that are shifted or twisted")
    } else if rule.fills_empty_space() && axes.size().is_none() {
        Some("empty space changes under this rule, so it needs a board")
    } else {
        None
    }
}

impl GeneralTiles {
    fn export(&self) -> Result<Pattern, Error> {
        let plane = |plane: usize| {
            let mut builder = BitPlaneBuilder::default();
            for (&place, tile) in &self.tiles {
                let corner = self.grid.corner(place);
                for (x, column) in (corner.x..).step_by(64).zip(0..tile.cells.columns()) {
                    let mut bands = (corner.y..).step_by(64).zip(tile.cells.column(plane, column).chunks(64));
                    bands.try_for_each(|(y, rows)| builder.add_rows(x, y, rows))?;
                }
            }
            Ok(builder.build().shift(&self.origin))
        };
        Ok(Pattern::from_planes((0..self.kernel.rule().planes()).map(plane).collect::<Result<Vec<_>, Error>>()?))
    }

    fn blocks_per_tile(&self) -> f64 {
        self.grid.tile_size.iter().product::<usize>() as f64 / CELLS_PER_BLOCK
    }
}

impl Stepper for GeneralTiles {
    fn advance(
        &mut self,
        parity: Parity,
        limit: &Count,
        threads: &Threads,
        _: &mut dyn FnMut() -> bool,
    ) -> Result<Count, Error> {
        advance_in_steps(parity, limit, self.depth, WORK_PER_ADVANCE, |parity, generations| {
            Ok(self.step(parity, generations, threads)? + WORK_PER_STEP)
        })
    }

    fn population(&self) -> Count {
        self.tiles.values().map(|tile| tile.cells.population()).sum::<u64>().into()
    }

    fn bounds(&self) -> Option<Rect> {
        let bounds = self.occupied_areas().reduce(Area::union)?.rect();
        Some(Rect { corner: &bounds.corner + &self.origin, ..bounds })
    }

    fn draw(&self, viewport: &Viewport) -> Result<Vec<u8>, Error> {
        Ok(self.export()?.draw(viewport))
    }

    fn pattern(&mut self) -> Result<Pattern, Error> {
        self.export()
    }

    fn fingerprint(&mut self, _: &Threads) -> u64 {
        let hashes = self
            .tiles
            .iter_mut()
            .map(|(place, tile)| *tile.hash.get_or_insert_with(|| bits::hash((place, tile.cells.words()))));
        hashes.fold(0, |all, hash| all ^ hash)
    }

    fn occupied_blocks(&self) -> f64 {
        self.tiles.len() as f64 * self.blocks_per_tile()
    }

    fn busy_blocks(&self, _: Parity) -> f64 {
        self.changed.len() as f64 * self.blocks_per_tile() * if self.depth == 1 { COST_OF_SHALLOW_STEPS } else { 1.0 }
    }

    fn known_period(&self) -> Option<u64> {
        let (generations, _) = self.last_step.filter(|_| self.changed.is_empty())?;
        Some(generations as u64).filter(|period| period % 2 == 0 || !self.kernel.alternates() || self.tiles.is_empty())
    }
}
