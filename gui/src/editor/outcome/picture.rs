//! What a verdict looks like: where spaceships will fly, where cells will live, and what is left.

use std::collections::BTreeMap;

use lifeboard_engine::analysis::{Kind, Object, Reaction};
use lifeboard_engine::{Analysis, Control, Error, Pattern, Point, World};

use super::verdict::Verdict;
use crate::editor::compute::{job_tuning, job_universe};

/// The states of the picture.
const LANE: u8 = 1;
const ENVELOPE: u8 = 2;
const RESULT: u8 = 3;

/// A lane is 2^this periods long on the plane.
const LANE_BITS: u32 = 10;
/// The envelope takes in at most so many generations, and stops once it has taken in so many cells for each
/// generation of the verdict's limit.
const MAX_ENVELOPE: u64 = 4096;
const CELLS_PER_GENERATION: f64 = 400.0;
/// It goes on for so long after all has settled, to show the oscillators.
const SETTLED_GENERATIONS: u64 = 30;

/// The spaceships of a world, each with its cells. There are none under a rule whose objects cannot be told apart.
fn spaceships(world: &World, control: &Control) -> Vec<(Object, Pattern)> {
    let parts = Analysis { tuning: job_tuning(control), ..Analysis::default() }.parts_of(world).unwrap_or_default();
    let ships = parts.into_iter().filter_map(|(object, bounds)| {
        let ship = object.filter(|object| object.kind() == Kind::Spaceship)?;
        Some((ship, world.topology().crop(world.pattern(), &bounds)))
    });
    ships.collect()
}

/// The cells that the spaceships of these worlds will cover if nothing is in their way.
fn lanes(worlds: [&World; 3], control: &Control) -> Result<Pattern, Error> {
    let topology = worlds[0].topology();
    let mut ships_by_speed: BTreeMap<_, World> = BTreeMap::new();
    for world in worlds {
        for (ship, cells) in spaceships(world, control) {
            let empty = || world.clone().with_pattern(Pattern::default());
            let ships = ships_by_speed.entry((ship.period(), ship.displacement())).or_insert_with(empty);
            *ships = ships.clone().with_pattern(ships.pattern() | &cells);
        }
    }
    // Round a board, a longer lane would only hide it.
    let shortest_side = topology.lengths().into_iter().flatten().min();
    let mut lanes = Pattern::default();
    for ((period, (x, y)), ships) in ships_by_speed {
        let (mut lane, _) = envelope(&ships, period, f64::INFINITY, control)?;
        let pace = x.unsigned_abs().max(y.unsigned_abs());
        for bits in (0..LANE_BITS).take_while(|bits| shortest_side.is_none_or(|side| pace << bits < side / 2)) {
            lane = &lane | lane.shift(&Point::new(x << bits, y << bits));
        }
        lanes = &lanes | topology.place(&lane);
    }
    Ok(lanes)
}

/// The cells that live in the first generations of a world, or in as many as hold `budget` cells; and the last of them.
fn envelope(world: &World, generations: u64, mut budget: f64, control: &Control) -> Result<(Pattern, World), Error> {
    let mut universe = job_universe(world, control)?;
    let (mut cells, mut last) = (world.pattern().clone(), world.clone());
    for _ in 0..generations {
        universe.advance(1)?;
        last = universe.world()?;
        cells = &cells | last.live_cells();
        budget -= last.pattern().population().to_f64();
        if budget < 0.0 {
            break;
        }
    }
    Ok((cells, last))
}

/// The picture of a verdict that was reached within `limit` generations.
pub(super) fn picture(
    scene: &World,
    piece: &Pattern,
    verdict: &Verdict,
    limit: u64,
    control: &Control,
) -> Result<Pattern, Error> {
    let [piece, both] =
        [piece.clone(), scene.pattern() | piece].map(|cells| scene.clone().with_pattern(cells).without_marks());
    let age = verdict.settled().and_then(|settled| u64::try_from(&settled.checked_sub(scene.generation())?).ok());
    // An eater or a catalyst leaves nothing to show, and the spaceships that it stops do not fly on.
    let only_stops = matches!(verdict, Verdict::InScene(Reaction { settled: Some(_), effect, .. }, _)
        if effect.made.is_empty() && effect.moved.is_empty() && !effect.stopped.is_empty());
    let result = match age.filter(|_| !only_stops) {
        Some(age) => {
            let [with, without] = [&both, scene].map(|world| world.advance_with(age, &job_tuning(control)));
            with?.live_cells() - without?.live_cells()
        }
        None => Pattern::default(),
    };
    // On a board, spaceships come round again and again.
    let longest_side = scene.topology().lengths().into_iter().flatten().max().filter(|_| result.is_empty());
    let generations = age.map_or(limit, |age| age + SETTLED_GENERATIONS);
    let generations = generations.min(longest_side.map_or(MAX_ENVELOPE, |side| 4 * side)).min(MAX_ENVELOPE);
    let (envelope, last) = envelope(&both, generations, CELLS_PER_GENERATION * limit as f64, control)?;
    let lanes = if only_stops { Pattern::default() } else { lanes([scene, &piece, &last], control)? };
    let layers = [(lanes, LANE), (envelope, ENVELOPE), (result, RESULT)];
    Ok(layers.iter().fold(Pattern::default(), |all, (cells, state)| all | cells.in_state(*state)))
}
