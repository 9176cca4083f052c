//! Cells that are known to repeat: their phases, and where they are at any time.

use std::rc::Rc;

use super::Object;
use super::rule_on_surface::RuleOnSurface;
use super::split::split;
use crate::model::area::{Area, Cell};
use crate::model::state_cell::StateCell;

/// One period of cells that repeat.
pub(super) struct Cycle {
    phases: Vec<Vec<StateCell>>,
    shift: Cell,
    /// Holds every phase, if it moves along at a steady speed.
    envelope: Area,
    /// Each with its bounds in every phase.
    objects: Vec<(Rc<Object>, Vec<Area>)>,
    /// The phases of each object, if there are several.
    phases_of_objects: Vec<Vec<Vec<StateCell>>>,
}

/// How far something goes in a part of its period at a steady speed, rounded down and up.
fn travelled(shift: Cell, time: i64, period: i64) -> [Cell; 2] {
    let Cell { x, y } = shift * time;
    [0, period - 1].map(|up| Cell { x: (x + up).div_euclid(period), y: (y + up).div_euclid(period) })
}

fn envelope(phases: &[Vec<StateCell>], shift: Cell) -> Area {
    let areas = (0..).zip(phases).map(|(time, cells)| {
        let (area, [least, most]) = (Area::around(cells), travelled(shift, time, phases.len() as i64));
        Area { first: area.first - most, last: area.last - least }
    });
    areas.reduce(Area::union).unwrap_or_default()
}

impl Cycle {
    pub(super) fn new(
        rule_on_surface: &RuleOnSurface,
        phases: Vec<Vec<StateCell>>,
        shift: Cell,
        mut object: impl FnMut(&[Vec<StateCell>]) -> Rc<Object>,
    ) -> Self {
        let mut phases_of_objects = split(rule_on_surface, &phases, shift);
        let with_bounds =
            |phases: &Vec<Vec<StateCell>>| (object(phases), phases.iter().map(|cells| Area::around(cells)).collect());
        let objects = Vec::from_iter(phases_of_objects.iter().map(with_bounds));
        if objects.len() == 1 {
            phases_of_objects = Vec::new();
        }
        Self { envelope: envelope(&phases, shift), objects, phases, shift, phases_of_objects }
    }
}

/// Cells that repeat, in their place. Times count from when they were found, and may be negative.
#[derive(Clone)]
pub(crate) struct Group {
    cycle: Rc<Cycle>,
    origin: Cell,
    /// The phase of the cycle at time 0.
    phase: i64,
}

impl Group {
    /// The positions of the cycle count from `origin`.
    pub(super) fn new(cycle: Rc<Cycle>, origin: Cell) -> Self {
        Self { cycle, origin, phase: 0 }
    }

    pub(crate) fn period(&self) -> i64 {
        self.cycle.phases.len() as i64
    }

    pub(crate) fn shift(&self) -> Cell {
        self.cycle.shift
    }

    pub(crate) fn moves(&self) -> bool {
        self.shift() != Cell::default()
    }

    pub(super) fn keeps_pace_with(&self, other: &Group) -> bool {
        self.shift() * other.period() == other.shift() * self.period()
    }

    pub(crate) fn envelope(&self) -> Area {
        let Area { first, last } = self.cycle.envelope.shifted(self.origin);
        if self.phase == 0 {
            return Area { first, last };
        }
        let [least, most] = travelled(self.shift(), self.phase, self.period());
        Area { first: first + least, last: last + most }
    }

    pub(crate) fn shifted(&self, offset: Cell) -> Self {
        Self { origin: self.origin + offset, ..self.clone() }
    }

    /// This group with its clock started `time` generations earlier. Under a rule that alternates, that must be even.
    pub(crate) fn found_at(&self, time: i64) -> Self {
        let (phase, origin) = self.phase_and_origin(-time);
        Self { cycle: self.cycle.clone(), origin, phase: phase as i64 }
    }

    pub(super) fn velocity(&self) -> [f64; 2] {
        self.shift().axes().map(|cells| cells as f64 / self.period() as f64)
    }

    fn phase_and_origin(&self, time: i64) -> (usize, Cell) {
        let time = time + self.phase;
        (time.rem_euclid(self.period()) as usize, self.origin + self.shift() * time.div_euclid(self.period()))
    }

    pub(crate) fn cells(&self, time: i64) -> impl ExactSizeIterator<Item = StateCell> + Clone {
        let (phase, origin) = self.phase_and_origin(time);
        self.cycle.phases[phase].iter().map(move |&cell| cell + origin)
    }

    pub(crate) fn objects(&self) -> impl Iterator<Item = &Rc<Object>> {
        self.cycle.objects.iter().map(|(object, _)| object)
    }

    /// A group for each of its objects.
    pub(super) fn singles(&self) -> Vec<Self> {
        let Cycle { objects, phases_of_objects, shift, .. } = &*self.cycle;
        let single = |(index, phases): (usize, &Vec<Vec<StateCell>>)| {
            let (envelope, objects) = (envelope(phases, *shift), vec![objects[index].clone()]);
            let cycle =
                Cycle { phases: phases.clone(), shift: *shift, envelope, objects, phases_of_objects: Vec::new() };
            Self { cycle: cycle.into(), ..*self }
        };
        if objects.len() == 1 { vec![self.clone()] } else { phases_of_objects.iter().enumerate().map(single).collect() }
    }

    /// Its first object, which is the only one of a [single](Group::singles).
    pub(crate) fn object(&self) -> &Object {
        &self.cycle.objects[0].0
    }

    /// Its objects, each with its bounds at `time`.
    pub(super) fn objects_at(&self, time: i64) -> impl Iterator<Item = (&Object, Area)> {
        let (phase, origin) = self.phase_and_origin(time);
        self.cycle.objects.iter().map(move |(object, areas)| (&**object, areas[phase].shifted(origin)))
    }
}
