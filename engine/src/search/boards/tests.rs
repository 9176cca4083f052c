use super::*;
use crate::analysis::cells_of;
use crate::model::{Pattern, World};
use crate::search::soup::soup;
use crate::system::Simd;
use crate::universe::Universe;

/// Life's own circuit, a compiled one, one that alternates, and one with no symmetry.
const RULES: [&str; 4] = ["B3/S23", "B36/S125", "B0123478/S01234678", "W110"];

fn toggle(boards: &mut Boards, board: usize, pattern: &Pattern) -> Result<(), Error> {
    boards.toggle(board, cells_of(&pattern.clone())?.into_iter().map(StateCell::cell));
    Ok(())
}

fn assert_same(boards: &Boards, board: usize, universe: &mut Universe, what: &str) -> Result<(), Error> {
    let mut list = Vec::new();
    boards.list(board, &mut list);
    list.sort();
    assert_eq!(list, cells_of(universe.world()?.pattern())?, "{what}");
    Ok(())
}

#[test]
fn boards_go_as_universes_do_between_edits_and_after_being_cleared() -> Result<(), Error> {
    let sets = Simd::available().map(Some).chain([None]);
    for (simd, rule) in sets.flat_map(|simd| RULES.map(|rule| (simd, rule))) {
        let world = World::default().with_rule(rule.parse().unwrap());
        let kernel = if simd.is_some() { Kernel::new(world.rule(), simd)? } else { Kernel::emulated(world.rule())? };
        let mut boards = Boards::new(&kernel)?;
        let mut universes = (0..BOARDS).map(|_| Universe::new(world.clone())).collect::<Result<Vec<_>, _>>()?;
        for round in 0..40 {
            for (board, universe) in universes.iter_mut().enumerate() {
                let place = bits::hash((round, board));
                if round % 8 == 0 || place.is_multiple_of(8) {
                    boards.clear(board);
                    universe.set_world(world.clone())?;
                }
                if round % 3 == 0 || universe.population()?.is_zero() {
                    let offset = ROOM.middle() + Cell { x: (place / 8 % 60) as i64, y: (place / 480 % 60) as i64 };
                    let edit = soup(&place.to_string()).shift(&offset.point());
                    toggle(&mut boards, board, &edit)?;
                    let world = universe.world()?;
                    universe.set_world(world.clone().with_pattern(world.pattern() ^ &edit))?;
                }
                universe.advance(SAFE_GENERATIONS)?;
            }
            boards.advance(SAFE_GENERATIONS as u64);
            for (board, universe) in universes.iter_mut().enumerate() {
                assert_same(&boards, board, universe, &format!("{rule} on {simd:?}, round {round}"))?;
            }
        }
    }
    Ok(())
}

#[test]
fn cells_in_the_corners_of_the_room_can_spread_at_the_speed_of_light() -> Result<(), Error> {
    let corners = [ROOM.first.x, ROOM.last.x].into_iter().flat_map(|x| [(x, ROOM.first.y), (x, ROOM.last.y)]);
    let world = World::new(Pattern::from_cells(corners)).with_rule("B1/S1".parse().unwrap());
    let mut boards = Boards::new(&Kernel::new(world.rule(), None)?)?;
    (0..BOARDS).try_for_each(|board| toggle(&mut boards, board, world.pattern()))?;
    boards.advance(SAFE_GENERATIONS as u64);
    let mut universe = Universe::new(world)?;
    universe.advance(SAFE_GENERATIONS)?;
    (0..BOARDS).try_for_each(|board| assert_same(&boards, board, &mut universe, "B1/S1"))?;
    (0..BOARDS).for_each(|board| boards.clear(board));
    assert!(bytemuck::cast_slice::<_, u16>(&boards.phases).iter().all(|&row| row == 0));
    Ok(())
}
