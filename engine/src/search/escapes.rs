//! The spaceships that have got away from a soup, and fly on without being computed unless it catches up with them.

use crate::analysis::classifier::{Classifier, SHORT_PERIOD};
use crate::analysis::clusters::clusters;
use crate::analysis::cycle::Group;
use crate::analysis::encounters::may_meet;
use crate::analysis::groups::Parts;
use crate::model::area::Area;
use crate::model::state_cell::StateCell;
use crate::system::Error;

/// Times are the ages of the soup.
#[derive(Default)]
pub(super) struct Escaped {
    ships: Vec<Group>,
    /// An area that all of them are known to have left.
    left: Option<Area>,
}

/// Whether a group is beyond one side of an area at this time, and never comes nearer to that side.
fn has_left(group: &Group, time: i64, area: Area) -> bool {
    let envelope = group.envelope().shifted(group.shift() * (time / group.period()));
    let (before, after) = ((area.first - envelope.last).axes(), (envelope.first - area.last).axes());
    let shift = group.shift().axes();
    (0..2).any(|axis| (before[axis] > 0 && shift[axis] <= 0) || (after[axis] > 0 && shift[axis] >= 0))
}

impl Escaped {
    pub(super) fn cells(&self, age: u64) -> impl Iterator<Item = StateCell> {
        self.ships.iter().flat_map(move |ship| ship.cells(age as i64))
    }

    pub(super) fn add_to(&self, parts: &mut Parts, age: u64) {
        self.ships.iter().for_each(|ship| parts.add_group(ship.found_at(-(age as i64))));
    }

    /// Adds some cells, if they are all spaceships that have left an area, and that meet neither each other
    /// nor one that has escaped. Returns whether they are.
    pub(super) fn take(
        &mut self,
        classifier: &mut Classifier,
        cells: &mut [StateCell],
        age: u64,
        area: Area,
    ) -> Result<bool, Error> {
        let time = age as i64;
        let (contact, before) = (classifier.rule_on_surface.contact, self.ships.len());
        cells.sort_unstable();
        for cluster in clusters(cells, contact) {
            let ship =
                classifier.classify(&cluster, SHORT_PERIOD)?.filter(Group::moves).map(|ship| ship.found_at(time));
            let is_free = |ship: &Group| {
                has_left(ship, time, area) && !self.ships.iter().any(|other| may_meet(ship, other, contact, time))
            };
            let Some(ship) = ship.filter(is_free) else {
                self.ships.truncate(before);
                return Ok(false);
            };
            self.ships.push(ship);
            self.left = None;
        }
        Ok(true)
    }

    /// The index of a spaceship that has not left an area, if there is one.
    pub(super) fn find_near(&mut self, age: u64, area: Area) -> Option<usize> {
        if self.left.is_some_and(|left| left.encloses(area)) {
            return None;
        }
        let near = self.ships.iter().position(|ship| !has_left(ship, age as i64, area));
        self.left = near.is_none().then_some(area);
        near
    }

    /// Removes a spaceship and gives back its cells, unless they lie outside `room`.
    pub(super) fn recall(&mut self, index: usize, age: u64, room: Area) -> Option<Vec<StateCell>> {
        let cells: Vec<_> = self.ships[index].cells(age as i64).collect();
        room.encloses(Area::around(&cells)).then(|| {
            self.ships.swap_remove(index);
            cells
        })
    }
}
