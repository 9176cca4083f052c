//! The limits on what is read and written. All are far above real files, and no writer emits what a reader refuses.

use std::io::{self, Read, Write};

use crate::error::Error;
use crate::format::Format;

/// The bytes in one line.
pub(crate) const LINE: usize = 256 << 20;
/// The bytes in all the comments of a file, each line counted with the 32 that keeping it takes.
pub(crate) const COMMENTS: usize = 64 << 20;
/// The bytes in a stretch of little but blank lines and spaces, each line counted with 8 more.
pub(crate) const FILLER: usize = 64 << 20;
/// The bytes in a zip, which is read whole.
pub(crate) const ZIP: u64 = 1 << 30;
/// The pixels in a picture that is read as a board, and the bytes in its file.
pub(crate) const PIXELS: u64 = 1 << 30;
pub(crate) const PICTURE: u64 = 2 << 30;
/// The bytes that a packed file may unpack to, and so the most that are ever written.
pub(crate) const UNPACKED: u64 = 16 << 30;
/// The bytes in an output other than macrocell, as they are reckoned before it is written. The reckoning errs low.
pub const MAX_OUTPUT_BYTES: u64 = 8 << 30;
/// The level of a macrocell node.
pub(crate) const LEVEL: u32 = 100_000;
/// The width and height of a pattern that is listed cell by cell, and so the length of a run.
pub(crate) const SPAN: u64 = 1 << 63;

pub(crate) fn comments_too_long() -> Error {
    Error::too_large("the comments are over the limit of 64 MiB")
}

pub(crate) fn output_too_large(format: Format) -> Error {
    Error::too_large(match format {
        Format::Macrocell => "the output would be over the limit of 16 GiB".into(),
        _ => format!("as {format} the pattern would be over the limit of 8 GiB; write it as macrocell (mc) instead"),
    })
}

/// A reader or writer that fails once a number of bytes has passed through it.
pub(crate) struct Metered<T, F> {
    pub(crate) inner: T,
    pub(crate) left: u64,
    pub(crate) refusal: F,
}

impl<T, F: Fn() -> Error> Metered<T, F> {
    fn count(&mut self, bytes: usize) -> io::Result<usize> {
        self.left = self.left.checked_sub(bytes as u64).ok_or_else(|| io::Error::other((self.refusal)()))?;
        Ok(bytes)
    }
}

impl<T: Read, F: Fn() -> Error> Read for Metered<T, F> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let bytes = self.inner.read(buffer)?;
        self.count(bytes)
    }
}

impl<T: Write, F: Fn() -> Error> Write for Metered<T, F> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let bytes = self.inner.write(bytes)?;
        self.count(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.inner.flush()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_meter_stops_just_past_its_limit() {
        let read = |left| {
            let mut meter = Metered { inner: &[0u8; 100][..], left, refusal: comments_too_long };
            io::copy(&mut meter, &mut io::sink()).map_err(|error| Error::from(error).kind())
        };
        assert_eq!((read(100), read(99)), (Ok(100), Err(crate::error::ErrorKind::TooLarge)));
    }
}
