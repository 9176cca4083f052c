//! A Life so simple that it is plainly right, and random cases to compare the engine with it.
#![allow(dead_code, reason = "each test program uses its own part")]

pub(crate) mod built_in;
pub(crate) mod families;
pub(crate) mod rule;
pub(crate) mod states;
mod surface;
pub(crate) mod tables;

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicU32, Ordering};

use foldhash::HashMap;
use lifeboard_engine::model::{Leaves, TreeNode};
use lifeboard_engine::{Control, Count, Pattern, Point, Rule, Topology, World};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use surface::Surface;

pub(crate) type Cells = BTreeSet<(i64, i64)>;

/// The cells that differ from the background in the next generation, and that background.
fn step(cells: &Cells, background: bool, table: &rule::Table, surface: &Surface) -> (Cells, bool) {
    let mut neighbours: HashMap<_, u8> = cells.iter().map(|&cell| (cell, 0)).collect();
    for (x, y) in cells.iter().chain(&surface.border(cells)) {
        for (direction, (dx, dy)) in rule::DIRECTIONS.into_iter().enumerate() {
            *neighbours.entry((x - dx, y - dy)).or_default() |= 1 << direction;
        }
    }
    let lives = |differs: bool, differing: u8| {
        table[usize::from(differs != background)][usize::from(if background { !differing } else { differing })]
    };
    let next_background = lives(false, 0);
    neighbours
        .retain(|cell, around| surface.contains(*cell) && lives(cells.contains(cell), *around) != next_background);
    (neighbours.into_keys().collect(), next_background)
}

/// The cells of each generation, from that of the world on.
pub(crate) fn generations(world: &World) -> impl Iterator<Item = Cells> + use<> {
    let name = world.rule().to_string();
    let on_one_row = name.strip_prefix('W').filter(|_| world.topology().lengths()[1] == Some(1));
    let table = on_one_row.map_or_else(|| rule::table(&name), rule::one_dimensional);
    let surface = Surface::new(&world.topology().notation().unwrap_or("P0,0".into()));
    let is_odd = world.generation().to_string().ends_with(['1', '3', '5', '7', '9']);
    let start = (cells_of(world.pattern()), table[0][0] && (table[1][255] || is_odd));
    std::iter::successors(Some(start), move |(cells, background)| Some(step(cells, *background, &table, &surface)))
        .map(|(cells, _)| cells)
}

pub(crate) fn later(world: &World, count: u64) -> World {
    let cells = generations(world).nth(count as usize).unwrap();
    world.clone().with_pattern(pattern_of(&cells)).with_generation(world.generation() + &count.into())
}

/// What some cells of generation 0 become.
pub(crate) fn after(count: u64, cells: &Cells, rule: &Rule, topology: Topology) -> Cells {
    let world = World::new(pattern_of(cells)).with_rule(rule.clone()).with_topology(topology);
    generations(&world).nth(count as usize).unwrap()
}

/// After how many generations the background is as it was.
pub(crate) fn background_period(rule: &Rule) -> u64 {
    let table = rule::table(&rule.to_string());
    if table[0][0] && !table[1][255] { 2 } else { 1 }
}

/// The first generation of a world's cycle, and the period, by keeping every generation up to `limit`.
pub(crate) fn cycle(world: &World, limit: u64) -> Option<(u64, u64)> {
    let (mut seen, beat) = (HashMap::default(), background_period(world.rule()));
    (0..=limit).zip(generations(world)).find_map(|(age, cells)| {
        let phase = if cells.is_empty() { 0 } else { age % beat };
        seen.insert((cells, phase), age).map(|first| (first, age - first))
    })
}

pub(crate) fn cells_of(pattern: &Pattern) -> Cells {
    pattern.cells().unwrap().collect()
}

pub(crate) fn pattern_of(cells: &Cells) -> Pattern {
    Pattern::from_cells(cells.iter().copied())
}

/// The same cells, as a macrocell file may hold them: around `centre`, under a root that is `levels` higher than need be.
pub(crate) fn under_a_deep_root(pattern: &Pattern, centre: &Point, levels: u32) -> Pattern {
    let mut nodes = pattern.to_tree(centre, Leaves::Bits).unwrap();
    let Some(TreeNode::Branch { level: lowest, children: mut quarters }) = nodes.pop() else { return pattern.clone() };
    for level in lowest..lowest + levels {
        for (index, quarter) in quarters.iter_mut().enumerate() {
            let children = std::array::from_fn(|at| if at == 3 - index { *quarter } else { 0 });
            nodes.push(TreeNode::Branch { level, children });
            *quarter = nodes.len() as u32;
        }
    }
    nodes.push(TreeNode::Branch { level: lowest + levels, children: quarters });
    let half = Count::power_of_two(lowest + levels - 1);
    Pattern::from_tree(&nodes, centre - &Point::new(half.clone(), half)).unwrap()
}

/// The cells of a picture whose rows are parted by `/`, with `O` alive.
pub(crate) fn picture(rows: &str) -> Pattern {
    rows.parse().unwrap()
}

/// The same cases on every run, unless `PROPTEST_RNG_SEED` or `PROPTEST_CASES` asks for others.
pub(crate) fn seeded(cases: u32) -> ProptestConfig {
    let mut config = ProptestConfig { failure_persistence: None, max_shrink_iters: 200, ..ProptestConfig::default() };
    if config.rng_seed == RngSeed::Random {
        config.rng_seed = RngSeed::Fixed(1970);
    }
    if std::env::var_os("PROPTEST_CASES").is_none() {
        config.cases = cases;
    }
    config
}

/// The names of rules of every family.
pub(crate) fn rule_names() -> impl Strategy<Value = String> {
    let letters = "(2-?[aceikn]{1,3})?(3(-?[aceijknqry]{1,4})?)?(4-?[aceijknqrtwyz]{1,6})?(5-?[aceijknqry]{1,4})?(6-?[aceikn]{1,3})?(7[ce])?8?";
    let hexagonal = "(2(-?[omp])?)?(3(-?[omp]{1,2})?)?(4(-?[omp])?)?5?6?";
    let matching = |pattern: String| proptest::string::string_regex(&pattern).unwrap();
    prop_oneof![
        3 => Just("B3/S23".to_owned()),
        2 => "B1?2?3?4?5?6?7?8?/S0?1?2?3?4?5?6?7?8?",
        2 => "B01?2?3?4?5?6?7?8?/S0?1?2?3?4?5?6?7?8?",
        2 => matching(format!("B(0{{0,1}}1[ce])?{letters}/S0?(1[ce])?{letters}")),
        1 => matching(format!("B(01?)?{hexagonal}/S0?1?{hexagonal}H")),
        1 => "B0?1?2?3?4?/S0?1?2?3?4?V",
        2 => "MAP[AAAAAEIQg+/a-z0-9]{85}A",
        1 => "MAP[A-Za-z0-9+/]{5}([A-Za-z0-9+/]{16})?[AQgw]",
        1 => (0..128u8).prop_map(|half| format!("W{}", 2 * half)),
    ]
}

pub(crate) fn rules() -> impl Strategy<Value = Rule> {
    rule_names().prop_map(|text| text.parse().unwrap())
}

/// Lengths around the seams of words, vectors and tiles.
pub(crate) fn lengths() -> impl Strategy<Value = u64> {
    prop_oneof![
        1..10u64,
        1..140u64,
        (prop::sample::select(vec![56, 64, 112, 128, 256, 512]), 0..7u64).prop_map(|(seam, near)| seam + near - 2)
    ]
}

/// Makes a surface of some kind from a width and a height.
#[derive(Clone, Debug)]
pub(crate) struct Edges(&'static str, i64);

impl Edges {
    pub(crate) fn of(&self, width: u64, height: u64) -> Topology {
        let name = self.0.replace('w', &width.to_string()).replace('h', &height.to_string());
        name.replace('s', &format!("{:+}", self.1)).parse().unwrap()
    }
}

const BOARDS: [&str; 12] =
    ["Pw,h", "Pw,h", "Tw,h", "Tw,h", "Tws,h", "Tw,hs", "Kw*,h", "Kw,h*", "Kw*+1,h", "Kw,h*+1", "Cw,h", "Sh"];
const ENDLESS: [&str; 4] = ["Tw,0", "T0,h", "Pw,0", "P0,h"];

pub(crate) fn boards() -> impl Strategy<Value = Edges> {
    (prop::sample::select(&BOARDS[..]), -70..70i64).prop_map(|(name, shift)| Edges(name, shift))
}

pub(crate) fn dead_edges_or_torus() -> impl Strategy<Value = Edges> {
    prop::sample::select(&["Pw,h", "Tw,h"][..]).prop_map(|name| Edges(name, 0))
}

pub(crate) fn tubes_and_strips() -> impl Strategy<Value = Edges> {
    prop::sample::select(&ENDLESS[..]).prop_map(|name| Edges(name, 0))
}

pub(crate) fn surfaces() -> impl Strategy<Value = Edges> {
    prop_oneof![3 => boards(), 1 => tubes_and_strips()]
}

/// A few small soups, whose corners lie within `reach` of the origin.
pub(crate) fn soups(reach: i64) -> impl Strategy<Value = Cells> {
    let soup = (-reach..=reach, -reach..=reach, prop::collection::vec((0..12i64, 0..12i64), 0..90));
    let place =
        |(left, top, cells): (i64, i64, Vec<(i64, i64)>)| cells.into_iter().map(move |(x, y)| (left + x, top + y));
    prop::collection::vec(soup, 0..5).prop_map(move |soups| soups.into_iter().flat_map(place).collect())
}

/// A control that cancels the work at the check after so many.
pub(crate) fn cancelling_after(checks: u32) -> Control {
    let count = AtomicU32::new(0);
    Control::watched(move |_| count.fetch_add(1, Ordering::Relaxed) < checks)
}
