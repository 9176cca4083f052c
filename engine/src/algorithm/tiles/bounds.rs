//! Finds the bounds of the cells without reading most of the tiles.

use super::schedule::Schedule;
use super::spaceships::Spaceships;
use super::store::Store;

/// The least and the greatest x and y.
type Corners = [[i64; 2]; 2];
const NOWHERE: Corners = [[i64::MAX; 2], [i64::MIN; 2]];

fn widen([first, last]: &mut Corners, [x, y]: [i64; 2]) {
    (*first, *last) = ([first[0].min(x), first[1].min(y)], [last[0].max(x), last[1].max(y)]);
}

/// Widens two corners to take in some rows, and says whether these have any live cell.
fn enclose([first, last]: &mut Corners, (x, y, rows): (i64, i64, &[u64])) -> bool {
    let (columns, is_occupied) = (rows.iter().fold(0, |all, row| all | row), |row: &u64| *row != 0);
    if columns == 0 {
        return false;
    }
    first[0] = first[0].min(x + i64::from(columns.trailing_zeros()));
    last[0] = last[0].max(x + i64::from(columns.ilog2()));
    if y < first[1] {
        first[1] = first[1].min(y + rows.iter().position(is_occupied).unwrap_or(0) as i64);
    }
    if y + rows.len() as i64 > last[1] {
        last[1] = last[1].max(y + rows.iter().rposition(is_occupied).unwrap_or(0) as i64);
    }
    true
}

/// The top-left and the bottom-right corner of the bounds, relative to the origin.
pub(super) fn corners(store: &Store, schedule: &Schedule, ships: &Spaceships) -> Option<Corners> {
    // What moves is mostly outermost, so the first try skips the tiles within the bounds of those that changed.
    // If occupied tiles do not reach those bounds, a second try skips only what lies between occupied ones.
    let mut guess = NOWHERE;
    for (&tile, _) in schedule.visited().iter().zip(schedule.changes()).filter(|(_, changes)| changes.rows != 0) {
        widen(&mut guess, store.places()[tile as usize]);
    }
    let (corners, occupied) = corners_around(store, ships, guess);
    let mut both = occupied;
    if guess != NOWHERE {
        guess.into_iter().for_each(|place| widen(&mut both, place));
    }
    let corners = if both == occupied { corners } else { corners_around(store, ships, occupied).0 };
    Some(corners).filter(|&corners| corners != NOWHERE)
}

/// The corners of the cells, and those of their tiles' places, without the tiles between some places.
fn corners_around(store: &Store, ships: &Spaceships, mut skipped: Corners) -> (Corners, Corners) {
    let (mut corners, mut occupied) = (NOWHERE, NOWHERE);
    ships.placed_rows().for_each(|ship| _ = enclose(&mut corners, ship));
    for (tile, &[x, y]) in store.places().iter().enumerate().skip(1) {
        let [first, last] = skipped;
        let is_between = (x > first[0]) & (y > first[1]) & (x < last[0]) & (y < last[1]);
        if !is_between && enclose(&mut corners, store.placed_rows(tile)) {
            widen(&mut occupied, [x, y]);
            widen(&mut skipped, [x, y]);
        }
    }
    (corners, occupied)
}
