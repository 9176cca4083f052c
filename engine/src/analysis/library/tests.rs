//! Each entry is what it claims to be.

use rayon::prelude::*;

use super::*;
use crate::analysis::identity::Behaviour;
use crate::analysis::{Analysis, UpTo};
use crate::model::{Count, Point};

#[test]
fn each_entry_does_what_it_claims() {
    PATTERNS.par_iter().for_each(|entry| {
        let identity = Analysis::default().identify(&World::new(entry.pattern())).unwrap();
        let (lifespan, apgcode) = match &identity.behaviour {
            Behaviour::Repeats(object) => (None, Some(object.apgcode().as_str())),
            Behaviour::Grows(growth) => (None, growth.apgcode()),
            Behaviour::Settles(census) => (census.lifespan().map(Count::saturating_u64), None),
            Behaviour::Unknown(_) => (None, None),
        };
        assert_eq!(
            (identity.name, identity.kind(), identity.period(), identity.speed().as_deref(), lifespan, apgcode),
            (Some(entry.name), entry.kind, entry.period, entry.speed, entry.lifespan, entry.apgcode)
        );
    });
}

#[test]
fn each_entry_is_found_by_its_names_and_by_its_cells() {
    for entry in &*PATTERNS {
        entry.names.split('|').for_each(|name| assert_eq!(NamedPattern::find(&name.to_uppercase()), Some(entry)));
        assert_eq!(entry.pattern().bounds().unwrap().corner, Point::default(), "{}", entry.name);
        assert_eq!(NamedPattern::of(&World::new(entry.pattern().transform(Transform::Rotate90))), Some(entry));
    }
}

/// An entry's signal, where it begins.
fn signal_of(entry: &NamedPattern) -> Option<Pattern> {
    let (runs, corner) = entry.signal?.split_once("!@").unwrap();
    let (x, y) = corner.split_once(',').unwrap();
    Some(cells_of_runs(runs).shift(&Point::new(x.parse::<i64>().unwrap(), y.parse::<i64>().unwrap())))
}

#[test]
fn each_eater_and_reflector_takes_its_glider_and_a_second_no_sooner_than_its_repeat_time() {
    let devices =
        PATTERNS.iter().filter(|entry| entry.delay.is_none()).filter_map(|entry| Some((entry, signal_of(entry)?)));
    let analysis = Analysis::default().with_limit(1024);
    let tested = devices.map(|(entry, glider)| {
        let effect =
            |gliders: &Pattern| analysis.reaction(&World::new(entry.pattern()), gliders).unwrap().effect.to_string();
        let with_second =
            |delay: u64| &glider | analysis.rewind(&World::new(glider.clone()), &delay.into()).unwrap().pattern();
        let verb = if entry.name.starts_with("eater") { "Stops" } else { "Moves" };
        assert_eq!(effect(&glider), format!("{verb} a glider"), "{}", entry.name);
        if let Some((time, period)) = entry.repeat_time.zip(entry.period) {
            let passes = |&delay: &u64| effect(&with_second(delay)) == format!("{verb} 2 gliders");
            let last_that_fails = (0..time + 40).step_by(period as usize).filter(|delay| !passes(delay)).max();
            assert_eq!(last_that_fails, Some(time - period), "{}", entry.name);
        }
    });
    assert!(tested.count() >= 10);
}

#[test]
fn each_conduit_gives_a_herschel_after_its_delay_and_is_whole_again() {
    let herschel = NamedPattern::find("Herschel").unwrap().pattern();
    let tested = PATTERNS.iter().filter_map(|entry| Some((entry, entry.delay?))).map(|(entry, delay)| {
        let later = World::new(entry.pattern() | signal_of(entry).unwrap()).advance(delay).unwrap();
        let copies = Analysis::default().find(&later, &herschel, UpTo { symmetry: true, phase: false }).unwrap();
        assert_eq!(copies.count(), 1u8.into(), "{}", entry.name);
        let rest = Analysis::default().replace(&copies, &Pattern::default(), None).unwrap().advance(400).unwrap();
        assert_eq!(rest.pattern().crop(&entry.pattern().bounds().unwrap()), entry.pattern(), "{}", entry.name);
    });
    assert!(tested.count() >= 6);
}

#[test]
fn a_slip_in_a_name_gets_the_nearest() {
    let nearest = ["pulser", "Gospr gun", "pentadeca", "snrak", "readme", "x"].map(NamedPattern::nearest_name);
    assert_eq!(nearest, [Some("pulsar"), Some("Gosper gun"), Some("pentadecathlon"), Some("Snark"), None, None]);
}

#[test]
fn over_two_hundred_are_credited() {
    assert!(NamedPattern::famous().filter(|entry| entry.discoverer.is_some() && entry.year.is_some()).count() > 200);
}
