//! Turns, moves and compares cells. The cost follows their structure, and not their population.

use std::cmp::Ordering;
use std::fmt::Display;

use anyhow::{Result, ensure};
use lifeboard_engine::{Combine, Coord, Pattern, Point, Rect, States, Topology, Transform, World};

use crate::Console;
use crate::advice::explain;

/// The world after each of the steps, with a warning if it then evolves differently.
pub(crate) fn turned(world: World, steps: &[Transform], name: &str, console: &mut Console) -> Result<World> {
    // Two that the rule lacks may add up to one that it has.
    let probe = Point::new(1, 2);
    let moved = steps.iter().fold(probe.clone(), |cell, step| step.point(&cell));
    let all = Transform::ALL.into_iter().find(|transform| transform.point(&probe) == moved);
    let Some(transform) = all.filter(|&transform| transform != Transform::Identity) else { return Ok(world) };
    if !world.rule().has_symmetry(transform) {
        let rule = world.rule();
        let verdict = match rule.definition() {
            Some(_) => "does not state this symmetry, so the result may evolve differently",
            None => "lacks this symmetry, so the result evolves differently",
        };
        console.warn(format_args!("{name}: {rule} {verdict}"));
    }
    if !world.topology().can_turn(transform) {
        let surface = world.topology();
        console.warn(format_args!("{name}: the joins of a {surface} cannot turn this way, so other cells now meet"));
    }
    world.states().ensure_memory_for_copy().map_err(explain)?;
    Ok(world.transformed(transform))
}

/// The cells, with the top-left of their bounds at `corner`.
pub(crate) fn moved_to(states: &States, corner: &Point) -> States {
    states.shift(&(corner - &states.pattern().bounds().unwrap_or_default().corner))
}

/// Whether a shift by a whole length changes nothing, as on a torus or a tube.
pub(crate) fn is_periodic(topology: Topology) -> bool {
    ["wrap", "tube"].contains(&topology.edges())
}

/// The cells as they come to lie on a surface: across its joined edges, and not at all beyond its dead ones.
pub(crate) fn wrapped(states: &States, topology: Topology) -> States {
    let Point { x, y } = states.pattern().bounds().unwrap_or_default().corner;
    let [width, height] = topology.lengths().map(|length| length.filter(|_| is_periodic(topology)).map(Coord::from));
    let laps =
        |at: Coord, length: Option<Coord>| length.map_or_else(Coord::default, |length| at / length.clone() * length);
    states.shift(&-&Point::new(laps(x, width), laps(y, height))).map(|cells| topology.place(cells))
}

/// As [`wrapped`], unless a cell would be lost.
pub(crate) fn placed(states: &States, topology: Topology, name: impl Display) -> Result<States> {
    let placed = wrapped(states, topology);
    let lost = states.pattern().population().checked_sub(&placed.pattern().population()).unwrap_or_default();
    ensure!(
        lost.is_zero(),
        "{name}: the {topology} has no room there for {lost} of the live cells; `convert --crop` cuts cells off, and \
         --edges none takes the edges away"
    );
    Ok(placed)
}

/// The cells whose states differ.
pub(crate) fn differences(a: &States, b: &States) -> Pattern {
    let plane = |states: &States, index: usize| states.planes().get(index).cloned().unwrap_or_default();
    (0..a.planes().len().max(b.planes().len())).fold(Pattern::default(), |all, index| {
        all.combine(Combine::Or, &plane(a, index).combine(Combine::Xor, &plane(b, index)))
    })
}

/// The higher state comes first, at the first cell in reading order in which they differ.
fn by_first_difference(a: &States, b: &States) -> Ordering {
    let differences = differences(a, b);
    let top_row = |bounds| differences.crop(&Rect { height: 1u8.into(), ..bounds }).bounds();
    differences
        .bounds()
        .and_then(top_row)
        .map_or(Ordering::Equal, |row| b.state(&row.corner).cmp(&a.state(&row.corner)))
}

/// Of the orientations that the rule allows, the one with the fewest rows, and then the first by its cells.
pub(crate) fn canonical(world: World) -> Result<World> {
    world.states().ensure_memory_for_copy().map_err(explain)?;
    let allowed = |&turn: &Transform| world.rule().has_symmetry(turn) && world.topology().can_turn(turn);
    let orientations = Transform::ALL.into_iter().filter(allowed).map(|turn| {
        let turned = world.clone().transformed(turn);
        let cells = moved_to(turned.states(), &Point::default());
        turned.with_states(cells)
    });
    let rows = |world: &World| world.pattern().bounds().map(|bounds| bounds.height);
    let first = orientations.min_by(|a, b| {
        let boards = b.topology().lengths().cmp(&a.topology().lengths());
        rows(a).cmp(&rows(b)).then_with(|| by_first_difference(a.states(), b.states())).then(boards)
    });
    Ok(first.unwrap_or(world))
}
