//! Small pictures of patterns, and the cards that carry them.

use eframe::egui::text::LayoutJob;
use eframe::egui::{
    Align, Color32, FontId, Id, Mesh, PointerButton, Pos2, Rect, Response, Role, Sense, TextureHandle, TextureOptions,
    Ui, WidgetInfo, pos2, vec2,
};
use lifeboard_engine::model::Viewport;
use lifeboard_engine::{Pattern, World};

use super::widgets::kept_texture;
use super::{layer, theme};
use crate::editor::{Action, Editor};

/// A picture has at most 2^this squares along a side.
const DETAIL: u64 = 8;
/// The most points along a square's side.
const MAX_SQUARE: f32 = 6.0;
const MIN_CARD_WIDTH: f32 = 84.0;
pub(super) const CARD_HEIGHT: f32 = 80.0;
pub(super) const CARD_GAP: f32 = 4.0;
pub(super) const ROW_HEIGHT: f32 = 46.0;
const CAPTION_HEIGHT: f32 = 28.0;
/// A long list uses the textures of so many of its rows again and again.
const MAX_KEPT: usize = 256;

/// What a texture shows.
#[derive(Clone, PartialEq)]
struct Subject {
    cells: Pattern,
    colors: Vec<Color32>,
    room: [u32; 2],
}

fn draw(ui: &Ui, Subject { cells, colors, room }: &Subject) -> TextureHandle {
    let bounds = cells.bounds().unwrap_or_default();
    let size_at = |scale: u32| {
        [&bounds.width, &bounds.height]
            .map(|length| (u32::try_from(&(length.clone() >> scale)).unwrap_or(0) + u32::from(scale > 0)).max(1))
    };
    let least = bounds.width.bits().max(bounds.height.bits()).saturating_sub(DETAIL) as u32;
    let scale = (least..)
        .find(|&scale| size_at(scale).into_iter().zip(room).all(|(size, room)| size <= *room))
        .unwrap_or(least);
    let size = size_at(scale);
    let image = layer::image(cells, &Viewport::new(bounds.corner.clone(), size[0], size[1], scale), size, colors);
    ui.ctx().load_texture("thumbnail", image, TextureOptions::NEAREST)
}

/// Paints a world's cells in the middle of `area`. `place` names a list and a row of it, under which the texture is kept.
pub(super) fn paint(ui: &Ui, place: (&str, usize), world: &World, area: Rect) {
    let (id, pixels_per_point) = (Id::unique((place.0, place.1 % MAX_KEPT)), ui.pixels_per_point());
    let room = area.size() * pixels_per_point;
    let colors = theme::of(ui).for_rule(world.rule()).of_states(world.rule());
    let subject =
        Subject { cells: world.pattern().clone(), colors, room: [room.x, room.y].map(|pixels| (pixels as u32).max(1)) };
    let texture = kept_texture(ui, id, subject, |subject| draw(ui, subject));
    // Whole pixels to a cell keep the picture even.
    let zoom = (room / texture.resolution_vec2()).min_elem().min(MAX_SQUARE * pixels_per_point).floor().max(1.0);
    let size = texture.resolution_vec2() * zoom / pixels_per_point;
    let picture =
        Rect::from_min_size(((area.center() - size / 2.0) * pixels_per_point).round() / pixels_per_point, size);
    let mut mesh = Mesh::with_texture(texture.id());
    mesh.add_rect_with_uv(picture, Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0)), Color32::WHITE);
    if world.rule().is_hexagonal() {
        // Slanted as on the board, where it would be too small for hexagons too.
        mesh.vertices.iter_mut().for_each(|vertex| vertex.pos.x -= (vertex.pos.y - picture.center().y) / 2.0);
    }
    ui.painter_at(area.expand(4.0)).add(mesh);
}

/// A picture on the colour of the board.
pub(super) fn show(ui: &mut Ui, place: (&str, usize), world: &World, size: [f32; 2]) {
    let (rect, _) = ui.allocate_exact_size(size.into(), Sense::hover());
    ui.painter().rect_filled(rect, 4.0, theme::of(ui).for_rule(world.rule()).board);
    paint(ui, place, world, rect.shrink(4.0));
}

/// How many cards fit side by side, and their width.
pub(super) fn columns(ui: &Ui) -> (usize, f32) {
    let count = ((ui.available_width() / MIN_CARD_WIDTH) as usize).max(1);
    (count, ((ui.available_width() + CARD_GAP) / count as f32 - CARD_GAP).floor())
}

/// A button with a picture, and a caption of up to two lines.
pub(super) fn card(ui: &mut Ui, place: (&str, usize), world: Option<&World>, caption: &str, width: f32) -> Response {
    let colors = world.map_or(theme::of(ui), |world| theme::of(ui).for_rule(world.rule()));
    let (rect, response) = ui.allocate_exact_size(vec2(width, CARD_HEIGHT), Sense::click_and_drag());
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, caption));
    ui.painter().rect_filled(rect, 5.0, if response.hovered() { colors.bold_grid } else { colors.board });
    let (picture, below) = rect.shrink(3.0).split_top_bottom_at_y(rect.bottom() - CAPTION_HEIGHT - 2.0);
    if let Some(world) = world {
        paint(ui, place, world, picture.shrink(2.0));
    }
    let mut text = LayoutJob::simple(caption.into(), FontId::proportional(11.0), colors.text, below.width());
    text.wrap.max_rows = 2;
    text.halign = Align::Center;
    let text = ui.painter().layout_job(text);
    ui.painter().galley(below.center() - vec2(0.0, text.size().y / 2.0), text, colors.text);
    response
}

/// A button as wide as the list, with a small picture beside a caption that may be long.
pub(super) fn row(ui: &mut Ui, place: (&str, usize), world: Option<&World>, caption: &str) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::click_and_drag());
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, caption));
    if response.hovered() {
        ui.painter().rect_filled(rect, 5.0, ui.visuals().widgets.hovered.bg_fill);
    }
    let (picture, beside) = rect.split_left_right_at_x(rect.left() + ROW_HEIGHT);
    if let Some(world) = world {
        ui.painter().rect_filled(picture, 5.0, theme::of(ui).for_rule(world.rule()).board);
        paint(ui, place, world, picture.shrink(3.0));
    }
    let color = ui.visuals().text_color();
    let mut text = LayoutJob::simple(caption.into(), FontId::proportional(12.0), color, beside.width() - 20.0);
    text.wrap.max_rows = 3;
    let text = ui.painter().layout_job(text);
    ui.painter().galley(beside.left_center() + vec2(6.0, -text.size().y / 2.0), text, color);
    response
}

/// Floats a card's pattern when a drag begins on it, and drops it when that ends.
pub(super) fn take_drag(card: &Response, editor: &mut Editor, float: impl FnOnce() -> Action) {
    if card.drag_started_by(PointerButton::Primary) {
        editor.send(float());
    } else if card.drag_stopped_by(PointerButton::Primary) {
        editor.send(Action::DropGhost);
    }
}
