//! Runs soups until they have settled: several at once on small boards, and alone in a universe those that outgrow or
//! outlast their board.

use super::Search;
use super::boards::{BOARDS, Boards, ROOM};
use super::checks::{COUNT_INTERVAL, FIRST_PATIENT_CHECK, Schedule};
use super::lifespan::lifespan;
use super::outcome::{Outcome, Recent, Settled};
use super::source::Soup;
use crate::analysis::history::Forecast;
use crate::analysis::{Analysis, MAX_LIMIT, Trend, cells_of, pattern_of};
use crate::kernel::{Kernel, RANGE};
use crate::model::state_cell::StateCell;
use crate::model::{Pattern, Rule, World};
use crate::search::ash::{AshCounter, Check};
use crate::search::bitmap::Bitmap;
use crate::search::escapes::Escaped;
use crate::system::{Error, Tuning};
use crate::universe::Universe;

/// What is further than this from a soup at a count is not in contact with it before the next.
const REACH: i64 = COUNT_INTERVAL as i64 + 2 * RANGE;

/// A younger soup that gains cells may only be slow to settle. By a quarter of this age every soup has left its board.
const MIN_AGE_OF_GROWTH: u64 = 4 * FIRST_PATIENT_CHECK;

#[derive(Default)]
struct SoupOnBoard {
    /// Its place in the search; `None` while the board is free.
    place: Option<u64>,
    age: u64,
    checks: Schedule,
    escaped: Escaped,
    /// Bit n is set if n cells lay apart from the rest at the last count.
    outlying_counts: u64,
    /// Bit n is set once n cells have escaped together.
    escaped_counts: u64,
    recent: Recent,
}

pub(super) struct SoupRunner {
    /// Only for two states.
    boards: Option<Boards>,
    /// The rule on the plane, with no cells.
    world: World,
    tuning: Tuning,
    pub(super) counter: AshCounter,
    limit: u64,
    /// A scratch buffer.
    list: Vec<StateCell>,
    bitmap: Bitmap,
}

impl SoupRunner {
    pub(super) fn new(rule: &Rule, limit: u64, tuning: &Tuning) -> Result<Self, Error> {
        Ok(Self {
            boards: rule.is_binary().then(|| Boards::new(&Kernel::new(rule, tuning.simd)?)).transpose()?,
            world: World::default().with_rule(rule.clone()),
            tuning: tuning.clone(),
            counter: AshCounter::new(rule, tuning)?,
            // Under a rule that alternates, objects are looked for in even generations.
            limit: limit.min(MAX_LIMIT) & !u64::from(rule.alternates()),
            list: Vec::new(),
            bitmap: Bitmap::new(ROOM),
        })
    }

    /// Runs soups, each given with its place in the search, and tells `report` what becomes of each, in any order.
    /// `recent` says which of its generations to keep.
    pub(super) fn run(
        &mut self,
        soups: impl Iterator<Item = (u64, Soup)>,
        recent: impl Fn() -> Recent,
        mut report: impl FnMut(u64, Outcome),
    ) -> Result<(), Error> {
        self.counter.free_memory()?;
        let Some(mut boards) = self.boards.take() else {
            for (place, soup) in soups {
                report(place, self.run_alone(soup.pattern(), 0, recent())?);
            }
            return Ok(());
        };
        let result = self.run_on_boards(&mut boards, soups.fuse(), recent, report);
        self.boards = Some(boards);
        result
    }

    fn run_on_boards(
        &mut self,
        boards: &mut Boards,
        mut soups: impl Iterator<Item = (u64, Soup)>,
        recent: impl Fn() -> Recent,
        mut report: impl FnMut(u64, Outcome),
    ) -> Result<(), Error> {
        let mut runs: [SoupOnBoard; BOARDS] = Default::default();
        (0..BOARDS).for_each(|board| boards.clear(board));
        loop {
            for (board, run) in runs.iter_mut().enumerate() {
                while run.place.is_none()
                    && let Some((place, soup)) = soups.next()
                {
                    match soup.cells_within(ROOM)?.filter(|_| self.stays_on_board(0)) {
                        Some(cells) => {
                            boards.toggle(board, cells.iter().copied());
                            *run = SoupOnBoard { place: Some(place), recent: recent(), ..SoupOnBoard::default() };
                        }
                        None => report(place, self.run_alone(soup.pattern(), 0, recent())?),
                    }
                }
            }
            if runs.iter().all(|run| run.place.is_none()) {
                return Ok(());
            }
            boards.advance(COUNT_INTERVAL);
            self.tuning.control.check()?;
            for (board, run) in runs.iter_mut().enumerate() {
                run.age += COUNT_INTERVAL;
                if let Some(place) = run.place
                    && let Some(outcome) = self.check_soup(boards, board, run)?
                {
                    report(place, outcome);
                    boards.clear(board);
                    run.place = None;
                }
            }
        }
    }

    /// Catagolue's code for each growing object of an unsettled soup, as far as they show by the end of its run.
    pub(super) fn growth_codes(&self, soup: &Soup, trend: &Trend) -> Result<Vec<String>, Error> {
        if trend.is_near_a_line() {
            let analysis = Analysis { limit: trend.last_age(), tuning: self.tuning.clone() };
            let growth = analysis.growth(&self.world.clone().with_pattern(soup.pattern()))?;
            if let Some(growth) = growth.filter(|growth| !growth.codes.is_empty()) {
                return Ok(growth.codes);
            }
        }
        let is_telling = trend.last_age() >= MIN_AGE_OF_GROWTH || has_exploded(trend);
        Ok(Vec::from_iter(trend.code_of_irregular_growth(has_exploded(trend)).filter(|_| is_telling).map(String::from)))
    }

    /// The lifespan that a census would give for a soup that has settled, unless it is soon seen to be under `least`.
    pub(super) fn lifespan(
        &mut self,
        soup: &Soup,
        mut recent: Recent,
        forecast: &Forecast,
        least: u64,
    ) -> Result<Option<u64>, Error> {
        if let Some(boards) = &mut self.boards {
            let oldest = recent.kept.first().map_or(forecast.age, |(age, _)| *age);
            let mut found = lifespan(boards, forecast, &mut recent.kept);
            if found == Some(oldest) && oldest >= least {
                found = soup.cells_within(ROOM)?.and_then(|cells| {
                    let start = cells.iter().map(|&cell| StateCell::new(cell, 1)).collect();
                    recent.kept.insert(0, (0, start));
                    lifespan(boards, forecast, &mut recent.kept)
                });
            }
            if let Some(age) = found {
                return Ok(Some(age).filter(|&age| age >= least));
            }
        }
        self.counter.lifespan(recent.with_start(soup), forecast).map(Some)
    }

    fn stays_on_board(&self, age: u64) -> bool {
        age + COUNT_INTERVAL < self.limit.min(FIRST_PATIENT_CHECK)
    }

    /// Lists all the cells of a soup, in no order.
    fn list_soup(&mut self, boards: &Boards, board: usize, run: &SoupOnBoard) {
        boards.list(board, &mut self.list);
        self.list.extend(run.escaped.cells(run.age));
    }

    /// Checks a soup on a board after a count, and returns its outcome if it is done. One that must leave the board is
    /// run to its end.
    fn check_soup(
        &mut self,
        boards: &mut Boards,
        board: usize,
        run: &mut SoupOnBoard,
    ) -> Result<Option<Outcome>, Error> {
        let must_move = !self.stays_on_board(run.age) || !self.move_ships(boards, board, run)?;
        let is_kept = run.recent.wants(run.age);
        if must_move || is_kept {
            self.list_soup(boards, board, run);
        }
        if is_kept {
            run.recent.keep(run.age, &self.list);
        }
        if must_move {
            return self.run_alone(pattern_of(&self.list), run.age, std::mem::take(&mut run.recent)).map(Some);
        }
        let changes = boards.changes(board);
        let Some(check) = run.checks.after_count(run.age, changes, changes == 0, self.limit) else { return Ok(None) };
        boards.draw(board, &mut self.bitmap);
        let mut ash = self.counter.check_bitmap(&mut self.bitmap, &run.escaped, run.age)?;
        if ash.is_none() && !matches!(check, Check::Quick) {
            self.list_soup(boards, board, run);
            self.list.sort_unstable();
            ash = self.counter.check(&self.list, check)?;
        }
        Ok(ash.map(|ash| Outcome::Settled(Settled { age: run.age, ash, recent: std::mem::take(&mut run.recent) })))
    }

    /// Takes spaceships that have got away off a board, and puts back those that the soup might reach by the next count.
    /// Returns whether the board has room for that.
    fn move_ships(&mut self, boards: &mut Boards, board: usize, run: &mut SoupOnBoard) -> Result<bool, Error> {
        while let Some(extent) = boards.extent(board) {
            if !ROOM.encloses(extent) {
                return Ok(false);
            }
            let Some(index) = run.escaped.find_near(run.age, extent.widened(REACH)) else { break };
            let Some(ship) = run.escaped.recall(index, run.age, ROOM) else { return Ok(false) };
            boards.toggle(board, ship.into_iter().map(StateCell::cell));
        }
        let likely_counts = std::mem::take(&mut run.outlying_counts) | run.escaped_counts;
        for [outliers, rest] in boards.outliers(board) {
            let Some(rest) = rest.area() else { continue };
            // Spaceships keep their number of cells, so only a number that comes again is worth classifying.
            let count = 1u64.unbounded_shl(boards.population_within(board, outliers));
            if likely_counts & count != 0 {
                boards.list_within(board, outliers, &mut self.list);
                if run.escaped.take(&mut self.counter.classifier, &mut self.list, run.age, rest.widened(REACH))? {
                    boards.toggle(board, self.list.iter().map(|cell| cell.cell()));
                    run.escaped_counts |= count;
                }
            }
            run.outlying_counts |= count;
        }
        Ok(true)
    }

    /// Runs a soup to its end in a universe, from an even age.
    fn run_alone(&mut self, cells: Pattern, mut age: u64, mut recent: Recent) -> Result<Outcome, Error> {
        // A universe that was shared among soups would keep HashLife's nodes for all of them.
        let mut universe = Universe::with_tuning(self.world.clone().with_pattern(cells), self.tuning.clone())?;
        let (mut checks, mut trend) = (Schedule::default(), Trend::default());
        while age < self.limit || trend.samples.is_empty() {
            let generations = Schedule::generations_to_count(age).min(self.limit - age);
            universe.advance(generations)?;
            age += generations;
            let population = universe.population()?.saturating_u64();
            trend.samples.push((age, population as i64));
            if has_exploded(&trend) {
                break;
            }
            let check = checks.after_count(age, population, false, self.limit);
            let is_kept = recent.wants(age);
            if check.is_some() || is_kept {
                self.list = cells_of(&universe.pattern()?)?;
            }
            if is_kept {
                recent.keep(age, &self.list);
            }
            if let Some(check) = check
                && let Some(ash) = self.counter.check(&self.list, check)?
            {
                return Ok(Outcome::Settled(Settled { age, ash, recent }));
            }
        }
        Ok(Outcome::Unsettled(trend))
    }
}

pub(super) fn has_exploded(trend: &Trend) -> bool {
    trend.samples.last().is_some_and(|&(_, population)| population as u64 > Search::MAX_CELLS)
}
