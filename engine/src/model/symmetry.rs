//! The turns and flips of the square grid and of the hexagonal one.

use crate::model::area::Cell;
use crate::model::geometry::Transform;

/// A linear map of the grid onto itself, by where it takes a step east and a step south.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Symmetry {
    east: Cell,
    south: Cell,
}

impl Symmetry {
    pub(crate) const IDENTITY: Self = Self { east: Cell { x: 1, y: 0 }, south: Cell { x: 0, y: 1 } };

    /// The eight of the square grid.
    pub(crate) fn square() -> Vec<Self> {
        Transform::ALL.map(Self::from).into()
    }

    /// The twelve of the hexagonal grid, on which a cell's neighbours are all but those to the north-east and south-west.
    pub(crate) fn hexagonal() -> Vec<Self> {
        let sixth_turn = Self { east: Cell { x: 1, y: 1 }, south: Cell { x: -1, y: 0 } };
        let turns = std::iter::successors(Some(Self::IDENTITY), |turn| Some(turn.then(sixth_turn))).take(6);
        turns.flat_map(|turn| [turn, turn.then(Transform::FlipDiagonal.into())]).collect()
    }

    #[inline]
    pub(crate) fn apply(self, cell: Cell) -> Cell {
        self.east * cell.x + self.south * cell.y
    }

    pub(crate) fn then(self, next: Self) -> Self {
        Self { east: next.apply(self.east), south: next.apply(self.south) }
    }

    pub(crate) fn inverse(self) -> Self {
        let Self { east, south } = self;
        // The determinant is 1 or -1, and so its own inverse.
        let sign = east.x * south.y - south.x * east.y;
        Self { east: Cell { x: south.y, y: -east.y } * sign, south: Cell { x: -south.x, y: east.x } * sign }
    }

    /// This symmetry as a transform, if the square grid has it.
    pub(crate) fn transform(self) -> Option<Transform> {
        Transform::ALL.into_iter().find(|&transform| self == transform.into())
    }
}

impl From<Transform> for Symmetry {
    fn from(transform: Transform) -> Self {
        let [east, south] = [(1, 0), (0, 1)].map(|(x, y)| transform.apply(x, y)).map(|(x, y)| Cell { x, y });
        Self { east, south }
    }
}
