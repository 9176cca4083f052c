//! Which cells are on the screen. Screen positions are physical pixels from the top-left of the canvas.
//!
//! The board is shown in squares. Zoomed in, a square is one cell and several pixels wide; zoomed out, it is one pixel
//! and a block of 2^scale cells.
//!
//! Under a hexagonal rule the squares are slanted, so that each row lies half a square further left than the one above,
//! and the hexagon of a cell has the centre of its square.

use lifeboard_engine::model::Viewport;
use lifeboard_engine::{Coord, Count, Point, Rect};

const MAX_SQUARE: u32 = 128;
/// Fitting a tiny pattern stops here, which leaves room around it. A board needs no room, and fills the screen.
const MAX_FITTED_SQUARE: u32 = 24;
const MAX_SCALE: u32 = 100_000;
/// The pixels that a fitted pattern leaves free across the screen.
const FITTED_MARGIN: f32 = 16.0;
/// No screen is 2^this pixels across.
const SCREEN_BITS: u32 = 16;
/// Positions are clamped to a screen and so many squares from the middle, which is well out of sight.
const FAR_MARGIN: u32 = 16;
/// From one row of regular hexagons to the next, in their widths.
const HEXAGON_PITCH: f32 = 0.866_025_4;

#[derive(Clone, PartialEq)]
pub struct Camera {
    screen: [f32; 2],
    /// The top-left cell of the square in the middle of the screen, and where within that square the middle is.
    centre: Point,
    fraction: [f32; 2],
    /// The pixels along a square's side.
    square: u32,
    scale: u32,
    hexagonal: bool,
    /// What was fitted, with its largest square, until the user moves the view. A change of the window's size fits it again.
    fitted: Option<(Rect, u32)>,
    /// Whether the view keeps up with the pattern as it runs.
    following: bool,
}

impl Default for Camera {
    fn default() -> Self {
        Self {
            screen: [960.0, 600.0],
            centre: Point::default(),
            fraction: [0.0; 2],
            square: 10,
            scale: 0,
            hexagonal: false,
            fitted: None,
            following: false,
        }
    }
}

impl Camera {
    pub(crate) fn screen(&self) -> [f32; 2] {
        self.screen
    }

    pub(super) fn resize(&mut self, screen: [f32; 2]) {
        if std::mem::replace(&mut self.screen, screen) != screen {
            self.fit_again();
        }
    }

    pub(super) fn set_hexagonal(&mut self, hexagonal: bool) {
        if std::mem::replace(&mut self.hexagonal, hexagonal) != hexagonal {
            self.fit_again();
        }
    }

    pub(crate) fn is_hexagonal(&self) -> bool {
        self.hexagonal
    }

    /// How far apart on the screen two places are that lie so many squares apart.
    pub(crate) fn pixels_from_squares(&self, [x, y]: [f32; 2]) -> [f32; 2] {
        if self.hexagonal { [x - y / 2.0, y * HEXAGON_PITCH] } else { [x, y] }.map(|length| length * self.square as f32)
    }

    fn squares_from_pixels(&self, pixels: [f32; 2]) -> [f32; 2] {
        let [x, y] = pixels.map(|length| length / self.square as f32);
        if self.hexagonal { [x + y / HEXAGON_PITCH / 2.0, y / HEXAGON_PITCH] } else { [x, y] }
    }

    /// How many squares a pixel is from the top-left of the middle square.
    fn squares_from_screen(&self, pixel: [f32; 2]) -> [f32; 2] {
        let from_middle = self.squares_from_pixels([0, 1].map(|axis| pixel[axis] - self.screen[axis] / 2.0));
        [0, 1].map(|axis| self.fraction[axis] + from_middle[axis])
    }

    /// The reverse. The middle square begins at a whole pixel.
    fn screen_from_squares(&self, squares: [f32; 2]) -> [f32; 2] {
        let (fraction, offset) = (self.pixels_from_squares(self.fraction), self.pixels_from_squares(squares));
        [0, 1].map(|axis| (self.screen[axis] / 2.0 - fraction[axis]).round() + offset[axis])
    }

    fn cell_from_squares(&self, squares: [f32; 2]) -> Point {
        let [x, y] = squares.map(|squares| Coord::from(squares.floor() as i64) << self.scale);
        &self.centre + &Point { x, y }
    }

    pub(super) fn cell_from_screen(&self, pixel: [f32; 2]) -> Point {
        let [x, y] = self.squares_from_screen(pixel);
        if !self.hexagonal || self.scale > 0 {
            return self.cell_from_squares([x, y]);
        }
        // A hexagon holds what is nearer to its centre than to any other.
        let around = [[-0.5, -0.5], [0.5, -0.5], [-0.5, 0.5], [0.5, 0.5]];
        let centres = around.map(|[across, down]| [(x + across).floor() + 0.5, (y + down).floor() + 0.5]);
        let distance = |centre: &[f32; 2]| {
            let [across, down] = self.pixels_from_squares([centre[0] - x, centre[1] - y]);
            across.hypot(down)
        };
        self.cell_from_squares(centres.into_iter().min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or([x, y]))
    }

    /// The square that holds a cell, counted from the middle one. Far off the screen, it is clamped.
    fn squares_from_cell(&self, cell: &Point) -> [f32; 2] {
        let Point { x, y } = cell - &self.centre;
        let [across, down] = self.squares().map(|far| f64::from(far + FAR_MARGIN));
        [(x, across), (y, down)].map(|(cells, far)| (cells >> self.scale).to_f64().clamp(-far, far) as f32)
    }

    /// The top-left of the square that holds a cell.
    pub(crate) fn screen_from_cell(&self, cell: &Point) -> [f32; 2] {
        self.screen_from_squares(self.squares_from_cell(cell))
    }

    /// The corners of the squares that hold a rectangle, clockwise from the top-left.
    pub(crate) fn screen_from_rect(&self, rect: &Rect) -> [[f32; 2]; 4] {
        let [left, top] = self.squares_from_cell(&rect.corner);
        let [right, bottom] = self.squares_from_cell(&rect.last()).map(|squares| squares + 1.0);
        [[left, top], [right, top], [right, bottom], [left, bottom]].map(|corner| self.screen_from_squares(corner))
    }

    /// The squares across and down that cover the screen.
    pub fn squares(&self) -> [u32; 2] {
        // A hexagon reaches out of its square.
        let spare = if self.hexagonal { 5 } else { 3 };
        self.squares_from_pixels(self.screen).map(|squares| squares as u32 + spare)
    }

    pub fn viewport(&self) -> Viewport {
        let [width, height] = self.squares();
        let corner = self.squares_from_screen([-1.0; 2]).map(|squares| squares - f32::from(self.hexagonal));
        Viewport::new(self.cell_from_squares(corner), width, height, self.scale)
    }

    /// A rectangle of the cells that are wholly on the screen.
    pub(super) fn visible(&self) -> Rect {
        let inset = self.square as f32;
        let [right, bottom] = self.screen.map(|pixels| (pixels - inset).max(inset));
        Rect::spanning(&self.cell_from_screen([right, inset]), &self.cell_from_screen([inset, bottom]))
    }

    /// Moves the picture by some pixels.
    fn shift(&mut self, pixels: [f32; 2]) {
        let moved = self.squares_from_pixels(pixels);
        let squares = [0, 1].map(|axis| self.fraction[axis] - moved[axis]);
        self.centre = self.cell_from_squares(squares);
        self.fraction = squares.map(|squares| squares - squares.floor());
        self.fitted = None;
    }

    fn look_at(&mut self, cell: &Point, fraction: [f32; 2]) {
        let [x, y] = [&cell.x, &cell.y].map(|cells| cells.clone() >> self.scale << self.scale);
        self.centre = Point { x, y };
        self.fraction = fraction;
    }

    /// Zooms in or out by one step, and keeps in place what is under the pixel.
    fn zoom_once(&mut self, inward: bool, pixel: [f32; 2]) {
        let squares = self.squares_from_screen(pixel);
        let (cell, within) = (self.cell_from_squares(squares), squares.map(|squares| squares - squares.floor()));
        match (inward, self.square, self.scale) {
            (true, _, 1..) => self.scale -= 1,
            (true, square, 0) => self.square = (square + square.div_ceil(4)).min(MAX_SQUARE),
            (false, 1, scale) => self.scale = (scale + 1).min(MAX_SCALE),
            (false, square, _) => self.square = square - square.div_ceil(5),
        }
        self.look_at(&cell, within);
        self.shift([0, 1].map(|axis| pixel[axis] - self.screen[axis] / 2.0));
    }

    pub(super) fn fit(&mut self, rect: &Rect) {
        self.fit_up_to(rect, MAX_FITTED_SQUARE);
    }

    pub(super) fn fit_board(&mut self, rect: &Rect) {
        self.fit_up_to(rect, MAX_SQUARE);
    }

    fn fit_again(&mut self) {
        if let Some((rect, largest)) = self.fitted.take() {
            self.fit_up_to(&rect, largest);
        }
    }

    fn fit_up_to(&mut self, rect: &Rect, largest: u32) {
        let room = self.screen.map(|pixels| (pixels - FITTED_MARGIN).max(1.0) as u32);
        let slant = if self.hexagonal { rect.height.clone() >> 1 } else { Count::default() };
        let lengths = [&(&rect.width + &slant), &rect.height];
        let squares =
            |axis: usize, scale: u32| u32::try_from(&(lengths[axis].clone() >> scale)).unwrap_or(u32::MAX).max(1);
        let least = (lengths[0].bits().max(lengths[1].bits()) as u32).saturating_sub(SCREEN_BITS);
        self.scale = (least..).find(|&scale| (0..2).all(|axis| squares(axis, scale) <= room[axis])).unwrap_or(least);
        let square = (room[0] / squares(0, 0)).min(room[1] / squares(1, 0));
        self.square = square.clamp(1, largest);
        let is_odd = |length: &Count| length.clone() >> 1 << 1 != *length;
        self.look_at(&rect.middle(), [&rect.width, &rect.height].map(|length| if is_odd(length) { 0.5 } else { 0.0 }));
        self.fitted = Some((rect.clone(), largest));
    }

    /// Puts a cell in the middle, with so many pixels to a cell as far as that can be, or else at the present zoom.
    pub(super) fn show(&mut self, cell: &Point, zoom: Option<f64>) {
        if let Some(zoom) = zoom {
            self.square = (zoom.round() as u32).clamp(1, MAX_SQUARE);
            self.scale = (-zoom.log2()).round() as u32;
        }
        self.look_at(cell, [0.5; 2]);
        self.fitted = None;
    }

    /// Pans as little as brings a cell onto the screen.
    pub(super) fn reveal(&mut self, cell: &Point) {
        let (pixel, square) = (self.screen_from_cell(cell), self.square as f32);
        let shortfall = [0, 1].map(|axis| pixel[axis].min(self.screen[axis] - square).max(0.0) - pixel[axis]);
        if shortfall != [0.0; 2] {
            self.look_at(cell, [0.0; 2]);
            self.shift([0, 1].map(|axis| pixel[axis] + shortfall[axis] - self.screen[axis] / 2.0));
        }
    }

    /// The pixels along a square's side.
    pub(crate) fn square(&self) -> u32 {
        self.square
    }

    /// A square is 2^this cells on a side.
    pub fn scale(&self) -> u32 {
        self.scale
    }

    pub(super) fn is_following(&self) -> bool {
        self.following
    }

    pub(super) fn toggle_following(&mut self) {
        self.following = !self.following;
    }

    /// Moves the picture as the user drags it, which ends any following.
    pub(super) fn pan(&mut self, pixels: [f32; 2]) {
        self.following = false;
        self.shift(pixels);
    }

    /// Zooms in by some steps, or out if they are negative, at a pixel or else at the middle.
    pub(super) fn zoom(&mut self, steps: i32, pixel: Option<[f32; 2]>) {
        let pixel = pixel.unwrap_or(self.screen.map(|pixels| pixels / 2.0));
        (0..steps.abs()).for_each(|_| self.zoom_once(steps > 0, pixel));
    }

    /// If it is following, pans as little as keeps the bounds on the screen, and zooms out once they no longer fit.
    pub(super) fn follow(&mut self, bounds: Option<&Rect>) {
        let Some(bounds) = bounds.filter(|_| self.following) else { return };
        let visible = self.visible();
        if bounds.width > visible.width || bounds.height > visible.height {
            // An eighth on each side leaves room to grow.
            let margin = Point::new(bounds.width.clone() >> 3, bounds.height.clone() >> 3);
            return self.fit(&Rect::spanning(&(&bounds.corner - &margin), &(&bounds.last() + &margin)));
        }
        let quarter_of_slack = |all: &Count, used: &Count| all.checked_sub(used).unwrap_or_default() >> 2;
        let margin = Point::new(
            quarter_of_slack(&visible.width, &bounds.width),
            quarter_of_slack(&visible.height, &bounds.height),
        );
        self.reveal(&(&bounds.corner - &margin));
        self.reveal(&(&bounds.last() + &margin));
    }
}
