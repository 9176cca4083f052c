//! One piece in one scene: from the difference at the limit to its effect.
//!
//! "Gained" things are there only with the piece, and "lost" ones only without it. A second look, a common period later,
//! shows whether they only repeat or fly away, and which spaceships are a stream.

use foldhash::HashSet;
use num_integer::Integer;

use super::baseline::{Baseline, listed};
use super::effect::{Effect, Subject, tally};
use super::things::{Machine, Thing, Train, are_among, count_among, trains};
use crate::analysis::cells::pattern_of;
use crate::analysis::classifier::Classifier;
use crate::analysis::clusters::clusters;
use crate::analysis::encounters::may_meet;
use crate::analysis::groups::{Effort, Parts};
use crate::analysis::history::{Forecast, History};
use crate::analysis::pieces::Pieces;
use crate::analysis::rule_on_surface::RuleOnSurface;
use crate::model::area::Area;
use crate::model::state_cell::StateCell;
use crate::model::{Pattern, Point};
use crate::system::{Error, Tuning};

/// Most periods divide this, and the common period is a multiple of it.
const USUAL_PERIOD: u64 = 120;
const MAX_COMMON_PERIOD: u64 = 1 << 14;
/// The longest period that is sought generation by generation, and the most active cells for which it is.
const MAX_WATCH: u64 = 256;
const MAX_WATCHED_CELLS: usize = 40;
/// Active cells this near to an object that lasts are taken to be that object at work.
const WORKING_DISTANCE: i64 = 8;
/// What takes a stream may be as it was only after so many periods, as a boat-bit is after two.
const MAX_MULTIPLE: u64 = 4;
const SCENE: usize = 0;

/// Something that is there in only one of the two runs.
struct Entry {
    subject: Subject,
    area: Area,
    is_of_scene: bool,
}

/// A thing or a machine that the scene or the piece has when it is left alone.
struct Lost<T> {
    what: T,
    /// The index of its baseline.
    owner: usize,
}

/// How the generation at the limit differs from those of the scene and the piece.
struct Difference {
    gained: Vec<Thing>,
    lost: Vec<Lost<Thing>>,
    machines: Vec<Lost<Machine>>,
}

pub(super) struct Trial<'a> {
    /// The scene and the piece, each left alone.
    pub(super) baselines: [&'a mut Baseline; 2],
    /// The two together.
    pub(super) both: History,
    pub(super) rule_on_surface: &'a RuleOnSurface,
    pub(super) classifier: Option<&'a mut Classifier>,
    pub(super) tuning: &'a Tuning,
    pub(super) limit: u64,
}

/// What the difference at the limit says of every other age.
pub(super) struct Steady {
    period: u64,
    /// The objects that are there for good only with the piece, and only without it.
    gained: Vec<Thing>,
    lost: Vec<Thing>,
}

fn with_period(common: u64, period: u64) -> u64 {
    Some(common.lcm(&period.max(1))).filter(|&both| both <= MAX_COMMON_PERIOD).unwrap_or(common)
}

/// Takes the streams out of some things. A train is one if its last spaceship `has_follower`.
fn take_streams(
    things: &mut Vec<Thing>,
    trains: &[Train],
    period: u64,
    has_follower: impl Fn(&Thing) -> bool,
) -> Vec<Entry> {
    let (mut streams, mut taken) = (Vec::new(), HashSet::default());
    for train in trains {
        let last = &things[train.ships[0]];
        if let Some(ship) = last.ship().filter(|_| has_follower(last)) {
            let subject = Subject::Stream(ship.object().clone(), train.period.unwrap_or(period));
            streams.push(Entry { subject, area: last.area, is_of_scene: false });
            taken.extend(train.ships.iter().copied());
        }
    }
    let mut indices = 0..;
    things.retain(|_| indices.next().is_some_and(|index| !taken.contains(&index)));
    streams
}

/// Moves each of `gained` that is like one of `lost` to the result, and drops that one.
fn take_moved(gained: &mut Vec<Entry>, lost: &mut Vec<Entry>) -> Vec<Entry> {
    let mut moved = Vec::new();
    lost.retain(|old| {
        let is_like = |new: &&Entry| new.subject.key() == old.subject.key() && new.subject != Subject::Cells;
        let alike = gained.iter().zip(0..).filter(|(new, _)| is_like(new));
        let nearest = alike.min_by_key(|(new, _)| new.area.distance(old.area)).map(|(_, index)| index);
        moved.extend(nearest.map(|index| gained.remove(index)));
        nearest.is_none()
    });
    moved
}

impl Trial<'_> {
    /// The cells of the scene and of the piece at an age, each left alone.
    fn alone(&mut self, age: u64) -> Result<Pattern, Error> {
        Ok(self.baselines[0].history.at(age)? | self.baselines[1].history.at(age)?)
    }

    fn cells_after(&mut self, time: u64) -> Result<Vec<StateCell>, Error> {
        listed(&self.both.at(self.limit + time)?)
    }

    fn difference(&mut self, cells: &[StateCell]) -> Result<Difference, Error> {
        let own = clusters(cells, self.rule_on_surface.contact);
        let is_new = |cluster: &&Vec<StateCell>| !self.baselines.iter().any(|alone| alone.clusters.contains(*cluster));
        let rest = Vec::from_iter(own.iter().filter(is_new).cloned());
        let changed = HashSet::from_iter(rest.iter().flatten().copied());
        let (objects, rest) = match &mut self.classifier {
            Some(classifier) => classifier.grow_all(Parts::new(rest), Effort::quick(self.rule_on_surface))?,
            None => (Vec::new(), rest),
        };
        let mut gained = Thing::all_of(Pieces { objects, rest }, self.rule_on_surface.axes);

        let (mut lost, mut machines) = (Vec::new(), Vec::<Lost<Machine>>::new());
        for (owner, alone) in self.baselines.iter_mut().enumerate() {
            let is_intact = |thing: &&Thing| {
                are_among(&thing.cells, cells) && (thing.is_active() || !changed.contains(&thing.cells[0]))
            };
            for thing in Vec::from_iter(alone.things.iter().filter(|thing| !is_intact(thing)).cloned()) {
                if !thing.is_active() {
                    lost.push(Lost { what: thing, owner });
                    continue;
                }
                let machine = alone.machine_around(&thing, self.tuning)?;
                let is_part = machine.as_ref().is_some_and(|machine| are_among(&thing.cells, &machine.cells));
                let at_rest = if is_part { Vec::new() } else { alone.at_rest(&thing)? };
                match machine {
                    _ if !at_rest.is_empty() => lost.extend(at_rest.into_iter().map(|what| Lost { what, owner })),
                    Some(machine) if machines.iter().any(|known| known.what.cells == machine.cells) => {}
                    Some(machine) => machines.push(Lost { what: machine, owner }),
                    None => lost.push(Lost { what: thing, owner }),
                }
            }
        }
        lost.retain(|thing| !machines.iter().any(|machine| are_among(&thing.what.cells, &machine.what.cells)));
        // An object may only have got a neighbour, and so be in another cluster.
        lost.retain(|old| {
            gained.iter().position(|new| new.cells == old.what.cells).map(|at| gained.remove(at)).is_none()
        });
        // A spaceship that is whole has yet to hit what it touches.
        lost.retain(|old| old.what.ship().is_none() || !are_among(&old.what.cells, cells));
        // A machine that is still in step has only had its output taken, as by an eater at its mouth.
        machines.retain(|machine| 4 * count_among(&machine.what.cells, cells) < 3 * machine.what.cells.len());
        Ok(Difference { gained, lost, machines })
    }

    /// The period of a few active things, if it is short.
    fn watch(&mut self, active: &[&Thing]) -> Result<Option<u64>, Error> {
        let cells = Vec::from_iter(active.iter().flat_map(|thing| &thing.cells).copied());
        if cells.len() > MAX_WATCHED_CELLS {
            return Ok(None);
        }
        let cells = pattern_of(&cells);
        for time in 1..=MAX_WATCH {
            if self.both.at(self.limit + time)?.crop(&cells.bounds().unwrap_or_default()) & &cells == cells
                && &cells & self.both.at(self.limit + 2 * time)? == cells
            {
                return Ok(Some(time));
            }
        }
        Ok(None)
    }

    /// A multiple of the periods of all that differs, as far as that is not too long.
    fn common_period(&mut self, gained: &[Thing], known: impl Iterator<Item = u64>) -> Result<u64, Error> {
        let axes = self.rule_on_surface.axes;
        let groups = Vec::from_iter(gained.iter().filter_map(|thing| thing.group.clone()));
        let periods = Vec::from_iter(known.chain(groups.iter().map(|group| group.period() as u64)));
        // Round a board, a spaceship has missed everything only once it is back.
        let orbit = Forecast { rule_on_surface: self.rule_on_surface.clone(), groups, age: 0 }.orbit();
        let period = periods.into_iter().chain(orbit.filter(|_| axes.is_closed())).fold(USUAL_PERIOD, with_period);

        let later = self.cells_after(period)?;
        let is_as_forecast = |thing: &&Thing| are_among(&thing.cells_after(period as i64, axes), &later);
        let (active, objects): (Vec<_>, Vec<_>) = gained.iter().partition(|thing| thing.is_active());
        let is_rest_steady = objects.iter().all(|thing| is_as_forecast(thing) || are_among(&thing.cells, &later));
        if active.iter().all(is_as_forecast) || !is_rest_steady {
            return Ok(period);
        }
        Ok(self.watch(&active)?.map_or(period, |own| with_period(period, own)))
    }

    /// The first small multiple of a period after which the same cells are gained and all the lost ones are lost again,
    /// or else the period.
    fn multiple_that_repeats(&mut self, period: u64) -> Result<u64, Error> {
        let mut gained_and_lost = |time: u64| {
            let (both, alone) = (self.both.at(self.limit + time)?, self.alone(self.limit + time)?);
            Ok::<_, Error>((&both - &alone, alone - both))
        };
        let (gained, lost) = gained_and_lost(0)?;
        for multiple in (1..=MAX_MULTIPLE).map(|count| count * period) {
            let (gained_later, lost_later) = gained_and_lost(multiple)?;
            if gained_later == gained && (&lost - lost_later).is_empty() {
                return Ok(multiple);
            }
        }
        Ok(period)
    }

    /// Whether a spaceship among the `gained`, or one that the scene still has, is on its way to any of `targets`.
    fn is_any_hit<'t>(
        &self,
        mut targets: impl Iterator<Item = &'t Thing>,
        gained: &[Thing],
        cells: &[StateCell],
    ) -> bool {
        let others = || self.baselines.iter().flat_map(|alone| &alone.things).chain(gained);
        targets.any(|target| {
            others().any(|other| match (&target.group, &other.group) {
                (Some(a), Some(b)) if !a.keeps_pace_with(b) => {
                    may_meet(a, b, self.rule_on_surface.contact, 0) && are_among(&other.cells, cells)
                }
                _ => false,
            })
        })
    }

    /// For how many generations of a period each of some objects is there as it would be alone.
    fn times_seen(&mut self, objects: &[&Thing], period: u64) -> Result<Vec<u64>, Error> {
        let mut counts = vec![0; objects.len()];
        let Some(area) = objects.iter().map(|thing| thing.area).reduce(Area::union) else { return Ok(counts) };
        let (axes, topology) = (self.rule_on_surface.axes, self.rule_on_surface.topology);
        for time in 0..period {
            let all = self.both.at(self.limit + time)?;
            let cells =
                listed(&if axes.wraps() { all } else { topology.crop(&all, &area.widened(WORKING_DISTANCE).rect()) })?;
            for (count, thing) in counts.iter_mut().zip(objects) {
                *count += u64::from(are_among(&thing.cells_after(time as i64, axes), &cells));
            }
        }
        Ok(counts)
    }

    /// Drops the gained objects that come and go, the lost ones that come back, and the active cells around those.
    fn drop_workings(
        &mut self,
        gained: &mut Vec<Thing>,
        lost: &mut Vec<Lost<Thing>>,
        period: u64,
    ) -> Result<(), Error> {
        let (axes, watched) = (self.rule_on_surface.axes, period.min(MAX_WATCH));
        let fixed =
            Vec::from_iter(gained.iter().chain(lost.iter().map(|lost| &lost.what)).filter(|thing| thing.is_fixed()));
        let mut counts = self.times_seen(&fixed, watched)?.into_iter();
        gained.retain(|thing| !thing.is_fixed() || counts.next() == Some(watched));
        let is_built_over =
            |old: &Thing| gained.iter().any(|new| new.is_fixed() && count_among(&old.cells, &new.cells) > 0);
        let comes_back =
            |old: &mut Lost<Thing>| old.what.is_fixed() && counts.next() > Some(0) && !is_built_over(&old.what);
        let at_work = Vec::from_iter(lost.extract_if(.., comes_back).map(|old| old.what.area));
        let is_working =
            |thing: &Thing| at_work.iter().any(|&area| axes.distance(area, thing.area) <= WORKING_DISTANCE);
        gained.retain(|thing| !(thing.is_active() && is_working(thing)));
        Ok(())
    }

    /// Drops the spaceships that do not get round a board, and are back after a period only because others follow them.
    fn drop_passing_ships(&mut self, gained: &mut Vec<Thing>, period: u64) -> Result<(), Error> {
        for time in [1, 2, 3].map(|quarters| period / 4 * quarters) {
            if gained.iter().any(|thing| thing.ship().is_some()) {
                let (cells, axes) = (self.cells_after(time)?, self.rule_on_surface.axes);
                gained
                    .retain(|thing| thing.ship().is_none() || are_among(&thing.cells_after(time as i64, axes), &cells));
            }
        }
        Ok(())
    }

    /// Names what is gained for good. Active cells that are no machine are only the site of a reaction.
    fn take_made(&mut self, gained: &mut Vec<Thing>) -> Result<Vec<Entry>, Error> {
        let entry = |subject, area| Entry { subject, area, is_of_scene: false };
        let mut made = Vec::new();
        while let Some(index) = gained.iter().position(Thing::is_active) {
            let thing = gained.remove(index);
            let Some(classifier) = &mut self.classifier else {
                made.push(entry(Subject::Cells, thing.area));
                continue;
            };
            if let Some(Machine { subject, cells, .. }) = classifier.machine_around(&thing, gained, self.tuning)? {
                gained.retain(|other| !are_among(&other.cells, &cells));
                made.push(entry(subject, Area::around(&cells)));
            }
        }
        made.extend(gained.iter().map(|thing| entry(thing.subject(), thing.area)));
        Ok(made)
    }

    /// The effect, with its positions counted from `origin`, and what else is known if it has settled.
    pub(super) fn effect(&mut self, origin: &Point) -> Result<(Effect, Option<Steady>), Error> {
        let (axes, cells) = (self.rule_on_surface.axes, self.cells_after(0)?);
        let Difference { mut gained, mut lost, machines } = self.difference(&cells)?;
        let mut lost_ships =
            Vec::from_iter(lost.extract_if(.., |lost| lost.what.ship().is_some()).map(|lost| lost.what));
        let [gained_trains, lost_trains] = [&gained, &lost_ships].map(|things| trains(things));
        let periods = lost_trains.iter().chain(&gained_trains).map(|train| train.period);
        let period =
            self.common_period(&gained, machines.iter().map(|lost| lost.what.period).chain(periods).flatten())?;
        let takes_stream =
            machines.is_empty() && gained_trains.is_empty() && lost_trains.iter().any(|train| train.period.is_some());
        let period = if takes_stream { self.multiple_that_repeats(period)? } else { period };

        let (later, alone_later) = (self.cells_after(period)?, self.alone(self.limit + period)?);
        let is_later_alone = |thing: &Thing| thing.cells.iter().all(|cell| alone_later.contains(&cell.cell().point()));
        // Round a board a lone spaceship comes back to its place too.
        let may_stream = |ship: &Thing| !axes.is_closed() || ship.cells_after(period as i64, axes) != ship.cells;
        let stopped_streams = take_streams(&mut lost_ships, &lost_trains, period, |ship| {
            let has_left_board = !axes.contains(ship.area.first);
            (has_left_board || may_stream(ship)) && is_later_alone(ship) && !are_among(&ship.cells, &later)
        });
        let all_gained = gained.clone();
        let made_streams = take_streams(&mut gained, &gained_trains, period, |ship| {
            may_stream(ship) && are_among(&ship.cells, &later) && !is_later_alone(ship)
        });

        let ships = || gained.iter().filter(|thing| thing.ship().is_some());
        let is_settled = gained.iter().all(|thing| are_among(&thing.cells_after(period as i64, axes), &later))
            && lost.iter().all(|lost| !lost.what.is_active() || is_later_alone(&lost.what))
            && (axes.is_closed() || !self.is_any_hit(ships(), &all_gained, &cells));
        let mut made = Vec::new();
        if is_settled {
            if axes.is_closed() {
                self.drop_passing_ships(&mut gained, period)?;
            }
            let fixed = gained.iter().filter(|thing| thing.is_fixed());
            if gained.iter().any(Thing::is_active) || self.is_any_hit(fixed, &all_gained, &cells) {
                self.drop_workings(&mut gained, &mut lost, period)?;
            }
            made = self.take_made(&mut gained)?;
        } else {
            // What is half there may be at work, and is not yet known to be lost.
            let is_gone = |thing: &Thing| 2 * count_among(&thing.cells, &cells) <= thing.cells.len();
            lost.retain(|lost| lost.what.is_fixed() && is_gone(&lost.what));
        }

        let entry =
            |thing: &Thing, owner| Entry { subject: thing.subject(), area: thing.area, is_of_scene: owner == SCENE };
        let wrecks = machines.into_iter().map(|Lost { what, owner }| Entry {
            area: Area::around(&what.cells),
            subject: what.subject,
            is_of_scene: owner == SCENE,
        });
        let mut destroyed = Vec::from_iter(wrecks.chain(lost.iter().map(|lost| entry(&lost.what, lost.owner))));
        let mut stopped = Vec::from_iter(lost_ships.iter().map(|ship| entry(ship, SCENE)));
        let mut moved = take_moved(&mut made, &mut destroyed);
        moved.extend(take_moved(&mut made, &mut stopped));
        stopped.extend(stopped_streams);
        made.extend(made_streams.into_iter().filter(|_| is_settled));

        let harms_scene = destroyed.iter().any(|entry| entry.is_of_scene);
        let [made, destroyed, stopped, moved] = [made, destroyed, stopped, moved]
            .map(|entries| tally(entries.into_iter().map(|entry| (entry.subject, entry.area.rect_from(origin)))));
        let lost = lost.into_iter().map(|lost| lost.what).filter(Thing::is_fixed).chain(lost_ships).collect();
        let steady = is_settled.then_some(Steady { period, gained, lost });
        Ok((Effect { is_settled, made, destroyed, stopped, moved, harms_scene }, steady))
    }

    /// Whether at some age the gained objects are as they will always be, and all else that differs is as it is whole
    /// periods later.
    pub(super) fn is_steady_at(&mut self, steady: &Steady, age: u64) -> Result<bool, Error> {
        let (axes, time) = (self.rule_on_surface.axes, age as i64 - self.limit as i64);
        let forecast = |things: &[Thing], time| {
            let mut cells = Vec::from_iter(things.iter().flat_map(|thing| thing.cells_after(time, axes)));
            let count = cells.len();
            cells.sort_unstable();
            cells.dedup_by_key(|cell| cell.cell());
            (pattern_of(&cells), count == cells.len())
        };
        let (cells, (gained, are_apart)) = (self.both.at(age)?, forecast(&steady.gained, time));
        if !are_apart || &cells & &gained != gained {
            return Ok(false);
        }
        let others = (cells - gained) - (self.alone(age)? - forecast(&steady.lost, time).0);
        if others.is_empty() {
            return Ok(true);
        }
        let phase = time.rem_euclid(steady.period as i64);
        let later = self.both.at(self.limit + phase as u64)? - forecast(&steady.gained, phase).0;
        Ok((others - later).is_empty())
    }
}
