//! The values that have been chosen, and all that the rule, the clauses and the bound on population force from them.

use std::sync::Arc;

use super::assignments::{Assignments, Cause};
use super::clauses::Clauses;
use super::problem::{Literal, Problem, Solution, Use, key_of_known};
use super::table::{FALSE, Forced, TRUE, UNKNOWN, WEIGHTS};

#[derive(Clone)]
pub(super) struct Trail {
    pub(super) problem: Arc<Problem>,
    pub(super) assignments: Assignments,
    pub(super) clauses: Clauses,
    /// How many of the true literals have had their consequences drawn. The keys and the population take in only those.
    followed: usize,
    /// For each transition.
    keys: Vec<u16>,
    population: u64,
    /// The literals that make up the population, in order.
    counted: Vec<Literal>,
    max_population: u64,
    /// The greatest weight of a literal.
    heaviest: u64,
    /// Whether there is a conflict that no decision has caused.
    is_hopeless: bool,
    /// A count that grows as the time does, and is the same on every machine.
    pub(super) work: u64,
}

impl Trail {
    pub(super) fn new(problem: Arc<Problem>) -> Self {
        let mut trail = Self {
            assignments: Assignments::new(problem.variables),
            clauses: Clauses::new(problem.variables),
            followed: 0,
            keys: problem.transitions.iter().map(|cells| key_of_known(cells)).collect(),
            population: 0,
            counted: Vec::new(),
            max_population: u64::MAX,
            heaviest: problem.weights[2..].iter().copied().max().unwrap_or(0).into(),
            is_hopeless: false,
            work: 0,
            problem: problem.clone(),
        };
        trail.assignments.assign(Literal::ALIVE, Cause::Decision);
        problem.clauses.iter().for_each(|clause| trail.require(clause, 0));
        trail
    }

    /// Adds a clause whose literals are of so many levels, or 0 for one that is never forgotten. No decision may stand.
    pub(super) fn require(&mut self, clause: &[Literal], levels: u32) {
        debug_assert_eq!(self.assignments.level(), 0);
        let open = Vec::from_iter(clause.iter().copied().filter(|&literal| self.assignments.value(literal) != FALSE));
        match open[..] {
            _ if open.iter().any(|&literal| self.assignments.value(literal) == TRUE) => {}
            [] => self.is_hopeless = true,
            [literal] => self.assignments.assign(literal, Cause::Decision),
            _ => _ = self.clauses.add(&open, levels),
        }
    }

    /// Lowers the bound. A search that asks for causes must have no decision standing.
    pub(super) fn limit_population(&mut self, most: u64) {
        self.max_population = most;
    }

    pub(super) fn solution(&self) -> Solution {
        self.problem.solution(|literal| self.assignments.value(literal) == TRUE)
    }

    /// Draws all consequences, or gives the cause of a conflict.
    pub(super) fn propagate(&mut self) -> Result<(), Cause> {
        // Either is a conflict whose cause no search asks for.
        if self.is_hopeless || self.population > self.max_population {
            return Err(Cause::Population);
        }
        while let Some(&literal) = self.assignments.literals().get(self.followed) {
            self.followed += 1;
            let result = self.follow_rule(literal);
            result.and(self.follow_population(literal))?;
            self.work += self.clauses.follow(literal, &mut self.assignments)?;
        }
        Ok(())
    }

    fn follow_rule(&mut self, literal: Literal) -> Result<(), Cause> {
        let (Problem { table, transitions, uses, .. }, assignments) = (&*self.problem, &mut self.assignments);
        let (uses, side, mut result) = (uses.of(literal.variable()), usize::from(!literal.is_positive()), Ok(()));
        self.work += 1 + uses.len() as u64;
        let (keys, table) = (&mut self.keys[..], &**table);
        // Every key is changed, even after a conflict, since going back undoes them all.
        for &Use { transition, weights } in uses {
            let key = &mut keys[transition as usize];
            *key += weights[side];
            let (forced, conflict) = (table.forced(*key), Err(Cause::Transition(transition, 0)));
            if forced == Forced::default() || result.is_err() {
                continue;
            } else if forced == Forced::CONFLICT {
                result = conflict;
                continue;
            }
            for (place, is_alive) in forced.places() {
                let literal = transitions[transition as usize][place].negated_if(!is_alive);
                match assignments.value(literal) {
                    UNKNOWN => assignments.assign(literal, Cause::Transition(transition, place as u8)),
                    FALSE => result = conflict,
                    _ => {}
                }
            }
        }
        result
    }

    #[inline]
    fn follow_population(&mut self, literal: Literal) -> Result<(), Cause> {
        let weight = self.problem.weights[literal.index()];
        if weight == 0 {
            return Ok(());
        }
        self.population += u64::from(weight);
        self.counted.push(literal);
        let room = self.max_population.checked_sub(self.population).ok_or(Cause::Population)?;
        if room < self.heaviest {
            self.work += self.problem.shown[0].len() as u64 / 4;
            for cell in self.problem.result() {
                if self.assignments.value(cell) == UNKNOWN && u64::from(self.problem.weights[cell.index()]) > room {
                    self.assignments.assign(!cell, Cause::Population);
                }
            }
        }
        Ok(())
    }

    /// Takes back all after so many decisions, and hands each literal to `undone`.
    #[inline]
    pub(super) fn go_back_to(&mut self, level: u32, undone: impl FnMut(Literal)) {
        let Some(start) = self.assignments.end_of_level(level) else { return };
        let (keys, uses) = (&mut self.keys[..], &self.problem.uses);
        for &literal in &self.assignments.literals()[start..self.followed.max(start)] {
            for Use { transition, weights } in uses.of(literal.variable()) {
                keys[*transition as usize] -= weights[usize::from(!literal.is_positive())];
            }
        }
        while let Some(literal) = self.counted.pop_if(|&mut literal| self.assignments.of(literal).level > level) {
            self.population -= u64::from(self.problem.weights[literal.index()]);
        }
        self.followed = self.followed.min(start);
        self.assignments.go_back_to(level, undone);
    }

    /// Goes to the other side of the decision that follows so many, which then counts as forced.
    pub(super) fn flip(&mut self, level: u32) {
        let decision = self.assignments.literals()[self.assignments.end_of_level(level).expect("that decision stands")];
        self.go_back_to(level, drop);
        self.assignments.assign(!decision, Cause::Decision);
    }

    /// The places of some cells of a transition that were known before a position, and that are enough to break the rule
    /// together with the cells in `key`. The latest are left out first, and those that always hold cost nothing.
    fn places_in_conflict(&self, transition: u32, before: u32, mut key: u16) -> u16 {
        let (mut known, mut count) = ([(0, 0, 0); 10], 0);
        for (place, &cell) in self.problem.transitions[transition as usize].iter().enumerate() {
            let (assignment, weight) =
                (self.assignments.of(cell), WEIGHTS[place] * u16::from(self.assignments.value(cell)));
            if weight != 0 && assignment.position < before {
                key += weight;
                known[count] = (assignment.position, weight, place as u16);
                count += usize::from(assignment.level > 0);
            }
        }
        known[..count].sort_unstable_by_key(|&(position, ..)| position);
        let mut places = 0;
        for &(_, weight, place) in known[..count].iter().rev() {
            if self.problem.table.forced(key - weight) == Forced::CONFLICT {
                key -= weight;
            } else {
                places |= 1 << place;
            }
        }
        places
    }

    /// Adds the false literals of a cause: those that force a true literal, or else those that are in conflict.
    pub(super) fn explain(&mut self, cause: Cause, forced: Option<Literal>, out: &mut Vec<Literal>) {
        self.work += 8;
        let (transition, places) = match (cause, forced) {
            (Cause::Cells(transition, places), _) => (transition, places),
            (Cause::Transition(transition, _), None) => (transition, self.places_in_conflict(transition, u32::MAX, 0)),
            (Cause::Transition(transition, place), Some(literal)) => {
                let cell = self.problem.transitions[transition as usize][usize::from(place)];
                let opposite = WEIGHTS[usize::from(place)] * u16::from(self.assignments.value(!cell));
                let places = self.places_in_conflict(transition, self.assignments.of(literal).position, opposite);
                self.assignments.set_cause(literal, Cause::Cells(transition, places));
                (transition, places)
            }
            (Cause::Population, _) => {
                let weight = |literal: Literal| u64::from(self.problem.weights[literal.index()]);
                let mut total = forced.map_or(0, |dead| weight(!dead));
                for &alive in &self.counted {
                    if total > self.max_population {
                        break;
                    }
                    total += weight(alive);
                    out.push(!alive);
                }
                return;
            }
            (Cause::Clause(clause), _) => {
                return out.extend(self.clauses.use_as_cause(clause).filter(|&other| Some(other) != forced));
            }
            (Cause::Decision, _) => return,
        };
        let cells = self.problem.transitions[transition as usize].into_iter().enumerate();
        let needed = cells.filter(|(place, _)| places >> place & 1 == 1);
        out.extend(needed.map(|(_, cell)| cell.negated_if(self.assignments.value(cell) == TRUE)));
    }
}
