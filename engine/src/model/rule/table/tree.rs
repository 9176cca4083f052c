//! Reads a `@TREE`, which is a decision diagram already. Each line is a node: its depth, and an entry for each state.

use super::diagram::MAX_ENTRIES;
use super::{Diagram, Fault, Line};
use crate::model::area::Cell;
use crate::model::rule::generations::parse_states;

/// The cells that a tree of eight neighbours asks for. One of four leaves out the first four.
const INPUTS: [(i64, i64); 9] = [(-1, -1), (1, -1), (-1, 1), (1, 1), (0, -1), (-1, 0), (1, 0), (0, 1), (0, 0)];

#[derive(Default)]
struct Tree {
    states: Option<usize>,
    expected_nodes: Option<usize>,
    /// By depth, from 1. There are none until the number of neighbours is known.
    layers: Vec<Vec<u32>>,
    /// The depth of each node, and its number within that layer.
    nodes: Vec<(usize, u32)>,
}

impl Tree {
    fn setting(&mut self, key: &str, value: &str) -> Result<(), String> {
        match (key, value) {
            _ if !self.nodes.is_empty() => return Err("the settings must come before the first node".into()),
            ("num_states", _) => self.states = Some(parse_states(value)?),
            ("num_neighbors", "4") => self.layers = vec![Vec::new(); 5],
            ("num_neighbors", "8") => self.layers = vec![Vec::new(); 9],
            ("num_neighbors", _) => return Err("num_neighbors must be 4 or 8".into()),
            ("num_nodes", _) => self.expected_nodes = Some(value.parse().map_err(|_| "num_nodes must be a number")?),
            _ => return Err(format!("{key:.40?} is not num_states, num_neighbors or num_nodes")),
        }
        Ok(())
    }

    fn node(&mut self, text: &str) -> Result<(), String> {
        let (Some(states), Some(expected), 1..) = (self.states, self.expected_nodes, self.layers.len()) else {
            return Err("num_states, num_neighbors and num_nodes must come before the first node".into());
        };
        if expected.saturating_mul(states) > MAX_ENTRIES || self.nodes.len() == expected {
            return Err(format!("the tree has more nodes than num_nodes says, or over {MAX_ENTRIES} entries"));
        }
        let numbers: Result<Vec<usize>, _> = text.split_whitespace().take(states + 2).map(str::parse).collect();
        let numbers = numbers.ok().filter(|numbers| numbers.len() == states + 1);
        let numbers = numbers.ok_or_else(|| format!("a node is its depth and {states} more numbers"))?;
        let depth = numbers[0];
        if !(1..=self.layers.len()).contains(&depth) {
            return Err(format!("the depth must be from 1 to {}", self.layers.len()));
        }
        let number = (self.layers[depth - 1].len() / states) as u32;
        for &entry in &numbers[1..] {
            self.layers[depth - 1].push(match self.nodes.get(entry) {
                _ if depth == 1 && entry < states => entry as u32,
                _ if depth == 1 => return Err(format!("there is no state {entry}, since num_states is {states}")),
                Some(&(below, number)) if below == depth - 1 => number,
                _ => return Err(format!("node {entry} is not one of depth {} above this line", depth - 1)),
            });
        }
        self.nodes.push((depth, number));
        Ok(())
    }
}

pub(super) fn parse<'a>(heading: u64, lines: impl Iterator<Item = Line<'a>>) -> Result<Diagram, Fault> {
    let (mut tree, mut last) = (Tree::default(), heading);
    for (number, text) in lines {
        last = number;
        match text.split_once('=') {
            Some((key, value)) => tree.setting(key.trim(), value.trim()),
            None => tree.node(text),
        }
        .map_err(|reason| (number, reason))?;
    }
    let Tree { states, expected_nodes, mut layers, nodes } = tree;
    let is_whole = expected_nodes == Some(nodes.len()) && nodes.last().is_some_and(|root| root.0 == layers.len());
    let Some(states) = states.filter(|_| is_whole) else {
        return Err((last, "the tree ends here, but not with its root as the last of num_nodes nodes".into()));
    };
    layers.reverse();
    layers[0] = layers[0][layers[0].len() - states..].to_vec();
    let inputs = INPUTS[INPUTS.len() - layers.len()..].iter().map(|&(x, y)| Cell { x, y }).collect();
    Ok(Diagram { states, inputs, layers })
}
