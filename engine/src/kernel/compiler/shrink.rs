//! Makes a network smaller by a random walk.
//!
//! A gate matters only in the neighbourhoods in which flipping it would flip the output. So it can be replaced by any
//! signal or gate that agrees with it there. No such move adds a gate, and whatever falls out of use is dropped.

use super::network::Network;
use super::search::{Random, below};
use super::truth::Goal;

impl Network {
    /// What a replacement for a gate must do, and the nodes that do not depend on the gate.
    fn replacement_goal(&self, gate: usize) -> (Goal, Vec<usize>) {
        let mut flipped = self.truths.clone();
        flipped[gate] = !flipped[gate];
        let mut depends = vec![false; self.nodes.len()];
        depends[gate] = true;
        for (index, node) in self.nodes.iter().enumerate().skip(gate + 1) {
            if node.inputs().iter().any(|input| depends[input.node()]) {
                depends[index] = true;
                flipped[index] = node.evaluate(&flipped);
            }
        }
        let care = flipped[self.output.node()] ^ self.truths[self.output.node()];
        (Goal::new(self.truths[gate], care), (0..self.nodes.len()).filter(|&node| !depends[node]).collect())
    }

    /// Makes moves until they have visited about `effort` nodes in all.
    pub(super) fn shrunk(self, effort: usize, random: &mut Random) -> Self {
        let (mut network, mut spent) = (self.rebuilt(None), 0);
        while spent < effort && network.gates() > 0 {
            spent += network.nodes.len();
            let gate = network.fixed + below(random, network.gates());
            let (goal, usable) = network.replacement_goal(gate);
            if let Some(replacement) = network.within_one_gate(&goal, &usable, random) {
                network = network.rebuilt(Some((gate, replacement)));
            }
        }
        network
    }
}
