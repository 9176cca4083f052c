//! The values that have been chosen, and all that the rule and the bound on population force from them.

use super::problem::{Literal, Problem};
use super::table::{FALSE, Forced, TRUE, Table, UNKNOWN, WEIGHTS};

/// Why a literal is true, or why a set of values cannot be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Cause {
    Decision,
    /// A transition, and the place in it of the cell that was forced.
    Transition(u32, u8),
    /// A transition, and the places of the cells that are enough to force it, once those have been asked for.
    Cells(u32, u16),
    Clause(u32),
    Population,
}

/// A variable's part in a transition: what it adds to the key when it is true, and when it is false.
#[derive(Clone, Copy)]
struct Use {
    transition: u32,
    weights: [u16; 2],
}

#[derive(Clone, Copy)]
pub(super) struct Assignment {
    pub(super) level: u32,
    position: u32,
    pub(super) cause: Cause,
}

pub(super) struct Trail<'a> {
    problem: &'a Problem,
    table: Table,
    /// For each variable.
    uses: Vec<Vec<Use>>,
    is_counted: Vec<bool>,
    assignments: Vec<Assignment>,
    /// The table's digit for each literal.
    values: Vec<u8>,
    /// The literals that are true, in order. The keys and `population` take in the first `followed` of them.
    literals: Vec<Literal>,
    followed: usize,
    keys: Vec<u16>,
    population: Vec<Literal>,
    /// The position of each decision.
    decisions: Vec<usize>,
}

impl<'a> Trail<'a> {
    pub(super) fn new(problem: &'a Problem) -> Self {
        let (mut uses, mut is_counted) = (vec![Vec::new(); problem.variables], vec![false; problem.variables]);
        for (transition, cells) in (0..).zip(&problem.transitions) {
            for (cell, weight) in cells.iter().zip(WEIGHTS) {
                let digits = if cell.is_positive() { [TRUE, FALSE] } else { [FALSE, TRUE] };
                uses[cell.variable()].push(Use { transition, weights: digits.map(|digit| weight * u16::from(digit)) });
            }
        }
        problem.counted.iter().for_each(|&variable| is_counted[variable] = true);
        let mut trail = Self {
            problem,
            table: Table::new(&problem.rule),
            uses,
            is_counted,
            assignments: vec![Assignment { level: 0, position: 0, cause: Cause::Decision }; problem.variables],
            values: vec![UNKNOWN; 2 * problem.variables],
            literals: Vec::new(),
            followed: 0,
            keys: vec![0; problem.transitions.len()],
            population: Vec::new(),
            decisions: Vec::new(),
        };
        trail.assign(Literal::ALIVE, Cause::Decision);
        trail
    }

    pub(super) fn value(&self, literal: Literal) -> u8 {
        self.values[literal.index()]
    }

    pub(super) fn assignment(&self, literal: Literal) -> Assignment {
        self.assignments[literal.variable()]
    }

    /// The number of decisions.
    pub(super) fn level(&self) -> u32 {
        self.decisions.len() as u32
    }

    pub(super) fn literals(&self) -> &[Literal] {
        &self.literals
    }

    /// The literals that hold without the last decision.
    pub(super) fn before_last_decision(&self) -> &[Literal] {
        &self.literals[..self.decisions.last().copied().unwrap_or(0)]
    }

    pub(super) fn assign(&mut self, literal: Literal, cause: Cause) {
        (self.values[literal.index()], self.values[(!literal).index()]) = (TRUE, FALSE);
        self.assignments[literal.variable()] =
            Assignment { level: self.level(), position: self.literals.len() as u32, cause };
        self.literals.push(literal);
    }

    pub(super) fn decide(&mut self, literal: Literal) {
        self.decisions.push(self.literals.len());
        self.assign(literal, Cause::Decision);
    }

    /// The first literal whose consequences have not been drawn.
    pub(super) fn next(&self) -> Option<Literal> {
        self.literals.get(self.followed).copied()
    }

    /// Draws the consequences of [`Trail::next`], or gives the cause of a conflict.
    pub(super) fn follow(&mut self, literal: Literal) -> Result<(), Cause> {
        self.followed += 1;
        let (uses, side) = (std::mem::take(&mut self.uses[literal.variable()]), usize::from(!literal.is_positive()));
        let mut result = Ok(());
        // Every key is changed, even after a conflict, since going back undoes them all.
        for &Use { transition, weights } in &uses {
            let key = &mut self.keys[transition as usize];
            *key += weights[side];
            let forced = self.table.forced(*key);
            if forced != Forced::default() && result.is_ok() {
                result = self.force(transition, forced);
            }
        }
        self.uses[literal.variable()] = uses;
        let counts = literal.is_positive() && self.is_counted[literal.variable()];
        self.population.extend(counts.then_some(literal));
        result.and_then(|()| if counts || literal == Literal::ALIVE { self.bound_population() } else { Ok(()) })
    }

    fn force(&mut self, transition: u32, forced: Forced) -> Result<(), Cause> {
        let conflict = Err(Cause::Transition(transition, 0));
        if forced == Forced::CONFLICT {
            return conflict;
        }
        let mut places = forced.alive | forced.dead;
        while places != 0 {
            let place = places.trailing_zeros();
            places &= places - 1;
            let cell = self.problem.transitions[transition as usize][place as usize];
            let literal = if forced.alive >> place & 1 == 1 { cell } else { !cell };
            match self.value(literal) {
                UNKNOWN => self.assign(literal, Cause::Transition(transition, place as u8)),
                FALSE => return conflict,
                _ => {}
            }
        }
        Ok(())
    }

    fn bound_population(&mut self) -> Result<(), Cause> {
        if self.population.len() == self.problem.max_population {
            for dead in self.problem.counted.iter().map(|&variable| Literal::new(variable, false)) {
                if self.value(dead) == UNKNOWN {
                    self.assign(dead, Cause::Population);
                }
            }
        }
        if self.population.len() > self.problem.max_population { Err(Cause::Population) } else { Ok(()) }
    }

    /// Takes back all after so many decisions, and hands each literal to `undone`.
    pub(super) fn go_back_to(&mut self, level: u32, mut undone: impl FnMut(Literal)) {
        let Some(&start) = self.decisions.get(level as usize) else { return };
        for &literal in &self.literals[start..self.followed.max(start)] {
            for Use { transition, weights } in &self.uses[literal.variable()] {
                self.keys[*transition as usize] -= weights[usize::from(!literal.is_positive())];
            }
        }
        for literal in self.literals.drain(start..).rev() {
            (self.values[literal.index()], self.values[(!literal).index()]) = (UNKNOWN, UNKNOWN);
            self.population.pop_if(|last| *last == literal);
            undone(literal);
        }
        self.followed = self.followed.min(start);
        self.decisions.truncate(level as usize);
    }

    /// The places of some cells of a transition that were known before a position, and that are enough to break the rule
    /// together with the cells in `key`. The latest are left out first, and those that always hold cost nothing.
    fn places_in_conflict(&self, transition: u32, before: u32, mut key: u16) -> u16 {
        let (mut known, mut count) = ([(0, 0, 0); 10], 0);
        for (place, &cell) in self.problem.transitions[transition as usize].iter().enumerate() {
            let (assignment, weight) = (self.assignment(cell), WEIGHTS[place] * u16::from(self.value(cell)));
            if weight != 0 && assignment.position < before {
                key += weight;
                known[count] = (assignment.position, weight, place);
                count += usize::from(assignment.level > 0);
            }
        }
        known[..count].sort_unstable();
        let mut places = 0;
        for &(_, weight, place) in known[..count].iter().rev() {
            if self.table.forced(key - weight) == Forced::CONFLICT {
                key -= weight;
            } else {
                places |= 1 << place;
            }
        }
        places
    }

    /// Adds the false literals of a cause other than a clause: those that force a literal, or else that are in conflict.
    pub(super) fn explain(&mut self, cause: Cause, forced: Option<Literal>, out: &mut Vec<Literal>) {
        let (transition, places) = match (cause, forced) {
            (Cause::Cells(transition, places), _) => (transition, places),
            (Cause::Transition(transition, _), None) => (transition, self.places_in_conflict(transition, u32::MAX, 0)),
            (Cause::Transition(transition, place), Some(literal)) => {
                let cell = self.problem.transitions[transition as usize][usize::from(place)];
                let opposite = WEIGHTS[usize::from(place)] * u16::from(self.value(!cell));
                let places = self.places_in_conflict(transition, self.assignment(literal).position, opposite);
                self.assignments[literal.variable()].cause = Cause::Cells(transition, places);
                (transition, places)
            }
            (Cause::Population, _) => {
                let count = self.problem.max_population + usize::from(forced.is_none());
                return out.extend(self.population[..count].iter().map(|&alive| !alive));
            }
            (Cause::Decision | Cause::Clause(_), _) => return,
        };
        let cells = self.problem.transitions[transition as usize].into_iter().enumerate();
        let needed = cells.filter(|(place, _)| places >> place & 1 == 1);
        out.extend(needed.map(|(_, cell)| if self.value(cell) == TRUE { !cell } else { cell }));
    }
}
