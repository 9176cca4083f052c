//! Rectangles on a board, and the cells in them.

use lifeboard_engine::{Combine, Count, Pattern, Point, Rect, States, Topology, World};

/// The middle cell of a rectangle.
pub(super) fn middle(rect: &Rect) -> Point {
    &rect.corner + &Point::new(rect.width.clone() >> 1, rect.height.clone() >> 1)
}

/// The part of a rectangle that is on the board.
pub(super) fn clip(topology: Topology, rect: &Rect) -> Option<Rect> {
    let board = topology.widen(rect.clone());
    let (last, limit) = (rect.last(), board.last());
    let first =
        Point::new((&rect.corner.x).max(&board.corner.x).clone(), (&rect.corner.y).max(&board.corner.y).clone());
    let last = Point::new(last.x.min(limit.x), last.y.min(limit.y));
    (first.x <= last.x && first.y <= last.y).then(|| Rect::spanning(&first, &last))
}

/// The cells within a selection, or all if there is none.
pub(super) fn selected(cells: &States, selection: Option<&Rect>) -> States {
    selection.map_or_else(|| cells.clone(), |rect| cells.crop(rect))
}

/// The cells that [`selected`] leaves.
pub(super) fn unselected(cells: &States, selection: Option<&Rect>) -> States {
    selection.map_or_else(States::default, |rect| cells.combine(Combine::AndNot, &Pattern::filled(rect).into()))
}

/// The cells within a rectangle, which may reach across joined edges.
pub(super) fn within(topology: Topology, cells: &Pattern, rect: &Rect) -> Pattern {
    cells.combine(Combine::And, &topology.place(&Pattern::filled(rect)))
}

/// The cells of a world, with a rectangle cleared and `new` placed there. Both may reach across joined edges.
pub(super) fn overwritten(world: &World, rect: &Rect, new: &States) -> States {
    let place = |cells: &Pattern| world.topology().place(cells);
    let cleared = world.states().combine(Combine::AndNot, &place(&Pattern::filled(rect)).into());
    cleared.combine(Combine::Or, &new.map(place))
}

/// Some cells by themselves on the plane, with all that they need to evolve as in `world`: its rule, and an odd
/// generation if that changes the background.
pub(super) fn taken_from(world: &World, cells: States) -> World {
    let rule = world.rule();
    let is_odd = rule.background(world.generation()) != rule.background(&Count::default());
    World::default().with_rule(rule.clone()).with_states(cells).with_generation(u8::from(is_odd))
}
