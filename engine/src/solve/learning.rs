//! The search that learns a clause from each conflict, and jumps back to where that clause forces something.

use super::clauses::Clauses;
use super::order::Order;
use super::problem::{Literal, Problem};
use super::table::{TRUE, UNKNOWN};
use super::trail::{Cause, Trail};
use crate::system::{Control, Error};

/// The conflicts in the shortest run between two restarts.
const RESTART_UNIT: u64 = 512;
/// Clauses are forgotten after this many conflicts, times the root of how often that has been done.
const FORGETTING_UNIT: f64 = 2000.0;
/// A literal is dropped from a learnt clause only if the others imply it within so many steps.
const MAX_DEPTH: u32 = 100;

/// What the analysis of a conflict knows of a variable.
#[derive(Clone, Copy, PartialEq)]
enum Mark {
    None,
    /// It is in the clause, or follows from those that are.
    Implied,
    NotImplied,
}

struct Search<'a> {
    trail: Trail<'a>,
    clauses: Clauses,
    order: Order,
    /// The value that each variable gets when it is decided: that of the longest trail without a conflict since the last
    /// restart, or else its last.
    phases: Vec<bool>,
    best_phases: Vec<Option<bool>>,
    longest: usize,
    marks: Vec<Mark>,
    marked: Vec<usize>,
    /// The literals of the causes that are being read, one after another.
    stack: Vec<Literal>,
}

/// The sequence 1, 1, 2, 1, 1, 2, 4 and so on, from index 1.
fn luby(index: u64) -> u64 {
    let power = 1 << index.ilog2();
    if index + 1 == 2 * power { power } else { luby(index + 1 - power) }
}

impl Search<'_> {
    fn propagate(&mut self) -> Result<(), Cause> {
        while let Some(literal) = self.trail.next() {
            self.trail.follow(literal)?;
            self.clauses.follow(literal, &mut self.trail)?;
        }
        Ok(())
    }

    fn go_back_to(&mut self, level: u32) {
        self.trail.go_back_to(level, |literal| {
            self.phases[literal.variable()] = literal.is_positive();
            self.order.insert(literal.variable());
        });
    }

    /// Puts on the stack the false literals that force one that is true, or else those of a conflict.
    fn explain(&mut self, cause: Cause, forced: Option<Literal>) {
        match cause {
            Cause::Clause(clause) => {
                self.stack.extend(self.clauses.use_as_cause(clause).iter().filter(|&&other| Some(other) != forced))
            }
            _ => self.trail.explain(cause, forced, &mut self.stack),
        }
    }

    fn mark(&mut self, literal: Literal, mark: Mark) {
        self.marks[literal.variable()] = mark;
        self.marked.push(literal.variable());
    }

    /// Whether the literals of the clause make this one false. `levels` has a bit for each of their levels.
    fn is_implied(&mut self, literal: Literal, levels: u64, depth: u32) -> bool {
        let (assignment, mark) = (self.trail.assignment(literal), self.marks[literal.variable()]);
        if assignment.level == 0 || (depth > 0 && mark != Mark::None) {
            return mark != Mark::NotImplied;
        } else if assignment.cause == Cause::Decision || levels >> (assignment.level % 64) & 1 == 0 || depth > MAX_DEPTH
        {
            return false;
        }
        let start = self.stack.len();
        self.explain(assignment.cause, Some(!literal));
        let is_implied = (start..self.stack.len()).all(|index| self.is_implied(self.stack[index], levels, depth + 1));
        self.stack.truncate(start);
        if depth > 0 {
            self.mark(literal, if is_implied { Mark::Implied } else { Mark::NotImplied });
        }
        is_implied
    }

    /// Resolves a conflict until one literal of the last level is left. That comes first in the clause.
    fn analyse(&mut self, conflict: Cause) -> Vec<Literal> {
        let (mut clause, mut open, mut position) = (Vec::new(), 0, self.trail.literals().len());
        self.explain(conflict, None);
        let last = loop {
            while let Some(literal) = self.stack.pop() {
                let level = self.trail.assignment(literal).level;
                if level > 0 && self.marks[literal.variable()] == Mark::None {
                    self.mark(literal, Mark::Implied);
                    self.order.bump(literal.variable());
                    if level == self.trail.level() { open += 1 } else { clause.push(literal) }
                }
            }
            let is_open = |literal: &Literal| self.marks[literal.variable()] == Mark::Implied;
            position = self.trail.literals()[..position].iter().rposition(is_open).expect("a conflict has a cause");
            let literal = self.trail.literals()[position];
            open -= 1;
            if open == 0 {
                break literal;
            }
            self.explain(self.trail.assignment(literal).cause, Some(literal));
        };
        let levels =
            clause.iter().fold(0, |levels, &literal| levels | 1 << (self.trail.assignment(literal).level % 64));
        clause.retain(|&literal| !self.is_implied(literal, levels, 0));
        self.marked.drain(..).for_each(|variable| self.marks[variable] = Mark::None);
        clause.push(!last);
        clause.sort_unstable_by_key(|&literal| std::cmp::Reverse(self.trail.assignment(literal).level));
        clause
    }

    fn learn(&mut self, conflict: Cause) {
        let consistent = self.trail.before_last_decision();
        if consistent.len() > self.longest {
            self.longest = consistent.len();
            consistent.iter().for_each(|literal| self.best_phases[literal.variable()] = Some(literal.is_positive()));
        }
        let clause = self.analyse(conflict);
        let level = |literal: &Literal| self.trail.assignment(*literal).level;
        let levels = clause.chunk_by(|one, other| level(one) == level(other)).count() as u32;
        self.go_back_to(clause.get(1).map_or(0, level));
        let cause = if clause.len() > 1 { self.clauses.add(&clause, levels) } else { Cause::Decision };
        self.trail.assign(clause[0], cause);
        self.order.decay();
    }

    /// Returns whether there was a variable left to decide.
    fn decide(&mut self) -> bool {
        let mut variables = std::iter::from_fn(|| self.order.pop());
        let open = variables.find(|&variable| self.trail.value(Literal::new(variable, true)) == UNKNOWN);
        let with_phase =
            |variable: usize| Literal::new(variable, self.best_phases[variable].unwrap_or(self.phases[variable]));
        open.map(with_phase).map(|literal| self.trail.decide(literal)).is_some()
    }
}

/// The value of each variable in a solution, or `None` if there is proved to be none. The clauses stay within `memory`.
pub(super) fn solve(problem: &Problem, memory: u64, control: &Control) -> Result<Option<Vec<bool>>, Error> {
    let variables = problem.variables;
    let mut search = Search {
        trail: Trail::new(problem),
        clauses: Clauses::new(variables),
        order: Order::new(variables),
        phases: vec![false; variables],
        best_phases: vec![None; variables],
        longest: 0,
        marks: vec![Mark::None; variables],
        marked: Vec::new(),
        stack: Vec::new(),
    };
    let (mut conflicts, mut restarts, mut forgettings) = (0, 1, 1.0f64);
    let (mut next_restart, mut next_forgetting) = (RESTART_UNIT, FORGETTING_UNIT as u64);
    loop {
        match search.propagate() {
            Err(_) if search.trail.level() == 0 => return Ok(None),
            Err(conflict) => {
                control.check()?;
                conflicts += 1;
                search.learn(conflict);
            }
            Ok(()) if conflicts >= next_restart => {
                search.go_back_to(0);
                (search.longest, restarts) = (0, restarts + 1);
                next_restart = conflicts + RESTART_UNIT * luby(restarts);
            }
            // The old clauses and the new are both held for a moment.
            Ok(()) if conflicts >= next_forgetting || 2 * search.clauses.bytes() as u64 > memory => {
                search.go_back_to(0);
                search.clauses.forget_half(&search.trail);
                forgettings += 1.0;
                next_forgetting = conflicts + (FORGETTING_UNIT * forgettings.sqrt()) as u64;
            }
            Ok(()) if search.decide() => {}
            Ok(()) => {
                let is_true = |variable| search.trail.value(Literal::new(variable, true)) == TRUE;
                return Ok(Some((0..variables).map(is_true).collect()));
            }
        }
    }
}
