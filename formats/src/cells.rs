//! Plaintext: <https://conwaylife.com/wiki/Plaintext>. Rows may be ragged, and an empty line is a row.

use std::io::Write;

use lifeboard_engine::{Pattern, PatternBuilder};

use crate::lines::Lines;
use crate::picture::{self, Marks};
use crate::read::Found;
use crate::{Document, Error, Format, notes};

pub(crate) fn read(lines: &mut Lines, found: &mut Found) -> Result<Pattern, Error> {
    let (mut builder, mut words) = (PatternBuilder::new(), Vec::new());
    let (mut y, mut begun) = (0, false);
    lines.for_each(|line| {
        if let Some(comment) = line.text.strip_prefix(['!', '#']) {
            // Blank lines above or among the opening comments only set them apart.
            y = if begun { y } else { 0 };
            return if comment.is_empty() && !begun && found.notes.comments.is_empty() {
                Ok(())
            } else {
                found.notes.labelled(comment)
            };
        }
        begun |= picture::read_row(line, "O*o", false, &mut words)? > 0;
        y += 1;
        Ok(builder.add_row(0, y - 1, &words)?)
    })?;
    Ok(builder.build())
}

pub(crate) fn write(document: &Document, frame: bool, out: &mut impl Write) -> Result<(), Error> {
    let rect = picture::frame(&document.world, Format::Cells)?;
    if !notes::write_labelled(out, "!", document, frame)? {
        // Without it, a pattern of dots would read back as a board.
        writeln!(out, "!")?;
    }
    picture::write_rows(&document.world, rect, Marks { dead: b'.', alive: b'O' }, out)
}
