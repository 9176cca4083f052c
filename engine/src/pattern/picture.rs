//! A small pattern as text, for tests and examples. Files are the business of `lifeboard-formats`.

use std::fmt;
use std::str::FromStr;

use super::Pattern;
use crate::{Error, Size};

/// Bounds with more cells than this are described, and not drawn.
const LARGEST_PICTURE: u64 = 1 << 24;

/// A character in a picture that is not a cell.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("row {row}, column {column}: found {found:?} where a cell (. or O) should be")]
pub struct PictureError {
    row: i64,
    column: i64,
    found: char,
}

/// Draws the bounds in rows of `.` and `O`, each ended by a newline. Over 2^24 cells, it only gives their size.
impl fmt::Display for Pattern {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(bounds) = self.bounds() else { return Ok(()) };
        let mut text = String::new();
        let draw = |size: Size| {
            self.for_each_row(&bounds.corner, size, |words| {
                text.extend(
                    (0..size.width() as usize).map(|x| if (words[x / 64] >> (x % 64)) & 1 != 0 { 'O' } else { '.' }),
                );
                text.push('\n');
                Ok::<(), Error>(())
            })
        };
        match Size::of(&bounds).ok().filter(|size| size.cells() <= LARGEST_PICTURE).map(draw) {
            Some(Ok(())) => formatter.write_str(&text),
            _ => writeln!(formatter, "({} live cells within {}x{})", self.population(), bounds.width, bounds.height),
        }
    }
}

/// Reads rows of `.` for dead cells and `O`, `o`, `*`, `#` or `@` for live ones, from (0, 0). A newline or `/` ends a row,
/// and blanks around a row or the whole are ignored.
///
/// ```
/// use lifeboard_engine::Pattern;
///
/// let glider: Pattern = ".O./..O/OOO".parse()?;
/// assert_eq!(glider.to_string(), ".O.\n..O\nOOO\n");
/// # Ok::<(), lifeboard_engine::PictureError>(())
/// ```
impl FromStr for Pattern {
    type Err = PictureError;

    fn from_str(text: &str) -> Result<Self, PictureError> {
        let mut cells = Vec::new();
        for (y, row) in (0..).zip(text.trim().split(['\n', '/'])) {
            for (x, mark) in (0..).zip(row.trim().chars()) {
                match mark {
                    '.' => {}
                    'O' | 'o' | '*' | '#' | '@' => cells.push((x, y)),
                    found => return Err(PictureError { row: y + 1, column: x + 1, found }),
                }
            }
        }
        Ok(Self::from_cells(cells))
    }
}
