//! The pointer's tools. A gesture lasts from press to release, and is one step of the history.

use std::time::{Duration, Instant};

use lifeboard_engine::{Count, Pattern, Point, Rect};

use super::ghost::Floating;
use super::symmetry::Symmetry;
use crate::editor::camera::Camera;
use crate::editor::cells::clip;
use crate::editor::context::Context;
use crate::editor::tab::Change;

/// A line of more cells is not drawn; that far out, nobody can see what they draw.
const MAX_LINE_LENGTH: i64 = 1 << 17;
/// A drag within so many pixels of the canvas's edge, or beyond it, scrolls at these intervals by this share of its
/// distance from there.
const SCROLL_MARGIN: f32 = 8.0;
const SCROLL_INTERVAL: Duration = Duration::from_millis(16);
const SCROLL_SHARE: f32 = 0.3;

#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Tool {
    #[default]
    Pencil,
    Line,
    Rectangle,
    Fill,
    Select,
    Pan,
    /// Takes the state to draw in from a cell.
    Pick,
}

/// What the pointer does on the canvas, in pixels.
#[derive(Clone, Copy)]
pub enum Pointer {
    Press { pixel: [f32; 2], shift: bool },
    Move([f32; 2]),
    Release,
    Leave,
}

/// A click whose work may take long.
pub(in crate::editor) enum Click {
    /// With the state to fill in.
    Fill(Point, u8),
    Select(Point),
}

enum Gesture {
    /// A line or a rectangle is drawn anew on `base` at each move; the pencil adds to it.
    Draw {
        from: Point,
        base: Pattern,
        state: u8,
        filled: bool,
    },
    Select {
        from: Point,
    },
    /// A press in the selection, which lifts it once the pointer moves.
    Lift {
        from: Point,
    },
    /// A drag of the ghost, which is held at this offset. Without a move, it is a click that places it.
    Carry {
        offset: Point,
        has_moved: bool,
    },
    Pan,
}

/// The cells of a straight line, with no gaps.
fn line(from: &Point, to: &Point) -> Option<Pattern> {
    let Point { x, y } = to - from;
    let (x, y) = (i64::try_from(&x).ok()?, i64::try_from(&y).ok()?);
    let steps = Some(x.saturating_abs().max(y.saturating_abs()).max(1)).filter(|&steps| steps <= MAX_LINE_LENGTH)?;
    let along = |length: i64, step: i64| (2 * length * step + steps).div_euclid(2 * steps);
    Some(Pattern::from_cells((0..=steps).map(|step| (along(x, step), along(y, step)))).shift(from))
}

fn rectangle(from: &Point, to: &Point, filled: bool) -> Pattern {
    let rect = Rect::spanning(from, to);
    let inner = |length: &Count| length.checked_sub(&2u8.into()).filter(|_| !filled).unwrap_or_default();
    let hole = Rect::new(&rect.corner + &Point::new(1, 1), inner(&rect.width), inner(&rect.height));
    Pattern::filled(&rect) - Pattern::filled(&hole)
}

/// Drawing erases if it starts on a cell that has the drawing state already.
pub(super) fn state_to_draw(cells: &Pattern, start: &Point, state: u8) -> u8 {
    if cells.state(start) == state { 0 } else { state }
}

/// The cells, with all those of a shape in one state.
pub(super) fn painted(cells: &Pattern, shape: &Pattern, state: u8) -> Pattern {
    match state {
        0 => cells - shape,
        _ => cells | shape.in_state(state),
    }
}

#[derive(Default)]
pub(crate) struct PointerTools {
    tool: Tool,
    /// The last tool that draws, which comes back after a pick.
    drawing_tool: Tool,
    /// Where the pointer is over the board.
    pixel: Option<[f32; 2]>,
    gesture: Option<Gesture>,
    /// The gestures so far.
    presses: u64,
    next_scroll: Option<Instant>,
    pub(crate) symmetry: Option<Symmetry>,
}

impl PointerTools {
    pub(crate) fn tool(&self) -> Tool {
        self.tool
    }

    pub(in crate::editor) fn choose(&mut self, tool: Tool) {
        self.tool = tool;
        if matches!(tool, Tool::Pencil | Tool::Line | Tool::Rectangle | Tool::Fill) {
            self.drawing_tool = tool;
        }
    }

    pub(crate) fn pixel(&self) -> Option<[f32; 2]> {
        self.pixel
    }

    /// The cell under the pointer.
    pub(in crate::editor) fn hovered(&self, camera: &Camera) -> Option<Point> {
        self.pixel.map(|pixel| camera.cell_from_screen(pixel))
    }

    pub(in crate::editor) fn is_drawing(&self) -> bool {
        matches!(self.gesture, Some(Gesture::Draw { .. } | Gesture::Lift { .. }))
    }

    pub(crate) fn is_pressed(&self) -> bool {
        self.gesture.is_some()
    }

    pub(in crate::editor) fn end_gesture(&mut self) {
        self.gesture = None;
    }

    pub(in crate::editor) fn take(
        &mut self,
        event: Pointer,
        context: &mut Context,
        floating: &mut Floating,
    ) -> Option<Click> {
        match event {
            Pointer::Press { pixel, shift } => {
                self.take(Pointer::Move(pixel), context, floating);
                context.feedback.clear_message();
                let cell = context.camera.cell_from_screen(pixel);
                let Some(ghost) = floating.ghost() else { return self.press(context, floating, cell, shift) };
                if shift {
                    floating.place(&mut context.tab, &mut context.feedback);
                } else if !floating.follows_pointer() && ghost.cells().bounds().is_some_and(|rect| rect.contains(&cell))
                {
                    self.gesture = Some(Gesture::Carry { offset: ghost.at() - &cell, has_moved: false });
                } else {
                    floating.land(&mut context.tab, &mut context.feedback);
                }
            }
            Pointer::Move(pixel) => {
                let cell = context.camera.cell_from_screen(pixel);
                let is_new_cell = self.hovered(&context.camera).as_ref() != Some(&cell);
                let last = self.pixel.replace(pixel).unwrap_or(pixel);
                if let Some(Gesture::Pan) = self.gesture {
                    context.camera.pan([pixel[0] - last[0], pixel[1] - last[1]]);
                } else if is_new_cell && floating.follows_pointer() {
                    floating.move_ghost(|_| cell);
                } else if is_new_cell {
                    self.drag(context, floating, cell);
                }
            }
            Pointer::Release => {
                context.playback.end_drag();
                match self.gesture.take()? {
                    Gesture::Select { from } if context.tab.selection().is_none() => return Some(Click::Select(from)),
                    Gesture::Lift { from } => return Some(Click::Select(from)),
                    Gesture::Carry { has_moved: false, .. } => floating.land(&mut context.tab, &mut context.feedback),
                    _ => {}
                }
            }
            Pointer::Leave => self.pixel = None,
        }
        None
    }

    /// Scrolls while a drag is at the edge of the canvas, and returns when to come again.
    pub(in crate::editor) fn scroll_at_edge(
        &mut self,
        context: &mut Context,
        floating: &mut Floating,
        now: Instant,
    ) -> Option<Instant> {
        let Context { tab, camera, .. } = context;
        let pixel = self.pixel.filter(|_| !matches!(self.gesture, None | Some(Gesture::Pan)))?;
        let screen = camera.screen();
        let inside = [0, 1].map(|axis| pixel[axis].min(screen[axis] - SCROLL_MARGIN).max(SCROLL_MARGIN));
        let last_seen = camera.cell_from_screen(inside);
        if inside == pixel || tab.topology().nearest_cell(&last_seen) != last_seen {
            return None;
        }
        if self.next_scroll.is_none_or(|due| due <= now) {
            self.next_scroll = Some(now + SCROLL_INTERVAL);
            camera.pan([0, 1].map(|axis| (inside[axis] - pixel[axis]) * SCROLL_SHARE));
            let cell = camera.cell_from_screen(pixel);
            self.drag(context, floating, cell);
        }
        self.next_scroll
    }

    fn press(&mut self, context: &mut Context, floating: &mut Floating, cell: Point, shift: bool) -> Option<Click> {
        self.presses += 1;
        let state = context.drawing_state();
        let tab = &mut context.tab;
        let on_board = tab.topology().nearest_cell(&cell) == cell;
        if on_board && self.tool != Tool::Pan {
            tab.set_cursor(cell.clone());
        }
        match (self.tool, tab.selection().cloned()) {
            (Tool::Pan, _) => self.gesture = Some(Gesture::Pan),
            (Tool::Select, Some(rect)) if rect.contains(&cell) => {
                context.playback.drop_step();
                self.gesture = Some(Gesture::Lift { from: cell });
            }
            (Tool::Select, _) => {
                tab.select(None);
                self.gesture = Some(Gesture::Select { from: cell });
            }
            (Tool::Pick, _) => {
                context.choose_state(context.tab.cells().state(&cell));
                self.tool = self.drawing_tool;
            }
            _ if context.camera.scale() > 0 => {
                context.feedback.warn("Zoom in to draw: from this far out, a single cell cannot be seen");
            }
            (Tool::Fill, _) if on_board => {
                let state = state_to_draw(tab.cells(), &cell, state);
                return Some(Click::Fill(cell, state));
            }
            _ if on_board => {
                let state = state_to_draw(tab.cells(), &cell, state);
                self.gesture =
                    Some(Gesture::Draw { from: cell.clone(), base: tab.cells().clone(), state, filled: shift });
                self.drag(context, floating, cell);
            }
            _ => {}
        }
        None
    }

    fn drag(&mut self, context: &mut Context, floating: &mut Floating, cell: Point) {
        let Context { tab, playback, feedback, .. } = context;
        let topology = tab.topology();
        match &mut self.gesture {
            Some(Gesture::Draw { from, base, state, filled }) => {
                let shape = if self.tool == Tool::Rectangle {
                    Some(rectangle(from, &cell, *filled))
                } else {
                    line(from, &cell)
                };
                let change = Change::Part(if *state == 0 { "erase" } else { "draw" }, self.presses);
                match shape.map(|shape| self.symmetry.as_ref().map_or(shape.clone(), |all| all.with_images(&shape))) {
                    Some(shape) => tab.transact(change, |edit| edit.set_cells(painted(base, &shape, *state))),
                    None => feedback.warn("That line is too long; zoom in to draw"),
                }
                if self.tool == Tool::Pencil {
                    *from = cell;
                    *base = tab.cells().clone();
                }
            }
            Some(Gesture::Select { from }) => tab.select(clip(topology, &Rect::spanning(from, &cell))),
            Some(Gesture::Lift { from }) => {
                playback.pause();
                floating.lift(tab);
                self.gesture =
                    floating.ghost().map(|ghost| Gesture::Carry { offset: ghost.at() - from, has_moved: true });
                self.drag(context, floating, cell);
            }
            Some(Gesture::Carry { offset, has_moved }) => {
                *has_moved = true;
                floating.move_ghost(|_| &cell + offset);
                floating.let_go();
            }
            Some(Gesture::Pan) | None => {}
        }
    }
}
