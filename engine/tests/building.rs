//! Splitting, finding, rewinding, reactions and collisions, against brute force.

mod plain;

use std::collections::{BTreeMap, BTreeSet};

use lifeboard_engine::analysis::{Change, Subject, UpTo};
use lifeboard_engine::search::{Bulk, Collision, Collisions};
use lifeboard_engine::{
    Analysis, Error, NamedPattern, Pattern, Point, Rect, Rule, Topology, Transform, Tuning, World, soup,
};
use plain::{Cells, cells_of, pattern_of};
use proptest::prelude::*;

fn named(name: &str) -> Pattern {
    NamedPattern::find(name).unwrap().pattern()
}

/// One of some famous patterns, in any orientation and in one of its first phases, at (0, 0).
fn posed(names: &'static [&'static str]) -> impl Strategy<Value = Pattern> {
    (prop::sample::select(names), 0..8usize, 0..4u8).prop_map(|(name, turn, phase)| {
        named(name).advance(phase).unwrap().transform(Transform::ALL[turn]).moved_to(&Point::default())
    })
}

/// Some objects that are well apart, on a grid.
fn objects(names: &'static [&'static str]) -> impl Strategy<Value = Pattern> {
    prop::collection::btree_map((0..4i64, 0..4i64), (posed(names), 0..4i64), 1..7).prop_map(|objects| {
        let place =
            |((x, y), (cells, nudge)): ((i64, i64), (Pattern, i64))| cells.shift(&Point::new(26 * x + nudge, 26 * y));
        objects.into_iter().map(place).fold(Pattern::default(), |all, cells| all | cells)
    })
}

const COMMON: &[&str] =
    &["block", "beehive", "blinker", "eater", "glider", "glider", "LWSS", "pulsar", "pentadecathlon"];

fn states() -> impl Strategy<Value = Pattern> {
    prop::collection::btree_map((0..4i64, 0..3i64), 1..4u8, 1..5).prop_map(|cells| {
        Pattern::from_states(cells.into_iter().map(|((x, y), state)| (x, y, state))).moved_to(&Point::default())
    })
}

/// The top-left cell of each copy of a needle, by trying every cell as its first.
fn plain_copies(needle: &Pattern, world: &World) -> BTreeSet<(i64, i64)> {
    let state_at = |x, y| world.pattern().state(&world.topology().nearest_cell(&Point::new(x, y)));
    let own = cells_of(needle);
    let around =
        Cells::from_iter(own.iter().flat_map(|&(x, y)| (0..9).map(move |at| (x + at % 3 - 1, y + at / 3 - 1))));
    let (first_x, first_y) = *own.first().unwrap();
    let corners = cells_of(world.pattern()).into_iter().map(|(x, y)| (x - first_x, y - first_y));
    let copies = corners.filter(|(left, top)| {
        around.iter().all(|&(x, y)| state_at(left + x, top + y) == needle.state(&Point::new(x, y)))
    });
    copies.map(|(x, y)| coordinates(&world.topology().nearest_cell(&Point::new(x, y)))).collect()
}

fn coordinates(point: &Point) -> (i64, i64) {
    ((&point.x).try_into().unwrap(), (&point.y).try_into().unwrap())
}

/// How many there are of each apgcode.
type Counts = BTreeMap<String, i64>;

fn add<'a>(counts: &mut Counts, kinds: impl Iterator<Item = (&'a str, usize)>, sign: i64) {
    kinds.for_each(|(code, count)| *counts.entry(code.into()).or_default() += sign * count as i64);
    counts.retain(|_, count| *count != 0);
}

fn collisions(ships: usize, target: Option<Pattern>, spread: u8, shard: (u64, u64)) -> Vec<Collision> {
    let shard = (shard.0, shard.1.try_into().unwrap());
    let (wanted, mut found) =
        (Collisions { rule: Rule::default(), ship: named("glider"), ships, target, spread, shard }, Vec::new());
    let keep = |collision| {
        found.push(collision);
        Ok::<_, Error>(())
    };
    Analysis::default().with_limit(6000).collide(&wanted, Some, keep).unwrap();
    found
}

fn ships_of(collision: &Collision) -> Vec<Cells> {
    let glider = World::new(named("glider"));
    let ships =
        collision.ships.iter().map(|ship| ship.pose.of(&glider, &Tuning::default()).unwrap().moved_to(&ship.corner));
    ships.map(|ship| cells_of(&ship)).collect()
}

/// The last generation in which some objects are as they would be alone, in its least orientation from (0, 0).
fn before_contact(objects: &[Cells], limit: usize) -> Option<Cells> {
    let run = |cells: &Cells| plain::generations(&World::new(pattern_of(cells)));
    let (mut together, mut apart) =
        (run(&objects.iter().flatten().copied().collect()), Vec::from_iter(objects.iter().map(run)));
    let mut last = Cells::new();
    for _ in 0..limit {
        let (cells, alone) = (together.next()?, Vec::from_iter(apart.iter_mut().flat_map(|run| run.next().unwrap())));
        if cells.len() != alone.len() || cells != alone.into_iter().collect() {
            return Transform::ALL
                .map(|turn| cells_of(&pattern_of(&last).transform(turn).moved_to(&Point::default())))
                .into_iter()
                .min();
        }
        last = cells;
    }
    None
}

proptest! {
    #![proptest_config(plain::seeded(60))]

    #[test]
    fn the_parts_of_any_pattern_are_its_cells_once_each(cells in plain::soups(40), rule in plain::rules(), age in 0..60u64) {
        let world = World::new(pattern_of(&cells)).with_rule(rule).advance(age).unwrap();
        let parts = Analysis::default().split(&world).unwrap();
        let mut all = Vec::from_iter(parts.iter().flat_map(|part| cells_of(&part.cells)));
        all.sort_unstable();
        prop_assert_eq!(all, Vec::from_iter(cells_of(world.pattern())));
        for (part, object, pose) in parts.iter().filter_map(|part| Some((part, part.object.as_ref()?, part.pose?))) {
            let usual = object.name().map_or_else(|| object.apgcode().pattern(world.rule()).unwrap(), named);
            let posed = pose.of(&world.excerpt(usual), &Tuning::default()).unwrap();
            prop_assert!(posed.displacement_to(&part.cells).is_some());
        }
    }

    #[test]
    fn ash_is_split_into_the_objects_of_its_census(id in "[a-z]{6}") {
        let census = Analysis::default().census(&World::new(soup(&id)), |_| true).unwrap();
        let parts = Analysis::default().split(&census.world.advance(100).unwrap()).unwrap();
        let mut counts = Counts::new();
        add(&mut counts, parts.iter().map(|part| (part.object.as_ref().map_or("", |object| object.apgcode().as_str()), 1)), 1);
        add(&mut counts, census.objects.iter().map(|kind| (kind.object.apgcode().as_str(), kind.places.len())), -1);
        prop_assert_eq!(counts, Counts::new());
    }

    #[test]
    fn every_copy_is_found_and_replaced(
        needle in states(),
        stretch in prop_oneof![Just(0), 55..70i64, 120..140i64],
        others in prop::collection::vec((states(), -9..150i64, -9..150i64), 0..60),
        places in prop::collection::vec((-9..150i64, -9..150i64), 1..20),
        topology in prop::sample::select(&["P0,0", "T160,155", "T0,150"][..]),
    ) {
        let needle = &needle | needle.shift(&Point::new(stretch, stretch / 2));
        let pieces = others.into_iter().chain(places.into_iter().map(|(x, y)| (needle.clone(), x, y)));
        let topology: Topology = topology.parse().unwrap();
        let cells = pieces.fold(Pattern::default(), |all, (cells, x, y)| all | topology.place(&cells.shift(&Point::new(x, y))));
        let world = World::default().with_rule("WireWorld".parse().unwrap()).with_topology(topology).with_pattern(cells);
        let (copies, mut found) = (Analysis::default().find(&world, &needle, UpTo::default()).unwrap(), Vec::new());
        copies.for_each(|copy| {
            found.push(copy.corner);
            Ok::<_, Error>(())
        }).unwrap();
        prop_assert_eq!(BTreeSet::from_iter(found.iter().map(coordinates)), plain_copies(&needle, &world));
        prop_assert_eq!(copies.count(), found.len().into());

        let new = named("boat").in_state(3);
        let everywhere = |cells: &Pattern| found.iter().fold(Pattern::default(), |all, at| all | topology.place(&cells.shift(at)));
        if let Ok(replaced) = Analysis::default().replace(&copies, &new, None) {
            prop_assert_eq!(replaced.pattern(), &((world.pattern() - everywhere(&needle)) | everywhere(&new)));
        } else {
            prop_assert_ne!(topology, Topology::Plane);
        }
    }

    #[test]
    fn a_past_runs_to_the_present_and_is_found_if_nothing_has_met(cells in objects(COMMON), age in 1..90u64, extra in 0..60u64) {
        let start = World::new(cells.clone());
        let parts = Vec::from_iter(Analysis::default().split(&start).unwrap().iter().map(|part| cells_of(&part.cells)));
        let present = plain::later(&start, age);
        if before_contact(&parts, age as usize + 8).is_none() {
            prop_assert_eq!(Analysis::default().rewind(&present, &age.into()), Ok(start));
        }
        if let Ok(past) = Analysis::default().rewind(&present, &(age + extra).into()) {
            prop_assert_eq!(cells_of(plain::later(&past, age + extra).pattern()), cells_of(present.pattern()));
        }
    }

    #[test]
    fn a_reaction_is_the_difference_of_two_censuses_whatever_else_goes_on(
        target in posed(&["block", "beehive", "blinker", "eater", "boat", "glider", "loaf"]),
        (lane, phase) in (-5..8i64, 0..4u8),
        bystanders in objects(&["block", "blinker", "pulsar", "pentadecathlon"]),
        gun_phase in 0..30u8,
    ) {
        let piece = named("glider").advance(phase).unwrap().shift(&Point::new(lane - 12, -12));
        let [scene, both] = [target.clone(), &target | &piece].map(World::new);
        let census = |world: &World| Analysis::default().census(world, |_| true).unwrap();
        let (without, with) = ([census(&scene), census(&World::new(piece.clone()))], census(&both));
        prop_assume!(with.lifespan().is_some_and(|lifespan| *lifespan < 1500u16.into()));
        // These lie and fly where no glider from the middle goes.
        let far = (named("Gosper gun").advance(gun_phase).unwrap() | named("LWSS").shift(&Point::new(0, -60)).transform(Transform::Rotate90)).shift(&Point::new(3000, 900))
            | bystanders.shift(&Point::new(-3000, 900));
        let analysis = Analysis::default().with_limit(2048);
        let reaction = analysis.reaction(&World::new(&target | far), &piece).unwrap();
        prop_assert_eq!(&reaction, &analysis.reaction(&scene, &piece).unwrap());

        let runs = [&both, &scene, &World::new(piece)].map(plain::generations);
        let [together, first, second] = runs;
        let contact = together.zip(first.zip(second)).take(200).position(|(all, (a, b))| all != &a | &b);
        prop_assert_eq!(&reaction.contact, &contact.map(Into::into));
        prop_assert_eq!(reaction.settled.as_ref(), contact.and(with.lifespan()));
        let mut counts = Counts::new();
        for (census, sign) in [(&with, 1), (&without[0], -1), (&without[1], -1)] {
            add(&mut counts, census.objects.iter().map(|kind| (kind.object.apgcode().as_str(), kind.places.len())), sign);
        }
        let effect = &reaction.effect;
        for (changes, sign) in [(&effect.made, -1), (&effect.destroyed, 1), (&effect.stopped, 1)] {
            add(&mut counts, changes.iter().map(|change| (change.subject.apgcode(), change.places.len())), sign);
        }
        prop_assert_eq!(counts, Counts::new(), "{}", effect);
    }

    #[test]
    fn a_piece_in_a_stream_is_judged_as_a_plain_run_shows(piece in posed(&["eater", "eater", "block", "boat"]), (x, y) in (-4..5i64, 0..8i64)) {
        let (gun, piece) = (named("Gosper gun"), piece.shift(&Point::new(40 + x + y, 26 + y)));
        let scene = World::new(&gun | gun.shift(&Point::new(700, 0)));
        let effect = Analysis::default().with_limit(900).reaction(&scene, &piece).unwrap().effect;
        let period = Vec::from_iter(plain::generations(&World::new(&gun | &piece)).skip(900).take(61));
        let has_gun = period.iter().any(|cells| cells_of(&gun).is_subset(cells));
        let is_gun = |change: &Change| matches!(change.subject, Subject::Growth(_));
        let guns_destroyed: usize = effect.destroyed.iter().filter(|change| is_gun(change)).map(|change| change.places.len()).sum();
        prop_assert_eq!(guns_destroyed, usize::from(!has_gun), "{}", effect);
        let room = Rect::spanning(&Point::default(), &piece.bounds().unwrap().padded(4u8).last());
        let is_eaten = has_gun
            && period[0] == period[60]
            && period.iter().any(|cells| cells_of(&piece).is_subset(cells))
            && period[0].iter().all(|&(x, y)| room.contains(&Point::new(x, y)));
        prop_assert_eq!(effect.to_string() == "Stops a period 30 glider stream", is_eaten, "{}", effect);
    }

    #[test]
    fn many_patterns_get_the_answers_that_each_gets_alone(
        cells in prop::collection::vec(plain::soups(12), 1..5),
        rule in prop::sample::select(&["B3/S23", "B3/S23", "B36/S23", "tlife", "23/3/3"][..]),
        limit in prop_oneof![Just(3000), 0..200u64],
    ) {
        let world = |cells: &Cells| World::new(pattern_of(cells)).with_rule(rule.parse().unwrap()).with_generation(7u8);
        let (worlds, analysis) = (Vec::from_iter(cells.iter().map(world)), Analysis::default().with_limit(limit));
        let mut bulk = Bulk::new(analysis.clone());
        for (world, census) in worlds.iter().zip(bulk.censuses(&worlds).unwrap()) {
            let summary = |census: lifeboard_engine::analysis::Census| {
                let objects = Vec::from_iter(census.objects.into_iter().map(|kind| (kind.object.apgcode().clone(), kind.places)));
                (census.fate, census.world, census.population, objects)
            };
            prop_assert_eq!(summary(census.unwrap()), summary(analysis.census(world, |_| true).unwrap()));
        }
        let kinds = bulk.identities(&worlds).unwrap().into_iter().map(|identity| identity.unwrap().kind());
        prop_assert!(kinds.eq(worlds.iter().map(|world| analysis.identify(world).unwrap().kind())));
    }
}

#[test]
fn an_object_has_its_pose_though_an_earlier_copy_lies_beside_active_cells() {
    let oscillator = plain::picture("..O....O../OO.OOOO.OO/..O....O..");
    let [near, far] = [0, 100].map(|x| oscillator.shift(&Point::new(x, 5)));
    let parts = Analysis::default().split(&World::new(plain::picture(".OO/OO./.O.") | near | &far)).unwrap();
    let part = parts.iter().find(|part| part.cells == far).unwrap();
    let posed = part.pose.unwrap().of(&World::new(named("pentadecathlon")), &Tuning::default()).unwrap();
    assert_eq!(posed.moved_to(&Point::default()), oscillator);
}

#[test]
fn a_failed_rewind_names_the_two_and_the_time() {
    let pair = World::new(named("glider").shift(&Point::new(10, 10)) | named("block"));
    let last = (1..60u8).take_while(|&ago| Analysis::default().rewind(&pair, &ago.into()).is_ok()).last().unwrap();
    let message = Analysis::default().rewind(&pair, &1000u16.into()).unwrap_err().to_string();
    assert!(message.contains("the block at 0,0") && message.contains("the glider at 10,10"), "{message}");
    assert!(message.ends_with(&format!("would have met {} generations ago", last + 1)), "{message}");
}

#[test]
fn two_gliders_collide_in_the_71_ways_that_any_pair_from_afar_does() {
    let listed = BTreeSet::from_iter(
        collisions(2, None, 0, (1, 1)).iter().map(|one| before_contact(&ships_of(one), 60).unwrap()),
    );
    let (glider, mut tried) = (named("glider"), BTreeSet::new());
    for (turn, [x, y]) in [(Transform::Rotate180, [14, 14]), (Transform::FlipHorizontal, [16, 0])] {
        for (phase, at) in (0..4u8).flat_map(|phase| (0..15 * 15).map(move |at| (phase, at))) {
            let other =
                glider.advance(phase).unwrap().transform(turn).moved_to(&Point::new(x + at % 15 - 7, y + at / 15 - 7));
            tried.extend(before_contact(&[cells_of(&glider), cells_of(&other)], 60));
        }
    }
    assert_eq!((listed.len(), &listed), (71, &tried));
}

#[test]
fn shards_share_out_the_collisions_and_each_is_distinct_and_comes_from_afar() {
    let target = named("boat").shift(&Point::new(5, -3));
    let all = collisions(2, Some(target.clone()), 5, (1, 1));
    let shards = [1, 2].map(|shard| collisions(2, Some(target.clone()), 5, (shard, 2)));
    assert_eq!(shards[0].len() + shards[1].len(), all.len());
    assert!(shards.iter().all(|shard| shard.len() > all.len() / 3));
    let mut seen = BTreeSet::new();
    for collision in all.iter().step_by(all.len() / 300 + 1) {
        let objects = [ships_of(collision), vec![cells_of(&target)]].concat();
        assert!(seen.insert(before_contact(&objects, 400).unwrap()));
        let world = World::new(objects.iter().fold(Pattern::default(), |all, cells| all | pattern_of(cells)));
        assert!(Analysis::default().rewind(&world, &500u16.into()).is_ok(), "{world:?}");
        assert_eq!(
            Analysis::default().with_limit(6000).census(&world, |_| true).unwrap().world,
            collision.census.world
        );
    }
}

proptest! {
    #![proptest_config(plain::seeded(24))]

    /// The guns are in any phase, and an eater may stand close to one.
    #[test]
    fn any_cell_of_a_thing_gives_the_whole_thing(
        name in prop::sample::select(&["Gosper gun", "queen bee shuttle", "Snark", "pulsar", "LWSS", "eater 1"][..]),
        (turn, index) in (0..8usize, any::<prop::sample::Index>()),
        phase in 0..12u8,
    ) {
        let thing = named(name).advance(phase).unwrap().transform(Transform::ALL[turn]).moved_to(&Point::default());
        let beside = named("eater 1").moved_to(&Point::new(-12, -12)) | named("Gosper gun").moved_to(&Point::new(-90, 0));
        let cells = Vec::from_iter(thing.cells().unwrap());
        let (x, y) = *index.get(&cells);
        let world = World::new(&thing | beside);
        prop_assert_eq!(Analysis::default().whole_at(&world, &Point::new(x, y)).unwrap(), Some(thing));
        prop_assert_eq!(Analysis::default().whole_at(&world, &Point::new(-20, 30)).unwrap(), None);
    }
}

/// Each glider makes a boat at the eater's hook, or takes it away, so all repeats only after two.
#[test]
fn a_boat_bit_stops_a_stream_whenever_it_is_judged() {
    let eater = named("eater 1").transform(Transform::FlipDiagonal).moved_to(&Point::new(-24, -38));
    for limit in (2048..2288).step_by(17) {
        let reaction = Analysis::default().with_limit(limit).reaction(&World::new(named("Simkin glider gun")), &eater);
        assert_eq!(reaction.unwrap().effect.to_string(), "Stops a period 120 glider stream", "{limit}");
    }
}
