//! The icons that a rule has for its states.

use eframe::egui::{Color32, ColorImage, Id, Mesh, Rect, TextureOptions, Ui, pos2, vec2};
use lifeboard_engine::model::Icon;
use lifeboard_engine::{Pattern, Rule};

use super::theme;
use super::view::View;
use super::widgets::kept_texture;

/// Icons are drawn from so many pixels to a cell.
const MIN_SQUARE: u32 = 12;
/// The icons lie in one texture, in tiles of this side, so many to a row.
const TILE: usize = 32;
const COLUMNS: usize = 16;

/// What a texture was drawn from.
type Subject = (Rule, Vec<Color32>);

/// An icon's pixel in a tile, on the colour of the board.
fn pixel(icon: &Icon, [x, y]: [usize; 2], board: Color32, own: Color32) -> Color32 {
    match icon.pixels[y * icon.side / TILE * icon.side + x * icon.side / TILE] {
        [grey, ..] if icon.is_mask => board.lerp_to_gamma(own, f32::from(grey) / 255.0),
        [0, 0, 0] => board,
        [red, green, blue] => Color32::from_rgb(red, green, blue),
    }
}

fn draw((rule, colors): &Subject) -> ColorImage {
    let side = TILE * COLUMNS;
    let texel = |index: usize| {
        let [x, y] = [index % side, index / side];
        let state = y / TILE * COLUMNS + x / TILE;
        let own = colors.get(state).copied().unwrap_or_default();
        rule.state_icon(state as u8).map_or(own, |icon| pixel(icon, [x % TILE, y % TILE], colors[0], own))
    };
    ColorImage::new([side; 2], (0..side * side).map(texel).collect())
}

/// Paints the icons of some states in their places. A state that has none is left out.
pub(super) fn mesh(ui: &Ui, rule: &Rule, places: impl IntoIterator<Item = (u8, Rect)>) -> Mesh {
    let (id, subject) = (Id::unique("state icons"), (rule.clone(), theme::of(ui).for_rule(rule).of_states(rule)));
    let load = |subject: &Subject| ui.ctx().load_texture("state icons", draw(subject), TextureOptions::LINEAR);
    let texture = kept_texture(ui, id, subject, load);
    let mut mesh = Mesh::with_texture(texture.id());
    for (state, place) in places.into_iter().filter(|(state, _)| rule.state_icon(*state).is_some()) {
        let [x, y] = [usize::from(state) % COLUMNS, usize::from(state) / COLUMNS].map(|tile| tile as f32);
        // Half a texel is left out on each side, so that no neighbour bleeds in.
        let tile = Rect::from_min_max(pos2(x, y), pos2(x + 1.0, y + 1.0)).shrink(0.5 / TILE as f32);
        mesh.add_rect_with_uv(place, tile / COLUMNS as f32, Color32::WHITE);
    }
    mesh
}

/// Covers the cells in sight with their icons, if they are large enough for that.
pub(super) fn paint(ui: &Ui, view: &View, rule: &Rule, cells: &Pattern) {
    let has_icons = || (1..=rule.highest_state()).any(|state| rule.state_icon(state).is_some());
    if view.camera.square() < MIN_SQUARE || view.camera.is_hexagonal() || !has_icons() {
        return;
    }
    let (rect, columns) = (view.camera.viewport().rect(), view.camera.squares()[0] as usize);
    let (first, side) = (view.corners(&rect)[0], view.camera.square() as f32 / view.pixels_per_point);
    let place = |(index, state): (usize, u8)| {
        let corner = first + vec2((index % columns) as f32, (index / columns) as f32) * side;
        (state, Rect::from_min_size(corner, [side; 2].into()))
    };
    view.painter.add(mesh(ui, rule, cells.to_array(&rect).unwrap_or_default().into_iter().enumerate().map(place)));
}
