//! Patterns one after another in a stream: RLE after RLE, an apgcode to a line, or a table that begins with apgcodes.

use std::io::Read;

use lifeboard_engine::analysis::Apgcode;

use crate::codec::ReadOptions;
use crate::container::gunzipped;
use crate::document::Loaded;
use crate::error::{Error, quoted};
use crate::format::Format;
use crate::text::fields::fields;
use crate::text::lines::Lines;

/// The longest text of one pattern.
const MAX_LENGTH: usize = 1 << 20;
/// How Catagolue's codes begin that do not spell out an object.
const CODES_WITHOUT_CELLS: [&str; 6] = ["yl", "ov_", "zz_", "PATHOLOGICAL", "methuselah_", "messless_"];

/// The text of one pattern of a stream. It can be read on any thread.
#[derive(Debug, Default)]
pub struct Unread {
    text: String,
    /// The numbers of the first line and the last.
    first: u64,
    last: u64,
    /// There is none while all its lines are comments.
    format: Option<Format>,
}

impl Unread {
    /// The number of its first line.
    pub fn line(&self) -> u64 {
        self.first
    }

    /// The bytes that it takes.
    pub fn bytes(&self) -> usize {
        self.text.len()
    }

    /// Reads it, whatever format the options ask for. An error has its line in the stream.
    pub fn read(&self, options: &ReadOptions) -> Result<Loaded, Error> {
        let loaded = if self.text.len() > MAX_LENGTH {
            Err(Error::too_large("a pattern in a sequence is over the limit of 1 MiB"))
        } else if self.format == Some(Format::Apgcode) && !Apgcode::is_meant_by(&self.text) {
            Err(Error::malformed(format!("{} does not spell out any cells", quoted(&self.text))))
        } else {
            ReadOptions { format: self.format, ..options.clone() }.read(self.text.as_bytes())
        };
        loaded.map_err(|error| error.counted_from(self.first))
    }
}

fn is_code(word: &str) -> bool {
    Apgcode::is_meant_by(word) || CODES_WITHOUT_CELLS.iter().any(|start| word.starts_with(start))
}

/// Hands each line of a text that is not blank to `take`, with its number and without the blanks around it.
pub fn for_each_line(source: impl Read, mut take: impl FnMut(u64, &str) -> bool) -> Result<(), Error> {
    let mut lines = Lines::new(gunzipped(source)?);
    lines.rewind_for_good();
    lines.for_each_while(|line| Ok(line.text.is_empty() || take(line.number, line.text))).map(drop)
}

/// Cuts a stream into patterns, each of which begins on a new line, and holds only one at a time. `take` returns whether
/// to go on.
pub fn for_each_pattern(source: impl Read, mut take: impl FnMut(Unread) -> bool) -> Result<(), Error> {
    let mut pattern = Unread::default();
    let mut finish =
        |pattern: &mut Unread| Some(std::mem::take(pattern)).filter(|done| done.format.is_some()).is_none_or(&mut take);
    for_each_line(source, |number, text| {
        let is_header = text.strip_prefix('x').is_some_and(|rest| rest.trim_start().starts_with('='));
        // A header also ends a pattern that lacks its `!`.
        if is_header && pattern.format.is_some() && !finish(&mut pattern) {
            return false;
        }
        if pattern.format.is_none() && !is_header && !text.starts_with('#') {
            let word = fields(text).next().unwrap_or_default();
            // A comment of Plaintext would pass for an empty pattern.
            if text.starts_with('!') || word.eq_ignore_ascii_case("apgcode") {
                return true;
            } else if is_code(word) {
                pattern = Unread { text: word.into(), first: number, last: number, format: Some(Format::Apgcode) };
                return finish(&mut pattern);
            }
        }
        if pattern.text.is_empty() {
            (pattern.first, pattern.last) = (number, number);
        }
        if pattern.text.len() <= MAX_LENGTH {
            pattern.text += &"\n".repeat((number - pattern.last) as usize);
            pattern.text += text;
        }
        pattern.last = number;
        text.starts_with('#') || {
            pattern.format = Some(Format::Rle);
            !text.contains('!') || finish(&mut pattern)
        }
    })?;
    finish(&mut pattern);
    Ok(())
}
