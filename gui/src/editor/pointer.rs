//! The tools. A gesture lasts from press to release, and is one step of the history.

use lifeboard_engine::{Combine, Pattern, Point, Rect};

use super::history::Change;
use super::{Editor, board};

/// A line of more cells is not drawn; that far out, nobody can see what they draw.
const LONGEST_LINE: i64 = 1 << 17;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Tool {
    Pencil,
    Line,
    Rectangle,
    Select,
    Pan,
}

/// What the pointer does on the canvas, in pixels.
#[derive(Clone, Copy)]
pub enum Pointer {
    Press { pixel: [f32; 2], shift: bool },
    Move([f32; 2]),
    Release,
    Leave,
}

pub(super) enum Gesture {
    /// A line or a rectangle is drawn anew on `base` at each move; the pencil adds to it.
    Draw {
        from: Point,
        base: Pattern,
        how: Combine,
        filled: bool,
    },
    Select {
        from: Point,
    },
    /// `moved` tells whether the history has its step yet.
    Drag {
        from: Point,
        rect: Rect,
        chosen: Pattern,
        rest: Pattern,
        moved: bool,
    },
    Pan,
}

/// The cells of a straight line, with no gaps.
fn line(from: &Point, to: &Point) -> Option<Pattern> {
    let Point { x, y } = to - from;
    let (x, y) = (i64::try_from(&x).ok()?, i64::try_from(&y).ok()?);
    let steps = Some(x.saturating_abs().max(y.saturating_abs()).max(1)).filter(|&steps| steps <= LONGEST_LINE)?;
    let along = |length: i64, step: i64| (2 * length * step + steps).div_euclid(2 * steps);
    Some(Pattern::from_cells((0..=steps).map(|step| (along(x, step), along(y, step)))).shift(from))
}

fn rectangle(from: &Point, to: &Point, filled: bool) -> Pattern {
    let rect = Rect::spanning(from, to);
    let inner =
        |length: &lifeboard_engine::Count| length.checked_sub(&2u8.into()).filter(|_| !filled).unwrap_or_default();
    let hole = Rect::new(&rect.corner + &Point::new(1, 1), inner(&rect.width), inner(&rect.height));
    Pattern::filled(&rect).combine(Combine::AndNot, &Pattern::filled(&hole))
}

impl Editor {
    pub(super) fn is_drawing(&self) -> bool {
        matches!(self.gesture, Some(Gesture::Draw { .. } | Gesture::Drag { .. }))
    }

    pub(crate) fn is_pressed(&self) -> bool {
        self.gesture.is_some()
    }

    /// The cell under the pointer.
    pub(crate) fn hovered(&self) -> Option<Point> {
        self.pointer.map(|pixel| self.camera.cell_from_screen(pixel))
    }

    pub fn point(&mut self, event: Pointer) {
        match event {
            Pointer::Press { pixel, shift } => {
                self.point(Pointer::Move(pixel));
                self.press(self.camera.cell_from_screen(pixel), shift);
            }
            Pointer::Move(pixel) => {
                let (before, cell) = (self.hovered(), self.camera.cell_from_screen(pixel));
                let last = self.pointer.replace(pixel).unwrap_or(pixel);
                if let Some(Gesture::Pan) = self.gesture {
                    self.pan([pixel[0] - last[0], pixel[1] - last[1]]);
                } else if before.as_ref() != Some(&cell) {
                    self.drag(cell);
                }
            }
            Pointer::Release => self.gesture = None,
            Pointer::Leave => self.pointer = None,
        }
    }

    pub(crate) fn pan(&mut self, pixels: [f32; 2]) {
        self.following = false;
        self.camera.pan(pixels);
    }

    fn press(&mut self, cell: Point, shift: bool) {
        self.message = None;
        if self.ghost.is_some() {
            return self.place(shift);
        }
        let on_board = self.topology().size().is_none_or(|size| size.rect().contains(&cell));
        if on_board && self.tool != Tool::Pan {
            self.state.cursor = cell.clone();
        }
        match (self.tool, self.state.selection.clone()) {
            (Tool::Pan, _) => self.gesture = Some(Gesture::Pan),
            (Tool::Select, Some(rect)) if rect.contains(&cell) => {
                self.drop_step();
                let (chosen, rest) = self.split_by_selection();
                self.gesture = Some(Gesture::Drag { from: cell, rect, chosen, rest, moved: false });
            }
            (Tool::Select, _) => (self.state.selection, self.gesture) = (None, Some(Gesture::Select { from: cell })),
            _ if on_board => {
                self.remember(Change::Edit);
                let how = if self.cells().contains(&cell) { Combine::AndNot } else { Combine::Or };
                self.gesture =
                    Some(Gesture::Draw { from: cell.clone(), base: self.cells().clone(), how, filled: shift });
                self.drag(cell);
            }
            _ => {}
        }
    }

    fn drag(&mut self, cell: Point) {
        let topology = self.topology();
        if let Some(ghost) = &mut self.ghost {
            ghost.at = cell;
            return;
        }
        let mut gesture = self.gesture.take();
        match &mut gesture {
            Some(Gesture::Draw { from, base, how, filled }) => {
                let shape = if self.tool == Tool::Rectangle {
                    Some(rectangle(from, &cell, *filled))
                } else {
                    line(from, &cell)
                };
                match shape {
                    Some(shape) => self.amend_cells(base.combine(*how, &shape)),
                    None => self.warn("That line is too long; zoom in to draw"),
                }
                if self.tool == Tool::Pencil {
                    (*from, *base) = (cell, self.cells().clone());
                }
            }
            Some(Gesture::Select { from }) => {
                self.state.selection = board::clip(topology, &Rect::spanning(from, &cell))
            }
            Some(Gesture::Drag { from, rect, chosen, rest, moved }) => {
                if !std::mem::replace(moved, true) {
                    self.remember(Change::Edit);
                }
                self.message = None;
                let offset = &cell - from;
                let landed = self.land(&chosen.shift(&offset));
                self.amend_cells(rest.combine(Combine::Or, &landed));
                self.state.selection = board::clip(topology, &Rect { corner: &rect.corner + &offset, ..rect.clone() });
            }
            Some(Gesture::Pan) | None => {}
        }
        self.gesture = gesture;
    }
}
