//! Mechanisms that must never show in a result. Each test checks that the mechanism ran, and the result against the plain Life.

#[path = "../tests/plain/mod.rs"]
mod plain;

use std::num::NonZeroUsize;

use plain::{cells_of, pattern_of, picture};
use proptest::prelude::*;
use proptest::test_runner::TestRunner;

use crate::events::{Event, happened};
use crate::{
    Algorithm, Analysis, Combine, Pattern, Point, Rule, Simd, Size, Topology, Transform, Tuning, Universe, World,
};

fn run(world: &World, generations: u64, tuning: Tuning) -> Pattern {
    let mut universe = Universe::with_tuning(world.clone(), tuning).unwrap();
    universe.advance(generations).unwrap();
    universe.pattern().unwrap()
}

fn forcing(algorithm: Algorithm) -> Tuning {
    Tuning { algorithm: Some(algorithm), ..Tuning::default() }
}

fn plainly(world: &World, generations: u64) -> Pattern {
    pattern_of(&plain::after(generations, &cells_of(world.pattern()), world.rule(), world.topology()))
}

#[test]
fn lone_spaceships_fly_and_land_in_time() {
    /// Its kind, its turn, its distance from the origin, and by how much it misses that.
    type Ship = (usize, usize, i64, i64);
    let ships = prop::collection::vec((0..3usize, 0..8usize, 0..150i64, -6..6i64), 1..5);
    let check = |(ships, steps): (Vec<Ship>, Vec<u64>)| {
        // Each is aimed at the origin, or just past it.
        let ships = ships.into_iter().map(|(kind, turn, distance, miss)| {
            let (cells, y) = [(".O./..O/OOO", -distance), ("O..O./....O/O...O/.OOOO", 0), ("OO/OO", -distance)][kind];
            picture(cells).shift(&Point::new(-distance, y + miss)).transform(Transform::ALL[turn])
        });
        let mut world = World::new(ships.fold(Pattern::default(), |all, ship| all.combine(Combine::Or, &ship)));
        let mut universe = Universe::with_tuning(world.clone(), forcing(Algorithm::Tiles)).unwrap();
        for step in steps {
            universe.advance(step).unwrap();
            world = world.clone().with_pattern(plainly(&world, step));
            prop_assert_eq!(universe.population().unwrap(), world.pattern().population());
            prop_assert_eq!(universe.bounds().unwrap(), world.pattern().bounds());
            prop_assert_eq!(&universe.pattern().unwrap(), world.pattern());
        }
        Ok(())
    };
    TestRunner::new(plain::seeded(200)).run(&(ships, prop::collection::vec(0..330u64, 1..3)), check).unwrap();
    assert!(happened(Event::SpaceshipLifted) && happened(Event::SpaceshipLanded));
}

#[test]
fn a_tiny_budget_collects_garbage_and_changes_nothing() {
    let check = |(cells, generations)| {
        let world = World::new(pattern_of(&cells));
        let expected = run(&world, generations, forcing(Algorithm::Tiles));
        for algorithm in [None, Some(Algorithm::HashLife)] {
            let tuning = Tuning { algorithm, memory: Some(96 << 10), ..Tuning::default() };
            prop_assert_eq!(&run(&world, generations, tuning), &expected);
        }
        Ok(())
    };
    TestRunner::new(plain::seeded(200)).run(&(plain::soups(40), 300..1500u64), check).unwrap();
    assert!(happened(Event::GarbageCollected));
}

#[test]
fn threads_share_the_work_and_change_nothing() {
    let size = Size::new(2100, 1500).unwrap();
    for topology in [Topology::Bounded(size), Topology::Torus(size)] {
        let world = World::new(Pattern::random(size, 0.4, 3).unwrap()).with_topology(topology);
        let on = |algorithm, threads| {
            let cells = run(&world, 45, Tuning { threads: NonZeroUsize::new(threads), ..forcing(algorithm) });
            assert_eq!(happened(Event::WorkShared), threads > 1, "{algorithm} on {threads}");
            cells
        };
        let expected = on(Algorithm::Tiles, 1);
        for (algorithm, threads) in
            [(Algorithm::Dense, 1), (Algorithm::Dense, 2), (Algorithm::Dense, 5), (Algorithm::Tiles, 3)]
        {
            assert_eq!(on(algorithm, threads), expected, "{algorithm} on {threads}");
        }
    }
}

/// Any rule on nine cells without B0, which no turn or flip is likely to keep.
fn asymmetric_rules() -> impl Strategy<Value = [[bool; 256]; 2]> {
    any::<[[u8; 256]; 2]>().prop_map(|bytes| {
        let mut table = bytes.map(|bytes| bytes.map(|byte| byte < 70));
        table[0][0] = false;
        table
    })
}

proptest! {
    #![proptest_config(plain::seeded(40))]

    #[test]
    fn no_algorithm_assumes_a_symmetric_rule(table in asymmetric_rules(), seed: u64, tall: bool) {
        let rule = Rule::from_fn(|alive, neighbours| table[usize::from(alive)][usize::from(neighbours)]);
        prop_assert_eq!(rule.symmetries(), [Transform::Identity]);
        // A tall, thin board is stored transposed.
        let size = if tall { Size::new(5, 300) } else { Size::new(70, 20) }.unwrap();
        let soup = Pattern::random(size, 0.4, seed).unwrap();
        for (topology, algorithms) in [
            (Topology::Plane, [Algorithm::Tiles, Algorithm::HashLife]),
            (Topology::Bounded(size), [Algorithm::Tiles, Algorithm::Dense]),
            (Topology::Torus(size), [Algorithm::Tiles, Algorithm::Dense]),
        ] {
            let world = World::new(soup.clone()).with_rule(rule.clone()).with_topology(topology);
            let expected = (0..9).fold(cells_of(&soup), |cells, _| plain::step(&cells, &table, topology));
            for (algorithm, simd) in algorithms.into_iter().flat_map(|algorithm| Simd::available().map(move |simd| (algorithm, simd))) {
                prop_assert_eq!(&cells_of(&run(&world, 9, forcing(algorithm).with_simd(simd))), &expected, "{} on {}", algorithm, topology);
            }
        }
    }
}

#[test]
fn an_apgcode_takes_only_the_orientations_that_the_rule_allows() {
    // Nothing is born, and a cell dies only if its one neighbour is to the north-east.
    let rule = Rule::from_fn(|alive, neighbours| alive && neighbours != 0b10);
    assert_eq!(rule.symmetries(), [Transform::Identity, Transform::FlipAntidiagonal]);
    let code =
        |cells| Analysis::default().identity_of(&World::new(picture(cells)).with_rule(rule.clone())).unwrap().unwrap();
    assert_eq!(["OO/O.", "O./OO"].map(|cells| code(cells).apgcode().to_string()), ["xs3_23", "xs3_32"]);
}
