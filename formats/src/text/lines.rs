//! From bytes to trimmed lines of text.
//!
//! The bytes are UTF-8, or what a byte-order mark says, and any others become U+FFFD. A line ends at LF, CRLF or CR. It
//! streams, so a file may be far larger than memory.

use std::io::{self, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

pub(crate) use super::line::{Line, is_blank};
use super::wrapping::Wrapping;
use crate::error::{Error, ErrorKind};
use crate::limits;

const CHUNK: usize = 128 << 10;
/// What a line without content counts for against [`limits::FILLER`], besides its length.
const FILLER_PER_LINE: usize = 8;

/// The source as UTF-8.
pub(crate) fn decoded(source: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new().encoding(Some(encoding_rs::UTF_8)).bom_override(true).build(source)
}

pub(crate) struct Lines<'a> {
    source: Box<dyn Read + 'a>,
    buffer: Vec<u8>,
    /// The part of the buffer that is read but not yet handed out.
    start: usize,
    end: usize,
    ended: bool,
    /// Whether the buffer must keep the input from its first byte, for [`Lines::rewind`].
    keeping: bool,
    number: u64,
    /// That of the first line.
    pub(crate) line_end: &'static str,
    /// The first line with bytes that are not text.
    pub(crate) undecodable: Option<u64>,
    pub(crate) wrapping: Wrapping,
}

impl<'a> Lines<'a> {
    /// Lines that are read once.
    pub(crate) fn new(source: impl Read + 'a) -> Self {
        Self {
            source: Box::new(decoded(source)),
            buffer: Vec::new(),
            start: 0,
            end: 0,
            ended: false,
            keeping: false,
            number: 0,
            line_end: "\n",
            undecodable: None,
            wrapping: Wrapping::default(),
        }
    }

    /// Lines that stay in memory until [`Lines::rewind_for_good`].
    pub(crate) fn rewindable(source: impl Read + 'a) -> Self {
        Self { keeping: true, ..Self::new(source) }
    }

    /// Goes back to the first line.
    pub(crate) fn rewind(&mut self) {
        debug_assert!(self.keeping, "the start has been given up");
        self.start = 0;
        self.number = 0;
        self.wrapping = self.wrapping.restarted();
    }

    /// Goes back to the first line for the last time, so that lines need no longer be kept once they are read.
    pub(crate) fn rewind_for_good(&mut self) {
        self.rewind();
        self.keeping = false;
    }

    /// Reads more, after checking the unfinished line against the limits.
    fn fill(&mut self) -> Result<(), Error> {
        let pending = &self.buffer[self.start..self.end];
        // A row of a picture may begin with # too, and then goes on with marks.
        let is_comment = match pending.trim_ascii_start() {
            [b'#', next, ..] => !b"#.".contains(next),
            other => other.starts_with(b"!"),
        };
        if pending.len() > limits::COMMENTS && is_comment {
            return Err(limits::comments_too_long());
        }
        if pending.len() > limits::LINE + 1 {
            return Err(Error::too_large("the line is over the limit of 256 MiB"));
        }
        if !self.keeping && self.start > 0 {
            self.buffer.copy_within(self.start..self.end, 0);
            self.end -= self.start;
            self.start = 0;
        }
        if self.buffer.len() < self.end + CHUNK / 2 {
            self.buffer.try_reserve(CHUNK).map_err(|_| Error::too_large("the line does not fit in memory"))?;
            self.buffer.resize(self.buffer.len() + CHUNK, 0);
        }
        match self.source.read(&mut self.buffer[self.end..]) {
            Ok(0) => self.ended = true,
            Ok(bytes) => self.end += bytes,
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => return Err(error.into()),
        }
        Ok(())
    }

    /// The length of the next line and of its line end.
    fn measure(&mut self) -> Result<Option<(usize, usize)>, Error> {
        let mut searched = 0;
        loop {
            let pending = &self.buffer[self.start..self.end];
            match memchr::memchr3(b'\n', b'\r', 0, &pending[searched..]).map(|at| pending.split_at(searched + at)) {
                Some((_, [0, ..])) => {
                    return Err(Error::new(
                        ErrorKind::Unrecognized,
                        "this is not a pattern: it holds binary data, not text",
                    ));
                }
                Some((line, [b'\r', b'\n', ..])) => return Ok(Some((line.len(), 2))),
                // The other half of a CRLF may be still to come.
                Some((line, [b'\r'])) if !self.ended => searched = line.len(),
                Some((line, _)) => return Ok(Some((line.len(), 1))),
                None if self.ended => return Ok((!pending.is_empty()).then_some((pending.len(), 0))),
                None => searched = pending.len(),
            }
            self.fill()?;
        }
    }

    /// The next line as it stands, and its length in bytes.
    fn next(&mut self) -> Result<Option<(Line<'_>, usize)>, Error> {
        let place =
            |error: Error, number| if let ErrorKind::Io(_) = error.kind() { error } else { error.on_line(number) };
        let Some((length, ending)) = self.measure().map_err(|error| place(error, self.number + 1))? else {
            return Ok(None);
        };
        let text = str::from_utf8(&self.buffer[self.start..][..length + ending]).expect("the decoder gives UTF-8");
        let (whole, line_end) = text.split_at(length);
        self.start += length + ending;
        self.number += 1;
        if self.number == 1 {
            self.line_end = ["\r\n", "\r"].into_iter().find(|&known| known == line_end).unwrap_or("\n");
        }
        if self.undecodable.is_none() && whole.contains(char::REPLACEMENT_CHARACTER) {
            self.undecodable = Some(self.number);
        }
        let mut line = Line::new(whole);
        line.number = self.number;
        Ok(Some((line, length)))
    }

    /// Calls `visit` with each remaining line until it declines, and gives its errors their line number.
    pub(crate) fn for_each_while(&mut self, mut visit: impl FnMut(Line) -> Result<bool, Error>) -> Result<(), Error> {
        let (mut wrapping, mut filler) = (self.wrapping, 0usize);
        while let Some((raw, length)) = self.next()? {
            let line = wrapping.unwrap(raw);
            // Each byte of content cancels 64 of filler, so only a file that is nearly all filler meets the limit.
            let content = line
                .filter(|line| !line.text.bytes().all(|byte| b",;\"".contains(&byte)))
                .map_or(0, |line| line.text.len());
            filler = (filler + length + FILLER_PER_LINE).saturating_sub(64 * content);
            if filler > limits::FILLER {
                return Err(
                    Error::too_large("the blank lines and spaces are over the limit of 64 MiB").on_line(raw.number)
                );
            }
            if let Some(line) = line
                && !visit(line).map_err(|error| error.on_line(line.number))?
            {
                break;
            }
        }
        self.wrapping = wrapping;
        Ok(())
    }

    /// Calls `visit` with each remaining line, and gives its errors their line number.
    pub(crate) fn for_each(&mut self, mut visit: impl FnMut(Line) -> Result<(), Error>) -> Result<(), Error> {
        self.for_each_while(|line| visit(line).map(|()| true))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Gives one byte at a time, as a slow pipe may.
    struct Trickle<'a>(&'a [u8]);

    impl Read for Trickle<'_> {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            let length = buffer.len().min(1);
            self.0.read(&mut buffer[..length])
        }
    }

    #[test]
    fn line_ends_may_be_mixed_and_split_across_reads() {
        let mut lines = Lines::new(Trickle(b"\xef\xbb\xbfa\r\n\r\n b \rRen\xe9e\nc\r"));
        let mut found = Vec::new();
        while let Some((line, _)) = lines.next().unwrap() {
            found.push(line.text.to_owned());
        }
        assert_eq!(found, ["a", "", "b", "Ren\u{fffd}e", "c"]);
        assert_eq!((lines.line_end, lines.undecodable), ("\r\n", Some(4)));
    }
}
