//! The board on the screen. Cells are a texture with one texel for each square, so a frame costs what the screen costs.

use eframe::egui::{
    self, Color32, ColorImage, CursorIcon, Event, EventFilter, Id, MouseWheelUnit, PointerButton, Pos2, Rect, Response,
    Role, Sense, Stroke, TextureHandle, TextureOptions, Ui, WidgetInfo, pos2, vec2,
};
use lifeboard_engine::{States, Topology, Viewport};

use super::view::{View, hexagonal_grid};
use super::{joins, theme};
use crate::editor::{Action, Editor, Pointer, Snapshot, Tool};

const SMALLEST_SQUARE_WITH_GRID: u32 = 5;
/// More marks than this would only hide the board, and slow every frame.
const MOST_MARKS: usize = 5000;
/// The points of smooth scrolling that make one step of zoom.
const POINTS_PER_STEP: f32 = 40.0;

/// The squares of a viewport in the colours of their states, as opaque as they are dense. Even one cell in a large
/// block is seen.
pub fn image(cells: &States, viewport: &Viewport, size: [u32; 2], colors: &[Color32]) -> ColorImage {
    let opacities: [f32; 256] = std::array::from_fn(|density| match density {
        0 => 0.0,
        _ => (0.45 + (density as f32 / 255.0).sqrt()).min(1.0),
    });
    let pixels = if cells.planes().len() == 1 {
        let shades = opacities.map(|opacity| colors[1].gamma_multiply(opacity));
        cells.pattern().draw(viewport).into_iter().map(|density| shades[usize::from(density)]).collect()
    } else {
        let colors: Vec<_> = colors.iter().map(|color| [color.r(), color.g(), color.b()]).collect();
        let shade = |[red, green, blue, density]: [u8; 4]| match density {
            0 => Color32::TRANSPARENT,
            _ => Color32::from_rgb(red, green, blue).gamma_multiply(opacities[usize::from(density)]),
        };
        cells.draw(viewport, &colors).into_iter().map(shade).collect()
    };
    ColorImage::new(size.map(|length| length as usize), pixels)
}

/// A texture that is drawn again only when what it shows has changed.
struct Layer<K> {
    texture: Option<TextureHandle>,
    /// The squares in place of the texture, while they are painted as hexagons.
    hexagons: Option<ColorImage>,
    shows: Option<(K, Viewport, Vec<Color32>)>,
}

impl<K> Default for Layer<K> {
    fn default() -> Self {
        Self { texture: None, hexagons: None, shows: None }
    }
}

/// A snapshot that is compared by identity, which is instant.
struct Same(std::sync::Arc<Snapshot>);

impl PartialEq for Same {
    fn eq(&self, other: &Self) -> bool {
        std::sync::Arc::ptr_eq(&self.0, &other.0)
    }
}

impl<K: PartialEq> Layer<K> {
    fn paint(&mut self, view: &View, key: K, colors: &[Color32], opacity: f32, cells: impl FnOnce() -> States) {
        let (viewport, size) = (view.camera.viewport(), view.camera.squares());
        let wanted = Some((key, viewport.clone(), colors.to_vec()));
        if self.shows != wanted || self.hexagons.is_some() != view.shows_hexagons() {
            self.shows = wanted;
            self.hexagons = None;
            let image = image(&cells(), &viewport, size, colors);
            match &mut self.texture {
                _ if view.shows_hexagons() => self.hexagons = Some(image),
                Some(texture) => texture.set(image, TextureOptions::NEAREST),
                None => self.texture = Some(view.painter.ctx().load_texture("cells", image, TextureOptions::NEAREST)),
            }
        }
        if let Some(squares) = &self.hexagons {
            view.hexagons(squares, opacity);
        } else if let Some(texture) = &self.texture {
            let whole = Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));
            view.cover(&viewport.rect(), texture.id(), whole, Color32::WHITE.gamma_multiply(opacity));
        }
    }
}

#[derive(Default)]
pub(super) struct Canvas {
    cells: Layer<Same>,
    ghost: Layer<States>,
    /// The lines between hexagons, and the width that they were drawn for.
    hexagonal_grid: Option<(u32, TextureHandle)>,
    /// Scrolling that has not yet added up to a step of zoom.
    scrolled: f32,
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
        self.cells.shows.as_ref().is_some_and(|(snapshot, viewport, _)| {
            *snapshot == Same(editor.tab().shown().clone()) && *viewport == editor.camera().viewport()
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
                    editor.send(Pointer::Move(pixel(pos)))
                }
                Event::PointerMoved(_) | Event::PointerGone if !editor.pointer().is_pressed() => {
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
            ui.set_cursor_icon(match editor.pointer().tool() {
                Tool::Pan if editor.pointer().is_pressed() => CursorIcon::Grabbing,
                Tool::Pan => CursorIcon::Grab,
                Tool::Select if editor.tab().selection().is_some_and(|rect| rect.contains(&cell)) => CursorIcon::Move,
                Tool::Pick => CursorIcon::PointingHand,
                _ => CursorIcon::Crosshair,
            });
        }
    }

    fn paint_grid(&mut self, view: &View, board: &lifeboard_engine::Rect, colors: theme::Colors) {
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
        } else if width >= SMALLEST_SQUARE_WITH_GRID && !view.camera.is_hexagonal() {
            view.grid(board, colors);
        }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, editor: &mut Editor) {
        let (area, pixels_per_point) = (ui.max_rect(), ui.pixels_per_point());
        let response = ui.interact(area, id(), Sense::click_and_drag());
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Board"));
        let origin = (area.min * pixels_per_point).round() / pixels_per_point;
        editor.send(Action::Resize((area.size() * pixels_per_point).round().max(vec2(1.0, 1.0)).into()));
        self.take_pointer(ui, &response, origin, editor);

        let view = View { painter: ui.painter_at(area), camera: editor.camera(), origin, pixels_per_point };
        let (topology, visible) = (editor.tab().topology(), editor.camera().viewport().rect());
        let (board, rule) = (topology.widen(visible.clone()), editor.tab().world().rule());
        let colors = theme::of(ui).for_rule(rule);
        view.painter.rect_filled(area, 0.0, colors.void);
        view.fill(&board, colors.board);
        let states = colors.of_states(rule);
        self.cells.paint(&view, Same(editor.tab().shown().clone()), &states, 1.0, || editor.tab().cells().clone());
        if let Some(ghost) = editor.floating().ghost() {
            // Where there are more states, they must still be told apart.
            let tint = if states.len() == 2 { 1.0 } else { 0.3 };
            let tinted: Vec<_> = states.iter().map(|color| color.lerp_to_gamma(colors.ghost, tint)).collect();
            let floating = ghost.cells();
            self.ghost.paint(&view, floating.clone(), &tinted, 0.85, || floating.map(|cells| topology.place(cells)));
            if let Some(bounds) = floating.pattern().bounds() {
                view.outline(&bounds, Stroke::new(1.0, colors.ghost), 0.08);
            }
        }
        if editor.settings().grid_lines {
            self.paint_grid(&view, &board, colors);
        }
        match topology {
            Topology::Plane => {}
            Topology::Bounded(_) | Topology::Torus(_) => view.outline(&board, Stroke::new(1.0, colors.bold_grid), 0.0),
            _ => joins::paint(&view.painter, topology, view.corners(&board), colors),
        }
        if let Some(rect) = editor.tab().selection() {
            view.outline(rect, Stroke::new(1.0, colors.accent), 0.16);
        }
        let marks =
            editor.marks().iter().filter(|mark| visible.contains(&mark.corner) || visible.contains(&mark.last()));
        marks.take(MOST_MARKS).for_each(|mark| view.outline(mark, Stroke::new(1.5, colors.ghost), 0.2));
        view.outline(&editor.tab().cursor_rect(), Stroke::new(1.5, colors.cursor), 0.0);
    }
}
