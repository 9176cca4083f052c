//! Writing: from a document to a stream.

use std::io::Write;

use lifeboard_engine::{Rect, Size, World};

use crate::{Document, Error, Format, Warning, pattern};

/// Writes a pattern in a format's plain form, and returns what the format could not hold.
///
/// A pattern of the plane that is written as a grid or a board becomes a board the size of its bounds.
pub fn write(document: &Document, format: Format, out: impl Write) -> Result<Vec<Warning>, Error> {
    pattern::write(&document.plain(), format, false, out)
}

/// Writes one NumPy array of frames, rows and columns. `next` is asked for each frame, whose cells in `window` are
/// written.
pub fn write_array(
    frames: u64,
    window: &Rect,
    next: impl FnMut() -> Result<World, Error>,
    out: impl Write,
) -> Result<(), Error> {
    pattern::write_array(frames, window, next, out)
}

impl Format {
    /// Refuses a board that is too large for this format whatever its cells, so that no time is spent on running it.
    pub fn check_board(self, size: Size) -> Result<(), Error> {
        if self.is_rectangle() { pattern::check_rect(&size.rect(), self) } else { Ok(()) }
    }
}
