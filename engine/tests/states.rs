//! Every family with more states or a longer range against its plain definition, with each algorithm and instruction set.

mod plain;

use lifeboard_engine::model::Leaves;
use lifeboard_engine::system::{Algorithm, Simd};
use lifeboard_engine::{Error, Pattern, Point, Rect, Rule, Size, Topology, Transform, Tuning, Universe, World};
use plain::states::{Definition, StateCells, cells_of, soups, states_of};
use plain::{Edges, built_in, families, lengths, tables};
use proptest::prelude::*;
use proptest::test_runner::TestRunner;

fn universe(world: &World, algorithm: Option<Algorithm>, adjust: impl FnOnce(&mut Tuning)) -> Result<Universe, Error> {
    let mut tuning = Tuning { algorithm, ..Tuning::default() };
    adjust(&mut tuning);
    Universe::with_tuning(world.clone(), tuning)
}

/// Runs the cells in the given steps, every way there is, and compares after each.
fn check(definition: &Definition, cells: &StateCells, topology: Topology, start: u64, steps: &[u64]) {
    let lengths = topology.lengths();
    let wrap = |at: i64, axis: usize| lengths[axis].map_or(at, |length| at.rem_euclid(length as i64));
    let within_rule = |state: u8| (usize::from(state) % definition.states) as u8;
    let cells = cells.iter().map(|(&(x, y), &state)| ((wrap(x, 0), wrap(y, 1)), within_rule(state)));
    let mut cells: StateCells = cells.filter(|(_, state)| *state != 0).collect();
    let world = World::default().with_rule(definition.rule()).with_topology(topology).with_generation(start);
    let world = world.with_pattern(states_of(&cells));
    assert_eq!(world.rule().states(), definition.states);

    let is_plain = topology.notation().is_none_or(|name| name.starts_with(['P', 'T']) && !name.contains(['+', '-']));
    if (definition.range > 1 && !is_plain) || (definition.fills_empty_space() && topology.size().is_none()) {
        return assert!(matches!(Universe::new(world), Err(Error::Unrunnable { .. })));
    }
    let mut algorithms = vec![None, Some(Algorithm::Tiles)];
    algorithms.extend((topology == Topology::Plane && definition.range == 1).then_some(Some(Algorithm::HashLife)));
    let ways = algorithms.iter().flat_map(|&algorithm| Simd::available().map(move |simd| (algorithm, simd)));
    let mut universes: Vec<_> =
        ways.map(|way| (way, universe(&world, way.0, |tuning| tuning.simd = Some(way.1)).unwrap())).collect();

    let mut generation = start;
    for &step in steps {
        for _ in 0..step {
            cells = definition.step(&cells, topology, generation);
            generation += 1;
        }
        let expected = states_of(&cells);
        for (way, universe) in &mut universes {
            universe.advance(step).unwrap();
            assert_eq!(universe.population().unwrap(), cells.len().into(), "{way:?}");
            assert_eq!(universe.bounds(), expected.bounds(), "{way:?}");
            assert_eq!(*universe.world().unwrap().pattern(), expected, "{way:?}");
        }
    }
}

/// The plane, or a surface that is long one way and short the other.
fn topologies() -> impl Strategy<Value = Topology> {
    let surface = |(edges, long, short, tall): (Edges, u64, u64, bool)| {
        if tall && edges.of(1, 2).kind() != lifeboard_engine::model::Surface::Sphere {
            edges.of(short, long)
        } else {
            edges.of(long, short)
        }
    };
    let edges = prop_oneof![plain::surfaces(), plain::dead_edges_or_torus()];
    prop_oneof![1 => Just(Topology::Plane), 2 => (edges, lengths(), 1..30u64, any::<bool>()).prop_map(surface)]
}

fn check_family(cases: u32, rules: impl Strategy<Value = Definition>) {
    let steps = prop::collection::vec(prop_oneof![3 => 0..4u64, 1 => 0..14u64], 1..4);
    let all = (rules, soups(14), topologies(), 0..2u64, steps);
    let outcome = TestRunner::new(plain::seeded(cases)).run(&all, |(definition, cells, topology, start, mut steps)| {
        // Cells spread by the range in each generation.
        steps.iter_mut().for_each(|step| *step = step.div_ceil(definition.range as u64));
        check(&definition, &cells, topology, start, &steps);
        Ok(())
    });
    outcome.unwrap_or_else(|failure| panic!("{failure}"));
}

#[test]
fn generations() {
    check_family(200, families::generations());
}

#[test]
fn history_super_and_investigator() {
    check_family(200, families::marked());
}

#[test]
fn larger_than_life_and_hrot() {
    check_family(300, families::ranges());
}

#[test]
fn rule_tables() {
    check_family(150, tables::tables());
}

#[test]
fn rule_trees() {
    check_family(80, tables::trees());
}

#[test]
fn built_in_rules() {
    check_family(80, built_in::rules());
}

#[test]
fn an_explanation_ends_with_what_the_cell_does() {
    let rules = prop_oneof![families::generations(), families::marked(), families::ranges(), tables::tables()];
    let explained = std::cell::Cell::new(0);
    let outcome = TestRunner::new(plain::seeded(150)).run(&(rules, soups(8), 0..2u64), |(definition, cells, start)| {
        let (rule, topology) = (definition.rule(), Topology::Torus(Size::new(9, 8).unwrap()));
        let on_board = cells.iter().map(|(&(x, y), &state)| {
            ((x.rem_euclid(9), y.rem_euclid(8)), (usize::from(state) % definition.states) as u8)
        });
        let cells: StateCells = on_board.filter(|(_, state)| *state != 0).collect();
        let world = World::default()
            .with_rule(rule.clone())
            .with_topology(topology)
            .with_generation(start)
            .with_pattern(states_of(&cells));
        let next = world.clone().with_pattern(states_of(&definition.step(&cells, topology, start)));
        // State 2 is dying, or a mark.
        let live = next.live_cells() - next.pattern().cells_in(2);
        for cell in (0..9).map(|x| Point::new(x, x % 8)) {
            let Some(text) = world.explain(&cell) else { continue };
            match text.split_once("it becomes ") {
                Some((_, state)) => prop_assert_eq!(state, next.pattern().state(&cell).to_string(), "{}", &text),
                None => {
                    let lives = live.contains(&cell) != rule.background(&(start + 1).into());
                    prop_assert_eq!(text.contains("it survives") || text.contains("it is born"), lives, "{}", text);
                }
            }
            explained.set(explained.get() + 1);
        }
        Ok(())
    });
    outcome.unwrap_or_else(|failure| panic!("{failure}"));
    assert!(explained.get() > 1000);
}

#[test]
fn an_explanation_names_the_letter_only_where_that_decides() {
    let row = World::new(Pattern::from_cells([(0, 0), (1, 0), (2, 0)])).with_rule("B3/S2-i34q".parse().unwrap());
    assert_eq!(row.explain(&Point::new(1, 0)).unwrap(), "Alive with 2 neighbours in the shape 2i, so it dies");
    assert_eq!(row.explain(&Point::new(1, 1)).unwrap(), "Dead with 3 neighbours, so it is born");
}

/// A full board, in which each bit of a state is set at random.
fn noise(width: u64, height: u64, planes: u64) -> Pattern {
    let size = Size::new(width, height).unwrap();
    let digits = Vec::from_iter(
        (0..planes).map(|seed| Pattern::random(size, 0.4, seed).unwrap().to_array(&size.rect()).unwrap()),
    );
    let state = |cell: usize| digits.iter().rfold(0, |state, digit| state << 1 | digit[cell]);
    Pattern::from_array(&Vec::from_iter((0..digits[0].len()).map(state)), width as usize).unwrap()
}

/// Soups seldom hold the rarer neighbourhoods, such as those of a crossing.
#[test]
fn built_in_rules_on_noise() {
    for definition in built_in::all() {
        check(&definition, &cells_of(&noise(300, 300, 5)), "T300,300".parse().unwrap(), 0, &[1, 1]);
    }
}

proptest! {
    #![proptest_config(plain::seeded(40))]

    /// Every word of a row is in use, and the board is more than one tile wide.
    #[test]
    fn long_ranges_on_noise(definition in families::ranges().prop_filter("quick", |rule| rule.range <= 4), height in 9..13u64, wraps: bool) {
        let board = format!("{}330,{height}", if wraps { 'T' } else { 'P' });
        check(&definition, &cells_of(&noise(330, height, 2)), board.parse().unwrap(), 0, &[3]);
    }

    #[test]
    fn tiles_sleep_and_wake(definition in prop_oneof![families::marked(), families::generations(), built_in::rules()], cells in soups(70), edges in plain::boards(), steps in prop::collection::vec(0..25u64, 3)) {
        check(&definition, &cells, edges.of(130, 130), 0, &steps);
    }

    #[test]
    fn states_are_moved_cut_and_combined(a in soups(20), b in soups(20), dx in -99..99i64, dy in -99..99i64) {
        let moved = |map: &dyn Fn(i64, i64) -> (i64, i64)| a.iter().map(|(&(x, y), &state)| (map(x, y), state)).collect::<StateCells>();
        let chosen = |keeps: &dyn Fn(&(i64, i64)) -> bool| a.clone().into_iter().filter(|(cell, _)| keeps(cell)).collect::<StateCells>();
        let (states, other) = (states_of(&a), states_of(&b));
        prop_assert_eq!(cells_of(&states.shift(&Point::new(dx, dy))), moved(&|x, y| (x + dx, y + dy)));
        prop_assert_eq!(cells_of(&states.transform(Transform::ALL[1])), moved(&|x, y| (-y, x)));
        prop_assert_eq!(cells_of(&states.crop(&Rect::new(Point::new(0, -50), 99u8, 99u8))), chosen(&|cell| cell.0 >= 0));
        prop_assert_eq!(cells_of(&(&states | &other)), a.clone().into_iter().chain(b.clone()).collect());
        prop_assert_eq!(cells_of(&(&states - &other)), chosen(&|cell| !b.contains_key(cell)));
        prop_assert_eq!(plain::cells_of(&states.cells_in(1)), chosen(&|cell| a[cell] == 1).into_keys().collect());
        let differing = a.keys().chain(b.keys()).filter(|cell| a.get(cell) != b.get(cell));
        prop_assert_eq!(plain::cells_of(&states.differences(&other)), differing.copied().collect());
        prop_assert_eq!(states.highest_state(), a.values().copied().max().unwrap_or(0));

        let (rect, binary) = (Rect::new(Point::new(dx - 99, -30), 230u8, 60u8), states.in_state(1));
        for pattern in [&states, &binary] {
            let array = pattern.to_array(&rect).unwrap();
            let expected = (-30..30).flat_map(|y| (dx - 99..dx + 131).map(move |x| (x, y)));
            let cells = cells_of(pattern);
            prop_assert_eq!(&array, &Vec::from_iter(expected.map(|cell| cells.get(&cell).copied().unwrap_or(0))));
            prop_assert_eq!(Pattern::from_array(&array, 230).unwrap().shift(&rect.corner), pattern.crop(&rect));
        }

        let nodes = states.to_tree(&Point::new(dx, dy), Leaves::States).unwrap();
        let half = 1 << nodes.last().map_or(0, |root| root.level() - 1);
        prop_assert_eq!(Pattern::from_tree(&nodes, Point::new(dx - half, dy - half)), Ok(states));
    }
}

#[test]
fn threads_and_a_small_cache_change_nothing() {
    for (rule, topology) in [("345/2/4", "T900,700"), ("Bosco's Rule", "P500,400"), ("WireWorld", "K500*,400")] {
        let world = World::default().with_rule(rule.parse().unwrap()).with_topology(topology.parse().unwrap());
        let world = world.with_pattern(noise(900, 700, 2));
        let [alone, shared] = [1, 5].map(|threads| {
            let mut universe = universe(&world, None, |tuning| tuning.threads = threads.try_into().ok()).unwrap();
            universe.advance(30u8).unwrap();
            universe.world().unwrap()
        });
        assert_eq!(alone, shared, "{rule}");
    }
    let world = World::default().with_rule("/2/3".parse().unwrap()).with_pattern(noise(40, 40, 1));
    let [tiles, hashlife] = [Algorithm::Tiles, Algorithm::HashLife].map(|algorithm| {
        let mut universe = universe(&world, Some(algorithm), |tuning| tuning.memory = Some(4 << 20)).unwrap();
        universe.advance(400u32).unwrap();
        universe.world().unwrap()
    });
    assert_eq!(tiles, hashlife);
}

#[test]
fn a_wireworld_clock_runs_for_any_count() {
    let ring = |head, tail| StateCells::from([((1, 0), head), ((0, 1), tail), ((2, 1), 3), ((1, 2), 3)]);
    let world = World::default().with_rule("WireWorld".parse().unwrap()).with_pattern(states_of(&ring(1, 2)));
    let mut universe = Universe::new(world.clone()).unwrap();
    universe.advance(10u128.pow(30)).unwrap();
    assert_eq!(universe.world().unwrap().pattern(), world.pattern());
}

#[test]
fn a_table_that_permutes_many_states_is_not_expanded() {
    let lines: String = (1..200).map(|state| format!("{state},1,2,3,4,5,6,7,8,0\n")).collect();
    let text = format!("@TABLE\nn_states:256\nneighborhood:Moore\nsymmetries:permute\n{lines}");
    let ring = plain::rule::DIRECTIONS.into_iter().zip([5, 3, 8, 1, 7, 2, 6, 4]);
    let cells: StateCells = ring.clone().chain([((0, 0), 77)]).collect();
    let world = World::default().with_rule(Rule::from_definition("Wide", &text).unwrap());
    let mut universe = Universe::new(world.with_pattern(states_of(&cells))).unwrap();
    universe.advance(1u8).unwrap();
    assert_eq!(cells_of(universe.world().unwrap().pattern()), ring.collect());
}
