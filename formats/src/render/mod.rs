//! Pictures of patterns: PNG, SVG and animated GIF.

mod animation;
mod canvas;
mod encode;
mod hexagons;
mod options;
mod palette;
mod raster;

use std::io::Write;
use std::path::Path;

use animation::Animation;
use canvas::Canvas;
use lifeboard_engine::{Count, Pattern, Point, Rect, World};
pub use options::RenderOptions;
use strum::{IntoStaticStr, VariantArray};

pub use crate::color::Color;
use crate::document::Document;
use crate::error::Error;

/// A kind of picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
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
        let extension = path.as_ref().extension()?;
        Self::VARIANTS.iter().copied().find(|format| extension.eq_ignore_ascii_case(<&str>::from(format)))
    }
}

impl RenderOptions {
    /// Writes a picture of the document.
    pub fn render(&self, document: &Document, format: ImageFormat, out: impl Write) -> Result<(), Error> {
        let world = &document.world;
        if format == ImageFormat::Gif {
            let (animation, canvas) = Animation::plan(world, self)?;
            return encode::write_gif(&canvas, self.delay, out, |visit| {
                animation.for_each_frame(|_, cells| visit(cells))
            });
        }
        let last = world.advance_with(self.generations.clone(), &self.tuning)?;
        self.write_one(&self.canvas(world, || Ok(last.pattern().bounds()))?, last.pattern(), document, format, out)
    }

    /// Draws the frames of an animation, and hands each to `deliver` as a picture of its own, with its
    /// generation.
    pub fn render_frames(
        &self,
        document: &Document,
        format: ImageFormat,
        mut deliver: impl FnMut(&Count, &[u8]) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let (animation, canvas) = Animation::plan(&document.world, self)?;
        animation.for_each_frame(|generation, cells| {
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
        Canvas::new(&topology.widen(bounds.padded(self.margin)), open, world.rule(), self)
    }

    fn write_one(
        &self,
        canvas: &Canvas,
        cells: &Pattern,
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
