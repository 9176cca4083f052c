//! Every algorithm and instruction set against the plain Life.

mod plain;

use std::num::NonZeroUsize;

use lifeboard_engine::model::{Surface, Viewport};
use lifeboard_engine::system::{Algorithm, Simd};
use lifeboard_engine::{
    Control, Count, Error, Pattern, Point, Rule, Size, Topology, Transform, Tuning, Universe, World, next_gen,
};
use plain::{cells_of, lengths, pattern_of, picture};
use proptest::prelude::*;

const GLIDER: &str = ".O./..O/OOO";

fn tuned(world: &World, algorithm: Option<Algorithm>, adjust: impl FnOnce(&mut Tuning)) -> Universe {
    let mut tuning = Tuning { algorithm, ..Tuning::default() };
    adjust(&mut tuning);
    Universe::with_tuning(world.clone(), tuning).unwrap()
}

fn algorithms_for(topology: Topology) -> Vec<Option<Algorithm>> {
    match topology.kind() {
        Surface::Plane => vec![None, Some(Algorithm::Tiles), Some(Algorithm::HashLife), Some(Algorithm::StreamLife)],
        Surface::Bounded | Surface::Torus => vec![Some(Algorithm::Dense), Some(Algorithm::Tiles)],
        _ => vec![None, Some(Algorithm::Tiles)],
    }
}

fn result(mut universe: Universe, generations: u64) -> Pattern {
    universe.advance(generations).unwrap();
    universe.pattern().unwrap()
}

/// The universe draws from the algorithm's own cells, as long as nobody has asked for a copy.
fn check_drawing(universe: &mut Universe, expected: &plain::Cells) {
    let close = Viewport::new(Point::new(-9, 3), 90, 20, 0);
    assert_eq!(universe.draw(&close).unwrap(), pattern_of(expected).draw(&close));
    // Each cell adds a quarter to its pixel, wherever the pixels are taken to begin.
    let far = Viewport::new(Point::new(-200, -200), 370, 370, 1);
    let quarters: usize = universe.draw(&far).unwrap().iter().map(|&shade| usize::from(shade).div_ceil(64)).sum();
    assert_eq!(quarters, expected.len());
}

/// Runs the world in the given steps, every way there is, and compares after each.
fn check(world: &World, steps: &[u64]) {
    let mut generations = plain::generations(world).peekable();
    let mut after = |step: u64| {
        generations.by_ref().take(step as usize).for_each(drop);
        generations.peek().unwrap().clone()
    };
    let expected: Vec<_> = steps.iter().map(|&step| after(step)).collect();
    let patterns: Vec<_> = expected.iter().map(pattern_of).collect();
    for (pattern, expected) in patterns.iter().zip(&expected) {
        assert_eq!(&cells_of(pattern), expected);
    }
    for algorithm in algorithms_for(world.topology()) {
        for (turn, simd) in Simd::available().enumerate() {
            let mut universe = tuned(world, algorithm, |tuning| tuning.simd = Some(simd));
            for (index, &step) in steps.iter().enumerate() {
                let (expected, pattern) = (&expected[index], &patterns[index]);
                universe.advance(step).unwrap();
                assert_eq!(universe.population().unwrap(), expected.len().into(), "{algorithm:?} {simd}");
                assert_eq!(universe.bounds(), pattern.bounds(), "{algorithm:?} {simd}");
                // Drawing takes far longer than these few steps, so the instruction sets take turns.
                if (index + turn) % Simd::available().count() == 0 {
                    check_drawing(&mut universe, expected);
                }
                assert_eq!(&universe.pattern().unwrap(), pattern, "{algorithm:?} {simd}");
            }
            assert_eq!(*universe.generation(), world.generation() + &steps.iter().sum::<u64>().into());
        }
    }
}

fn board(width: u64, height: u64, wraps: bool) -> Topology {
    let size = Size::new(width, height).unwrap();
    if wraps { Topology::Torus(size) } else { Topology::Bounded(size) }
}

fn soup_on(topology: Topology, seed: u64) -> World {
    World::new(Pattern::random(topology.size().unwrap(), 0.4, seed).unwrap()).with_topology(topology)
}

fn steps() -> impl Strategy<Value = Vec<u64>> {
    prop::collection::vec(0..20u64, 1..4)
}

proptest! {
    #![proptest_config(plain::seeded(150))]

    #[test]
    fn full_boards(long in lengths(), short in 1..14u64, tall: bool, edges in plain::surfaces(), seed: u64, rule in plain::rules(), start in 0..2u8, steps in steps()) {
        let (width, height) = if tall && edges.of(1, 2).kind() != Surface::Sphere { (short, long) } else { (long, short) };
        let soup = World::new(Pattern::random(Size::new(width, height).unwrap(), 0.4, seed).unwrap());
        check(&soup.with_topology(edges.of(width, height)).with_rule(rule).with_generation(start), &steps);
    }

    #[test]
    fn soups_at_the_corners_of_boards(width in lengths(), height in lengths(), edges in plain::surfaces(), cells in plain::soups(14), rule in plain::rules(), steps in steps()) {
        let topology = edges.of(width, height);
        let [width, height] = topology.lengths().map(|length| length.unwrap_or(20) as i64);
        let cells = cells.iter().map(|(x, y)| (x.rem_euclid(width), y.rem_euclid(height)));
        check(&World::new(Pattern::from_cells(cells)).with_topology(topology).with_rule(rule), &steps);
    }

    #[test]
    fn the_plane(cells in plain::soups(70), rule in plain::rules(), start in 0..2u8, steps in steps()) {
        check(&World::new(pattern_of(&cells)).with_rule(rule).with_generation(start), &steps);
    }

    #[test]
    fn a_rule_means_what_its_name_says(name in plain::rule_names()) {
        let rule: Rule = name.parse().unwrap();
        let table = [false, true].map(|alive| std::array::from_fn(|neighbours| rule.next(alive, neighbours as u8)));
        prop_assert_eq!(table, plain::rule::table(&name));
        prop_assert_eq!(rule.to_string().parse(), Ok(rule));
    }

    #[test]
    fn a_turned_world_evolves_alike_just_where_that_is_claimed(width in 4..9u64, height in 4..9u64, edges in plain::surfaces(), rule in plain::rules(), turn in 0..8usize, seed: u64) {
        let (topology, turn) = (edges.of(width, height), Transform::ALL[turn]);
        let soups = (0..30).map(|more| Pattern::random(Size::new(9, 9).unwrap(), 0.5, seed.wrapping_add(more)).unwrap());
        let surface_turns = soups.clone().all(|soup| {
            let world = World::new(soup).with_topology(topology).with_rule("Fredkin".parse().unwrap());
            let shape = |world: World| world.pattern().shift(&-&world.extent().unwrap_or_default().corner);
            shape(plain::later(&world.clone().transformed(turn).unwrap(), 1)) == shape(plain::later(&world, 1).transformed(turn).unwrap())
        });
        prop_assert_eq!(surface_turns, topology.can_turn(turn));
        let next = |cells: &Pattern| pattern_of(&plain::after(1, &cells_of(cells), &rule, Topology::Plane));
        let rule_turns = soups.clone().all(|soup| next(&soup.transform(turn)) == next(&soup).transform(turn));
        prop_assert_eq!(rule_turns, rule.has_symmetry(turn));
    }

    #[test]
    fn sleeping_tiles_wake(cells in plain::soups(60), steps in prop::collection::vec(0..150u64, 1..4)) {
        check(&World::new(pattern_of(&cells)), &steps);
    }

    #[test]
    fn blinkers_sleep_in_short_steps(cells in plain::soups(14), apart in 0..3i64, kind in 0..3usize, rule in prop_oneof!["Life", "B36/S23", "B013468/S02"], runs in prop::collection::vec((1..5u64, 1..12usize), 1..4)) {
        let topology = [Topology::Plane, board(170, 115, false), board(170, 115, true)][kind];
        let copies = [(50, 50), (50 + 56 * apart, 10), (5, 50 + 28 * apart)];
        let cells = copies.iter().flat_map(|(left, top)| cells.iter().map(move |(x, y)| (x + left, y + top)));
        let steps: Vec<_> = runs.iter().flat_map(|&(length, count)| vec![length; count]).collect();
        check(&World::new(Pattern::from_cells(cells)).with_topology(topology).with_rule(rule.parse().unwrap()), &steps);
    }

    #[test]
    fn tiles_sleep_and_hashlife_remembers_under_a_rule_that_alternates(cells in plain::soups(30), steps in prop::collection::vec(0..70u64, 1..5)) {
        check(&World::new(pattern_of(&cells)).with_rule("B013468/S02".parse().unwrap()), &steps);
    }

    #[test]
    fn cycles_are_skipped_exactly(width in 1..12u64, height in 1..12u64, edges in plain::boards(), rule in prop_oneof!["Life", "B017/S1", "B2/S34H"], seed: u64, beyond in 0..1000u64) {
        let world = soup_on(edges.of(width, height), seed).with_rule(rule.parse().unwrap());
        let Some((start, period)) = plain::cycle(&world, 3000) else { return Ok(()) };
        let generations = 10u128.pow(38) + u128::from(beyond);
        let within_cycle = ((generations - u128::from(start)) % u128::from(period)) as u64;
        let expected = &cells_of(plain::later(&world, start + within_cycle).pattern());
        for algorithm in algorithms_for(world.topology()) {
            let mut universe = tuned(&world, algorithm, |_| {});
            universe.advance(generations).unwrap();
            prop_assert_eq!(&cells_of(&universe.pattern().unwrap()), expected);
        }
    }

    #[test]
    fn any_root_will_do(cells in plain::soups(40), levels in 0..200u32, off_centre in 0..100i64, kind in 0..3u8, steps in steps()) {
        let topology = [Topology::Plane, board(300, 280, false), board(300, 280, true)][usize::from(kind)];
        let pattern = pattern_of(&cells).shift(&Point::new(150, 140));
        let deep = plain::under_a_deep_root(&pattern, &Point::new(100 + off_centre, 140), levels);
        prop_assert_eq!(&deep, &pattern);
        check(&World::new(deep).with_topology(topology), &steps);
    }

    #[test]
    fn edits_apply_to_a_running_universe(cells in plain::soups(40), edit in plain::soups(40), rule in plain::rules(), on_board: bool) {
        let topology = if on_board { board(60, 45, true) } else { Topology::Plane };
        let world = World::new(pattern_of(&cells)).with_rule(rule).with_topology(topology);
        let inside = cells_of(world.clone().with_pattern(pattern_of(&edit)).pattern());
        let before = plain::later(&world, 9);
        let edited = before.clone().with_pattern(pattern_of(&(&cells_of(before.pattern()) ^ &inside)));
        for algorithm in algorithms_for(topology) {
            let mut universe = tuned(&world, algorithm, |_| {});
            universe.advance(9u8).unwrap();
            universe.set_world(edited.clone()).unwrap();
            prop_assert_eq!(result(universe, 6), plain::later(&edited, 6).pattern().clone());
        }
    }
}

#[test]
fn a_cancelled_run_stops_at_a_whole_generation_and_resumes() {
    let soup = World::new(Pattern::random(Size::new(500, 500).unwrap(), 0.4, 1).unwrap());
    for world in [soup.clone(), soup.with_topology(board(500, 500, true))] {
        let expected = result(tuned(&world, Some(Algorithm::Tiles), |_| {}), 3000);
        for algorithm in algorithms_for(world.topology()) {
            let (mut universe, mut left, mut stops) = (tuned(&world, algorithm, |_| {}), 3000, 0);
            while left > 0 {
                universe.set_control(plain::cancelling_after(3));
                let result = universe.advance(left);
                left = 3000 - u64::try_from(universe.generation()).unwrap();
                assert_eq!(result, if left > 0 { Err(Error::Cancelled) } else { Ok(()) });
                stops += 1;
            }
            assert!(stops > 2, "{algorithm:?} was never cancelled");
            assert_eq!(universe.pattern().unwrap(), expected, "{algorithm:?}");
        }
    }
}

#[test]
fn a_board_moves_to_tiles_when_quiet_and_back_when_busy() {
    let world = soup_on(board(500, 400, false), 5);
    let mut universe = Universe::new(world.clone()).unwrap();
    let mut used = Vec::new();
    for _ in 0..40 {
        universe.advance(500u32).unwrap();
        used.extend(universe.algorithm());
    }
    assert_eq!((used[0], used[39]), (Algorithm::Dense, Algorithm::Tiles));
    assert_eq!(universe.pattern().unwrap(), result(tuned(&world, Some(Algorithm::Dense), |_| {}), 20_000));

    let fuse = World::default().with_rule("B2/S".parse().unwrap()).with_topology(board(1000, 1000, true));
    let mut universe = Universe::new(fuse.with_pattern(picture("OO./..O/O.O").shift(&Point::new(500, 500)))).unwrap();
    let start = universe.world().unwrap();
    universe.advance(20u8).unwrap();
    assert_eq!(universe.algorithm(), Some(Algorithm::Tiles));
    universe.advance(980u32).unwrap();
    assert_eq!(universe.algorithm(), Some(Algorithm::Dense));
    assert_eq!(universe.pattern().unwrap(), result(tuned(&start, Some(Algorithm::Dense), |_| {}), 1000));
}

#[test]
fn a_glider_circles_a_huge_torus() {
    let world = World::new(picture(GLIDER)).with_topology(board(65_536, 65_536, true));
    let mut universe = Universe::new(world).unwrap();
    universe.advance(4 * 65_536 + 4u32).unwrap();
    assert_eq!(universe.pattern().unwrap(), picture(GLIDER).shift(&Point::new(1, 1)));
}

#[test]
fn spaceships_fly_along_a_tube_or_a_strip_for_any_count() {
    let (glider, ship) = (picture(GLIDER), picture("O..O./....O/O...O/.OOOO").shift(&Point::new(0, 3)));
    // The last number is how far it goes along the surface in 4 generations. The glider goes round the tube too.
    for (cells, surface, speed) in [(&glider, "T0,13", 1u8), (&ship, "T0,12", 2), (&ship, "P0,12", 2)] {
        let world = World::new(cells.clone()).with_topology(surface.parse().unwrap());
        for beyond in [0, 7, 1001] {
            let laps = Count::power_of_two(100) * 13u8.into();
            let mut universe = Universe::new(world.clone()).unwrap();
            universe.advance((laps.clone() << 2) + beyond.into()).unwrap();
            let expected = plain::later(&world, beyond).pattern().shift(&Point::new(laps * speed.into(), 0));
            assert_eq!(universe.pattern().unwrap(), expected, "{surface}");
        }
    }
}

#[test]
fn a_spaceship_that_leaves_a_block_behind_on_a_tube_is_no_cycle() {
    let cells = picture(GLIDER).shift(&Point::new(8, 0)) | picture("OO/OO");
    let world = World::new(cells).with_topology("T0,13".parse().unwrap());
    assert_eq!(world.advance(13 * 4 * 1000).unwrap().pattern().bounds().unwrap().width, 13_011u32.into());
}

#[test]
fn a_glider_flies_for_any_count() {
    for exponent in [10, 64, 100, 1000, 500_000] {
        let mut universe = Universe::new(World::new(picture(GLIDER))).unwrap();
        let distance = Count::power_of_two(exponent) + 12_345u32.into();
        universe.advance(distance.clone() << 2).unwrap();
        assert_eq!(universe.pattern().unwrap(), picture(GLIDER).shift(&Point::new(distance.clone(), distance)));
    }
}

#[test]
fn the_largest_counts_are_reached() {
    let blinker = World::new(picture("OOO"));
    for count in [Count::power_of_two(1 << 19), "1e300".parse().unwrap()] {
        let mut universe = Universe::new(blinker.clone()).unwrap();
        universe.advance(count + 1u8.into()).unwrap();
        assert_eq!(universe.pattern().unwrap(), picture("O/O/O").shift(&Point::new(1, -1)));
    }
}

#[test]
fn a_count_may_be_any_integer_but_a_negative_one() {
    fn is_shareable(_: &(impl Send + Sync)) {}
    let mut universe = Universe::new(World::new(picture(GLIDER))).unwrap();
    universe.advance(100).unwrap();
    assert_eq!((universe.advance(-1), universe.generation()), (Err(Error::NegativeCount), &100u8.into()));
    is_shareable(&universe);
}

#[test]
fn outgrowing_the_budget_is_an_error_that_loses_nothing() {
    let world = World::new(picture("OO./..O/O.O")).with_rule("B2/S".parse().unwrap());
    for algorithm in algorithms_for(Topology::Plane) {
        let mut universe = tuned(&world, algorithm, |tuning| tuning.memory = Some(64 << 10));
        assert!(matches!(universe.advance(100_001u32), Err(Error::OverBudget { .. })), "{algorithm:?}");
        let reached = u64::try_from(universe.generation()).unwrap();
        assert_eq!(universe.pattern().unwrap(), result(tuned(&world, None, |_| {}), reached), "{algorithm:?}");
    }
}

#[test]
fn an_algorithm_that_cannot_serve_is_refused() {
    for (algorithm, topology) in [
        (Algorithm::Dense, Topology::Plane),
        (Algorithm::HashLife, board(9, 9, true)),
        (Algorithm::Dense, "T9,0".parse().unwrap()),
        (Algorithm::HashLife, "P0,9".parse().unwrap()),
    ] {
        let tuning = Tuning { algorithm: Some(algorithm), ..Tuning::default() };
        assert!(matches!(
            Universe::with_tuning(World::default().with_topology(topology), tuning),
            Err(Error::Unsuitable { .. })
        ));
    }
}

#[test]
fn conways_rule_is_what_he_said() {
    for neighbours in 0..=255u8 {
        let count = neighbours.count_ones();
        assert_eq!(
            [false, true].map(|alive| Rule::default().next(alive, neighbours)),
            [count == 3, count == 2 || count == 3]
        );
    }
}

#[test]
fn each_letter_of_hensel_notation_means_its_neighbourhoods() {
    for (count, letters) in (1..).zip(["ce", "aceikn", "aceijknqry", "aceijknqrtwyz", "aceijknqry", "aceikn", "ce"]) {
        for name in letters.chars().map(|letter| format!("B{count}{letter}/S{count}-{letter}")) {
            let rule: Rule = name.parse().unwrap();
            let table = [false, true].map(|alive| std::array::from_fn(|neighbours| rule.next(alive, neighbours as u8)));
            assert_eq!(table, plain::rule::table(&name), "{name}");
        }
    }
}

#[test]
fn next_gen_takes_any_rectangle() {
    assert_eq!(next_gen(&[vec![true, true], vec![true, false]]), Ok(vec![vec![true; 2]; 2]));
    assert_eq!(next_gen::<u8, Vec<u8>>(&[]), Ok(vec![]));
    assert_eq!(
        next_gen::<u8, _>(&[vec![1, 1], vec![1]]).unwrap_err().to_string(),
        "row 2 has 1 cells, but the first row has 2"
    );
}

#[test]
#[should_panic = "a fault"]
fn a_panic_in_one_thread_of_hashlife_stops_the_others() {
    let soup = World::new(Pattern::random(Size::new(2048, 2048).unwrap(), 0.4, 1).unwrap());
    let checks = plain::cancelling_after(100);
    let control = Control::watched(move |_| checks.check().map(|()| true).expect("a fault"));
    let tuning =
        Tuning { threads: NonZeroUsize::new(2), algorithm: Some(Algorithm::HashLife), control, ..Tuning::default() };
    let _ = soup.with_rule("B34/S34".parse().unwrap()).advance_with(1u64 << 40, &tuning).unwrap();
}
