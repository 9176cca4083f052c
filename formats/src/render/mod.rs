//! Pictures of patterns: PNG, SVG and animated GIF.

mod canvas;
mod color;
mod hexagons;
mod layout;
mod options;
mod palette;
mod shot;
mod still;

use std::io::{self, BufWriter, Write};
use std::path::Path;

use canvas::Canvas;
pub use color::Color;
use lifeboard_engine::{Count, Point, Rect, States, Universe, World};
pub use options::RenderOptions;
use shot::{KeepGoing, Shot};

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

fn gif_error(error: gif::EncodingError) -> Error {
    if let gif::EncodingError::Io(error) = error { error } else { io::Error::other(error) }.into()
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
            let (shot, canvas) = Shot::plan(world, self, &mut keep_going)?;
            return self.write_gif(&canvas, out, |visit| shot.for_each_frame(&mut keep_going, |_, cells| visit(cells)));
        }
        let mut universe = Universe::with_tuning(world.clone(), self.tuning.clone())?;
        shot::advance(&mut universe, &self.generations, |generation| {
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
        let (shot, canvas) = Shot::plan(&document.world, self, keep_going)?;
        shot.for_each_frame(keep_going, |generation, cells| {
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
            ImageFormat::Png => still::write_png(canvas, cells, out),
            ImageFormat::Svg => still::write_svg(canvas, cells, document.name.as_deref(), out),
            ImageFormat::Gif => self.write_gif(canvas, out, |visit| visit(cells)),
        }
    }

    /// Writes each of the cells that `for_each` visits as a frame.
    fn write_gif(
        &self,
        canvas: &Canvas,
        out: impl Write,
        for_each: impl FnOnce(&mut dyn FnMut(&States) -> Result<(), Error>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let [width, height] = canvas.size.map(|length| length as u16);
        let mut encoder =
            gif::Encoder::new(BufWriter::new(out), width, height, &canvas.palette_bytes()).map_err(gif_error)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(gif_error)?;
        // Browsers slow down anything quicker than two hundredths.
        let delay = (self.delay.as_millis() / 10).clamp(2, u16::MAX.into()) as u16;
        let mut frame = gif::Frame { width, height, delay, ..gif::Frame::default() };
        if canvas.is_transparent {
            frame.transparent = Some(0);
            frame.dispose = gif::DisposalMethod::Background;
        }
        for_each(&mut |cells| {
            frame.buffer = canvas.pixels(cells).into();
            encoder.write_frame(&frame).map_err(gif_error)
        })?;
        Ok(encoder.into_inner().map_err(gif_error)?.flush()?)
    }
}
