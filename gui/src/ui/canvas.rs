//! The board on the screen: what is painted there, and what the pointer does.

use eframe::egui::{
    self, Align2, Color32, CursorIcon, Event, EventFilter, FontId, Id, MouseWheelUnit, PointerButton, Popup, Pos2,
    Response, Role, Sense, Stroke, TextureHandle, TextureOptions, Ui, WidgetInfo, vec2,
};
use lifeboard_engine::model::Surface;
use lifeboard_engine::{Pattern, Topology, Transform};

use super::layer::{Layer, Same};
use super::theme::{self, Colors};
use super::view::{View, hexagonal_grid};
use super::{joins, menus, state_icons};
use crate::editor::{Action, Coloring, Editor, Pointer, Tool};

const MIN_SQUARE_WITH_GRID: u32 = 5;
/// More marks than this would only hide the board, and slow every frame.
const MAX_MARKS: usize = 5000;
/// The points of smooth scrolling that make one step of zoom.
const POINTS_PER_STEP: f32 = 40.0;

/// A pointer that has not moved for so many seconds has come to rest.
const REST: f64 = 0.3;
/// How much is left of the marks of LifeHistory while a ghost floats among them.
const FADED_MARKS: f32 = 0.3;

#[derive(Default)]
pub(super) struct Canvas {
    /// The window is cleared to this before a frame, which costs far less than painting it.
    pub(super) background: Color32,
    cells: Layer<(Same, bool)>,
    marks: Layer<Same>,
    traces: Layer<Same>,
    outcome: Layer<Pattern>,
    ghost: Layer<Pattern>,
    /// The cells of the ghost that lie on live ones.
    overlap: Layer<(Pattern, Same)>,
    /// The lines between hexagons, and the width that they were drawn for.
    hexagonal_grid: Option<(u32, TextureHandle)>,
    /// Scrolling that has not yet added up to a step of zoom.
    scrolled: f32,
    /// When the pointer last moved, and the pixel at which it last rested with a ghost.
    moved_at: f64,
    rest: Option<[f32; 2]>,
}

fn id() -> Id {
    Id::unique("board")
}

impl Canvas {
    /// Keeps Tab and the arrows from wandering to a button, which Return would then press.
    pub(super) fn hold_focus(&self, ctx: &egui::Context) {
        ctx.memory_mut(|memory| {
            if !memory.has_focus(id()) {
                memory.request_focus(id());
            }
            memory.set_focus_lock_filter(
                id(),
                EventFilter { tab: true, horizontal_arrows: true, vertical_arrows: true, escape: true },
            );
            memory.move_focus(egui::FocusDirection::None);
        });
    }

    /// Whether what was last painted is still what the editor would show.
    pub(super) fn shows(&self, editor: &Editor) -> bool {
        self.cells.shows.as_ref().is_some_and(|((snapshot, _), viewport, _)| {
            *snapshot == Same(editor.floating().scene(editor.tab()).clone()) && *viewport == editor.camera().viewport()
        })
    }

    fn take_pointer(&mut self, ui: &Ui, response: &Response, origin: Pos2, editor: &mut Editor) {
        let pixel = |point: Pos2| ((point - origin) * ui.pixels_per_point()).into();
        // A click that closes a menu must not draw.
        let is_ours = |point: Pos2| {
            response.rect.contains(point)
                && ui.ctx().layer_id_at(point).is_none_or(|layer| layer == ui.layer_id())
                && !ui.ctx().any_popup_open()
        };
        let now = ui.input(|input| input.time);
        if !editor.floating().follows_pointer() {
            self.rest = None;
        } else if now - self.moved_at > REST {
            self.rest = editor.pointer().pixel().or(self.rest);
        }
        // Every event is taken, not just the frame's last position, so that a quick curve stays a curve.
        for event in ui.input(|input| input.events.clone()) {
            match event {
                Event::PointerButton { pos, button: PointerButton::Primary, pressed: true, modifiers }
                    if is_ours(pos) =>
                {
                    response.request_focus();
                    editor.send(Pointer::Press { pixel: pixel(pos), shift: modifiers.shift });
                }
                Event::PointerButton { button: PointerButton::Primary, pressed: false, .. } => {
                    editor.send(Pointer::Release)
                }
                Event::PointerMoved(pos) if editor.pointer().is_pressed() || is_ours(pos) => {
                    self.moved_at = now;
                    editor.send(Pointer::Move(pixel(pos)))
                }
                // The commands of the context menu are about the cell that was clicked.
                Event::PointerMoved(_) | Event::PointerGone
                    if !editor.pointer().is_pressed() && !response.context_menu_opened() =>
                {
                    // On the way to its buttons, the ghost stays behind.
                    if let Some(rest) = self.rest.take() {
                        editor.send(Pointer::Move(rest));
                    }
                    editor.send(Pointer::Leave)
                }
                Event::MouseWheel { unit, delta, .. } if editor.pointer().pixel().is_some() => {
                    self.scrolled += if unit == MouseWheelUnit::Point { delta.y / POINTS_PER_STEP } else { delta.y };
                }
                Event::Zoom(factor) if editor.pointer().pixel().is_some() => self.scrolled += 3.0 * factor.log2(),
                _ => {}
            }
        }
        editor.send(Action::Zoom(self.scrolled as i32));
        self.scrolled = self.scrolled.fract();
        if response.dragged_by(PointerButton::Secondary) || response.dragged_by(PointerButton::Middle) {
            editor.send(Action::Pan((response.drag_delta() * ui.pixels_per_point()).into()));
        }
        if let Some(cell) = editor.hovered() {
            let resting = editor.floating().ghost().filter(|_| !editor.floating().follows_pointer());
            ui.set_cursor_icon(match editor.pointer().tool() {
                _ if resting.and_then(|ghost| ghost.cells().bounds()).is_some_and(|rect| rect.contains(&cell)) => {
                    CursorIcon::Move
                }
                Tool::Pan if editor.pointer().is_pressed() => CursorIcon::Grabbing,
                Tool::Pan => CursorIcon::Grab,
                Tool::Select if editor.tab().selection().is_some_and(|rect| rect.contains(&cell)) => CursorIcon::Move,
                Tool::Pick => CursorIcon::PointingHand,
                _ => CursorIcon::Crosshair,
            });
        }
    }

    fn paint_grid(&mut self, view: &View, board: &lifeboard_engine::Rect, colors: Colors) {
        let width = view.camera.square();
        if view.shows_hexagons() {
            self.hexagonal_grid.take_if(|(drawn, _)| *drawn != width);
            let (_, texture) = self.hexagonal_grid.get_or_insert_with(|| {
                (
                    width,
                    view.painter.ctx().load_texture("grid", hexagonal_grid(view.camera), TextureOptions::LINEAR_REPEAT),
                )
            });
            view.grid_of_hexagons(board, texture.id(), colors.bold_grid);
        } else if width >= MIN_SQUARE_WITH_GRID && !view.camera.is_hexagonal() {
            view.grid(board, colors);
        }
    }

    /// Trails lie under the cells and the outcome, and ages take the place of the cells' own colour.
    fn paint_cells(&mut self, view: &View, editor: &Editor, colors: Colors) {
        let (shown, coloring) = (editor.floating().scene(editor.tab()), editor.settings().coloring);
        let (world, states) = (&shown.world, colors.of_states(shown.world.rule()));
        let fades_marks = world.rule().has_marks() && editor.floating().ghost().is_some();
        if fades_marks {
            self.marks.paint(view, Same(shown.clone()), &states, FADED_MARKS, || world.pattern().clone());
        }
        let traces = shown.traces.as_ref().filter(|traces| traces.coloring() == coloring);
        let mut paint_traces = |wanted| {
            if let Some(traces) = traces.filter(|_| coloring == wanted) {
                self.traces
                    .paint(view, Same(shown.clone()), &colors.of_traces(coloring), 1.0, || traces.picture.clone());
            }
        };
        paint_traces(Coloring::Trails);
        if let Some(picture) = editor.floating().ghost().map(|_| editor.preview().picture()) {
            self.outcome.paint(view, picture.clone(), &colors.of_outcome(), 0.9, || picture.clone());
        }
        self.cells.paint(view, (Same(shown.clone()), fades_marks), &states, 1.0, || match fades_marks {
            true => world.without_marks().pattern().clone(),
            false => world.pattern().clone(),
        });
        paint_traces(Coloring::Ages);
    }

    fn paint_ghost(&mut self, view: &View, editor: &Editor, floating: &Pattern, colors: Colors) {
        let (tab, states) = (editor.tab(), colors.of_states(editor.tab().world().rule()));
        // Where there are more states, they must still be told apart.
        let tint =
            if states.len() == 2 || (tab.world().rule().has_marks() && floating.is_binary()) { 1.0 } else { 0.3 };
        let tinted: Vec<_> = states.iter().map(|color| color.lerp_to_gamma(colors.ghost, tint)).collect();
        let placed = || tab.topology().place(floating);
        self.ghost.paint(view, floating.clone(), &tinted, 0.95, placed);
        let scene = editor.floating().scene(tab);
        let overlap = || (placed() & scene.world.live_cells()).in_state(1);
        self.overlap.paint(
            view,
            (floating.clone(), Same(scene.clone())),
            &[Color32::TRANSPARENT, colors.overlap],
            1.0,
            overlap,
        );
    }

    pub(super) fn show(&mut self, ui: &Ui, editor: &mut Editor) {
        let (area, pixels_per_point) = (ui.max_rect(), ui.pixels_per_point());
        let response = ui.interact(area, id(), Sense::click_and_drag());
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Board"));
        let origin = (area.min * pixels_per_point).round() / pixels_per_point;
        editor.send(Action::Resize((area.size() * pixels_per_point).round().max(vec2(1.0, 1.0)).into()));
        self.take_pointer(ui, &response, origin, editor);
        Popup::context_menu(&response).show(|ui| menus::context(ui, editor));

        let view = View { painter: ui.painter_at(area), camera: editor.camera(), origin, pixels_per_point };
        let topology = editor.tab().topology();
        let board = topology.widen(editor.camera().viewport().rect());
        let colors = theme::of(ui).for_rule(editor.tab().world().rule());
        let background = if topology == Topology::Plane { colors.board } else { colors.void };
        if std::mem::replace(&mut self.background, background) != background {
            view.painter.rect_filled(area, 0.0, background);
        }
        if topology != Topology::Plane {
            view.fill(&board, colors.board);
        }
        self.paint_cells(&view, editor, colors);
        let scene = &editor.floating().scene(editor.tab()).world;
        if editor.settings().coloring != Coloring::Ages {
            state_icons::paint(ui, &view, scene.rule(), scene.pattern());
        }
        let floating = editor.floating().ghost().map(|ghost| ghost.cells());
        if let Some(floating) = &floating {
            self.paint_ghost(&view, editor, floating, colors);
            state_icons::paint(ui, &view, scene.rule(), &topology.place(floating));
        }
        if editor.settings().grid_lines {
            self.paint_grid(&view, &board, colors);
        }
        match topology.kind() {
            Surface::Plane => {}
            Surface::Bounded | Surface::Torus => view.outline(&board, Stroke::new(1.0, colors.dead_edge), 0.0),
            _ => joins::paint(&view.painter, topology, view.corners(&board), colors),
        }
        if let Some(bounds) = floating.and_then(|cells| cells.bounds()) {
            view.outline(&bounds, Stroke::new(1.0, colors.ghost), 0.06);
        }
        paint_symmetry(&view, editor, colors);
        paint_marks(&view, editor, colors);
        paint_labels(&view, editor, colors);
    }
}

/// A line for each mirror, and a ring at the centre of a turn.
fn paint_symmetry(view: &View, editor: &Editor, colors: Colors) {
    let Some(symmetry) = &editor.pointer().symmetry else { return };
    let (centre, stroke) = (symmetry.centre(), Stroke::new(1.0, colors.accent.gamma_multiply(0.7)));
    for transform in symmetry.transforms() {
        match transform {
            Transform::FlipHorizontal => view.line_through(&centre, [0.0, 1.0], stroke),
            Transform::FlipVertical => view.line_through(&centre, [1.0, 0.0], stroke),
            Transform::FlipDiagonal => view.line_through(&centre, [1.0, 1.0], stroke),
            Transform::FlipAntidiagonal => view.line_through(&centre, [1.0, -1.0], stroke),
            Transform::Rotate180 => drop(view.painter.circle_stroke(view.middle(&centre), 7.0, stroke)),
            _ => {}
        }
    }
}

/// The selection, the objects that are marked, and the cursor.
fn paint_marks(view: &View, editor: &Editor, colors: Colors) {
    if let Some(rect) = editor.tab().selection() {
        view.outline(rect, Stroke::new(1.0, colors.accent), 0.16);
    }
    let visible = editor.camera().viewport().rect();
    let marks = editor.marks().iter().filter(|mark| visible.contains(&mark.corner) || visible.contains(&mark.last()));
    marks.take(MAX_MARKS).for_each(|mark| view.outline(mark, Stroke::new(1.5, colors.ghost), 0.1));
    if editor.shows_cursor() {
        view.outline(&editor.tab().cursor_rect(), Stroke::new(1.5, colors.cursor), 0.0);
    }
}

fn paint_labels(view: &View, editor: &Editor, colors: Colors) {
    let visible = editor.camera().viewport().rect();
    for (cell, text) in editor.tab().labels.iter().filter(|(cell, _)| visible.contains(cell)) {
        let text = view.painter.layout_no_wrap(text.clone(), FontId::proportional(14.0), colors.text);
        let place = Align2::CENTER_CENTER
            .anchor_size(view.middle(&lifeboard_engine::Rect::new(cell.clone(), 1u8, 1u8)), text.size());
        view.painter.rect_filled(place.expand(3.0), 3.0, colors.board.gamma_multiply(0.75));
        view.painter.galley(place.min, text, colors.text);
    }
}
