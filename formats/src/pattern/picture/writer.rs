//! Writes grids, boards, plaintext, CSV and JSON.

use std::io::Write;

use lifeboard_engine::{Rect, Size, World};

use crate::pattern::rows::{ByteMarks, for_each_row_of_states};
use crate::pattern::size::checked_extent;
use crate::text::notes;
use crate::{Document, Error, Format};

fn write_marks(world: &World, rect: &Rect, [dead, alive]: [u8; 2], out: &mut impl Write) -> Result<(), Error> {
    let size = Size::of(rect)?;
    let (table, width) = (ByteMarks { dead, alive }.table(), size.width() as usize);
    let mut text = vec![[0; 8]; width / 8 + 1];
    world.pattern().for_each_row(&rect.corner, size, |words| {
        for (text, word) in text.chunks_mut(8).zip(words) {
            text.iter_mut().zip(word.to_le_bytes()).for_each(|(eight, byte)| *eight = table[usize::from(byte)]);
        }
        let text = &mut text.as_flattened_mut()[..=width];
        text[width] = b'\n';
        Ok(out.write_all(text)?)
    })
}

/// What stands around the numbers of a table.
struct Punctuation {
    start: &'static str,
    between_cells: &'static str,
    between_rows: &'static str,
    end: &'static str,
}

const DIGITS: Punctuation = Punctuation { start: "", between_cells: "", between_rows: "\n", end: "\n" };
const COMMAS: Punctuation = Punctuation { between_cells: ",", ..DIGITS };
/// Alone on its line, a number would be read as several digits.
const ONE_COLUMN: Punctuation = Punctuation { between_rows: ",\n", end: ",\n", ..DIGITS };
const LISTS: Punctuation = Punctuation { start: "[[", between_cells: ",", between_rows: "],\n [", end: "]]\n" };
const LISTS_ON_A_LINE: Punctuation = Punctuation { between_rows: "],[", ..LISTS };

fn write_numbers(world: &World, rect: &Rect, punctuation: Punctuation, out: &mut impl Write) -> Result<(), Error> {
    let (mut text, mut number, mut before_row) = (String::new(), itoa::Buffer::new(), punctuation.start);
    for_each_row_of_states(world.states(), rect, |row| {
        let mut before = std::mem::replace(&mut before_row, punctuation.between_rows);
        text.clear();
        for &state in row {
            text.extend(before.chars().chain(number.format(state).chars()));
            before = punctuation.between_cells;
        }
        Ok(out.write_all(text.as_bytes())?)
    })?;
    Ok(out.write_all(punctuation.end.as_bytes())?)
}

pub(crate) fn write(document: &Document, format: Format, numbered: bool, out: &mut impl Write) -> Result<(), Error> {
    let (world, rect) = (&document.world, &checked_extent(&document.world, format)?);
    if format == Format::Cells {
        if !notes::write_labelled(out, "!", document, numbered)? {
            // Without it, a pattern of dots would read back as a board.
            writeln!(out, "!")?;
        }
    } else if numbered && format != Format::Json {
        notes::write_generation(out, "# ", document)?;
    }
    let has_states = world.states().planes().len() > 1;
    let has_long_numbers = has_states && world.rule().states() > 10;
    match format {
        Format::Json => write_numbers(world, rect, if numbered { LISTS_ON_A_LINE } else { LISTS }, out),
        _ if has_long_numbers && rect.width == 1u8.into() => write_numbers(world, rect, ONE_COLUMN, out),
        _ if has_long_numbers || format == Format::Csv => write_numbers(world, rect, COMMAS, out),
        _ if has_states => write_numbers(world, rect, DIGITS, out),
        Format::Grid => write_marks(world, rect, *b"01", out),
        Format::Board => write_marks(world, rect, *b".@", out),
        _ => write_marks(world, rect, *b".O", out),
    }
}
