//! PNG and SVG.

use std::io::{self, BufWriter, Write};

use lifeboard_engine::Pattern;

use super::canvas::{Canvas, GRID, SHADES};
use crate::Error;

pub(super) fn write_png(canvas: &Canvas, pattern: &Pattern, out: impl Write) -> Result<(), Error> {
    let [width, height] = canvas.size();
    let mut encoder = png::Encoder::new(out, width, height);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(canvas.palette_bytes());
    let write = || {
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&canvas.pixels(pattern))?;
        writer.finish()
    };
    write().map_err(|error| {
        if let png::EncodingError::IoError(error) = error { error } else { io::Error::other(error) }.into()
    })
}

/// Text as XML content. XML has no way to write most control characters, nor the last two of the basic plane.
fn escaped(text: &str) -> String {
    let text = text.replace(|mark: char| mark.is_control() || matches!(mark, '\u{fffe}' | '\u{ffff}'), " ");
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

pub(super) fn write_svg(canvas: &Canvas, pattern: &Pattern, title: Option<&str>, out: impl Write) -> Result<(), Error> {
    let mut out = BufWriter::new(out);
    let ([width, height], side, palette) = (canvas.size(), canvas.square as usize, canvas.palette);
    let size = format!(r#"width="{width}" height="{height}""#);
    writeln!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" {size} viewBox="0 0 {width} {height}" shape-rendering="crispEdges">"#
    )?;
    title.iter().try_for_each(|title| writeln!(out, "<title>{}</title>", escaped(title)))?;
    writeln!(out, r#"<rect {size} fill="{}"/>"#, palette[0])?;
    let squares = canvas.squares(pattern);
    for shade in (1..=SHADES).filter(|shade| squares.contains(shade)) {
        write!(out, r#"<path fill="{}" d=""#, palette[usize::from(shade)])?;
        for (y, row) in squares.chunks(canvas.columns as usize).enumerate() {
            let mut x = 0;
            for run in row.chunk_by(|a, b| a == b) {
                if run[0] == shade {
                    write!(out, "M{} {}h{length}v{side}h-{length}z", x * side, y * side, length = run.len() * side)?;
                }
                x += run.len();
            }
        }
        writeln!(out, r#""/>"#)?;
    }
    if canvas.grid {
        write!(out, r#"<path stroke="{}" d=""#, palette[usize::from(GRID)])?;
        (0..width).step_by(side).try_for_each(|x| write!(out, "M{x}.5 0V{height}"))?;
        (0..height).step_by(side).try_for_each(|y| write!(out, "M0 {y}.5H{width}"))?;
        writeln!(out, r#""/>"#)?;
    }
    writeln!(out, "</svg>")?;
    Ok(out.flush()?)
}
