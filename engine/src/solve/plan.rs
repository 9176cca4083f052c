//! The searches that suit each question.

use std::collections::VecDeque;
use std::sync::Arc;

use super::builder::{Builder, area_within_limit, image};
use super::learning::{Habits, Learning};
use super::lookahead::Lookahead;
use super::periodic::{Keep, Periodic, Scope};
use super::phases::Sweep;
use super::portfolio::{Portfolio, Scout, Team};
use super::problem::Problem;
use super::question::Question;
use super::strips::Strips;
use crate::model::Transform::{self, FlipAntidiagonal, FlipDiagonal, FlipHorizontal, FlipVertical, Rotate180};
use crate::model::area::{Area, Cell};
use crate::system::{Error, Tuning, memory};

/// The learning searches, and the rounds after which each joins. Most questions fall to the first before the others
/// could repay their share.
const LEARNERS: [(Habits, usize); 4] =
    [(Habits::FINDER, 0), (Habits::PROVER, 60), (Habits::SECOND_FINDER, 200), (Habits::COUNTER, 200)];
/// The learning searches under a bound on population, or around known cells. Both begin at once.
const COUNTING_LEARNERS: [(Habits, usize); 2] = [(Habits::COUNTER, 0), (Habits::FINDER, 0)];
/// A sweep across a ship's course meets it at every distance along that, which costs as much as so many more cells in
/// the front. A sweep is worth trying if it is less than that much broader than the best.
const SIDEWAYS: usize = 3;
/// The share of the work for strips, where a sweep that backtracks has 2. That is only quicker by luck, and soon.
const SHARE_OF_STRIPS: u64 = 6;

/// The memory for the searches that grow. The other half is for the problem.
fn memory_to_grow(tuning: &Tuning) -> u64 {
    memory::cache_budget(tuning.memory) / 2
}

fn learners(
    problem: Arc<Problem>,
    learners: &[(Habits, usize)],
    memory: u64,
    tuning: &Tuning,
) -> Result<Vec<Team>, Error> {
    let memory = memory / learners.len() as u64;
    let team = |&(habits, delay)| Team::new(Learning::new(problem.clone(), habits, memory), 1).joining_after(delay);
    learners.iter().map(|learner| tuning.control.check().map(|()| team(learner))).collect()
}

impl Periodic {
    /// The sweeps that are worth trying, the most promising first. What counts most is a narrow front.
    pub(super) fn sweeps(&self, scope: &Scope) -> Vec<Sweep> {
        let ([width, height], Cell { x, y }) = (scope.area.size(), self.step());
        // A ship is far quicker to find from its front than from its back.
        let (down, right) =
            (Cell { x: 0, y: if y > 0 { -1 } else { 1 } }, Cell { x: if x > 0 { -1 } else { 1 }, y: 0 });
        let breadth = |cells: usize, mirror: Transform, is_sideways: bool| {
            cells.div_ceil(if scope.transforms.contains(&mirror) { 2 } else { 1 })
                + if is_sideways { SIDEWAYS } else { 0 }
        };
        let mut sweeps = [
            (breadth(width, FlipHorizontal, y.abs() < x.abs()), Sweep { along: down, across: right }),
            (breadth(height, FlipVertical, x.abs() < y.abs()), Sweep { along: right, across: down }),
        ];
        sweeps.sort_by_key(|&(breadth, _)| breadth);
        let [(least, best), (other_breadth, other)] = sweeps;
        let is_mirror_image = other_breadth == least && x.abs() == y.abs();
        if other_breadth < least + SIDEWAYS && !is_mirror_image { vec![best, other] } else { vec![best] }
    }

    /// The boxes that grow from the live cells, or else from the middle, and that have the symmetry of the whole.
    fn smaller_boxes(&self, whole: &Scope) -> Vec<Area> {
        let alive = self.world.pattern().bounds().and_then(|bounds| area_within_limit(&bounds, 1).ok());
        let seed = alive.unwrap_or(Area::of(whole.area.middle()));
        let grown = |by: i64| Area { last: seed.widened(by - by / 2).last, ..seed.widened(by / 2) };
        let longest = whole.area.size().into_iter().max().unwrap_or(0) as i64;
        let mut areas = Vec::from_iter((2..2 * longest).filter_map(|by| grown(by).intersection(whole.area)));
        areas.dedup();
        areas.retain(|area| {
            let corners = |&turn| [area.first, area.last].map(|corner| image(corner, turn, whole.area));
            whole.transforms.iter().flat_map(corners).all(|corner| area.contains(corner))
        });
        areas
    }

    /// The symmetries that a solution in an area may have besides those that were asked for.
    fn further_symmetries(&self, whole: &Scope, area: Area) -> Vec<Transform> {
        let [width, height] = area.size();
        let mut turns = vec![FlipHorizontal, Rotate180];
        // In a square in which nothing has a direction, the others give the same patterns turned.
        let is_round = width == height && self.step() == Cell::default() && whole.transforms.is_empty();
        turns.extend((width == height).then_some(FlipDiagonal));
        turns.extend((!is_round).then_some(FlipVertical));
        turns.extend((width == height && !is_round).then_some(FlipAntidiagonal));
        turns.retain(|turn| {
            let keeps_course = turn.point(&self.movement) == self.movement;
            keeps_course && self.world.rule().has_symmetry(*turn) && !whole.transforms.contains(turn)
        });
        turns
    }

    /// Smaller and more symmetric parts of the box, the cheapest first. The time grows exponentially with the cells, so
    /// all of these together cost little beside the whole.
    fn narrower(&self, whole: &Scope) -> Vec<Scope> {
        let (mut scopes, is_free) = (Vec::new(), self.is_free());
        for area in self.smaller_boxes(whole) {
            let further = if is_free { self.further_symmetries(whole, area) } else { Vec::new() };
            let with = |turn: Option<Transform>| Scope {
                area,
                transforms: whole.transforms.iter().copied().chain(turn).collect(),
            };
            scopes.extend([None].into_iter().chain(further.into_iter().map(Some)).map(with));
        }
        let cost = |scope: &Scope| scope.area.cell_count() >> (scope.transforms.len() - whole.transforms.len());
        scopes.retain(|scope| 5 * cost(scope) <= 3 * cost(whole));
        scopes.sort_by_key(cost);
        scopes
    }

    fn portfolio(&self, symmetry: &[Transform], keep: Keep, tuning: &Tuning) -> Result<Portfolio<'_>, Error> {
        let (builder, whole) = (Builder::new(&self.world, tuning)?, self.scope(symmetry)?);
        let (mut teams, mut scouts, sweeps) = (Vec::new(), VecDeque::<Scout>::new(), self.sweeps(&whole));
        let problem = Arc::new(self.problem(builder.clone(), &whole, sweeps[0], keep)?);
        teams.push(Team::new(Lookahead::new(problem.clone()), 2));
        if keep == Keep::All {
            return Ok(Portfolio::new(teams, scouts, tuning));
        }
        for &sweep in &sweeps[1..] {
            teams.push(Team::new(Lookahead::new(self.problem(builder.clone(), &whole, sweep, keep)?.into()), 1));
        }
        let mut memory = memory_to_grow(tuning);
        if keep == Keep::Any && self.is_primitive_ship() {
            // With known cells, the other half is for learning.
            memory /= if self.is_free() { 1 } else { 2 };
            teams.extend(Strips::new(problem.clone(), memory).map(|strips| Team::new(strips, SHARE_OF_STRIPS)));
        }
        // What known cells rule out lies near them, where a sweep comes late and a learning search goes at once.
        if !self.is_free() {
            teams.extend(learners(problem, &COUNTING_LEARNERS, memory, tuning)?);
        }
        for scope in self.narrower(&whole) {
            let builder = builder.clone();
            scouts.push_back(Box::new(move || {
                let problem = self.problem(builder, &scope, self.sweeps(&scope)[0], keep)?;
                Ok(Team::new(Lookahead::new(problem.into()), 1))
            }));
        }
        Ok(Portfolio::new(teams, scouts, tuning))
    }
}

impl Question {
    /// To list all solutions it has a single search, so that none comes twice.
    pub(super) fn portfolio(
        &self,
        symmetry: &[Transform],
        keep: Keep,
        tuning: &Tuning,
    ) -> Result<Portfolio<'_>, Error> {
        let team = match (self, keep) {
            (Self::Periodic(periodic), _) => return periodic.portfolio(symmetry, keep, tuning),
            (_, Keep::Any) => &LEARNERS[..],
            (_, Keep::EachPhase) => &COUNTING_LEARNERS,
            (_, Keep::All) => &LEARNERS[..1],
        };
        let teams = learners(self.problem(symmetry, tuning)?.into(), team, memory_to_grow(tuning), tuning)?;
        Ok(Portfolio::new(teams, VecDeque::new(), tuning))
    }
}
