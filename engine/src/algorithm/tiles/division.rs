//! How one axis is divided into tiles.

use std::ops::Range;

use crate::model::Axis;

/// The width of a tile's halo, and so the generations in a full step.
pub(super) const HALO: usize = 4;
pub(super) const SIDE: usize = 64 - 2 * HALO;

#[derive(Clone, Copy)]
pub(super) struct Division {
    axis: Axis,
    /// Cells taken from the first tile, so that the last is wide enough to fill its neighbours' halos.
    shortfall: i64,
}

impl Division {
    pub(super) fn of(axis: Axis) -> Self {
        let last_is_thin = axis.length().is_some_and(|length| (1..HALO as i64).contains(&(length % SIDE as i64)));
        Self { axis, shortfall: if last_is_thin { HALO as i64 } else { 0 } }
    }

    /// The tile that holds a cell.
    pub(super) fn tile_of(self, cell: i64) -> i64 {
        (cell + self.shortfall).div_euclid(SIDE as i64)
    }

    /// The cells of a tile.
    pub(super) fn cells(self, tile: i64) -> Range<i64> {
        let start = tile * SIDE as i64 - self.shortfall;
        let end = start + SIDE as i64;
        self.axis.length().map_or(start..end, |length| start.max(0)..end.min(length))
    }

    /// The number of cells in the tile that is `step` away.
    pub(super) fn length_beside(self, tile: i64, step: i64) -> u8 {
        self.beside(tile, step).map(|tile| self.cells(tile)).map_or(SIDE as u8, |cells| (cells.end - cells.start) as u8)
    }

    /// The tile one step away, unless that is beyond a dead edge.
    pub(super) fn beside(self, tile: i64, step: i64) -> Option<i64> {
        let count = |length: i64| self.tile_of(length - 1) + 1;
        match self.axis {
            Axis::Unbounded => Some(tile + step),
            Axis::Dead(length) => Some(tile + step).filter(|tile| (0..count(length)).contains(tile)),
            Axis::Wrapped(length) => Some((tile + step).rem_euclid(count(length))),
            Axis::Shifted { .. } | Axis::Twisted { .. } | Axis::Folded(_) => unreachable!("such edges are an obstacle"),
        }
    }
}
