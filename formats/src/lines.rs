//! The one decoding layer: from bytes to trimmed lines of text.
//!
//! It takes off gzip, a byte-order mark and UTF-16, ends a line at LF, CRLF or CR, and reads a line that is not UTF-8
//! as Windows-1252. It streams, so a file may be far larger than memory.

use std::io::{self, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::read::MultiGzDecoder;

use crate::error::quoted;
use crate::limits::{self, Metered};
use crate::{Error, ErrorKind};

const CHUNK: usize = 128 << 10;

/// A line without its end and the blanks around it.
#[derive(Clone, Copy)]
pub(crate) struct Line<'a> {
    pub(crate) text: &'a str,
    /// The blanks that were cut from its start.
    pub(crate) indent: &'a str,
}

impl Line<'_> {
    /// Places an error at a byte offset of the text.
    pub(crate) fn locate(&self, offset: usize, error: Error) -> Error {
        let before = self.text.char_indices().take_while(|&(at, _)| at < offset).count();
        error.in_column((self.indent.chars().count() + before + 1) as u64)
    }

    /// The error for a character that does not belong at this byte offset.
    pub(crate) fn unexpected(&self, offset: usize, expected: &str) -> Error {
        let found: String = self.text[self.text.floor_char_boundary(offset)..].chars().take(1).collect();
        self.locate(offset, Error::malformed(format!("found {} where {expected} should be", quoted(&found))))
    }
}

/// Whether a character is white space, or one of the invisible marks that editors leave behind.
pub(crate) fn is_blank(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{feff}' | '\u{200b}' | '\u{1a}')
}

struct Gunzip<R>(MultiGzDecoder<R>);

impl<R: Read> Read for Gunzip<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).map_err(|error| match error.raw_os_error() {
            Some(_) => error,
            None => io::Error::other(Error::malformed(format!("the gzip data is damaged or cut off ({error})"))),
        })
    }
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
    decoded: String,
}

impl<'a> Lines<'a> {
    pub(crate) fn new(mut source: impl Read + 'a) -> Result<Self, Error> {
        let mut magic = Vec::new();
        source.by_ref().take(2).read_to_end(&mut magic)?;
        let packed = magic == [0x1f, 0x8b];
        let mut source: Box<dyn Read> = Box::new(io::Cursor::new(magic).chain(source));
        if packed {
            let refusal = || Error::too_large("the file unpacks to more than the limit of 16 GiB");
            source = Box::new(Metered { inner: Gunzip(MultiGzDecoder::new(source)), left: limits::UNPACKED, refusal });
        }
        let source = Box::new(DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source));
        Ok(Self {
            source,
            buffer: Vec::new(),
            start: 0,
            end: 0,
            ended: false,
            keeping: true,
            number: 0,
            decoded: String::new(),
        })
    }

    /// The bytes of all the lines so far. It holds only before [`Lines::rewind`].
    pub(crate) fn consumed(&self) -> usize {
        self.start
    }

    /// Goes back to the first line. It can be done once.
    pub(crate) fn rewind(&mut self) {
        (self.start, self.number, self.keeping) = (0, 0, false);
    }

    /// Reads more, after checking the unfinished line against the limits.
    fn fill(&mut self) -> Result<(), Error> {
        let pending = &self.buffer[self.start..self.end];
        if pending.len() > limits::COMMENTS && matches!(pending.trim_ascii_start().first(), Some(b'#' | b'!')) {
            return Err(limits::comments_too_long());
        }
        if pending.len() > limits::LINE + 1 {
            return Err(Error::too_large("the line is over the limit of 256 MiB"));
        }
        if !self.keeping && self.start > 0 {
            self.buffer.copy_within(self.start..self.end, 0);
            (self.start, self.end) = (0, self.end - self.start);
        }
        if self.buffer.len() < self.end + CHUNK / 2 {
            self.buffer.try_reserve(CHUNK).map_err(|_| Error::too_large("the line does not fit in memory"))?;
            self.buffer.resize(self.buffer.len() + CHUNK, 0);
        }
        match self.source.read(&mut self.buffer[self.end..]) {
            Ok(bytes) => (self.end, self.ended) = (self.end + bytes, bytes == 0),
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

    pub(crate) fn next(&mut self) -> Result<Option<Line<'_>>, Error> {
        let place =
            |error: Error, number| if let ErrorKind::Io(_) = error.kind() { error } else { error.on_line(number) };
        let Some((length, ending)) = self.measure().map_err(|error| place(error, self.number + 1))? else {
            return Ok(None);
        };
        let bytes = &self.buffer[self.start..][..length];
        (self.start, self.number) = (self.start + length + ending, self.number + 1);
        let whole = match str::from_utf8(bytes) {
            Ok(text) => text,
            Err(_) => {
                self.decoded = encoding_rs::WINDOWS_1252.decode_without_bom_handling(bytes).0.into_owned();
                &self.decoded
            }
        };
        let rest = whole.trim_start_matches(is_blank);
        Ok(Some(Line { text: rest.trim_end_matches(is_blank), indent: &whole[..whole.len() - rest.len()] }))
    }

    /// Calls `visit` with each remaining line, and gives its errors their line number.
    pub(crate) fn for_each(&mut self, mut visit: impl FnMut(Line) -> Result<(), Error>) -> Result<(), Error> {
        while let Some(line) = self.next()? {
            visit(line).map_err(|error| error.on_line(self.number))?;
        }
        Ok(())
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
        let mut lines = Lines::new(Trickle(b"\xef\xbb\xbfa\r\n\r\n b \rRen\xe9e\nc\r")).unwrap();
        let mut found = Vec::new();
        while let Some(line) = lines.next().unwrap() {
            found.push(line.text.to_owned());
        }
        assert_eq!(found, ["a", "", "b", "Renée", "c"]);
    }
}
