//! Turns any table of 3x3 neighbourhoods into a small circuit, in a few milliseconds.
//!
//! Every signal is known by its truth table, so whether it can stand in for another is one comparison. From each of a
//! few `starts`, the `search` adds gates until one gives the rule, and a random walk then `shrink`s the result. The best
//! is shrunk further, and is `unroll`ed into a program. The same rule always gives the same circuit.

mod network;
mod search;
mod shrink;
mod starts;
mod truth;
mod unroll;

use std::sync::Arc;

use network::Network;
use rand_xoshiro::rand_core::SeedableRng;
use search::Random;
use truth::{Goal, Truth};
pub(super) use unroll::Addressing;

use super::program::Program;
use super::rule_cache::RuleCache;
use crate::model::Rule;

/// The search is repeated from each start until its results have this many gates in all.
const GATES_TO_TRY: usize = 100;
const MAX_TRIES: usize = 6;
/// The nodes to visit in shrinking each start's circuit. 30,000 take about a millisecond.
const FIRST_EFFORT: usize = 8_000;
/// The nodes to visit in shrinking the best of those circuits further.
const FINAL_EFFORT: usize = 40_000;
/// Circuits are compared by the length of a program for this many rows, in which they share what they can.
const COMPARED_ROWS: usize = 4;
const COMPARED: Addressing = Addressing::Rows { count: COMPARED_ROWS, stride: 64 };

/// The gates for a rule without B0.
#[derive(Clone)]
pub(super) struct Gates(Arc<Network>);

fn best_from(start: &Network, goal: &Goal, random: &mut Random) -> Network {
    let mut tries: Vec<Network> = Vec::new();
    while tries.len() < MAX_TRIES && tries.iter().map(Network::gates).sum::<usize>() < GATES_TO_TRY {
        let mut network = start.clone();
        network.output = network.build(goal, random);
        tries.push(network.rebuilt(None));
    }
    tries.into_iter().min_by_key(Network::gates).expect("there is a first try").shrunk(FIRST_EFFORT, random)
}

fn compile(wanted: Truth) -> Network {
    let (goal, random) = (Goal::new(wanted, !Truth::NEVER), &mut Random::seed_from_u64(1970));
    let cost = |network: &Network| network.unroll(COMPARED).operations();
    let candidates = starts::all().map(|start| best_from(&start, &goal, random));
    let best = candidates.into_iter().min_by_key(cost).expect("there are starts");
    std::cmp::min_by_key(best.clone().shrunk(FINAL_EFFORT, random), best, cost)
}

impl Gates {
    pub(super) fn of(rule: &Rule) -> Self {
        static CACHE: RuleCache<Truth, Gates> = RuleCache::new();
        assert!(!rule.next(false, 0), "a program has no constant 1");
        let wanted = Truth::from_fn(|number| rule.next(number > 255, number as u8));
        CACHE.get_or_make(wanted, || Self(compile(wanted).into()))
    }

    pub(super) fn program(&self, shape: Addressing) -> Program {
        self.0.unroll(shape)
    }

    /// About how many operations a vector of cells takes.
    pub(super) fn operations(&self) -> usize {
        self.program(COMPARED).operations() / COMPARED_ROWS
    }
}
