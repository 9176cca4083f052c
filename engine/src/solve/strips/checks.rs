//! Which three cells may come next in three adjacent columns, as a table on the cells above them.

use std::collections::{BTreeMap, BTreeSet};

use crate::solve::problem::{Literal, Place, Problem, Transition, key_of_known};
use crate::solve::table::{FALSE, Forced, TRUE, WEIGHTS};
use crate::solve::trail::Trail;

/// The last cells of a column, with the latest in bit 0.
pub(super) type History = u32;

/// Bit n stands for the three new cells that are the binary digits of n, the first column's being the lowest.
pub(super) type Extensions = u8;
/// For each of the three columns, the extensions in which its new cell is alive.
const ALIVE_IN: [Extensions; 3] = [0b1010_1010, 0b1100_1100, 0b1111_0000];

/// The most cells that index a table.
const MAX_INPUTS: usize = 20;
/// A transition that has cells in later rows only prunes early, which is not worth a table with more inputs than this.
const MAX_INPUTS_TO_LOOK_AHEAD: usize = 14;

pub(super) struct Check {
    /// The cells that make the index, from its lowest bit on: each as one of the columns, and a bit of its history.
    pub(super) inputs: Vec<(usize, u32)>,
    pub(super) table: Vec<Extensions>,
}

impl Check {
    /// Forbids what another check forbids, unless that takes more than `limit` inputs. It returns whether it did.
    fn include(&mut self, other: &Check, limit: usize) -> bool {
        let new = BTreeSet::from_iter(other.inputs.iter().filter(|input| !self.inputs.contains(input)).copied());
        if self.inputs.len() + new.len() > limit {
            return false;
        }
        self.table = self.table.repeat(1 << new.len());
        self.inputs.extend(new);
        // For each of its own indices, the other's.
        let mut indices = vec![0u16];
        for input in &self.inputs {
            let bits = other.inputs.iter().rev().fold(0, |bits, other| bits << 1 | u16::from(other == input));
            let half = indices.len();
            indices.extend_from_within(..);
            indices[half..].iter_mut().for_each(|index| *index |= bits);
        }
        self.table.iter_mut().zip(indices).for_each(|(some, index)| *some &= other.table[usize::from(index)]);
        true
    }
}

/// The cells and transitions of a problem by their rows and columns.
pub(super) struct Layout {
    cells: BTreeMap<Place, usize>,
    /// Each transition stands in every row in which it has a cell, under the first of three columns that hold it.
    transitions: BTreeMap<Place, Vec<Transition>>,
    columns: usize,
    /// The most rows that a transition spans.
    pub(super) reach: usize,
}

fn places<'a>(problem: &'a Problem, cells: &'a Transition) -> impl Iterator<Item = Place> + Clone + 'a {
    cells.iter().filter(|cell| !cell.is_known()).map(|cell| problem.places[cell.variable()])
}

/// The extensions that a transition allows in the row of `first`, for each state of its cells above that row.
fn check_of(problem: &Problem, cells: &Transition, first: Place) -> Check {
    let (mut inputs, mut keys, mut new_keys) = (Vec::new(), vec![key_of_known(cells)], [0; 8]);
    for (cell, weight) in cells.iter().zip(WEIGHTS).filter(|(cell, _)| !cell.is_known()) {
        let Place { row, column } = problem.places[cell.variable()];
        let term = |is_alive: bool| weight * u16::from(if is_alive == cell.is_positive() { TRUE } else { FALSE });
        let column = column - first.column;
        if row == first.row {
            new_keys.iter_mut().zip(0..).for_each(|(key, new)| *key += term(new >> column & 1 == 1));
        } else if row < first.row {
            inputs.push((column, (first.row - row - 1) as u32));
            keys =
                [false, true].iter().flat_map(|&is_alive| keys.iter().map(move |key| key + term(is_alive))).collect();
        }
    }
    let holds = |key: u16| u8::from(problem.table.forced(key) != Forced::CONFLICT);
    let extensions = |key: &u16| new_keys.iter().rev().fold(0, |all, new_key| all << 1 | holds(key + new_key));
    Check { inputs, table: keys.iter().map(extensions).collect() }
}

impl Layout {
    pub(super) fn new(problem: &Problem) -> Option<Self> {
        let cells = BTreeMap::from_iter(problem.places.iter().copied().zip(0..).skip(1));
        let columns = cells.keys().map(|place| place.column + 1).max()?.max(3);
        let (mut transitions, mut reach) = (BTreeMap::<_, Vec<_>>::new(), 1);
        for transition in &problem.transitions {
            let places = places(problem, transition);
            let column = places.clone().map(|place| place.column).min()?.min(columns - 3);
            let mut rows = Vec::from_iter(places.clone().map(|place| place.row));
            rows.sort_unstable();
            rows.dedup();
            reach = reach.max(rows.last()? - rows[0] + 1);
            if reach > History::BITS as usize || places.into_iter().any(|place| place.column > column + 2) {
                return None;
            }
            rows.into_iter().for_each(|row| transitions.entry(Place { row, column }).or_default().push(*transition));
        }
        Some(Self { cells, transitions, columns, reach })
    }

    pub(super) fn columns(&self) -> usize {
        self.columns
    }

    /// The check for a row of three columns, or `None` if its table would be too large.
    pub(super) fn check(&self, trail: &Trail, row: usize, column: usize) -> Option<Check> {
        let (problem, first) = (&*trail.problem, Place { row, column });
        let mut allowed = Extensions::MAX;
        for (column, alive) in (column..).zip(ALIVE_IN) {
            let cell = self.cells.get(&Place { row, column }).map_or(Literal::DEAD, |&cell| Literal::new(cell, true));
            match trail.assignments.value(cell) {
                TRUE => allowed &= alive,
                FALSE => allowed &= !alive,
                _ => {}
            }
        }
        let later_cells = |cells: &Transition| places(problem, cells).filter(|place| place.row > row).count();
        let mut transitions = self.transitions.get(&first).cloned().unwrap_or_default();
        transitions.sort_by_cached_key(later_cells);
        let mut all = Check { inputs: Vec::new(), table: vec![allowed] };
        for cells in &transitions {
            let check = check_of(problem, cells, first);
            let limit = if later_cells(cells) == 0 { MAX_INPUTS } else { MAX_INPUTS_TO_LOOK_AHEAD };
            let forbids = check.table.iter().any(|&some| some != Extensions::MAX);
            if forbids && !all.include(&check, limit) && later_cells(cells) == 0 {
                return None;
            }
        }
        Some(all)
    }
}
