//! The board itself: what its edges do to cells that cross them, and changes of rule, size and notes.

use std::sync::Arc;

use lifeboard_engine::{Combine, Coord, Count, Pattern, Point, Rect, Rule, Size, Topology, World};
use lifeboard_formats::Document;

use super::Editor;
use super::camera::middle;
use super::history::Change;

/// The cell that a position stands for: round a torus, or the nearest within dead edges.
pub(super) fn confine(topology: Topology, cell: &Point) -> Point {
    let Some(size) = topology.size() else { return cell.clone() };
    let [x, y] = [(&cell.x, size.width()), (&cell.y, size.height())].map(|(position, length)| {
        let (position, length) = (position.to_f64().clamp(-1e15, 1e15) as i64, length as i64);
        if matches!(topology, Topology::Torus(_)) { position.rem_euclid(length) } else { position.clamp(0, length - 1) }
    });
    Point::new(x, y)
}

/// The cells as they land within `window`, which is as large as the torus. Those over a whole turn away are lost.
fn fold(cells: &Pattern, size: Size, window: &Rect) -> Pattern {
    let turns = [-1i64, 0, 1]
        .into_iter()
        .flat_map(|x| [-1i64, 0, 1].map(|y| Point::new(x * size.width() as i64, y * size.height() as i64)));
    turns.fold(Pattern::default(), |all, turn| all.combine(Combine::Or, &cells.shift(&turn).crop(window)))
}

/// The cells as they land on the board: round a torus, or off a dead edge.
pub(super) fn land(topology: Topology, cells: &Pattern) -> Pattern {
    match topology {
        Topology::Torus(size) => fold(cells, size, &size.rect()),
        _ => topology.size().map_or_else(|| cells.clone(), |size| cells.crop(&size.rect())),
    }
}

/// The offsets of the cells from `origin`, taken the shorter way round a torus.
pub(super) fn offsets(topology: Topology, cells: &Pattern, origin: &Point) -> Pattern {
    let cells = cells.shift(&-origin);
    let Topology::Torus(size) = topology else { return cells };
    let window = Rect::new(-&Point::new(size.width() / 2, size.height() / 2), size.width(), size.height());
    fold(&cells, size, &window)
}

/// The part of a rectangle that is on the board.
pub(super) fn clip(topology: Topology, rect: &Rect) -> Option<Rect> {
    let Some(board) = topology.size().map(Size::rect) else { return Some(rect.clone()) };
    let (last, limit, zero) = (rect.last(), board.last(), Coord::default());
    let first = Point::new((&rect.corner.x).max(&zero).clone(), (&rect.corner.y).max(&zero).clone());
    let last = Point::new(last.x.min(limit.x), last.y.min(limit.y));
    (first.x <= last.x && first.y <= last.y).then(|| Rect::spanning(&first, &last))
}

impl Editor {
    pub(super) fn topology(&self) -> Topology {
        self.world().topology()
    }

    pub(super) fn cells(&self) -> &Pattern {
        self.world().pattern()
    }

    /// Lands cells on the board, and says if some collided or fell off.
    pub(super) fn land(&mut self, cells: &Pattern) -> Pattern {
        let landed = land(self.topology(), cells);
        self.mourn(&cells.population(), &landed.population());
        landed
    }

    fn mourn(&mut self, before: &Count, after: &Count) {
        if let Some(lost) = before.checked_sub(after).filter(|lost| !lost.is_zero()) {
            let fate = if matches!(self.topology(), Topology::Torus(_)) { "collided or fell off" } else { "fell off" };
            self.warn(format!("{lost} of {before} cells {fate} the board; Undo brings them back"));
        }
    }

    /// The middle of the board, or of the view on the plane.
    pub(super) fn centre(&self) -> Point {
        middle(&self.topology().size().map_or_else(|| self.camera.visible(), Size::rect))
    }

    pub(crate) fn set_rule(&mut self, rule: Rule) {
        if rule != *self.world().rule() {
            self.remember(Change::Edit);
            self.amend(self.world().clone().with_rule(rule));
        }
    }

    /// Changes the size or the edges. A board keeps its middle; from the plane, the pattern comes to the middle.
    pub(crate) fn set_topology(&mut self, topology: Topology) {
        if topology == self.topology() {
            return;
        }
        self.remember(Change::Edit);
        let from = self.topology().size().map(Size::rect).or_else(|| self.state.frame.bounds.clone());
        let from = from.map_or_else(|| self.state.cursor.clone(), |rect| middle(&rect));
        let offset = topology.size().map_or_else(Point::default, |size| &middle(&size.rect()) - &from);
        let (cells, before) = (self.cells().shift(&offset), self.state.frame.population.clone());
        let resized = topology.size().is_some() && topology.size() != self.topology().size();
        self.amend(
            World::new(cells)
                .with_topology(topology)
                .with_rule(self.world().rule().clone())
                .with_generation(self.world().generation().clone()),
        );
        self.mourn(&before, &self.state.frame.population.clone());
        (self.state.cursor, self.state.selection) = (confine(topology, &(&self.state.cursor + &offset)), None);
        if resized {
            self.fit();
        }
    }

    /// Changes the name, author or comments.
    pub(crate) fn set_notes(&mut self, notes: Document) {
        self.remember(Change::Notes);
        self.state.notes = Arc::new(notes);
        self.revise();
    }
}
