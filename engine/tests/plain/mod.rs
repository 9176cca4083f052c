//! A Life so simple that it is plainly right, and random cases to compare the engine with it.
#![allow(dead_code, reason = "each test program uses its own part")]

pub(crate) mod rule;

use std::collections::{BTreeSet, HashMap};

use lifeboard_engine::{Count, Pattern, Point, Rule, Topology, TreeNode};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

pub(crate) type Cells = BTreeSet<(i64, i64)>;

pub(crate) fn next(cells: &Cells, rule: &Rule, topology: Topology) -> Cells {
    after(1, cells, rule, topology)
}

pub(crate) fn step(cells: &Cells, table: &[[bool; 256]; 2], topology: Topology) -> Cells {
    let place =
        |x: i64, y: i64| match (topology, topology.size().map(|size| (size.width() as i64, size.height() as i64))) {
            (Topology::Torus(_), Some((width, height))) => Some((x.rem_euclid(width), y.rem_euclid(height))),
            (_, Some((width, height))) => ((0..width).contains(&x) && (0..height).contains(&y)).then_some((x, y)),
            (_, None) => Some((x, y)),
        };
    let mut neighbours: HashMap<_, u8> = cells.iter().map(|&cell| (cell, 0)).collect();
    for (x, y) in cells {
        for (direction, (dx, dy)) in rule::DIRECTIONS.into_iter().enumerate() {
            if let Some(cell) = place(x - dx, y - dy) {
                *neighbours.entry(cell).or_default() |= 1 << direction;
            }
        }
    }
    neighbours
        .into_iter()
        .filter(|(cell, around)| table[usize::from(cells.contains(cell))][usize::from(*around)])
        .map(|(cell, _)| cell)
        .collect()
}

pub(crate) fn after(generations: u64, cells: &Cells, rule: &Rule, topology: Topology) -> Cells {
    let table = rule::table(&rule.to_string());
    (0..generations).fold(cells.clone(), |cells, _| step(&cells, &table, topology))
}

pub(crate) fn cells_of(pattern: &Pattern) -> Cells {
    pattern.cells().unwrap().collect()
}

pub(crate) fn pattern_of(cells: &Cells) -> Pattern {
    Pattern::from_cells(cells.iter().copied())
}

/// The same cells, as a macrocell file may hold them: around `centre`, under a root that is `levels` higher than need be.
pub(crate) fn under_a_deep_root(pattern: &Pattern, centre: &Point, levels: u32) -> Pattern {
    let mut nodes = pattern.to_tree(centre);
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

/// Life, any Life-like rule, or an isotropic rule.
pub(crate) fn rules() -> impl Strategy<Value = Rule> {
    let letters = "(2-?[aceikn]{1,3})?(3(-?[aceijknqry]{1,4})?)?(4-?[aceijknqrtwyz]{1,6})?(5-?[aceijknqry]{1,4})?(6-?[aceikn]{1,3})?(7[ce])?8?";
    prop_oneof![
        Just("B3/S23".to_owned()),
        "B1?2?3?4?5?6?7?8?/S0?1?2?3?4?5?6?7?8?",
        proptest::string::string_regex(&format!("B(1[ce])?{letters}/S0?(1[ce])?{letters}")).unwrap(),
    ]
    .prop_map(|text| text.parse().unwrap())
}

/// A few small soups, whose corners lie within `reach` of the origin.
pub(crate) fn soups(reach: i64) -> impl Strategy<Value = Cells> {
    let soup = (-reach..=reach, -reach..=reach, prop::collection::vec((0..12i64, 0..12i64), 0..90));
    let place =
        |(left, top, cells): (i64, i64, Vec<(i64, i64)>)| cells.into_iter().map(move |(x, y)| (left + x, top + y));
    prop::collection::vec(soup, 0..5).prop_map(move |soups| soups.into_iter().flat_map(place).collect())
}
