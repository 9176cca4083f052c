//! Finds the lifespan of a soup on a board, by replaying the short stretch in which it settled.

use super::boards::{Boards, ROOM, SAFE_GENERATIONS, STEP};
use crate::analysis::cycle::Group;
use crate::analysis::history::Forecast;
use crate::kernel::RANGE;
use crate::model::area::Area;
use crate::model::state_cell::StateCell;

const BOARD: usize = 0;

fn cells_at<'a>(groups: impl IntoIterator<Item = &'a Group>, time: i64) -> Vec<StateCell> {
    let mut cells = Vec::from_iter(groups.into_iter().flat_map(|group| group.cells(time)));
    cells.sort_unstable();
    cells
}

/// Whether some cells, in any order, are those of some groups.
fn agrees<'a>(cells: &mut [StateCell], groups: impl Iterator<Item = &'a Group> + Clone, time: i64) -> bool {
    cells.len() == groups.clone().map(|group| group.cells(time).len()).sum::<usize>() && {
        cells.sort_unstable();
        *cells == cells_at(groups, time)
    }
}

/// The cells of one sorted list that another lacks.
fn without<'a>(cells: &'a [StateCell], others: &'a [StateCell]) -> impl Iterator<Item = StateCell> {
    cells.iter().copied().filter(|cell| others.binary_search(cell).is_err())
}

fn within(area: Area, cells: &[StateCell]) -> Vec<StateCell> {
    cells.iter().copied().filter(|cell| area.overlaps(Area::of(cell.cell()))).collect()
}

/// The first age from which a forecast holds for good, given the cells at some ages in rising order. It is no earlier
/// than the first of those. There is none if it takes more than a replay on a board.
pub(super) fn lifespan(boards: &mut Boards, forecast: &Forecast, known: &mut [(u64, Vec<StateCell>)]) -> Option<u64> {
    let mut until = forecast.age;
    for (age, cells) in known.iter_mut().rev() {
        if !agrees(cells, forecast.groups.iter(), forecast.time(*age)) {
            until = replay(boards, forecast, cells, *age..until)?;
            break;
        }
        until = *age;
    }
    // A passing spaceship can raise a spark that leaves no trace.
    forecast.disturbances(until).is_empty().then_some(until)
}

/// The first age that is as forecast, given the cells at the start of `ages`, which are not. Those at its end are.
fn replay(
    boards: &mut Boards,
    forecast: &Forecast,
    cells: &mut [StateCell],
    ages: std::ops::Range<u64>,
) -> Option<u64> {
    let (start, room) = (forecast.time(ages.start), ROOM.widened(-((ages.end - ages.start) as i64)));
    let is_inside = |group: &&Group| group.cells(start).all(|cell| room.overlaps(Area::of(cell.cell())));
    let (near, far): (Vec<_>, Vec<_>) = forecast.groups.iter().partition(is_inside);
    // Spaceships that have left are not replayed.
    cells.sort_unstable();
    let far_cells = cells_at(far.iter().copied(), start);
    let first = Vec::from_iter(without(cells, &far_cells));
    if first.len() + far_cells.len() != cells.len() || within(room, &first).len() != first.len() {
        return None;
    }
    let load = |boards: &mut Boards| {
        boards.clear(BOARD);
        boards.toggle(BOARD, first.iter().map(|cell| cell.cell()));
    };

    load(boards);
    let mut list = Vec::new();
    let mut settled = ages.start;
    loop {
        // What is left out must not be met within the step, even if both go at the speed of light.
        let reach = boards.extent(BOARD).map(|extent| extent.widened(2 * (STEP as i64 + RANGE)));
        let is_met = |cell: StateCell| reach.is_some_and(|reach| reach.contains(cell.cell()));
        if settled >= ages.end || far.iter().any(|group| group.cells(forecast.time(settled)).any(is_met)) {
            return None;
        }
        boards.advance(STEP as u64);
        settled += STEP as u64;
        let time = forecast.time(settled);
        if boards.population(BOARD) as usize == near.iter().map(|group| group.cells(time).len()).sum::<usize>() {
            boards.list(BOARD, &mut list);
            if agrees(&mut list, near.iter().copied(), time) {
                break;
            }
        }
    }

    // A board cannot stop within its last step, so the cells around what differs before it are stepped as a list.
    let before = settled - STEP as u64;
    load(boards);
    for age in (ages.start..before).step_by(SAFE_GENERATIONS) {
        boards.advance((before - age).min(SAFE_GENERATIONS as u64));
    }
    list = first.clone();
    if before > ages.start {
        boards.list(BOARD, &mut list);
        list.sort_unstable();
    }
    let expected = cells_at(near.iter().copied(), forecast.time(before));
    let area =
        Area::around(&Vec::from_iter(without(&list, &expected).chain(without(&expected, &list)))).widened(STEP as i64);
    let mut local = within(area.widened(STEP as i64), &list);
    let is_as_forecast = |&age: &u64| {
        local = forecast.rule_on_surface.step(forecast.time(age - 1), &local);
        within(area, &local) == within(area, &cells_at(near.iter().copied(), forecast.time(age)))
    };
    (before + 1..settled).find(is_as_forecast).or(Some(settled))
}
