//! Finds gates that meet a goal, among and on top of those that a network has.

use std::sync::LazyLock;

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::RngCore;

use super::network::{Network, Node, Signal};
use super::truth::Goal;

pub(super) type Random = Xoshiro256PlusPlus;

/// The slots of the table in which a partner for an XOR is looked up. A collision only hides a candidate.
const XOR_SLOTS: usize = 1024;
/// The score of a split is worsened at random by up to this many percent.
const NOISE: usize = 10;

pub(super) fn below(random: &mut Random, bound: usize) -> usize {
    ((u64::from(random.next_u32()) * bound as u64) >> 32) as usize
}

/// The bits that it takes to say which of `on + off` cases are on: a guess at the gates that a goal needs.
fn entropy(on: u32, off: u32) -> f32 {
    static WEIGHTS: LazyLock<[f32; 513]> =
        LazyLock::new(|| std::array::from_fn(|count| count as f32 * (count.max(1) as f32).log2()));
    let weight = |count: u32| WEIGHTS[count as usize];
    weight(on + off) - weight(on) - weight(off)
}

fn entropy_of(goal: &Goal) -> f32 {
    entropy(goal.on.count(), goal.off.count())
}

impl Network {
    /// A signal that meets the goal, from the `usable` nodes and at most one new gate. If there are several, any may be
    /// chosen.
    pub(super) fn within_one_gate(&mut self, goal: &Goal, usable: &[usize], random: &mut Random) -> Option<Signal> {
        // The signals that an OR of two can use: for the goal, and for its negation.
        let mut terms = [Vec::new(), Vec::new()];
        for &node in usable {
            for signal in [Signal::of(node), !Signal::of(node)] {
                let truth = self.truth(signal);
                match (truth.meets(&goal.off), truth.meets(&goal.on)) {
                    (false, _) if !goal.on.meets(&!truth) => return Some(signal),
                    (false, true) => terms[0].push(signal),
                    (true, false) => terms[1].push(signal),
                    _ => {}
                }
            }
        }
        let mut found = Vec::new();
        for (terms, negated) in terms.iter().zip([false, true]) {
            for (index, &a) in terms.iter().enumerate() {
                let rest = goal.negated_if(negated).on & !self.truth(a);
                let partners = terms[..index].iter().filter(|&&b| !rest.meets(&self.truth(!b)));
                found.extend(partners.map(|&b| (Node::And([!a, !b]), !negated)));
            }
        }
        self.find_xors(goal, usable, &mut found);
        let (gate, negated) = *found.get(below(random, found.len()))?;
        Some(self.add(gate).negated_if(negated))
    }

    fn find_xors(&self, goal: &Goal, usable: &[usize], found: &mut Vec<(Node, bool)>) {
        let care = goal.care();
        let slot = |checksum: u64| (checksum.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - XOR_SLOTS.ilog2())) as usize;
        let wanted = [(goal.on, goal.on.checksum(), false), (goal.off, goal.off.checksum(), true)];
        let mut seen = [Signal::ZERO; XOR_SLOTS];
        for &node in usable {
            let truth = self.truths[node] & care;
            let checksum = truth.checksum();
            for (wanted, sum, negated) in &wanted {
                let partner = seen[slot(checksum ^ sum)];
                if partner != Signal::ZERO && (self.truth(partner) & care) ^ truth == *wanted {
                    found.push((Node::Xor([partner, Signal::of(node)]), *negated));
                }
            }
            seen[slot(checksum)] = Signal::of(node);
        }
    }

    /// The signal that best separates where the goal is on from where it is off. Some chance makes each attempt differ.
    fn best_split(&self, goal: &Goal, random: &mut Random) -> Signal {
        let (on, off) = (goal.on.count(), goal.off.count());
        let splits = self.truths.iter().enumerate().filter_map(|(node, &truth)| {
            let (on_within, off_within) = ((goal.on & truth).count(), (goal.off & truth).count());
            let [within, outside] = [entropy(on_within, off_within), entropy(on - on_within, off - off_within)];
            let score = (within + outside) * (1.0 + below(random, 10 * NOISE) as f32 / 1000.0);
            let is_split = (1..on + off).contains(&(on_within + off_within));
            is_split.then_some((score, Signal::of(node).negated_if(within < outside)))
        });
        splits.min_by(|a, b| a.0.total_cmp(&b.0)).expect("some cell tells two neighbourhoods apart").1
    }

    /// Adds gates until one meets the goal. It meets the simpler half of the goal first, and then corrects the
    /// other.
    pub(super) fn build(&mut self, goal: &Goal, random: &mut Random) -> Signal {
        let all: Vec<_> = (0..self.nodes.len()).collect();
        if let Some(signal) = self.within_one_gate(goal, &all, random) {
            return signal;
        }
        let split = self.best_split(goal, random);
        let first = self.build(&goal.within(self.truth(!split)), random);
        let rest = goal.within(self.truth(split));
        let so_far = self.truth(first);
        for negated in [false, true] {
            // If `first` errs only one way, an OR corrects it, and may be 1 wherever `first` is.
            let (rest, so_far) = (rest.negated_if(negated), so_far.negated_if(negated));
            if !so_far.meets(&rest.off) {
                let missing = self.build(&rest.within(!so_far), random);
                let correction = self.and(split, missing);
                return self.or(first.negated_if(negated), correction).negated_if(negated);
            }
        }
        let errors = Goal::new(rest.on ^ so_far, rest.care());
        let difference = if entropy_of(&errors) <= entropy_of(&rest) {
            self.build(&errors, random)
        } else {
            let second = self.build(&rest, random);
            self.xor(first, second)
        };
        let correction = self.and(split, difference);
        self.xor(first, correction)
    }
}
