//! The clauses that have been learnt. Each is watched at two of its literals, and looked at only when one becomes false.

use std::ops::Range;

use super::problem::Literal;
use super::table::{FALSE, TRUE};
use super::trail::{Cause, Trail};

/// A clause whose literals were of at most so many levels is forgotten last.
const GLUE: u32 = 2;

struct Clause {
    /// In the store. The first two are watched.
    literals: Range<usize>,
    levels: u32,
    /// Whether it has been a cause since clauses were last forgotten.
    was_used: bool,
}

#[derive(Clone, Copy)]
struct Watch {
    clause: u32,
    /// Another of its literals. While that is true, the clause need not be read.
    blocker: Literal,
}

pub(super) struct Clauses {
    store: Vec<Literal>,
    clauses: Vec<Clause>,
    /// For each literal.
    watches: Vec<Vec<Watch>>,
}

impl Clauses {
    pub(super) fn new(variables: usize) -> Self {
        Self { store: Vec::new(), clauses: Vec::new(), watches: vec![Vec::new(); 2 * variables] }
    }

    /// The memory that they take, with room for each vector to have doubled.
    pub(super) fn bytes(&self) -> usize {
        2 * (size_of_val(&self.store[..]) + self.clauses.len() * (size_of::<Clause>() + 2 * size_of::<Watch>()))
    }

    /// Adds a clause of two literals or more.
    pub(super) fn add(&mut self, literals: &[Literal], levels: u32) -> Cause {
        let (clause, start) = (self.clauses.len() as u32, self.store.len());
        self.store.extend(literals);
        self.clauses.push(Clause { literals: start..self.store.len(), levels, was_used: false });
        self.watches[literals[0].index()].push(Watch { clause, blocker: literals[1] });
        self.watches[literals[1].index()].push(Watch { clause, blocker: literals[0] });
        Cause::Clause(clause)
    }

    /// The literals of a clause that is a cause.
    pub(super) fn use_as_cause(&mut self, clause: u32) -> &[Literal] {
        let clause = &mut self.clauses[clause as usize];
        clause.was_used = true;
        &self.store[clause.literals.clone()]
    }

    /// Assigns what the clauses force now that a literal is true, or gives the cause of a conflict.
    pub(super) fn follow(&mut self, literal: Literal, trail: &mut Trail) -> Result<(), Cause> {
        let (mut watches, mut result) = (std::mem::take(&mut self.watches[(!literal).index()]), Ok(()));
        watches.retain_mut(|Watch { clause, blocker }| {
            if trail.value(*blocker) == TRUE || result.is_err() {
                return true;
            }
            let literals = &mut self.store[self.clauses[*clause as usize].literals.clone()];
            if literals[0] == !literal {
                literals.swap(0, 1);
            }
            *blocker = literals[0];
            if trail.value(*blocker) == TRUE {
                return true;
            } else if let Some(other) = literals[2..].iter().position(|&other| trail.value(other) != FALSE) {
                literals.swap(1, 2 + other);
                self.watches[literals[1].index()].push(Watch { clause: *clause, blocker: *blocker });
                return false;
            }
            match trail.value(*blocker) {
                FALSE => result = Err(Cause::Clause(*clause)),
                _ => trail.assign(*blocker, Cause::Clause(*clause)),
            }
            true
        });
        self.watches[(!literal).index()] = watches;
        result
    }

    /// Forgets the worse half. No decision may stand, since the others get new numbers.
    pub(super) fn forget_half(&mut self, trail: &Trail) {
        let Self { store, mut clauses, .. } = std::mem::replace(self, Self::new(self.watches.len() / 2));
        clauses.retain(|clause| store[clause.literals.clone()].iter().all(|&literal| trail.value(literal) != TRUE));
        clauses.sort_by_key(|clause| (clause.levels > GLUE, !clause.was_used, clause.levels, clause.literals.len()));
        for clause in &clauses[..clauses.len() / 2] {
            let open = store[clause.literals.clone()].iter().copied().filter(|&literal| trail.value(literal) != FALSE);
            self.add(&Vec::from_iter(open), clause.levels);
        }
    }
}
