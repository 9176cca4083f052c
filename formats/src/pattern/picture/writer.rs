//! Writes grids, boards and plaintext.

use std::io::Write;

use lifeboard_engine::{Point, Rect, Size, World};

use crate::pattern::rows::ByteMarks;
use crate::pattern::size::check_rect;
use crate::text::notes;
use crate::{Document, Error, Format};

/// The rectangle that a picture of the world shows: its board, or else its bounds. It is checked against the limits.
fn area(world: &World, format: Format) -> Result<(Point, Size), Error> {
    let rect = world.extent().unwrap_or_else(|| Rect::new(Point::default(), 1u8, 1u8));
    check_rect(&rect, format)?;
    Ok((rect.corner.clone(), Size::of(&rect)?))
}

fn write_rows(
    world: &World,
    (corner, size): (Point, Size),
    marks: ByteMarks,
    out: &mut impl Write,
) -> Result<(), Error> {
    let (table, width) = (marks.table(), size.width() as usize);
    let mut text = vec![[0; 8]; width / 8 + 1];
    world.pattern().for_each_row(&corner, size, |words| {
        for (text, word) in text.chunks_mut(8).zip(words) {
            text.iter_mut().zip(word.to_le_bytes()).for_each(|(eight, byte)| *eight = table[usize::from(byte)]);
        }
        let text = &mut text.as_flattened_mut()[..=width];
        text[width] = b'\n';
        Ok(out.write_all(text)?)
    })
}

pub(crate) fn write(document: &Document, format: Format, numbered: bool, out: &mut impl Write) -> Result<(), Error> {
    let area = area(&document.world, format)?;
    if format == Format::Cells {
        if !notes::write_labelled(out, "!", document, numbered)? {
            // Without it, a pattern of dots would read back as a board.
            writeln!(out, "!")?;
        }
    } else if numbered {
        notes::write_generation(out, "# ", document)?;
    }
    let [dead, alive] = *match format {
        Format::Grid => b"01",
        Format::Board => b".@",
        _ => b".O",
    };
    write_rows(&document.world, area, ByteMarks { dead, alive }, out)
}
