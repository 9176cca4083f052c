//! Random rule files. A table is matched line by line for every cell, as Golly's help describes it.

use std::fmt::Write;

use proptest::prelude::*;

use super::states::{Around, Definition};

type Offset = (i64, i64);

/// Each with its neighbours in the order of a transition, and its symmetries besides none and permute.
const NEIGHBOURHOODS: [(&str, &[Offset], &[&str]); 4] = [
    ("vonNeumann", &[(0, -1), (1, 0), (0, 1), (-1, 0)], &["rotate4", "rotate4reflect", "reflect_horizontal"]),
    (
        "Moore",
        &super::rule::DIRECTIONS,
        &["rotate4", "rotate8", "rotate4reflect", "rotate8reflect", "reflect_horizontal"],
    ),
    (
        "hexagonal",
        &[(0, -1), (1, 0), (1, 1), (0, 1), (-1, 0), (-1, -1)],
        &["rotate2", "rotate3", "rotate6", "rotate6reflect"],
    ),
    ("oneDimensional", &[(-1, 0), (1, 0)], &["reflect"]),
];
const VARIABLES: [&str; 3] = ["a", "b", "c"];

#[derive(Clone, Copy, Debug, PartialEq)]
enum Entry {
    /// A variable of its own that holds every state.
    Any,
    State(u8),
    Variable(usize),
}

struct Table {
    ring: &'static [Offset],
    symmetry: &'static str,
    variables: [Vec<u8>; 3],
    /// The centre, the neighbours and the next state.
    lines: Vec<Vec<Entry>>,
}

/// Whether each entry can be given a neighbour of its own.
fn matches_in_some_order(entries: &[Entry], neighbours: &[u8], allows: &dyn Fn(Entry, u8) -> bool) -> bool {
    match entries {
        [] => true,
        [Entry::Any, rest @ ..] => matches_in_some_order(rest, neighbours, allows),
        [first, rest @ ..] => (0..neighbours.len())
            .filter(|&at| allows(*first, neighbours[at]))
            .any(|at| matches_in_some_order(rest, &[&neighbours[..at], &neighbours[at + 1..]].concat(), allows)),
    }
}

impl Table {
    /// The neighbours as they look under each symmetry.
    fn views(&self, neighbours: &[u8]) -> Vec<Vec<u8>> {
        let turns = self.symmetry.chars().find_map(|mark| mark.to_digit(10)).unwrap_or(1) as usize;
        let mut views = vec![neighbours.to_vec(); turns];
        views.iter_mut().enumerate().for_each(|(turn, view)| view.rotate_left(turn * neighbours.len() / turns));
        if self.symmetry.contains("reflect") {
            // North stays where it is, unless there is none.
            let fixed = usize::from(neighbours.len() > 2);
            views.extend_from_within(..);
            views[turns..].iter_mut().for_each(|view| view[fixed..].reverse());
        }
        views
    }

    /// The next state, if the line matches with these values for those of the variables that it names twice.
    fn outcome(&self, line: &[Entry], values: [u8; 3], centre: u8, views: &[Vec<u8>]) -> Option<u8> {
        let allows = |entry: Entry, state: u8| match entry {
            Entry::Any => true,
            Entry::State(only) => state == only,
            Entry::Variable(name) if line.iter().filter(|&&other| other == entry).count() > 1 => state == values[name],
            Entry::Variable(name) => self.variables[name].contains(&state),
        };
        let entries = &line[1..line.len() - 1];
        let fits = |view: &Vec<u8>| match self.symmetry {
            "permute" => matches_in_some_order(entries, view, &allows),
            _ => entries.iter().zip(view).all(|(&entry, &state)| allows(entry, state)),
        };
        (allows(line[0], centre) && views.iter().any(fits))
            .then(|| (0..=u8::MAX).find(|&state| allows(line[line.len() - 1], state)).unwrap())
    }

    fn next(&self, around: Around) -> u8 {
        let views = self.views(&self.ring.iter().map(|&(x, y)| around(x, y)).collect::<Vec<_>>());
        let [a, b, c] = &self.variables;
        let values = || c.iter().flat_map(|&c| b.iter().flat_map(move |&b| a.iter().map(move |&a| [a, b, c])));
        let outcome = |line: &Vec<Entry>| values().find_map(|values| self.outcome(line, values, around(0, 0), &views));
        self.lines.iter().find_map(outcome).unwrap_or(around(0, 0))
    }

    fn text(&self, states: usize, neighbourhood: &str) -> String {
        let mut text =
            format!("@TABLE\nn_states:{states}\nneighborhood:{neighbourhood}\nsymmetries:{}\n", self.symmetry);
        let list = |values: &[u8]| values.iter().map(u8::to_string).collect::<Vec<_>>().join(",");
        for (name, values) in VARIABLES.into_iter().zip(&self.variables) {
            writeln!(text, "var {name}={{{}}}", list(values)).unwrap();
        }
        for place in 0..=self.ring.len() {
            writeln!(text, "var any{place}={{{}}}", list(&(0..=u8::MAX).take(states).collect::<Vec<_>>())).unwrap();
        }
        for line in &self.lines {
            let word = |(place, entry): (usize, &Entry)| match entry {
                Entry::Any => format!("any{place}"),
                Entry::State(state) => state.to_string(),
                Entry::Variable(name) => VARIABLES[*name].into(),
            };
            writeln!(text, "{}", line.iter().enumerate().map(word).collect::<Vec<_>>().join(",")).unwrap();
        }
        text
    }
}

fn tables_with(states: usize) -> impl Strategy<Value = Definition> {
    let state = || prop_oneof![0..2u8, 0..=(states - 1) as u8];
    let named = || prop_oneof![state().prop_map(Entry::State), (0..VARIABLES.len()).prop_map(Entry::Variable)];
    let line = (prop::collection::vec(prop_oneof![3 => Just(Entry::Any), 2 => named()], 9), named());
    let variables = prop::array::uniform3(prop::collection::vec(state(), 1..4));
    let parts = (0..NEIGHBOURHOODS.len(), 0..420usize, variables, prop::collection::vec(line, 1..8), 0..5u8);
    parts.prop_map(move |(neighbourhood, symmetry, variables, random_lines, keeps_space)| {
        let (neighbourhood, ring, symmetries) = NEIGHBOURHOODS[neighbourhood];
        let symmetries = [symmetries, &["none", "permute"]].concat();
        let mut lines = Vec::from_iter((keeps_space > 0).then(|| vec![Entry::State(0); ring.len() + 2]));
        for (mut line, output) in random_lines {
            line.truncate(ring.len() + 1);
            line.push(if matches!(output, Entry::State(_)) || line.contains(&output) {
                output
            } else {
                Entry::State(1)
            });
            lines.push(line);
        }
        let table = Table { ring, symmetry: symmetries[symmetry % symmetries.len()], variables, lines };
        Definition::new(table.text(states, neighbourhood), states, 1, move |around| table.next(around))
    })
}

pub(crate) fn tables() -> impl Strategy<Value = Definition> {
    prop_oneof![6 => 2..7usize, 2 => 7..40usize, 1 => Just(256)].prop_flat_map(tables_with)
}

/// Trees for a function of a weighted sum. A node stands for the sum so far, modulo the number of nodes in a layer.
pub(crate) fn trees() -> impl Strategy<Value = Definition> {
    const ORDER: [Offset; 9] = [(-1, -1), (1, -1), (-1, 1), (1, 1), (0, -1), (-1, 0), (1, 0), (0, 1), (0, 0)];
    let (states, outcomes) = (prop_oneof![2..6usize, 2..=256usize], prop::collection::vec(0..256usize, 1..12));
    let parts = (states, prop::sample::select(&[4usize, 8][..]), prop::array::uniform9(0..12usize), outcomes);
    parts.prop_map(|(states, neighbours, weights, outcomes)| {
        let outcomes: Vec<_> = [0].into_iter().chain(outcomes).map(|state| state % states).collect();
        let nodes = neighbours * outcomes.len() + 1;
        let mut text = format!("@TREE\nnum_states={states}\nnum_neighbors={neighbours}\nnum_nodes={nodes}\n");
        for (layer, sum) in (0..nodes).map(|node| (node / outcomes.len(), node % outcomes.len())) {
            let sums = (0..states).map(|state| (sum + weights[8 - layer] * state) % outcomes.len());
            let entries = sums.map(|sum| if layer == 0 { outcomes[sum] } else { (layer - 1) * outcomes.len() + sum });
            writeln!(text, "{}{}", layer + 1, entries.map(|entry| format!(" {entry}")).collect::<String>()).unwrap();
        }
        Definition::new(text, states, 1, move |around| {
            let terms = ORDER.into_iter().zip(weights).map(|((x, y), weight)| weight * usize::from(around(x, y)));
            outcomes[terms.skip(8 - neighbours).sum::<usize>() % outcomes.len()] as u8
        })
    })
}
