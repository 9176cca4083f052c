//! Arrays of boards against the same boards one by one, which other tests compare with a plain Life.

mod plain;

use lifeboard_engine::{Batch, Error, Rule, Size, Topology, Tuning};
use proptest::prelude::*;
use proptest::sample::select;

const RULES: [&str; 9] = [
    "B3/S23",
    "B36/S125",
    "B2ci3ai4c8/S02ae3eijkq4iz5ar6i7e",
    "B2/S34H",
    "B013/S258",
    "B017/S1",
    "W110",
    "W30",
    "B2/S/3",
];
const SURFACES: [&str; 7] = ["P{w},{h}", "T{w},{h}", "T{w}+1,{h}", "K{w}*,{h}", "K{w},{h}*+1", "C{w},{h}", "S{w}"];

proptest! {
    #![proptest_config(plain::seeded(150))]

    #[test]
    fn a_batch_is_its_boards_one_by_one(
        (rule, surface) in (select(&RULES[..]), select(&SURFACES[..])),
        (width, height, count) in prop_oneof![
            4 => (1..20u64, 1..8u64, select(vec![1, 9, 64, 70])),
            1 => (260..330u64, 260..270u64, 1..4u64),
        ],
        generations in 0..6u8,
        seed in any::<u32>(),
    ) {
        let surface = surface.replace("{w}", &width.to_string()).replace("{h}", &height.to_string());
        let (rule, topology): (Rule, Topology) = (rule.parse().unwrap(), surface.parse().unwrap());
        let (batch, size) = (Batch::new(&rule, topology).unwrap(), topology.size().unwrap());
        let soup = |index| rule.random_soup(size, 0.4, u64::from(seed) + index).unwrap().to_array(&size.rect()).unwrap();
        let boards = Vec::from_iter((0..count).map(soup));
        let alone = |board: &Vec<u8>| batch.world(board).unwrap().advance(generations).unwrap().pattern().to_array(&size.rect()).unwrap();
        let mut later = vec![9; boards.concat().len()];
        batch.advance(&boards.concat(), generations, &mut later, &Tuning::default()).unwrap();
        prop_assert_eq!(later, Vec::from_iter(boards.iter().flat_map(alone)));
    }
}

#[test]
fn threads_share_the_groups_and_a_wrong_state_stops_them() {
    let batch = Batch::new(&Rule::default(), Topology::Torus(Size::new(16, 16).unwrap())).unwrap();
    let size = Size::new(16, 16 * 3000).unwrap();
    let mut boards = Rule::default().random_soup(size, 0.5, 1).unwrap().to_array(&size.rect()).unwrap();
    let run = |boards: &[u8], threads: usize| {
        let (tuning, mut later) =
            (Tuning { threads: threads.try_into().ok(), ..Tuning::default() }, vec![0; boards.len()]);
        batch.advance(boards, 600, &mut later, &tuning).map(|()| later)
    };
    assert_eq!(run(&boards, 3).unwrap(), run(&boards, 1).unwrap());
    boards[700_000] = 128;
    assert_eq!(
        run(&boards, 3),
        Err(Error::Unusable("a cell has state 128, but B3/S23 has only the states 0 to 1".into()))
    );
}
