//! Symmetric and supplied soups, and the rare finds, against a census of each soup.

use std::cmp::Reverse;

use lifeboard_engine::{Analysis, Haul, NamedPattern, Pattern, Search, SoupSymmetry, States, Transform, Tuning, World};

fn at_origin(cells: &Pattern) -> Pattern {
    cells.shift(&-&cells.bounds().unwrap().corner)
}

#[test]
fn a_soup_has_the_symmetries_that_a_rule_must_keep() {
    // Life keeps all, the hexagonal rule a half turn and the diagonals, and the last only the flip from left to right.
    for rule in ["B3/S23", "B2/S34H", "W22"].map(|rule| rule.parse::<lifeboard_engine::Rule>().unwrap()) {
        for symmetry in SoupSymmetry::all() {
            let soup = at_origin(&symmetry.soup("k_a0"));
            let own: Vec<_> =
                Transform::ALL.into_iter().filter(|&transform| at_origin(&soup.transform(transform)) == soup).collect();
            let name = symmetry.to_string();
            let order = name.strip_prefix(['C', 'D']).map_or("1", |rest| &rest[..1]);
            // A single row is its own mirror image.
            if name != "1x256" {
                assert_eq!(own.len().to_string(), order, "{name}");
                assert_eq!(
                    symmetry.is_kept_by(&rule),
                    own.iter().all(|&transform| rule.has_symmetry(transform)),
                    "{name} {rule}"
                );
            }
        }
    }
}

#[test]
fn the_longest_are_those_of_a_census_of_each_soup() {
    for name in ["C1", "D4_x1", "2x128"] {
        let (symmetry, mut search) = (SoupSymmetry::named(name).unwrap(), Search::new("k_long", 70).with_limit(3000));
        search.symmetry = Some(symmetry);
        let mut haul = Haul::new(search.clone());
        haul.run(1, &Tuning::default(), |_| true).unwrap();
        let lifespan = |soup: u64| {
            let census =
                Analysis::default().with_limit(3000).census_of(&World::new(symmetry.soup(&search.id(soup)))).unwrap();
            Some((Reverse(u64::try_from(census.lifespan()?).unwrap()), soup))
        };
        let mut expected: Vec<_> = (0..70).filter_map(lifespan).collect();
        expected.sort();
        assert_eq!(haul.unsettled.len(), 70 - expected.len());
        assert_eq!(
            haul.longest.iter().map(|find| (Reverse(find.lifespan), find.soup)).collect::<Vec<_>>(),
            expected[..10]
        );
    }
}

#[test]
fn supplied_soups_go_by_their_own_numbers() {
    let soup = |number: u64, name| (number, States::from(NamedPattern::find(name).unwrap().pattern()));
    let mut haul = Haul::new(Search::new("mine:", 0).with_limit(4000));
    haul.run_supplied(&[soup(3, "block"), soup(7, "R-pentomino")], &Tuning::default(), |_| true).unwrap();
    haul.run_supplied(&[soup(20, "Gosper glider gun")], &Tuning::default(), |_| true).unwrap();
    assert_eq!((haul.soups(), haul.search.soups, haul.ranked()[0].1.count, &haul.unsettled), (3, 3, 9, &vec![20]));
    assert_eq!(
        haul.longest.iter().map(|find| (find.soup, find.lifespan, find.population)).collect::<Vec<_>>(),
        [(7, 1103, 116), (3, 0, 4)]
    );
    assert!(haul.growing.keys().all(|code| code.starts_with("yl30_")) && haul.growing.len() == 1);
}
