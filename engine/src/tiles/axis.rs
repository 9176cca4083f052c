//! How one axis of the plane or of a board is divided into tiles.

use std::ops::Range;

use super::{HALO, SIDE};
use crate::Topology;

#[derive(Clone, Copy)]
pub(super) struct Axis {
    /// The length of the board, if there is one.
    length: Option<i64>,
    wraps: bool,
    /// Cells taken from the first tile, so that the last is wide enough to fill its neighbours' halos.
    lead: i64,
}

impl Axis {
    /// The x and y axes.
    pub(super) fn of(topology: Topology) -> [Self; 2] {
        [topology.size().map(|size| size.width()), topology.size().map(|size| size.height())].map(|length| {
            let lead = length.is_some_and(|length| (1..HALO as u64).contains(&(length % SIDE as u64)));
            Self {
                length: length.map(|length| length as i64),
                wraps: topology.wraps(),
                lead: if lead { HALO as i64 } else { 0 },
            }
        })
    }

    /// The tile that holds a cell.
    pub(super) fn tile_of(self, cell: i64) -> i64 {
        (cell + self.lead).div_euclid(SIDE as i64)
    }

    /// The cells of a tile.
    pub(super) fn cells(self, tile: i64) -> Range<i64> {
        let start = tile * SIDE as i64 - self.lead;
        let end = start + SIDE as i64;
        self.length.map_or(start..end, |length| start.max(0)..end.min(length))
    }

    /// The number of cells in the tile that is `step` away.
    pub(super) fn length_beside(self, tile: i64, step: i64) -> u8 {
        self.beside(tile, step).map(|tile| self.cells(tile)).map_or(SIDE as u8, |cells| (cells.end - cells.start) as u8)
    }

    /// The tile one step away, unless that is beyond a dead edge.
    pub(super) fn beside(self, tile: i64, step: i64) -> Option<i64> {
        let Some(length) = self.length else { return Some(tile + step) };
        let count = self.tile_of(length - 1) + 1;
        (self.wraps || (0..count).contains(&(tile + step))).then(|| (tile + step).rem_euclid(count))
    }
}
