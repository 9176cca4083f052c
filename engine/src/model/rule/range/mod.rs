//! Larger than Life and HROT: a cell goes by the sum of its neighbours, which may lie far away and have weights.
//!
//! States above 1 die as in Generations. See <https://conwaylife.com/wiki/Higher-range_outer-totalistic_cellular_automaton>.

mod notation;
mod weights;

use std::ops::RangeInclusive;

pub(super) use notation::parse;
pub(crate) use weights::{Weights, cells_within};

use super::generations::B0_WITH_DYING_STATES;
use super::neighbourhood::{Neighbourhood, OFFSETS};
use super::{Background, Family, Rule, Spelling};
use crate::model::area::Cell;

/// Spans of sums, in order and apart.
type Spans = Vec<RangeInclusive<u32>>;

#[derive(PartialEq, Eq, Hash)]
pub(crate) struct RangeRule {
    pub(super) notation: String,
    pub(super) states: usize,
    pub(crate) weights: Weights,
    /// What a neighbour in each of the first states counts for. Any further state counts for nothing.
    pub(crate) state_weights: Vec<u8>,
    pub(crate) births: Spans,
    pub(crate) survivals: Spans,
}

impl RangeRule {
    /// The lowest sum that there can be, and the highest.
    pub(crate) fn extremes(&self) -> [i64; 2] {
        let heaviest = self.state_weights.iter().copied().max().unwrap_or(0);
        self.weights.extremes().map(|sum| sum * i64::from(heaviest))
    }

    /// The span by which a cell with this sum survives or is born, if it does.
    pub(super) fn span_with(&self, alive: bool, sum: i64) -> Option<&RangeInclusive<u32>> {
        let sum = u32::try_from(sum).ok()?;
        let spans = if alive { &self.survivals } else { &self.births };
        spans.iter().find(|span| span.contains(&sum))
    }

    /// Whether a cell is alive next, if it and its nearest neighbours are as in [`Rule::next`], and all others in state
    /// `rest`.
    fn lives(&self, alive: bool, neighbours: u8, rest: bool) -> bool {
        let counts_for = |alive: bool| i64::from(self.state_weights[usize::from(alive)]);
        let nearest = (0..8).map(|bit| (OFFSETS[bit], (neighbours >> bit) & 1 != 0)).chain([(Cell::default(), alive)]);
        let beyond_rest = nearest.map(|(cell, alive)| self.weights.at(cell) * (counts_for(alive) - counts_for(rest)));
        let sum = self.weights.total * counts_for(rest) + beyond_rest.sum::<i64>();
        self.span_with(alive, sum).is_some()
    }

    fn into_rule(self) -> Result<Rule, String> {
        let background = Background::of(self.lives(false, 0, false), self.lives(true, u8::MAX, true));
        if self.states > 2 && background != Background::Dead {
            return Err(B0_WITH_DYING_STATES.into());
        }
        let neighbourhood = if self.weights.is_hexagonal { Neighbourhood::Hexagonal } else { Neighbourhood::Moore };
        let nearest = Rule::new(neighbourhood, Spelling::Map, |alive, neighbours| self.lives(alive, neighbours, false));
        Ok(Rule { family: Family::Range(self.into()), background, ..nearest })
    }
}
