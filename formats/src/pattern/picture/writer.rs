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

/// Writes a grid of states: bare digits, or numbers between commas if the rule has over ten.
fn write_numbers(world: &World, (corner, size): (Point, Size), out: &mut impl Write) -> Result<(), Error> {
    let (width, has_commas, mut number) = (size.width(), world.rule().states() > 10, itoa::Buffer::new());
    let mut written = 0;
    let mut fill_to = |end: u64, state: u8| {
        let digits = number.format(state).as_bytes();
        for cell in written..end {
            let ends_row = (cell + 1) % width == 0;
            // Alone on its line, a number would be read as several digits.
            let comma: &[u8] = if has_commas && (!ends_row || width == 1) { b"," } else { b"" };
            [digits, comma, if ends_row { b"\n" } else { b"" }].iter().try_for_each(|text| out.write_all(text))?;
        }
        written = end;
        Ok::<(), Error>(())
    };
    let margin = &world.pattern().bounds().unwrap_or_default().corner - &corner;
    let [left, top] = [margin.x, margin.y].map(|margin| u64::try_from(&margin).expect("the cells lie within the area"));
    world.states().for_each_run(|run, state| {
        let start = (top + run.y) * width + left + run.x;
        fill_to(start, 0)?;
        fill_to(start + run.length, state)
    })?;
    fill_to(width * size.height(), 0)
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
    if document.world.states().planes().len() > 1 {
        return write_numbers(&document.world, area, out);
    }
    let [dead, alive] = *match format {
        Format::Grid => b"01",
        Format::Board => b".@",
        _ => b".O",
    };
    write_rows(&document.world, area, ByteMarks { dead, alive }, out)
}
