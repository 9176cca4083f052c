//! RLE patterns one after another in a stream.

use std::io::Read;

use crate::codec::ReadOptions;
use crate::container::gunzipped;
use crate::document::Loaded;
use crate::error::Error;
use crate::format::Format;
use crate::text::lines::Lines;

/// The longest text of one pattern.
const MAX_LENGTH: usize = 1 << 20;

/// The lines of a pattern so far.
#[derive(Default)]
struct PendingPattern {
    text: String,
    /// The numbers of the first and the last.
    first: u64,
    last: u64,
    /// Whether any is not a comment.
    has_begun: bool,
}

impl PendingPattern {
    fn read(&self, options: &ReadOptions) -> Result<Loaded, Error> {
        let too_long = || Error::too_large("a pattern in a sequence is over the limit of 1 MiB");
        let loaded = if self.text.len() > MAX_LENGTH { Err(too_long()) } else { options.read(self.text.as_bytes()) };
        loaded.map_err(|error| error.counted_from(self.first))
    }
}

impl ReadOptions {
    /// Reads RLE patterns that follow one another, each from a new line, and holds only one at a time.
    ///
    /// `take` gets each with the number of its first line, and returns whether to go on. A bad one does not stop the rest.
    pub fn read_each(
        &self,
        source: impl Read,
        mut take: impl FnMut(u64, Result<Loaded, Error>) -> bool,
    ) -> Result<(), Error> {
        let options = Self { format: Some(Format::Rle), ..self.clone() };
        let (mut lines, mut piece) = (Lines::new(gunzipped(source)?), PendingPattern::default());
        let mut finish = |piece: &mut PendingPattern| {
            let piece = std::mem::take(piece);
            !piece.has_begun || take(piece.first, piece.read(&options))
        };
        lines.rewind_for_good();
        lines.for_each_while(|line| {
            let is_header = line.text.strip_prefix('x').is_some_and(|rest| rest.trim_start().starts_with('='));
            // A header also ends a pattern that lacks its `!`.
            if is_header && piece.has_begun && !finish(&mut piece) {
                return Ok(false);
            }
            // A comment of Plaintext would pass for an empty pattern.
            if line.text.is_empty() || (line.text.starts_with('!') && !piece.has_begun) {
                return Ok(true);
            }
            if piece.text.is_empty() {
                piece.first = line.number;
                piece.last = line.number;
            }
            if piece.text.len() <= MAX_LENGTH {
                piece.text += &"\n".repeat((line.number - piece.last) as usize);
                piece.text += line.text;
            }
            let is_comment = line.text.starts_with('#');
            piece.last = line.number;
            piece.has_begun |= !is_comment;
            Ok(is_comment || !line.text.contains('!') || finish(&mut piece))
        })?;
        finish(&mut piece);
        Ok(())
    }
}
