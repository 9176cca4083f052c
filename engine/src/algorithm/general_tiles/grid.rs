//! How a surface is divided into tiles, and which of them an area shows, even one that reaches across joined edges.

use crate::model::area::{Area, Cell};
use crate::model::topology::{Axes, Axis, Lap};

/// No tile lies further out than this.
const FAR: i64 = 1 << 62;

/// A tile's column and row.
pub(super) type Place = [i64; 2];

#[derive(Clone, Copy)]
pub(super) struct Grid {
    axes: Axes,
    pub(super) tile_size: [usize; 2],
    /// The cells of the surface.
    pub(super) board: Area,
    /// The positions that stand for a cell, and so are not beyond a dead edge.
    pub(super) inside: Area,
}

/// A part of an area that shows one tile.
pub(super) struct TileView {
    pub(super) place: Place,
    /// Where the part lies, and what takes it onto the tile.
    pub(super) area: Area,
    pub(super) lap: Lap,
}

impl Grid {
    pub(super) fn new(axes: Axes, tile_size: [usize; 2]) -> Self {
        let within = |lengths: [Option<i64>; 2]| {
            let [(left, right), (top, bottom)] =
                lengths.map(|length| length.map_or((-FAR, FAR), |length| (0, length - 1)));
            Area { first: Cell { x: left, y: top }, last: Cell { x: right, y: bottom } }
        };
        let between_dead_edges = axes.0.map(|axis| axis.length().filter(|_| matches!(axis, Axis::Dead(_))));
        Self { axes, tile_size, board: within(axes.lengths()), inside: within(between_dead_edges) }
    }

    pub(super) fn corner(&self, [x, y]: Place) -> Cell {
        Cell { x: x * self.tile_size[0] as i64, y: y * self.tile_size[1] as i64 }
    }

    /// Cuts an area into pieces that each show one tile. What lies beyond a dead edge is left out.
    #[inline(always)]
    pub(super) fn for_each_piece(&self, area: Area, mut visit: impl FnMut(TileView)) {
        // Rows are taken from the top, as far down as the first piece reaches. A later one may end sooner, since copies
        // of the board can be staggered, and what is under it is then left for afterwards.
        let (mut next, mut left_over) = (area.intersection(self.inside), Vec::new());
        while let Some(area) = next.take().or_else(|| left_over.pop()) {
            let (mut start, mut bottom) = (area.first, area.last.y);
            while start.x <= area.last.x {
                let piece = self.piece_at(Area { first: start, last: Cell { x: area.last.x, y: bottom } });
                let end = piece.area.last;
                if start == area.first {
                    bottom = end.y;
                } else if end.y < bottom {
                    left_over
                        .push(Area { first: Cell { x: start.x, y: end.y + 1 }, last: Cell { x: end.x, y: bottom } });
                }
                start.x = end.x + 1;
                visit(piece);
            }
            next = (bottom < area.last.y).then_some(Area { first: Cell { x: area.first.x, y: bottom + 1 }, ..area });
        }
    }

    /// The piece that holds the first cell of an area.
    #[inline(always)]
    fn piece_at(&self, area: Area) -> TileView {
        let is_home = self.board.intersection(Area::of(area.first)).is_some();
        let lap = if is_home { Lap::NONE } else { self.axes.lap_home(area.first) };
        let ([width, height], home) = (self.tile_size.map(|length| length as i64), lap.cell(area.first));
        let place = [home.x.div_euclid(width), home.y.div_euclid(height)];
        let first = self.corner(place);
        let tile = Area { first, last: first + Cell { x: width - 1, y: height - 1 } }.intersection(self.board);
        let seen = tile.map(|tile| if is_home { tile } else { lap.inverse().area(tile) });
        TileView { place, lap, area: seen.and_then(|tile| tile.intersection(area)).expect("both hold the first cell") }
    }
}
