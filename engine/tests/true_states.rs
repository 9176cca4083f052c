//! Boards whose cells are the live ones under any rule, against the definitions of the rules.

mod plain;

use lifeboard_engine::system::Algorithm;
use lifeboard_engine::{Error, Pattern, Point, Size, Topology, Tuning, Universe, World};
use proptest::prelude::*;

const ALGORITHMS: [Option<Algorithm>; 4] =
    [None, Some(Algorithm::Dense), Some(Algorithm::Tiles), Some(Algorithm::HashLife)];

/// Whether the cell at an offset is alive.
type Around<'a> = &'a dyn Fn(i64, i64) -> bool;

/// Runs a board with each algorithm that takes it, and compares every generation with what `lives` gives.
fn check(rule: &str, size: Size, wraps: bool, seed: u64, lives: impl Fn(Around) -> bool) {
    let (width, height) = (size.width() as i64, size.height() as i64);
    let board = World::default().with_topology(if wraps { Topology::Torus(size) } else { Topology::Bounded(size) });
    let start = Pattern::random(size, 0.4, seed).unwrap();
    let world = board.with_true_states().with_rule(rule.parse().unwrap()).with_pattern(start.clone());
    let next = |cells: &Pattern| {
        let is_alive = |x: i64, y: i64| {
            cells.contains(&if wraps {
                Point::new(x.rem_euclid(width), y.rem_euclid(height))
            } else {
                Point::new(x, y)
            })
        };
        let all = (0..height).flat_map(|y| (0..width).map(move |x| (x, y)));
        Some(Pattern::from_cells(all.filter(|&(x, y)| lives(&|right, down| is_alive(x + right, y + down)))))
    };
    let expected: Vec<_> = std::iter::successors(Some(start), next).take(8).collect();
    for algorithm in ALGORITHMS {
        let tuning = Tuning { algorithm, ..Tuning::default() };
        let mut universe = match Universe::with_tuning(world.clone(), tuning) {
            Err(Error::Unsuitable { .. }) if algorithm.is_some() => continue,
            universe => universe.unwrap(),
        };
        let mut age = 0;
        for step in [1, 1, 2, 3] {
            universe.advance(step as u64).unwrap();
            age += step;
            assert_eq!(universe.world().unwrap().pattern(), &expected[age], "{rule} at {age} by {algorithm:?}");
            assert_eq!(universe.population().unwrap(), expected[age].population());
        }
    }
}

proptest! {
    #![proptest_config(plain::seeded(100))]

    #[test]
    fn b0_is_what_its_definition_says(births in 0..512u32, survivals in 0..512u32, width in 1..80u64, height in 1..12u64, wraps: bool, seed: u64) {
        let counts = [births | 1, survivals];
        let [births, survivals] = counts.map(|counts| (0..9).filter(|count| counts >> count & 1 == 1).map(|count| count.to_string()).collect::<String>());
        check(&format!("B{births}/S{survivals}"), Size::new(width, height).unwrap(), wraps, seed, |is_alive| {
            let neighbours = plain::rule::DIRECTIONS.into_iter().filter(|&(x, y)| is_alive(x, y)).count();
            counts[usize::from(is_alive(0, 0))] >> neighbours & 1 == 1
        });
    }

    #[test]
    fn wolframs_rules_run_along_one_row(number: u8, width in 1..150u64, wraps: bool, seed: u64) {
        check(&format!("W{number}"), Size::new(width, 1).unwrap(), wraps, seed, |is_alive| {
            number >> (-1..=1).fold(0, |index, x| 2 * index + u8::from(is_alive(x, 0))) & 1 == 1
        });
    }

    #[test]
    fn on_a_torus_both_meanings_are_one_run(name in prop::sample::select(vec!["AntiLife", "B03/S23", "B017/S01"]), steps in 0..9u8, seed: u64) {
        let size = Size::new(9, 7).unwrap();
        let world = World::new(Pattern::random(size, 0.5, seed).unwrap()).with_topology(Topology::Torus(size));
        let world = world.with_rule(name.parse().unwrap());
        let [golly, table] = [world.clone(), world.with_true_states()].map(|world| {
            let mut universe = Universe::new(world).unwrap();
            universe.advance(steps).unwrap();
            universe.world().unwrap()
        });
        prop_assert_eq!(table.against_background(), golly);
    }
}
