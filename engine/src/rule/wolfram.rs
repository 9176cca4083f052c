//! Wolfram's elementary rules, drawn down the plane: a live cell stays, and a dead one follows from the three above it.

use super::neighbourhood::Neighbourhood;
use super::{Rule, Spelling};

/// Reads the digits that follow `W`.
pub(super) fn parse(digits: &str) -> Result<Rule, String> {
    let number: u8 = digits.parse().map_err(|_| format!("the number after W must be at most 254, and is {digits}"))?;
    if number % 2 == 1 {
        return Err("Wolfram's odd rules, which would fill the empty plane, are not supported".into());
    }
    Ok(Rule::new(Neighbourhood::Moore, Spelling::Wolfram(number), |alive, neighbours| {
        let [north_west, north, north_east] = [7, 0, 1].map(|bit| (neighbours >> bit) & 1);
        alive || (number >> (4 * north_west + 2 * north + north_east)) & 1 != 0
    }))
}
