//! Identify, census and search, against the plain Life and against each other.

mod plain;

use lifeboard_engine::analysis::{Apgcode, Census, Fate, Object, Unknown};
use lifeboard_engine::search::Search;
use lifeboard_engine::{Analysis, Error, Haul, Pattern, Point, Rule, Size, Topology, Transform, Tuning, World, soup};
use plain::{cells_of, pattern_of, picture};
use proptest::prelude::*;

const GLIDER: &str = ".O./..O/OOO";
const GUN: &str = "........................O/......................O.O/............OO......OO............OO/\
    ...........O...O....OO............OO/OO........O.....O...OO/OO........O...O.OO....O.O/..........O.....O.......O/\
    ...........O...O/............OO";
const CODES: [&str; 7] = [
    "xs4_33",
    "xp2_318c",
    "xq4_6frc",
    "xq7_3nw17862z6952",
    "xp15_4r4z4r4",
    "xp30_w33z8kqrqk8zzzw33",
    "xs16_0ggydgj3zop1yd11",
];

fn decoded(code: &str) -> Pattern {
    code.parse::<Apgcode>().unwrap().pattern(&Rule::default()).unwrap()
}

fn up_to(limit: u64) -> Analysis {
    Analysis::default().with_limit(limit)
}

fn identify(world: &World) -> Option<Object> {
    up_to(2000).identity_of(world).unwrap()
}

fn census(world: &World) -> Census {
    up_to(6000).census(world, |_| true).unwrap()
}

fn summary(census: &Census) -> String {
    let kinds = census.objects.iter().map(|kind| {
        format!(", {} {}", kind.places.len(), kind.object.name().unwrap_or(kind.object.apgcode().as_str()))
    });
    format!("{:?} {}{}", census.fate, census.world.generation(), kinds.collect::<String>())
}

fn both(a: &Pattern, b: &Pattern, x: i64, y: i64) -> World {
    World::new(a | b.shift(&Point::new(x, y)))
}

fn board(topology: fn(Size) -> Topology, width: u64, height: u64) -> Topology {
    topology(Size::new(width, height).unwrap())
}

/// The first generation up to `limit` that is the start again, with the length of its shift, by trying every one.
fn plain_recurrence(world: &World, limit: u64) -> Option<(u64, i64)> {
    let size = world.topology().size().unwrap();
    let (width, height, start) = (size.width() as i64, size.height() as i64, cells_of(world.pattern()));
    let wraps = world.topology().is_periodic();
    let (beat, mut spaceship) = (plain::background_period(world.rule()), None);
    for (time, cells) in (0..=limit).zip(plain::generations(world)).skip(1) {
        if cells.len() != start.len() || (time % beat != 0 && !start.is_empty()) {
            continue;
        }
        let reach = time.min(20) as i64;
        let shifts = (-reach..=reach).flat_map(|x| (-reach..=reach).map(move |y| (x, y)));
        let place = |x: i64, y: i64| if wraps { (x.rem_euclid(width), y.rem_euclid(height)) } else { (x, y) };
        let matches = shifts.filter(|(dx, dy)| start.iter().all(|(x, y)| cells.contains(&place(x + dx, y + dy))));
        match matches.map(|(dx, dy)| dx.abs() + dy.abs()).min() {
            Some(length) if wraps || length == 0 => return Some((time, length)),
            Some(length)
                if spaceship.is_none()
                    && plain::generations(&world.clone().with_topology(Topology::Plane)).nth(time as usize)
                        == Some(cells) =>
            {
                spaceship = Some((time, length));
            }
            _ => {}
        }
    }
    spaceship
}

/// Small boards under rules of all kinds, mostly late enough to be in their cycle.
fn small_worlds(edges: impl Strategy<Value = plain::Edges>) -> impl Strategy<Value = World> {
    let fast = prop::sample::select(&["B2/S", "B2/S0", "B25/S4", "B2-a/S12", "B24/S35", "B3/S23", "B017/S1"][..]);
    let rules = prop_oneof![plain::rules(), fast.prop_map(|name| name.parse().unwrap())];
    let ages = prop_oneof![Just(0), 0..300u64];
    (1..10u64, 1..8u64, edges, any::<u64>(), 0.02..0.5, rules, ages).prop_map(
        |(width, height, edges, seed, density, rule, age)| {
            let topology = edges.of(width, height);
            let soup = Pattern::random(topology.size().unwrap(), density, seed).unwrap();
            plain::later(&World::new(soup).with_topology(topology).with_rule(rule), age)
        },
    )
}

proptest! {
    #![proptest_config(plain::seeded(150))]

    #[test]
    fn identify_agrees_with_brute_force(world in small_worlds(plain::dead_edges_or_torus())) {
        let object = up_to(300).identity_of(&world).unwrap();
        let found = object.map(|object| (object.period(), object.displacement().0.abs() + object.displacement().1.abs()));
        prop_assert_eq!(found, plain_recurrence(&world, 300));
    }

    #[test]
    fn on_any_board_an_oscillator_has_the_period_of_its_cycle(world in small_worlds(plain::boards())) {
        let object = up_to(300).identity_of(&world).unwrap();
        let period = plain::cycle(&world, 300).filter(|(first, _)| *first == 0).map(|(_, period)| period);
        match object {
            Some(ship) if ship.displacement() != (0, 0) => {
                let (x, y) = ship.displacement();
                prop_assert!(x.abs().max(y.abs()) as u64 <= ship.period());
                prop_assert_eq!(plain::later(&world, ship.period()).pattern().population(), world.pattern().population());
            }
            other => prop_assert_eq!(other.map(|object| object.period()), period),
        }
    }

    #[test]
    fn census_agrees_with_brute_force(world in small_worlds(plain::boards())) {
        let census = up_to(1600).census(&world, |_| true).unwrap();
        match plain::cycle(&world, 400) {
            Some((first, period)) => prop_assert_eq!(census.lifespan(), Some(&(world.generation() + &first.into())), "period {}", period),
            None => prop_assert_ne!(census.fate, Fate::Growing),
        }
    }
}

proptest! {
    #![proptest_config(plain::seeded(100))]

    #[test]
    fn a_code_ignores_phase_position_and_orientation(
        code in prop::sample::select(&CODES[..]),
        phase in 0..40u64,
        transform in prop::sample::select(&Transform::ALL[..]),
        x: i64,
        y: i64,
    ) {
        let cells = plain::after(phase, &cells_of(&decoded(code)), &Rule::default(), Topology::Plane);
        let object = identify(&World::new(pattern_of(&cells).transform(transform).shift(&Point::new(x, y)))).unwrap();
        assert_eq!(object.apgcode().as_str(), code);
    }

    #[test]
    fn a_code_decodes_to_its_object(cells in plain::soups(150)) {
        // Under this rule, anything is a still life.
        let world = World::new(pattern_of(&cells)).with_rule("B/S012345678".parse().unwrap());
        let at_origin = |cells: Pattern| cells.moved_to(&Point::default());
        let cells = at_origin(identify(&world).unwrap().apgcode().pattern(&Rule::default()).unwrap());
        assert!(Transform::ALL.iter().any(|&transform| at_origin(world.pattern().transform(transform)) == cells));
    }

    #[test]
    fn a_board_settles_where_its_cycle_begins(width in 1..24u64, height in 1..16u64, edges in plain::boards(), seed: u64, rule in 0..5usize) {
        let topology = edges.of(width, height);
        let world = World::new(Pattern::random(topology.size().unwrap(), 0.35, seed).unwrap()).with_topology(topology);
        let world = world.with_rule(["Life", "HighLife", "tlife", "B2/S34H", "B013468/S02"][rule].parse().unwrap());
        let Some((first, period)) = plain::cycle(&world, 1500) else { return Ok(()) };
        let census = census(&world);
        assert_eq!(census.lifespan(), Some(&first.into()), "period {period}");
        assert_eq!(cells_of(census.world.pattern()), plain::after(first, &cells_of(world.pattern()), world.rule(), topology));
    }

    #[test]
    fn what_has_settled_on_a_tube_or_a_strip_only_repeats(length in 1..30u64, edges in plain::tubes_and_strips(), seed: u64) {
        let soup = Pattern::random(Size::new(16, 16).unwrap(), 0.4, seed).unwrap();
        let census = up_to(1500).census(&World::new(soup).with_topology(edges.of(length, length)), |_| true).unwrap();
        if census.fate == Fate::Settled {
            let period = census.objects.iter().fold(1, |all, kind| num_integer::lcm(all, kind.object.period()));
            let populations: Vec<_> = plain::generations(&census.world).take(400).map(|cells| cells.len()).collect();
            assert!(populations.iter().zip(populations.iter().skip(period as usize)).all(|(now, later)| now == later));
        }
    }

    #[test]
    fn an_object_is_known_wherever_it_lies_across_the_edges(
        code in prop::sample::select(&["xs7_2596", "xp2_318c", "xq4_153", "xq4_6frc"][..]),
        surface in prop::sample::select(&["T40,30", "T40+7,30", "T40,30-9", "K40*,30", "K40,30*+1", "C40,30", "S30", "T40,0", "T0,30"][..]),
        turn in 0..8usize,
        on_top: bool,
        across in -3..3i64,
    ) {
        let (topology, corner) = (surface.parse::<Topology>().unwrap(), if on_top { Point::new(12, across) } else { Point::new(across, 12) });
        let world = World::new(topology.place(&decoded(code).transform(Transform::ALL[turn]).shift(&corner))).with_topology(topology);
        assert_eq!(identify(&world).unwrap().apgcode().as_str(), code);
        let (x, y) = world.pattern().cells().unwrap().next().unwrap();
        assert_eq!(up_to(99).object_at(&world, &Point::new(x, y)).unwrap().unwrap().0.apgcode().as_str(), code);
        let census = census(&world);
        // A spaceship may run into itself where the surface has a corner.
        if !code.starts_with("xq") || !surface.starts_with(['C', 'S']) {
            assert_eq!((census.lifespan(), census.objects.len(), census.objects[0].object.apgcode().as_str()), (Some(&0u8.into()), 1, code));
        }
    }

    #[test]
    fn a_search_agrees_with_the_census_of_each_soup(seed in "k_[a-z]{6}", rule in 0..6usize) {
        let mut search = Search::new(seed, 1);
        (search.rule, search.limit) = (["Life", "B3/S238", "tlife", "B2/S34H", "B013468/S02", "AntiLife"][rule].parse().unwrap(), 6000);
        let census = census(&World::new(soup(&search.id(0))).with_rule(search.rule.clone()));
        let mut haul = Haul::new(search);
        haul.run(1, &Tuning::default(), |_| ()).unwrap();
        let counted = census.objects.iter().map(|kind| (kind.object.apgcode(), kind.places.len() as u64));
        assert!(haul.ranked().into_iter().map(|(code, tally)| (code, tally.count)).eq(counted));
        assert_eq!(haul.unsettled.is_empty(), census.fate == Fate::Settled);
    }
}

#[test]
fn speeds_are_written_as_life_users_write_them() {
    let photon = World::new(picture(".OO./O..O")).with_rule("Seeds".parse().unwrap());
    let speeds = ["xq4_153", "xq4_6frc", "xq5_88xgxtih8z11dmhmdw111"].map(|code| World::new(decoded(code)));
    let speeds: Vec<_> =
        speeds.iter().chain([&photon]).map(|world| identify(world).unwrap().speed().unwrap()).collect();
    assert_eq!(speeds, ["c/4 diagonal", "c/2 orthogonal", "2c/5 orthogonal", "c orthogonal"]);
}

#[test]
fn a_code_takes_only_the_orientations_that_the_rule_allows() {
    let code = |cells, rule: &str| {
        identify(&World::new(picture(cells)).with_rule(rule.parse().unwrap())).unwrap().apgcode().to_string()
    };
    // Under W2, only a lone cell to the north-east gives birth, so that anything in the last row of a strip is still.
    let on_strip = |cells| {
        identify(&World::new(picture(cells)).with_rule("W2".parse().unwrap()).with_topology("P0,2".parse().unwrap()))
    };
    assert_eq!(
        ["./OO.O", "./O.OO"].map(|cells| on_strip(cells).unwrap().apgcode().to_string()),
        ["xs3_1101", "xs3_1011"]
    );
    // Among hexagons these are one straight line in three directions, and the other diagonal is no line.
    let still = "B/S0123456H";
    assert_eq!(["OOO", "O/O/O", "O/.O/..O"].map(|cells| code(cells, still)), ["xs3_7"; 3]);
    assert_ne!(code("..O/.O/O", still), "xs3_7");
}

#[test]
fn under_a_rule_that_alternates_a_code_is_that_of_an_even_generation() {
    let ash = census(&World::new(soup("k_s7")).with_rule("B013468/S02".parse().unwrap()));
    assert!(ash.objects.len() > 1);
    for kind in ash.objects {
        let even =
            World::new(kind.object.apgcode().pattern(&Rule::default()).unwrap()).with_rule(ash.world.rule().clone());
        assert_eq!(kind.object.period() % 2, 0);
        for world in [plain::later(&even, 1), even] {
            assert_eq!(identify(&world).unwrap().apgcode(), kind.object.apgcode());
        }
    }
}

#[test]
fn gliders_that_spiral_away_along_a_tube_have_settled() {
    let pair = both(&picture(GLIDER), &picture(GLIDER).transform(Transform::Rotate180), 8, -20);
    let with_block = both(pair.pattern(), &picture("OO/OO"), 3, -9).with_topology("T12,0".parse().unwrap());
    assert_eq!(summary(&census(&with_block)), "Settled 0, 2 glider, 1 block");
}

#[test]
fn only_what_comes_back_within_the_limit_is_identified() {
    for cells in ["OO/O.", ".OO/OO./.O.", GUN] {
        assert_eq!(identify(&World::new(picture(cells))), None, "{cells}");
    }
    let shuttle = World::new(decoded(CODES[5]));
    let periods = [0, 29, 30].map(|limit| up_to(limit).identity_of(&shuttle).unwrap().map(|object| object.period()));
    assert_eq!(periods, [None, None, Some(30)]);
}

#[test]
fn an_object_across_the_seam_of_a_torus_is_whole() {
    let cells = cells_of(&picture(GLIDER)).into_iter().map(|(x, y)| ((x + 29) % 30, (y + 18) % 20));
    let world = World::new(Pattern::from_cells(cells)).with_topology(board(Topology::Torus, 30, 20));
    assert_eq!(identify(&world).unwrap().name(), Some("glider"));
    assert_eq!(summary(&census(&world)), "Settled 0, 1 glider");
    assert_eq!(up_to(99).object_at(&world, &Point::new(0, 0)).unwrap().unwrap().0.name(), Some("glider"));
}

#[test]
fn a_spaceship_keeps_its_speed_on_a_tight_torus() {
    for (cells, side, code, displacement) in
        [("O..O/....O/O...O/.OOOO", 8, "xq4_6frc", (2, 0)), (GLIDER, 6, "xq4_153", (1, 1))]
    {
        let (torus, mut cells) = (board(Topology::Torus, side, side), cells_of(&picture(cells)));
        for _ in 0..4 * side {
            let world = World::new(pattern_of(&cells)).with_topology(torus);
            for object in [identify(&world).unwrap(), census(&world).objects.remove(0).object] {
                assert_eq!((object.apgcode().as_str(), object.displacement()), (code, displacement));
            }
            cells = plain::after(1, &cells, world.rule(), torus);
        }
    }
}

#[test]
fn a_flotilla_that_crosses_the_seam_is_a_spaceship() {
    let ship = picture("O..O./....O/O...O/.OOOO");
    let flotilla = both(&ship, &ship, 9, 8).with_topology(board(Topology::Torus, 19, 4001));
    for age in 0..40 {
        let cells = plain::after(age, &cells_of(flotilla.pattern()), flotilla.rule(), flotilla.topology());
        let object = identify(&flotilla.clone().with_pattern(pattern_of(&cells))).unwrap();
        assert_eq!((object.period(), object.displacement()), (4, (2, 0)));
    }
}

#[test]
fn what_bounces_between_dead_edges_is_an_oscillator_and_a_glider_stays_a_glider() {
    let bouncing = World::new(picture("OO")).with_rule("B2/S".parse().unwrap());
    let bouncing = bouncing.with_topology(board(Topology::Bounded, 2, 4));
    assert_eq!(identify(&bouncing).unwrap().to_string(), "period 6 oscillator");
    assert_eq!(summary(&census(&bouncing)), "Settled 0, 1 xp6_3");
    let glider = World::new(picture(GLIDER)).with_topology(board(Topology::Bounded, 9, 9));
    assert_eq!(identify(&glider).unwrap().name(), Some("glider"));
}

#[test]
fn an_oscillator_may_swell_to_fill_its_board_and_no_board_is_growing() {
    let torus = board(Topology::Torus, 256, 256);
    let swelling = World::new(picture("O")).with_rule("B1357/S02468".parse().unwrap()).with_topology(torus);
    assert_eq!(identify(&swelling).unwrap().to_string(), "period 128 oscillator");
    let exploding = World::new(picture("OO./..O/O.O")).with_rule("B2/S".parse().unwrap());
    let exploding = exploding.with_topology(board(Topology::Torus, 500, 500));
    assert_eq!(summary(&up_to(200).census(&exploding, |_| true).unwrap()), "Active 200");
}

#[test]
fn the_reason_for_giving_up_is_the_true_one() {
    let reason = |cells, rule: &str| {
        up_to(2000).object(&World::new(picture(cells)).with_rule(rule.parse().unwrap())).unwrap().unwrap_err()
    };
    assert!(matches!(reason("OO/O.", "Life"), Unknown::Transient(1..=2000)));
    assert!(matches!(reason("......O/OO/.O...OOO", "Life"), Unknown::Transient(130..=2000)));
    assert_eq!(reason(GUN, "Life"), Unknown::Limit(2000));
    assert!(matches!(reason("OO./..O/O.O", "B2/S"), Unknown::Outgrew(100..2000)));
}

#[test]
fn what_flies_into_a_boundary_does_not_get_away() {
    let glider = World::new(picture(GLIDER)).with_rule("LifeHistory".parse().unwrap());
    let census_with_boundary_at = |x, y| {
        let boundary = Pattern::from_states([(x, y, 6)]);
        let world = glider.clone().with_pattern(glider.pattern() | &boundary);
        up_to(6000).census(&world, |_| true).map(|census| summary(&census))
    };
    assert_eq!(census_with_boundary_at(-30, 30).unwrap(), "Settled 0, 1 glider");
    assert!(matches!(census_with_boundary_at(30, 30), Err(Error::NoObjects(_))));
}

#[test]
fn a_vast_object_has_a_short_code() {
    let block = picture("OO/OO");
    let object = identify(&both(&block, &block, 1 << 40, 0)).unwrap();
    assert_eq!((object.apgcode().as_str(), object.apgcode().pattern(&Rule::default())), ("ov_s8", None));
}

#[test]
fn methuselahs_have_their_known_lifespans() {
    let summary_of = |cells| summary(&census(&World::new(picture(cells))));
    assert_eq!(
        summary_of(".OO/OO./.O."),
        "Settled 1103, 8 block, 6 glider, 4 blinker, 4 beehive, 1 boat, 1 ship, 1 loaf"
    );
    assert!(summary_of(".O/...O/OO..OOO").starts_with("Settled 5206, 41 blinker, 34 block, 30 beehive, 13 glider"));
    assert_eq!(summary_of("......O/OO/.O...OOO"), "Settled 130");
    assert_eq!(summary_of(GUN), "Growing 6000");
    assert_eq!(summary(&up_to(500).census(&World::new(picture(".OO/OO./.O.")), |_| true).unwrap()), "Active 500");
}

#[test]
fn objects_are_split_as_catagolue_splits_them() {
    for (code, expected) in [
        ("xs8_rr", "2 block"),
        ("xp2_s01110szw222", "4 blinker"),
        ("xp3_co9nas0san9oczgoldlo0oldlogz1047210127401", "1 pulsar"),
        ("xs10_32qr", "1 block on table"),
        ("xs6_39c", "1 aircraft carrier"),
        ("xp30_w33z8kqrqk8zzzw33", "1 queen bee shuttle"),
        ("xq12_fh1i0i1hfzw8sms8zxfjf", "1 Schick engine"),
        ("xs32_bd0mk2sgz1785d0mq", "2 snake, 2 hook with tail, 1 block"),
    ] {
        assert_eq!(summary(&census(&World::new(decoded(code)))), format!("Settled 0, {expected}"));
    }
}

#[test]
fn a_distant_collision_is_foreseen_and_a_near_miss_is_none() {
    let (glider, block) = (picture(GLIDER), picture("OO/OO"));
    assert!(census(&both(&glider, &block, 1000, 1000)).lifespan().is_some_and(|age| *age > 3980u16.into()));
    assert_eq!(summary(&census(&both(&glider, &block, 1000, 1008))), "Settled 0, 1 glider, 1 block");
}

#[test]
fn a_gun_whose_gliders_are_eaten_is_an_oscillator() {
    let census = census(&both(&picture(GUN), &picture("OO/O.O/..O/..OO"), 53, 39));
    assert_eq!((census.fate, census.objects.len(), census.objects[0].object.period()), (Fate::Settled, 1, 30));
}

#[test]
fn the_object_at_a_cell_is_found_among_chaos() {
    let world = both(&decoded(CODES[4]), &picture(".OO/OO./.O."), 40, 0);
    let at = |x, y| up_to(999).object_at(&world, &Point::new(x, y)).unwrap();
    assert_eq!(
        at(1, 0).map(|(object, rect)| (object.name(), Some(rect))),
        Some((Some("pentadecathlon"), decoded(CODES[4]).bounds()))
    );
    assert_eq!((at(20, 0), at(41, 1)), (None, None));
}

#[test]
fn analysis_can_be_cancelled() {
    assert_eq!(up_to(u64::MAX).census(&World::new(picture(GUN)), |_| false), Err(Error::Cancelled));
}
