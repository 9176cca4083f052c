//! Tiles as one of the algorithms.

use super::{HALO, SIDE, Tiles};
use crate::algorithm::stepper::{CELLS_PER_SQUARE, Entry, Stepper, unless_binary};
use crate::algorithm::tiling::advance_in_steps;
use crate::pattern::bit_plane::{BitPlaneBuilder, Densities};
use crate::rule::Parity;
use crate::threads::Threads;
use crate::topology::{Axes, Axis};
use crate::{Algorithm, Count, Error, Pattern, Point, Rect, Rule, Viewport, bits};

/// One call of `advance` ends after about this many visits under B3/S23, which take under a millisecond.
const VISITS_PER_ADVANCE: u64 = 1536;

pub(in crate::algorithm) const ENTRY: Entry = Entry {
    algorithm: Algorithm::Tiles,
    obstacle,
    start: |pattern, setup| Ok(Box::new(Tiles::new(pattern.occupied(), setup)?)),
};

fn obstacle(rule: &Rule, axes: Axes) -> Option<&'static str> {
    let along = |axis| match axis {
        Axis::Unbounded | Axis::Dead(_) | Axis::Wrapped(_) => None,
        Axis::Shifted { .. } | Axis::Twisted { .. } | Axis::Folded(_) => {
            Some("it cannot join edges with a shift or a twist")
        }
    };
    axes.0.into_iter().find_map(along).or(unless_binary(rule))
}

impl Stepper for Tiles {
    fn advance(
        &mut self,
        parity: Parity,
        limit: &Count,
        threads: &Threads,
        _: &mut dyn FnMut() -> bool,
    ) -> Result<Count, Error> {
        advance_in_steps(parity, limit, HALO, VISITS_PER_ADVANCE, |parity, generations| {
            self.step(parity, generations, threads)?;
            Ok(1 + self.visited.len() as u64 * self.kernel.cost())
        })
    }

    fn population(&self) -> Count {
        self.count_cells().into()
    }

    fn bounds(&self) -> Option<Rect> {
        let cell = |[x, y]: [i64; 2]| &self.origin + &Point::new(x, y);
        self.corners().map(|[first, last]| Rect::spanning(&cell(first), &cell(last)))
    }

    fn draw(&self, viewport: &Viewport) -> Result<Vec<u8>, Error> {
        let mut densities = Densities::new(viewport, &self.origin);
        for (x, top, rows) in self.placed_rows() {
            if densities.shows(1, top..top + rows.len() as i64) {
                (top..).zip(rows).for_each(|(y, &row)| densities.add(0, [x, y], row));
            }
        }
        Ok(densities.into_pixels())
    }

    fn pattern(&mut self) -> Result<Pattern, Error> {
        let mut builder = BitPlaneBuilder::default();
        self.placed_rows().try_for_each(|(x, y, cells)| builder.add_rows(x, y, cells))?;
        Ok(builder.build().shift(&self.origin).into())
    }

    /// Its cost follows what has changed since it was last asked for.
    fn fingerprint(&mut self, _: &Threads) -> u64 {
        let (sum, stale) = self.fingerprint.get_or_insert_with(|| (0, self.numbers.values().copied().collect()));
        for tile in stale.drain(..) {
            let (record, cells) = (&mut self.records[tile as usize], &self.cells[tile as usize]);
            let hash = if *cells == [0; SIDE] { 0 } else { bits::hash((record.place, cells)) };
            *sum ^= record.hash ^ hash;
            record.hash = hash;
            record.stale = false;
        }
        self.spaceships.placed_rows().fold(*sum, |sum, ship| sum ^ bits::hash(ship))
    }

    fn occupied_squares(&self) -> f64 {
        self.links.len() as f64
    }

    fn busy_squares(&self, _: Parity) -> f64 {
        (self.visited.len() * SIDE * SIDE) as f64 / CELLS_PER_SQUARE
    }

    fn known_period(&self) -> Option<u64> {
        (self.spaceships.is_empty() && self.only_ships_move()).then_some(HALO as u64)
    }
}
