//! Clauses, given or learnt. Each is watched at two of its literals, and looked at only when one becomes false.

use super::assignments::{Assignments, Cause};
use super::problem::Literal;
use super::table::{FALSE, TRUE};

/// A clause whose literals were of at most so many levels is forgotten last.
const GLUE: u32 = 2;
/// It follows each clause in the store. Since it is true, it also ends a search for a literal that is not false.
const END: Literal = Literal::ALIVE;

#[derive(Clone)]
struct Clause {
    /// In the store. Its first two literals are watched.
    start: u32,
    length: u32,
    /// It is 0 for a clause of the problem, which is never forgotten.
    levels: u32,
}

#[derive(Clone, Copy)]
struct Watch {
    start: u32,
    /// Another of its literals. While that is true, the clause need not be read.
    blocker: Literal,
}

#[derive(Clone)]
pub(super) struct Clauses {
    store: Vec<Literal>,
    /// At the start of each clause, how often it has been a cause since clauses were last forgotten.
    uses: Vec<u8>,
    clauses: Vec<Clause>,
    /// For each literal.
    watches: Vec<Vec<Watch>>,
    learnt_bytes: u64,
}

impl Clauses {
    pub(super) fn new(variables: usize) -> Self {
        let watches = vec![Vec::new(); 2 * variables];
        Self { store: Vec::new(), uses: Vec::new(), clauses: Vec::new(), watches, learnt_bytes: 0 }
    }

    /// The memory of the learnt ones, with room for each vector to have doubled.
    pub(super) fn learnt_bytes(&self) -> u64 {
        2 * self.learnt_bytes
    }

    /// Adds a clause of two literals or more.
    pub(super) fn add(&mut self, literals: &[Literal], levels: u32) -> Cause {
        let start = self.store.len() as u32;
        self.store.extend(literals.iter().chain([&END]));
        self.uses.resize(self.store.len(), 0);
        self.clauses.push(Clause { start, length: literals.len() as u32, levels });
        self.watches[literals[0].index()].push(Watch { start, blocker: literals[1] });
        self.watches[literals[1].index()].push(Watch { start, blocker: literals[0] });
        if levels > 0 {
            let bytes =
                (literals.len() + 1) * (size_of::<Literal>() + 1) + size_of::<Clause>() + 2 * size_of::<Watch>();
            self.learnt_bytes += bytes as u64;
        }
        Cause::Clause(start)
    }

    /// The literals of a clause that is a cause.
    pub(super) fn use_as_cause(&mut self, start: u32) -> impl Iterator<Item = Literal> {
        self.uses[start as usize] = self.uses[start as usize].saturating_add(1);
        self.store[start as usize..].iter().copied().take_while(|&literal| literal != END)
    }

    /// Assigns what the clauses force now that a literal is true. It gives the work that took, or the cause of a conflict.
    #[inline]
    pub(super) fn follow(&mut self, literal: Literal, assignments: &mut Assignments) -> Result<u64, Cause> {
        if self.watches[(!literal).index()].is_empty() { Ok(0) } else { self.visit_watchers(!literal, assignments) }
    }

    fn visit_watchers(&mut self, falsified: Literal, assignments: &mut Assignments) -> Result<u64, Cause> {
        let mut watches = std::mem::take(&mut self.watches[falsified.index()]);
        let (mut work, mut conflict, mut kept) = (watches.len() as u64, None, 0);
        for index in 0..watches.len() {
            let mut watch = watches[index];
            if assignments.value(watch.blocker) != TRUE && conflict.is_none() {
                work += 4;
                let [first, second, rest @ ..] = &mut self.store[watch.start as usize..] else { unreachable!() };
                watch.blocker = if *first == falsified { *second } else { *first };
                let value = assignments.value(watch.blocker);
                if value != TRUE {
                    let other = rest.iter_mut().find(|other| assignments.value(**other) != FALSE);
                    if let Some(other) = other.filter(|other| **other != END) {
                        (*first, *second, *other) = (watch.blocker, *other, falsified);
                        self.watches[second.index()].push(watch);
                        continue;
                    } else if value == FALSE {
                        conflict = Some(Cause::Clause(watch.start));
                    } else {
                        assignments.assign(watch.blocker, Cause::Clause(watch.start));
                    }
                }
            }
            watches[kept] = watch;
            kept += 1;
        }
        watches.truncate(kept);
        self.watches[falsified.index()] = watches;
        conflict.map_or(Ok(work), Err)
    }

    /// Forgets the worse half of the learnt clauses. No decision may stand, since the others move, and all consequences
    /// must have been drawn.
    pub(super) fn forget_half(&mut self, assignments: &Assignments) {
        let Self { store, uses, mut clauses, .. } = std::mem::replace(self, Self::new(self.watches.len() / 2));
        let literals = |clause: &Clause| store[clause.start as usize..][..clause.length as usize].iter().copied();
        clauses.retain(|clause| literals(clause).all(|literal| assignments.value(literal) != TRUE));
        clauses.sort_by_cached_key(|clause| {
            let uses = u64::from(uses[clause.start as usize]);
            (clause.levels.min(GLUE + 1), (u64::from(clause.levels) << 16) / (uses + 1))
        });
        let given = clauses.partition_point(|clause| clause.levels == 0);
        for clause in &clauses[..given.midpoint(clauses.len())] {
            let open = literals(clause).filter(|&literal| assignments.value(literal) != FALSE);
            self.add(&Vec::from_iter(open), clause.levels);
        }
    }
}
