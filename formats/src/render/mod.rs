//! Pictures of patterns: PNG, SVG and animated GIF.

mod animation;
mod canvas;
mod color;
mod encode;
mod hexagons;
mod layout;
mod options;
mod palette;

use std::io::Write;
use std::path::Path;

use animation::{Animation, KeepGoing};
use canvas::Canvas;
pub use color::Color;
use lifeboard_engine::{Count, Point, Rect, States, Universe, World};
pub use options::RenderOptions;

use crate::{Document, Error};

/// A kind of picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ImageFormat {
    /// One generation, as pixels.
    Png,
    /// One generation, as shapes.
    Svg,
    /// A looping animation.
    Gif,
}

impl ImageFormat {
    /// The format that a file's extension asks for.
    pub fn from_path(path: impl AsRef<Path>) -> Option<Self> {
        match path.as_ref().extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "png" => Some(Self::Png),
            "svg" => Some(Self::Svg),
            "gif" => Some(Self::Gif),
            _ => None,
        }
    }
}

fn padded(rect: &Rect, margin: &Count) -> Rect {
    let margin = Point::new(margin.clone(), margin.clone());
    Rect::spanning(&(&rect.corner - &margin), &(&rect.last() + &margin))
}

impl RenderOptions {
    /// Writes a picture of the document.
    pub fn render(&self, document: &Document, format: ImageFormat, out: impl Write) -> Result<(), Error> {
        self.render_while(document, format, out, |_| true)
    }

    /// As [`RenderOptions::render`]. `keep_going` is often told the share of the work that is done; if it declines, the
    /// result is an error of the kind [`ErrorKind::Cancelled`](crate::ErrorKind::Cancelled).
    pub fn render_while(
        &self,
        document: &Document,
        format: ImageFormat,
        out: impl Write,
        mut keep_going: impl FnMut(f64) -> bool,
    ) -> Result<(), Error> {
        let world = &document.world;
        if format == ImageFormat::Gif {
            let (animation, canvas) = Animation::plan(world, self, &mut keep_going)?;
            return encode::write_gif(&canvas, self.delay, out, |visit| {
                animation.for_each_frame(&mut keep_going, |_, cells| visit(cells))
            });
        }
        let mut universe = Universe::with_tuning(world.clone(), self.tuning.clone())?;
        animation::advance(&mut universe, &self.generations, |generation| {
            keep_going(
                generation.checked_sub(world.generation()).unwrap_or_default().to_f64() / self.generations.to_f64(),
            )
        })?;
        let last = universe.world()?;
        self.write_one(&self.canvas(world, || Ok(last.pattern().bounds()))?, last.states(), document, format, out)
    }

    /// As [`RenderOptions::render_while`] for a GIF, but hands each frame to `deliver` as a picture of its own, with its
    /// generation.
    pub fn render_frames(
        &self,
        document: &Document,
        format: ImageFormat,
        mut keep_going: impl FnMut(f64) -> bool,
        mut deliver: impl FnMut(&Count, &[u8]) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let keep_going: KeepGoing = &mut keep_going;
        let (animation, canvas) = Animation::plan(&document.world, self, keep_going)?;
        animation.for_each_frame(keep_going, |generation, cells| {
            let mut picture = Vec::new();
            self.write_one(&canvas, cells, document, format, &mut picture)?;
            deliver(generation, &picture)
        })
    }

    /// The canvas for a world. Only if neither a view nor a board decides are the `bounds` of its cells asked for.
    fn canvas(&self, world: &World, bounds: impl FnOnce() -> Result<Option<Rect>, Error>) -> Result<Canvas, Error> {
        let topology = world.topology();
        if let Some(rect) = self.view.clone().or(topology.size().map(|size| size.rect())) {
            return Canvas::new(&rect, [false; 2], world.rule(), self);
        }
        let bounds = bounds()?.unwrap_or_else(|| Rect::new(Point::default(), 1u8, 1u8));
        let open = topology.lengths().map(|length| length.is_none());
        Canvas::new(&topology.widen(padded(&bounds, &self.margin.into())), open, world.rule(), self)
    }

    fn write_one(
        &self,
        canvas: &Canvas,
        cells: &States,
        document: &Document,
        format: ImageFormat,
        out: impl Write,
    ) -> Result<(), Error> {
        match format {
            ImageFormat::Png => encode::write_png(canvas, cells, out),
            ImageFormat::Svg => encode::write_svg(canvas, cells, document.name.as_deref(), out),
            ImageFormat::Gif => encode::write_gif(canvas, self.delay, out, |visit| visit(cells)),
        }
    }
}
