//! A rule on a surface, applied to lists of cells.
//!
//! Splitting a pattern into objects must know which cells caused which, and the algorithms cannot tell that. So a list is
//! stepped here, by asking the rule for its neighbours and the surface for its cells.
//!
//! Under a rule that alternates, a time counts from an even generation, and cells repeat only after an even number.

use super::cells::MOST_LISTED;
use super::clusters::clusters;
use crate::area::{Area, Cell};
use crate::rule::Parity;
use crate::symmetry::Symmetry;
use crate::topology::Axes;
use crate::{Rule, Topology, World};

/// The bit of a neighbourhood for the cell itself. The bits below it are those of [`Rule::next`].
pub(super) const ITSELF: u16 = 1 << 8;

/// A live cell in the neighbourhood of `site`.
#[derive(Clone, Copy)]
pub(super) struct Influence {
    pub(super) site: Cell,
    /// Its bit in that neighbourhood.
    pub(super) bit: u16,
    /// Its index among the live cells.
    pub(super) source: u32,
}

#[derive(Clone)]
pub(super) struct RuleOnSurface {
    pub(super) rule: Rule,
    /// The rule for the cells that differ from the background, at even and at odd times.
    steps: [Rule; 2],
    pub(super) topology: Topology,
    pub(super) axes: Axes,
    /// Those of the rule.
    pub(super) symmetries: Vec<Symmetry>,
    /// Cells further apart than this share no neighbour.
    pub(super) contact: i64,
}

impl RuleOnSurface {
    pub(super) fn of(world: &World) -> Self {
        let (rule, topology) = (world.rule().clone(), world.topology());
        let steps = [Parity::Even, Parity::Odd].map(|parity| rule.against_background(parity));
        Self { steps, topology, axes: topology.axes(), symmetries: rule.symmetries(), contact: 2 * rule.range(), rule }
    }

    /// The same rule on the plane.
    pub(super) fn unbounded(&self) -> Self {
        Self { topology: Topology::Plane, axes: Axes::PLANE, ..self.clone() }
    }

    /// The generations after which the rule acts as it did: 2 if it alternates, else 1.
    pub(super) fn rule_period(&self) -> u64 {
        1 + u64::from(self.rule.alternates())
    }

    /// The generations from that of a world to the next from which times can count: 0 or 1.
    pub(super) fn wait_for_even(&self, world: &World) -> u64 {
        Parity::of(world.generation()) as u64 % self.rule_period()
    }

    /// Whether no cell of an area has a neighbour beyond an edge.
    fn is_off_edges(&self, area: Area) -> bool {
        let reach = area.widened(self.rule.range());
        self.axes.contains(reach.first) && self.axes.contains(reach.last)
    }

    /// Whether cells within an area evolve as they would on the plane.
    pub(super) fn has_room(&self, area: Area) -> bool {
        let ignores_twists = || self.axes.neighbouring_laps().all(|lap| self.symmetries.contains(&lap.symmetry));
        self.axes.has_room(area, self.contact)
            && (!self.axes.is_twisted() || self.is_off_edges(area) || ignores_twists())
    }

    /// The cells of several parts as one sorted list. The parts are brought together across any joined edges.
    pub(super) fn together(&self, mut parts: impl Iterator<Item = Vec<Cell>>) -> Vec<Cell> {
        let mut cells = parts.next().unwrap_or_default();
        let anchor = Area::around(&cells);
        for part in parts {
            let lap = self.axes.lap_towards(anchor, Area::around(&part));
            cells.extend(part.into_iter().map(|cell| lap.cell(cell)));
        }
        cells.sort();
        cells
    }

    /// Some sorted cells, laid on the plane so that the seams cut them as little as can be.
    pub(super) fn unfolded(&self, cells: &[Cell]) -> Vec<Cell> {
        if self.axes.is_straight() {
            self.axes.clear_of_seams(cells)
        } else {
            self.together(clusters(cells, self.contact).into_iter())
        }
    }

    /// The shortest displacement that turns one sorted list into another, `time` generations later. Only one that the
    /// surface allows will do, since cells that have moved towards an edge need not do so again.
    pub(super) fn displacement(&self, from: &[Cell], to: &[Cell], time: u64) -> Option<Cell> {
        if from.len() != to.len() || (!time.is_multiple_of(self.rule_period()) && !from.is_empty()) {
            return None;
        }
        if from == to {
            return Some(Cell::default());
        }
        let first = from[0];
        if !self.axes.wraps() || self.axes.is_twisted() {
            let shift = to[0] - first;
            let is_moved = from.iter().zip(to).all(|(&from, &to)| from + shift == to);
            return (is_moved && self.axes.allows_shift(shift)).then_some(shift);
        }
        // Across a seam, the first cell may have become any that is within the speed of light.
        let reach = time.saturating_mul(self.rule.range() as u64);
        let shifts = to.iter().map(|&cell| self.axes.lap_towards(Area::of(first), Area::of(cell)).cell(cell) - first);
        let mut shifts: Vec<_> =
            shifts.filter(|shift| shift.x.unsigned_abs().max(shift.y.unsigned_abs()) <= reach).collect();
        shifts.sort_by_key(|shift| shift.x.abs() + shift.y.abs());
        let is_in_to = |cell| self.axes.locate(cell).is_some_and(|cell| to.binary_search(&cell).is_ok());
        shifts.into_iter().find(|&shift| from.iter().all(|&cell| is_in_to(cell + shift)))
    }

    /// The period and the displacement of some phases, after which the first comes back moved by `shift`. The period
    /// may be shorter than the phases are many.
    pub(super) fn motion(&self, phases: &[Vec<Cell>], shift: Cell) -> (usize, Cell) {
        let mut later = phases.iter().enumerate().skip(1);
        let shorter = later.find_map(|(time, cells)| Some((time, self.displacement(&phases[0], cells, time as u64)?)));
        shorter.unwrap_or((phases.len(), shift))
    }

    /// The copies beyond joined edges that a cell on the surface can see, each with the index of its original.
    fn copies(&self, cells: &[Cell]) -> Vec<(u32, Cell)> {
        if !self.axes.wraps() {
            return Vec::new();
        }
        let laps: Vec<_> = self.axes.neighbouring_laps().skip(1).collect();
        let at_edges = (0..).zip(cells).filter(|&(_, &cell)| !self.is_off_edges(Area::of(cell)));
        at_edges.flat_map(|(source, &cell)| laps.iter().map(move |lap| (source, lap.cell(cell)))).collect()
    }

    /// Every influence of some cells on the surface, sorted by site.
    pub(super) fn influences(&self, cells: &[Cell]) -> Vec<Influence> {
        let copies = self.copies(cells);
        let bits = self.rule.neighbours().map(|(bit, offset)| (bit.into(), offset)).chain([(ITSELF, Cell::default())]);
        let mut influences = Vec::with_capacity((ITSELF.ilog2() as usize + 1) * cells.len());
        for (bit, offset) in bits {
            let sources = (0..).zip(cells.iter().copied()).chain(copies.iter().copied());
            let all = sources.map(|(source, cell)| Influence { site: cell - offset, bit, source });
            influences.extend(all.filter(|influence| self.axes.contains(influence.site)));
        }
        // The list for each bit is mostly sorted already, and the stable sort only merges them.
        influences.sort_by_key(|influence| influence.site);
        influences
    }

    /// Whether these bits of a neighbourhood make its cell live after `time`.
    pub(super) fn lives(&self, time: i64, bits: impl IntoIterator<Item = u16>) -> bool {
        let bits = bits.into_iter().fold(0, |all, bit| all | bit);
        self.steps[(time & 1) as usize].next(bits & ITSELF != 0, bits as u8)
    }

    /// What follows the cells of `time`.
    pub(super) fn step(&self, time: i64, cells: &[Cell]) -> Vec<Cell> {
        let influences = self.influences(cells);
        let sites = influences.chunk_by(|a, b| a.site == b.site);
        let living = sites.filter(|site| self.lives(time, site.iter().map(|influence| influence.bit)));
        living.map(|site| site[0].site).collect()
    }

    /// The cells of a world, or of its next generation if times must count from that.
    pub(super) fn at_time_zero(&self, world: &World, cells: Vec<Cell>) -> Vec<Cell> {
        if self.wait_for_even(world) == 0 { cells } else { self.step(-1, &cells) }
    }

    /// The first `count` generations, unless they have too many cells in all to be listed.
    pub(super) fn phases(&self, cells: Vec<Cell>, count: u64) -> Option<Vec<Vec<Cell>>> {
        debug_assert!(count > 0);
        let mut listed = cells.len();
        let mut phases = vec![cells];
        for earlier in 0..count as usize - 1 {
            let next = self.step(earlier as i64, &phases[earlier]);
            listed += next.len();
            if listed as u64 > MOST_LISTED {
                return None;
            }
            phases.push(next);
        }
        Some(phases)
    }
}
