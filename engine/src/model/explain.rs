//! Says in words what becomes of a cell of a world.

use super::area::Cell;
use super::geometry::Point;
use super::pattern::Pattern;
use super::rule::OFFSETS;
use super::topology::Topology;
use super::world::World;

/// A wider neighbourhood would take too long to read cell by cell.
const MAX_RANGE: i64 = 32;

impl World {
    fn state_beside(&self, cell: &Point, offset: Cell) -> u8 {
        self.pattern().state(&self.topology().across_edges(cell + &offset.point()))
    }

    /// A sentence for people on what becomes of a cell in the next generation: its neighbours, and its fate.
    /// There is none off the board, for a range over 32, or where a marked cell acts on others.
    ///
    /// ```
    /// use lifeboard_engine::{Pattern, Point, World};
    ///
    /// let blinker = World::new(Pattern::from_cells([(0, 0), (1, 0), (2, 0)]));
    /// assert_eq!(blinker.explain(&Point::new(1, 1)).unwrap(), "Dead with 3 neighbours, so it is born");
    /// ```
    pub fn explain(&self, cell: &Point) -> Option<String> {
        if self.topology().nearest_cell(cell) != *cell || self.rule().range() > MAX_RANGE {
            return None;
        }
        if self.rule().has_marks() {
            let near =
                OFFSETS.into_iter().chain([Cell::default()]).map(|offset| (offset, self.state_beside(cell, offset)));
            let near = Pattern::from_states(near.map(|(cell, state)| (cell.x, cell.y, state)));
            let plain = self.clone().with_topology(Topology::Plane).with_pattern(near).without_marks();
            return (!plain.rule().has_marks()).then(|| plain.explain(&Point::default()))?;
        }
        let background = self.background();
        let text = self.acting_rule().explain(&|offset| self.state_beside(cell, offset), background);
        Some(if background { text + " (the dead cells are those shown)" } else { text })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn neighbours_are_seen_across_the_seam_anywhere_along_a_tube() {
        for y in [0, 1 << 55] {
            let blinker = World::new(Pattern::from_cells([(4, y - 1), (4, y), (4, y + 1)]));
            let explain = |surface: &str| {
                blinker.clone().with_topology(surface.parse().unwrap()).explain(&Point::new(0, y)).unwrap()
            };
            assert_eq!(explain("T5,0"), "Dead with 3 neighbours, so it is born");
            assert_eq!(explain("P5,0"), "Dead with 0 neighbours, so it stays dead");
        }
    }
}
