//! The cells of all phases in the order of a sweep, and the clauses that break their symmetry.
//!
//! A turn, a flip, a shift or another phase of a solution is often a solution too. Read the cells in the order of the
//! sweep as the digits of a number. The solution with the greatest number cannot be improved by any of those moves, so
//! clauses that say so lose no verdict, and spare the search all the copies.

use std::collections::BTreeSet;

use super::builder::{Builder, Layer, image};
use super::problem::{Literal, Place};
use crate::model::Transform;
use crate::model::area::Cell;

/// Only so many cells at the front are compared with their images. Nearly all the gain comes from the first few.
const COMPARED: usize = 64;
/// The most phases that phase 0 is compared with.
const MAX_DELAYS: usize = 16;

/// The directions in which the front advances, and in which its cells follow each other.
#[derive(Clone, Copy)]
pub(super) struct Sweep {
    pub(super) along: Cell,
    pub(super) across: Cell,
}

/// A cell at a time.
type Site = (Cell, i64);

pub(super) struct Phases<'a> {
    layers: &'a [Layer],
    movement: Cell,
    sweep: Sweep,
    /// All that lie in the box, in order.
    sites: Vec<Site>,
}

impl<'a> Phases<'a> {
    pub(super) fn new(layers: &'a [Layer], movement: Cell, sweep: Sweep) -> Self {
        let mut phases = Self { layers, movement, sweep, sites: Vec::new() };
        let mut sites = Vec::from_iter(
            layers.iter().zip(0..).flat_map(|(layer, time)| layer.area.cells().map(move |cell| (cell, time))),
        );
        let corner = layers[0].area.first;
        sites.sort_by_cached_key(|&(cell, time)| (phases.place((cell - corner, time)), time));
        phases.sites = sites;
        phases
    }

    /// Where a site lies in the sweep, as seen by someone who moves with the pattern.
    fn place(&self, (cell, time): Site) -> [i64; 2] {
        let Cell { x, y } = cell * self.layers.len() as i64 - self.movement * time;
        [self.sweep.along, self.sweep.across].map(|axis| axis.x * x + axis.y * y)
    }

    /// The time may be in any period.
    fn at(&self, (cell, time): Site) -> Literal {
        let period = self.layers.len() as i64;
        self.layers[time.rem_euclid(period) as usize].at(cell - self.movement * time.div_euclid(period))
    }

    pub(super) fn literals(&self) -> impl Iterator<Item = Literal> {
        self.sites.iter().map(|&site| self.at(site))
    }

    /// The place of each variable, in the order in which [`Phases::literals`] first has it.
    pub(super) fn places(&self, builder: &Builder) -> Vec<Place> {
        let row_of = |site: Site| (self.place(site)[0], site.1);
        let column_of = |site: Site| self.place(site)[1].div_euclid(self.layers.len() as i64);
        let rows = Vec::from_iter(BTreeSet::from_iter(self.sites.iter().map(|&site| row_of(site))));
        let first_column = self.sites.iter().map(|&site| column_of(site)).min().unwrap_or(0);
        let mut seen = foldhash::HashSet::from_iter([Literal::ALIVE.variable()]);
        let firsts = self.sites.iter().filter(|&&site| seen.insert(builder.resolve(self.at(site)).variable()));
        let places = firsts.map(|&site| Place {
            row: rows.partition_point(|&row| row < row_of(site)),
            column: (column_of(site) - first_column) as usize,
        });
        [Place::default()].into_iter().chain(places).collect()
    }

    /// Whether a solution that is seen through `moved` still has the known cells, and the cells that must be the same.
    fn is_kept_by(&self, builder: &Builder, moved: impl Fn(Site) -> Site) -> bool {
        let mut images = foldhash::HashMap::default();
        self.sites.iter().all(|&site| {
            let [own, image] = [site, moved(site)].map(|site| builder.resolve(self.at(site)));
            if own.is_known() { own == image } else { *images.entry(own).or_insert(image) == image }
        })
    }

    /// No turn or flip of the box gives a greater solution, nor does a delay by a multiple of `tick`.
    pub(super) fn prefer_to_images(&self, builder: &mut Builder, tick: Option<i64>) {
        let (area, tick) = (self.layers[0].area, tick.filter(|_| self.movement == Cell::default()));
        let [width, height] = area.size();
        let delays = (0..self.layers.len() as i64).step_by(tick.unwrap_or(i64::MAX) as usize).take(MAX_DELAYS);
        for (turn, delay) in delays.flat_map(|delay| Transform::ALL.map(|turn| (turn, delay))) {
            let moved = |(cell, time): Site| (image(cell, turn, area), time + delay);
            let keeps_course = turn.point(&self.movement.point()) == self.movement.point();
            let fits = keeps_course && (width == height || !turn.swaps_axes()) && builder.keeps(&[turn]);
            if !fits || !self.is_kept_by(builder, moved) {
                continue;
            }
            let pairs = self.sites.iter().map(|&site| [site, moved(site)].map(|site| builder.resolve(self.at(site))));
            let mut is_tied = Literal::ALIVE;
            for [own, image] in Vec::from_iter(pairs.filter(|[own, image]| own != image).take(COMPARED)) {
                let is_still_tied = builder.variable();
                builder.require([!is_tied, own, !image]);
                builder.require([!is_tied, own, is_still_tied]);
                builder.require([!is_tied, !image, is_still_tied]);
                is_tied = is_still_tied;
            }
        }
    }

    /// No shift towards the front is possible, in space or by `tick` in time, since a live cell would leave the box.
    /// It is only for a box whose cells are all unknown, and which has the symmetry of `transforms`.
    pub(super) fn push_to_front(&self, builder: &mut Builder, transforms: &[Transform], tick: Option<i64>) {
        let in_space = [(1, 0), (0, 1), (1, 1), (1, -1)].map(|(x, y)| (Cell { x, y }, 0));
        let in_time = tick.filter(|_| self.movement != Cell::default()).map(|tick| (Cell::default(), tick));
        for (offset, delay) in in_space.into_iter().chain(in_time) {
            if transforms.iter().all(|turn| turn.point(&offset.point()) == offset.point()) {
                let sign = if self.place((offset, delay)) < [0, 0] { 1 } else { -1 };
                let leaves =
                    |&&(cell, time): &&Site| self.at((cell + offset * sign, time + delay * sign)) == Literal::DEAD;
                builder.require(self.sites.iter().filter(leaves).map(|&site| self.at(site)));
            }
        }
    }
}
