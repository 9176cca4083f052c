//! Finds the engine of a pattern that grows linearly: the gun or the puffer, without all that it has made.
//!
//! What an engine has made would repeat if it were left alone, and the engine would not. So the engine is the cells that
//! are in no object. Its period is a time after which each of those cells is seen again with the same surroundings, in
//! its place or moved. Its output is the objects that there are more of after that time.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::Growth;
use crate::analysis::cells::{MAX_LISTED, cells_of};
use crate::analysis::classifier::Classifier;
use crate::analysis::cycle::Group;
use crate::analysis::groups::Effort;
use crate::analysis::object::speed;
use crate::analysis::runner::later;
use crate::analysis::{Kind, Object};
use crate::model::World;
use crate::model::area::Cell;
use crate::model::state_cell::StateCell;
use crate::system::Error;

/// For each part of an engine, how far its cells move in a period. A part that stretches has several.
type Shifts = Vec<Vec<Cell>>;

/// How far the surroundings of a cell reach.
const RADIUS: i64 = 8;
/// An engine may take up to this many periods of the population, as when it turns into its mirror image on the way.
const MAX_MULTIPLES: u64 = 16;
/// At so many times in a period an engine is looked for. One that is made of gliders and reflectors can pass for objects.
const PHASES_TRIED: u64 = 16;
/// How hard to look for objects: at first for common ones, and then for large spaceships such as Corderships.
const EFFORTS: [Effort; 2] = [Effort { cells: 4, generations: 32 }, Effort { cells: 16, generations: 256 }];

/// The sorted cells of a generation, and of those one and two candidate periods later. The third keeps two engines that
/// have changed places from passing for movement.
struct Snapshots([Vec<StateCell>; 3]);

/// The cells of one row around a cell.
fn row(cells: &[StateCell], middle: Cell) -> &[StateCell] {
    let reach = Cell { x: RADIUS, y: 0 };
    let cells = &cells[cells.partition_point(|cell| cell.cell() < middle - reach)..];
    &cells[..cells.iter().take_while(|cell| cell.cell() <= middle + reach).count()]
}

impl Snapshots {
    /// Whether the surroundings of a cell move by `shift` in each period.
    fn moves(&self, cell: Cell, shift: Cell) -> bool {
        let [now, later @ ..] = &self.0;
        later.iter().zip([shift, shift * 2]).all(|(later, shift)| {
            (0..=RADIUS).chain(-RADIUS..0).map(|y| cell + Cell { x: 0, y }).all(|middle| {
                row(now, middle).iter().map(|&cell| cell + shift).eq(row(later, middle + shift).iter().copied())
            })
        })
    }

    /// How far each part of an engine moves in a period; `None` if some of its cells are not seen again within `reach`.
    fn shifts_of_parts(&self, parts: &[Vec<StateCell>], reach: i64) -> Option<Shifts> {
        let cells: Vec<_> = parts.iter().flatten().map(|cell| cell.cell()).collect();
        let shifts = self.shifts(&cells, reach)?;
        let of_part = |part: &Vec<StateCell>| {
            let moves_so = |&shift: &Cell| part.iter().any(|cell| self.moves(cell.cell(), shift));
            let stays = Some(Cell::default()).filter(moves_so);
            // The cells of a wick fit shifts that are not their own, so only those that do not stay tell.
            let needs = |&shift: &Cell| {
                part.iter().any(|cell| !self.moves(cell.cell(), Cell::default()) && self.moves(cell.cell(), shift))
            };
            stays.into_iter().chain(shifts.iter().copied().filter(needs)).collect()
        };
        Some(parts.iter().map(of_part).collect())
    }

    /// The shifts of the cells that do not stay.
    fn shifts(&self, engine: &[Cell], reach: i64) -> Option<Vec<Cell>> {
        let mut moving: Vec<_> = engine.iter().copied().filter(|&cell| !self.moves(cell, Cell::default())).collect();
        let mut shifts = Vec::new();
        while let Some(&first) = moving.first() {
            let candidates = self.0[1].iter().map(|cell| cell.cell() - first);
            let fitting =
                candidates.filter(|&shift| shift.x.abs().max(shift.y.abs()) <= reach && self.moves(first, shift));
            // A piece of a wick fits in many places, and the right one is that which suits its neighbours too.
            let shift = fitting.max_by_key(|&shift| moving.iter().filter(|&&cell| self.moves(cell, shift)).count())?;
            moving.retain(|&cell| !self.moves(cell, shift));
            shifts.push(shift);
        }
        Some(shifts)
    }
}

/// A generation, parted into objects and the engine.
pub(super) struct Survey {
    pub(super) world: World,
    pub(super) groups: Vec<Group>,
    /// The parts of the engine.
    pub(super) parts: Vec<Vec<StateCell>>,
}

/// What repeats in a pattern that grows linearly.
pub(super) struct Engine {
    pub(super) period: u64,
    /// Two generations that are a period apart.
    pub(super) survey: Survey,
    pub(super) next: Survey,
    /// For each part of the first, how far its cells move in a period.
    pub(super) shifts: Shifts,
}

impl Engine {
    /// Whether objects account for all of the growth. They do not for a wick.
    fn is_accounted(&self) -> bool {
        let cells = |survey: &Survey| survey.parts.iter().map(Vec::len).sum::<usize>();
        cells(&self.next) == cells(&self.survey)
    }

    /// Fills in the kind and the figures of a growth.
    pub(super) fn describe(&self, growth: Growth) -> Growth {
        let mut shifts: Vec<_> = self.shifts.concat();
        shifts.retain(|&shift| shift != Cell::default());
        shifts.sort_unstable();
        shifts.dedup();
        let output = self.next.gains(&self.survey);
        let leaves_spaceships =
            self.is_accounted() && output.iter().all(|(object, _)| object.kind() == Kind::Spaceship);
        let (kind, displacement) = match shifts[..] {
            [] => (Kind::Gun, Some((0, 0))),
            [shift, ..] => {
                let kind = if leaves_spaceships { Kind::Rake } else { Kind::Puffer };
                (kind, (shifts.len() == 1).then_some((shift.x, shift.y)))
            }
        };
        let is_hexagonal = self.survey.world.rule().is_hexagonal();
        let mut speeds = shifts.iter().map(|&shift| speed(shift, self.period, is_hexagonal));
        let speed = speeds.next().filter(|first| speeds.all(|other| other == *first)).flatten();
        Growth { kind, period: Some(self.period), displacement, speed, output, ..growth }
    }
}

impl Survey {
    /// The objects that it has more of than an earlier one.
    fn gains(&self, earlier: &Survey) -> Vec<(Object, u64)> {
        let mut counts = BTreeMap::new();
        for (survey, sign) in [(self, 1), (earlier, -1)] {
            for (object, _) in survey.groups.iter().flat_map(|group| group.objects_at(0)) {
                counts.entry(object.apgcode()).or_insert((object, 0i64)).1 += sign;
            }
        }
        let gained = counts.into_values().filter(|&(_, count)| count > 0);
        let mut gains: Vec<_> = gained.map(|(object, count)| (object.clone(), count as u64)).collect();
        gains.sort_by_key(|&(_, count)| Reverse(count));
        gains
    }
}

impl Classifier {
    fn survey(&mut self, world: &World, age: u64, effort: Effort) -> Result<Survey, Error> {
        let world = later(world, age, &self.runner.after(world, age)?);
        let (groups, parts) = self.groups_and_rest(&cells_of(world.pattern())?, effort)?;
        Ok(Survey { world, groups, parts })
    }

    /// The shifts of an engine, if this is a period of it.
    fn shifts(&mut self, survey: &Survey, period: u64) -> Result<Option<Shifts>, Error> {
        if !period.is_multiple_of(self.rule_on_surface.rule_period()) {
            return Ok(None);
        }
        let states =
            [survey.world.pattern(), &self.runner.after(&survey.world, period)?, &self.runner.advance(period)?];
        let [now, next, last] = states.map(cells_of);
        Ok(Snapshots([now?, next?, last?]).shifts_of_parts(&survey.parts, period as i64))
    }

    /// The first of some candidates that is a period of the engine, with its shifts.
    fn first_period(
        &mut self,
        survey: &Survey,
        mut periods: impl Iterator<Item = u64>,
    ) -> Result<Option<(u64, Shifts)>, Error> {
        let try_one = |period| Some(self.shifts(survey, period).transpose()?.map(|shifts| (period, shifts)));
        periods.find_map(try_one).transpose()
    }

    fn engine_with(&mut self, world: &World, period: u64, effort: Effort) -> Result<Option<Engine>, Error> {
        let step = period.div_ceil(PHASES_TRIED).next_multiple_of(self.rule_on_surface.rule_period());
        let mut surveys = (0..period).step_by(step as usize).map(|age| self.survey(world, age, effort));
        let has_engine =
            |survey: &Result<Survey, Error>| survey.as_ref().map_or(true, |survey| !survey.parts.is_empty());
        let Some(survey) = surveys.find(has_engine).transpose()? else { return Ok(None) };
        let Some(found) = self.first_period(&survey, (1..=MAX_MULTIPLES).map(|times| times * period))? else {
            return Ok(None);
        };
        // What the engine has left may have lengthened the period of the population.
        let divisors = (1..found.0).filter(|divisor| found.0 % divisor == 0);
        let (period, shifts) = self.first_period(&survey, divisors)?.unwrap_or(found);

        let next = self.survey(&survey.world, period, effort)?;
        Ok(Some(Engine { period, survey, next, shifts }))
    }

    /// The engine of a world whose start-up is over, and whose population is linear with this period.
    pub(super) fn engine_of(&mut self, world: &World, period: u64) -> Result<Option<Engine>, Error> {
        let mut first = None;
        for effort in EFFORTS.into_iter().filter(|_| world.pattern().population() <= MAX_LISTED.into()) {
            match self.engine_with(world, period, effort)? {
                Some(engine) if engine.is_accounted() => return Ok(Some(engine)),
                // A wick is never made of objects, whatever the effort, so the first result is kept.
                found => first = first.or(found),
            }
        }
        Ok(first)
    }
}
