//! John von Neumann's rule of 29 states, and Renato Nobili's of 32, which lets signals cross.
//!
//! | States | Are |
//! |---|---|
//! | 0 to 8 | Ground, and cells under construction, which read a binary code from their inputs |
//! | 9 to 24 | Wires that point east, north, west and south: ordinary, ordinary and excited, special, special and excited |
//! | 25 to 28 | Confluent cells: plus 1 if about to fire, plus 2 if firing |
//! | 29 to 31 | Nobili's crossings, which fire across, down, or both ways |

use super::diagram::Reading;
use super::legend::Legend;
use super::{Diagram, Icon, Permutations, TableRule};
use crate::model::area::Cell;

const FIRST_WIRE: u8 = 9;
const CONFLUENT: u8 = 25;
/// With 1 added if a signal crosses horizontally, and 2 if one does vertically.
const CROSSING: u8 = 28;
/// What the finished codes build, from 9 on.
const BUILT: [u8; 9] = [11, 12, 17, 18, 19, 20, CONFLUENT, 9, 10];
/// The cell, and its neighbours in the order in which wires point.
const INPUTS: [(i64, i64); 5] = [(0, 0), (1, 0), (0, -1), (-1, 0), (0, 1)];

#[derive(Clone, Copy)]
struct Wire {
    direction: usize,
    excited: bool,
    special: bool,
}

fn wire(state: u8) -> Option<Wire> {
    let bits = state.checked_sub(FIRST_WIRE).filter(|_| state < CONFLUENT)?;
    Some(Wire { direction: usize::from(bits & 3), excited: bits & 4 != 0, special: bits & 8 != 0 })
}

/// What a neighbour is to a cell.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
enum Neighbour {
    #[default]
    Inert,
    /// A wire that points at the cell.
    Input { excited: bool, special: bool },
    /// Any other wire.
    Output,
    /// A confluent cell that fires this way.
    Firing,
}

impl Neighbour {
    fn of(state: u8, side: usize) -> Self {
        match (wire(state), state) {
            (Some(Wire { direction, excited, special }), _) if direction == side ^ 2 => {
                Self::Input { excited, special }
            }
            (Some(_), _) => Self::Output,
            (_, 27 | 28) => Self::Firing,
            (_, 29..) if ((state - CROSSING) >> (side % 2)) & 1 != 0 => Self::Firing,
            _ => Self::Inert,
        }
    }
}

const QUIET: Neighbour = Neighbour::Input { excited: false, special: false };
const EXCITED: Neighbour = Neighbour::Input { excited: true, special: false };

fn next_confluent(state: u8, around: [Neighbour; 4], has_crossings: bool) -> u8 {
    let axes = [[around[0], around[2]], [around[1], around[3]]];
    let passes =
        |axis: &[Neighbour; 2]| axis.contains(&Neighbour::Output) && (axis.contains(&QUIET) || axis.contains(&EXCITED));
    if has_crossings && axes.iter().all(passes) {
        let signals = u8::from(axes[0].contains(&EXCITED)) + 2 * u8::from(axes[1].contains(&EXCITED));
        return if signals == 0 { CONFLUENT } else { CROSSING + signals };
    }
    let state = if state > CROSSING { CONFLUENT } else { state };
    let is_triggered = around.contains(&EXCITED) && !around.contains(&QUIET);
    // In Nobili's rule, a cell with nowhere to fire keeps what it has.
    if has_crossings && !is_triggered && !around.contains(&Neighbour::Output) {
        return state;
    }
    CONFLUENT + u8::from(is_triggered) + 2 * ((state - CONFLUENT) & 1)
}

struct VonNeumann {
    has_crossings: bool,
}

impl Reading for VonNeumann {
    type Memory = (u8, [Neighbour; 4]);

    fn read(&mut self, &(own, mut around): &Self::Memory, input: usize, state: u8) -> Option<Self::Memory> {
        let Some(side) = input.checked_sub(1) else { return Some((state, around)) };
        around[side] = Neighbour::of(state, side);
        Some((own, around))
    }

    fn outcome(&self, &(state, around): &Self::Memory) -> Option<u8> {
        let has_excited = |special| around.contains(&Neighbour::Input { excited: true, special });
        Some(match wire(state) {
            Some(wire) if has_excited(!wire.special) => 0,
            Some(Wire { direction, excited, .. }) => {
                let excites =
                    |side: usize| matches!(around[side], Neighbour::Firing | Neighbour::Input { excited: true, .. });
                state - 4 * u8::from(excited) + 4 * u8::from((0..4).any(|side| side != direction && excites(side)))
            }
            None if state < FIRST_WIRE => {
                let code = 2 * state + u8::from(has_excited(false) || has_excited(true));
                code.checked_sub(FIRST_WIRE).map_or(code, |index| BUILT[usize::from(index)])
            }
            None if has_excited(true) => 0,
            None => next_confluent(state, around, self.has_crossings),
        })
    }
}

fn name_and_color(state: u8) -> (String, [u8; 3]) {
    const CONFLUENTS: [&str; 7] =
        ["quiet", "about to fire", "firing", "firing twice", "crossing across", "crossing down", "crossing both ways"];
    match wire(state) {
        Some(Wire { direction, excited, special }) => {
            let name = format!(
                "{}{} wire {}",
                if excited { "excited " } else { "" },
                if special { "special" } else { "ordinary" },
                ["east", "north", "west", "south"][direction]
            );
            let shade = 20 * direction as u8;
            let color = match (special, excited) {
                (false, false) => [70 + shade, 80 + shade, 255],
                (false, true) => [30 + shade, 230, 30 + shade],
                (true, false) => [255, 50 + shade, 50 + shade],
                (true, true) => [190 + shade, 70 + shade, 255],
            };
            (name, color)
        }
        None if state == 0 => ("ground".into(), [24, 24, 28]),
        None if state < FIRST_WIRE => (format!("under construction, {state:b}"), [255, 100 + 18 * state, 0]),
        None => {
            let index = state - CONFLUENT;
            let color = if index == 0 { [0, 200, 170] } else { [255, 255, 255 - 35 * index] };
            (format!("confluent, {}", CONFLUENTS[usize::from(index)]), color)
        }
    }
}

pub(super) fn rule(name: &str, states: u8) -> (TableRule, Legend) {
    let (inputs, reading) = (INPUTS.map(|(x, y)| Cell { x, y }).into(), VonNeumann { has_crossings: states > 29 });
    let (names, colors) = (0..states).map(name_and_color).map(|(name, color)| (Some(name), Some(color))).unzip();
    let table = TableRule {
        name: name.into(),
        definition: None,
        diagram: Diagram::build(states.into(), inputs, reading, Default::default()).expect("it is within the limit"),
        permutations: Permutations::These(Vec::new()),
        slips: Vec::new(),
    };
    let icons = (0..states).map(|state| wire(state).map(|wire| Icon::arrow(INPUTS[1 + wire.direction]))).collect();
    (table, Legend { colors, names, icons })
}
