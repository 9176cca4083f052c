//! Any cellular automaton, one cell at a time.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::Range;
use std::rc::Rc;

use lifeboard_engine::{Pattern, Point, Rule, Topology};
use proptest::prelude::*;

use super::surface::Surface;

/// The cells that are not 0.
pub(crate) type StateCells = BTreeMap<(i64, i64), u8>;

/// The state at each offset from a cell.
pub(crate) type Around<'a> = &'a dyn Fn(i64, i64) -> u8;

/// A rule as the engine is told it, and as a function that shares nothing with the engine.
#[derive(Clone)]
pub(crate) struct Definition {
    text: String,
    pub(crate) states: usize,
    pub(crate) range: i64,
    next: Rc<dyn Fn(Around) -> u8>,
}

impl fmt::Debug for Definition {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.text)
    }
}

impl Definition {
    /// `text` is a rule's name, or a rule file.
    pub(crate) fn new(text: String, states: usize, range: i64, next: impl Fn(Around) -> u8 + 'static) -> Self {
        Self { text, states, range, next: Rc::new(next) }
    }

    pub(crate) fn rule(&self) -> Rule {
        if self.is_file() { Rule::from_definition("Random", &self.text) } else { self.text.parse() }.unwrap()
    }

    fn is_file(&self) -> bool {
        self.text.starts_with('@')
    }

    /// What becomes of a cell if all are in one state.
    fn amid(&self, state: u8) -> u8 {
        (self.next)(&|_, _| state)
    }

    pub(crate) fn fills_empty_space(&self) -> bool {
        self.is_file() && self.amid(0) != 0
    }

    /// The state of all cells far away. Only a rule with B0 has one, and cells are stored as they differ from it.
    fn background(&self, generation: u64) -> u8 {
        u8::from(!self.is_file() && self.amid(0) == 1 && (self.amid(1) == 1 || generation % 2 == 1))
    }

    /// The generation after this one.
    pub(crate) fn step(&self, cells: &StateCells, topology: Topology, generation: u64) -> StateCells {
        let surface = Surface::new(&topology.notation().unwrap_or("P0,0".into()));
        let widen = |span: Range<i64>| span.start - self.range..span.end + self.range;
        let near_cells = |axis: fn(&(i64, i64)) -> i64| {
            widen(cells.keys().map(axis).min().unwrap_or(0)..cells.keys().map(axis).max().unwrap_or(0) + 1)
        };
        let [columns, rows] = surface.sides();
        let (columns, rows) = (columns.unwrap_or(near_cells(|cell| cell.0)), rows.unwrap_or(near_cells(|cell| cell.1)));

        let [background, next_background] = [generation, generation + 1].map(|at| self.background(at));
        let seen_at = |x, y| surface.source((x, y)).and_then(|cell| cells.get(&cell)).unwrap_or(&0) ^ background;
        let seen: Vec<Vec<u8>> =
            widen(rows.clone()).map(|y| widen(columns.clone()).map(|x| seen_at(x, y)).collect()).collect();

        let mut next = StateCells::new();
        for (x, y) in rows.clone().flat_map(|y| columns.clone().map(move |x| (x, y))) {
            let (column, row) = (x - columns.start + self.range, y - rows.start + self.range);
            let state = (self.next)(&|dx, dy| seen[(row + dy) as usize][(column + dx) as usize]) ^ next_background;
            if state != 0 {
                next.insert((x, y), state);
            }
        }
        next
    }
}

pub(crate) fn states_of(cells: &StateCells) -> Pattern {
    Pattern::from_states(cells.iter().map(|(&(x, y), &state)| (x, y, state)))
}

pub(crate) fn cells_of(states: &Pattern) -> StateCells {
    states.cells().unwrap().map(|(x, y)| ((x, y), states.state(&Point::new(x, y)))).collect()
}

/// Soups like [`super::soups`], in any state but mostly 1. Take the states modulo the rule's.
pub(crate) fn soups(reach: i64) -> impl Strategy<Value = StateCells> {
    let states = prop::collection::vec(prop_oneof![Just(1), 1..=u8::MAX], 1..200);
    (super::soups(reach), states)
        .prop_map(|(cells, states)| cells.into_iter().zip(states.into_iter().cycle()).collect())
}
