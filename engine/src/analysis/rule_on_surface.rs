//! A rule on a surface, applied to lists of cells.
//!
//! Splitting a pattern into objects must know which cells caused which, and the algorithms cannot tell that. So a list is
//! stepped here, by asking the rule for its neighbours and the surface for its cells.

use super::cells::MOST_LISTED;
use crate::area::{Area, Cell};
use crate::topology::Axes;
use crate::{Rule, Topology, Transform, World};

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
    pub(super) topology: Topology,
    pub(super) axes: Axes,
    /// Those of the rule.
    pub(super) symmetries: Vec<Transform>,
    /// Cells further apart than this share no neighbour.
    pub(super) contact: i64,
}

impl RuleOnSurface {
    pub(super) fn of(world: &World) -> Self {
        let (rule, topology) = (world.rule().clone(), world.topology());
        Self { topology, axes: topology.axes(), symmetries: rule.symmetries(), contact: 2 * rule.range(), rule }
    }

    /// The same rule on the plane.
    pub(super) fn unbounded(&self) -> Self {
        Self { topology: Topology::Plane, axes: Axes::PLANE, ..self.clone() }
    }

    /// The shortest displacement that turns one sorted list into another, `time` generations later. Between dead edges
    /// only the same place will do, since cells that have moved need not do so again.
    pub(super) fn displacement(&self, from: &[Cell], to: &[Cell], time: u64) -> Option<Cell> {
        if from == to {
            return Some(Cell::default());
        }
        if from.len() != to.len() || self.axes.has_dead_edges() {
            return None;
        }
        let first = from[0];
        if !self.axes.wraps() {
            let shift = to[0] - first;
            return from.iter().zip(to).all(|(&from, &to)| from + shift == to).then_some(shift);
        }
        // Across a seam, the first cell may have become any that is within the speed of light.
        let reach = time.saturating_mul(self.rule.range() as u64);
        let shifts = to.iter().map(|&cell| cell + self.axes.laps_towards(Area::of(first), Area::of(cell)) - first);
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

    /// Every influence of the cells, sorted by site.
    pub(super) fn influences(&self, cells: &[Cell]) -> Vec<Influence> {
        let neighbours = self.rule.neighbours();
        debug_assert!(1 << neighbours.len() <= ITSELF, "the neighbours must fit below the bit of the cell itself");
        let mut influences = Vec::with_capacity((neighbours.len() + 1) * cells.len());
        let bits = neighbours.iter().enumerate().map(|(index, &offset)| (1 << index, offset));
        for (bit, (x, y)) in bits.chain([(ITSELF, (0, 0))]) {
            influences.extend((0..).zip(cells).filter_map(|(source, &cell)| {
                Some(Influence { site: self.axes.locate(cell - Cell { x, y })?, bit, source })
            }));
        }
        // The list for each bit is sorted already, and the stable sort only merges them.
        influences.sort_by_key(|influence| influence.site);
        influences
    }

    /// Whether these bits of a neighbourhood make its cell live.
    pub(super) fn lives(&self, bits: impl IntoIterator<Item = u16>) -> bool {
        let bits = bits.into_iter().fold(0, |all, bit| all | bit);
        self.rule.next(bits & ITSELF != 0, bits as u8)
    }

    pub(super) fn step(&self, cells: &[Cell]) -> Vec<Cell> {
        let influences = self.influences(cells);
        let sites = influences.chunk_by(|a, b| a.site == b.site);
        sites.filter(|site| self.lives(site.iter().map(|influence| influence.bit))).map(|site| site[0].site).collect()
    }

    /// The first `count` generations, unless they have too many cells in all to be listed.
    pub(super) fn phases(&self, cells: Vec<Cell>, count: u64) -> Option<Vec<Vec<Cell>>> {
        debug_assert!(count > 0);
        let mut listed = cells.len();
        let mut phases = vec![cells];
        for earlier in 0..count as usize - 1 {
            let next = self.step(&phases[earlier]);
            listed += next.len();
            if listed as u64 > MOST_LISTED {
                return None;
            }
            phases.push(next);
        }
        Some(phases)
    }
}
