//! Mechanisms that must never show in a result. Each test checks that the mechanism ran, and the result against the plain Life.

#[path = "../tests/plain/mod.rs"]
pub(crate) mod plain;

use std::num::NonZeroUsize;

use plain::{pattern_of, picture};
use proptest::prelude::*;
use proptest::test_runner::{TestCaseResult, TestRunner};

use crate::model::{Count, Pattern, Point, Size, Topology, Transform, World};
use crate::system::events::{Event, happened};
use crate::system::{Algorithm, Control, Error, Simd, Tuning};
use crate::universe::Universe;

fn run(world: &World, generations: impl TryInto<Count>, tuning: Tuning) -> Pattern {
    let mut universe = Universe::with_tuning(world.clone(), tuning).unwrap();
    universe.advance(generations).unwrap();
    universe.pattern().unwrap()
}

fn forcing(algorithm: Algorithm) -> Tuning {
    Tuning { algorithm: Some(algorithm), ..Tuning::default() }
}

/// Runs a world by one algorithm in the given steps, and compares it with the plain Life after each.
fn check_steps(mut world: World, algorithm: Algorithm, steps: impl IntoIterator<Item = u64>) -> TestCaseResult {
    let mut universe = Universe::with_tuning(world.clone(), forcing(algorithm)).unwrap();
    for step in steps {
        universe.advance(step).unwrap();
        world = plain::later(&world, step);
        prop_assert_eq!(universe.population().unwrap(), world.pattern().population());
        prop_assert_eq!(universe.bounds(), world.pattern().bounds());
        prop_assert_eq!(&universe.pattern().unwrap(), world.pattern());
    }
    Ok(())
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
        let world = World::new(ships.fold(Pattern::default(), |all, ship| all | &ship));
        check_steps(world, Algorithm::Tiles, steps)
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
            let tuning =
                Tuning { algorithm, memory: Some(96 << 10), threads: NonZeroUsize::new(1), ..Tuning::default() };
            prop_assert_eq!(&run(&world, generations, tuning), &expected);
        }
        Ok(())
    };
    TestRunner::new(plain::seeded(200)).run(&(plain::soups(40), 300..1500u64), check).unwrap();
    assert!(happened(Event::GarbageCollected));
}

#[test]
fn nodes_with_the_same_tag_are_told_apart() {
    // Tags are shorter in a larger index, so this takes some hundred thousand nodes.
    let world = World::new(Pattern::random(Size::new(800, 800).unwrap(), 0.4, 2).unwrap());
    let tuning = Tuning { threads: NonZeroUsize::new(1), ..forcing(Algorithm::HashLife) };
    assert_eq!(run(&world, 1024, tuning), run(&world, 1024, forcing(Algorithm::Tiles)));
    assert!(happened(Event::NodeMisguessed));
}

#[test]
fn many_threads_in_a_tiny_budget_change_nothing() {
    for (seed, algorithm) in (0..6).zip([Algorithm::HashLife, Algorithm::StreamLife].into_iter().cycle()) {
        let world = World::new(Pattern::random(Size::new(150, 150).unwrap(), 0.4, seed).unwrap());
        let expected = run(&world, 1024, forcing(Algorithm::Tiles));
        for (threads, memory) in [(3, 64 << 20), (24, 2 << 20), (24, 600 << 10)] {
            let tuning = Tuning { threads: NonZeroUsize::new(threads), memory: Some(memory), ..forcing(algorithm) };
            assert_eq!(run(&world, 1024, tuning), expected, "{algorithm} on {threads} threads in {memory} bytes");
            assert!(happened(Event::WorkShared));
        }
    }
}

/// Two streams of a spaceship that head for each other, `apart` cells to one side.
fn opposite_streams(ship: usize, gaps: &[i64], apart: i64) -> Pattern {
    let (cells, down) = [(".O./..O/OOO", 1), ("O..O./....O/O...O/.OOOO", 0)][ship];
    let (mut stream, mut behind) = (Pattern::default(), 0);
    for gap in gaps {
        behind += gap;
        stream = &stream | picture(cells).shift(&Point::new(-behind, -behind * down));
    }
    &stream | stream.transform(Transform::Rotate180).shift(&Point::new(0, apart))
}

#[test]
fn opposite_streams_pass_or_collide_as_they_should() {
    // Lane numbers wrap round, so lanes that are far apart can share a number.
    let apart = prop_oneof![-24..24i64, -90..90i64, 500..524i64];
    let streams = (0..2usize, prop::collection::vec(12..70i64, 1..5), apart, 0..8usize);
    let check = |((ship, gaps, apart, turn), steps): ((_, Vec<_>, _, usize), Vec<u32>)| {
        let world = World::new(opposite_streams(ship, &gaps, apart).transform(Transform::ALL[turn]));
        check_steps(world, Algorithm::StreamLife, steps.into_iter().map(|exponent| 1 << exponent))
    };
    TestRunner::new(plain::seeded(150)).run(&(streams, prop::collection::vec(0..9u32, 2..5)), check).unwrap();
    assert!(happened(Event::StreamsPassed));
}

#[test]
fn streamlife_takes_over_where_long_streams_pass() {
    let gaps: Vec<_> = (0..900).map(|number| 20 + (crate::model::bits::hash(number) % 40) as i64).collect();
    let world = World::new(opposite_streams(0, &gaps, 80) | picture("OOO").shift(&Point::new(400, -400)));
    let tuning = Tuning { threads: NonZeroUsize::new(1), ..Tuning::default() };
    let mut universe = Universe::with_tuning(world.clone(), tuning).unwrap();
    // The clock has no say here: a run this long never goes to tiles, and a survey follows each cancellation.
    let generations = 1u128 << 64;
    while universe.generation().is_zero() {
        universe.set_control(plain::cancelling_after(16));
        assert!(matches!(universe.advance(generations), Ok(()) | Err(Error::Cancelled)));
    }
    universe.set_control(Control::default());
    assert_eq!(universe.algorithm(), Some(Algorithm::StreamLife));
    assert_eq!(universe.pattern().unwrap(), run(&world, generations, forcing(Algorithm::HashLife)));
    // Once the streams have passed, HashLife takes over again. Steps of every length give it the work to go by.
    universe.advance(2 * generations - 1).unwrap();
    assert_eq!(universe.algorithm(), Some(Algorithm::HashLife));
    assert_eq!(universe.pattern().unwrap(), run(&world, 3 * generations - 1, forcing(Algorithm::HashLife)));
    universe.set_world(world).and_then(|()| universe.advance(1 << 12)).unwrap();
    // A world that StreamLife cannot run is served too.
    universe.set_world(World::new(picture("OO/OO")).with_rule("23/3/3".parse().unwrap())).unwrap();
    universe.advance(generations).unwrap();
    assert_eq!(universe.algorithm(), Some(Algorithm::HashLife));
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

#[test]
fn threads_change_nothing_under_a_compiled_rule_on_a_twisted_board() {
    let soup = World::new(Pattern::random(Size::new(4100, 4200).unwrap(), 0.4, 3).unwrap());
    let world = soup.with_topology("C4100,4200".parse().unwrap()).with_rule("B02a/S1c24-k".parse().unwrap());
    let [alone, shared] =
        [1, 3].map(|threads| run(&world, 3, Tuning { threads: NonZeroUsize::new(threads), ..Tuning::default() }));
    assert!(happened(Event::WorkShared));
    assert_eq!(alone, shared);
}

#[test]
fn a_compiled_rule_runs_as_machine_code_on_every_instruction_set_but_plain_words() {
    let soup =
        World::new(Pattern::random(Size::new(40, 30).unwrap(), 0.4, 3).unwrap()).with_rule("tlife".parse().unwrap());
    for world in [soup.clone().with_topology("T40,30".parse().unwrap()), soup] {
        for simd in Simd::available() {
            assert_eq!(
                &run(&world, 9, Tuning { simd: Some(simd), ..Tuning::default() }),
                plain::later(&world, 9).pattern()
            );
            assert_eq!(happened(Event::MachineCodeRan), simd != Simd::Portable, "{simd}");
        }
    }
}

#[test]
fn states_wait_for_a_rule_that_has_them_and_count_as_alive_until_then() {
    let block = picture("OO/OO").in_state(2);
    for algorithm in [Algorithm::Tiles, Algorithm::HashLife] {
        assert_eq!(run(&World::new(block.clone()), 1, forcing(algorithm)), picture("OO/OO"));
    }
    let board = World::new(block.clone()).with_topology("T9,9".parse().unwrap());
    assert_eq!(board.with_rule("/2/3".parse().unwrap()).pattern(), &block);
}
