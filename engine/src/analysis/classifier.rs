//! Finds out whether some cells repeat when they are left alone, and remembers the answer by their shape.

use std::rc::Rc;

use foldhash::HashMap;

use super::Object;
use super::cells::{MAX_LISTED, pattern_of};
use super::cycle::{Cycle, Group};
use super::rule_on_surface::RuleOnSurface;
use super::runner::Runner;
use crate::model::area::Cell;
use crate::model::state_cell::StateCell;
use crate::model::{Axes, World};
use crate::system::{Error, Tuning};

/// Periods up to this are found by stepping the list, and cover nearly all that soups leave.
pub(crate) const SHORT_PERIOD: u64 = 12;
/// A period this long is sought only in an old pattern. What has not settled by then is mostly regular, and grows.
const LONG_PERIOD: u64 = 8192;
/// Larger shapes are hardly ever seen twice, and are quicker to run in a universe than as a list.
const MAX_CELLS_REMEMBERED: usize = 256;
/// Each takes a few kilobytes. Past this many all are forgotten, and the common ones are soon learnt again.
const MAX_SHAPES_REMEMBERED: usize = 1 << 13;

/// The phases of some cells and their displacement, if they are few and soon repeat.
fn short_phases(rule_on_surface: &RuleOnSurface, cells: &[StateCell]) -> Option<(Vec<Vec<StateCell>>, Cell)> {
    let mut phases = vec![cells.to_vec()];
    while phases.len() as u64 <= SHORT_PERIOD && cells.len() <= MAX_CELLS_REMEMBERED {
        let next = rule_on_surface.step(phases.len() as i64 - 1, phases.last()?);
        if let Some(shift) = rule_on_surface.displacement(cells, &next, phases.len() as u64) {
            return Some((phases, shift));
        }
        phases.push(next);
    }
    None
}

fn new_cycle(rule_on_surface: &RuleOnSurface, phases: Vec<Vec<StateCell>>, shift: Cell) -> Rc<Cycle> {
    Cycle::new(rule_on_surface, phases, shift, |phases| Object::new(rule_on_surface, phases, shift).into()).into()
}

/// Some sorted cells, moved so that the first is at (0, 0).
fn shape_of(cells: &[StateCell]) -> impl Iterator<Item = StateCell> {
    cells.iter().map(|&cell| cell - cells[0].cell())
}

/// What a longer run has shown of a shape.
enum Tried {
    Repeats(Group),
    NoPeriodUpTo(u64),
}

/// Tells what cells do when they are left alone, under one rule on one surface. What it remembers changes no answer.
pub(crate) struct Classifier {
    pub(crate) rule_on_surface: RuleOnSurface,
    plane: RuleOnSurface,
    pub(crate) runner: Runner,
    /// Shapes whose first cell is (0, 0), with their cycle on the plane if they have a short one.
    known: HashMap<Vec<StateCell>, Option<Rc<Cycle>>>,
    /// The objects in those cycles, by their own shapes. Most new clusters are old objects in a new arrangement.
    objects: HashMap<Vec<StateCell>, Rc<Object>>,
    /// The shapes that have no short cycle and were run for longer, and the other phases of those that repeat in place.
    tried: HashMap<Vec<StateCell>, Tried>,
    /// A scratch buffer for the key of `known`.
    shape: Vec<StateCell>,
}

impl Classifier {
    /// A classifier for the rule and the topology of `world`.
    pub(crate) fn new(world: &World, tuning: &Tuning) -> Result<Self, Error> {
        let rule_on_surface = RuleOnSurface::of(world);
        rule_on_surface.unlisted_family().map_or(Ok(()), |family| Err(Error::NoObjects(family)))?;
        // It runs cells both on the board and off it, which no one algorithm can.
        let tuning = tuning.unforced();
        Ok(Self {
            plane: rule_on_surface.unbounded(),
            rule_on_surface,
            runner: Runner::new(World::default().with_rule(world.rule().clone()), &tuning)?,
            known: HashMap::default(),
            objects: HashMap::default(),
            tried: HashMap::default(),
            shape: Vec::new(),
        })
    }

    /// There is none under a rule whose objects cannot be told apart.
    pub(super) fn if_rule_allows(world: &World, tuning: &Tuning) -> Result<Option<Self>, Error> {
        match Self::new(world, tuning) {
            Err(Error::NoObjects(_)) => Ok(None),
            other => other.map(Some),
        }
    }

    fn long_cycle(
        &mut self,
        rule_on_surface: &RuleOnSurface,
        cells: &[StateCell],
        max_period: u64,
    ) -> Result<Option<Rc<Cycle>>, Error> {
        let is_old = max_period >= LONG_PERIOD;
        let max_period = max_period.max(SHORT_PERIOD).min(MAX_LISTED / cells.len() as u64);
        if max_period <= SHORT_PERIOD && cells.len() <= MAX_CELLS_REMEMBERED {
            return Ok(None);
        }
        let world = World::default()
            .with_rule(rule_on_surface.rule.clone())
            .with_topology(rule_on_surface.topology)
            .with_pattern(pattern_of(cells));
        if is_old && rule_on_surface.axes == Axes::PLANE && self.runner.spreads(&world, max_period)? {
            return Ok(None);
        }
        let Ok((period, shift)) = self.runner.recurrence(&world, rule_on_surface, max_period, |_| ())? else {
            return Ok(None);
        };
        Ok(rule_on_surface.phases(cells.to_vec(), period).map(|phases| new_cycle(rule_on_surface, phases, shift)))
    }

    /// Some sorted cells as a group on the plane, if they are few and repeat within [`SHORT_PERIOD`].
    pub(crate) fn with_short_period(&mut self, cells: &[StateCell]) -> Option<Group> {
        let origin = cells[0].cell();
        self.shape.clear();
        self.shape.extend(shape_of(cells));
        let cycle = self.known.get(&self.shape).cloned().unwrap_or_else(|| {
            let cycle = short_phases(&self.plane, &self.shape).map(|(phases, shift)| {
                let object = |phases: &[Vec<StateCell>]| {
                    let new = || Object::new(&self.plane, phases, shift).into();
                    self.objects.entry(shape_of(&phases[0]).collect()).or_insert_with(new).clone()
                };
                Rc::new(Cycle::new(&self.plane, phases, shift, object))
            });
            if self.known.len() >= MAX_SHAPES_REMEMBERED {
                self.known.clear();
                self.objects.clear();
            }
            if cells.len() <= MAX_CELLS_REMEMBERED {
                self.known.insert(self.shape.clone(), cycle.clone());
            }
            cycle
        });
        cycle.map(|cycle| Group::new(cycle, origin))
    }

    /// Notes what a longer run of a shape has found.
    fn remember(&mut self, shape: Vec<StateCell>, found: Option<&Group>, max_period: u64) {
        let period = found.map_or(1, Group::period);
        if shape.len() > MAX_CELLS_REMEMBERED || period as usize > MAX_SHAPES_REMEMBERED {
            return;
        }
        if self.tried.len() + period as usize > MAX_SHAPES_REMEMBERED {
            self.tried.clear();
        }
        // From another phase a spaceship would get a wider envelope than its own run gives.
        for group in found.iter().filter(|group| !group.moves()) {
            for time in (0..period).step_by(self.plane.rule_period() as usize) {
                let cells = Vec::from_iter(group.cells(time));
                if cells.len() <= MAX_CELLS_REMEMBERED {
                    let phase = group.found_at(-time).shifted(cells[0].cell() * -1);
                    self.tried.insert(shape_of(&cells).collect(), Tried::Repeats(phase));
                }
            }
        }
        self.tried.insert(shape, found.cloned().map_or(Tried::NoPeriodUpTo(max_period), Tried::Repeats));
    }

    fn on_the_plane(&mut self, cells: &[StateCell], max_period: u64) -> Result<Option<Group>, Error> {
        let group = self.with_short_period(cells);
        if group.is_some() || (max_period <= SHORT_PERIOD && cells.len() <= MAX_CELLS_REMEMBERED) {
            return Ok(group);
        }
        let shape: Vec<_> = shape_of(cells).collect();
        let group = match self.tried.get(&shape) {
            Some(Tried::Repeats(group)) => Some(group.clone()).filter(|group| group.period() as u64 <= max_period),
            Some(&Tried::NoPeriodUpTo(tried)) if tried >= max_period => None,
            _ => {
                let cycle = self.long_cycle(&self.plane.clone(), &shape, max_period)?;
                let group = cycle.map(|cycle| Group::new(cycle, Cell::default()));
                self.remember(shape, group.as_ref(), max_period);
                group
            }
        };
        Ok(group.map(|group| group.shifted(cells[0].cell())))
    }

    /// Some sorted cells as a group, if they repeat within `max_period` generations.
    pub(crate) fn classify(&mut self, cells: &[StateCell], max_period: u64) -> Result<Option<Group>, Error> {
        let group =
            self.on_the_plane(cells, max_period)?.filter(|group| self.rule_on_surface.has_room(group.envelope()));
        if group.is_some() || self.rule_on_surface.axes == Axes::PLANE {
            return Ok(group);
        }
        self.classify_on_board(cells, max_period)
    }

    /// Some sorted cells as a group, if they repeat on the board, whose edges may act on them.
    pub(super) fn classify_on_board(&mut self, cells: &[StateCell], max_period: u64) -> Result<Option<Group>, Error> {
        let (rule_on_surface, cells) =
            (self.rule_on_surface.clone(), self.rule_on_surface.axes.locate_all(cells.iter().copied()));
        let cycle = match short_phases(&rule_on_surface, &cells) {
            Some((phases, shift)) => Some(new_cycle(&rule_on_surface, phases, shift)),
            None => self.long_cycle(&rule_on_surface, &cells, max_period)?,
        };
        Ok(cycle.map(|cycle| Group::new(cycle, Cell::default())))
    }
}
