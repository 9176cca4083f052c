//! Turns, moves and compares cells. The cost follows their structure, and not their population.

use std::cmp::Ordering;
use std::fmt::Display;

use anyhow::{Result, anyhow};
use lifeboard_engine::{Pattern, Point, Rect, Topology, Transform, World};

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
    world.transformed(transform).map_err(explain)
}

/// The cells as they come to lie on a surface, across its joined edges, unless one would be lost.
pub(crate) fn placed(cells: &Pattern, topology: Topology, name: impl Display) -> Result<Pattern> {
    topology.try_place(cells).map_err(|lost| {
        anyhow!(
            "{name}: the {topology} has no room there for {lost} of the live cells; `convert --crop` cuts cells off, and \
             --edges none takes the edges away"
        )
    })
}

/// The higher state comes first, at the first cell in reading order in which they differ.
fn by_first_difference(a: &Pattern, b: &Pattern) -> Ordering {
    let differences = a.differences(b);
    let top_row = |bounds| differences.crop(&Rect { height: 1u8.into(), ..bounds }).bounds();
    differences
        .bounds()
        .and_then(top_row)
        .map_or(Ordering::Equal, |row| b.state(&row.corner).cmp(&a.state(&row.corner)))
}

/// Of the orientations that the rule allows, the one with the fewest rows, and then the first by its cells.
pub(crate) fn canonical(world: World) -> Result<World> {
    let allowed = |&turn: &Transform| world.rule().has_symmetry(turn) && world.topology().can_turn(turn);
    let orientations = Transform::ALL.into_iter().filter(allowed).map(|turn| {
        let turned = world.clone().transformed(turn).map_err(explain)?;
        let cells = turned.pattern().moved_to(&Point::default());
        Ok(turned.with_pattern(cells))
    });
    let rows = |world: &World| world.pattern().bounds().map(|bounds| bounds.height);
    let first = orientations.collect::<Result<Vec<_>>>()?.into_iter().min_by(|a, b| {
        let boards = b.topology().lengths().cmp(&a.topology().lengths());
        rows(a).cmp(&rows(b)).then_with(|| by_first_difference(a.pattern(), b.pattern())).then(boards)
    });
    Ok(first.unwrap_or(world))
}
