//! The search for parents, against brute force. A false `None` would show nowhere else.

mod plain;

use std::collections::HashMap;

use lifeboard_engine::solve::{Outside, Parent};
use lifeboard_engine::{Pattern, Point, Rule, Size, Topology, Tuning, World};
use proptest::prelude::*;

/// The box of the brute force.
const SIDE: i64 = 3;
const PATTERNS: u16 = 1 << (SIDE * SIDE);

fn rules() -> impl Strategy<Value = Rule> {
    let digits = |mask: u16| String::from_iter(('0'..='8').filter(|digit| mask >> digit.to_digit(9).unwrap() & 1 == 1));
    let totalistic = (0..256u16, 0..512u16)
        .prop_map(move |(birth, survival)| format!("B{}/S{}", digits(2 * birth), digits(survival)));
    let others = prop::sample::select(
        &["B3/S23", "B3/S2-i34q", "B2ci3ai4c8/S02ae3eijkq4iz5ar6i7e", "B2/S34H", "B2/S013V", "W110"][..],
    );
    prop_oneof![totalistic, others.prop_map(String::from)].prop_map(|text| text.parse().unwrap())
}

fn in_box(bits: u16) -> Pattern {
    Pattern::from_cells(
        (0..SIDE * SIDE).filter(|index| bits >> index & 1 == 1).map(|index| (index % SIDE, index / SIDE)),
    )
}

fn bits_of(cells: &Pattern) -> u16 {
    cells.cells().unwrap().map(|(x, y)| 1 << (y * SIDE + x)).sum()
}

/// Asks for a parent with just enough cells, and with one fewer.
fn check(search: Parent, target: &World, fewest: Option<u32>) -> Result<(), TestCaseError> {
    let population = |most: Option<u32>| {
        let search = Parent { max_population: most.map(|most| most as usize), ..search };
        search.find(target, &Tuning::default()).unwrap().map(|parent| parent.pattern().population())
    };
    prop_assert_eq!(population(fewest), fewest.map(Into::into));
    prop_assert!(fewest.is_none_or(|fewest| fewest == 0 || population(Some(fewest - 1)).is_none()));
    Ok(())
}

proptest! {
    #![proptest_config(plain::seeded(40))]

    #[test]
    fn a_box_has_the_parents_that_brute_force_finds(
        rule in rules(),
        surface in prop::sample::select(&["plane", "P3,3", "T3,3", "K3*,3", "C3,3", "T3+1,3", "S3"][..]),
        generations in 1..4u16,
        samples in prop::collection::vec(0..PATTERNS, 6),
    ) {
        let topology = if surface == "plane" { Topology::Plane } else { surface.parse().unwrap() };
        let (empty, whole) = (World::default().with_rule(rule).with_topology(topology), Size::new(3, 3).unwrap().rect());
        let step = |bits: u16| {
            let next = empty.clone().with_pattern(in_box(bits)).advance(1).unwrap().pattern().clone();
            (next.crop(&whole) == next).then(|| bits_of(&next))
        };
        let steps = Vec::from_iter((0..PATTERNS).map(step));
        let end = |start: u16| (0..generations).try_fold(start, |bits, _| steps[usize::from(bits)]);
        let mut fewest = HashMap::new();
        for (start, end) in (0..PATTERNS).filter_map(|start| Some((start, end(start)?))) {
            fewest.entry(end).and_modify(|least: &mut u32| *least = start.count_ones().min(*least)).or_insert(start.count_ones());
        }
        for bits in samples.iter().flat_map(|&sample| [Some(sample), end(sample)]).flatten() {
            let target = empty.clone().with_pattern(in_box(bits));
            if target.extent() == Some(whole.clone()) {
                let search = Parent { generations, outside: Outside::Dead { margin: 0 }, max_population: None };
                check(search, &target, fewest.get(&bits).copied())?;
            }
        }
    }

    /// The cells that decide the middle one fill the box.
    #[test]
    fn with_the_outside_free_only_the_bounds_count(rule in rules()) {
        let target = World::new(Pattern::from_cells([(1, 1)])).with_rule(rule);
        let gives_it = |&bits: &u16| (target.pattern() - target.clone().with_pattern(in_box(bits)).advance(1).unwrap().pattern()).is_empty();
        let fewest = (0..PATTERNS).filter(gives_it).map(u16::count_ones).min();
        check(Parent { generations: 1, outside: Outside::Free, max_population: None }, &target, fewest)?;
    }

    /// These are too large for brute force. The memory is so small that clauses must be forgotten.
    #[test]
    fn a_parent_that_is_known_to_exist_is_found(seed in any::<u64>()) {
        let size = Size::new(9, 9).unwrap();
        let start = World::new(Pattern::random(size, 0.4, seed).unwrap()).with_topology(Topology::Torus(size));
        let most = u64::try_from(&start.pattern().population()).unwrap() as usize;
        let search = Parent { generations: 1, outside: Outside::Free, max_population: Some(most) };
        let tuning = Tuning { memory: Some(64 << 10), ..Tuning::default() };
        prop_assert!(search.find(&start.advance(1).unwrap(), &tuning).unwrap().is_some());
    }
}

/// The orphan of 8x12 cells is Steven Eker's.
#[test]
fn an_orphan_has_no_parent_wherever_it_lies() {
    let orphan: Pattern =
        "O..OO.O..OOO/.OO..OO.O.O./O.O.O..O.O.O/.OOOO..OO..O/O...OOO.OOOO/OO.O.O..O.OO/O.O..OOO.O.O/.OOOO.O.OOOO"
            .parse()
            .unwrap();
    let search = Parent { generations: 1, outside: Outside::Free, max_population: None };
    assert_eq!(search.find(&World::new(orphan.shift(&Point::new(-5, 1000))), &Tuning::default()), Ok(None));
}
