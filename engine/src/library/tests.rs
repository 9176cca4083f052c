//! Each entry is what it claims to be.

use rayon::prelude::*;

use super::*;
use crate::{Analysis, Point};

/// The kind, period, speed, lifespan and code that a pattern is seen to have.
type Facts = (String, Option<u64>, Option<String>, Option<u64>, Option<String>);

fn facts(entry: &NamedPattern) -> Facts {
    let (world, analysis) = (World::new(entry.pattern()), Analysis::default());
    match entry.kind {
        "methuselah" => {
            let lifespan = analysis.census_of(&world).unwrap().lifespan().map(|age| age.saturating_u64());
            (if lifespan > Some(100) { "methuselah" } else { "short-lived" }.into(), None, None, lifespan, None)
        }
        "still life" | "oscillator" | "spaceship" => {
            let object = analysis.identity_of(&world).unwrap().unwrap();
            assert_eq!(object.name(), Some(entry.name));
            (object.kind().to_string(), Some(object.period()), object.speed(), None, Some(object.apgcode().to_string()))
        }
        _ => {
            let growth = analysis.growth(&world, |_| true).unwrap().unwrap();
            let kind =
                if (growth.exponent - 2.0).abs() < 0.2 { "quadratic growth".into() } else { growth.kind.to_string() };
            (kind, growth.period, growth.speed, None, growth.apgcode)
        }
    }
}

#[test]
fn each_entry_does_what_it_claims() {
    PATTERNS.par_iter().for_each(|entry| {
        let [speed, apgcode] = [entry.speed, entry.apgcode].map(|text| text.map(String::from));
        assert_eq!(facts(entry), (entry.kind.into(), entry.period, speed, entry.lifespan, apgcode), "{}", entry.name);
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
