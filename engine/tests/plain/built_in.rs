//! The rules that are built in, as their inventors describe them.

use proptest::prelude::*;

use super::rule::DIRECTIONS;
use super::states::{Around, Definition};

fn wireworld(around: Around) -> u8 {
    let heads = DIRECTIONS.into_iter().filter(|&(x, y)| around(x, y) == 1).count();
    match (around(0, 0), heads) {
        (0, _) => 0,
        (1, _) => 2,
        (3, 1 | 2) => 1,
        _ => 3,
    }
}

fn langtons_ant(around: Around) -> u8 {
    const CLOCKWISE: [(i64, i64); 4] = [(0, -1), (1, 0), (0, 1), (-1, 0)];
    let next_heading = |state: u8| match state {
        0 | 1 => None,
        2..=5 => Some((state - 2 + 1) % 4),
        _ => Some((state - 6 + 3) % 4),
    };
    let arrives = |&heading: &u8| {
        let (x, y) = CLOCKWISE[usize::from(heading)];
        next_heading(around(-x, -y)) == Some(heading)
    };
    let is_black = matches!(around(0, 0), 1..=5);
    match (0..4).filter(arrives).collect::<Vec<_>>()[..] {
        [heading] => heading + if is_black { 6 } else { 2 },
        _ => is_black.into(),
    }
}

/// The ways that a wire can point.
const SIDES: [(i64, i64); 4] = [(1, 0), (0, -1), (-1, 0), (0, 1)];

#[derive(Clone, Copy)]
struct Wire {
    points: usize,
    is_excited: bool,
    is_special: bool,
}

fn wire(state: u8) -> Option<Wire> {
    let bits = state.checked_sub(9).filter(|&bits| bits < 16)?;
    Some(Wire { points: usize::from(bits % 4), is_excited: bits & 4 != 0, is_special: bits & 8 != 0 })
}

/// Von Neumann's rule, or with `crossings` that of Nobili.
fn von_neumann(around: Around, crossings: bool) -> u8 {
    let (state, beside) = (around(0, 0), SIDES.map(|(x, y)| around(x, y)));
    let input = |side: usize| wire(beside[side]).filter(|wire| wire.points == (side + 2) % 4);
    let is_excited = |side: usize| input(side).is_some_and(|wire| wire.is_excited);
    let is_hit_by = |special| (0..4).filter_map(input).any(|wire| wire.is_excited && wire.is_special == special);
    if state <= 8 {
        let code = 2 * state + u8::from((0..4).any(is_excited));
        return if code <= 8 { code } else { [11, 12, 17, 18, 19, 20, 25, 9, 10][usize::from(code - 9)] };
    }
    if let Some(own) = wire(state) {
        let fires = |side: usize| [27, 28, 31, 29 + side as u8 % 2].contains(&beside[side]);
        let is_fed = (0..4).any(|side| side != own.points && (is_excited(side) || fires(side)));
        let next = state - 4 * u8::from(own.is_excited) + 4 * u8::from(is_fed);
        return if is_hit_by(!own.is_special) { 0 } else { next };
    }
    let is_ordinary_input = |side: usize| input(side).is_some_and(|wire| !wire.is_special);
    let is_outlet = |side: usize| wire(beside[side]).is_some() && input(side).is_none();
    let on_axis = |axis: usize, holds: &dyn Fn(usize) -> bool| holds(axis) || holds(axis + 2);
    let inputs: Vec<_> = (0..4).filter(|&side| is_ordinary_input(side)).collect();
    let is_pending = !inputs.is_empty() && inputs.into_iter().all(is_excited);
    if is_hit_by(true) {
        0
    } else if crossings && (0..2).all(|axis| on_axis(axis, &is_ordinary_input) && on_axis(axis, &is_outlet)) {
        [25, 29, 30, 31][usize::from(on_axis(0, &is_excited)) + 2 * usize::from(on_axis(1, &is_excited))]
    } else if crossings && !is_pending && !(0..4).any(is_outlet) {
        if state > 28 { 25 } else { state }
    } else {
        25 + u8::from(is_pending) + 2 * u8::from([26, 28].contains(&state))
    }
}

pub(crate) fn all() -> [Definition; 4] {
    [
        Definition::new("WireWorld".into(), 4, 1, wireworld),
        Definition::new("Langtons-Ant".into(), 10, 1, langtons_ant),
        Definition::new("JvN29".into(), 29, 1, |around| von_neumann(around, false)),
        Definition::new("Nobili32".into(), 32, 1, |around| von_neumann(around, true)),
    ]
}

pub(crate) fn rules() -> impl Strategy<Value = Definition> {
    prop::sample::select(all().to_vec())
}
