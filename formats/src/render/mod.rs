//! Pictures of patterns: PNG, SVG and animated GIF.

mod canvas;
mod color;
mod hexagons;
mod options;
mod palette;
mod still;

use std::io::{self, BufWriter, Write};
use std::path::Path;

use canvas::Canvas;
pub use color::Color;
use lifeboard_engine::{Count, Point, Rect, States, Universe, World};
pub use options::RenderOptions;

use crate::{Document, Error, ErrorKind};

/// Not counting the start.
const MOST_FRAMES: u32 = 10_000;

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

/// What a picture shows of a world whose cells lie within `bounds`.
fn subject(world: &World, bounds: Option<Rect>, margin: u64) -> Rect {
    let margin = Point::new(margin, margin);
    let bounds = bounds.unwrap_or_else(|| Rect::new(Point::default(), 1u8, 1u8));
    world.topology().widen(Rect::spanning(&(&bounds.corner - &margin), &(&bounds.last() + &margin)))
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
    /// result is an error of the kind [`ErrorKind::Cancelled`].
    pub fn render_while(
        &self,
        document: &Document,
        format: ImageFormat,
        out: impl Write,
        mut keep_going: impl FnMut(f64) -> bool,
    ) -> Result<(), Error> {
        if format == ImageFormat::Gif {
            return self.write_gif(&document.world, out, &mut keep_going);
        }
        let mut last = States::default();
        self.play(&document.world, &self.generations, &mut keep_going, |universe| {
            last = universe.world()?.states().clone();
            Ok(())
        })?;
        let canvas =
            Canvas::new(&subject(&document.world, last.pattern().bounds(), self.margin), document.world.rule(), self)?;
        match format {
            ImageFormat::Svg => still::write_svg(&canvas, &last, document.name.as_deref(), out),
            _ => still::write_png(&canvas, &last, out),
        }
    }

    /// Calls `visit` at the start, after each `every` generations, and at the end.
    fn play(
        &self,
        world: &World,
        every: &Count,
        keep_going: &mut dyn FnMut(f64) -> bool,
        mut visit: impl FnMut(&mut Universe) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let mut universe = Universe::with_tuning(world.clone(), self.tuning.clone())?;
        let end = world.generation() + &self.generations;
        let left = |generation: &Count| end.checked_sub(generation).unwrap_or_default();
        visit(&mut universe)?;
        while *universe.generation() < end {
            let step = left(universe.generation()).min(every.clone());
            if universe.advance_while(step.clone(), |generation| {
                keep_going(1.0 - left(generation).to_f64() / self.generations.to_f64())
            })? < step
            {
                return Err(Error::new(ErrorKind::Cancelled, "the picture was cancelled"));
            }
            visit(&mut universe)?;
        }
        Ok(())
    }

    fn write_gif(&self, world: &World, out: impl Write, keep_going: &mut dyn FnMut(f64) -> bool) -> Result<(), Error> {
        if self.generations > &self.every * &MOST_FRAMES.into() {
            return Err(Error::too_large(
                "the animation would be over the limit of 10,000 frames after the first; show only every so many generations",
            ));
        }
        // On an endless surface, a first run finds how much room the animation needs.
        let mut room: Option<Rect> = None;
        if world.topology().size().is_none() {
            self.play(world, &self.every, &mut |share| keep_going(share / 4.0), |universe| {
                if let Some(bounds) = universe.bounds()? {
                    room = Some(room.as_ref().map_or(bounds.clone(), |room| room.union(&bounds)));
                }
                Ok(())
            })?;
        }
        let canvas = Canvas::new(&subject(world, room, self.margin), world.rule(), self)?;
        let [width, height] = canvas.size().map(|length| length as u16);
        let mut encoder =
            gif::Encoder::new(BufWriter::new(out), width, height, &canvas.palette_bytes()).map_err(gif_error)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(gif_error)?;
        // Browsers slow down anything quicker than two hundredths.
        let delay = (self.delay.as_millis() / 10).clamp(2, u16::MAX.into()) as u16;
        self.play(world, &self.every, &mut |share| keep_going(0.25 + 0.75 * share), |universe| {
            let buffer = canvas.pixels(universe.world()?.states()).into();
            encoder
                .write_frame(&gif::Frame { width, height, delay, buffer, ..gif::Frame::default() })
                .map_err(gif_error)
        })?;
        Ok(encoder.into_inner().map_err(gif_error)?.flush()?)
    }
}
