//! Growth and the figures of objects, against known values and the plain Life.

mod plain;

use std::collections::BTreeSet;

use lifeboard_engine::analysis::{Growth, Kind};
use lifeboard_engine::{Algorithm, Analysis, Error, NamedPattern, Pattern, Point, Transform, Tuning, Universe, World};

fn named(name: &str) -> Pattern {
    NamedPattern::find(name).unwrap().pattern()
}

fn growth(world: &World) -> Option<Growth> {
    Analysis::default().growth(world).unwrap()
}

fn summary(pattern: Pattern) -> String {
    let Some(growth) = growth(&World::new(pattern)) else { return "none".into() };
    let output = growth.output.iter().map(|(object, count)| format!(", {count} {}", object.name().unwrap()));
    format!("{growth}{}", String::from_iter(output))
}

#[test]
fn codes_are_those_of_catagolue() {
    for (name, code) in [
        ("block-laying switch engine", "yl144_1_16_afb5f3db909e60548f086e22ee3353ac"),
        ("glider-producing switch engine", "yl384_1_59_7aeb1999980c43b4945fb7fcdb023326"),
    ] {
        assert_eq!(growth(&World::new(named(name))).unwrap().codes, [code]);
    }
}

#[test]
fn place_phase_and_orientation_do_not_matter() {
    for name in ["Gosper gun", "space rake", "pufferfish"] {
        let facts = |world: &World| growth(world).map(|growth| (growth.to_string(), growth.codes, growth.output.len()));
        let expected = facts(&World::new(named(name)));
        for (turn, age) in Transform::ALL.into_iter().zip((0u32..).step_by(37)) {
            let mut universe =
                Universe::new(World::new(named(name).transform(turn).shift(&Point::new(-1i128 << 70, 5)))).unwrap();
            universe.advance(age).unwrap();
            assert_eq!(facts(&universe.world().unwrap()), expected, "{name} at {age}");
        }
    }
}

#[test]
fn the_part_that_repeats_is_told_from_the_rest() {
    let beside = |name, other, x, y| named(name) | named(other).shift(&Point::new(x, y));
    assert_eq!(summary(named("bi-gun")), "period 46 gun, 2 glider");
    assert_eq!(summary(named("block-laying switch engine")), "period 288 puffer, c/12 diagonal, 8 block");
    assert_eq!(summary(beside("Gosper gun", "figure eight", -30, 0)), "period 30 gun, 1 glider");
    assert_eq!(summary(beside("Gosper gun", "pi-heptomino", -60, 0)), "period 30 gun, 1 glider");
    assert_eq!(summary(named("Max")), "growth with an exponent of about 2.0");
    for name in ["acorn", "pulsar", "Lidka"] {
        assert_eq!(summary(named(name)), "none");
    }
}

fn beside(name: &str, other: &Pattern, x: i64, y: i64) -> World {
    World::new(named(name) | other.shift(&Point::new(x, y)))
}

#[test]
fn a_code_is_that_of_one_growing_object() {
    const NAME: &str = "block-laying switch engine";
    let code = || growth(&World::new(named(NAME))).unwrap().codes.remove(0);
    let among_ash = growth(&beside(NAME, &named("beacon"), -900, 900)).unwrap();
    assert_eq!((among_ash.codes, among_ash.name), (vec![code()], None));
    let pair = beside(NAME, &named(NAME).transform(Transform::Rotate180), 3000, -3000);
    assert_eq!(growth(&pair).unwrap().codes, [code(), code()]);
}

#[test]
fn a_gun_that_is_aimed_at_something_is_no_gun() {
    let identify = |x, y| Analysis::default().identify(&beside("Gosper gun", &named("eater"), x, y)).unwrap();
    // The stream passes the first eater by. It reaches the next within the limit, and the others beyond it.
    let answers = [(20_014, 0), (1014, 1000), (30_014, 30_000), (3_000_014, 3_000_000)].map(|(x, y)| identify(x, y));
    assert_eq!(
        answers.each_ref().map(|answer| answer.kind()),
        [Kind::Gun, Kind::Settles, Kind::Growing, Kind::Growing]
    );
    assert!(answers.iter().all(|answer| answer.name.is_none()));
}

#[test]
fn figures_are_those_of_the_plain_life() {
    let analysis = Analysis::default();
    for known in NamedPattern::famous().filter(|known| known.kind == Kind::Oscillator).step_by(5) {
        let world = World::new(known.pattern());
        let object = analysis.identity_of(&world).unwrap().unwrap();
        let measures = analysis.measure(&world, &object).unwrap();

        let phases = |world: &World| Vec::from_iter(plain::generations(world).take(object.period() as usize + 1));
        let own = phases(&world);
        let changes = Vec::from_iter(own.windows(2).flat_map(|pair| pair[0].symmetric_difference(&pair[1])));
        let (rotor, ever) = (BTreeSet::from_iter(&changes).len(), BTreeSet::from_iter(own.iter().flatten()).len());
        let populations = BTreeSet::from_iter(own.iter().map(|cells| cells.len() as u64));
        assert_eq!(
            (Some(&measures.min_population), Some(&measures.max_population)),
            (populations.first(), populations.last())
        );
        assert_eq!(
            (measures.rotor, measures.stator),
            (Some(rotor as u64), Some((ever - rotor) as u64)),
            "{}",
            known.name
        );
        assert_eq!(measures.heat, changes.len() as f64 / object.period() as f64);
        for rule in measures.rules.unwrap() {
            assert_eq!(phases(&world.clone().with_rule(rule)), own, "{}", known.name);
        }
    }
}

#[test]
fn a_name_holds_where_the_object_moves_as_in_life() {
    let name = |name, rule: &str| {
        let world = World::new(named(name)).with_rule(rule.parse().unwrap());
        Analysis::default().identity_of(&world).unwrap().unwrap().name()
    };
    assert_eq!(name("glider", "HighLife"), Some("glider"));
    assert_eq!(name("block", "B3/S23H"), None);
    assert_eq!(name("clock", "B478/S168"), None);
}

#[test]
fn the_growth_beside_a_census_is_not_dropped_when_its_run_fails() {
    let (gun, analysis) = (World::new(named("Gosper gun")), Analysis::default().with_limit(4000));
    let census = analysis.census(&gun, |_| true).unwrap();
    assert_eq!(analysis.growth_if_unsettled(&gun, &census).unwrap().map(|growth| growth.kind), Some(Kind::Gun));
    let failing = Analysis { tuning: Tuning { algorithm: Some(Algorithm::Dense), ..Tuning::default() }, ..analysis };
    assert!(matches!(failing.growth_if_unsettled(&gun, &census), Err(Error::Unsuitable { .. })));
}
