//! Merges gates into functions of three inputs, each of which is one instruction of AVX-512.
//!
//! Each gate takes the three or fewer earlier values from which it is cheapest to reach, where the cost of a value is
//! shared among its users. Gates that nothing then needs are dropped.

use super::{Operation, Program, Value};

/// The truth tables of three inputs, in the order of [`Logic::ternary`](crate::kernel::Logic::ternary).
pub(super) const INPUTS: [u8; 3] = [0xf0, 0xcc, 0xaa];

impl Program {
    /// The truth table of a value in terms of those from which it is reached.
    fn table(&self, value: Value, sources: &[Value]) -> u8 {
        match (sources.iter().position(|&source| source == value), self.0[value]) {
            (Some(index), _) => INPUTS[index],
            (None, Operation::Gate(gate, inputs)) => {
                let [a, b] = inputs.map(|input| self.table(input, sources).into());
                gate.apply(a, b) as u8
            }
            _ => unreachable!("only gates lie between a value and its sources"),
        }
    }

    pub(super) fn merged(&self) -> Self {
        let users = self.users();
        // For each value, every set of sources that could stand for it, and its share of the cost.
        let (mut cuts, mut shares) = (Vec::<Vec<Vec<Value>>>::new(), Vec::<f32>::new());
        let mut merged = Vec::new();
        for (value, &operation) in self.0.iter().enumerate() {
            let cost = |sources: &[Value]| sources.iter().map(|&source| shares[source]).sum::<f32>();
            let mut own: Vec<Vec<Value>> = Vec::new();
            if let Operation::Gate(_, [a, b]) = operation {
                for mut sources in cuts[a].iter().flat_map(|a| cuts[b].iter().map(|b| [&a[..], b].concat())) {
                    sources.sort_unstable();
                    sources.dedup();
                    if sources.len() <= 3 && !own.contains(&sources) {
                        own.push(sources);
                    }
                }
            }
            let best = own.iter().min_by(|a, b| cost(a).total_cmp(&cost(b)));
            let share = match operation {
                Operation::Load(_) => 0.0,
                _ => (1.0 + cost(best.map_or(operation.inputs(), Vec::as_slice))) / users[value].len().max(1) as f32,
            };
            merged.push(best.map_or(operation, |sources| {
                let inputs = std::array::from_fn(|index| sources[index.min(sources.len() - 1)]);
                Operation::Ternary(self.table(value, sources), inputs)
            }));
            own.push(vec![value]);
            cuts.push(own);
            shares.push(share);
        }
        Self(merged).without_unused()
    }

    fn without_unused(&self) -> Self {
        let mut is_used: Vec<_> = self.0.iter().map(|operation| matches!(operation, Operation::Store(..))).collect();
        for (value, operation) in self.0.iter().enumerate().rev() {
            for &input in operation.inputs() {
                is_used[input] |= is_used[value];
            }
        }
        let (mut kept, mut numbers) = (Vec::new(), Vec::new());
        for (operation, is_used) in self.0.iter().zip(is_used) {
            numbers.push(kept.len());
            if is_used {
                kept.push(operation.map(|input| numbers[input]));
            }
        }
        Self(kept)
    }
}
