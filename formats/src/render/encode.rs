//! Writes a canvas as PNG, GIF or SVG.

use std::io::{self, BufWriter, Write};
use std::time::Duration;

use lifeboard_engine::Pattern;

use super::canvas::Canvas;
use super::hexagons::Hexagons;
use crate::error::Error;

pub(super) fn write_png(canvas: &Canvas, cells: &Pattern, out: impl Write) -> Result<(), Error> {
    let [width, height] = canvas.size;
    let mut encoder = png::Encoder::new(out, width, height);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(canvas.palette_bytes());
    if canvas.is_transparent {
        encoder.set_trns(&[0][..]);
    }
    let write = || {
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&canvas.pixels(cells))?;
        writer.finish()
    };
    write().map_err(|error| {
        if let png::EncodingError::IoError(error) = error { error } else { io::Error::other(error) }.into()
    })
}

fn gif_error(error: gif::EncodingError) -> Error {
    if let gif::EncodingError::Io(error) = error { error } else { io::Error::other(error) }.into()
}

/// Writes each of the cells that `for_each` visits as a frame.
pub(super) fn write_gif(
    canvas: &Canvas,
    delay: Duration,
    out: impl Write,
    for_each: impl FnOnce(&mut dyn FnMut(&Pattern) -> Result<(), Error>) -> Result<(), Error>,
) -> Result<(), Error> {
    let [width, height] = canvas.size.map(|length| length as u16);
    let mut encoder =
        gif::Encoder::new(BufWriter::new(out), width, height, &canvas.palette_bytes()).map_err(gif_error)?;
    encoder.set_repeat(gif::Repeat::Infinite).map_err(gif_error)?;
    // Browsers slow down anything quicker than two hundredths.
    let delay = (delay.as_millis() / 10).clamp(2, u16::MAX.into()) as u16;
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

/// Text as XML content. XML has no way to write most control characters, nor the last two of the basic plane.
fn escaped(text: &str) -> String {
    let text = text.replace(|mark: char| mark.is_control() || matches!(mark, '\u{fffe}' | '\u{ffff}'), " ");
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

/// The first row's outlines are written once, and each other row refers to them.
fn write_hexagonal_grid(canvas: &Canvas, hexagons: &Hexagons, out: &mut impl Write) -> io::Result<()> {
    let row: String = (0..canvas.raster.columns as usize).map(|column| hexagons.outline(column, 0)).collect();
    writeln!(out, r#"<path id="row" fill="none" stroke="{}" d="{row}"/>"#, canvas.palette.line_color())?;
    for [x, y] in (1..canvas.raster.rows as usize).map(|row| hexagons.offset_of(row)) {
        writeln!(out, r##"<use href="#row" x="{x}" y="{y}"/>"##)?;
    }
    Ok(())
}

pub(super) fn write_svg(canvas: &Canvas, cells: &Pattern, title: Option<&str>, out: impl Write) -> Result<(), Error> {
    let mut out = BufWriter::new(out);
    let (raster, palette) = (canvas.raster, &canvas.palette.entries);
    let ([width, height], [left, top], side) = (canvas.size, canvas.origin(), raster.square as usize);
    let size = format!(r#"width="{width}" height="{height}""#);
    let edges = if raster.hexagons().is_some() { "geometricPrecision" } else { "crispEdges" };
    writeln!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" {size} viewBox="{left} {top} {width} {height}" shape-rendering="{edges}">"#
    )?;
    if let Some(title) = title {
        writeln!(out, "<title>{}</title>", escaped(title))?;
    }
    if !canvas.is_transparent {
        let place = if [left, top] == [0, 0] { String::new() } else { format!(r#"x="{left}" y="{top}" "#) };
        writeln!(out, r#"<rect {place}{size} fill="{}"/>"#, palette[0])?;
    }
    let squares = canvas.squares(cells);
    for shade in (1..canvas.palette.lines()).filter(|shade| squares.contains(shade)) {
        write!(out, r#"<path fill="{}" d=""#, palette[usize::from(shade)])?;
        for (y, row) in squares.chunks(raster.columns as usize).enumerate() {
            let mut x = 0;
            for run in row.chunk_by(|a, b| a == b) {
                match raster.hexagons() {
                    _ if run[0] != shade => {}
                    Some(hexagons) => (x..x + run.len()).try_for_each(|x| write!(out, "{}", hexagons.outline(x, y)))?,
                    None => {
                        write!(out, "M{} {}h{length}v{side}h-{length}z", x * side, y * side, length = run.len() * side)?
                    }
                }
                x += run.len();
            }
        }
        writeln!(out, r#""/>"#)?;
    }
    if let Some(hexagons) = raster.hexagons().filter(|_| raster.grid) {
        write_hexagonal_grid(canvas, &hexagons, &mut out)?;
    } else if raster.grid {
        let [width, height] = raster.size();
        write!(out, r#"<path stroke="{}" d=""#, canvas.palette.line_color())?;
        (0..width).step_by(side).try_for_each(|x| write!(out, "M{x}.5 0V{height}"))?;
        (0..height).step_by(side).try_for_each(|y| write!(out, "M0 {y}.5H{width}"))?;
        writeln!(out, r#""/>"#)?;
    }
    writeln!(out, "</svg>")?;
    Ok(out.flush()?)
}
