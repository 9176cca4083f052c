//! Each entry is what it claims to be.

use rayon::prelude::*;

use super::*;
use crate::analysis::Analysis;
use crate::analysis::identity::Behaviour;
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

#[test]
fn over_two_hundred_are_credited() {
    assert!(NamedPattern::famous().filter(|entry| entry.discoverer.is_some() && entry.year.is_some()).count() > 200);
}
