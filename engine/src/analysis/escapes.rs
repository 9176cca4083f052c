//! The spaceships that have left a small board, and fly on without being computed.

use super::ash::AshCounter;
use super::classifier::{Group, SHORT_PERIOD};
use super::clusters::clusters;
use super::encounters::may_meet;
use crate::Error;
use crate::area::Area;
use crate::state_cell::StateCell;

/// Times are the ages of the soup.
#[derive(Default)]
pub(crate) struct Escaped(Vec<Group>);

/// Whether a group is beyond one side of an area at this time, and never comes nearer to that side.
fn has_left(group: &Group, time: i64, area: Area) -> bool {
    let envelope = group.envelope().shifted(group.shift() * (time / group.period()));
    let (before, after) = ((area.first - envelope.last).axes(), (envelope.first - area.last).axes());
    let shift = group.shift().axes();
    (0..2).any(|axis| (before[axis] > 0 && shift[axis] <= 0) || (after[axis] > 0 && shift[axis] >= 0))
}

impl Escaped {
    pub(crate) fn cells(&self, age: u64) -> impl Iterator<Item = StateCell> {
        self.0.iter().flat_map(move |ship| ship.cells(age as i64))
    }

    /// Takes on the spaceships that nothing within `core` can reach in so many generations, and returns their cells.
    /// `cells` are sorted, and hold at least all those outside `core`.
    ///
    /// It returns `None` unless these are all spaceships that meet neither each other nor one that has escaped. So if
    /// it is asked again after every such interval, nothing can act on an escaped ship unseen.
    pub(crate) fn take(
        &mut self,
        counter: &mut AshCounter,
        cells: &[StateCell],
        age: u64,
        core: Area,
        generations: u64,
    ) -> Result<Option<Vec<StateCell>>, Error> {
        let (classifier, time) = (&mut counter.0, age as i64);
        let contact = classifier.rule_on_surface.contact;
        let mut ships = Vec::new();
        for cluster in clusters(cells, contact) {
            if cluster.iter().all(|cell| core.intersection(Area::of(cell.cell())).is_some()) {
                continue;
            }
            let ship = classifier.classify(&cluster, SHORT_PERIOD)?;
            let Some(ship) = ship.filter(Group::moves).and_then(|ship| ship.found_at(time)) else { return Ok(None) };
            if self.0.iter().chain(&ships).any(|other| may_meet(&ship, other, contact, time)) {
                return Ok(None);
            }
            ships.push(ship);
        }
        ships.retain(|ship| has_left(ship, time, core.widened(generations as i64 + contact)));
        let taken = ships.iter().flat_map(|ship| ship.cells(time)).collect();
        self.0.extend(ships);
        Ok(Some(taken))
    }
}
