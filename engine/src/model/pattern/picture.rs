//! A small pattern as text, for tests, snapshots and examples. Files are the business of `lifeboard-formats`.

use std::fmt;
use std::str::FromStr;

use super::Pattern;
use crate::model::geometry::Point;
use crate::model::size::Size;

/// Bounds with more cells than this are described, and not drawn.
const MAX_CELLS_DRAWN: u64 = 1 << 24;

/// A character in a picture that is not a cell.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("row {row}, column {column}: found {found:?} where a cell (., O or a digit) should be")]
pub struct PictureError {
    row: i64,
    column: i64,
    found: char,
}

/// Draws the bounds in rows, each ended by a newline. State 0 is `.`, and state 1 is `O` if there is no higher one.
/// Otherwise states are numbers. Over 2^24 cells, it only gives their size.
impl fmt::Display for Pattern {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(bounds) = self.bounds() else { return Ok(()) };
        let size = Size::of(&bounds).ok().filter(|size| size.cells() <= MAX_CELLS_DRAWN);
        let Some((size, Ok(states))) = size.map(|size| (size, self.to_array(&bounds))) else {
            return writeln!(formatter, "({} live cells within {}x{})", self.population(), bounds.width, bounds.height);
        };
        let highest = self.highest_state();
        // Numbers of several digits need a blank between them.
        let width = if highest < 10 { 1 } else { highest.ilog10() as usize + 2 };
        for row in states.chunks(size.width() as usize) {
            for &state in row {
                match state {
                    0 => write!(formatter, "{:>width$}", '.'),
                    _ if highest == 1 => write!(formatter, "O"),
                    _ => write!(formatter, "{state:width$}"),
                }?;
            }
            writeln!(formatter)?;
        }
        Ok(())
    }
}

/// The picture under its position, so that a snapshot shows a spaceship move.
///
/// ```
/// use lifeboard_engine::{Pattern, Point};
///
/// let wire = "213".parse::<Pattern>()?.shift(&Point::new(5, -1));
/// assert_eq!(format!("{wire:?}"), "3x1 at (5, -1)\n213");
/// # Ok::<(), lifeboard_engine::model::PictureError>(())
/// ```
impl fmt::Debug for Pattern {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(bounds) = self.bounds() else { return formatter.write_str("empty") };
        let (Point { x, y }, picture) = (bounds.corner, self.to_string());
        write!(formatter, "{}x{} at ({x}, {y})\n{}", bounds.width, bounds.height, picture.trim_end())
    }
}

/// Reads rows from (0, 0): `.` for dead cells, `O`, `o`, `*`, `#` or `@` for live ones, and a digit for that state. A
/// newline or `/` ends a row, and blanks around a row or the whole are ignored.
///
/// ```
/// use lifeboard_engine::Pattern;
///
/// let glider: Pattern = ".O./..O/OOO".parse()?;
/// assert_eq!(glider.to_string(), ".O.\n..O\nOOO\n");
/// # Ok::<(), lifeboard_engine::model::PictureError>(())
/// ```
impl FromStr for Pattern {
    type Err = PictureError;

    fn from_str(text: &str) -> Result<Self, PictureError> {
        let mut cells = Vec::new();
        for (y, row) in (0..).zip(text.trim().split(['\n', '/'])) {
            for (x, mark) in (0..).zip(row.trim().chars()) {
                match mark {
                    '.' => {}
                    'O' | 'o' | '*' | '#' | '@' => cells.push((x, y, 1)),
                    '0'..='9' => cells.push((x, y, mark as u8 - b'0')),
                    found => return Err(PictureError { row: y + 1, column: x + 1, found }),
                }
            }
        }
        Ok(Self::from_states(cells))
    }
}
