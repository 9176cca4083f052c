//! The options of a picture.

use std::time::Duration;

use lifeboard_engine::{Count, Rect, Tuning};

use crate::color::Color;

/// How a picture looks. It shows a board whole, and a pattern of the plane with a margin. The cells of a hexagonal rule
/// are hexagons. An animation shows where something happens, and lets spaceships that leave it fly out of the picture.
///
/// ```
/// use lifeboard_formats::render::{ImageFormat, RenderOptions};
///
/// let glider = lifeboard_formats::read(&b"bo$2bo$3o!"[..])?.document;
/// let options = RenderOptions { generations: 8u8.into(), cell_size: Some(4), ..RenderOptions::default() };
/// let mut gif = Vec::new();
/// options.render(&glider, ImageFormat::Gif, &mut gif)?;
/// assert!(gif.starts_with(b"GIF89a"));
/// # Ok::<(), lifeboard_formats::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct RenderOptions {
    /// The pixels along a cell's side. By default a small pattern is enlarged, and a large one is reduced to at most 2048
    /// pixels, shaded by density.
    pub cell_size: Option<u32>,
    /// Whether lines part the cells. By default they do where cells are large enough.
    pub grid: Option<bool>,
    /// The colour of live cells.
    pub alive: Color,
    /// The colour of dead cells.
    pub dead: Color,
    /// Whether the colours that a rule gives to dead and live cells replace those two.
    pub rule_colors: bool,
    /// The colour of the lines. By default it is near that of dead cells.
    pub grid_color: Option<Color>,
    /// The dead cells around a pattern of the plane.
    pub margin: u64,
    /// A GIF shows this many generations after the start; a PNG or SVG shows the last of them.
    pub generations: Count,
    /// The generations from one frame of a GIF to the next.
    pub every: Count,
    /// How long each frame of a GIF is shown, to the hundredth of a second.
    pub delay: Duration,
    /// The width and height of the picture in pixels. It then has the largest cells that fit, whatever
    /// [`RenderOptions::cell_size`] says.
    pub fit: Option<[u32; 2]>,
    /// The cells to show, in place of a frame that suits the pattern.
    pub view: Option<Rect>,
    /// Whether the frame of an animation moves along with a spaceship or a puffer, or else with the middle of the bounds.
    pub follow: bool,
    /// Whether an animation is one period that repeats without a seam, in place of [`RenderOptions::generations`]. The
    /// pattern must be an object, a gun or a puffer, and is followed if it moves.
    pub seamless: bool,
    /// Whether dead cells are transparent.
    pub transparent: bool,
    /// How the generations are computed.
    pub tuning: Tuning,
}

impl Default for RenderOptions {
    fn default() -> Self {
        Self {
            cell_size: None,
            grid: None,
            alive: Color([0x16, 0x20, 0x33]),
            dead: Color([0xff; 3]),
            rule_colors: true,
            grid_color: None,
            margin: 1,
            generations: Count::default(),
            every: 1u8.into(),
            delay: Duration::from_millis(100),
            fit: None,
            view: None,
            follow: false,
            seamless: false,
            transparent: false,
            tuning: Tuning::default(),
        }
    }
}
