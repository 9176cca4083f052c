//! Paints shapes that are given in cells.

use eframe::egui::epaint::Vertex;
use eframe::egui::{
    Color32, ColorImage, Mesh, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, TextureId, Vec2, pos2, vec2,
};
use lifeboard_engine::Count;

use super::theme::Colors;
use crate::editor::Camera;

/// The corners of a hexagon, in squares from its centre.
const HEXAGON: [[f32; 2]; 6] = [
    [-1.0 / 3.0, -2.0 / 3.0],
    [1.0 / 3.0, -1.0 / 3.0],
    [2.0 / 3.0, 1.0 / 3.0],
    [1.0 / 3.0, 2.0 / 3.0],
    [-1.0 / 3.0, 1.0 / 3.0],
    [-2.0 / 3.0, -1.0 / 3.0],
];
/// Narrower hexagons could not be told from slanted squares, and a screen would hold too many.
const MIN_HEXAGON: u32 = 6;
/// An outline is at least this many points across, however far out the view is.
const MIN_OUTLINE: f32 = 5.0;

/// One square of the lines between hexagons, which repeat from square to square. It is white, to be tinted.
pub(super) fn hexagonal_grid(camera: &Camera) -> ColorImage {
    let side = 2 * camera.square() as usize;
    let texel = |index: usize| {
        let [x, y] = [index % side, index / side].map(|at| (at as f32 + 0.5) / side as f32 - 0.5);
        let centres = (-1..=1).flat_map(|across| (-1..=1).map(move |down| [across as f32 - x, down as f32 - y]));
        let mut distances: Vec<_> =
            centres.map(|centre| Vec2::from(camera.pixels_from_squares(centre)).length_sq()).collect();
        distances.sort_by(f32::total_cmp);
        let from_line = (distances[1] - distances[0]) / (2 * camera.square()) as f32;
        Color32::WHITE.gamma_multiply((1.1 - from_line).clamp(0.0, 1.0))
    };
    ColorImage::new([side; 2], (0..side * side).map(texel).collect())
}

/// Converts between the camera's pixels and egui's points.
pub(super) struct View<'a> {
    pub(super) painter: Painter,
    pub(super) camera: &'a Camera,
    pub(super) origin: Pos2,
    pub(super) pixels_per_point: f32,
}

impl View<'_> {
    fn point(&self, pixel: [f32; 2]) -> Pos2 {
        self.origin + vec2(pixel[0], pixel[1]) / self.pixels_per_point
    }

    /// Clockwise from the top-left.
    pub(super) fn corners(&self, cells: &lifeboard_engine::Rect) -> [Pos2; 4] {
        self.camera.screen_from_rect(cells).map(|pixel| self.point(pixel))
    }

    fn span(&self, squares: [f32; 2]) -> Vec2 {
        Vec2::from(self.camera.pixels_from_squares(squares)) / self.pixels_per_point
    }

    /// The same view, in which nothing is painted far from these cells.
    pub(super) fn around(&self, cells: &lifeboard_engine::Rect) -> Self {
        Self { painter: self.painter.with_clip_rect(Rect::from_points(&self.corners(cells)).expand(2.0)), ..*self }
    }

    pub(super) fn middle(&self, cells: &lifeboard_engine::Rect) -> Pos2 {
        Rect::from_points(&self.corners(cells)).center()
    }

    /// An endless line through the middle of some cells, in a direction that is given in cells.
    pub(super) fn line_through(&self, cells: &lifeboard_engine::Rect, direction: [f32; 2], stroke: Stroke) {
        let (middle, screen) = (self.middle(cells), self.painter.clip_rect());
        let reach = self.span(direction).normalized() * (screen.size().length() + middle.distance(screen.center()));
        self.painter.line_segment([middle - reach, middle + reach], stroke);
    }

    pub(super) fn shows_hexagons(&self) -> bool {
        self.camera.is_hexagonal() && self.camera.square() >= MIN_HEXAGON
    }

    /// Covers some cells with a texture, whose corners `uv` gives.
    pub(super) fn cover(&self, cells: &lifeboard_engine::Rect, texture: TextureId, uv: Rect, color: Color32) {
        let mut mesh = Mesh::with_texture(texture);
        let uvs = [uv.left_top(), uv.right_top(), uv.right_bottom(), uv.left_bottom()];
        mesh.vertices.extend(self.corners(cells).into_iter().zip(uvs).map(|(pos, uv)| Vertex { pos, uv, color }));
        mesh.indices.extend([0, 1, 2, 0, 2, 3]);
        self.painter.add(mesh);
    }

    pub(super) fn fill(&self, cells: &lifeboard_engine::Rect, color: Color32) {
        self.cover(cells, TextureId::default(), Rect::ZERO, color);
    }

    /// Paints a hexagon for each square of the camera's viewport that has a colour.
    pub(super) fn hexagons(&self, squares: &ColorImage, opacity: f32) {
        let (first, columns) = (self.corners(&self.camera.viewport().rect())[0], self.camera.squares()[0] as usize);
        let (corners, mut mesh) = (HEXAGON.map(|corner| self.span(corner)), Mesh::default());
        for (index, color) in squares.pixels().iter().enumerate().filter(|(_, color)| color.a() != 0) {
            let centre = first + self.span([index % columns, index / columns].map(|at| at as f32 + 0.5));
            let start = mesh.vertices.len() as u32;
            corners.iter().for_each(|&corner| mesh.colored_vertex(centre + corner, color.gamma_multiply(opacity)));
            (1..5).for_each(|corner| mesh.add_triangle(start, start + corner, start + corner + 1));
        }
        self.painter.add(mesh);
    }

    /// Frames some cells, large enough to be seen however far out the view is.
    pub(super) fn outline(&self, cells: &lifeboard_engine::Rect, stroke: Stroke, fill: f32) {
        let (corners, fill) = (self.corners(cells), stroke.color.gamma_multiply(fill));
        let around = Rect::from_points(&corners);
        if self.shows_hexagons() && (&cells.width).max(&cells.height) == &Count::from(1u8) {
            let hexagon = HEXAGON.map(|corner| around.center() + self.span(corner));
            self.painter.add(Shape::convex_polygon(hexagon.into(), fill, stroke));
        } else if self.camera.is_hexagonal() && around.size().max_elem() > MIN_OUTLINE {
            self.painter.add(Shape::convex_polygon(corners.into(), fill, stroke));
        } else {
            let rect = around.intersect(self.painter.clip_rect().expand(8.0));
            if rect.is_positive() {
                let rect = Rect::from_center_size(rect.center(), rect.size().max(Vec2::splat(MIN_OUTLINE)));
                self.painter.rect(rect, 1.0, fill, stroke, StrokeKind::Outside);
            }
        }
    }

    /// Lines between the hexagons of a rectangle, from a texture of [`hexagonal_grid`] that repeats.
    pub(super) fn grid_of_hexagons(&self, cells: &lifeboard_engine::Rect, texture: TextureId, color: Color32) {
        let [first, across, _, down] = self.corners(cells);
        let squares = pos2((across - first).x / self.span([1.0, 0.0]).x, (down - first).y / self.span([0.0, 1.0]).y);
        self.cover(cells, texture, Rect::from_min_max(Pos2::ZERO, squares.round()), color);
    }

    /// Lines between the cells, with every tenth bolder.
    pub(super) fn grid(&self, cells: &lifeboard_engine::Rect, colors: Colors) {
        let board = Rect::from_points(&self.corners(cells)).intersect(self.painter.clip_rect());
        let corner = self.camera.viewport().rect().corner;
        let (first, thickness) = (self.point(self.camera.screen_from_cell(&corner)), 1.0 / self.pixels_per_point);
        let mut lines = Mesh::default();
        for bold in [false, true] {
            for (axis, start) in [&corner.x, &corner.y].into_iter().enumerate() {
                let start = i64::try_from(start).map_or(0, |start| start.rem_euclid(10) as u32);
                for line in (0..self.camera.squares()[axis]).filter(|line| (start + line).is_multiple_of(10) == bold) {
                    let mut rect = board;
                    rect.min[axis] = first[axis] + (line * self.camera.square()) as f32 * thickness;
                    rect.max[axis] = rect.min[axis] + thickness;
                    if board.contains_rect(rect) {
                        lines.add_colored_rect(rect, if bold { colors.bold_grid } else { colors.grid });
                    }
                }
            }
        }
        self.painter.add(lines);
    }
}
