//! Wolfram's elementary rules. On a surface of one row they are the one-dimensional automata. Elsewhere time runs down
//! the plane, as in Golly: a live cell stays, and a dead one follows from the three above it.

use super::neighbourhood::Neighbourhood;
use super::{Rule, Spelling};

/// The bits of [`Rule::next`] for the neighbours that these rules look at.
const NORTH: u8 = 0;
const NORTH_EAST: u8 = 1;
const EAST: u8 = 2;
const WEST: u8 = 6;
const NORTH_WEST: u8 = 7;

/// Whether rule `number` gives a live cell below these three.
fn lives_below(number: u8, cells: [bool; 3]) -> bool {
    (number >> cells.into_iter().fold(0, |index, alive| index << 1 | u8::from(alive))) & 1 != 0
}

fn rule(number: u8, lives: impl Fn(bool, &dyn Fn(u8) -> bool) -> bool) -> Rule {
    let next = |alive, neighbours: u8| lives(alive, &|bit| (neighbours >> bit) & 1 != 0);
    Rule::new(Neighbourhood::Moore, Spelling::Wolfram(number), next).without_background()
}

/// Reads the digits that follow `W`.
pub(super) fn parse(digits: &str) -> Result<Rule, String> {
    let number = digits.parse().map_err(|_| format!("the number after W must be at most 255, and is {digits}"))?;
    Ok(rule(number, |alive, is_alive| alive || lives_below(number, [NORTH_WEST, NORTH, NORTH_EAST].map(is_alive))))
}

impl Rule {
    /// The one-dimensional automaton, if this is one of Wolfram's rules.
    pub(crate) fn along_one_row(&self) -> Option<Self> {
        let Spelling::Wolfram(number) = self.spelling else { return None };
        Some(rule(number, |alive, is_alive| lives_below(number, [is_alive(WEST), alive, is_alive(EAST)])))
    }
}
