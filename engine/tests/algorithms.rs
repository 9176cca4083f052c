//! Every algorithm and instruction set against the plain Life.

mod plain;

use lifeboard_engine::{
    Algorithm, Combine, Count, Error, Pattern, Point, Rule, Simd, Size, Topology, Tuning, Universe, Viewport, World,
    next_gen,
};
use plain::{cells_of, pattern_of, picture};
use proptest::prelude::*;

const GLIDER: &str = ".O./..O/OOO";

fn tuned(world: &World, algorithm: Option<Algorithm>, adjust: impl FnOnce(&mut Tuning)) -> Universe {
    let mut tuning = Tuning::default();
    tuning.algorithm = algorithm;
    adjust(&mut tuning);
    Universe::with_tuning(world.clone(), tuning).unwrap()
}

fn algorithms_for(topology: Topology) -> Vec<Option<Algorithm>> {
    match topology.size() {
        None => vec![None, Some(Algorithm::Tiles), Some(Algorithm::HashLife)],
        Some(size) if size.width().min(size.height()) < 4 => vec![None],
        Some(_) => vec![Some(Algorithm::Dense), Some(Algorithm::Tiles)],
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
    let mut expected = vec![cells_of(world.pattern())];
    for (index, &step) in steps.iter().enumerate() {
        expected.push(plain::after(step, &expected[index], world.rule(), world.topology()));
    }
    for algorithm in algorithms_for(world.topology()) {
        for simd in Simd::available() {
            let mut universe = tuned(world, algorithm, |tuning| tuning.simd = Some(simd));
            for (&step, expected) in steps.iter().zip(&expected[1..]) {
                universe.advance(step).unwrap();
                assert_eq!(universe.population().unwrap(), expected.len().into(), "{algorithm:?} {simd}");
                assert_eq!(universe.bounds().unwrap(), pattern_of(expected).bounds(), "{algorithm:?} {simd}");
                check_drawing(&mut universe, expected);
                assert_eq!(&cells_of(&universe.pattern().unwrap()), expected, "{algorithm:?} {simd}");
            }
            assert_eq!(*universe.generation(), steps.iter().sum::<u64>().into());
        }
    }
}

/// Lengths around the seams of words, vectors and tiles.
fn lengths() -> impl Strategy<Value = u64> {
    prop_oneof![
        1..10u64,
        1..140u64,
        (prop::sample::select(vec![56, 64, 112, 128, 256, 512]), 0..7u64).prop_map(|(seam, near)| seam + near - 2)
    ]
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
    #![proptest_config(plain::seeded(200))]

    #[test]
    fn full_boards(long in lengths(), short in 1..14u64, tall: bool, wraps: bool, seed: u64, rule in plain::rules(), steps in steps()) {
        let topology = if tall { board(short, long, wraps) } else { board(long, short, wraps) };
        check(&soup_on(topology, seed).with_rule(rule), &steps);
    }

    #[test]
    fn soups_at_the_corners_of_boards(width in lengths(), height in lengths(), wraps: bool, cells in plain::soups(14), rule in plain::rules(), steps in steps()) {
        let cells = cells.iter().map(|(x, y)| (x.rem_euclid(width as i64), y.rem_euclid(height as i64)));
        check(&World::new(Pattern::from_cells(cells)).with_topology(board(width, height, wraps)).with_rule(rule), &steps);
    }

    #[test]
    fn the_plane(cells in plain::soups(70), rule in plain::rules(), steps in steps()) {
        check(&World::new(pattern_of(&cells)).with_rule(rule), &steps);
    }

    #[test]
    fn sleeping_tiles_wake(cells in plain::soups(60), steps in prop::collection::vec(0..150u64, 1..4)) {
        check(&World::new(pattern_of(&cells)), &steps);
    }

    #[test]
    fn cycles_are_skipped_exactly(width in 1..14u64, height in 1..14u64, wraps: bool, seed: u64, beyond in 0..1000u64) {
        let world = soup_on(board(width, height, wraps), seed);
        let (mut history, mut now) = (Vec::new(), cells_of(world.pattern()));
        while !history.contains(&now) {
            history.push(now.clone());
            now = plain::next(&now, world.rule(), world.topology());
        }
        let start = history.iter().position(|cells| *cells == now).unwrap();
        let generations = 10u128.pow(38) + u128::from(beyond);
        let expected = &history[start + ((generations - start as u128) % (history.len() - start) as u128) as usize];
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
        let world = World::new(pattern_of(&cells)).with_rule(rule.clone()).with_topology(topology);
        let inside = cells_of(world.clone().with_pattern(pattern_of(&edit)).pattern());
        let edited = &plain::after(9, &cells_of(world.pattern()), &rule, topology) ^ &inside;
        for algorithm in algorithms_for(topology) {
            let mut universe = tuned(&world, algorithm, |_| {});
            universe.advance(9u8).unwrap();
            universe.edit(Combine::Xor, &pattern_of(&edit)).unwrap();
            prop_assert_eq!(cells_of(&result(universe, 6)), plain::after(6, &edited, &rule, topology));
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
                let mut questions = 0..3;
                left -= u64::try_from(&universe.advance_while(left, |_| questions.next().is_some()).unwrap()).unwrap();
                assert_eq!(*universe.generation(), (3000 - left).into());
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
        (Algorithm::Tiles, board(3, 9, true)),
    ] {
        let mut tuning = Tuning::default();
        tuning.algorithm = Some(algorithm);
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
