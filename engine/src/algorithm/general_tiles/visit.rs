//! Advances a part of one tile.

use foldhash::HashMap;

use super::Tile;
use super::grid::{Grid, Place, TileView};
use crate::kernel::{Circuit, Job, Kernel, Lanes, Planes, StateBuffers};
use crate::model::area::{Area, Cell};
use crate::model::rule::Parity;
use crate::model::symmetry::Symmetry;

/// What all the visits of a step share.
pub(super) struct StepInputs<'a> {
    pub(super) grid: &'a Grid,
    pub(super) tiles: &'a HashMap<Place, Tile>,
    /// Stands in for a tile that does not exist.
    pub(super) empty: &'a Planes,
    pub(super) kernel: &'a Kernel,
    pub(super) parity: Parity,
    pub(super) generations: usize,
}

/// A tile that is awake.
pub(super) struct Visit {
    pub(super) place: Place,
    /// The cells that may change.
    pub(super) area: Area,
    /// The tile after the step, and the bounds of what did change, if anything did.
    pub(super) result: Option<(Planes, Area)>,
}

/// A task's working space.
#[derive(Default)]
pub(super) struct Scratch {
    window: Planes,
    workspace: StateBuffers,
}

impl StepInputs<'_> {
    /// Fills the window with the cells of an area.
    #[inline(always)]
    fn gather(&self, area: Area, window: &mut Planes) {
        let planes = self.kernel.rule().planes();
        window.reset(planes, area.size());
        self.grid.for_each_piece(
            area,
            #[inline(always)]
            |TileView { place, area: part, lap }| {
                let (Some(tile), corner) = (self.tiles.get(&place), self.grid.corner(place)) else { return };
                if lap.symmetry == Symmetry::IDENTITY {
                    return window.copy(
                        0..planes,
                        part.first - area.first,
                        &tile.cells,
                        lap.area(part).seen_from(corner),
                    );
                }
                // Beyond a twisted edge there is only one row or column to fetch.
                for cell in
                    (part.first.y..=part.last.y).flat_map(|y| (part.first.x..=part.last.x).map(move |x| Cell { x, y }))
                {
                    window.set(cell - area.first, tile.cells.state(lap.cell(cell) - corner));
                }
            },
        );
    }

    #[inline(always)]
    fn visit(&self, visit: &mut Visit, Scratch { window, workspace }: &mut Scratch) {
        let rule = self.kernel.rule();
        let seen = visit.area.widened(rule.range() * self.generations as i64);
        self.gather(seen, window);
        match seen.intersection(self.grid.inside).filter(|inside| inside.size() != seen.size()) {
            None => self.kernel.advance(self.parity, window, self.generations, workspace),
            Some(inside) => {
                for generation in 0..self.generations {
                    self.kernel.advance(self.parity.after(generation), window, 1, workspace);
                    window.keep_only(inside.seen_from(seen.first));
                }
            }
        }
        let (before, corner) =
            (self.tiles.get(&visit.place).map_or(self.empty, |tile| &tile.cells), self.grid.corner(visit.place));
        let mut after = before.clone();
        after.copy(0..rule.planes(), visit.area.first - corner, window, visit.area.seen_from(seen.first));
        visit.result = after.differences(before).map(|changed| (after, changed.shifted(corner)));
    }
}

/// Some visits. It is a job so that the copying is done on vectors too.
pub(super) struct Task<'a> {
    pub(super) step: &'a StepInputs<'a>,
    pub(super) visits: &'a mut [Visit],
    pub(super) scratch: &'a mut Scratch,
}

impl Job for Task<'_> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self, _: &mut impl Circuit) {
        for visit in self.visits {
            self.step.visit(visit, self.scratch);
        }
    }
}
