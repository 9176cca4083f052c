//! Generations: a live cell that fails to survive goes through the further states, one in each generation, before it is
//! dead. Only state 1 counts as a neighbour, and only in state 0 can a cell be born.

use super::map::Use;
use super::{Background, Family, MAX_STATES, Rule, Spelling, lists, map};

pub(super) const B0_WITH_DYING_STATES: &str = "a rule with dying states cannot have B0";

/// Reads a number of states.
pub(super) fn parse_states(digits: &str) -> Result<usize, String> {
    let states = digits.parse().ok().filter(|states| (2..=MAX_STATES).contains(states));
    states.ok_or_else(|| format!("the number of states must be from 2 to {MAX_STATES}"))
}

/// A two-state rule with the states that these digits give.
pub(super) fn with_states(base: Rule, digits: &str) -> Result<Rule, String> {
    match parse_states(digits)? {
        2 => Ok(base),
        _ if base.background != Background::Dead => Err(B0_WITH_DYING_STATES.into()),
        states => Ok(Rule { family: Family::Generations(states), ..base }),
    }
}

/// The two-state part of a lower-case rule and its number of states, if it has one: `345/2/4`, `b2/s345/c4`,
/// `g4b2s345` or `b2s345g4`.
pub(super) fn split(rule: &str) -> Option<(String, &str)> {
    let is_digit = |mark: char| mark.is_ascii_digit();
    if let Some(rest) = rule.strip_prefix('g').filter(|rest| rest.starts_with(is_digit)) {
        let base = rest.trim_start_matches(is_digit);
        return Some((base.strip_prefix('/').unwrap_or(base).into(), &rest[..rest.len() - base.len()]));
    }
    let (lists, ending) = rule.split_at(rule.strip_suffix(['h', 'v']).map_or(rule.len(), str::len));
    let (base, states) = match lists.rsplit_once(['/', '_']) {
        Some((base, states)) if base.contains(['/', '_']) => (base, states.strip_prefix(['c', 'g']).unwrap_or(states)),
        _ => lists.rsplit_once('g').filter(|(_, states)| states.starts_with(is_digit))?,
    };
    Some((format!("{base}{ending}"), states))
}

pub(super) fn print(rule: &Rule, states: usize) -> String {
    if rule.spelling == Spelling::Map {
        return format!("{}/{states}", map::print(rule, Use::WithStates));
    }
    let [birth, survival, ending] = lists::parts(rule);
    format!("{survival}/{birth}/{states}{ending}")
}
