//! The solver against brute force. A false `None` would show nowhere else.

mod plain;

use std::collections::{BTreeMap, BTreeSet};

use lifeboard_engine::solve::{Catalyst, Cnf, Grid, GridCell, Outside, Parent, Periodic, Question, Solver, Term};
use lifeboard_engine::{Count, Error, Pattern, Point, Rect, Rule, Size, Topology, Transform, Tuning, Universe, World};
use plain::rule::DIRECTIONS;
use plain::{Cells, cells_of, pattern_of};
use proptest::prelude::*;
use proptest::sample::{select, subsequence};

/// The letters that tell neighbourhoods apart, by their number of live cells.
const LETTERS: [&str; 6] = ["", "ce", "cekain", "cekainyqjr", "cekainyqjrtwz", "cekainyqjr"];

/// Most are isotropic rules without B1, since those have many small oscillators and ships.
fn rules() -> impl Strategy<Value = Rule> {
    let list = |least: usize, chance: f64| {
        prop::collection::vec(prop::bool::weighted(chance), 41).prop_map(move |chosen| {
            let all = (least..6).flat_map(|count| LETTERS[count].chars().map(move |letter| (count, letter)));
            let chosen = Vec::from_iter(all.zip(chosen).filter(|(_, is_chosen)| *is_chosen).map(|(entry, _)| entry));
            let word =
                |same: &[(usize, char)]| same[0].0.to_string() + &String::from_iter(same.iter().map(|entry| entry.1));
            String::from_iter(chosen.chunk_by(|one, other| one.0 == other.0).map(word))
        })
    };
    let isotropic = (list(2, 0.35), list(1, 0.35)).prop_map(|(birth, survival)| format!("B{birth}/S{survival}"));
    let others = ["B3/S23", "B2/S34H", "B2/S013V", "W110", "B017/S1", "B013/S23", "B0123478/S01234678", "B2/S"];
    prop_oneof![3 => isotropic, 1 => select(others.to_vec()).prop_map(String::from)]
        .prop_map(|text| text.parse().unwrap())
}

fn symmetries() -> impl Strategy<Value = Vec<Transform>> {
    prop_oneof![Just(Vec::new()), subsequence(Transform::ALL[1..].to_vec(), 1..=2)]
}

/// Every subset of the cells of a rectangle.
fn patterns_in(rect: &Rect) -> impl Iterator<Item = Cells> + use<> {
    let all = cells_of(&Pattern::filled(rect));
    (0..1u32 << all.len())
        .map(move |bits| all.iter().zip(0..).filter(|(_, bit)| bits >> bit & 1 == 1).map(|(&cell, _)| cell).collect())
}

/// The cells that differ from the background after a generation on the plane.
fn step(cells: &Cells, rule: &Rule, generation: u16) -> Cells {
    let [now, then] = [generation, generation + 1].map(|generation| rule.background(&generation.into()));
    let mut near = BTreeMap::from_iter(cells.iter().map(|&cell| (cell, 0u8)));
    for (x, y) in cells {
        (0..8).for_each(|bit| *near.entry((x - DIRECTIONS[bit].0, y - DIRECTIONS[bit].1)).or_default() |= 1 << bit);
    }
    let differs =
        |(cell, near): &(_, u8)| rule.next(cells.contains(cell) != now, if now { !near } else { *near }) != then;
    near.into_iter().filter(differs).map(|(cell, _)| cell).collect()
}

fn history(start: &Cells, rule: &Rule, generations: u16) -> Vec<Cells> {
    let mut history = vec![start.clone()];
    (0..generations).for_each(|generation| history.push(step(&history[usize::from(generation)], rule, generation)));
    history
}

fn shifted(cells: &Cells, (dx, dy): (i64, i64)) -> Cells {
    cells.iter().map(|(x, y)| (x + dx, y + dy)).collect()
}

fn is_symmetric(cells: &Cells, symmetry: &[Transform], rect: &Rect) -> bool {
    let pattern = pattern_of(cells);
    symmetry.iter().all(|turn| pattern.transform(*turn).shift(&(&rect.corner - &turn.rect(rect).corner)) == pattern)
}

/// Whether clauses can all hold, by the plainest search.
fn is_satisfiable(clauses: Vec<Vec<i64>>) -> bool {
    let Some(shortest) = clauses.iter().min_by_key(|clause| clause.len()) else { return true };
    let given = |literal: i64| {
        let open = clauses.iter().filter(|clause| !clause.contains(&literal));
        open.map(|clause| clause.iter().copied().filter(|&other| other != -literal).collect()).collect()
    };
    shortest.first().is_some_and(|&literal| {
        is_satisfiable(given(literal)) || (shortest.len() > 1 && is_satisfiable(given(-literal)))
    })
}

/// Asks in every way. `answers` are all that there are without a symmetry, in the box `rect`. The result holds `given`
/// besides.
fn check(
    question: &Question,
    symmetry: &[Transform],
    rect: &Rect,
    given: &Cells,
    answers: &[Cells],
) -> Result<(), TestCaseError> {
    let fits = |turn: &&Transform| !turn.swaps_axes() || rect.width == rect.height;
    let solver = Solver { symmetry: symmetry.iter().filter(fits).copied().collect(), ..Solver::default() };
    let answers =
        BTreeSet::from_iter(answers.iter().filter(|cells| is_symmetric(cells, &solver.symmetry, rect)).cloned());
    let own = |world: World| &cells_of(world.pattern()) - given;
    let mut listed = Vec::new();
    let list = |world| {
        listed.push(own(world));
        Ok(())
    };
    match solver.for_each(question, list) {
        Err(Error::Unusable(reason)) => prop_assert!(answers.is_empty(), "{reason}"),
        result => {
            result.unwrap();
            listed.sort();
            prop_assert_eq!(listed, Vec::from_iter(answers.clone()));
            prop_assert_eq!(solver.count(question), Ok(answers.len() as u64));
            let found = solver.find(question).unwrap().map(own);
            prop_assert!(found.as_ref().map_or(answers.is_empty(), |cells| answers.contains(cells)), "{found:?}");
            let fewest = answers.iter().map(Cells::len).min();
            prop_assert_eq!(solver.smallest(question, |_| {}).unwrap().map(|world| own(world).len()), fewest);
            for most in fewest.into_iter().flat_map(|fewest| fewest.saturating_sub(1)..fewest + 2) {
                let solver = Solver { max_population: Some(most as u64), ..solver.clone() };
                let count = answers.iter().filter(|cells| cells.len() <= most).count() as u64;
                prop_assert_eq!(
                    (solver.count(question), solver.find(question).unwrap().is_some()),
                    (Ok(count), count > 0)
                );
            }
        }
    }
    Ok(())
}

/// The patterns that repeat within a box, by their exact period and their movement.
fn repeaters(rule: &Rule, rect: &Rect, longest: u16) -> BTreeMap<(u16, (i64, i64)), Vec<Cells>> {
    let (inside, mut found) = (cells_of(&Pattern::filled(rect)), BTreeMap::<_, Vec<_>>::new());
    for start in patterns_in(rect).skip(1) {
        let mut now = start.clone();
        for period in 1..=longest {
            now = step(&now, rule, period - 1);
            let Some(((x, y), (first_x, first_y))) = now.first().zip(start.first()) else { break };
            let movement = (x - first_x, y - first_y);
            if now == shifted(&start, movement) && rule.background(&period.into()) == rule.background(&Count::default())
            {
                found.entry((period, movement)).or_default().push(start);
                break;
            } else if !now.is_subset(&inside) {
                break;
            }
        }
    }
    found
}

fn periodic(rule: &Rule, rect: &Rect, period: u16, (x, y): (i64, i64)) -> Periodic {
    let world = World::default().with_rule(rule.clone());
    Periodic { movement: Point::new(x, y), ..Periodic::in_box(&world, rect.clone(), period) }
}

fn grid_cells() -> impl Strategy<Value = GridCell> {
    let term = prop_oneof![
        2 => prop::bool::weighted(0.2).prop_map(Term::Known),
        6 => Just(Term::Free),
        1 => (0..2u32).prop_map(Term::Same),
        1 => (0..2u32).prop_map(Term::Opposite),
    ];
    (term, prop::bool::weighted(0.2)).prop_map(|(term, is_exempt)| GridCell { term, is_exempt })
}

proptest! {
    #![proptest_config(plain::seeded(40))]

    #[test]
    fn a_box_has_the_oscillators_and_ships_that_brute_force_finds(
        rule in rules(),
        (width, height) in select(vec![(3u8, 3u8), (4, 3), (3, 4), (5, 3), (2, 6)]),
        symmetry in symmetries(),
        absent in (1..7u16, (-2..3i64, -2..3i64)),
        (known, sample) in (any::<u16>(), any::<prop::sample::Index>()),
    ) {
        let rect = Rect::new(Point::new(-1, 5), width, height);
        let mut all = repeaters(&rule, &rect, 6);
        all.entry(absent).or_default();
        for (&(period, movement), answers) in &all {
            let free = periodic(&rule, &rect, period, movement);
            check(&Question::Periodic(free.clone()), &[], &rect, &Cells::new(), answers)?;
            check(&Question::Periodic(free.clone()), &symmetry, &rect, &Cells::new(), answers)?;

            let cells = cells_of(&free.unknown).into_iter().zip(0..);
            let known = Cells::from_iter(cells.filter(|(_, bit)| (known & known >> 3) >> bit & 1 == 1).map(|(cell, _)| cell));
            let alive = if answers.is_empty() { Cells::new() } else { sample.get(answers) & &known };
            let answers = Vec::from_iter(answers.iter().filter(|&cells| cells & &known == alive).cloned());
            let (world, unknown) = (free.world.clone().with_pattern(pattern_of(&alive)), &free.unknown - &pattern_of(&known));
            check(&Question::Periodic(Periodic { world, unknown, ..free }), &symmetry, &rect, &Cells::new(), &answers)?;
        }
    }

    /// A count breaks no symmetry. A box that only just holds a pattern is where a wrong break would lose it.
    #[test]
    fn a_tight_box_gives_what_it_counts(rule in rules(), symmetry in symmetries()) {
        for (period, movement) in [(2, (0, 0)), (3, (0, 0)), (4, (0, 0)), (2, (0, 1)), (3, (-1, 0)), (3, (0, -2)), (4, (0, 2)), (4, (1, -1)), (5, (2, 0)), (5, (-1, 2))] {
            for (width, height) in (2..6u8).flat_map(|width| (2..6u8).map(move |height| (width, height))).filter(|(width, height)| width * height <= 20) {
                let question = Question::Periodic(periodic(&rule, &Rect::new(Point::default(), width, height), period, movement));
                let solver = Solver { symmetry: symmetry.clone(), ..Solver::default() };
                prop_assert_eq!(solver.find(&question).map(|found| found.is_some()), solver.count(&question).map(|count| count > 0));
            }
        }
    }

    #[test]
    fn with_the_outside_free_only_the_bounds_count(rule in rules(), symmetry in symmetries()) {
        let (target, rect) = (Cells::from([(1, 1), (2, 1)]), Size::new(4, 3).unwrap().rect());
        let answers = Vec::from_iter(patterns_in(&rect).filter(|start| step(start, &rule, 0).is_superset(&target)));
        let world = World::new(pattern_of(&target)).with_rule(rule).with_generation(1u8);
        check(&Question::Parent(Parent { world, generations: 1, outside: Outside::Free }), &symmetry, &rect, &Cells::new(), &answers)?;
    }

    #[test]
    fn a_grid_has_the_first_generations_that_brute_force_finds(
        rule in rules(),
        cells in prop::collection::vec(grid_cells(), 12),
        symmetry in symmetries(),
    ) {
        let size = Size::new(3, 2).unwrap();
        let places = Vec::from_iter((0..6).map(|index| (index % 3, index / 3)));
        let fits = |generations: [&Cells; 2]| {
            let mut variables = BTreeMap::new();
            cells.iter().enumerate().all(|(index, cell)| match (cell.term, generations[index / 6].contains(&places[index % 6])) {
                (Term::Known(state), is_alive) => state == is_alive,
                (Term::Free, _) => true,
                (Term::Same(name), is_alive) => *variables.entry(name).or_insert(is_alive) == is_alive,
                (Term::Opposite(name), is_alive) => *variables.entry(name).or_insert(!is_alive) != is_alive,
            })
        };
        let exempt = Cells::from_iter(places.iter().zip(&cells[6..]).filter(|(_, cell)| cell.is_exempt).map(|(&place, _)| place));
        let goes_on = |first: &Cells| {
            patterns_in(&size.rect()).any(|second| (&step(first, &rule, 0) ^ &second).is_subset(&exempt) && fits([first, &second]))
        };
        let answers = Vec::from_iter(patterns_in(&size.rect()).filter(goes_on));
        let question = Question::Grid(Grid { rule: rule.clone(), size, cells: cells.clone() });
        check(&question, &symmetry, &size.rect(), &Cells::new(), &answers)?;

        for most in 0..4 {
            let cnf: Cnf = Solver { max_population: Some(most), ..Solver::default() }.clauses(&question).unwrap();
            prop_assert!(cnf.clauses().flatten().all(|literal| (1..=cnf.variables() as u64).contains(&literal.unsigned_abs())));
            prop_assert_eq!(is_satisfiable(cnf.clauses().collect()), answers.iter().any(|cells| cells.len() as u64 <= most));
        }
    }

    /// These are too large for brute force.
    #[test]
    fn a_parent_that_is_known_to_exist_is_found(seed in any::<u64>()) {
        let size = Size::new(8, 8).unwrap();
        let start = World::new(Pattern::random(size, 0.4, seed).unwrap()).with_topology(Topology::Torus(size));
        let question = Question::Parent(Parent { world: start.advance(1).unwrap(), generations: 1, outside: Outside::Free });
        let max_population = u64::try_from(&start.pattern().population()).ok();
        let solver = Solver { max_population, ..Solver::default() };
        prop_assert!(solver.find(&question).unwrap().is_some());
    }
}

proptest! {
    // Each of the many answers is run on its surface, which takes far longer than to find it.
    #![proptest_config(plain::seeded(14))]

    #[test]
    fn a_box_has_the_parents_that_brute_force_finds(
        rule in rules(),
        surface in select(&["plane", "P3,3", "T3,3", "K3*,3", "C3,3", "T3+1,3", "S3"][..]),
        has_true_states in any::<bool>(),
        generations in 1..4u16,
        symmetry in symmetries(),
        samples in prop::collection::vec(0..512usize, 2),
    ) {
        let topology = if surface == "plane" { Topology::Plane } else { surface.parse().unwrap() };
        let (empty, rect) = (World::default().with_rule(rule).with_topology(topology), Size::new(3, 3).unwrap().rect());
        let empty = if has_true_states { empty.with_true_states() } else { empty };
        // One universe compiles the rule once.
        let mut universe = Universe::new(empty.clone()).unwrap();
        let mut next = |world: World, _| {
            universe.set_world(world).and_then(|()| universe.advance(1)).unwrap();
            universe.world().ok().filter(|next| next.pattern().crop(&rect) == *next.pattern())
        };
        let starts = Vec::from_iter(patterns_in(&rect));
        let mut end = |start: &Cells| (0..generations).try_fold(empty.clone().with_pattern(pattern_of(start)), &mut next);
        let ends = Vec::from_iter(starts.iter().map(|start| end(start).map(|world| cells_of(world.pattern()))));
        for target in samples.iter().flat_map(|&sample| [Some(&starts[sample]), ends[sample].as_ref()]).flatten() {
            let world = empty.clone().with_pattern(pattern_of(target)).with_generation(generations);
            if world.extent() == Some(rect.clone()) {
                let answers = starts.iter().zip(&ends).filter(|(_, end)| end.as_ref() == Some(target));
                let question = Question::Parent(Parent { world, generations, outside: Outside::Dead { margin: 0 } });
                check(&question, &symmetry, &rect, &Cells::new(), &Vec::from_iter(answers.map(|(start, _)| start.clone())))?;
            }
        }
    }
}

#[test]
fn a_region_has_the_catalysts_that_brute_force_finds() {
    let (glider, mut count) = (cells_of(&".O./..O/OOO".parse().unwrap()), 0);
    for (rule, corner, generations) in [
        ("B3/S23", (4, 4), 16),
        ("B3/S23", (3, 3), 9),
        ("B3/S2-i34q", (1, 4), 14),
        ("B3/S0234", (3, 2), 12),
        ("B3/S023", (4, 3), 10),
        ("B38/S238", (3, 4), 11),
        ("B3/S23", (4, 4), 13),
    ] {
        let (rule, region): (Rule, _) = (rule.parse().unwrap(), Rect::new(Point::new(corner.0, corner.1), 4u8, 4u8));
        let is_still =
            |cells: &Cells| !cells.is_empty() && cells.is_disjoint(&glider) && step(cells, &rule, 0) == *cells;
        let histories = patterns_in(&region)
            .filter(is_still)
            .map(|still| (history(&(&still | &glider), &rule, generations), still));
        let histories = Vec::from_iter(histories);
        for clean in [false, true] {
            let works = |(history, still): &&(Vec<Cells>, Cells)| {
                let zone = Cells::from_iter((0..9).flat_map(|index| shifted(still, (index % 3 - 1, index / 3 - 1))));
                let (is_whole, last) = (|now: &Cells| now & &zone == *still, &history[usize::from(generations)]);
                let loses_a_cell = history.iter().any(|now| !now.is_superset(still));
                is_whole(&history[0]) && loses_a_cell && is_whole(last) && (!clean || last == still)
            };
            let answers = Vec::from_iter(histories.iter().filter(works).map(|(_, still)| still.clone()));
            let world = World::new(pattern_of(&glider)).with_rule(rule.clone());
            let question = Question::Catalyst(Catalyst { world, region: region.clone(), generations, clean });
            check(&question, &[], &region, &glider, &answers).unwrap();
            check(&question, &[Transform::FlipDiagonal], &region, &glider, &answers).unwrap();
            count += answers.len();
        }
    }
    assert!(count > 2, "only {count} catalysts were there to find");
}

/// The orphan of 8x12 cells is Steven Eker's. The memory is so small that clauses must be forgotten all the time.
#[test]
fn an_orphan_has_no_parent_wherever_it_lies() {
    let orphan: Pattern =
        "O..OO.O..OOO/.OO..OO.O.O./O.O.O..O.O.O/.OOOO..OO..O/O...OOO.OOOO/OO.O.O..O.OO/O.O..OOO.O.O/.OOOO.O.OOOO"
            .parse()
            .unwrap();
    let world = World::new(orphan.shift(&Point::new(-5, 1000)));
    let solver = Solver { tuning: Tuning { memory: Some(1 << 20), ..Tuning::default() }, ..Solver::default() };
    assert_eq!(solver.find(&Question::Parent(Parent { world, generations: 1, outside: Outside::Free })), Ok(None));
}

/// These are long enough to be split into parts. OEIS A136278 has the count, with the empty box.
#[test]
fn threads_change_no_answer() {
    let in_box = |side: u8, period| {
        Question::Periodic(periodic(&Rule::default(), &Rect::new(Point::default(), side, side), period, (0, 0)))
    };
    let answers = [1, 3].map(|threads: usize| {
        let solver =
            Solver { tuning: Tuning { threads: threads.try_into().ok(), ..Tuning::default() }, ..Solver::default() };
        (solver.count(&in_box(7, 1)).unwrap(), solver.find(&in_box(7, 3)).unwrap())
    });
    assert_eq!(answers[0], answers[1]);
    assert_eq!((answers[0].0, answers[0].1.is_some()), (127_424, true));
}
