//! Rows with one character for each cell, which four formats share.

use std::io::Write;

use lifeboard_engine::{Count, Point, Rect, Size, World};
use wide::u8x16;

use crate::lines::{Line, is_blank};
use crate::write::check_size;
use crate::{Error, Format, limits};

/// The characters for a dead and a live cell.
#[derive(Clone, Copy)]
pub(crate) struct Marks {
    pub(crate) dead: u8,
    pub(crate) alive: u8,
}

impl Marks {
    /// Packs a row into `words`, if it holds nothing but these two marks.
    #[inline]
    pub(crate) fn pack(self, row: &[u8], words: &mut Vec<u64>) -> bool {
        let (dead, alive, mut valid) = (u8x16::splat(self.dead), u8x16::splat(self.alive), u8x16::splat(!0));
        let mut pack = |cells: &[u8; 64]| {
            let mut word = 0;
            for (index, &sixteen) in cells.as_chunks().0.iter().enumerate() {
                let marks = u8x16::from_array(sixteen);
                valid &= marks.simd_eq(dead) | marks.simd_eq(alive);
                word |= u64::from(marks.simd_eq(alive).to_bitmask()) << (16 * index);
            }
            word
        };
        let (whole, rest) = row.as_chunks();
        words.clear();
        words.extend(whole.iter().map(&mut pack));
        if !rest.is_empty() {
            let mut padded = [self.dead; 64];
            padded[..rest.len()].copy_from_slice(rest);
            words.push(pack(&padded));
        }
        valid.all()
    }

    /// The marks for each byte of cells.
    pub(crate) fn table(self) -> [[u8; 8]; 256] {
        std::array::from_fn(|byte| {
            std::array::from_fn(|bit| if (byte >> bit) & 1 != 0 { self.alive } else { self.dead })
        })
    }
}

/// Adds a cell to a row that has `length` so far.
pub(crate) fn push_cell(words: &mut Vec<u64>, length: &mut u64, alive: bool) {
    words.resize((*length / 64 + 1) as usize, 0);
    words[(*length / 64) as usize] |= u64::from(alive) << (*length % 64);
    *length += 1;
}

/// Packs a row of dots and any of the `alive` marks, the usual one first, and returns its length. With `spaced`, blanks
/// between the cells are passed over.
pub(crate) fn read_row(line: Line, alive: &str, spaced: bool, words: &mut Vec<u64>) -> Result<u64, Error> {
    if alive.bytes().any(|alive| Marks { dead: b'.', alive }.pack(line.text.as_bytes(), words)) {
        return Ok(line.text.len() as u64);
    }
    let mut length = 0;
    words.clear();
    for (offset, mark) in line.text.char_indices().filter(|&(_, mark)| !(spaced && is_blank(mark))) {
        if mark != '.' && !alive.contains(mark) {
            return Err(line.unexpected(offset, &format!("a cell (. or {})", &alive[..1])));
        }
        push_cell(words, &mut length, mark != '.');
    }
    Ok(length)
}

/// The rectangle that a picture of the world shows: its board, or else its bounds. It is checked against the limits.
pub(crate) fn frame(world: &World, format: Format) -> Result<(Point, Size), Error> {
    let rect = world.topology().size().map(Size::rect).or_else(|| world.pattern().bounds());
    let rect = rect.unwrap_or_else(|| Rect::new(Point::default(), 1u8, 1u8));
    check_rect(&rect, format)?;
    Ok((rect.corner.clone(), Size::of(&rect)?))
}

pub(crate) fn check_rect(rect: &Rect, format: Format) -> Result<(), Error> {
    check_size(format, &(&(&rect.width + &Count::from(1u8)) * &rect.height))?;
    if rect.width > limits::LINE.into() {
        return Err(Error::too_large(format!(
            "as {format} a row would be over the limit of 256 MiB; write it as rle instead"
        )));
    }
    Ok(())
}

pub(crate) fn write_rows(
    world: &World,
    (corner, size): (Point, Size),
    marks: Marks,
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
