//! The search that learns a clause from each conflict, and jumps back to where that clause forces something.

use std::sync::Arc;

use super::assignments::Cause;
use super::conflict::Analyser;
use super::order::Order;
use super::problem::{Literal, Problem};
use super::search::{Lesson, Search, Stop};
use super::table::{FALSE, TRUE, UNKNOWN};
use super::trail::Trail;

/// Clauses are forgotten after this many conflicts, times the root of how often that has been done.
const FORGETTING_UNIT: u64 = 2000;
/// A clause whose literals were of at most so many levels is passed on to the other searches.
const MAX_LEVELS_OF_LESSON: u32 = 4;
/// A lesson that waits takes about a quarter of this, so they all keep within a quarter of the memory.
const BYTES_PER_LESSON: u64 = 512;
/// The work that it counts for to take a variable from the heap.
const WORK_OF_POP: u64 = 8;

/// The ways in which learning searches differ.
#[derive(Clone, Copy)]
pub(super) struct Habits {
    /// The conflicts in the shortest run between two restarts.
    restart_unit: u64,
    /// What is left of each variable's activity after a conflict.
    decay: f64,
    /// Whether a decision goes back to the longest trail without a conflict. If not, every cell is first tried dead.
    is_hopeful: bool,
    /// Whether it begins with the last cell.
    is_reversed: bool,
}

impl Habits {
    /// It stays with what has nearly worked.
    pub(super) const FINDER: Self = Self { restart_unit: 3000, decay: 0.997, is_hopeful: true, is_reversed: false };
    /// It has other luck.
    pub(super) const SECOND_FINDER: Self =
        Self { restart_unit: 1000, decay: 0.99, is_hopeful: true, is_reversed: true };
    /// It keeps to the cells where the conflicts are.
    pub(super) const PROVER: Self = Self { restart_unit: 50, decay: 0.999, is_hopeful: false, is_reversed: false };
    /// A bound on population makes long clauses that are soon out of date, so it has a short memory.
    pub(super) const COUNTER: Self = Self { restart_unit: 100, decay: 0.95, is_hopeful: false, is_reversed: false };
}

/// A value of a cell of the result that is taken for granted, while all results are being listed.
#[derive(Clone, Copy)]
struct Assumption {
    literal: Literal,
    /// Whether the results with the other value have been listed.
    is_second: bool,
}

pub(super) struct Learning {
    trail: Trail,
    analyser: Analyser,
    order: Order,
    habits: Habits,
    /// The value that a hopeful search gives each variable: that of the longest trail without a conflict since the last
    /// restart, or else its last.
    phases: Vec<bool>,
    best_phases: Vec<Option<bool>>,
    longest: usize,
    assumptions: Vec<Assumption>,
    is_exhausted: bool,
    conflicts: u64,
    restarts: u64,
    next_restart: u64,
    forgettings: u64,
    next_forgetting: u64,
    /// The bytes that the learnt clauses may take.
    memory: u64,
    /// What it has learnt for the others, and what they have for it, which waits for a restart.
    to_teach: Vec<Lesson>,
    to_study: Vec<Lesson>,
}

/// The sequence 1, 1, 2, 1, 1, 2, 4 and so on, from index 1.
fn luby(index: u64) -> u64 {
    let power = 1 << index.ilog2();
    if index + 1 == 2 * power { power } else { luby(index + 1 - power) }
}

impl Learning {
    pub(super) fn new(problem: Arc<Problem>, habits: Habits, memory: u64) -> Self {
        let variables = problem.variables;
        Self {
            trail: Trail::new(problem),
            analyser: Analyser::new(variables),
            order: Order::new(variables, habits.decay, habits.is_reversed),
            habits,
            phases: vec![false; variables],
            best_phases: vec![None; variables],
            longest: 0,
            assumptions: Vec::new(),
            is_exhausted: false,
            conflicts: 0,
            restarts: 1,
            next_restart: habits.restart_unit,
            forgettings: 1,
            next_forgetting: FORGETTING_UNIT,
            memory,
            to_teach: Vec::new(),
            to_study: Vec::new(),
        }
    }

    fn go_back_to(&mut self, level: u32) {
        self.trail.go_back_to(level, |literal| {
            self.phases[literal.variable()] = literal.is_positive();
            self.order.insert(literal.variable());
        });
    }

    fn learn(&mut self, conflict: Cause) {
        let assignments = &self.trail.assignments;
        let consistent = &assignments.literals()[..assignments.end_of_level(assignments.level() - 1).unwrap_or(0)];
        if consistent.len() > self.longest {
            self.longest = consistent.len();
            consistent.iter().for_each(|literal| self.best_phases[literal.variable()] = Some(literal.is_positive()));
        }
        let clause = self.analyser.clause(conflict, &mut self.trail, &mut self.order);
        let level = |literal: &Literal| self.trail.assignments.of(*literal).level;
        let levels = clause.chunk_by(|one, other| level(one) == level(other)).count() as u32;
        self.go_back_to(clause.get(1).map_or(0, level));
        let cause = if clause.len() > 1 { self.trail.clauses.add(&clause, levels) } else { Cause::Decision };
        self.trail.assignments.assign(clause[0], cause);
        self.order.decay();
        self.conflicts += 1;
        if levels <= MAX_LEVELS_OF_LESSON {
            self.to_teach.push((clause, levels));
        }
    }

    fn restart(&mut self) {
        self.go_back_to(0);
        self.to_study.drain(..).for_each(|(clause, levels)| self.trail.require(&clause, levels));
    }

    /// Turns to the next results, since all under the first `count` assumptions have been listed.
    fn leave(&mut self, count: usize) {
        self.go_back_to(0);
        self.assumptions.truncate(count);
        while self.assumptions.pop_if(|last| last.is_second).is_some() {}
        match self.assumptions.last_mut() {
            Some(last) => *last = Assumption { literal: !last.literal, is_second: true },
            None => self.is_exhausted = true,
        }
    }

    /// Returns whether there was anything left to decide.
    fn decide(&mut self) -> bool {
        let assignments = &mut self.trail.assignments;
        if let Some(index) = self.assumptions.iter().position(|known| assignments.value(known.literal) != TRUE) {
            match assignments.value(self.assumptions[index].literal) {
                FALSE => self.leave(index + 1),
                _ => assignments.decide(self.assumptions[index].literal),
            }
            return true;
        }
        let mut variables = std::iter::from_fn(|| self.order.pop()).inspect(|_| self.trail.work += WORK_OF_POP);
        let open = variables.find(|&variable| assignments.is_open(variable));
        let with_phase = |variable: usize| {
            Literal::new(
                variable,
                self.habits.is_hopeful && self.best_phases[variable].unwrap_or(self.phases[variable]),
            )
        };
        open.map(with_phase).map(|literal| assignments.decide(literal)).is_some()
    }
}

impl Search for Learning {
    fn trail(&self) -> &Trail {
        &self.trail
    }

    fn run(&mut self, until: u64) -> Stop {
        while !self.is_exhausted && self.trail.work < until {
            match self.trail.propagate() {
                Err(_) if self.trail.assignments.level() == 0 => self.is_exhausted = true,
                Err(conflict) => self.learn(conflict),
                Ok(()) if self.conflicts >= self.next_restart => {
                    self.restart();
                    (self.longest, self.restarts) = (0, self.restarts + 1);
                    self.next_restart = self.conflicts + self.habits.restart_unit * luby(self.restarts);
                }
                // The old clauses and the new are both held for a moment.
                Ok(())
                    if self.conflicts >= self.next_forgetting
                        || 2 * self.trail.clauses.learnt_bytes() > self.memory =>
                {
                    self.go_back_to(0);
                    self.trail.clauses.forget_half(&self.trail.assignments);
                    self.restart();
                    self.forgettings += 1;
                    self.next_forgetting = self.conflicts + (FORGETTING_UNIT.pow(2) * self.forgettings).isqrt();
                }
                Ok(()) if self.decide() => {}
                Ok(()) => return Stop::Found,
            }
        }
        if self.is_exhausted { Stop::Exhausted } else { Stop::Paused }
    }

    /// The cells of the result become assumptions, but for those that follow from the ones before.
    fn pass_over(&mut self) {
        let value = |cell: Literal| cell.negated_if(self.trail.assignments.value(cell) == FALSE);
        let assumed = self.assumptions.iter().map(|assumption| assumption.literal);
        let (literals, count) =
            (Vec::from_iter(assumed.chain(self.trail.problem.result().map(value))), self.assumptions.len());
        self.go_back_to(0);
        for (index, literal) in literals.into_iter().enumerate() {
            if self.trail.assignments.value(literal) == UNKNOWN {
                self.trail.assignments.decide(literal);
                self.trail.propagate().expect("a part of a solution has no conflict");
                self.assumptions.extend((index >= count).then_some(Assumption { literal, is_second: false }));
            }
        }
        self.leave(self.assumptions.len());
    }

    fn limit_population(&mut self, most: u64) {
        self.go_back_to(0);
        self.trail.limit_population(most);
    }

    fn lessons(&mut self) -> Vec<Lesson> {
        std::mem::take(&mut self.to_teach)
    }

    fn study(&mut self, lessons: &[Lesson]) {
        let room = ((self.memory / BYTES_PER_LESSON) as usize).saturating_sub(self.to_study.len());
        self.to_study.extend(lessons.iter().take(room).cloned());
    }
}
