//! MAP notation: a rule's whole table in base 64. See <https://golly.sourceforge.io/Help/Algorithms/QuickLife.html#map>.

use base64::Engine;
use base64::alphabet::STANDARD;
use base64::engine::GeneralPurpose;
use base64::engine::general_purpose::NO_PAD;

use super::neighbourhood::Neighbourhood;
use super::{Rule, Spelling};

/// The last character has bits to spare, which Golly ignores.
const BASE64: GeneralPurpose = GeneralPurpose::new(&STANDARD, NO_PAD.with_decode_allow_trailing_bits(true));
/// The cell itself, after the eight bits of its neighbours.
const CELL: u8 = 8;

/// Golly reads a hexagonal table in one order if it stands alone, and in another if states are added to it.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Use {
    Alone,
    WithStates,
}

/// The cells that make up an index into the table, the highest bit first.
fn order(neighbourhood: Neighbourhood, usage: Use) -> &'static [u8] {
    match neighbourhood {
        Neighbourhood::Moore => &[7, 0, 1, 6, CELL, 2, 5, 4, 3],
        Neighbourhood::Hexagonal if usage == Use::WithStates => &[7, 0, 6, CELL, 2, 4, 3],
        Neighbourhood::Hexagonal => &[4, 3, 6, CELL, 2, 7, 0],
        Neighbourhood::VonNeumann => &[0, 6, CELL, 2, 4],
    }
}

/// The byte and the bit that hold an outcome.
fn place(order: &[u8], alive: bool, neighbours: u8) -> (usize, u8) {
    let cells = usize::from(alive) << CELL | usize::from(neighbours);
    let index = order.iter().fold(0, |index, cell| index << 1 | (cells >> cell) & 1);
    (index / 8, 0x80 >> (index % 8))
}

/// The table and the number of states, if a whole table is followed by a slash and a number.
pub(super) fn split_states(text: &str) -> Option<(&str, &str)> {
    let is_whole = |table: &str| [6, 22, 86].contains(&table.trim_end_matches('=').len());
    text.rsplit_once('/').filter(|(table, states)| is_whole(table) && states.parse::<u16>().is_ok())
}

/// Reads what follows `MAP`.
pub(super) fn parse(text: &str, usage: Use) -> Result<Rule, String> {
    let text = text.strip_suffix("==").unwrap_or(text);
    let is_stray = |&(_, mark): &(usize, char)| !mark.is_ascii_alphanumeric() && mark != '+' && mark != '/';
    if let Some((index, mark)) = text.chars().enumerate().find(is_stray) {
        return Err(format!("character {} after MAP, {mark:?}, is not of base 64", index + 1));
    }
    let neighbourhood = match text.len() {
        86 => Neighbourhood::Moore,
        22 => Neighbourhood::Hexagonal,
        6 => Neighbourhood::VonNeumann,
        other => return Err(format!("MAP must be followed by 86, 22 or 6 characters, and here by {other}")),
    };
    let bytes = BASE64.decode(text).map_err(|error| error.to_string())?;
    Ok(Rule::new(neighbourhood, Spelling::Map, |alive, neighbours| {
        let (byte, bit) = place(order(neighbourhood, usage), alive, neighbours);
        bytes[byte] & bit != 0
    }))
}

pub(super) fn print(rule: &Rule, usage: Use) -> String {
    let order = order(rule.neighbourhood, usage);
    let mut bytes = vec![0; (1 << order.len()) / 8];
    for alive in [false, true] {
        for neighbours in (0..=u8::MAX).filter(|&neighbours| rule.next(alive, neighbours)) {
            let (byte, bit) = place(order, alive, neighbours);
            bytes[byte] |= bit;
        }
    }
    format!("MAP{}", BASE64.encode(bytes))
}
