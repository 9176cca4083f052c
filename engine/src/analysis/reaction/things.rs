//! The things that one generation of a run consists of, and how those that are no objects get a name.

use foldhash::HashMap;

use super::effect::Subject;
use crate::analysis::cells::pattern_of;
use crate::analysis::classifier::Classifier;
use crate::analysis::cycle::Group;
use crate::analysis::pieces::Pieces;
use crate::analysis::{Analysis, Kind};
use crate::model::area::{Area, Cell};
use crate::model::state_cell::StateCell;
use crate::model::{Axes, World};
use crate::system::{Error, Tuning};

/// A machine is sought among this many things, each at most this far from the others.
const MAX_MACHINE_THINGS: usize = 24;
const MAX_MACHINE_GAP: i64 = 16;
/// The longest period of a machine, and the run that shows such growth.
const MAX_MACHINE_PERIOD: u64 = 256;
const MACHINE_RUN: u64 = 8 * MAX_MACHINE_PERIOD;

/// One object, or a cluster that is active.
#[derive(Clone)]
pub(super) struct Thing {
    /// Sorted, and on the surface.
    pub(super) cells: Vec<StateCell>,
    pub(super) area: Area,
    pub(super) group: Option<Group>,
    /// The present on the group's clock.
    now: i64,
}

impl Thing {
    pub(super) fn object(group: Group, now: i64, axes: Axes) -> Self {
        let cells = Vec::from_iter(group.cells(now));
        Self { area: Area::around(&cells), cells: axes.locate_all(cells), group: Some(group), now }
    }

    pub(super) fn all_of(pieces: Pieces, axes: Axes) -> Vec<Self> {
        let active =
            |cells: Vec<_>| Self { area: Area::around(&cells), cells: axes.locate_all(cells), group: None, now: 0 };
        let objects = pieces.objects.iter().flat_map(Group::singles).map(|group| Self::object(group, 0, axes));
        objects.chain(pieces.rest.into_iter().map(active)).collect()
    }

    pub(super) fn is_active(&self) -> bool {
        self.group.is_none()
    }

    pub(super) fn ship(&self) -> Option<&Group> {
        self.group.as_ref().filter(|group| group.moves())
    }

    /// Whether it is a still life or an oscillator.
    pub(super) fn is_fixed(&self) -> bool {
        self.group.as_ref().is_some_and(|group| !group.moves())
    }

    /// Its cells so many generations from now if it is left alone. An active cluster is taken to be as it is now.
    pub(super) fn cells_after(&self, time: i64, axes: Axes) -> Vec<StateCell> {
        self.group.as_ref().map_or_else(|| self.cells.clone(), |group| axes.locate_all(group.cells(self.now + time)))
    }

    pub(super) fn subject(&self) -> Subject {
        self.group.as_ref().map_or(Subject::Cells, |group| Subject::Object(group.object().clone()))
    }
}

/// How many of some cells are among others, which are sorted.
pub(super) fn count_among(cells: &[StateCell], all: &[StateCell]) -> usize {
    cells.iter().filter(|cell| all.binary_search(cell).is_ok()).count()
}

pub(super) fn are_among(cells: &[StateCell], all: &[StateCell]) -> bool {
    cells.iter().all(|cell| all.binary_search(cell).is_ok())
}

/// Spaceships of one kind that follow each other on one lane.
pub(super) struct Train {
    /// Their indices, from the last to the first.
    pub(super) ships: Vec<usize>,
    /// The generations after which the last of them are as their followers were, if there are enough to tell.
    pub(super) period: Option<u64>,
}

/// The lane of a spaceship, as its cells where it passes nearest to (0, 0), and the time at which it does.
fn passage(ship: &Group) -> ((Cell, Vec<StateCell>), i64) {
    let shape = |time: i64| {
        let first = ship.cells(time).next().map_or(Cell::default(), StateCell::cell);
        (Vec::from_iter(ship.cells(time).map(|cell| cell - first)), first)
    };
    let time = (0..ship.period()).min_by_key(|&time| shape(time).0).unwrap_or(0);
    let (first, shift) = (shape(time).1, ship.shift());
    let periods = (first.x * shift.x + first.y * shift.y).div_euclid(shift.x * shift.x + shift.y * shift.y);
    let time = time - periods * ship.period();
    ((shift, ship.cells(time).collect()), time)
}

/// The trains among some things.
pub(super) fn trains(things: &[Thing]) -> Vec<Train> {
    let mut lanes = HashMap::<_, Vec<(i64, usize)>>::default();
    for (index, ship) in things.iter().enumerate().filter_map(|(index, thing)| Some((index, thing.ship()?))) {
        let (lane, time) = passage(ship);
        lanes.entry(lane).or_default().push((-time, index));
    }
    let train = |mut ships: Vec<(i64, usize)>| {
        ships.sort_unstable();
        // The first of a stream may have left while it was still irregular.
        let times = Vec::from_iter(ships.iter().map(|&(time, _)| time).take((ships.len() / 2).max(2)));
        let repeats = |&count: &usize| times.iter().zip(&times[count..]).all(|(a, b)| b - a == times[count] - times[0]);
        let period = (1..=times.len() / 2).find(repeats).map(|count| (times[count] - times[0]) as u64);
        Train { ships: ships.into_iter().map(|(_, index)| index).collect(), period }
    };
    let mut trains = Vec::from_iter(lanes.into_values().map(train));
    trains.sort_by_key(|train| train.ships[0]);
    trains
}

/// A gun, a puffer or a large oscillator, which is several things in any one generation.
#[derive(Clone)]
pub(super) struct Machine {
    pub(super) subject: Subject,
    pub(super) period: Option<u64>,
    pub(super) cells: Vec<StateCell>,
}

impl Classifier {
    /// What some things are when they are left alone together, if they repeat or grow steadily.
    fn machine_of(&mut self, things: &[&Thing], tuning: &Tuning) -> Result<Option<Machine>, Error> {
        let together = self.rule_on_surface.together(things.iter().map(|thing| thing.cells.clone()));
        let mut cells = Vec::from_iter(things.iter().flat_map(|thing| &thing.cells).copied());
        cells.sort_unstable();
        if let Some(group) = self.classify(&together, MAX_MACHINE_PERIOD)? {
            let is_one = group.objects().count() == 1;
            let period = Some(group.period() as u64);
            return Ok(is_one.then(|| Machine { subject: Subject::Object(group.object().clone()), period, cells }));
        }
        let world = World::default().with_rule(self.rule_on_surface.rule.clone()).with_pattern(pattern_of(&together));
        let growth = Analysis { limit: MACHINE_RUN, tuning: tuning.quiet() }.growth(&world)?;
        let growth = growth.filter(|growth| growth.kind != Kind::Growing);
        Ok(growth.map(|growth| Machine { period: growth.period, subject: Subject::Growth(growth.into()), cells }))
    }

    /// The machine at an active thing, with as few things as it needs. That one may be only a spark of it, or a neighbour.
    /// Spaceships are never parts.
    pub(super) fn machine_around(
        &mut self,
        seed: &Thing,
        others: &[Thing],
        tuning: &Tuning,
    ) -> Result<Option<Machine>, Error> {
        let axes = self.rule_on_surface.axes;
        let mut others =
            Vec::from_iter(others.iter().filter(|other| other.ship().is_none() && other.cells != seed.cells));
        let mut things = vec![seed];
        let mut machine = loop {
            if let Some(machine) = self.machine_of(&things, tuning)? {
                break machine;
            }
            let gap = |other: &Thing| things.iter().map(|own| axes.distance(own.area, other.area)).min();
            match others.iter().map(|other| gap(other)).zip(0..).min() {
                Some((Some(..=MAX_MACHINE_GAP), nearest)) if things.len() < MAX_MACHINE_THINGS => {
                    things.push(others.swap_remove(nearest));
                }
                _ => return Ok(None),
            }
        };
        // The last that was added is needed, and any other may only have been near.
        for index in (0..things.len() - 1).rev() {
            let without = [&things[..index], &things[index + 1..]].concat();
            if let Some(smaller) = self.machine_of(&without, tuning)? {
                (things, machine) = (without, smaller);
            }
        }
        Ok(Some(machine))
    }
}
