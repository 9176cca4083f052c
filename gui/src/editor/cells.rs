//! Rectangles on a board, and the cells in them.

use lifeboard_engine::{Pattern, Rect, Topology, World};

/// The part of a rectangle that is on the board.
pub(super) fn clip(topology: Topology, rect: &Rect) -> Option<Rect> {
    topology.widen(rect.clone()).intersection(rect)
}

/// The selection around some cells on a board. There is none if they lie across a joined edge, since that would take in
/// all between the two sides.
pub(super) fn selection_around(topology: Topology, cells: &Pattern) -> Option<Rect> {
    let is_split = |bounds: &Rect| {
        let mut lengths = topology.lengths().into_iter().zip([&bounds.width, &bounds.height]);
        topology.axes().wraps() && lengths.any(|(board, own)| board.is_some_and(|board| *own == board.into()))
    };
    cells.bounds().filter(|bounds| !is_split(bounds))
}

/// The cells within a selection, or all if there is none.
pub(super) fn selected(cells: &Pattern, selection: Option<&Rect>) -> Pattern {
    selection.map_or_else(|| cells.clone(), |rect| cells.crop(rect))
}

/// The cells that [`selected`] leaves.
pub(super) fn unselected(cells: &Pattern, selection: Option<&Rect>) -> Pattern {
    selection.map_or_else(Pattern::default, |rect| cells - Pattern::filled(rect))
}

/// The cells of a world, with a rectangle cleared and `new` placed there. Both may reach across joined edges.
pub(super) fn overwritten(world: &World, rect: &Rect, new: &Pattern) -> Pattern {
    (world.pattern() - world.topology().place(&Pattern::filled(rect))) | world.topology().place(new)
}
