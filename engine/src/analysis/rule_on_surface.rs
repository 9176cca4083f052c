//! A rule on a surface, applied to lists of cells.
//!
//! Splitting a pattern into objects must know which cells caused which, and the algorithms cannot tell that. So a list is
//! stepped here, by asking the rule for its neighbours and the surface for its cells.
//!
//! Under a rule that alternates, a time counts from an even generation, and cells repeat only after an even number.
//! Only two-state and Generations rules of range 1 can be stepped, but the geometry holds for any.

use super::cells::MAX_LISTED;
use super::clusters::clusters;
use crate::model::area::{Area, Cell};
use crate::model::rule::{Family, Parity};
use crate::model::state_cell::StateCell;
use crate::model::symmetry::Symmetry;
use crate::model::{Axes, Rule, Topology, World};

/// The bit of a neighbourhood for the cell itself, in state 1. The bits below it are those of [`Rule::next`].
pub(crate) const ALIVE: u16 = 1 << 8;
/// Set in a cell's neighbourhood if it is in a higher state, in which it counts as no neighbour.
const DYING: u16 = 1 << 9;
pub(crate) const ITSELF: u16 = ALIVE | DYING;

/// A cell in the neighbourhood of `site`.
#[derive(Clone, Copy)]
pub(crate) struct Influence {
    pub(crate) site: Cell,
    /// Its bit in that neighbourhood.
    pub(crate) bit: u16,
    /// Its index in the list.
    pub(crate) source: u32,
}

/// Influences are sorted by counting if their bounds have at most so many sites in all, and so many for each.
const MAX_SITES: i64 = 1 << 16;
const MAX_SITES_PER_INFLUENCE: i64 = 8;

/// Sorts influences by site, and keeps the order of those at one site.
fn by_site(mut influences: Vec<Influence>) -> Vec<Influence> {
    let area = influences.iter().map(|influence| Area::of(influence.site)).reduce(Area::union).unwrap_or_default();
    let [width, height] = (area.last - area.first).axes().map(|length| length + 1);
    if width.saturating_mul(height) > MAX_SITES.min(MAX_SITES_PER_INFLUENCE * influences.len() as i64) {
        influences.sort_by_key(|influence| influence.site);
        return influences;
    }
    let index = |site: Cell| ((site.y - area.first.y) * width + site.x - area.first.x) as usize;
    let mut starts = vec![0u32; (width * height) as usize];
    influences.iter().for_each(|influence| starts[index(influence.site)] += 1);
    starts.iter_mut().fold(0, |before, count| before + std::mem::replace(count, before));
    let mut sorted = influences.clone();
    for influence in influences {
        let next = &mut starts[index(influence.site)];
        sorted[*next as usize] = influence;
        *next += 1;
    }
    sorted
}

#[derive(Clone)]
pub(crate) struct RuleOnSurface {
    pub(crate) rule: Rule,
    /// The rule for the cells that differ from the background, at even and at odd times.
    steps: [Rule; 2],
    pub(crate) topology: Topology,
    pub(crate) axes: Axes,
    /// Those of the rule.
    pub(crate) symmetries: Vec<Symmetry>,
    /// Cells further apart than this share no neighbour.
    pub(crate) contact: i64,
}

impl RuleOnSurface {
    pub(crate) fn of(world: &World) -> Self {
        let (rule, topology) = (world.rule().clone(), world.topology());
        let steps = [Parity::Even, Parity::Odd].map(|parity| rule.against_background(parity));
        Self { steps, topology, axes: topology.axes(), symmetries: rule.symmetries(), contact: 2 * rule.range(), rule }
    }

    /// What kind of rule it is, if it is one that lists cannot be stepped under.
    pub(crate) fn unlisted_family(&self) -> Option<&'static str> {
        match self.rule.family() {
            Family::TwoState if self.rule.fills_empty_space() => {
                Some("a rule that fills empty space, as B0 does on a table")
            }
            Family::TwoState | Family::Generations(_) => None,
            _ if self.rule.is_binary() => None,
            Family::Marked(_) => Some("History, Super or Investigator where marked cells act on live ones"),
            Family::Range(_) => Some("Larger than Life or HROT"),
            Family::Table(_) => Some("a rule table or tree"),
        }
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
    pub(crate) fn has_room(&self, area: Area) -> bool {
        let ignores_twists = || self.axes.neighbouring_laps().all(|lap| self.symmetries.contains(&lap.symmetry));
        self.axes.has_room(area, self.contact)
            && (!self.axes.is_twisted() || self.is_off_edges(area) || ignores_twists())
    }

    /// The cells of several parts as one sorted list. The parts are brought together across any joined edges.
    pub(super) fn together(&self, mut parts: impl Iterator<Item = Vec<StateCell>>) -> Vec<StateCell> {
        let mut cells = parts.next().unwrap_or_default();
        let anchor = Area::around(&cells);
        for part in parts {
            let lap = self.axes.lap_towards(anchor, Area::around(&part));
            cells.extend(part.into_iter().map(|cell| lap.carry(cell)));
        }
        cells.sort();
        cells
    }

    /// Some sorted cells, laid on the plane so that the seams cut them as little as can be.
    pub(super) fn unfolded(&self, cells: &[StateCell]) -> Vec<StateCell> {
        if self.axes.is_straight() {
            self.axes.clear_of_seams(cells)
        } else {
            self.together(clusters(cells, self.contact).into_iter())
        }
    }

    /// The shortest displacement that turns one sorted list into another, `time` generations later. Only one that the
    /// surface allows will do, since cells that have moved towards an edge need not do so again.
    pub(crate) fn displacement(&self, from: &[StateCell], to: &[StateCell], time: u64) -> Option<Cell> {
        if from.len() != to.len() || (!time.is_multiple_of(self.rule_period()) && !from.is_empty()) {
            return None;
        }
        if from == to {
            return Some(Cell::default());
        }
        let first = from[0].cell();
        if !self.axes.wraps() || self.axes.is_twisted() {
            let shift = to[0].cell() - first;
            let is_moved = from.iter().zip(to).all(|(&from, &to)| from + shift == to);
            return (is_moved && self.axes.allows_shift(shift)).then_some(shift);
        }
        // Across a seam, the first cell may have become any that is within the speed of light.
        let reach = time.saturating_mul(self.rule.range() as u64);
        let shifts = to
            .iter()
            .map(|cell| cell.cell())
            .map(|cell| self.axes.lap_towards(Area::of(first), Area::of(cell)).cell(cell) - first);
        let mut shifts: Vec<_> =
            shifts.filter(|shift| shift.x.unsigned_abs().max(shift.y.unsigned_abs()) <= reach).collect();
        shifts.sort_by_key(|shift| shift.x.abs() + shift.y.abs());
        let is_in_to = |cell: StateCell| {
            self.axes.locate(cell.cell()).is_some_and(|home| to.binary_search(&cell.at(home)).is_ok())
        };
        shifts.into_iter().find(|&shift| from.iter().all(|&cell| is_in_to(cell + shift)))
    }

    /// The period and the displacement of some phases, after which the first comes back moved by `shift`. The period
    /// may be shorter than the phases are many.
    pub(crate) fn motion(&self, phases: &[Vec<StateCell>], shift: Cell) -> (usize, Cell) {
        let mut later = phases.iter().enumerate().skip(1);
        let shorter = later.find_map(|(time, cells)| Some((time, self.displacement(&phases[0], cells, time as u64)?)));
        shorter.unwrap_or((phases.len(), shift))
    }

    /// The copies beyond joined edges that a cell on the surface can see, each with the index of its original.
    fn copies(&self, cells: &[StateCell]) -> Vec<(u32, StateCell)> {
        if !self.axes.wraps() {
            return Vec::new();
        }
        let laps: Vec<_> = self.axes.neighbouring_laps().skip(1).collect();
        let at_edges = (0..).zip(cells).filter(|&(_, &cell)| !self.is_off_edges(Area::of(cell.cell())));
        at_edges.flat_map(|(source, &cell)| laps.iter().map(move |lap| (source, lap.carry(cell)))).collect()
    }

    /// Every influence of some cells on the surface, sorted by site.
    pub(crate) fn influences(&self, cells: &[StateCell]) -> Vec<Influence> {
        let neighbours: Vec<_> = self.rule.neighbours().collect();
        let mut influences = Vec::with_capacity((neighbours.len() + 1) * cells.len());
        for (source, cell) in (0..).zip(cells.iter().copied()).chain(self.copies(cells)) {
            let own = Influence { site: cell.cell(), bit: if cell.state() == 1 { ALIVE } else { DYING }, source };
            if own.bit == ALIVE {
                influences.extend(neighbours.iter().map(|&(bit, offset)| Influence {
                    site: own.site - offset,
                    bit: bit.into(),
                    source,
                }));
            }
            influences.push(own);
        }
        if self.axes != Axes::PLANE {
            influences.retain(|influence| self.axes.contains(influence.site));
        }
        by_site(influences)
    }

    /// Whether these bits of a neighbourhood make its cell live after `time`.
    pub(crate) fn lives(&self, time: i64, bits: impl IntoIterator<Item = u16>) -> bool {
        let bits = bits.into_iter().fold(0, |all, bit| all | bit);
        bits & DYING == 0 && self.steps[(time & 1) as usize].next(bits & ALIVE != 0, bits as u8)
    }

    /// What follows the cells of `time`.
    pub(crate) fn step(&self, time: i64, cells: &[StateCell]) -> Vec<StateCell> {
        let influences = self.influences(cells);
        let sites = influences.chunk_by(|a, b| a.site == b.site);
        let states = self.rule.states();
        let next = |site: &[Influence]| {
            if self.lives(time, site.iter().map(|influence| influence.bit)) {
                return Some(StateCell::new(site[0].site, 1));
            }
            if states == 2 {
                return None;
            }
            let own = site.iter().find(|own| own.bit & ITSELF != 0).map(|own| cells[own.source as usize])?;
            (usize::from(own.state()) + 1 < states).then(|| StateCell::new(own.cell(), own.state() + 1))
        };
        sites.filter_map(next).collect()
    }

    /// The cells of a world, or of its next generation if times must count from that.
    pub(super) fn at_time_zero(&self, world: &World, cells: Vec<StateCell>) -> Vec<StateCell> {
        if self.wait_for_even(world) == 0 { cells } else { self.step(-1, &cells) }
    }

    /// The first `count` generations, unless they have too many cells in all to be listed.
    pub(crate) fn phases(&self, cells: Vec<StateCell>, count: u64) -> Option<Vec<Vec<StateCell>>> {
        debug_assert!(count > 0);
        let mut listed = cells.len();
        let mut phases = vec![cells];
        for earlier in 0..count as usize - 1 {
            let next = self.step(earlier as i64, &phases[earlier]);
            listed += next.len();
            if listed as u64 > MAX_LISTED {
                return None;
            }
            phases.push(next);
        }
        Some(phases)
    }
}
