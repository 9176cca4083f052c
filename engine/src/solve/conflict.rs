//! From a conflict to the clause that is learnt from it.

use std::cmp::Reverse;

use super::assignments::Cause;
use super::order::Order;
use super::problem::Literal;
use super::trail::Trail;

/// A literal is dropped from a learnt clause only if the others imply it within so many steps.
const MAX_DEPTH: u32 = 100;

/// What is known of a variable.
#[derive(Clone, Copy, PartialEq)]
enum Mark {
    None,
    /// It is in the clause, or follows from those that are.
    Implied,
    NotImplied,
}

pub(super) struct Analyser {
    marks: Vec<Mark>,
    marked: Vec<usize>,
    /// The literals of the causes that are being read, one after another.
    stack: Vec<Literal>,
}

impl Analyser {
    pub(super) fn new(variables: usize) -> Self {
        Self { marks: vec![Mark::None; variables], marked: Vec::new(), stack: Vec::new() }
    }

    fn mark(&mut self, literal: Literal, mark: Mark) {
        self.marks[literal.variable()] = mark;
        self.marked.push(literal.variable());
    }

    fn unmark(&mut self) {
        self.marked.drain(..).for_each(|variable| self.marks[variable] = Mark::None);
    }

    /// Makes the variables more active that forced those of a clause, since they are near the conflict too.
    fn bump_causes(&mut self, clause: &[Literal], trail: &mut Trail, order: &mut Order) {
        for &literal in clause {
            let cause = trail.assignments.of(literal).cause;
            // That cause is every live cell, wherever it lies.
            if cause != Cause::Population {
                trail.explain(cause, Some(!literal), &mut self.stack);
            }
        }
        while let Some(literal) = self.stack.pop() {
            if self.marks[literal.variable()] == Mark::None {
                self.mark(literal, Mark::Implied);
                order.bump(literal.variable());
            }
        }
        self.unmark();
    }

    /// Whether the literals of the clause make this one false. `levels` has a bit for each of their levels.
    fn is_implied(&mut self, trail: &mut Trail, literal: Literal, levels: u64, depth: u32) -> bool {
        let (assignment, mark) = (trail.assignments.of(literal), self.marks[literal.variable()]);
        if assignment.level == 0 || (depth > 0 && mark != Mark::None) {
            return mark != Mark::NotImplied;
        } else if assignment.cause == Cause::Decision || levels >> (assignment.level % 64) & 1 == 0 || depth > MAX_DEPTH
        {
            return false;
        }
        let start = self.stack.len();
        trail.explain(assignment.cause, Some(!literal), &mut self.stack);
        let is_implied =
            (start..self.stack.len()).all(|index| self.is_implied(trail, self.stack[index], levels, depth + 1));
        self.stack.truncate(start);
        if depth > 0 {
            self.mark(literal, if is_implied { Mark::Implied } else { Mark::NotImplied });
        }
        is_implied
    }

    /// Resolves a conflict until one literal of the last level is left, and makes each variable on the way more active.
    /// The literals of later levels come first.
    pub(super) fn clause(&mut self, conflict: Cause, trail: &mut Trail, order: &mut Order) -> Vec<Literal> {
        let (mut clause, mut open, mut position) = (Vec::new(), 0, trail.assignments.literals().len());
        trail.explain(conflict, None, &mut self.stack);
        let last = loop {
            while let Some(literal) = self.stack.pop() {
                let level = trail.assignments.of(literal).level;
                if level > 0 && self.marks[literal.variable()] == Mark::None {
                    self.mark(literal, Mark::Implied);
                    order.bump(literal.variable());
                    if level == trail.assignments.level() { open += 1 } else { clause.push(literal) }
                }
            }
            let is_open = |literal: &Literal| self.marks[literal.variable()] == Mark::Implied;
            position =
                trail.assignments.literals()[..position].iter().rposition(is_open).expect("a conflict has a cause");
            let literal = trail.assignments.literals()[position];
            open -= 1;
            if open == 0 {
                break literal;
            }
            trail.explain(trail.assignments.of(literal).cause, Some(literal), &mut self.stack);
        };
        let levels = clause.iter().fold(0, |levels, &literal| levels | 1 << (trail.assignments.of(literal).level % 64));
        clause.retain(|&literal| !self.is_implied(trail, literal, levels, 0));
        self.unmark();
        self.bump_causes(&clause, trail, order);
        clause.push(!last);
        clause.sort_unstable_by_key(|&literal| Reverse(trail.assignments.of(literal).position));
        clause
    }
}
