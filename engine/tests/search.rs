//! Soups, shards and the rare finds of a search, mostly against a census of each soup.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::num::{NonZeroU64, NonZeroUsize};

use lifeboard_engine::search::{Search, SoupSymmetry};
use lifeboard_engine::system::Simd;
use lifeboard_engine::{
    Analysis, Error, Haul, NamedPattern, Pattern, Point, Transform, Tuning, World, soup as soup_of,
};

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
#[should_panic = "a fault"]
fn a_panic_ends_a_search_and_is_no_hang() {
    let tuning = Tuning { threads: Some(NonZeroUsize::new(2).unwrap()), ..Tuning::default() };
    Haul::new(Search::new("k", u64::MAX)).run(1, &tuning, |_| panic!("a fault")).unwrap();
}

#[test]
fn the_longest_are_those_of_a_census_of_each_soup() {
    for name in ["C1", "D4_x1", "2x128"] {
        let (symmetry, mut search) =
            (SoupSymmetry::named(name).unwrap(), Search { limit: 3000, ..Search::new("k_long", 70) });
        search.symmetry = Some(symmetry);
        let mut haul = Haul::new(search.clone());
        haul.run(1, &Tuning::default(), |_| ()).unwrap();
        let lifespan = |soup: u64| {
            let census = Analysis::default()
                .with_limit(3000)
                .census(&World::new(symmetry.soup(&search.id(soup))), |_| true)
                .unwrap();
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
    let soup = |number: u64, name| (number, NamedPattern::find(name).unwrap().pattern());
    let mut haul = Haul::new(Search { limit: 4000, ..Search::new("mine:", 0) });
    haul.run_supplied(&[soup(3, "block"), soup(7, "R-pentomino")], &Tuning::default(), |_| ()).unwrap();
    haul.run_supplied(&[soup(20, "Gosper glider gun")], &Tuning::default(), |_| ()).unwrap();
    assert_eq!((haul.soups(), haul.search.soups, haul.ranked()[0].1.count, &haul.unsettled), (3, 3, 9, &vec![20]));
    assert_eq!(
        haul.longest.iter().map(|find| (find.soup, find.lifespan, find.population)).collect::<Vec<_>>(),
        [(7, 1103, 116), (3, 0, 4)]
    );
    assert!(haul.growing.keys().all(|code| code.starts_with("yl30_")) && haul.growing.len() == 1);
}

#[test]
fn unsettled_soups_are_in_order_in_every_haul_that_is_shown() {
    let gun = NamedPattern::find("Gosper glider gun").unwrap().pattern();
    // It is too wide for a board, so it runs alone and ends first.
    let two_guns = &gun | gun.shift(&Point::new(2000, 0));
    let (mut haul, mut shown) = (Haul::new(Search { limit: 200, ..Search::new("", 0) }), Vec::new());
    let watch = |haul: &Haul| shown.clone_from(&haul.unsettled);
    haul.run_supplied(&[(0, gun), (1, two_guns)], &Tuning::default(), watch).unwrap();
    assert_eq!(shown, [0, 1]);
}

/// Checks that a search of one soup finds the objects, the lifespan and the population that a census does.
fn assert_as_census(soup: &Pattern, rule: &str, tuning: &Tuning, limit: u64) {
    let world = World::new(soup.clone()).with_rule(rule.parse().unwrap());
    let census = Analysis::default().with_limit(limit).census(&world, |_| true).unwrap();
    let mut haul = Haul::new(Search { limit, rule: world.rule().clone(), ..Search::new("", 0) });
    haul.run_supplied(&[(0, soup.clone())], tuning, |_| ()).unwrap();
    let expected: BTreeMap<_, _> =
        census.objects.iter().map(|kind| (kind.object.apgcode(), kind.places.len() as u64)).collect();
    assert_eq!(
        haul.objects.iter().map(|(code, tally)| (code, tally.count)).collect::<BTreeMap<_, _>>(),
        expected,
        "{rule}"
    );
    assert_eq!(
        haul.longest.first().map(|find| (find.lifespan.into(), find.population.into())),
        census.lifespan().map(|lifespan| (lifespan.clone(), census.world.pattern().population())),
        "{rule}"
    );
}

#[test]
fn every_instruction_set_finds_what_a_census_does() {
    for simd in Simd::available() {
        for (number, rule) in
            ["B3/S23", "B36/S125", "B3/S2-i34q", "B2/S34H", "B0123478/S01234678", "B3/S23/C3"].into_iter().enumerate()
        {
            for soup in 0..3 {
                assert_as_census(
                    &soup_of(&format!("k_{simd}{number}_{soup}")),
                    rule,
                    &Tuning { simd: Some(simd), ..Tuning::default() },
                    1500,
                );
            }
        }
    }
}

#[test]
fn a_glider_that_has_got_away_can_be_caught_up_with() {
    let glider: Pattern = "OOO/O/.O".parse().unwrap();
    let ship: Pattern = "OOO/O..O/O/O/.O.O".parse().unwrap();
    // They meet on the board, and beyond its edge.
    for (x, y) in [-66, -62, -58, -30].map(|x| (x, 60)).into_iter().chain([(-202, 200), (-198, 200)]) {
        assert_as_census(&(&glider | ship.shift(&Point::new(x, y))), "B3/S23", &Tuning::default(), 4000);
    }
}

#[test]
fn a_soup_may_be_as_tall_as_a_board_or_taller() {
    for height in [300, 430, 600] {
        let line = Pattern::from_cells((0..height).map(|y| (0, y)));
        assert_as_census(&line, "B3/S23", &Tuning::default(), 6000);
    }
}

#[test]
fn a_short_lifespan_is_exact_though_the_soup_is_seen_to_have_settled_late() {
    // It leaves an oscillator of period 10, so its cells are counted in many phases.
    assert_as_census(&soup_of("k_hl1425"), "B36/S23", &Tuning::default(), 20_000);
}

#[test]
fn growth_without_a_period_gets_a_name() {
    let codes = |rule: &str, soup: Pattern| {
        let mut haul = Haul::new(Search { rule: rule.parse().unwrap(), ..Search::new("", 0) });
        haul.run_supplied(&[(0, soup)], &Tuning::default(), |_| ()).unwrap();
        assert_eq!((haul.unsettled, haul.objects.len()), (vec![0], 0));
        Vec::from_iter(haul.growing.into_keys())
    };
    assert_eq!(codes("B36/S23", soup_of("k_hl246")), ["zz_REPLICATOR"]);
    assert_eq!(codes("B2/S", soup_of("k_seeds")), ["zz_EXPLOSIVE"]);
}

#[test]
fn a_soup_that_is_only_slow_to_settle_gets_no_name() {
    for (name, limit) in [("acorn", 1000), ("Lidka", 16_384), ("Lidka", 17_000), ("Lidka", 25_000)] {
        let mut haul = Haul::new(Search { limit, ..Search::new("", 0) });
        haul.run_supplied(&[(0, NamedPattern::find(name).unwrap().pattern())], &Tuning::default(), |_| ()).unwrap();
        assert_eq!((haul.unsettled, haul.growing.len()), (vec![0], 0), "{name} {limit}");
    }
}

/// In some phases the oscillators are taken together, and their joint period is too long for the limit.
#[test]
fn what_becomes_of_a_soup_does_not_depend_on_those_before_it() {
    let lone: Pattern = "..O....O/OO.OOOO.OO/..O....O".parse().unwrap();
    let pair = &lone | "OOO/OOO/OOO/...OOO/...OOO/...OOO".parse::<Pattern>().unwrap().shift(&Point::new(0, 10));
    for limit in 400..415 {
        let unsettled = |soups: &[(u64, Pattern)]| {
            let mut haul = Haul::new(Search { limit, ..Search::new("", 0) });
            haul.run_supplied(soups, &Tuning::default(), |_| ()).unwrap();
            haul.unsettled
        };
        assert_eq!(
            unsettled(&[(0, lone.clone()), (1, lone.clone()), (2, pair.clone())]),
            unsettled(&[(2, pair.clone())])
        );
    }
}

/// Some of these soups leave an oscillator of period 160, which later ones know at sight, and many a ship of period 5.
#[test]
fn objects_of_any_period_are_counted_as_by_a_census_of_each_soup() {
    for rule in ["B3/S2-i34q", "B0123478/S01234678"] {
        let search = Search { rule: rule.parse().unwrap(), limit: 4000, ..Search::new("k_speed", 200) };
        let (mut counts, mut lifespans) = (BTreeMap::new(), Vec::new());
        for soup in 0..search.soups {
            let world = World::default().with_rule(search.rule.clone()).with_pattern(soup_of(&search.id(soup)));
            let census = Analysis::default().with_limit(search.limit).census(&world, |_| true).unwrap();
            lifespans.extend(census.lifespan().map(|age| (Reverse(u64::try_from(age).unwrap()), soup)));
            for kind in census.objects {
                *counts.entry(kind.object.apgcode().clone()).or_insert(0) += kind.places.len() as u64;
            }
        }
        lifespans.sort();
        let mut haul = Haul::new(search);
        haul.run(1, &Tuning::default(), |_| ()).unwrap();
        assert_eq!(BTreeMap::from_iter(haul.objects.into_iter().map(|(code, tally)| (code, tally.count))), counts);
        assert_eq!(
            Vec::from_iter(haul.longest.iter().map(|find| (Reverse(find.lifespan), find.soup))),
            lifespans[..10]
        );
        assert!(rule.starts_with("B0") || counts.iter().any(|(code, &n)| code.to_string() == "xp160_3v" && n > 4));
    }
}

#[test]
fn a_soup_is_its_ids_sha_256() {
    // The SHA-256 of "abc" begins ba78 16bf.
    let row = |y| soup_of("abc").cells().unwrap().filter(|cell| cell.1 == y).map(|cell| 1 << cell.0).sum::<u32>();
    assert_eq!([row(0), row(1)], [0xba78, 0x16bf]);
}

#[test]
fn shards_threads_and_interruptions_change_nothing() {
    let mut search = Search { limit: 2000, ..Search::new("k_parts", 301) };
    let mut whole = Haul::new(search.clone());
    whole.run(1, &Tuning::default(), |_| ()).unwrap();
    assert!(!whole.unsettled.is_empty());

    search.shards = NonZeroU64::new(3).unwrap();
    let mut sum = Haul::new(search.clone());
    for (shard, simd) in [3, 1, 2].into_iter().zip(Simd::available().collect::<Vec<_>>().into_iter().cycle()) {
        let (mut part, mut tuning) = (Haul::new(search.clone()), Tuning::default());
        (tuning.threads, tuning.simd) = (NonZeroUsize::new(shard as usize), Some(simd));
        while !part.remaining(shard).is_empty() {
            tuning.control = Default::default();
            assert!(matches!(part.run(shard, &tuning, |_| tuning.control.cancel()), Ok(()) | Err(Error::Cancelled)));
        }
        sum.merge(part.clone()).unwrap();
        assert!(sum.merge(part).is_err());
    }
    assert_eq!((&sum.longest, &sum.growing), (&whole.longest, &whole.growing));
    assert_eq!((sum.soups(), sum.objects, sum.unsettled), (301, whole.objects, whole.unsettled));
}

#[test]
fn marked_cells_of_a_supplied_soup_are_not_alive() {
    let block = |x| Pattern::from_cells([(x, 0), (x + 1, 0), (x, 1), (x + 1, 1)]);
    let soup = block(0).in_state(3) | block(9).in_state(2);
    let mut haul = Haul::new(Search { rule: "LifeHistory".parse().unwrap(), ..Search::new("", 0) });
    haul.run_supplied(&[(0, soup)], &Tuning::default(), |_| ()).unwrap();
    let counts: Vec<_> = haul.objects.iter().map(|(code, tally)| (code.to_string(), tally.count)).collect();
    assert_eq!(counts, [("xs4_33".into(), 1)]);
}
