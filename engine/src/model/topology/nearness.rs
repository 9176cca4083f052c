//! How near things are on a surface, where the shortest way may cross a joined edge.

use super::{Axes, Axis, Lap};
use crate::model::area::{Area, Cell};
use crate::model::state_cell::StateCell;

/// The offset that moves the widest empty stretch of a ring to its seam.
fn gap_to_seam(mut positions: Vec<i64>, length: i64) -> i64 {
    positions.sort_unstable();
    let Some(&last) = positions.last() else { return 0 };
    let before = std::iter::once(last - length).chain(positions.iter().copied());
    let widest = before.zip(&positions).map(|(before, &after)| (after - before, after)).max();
    widest.map_or(0, |(gap, after)| gap / 2 - after)
}

impl Axes {
    /// Whether the ends of the axes make no difference to cells within an area, which act up to `contact` apart. Across
    /// a twisted edge, that needs a rule with the symmetry of the twist.
    pub(crate) fn has_room(self, area: Area, contact: i64) -> bool {
        let fits = |axis: usize| {
            let (first, last) = (area.first.axes()[axis], area.last.axes()[axis]);
            match self.0[axis] {
                Axis::Dead(length) => first >= 0 && last < length,
                other => other.length().is_none_or(|length| last - first + contact < length),
            }
        };
        let misses_own_copies = || {
            let area = self.lap_home(area.middle()).area(area);
            self.neighbouring_laps().skip(1).all(|lap| area.distance(lap.area(area)) > contact)
        };
        fits(0) && fits(1) && (!self.is_twisted() || misses_own_copies())
    }

    /// The lap that brings `area` nearest to `anchor`.
    #[inline]
    pub(crate) fn lap_towards(self, anchor: Area, area: Area) -> Lap {
        if !self.is_straight() {
            return self.nearest_lap(anchor, area);
        }
        let twice_apart = ((anchor.first + anchor.last) - (area.first + area.last)).axes();
        let laps = |axis: usize| match self.0[axis].circumference() {
            Some(length) => (twice_apart[axis] + length).div_euclid(2 * length) * length,
            None => 0,
        };
        Lap::shift(Cell { x: laps(0), y: laps(1) })
    }

    /// The lap that brings `area` nearest to `anchor`, where the axes cannot be taken one by one.
    fn nearest_lap(self, anchor: Area, area: Area) -> Lap {
        let (home, to_anchor) = (self.lap_home(area.middle()), self.lap_home(anchor.middle()).inverse());
        let laps = self.neighbouring_laps().map(|lap| home.then(lap).then(to_anchor));
        laps.min_by_key(|lap| anchor.distance(lap.area(area))).unwrap_or(Lap::NONE)
    }

    /// The [distance](Area::distance) between two areas by the shortest way, which may cross joined edges.
    #[inline]
    pub(crate) fn distance(self, a: Area, b: Area) -> i64 {
        a.distance(if self.wraps() { self.lap_towards(a, b).area(b) } else { b })
    }

    /// The cells, moved round a straight surface so that the seams cut them as little as can be.
    pub(crate) fn clear_of_seams(self, cells: &[StateCell]) -> Vec<StateCell> {
        debug_assert!(self.is_straight());
        if !self.wraps() {
            return cells.to_vec();
        }
        let offset = |axis: usize| {
            let positions = || cells.iter().map(|cell| cell.cell().axes()[axis]).collect();
            self.0[axis].circumference().map_or(0, |length| gap_to_seam(positions(), length))
        };
        let offset = Cell { x: offset(0), y: offset(1) };
        self.locate_all(cells.iter().map(|&cell| cell + offset))
    }
}
