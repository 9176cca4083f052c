//! Which cells are on the screen. Screen positions are physical pixels from the top-left of the canvas.
//!
//! The board is shown in squares. Zoomed in, a square is one cell and several pixels wide; zoomed out, it is one pixel
//! and a block of 2^scale cells.

use lifeboard_engine::{Coord, Count, Point, Rect, Viewport};

const LARGEST_SQUARE: u32 = 64;
/// Fitting a tiny pattern stops here.
const LARGEST_FITTED_SQUARE: u32 = 24;
const LARGEST_SCALE: u32 = 100_000;
/// The pixels that a fitted pattern leaves free across the screen.
const FITTED_MARGIN: f32 = 16.0;
/// No screen is 2^this pixels across.
const SCREEN_BITS: u32 = 16;
/// So many squares are far off the screen.
const FAR: f64 = 1e5;

#[derive(Clone, PartialEq)]
pub struct Camera {
    screen: [f32; 2],
    /// The top-left cell of the square in the middle of the screen, and where within that square the middle is.
    centre: Point,
    fraction: [f32; 2],
    /// The pixels along a square's side.
    square: u32,
    scale: u32,
    /// What was fitted, until the user moves the view. A change of the window's size fits it again.
    fitted: Option<Rect>,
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
            fitted: None,
            following: false,
        }
    }
}

/// The middle cell of a rectangle.
pub(super) fn middle(rect: &Rect) -> Point {
    &rect.corner + &Point::new(rect.width.clone() >> 1, rect.height.clone() >> 1)
}

impl Camera {
    pub(super) fn resize(&mut self, screen: [f32; 2]) {
        if std::mem::replace(&mut self.screen, screen) != screen
            && let Some(rect) = self.fitted.take()
        {
            self.fit(&rect);
        }
    }

    /// How many squares a pixel is from the top-left of the middle square.
    fn squares_from_screen(&self, pixel: [f32; 2]) -> [f32; 2] {
        [0, 1].map(|axis| self.fraction[axis] + (pixel[axis] - self.screen[axis] / 2.0) / self.square as f32)
    }

    fn cell_from_squares(&self, squares: [f32; 2]) -> Point {
        let [x, y] = squares.map(|squares| Coord::from(squares.floor() as i64) << self.scale);
        &self.centre + &Point { x, y }
    }

    pub(crate) fn cell_from_screen(&self, pixel: [f32; 2]) -> Point {
        self.cell_from_squares(self.squares_from_screen(pixel))
    }

    /// The top-left of the square that holds a cell. Far off the screen, it is only said to be far.
    pub(crate) fn screen_from_cell(&self, cell: &Point) -> [f32; 2] {
        let Point { x, y } = cell - &self.centre;
        let squares = [x, y].map(|cells| (cells >> self.scale).to_f64().clamp(-FAR, FAR) as f32);
        [0, 1].map(|axis| {
            (self.screen[axis] / 2.0 - self.fraction[axis] * self.square as f32).round()
                + squares[axis] * self.square as f32
        })
    }

    /// The top-left and the bottom-right of the squares that hold a rectangle.
    pub(crate) fn screen_from_rect(&self, rect: &Rect) -> [[f32; 2]; 2] {
        [
            self.screen_from_cell(&rect.corner),
            self.screen_from_cell(&rect.last()).map(|pixel| pixel + self.square as f32),
        ]
    }

    /// The squares across and down that cover the screen.
    pub fn squares(&self) -> [u32; 2] {
        self.screen.map(|pixels| pixels as u32 / self.square + 3)
    }

    pub fn viewport(&self) -> Viewport {
        let [width, height] = self.squares();
        Viewport::new(self.cell_from_screen([-1.0; 2]), width, height, self.scale)
    }

    /// The cells that are wholly on the screen.
    pub(super) fn visible(&self) -> Rect {
        let inset = self.square as f32;
        Rect::spanning(
            &self.cell_from_screen([inset; 2]),
            &self.cell_from_screen(self.screen.map(|pixels| (pixels - inset).max(inset))),
        )
    }

    /// Moves the picture by some pixels.
    fn shift(&mut self, pixels: [f32; 2]) {
        let squares = [0, 1].map(|axis| self.fraction[axis] - pixels[axis] / self.square as f32);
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
            (true, square, 0) => self.square = (square + square.div_ceil(4)).min(LARGEST_SQUARE),
            (false, 1, scale) => self.scale = (scale + 1).min(LARGEST_SCALE),
            (false, square, _) => self.square = square - square.div_ceil(5),
        }
        self.look_at(&cell, within);
        self.shift([0, 1].map(|axis| pixel[axis] - self.screen[axis] / 2.0));
    }

    pub(super) fn fit(&mut self, rect: &Rect) {
        let room = self.screen.map(|pixels| (pixels - FITTED_MARGIN).max(1.0) as u32);
        let lengths = [&rect.width, &rect.height];
        let squares =
            |axis: usize, scale: u32| u32::try_from(&(lengths[axis].clone() >> scale)).unwrap_or(u32::MAX).max(1);
        let least = (rect.width.bits().max(rect.height.bits()) as u32).saturating_sub(SCREEN_BITS);
        self.scale = (least..).find(|&scale| (0..2).all(|axis| squares(axis, scale) <= room[axis])).unwrap_or(least);
        let square = (room[0] / squares(0, 0)).min(room[1] / squares(1, 0));
        self.square = square.clamp(1, LARGEST_FITTED_SQUARE);
        let is_odd = |length: &Count| length.clone() >> 1 << 1 != *length;
        self.look_at(&middle(rect), lengths.map(|length| if is_odd(length) { 0.5 } else { 0.0 }));
        self.fitted = Some(rect.clone());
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
